// Peano's header of the intrinsics of AIE2P. Every kernel has them already.
#pragma once

#include "tessera/prelude.h"
