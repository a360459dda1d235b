"""Drives the XRT library through pyxrt, with the files that library.test builds."""

import concurrent.futures
import contextlib
import gc
import os
import pathlib
import tempfile
import types
import unittest
import unittest.mock

import numpy as np
import pyxrt

TO_DEVICE = pyxrt.xclBOSyncDirection.XCL_BO_SYNC_BO_TO_DEVICE
FROM_DEVICE = pyxrt.xclBOSyncDirection.XCL_BO_SYNC_BO_FROM_DEVICE
COMPLETED = pyxrt.ert_cmd_state.ERT_CMD_STATE_COMPLETED


@contextlib.contextmanager
def standard_error():
    captured = types.SimpleNamespace()
    saved = os.dup(2)
    with tempfile.TemporaryFile("w+") as file:
        os.dup2(file.fileno(), 2)
        try:
            yield captured
        finally:
            os.dup2(saved, 2)
            os.close(saved)
            file.seek(0)
            captured.text = file.read()


def words(buffer):
    buffer.sync(FROM_DEVICE)
    return np.frombuffer(buffer.map(), dtype=np.int32)


class Library(unittest.TestCase):
    def setUp(self):
        self.device = pyxrt.device(0)
        self.context = self.open("counter.xclbin")
        self.kernel = pyxrt.kernel(self.context, "MLIR_AIE")
        self.instructions = self.upload(np.fromfile("counter.bin", dtype=np.int32))
        self.x = self.upload([10, 20, 30, 40])
        self.y = self.upload([0] * 4)

    def open(self, path):
        return pyxrt.hw_context(self.device, self.device.register_xclbin(pyxrt.xclbin(path)))

    def upload(self, values):
        buffer = pyxrt.ext.bo(self.device, 4 * len(values))
        buffer.write(np.array(values, dtype=np.int32), 0)
        buffer.sync(TO_DEVICE)
        return buffer

    def arguments(self):
        return 3, self.instructions, self.instructions.size() // 4, self.x, self.y

    def launch(self):
        return self.kernel(*self.arguments())

    def prepare(self):
        run = pyxrt.run(self.kernel)
        for index, value in enumerate(self.arguments()):
            run.set_arg(index, value)
        return run

    def test_a_context_keeps_its_state_and_shares_none(self):
        with standard_error() as error:
            for first in 10, 11:
                self.assertEqual(self.launch().wait(), COMPLETED)
                self.assertEqual(words(self.y)[0], first)
            self.kernel = pyxrt.kernel(self.open("counter.xclbin"), "MLIR_AIE")
            self.launch().wait2()
        self.assertEqual(list(words(self.y)), [10, 20, 30, 40])
        self.assertEqual(error.text, "")

    def test_a_context_moves_between_threads(self):
        for first in 10, 11, 12:
            with concurrent.futures.ThreadPoolExecutor() as thread:
                thread.submit(self.launch).result().wait2()
            self.assertEqual(words(self.y)[0], first)

    def test_a_hang_times_out_with_a_report_and_resets_the_array(self):
        for _ in range(3):
            self.launch().wait2()
        with standard_error() as error:
            run = self.launch()
            self.assertEqual(run.wait(), pyxrt.ert_cmd_state.ERT_CMD_STATE_TIMEOUT)
        self.assertRegex(error.text, r"counter.mlir:28:5: (error|note): .*\by\b")
        with self.assertRaisesRegex(RuntimeError, "counter.mlir:28"):
            run.wait2()
        self.launch().wait2()
        self.assertEqual(words(self.y)[0], 10)

    def test_a_crash_is_an_error_state(self):
        self.x = self.upload([-1] * 4)
        with standard_error() as error:
            self.assertEqual(self.launch().wait(), pyxrt.ert_cmd_state.ERT_CMD_STATE_ERROR)
        self.assertIn("core (0, 2) crashed in `count`", error.text)

    def test_a_short_buffer_is_an_error_state(self):
        self.y = self.upload([0])
        with standard_error() as error:
            self.assertEqual(self.launch().wait(), pyxrt.ert_cmd_state.ERT_CMD_STATE_ERROR)
        self.assertIn("(`bo1`), outside its 4 bytes", error.text)

    def test_an_unsynced_write_is_warned_of_once(self):
        with standard_error() as error:
            for value in 1, 2:
                words(self.x)[:] = value
                self.x.sync(TO_DEVICE, 8, 0)
                self.launch().wait2()
        self.assertEqual(error.text.count("warning"), 1)
        self.assertIn("3 (bo0) of kernel 'MLIR_AIE' was written but not synced", error.text)
        self.assertIn("first at byte 8", error.text)

    def test_an_unsynced_read_is_warned_of_once(self):
        with standard_error() as error:
            for _ in range(2):
                self.launch().wait2()
                self.y.sync(FROM_DEVICE, 8, 0)
                self.y.read(8, 0)
                self.y.read(16, 0)
        self.assertEqual(error.text.count("warning"), 1)
        self.assertRegex(error.text, r"4 \(bo1\) .* is read without a sync, first at byte 8")

    def test_mapped_results_that_were_never_synced_are_warned_of(self):
        with standard_error() as error:
            self.y.map()
            self.launch().wait2()
            self.y = None
        self.assertRegex(error.text, r"4 \(bo1\) .* is mapped but was never synced")

    def test_results_that_only_a_later_run_reads_need_no_sync(self):
        with standard_error() as error:
            self.y.map()
            first = self.launch()
            self.x, self.y = self.y, self.x
            self.launch().wait2()
            self.assertEqual(list(words(self.y)), [11, 21, 31, 41])
            del first, self.x
        self.assertEqual(error.text, "")

    def test_a_run_ends_with_no_wait(self):
        run = self.launch()
        while run.state() != COMPLETED:
            self.assertIn(run.state().name[14:], ("QUEUED", "RUNNING", "COMPLETED"))
        self.assertEqual(run.wait2(60_000), pyxrt.cv_status.no_timeout)
        self.assertEqual(words(self.y)[0], 10)

    def test_a_started_run_may_join_a_list(self):
        batch = pyxrt.runlist(self.context)
        batch.add(self.launch())
        batch.execute()
        batch.wait()
        self.assertEqual(words(self.y)[0], 11)

    def test_a_forked_child_can_launch(self):
        self.launch().wait2(60_000)
        if (child := os.fork()) == 0:
            for _ in range(2):
                self.launch().wait(60_000)
            os._exit(int(words(self.y)[0]))
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 12)

    def test_the_driver_limits_open_contexts(self):
        gc.collect()
        others = []
        with self.assertRaisesRegex(RuntimeError, "32 contexts are open, and the driver of npu2"):
            for _ in range(32):
                others.append(self.open("counter.xclbin"))
        others.pop()
        self.open("counter.xclbin")

    def test_other_ways_to_make_a_context(self):
        file, mode = pyxrt.xclbin("counter.xclbin"), pyxrt.hw_context.access_mode.exclusive
        for design in file, "counter.xclbin", pyxrt.uuid(str(file.get_uuid())):
            context = pyxrt.hw_context(self.device, design, {"priority": 0x180})
            self.assertEqual(context.get_xclbin().get_uuid(), file.get_uuid())
        context = pyxrt.hw_context(device=self.device, cfg_param={}, mode=mode)
        context.add_config(pyxrt.elf("full.elf"))
        self.assertEqual(context.get_mode(), mode)
        self.assertEqual(pyxrt.ext.kernel(context, "main").get_name(), "main:sequence")
        self.assertEqual([bank.get_tag() for bank in file.get_mems()], ["HOST", "SRAM"])

    def test_sub_buffers_share_their_parents_bytes(self):
        whole = self.upload(range(12))
        self.x, self.y = pyxrt.bo(whole, 16, 32), pyxrt.bo(whole, 16, 0)
        self.launch().wait2()
        whole.sync(FROM_DEVICE)
        self.assertEqual(list(whole.read(20, 0).view(np.int32)), [8, 9, 10, 11, 4])
        self.assertEqual(self.x.address(), whole.address() + 32)

    def test_a_mapping_outlives_its_buffer(self):
        view = words(self.upload([7]))
        gc.collect()
        self.assertEqual(view[0], 7)

    def test_a_run_list_stops_at_a_failure(self):
        runs = [self.prepare() for _ in range(5)]
        batch = pyxrt.runlist(self.context)
        for run in runs:
            batch.add(run)
        with standard_error():
            batch.execute()
            self.assertRaises(RuntimeError, batch.wait)
        self.assertEqual(
            [run.state().name.removeprefix("ERT_CMD_STATE_") for run in runs],
            ["COMPLETED"] * 3 + ["TIMEOUT", "ABORT"],
        )
        self.assertEqual(words(self.y)[0], 12)
        with self.assertRaisesRegex(ValueError, "another context"):
            pyxrt.runlist(self.open("counter.xclbin")).add(runs[0])

    def test_an_instruction_elf(self):
        module = pyxrt.module(pyxrt.elf(pathlib.Path("counter.elf")))
        pyxrt.ext.kernel(self.context, module, "MLIR_AIE")(3, None, 0, self.x, self.y).wait2()
        self.assertEqual(list(words(self.y)), [10, 20, 30, 40])

    def test_a_full_elf_with_a_scratchpad(self):
        for path in "full.elf", "expanded.elf", "packets.elf":
            with self.subTest(path):
                context = pyxrt.hw_context(self.device, pyxrt.elf(path))
                run = pyxrt.run(pyxrt.ext.kernel(context, "main:sequence"))
                scratchpad = run.get_ctrl_scratchpad_bo()
                words(scratchpad)[0] = 500 << 2
                scratchpad.sync(TO_DEVICE)
                run.set_arg(0, self.x)
                run.set_arg(1, output := self.upload([0] * 4))
                run.start()
                run.wait2()
                self.assertEqual(list(words(output)), [510, 520, 530, 540])

    def test_each_kernel_of_an_xclbin_loads_its_own_design(self):
        context = self.open("both.xclbin")
        stream = self.upload(np.fromfile("add.bin", dtype=np.int32))
        a, c = self.upload(range(4096)), self.upload([0] * 4096)
        self.kernel = pyxrt.kernel(context, "MLIR_AIE")
        for _ in range(2):
            pyxrt.kernel(context, "ADD")(3, stream, stream.size(), a, a, c).wait2()
            self.launch().wait2()
            self.assertEqual((words(c)[4095], words(self.y)[0]), (8190, 10))

    def test_the_compilers_warnings_are_printed_on_load(self):
        with standard_error() as error:
            pyxrt.hw_context(self.device, pyxrt.elf("warned.elf"))
        self.assertIn("warning: no sequence loads a device", error.text)

    def test_the_environment_steers_warnings(self):
        with unittest.mock.patch.dict(os.environ, TESSERA_WARNINGS="-Wno-never-configured"):
            with standard_error() as error:
                pyxrt.hw_context(self.device, pyxrt.elf("warned.elf"))
            self.assertEqual(error.text, "")
        with unittest.mock.patch.dict(os.environ, TESSERA_WARNINGS="--Werror"):
            with self.assertRaisesRegex(RuntimeError, "-Werror=never-configured"):
                pyxrt.hw_context(self.device, pyxrt.elf("warned.elf"))
            self.kernel = pyxrt.kernel(self.open("counter.xclbin"), "MLIR_AIE")
            words(self.x)[:] = 1
            with self.assertRaisesRegex(RuntimeError, "-Werror=unsynced-buffer"):
                self.launch().wait2()

    def test_refusals(self):
        cut = pathlib.Path("cut.xclbin")
        cut.write_bytes(pathlib.Path("counter.xclbin").read_bytes()[:-100])
        opcode, stream, count, x, y = self.arguments()
        for message, call in {
            "missing.xclbin": lambda: pyxrt.xclbin("missing.xclbin"),
            "cannot load 'cut.xclbin'": lambda: pyxrt.xclbin(cut),
            "cannot load 'counter.bin'": lambda: pyxrt.elf("counter.bin"),
            "built for npu1.*simulated device is npu2": lambda: self.open("npu1.xclbin"),
            "no kernel 'x'; it has 'MLIR_AIE'": lambda: pyxrt.kernel(self.context, "x"),
            "only instructions": lambda: pyxrt.hw_context(self.device, pyxrt.elf("counter.elf")),
            "only device 0": lambda: pyxrt.device(1),
            "is the opcode 2": lambda: self.kernel(2, stream, count, x, y),
            "is a number, not a buffer": lambda: self.kernel(stream, count, x, y),
            "give 9 words that are not": lambda: self.kernel(opcode, stream, 9, x, y),
            "no argument 8": lambda: self.kernel(opcode, stream, count, *[x] * 6),
            "must be a bo or an integer": lambda: self.kernel(opcode, "insts"),
            "write 20 bytes at offset 0 of a buffer of 16": lambda: x.write(bytes(20), 0),
            "refuses a buffer with the flag svm": lambda: pyxrt.bo(self.device, 4, pyxrt.bo.svm, 0),
            "with the flag normal; give host_only": lambda: pyxrt.bo(self.context, 4, 0),
            "'x' is no UUID": lambda: pyxrt.uuid("x"),
            "cannot allocate": lambda: pyxrt.ext.bo(self.device, 2**62),
            "has no scratchpad": lambda: self.prepare().get_ctrl_scratchpad_bo(),
        }.items():
            with self.subTest(message), self.assertRaisesRegex(Exception, message):
                call()


unittest.main()
