{% set version = "0.1.0" %}

package:
  name: recombtools
  version: {{ version }}

source:
  # For Bioconda, replace this with a release's url and sha256.
  git_url: ../..

build:
  number: 0
  noarch: python
  script: "{{ PYTHON }} -m pip install . --no-deps --no-build-isolation -vv"
  entry_points:
    - recombtools = recombtools.cli.main:main
    - evaluate-model = recombtools.cli.evaluate_model:command
    - fasta-to-features = recombtools.cli.fasta_to_features:command
    - plot-spots = recombtools.cli.plot_spots:command
    - predict-bed = recombtools.cli.predict_bed:command
    - scan-genome = recombtools.cli.scan_genome:command
    - score-variants = recombtools.cli.score_variants:command
    - train-model = recombtools.cli.train_model:command
  run_exports:
    - {{ pin_subpackage("recombtools", max_pin="x.x") }}

requirements:
  host:
    - python >=3.11
    - pip
    - hatchling >=1.27
  run:
    - python >=3.11
    - biopython >=1.85
    - click >=8.2
    - jinja2 >=3.1
    - lazy-loader >=0.4
    - llvmlite >=0.45
    - matplotlib-base >=3.9
    - numpy >=2.1
    - onnx >=1.18
    - onnxruntime >=1.22
    - orjson >=3.10
    - protobuf >=5
    - pybigwig >=0.3.24
    - pysam >=0.23
    - pytorch-cpu >=2.9
    - scikit-learn >=1.7
    - scipy >=1.13
    - skl2onnx >=1.19
    - tqdm >=4.66
    - xopen >=2.0

test:
  source_files:
    - scripts/demo
    - test-data
  imports:
    - recombtools
  commands:
    - recombtools models
    - scripts/demo test-data demo

about:
  license: MIT
  license_family: MIT
  license_file: LICENSE
  summary: Predict meiotic recombination hotspots and coldspots from DNA sequence
