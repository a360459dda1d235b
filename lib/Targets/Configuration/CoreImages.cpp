#include "tessera/Targets/Configuration/CoreImages.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Support/Files.h"

namespace tessera {

static std::pair<std::string, TileCoord> keyOfCore(aie::CoreOp core) {
  return {core->getParentOfType<aie::DeviceOp>().getSymName().str(), *coordOf(core.getTile())};
}

void CoreImages::set(aie::CoreOp core, std::vector<MemoryImage> images,
                     std::vector<code::Symbol> symbols) {
  byCore[keyOfCore(core)] = {std::move(images), std::move(symbols)};
}

void CoreImages::setProgram(aie::CoreOp core, llvm::ArrayRef<uint32_t> words) {
  const Device &device = deviceOf(core);
  const TileCoord tile = *coordOf(core.getTile());
  set(core, {{device.address(tile, device.spec(tile).programOffset), bytesOf(words).str()}});
}

const std::vector<MemoryImage> *CoreImages::find(aie::CoreOp core) const {
  const auto found = byCore.find(keyOfCore(core));
  return found == byCore.end() ? nullptr : &found->second.images;
}

llvm::ArrayRef<code::Symbol> CoreImages::symbolsOf(aie::CoreOp core) const {
  const auto found = byCore.find(keyOfCore(core));
  if (found == byCore.end())
    return {};
  return found->second.symbols;
}

} // namespace tessera
