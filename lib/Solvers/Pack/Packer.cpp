// The customary layouts, and the memory map that explains a failure.
#include "tessera/Solvers/Pack/Packer.h"

#include "Space.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <map>

namespace tessera {

std::optional<std::pair<int, int>> findOverlappingPins(const PackProblem &problem) {
  std::vector<std::pair<int64_t, int>> pins;
  for (auto [index, item] : llvm::enumerate(problem.items))
    if (item.address && item.bytes > 0)
      pins.emplace_back(*item.address, index);
  llvm::sort(pins);
  for (auto [lower, upper] : llvm::zip(pins, llvm::drop_begin(pins, !pins.empty())))
    if (lower.first + problem.items[lower.second].bytes > upper.first)
      return std::pair(lower.second, upper.second);
  return std::nullopt;
}

std::optional<Packing> packSequentially(const PackProblem &problem) {
  PackSpace space(problem);
  Packing packing = startPacking(problem);
  int64_t next = 0;
  for (int index : unpinnedBySize(problem)) {
    const PackItem &item = problem.items[index];
    std::optional<int64_t> address = space.lowestFit(item, next, BankCrossing::Allowed);
    if (!address)
      return std::nullopt;
    space.take(*address, item.bytes);
    packing[index] = *address;
    next = *address + item.bytes;
  }
  if (space.largestStretch() < problem.freeBytes)
    return std::nullopt;
  return packing;
}

/// For each bank, the first address above everything that is pinned in it.
static std::vector<int64_t> addressesAbovePins(const PackProblem &problem) {
  std::vector<int64_t> next;
  for (int bank = 0; bank < problem.banks; ++bank) {
    int64_t top = bank * problem.bankBytes();
    int64_t end = top + problem.bankBytes();
    for (const PackItem &item : problem.items)
      if (item.address && *item.address < end)
        top = std::max(top, *item.address + item.bytes);
    next.push_back(top);
  }
  return next;
}

std::optional<Packing> packByBank(const PackProblem &problem) {
  PackSpace space(problem);
  Packing packing = startPacking(problem);
  std::vector<int64_t> next = addressesAbovePins(problem);
  auto append = [&](int index, int bank) {
    const PackItem &item = problem.items[index];
    int64_t address = llvm::alignTo(next[bank], item.alignment);
    if (address + item.bytes > (bank + 1) * problem.bankBytes())
      return false;
    space.take(address, item.bytes);
    packing[index] = address;
    next[bank] = address + item.bytes;
    return true;
  };

  for (auto [index, item] : llvm::enumerate(problem.items))
    if (!item.address && item.bank && item.bytes > 0 && !append(index, *item.bank))
      return std::nullopt;
  int turn = 0;
  for (int index : unpinnedBySize(problem)) {
    bool isPlaced = problem.items[index].bank.has_value();
    for (int tries = 0; !isPlaced && tries < problem.banks; ++tries)
      isPlaced = append(index, turn++ % problem.banks);
    if (!isPlaced)
      return std::nullopt;
  }
  if (space.largestStretch() < problem.freeBytes)
    return std::nullopt;
  return packing;
}

std::string describeMemory(const PackProblem &problem, BankCrossing crossing) {
  std::multimap<int64_t, std::string> rows;
  auto addRow = [&](int64_t address, int64_t bytes, llvm::StringRef what) {
    if (bytes > 0)
      rows.emplace(address,
                   llvm::formatv("\n  {0:x5}..{1:x5}  bank {2}  {3,7} bytes  {4}", address,
                                 address + bytes - 1, address / problem.bankBytes(), bytes, what));
  };
  auto addHomeless = [&](int64_t bytes, llvm::StringRef what) {
    rows.emplace(problem.memoryBytes,
                 llvm::formatv("\n  {0,-24}  {1,7} bytes  {2}", "does not fit", bytes, what));
  };

  PackSpace space(problem);
  for (const PackItem &item : problem.items)
    if (item.address)
      addRow(*item.address, item.bytes, item.name + " (fixed)");
  std::vector<int> order = unpinnedBySize(problem);
  std::ranges::sort(order, {}, [&](int i) {
    return std::tuple(!problem.items[i].bank, -problem.items[i].bytes, i);
  });
  for (int index : order) {
    const PackItem &item = problem.items[index];
    std::string what = item.name;
    if (item.bank)
      what += llvm::formatv(" (must be in bank {0})", *item.bank);
    if (std::optional<int64_t> address = space.lowestFit(item, 0, crossing)) {
      space.take(*address, item.bytes);
      addRow(*address, item.bytes, what);
    } else {
      addHomeless(item.bytes, what);
    }
  }
  if (space.largestStretch() < problem.freeBytes)
    addHomeless(problem.freeBytes, "static data");
  for (const Stretch &stretch : space.stretches())
    addRow(stretch.begin, stretch.bytes(), "(free)");

  std::string map;
  for (const auto &[address, text] : rows)
    map += text;
  return map;
}

} // namespace tessera
