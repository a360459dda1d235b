# UNSUPPORTED: sanitizers
# RUN: rm -rf %t && mkdir %t && cd %t
# RUN: env HOME=%t %python %s %root/examples/tour.ipynb
"""Runs the notebook in a Jupyter kernel, and reads what it shows."""

import sys

import nbclient
import nbformat

notebook = nbformat.read(sys.argv[1], as_version=4)
nbformat.validate(notebook)
nbclient.execute(notebook, timeout=600, startup_timeout=600)
shown = {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}


def printed(cell):
    return "".join(output.get("text", "") for output in shown[cell])


def page(cell):
    [frame] = [output.data["text/html"] for output in shown[cell] if "data" in output]
    assert frame.startswith("<iframe"), frame
    return frame


assert "squares" in page("design")
assert "[ 0  1  4  9 16]" in printed("run"), printed("run")
# A cell is no file, so the report quotes the line.
assert "\n    result.drain(y, wait=True)\n" in printed("hang"), printed("hang")
assert "the run hangs" in page("marked") and "the run hangs" not in page("design")
assert "256 of 1024 squares" in printed("pause"), printed("pause")
assert "a block that starts with 256\n" in printed("kernel"), printed("kernel")
assert "insts_main_sequence.bin" in printed("compile"), printed("compile")
