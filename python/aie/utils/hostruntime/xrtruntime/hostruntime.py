"""Loads containers through `pyxrt`, and launches them."""

from __future__ import annotations

import contextlib
import functools
import io
import os
import re
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from aie.iron.device import NPU1, NPU2, Device
from aie.utils import target
from aie.utils.current_device import get_current_device
from aie.utils.hostruntime.hostruntime import HostRuntime, HostRuntimeError, KernelResult
from aie.utils.hostruntime.tensor_class import NpuTensor
from aie.utils.hostruntime.xrtruntime.driver import driver
from aie.utils.hostruntime.xrtruntime.launch import LoadedKernel, UnreachableArgumentError

if TYPE_CHECKING:
    from aie.utils.npukernel import NPUKernel

_TRANSACTION_OPCODE = 3
_INSTRUCTIONS_ARGUMENT = 1
#: What XRT calls each family, and how many contexts its firmware holds.
_FAMILIES = ((NPU1, r"npu1|Phoenix|Hawk", 6), (NPU2, r"npu[2-6]|Strix|Krackan|Gorgon", 16))


@dataclass(eq=False)
class KernelHandle:
    """A design that has been read. It needs its files no more."""

    #: Handles with one identity share a context, and so the state of its cores.
    identity: str
    container: Any
    name: str
    #: A stream, an ELF that holds one, or nothing if the container is a full ELF.
    instructions: Any
    is_full_elf: bool = False
    #: The simulator repeats the compiler's warnings as it loads a design, unless this is set.
    has_shown_warnings: bool = False


@dataclass
class _Context:
    hardware: Any
    kernels: dict[KernelHandle, LoadedKernel] = field(default_factory=dict)


class XRTHostRuntime(HostRuntime):
    """Keeps the designs that ran last loaded, as many as the NPU has contexts."""

    _KERNELS_KEPT = 64

    def __init__(self) -> None:
        self._driver = driver()
        self._xrt, self._device = self._driver.xrt, self._driver.device
        name = self._device.get_info(self._xrt.xrt_info_device.name)
        known = [row for row in _FAMILIES if re.search(row[1], name)]
        if not known:
            raise HostRuntimeError(f"XRT's device is '{name}', which is neither npu1 nor npu2")
        self._family, _, contexts = known[0]
        self._context_limit = _context_limit(contexts)
        self._runs_either = self._driver.simulates and not os.environ.get("TESSERA_DEVICE")
        self._contexts: OrderedDict[str, _Context] = OrderedDict()
        self._lock = threading.RLock()

    @property
    def npu_str(self) -> str:
        """The family, "npu1" or "npu2"."""
        return self.device().family

    def device(self) -> Device:
        chosen = get_current_device(probe_runtime=False)
        if self._runs_either and chosen is not None and chosen.family == "npu1":
            return NPU1()
        return self._family()

    def check_device_consistency(self, device: Device | None = None) -> None:
        if not self._runs_either:
            super().check_device_consistency(device)

    def load(self, npu_kernel: NPUKernel) -> KernelHandle:
        if npu_kernel.device_index != 0:
            raise HostRuntimeError("tensors are in the memory of device 0; give device_index=0")
        path = npu_kernel.container_path
        try:
            identity = f"{path.resolve()}:{hash(path.read_bytes())}"
            if npu_kernel.elf_path is not None:
                elf = self._xrt.elf(str(path))
                return KernelHandle(identity, elf, npu_kernel.kernel_name, None, is_full_elf=True)
            xclbin = self._xrt.xclbin(str(path))
            name = _kernel_named(npu_kernel.kernel_name, xclbin, path)
            return KernelHandle(identity, xclbin, name, self._read_stream(npu_kernel.insts_path))
        except OSError as error:
            raise HostRuntimeError(
                f"cannot read '{error.filename}': {error.strerror}; build the design first"
            ) from None
        except RuntimeError as error:
            raise HostRuntimeError(str(error)) from None

    def run(self, kernel_handle: KernelHandle, args: Sequence[NpuTensor]) -> KernelResult:
        identity = kernel_handle.identity
        with self._lock:
            context = self._contexts.get(identity)
            kernel = context and context.kernels.get(kernel_handle) or self._open(kernel_handle)
            self._contexts.move_to_end(identity)
            try:
                return kernel.launch(args)
            except BaseException as error:
                # A launch that was cut short, as by Ctrl-C, leaves data on its way in the array.
                if not isinstance(error, UnreachableArgumentError):
                    del self._contexts[identity]
                raise

    def cleanup(self) -> None:
        """Unloads every design. The next launch of one finds its cores reset."""
        with self._lock:
            self._contexts.clear()

    def _open(self, handle: KernelHandle) -> LoadedKernel:
        try:
            context = self._contexts.get(handle.identity) or self._open_context(handle)
            kernel = LoadedKernel(self._driver, *self._make_kernel(context.hardware, handle))
        except RuntimeError as error:
            raise HostRuntimeError(f"the design cannot be loaded: {error}") from None
        if len(context.kernels) == self._KERNELS_KEPT:
            del context.kernels[next(iter(context.kernels))]
        return context.kernels.setdefault(handle, kernel)

    def _open_context(self, handle: KernelHandle) -> _Context:
        if self._driver.simulates:
            target.announce_simulator()
        if len(self._contexts) == self._context_limit:
            self._contexts.popitem(last=False)
        content = handle.container
        if not handle.is_full_elf:
            self._device.register_xclbin(content)
            content = content.get_uuid()
        with contextlib.ExitStack() as stack:
            if handle.has_shown_warnings and self._driver.simulates:
                stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
            hardware = self._make_hardware_context(content)
        return self._contexts.setdefault(handle.identity, _Context(hardware))

    def _make_hardware_context(self, content: Any) -> Any:
        """Other programs take an NPU's contexts too, so ours may have to make room."""
        while True:
            try:
                return self._xrt.hw_context(self._device, content)
            except RuntimeError as error:
                may_be_full = not self._driver.simulates or "contexts are open" in str(error)
                if not (may_be_full and self._contexts):
                    raise
                self._contexts.popitem(last=False)

    def _make_kernel(self, context: Any, handle: KernelHandle) -> tuple[Any, tuple[Any, ...]]:
        xrt, stream = self._xrt, handle.instructions
        if handle.is_full_elf:
            return xrt.ext.kernel(context, handle.name), ()
        if not isinstance(stream, bytes):
            kernel = xrt.ext.kernel(context, xrt.module(stream), handle.name)
            return kernel, (_TRANSACTION_OPCODE, 0, 0)
        kernel = xrt.kernel(context, handle.name)
        group = kernel.group_id(_INSTRUCTIONS_ARGUMENT)
        buffer = xrt.bo(self._device, len(stream), xrt.bo.cacheable, group)
        buffer.write(np.frombuffer(stream, np.uint8), 0)
        buffer.sync(self._driver.to_device)
        return kernel, (_TRANSACTION_OPCODE, buffer, len(stream) // 4)

    def _read_stream(self, path: Path | None) -> Any:
        if path is None:
            return None
        content = read_instructions(path)
        return self._xrt.elf(str(path)) if content.startswith(b"\x7fELF") else content


CachedXRTRuntime = XRTHostRuntime


@functools.cache
def default_runtime() -> XRTHostRuntime:
    """`aie.utils.DefaultNPURuntime`."""
    return XRTHostRuntime()


def cleanup_npu_runtime() -> None:
    """Unloads every design, if any was loaded."""
    if default_runtime.cache_info().currsize:
        default_runtime().cleanup()


def read_instructions(path: Path) -> bytes:
    """The file's bytes, or the words that it spells in hexadecimal."""
    content = path.read_bytes()
    text = content.decode("utf-8-sig", "replace")
    if re.fullmatch(r"(\s*[0-9a-fA-F]{8}(?=\s|$))+\s*", text):
        return np.array([int(word, 16) for word in text.split()], "<u4").tobytes()
    if not content or (len(content) % 4 and not content.startswith(b"\x7fELF")):
        raise HostRuntimeError(f"'{path}' holds no instructions; build the design again")
    return content


def _kernel_named(name: str, xclbin: Any, path: Path) -> str:
    names: list[str] = [kernel.get_name() for kernel in xclbin.get_kernels()]
    matches = [name] if name in names else [other for other in names if other.startswith(name)]
    if len(matches) != 1:
        raise HostRuntimeError(f"'{path}' has no kernel '{name}'; it has {', '.join(names)}")
    return matches[0]


def _context_limit(default: int) -> int:
    given = os.environ.get("XRT_CONTEXT_CACHE_SIZE") or str(default)
    if not given.isdecimal() or int(given) == 0:
        raise ValueError(f"XRT_CONTEXT_CACHE_SIZE is '{given}'; give a number above zero")
    return int(given)
