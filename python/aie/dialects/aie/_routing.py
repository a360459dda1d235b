"""Streams between tiles."""

from __future__ import annotations

from typing import Any

from aie._eras.placed import with_older_packet_dest
from aie.dialects import _aie_ops_gen as ops
from aie.dialects._aie_enum_gen import WireBundle
from aie.dialects._attribute_builders import as_list
from aie.ir import DesignTypeError, Operation
from aie.ir._types import describe

__all__ = ["flow", "packetflow"]


def flow(
    source: Any,
    source_bundle: int | None = None,
    source_channel: int | None = None,
    dest: Any = None,
    dest_bundle: int | None = None,
    dest_channel: int | None = None,
    **where: Any,
) -> Operation:
    """A circuit-switched stream. Each end is by default DMA channel 0."""
    return ops.FlowOp(
        source,
        WireBundle.DMA if source_bundle is None else source_bundle,
        source_channel or 0,
        dest,
        WireBundle.DMA if dest_bundle is None else dest_bundle,
        dest_channel or 0,
        **where,
    )


@with_older_packet_dest
def packetflow(
    pkt_id: int,
    source: Any,
    source_port: int,
    source_channel: int,
    dests: Any,
    keep_pkt_header: bool | None = None,
    **attributes: Any,
) -> Operation:
    """A packet-switched stream. `dests` is one dict or a list, with `dest`, `port` and `channel`."""

    def ends() -> None:
        ops.packet_source(source, source_port, source_channel)
        for dest in as_list(dests):
            if not isinstance(dest, dict) or dest.keys() != {"dest", "port", "channel"}:
                raise DesignTypeError(
                    f"a destination is a dict of 'dest', 'port' and 'channel', not {describe(dest)}"
                )
            ops.packet_dest(dest["dest"], dest["port"], dest["channel"])

    return ops.PacketFlowOp(pkt_id, keep_pkt_header, **attributes)(ends)
