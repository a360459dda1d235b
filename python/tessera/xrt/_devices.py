"""The simulated NPU, and its arrays."""

import os
from collections.abc import Mapping

from . import _files
from ._files import FilePath
from ._handles import Constant, Handle, handle_of, in_order, native


class xrt_info_device(Constant):
    bdf = 0
    interface_uuid = 1
    kdma = 2
    max_clock_frequency_mhz = 3
    m2m = 4
    name = 5  # type: ignore[assignment]  # XRT's word, which Enum also has.
    nodma = 6
    offline = 7
    electrical = 8
    thermal = 9
    mechanical = 10
    memory = 11
    platform = 12
    pcie_info = 13
    host = 14
    dynamic_regions = 17
    vmr = 18

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"


class xrt_msg_level(Constant):
    emergency, alert, critical, error, warning, notice, info, debug = range(8)


def log_message(level: xrt_msg_level, tag: str, text: str) -> None:
    """Writes a line to `sys.stderr`, for a warning or worse."""
    native.log(xrt_msg_level(level), tag.encode(), text.encode())


def enumerate_devices() -> int:
    """How many devices there are."""
    return int(native.enumerate_devices())


class device(Handle):
    """The simulated NPU, by its index or its PCI address."""

    def __init__(self, index: int | str = 0, *, bdf: str | None = None) -> None:
        which = index if bdf is None else bdf
        is_address = isinstance(which, str)
        self._handle = native.device_at(str(which).encode()) if is_address else native.device(which)

    def get_info(self, item: xrt_info_device) -> str:
        return str(native.device_info(self._handle, xrt_info_device(item)), "utf-8")

    def register_xclbin(self, xclbin: _files.xclbin) -> _files.uuid:
        file = handle_of(xclbin, _files.xclbin)
        return _files.uuid._of(native.device_register(self._handle, file))

    def load_xclbin(self, xclbin: _files.xclbin | FilePath) -> _files.uuid:
        file = xclbin if isinstance(xclbin, _files.xclbin) else _files.xclbin(xclbin)
        return self.register_xclbin(file)

    def get_xclbin_uuid(self) -> _files.uuid:
        return _files.uuid._of(native.device_uuid(self._handle))


_Device = device


class hw_context(Handle):
    """An array of its own, which keeps its state between runs.

    After the device come the design (a `uuid`, an `xclbin`, its path, or a full `elf`), then a
    dictionary of priorities, then an access mode. Without a design, call `add_config`.
    """

    class access_mode(Constant):
        exclusive = 0
        shared = 1

    exclusive, shared = access_mode.exclusive, access_mode.shared

    def __init__(self, device: _Device, *rest: object, **named: object) -> None:
        npu = handle_of(device, _Device)
        given = [
            *in_order(rest, named, "uuid", "xclbin", "xclbin_path", "elf", "cfg_param", "mode")
        ]
        mode = given.pop() if given and isinstance(given[-1], self.access_mode) else self.shared
        # Contexts never compete for the simulator, so priorities change nothing.
        has_priorities = bool(given) and isinstance(given[-1], Mapping)
        match given[:-1] if has_priorities else given:
            case [] | [_files.elf()] as files if given:
                self._handle = native.context_for_elfs(npu, mode)
                for file in files:
                    native.context_add(self._handle, handle_of(file, _files.elf))
            case [_files.uuid() as known]:
                self._handle = native.context(npu, known._handle, mode)
            case [_files.xclbin() | str() | os.PathLike() as container]:
                self._handle = native.context(npu, device.load_xclbin(container)._handle, mode)
            case _:
                raise TypeError(
                    "expected hw_context(device, design[, cfg_param][, mode]), where the design is "
                    "a pyxrt.uuid, a pyxrt.xclbin, its path, or a pyxrt.elf"
                )

    def add_config(self, elf: _files.elf) -> None:
        native.context_add(self._handle, handle_of(elf, _files.elf))

    def get_device(self) -> _Device:
        return _Device._of(native.context_device(self._handle))

    def get_xclbin(self) -> _files.xclbin:
        return _files.xclbin._of(native.context_xclbin(self._handle))

    def get_xclbin_uuid(self) -> _files.uuid:
        return _files.uuid._of(native.context_uuid(self._handle))

    def get_mode(self) -> access_mode:
        return self.access_mode(native.context_mode(self._handle))
