import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recombtools import Genome, Intervals
from recombtools.formats.dna import to_letters
from recombtools.formats.signal import Signal

rows = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 40), st.integers(1, 15)), max_size=8)
GENOME = Genome.from_records({"a": "ACGTTGCAN" * 7, "b": "GGATC" * 11, "c": "TTAGC" * 12})


def intervals(triples):
    sequence, start, length = np.reshape(triples, (-1, 3)).T
    return Intervals.of(sequence, start, start + length)


def bases(found):
    return {(c, x) for c, start, end in zip(found.sequence, found.start, found.end) for x in range(start, end)}


@given(rows, rows)
def test_set_operations_equal_those_on_sets_of_bases(first, second):
    a, b = intervals(first), intervals(second)
    assert bases(a.merged()) == bases(a) == bases(a.cut(4))
    assert a.merged().length.sum() == len(bases(a))
    assert bases(a.without(b)) == bases(a) - bases(b)
    assert bases(a.within(b)) == bases(a) & bases(b)
    assert a.overlap(b).tolist() == [len(bases(a[i : i + 1]) & bases(b)) for i in range(len(a))]


@given(rows, rows)
def test_a_signal_adds_up_overlapping_intervals(first, second):
    a, b = intervals(first), intervals(second)
    expected = [sum(len(bases(b[j : j + 1]) & bases(a[i : i + 1])) for i in range(len(a))) for j in range(len(b))]
    assert np.allclose(Signal(GENOME, a).within(b), expected)


@given(rows)
def test_gathering_equals_fetching_one_by_one(triples):
    gathered = [to_letters(codes) for codes in GENOME.gather(intervals(triples))]
    assert gathered == [to_letters(GENOME.fetch(c, start, start + length)) for c, start, length in triples]
