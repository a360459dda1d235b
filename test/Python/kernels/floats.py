# RUN: env PYTHONPATH=%S/Inputs:$PYTHONPATH %python %s %t
"""The kernels on bfloat16, against numpy. Functions of one number get every bfloat16."""

import numpy as np
from rig import Out, bfloat, normal, on_both_npus

from aie.iron import kernels

TILE, SIZE, LENGTHS = 4096, 200, (200, 128, 3)
with np.errstate(invalid="ignore"):
    EVERY = (np.arange(1 << 16, dtype=np.uint32) << 16).view(np.float32).astype(np.float64)
# A core takes subnormal numbers for 0, also where one is the low part of a factor.
TINY = 2.0**-117


def activations(rig):
    for x in EVERY.reshape(-1, TILE):
        for name, ulps, scalars in (
            ("relu", 0, ()),
            ("bf16_exp", 0.6, ()),
            ("silu", 0.6, ()),
            ("gelu", 0.8, ()),
            ("tanh", 0.7, (TILE,)),
            ("sigmoid", 0.6, (TILE,)),
        ):
            expected = Out(getattr(kernels, f"{name}_ref")(x), ulps=ulps, slack=TINY * (ulps > 0))
            rig.call(getattr(kernels, name)(TILE), x, expected, *scalars)
        expected = Out(kernels.leaky_relu_ref(x, bfloat(0.1)), slack=TINY)
        rig.call(kernels.leaky_relu(TILE), x, expected, TILE, float(bfloat(0.1)))
    x = normal(TILE)
    rig.call(kernels.tanh(TILE), x, Out(np.tanh(x[:45]), ulps=0.7), 45)
    x, w1, w2 = bfloat(3 * normal(3, SIZE))
    expected = x * w1 * x * w2 / (1 + np.exp(-x * w2))
    rig.call(kernels.swiglu(SIZE), x, w1, w2, Out(expected, ulps=0.7, slack=TINY))


def powers(rig):
    ends = [-np.inf, -500, -126, 0, 127.5, 127.99999, 128, 129, 257, 1e30, np.inf, np.nan, -np.nan]
    x = np.r_[ends, np.linspace(-130, 127.9, 2000)].astype(np.float32)
    for least in (-126, -7.3):
        expected = kernels.exp2f_vec_ref(np.maximum(x, np.float32(least))).astype(np.float64)
        rig.call(kernels.exp2f_vec(x.size, least), x, Out(expected, slack=4e-4 * expected), x.size)


def arithmetic(rig):
    x, y = normal(2, SIZE)
    x[:2] = np.inf, -np.inf
    for vectorized in (True, False):
        rig.call(kernels.add(SIZE, vectorized=vectorized), x, y, Out(x + y))
        rig.call(kernels.mul(SIZE, vectorized=vectorized), x, y, Out(x * y))
        for a, n in zip((2.0, -0.3, 1.7), LENGTHS, strict=True):
            expected = Out((a * x + y)[:n], ulps=0.5, slack=np.abs(a * x[:n]) * 2**-15)
            rig.call(kernels.axpy(SIZE, vectorized), x, y, a, expected, n)


def rows(rig):
    for n in (*LENGTHS, 1):
        for centre, spread in ((0, 1), (-300, 20), (100, 0.3), (0, 0.001), (5, 0)):
            whole = bfloat(centre + spread * normal(SIZE))
            x = whole[:n]
            centred = x - x.mean()
            expected = Out(centred / np.sqrt(x.var() + 1e-5), ulps=0.6, slack=1e-4)
            rig.call(kernels.layer_norm(SIZE), whole, expected, n)
            expected = Out(x / np.sqrt(np.mean(x * x) + 1e-5), ulps=0.6)
            rig.call(kernels.rms_norm(cols=SIZE), whole, expected, n)
            expected = Out(x / np.sqrt(np.mean(x * x) + 0.5), ulps=0.6)
            rig.call(kernels.rms_norm_eps(SIZE), whole, expected, n, 0.5)
            # As attention's masks do.
            whole[1::5] = -np.inf
            expected = Out(kernels.softmax_ref(x, tile_size=n), ulps=2, slack=TINY)
            rig.call(kernels.softmax(SIZE), whole, expected, n)


np.seterr(over="ignore", invalid="ignore")
on_both_npus(activations, powers, arithmetic, rows)

# The references, at points that can be looked up.
for reference, x, expected in (
    (kernels.relu_ref, [-1, 2], [0, 2]),
    (kernels.leaky_relu_ref, [-1, 2], [-0.01, 2]),
    (kernels.silu_ref, [-1, 2], [-0.268941, 1.761594]),
    (kernels.gelu_ref, [-1, 2], [-0.158808, 1.954598]),
    (kernels.sigmoid_ref, [-1, 2], [0.268941, 0.880797]),
    (kernels.rms_norm_ref, [1, 7], [0.2, 1.4]),
    (kernels.layer_norm_ref, [1, 7], [-1, 1]),
    (lambda x: kernels.softmax_ref(x, tile_size=2), [0, 1, 5, 5], [0.268941, 0.731059, 0.5, 0.5]),
):
    got = reference(np.float32(x))
    assert got.dtype == np.float32 and np.allclose(got, expected, atol=2e-6), (got, expected)
