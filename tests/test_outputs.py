"""Commands as processes: pipes, signals, full disks and odd surroundings."""

import gzip
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from helpers import fasta
from hypothesis import given
from hypothesis import strategies as st

from recombtools.formats import table

COMMAND = [sys.executable, "-m", "recombtools"]
CHR1 = Path(__file__).parent.parent / "test-data/chrI.fa.gz"
LONG_SCAN = [*COMMAND, "scan-genome", CHR1, "--model", "rf-dymhc", "--step", "1", "-o", "spots", "--tsv", "-"]


@pytest.mark.parametrize("outputs", ["-o in.fa", "-o link", "-o a --tsv ./a", "--tsv -", "-o a --bgzip --tsv a.tbi"])
def test_an_output_never_replaces_an_input_or_another_output(run, outputs):
    text = fasta(["ACGT" * 200], "in.fa")
    Path("link").symlink_to("in.fa")
    assert "is also" in run(f"scan-genome in.fa --model rf-dymhc {outputs}", code=2).stderr
    assert Path("in.fa").read_text() == text


def test_pipes_in_the_c_locale_with_no_home(run, data):
    piped = subprocess.run(
        [*COMMAND, "scan-genome", "-", "--model", "yeast", "-o", "/dev/stdout"],
        input=gzip.compress(
            gzip.decompress((data / "chrI.fa.gz").read_bytes()).replace(b">chrI", ">chr\u00cf".encode())
        ),
        capture_output=True,
        env={"LC_ALL": "C", "HOME": "/nonexistent"},
    )
    assert piped.stderr == b""
    assert piped.stdout.decode() == run("scan-genome @chrI.fa.gz --model yeast").stdout.replace("chrI", "chr\u00cf")


def test_a_closed_pipe_ends_quietly_and_leaves_nothing(tmp_path):
    with subprocess.Popen(LONG_SCAN, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"chrom")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_keeps_the_old_output(tmp_path, stop):
    (tmp_path / "spots").write_text("old")
    default_interrupt = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        LONG_SCAN, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=default_interrupt
    ) as process:
        process.stdout.readline()
        time.sleep(0.1)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    assert (tmp_path / "spots").read_text() == "old"
    assert stop == signal.SIGKILL or os.listdir(tmp_path) == ["spots"]


@pytest.mark.parametrize("room", [1000, 20_000])
@pytest.mark.parametrize("output", ["--tsv x", "--bigwig x", "--bedgraph x --bgzip"])
def test_a_full_disk_leaves_no_output(tmp_path, data, output, room):
    result = subprocess.run(
        [
            *COMMAND,
            "scan-genome",
            data / "chrI.fa.gz",
            "--model",
            "rf-dymhc",
            "--step",
            "20",
            "-o",
            "spots",
            *output.split(),
        ],
        cwd=tmp_path,
        capture_output=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # The limit would cut off Python's own caches.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert result.returncode == 1 and b"Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("model", ["rf-dymhc", "pstnp-svm", "yeast"])
def test_predicting_imports_no_training_library(data, model):
    line = [sys.executable, "-X", "importtime", *COMMAND[1:], "predict-bed", data / "hot.fa", "--model", model]
    imported = {
        row.split("|")[-1].strip()
        for row in subprocess.run(line, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "numpy" in imported
    assert not imported & {"torch", "sklearn", "scipy", "onnx", "matplotlib"}


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    subprocess.run(
        [*COMMAND, "scan-genome", CHR1, "--model", "yeast"],
        env={"HOME": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert not list(tmp_path.iterdir())


@given(
    st.lists(
        st.tuples(
            st.text(st.characters(codec="utf-8", exclude_characters="\n")),
            st.integers(0, 2**62),
            st.floats(allow_infinity=False),
        )
    )
)
def test_table_rows_read_back_exactly(cells):
    names, whole, real = (np.array([row[i] for row in cells], kind) for i, kind in enumerate((object, int, float)))
    lines = table.rows([whole, "x", np.column_stack([real, real]), names]).decode().split("\n")
    assert lines.pop() == ""
    for line, (name, number, value) in zip(lines, cells, strict=True):
        first, constant, _, written, last = line.split("\t", 4)
        assert (int(first), constant, last) == (number, "x", name)
        assert written == "NA" if np.isnan(value) else float(written) == value
