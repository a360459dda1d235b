# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""A signal's handler stops a check, and machine code. `process.py` has the host code's launches."""

import signal
import subprocess
import unittest

import tessera

# The core seeks a number that its generator takes some 2**64 steps to reach.
ENDLESS = """
aie.device(npu2_1col) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @out(%tile, {%shim}, 1 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.core(%tile) {
    %zero = arith.constant 0 : i64
    %one = arith.constant 1 : i64
    %factor = arith.constant 6364136223846793005 : i64
    scf.while (%x = %one) : (i64) -> i64 {
      %again = arith.cmpi ne, %x, %zero : i64
      scf.condition(%again) %x : i64
    } do {
    ^next(%x: i64):
      %product = arith.muli %x, %factor : i64
      %sum = arith.addi %product, %one : i64
      scf.yield %sum : i64
    }
    %y = aie.objectfifo.acquire @out(Produce, 1) : memref<4xi32>
    aie.objectfifo.release @out(Produce, 1)
    aie.end
  }
  aie.runtime_sequence(%y: memref<4xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 4][0, 0, 0, 1]) {id = 0 : i64, metadata = @out} : memref<4xi32>
    aiex.npu.dma_wait {symbol = @out}
  }
}"""
COUNTING = ".Lagain:\n add r0, r0, #1\n j #.Lagain\n .rept 5\n nop\n .endr\n"


class Interrupting(unittest.TestCase):
    def assert_stops(self, call):
        """The timer counts this process's own work, so load cannot make it ring too early."""
        signal.signal(signal.SIGVTALRM, signal.default_int_handler)
        with self.assertRaises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
            call()

    def test_a_check(self):
        with self.assertWarnsRegex(tessera.DesignWarning, "could not decide"):
            tessera.check(ENDLESS, work_limit=1000)
        self.assert_stops(lambda: tessera.check(ENDLESS, work_limit=1 << 60))

    def test_machine_code(self):
        command = ["tessera", "asm", "--device", "npu2", "-", "-o", "counting.elf"]
        subprocess.run(command, input=COUNTING, text=True, check=True)
        start, end = ENDLESS.index("%zero ="), ENDLESS.index("aie.runtime_sequence")
        design = ENDLESS[:start] + 'aie.end } {elf_file = "counting.elf"}\n' + ENDLESS[end:]
        session = tessera.Session(design, cycle_limit=1 << 60)
        self.assert_stops(session.launch)
        self.assertGreater(session.cycle, 0)


unittest.main()
