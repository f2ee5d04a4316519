"""Every command with every shipped model, on small and large input.   timings.py [predict] [scan] [scaling] [others]

A cell is: seconds as a command (peak MB) / seconds through the API, reading included. Two threads unless stated.
"""

from common import CHR20, OTHER, SACCER3, WORK, YEAST, classes, row, run_sections, table, timed, timed_call  # isort: skip

import inputs

import recombtools as rt

SCANNING = ("yeast", "rf-dymhc", "pstnp-svm")
ARABIDOPSIS = OTHER / "arabidopsis_TAIR10_Chr1.softmasked.fa.gz"


def cell(command, call=None, threads=2):
    seconds, memory = timed(*command, "--threads", threads)
    return f"{seconds:.2f} ({memory})" + (f" / {timed_call(call)[0]:.2f}" if call else "")


def scanning(path, model, step=None, threads=2, api=True):
    def call():
        rt.call_spots(rt.scan(rt.read_genome(path), rt.load_model(model), rt.Options(step=step), threads=2))

    options = ["--step", step] if step else []
    return cell(
        ["scan-genome", path, "--model", model, *options, "-o", "out.bed", "--bedgraph", "out.bedgraph"],
        api and call,
        threads,
    )


def predicting(path, model, genome_path=None):
    def call():
        genome = rt.read_sequences(genome_path or path)
        rt.predict(genome, rt.load_model(model), genome_path and rt.read_intervals(path, genome), threads=2)

    options = ["--genome", genome_path] if genome_path else []
    return cell(["predict-bed", path, "--model", model, *options, "-o", "out.bed", "--tsv", "out.tsv"], call)


def predict():
    table("predict-bed", "Input", *SCANNING, "yeast-orf")
    (gene := WORK / "gene.bed").write_text("contig_0\t1000\t2000\tgene\t0\t+\n")
    one = inputs.one_record()
    row("one 3-kb record", *(predicting(one, model) for model in SCANNING), predicting(gene, "yeast-orf", one))
    row("100,000 contigs", *(predicting(inputs.short_contigs(), model) for model in SCANNING), "")
    row(
        "a million BED rows", *(predicting(inputs.million_rows(), model, SACCER3) for model in (*SCANNING, "yeast-orf"))
    )


def scan():
    table("scan-genome, writing BED and bedGraph", "Input", *SCANNING)
    for title, path in (
        ("one 3-kb record", inputs.one_record()),
        ("100,000 contigs", inputs.short_contigs()),
        ("Arabidopsis Chr1", ARABIDOPSIS),
    ):
        row(title, *(scanning(path, model) for model in SCANNING))
    chromosome = WORK.parent.parent / "test-data/chrI.fa.gz"
    row("yeast chrI, --step 1", "", *(scanning(chromosome, model, 1) for model in SCANNING[1:]))
    row("yeast, --step 1", "", scanning(SACCER3, "rf-dymhc", 1, api=False), "")


def scaling():
    table("Threads and size", "Input", *SCANNING)
    for title, path, threads in (
        ("chr20, one thread", CHR20, 1),
        ("chr20", CHR20, 2),
        ("chr20 ten times, one thread", inputs.tenfold_chr20(), 1),
        ("chr20 ten times", inputs.tenfold_chr20(), 2),
    ):
        row(title, *(scanning(path, model, threads=threads, api=False) for model in SCANNING))


def others():
    table("Other commands", "Work", "Seconds (MB)")
    yeast = ["--genome", SACCER3, "--model", "yeast"]
    row("score-variants, 60,000 variants", cell(["score-variants", inputs.strain(), *yeast, "-o", "out.tsv"]))
    row("score-variants --saturate, 1 kb", cell(["score-variants", "--saturate", "chrIII:211001-212000", *yeast]))
    row(
        "score-variants --insert, 3 kb",
        cell(["score-variants", "--insert", inputs.one_record(), "--at", "chrIII:100000", *yeast]),
    )
    timed(
        "scan-genome", SACCER3, "--model", "yeast", "--threads", 2, "-o", "yeast.bed", "--strength-bigwig", "yeast.bw"
    )
    genes = ["--genes", YEAST / "sacCer3.SGD_R64-2-1.gff3.gz"]
    row(
        "plot-spots, yeast report",
        cell(["plot-spots", "yeast.bed", *yeast, "--track", "yeast.bw", *genes, "--html", "out.html"]),
    )
    row(
        "fasta-to-features kmer:3, 100,000 contigs",
        cell(["fasta-to-features", inputs.short_contigs(), "--features", "kmer:3"]),
    )
    hot, cold = classes("jiang2007_reconstructed")
    for method in ("rf-dymhc", "pstnp-svm"):
        examples = ["--method", method, "--hot", hot, "--cold", cold]
        row(f"train-model {method}", cell(["train-model", *examples, "-o", "out.model"]))
        row(f"evaluate-model {method}, 10-fold", cell(["evaluate-model", *examples]))


if __name__ == "__main__":
    run_sections(predict, scan, scaling, others)
