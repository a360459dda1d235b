"""Until June 2026 a traced design could also read its tiles' registers, by control packets.

The host passes the packets as the argument before the trace's, and finds the replies behind the
trace, as `TraceConfig(enable_ctrl_pkts=True)` does.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from aie.dialects import aie, aiex
from aie.dialects._aie_enum_gen import DMAChannelDir, WireBundle
from aie.ir import Block, DesignError, MemRefType, Operation, Value, enclosing
from aie.ir._types import I32

#: The id that the host's packets ask the replies to have. Requests take the ids below it.
_REPLY_ID = 28
#: A reply is its header and the register.
_REPLY_WORDS = 2
_WORD_BYTES = 4
#: A trace that leaves through the same shim takes channel 1.
_CHANNEL = 0


def configure_packet_ctrl_flow(tiles_to_trace: Sequence[Any], shim: Any) -> None:
    host = {"dest": shim, "port": WireBundle.DMA, "channel": _CHANNEL}
    for number, tile in enumerate(tiles_to_trace):
        control = {"dest": tile, "port": WireBundle.TileControl, "channel": 0}
        aie.packetflow(_request_id(number), shim, WireBundle.DMA, _CHANNEL, control)
        aie.packetflow(_REPLY_ID, tile, WireBundle.TileControl, 0, host, keep_pkt_header=True)


def config_ctrl_pkts_aie(
    tiles_to_trace: Sequence[Any], shim: Any, output_offset: int = 0, num_pkts: int = 1
) -> None:
    """Sends each tile the host's packets, and puts the replies at byte `output_offset`."""
    first_word = output_offset // _WORD_BYTES
    requests = [(n, packet) for n in range(len(tiles_to_trace)) for packet in range(num_pkts)]
    packets, replies = _arguments(num_pkts, first_word + _REPLY_WORDS * len(requests))
    for turn, (number, packet) in enumerate(requests):
        place = first_word + _REPLY_WORDS * turn
        receive = _task(shim, DMAChannelDir.S2MM, replies, place, _REPLY_WORDS)
        send = _task(shim, DMAChannelDir.MM2S, packets, packet, 1, (0, _request_id(number)))
        aiex.dma_start_task(receive, send)
        aiex.dma_await_task(receive)
        aiex.dma_free_task(send)


def _request_id(tile_number: int) -> int:
    return _REPLY_ID - 1 - tile_number


def _arguments(packet_words: int, trace_words: int) -> list[Value]:
    """Declares the packets' and the trace's arguments, which programs leave out."""
    sequence = enclosing("aie.runtime_sequence")
    ops = () if sequence is None else sequence.walk()
    config = next((op for op in ops if isinstance(op, aie.TraceHostConfigOp)), None)
    if sequence is None or config is None or config.reuse_output_buffer:
        raise DesignError(
            "the replies go behind a trace that has an argument of its own, so call "
            "`start_trace(size)` earlier in the sequence"
        )
    body: Block = sequence.regions[0].blocks[0]
    if config.arg_idx is None:
        config.arg_idx = len(body.arguments) + 1
    lengths = {config.arg_idx - 1: packet_words, config.arg_idx: trace_words}
    for number in range(len(body.arguments), config.arg_idx + 1):
        body.arguments.append(Value(MemRefType([lengths.get(number, 1)], I32), body))
    arguments = body.arguments[config.arg_idx - 1 : config.arg_idx + 1]
    if any(getattr(argument.dtype, "width", None) != 32 for argument in arguments):
        raise DesignError(
            f"arguments {config.arg_idx - 1} and {config.arg_idx} hold the packets and the trace; "
            "leave them out of the sequence, or declare them as arrays of `np.int32`"
        )
    return arguments


def _task(
    shim: Any,
    direction: DMAChannelDir,
    memory: Value,
    offset: int,
    words: int,
    header: tuple[int, int] | None = None,
) -> Operation:
    is_awaited = direction == DMAChannelDir.S2MM
    task: Operation = aiex.DMAConfigureTaskOp(shim, direction, _CHANNEL, issue_token=is_awaited)
    with aie.bds(task):
        aie.dma_bd(memory, offset=offset, transfer_len=words, packet=header)
        aie.end()
    return task
