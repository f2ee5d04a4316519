"""A fitted classifier in the form that predicts: the tuned forest, or an ONNX graph for every other kind."""

import numpy as np

from recombtools.formats.model_file import Arrays
from recombtools.models.forest import Forest
from recombtools.models.graph import Graph

_GRAPH_ROWS = 256


class GraphClassifier:
    def __init__(self, arrays: Arrays, columns: int) -> None:
        self.arrays, self._graph = arrays, Graph(arrays["graph"])
        if self.probability(np.zeros((1, columns))).shape != (1,):
            raise ValueError("the graph does not give a probability a row")

    def probability(self, values: np.ndarray) -> np.ndarray:
        # Matrix products round differently for a lone row, so every call gets the same shape.
        padded = np.zeros((-(-len(values) // _GRAPH_ROWS), _GRAPH_ROWS, values.shape[1]), np.float32)
        padded.reshape(-1, values.shape[1])[: len(values)] = values
        hot = np.concatenate([np.empty(0), *(self._graph.run(rows)[:, 1] for rows in padded)])
        return hot[: len(values)].clip(0, 1)


Predictor = Forest | GraphClassifier


def restore_predictor(arrays: Arrays, columns: int) -> Predictor:
    return GraphClassifier(arrays, columns) if "graph" in arrays else Forest(arrays, columns)
