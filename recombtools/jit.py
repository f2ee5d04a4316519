"""Compile the few inner loops that NumPy cannot express, with llvmlite.

Numba needs a second to start, or a writable cache, which a read-only container lacks. These loops compile in
milliseconds on every run. A kernel is a Python function that is traced once for each set of argument types: its
arguments are stand-ins that emit machine code. Kernels release the GIL and check no bounds.
"""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir

INTEGER = ir.IntType(64)
ALIGNMENT = 64
_compiling = threading.Lock()


def _operator(instruction: str) -> Callable[[Value, Value | int], Value]:
    def emit(left: Value, right: Value | int) -> Value:
        return Value(left.builder, getattr(left.builder, instruction)(left.raw, _raw(right)))

    return emit


def _raw(value: Value | int) -> Any:
    return value.raw if isinstance(value, Value) else INTEGER(value)


class Value:
    """A 64-bit integer, or a block of bits read from an array of a void type."""

    def __init__(self, builder: ir.IRBuilder, raw: Any) -> None:
        self.builder, self.raw = builder, raw

    __add__ = _operator("add")
    __sub__ = _operator("sub")
    __mul__ = _operator("mul")
    __floordiv__ = _operator("udiv")  # Of numbers that are not negative.
    __and__ = _operator("and_")
    __or__ = _operator("or_")
    __xor__ = _operator("xor")
    __lshift__ = _operator("shl")
    __rshift__ = _operator("ashr")

    def __lt__(self, other: Value | int) -> Value:
        """1 or 0."""
        return Value(self.builder, self.builder.zext(self.builder.icmp_signed("<", self.raw, _raw(other)), INTEGER))


class Array:
    """A contiguous NumPy array, indexed as if flat."""

    def __init__(self, builder: ir.IRBuilder, address: Any, dtype: np.dtype) -> None:
        self.builder, self.kind = builder, dtype.kind
        self.type = ir.VectorType(INTEGER, dtype.itemsize // 8) if self.kind == "V" else ir.IntType(8 * dtype.itemsize)
        self.first = builder.inttoptr(address, self.type.as_pointer())

    def __getitem__(self, index: Value | int) -> Value:
        item = self.builder.load(self.builder.gep(self.first, [_raw(index)]), align=1)
        if self.kind != "V":
            item = (self.builder.sext if self.kind == "i" else self.builder.zext)(item, INTEGER)
        return Value(self.builder, item)

    def __setitem__(self, index: Value | int, value: Value | int) -> None:
        item = _raw(value) if self.kind == "V" else self.builder.trunc(_raw(value), self.type)
        self.builder.store(item, self.builder.gep(self.first, [_raw(index)]), align=1)


class Flow:
    """Loops and branches of the compiled code."""

    def __init__(self, builder: ir.IRBuilder) -> None:
        self.builder = builder

    def range(self, start: Value | int, stop: Value | int, step: Value | int = 1) -> Iterator[Value]:
        builder, before = self.builder, self.builder.block
        body, after = builder.append_basic_block(), builder.append_basic_block()
        builder.cbranch(builder.icmp_signed("<", _raw(start), _raw(stop)), body, after)
        builder.position_at_end(body)
        index = builder.phi(INTEGER)
        index.add_incoming(_raw(start), before)
        yield Value(builder, index)
        following = builder.add(index, _raw(step))
        index.add_incoming(following, builder.block)
        builder.cbranch(builder.icmp_signed("<", following, _raw(stop)), body, after)
        builder.position_at_end(after)

    def when(self, nonzero: Value) -> AbstractContextManager[Any]:
        return self.builder.if_then(self.builder.icmp_signed("!=", nonzero.raw, INTEGER(0)))

    def constant(self, number: int) -> Value:
        return Value(self.builder, INTEGER(number))


@cache
def _compile(body: Callable[..., None], dtypes: tuple[np.dtype | None, ...]) -> Callable[..., None]:
    module = ir.Module()
    function = ir.Function(module, ir.FunctionType(ir.VoidType(), [INTEGER] * len(dtypes)), "kernel")
    builder = ir.IRBuilder(function.append_basic_block())
    arguments = zip(function.args, dtypes)
    body(Flow(builder), *(Value(builder, a) if dtype is None else Array(builder, a, dtype) for a, dtype in arguments))
    builder.ret_void()

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=llvm.get_host_cpu_features().flatten(), opt=2
    )
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(str(module)), machine)
    engine.finalize_object()
    compiled: Any = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * len(dtypes))(engine.get_function_address("kernel"))
    compiled.engine = engine  # It owns the machine code.
    return compiled


def kernel(body: Callable[..., None]) -> Callable[..., None]:
    """Decorate `body(flow, ...)`; call the result with integers and contiguous arrays."""

    def run(*arguments: int | np.ndarray) -> None:
        if any(isinstance(a, np.ndarray) and not a.flags.c_contiguous for a in arguments):
            raise TypeError("kernels take contiguous arrays")
        with _compiling:
            compiled = _compile(body, tuple(a.dtype if isinstance(a, np.ndarray) else None for a in arguments))
        compiled(*(a.ctypes.data if isinstance(a, np.ndarray) else int(a) for a in arguments))

    return run


def aligned_zeros(count: int, dtype: np.dtype) -> np.ndarray:
    """An array that starts on a cache line, so that no vector load straddles two."""
    raw = np.zeros(count * dtype.itemsize + ALIGNMENT, np.uint8)
    return raw[-raw.ctypes.data % ALIGNMENT :][: count * dtype.itemsize].view(dtype)
