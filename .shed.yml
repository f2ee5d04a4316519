name: recombtools
owner: recombtools
description: Predict meiotic recombination hotspots and coldspots from DNA sequence
long_description: |
  Map where meiotic double-strand breaks form from sequence alone, score genes, variants and constructs,
  and train and evaluate models on your own maps.
categories:
  - Sequence Analysis
  - Machine Learning
type: unrestricted
include:
  - source: tools/*.xml
    strip_components: 1
  - source: tools/tool_data_table_conf.xml.*
    strip_components: 1
  - source: tools/tool-data/*
    strip_components: 1
  - test-data/*
auto_tool_repositories:
  name_template: "{{ tool_id }}"
  description_template: "Wrapper for recombtools: {{ tool_name }}"
suite:
  name: suite_recombtools
  description: Predict meiotic recombination hotspots and coldspots from DNA sequence
  type: repository_suite_definition
