"""Copies that must agree, and the direction of imports."""

import ast
import re
import tomllib
from pathlib import Path

import click
import pytest

import recombtools
from recombtools.cli.main import main

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
RECIPE = (ROOT / "containers/recipe/meta.yaml").read_text()
LAYERS = ["formats", "features", "models", "scanning", "variants", "training", "evaluation", "plots", "cli"]


@pytest.mark.parametrize(
    ("files", "pattern"),
    [
        ("containers/recipe/meta.yaml", r'set version = "(.*)"'),
        ("tools/macros.xml", r'name="@TOOL_VERSION@">(.*)<'),
        ("tools/workflows/*.gxwf.yml", r"tool_version: (.*)\+"),
        ("CITATION.cff", r"\nversion: (.*)"),
        ("CHANGELOG.md", r"\A# Changelog\s+## (\S+)"),
        ("docs/*.md", r"recombtools[:=@](\d[\d.]*\d)"),
    ],
)
def test_the_version_is_the_same_everywhere(files, pattern):
    assert {found for path in ROOT.glob(files) for found in re.findall(pattern, path.read_text())} == {
        recombtools.__version__
    }


def test_the_conda_recipe_matches_the_package():
    conda_names = {"matplotlib": "matplotlib-base", "torch": "pytorch-cpu"}
    for requirement in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["train"]:
        name, version = requirement.lower().split(">=")
        assert f"- {conda_names.get(name, name)} >={version}\n" in RECIPE
    assert dict(re.findall(r"- (\S+) = (recombtools\S+)", RECIPE)) == PROJECT["scripts"]


@pytest.mark.parametrize("name", main.commands)
def test_every_command_has_a_wrapper_and_every_option_is_documented(name):
    assert f'id="recombtools_{name.replace("-", "_")}"' in (ROOT / f"tools/{name.replace('-', '_')}.xml").read_text()
    manual = (ROOT / "docs/commands.md").read_text()
    options = [option.opts[-1] for option in main.commands[name].params if isinstance(option, click.Option)]
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", manual)] == []


def test_imports_run_one_way():
    for rank, layer in enumerate(LAYERS):
        for path in (ROOT / "recombtools" / layer).glob("*.py"):
            imported = {
                node.module.split(".")[1]
                for node in ast.walk(ast.parse(path.read_text()))
                if isinstance(node, ast.ImportFrom) and node.module.startswith("recombtools.")
            }
            assert not imported & set(LAYERS[rank + 1 :]), path


def test_every_public_name_resolves():
    assert all(getattr(recombtools, name) is not None for name in recombtools.__all__)
