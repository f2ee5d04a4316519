- doc: Learn a model-labelled map of S. cerevisiae chromosome I, and scan that of S. kudriavzevii.
  job:
    Mapped genome: {class: File, path: ../test-data/chrI.fa.gz, filetype: fasta.gz}
    Hotspot map: {class: File, path: ../test-data/hotspots.bed, filetype: bed}
    Genome to scan: {class: File, path: ../test-data/kudriavzevii_chr1.fa.gz, filetype: fasta.gz}
    Training steps: 30
  outputs:
    Held-out figures:
      asserts:
        has_text_matching: {expression: 'model\tall\tauroc\t0\.[7-9]'}
    Model summary:
      asserts:
        has_text: {text: "blocks:4"}
    Spots:
      asserts:
        has_text: {text: hot_10}
