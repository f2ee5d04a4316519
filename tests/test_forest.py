import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier

from recombtools.models.forest import Forest
from recombtools.models.model import reliability_index


@settings(max_examples=25)
@given(
    st.integers(0, 10**6),
    st.integers(1, 40),
    st.sampled_from([0, 1, 1023, 1024, 1025, 5000]),
    st.booleans(),
    st.sampled_from([3, 150]),
)
def test_votes_equal_scikit_learns(seed, trees, rows, discrete, examples):
    random = np.random.default_rng(seed)

    def draw(count):
        return random.integers(-4, 9, (count, 5)) / 7 if discrete else random.normal(size=(count, 5))

    fitted = RandomForestClassifier(trees, random_state=seed).fit(draw(examples), np.arange(examples) % 2)
    on_thresholds = np.repeat(fitted.estimators_[0].tree_.threshold[:, None], 5, 1)
    values = np.vstack([draw(rows), on_thresholds, -np.zeros((1, 5))])
    expected = sum(tree.predict(values) for tree in fitted.estimators_)
    assert Forest.from_sklearn(fitted).votes(values).tolist() == expected.tolist()


@pytest.mark.parametrize("trees", [7, 300, 1000, 2000, 20_000])
def test_the_reliability_index_is_that_of_integer_votes(trees):
    votes = np.arange(trees + 1)
    assert (reliability_index(votes / trees) == 10 * np.abs(2 * votes - trees) // trees).all()


@pytest.mark.parametrize(("name", "value"), [("left", 10**6), ("right", -1), ("feature", 2), ("sizes", 10**12)])
def test_a_forest_that_points_outside_itself_is_refused(name, value):
    arrays = Forest.from_sklearn(RandomForestClassifier(2).fit(np.eye(8, 2), np.arange(8) % 2)).arrays
    arrays[name][0] = value
    with pytest.raises(ValueError, match=r"outside|add up"):
        Forest(arrays, 2)
