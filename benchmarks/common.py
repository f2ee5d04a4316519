"""Where the public data is, and how a command is timed."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import recombtools.cli  # noqa: F401  Gives each library one thread, as the commands do.

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("RECOMBTOOLS_SHARED", ROOT.parent / "shared"))
YEAST, OTHER = SHARED / "data/yeast", SHARED / "data/other"
SACCER3, CHR20 = YEAST / "sacCer3.fa.gz", OTHER / "human_hg19_chr20.fa.gz"
MAPS = [
    YEAST / f"{name}.sacCer3.bed"
    for name in ("pan2011_hotspots", "mohibullah2017_hotspots", "thacker2014_WT1_on_pan_hotspots")
]
GENES = [YEAST / f"jiang2007_{kind}.sacCer3.bed" for kind in ("hot", "cold")]
WORK = ROOT / ".work/benchmarks"
WORK.mkdir(parents=True, exist_ok=True)
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def classes(name):
    return [YEAST / f"{name}_{kind}.fa.gz" for kind in ("hot", "cold")]


def repeats_bed():
    """Where reads cannot be placed: whole Ty elements, and the rDNA with the repeats beside it."""
    import recombtools as rt

    genome = rt.read_genome(SACCER3)
    elements, rrna = (
        rt.read_intervals(YEAST / "sacCer3.SGD_R64-2-1.gff3.gz", genome, kind)
        for kind in ("LTR_retrotransposon", "rRNA_gene")
    )
    rrna = rrna[genome.names[rrna.sequence] == "chrXII"]
    rows = [
        *zip(genome.names[elements.sequence], elements.start, elements.end),
        ("chrXII", rrna.start.min(), rrna.end.max()),
    ]
    (path := WORK / "repeats.bed").write_text("".join(f"{name}\t{start}\t{end}\n" for name, start, end in rows))
    return path


def timed(*command, runs=1):
    """The median seconds of a whole command, and its peak memory in MB."""
    seconds = []
    for _ in range(runs):
        began = time.perf_counter()
        # GNU time, since a child's own figure would count this process's memory too.
        subprocess.run(
            ["time", "-f", "%M", "-o", WORK / "memory", *map(str, command)],
            cwd=WORK,
            check=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds), int((WORK / "memory").read_text()) // 1024


def timed_call(function, runs=1):
    """The median seconds of a call, and its result."""
    seconds = []
    for _ in range(runs):
        began = time.perf_counter()
        result = function()
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds), result


def row(*cells):
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def table(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def run_sections(*sections):
    """All of them, or those named on the command line."""
    by_name = {section.__name__: section for section in sections}
    if unknown := set(sys.argv[1:]) - by_name.keys():
        sys.exit(f"no section {', '.join(unknown)}; choose from {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        by_name[name]()
