"""The devices that a program can target."""

from __future__ import annotations

from typing import ClassVar

from aie.dialects.aie import AIEArch, AIEDevice, AIETileType, get_target_model

from .tile import Tile

_CLASSES: dict[str, type[Device]] = {}
_MEM_TILE_CHANNELS = 6
_OTHER_CHANNELS = 2


class Device:
    """An array of tiles. Make one of its subclasses, which take no arguments.

    Attributes:
        name: The device's spelling in the IR, such as `npu2_4col`.
        family: The same without a width.
        cols: The number of columns.
        rows: The number of rows, counting the shim tiles' and the mem tiles'.
        arch: The architecture.
    """

    name: ClassVar[str]
    family: ClassVar[str]

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name is not None:
            cls.name, cls.family = name, name.partition("_")[0]
            _CLASSES[name] = cls

    def __init__(self) -> None:
        self._model = get_target_model(self.resolve())
        self.cols: int = self._model.columns()
        self.rows: int = self._model.rows()
        self.arch: AIEArch = self._model.get_target_arch()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def resolve(self) -> AIEDevice:
        """The device as the placed API names it."""
        return AIEDevice[self.name]

    def get_tile_type(self, col: int, row: int) -> AIETileType:
        """The type of the tile at these coordinates."""
        if not (0 <= col < self.cols and 0 <= row < self.rows):
            raise ValueError(
                f"tile ({col}, {row}) is out of range: {self.name} has columns 0 to "
                f"{self.cols - 1} and rows 0 to {self.rows - 1}"
            )
        return self._model.get_tile_type(col, row)

    def get_shim_tiles(self) -> list[Tile]:
        """The tiles that reach the host's memory, by column."""
        return self._tiles(AIETileType.ShimNOCTile)

    def get_mem_tiles(self) -> list[Tile]:
        """The mem tiles, column by column."""
        return self._tiles(AIETileType.MemTile)

    def get_compute_tiles(self) -> list[Tile]:
        """The tiles with a core, column by column."""
        return self._tiles(AIETileType.CoreTile)

    def get_num_connections(self, tile: Tile, output: bool = True) -> int:
        """How many DMA channels a tile has in a direction. The two directions have as many."""
        is_mem_tile = tile.type_on(self) == AIETileType.MemTile
        return _MEM_TILE_CHANNELS if is_mem_tile else _OTHER_CHANNELS

    def _tiles(self, tile_type: AIETileType) -> list[Tile]:
        return [
            Tile(col, row, tile_type=tile_type)
            for col in range(self.cols)
            for row in range(self.rows)
            if self.get_tile_type(col, row) == tile_type
        ]


class NPU1(Device, name="npu1"):
    """Phoenix and Hawk Point: four columns."""


class NPU1Col1(Device, name="npu1_1col"):
    """One column of `NPU1`."""


class NPU1Col2(Device, name="npu1_2col"):
    """Two columns of `NPU1`."""


class NPU1Col3(Device, name="npu1_3col"):
    """Three columns of `NPU1`."""


class NPU2(Device, name="npu2"):
    """Strix, Strix Halo and Krackan: eight columns."""


class NPU2Col1(Device, name="npu2_1col"):
    """One column of `NPU2`."""


class NPU2Col2(Device, name="npu2_2col"):
    """Two columns of `NPU2`."""


class NPU2Col3(Device, name="npu2_3col"):
    """Three columns of `NPU2`."""


class NPU2Col4(Device, name="npu2_4col"):
    """Four columns of `NPU2`."""


class NPU2Col5(Device, name="npu2_5col"):
    """Five columns of `NPU2`."""


class NPU2Col6(Device, name="npu2_6col"):
    """Six columns of `NPU2`."""


class NPU2Col7(Device, name="npu2_7col"):
    """Seven columns of `NPU2`."""


class XCVC1902(Device, name="xcvc1902"):
    """The Versal part of the VCK190 and the VCK5000."""


class XCVE2302(Device, name="xcve2302"):
    """A small Versal AI Edge part."""


class XCVE2802(Device, name="xcve2802"):
    """The Versal part of the VEK280 and the V70."""


def device_of(member: AIEDevice) -> Device:
    """The device whose `resolve()` gives this."""
    if member.name not in _CLASSES:
        raise ValueError(f"IRON has no class for {member.name}; write for it in the placed API")
    return _CLASSES[member.name]()


def from_name(name: str, *, n_cols: int | None = 1) -> Device:
    """The device `npu` (which is `npu1`), `npu1`, `npu2` or a Versal part.

    Args:
        name: The family.
        n_cols: The width of an NPU, or `None` for all of it.
    """
    family = "npu1" if name == "npu" else name
    families = [key for key, kind in _CLASSES.items() if key == kind.family]
    if family not in families:
        raise ValueError(f"unknown device {name!r}; use one of npu, {', '.join(families)}")
    whole = _CLASSES[family]()
    is_divisible = f"{family}_1col" in _CLASSES
    if n_cols in (None, whole.cols) or (n_cols == 1 and not is_divisible):
        return whole
    if f"{family}_{n_cols}col" not in _CLASSES:
        widths = f"1 to {whole.cols}" if is_divisible else f"all {whole.cols}"
        raise ValueError(f"n_cols is {n_cols!r}, but a design takes {widths} columns of {family}")
    return _CLASSES[f"{family}_{n_cols}col"]()
