"""A design that has been built."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aie.utils.hostruntime.xrtruntime.hostruntime import default_runtime

if TYPE_CHECKING:
    from aie.utils.hostruntime.hostruntime import KernelResult
    from aie.utils.hostruntime.tensor_class import NpuTensor
    from aie.utils.trace.config import TraceConfig

PathLike = str | os.PathLike[str]

DEFAULT_KERNEL = "MLIR_AIE"


class NPUKernel:
    """An xclbin with its instructions (raw, as text or as an ELF), or a full ELF in `elf_path`.

    The kernel of a full ELF is named `DEVICE:SEQUENCE`, by default `main:sequence`. Calling the
    object with tensors launches it, waits, and returns `(handle, result)`.
    """

    def __init__(
        self,
        xclbin_path: PathLike | None = None,
        insts_path: PathLike | None = None,
        device_index: int = 0,
        kernel_name: str = DEFAULT_KERNEL,
        trace_config: TraceConfig | None = None,
        elf_path: PathLike | None = None,
    ) -> None:
        container = elf_path or xclbin_path
        if container is None or (elf_path is not None and (xclbin_path or insts_path)):
            raise TypeError("give either xclbin_path and insts_path, or a full ELF as elf_path")
        self.container_path = Path(container)
        self.xclbin_path, self.insts_path, self.elf_path = (
            None if path is None else Path(path) for path in (xclbin_path, insts_path, elf_path)
        )
        self.device_index = device_index
        is_unnamed_elf = elf_path is not None and kernel_name == DEFAULT_KERNEL
        self.kernel_name = "main:sequence" if is_unnamed_elf else kernel_name
        self.trace_config = trace_config

    def __call__(self, *tensors: NpuTensor) -> tuple[Any, KernelResult]:
        return default_runtime().load_and_run(self, tensors)
