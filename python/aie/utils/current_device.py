"""The device that designs are written for."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aie.dialects._aie_enum_gen import AIEDevice
    from aie.iron.device import Device

#: What `set_current_device` was given.
chosen: Device | None = None


def set_current_device(device: Device | AIEDevice | None) -> None:
    """Chooses the device. `None` leaves the choice to the runtime again."""
    global chosen
    if device is not None:
        from aie.dialects._aie_enum_gen import AIEDevice
        from aie.iron.device.device import Device, device_of

        if isinstance(device, AIEDevice):
            device = device_of(device)
        if not isinstance(device, Device):
            raise TypeError(
                f"{device!r} is not a device; give one of aie.iron.device, such as NPU2() or "
                'from_name("npu2")'
            )
    chosen = device


def get_current_device(*, probe_runtime: bool = True) -> Device | None:
    """The chosen device, else the runtime's. `None` if the target is an NPU that is not there."""
    if chosen is not None or not probe_runtime:
        return chosen
    from aie.utils.config import MissingToolError
    from aie.utils.hostruntime.xrtruntime.hostruntime import default_runtime

    try:
        return default_runtime().device()
    except MissingToolError:
        return None


def ensure_current_device() -> Device | None:
    """Chooses the runtime's device, unless one is chosen already."""
    set_current_device(get_current_device())
    return chosen
