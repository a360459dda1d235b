"""Before `DeviceConfiguration`, a program loaded a device that it later pasted into the text."""

from __future__ import annotations

import re
from collections.abc import Callable

from aie.ir._attributes import FlatSymbolRefAttr
from aie.ir._operation import Operation


def print_with_stand_ins(module: Operation, custom_form: Callable[[], str]) -> str:
    """Prints as if each device that is loaded existed. The compiler refuses one that never comes."""
    body = module.regions[0].blocks[0]
    devices = [op for op in body.operations if op.name == "aie.device"]
    known = {str(op.attributes.get("sym_name", "main")) for op in devices}
    loads = (op.attributes.get("device_ref") for op in module.walk())
    missing = {ref.value: ref for ref in loads if isinstance(ref, FlatSymbolRefAttr)}
    missing = {name: ref for name, ref in missing.items() if name not in known}
    if not missing or not devices:
        return custom_form()

    from aie.dialects.aie import device

    with body:
        stand_ins = [
            device(devices[0].attributes["device"], name)(lambda: None) for name in missing
        ]
    try:
        text = custom_form()
    finally:
        for op in stand_ins:
            op.erase()
    for ref in missing.values():
        text = re.sub(rf"  aie\.device\(\w+\) {re.escape(ref.text)} {{\n  }}.*\n", "", text)
    return text
