# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s %t
"""The products of matrices, against numpy."""

import numpy as np
from rig import Out, Rig, integers, normal, on_both_npus

from aie.iron import kernels

TYPES = (
    ("int8", "int8"),
    ("int8", "int16"),
    ("int8", "int32"),
    ("int16", "int16"),
    ("int16", "int32"),
    ("bfloat16", "bfloat16"),
    ("bfloat16", "float32"),
)


def numbers(dtype, *shape):
    return normal(*shape) if "float" in dtype else integers(dtype, *shape).astype(np.int64)


def in_blocks(matrix, rows, columns, transposed=False):
    if transposed:
        return in_blocks(matrix.T, columns, rows)
    return matrix.reshape(-1, rows, matrix.shape[1] // columns, columns).transpose(0, 2, 1, 3)


def product(rig, m, k, n, source, result, slack=1e-5, **options):
    kernel = kernels.mm(m, k, n, source, result, **options)
    r, s, t = kernel.mac_dims
    a, b, c = numbers(source, m, k), numbers(source, k, n), numbers(result, m, n)
    before, after = (in_blocks(x, r, t, options.get("c_col_maj")) for x in (c, c + a @ b))
    out = Out(after, before, ulps=0.5 * (result == "bfloat16"), slack=slack)
    rig.call(kernel, in_blocks(a, r, s), in_blocks(b, s, t, options.get("b_col_maj")), out)
    rig.call(kernel.zero, Out(np.zeros(m * n)))


def products(rig):
    for types in TYPES:
        product(rig, 16, 24, 32, *types)
    # Each size of block that is transposed, and an odd number of blocks.
    m, n = (12, 24) if rig.device == "npu1" else (24, 24)
    for types in (TYPES[0], TYPES[2], TYPES[3], TYPES[6]):
        product(rig, m, 16, n, *types, b_col_maj=True, c_col_maj=True)
    product(rig, 3, 5, 7, "int16", "int32", vectorized=False, b_col_maj=True)
    product(rig, 3, 5, 7, "bfloat16", "bfloat16", vectorized=False, c_col_maj=True)
    product(rig, 3, 5, 7, "int8", "int8", vectorized=False)


def matrix_by_vector(rig):
    for m, k, vectorized in ((32, 32, True), (21, 6, True), (5, 7, False)):
        a, b, c = numbers("int16", m, k), numbers("int16", k), numbers("int32", m)
        kernel = kernels.mv(m, k, vectorized=vectorized)
        stored = a.reshape(m, -1, 2).transpose(1, 0, 2) if vectorized else a
        rig.call(kernel, stored, b, Out(c + a @ b, c))
        rig.call(kernel.zero, Out(np.zeros(m)))


def cascade(rig):
    for (m, k, n), (source, result) in zip(
        ((4, 8, 32), (3, 5, 21), (3, 5, 21), (2, 9, 16)), (*TYPES[3:6], TYPES[1]), strict=True
    ):
        kernel = kernels.cascade_mm(m, k, n, source, result)
        a, b, c = numbers(source, 3, m, k), numbers(source, 3, k, n), numbers(result, m, n)
        rig.call(kernel.put_only, a[0], b[0], None, core=0)
        rig.call(kernel.put_get, a[1], b[1], None, core=1)
        out = Out(c + (a @ b).sum(axis=0), c, ulps=0.5, slack=1e-5)
        rig.call(kernel.get_only, a[2], b[2], out, core=2)
        rig.call(kernel.zero, Out(np.zeros(m * n)))


on_both_npus(products, matrix_by_vector, cascade)

# A block float keeps 7 bits below its block's largest number. The flag must precede the API.
rig = Rig("npu2", "-DAIE_API_EMULATE_BFLOAT16_MMUL_WITH_BFP16")
product(rig, 16, 16, 16, "bfloat16", "float32", slack=0.25, emulate_bf16_mmul_with_bfp16=True)
rig.run()
