- doc: Scan and plot chromosome I of two yeasts.
  job:
    Genomes:
      class: Collection
      collection_type: list
      elements:
        - {class: File, identifier: cerevisiae, path: ../test-data/chrI.fa.gz, filetype: fasta.gz}
        - {class: File, identifier: kudriavzevii, path: ../test-data/kudriavzevii_chr1.fa.gz, filetype: fasta.gz}
  outputs:
    Spots:
      element_tests:
        cerevisiae:
          asserts:
            has_text_matching: {expression: 'chrI\t\d+\t\d+\thot_30\t'}
        kudriavzevii:
          asserts:
            has_text_matching: {expression: 'chr1\t\d+\t\d+\thot_30\t'}
    Reports:
      element_tests:
        kudriavzevii:
          asserts:
            has_text: {text: Strongest spots}
