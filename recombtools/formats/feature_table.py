"""Read a table that fasta-to-features wrote, also after a trip through a spreadsheet."""

import csv
import math
import re
from dataclasses import dataclass

import numpy as np

from recombtools.formats.source import FEATURE_TABLE, FEATURE_TITLES, Readable, open_source


@dataclass(frozen=True)
class FeatureTable:
    source: str
    names: np.ndarray
    columns: list[str]
    values: np.ndarray


def read_feature_table(path: Readable) -> FeatureTable:
    names, rows = [], []
    with open_source(path) as source:
        source.require(f"{FEATURE_TABLE}, with titles such as name and nc_A", FEATURE_TABLE)
        lines = ((number, text) for number, text in enumerate(source.text(), 1) if text.strip('\t,;" \n'))
        number, text = next(((n, text) for n, text in lines if re.match(FEATURE_TITLES, text.encode())), (1, "name\t"))
        separator = next(mark for mark in "\t;, " if mark in text)
        try:
            columns = [_spelt_as_written(title) for title in _cells(text, separator)]
            name_column = columns.index("name")
            del columns[name_column]
            if len(set(columns)) < len(columns):
                raise ValueError("two columns have the same title")
            for number, text in lines:  # noqa: B007  The number is for the error below.
                cells = _cells(text, separator)
                if len(cells) != len(columns) + 1:
                    raise ValueError(f"{len(cells)} cells under {len(columns) + 1} column titles")
                names.append(cells.pop(name_column).removeprefix("'"))
                rows.append(np.array(list(map(_number, columns, cells))))
        except (ValueError, csv.Error) as error:
            raise source.error(number, str(error)) from None
    return FeatureTable(source.name, np.array(names, object), columns, np.reshape(rows, (len(rows), len(columns))))


def _cells(text: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text.rstrip(separator + " \n")], delimiter=separator))]


def _spelt_as_written(title: str) -> str:
    return re.sub(r"_[acgt]+\d?$", lambda word: word[0].upper(), title.lower())


def _number(column: str, cell: str) -> float:
    if cell == "NA" or column == "label":  # A column of labels is refused later, by its title.
        return math.nan
    try:
        value = float(cell)
    except ValueError:
        raise ValueError(f"{column} is {cell[:40]!r}; write plain numbers with a decimal point, or NA") from None
    if not abs(value) <= (12 if column.endswith("log_length") else 1):
        raise ValueError(f"{column} is {cell[:40]}, which no sequence gives; remove totals, and undo any scaling")
    return value
