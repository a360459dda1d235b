"""The simulated NPU, and its arrays."""

from ._files import FilePath, elf, uuid, xclbin
from ._handles import Constant, Handle, handle_of, native


class xrt_info_device(Constant):
    bdf = 0
    name = 1  # type: ignore[assignment]  # XRT's word, which Enum also has.

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"


def enumerate_devices() -> int:
    """How many devices there are."""
    return int(native.enumerate_devices())


class device(Handle):
    """The simulated NPU, by its index or its PCI address."""

    def __init__(self, which: int | str) -> None:
        is_address = isinstance(which, str)
        self._handle = native.device_at(str(which).encode()) if is_address else native.device(which)

    def get_info(self, item: xrt_info_device) -> str:
        return str(native.device_info(self._handle, xrt_info_device(item)), "utf-8")

    def register_xclbin(self, file: xclbin) -> uuid:
        return uuid._of(native.device_register(self._handle, handle_of(file, xclbin)))

    def load_xclbin(self, file: xclbin | FilePath) -> uuid:
        return self.register_xclbin(file if isinstance(file, xclbin) else xclbin(file))

    def get_xclbin_uuid(self) -> uuid:
        return uuid._of(native.device_uuid(self._handle))


class hw_context(Handle):
    """An array of its own, which keeps its state between runs."""

    def __init__(self, npu: device, design: uuid | elf) -> None:
        create = native.context_of_elf if isinstance(design, elf) else native.context
        self._handle = create(handle_of(npu, device), handle_of(design, uuid, elf))
