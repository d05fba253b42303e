"""Writes an ONNX graph, with each weight going to disk as it is made."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import DTypeLike, NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from anon_lsp.language_models import stored
from anon_lsp.language_models.conversion import quantising
from anon_lsp.language_models.conversion.checkpoint import Checkpoint

_CONTRIB = "com.microsoft"
# ONNX Runtime 1.23 lacks the standard QuantizeLinear of this opset.
_CONTRIB_OPERATORS = {"MatMulNBits", "MatMulIntegerToFloat", "QuickGelu", "QuantizeLinear"}
_PAGE = 4096
_NUMBERS_AT_ONCE = 1 << 20


def element_type(dtype: DTypeLike) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


class Graph:
    """Values go by their names. `progress` is told how many of the checkpoint's numbers are done, out of all."""

    def __init__(self, checkpoint: Checkpoint, weights: BinaryIO, progress: Callable[[int, int], None]) -> None:
        self.checkpoint = checkpoint
        self._weights = weights
        self._progress = progress
        self._done = 0
        self._total = sum(map(math.prod, checkpoint.shapes.values()))
        self._nodes: list[NodeProto] = []
        self._tensors: list[TensorProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []
        self._constants: dict[tuple[str, tuple[int, ...], bytes], str] = {}

    def serialised(self) -> bytes:
        graph = helper.make_graph(self._nodes, "model", self._inputs, self._outputs, self._tensors)
        operators = [helper.make_opsetid("", 23), helper.make_opsetid(_CONTRIB, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=10).SerializeToString())

    def input(self, name: str, dtype: DTypeLike) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, element_type(dtype), None))
        return name

    def output(self, name: str, dtype: DTypeLike) -> None:
        self._outputs.append(helper.make_tensor_value_info(name, element_type(dtype), None))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(self, kind: str, results: int, *inputs: str, **attributes: Any) -> list[str]:
        names = [f"v{len(self._nodes)}.{result}" for result in range(results)]
        domain = _CONTRIB if kind in _CONTRIB_OPERATORS else ""
        self._nodes.append(helper.make_node(kind, inputs, names, domain=domain, **attributes))
        return names

    def constant(self, value: Any, dtype: DTypeLike = np.int64) -> str:
        array = np.asarray(value, dtype)
        key = array.dtype.name, array.shape, array.tobytes()
        if key not in self._constants:
            self._constants[key] = f"c{len(self._tensors)}"
            self._tensors.append(numpy_helper.from_array(array, self._constants[key]))
        return self._constants[key]

    def weight(self, array: NDArray[Any]) -> str:
        self._weights.write(bytes(-self._weights.tell() % _PAGE))
        tensor = TensorProto(name=f"w{len(self._tensors)}", dims=array.shape, data_type=element_type(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in ("location", stored.WEIGHTS), ("offset", self._weights.tell()), ("length", array.nbytes):
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(np.ascontiguousarray(array).data)
        self._tensors.append(tensor)
        return str(tensor.name)

    def copied(self, name: str) -> str:
        return self.weight(self.checkpoint.read(name))

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape))

    def embedding(self, tokens: str, layer: str) -> str:
        table, scales = _joined([quantising.to_bytes(rows, quantising.EIGHT_BITS) for rows in self._rows([layer])])
        rows = self.op("Cast", self.op("Gather", self.weight(table), tokens), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", self.weight(scales), tokens))

    def linear(self, value: str, layers: Sequence[str], bits: int) -> str:
        """The layers' outputs, side by side. At 8 bits, a row's result is exactly the same in any batch."""
        width = self.checkpoint.shape(f"{layers[0]}.weight")[1]
        rotation = quantising.rotation(width)
        turned = self.op("MatMul", self.reshape(value, -1, len(rotation)), self.constant(rotation, np.float32))
        multiply = self._times_nibbles if bits == 4 else self._times_bytes
        product = multiply(self.reshape(turned, -1, width), map(quantising.rotated, self._rows(layers)), width)
        if f"{layers[0]}.bias" not in self.checkpoint.shapes:
            return product
        biases = np.concatenate([self.checkpoint.read(f"{layer}.bias") for layer in layers])
        return self.op("Add", product, self.weight(biases))

    def _times_nibbles(self, value: str, parts: Iterator[quantising.Floats], width: int) -> str:
        block = math.gcd(width, 256)
        nibbles, scales = _joined([quantising.to_nibbles(rows, block) for rows in parts])
        shape = {"K": width, "N": len(nibbles), "bits": 4, "block_size": block}
        return self.op("MatMulNBits", value, self.weight(nibbles), self.weight(scales), accuracy_level=4, **shape)

    def _times_bytes(self, value: str, parts: Iterator[quantising.Floats], width: int) -> str:
        table, scales = _joined([quantising.to_bytes(rows, quantising.SEVEN_BITS) for rows in parts])
        step, zero = self.constant(1 / quantising.EIGHT_BITS, np.float32), self.constant(128, np.uint8)
        largest = self.op("ReduceMax", self.op("Abs", value), self.constant([1]))
        integers = self.op("QuantizeLinear", self.op("Div", value, largest), step, zero)
        product = self.op("MatMulIntegerToFloat", integers, self.weight(table.T), step, self.weight(scales[:, 0]), zero)
        return self.op("Mul", product, largest)

    def _rows(self, layers: Sequence[str]) -> Iterator[quantising.Floats]:
        for layer in layers:
            height, width = self.checkpoint.shape(f"{layer}.weight")
            count = _NUMBERS_AT_ONCE // width
            for start in range(0, height, count):
                rows = self.checkpoint.read(f"{layer}.weight", start, count)
                self._done += rows.size
                self._progress(min(self._done, self._total), self._total)
                yield rows


def _joined(parts: Sequence[tuple[NDArray[Any], quantising.Floats]]) -> tuple[NDArray[Any], quantising.Floats]:
    return np.concatenate([integers for integers, _ in parts]), np.concatenate([scales for _, scales in parts])
