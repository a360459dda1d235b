#include "Space.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tessera {

PackSpace::PackSpace(const PackProblem &problem)
    : bankBytes(problem.bankBytes()), free{{0, problem.memoryBytes}} {
  for (const PackItem &item : problem.items)
    if (item.address)
      take(*item.address, item.bytes);
}

int64_t PackSpace::largestStretch() const {
  int64_t largest = 0;
  for (const Stretch &stretch : free)
    largest = std::max(largest, stretch.bytes());
  return largest;
}

std::optional<int64_t> PackSpace::lowestFit(const PackItem &item, int64_t from,
                                            BankCrossing crossing) const {
  int64_t limit = INT64_MAX;
  if (item.bank) {
    from = std::max(from, *item.bank * bankBytes);
    limit = (*item.bank + 1) * bankBytes;
  }
  bool staysInOneBank = crossing == BankCrossing::Forbidden;
  if (staysInOneBank && item.bytes > bankBytes)
    return std::nullopt;
  const Stretch *first =
      llvm::partition_point(stretches(), [&](const Stretch &s) { return s.end <= from; });
  for (const Stretch &stretch : llvm::make_range(first, stretches().end())) {
    int64_t address = llvm::alignTo(std::max(from, stretch.begin), item.alignment);
    if (staysInOneBank && address % bankBytes + item.bytes > bankBytes)
      address = llvm::alignTo(address, bankBytes);
    if (address + item.bytes <= std::min(stretch.end, limit))
      return address;
  }
  return std::nullopt;
}

void PackSpace::take(int64_t address, int64_t bytes) {
  if (bytes == 0)
    return;
  auto home = llvm::partition_point(free, [&](const Stretch &s) { return s.end <= address; });
  Stretch below{home->begin, address};
  home->begin = address + bytes;
  if (home->bytes() == 0)
    home = free.erase(home);
  if (below.bytes() > 0)
    free.insert(home, below);
}

Packing startPacking(const PackProblem &problem) {
  Packing packing;
  for (const PackItem &item : problem.items)
    packing.push_back(item.address.value_or(item.bank.value_or(0) * problem.bankBytes()));
  return packing;
}

std::vector<int> unpinnedBySize(const PackProblem &problem) {
  std::vector<int> order;
  for (auto [index, item] : llvm::enumerate(problem.items))
    if (!item.address && item.bytes > 0)
      order.push_back(index);
  std::ranges::sort(order, {}, [&](int i) { return std::pair(-problem.items[i].bytes, i); });
  return order;
}

} // namespace tessera
