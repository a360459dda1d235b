// The directives of AMD's compilers.
#pragma once

#include "abi.h"

// Scheduling hints and bank qualifiers do not change what a kernel computes.
#define chess_prepare_for_pipelining
#define chess_flatten_loop
#define chess_unroll_loop(...)
#define chess_loop_range(...)
#define chess_loop_count(...)
#define chess_unroll_loop_assuming_multiple(...)
#define chess_no_warn_pipelining
#define chess_no_hw_loop
#define chess_modulo_scheduling_budget_ratio(...)
#define chess_peel_pipelined_loop(...)
#define chess_pipeline_initiation_interval(...)
#define chess_require_pipelining(...)
#define __builtin_aiev2_sched_barrier() ((void)0)
#define __builtin_aie2p_sched_barrier() ((void)0)
#define chess_keep_dead(value) (value)
#define chess_dont_care(type) ((type){0})
#define chess_copy(value) (value)
#define chess_const(value) __builtin_constant_p(value)
#define chess_manifest(condition) (__builtin_constant_p(condition) && (condition))
#define chess_alignof(type) __alignof__(type)
// Clang rejects these options of Peano's `#pragma clang loop`. Each becomes a harmless one, and a
// different one, since a loop may have both.
#define min_iteration_count(...) distribute(disable)
#define max_iteration_count(...) vectorize_predicate(disable)
// This one may ask for an alignment, so it gives the strictest. Peano drops a place on the
// processor bus without a word, and the kernel then reads some other memory.
#define TESSERA_BUS_ADVICE                                                                         \
  "chess_storage(TM) needs the Chess compiler; reach the processor bus with read_tm and write_tm"
#ifdef __cplusplus
extern "C++" template <bool IsInMemory>
struct TesseraStorage {
  static_assert(IsInMemory, TESSERA_BUS_ADVICE);
  char bytes[64];
};
#define TESSERA_STORAGE(isInMemory) TesseraStorage<isInMemory>
#else
#define TESSERA_STORAGE(isInMemory)                                                                \
  struct {                                                                                         \
    _Static_assert(isInMemory, TESSERA_BUS_ADVICE);                                                \
    char bytes[64];                                                                                \
  }
#endif
#define chess_storage(...)                                                                         \
  __attribute__((aligned(sizeof(TESSERA_STORAGE(__builtin_strncmp(#__VA_ARGS__, "TM", 2) != 0)))))
#define chess_separator() ((void)0)
#define chess_separator_scheduler(...) ((void)0)
#define chess_memory_fence() __asm__ volatile("" ::: "memory")
#define __aie_dm_resource_a
#define __aie_dm_resource_b
#define __aie_dm_resource_c
#define __aie_dm_resource_d
#define __aie_dm_resource_ab
#define __aie_dm_resource_ac
#define __aie_dm_resource_ad
#define __aie_dm_resource_bc
#define __aie_dm_resource_bd
#define __aie_dm_resource_cd
#define __aie_inline __attribute__((always_inline))
#define __aie_noinline __attribute__((noinline))
/// Peano declares its intrinsics with this, and kernels borrow it.
#define INTRINSIC(type) static inline __aie_inline type
#ifdef __cplusplus
#define restrict __restrict
#endif

// These two speak to a simulator, and do nothing on a device.

#define chess_assert(...)                                                                          \
  ((__VA_ARGS__) ? (void)0 : __tessera_fault("fails a chess_assert", 0, 0, __FILE__, __LINE__))

/// Prints the bits of a value of any type as one hexadecimal number.
#define chess_report(...)                                                                          \
  __extension__({                                                                                  \
    const __auto_type tesseraValue = (__VA_ARGS__);                                                \
    __builtin_printf("%s = 0x", #__VA_ARGS__);                                                     \
    for (unsigned tesseraByte = sizeof tesseraValue; tesseraByte-- > 0;)                           \
      __builtin_printf("%02x", ((const unsigned char *)&tesseraValue)[tesseraByte]);               \
    (void)__builtin_printf("\n");                                                                  \
  })
