// Flows, and the switch settings that realise them.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/RoutingOps.h.inc"
