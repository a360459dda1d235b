"""The command-line flags that programs share."""

from __future__ import annotations

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from typing import Literal

from aie.iron.device import Device, from_name


def add_compile_args(
    parser: ArgumentParser,
    *,
    with_dev: bool = True,
    dev_choices: Sequence[str] = ("npu", "npu2"),
    default_dev: str | None = None,
    short_dev: str | None = "-d",
    with_elf: bool = False,
    with_full_elf: bool = False,
    with_pdi: bool = False,
    with_emit_mlir: bool = False,
) -> None:
    """Adds `--dev`, and the flags with which `run_design_cli` builds or prints and does not run."""
    if with_dev:
        parser.add_argument(
            *filter(None, [short_dev, "--dev"]),
            choices=list(dev_choices),
            default=default_dev,
            help=f"the device (default: {default_dev or 'the one that is present'})",
        )
    for flag, is_wanted, output in (
        ("--xclbin-path", True, "the xclbin"),
        ("--insts-path", True, "the instructions"),
        ("--elf-path", with_elf, "the instructions as an ELF"),
        ("--full-elf-path", with_full_elf, "a full ELF"),
        ("--pdi-path", with_pdi, "the PDI"),
    ):
        if is_wanted:
            parser.add_argument(flag, metavar="FILE", help=f"write {output} here, and do not run")
    if with_emit_mlir:
        parser.add_argument("--emit-mlir", action="store_true", help="only print the design")


def add_benchmark_args(
    parser: ArgumentParser, *, default_warmup: int = 2, default_iters: int = 5
) -> None:
    """Adds `--warmup` and `--iters`."""
    parser.add_argument(
        "-w", "--warmup", type=int, default=default_warmup, help="launches before the timed ones"
    )
    parser.add_argument("-i", "--iters", type=int, default=default_iters, help="timed launches")


def add_trace_arg(parser: ArgumentParser, *, with_short: bool = True, default: int = 0) -> None:
    """Adds `--trace_size`."""
    flags = ["-t", "--trace_size"] if with_short else ["--trace_size"]
    parser.add_argument(*flags, type=int, default=default, help="bytes of trace; 0 for none")


def add_runtime_args(
    parser: ArgumentParser, *, with_io_sizes: bool = False, with_benchmark: bool = False
) -> None:
    """Adds the flags of a program that launches a built design; see `create_npu_kernel`."""
    add = parser.add_argument
    add("--xclbin", required=True, metavar="FILE", help="the design's xclbin")
    add("--instr", required=True, metavar="FILE", help="its instructions, raw or as an ELF")
    add("-k", "--kernel", default="MLIR_AIE", help="the kernel's name in the xclbin")
    add("-v", "--verbosity", type=int, default=0, help="how much to print")
    add("--verify", action=BooleanOptionalAction, default=True, help="check the results")
    add_trace_arg(parser)
    add("--trace-file", default="trace.txt", metavar="FILE", help="where the trace is saved")
    add("--ddr-id", type=int, help="the trace's argument, or -1 for the end of the last one")
    add("--enable-ctrl-pkts", action="store_true", help="ask the traced core for its status")
    if with_io_sizes:
        for name in ("in1", "in2", "out"):
            add(f"--{name}-size", type=int, default=0, help=f"bytes of the buffer {name}")
    if with_benchmark:
        add_benchmark_args(parser)


def device_from_args(
    args: Namespace, *, dev_attr: str = "dev", n_cols: int | Literal["auto"] | None = "auto"
) -> Device | None:
    """The device that `--dev` names, if given. "auto" is `args.n_cols`, or else one column."""
    name = getattr(args, dev_attr, None)
    if name is None:
        return None
    return from_name(name, n_cols=getattr(args, "n_cols", 1) if n_cols == "auto" else n_cols)
