// RUN: aie-opt --split-input-file --aie-insert-trace-flows %s | FileCheck %s

// CHECK-LABEL: @other_channel_descriptor_and_id
// CHECK: writebd {bd_id = 14 : i32
// CHECK: aie.packet_flow(2)
// CHECK: aie.packet_dest<%shim_noc_tile_0_0, DMA : 0>
aie.device(npu1) @other_channel_descriptor_and_id {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.objectfifo @out(%core, {%shim}, 2 : i32) {cons_dma_channels = array<i32: 1>} : !aie.objectfifo<memref<64xi32>>
  aie.packet_flow(1) {
    aie.packet_source<%shim, DMA : 0>
    aie.packet_dest<%core, DMA : 0>
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 64][0, 0, 0, 1])
        {id = 15 : i64, metadata = @out} : memref<64xi32>
  }
}

// -----

// The task is the fifo's own, so it takes no second channel.
// CHECK-LABEL: @task_on_a_fifo
// CHECK: aie.packet_dest<%shim_noc_tile_0_0, DMA : 1>
aie.device(npu1_1col) @task_on_a_fifo {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.objectfifo @out(%core, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    %task = aiex.dma_configure_task(%shim, S2MM, 0) {
      aie.dma_bd(%x : memref<64xi32>)
      aie.end
    }
  }
}

// -----

// CHECK-LABEL: @other_shim
// CHECK: aie.packet_dest<%shim_noc_tile_1_0, DMA : 1>
aie.device(npu1) @other_shim {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.objectfifo @a(%core, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @b(%core, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

// CHECK-LABEL: @host_buffers
// CHECK: @appended(%arg0: memref<64xi32>) {{.*}}<arg_index = 0, offset = 256, size = 4096, dedicated = false>
// CHECK: address_patch(%c256_i32 : i32)
// CHECK: @numbered(%arg0: memref<64xi32>) {{.*}}<arg_index = 4, offset = 0, size = 512, dedicated = true>
// CHECK: @dynamic(%arg0: memref<64xi32>, %arg1: i32, %arg2: memref<4096xi8>) {{.*}}<arg_index = 1,
// CHECK: @scalar_first({{.*}}<arg_index = 2,
aie.device(npu1) @host_buffers {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence @appended(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32, reuse_output_buffer = true}
  }
  aie.runtime_sequence @numbered(%x : memref<64xi32>) {
    aie.trace.host_config buffer_size = 512
  }
  aie.runtime_sequence @dynamic(%x : memref<64xi32>, %n : i32) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
  aie.runtime_sequence @scalar_first(%n : i32, %x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
  }
}

// -----

// CHECK-LABEL: @descriptors_written_as_words
// CHECK: writebd {bd_id = 13 : i32
aie.device(npu1) @descriptors_written_as_words {
  %core = aie.tile(0, 2)
  memref.global "private" constant @words : memref<2xi32> = dense<[64, 0]>
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    %words = memref.get_global @words : memref<2xi32>
    aiex.npu.blockwrite(%words) {address = 0x1D1E0 : ui32} : memref<2xi32>
    aiex.npu.write32 {address = 0x1D1DC : ui32, column = 0 : i32, row = 0 : i32, value = 0 : ui32}
  }
}

// -----

// The loop's tasks are never freed, so they take all sixteen descriptors.
// CHECK-LABEL: @live_tasks
// CHECK: aie.packet_dest<%shim_noc_tile_1_0, DMA : 1>
aie.device(npu1) @live_tasks {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    scf.for %i = %c0 to %c16 step %c1 {
      %task = aiex.dma_configure_task(%shim, MM2S, 0) {
        aie.dma_bd(%x : memref<64xi32>)
        aie.end
      }
      aiex.dma_start_task(%task)
    }
  }
}

// -----

// CHECK-LABEL: @freed_tasks
// CHECK: aie.packet_dest<%shim_noc_tile_0_0, DMA : 1>
aie.device(npu1) @freed_tasks {
  %shim = aie.tile(0, 0)
  %core = aie.tile(0, 2)
  aie.trace @t(%core) {
    aie.trace.start broadcast = 15
    aie.trace.stop broadcast = 14
  }
  aie.runtime_sequence(%x : memref<64xi32>) {
    aie.trace.host_config {buffer_size = 4096 : i32}
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    scf.for %i = %c0 to %c16 step %c1 {
      %task = aiex.dma_configure_task(%shim, MM2S, 0) {
        aie.dma_bd(%x : memref<64xi32>)
        aie.end
      }
      aiex.dma_start_task(%task)
      aiex.dma_free_task(%task)
    }
  }
}
