import subprocess
import sys
from pathlib import Path

import pytest
from helpers import fasta

SCRIPT = [sys.executable, Path(__file__).parent.parent / "cluster/scan_in_parts.py"]


@pytest.mark.parametrize("model", ["yeast", "rf-dymhc"])
def test_parts_join_to_the_bytes_of_a_single_run(run, chr1, model):
    fasta({"a": chr1[:90_000], "b": chr1[90_000:91_000] + "N" * 900, "c": chr1[91_000:]}, "in.fa")
    for part in "012":
        subprocess.run([*SCRIPT, "scan", "in.fa", model, part, "3", f"part{part}"], check=True)
    subprocess.run(
        [
            *SCRIPT,
            "join",
            "in.fa",
            model,
            "part0",
            "part1",
            "part2",
            "--bed=a0",
            "--tsv=a1",
            "--spots_tsv=a2",
            "--bigwig=a3",
        ],
        check=True,
    )
    run(f"scan-genome in.fa --model {model} -o b0 --tsv b1 --spots-tsv b2 --bigwig b3")
    assert all(Path(f"a{number}").read_bytes() == Path(f"b{number}").read_bytes() != b"" for number in range(4))
