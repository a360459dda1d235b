#include "TraceEvents.h"

#include "tessera/Device/Events.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace tessera::aie {

std::optional<EventScope> scopeOfQualifier(StringRef qualifier) {
  auto [unit, generation] = qualifier.split("Event");
  auto module = llvm::StringSwitch<std::optional<TileModule>>(unit)
                    .Case("Core", TileModule::Core)
                    .Case("Mem", TileModule::Memory)
                    .Case("MemTile", TileModule::MemTile)
                    .Case("ShimTile", TileModule::Shim)
                    .Default(std::nullopt);
  auto arch = llvm::StringSwitch<std::optional<Arch>>(generation)
                  .Case("AIE", Arch::AIE1)
                  .Case("AIE2", Arch::AIE2)
                  .Case("AIE2P", Arch::AIE2P)
                  .Default(std::nullopt);
  if (!module || !arch || (*arch == Arch::AIE1 && *module == TileModule::MemTile))
    return std::nullopt;
  return EventScope{*arch, *module};
}

ParseResult parseEventName(AsmParser &parser, TraceEventAttr &event) {
  SMLoc loc = parser.getCurrentLocation();
  std::string spelling;
  if (failed(parser.parseOptionalString(&spelling))) {
    StringRef qualifier;
    StringRef name;
    if (parser.parseKeyword(&qualifier) || parser.parseColon() || parser.parseColon() ||
        parser.parseKeyword(&name))
      return failure();
    std::optional<EventScope> scope = scopeOfQualifier(qualifier);
    if (!scope)
      return parser.emitError(loc)
             << "unknown event qualifier '" << qualifier
             << "'; write CoreEvent, MemEvent, MemTileEvent or ShimTileEvent, "
                "followed by AIE, AIE2 or AIE2P";
    if (!eventNumber(scope->arch, scope->module, name))
      return parser.emitError(loc) << qualifier << " has no event '" << name << "'";
    spelling = (qualifier + "::" + name).str();
  }
  if (spelling.empty())
    return parser.emitError(loc, "the name of an event cannot be empty");
  event = TraceEventAttr::get(parser.getContext(), spelling);
  return success();
}

} // namespace tessera::aie
