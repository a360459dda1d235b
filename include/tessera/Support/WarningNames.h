// For code that gives a warning. Headers need only Warnings.h.
#pragma once

#include "tessera/Support/Warnings.h"

namespace tessera {

enum class Warning : uint8_t {
#define TESSERA_WARNING(id, name, isDefault) id,
#include "tessera/Support/Warnings.def"
#undef TESSERA_WARNING
};

} // namespace tessera
