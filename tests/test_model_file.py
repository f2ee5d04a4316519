import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import recombtools as rt
from recombtools.models.graph import Graph
from recombtools.training.onnx_graph import GraphWriter

FIXTURES = Path(__file__).parent / "models"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text())


def rewritten(name, change):
    with (
        zipfile.ZipFile(FIXTURES / name) as old,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member, content in change({member: old.read(member) for member in old.namelist()}).items():
            new.writestr(member, content)
    return packed.getvalue()


def gene_scores(model, data):
    genome = rt.read_genome(data / "chrI.fa.gz")
    return rt.predict(genome, model, rt.read_intervals(data / "chrI_genes.gff3", genome)[20:26]).probability


@pytest.mark.parametrize("name", EXPECTED)
def test_released_model_files_open_whole_and_predict_the_same(tmp_path, data, name):
    """Never regenerate these files: users have their like."""
    model = rt.load_model(FIXTURES / name)
    np.testing.assert_allclose(gene_scores(model, data), EXPECTED[name], atol=1e-4)
    rt.save_model(model, tmp_path / name)
    with zipfile.ZipFile(FIXTURES / name) as old, zipfile.ZipFile(tmp_path / name) as new:
        assert json.loads(old.read("model.json")) == json.loads(new.read("model.json"))
        assert set(old.namelist()) == set(new.namelist())


def pickled():
    np.save(buffer := io.BytesIO(), np.array([print], object), allow_pickle=True)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: (FIXTURES / "v1-rf-dymhc.model").read_bytes()[:-100], "cut off"),
        (lambda: pickle.dumps({"a": 1}), "not a recombtools model"),
        (lambda: rewritten("v1-rf-dymhc.model", lambda _: {"notes.txt": "x"}), "not a recombtools model"),
        (
            lambda: rewritten(
                "v1-rf-dymhc.model",
                lambda m: m | {"model.json": m["model.json"].replace(b'"version": 1', b'"version": 99')},
            ),
            "newer",
        ),
        (lambda: rewritten("v1-rf-dymhc.model", lambda m: m | {"fingerprints.npy": pickled()}), "not plain numbers"),
        (lambda: rewritten("v1-rf-dymhc.model", lambda m: m | {"large.npy": bytes(257 << 20)}), "limit of 256 MB"),
    ],
)
def test_a_bad_model_file_says_what_is_wrong(run, content, cause):
    Path("bad.model").write_bytes(content())
    assert cause in run("predict-bed @hot.fa --model bad.model", code=1).stderr


def test_a_graph_may_only_do_arithmetic():
    node = GraphWriter(values=[1])
    with pytest.raises(ValueError, match="RandomUniformLike"):
        Graph(node.serialize(node("RandomUniformLike", "values")))


@settings(max_examples=150)
@given(st.sampled_from(list(EXPECTED)), st.integers(0, 2**32))
def test_a_damaged_model_is_refused_or_gives_probabilities(tmp_path_factory, data, name, seed):
    random = np.random.default_rng(seed)

    def damage(members):
        content = bytearray(members[member := random.choice(list(members))])
        for place in random.integers(min(len(content), random.choice([200, 10**9])), size=random.integers(1, 4)):
            content[place] = random.choice(list(b"0189-\x00\x7f\xff"))
        return members | {member: bytes(content)}

    (path := tmp_path_factory.getbasetemp() / "damaged.model").write_bytes(rewritten(name, damage))
    try:
        model = rt.load_model(path)
    except rt.InputError as error:
        assert str(path) in str(error)
    else:
        probability = gene_scores(model, data)
        assert not ((probability < 0) | (probability > 1)).any()


def test_shipped_models_carry_credit_and_held_out_figures(run):
    cards = json.loads(run("models --json").stdout)
    assert [card["name"] for card in cards] == ["yeast", "yeast-orf", "rf-dymhc", "pstnp-svm"]
    assert all(card["credit"] and card["organism"] and card["held_out"]["auroc"] > 0.75 for card in cards)
    assert "Pan" in run("models yeast").stdout
