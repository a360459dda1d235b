"""Ready-made kernels, for npu1 and npu2.

Each function gives an `ExternalFunction`, and the same one for the same arguments. Its description
starts with the arguments of a call from a worker. Arrays are flat, and scalars are `int32` unless it
says otherwise.
"""

from .activation import (
    bf16_exp,
    exp2f_vec,
    gelu,
    leaky_relu,
    relu,
    sigmoid,
    silu,
    softmax,
    swiglu,
    tanh,
)
from .bottleneck import (
    bn_conv2dk1_i8,
    bn_conv2dk1_relu,
    bn_conv2dk1_relu_xy_pool_padded,
    bn_conv2dk1_skip,
    bn_conv2dk3,
    bn_conv2dk3_dw,
    bn_conv2dk3_dw_out_split,
    bn_fc_relu_ui16_pad,
)
from .cascade_conv import (
    bn_conv2dk1_input_split_partial_put_ui8,
    bn_conv2dk1_input_split_partial_skip_get,
    bn_conv2dk1_partial_get_relu_i8,
    bn_conv2dk1_partial_put_i8,
)
from .conv import conv2dk1, conv2dk1_i8, conv2dk1_skip, conv2dk1_skip_init, conv2dk3, conv2dk14
from .datamovement import passthrough, transpose, zero
from .eltwise import add, axpy, mul, scale
from .linalg import cascade_mm, mm, mv
from .norm import layer_norm, rms_norm, rms_norm_eps
from .reduce import compute_max, reduce_add, reduce_max, reduce_min
from .references import (
    bf16_exp_ref,
    exp2f_vec_ref,
    gelu_ref,
    layer_norm_ref,
    leaky_relu_ref,
    relu_ref,
    rms_norm_ref,
    sigmoid_ref,
    silu_ref,
    softmax_ref,
    tanh_ref,
)
from .vision import (
    add_weighted,
    bitwise_and,
    bitwise_or,
    filter2d,
    gray2rgba,
    rgba2gray,
    rgba2hue,
    threshold,
)

__all__ = [
    "add",
    "add_weighted",
    "axpy",
    "bf16_exp",
    "bf16_exp_ref",
    "bitwise_and",
    "bitwise_or",
    "bn_conv2dk1_i8",
    "bn_conv2dk1_input_split_partial_put_ui8",
    "bn_conv2dk1_input_split_partial_skip_get",
    "bn_conv2dk1_partial_get_relu_i8",
    "bn_conv2dk1_partial_put_i8",
    "bn_conv2dk1_relu",
    "bn_conv2dk1_relu_xy_pool_padded",
    "bn_conv2dk1_skip",
    "bn_conv2dk3",
    "bn_conv2dk3_dw",
    "bn_conv2dk3_dw_out_split",
    "bn_fc_relu_ui16_pad",
    "cascade_mm",
    "compute_max",
    "conv2dk1",
    "conv2dk14",
    "conv2dk1_i8",
    "conv2dk1_skip",
    "conv2dk1_skip_init",
    "conv2dk3",
    "exp2f_vec",
    "exp2f_vec_ref",
    "filter2d",
    "gelu",
    "gelu_ref",
    "gray2rgba",
    "layer_norm",
    "layer_norm_ref",
    "leaky_relu",
    "leaky_relu_ref",
    "mm",
    "mul",
    "mv",
    "passthrough",
    "reduce_add",
    "reduce_max",
    "reduce_min",
    "relu",
    "relu_ref",
    "rgba2gray",
    "rgba2hue",
    "rms_norm",
    "rms_norm_eps",
    "rms_norm_ref",
    "scale",
    "sigmoid",
    "sigmoid_ref",
    "silu",
    "silu_ref",
    "softmax",
    "softmax_ref",
    "swiglu",
    "tanh",
    "tanh_ref",
    "threshold",
    "transpose",
    "zero",
]
