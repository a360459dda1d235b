// The sizes that a kernel has unless -D gives others.
#pragma once

/// The length of an array, for the kernels that are not told it.
#ifndef TILE_SIZE
#define TILE_SIZE 1024
#endif
#ifndef BIT_WIDTH
#define BIT_WIDTH 32
#endif
#ifndef DIM_M
#define DIM_M 64
#endif
#ifndef DIM_K
#define DIM_K 64
#endif
#ifndef DIM_N
#define DIM_N 64
#endif
