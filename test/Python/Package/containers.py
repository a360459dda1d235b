# RUN: rm -rf %t && mkdir -p %t/design && cd %t
# RUN: tessera asm --device npu2 %root/test/Runtime/Inputs/scale.s -o design/scale.elf
# RUN: sed 's/NPUDEVICE/npu2/; s|// FULL-ELF||' %root/test/Runtime/Inputs/scale.mlir > design/full.mlir
# RUN: sed '/load_pdi/d' design/full.mlir > design/scale.mlir
# RUN: env -u PEANO_INSTALL_DIR %python %s
"""`tessera.run` and `tessera.Session` on machine code, with and without its design."""

import unittest
from pathlib import Path

import numpy as np
from designs import COUNTER, ramp

import tessera

tessera.compile("design/scale.mlir", "hw", target="hw")
tessera.compile("design/full.mlir", "full", target="hw", full_elf=True)
XCLBIN, INSTS = Path("hw/main.xclbin"), Path("hw/insts_main_sequence.bin")
WORDS = np.fromfile(INSTS, np.uint32)


class Containers(unittest.TestCase):
    def test_each_form(self):
        Path("insts.txt").write_text("".join(f"{word:08x}\r\n" for word in WORDS))
        for source, keywords in [
            (XCLBIN, {"insts": INSTS}),
            (XCLBIN.read_bytes(), {"insts": WORDS, "sequence": "MLIR_AIE"}),
            (XCLBIN, {"insts": INSTS.read_bytes(), "warnings": "-Werror"}),
            ("hw/main.pdi", {"insts": "insts.txt"}),
            ("full/aie.elf", {}),
            ("design/scale.mlir", {}),
            ("design/scale.mlir", {"peano": True}),
        ]:
            with self.subTest(keywords):
                y = np.zeros(4, np.int32)
                tessera.run(source, ramp(4) - 1, y, **keywords)
                self.assertEqual(list(y), [-3, 0, 3, 6])

    def test_a_session_keeps_its_array(self):
        session = tessera.Session(XCLBIN, insts=INSTS)
        self.assertEqual(session.launch(ramp(4), ramp(4))[1][1], 3)
        self.assertEqual(list(session.buffer((0, 2), np.int32, address=1024, size=8)), [0, 1])
        # The core read its factor when it started, and a second start would show.
        session.buffer((0, 2), np.int32, address=1536, size=4)[0] = 10
        self.assertEqual(session.launch(ramp(4) + 1, ramp(4))[1][1], 6)

    def test_a_container_for_the_simulator(self):
        files = tessera.compile(COUNTER, kernels=[COUNTER.with_name("count.cc")]).files
        result = tessera.run(
            files["main.xclbin"], ramp(4), ramp(4), insts=files[INSTS.name], parameters={0: 400}
        )
        self.assertEqual(list(result[1]), [100, 101, 102, 103])

    def test_a_hang_names_the_function(self):
        lines = Path("design/scale.mlir").read_text().splitlines()
        starved = "\n".join(line for line in lines if "metadata = @in" not in line)
        Path("design/starved.mlir").write_text(starved)
        insts = tessera.compile("design/starved.mlir", target="hw", check=False).files[INSTS.name]
        with self.assertRaisesRegex(tessera.HangError, r"at address 0x\w+, in `scale`"):
            tessera.run(XCLBIN, None, ramp(4), insts=insts, symbols=["design/scale.elf"])

    def test_refusals(self):
        run, both = tessera.run, {"insts": INSTS}
        for kind, message, call in [
            (tessera.CompileError, "as insts=FILE", lambda: run(XCLBIN)),
            (tessera.CompileError, "leave out `insts`", lambda: run("full/aie.elf", **both)),
            (tessera.CompileError, "cannot load", lambda: run(XCLBIN.read_bytes()[:999], **both)),
            (tessera.CompileError, "'insts': ", lambda: run(XCLBIN, insts=WORDS[:5])),
            (tessera.FaultError, "argument 1", lambda: run(XCLBIN, ramp(4), **both)),
            (TypeError, "array of uint32", lambda: run(XCLBIN, insts=WORDS.astype("i8"))),
            (ValueError, "placer has no use", lambda: run(XCLBIN, placer="sa_placer", **both)),
            (ValueError, "scalars has no use", lambda: run(XCLBIN, 5, **both)),
            (ValueError, "insts has no use", lambda: run("design/scale.mlir", insts=WORDS)),
            (tessera.CompileError, "folder as PEANO_INSTALL_DIR", lambda: run(COUNTER, peano=True)),
            (ValueError, "only run and Session", lambda: tessera.check(XCLBIN)),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                call()


unittest.main(warnings="error")
