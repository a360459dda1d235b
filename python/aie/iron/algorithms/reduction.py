"""A design that reduces a tensor."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from aie.helpers.util import np_ndarray_type_get_shape
from aie.ir import Module

from .._arguments import array_type
from ..controlflow import range_
from ..dataflow import ObjectFifo, ObjectFifoHandle
from ..kernel import Kernel
from ..runtime import Runtime, RuntimeData
from ..worker import Worker
from ._common import flat_type, resolve


def reduce(
    func: Callable[..., Any], input_ty: Any, output_ty: Any, *, trace_size: int = 0
) -> Module:
    """A design in which one core reduces the whole input, which must fit its memory twice.

    Args:
        func: A kernel, which is called once with the input, the output and the input's length; or a
            Python function of the result so far and an element, whose last result is `output[0]`.
        input_ty: The type of the input.
        output_ty: The type of the output. A transfer needs at least four bytes.
        trace_size: The bytes of trace to record.
    """
    length = math.prod(np_ndarray_type_get_shape(array_type(input_ty, "input_ty")))
    is_kernel = isinstance(func, Kernel)
    values = ObjectFifo(input_ty if is_kernel else flat_type(length, input_ty), name="in")
    results = ObjectFifo(array_type(output_ty, "output_ty"), name="out")

    def compute(source: ObjectFifoHandle, sink: ObjectFifoHandle, func: Callable[..., Any]) -> None:
        result, elements = sink.acquire(1), source.acquire(1)
        if is_kernel:
            func(elements, result, length)
        else:
            result[0] = elements[0].astype(result.dtype)
            for index in range_(1, length):
                result[0] = func(result[0], elements[index].astype(result.dtype))
        source.release(1)
        sink.release(1)

    def sequence(
        input: RuntimeData, output: RuntimeData, source: ObjectFifoHandle, sink: ObjectFifoHandle
    ) -> None:
        source.fill(input)
        sink.drain(output, wait=True)

    worker = Worker(compute, [values.cons(), results.prod(), func])
    runtime = Runtime(sequence, [input_ty, output_ty, values.prod(), results.cons()])
    return resolve(runtime, [worker], "reduce", trace_size)
