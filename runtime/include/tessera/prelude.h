// What the device's compiler declares in every kernel. Tessera includes it ahead of the source.
#pragma once

#if __AIE_ARCH__ == 20
#define __AIE2__ 1
#elif __AIE_ARCH__ == 21
#define __AIE2P__ 1
#define __AIE_MODEL_VERSION__ 11500
#endif

#include "array_intrinsics.h"
#include "hints.h"
#include "lane_access.h"

#ifdef __cplusplus
#include "hide_macros.h"

#include "addressing.h"
#include "arithmetic_intrinsics.h"
#include "conversion_intrinsics.h"
#include "movement_intrinsics.h"
#include "product_intrinsics.h"
#include "table_loads.h"
#if __AIE_ARCH__ == 21
#include "block_float.h"
#endif

#include "restore_macros.h"
#endif
