// The compiler's pipelines under names, for aie-opt and for other compilers.
#pragma once

namespace tessera {

void registerNamedPipelines();

} // namespace tessera
