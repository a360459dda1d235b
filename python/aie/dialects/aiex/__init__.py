"""The placed API for runtime sequences. Programs import `*` from here.

Every op of the `aiex` dialect has a class, and a function that returns its result or else the op.
"""

# ruff: noqa: F401, F403
import numpy as np

from aie.dialects import aie
from aie.dialects._aie_enum_gen import *
from aie.dialects._aie_ops_gen import EndOp as EndOp
from aie.dialects._aie_ops_gen import RuntimeSequenceOp as RuntimeSequenceOp
from aie.dialects._aiex_ops_gen import *
from aie.dialects._attribute_builders import AttrBuilder as AttrBuilder
from aie.dialects.aie import bds as bds
from aie.dialects.aie import dma_bd as dma_bd
from aie.dialects.aiex._sequence import *
from aie.dialects.aiex._transfers import *
from aie.extras import types as T
from aie.helpers.taplib import TensorAccessPattern
from aie.helpers.util import v8bfp16ebs8 as v8bfp16ebs8
from aie.helpers.util import v16bfp16ebs16 as v16bfp16ebs16
