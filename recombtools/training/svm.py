"""LIBSVM on a kernel matrix computed by BLAS, which is several times faster than LIBSVM's own kernels."""

import warnings
from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from recombtools.errors import InputError
from recombtools.parallel import ordered_map
from recombtools.training.recipe import DEFAULT_SEED
from recombtools.training.transformers import stratified_folds

MOST_ROWS = 15_000
_CALIBRATION_FOLDS, _MOST_ITERATIONS = 5, 5_000_000
warnings.filterwarnings("ignore", f"Solver terminated early .max_iter={_MOST_ITERATIONS}")  # It is an error below.


def default_gamma(values: np.ndarray) -> float:
    return 1 / max(float(values.var(0).sum()), 1e-12)


class KernelSVM(ClassifierMixin, BaseEstimator):
    """Probabilities are a sigmoid of the decision. With `calibrate`, its slope is fitted by cross-validation."""

    def __init__(
        self,
        C: float = 1.0,
        gamma: float | None = None,
        kernel: str = "rbf",
        degree: int = 3,
        calibrate: bool = True,
        seed: int = DEFAULT_SEED,
    ) -> None:
        self.C, self.gamma, self.kernel, self.degree, self.calibrate, self.seed = (
            C,
            gamma,
            kernel,
            degree,
            calibrate,
            seed,
        )

    def fit(self, X: np.ndarray, y: Any) -> Self:
        self.classes_ = np.unique(y)
        hot, gram = np.asarray(y) == self.classes_[-1], self._training_kernel(X)
        support, self.weights_, self.intercept_ = self._solve(gram, hot)
        self.support_vectors_ = X[support]
        if self.calibrate:
            decisions = np.empty(len(hot))
            for train, test in stratified_folds(hot, _CALIBRATION_FOLDS, self.seed):
                support, weights, intercept = self._solve(gram[np.ix_(train, train)], hot[train])
                decisions[test] = gram[np.ix_(test, train[support])] @ weights + intercept
            # No intercept, so that one half stays on the machine's own boundary.
            slope = max(LogisticRegression(C=10, fit_intercept=False).fit(decisions[:, None], hot).coef_.item(), 0.01)
            self.weights_, self.intercept_ = slope * self.weights_, slope * self.intercept_
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self._kernel(X, self.support_vectors_) @ self.weights_ + self.intercept_

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return expit(self.decision_function(X)[:, None] * [-1, 1])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[(self.decision_function(X) > 0).astype(int)]

    def leave_one_out(self, X: np.ndarray, hot: np.ndarray, threads: int = 1) -> np.ndarray:
        """Each row's uncalibrated decision from a machine trained on the others."""
        gram, sign = self._training_kernel(X), np.where(hot, 1, -1)
        support, weights, intercept = self._solve(gram, hot)
        decisions = gram[:, support] @ weights + intercept
        # Rows far outside the margin stay there when one row leaves, so rounds start without them.
        near = np.flatnonzero(sign * decisions < 1.25)
        near_gram = gram[np.ix_(near, near)]

        def without(row: int) -> float:
            place = np.searchsorted(near, row)
            rows, kernel = np.delete(near, place), np.delete(np.delete(near_gram, place, 0), place, 1)
            while True:
                active, weights, intercept = self._solve(kernel, hot[rows])
                round_decisions = weights @ gram[rows[active]] + intercept
                inside_margin = sign * round_decisions < 1
                inside_margin[rows] = inside_margin[row] = False
                if not inside_margin.any():
                    return round_decisions[row]
                rows = np.union1d(rows, np.flatnonzero(inside_margin))
                kernel = gram[np.ix_(rows, rows)]

        # Leaving out a row that is no support vector changes nothing.
        decisions[support] = list(ordered_map(without, support, threads))
        return decisions

    def to_graph(self) -> np.ndarray:
        """As matrix products; ONNX Runtime's own SVM operator is a scalar loop, and far slower."""
        from recombtools.training.onnx_graph import GraphWriter

        vectors, weights = self.support_vectors_, self.weights_[:, None]
        node = GraphWriter(values=["rows", vectors.shape[1]])
        if self.kernel == "linear":
            kernel, weights = "values", vectors.T @ weights
        elif self.kernel == "poly":
            kernel = node("Pow", node("Gemm", "values", self.gamma_ * vectors.T, 1), self.degree)
        else:
            centre = vectors.mean(0)  # Small numbers keep squared distances exact in single precision.
            values, vectors = node("Sub", "values", centre), vectors - centre
            cross = node("Gemm", values, 2 * self.gamma_ * vectors.T, -self.gamma_ * np.square(vectors).sum(1))
            kernel = node(
                "Exp", node("Sub", cross, node("Mul", node("ReduceSumSquare", values, axes=[1]), self.gamma_))
            )
        return node.serialize(
            node("Sigmoid", node("Gemm", kernel, weights * [-1, 1], [-self.intercept_, self.intercept_]))
        )

    def _training_kernel(self, X: np.ndarray) -> np.ndarray:
        if len(X) > MOST_ROWS:
            raise InputError(
                f"an SVM trains on at most {MOST_ROWS:,} examples, not {len(X):,}; use --classifier forest"
            )
        self.gamma_ = self.gamma or default_gamma(X)
        return self._kernel(X, X)

    def _kernel(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        return pairwise_kernels(rows, columns, self.kernel, filter_params=True, gamma=self.gamma_, degree=self.degree)

    def _solve(self, gram: np.ndarray, hot: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            machine = SVC(C=self.C, kernel="precomputed", max_iter=_MOST_ITERATIONS).fit(gram, hot)
        if machine.fit_status_:
            raise InputError(f"the SVM did not converge in {_MOST_ITERATIONS:,} iterations; lower --cost or --gamma")
        return machine.support_, machine.dual_coef_[0], machine.intercept_.item()
