"""The shape of each device."""

from __future__ import annotations

from aie.dialects._aie_enum_gen import AIEArch, AIEDevice, AIETileType
from aie.dialects._attribute_builders import member_of
from aie.dialects._devices_gen import DEVICES

__all__ = ["AIETargetModel", "get_target_model"]

_KIB = 1024


class AIETargetModel:
    """What tiles a device has, and what they hold."""

    def __init__(self, device: AIEDevice) -> None:
        self._arch, self._columns, self._rows, self._mem_rows, self._is_npu, self._noc = DEVICES[
            device
        ]

    def columns(self) -> int:
        return self._columns

    def rows(self) -> int:
        return self._rows

    def is_npu(self) -> bool:
        return self._is_npu

    def get_target_arch(self) -> AIEArch:
        return self._arch

    def get_num_mem_tile_rows(self) -> int:
        return self._mem_rows

    def get_tile_type(self, col: int, row: int) -> AIETileType:
        if row == 0:
            return AIETileType.ShimNOCTile if col in self._noc else AIETileType.ShimPLTile
        return AIETileType.MemTile if row <= self._mem_rows else AIETileType.CoreTile

    def is_core_tile(self, col: int, row: int) -> bool:
        return self.get_tile_type(col, row) == AIETileType.CoreTile

    def is_mem_tile(self, col: int, row: int) -> bool:
        return self.get_tile_type(col, row) == AIETileType.MemTile

    def is_shim_noc_tile(self, col: int, row: int) -> bool:
        return self.get_tile_type(col, row) == AIETileType.ShimNOCTile

    def is_shim_pl_tile(self, col: int, row: int) -> bool:
        return self.get_tile_type(col, row) == AIETileType.ShimPLTile

    def is_shim_noc_or_pl_tile(self, col: int, row: int) -> bool:
        return self.is_shim_noc_tile(col, row) or self.is_shim_pl_tile(col, row)

    def get_local_memory_size(self) -> int:
        """The bytes of data memory in a core tile."""
        return (32 if self._arch == AIEArch.AIE1 else 64) * _KIB

    def get_mem_tile_size(self) -> int:
        """The bytes of memory in a mem tile, or 0 where there are none."""
        return 512 * _KIB if self._mem_rows else 0

    def get_num_locks(self, col: int, row: int) -> int:
        return 64 if self.is_mem_tile(col, row) else 16

    def get_num_bds(self, col: int, row: int) -> int:
        return 48 if self.is_mem_tile(col, row) else 16


def get_target_model(device: int) -> AIETargetModel:
    return AIETargetModel(AIEDevice(member_of(AIEDevice, device)))
