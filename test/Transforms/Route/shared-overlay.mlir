// RUN: aie-opt --aie-generate-column-control-overlay="route-shim-to-tile-ctrl=true emit-standalone-overlay=true" %s \
// RUN:   --verify-diagnostics -o /dev/null
// RUN: grep -v aie.flow %s | aie-opt --aie-generate-column-control-overlay="route-shim-to-tile-ctrl=true emit-standalone-overlay=true" \
// RUN:   | FileCheck %s --check-prefix=AUGUST
// RUN: aie-opt --aie-generate-column-control-overlay=configuration=true --aie-import-overlay %s \
// RUN:   | FileCheck %s --check-prefix=LATE

// AUGUST-LABEL: @first
// AUGUST:         @ctrlpkt_col1_mm2s_chan1
// AUGUST:       } {has_ctrl_pkt_overlay = true}
// AUGUST-LABEL: @second
// AUGUST:         @ctrlpkt_col0_mm2s_chan0
// AUGUST:       } {has_ctrl_pkt_overlay = true}
// AUGUST-LABEL: aie.device(npu2) @ctrl_pkt_overlay
// AUGUST:         @ctrlpkt_col0_mm2s_chan0
// AUGUST:         @ctrlpkt_col1_mm2s_chan1

// Column 0 has a channel to spare. Column 1 has none, so @second does without its routes.
// LATE-LABEL: @first
// LATE:         aie.packet_source<%shim_noc_tile_0_0, DMA : 1>
// LATE:         aie.packet_source<%shim_noc_tile_1_0, DMA : 0>
// LATE:       } {overlay = @ctrl_pkt_overlay}
// LATE-LABEL: @second
// LATE:         aie.packet_source<%shim_noc_tile_0_0, DMA : 1>
// LATE-NOT:     aie.packet_source<%shim_noc_tile_1_0, DMA
// LATE:         @ctrlpkt_col0_mm2s_chan1({{.*}}) {aie.is_ctrl_pkt_overlay}
// LATE-NEXT:    @ctrlpkt_col1_mm2s_chan0({{.*}}) {aie.is_ctrl_pkt_overlay}
// LATE-LABEL: aie.device(npu2) @ctrl_pkt_overlay
aie.device(npu2) @first {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.flow(%shim, DMA : 0, %core, DMA : 0) // expected-error {{the control overlay needs DMA : 0 of tile (0, 0)}}
}
aie.device(npu2) @second {
  %shim = aie.tile(1, 0)
  %core = aie.tile(1, 4)
  aie.flow(%shim, DMA : 0, %core, DMA : 0)
  aie.flow(%shim, DMA : 1, %core, DMA : 1)
}
