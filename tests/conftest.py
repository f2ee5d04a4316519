import random
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from recombtools.cli.main import main  # First, so that libraries start with one thread each.

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data():
    return ROOT / "test-data"


@pytest.fixture(scope="session")
def yeast_data():
    folder = ROOT.parent / "shared" / "data" / "yeast"
    if not folder.is_dir():
        pytest.skip("the public yeast data is not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def chr1(data):
    from Bio import SeqIO
    from xopen import xopen

    with xopen(data / "chrI.fa.gz") as handle:
        return str(SeqIO.read(handle, "fasta").seq).upper()


@pytest.fixture(scope="session")
def yeast():
    import recombtools

    return recombtools.load_model("yeast")


@pytest.fixture
def run(tmp_path, monkeypatch, data):
    """Runs a command line in an empty folder. `@name` is a file of test-data."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, *more, code=0):
        words = [str(data / word[1:]) if word.startswith("@") else word for word in line.split()]
        result = CliRunner().invoke(main, [*words, *map(str, more)], catch_exceptions=False)
        assert result.exit_code == code, result.stderr
        if code:
            assert result.stderr.splitlines()[-1].startswith("Error: ")
        return result

    return invoke


@pytest.fixture
def dna():
    generator = random.Random(1)
    return lambda length, gc=0.4: "".join(generator.choices("ACGT", [1 - gc, gc, gc, 1 - gc], k=length))
