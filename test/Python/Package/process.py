# RUN: rm -rf %t && mkdir %t && cd %t
# RUN: cp %root/test/Xrt/Inputs/counter.mlir . && tessera cc --target=aie2p-none-unknown-elf -c %S/Inputs/chatty.cc -o count.o
# RUN: tessera compile counter.mlir -o . && %python %s
"""The libraries share a process well: with Ctrl-C, with other threads and with other libraries."""

import contextlib
import io
import re
import signal
import subprocess
import sys
import threading
import unittest
import unittest.mock
from pathlib import Path

import numpy as np
import pyxrt
from designs import CHATTY, COUNTER, ramp

import tessera
from aie._installation import prefix


class PressesCtrlC(io.StringIO):
    """Once a core has printed, and so during its launch. It needs another thread to run then."""

    def write(self, text):
        main = threading.main_thread().ident
        threading.Timer(0.01, signal.pthread_kill, (main, signal.SIGINT)).start()
        return super().write(text)


def handled_signals():
    status = Path("/proc/self/status").read_text()
    mask = int(re.search(r"SigCgt:\s*(\w+)", status)[1], 16)
    return {each for each in signal.Signals if mask >> (each - 1) & 1}


class Sharing(unittest.TestCase):
    @contextlib.contextmanager
    def interrupted(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with contextlib.redirect_stdout(PressesCtrlC()), self.assertRaises(KeyboardInterrupt):
            yield

    def test_ctrl_c_stops_a_launch(self):
        session = tessera.Session(COUNTER, kernels=[CHATTY], cycle_limit=1 << 60)
        with self.interrupted():
            session.launch(ramp(4) + 1)
        self.assertFalse(session.running)
        self.assertGreater(session.cycle, 0)

        session.start(ramp(4) + 1)
        with self.interrupted():
            session.run_until(1 << 60)
        reached = session.cycle
        self.assertIsNone(session.run_until(reached + 1))
        self.assertGreater(session.cycle, reached)
        self.assertEqual(list(session.launch(ramp(4) + 2)[1]), [2, 3, 4, 5])

    def endless_run(self):
        """A run of XRT, its output, and a function that makes further buffers."""
        device = pyxrt.device(0)
        kernel = pyxrt.kernel(device, device.load_xclbin("main.xclbin"), "MLIR_AIE")

        def upload(data):
            buffer = pyxrt.ext.bo(device, data.nbytes)
            buffer.write(data)
            buffer.sync(pyxrt.xclBOSyncDirection.XCL_BO_SYNC_BO_TO_DEVICE)
            return buffer

        stream = upload(np.fromfile("insts_main_sequence.bin", np.uint32))
        run = pyxrt.run(kernel)
        y = upload(ramp(4))
        for index, value in enumerate([3, stream, stream.size(), upload(ramp(4) + 1), y]):
            run.set_arg(index, value)
        return run, y, upload

    def test_a_wait_of_xrt_expires_while_the_run_goes_on(self):
        run, _, _ = self.endless_run()
        run.start()
        self.assertEqual(run.wait(20).name, "ERT_CMD_STATE_TIMEOUT")
        self.assertEqual(run.wait2(1), pyxrt.cv_status.timeout)
        self.assertIn(run.state().name, ("ERT_CMD_STATE_QUEUED", "ERT_CMD_STATE_RUNNING"))
        self.assertRaisesRegex(RuntimeError, "started again before it ended", run.start)
        self.assertEqual(run.abort().name, "ERT_CMD_STATE_ABORT")
        # Freeing a run that the host has given up on must not wait for its end.
        run.start()
        run.wait(20)
        del run

    def test_ctrl_c_stops_the_wait_for_a_freed_run(self):
        run, _, _ = self.endless_run()
        with self.interrupted():
            run.start()
            del run
            signal.getsignal(signal.SIGINT)  # Any call lets Python raise.

    def test_ctrl_c_stops_a_run_of_xrt(self):
        run, y, upload = self.endless_run()
        with self.interrupted():
            run.start()
            run.wait()
        self.assertEqual(str(run.state()), "ert_cmd_state.ERT_CMD_STATE_ABORT")
        run.set_arg(3, upload(ramp(4) + 2))
        run.start()
        run.wait2()
        y.sync(pyxrt.xclBOSyncDirection.XCL_BO_SYNC_BO_FROM_DEVICE)
        self.assertEqual(list(y.read(16).view(np.int32)), [2, 3, 4, 5])

    def test_pyxrt_needs_no_numpy(self):
        program = """import sys
sys.modules["numpy"] = None
import pyxrt
buffer = pyxrt.ext.bo(pyxrt.device(0), 4)
buffer.write(b"abc", 1)
assert bytes(buffer.map()) == b"\\0abc"
"""
        subprocess.run([sys.executable, "-c", program], check=True)

    def test_writing_files_installs_no_handler(self):
        before = handled_signals()
        with unittest.mock.patch.dict("os.environ", TESSERA_CACHE_DIR="new-cache"):
            tessera.compile("counter.mlir", "out")
        self.assertTrue(list(Path("new-cache").iterdir()))
        self.assertEqual(handled_signals(), before)

    def test_the_libraries_keep_to_themselves(self):
        for name in "libpytessera.so", "xrt/lib/libpyxrt.so", "xrt/lib/libxrt_coreutil.so":
            library = prefix() / "lib/tessera" / name
            dynamic = subprocess.check_output(["llvm-readelf", "-d", library], text=True)
            self.assertNotRegex(dynamic, "STATIC_TLS|libLLVM|libpython")
            exports = subprocess.check_output(["llvm-nm", "-CDUj", library], text=True)
            self.assertRegex(
                exports, r"\A(tesseraAddFunctions\n|((\w+ (name )?for )?xrt::.*\n)+)\Z"
            )


unittest.main()
