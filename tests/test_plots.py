import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import fasta, fields
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from recombtools.plots import style

IGV = Path(__file__).parent.parent / ".work/node_modules/igv/dist/igv.min.js"


def has_colour(path, colour):
    return (np.abs(imread(path)[..., :3] - to_rgb(colour)).max(2) < 0.01).sum() > 300


@pytest.fixture
def page():
    if not (browser := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors


@pytest.mark.parametrize("contig", [230_218, 60_000, 6000])
def test_the_map_shows_the_spots_whatever_the_assembly(run, chr1, contig):
    fasta({f"$c_{start}$": chr1[start : start + contig] for start in range(0, len(chr1), contig)}, "in.fa")
    run("scan-genome in.fa --model yeast -o s.bed --strength-bigwig s.bw --strength-bedgraph s.bg")
    run("plot-spots s.bed --genome in.fa --track s.bw --png a.dat --pdf a.pdf")
    run("plot-spots s.bed --genome in.fa --track s.bg --png b.png")
    shutil.copy("a.dat", "a.png")
    assert has_colour("a.png", style.HOT) and has_colour("a.png", style.PREDICTED)
    assert np.abs(imread("a.png") - imread("b.png")).mean() < 1e-4
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")


def test_a_scan_with_no_spots_still_plots(run):
    fasta({"gap": "N" * 900}, "in.fa")
    run("scan-genome in.fa --model yeast -o s.bed --bigwig s.bw")
    run("plot-spots s.bed --genome in.fa --track s.bw --html r.html")
    assert "<p>0 <span" in Path("r.html").read_text()


def test_the_evaluation_plot(run):
    run(
        "evaluate-model --method custom --features nc --classifier lda --select ifs --scheme kfold:3"
        " --hot @hot.fa --cold @cold.fa --plot p.png"
    )
    assert has_colour("p.png", style.HOT) and has_colour("p.png", style.COLD)


def test_the_report_works_offline_sorts_and_keeps_names_as_text(run, chr1, page):
    name = "<img/src=x/onerror=alert(1)>"
    fasta({name: chr1[66_000:78_000]}, "in.fa")
    Path("genes.bed").write_text(f"{name}\t100\t900\t<b>gene</b>\t0\t+\n")
    run("scan-genome in.fa --model yeast -o s.bed --strength-bigwig s.bw")
    run("plot-spots s.bed --genome in.fa --track s.bw --genes genes.bed --model yeast --html r.html --title <i>x")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("r.html").resolve().as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)") == [1440]
    assert (
        page.locator("b, i").count() == 0
        and "<b>gene</b>" in page.inner_text("tbody")
        and name in page.inner_text("tbody")
    )
    assert "average precision" in page.inner_text("dl") and "Pan" in page.inner_text("dl")

    spots = fields(Path("s.bed").read_text())
    for descending in (False, True):
        page.get_by_role("button", name="Start").click()
        starts = list(map(int, page.locator("tbody td:nth-child(5)").all_inner_texts()))
        assert starts == sorted((int(row[1]) + 1 for row in spots), reverse=descending)
    marked = "".join(chr1[66_000 + int(row[1]) : 66_000 + int(row[2])] for row in spots if row[3].startswith("hot"))
    assert "".join(page.locator("pre .hot").all_inner_texts()) == marked != ""


@pytest.mark.skipif(not IGV.exists(), reason="igv.js is not installed (npm install --prefix .work igv)")
def test_igv_js_loads_the_bed_and_the_bigwig(run, chr1, page):
    fasta({"chrI": chr1}, "in.fa")
    run("scan-genome in.fa --model yeast -o s.bed --track-line --bigwig p.bw --bedgraph p.bg")
    page.route("**/*", lambda route: route.abort())
    page.set_content("<input type=file multiple><div></div>")
    page.add_script_tag(path=IGV)
    page.set_input_files("input", ["in.fa", "s.bed", "p.bw"])
    spots, bins = page.evaluate("""async () => {
        const [fasta, bed, bigwig] = document.querySelector("input").files;
        const browser = await igv.createBrowser(document.querySelector("div"), {
            loadDefaultGenomes: false, reference: {fastaURL: fasta, indexed: false}, locus: "chrI:60000-80000"});
        const read = async (url, format, value) => {
            const track = await browser.loadTrack({url, format, indexed: false});
            return (await track.getFeatures("chrI", 0, 230218, 1)).map(f => [f.start, f.end, f[value]]);
        };
        return [await read(bed, "bed", "color"), await read(bigwig, "bigwig", "value")];
    }""")
    assert spots == [[int(row[1]), int(row[2]), f"rgb({row[8]})"] for row in fields(Path("s.bed").read_text())[1:]]
    np.testing.assert_allclose(bins, np.loadtxt("p.bg", skiprows=1, usecols=(1, 2, 3)), atol=1e-6)


def test_a_cut_off_bigwig_is_refused(run):
    run("scan-genome @chrI.fa.gz --model rf-dymhc -o s.bed --bigwig s.bw")
    Path("cut.bw").write_bytes(Path("s.bw").read_bytes()[:-40])
    assert "cut off" in run("plot-spots s.bed --genome @chrI.fa.gz --track cut.bw --png a.png", code=1).stderr
