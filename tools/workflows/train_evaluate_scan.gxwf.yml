class: GalaxyWorkflow
label: Train, evaluate and scan with your own map
doc: Learns meiotic break hotspots from a measured map, measures the accuracy on held-out blocks, and scans a genome.
license: MIT
release: 0.1.0
creator:
  - class: Organization
    name: recombtools
inputs:
  Mapped genome:
    type: data
    doc: The genome that the map was measured in, as FASTA.
  Hotspot map:
    type: data
    doc: BED with each hotspot's strength in column 5.
  Genome to scan:
    type: data
    doc: The same genome, a relative's or a construct, as FASTA.
  Training steps:
    type: int
    optional: true
    doc: Leave empty to suit the size of the map.
outputs:
  Held-out figures:
    outputSource: Evaluate/figures
  Evaluation plot:
    outputSource: Evaluate/plot
  Model:
    outputSource: Train/model
  Model summary:
    outputSource: Train/summary
  Spots:
    outputSource: Scan/spots
  Probability:
    outputSource: Scan/probability
steps:
  Evaluate:
    doc: Four-fold cross-validation over long blocks.
    tool_id: recombtools_evaluate_model
    tool_version: 0.1.0+galaxy0
    in:
      task|genome|fasta: Mapped genome
      task|hotspots: Hotspot map
      task|steps: Training steps
    state:
      task:
        method: landscape
        genome:
          source: history
        scheme: blocks
        folds: 4
  Train:
    doc: Learns from the whole map, and keeps the held-out figures on the model's card.
    tool_id: recombtools_train_model
    tool_version: 0.1.0+galaxy0
    in:
      task|genome|fasta: Mapped genome
      task|hotspots: Hotspot map
      task|steps: Training steps
      card|held_out: Evaluate/json
    state:
      task:
        method: landscape
        genome:
          source: history
  Scan:
    doc: Calls hotspots and coldspots with the new model.
    tool_id: recombtools_scan_genome
    tool_version: 0.1.0+galaxy0
    in:
      genome|fasta: Genome to scan
      model|file: Train/model
    state:
      genome:
        source: history
      model:
        source: history
      extra: [probability]
