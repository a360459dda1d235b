"""The `main` of a program that prints, builds or runs one design, as its flags say."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from aie.iron.device import Device, from_name
from aie.utils.current_device import get_current_device, set_current_device

if TYPE_CHECKING:
    from aie.utils.callabledesign import CallableDesign

Step = Callable[[Namespace], object]

#: The option of `add_compile_args` for each argument of `compile`.
_OUTPUTS = {
    "xclbin_path": "xclbin_path",
    "inst_path": "insts_path",
    "elf_path": "elf_path",
    "full_elf_path": "full_elf_path",
    "pdi_path": "pdi_path",
}


def run_design_cli(
    design: CallableDesign,
    opts: Namespace,
    *,
    compile_kwargs: Mapping[str, Any] | Callable[[Namespace], Mapping[str, Any]],
    run_and_verify: Step | None = None,
    device: Device | Callable[[Namespace], Device | None] | None = None,
    emit_mlir: Step | None = None,
    validate: Step | None = None,
) -> None:
    """Sets the current device and calls `validate`; then prints, builds or runs the design.

    Without `--dev` it asks the runtime, and fills `opts.dev`. The device is one column wide unless
    `device` gives another.
    """
    if getattr(opts, "dev", None) is None and not isinstance(device, Device):
        present = get_current_device()
        if present is None:
            raise SystemExit("no NPU is there to say which device to build for; give --dev")
        opts.dev = "npu" if present.family == "npu1" else present.family
    chosen = device if device is None or isinstance(device, Device) else device(opts)
    set_current_device(chosen or from_name(opts.dev))
    if validate is not None:
        validate(opts)

    def specialized() -> CallableDesign:
        values = compile_kwargs(opts) if callable(compile_kwargs) else compile_kwargs
        return design.specialize(**values)

    given = {name: getattr(opts, option, None) for name, option in _OUTPUTS.items()}
    paths = {name: path for name, path in given.items() if path}
    if getattr(opts, "emit_mlir", False):
        if emit_mlir is None:
            print(specialized().as_mlir())
        else:
            emit_mlir(opts)
    elif paths:
        specialized().compile(**paths)
    elif run_and_verify is None:
        raise SystemExit("this program only builds its design; give --xclbin-path and --insts-path")
    else:
        run_and_verify(opts)
