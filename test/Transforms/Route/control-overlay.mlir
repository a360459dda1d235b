// DEFINE: %{check} = FileCheck %s --implicit-check-not=aie.packet_flow --check-prefix
// RUN: aie-opt --aie-generate-column-control-overlay --aie-generate-column-control-overlay %s \
// RUN:   | %{check}=TOKENS
// RUN: aie-opt --aie-generate-column-control-overlay=route-shim-to-tct=all-tiles %s | %{check}=ALL
// RUN: aie-opt --aie-generate-column-control-overlay="route-shim-to-tct=disable route-shim-to-tile-ctrl=true" %s \
// RUN:   | %{check}=CONFIG
// RUN: not aie-opt --aie-generate-column-control-overlay=route-shim-to-tct=some %s 2>&1 | %{check}=TYPO

// TOKENS:      %[[SHIM:.*]] = aie.tile(0, 0) {controller_id
// TOKENS:      aie.packet_flow(15)
// TOKENS-NEXT:   aie.packet_source<%[[SHIM]], TileControl : 0>
// TOKENS-NEXT:   aie.packet_dest<%[[SHIM]], South : 0>
// TOKENS-NEXT: } {keep_pkt_header = true, priority_route = true}
// TOKENS:      aie.packet_flow(15)

// ALL: aie.packet_flow(15)
// ALL: aie.packet_flow(3)
// ALL: aie.packet_flow(15)
// ALL: aie.packet_flow(26)

// Column 0 up to its core, column 1 up to the highest row, column 2 up to its mem tile.
// CONFIG:         aie.packet_flow(15)
// CONFIG:         aie.shim_dma_allocation @ctrlpkt_col0_mm2s_chan0(%{{.*}}, MM2S, 0)
// CONFIG:         aie.packet_flow(26)
// CONFIG:         aie.packet_flow(27)
// CONFIG-NEXT:      aie.packet_source<%{{.*}}, DMA : 0>
// CONFIG:         aie.packet_flow(3)
// CONFIG-NEXT:      aie.packet_source<%{{.*}}, DMA : 1>
// CONFIG:         @ctrlpkt_col0_mm2s_chan1
// CONFIG-COUNT-4: aie.packet_flow
// CONFIG:         @ctrlpkt_col1_mm2s_chan1
// CONFIG-COUNT-2: aie.packet_flow

// TYPO: error: route-shim-to-tct is shim-only, all-tiles or disable, not 'some'
aie.device(npu2) {
  %core = aie.tile(0, 3) {controller_id = #aie.packet_info<pkt_type = 0, pkt_id = 3>}
  %mem = aie.tile(2, 1)
}
aie.device(npu2) @opts_out {
  %core = aie.tile(0, 2)
} {needs_ctrl_pkt_overlay = false}
aie.device(xcvc1902) @first_generation {
  %core = aie.tile(2, 2)
}
