// Gives addresses to the things that share one tile's data memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tessera {

/// A buffer or a stack.
struct PackItem {
  std::string name;
  int64_t bytes = 0;
  int alignment = 1; ///< Of an address that the packer chooses.
  std::optional<int64_t> address;
  std::optional<int> bank;
};

struct PackProblem {
  int64_t memoryBytes = 0;
  int banks = 1;
  std::vector<PackItem> items;
  /// One stretch of this size stays free, for static data.
  int64_t freeBytes = 0;
  /// Limits the work of searchPacking.
  int64_t budget = 100'000;

  int64_t bankBytes() const { return memoryBytes / banks; }
};

/// One address per item.
using Packing = std::vector<int64_t>;

/// Two items with given addresses that overlap, the lower first. The functions below take
/// problems without such a pair, whose pins lie inside the memory.
std::optional<std::pair<int, int>> findOverlappingPins(const PackProblem &problem);

/// The customary `basic-sequential` layout: largest first and upward, stepping over pins. Fails
/// if that leaves an item outside its bank.
std::optional<Packing> packSequentially(const PackProblem &problem);

/// The customary `bank-aware` layout: largest first, dealt to the banks in rotation.
std::optional<Packing> packByBank(const PackProblem &problem);

enum class BankCrossing : uint8_t { Allowed, Forbidden };

struct PackSearchResult {
  std::optional<Packing> packing;
  /// The search stopped at its work limit, so a packing may exist although none was found.
  bool gaveUp = false;
};

/// Finds a packing whenever one exists, within the problem's budget.
PackSearchResult searchPacking(const PackProblem &problem, BankCrossing crossing);

/// A table of the pins, and of as many other items as fit around them, followed by the rest.
std::string describeMemory(const PackProblem &problem, BankCrossing crossing);

} // namespace tessera
