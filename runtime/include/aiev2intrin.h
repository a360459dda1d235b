// Peano's header of the intrinsics of AIE2. Every kernel has them already.
#pragma once

#include "tessera/prelude.h"
