"""How data moves between tiles."""

from .cascadeflow import CascadeFlow
from .flow import Flow, PacketDest, PacketFlow
from .link import ObjectFifoLink
from .objectfifo import ObjectFifo, ObjectFifoHandle, PadDims, StreamDims
from .tile_dma import Acquire, Bd, BdIteration, DmaChannel, Release, TileDma

__all__ = [
    "Acquire",
    "Bd",
    "BdIteration",
    "CascadeFlow",
    "DmaChannel",
    "Flow",
    "ObjectFifo",
    "ObjectFifoHandle",
    "ObjectFifoLink",
    "PacketDest",
    "PacketFlow",
    "PadDims",
    "Release",
    "StreamDims",
    "TileDma",
]
