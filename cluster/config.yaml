genomes:
  cerevisiae: test-data/chrI.fa.gz
  kudriavzevii: test-data/kudriavzevii_chr1.fa.gz
model: yeast
# Jobs a genome. Each takes whole chromosomes, about equal in bases.
parts: 2
# Any of bed, spots_tsv, tsv, bedgraph, bigwig, strength_bedgraph and strength_bigwig.
outputs: [bed, spots_tsv, bigwig, strength_bigwig]
# Any of window, step, min_ri, strand and min_probability.
options: {}
