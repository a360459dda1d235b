# RUN: %python -W error %s
"""Routes, locks and descriptors that a program writes out itself."""

import unittest

from pieces import WHOLE, X, output_of

from aie.dialects import aiex
from aie.dialects.aie import DMAChannelDir
from aie.iron import (
    Acquire,
    Bd,
    Buffer,
    DmaChannel,
    Flow,
    Lock,
    PacketFlow,
    Program,
    Release,
    Runtime,
    TileDma,
)
from aie.iron.device import NPU2, Tile


class Descriptors(unittest.TestCase):
    def setUp(self):
        self.shim, self.middle = Tile(0, 0), Tile(0, 1)
        self.store, self.filled = Buffer(WHOLE, tile=self.middle), Lock(self.middle)

    def through_the_mem_tile(self, flow, send, *channels, tile_dmas=()):
        def sequence(x, y):
            result = aiex.shim_dma_single_bd_task("back", y.op, issue_token=True)
            aiex.dma_start_task(*send(x.op), result)
            aiex.dma_await_task(result)

        runtime = Runtime(sequence, [WHOLE, WHOLE])
        runtime.add_flow(flow)
        runtime.add_flow(Flow(self.middle, self.shim, shim_symbol="back"))
        for dma in (TileDma(self.middle, channels), *tile_dmas):
            runtime.add_tile_dma(dma)
        return output_of(Program(NPU2(), runtime))

    def test_a_chain_and_a_pattern(self):
        room = Lock(self.middle, init=2)
        locks = dict(acquires=[Acquire(room)], releases=[Release(self.filled)])
        halves = [Bd(self.store, 32 * (1 - n), 32, next=1 - n, **locks) for n in range(2)]
        whole = Bd(
            self.store,
            acquires=[Acquire(self.filled, 2)],
            releases=[Release(room, 2)],
            sizes=[8, 8],
            strides=[1, 8],
        )
        output = self.through_the_mem_tile(
            Flow(self.shim, self.middle, shim_symbol="into"),
            lambda x: [aiex.shim_dma_single_bd_task("into", x)],
            DmaChannel(DMAChannelDir.S2MM, 0, halves),
            DmaChannel(DMAChannelDir.MM2S, 0, [whole]),
        )
        self.assertEqual(output, list((X ^ 32).reshape(8, 8).T.flat))

    def test_packets_that_name_their_descriptor(self):
        sender, room = Tile(0, 2), Lock(self.middle, init=2)
        data = Buffer(initial_value=X, tile=sender)
        halves = [
            Bd(data, 32 * n, 32, packet=(0, 5), out_of_order_id=1 - n, next=following)
            for n, following in enumerate([1, None])
        ]
        locks = dict(acquires=[Acquire(room)], releases=[Release(self.filled)])
        slots = [Bd(self.store, 32 * n, 32, packet=(0, 5), **locks) for n in range(2)]
        whole = Bd(self.store, acquires=[Acquire(self.filled, 2)], releases=[Release(room, 2)])
        output = self.through_the_mem_tile(
            PacketFlow(5, sender, self.middle, keep_pkt_header=True),
            lambda x: [],
            DmaChannel(DMAChannelDir.S2MM, 0, slots, out_of_order=True),
            DmaChannel(DMAChannelDir.MM2S, 0, [whole]),
            tile_dmas=[TileDma(sender, [DmaChannel(DMAChannelDir.MM2S, 0, halves)])],
        )
        self.assertEqual(output, list(X ^ 32))


unittest.main()
