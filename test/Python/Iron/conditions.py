# RUN: %python %s
# Each version has its own bytecode, which the search for variables reads.
# RUN: %if other-pythons %{ for python in %other_pythons; do $python %s || exit; done %}
"""Python cannot choose by data: however a program tries, it is told so at that line."""

import types
import unittest
import warnings
from fractions import Fraction

import numpy as np
from pieces import X, in_sequence, in_worker, ints, marked_lines, output_of

from aie.dialects import arith
from aie.ir import DesignError, DesignTypeError
from aie.iron import Buffer, ScratchpadParameter
from aie.iron.controlflow import else_, if_, range_


class InWorker:
    def comparison(x, y):
        if x[0] > 3:  # says: with if_
            y[0] = 1

    def conditional_expression(x, y):
        y[0] = 1 if x[0] else 2  # says: with if_

    def loop_index(x, y):
        for i in range_(16):
            if i == 0:  # says: with if_
                y[i] = 1

    def member_of_set(x, y):
        for i in range_(16):
            if i in {0, 15}:  # says: a set or a dictionary
                y[i] = 1

    def key_of_dictionary(x, y):
        y[0] = {1: 5}.get(x[0], 7)  # says: a set or a dictionary

    def member_of_range(x, y):
        if x[0] in range(4):  # says: with if_
            y[0] = 1

    def pattern(x, y):
        match x[0]:
            case 1:  # says: with if_
                y[0] = 1

    def any_element(x, y):
        if any(x):  # says: with if_
            y[0] = 1

    def numpy_function(x, y):
        if np.array_equal(x, y):  # says: `np.array_equal` cannot read it
            y[0] = 1

    def numpy_array(x, y):
        if x[0] == np.array(3):  # says: array
            y[0] = 1

    def other_kind_of_number(x, y):
        if x[0] == Fraction(3):  # says: Fraction
            y[0] = 1

    def list_of_numbers(x, y):
        if x[:2] == [0, 0]:  # says: a value or a number is needed
            y[0] = 1

    def two_objects(x, y):
        if x == y:  # says: take an element
            y[0] = 1

    def whole_buffer(x, y):
        flag = Buffer(ints(1))
        if flag == 1:  # says: buffer `flag` has no content.*index it
            y[0] = 1

    def buffer_of_one_element(x, y):
        flag = Buffer(ints(1))
        if flag:  # says: buffer `flag` has no content
            y[0] = 1

    def parameter_as_a_flag(x, y):
        if ScratchpadParameter("mode", np.int32):  # says: parameter `mode` has no content
            y[0] = 1

    def parameter_that_is_not_read(x, y):
        if ScratchpadParameter("mode", np.int32) != 0:  # says: `read\(\)`
            y[0] = 1

    def number_chosen_in_branch(x, y):
        sign = 1
        with if_(x[0] < 0):
            sign = -1
        y[0] = sign  # says: assigns `sign` while it is traced.*arith.select

    def array_chosen_in_both_branches(x, y):
        with if_(x[0] < 0) as negative:
            source = x
        with else_(negative):
            source = y
        y[0] = source[1]  # says: assigns `source`

    def flag_for_the_next_pass(x, y):
        seen = False
        for i in range_(16):
            y[i] = seen  # says: assigns `seen`
            with if_(x[i] == 3):
                seen = True

    def running_total(x, y):
        total = 0
        for i in range_(16):
            total = total + x[i]  # says: finds `total` as it was before the loop.*iter_args
            y[i] = total


class InSequence:
    def element(x, y, source, result):
        if x[0]:  # says: Branch in a worker
            source.fill(x)

    def element_compared(x, y, source, result):
        if x[0] == 3:  # says: Branch in a worker
            source.fill(x)

    def element_ordered(x, y, source, result):
        if x[0] > 3:  # says: Branch in a worker
            source.fill(x)

    def argument_compared(x, y, source, result):
        if x != 0:  # says: Branch in a worker
            source.fill(x)


class Conditions(unittest.TestCase):
    def test_each_raises_at_its_line(self):
        for cases, build in ((InWorker, in_worker), (InSequence, in_sequence)):
            for name in (name for name in vars(cases) if name[0] != "_"):
                with self.subTest(name):
                    body = getattr(cases, name)
                    with self.assertRaises((DesignError, DesignTypeError)) as caught:
                        build(body).resolve_program()
                    self.assertRegex(str(caught.exception), *marked_lines(body))

    def test_a_count_that_a_loop_cannot_keep_gets_a_warning(self):
        def body(x, y):
            count = 0
            for i in range_(16):
                y[i] = count  # says: finds `count` as it was
                count += 1

        with self.assertWarns(UserWarning) as caught:
            in_worker(body).resolve_program()
        self.assertRegex(f"{caught.filename}:{caught.lineno}:{caught.warning}", *marked_lines(body))

    def test_numbers_in_lists_and_objects_are_warned_of(self):
        def summing(x, y):
            sums = {"rows": [0, 0]}
            for i in range_(16):
                sums["rows"][1] += x[i]  # says: finds `sums\['rows'\]\[1\]` as it was
                y[i] = sums["rows"][1]

        def choosing(x, y):
            setting = types.SimpleNamespace(scale=1)
            with if_(x[0] > 3):
                setting.scale = 5
            y[0] = setting.scale  # says: assigns `setting.scale` while it is traced

        for body in (summing, choosing):
            with self.assertWarns(UserWarning) as caught:
                in_worker(body).resolve_program()
            report = f"{caught.filename}:{caught.lineno}:{caught.warning}"
            self.assertRegex(report, *marked_lines(body))

    def test_what_python_knows_may_decide_and_variables_may_be_reused(self):
        def body(x, y, extra=None):
            step, passes = 0, 0
            for _ in range_(1):
                passes += 1
            for i in range_(np.size(x)):
                with if_(x[i] < 0) as branch:
                    y[i] = 0
                with if_(x[i] % 2 == 0) as branch:
                    step = 2
                    y[i] = x[i] * step
                with else_(branch):
                    step = 3
                    y[i] = sum(x[i] for step in range(step))
                if x in [x] and x != "x":
                    extra = arith.select(x[i] > 30, passes, 0)
                y[i] += extra

        with warnings.catch_warnings():
            warnings.simplefilter("error")
            self.assertEqual(output_of(in_worker(body)), list(X * (2 + X % 2) + (X > 30)))

    def test_one_element_is_still_a_pattern(self):
        def sequence(x, y, source, result):
            for position in (5, 9):
                source.fill(x, x[position])
            source.fill(x, x[:14])
            result.drain(y, y[:16], wait=True)

        self.assertEqual(output_of(in_sequence(sequence))[:4], [5, 9, 0, 1])


unittest.main()
