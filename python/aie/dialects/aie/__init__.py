"""The placed API for a device's static configuration. Programs import `*` from here.

Every op of the `aie` dialect has a class, and a function that returns its result or else the op.
"""

# ruff: noqa: F401, F403
import numpy as np

from aie.dialects._aie_enum_gen import *
from aie.dialects._aie_ops_gen import *
from aie.dialects._attribute_builders import AttrBuilder as AttrBuilder
from aie.dialects.aie._dma import *
from aie.dialects.aie._fifo import *
from aie.dialects.aie._routing import *
from aie.dialects.aie._structure import *
from aie.dialects.aie._target import *
from aie.dialects.arith import ConstantOp, constant
from aie.dialects.func import CallOp as CallOp
from aie.dialects.func import FuncOp as FuncOp
from aie.dialects.func import call as call
from aie.extras import types as T
from aie.helpers.util import np_dtype_to_mlir_type, np_ndarray_type_to_memref_type
from aie.ir import Block, InsertionPoint, IntegerAttr, IntegerType, MemRefType, TypeAttr
