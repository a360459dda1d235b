// Hints that stand before a loop, under the names that MLIR-AIE's kernels use. None changes a
// result, but a device's compiler trusts the counts.
#pragma once

#define AIE_PRAGMA(text) _Pragma(#text)

#define AIE_LOOP_MIN_ITERATION_COUNT(n) AIE_PRAGMA(clang loop min_iteration_count(n))
#define AIE_LOOP_MAX_ITERATION_COUNT(n) AIE_PRAGMA(clang loop max_iteration_count(n))
#define AIE_LOOP_RANGE(least, ...)                                                                 \
  AIE_LOOP_MIN_ITERATION_COUNT(least) __VA_OPT__(AIE_LOOP_MAX_ITERATION_COUNT(__VA_ARGS__))
#define AIE_LOOP_UNROLL(times) AIE_PRAGMA(clang loop unroll_count(times))
#define AIE_LOOP_UNROLL_FULL AIE_PRAGMA(clang loop unroll(full))
#define AIE_LOOP_NO_UNROLL AIE_PRAGMA(clang loop unroll(disable))
#define AIE_TRY_INITIATION_INTERVAL(cycles)                                                        \
  AIE_PRAGMA(clang loop pipeline_initiation_interval(cycles))
#define AIE_PREPARE_FOR_POSTPIPELINING AIE_PRAGMA(clang loop pipeline(disable))

// These speak to the Chess compiler. Peano has no such choices, and pipelines loops unasked.
#define AIE_PREPARE_FOR_PIPELINING
#define AIE_NO_PREPARE_FOR_PIPELINING
#define AIE_PEEL_PIPELINED_LOOP(times)
#define AIE_MODULO_SCHEDULING_BUDGET_RATIO(ratio)
#define AIE_KEEP_FREE_FOR_PIPELINING(registers)
#define AIE_ALLOCATE(registers)
#define AIE_KEEP_SW_LOOP
#define AIE_NO_HW_LOOP
#define AIE_LOOP_FLATTEN
