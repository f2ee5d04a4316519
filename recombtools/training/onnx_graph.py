"""Write a small ONNX graph, a node a call."""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

OPSET = 17
_IR_VERSION = 8


class GraphWriter:
    def __init__(self, **input_shapes: list[int | str]) -> None:
        self._inputs = [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in input_shapes.items()
        ]
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a name that an earlier call returned, or numbers."""
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"value{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def _constant(self, numbers: Any) -> str:
        is_index = isinstance(numbers, np.ndarray) and numbers.dtype.kind == "i"
        array = np.asarray(numbers, np.int64 if is_index else np.float32)
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name

    def serialize(self, output: str) -> np.ndarray:
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "recombtools", self._inputs, outputs, self._constants)
        return as_array(
            helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=_IR_VERSION)
        )


def as_array(model: Any) -> np.ndarray:
    return np.frombuffer(model.SerializeToString(), np.uint8)
