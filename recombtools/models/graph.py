"""Run an ONNX graph that is plain arithmetic: no loops, no files, no code."""

import os
from collections.abc import Iterator

import numpy as np

_OPERATORS = {
    *("Abs", "Add", "Clip", "Concat", "Conv", "Div", "Equal", "Exp", "Gemm", "Log", "MatMul", "Max", "Mul", "Neg"),
    *("Pow", "Reciprocal", "ReduceMax", "ReduceMean", "ReduceSum", "ReduceSumSquare", "Relu", "Sigmoid", "Softmax"),
    *("Sqrt", "Sub", "Sum", "ArgMax", "Cast", "Flatten", "Gather", "Identity", "Reshape", "Slice", "Split"),
    *("TopK", "Transpose", "ArrayFeatureExtractor", "CDist", "LinearClassifier", "Normalizer", "Scaler"),
    *("AveragePool", "ConstantOfShape", "Shape", "Squeeze", "Unsqueeze", "Where", "TreeEnsembleClassifier"),
}
# Field numbers in onnx.proto. The onnx package takes half a second to import, so protobuf reads them unaided.
_GRAPH, _NODE, _OPERATOR = 7, 1, 4


class Graph:
    def __init__(self, serialized: np.ndarray) -> None:
        import onnxruntime

        self.serialized = serialized
        content = serialized.tobytes()
        nodes = (node for graph in _fields(content, _GRAPH) for node in _fields(graph, _NODE))
        if strange := {name.decode() for node in nodes for name in _fields(node, _OPERATOR)} - _OPERATORS:
            raise ValueError(f"the graph uses operators that no model may: {', '.join(sorted(strange))}")
        onnxruntime.disable_telemetry_events()
        onnxruntime.set_default_logger_severity(4)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # Callers spread batches over threads.
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.load_model_format", "ONNX")
        # No folder lies under the null device, so a graph cannot name a file as its weights.
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", os.devnull)
        self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"], enable_fallback=0)
        self._inputs = [item.name for item in self._session.get_inputs()]

    def run(self, *inputs: np.ndarray) -> np.ndarray:
        """The graph's last output."""
        feeds = {
            name: np.ascontiguousarray(values, np.float32) for name, values in zip(self._inputs, inputs, strict=True)
        }
        return self._session.run(None, feeds)[-1]


def _fields(message: bytes, number: int) -> Iterator[bytes]:
    from google.protobuf.empty_pb2 import Empty
    from google.protobuf.unknown_fields import UnknownFieldSet

    return (field.data for field in UnknownFieldSet(Empty.FromString(message)) if field.field_number == number)
