"""Read a table that fasta-to-features wrote."""

import csv
import math
from dataclasses import dataclass
from itertools import chain

import numpy as np

from recombtools.formats.source import Readable, open_source

KIND = "a features table"


@dataclass(frozen=True)
class FeatureTable:
    source: str
    names: np.ndarray
    columns: list[str]
    values: np.ndarray


def read_feature_table(path: Readable) -> FeatureTable:
    names, rows = [], []
    with open_source(path) as source:
        source.require(KIND, KIND)
        lines = ((number, text) for number, text in enumerate(source.text(), 1) if text.strip('\t,;" \n'))
        first, titles = next((number, text) for number, text in lines if not text.startswith("#"))
        separator = next(mark for mark in "\t;," if mark in titles)
        columns: list[str] = []
        for number, text in chain([(first, titles)], lines):
            try:
                name, *cells = (
                    cell.strip() for cell in next(csv.reader([text.rstrip(separator + " \n")], delimiter=separator))
                )
            except csv.Error as error:
                raise source.error(number, str(error)) from None
            if number == first:
                columns = cells
            elif len(cells) != len(columns):
                raise source.error(number, f"{len(cells)} values under {len(columns)} column titles")
            else:
                names.append(name.removeprefix("'"))
                try:
                    rows.append(np.array([_number(column, cell) for column, cell in zip(columns, cells)]))
                except ValueError as error:
                    raise source.error(number, str(error)) from None
    return FeatureTable(source.name, np.array(names, object), columns, np.reshape(rows, (len(rows), len(columns))))


def _number(column: str, cell: str) -> float:
    if cell == "NA":
        return math.nan
    try:
        if abs(value := float(cell)) < 1e9:
            return value
    except ValueError:
        pass
    raise ValueError(f"{column} is {cell[:40]!r}; write plain numbers with a decimal point, or NA")
