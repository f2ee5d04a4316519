"""iLearnPlus's gapped dinucleotides as a command.   ilearnplus_features.py IN.fa OUT.tsv"""

import importlib.util
import sys
from pathlib import Path

sys.path.insert(0, str(Path(importlib.util.find_spec("ilearnplus").origin).parent / "util"))
descriptor = importlib.import_module("FileProcessing").Descriptor(sys.argv[1], {"kspace": 1})
if not descriptor.CKSNAP():
    sys.exit(descriptor.error_msg)
Path(sys.argv[2]).write_text("".join("\t".join(row) + "\n" for row in descriptor.encoding_array.tolist()))
