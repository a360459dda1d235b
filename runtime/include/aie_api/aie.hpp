// The AIE API for kernels on the simulator. docs/reference/kernel-api.md says what it covers.
#pragma once

// The host's <math.h> spends a tenth of a kernel's parsing on Bessel functions and their like,
// which the device's does not have.
#ifndef _GLIBCXX_BITS_SPECFUN_H
#define _GLIBCXX_BITS_SPECFUN_H 1
#endif

// Kernels count on getting these with the API.
#include <algorithm>
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tuple>

#include "../tessera/hide_macros.h"

#include "arithmetic.hpp"
#include "block_vector.hpp"
#include "buffer_stream.hpp"
#include "circular_iterator.hpp"
#include "compare.hpp"
#include "complex_products.hpp"
#include "elementary.hpp"
#include "fft.hpp"
#include "fixed_point.hpp"
#include "iterator.hpp"
#include "loops.hpp"
#include "lut.hpp"
#include "memory.hpp"
#include "mmul.hpp"
#include "modes.hpp"
#include "multiply.hpp"
#include "operators.hpp"
#include "reduce.hpp"
#include "reshape.hpp"
#include "scalar.hpp"
#include "sliding_mul.hpp"
#include "sliding_mul_ch.hpp"

#include "../tessera/restore_macros.h"
