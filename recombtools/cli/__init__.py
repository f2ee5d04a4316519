"""The commands. Each only parses and calls, and imports what it needs when it runs."""

import os

# Libraries size their pools on import. They get one thread each, and --threads spreads batches over them.
for _variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[_variable] = "1"
