// Every op that a lowering can meet. A file that needs only some compiles faster with their
// headers.
#pragma once

#include "tessera/Dialect/DmaOps.h"
#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Dialect/StructureOps.h"
#include "tessera/Dialect/TraceOps.h"
