// The stream switches and shim muxes.
#pragma once

#include "tessera/Device/Device.h"

#include <string_view>

namespace tessera::layouts {

/// Bundles and their port counts, in the order of their physical indices.
constexpr SwitchSpec::Ports ports(std::initializer_list<std::pair<Bundle, uint8_t>> bundles) {
  SwitchSpec::Ports result{};
  uint8_t next = 0;
  for (auto [bundle, count] : bundles) {
    result[static_cast<int>(bundle)] = {next, count};
    next += count;
  }
  return result;
}

/// A row per slave bundle, with a letter per master bundle in the order below: `*` any channel,
/// `=` the slave's own number, `0` or `5` that channel alone, `.` none.
constexpr SwitchSpec::Crossbar
crossbar(std::initializer_list<std::pair<Bundle, std::string_view>> rows) {
  using enum Bundle;
  constexpr Bundle kMasters[] = {Core, DMA, TileControl, FIFO, South, West, North, East};
  SwitchSpec::Crossbar result{};
  for (auto [slave, letters] : rows)
    for (size_t column = 0; column < letters.size(); ++column)
      result[static_cast<int>(slave)][static_cast<int>(kMasters[column])] =
          static_cast<SwitchSpec::Reach>(std::string_view(".*=05").find(letters[column]));
  return result;
}

using enum Bundle;

// clang-format off
constexpr SwitchSpec kAie2CoreSwitch{
    ports({{Core, 1}, {DMA, 2}, {TileControl, 1}, {FIFO, 1},
           {South, 6}, {West, 4}, {North, 4}, {East, 4}, {Trace, 2}}),
    ports({{Core, 1}, {DMA, 2}, {TileControl, 1}, {FIFO, 1},
           {South, 4}, {West, 4}, {North, 6}, {East, 4}}),
    crossbar({{Core,        ".*******"},
              {DMA,         "*=******"},
              {TileControl, "*..*****"},
              {FIFO,        "********"},
              {South,       "****=***"},
              {West,        "*****=**"},
              {North,       "******=*"},
              {East,        "*******="},
              {Trace,       ".0.**..."}}),
    0x3F000};

constexpr SwitchSpec kAie2MemSwitch{
    ports({{DMA, 6}, {TileControl, 1}, {South, 6}, {North, 4}, {Trace, 1}}),
    ports({{DMA, 6}, {TileControl, 1}, {South, 4}, {North, 6}}),
    crossbar({{DMA,         ".=*.*.*."},
              {TileControl, ".5..*.*."},
              {South,       ".**.=.=."},
              {North,       ".**.=.=."},
              {Trace,       ".5..*..."}}),
    0xB0000};

constexpr SwitchSpec kAie2ShimSwitch{
    ports({{TileControl, 1}, {FIFO, 1}, {South, 8}, {West, 4}, {North, 4}, {East, 4}, {Trace, 1}}),
    ports({{TileControl, 1}, {FIFO, 1}, {South, 6}, {West, 4}, {North, 6}, {East, 4}}),
    crossbar({{TileControl, "...*****"},
              {FIFO,        "..******"},
              {South,       "..******"},
              {West,        "..***=**"},
              {North,       "..****=*"},
              {East,        "..*****="},
              {Trace,       "...**0.0"}}),
    0x3F000};

constexpr SwitchSpec::Crossbar kAie1Crossbar = crossbar({
    {Core, "********"}, {DMA, "********"}, {TileControl, "********"}, {FIFO, "********"},
    {South, "********"}, {West, "********"}, {North, "********"}, {East, "********"},
    {Trace, "....*..."}});

constexpr SwitchSpec kAie1CoreSwitch{
    ports({{Core, 2}, {DMA, 2}, {TileControl, 1}, {FIFO, 2},
           {South, 6}, {West, 4}, {North, 4}, {East, 4}, {Trace, 2}}),
    ports({{Core, 2}, {DMA, 2}, {TileControl, 1}, {FIFO, 2},
           {South, 4}, {West, 4}, {North, 6}, {East, 4}}),
    kAie1Crossbar, 0x3F000};

constexpr SwitchSpec kAie1ShimSwitch{
    ports({{TileControl, 1}, {FIFO, 2}, {South, 8}, {West, 4}, {North, 4}, {East, 4}, {Trace, 1}}),
    ports({{TileControl, 1}, {FIFO, 2}, {South, 6}, {West, 4}, {North, 6}, {East, 4}}),
    kAie1Crossbar, 0x3F000};
// clang-format on

constexpr uint32_t muxValue(Bundle outer) { return outer == DMA ? 1 : outer == NOC ? 2 : 0; }

constexpr ShimMuxPath intoArray(Bundle bundle, int channel, int south) {
  constexpr BitField kFields[] = {{}, {}, {8, 2}, {10, 2}, {}, {}, {12, 2}, {14, 2}};
  return {PortSide::Slave, {bundle, channel}, south, 0x1F000, kFields[south], muxValue(bundle)};
}

constexpr ShimMuxPath outOfArray(Bundle bundle, int channel, int south) {
  constexpr BitField kFields[] = {{}, {}, {4, 2}, {6, 2}, {8, 2}, {10, 2}};
  return {PortSide::Master, {bundle, channel}, south, 0x1F004, kFields[south], muxValue(bundle)};
}

// clang-format off
constexpr ShimMuxPath kShimMux[] = {
    intoArray(DMA, 0, 3), intoArray(DMA, 1, 7),
    intoArray(NOC, 0, 2), intoArray(NOC, 1, 3), intoArray(NOC, 2, 6), intoArray(NOC, 3, 7),
    intoArray(PLIO, 0, 0), intoArray(PLIO, 1, 1), intoArray(PLIO, 2, 2), intoArray(PLIO, 3, 3),
    intoArray(PLIO, 4, 4), intoArray(PLIO, 5, 5), intoArray(PLIO, 6, 6), intoArray(PLIO, 7, 7),
    outOfArray(DMA, 0, 2), outOfArray(DMA, 1, 3),
    outOfArray(NOC, 0, 2), outOfArray(NOC, 1, 3), outOfArray(NOC, 2, 4), outOfArray(NOC, 3, 5),
    outOfArray(PLIO, 0, 0), outOfArray(PLIO, 1, 1), outOfArray(PLIO, 2, 2),
    outOfArray(PLIO, 3, 3), outOfArray(PLIO, 4, 4), outOfArray(PLIO, 5, 5)};
// clang-format on

} // namespace tessera::layouts
