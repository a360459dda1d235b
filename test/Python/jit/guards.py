# RUN: %python %s
"""Each way in which a design's function can come by a value that then changes."""

import argparse
import dataclasses
import functools
import sys
import types
import unittest
from unittest import mock

import numpy as np

from aie import iron
from aie.utils.compile.jit.guards import Guards, freeze

#: What a module holds, the expression that its function returns, and a change.
CASES = [
    ("N = 1", "N", "N = 2"),
    ("N = 1", "N", "N = True"),
    ("N = 1", "[N for _ in range(2)]", "del N"),
    ("", "len", "len = 3"),
    ("N = 1\ndef helper(): return N", "helper()", "N = 2"),
    ("def helper(n=1): return n", "helper()", "helper.__defaults__ = (2,)"),
    ("N = 1\n@functools.singledispatch\ndef helper(x): return N", "helper(0)", "N = 2"),
    ("N = 1\n@functools.cache\ndef helper(): return N", "helper()", "N = 2"),
    ("sizes = {'a': [1]}", "sizes['a'][0]", "sizes['a'][0] = 2"),
    ("sizes = [1]", "sizes", "sizes.append(1)"),
    ("sizes = ([], {1})", "sizes", "sizes[1].add(2)"),
    ("table = np.zeros(4)", "table", "table[3] = 1"),
    ("table = iron.zeros(4)", "table", "table[3] = 1"),
    ("opts = argparse.Namespace(n=1)", "opts.n", "opts.n = 2"),
    ("class C: n = 1\nclass D(C): pass", "D.n", "C.n = 2"),
    ("N = 1\nclass C:\n  @property\n  def n(self): return N\nc = C()", "c.n", "N = 2"),
    ("@dataclasses.dataclass(slots=True)\nclass C: n: int\nc = C(1)", "c.n", "c.n = 2"),
    ("sizes = [1]\nget = functools.partial(max, sizes)", "get()", "sizes[0] = 2"),
    ("sizes = {1: 1}\nget = sizes.get", "get(1)", "sizes[1] = 2"),
    ("import settings", "settings.n", "settings.n = 2"),
    ("import settings", "getattr(settings, 'N'.lower())", "settings.n = 2"),
    ("N = 1", "globals()['N']", "N = 2"),
    ("import sys\nsys.argv = ['x', '1']", "sys.argv[1]", "sys.argv[1] = '2'"),
    ("def helper():\n  from settings import n\n  return n", "helper()", "settings.n = 2"),
    (
        "def make():\n  n = 1\n  def put(x):\n    nonlocal n\n    n = x\n  return lambda: n, put\n"
        "get, put = make()",
        "get()",
        "put(2)",
    ),
    (
        "k = iron.ExternalFunction('f', source_string='')",
        "k",
        "k.compile_flags.append('-DN=2')",
    ),
]


class Changes(unittest.TestCase):
    @mock.patch.object(sys, "argv", [])
    def test_each_is_noticed(self):
        for setup, expression, change in CASES:
            with self.subTest(setup=setup, change=change):
                settings = sys.modules["settings"] = types.ModuleType("settings")
                settings.n = 1
                names = dict(__name__="user", settings=settings, iron=iron, np=np)
                names.update(argparse=argparse, dataclasses=dataclasses, functools=functools)
                sys.modules["user"] = types.ModuleType("user")
                exec(f"{setup}\ndef design(): return {expression}", names)
                guards = Guards([names["design"]])
                self.assertTrue(guards.hold())
                exec(change, names)
                self.assertFalse(guards.hold() and guards.definitions_hold())

    def test_a_users_module_may_have_the_name_of_a_standard_one(self):
        profile = types.ModuleType("profile")
        vars(profile).update(__file__="/home/user/profile.py", n=1)
        with mock.patch.dict(sys.modules, profile=profile):
            guards = Guards([lambda: profile.n])
        profile.n = 2
        self.assertFalse(guards.hold())

    def test_what_the_function_does_not_use_may_change(self):
        names = {"__name__": "user", "N": 1, "step": 0, "shape": None}
        exec("def design(x): return N, x.shape", names)
        guards = Guards([names["design"]])
        names.update(step=1, shape=(2,), more=3)
        self.assertTrue(guards.hold())

    def test_what_cannot_be_watched_never_holds(self):
        class Foreign:
            def __array__(self):
                return np.zeros(1)

        self.assertFalse(Guards([Foreign()]).hold())
        self.assertFalse(Guards([[[] for _ in range(10_000)]]).hold())


class Keys(unittest.TestCase):
    def test_values_that_compare_equal_can_give_different_designs(self):
        values = [1, 1.0, True, np.int8(1), np.int32(1), 0.0, -0.0, (1,), [1], (1.0,), {"n": 1}]
        self.assertEqual(len({freeze({"n": value}) for value in values}), len(values))

    def test_values_that_are_written_again_give_the_same_key(self):
        def values(amount):
            shape = np.ndarray[(4,), np.dtype[np.int8]]
            return freeze({"f": lambda x: x + amount, "type": shape, "sizes": [1, 2.5]})

        self.assertEqual(values(1), values(1))
        self.assertNotEqual(values(1), values(2))


unittest.main()
