#include "Diagnosis/CorelessNames.h"

#include "Tile.h"
#include "tessera/Formats/Stores.h"

namespace tessera::sim {

/// How many of the image's stores the registers agree with. 0 if a route differs.
static size_t agreementWith(const Array &array, const Image &image) {
  size_t agreeing = 0;
  bool hasRoutes = false, routesAgree = true;
  for (const ConfigStep &step : image.configuration)
    forEachStore(step, [&](const MaskWrite &store) {
      const auto [coord, offset] = array.device.splitAddress(store.address);
      if (!array.device.contains(coord) || offset % kWordBytes)
        return;
      const Tile &tile = array.tile(coord);
      const bool agrees = ((tile.peek(offset) ^ store.value) & store.mask) == 0;
      agreeing += agrees;
      if (tile.streamSwitch.routesWith(offset)) {
        hasRoutes = true;
        routesAgree &= agrees;
      }
    });
  return hasRoutes && routesAgree ? agreeing : 0;
}

void adoptCorelessNames(Array &array) {
  for (const Tile &tile : array.tiles())
    if (tile.core && tile.core->hasStarted())
      return;
  std::shared_ptr<const Image> best;
  size_t most = 0;
  for (const auto &[id, image] : array.images) {
    const auto isCore = [](const NamedPart &part) { return part.kind == NamedPart::Kind::Core; };
    const size_t agreeing =
        llvm::any_of(image->names.parts, isCore) ? 0 : agreementWith(array, *image);
    // Of equals, the one that was loaded is the likelier.
    if (agreeing > most || (agreeing > 0 && agreeing == most && image == array.image)) {
      best = image;
      most = agreeing;
    }
  }
  if (best)
    array.useNamesOf(std::move(best));
}

} // namespace tessera::sim
