"""Stands for a wheel's package of this name, in the folder that `tessera env` puts on PYTHONPATH.

So any Python finds the package, and sees nothing else of the environment that holds the wheel.
"""

import importlib.machinery
import importlib.util
import sys
from pathlib import Path

# From site-packages/tessera/_prefix/lib/tessera/python.
_spec = importlib.machinery.PathFinder.find_spec(__name__, [str(Path(__file__).parents[5])])
assert _spec and _spec.loader
sys.modules[__name__] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(sys.modules[__name__])
