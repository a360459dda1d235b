#include "EventLayout.h"

#include "tessera/Device/Events.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::sim {

const ModuleRegisters &ModuleRegisters::of(TileModule module) {
  static constexpr ModuleRegisters kByModule[] = {{0x34000, 0x31500, 4, 0x7F},
                                                  {0x14000, 0x11000, 2, 0x7F},
                                                  {0x34000, 0x31000, 2, 0x7F},
                                                  {0x94000, 0x91000, 4, 0xFF}};
  return kByModule[static_cast<int>(module)];
}

EventLayout::EventLayout(Arch arch, TileModule module)
    : ModuleRegisters(of(module)), names(eventNames(arch, module)),
      combo(eventNumber(arch, module, "COMBO_EVENT_0").value_or(0)),
      edge(eventNumber(arch, module, "EDGE_DETECTION_EVENT_0").value_or(0)) {
  for (auto [event, name] : llvm::enumerate(names)) {
    if (name.starts_with("GROUP_"))
      groups.push_back({static_cast<int>(event), 0});
    else if (!groups.empty())
      groups.back().members = std::min(groups.back().members + 1, 32);
  }
  for (Group &group : groups) {
    llvm::StringRef name = names[group.event];
    int first = group.event + 1;
    if (name == "GROUP_STALL") {
      stall = first;
    } else if (name == "GROUP_PC_EVENT") {
      programCounter = first;
    } else if (name == "GROUP_PROGRAM_FLOW") {
      instruction = first;
    } else if (name == "GROUP_DMA_ACTIVITY") {
      dma = first;
    } else if (name == "GROUP_STREAM_SWITCH") {
      port = first;
    } else if (name == "GROUP_MEMORY_CONFLICT") {
      conflict = first;
    } else if (name == "GROUP_LOCK") {
      lock = first;
      lockSelectors = group.members / 4;
    } else if (name.starts_with("GROUP_BROADCAST")) {
      broadcast = first;
      group.members = kBroadcastLines;
    }
  }
}

bool EventLayout::isUnmodelled(int event, bool hasBanks, bool hasMachineCode) const {
  const llvm::StringRef name = static_cast<size_t>(event) < names.size() ? names[event] : "";
  const auto isAnyOf = [&](std::initializer_list<llvm::StringRef> parts) {
    return llvm::any_of(parts, [&](llvm::StringRef part) { return name.contains(part); });
  };
  return isAnyOf({"WATCHPOINT"}) ||
         (!hasBanks && isAnyOf({"MEMORY_BACKPRESSURE", "MEMORY_STARVATION"})) ||
         (!hasBanks && !hasMachineCode && isAnyOf({"CONFLICT"})) ||
         (!hasMachineCode && isAnyOf({"PC_", "MEMORY_STALL", "INSTR_CALL", "INSTR_RETURN",
                                      "INSTR_LOAD", "INSTR_STORE"}));
}

} // namespace tessera::sim
