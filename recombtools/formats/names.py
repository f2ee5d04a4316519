"""Match the chromosome names of one file to a genome's: chrIV, IV, chr4 or an accession."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from recombtools.errors import InputError
from recombtools.formats.genome import Genome
from recombtools.formats.source import PLAIN_TEXT, Readable, open_source

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: str(number) for number in range(1, 40)}
_MITOCHONDRIAL = {"m", "mt", "mito", "mitochondrion"}
_IN_TITLE = re.compile(r"(?i)\bchromosome[ =:]+(\w+)|\b(mitochondrion)\b")


def read_aliases(path: Readable) -> list[list[str]]:
    """Each line lists names of one sequence, as in UCSC's chromAlias files."""
    with open_source(path) as source:
        source.require("a table of names", PLAIN_TEXT)
        return [re.findall(r'[^\s,;"]+', line) for line in source.text() if not line.startswith("#")]


def match_names(names: Sequence[str], genome: Genome, origin: str) -> np.ndarray:
    """The genome's index for each of these distinct names."""
    exact = {name: index for index, name in enumerate(genome.names)}
    if all(name in exact for name in names):
        return np.array([exact[name] for name in names], np.int64)

    listed: defaultdict[str, set[int]] = defaultdict(set)
    for group in genome.aliases:
        for alias in group:
            listed[alias].update(exact[name] for name in group if name in exact)
    spellings = _spellings(genome)

    indices = []
    for name, keys in zip(names, _keys(names)):
        candidates = [{exact[name]} if name in exact else listed[name]]
        candidates += [spelling[key] for spelling in spellings for key in keys]
        found_in = next(filter(None, candidates), set())
        if len(found_in) != 1:
            problem = "could be several sequences of" if found_in else "is not in"
            raise InputError(
                f"{origin}: {name!r} {problem} {genome.source} (names here: {_some(names)}; "
                f"names there: {_some(genome.names)}); pair the names in a table and give it with --aliases"
            )
        indices.append(min(found_in))
    return np.array(indices, np.int64)


def is_mitochondrial(genome: Genome) -> np.ndarray:
    """By name or title."""
    return np.isin(np.arange(len(genome)), [index for spelling in _spellings(genome) for index in spelling["m"]])


def _spellings(genome: Genome) -> list[defaultdict[str, set[int]]]:
    described = ["".join(found.groups("")) if (found := _IN_TITLE.search(title)) else "" for title in genome.titles]
    return [_by_spelling(genome.names), _by_spelling(described)]


def _keys(names: Iterable[str]) -> list[tuple[str, ...]]:
    """Each name without its prefix and case, then as a number if it is a Roman numeral."""
    bare = [re.sub(r"^(chromosome|chrom|chr)?[_-]?0*(?=.)", "", name.lower()) for name in names]
    # Alone, X is a sex chromosome; among other numerals it is ten.
    numerals = _ROMAN if any(name in _ROMAN and name != "x" for name in bare) else {}
    return [("m",) if name in _MITOCHONDRIAL else (name, numerals.get(name, name)) for name in bare]


def _by_spelling(names: Iterable[str]) -> defaultdict[str, set[int]]:
    indices: defaultdict[str, set[int]] = defaultdict(set)
    for index, keys in enumerate(_keys(names)):
        for key in filter(None, keys):
            indices[key].add(index)
    return indices


def _some(names: Sequence[str] | np.ndarray) -> str:
    return ", ".join(names[:4]) + (", ..." if len(names) > 4 else "")
