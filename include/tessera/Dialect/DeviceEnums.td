// Keywords for the enums that tessera/Device/Basics.h declares.
#ifndef TESSERA_DIALECT_DEVICEENUMS_TD
#define TESSERA_DIALECT_DEVICEENUMS_TD

include "tessera/Dialect/Enums.td"

def Bundle : KeywordEnum<"Bundle", "bundle of switch ports",
    ["Core", "DMA", "FIFO", "South", "West", "North", "East", "PLIO", "NOC", "Trace", "TileControl"]>;
def DmaDirection : KeywordEnum<"DmaDirection", "direction of a DMA channel", ["S2MM", "MM2S"]>;
def TileKind : PlainEnum<"TileKind", "kind of tile",
    [["Core", "CoreTile"], ["Mem", "MemTile"], ["ShimNoc", "ShimNOCTile"], ["ShimPl", "ShimPLTile"]]>;
def TileModule : PlainEnum<"TileModule", "trace unit",
    [["Core", "core"], ["Memory", "mem"], ["Shim", "shimtile"], ["MemTile", "memtile"]]>;

#endif
