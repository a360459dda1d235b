// Sets a design's scratchpad parameters by name, from the params.txt that aiecc writes.
#pragma once

#include "xrt/xrt_bo.h"
#include "xrt/xrt_kernel.h"

#include <cstdint>
#include <cstring>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>

namespace test_utils {

class ParameterScratchpad {
public:
  ParameterScratchpad(xrt::run &run, const std::string &path)
      : buffer(run.get_ctrl_scratchpad_bo()), words(buffer.map<uint32_t *>()) {
    // How far each kind of value lies from bit 0.
    const std::map<std::string, unsigned> shifts{{"addr", 0}, {"core", 2}, {"repeat", 16}};
    std::ifstream file(path);
    size_t count = 0;
    file >> count;
    while (file && slots.size() < count) {
      std::string name, type, kind;
      size_t index = 0;
      if (!(file >> name >> index >> type >> kind) || shifts.count(kind) == 0 ||
          index >= buffer.size() / sizeof(uint32_t))
        break;
      slots[name] = {index, shifts.at(kind)};
      words[index] = 0;
    }
    if (!file || slots.size() < count)
      throw std::runtime_error("cannot read this design's parameters from '" + path +
                               "'; aiecc writes them with --get-scratchpad-parameters");
  }

  template <typename T>
  void write(const std::string &name, T value) {
    static_assert(sizeof value <= sizeof(uint32_t), "a parameter has at most 32 bits");
    uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    writeBits(name, bits);
  }

  void writeBits(const std::string &name, uint32_t bits) {
    const Slot &slot = slotOf(name);
    if (bits << slot.shift >> slot.shift != bits)
      throw std::out_of_range("the value of parameter '" + name + "' does not fit its " +
                              std::to_string(32 - slot.shift) + " bits");
    words[slot.index] = bits << slot.shift;
  }

  /// The word as it is stored.
  uint32_t read(const std::string &name) const { return words[slotOf(name).index]; }

  void sync() { buffer.sync(XCL_BO_SYNC_BO_TO_DEVICE); }

private:
  struct Slot {
    size_t index;
    unsigned shift;
  };

  const Slot &slotOf(const std::string &name) const {
    const auto found = slots.find(name);
    if (found == slots.end())
      throw std::runtime_error("the design has no parameter '" + name + "'");
    return found->second;
  }

  xrt::bo buffer;
  uint32_t *words;
  std::map<std::string, Slot> slots;
};

} // namespace test_utils
