// The few words in mem tiles that a run without data knows, such as the header of a packet that a
// flow keeps and that is sent on.
#pragma once

#include "tessera/Sim/State.h"

#include <map>

namespace tessera::sim {

/// Words are known by where the host holds them.
class KeptWords {
public:
  bool empty() const { return words.empty(); }
  void keep(const uint8_t *place, uint32_t word) { words[place] = word; }
  void forget(llvm::ArrayRef<uint8_t> bytes) {
    words.erase(words.lower_bound(bytes.begin()), words.lower_bound(bytes.end()));
  }
  void clear() { words.clear(); }
  std::optional<uint32_t> at(const uint8_t *place) const {
    const auto found = words.find(place);
    return found == words.end() ? std::nullopt : std::optional(found->second);
  }
  void addTo(State &state) const {
    state.add(words.size());
    for (const auto &[place, word] : words)
      state.add(reinterpret_cast<uintptr_t>(place), word);
  }

private:
  std::map<const uint8_t *, uint32_t> words;
};

} // namespace tessera::sim
