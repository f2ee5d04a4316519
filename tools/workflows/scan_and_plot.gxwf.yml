class: GalaxyWorkflow
label: Scan and plot a collection of yeast genomes
doc: Maps meiotic break hotspots in each genome with the shipped yeast model, and draws each map.
license: MIT
release: 0.1.0
creator:
  - class: Organization
    name: recombtools
inputs:
  Genomes:
    type: collection
    collection_type: list
    doc: Budding yeast genomes or constructs, as FASTA.
outputs:
  Spots:
    outputSource: Scan/spots
  Strength:
    outputSource: Scan/strength
  Maps:
    outputSource: Plot/png
  Reports:
    outputSource: Plot/html
steps:
  Scan:
    doc: Calls hotspots and coldspots.
    tool_id: recombtools_scan_genome
    tool_version: 0.1.0+galaxy0
    in:
      genome|fasta: Genomes
    state:
      genome:
        source: history
      model:
        source: yeast
      extra: [strength]
  Plot:
    doc: Draws the map and writes the report.
    tool_id: recombtools_plot_spots
    tool_version: 0.1.0+galaxy0
    in:
      spots: Scan/spots
      track: Scan/strength
      genome|fasta: Genomes
    state:
      genome:
        source: history
      formats: [png, html]
      model:
        source: yeast
