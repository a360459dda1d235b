// The exact packer. Any packing stays legal when each item slides down as far as it can, so it is
// enough to choose an order and give each item the lowest address above the one before. Equal items
// are interchangeable, and of two orders of the same items only the one that ends lower matters.
#include "Space.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <map>
#include <random>

namespace tessera {
namespace {

/// In looks at a free stretch: a few tenths of a second.
constexpr int64_t kWorkPerBudget = 600;

/// Items that no rule tells apart.
struct AlikeItems {
  PackItem shape;
  BankCrossing crossing;
  std::vector<int> members;
  int left = 0;
  uint64_t key = 0; ///< The keys of the placed items add up to the name of that set.
};

struct Step {
  int64_t address;
  int group;
};

class PackSearch {
public:
  PackSearch(const PackProblem &problem, BankCrossing crossing);
  PackSearchResult run();

private:
  bool mayStillFit(int64_t from, int64_t unit) const;
  bool banksMayStillFit(int64_t from) const;
  std::vector<Step> stepsFrom(int64_t from);
  Packing packingOf(llvm::ArrayRef<Step> path);

  const PackProblem &problem;
  PackSpace space;
  std::vector<AlikeItems> groups; ///< Largest first.
  size_t itemCount = 0;
  int64_t coarsestAlignment = 1;
  int64_t work = 0;
};

} // namespace

/// Stands for the stretch that must stay free.
constexpr int kFreeStretch = -1;

PackSearch::PackSearch(const PackProblem &problem, BankCrossing crossing)
    : problem(problem), space(problem) {
  std::map<std::tuple<int64_t, int, std::optional<int>>, size_t> groupOf;
  for (int index : unpinnedBySize(problem)) {
    const PackItem &item = problem.items[index];
    auto [at, isNew] = groupOf.try_emplace({item.bytes, item.alignment, item.bank}, groups.size());
    if (isNew)
      groups.push_back({item, crossing});
    groups[at->second].members.push_back(index);
  }
  if (problem.freeBytes > 0)
    groups.push_back({{.bytes = problem.freeBytes}, BankCrossing::Allowed, {kFreeStretch}});
  std::ranges::sort(groups, {}, [](const AlikeItems &group) {
    return std::pair(-group.shape.bytes, group.members.front());
  });

  std::mt19937_64 keys; // The same on every run.
  for (AlikeItems &group : groups) {
    group.left = group.members.size();
    group.key = keys();
    itemCount += group.left;
    coarsestAlignment = std::max<int64_t>(coarsestAlignment, group.shape.alignment);
  }
}

/// For each size, the items at least that large need the stretches at least that large. Counting
/// the multiples of `unit` that items so aligned cover takes their padding into account.
bool PackSearch::mayStillFit(int64_t from, int64_t unit) const {
  int64_t neededUnits = 0;
  int64_t neededItems = 0;
  for (const AlikeItems &group : groups) {
    if (group.left == 0 || group.shape.alignment % unit != 0)
      continue;
    int64_t itemUnits = llvm::divideCeil(group.shape.bytes, unit);
    neededUnits += group.left * itemUnits;
    neededItems += group.left;
    int64_t units = 0;
    int64_t items = 0;
    for (const Stretch &stretch : space.stretches()) {
      int64_t begin = std::max(from, stretch.begin);
      if (stretch.end - begin < group.shape.bytes)
        continue;
      int64_t stretchUnits = llvm::divideCeil(stretch.end, unit) - llvm::divideCeil(begin, unit);
      units += stretchUnits;
      items += stretchUnits / itemUnits;
    }
    if (neededUnits > units || neededItems > items)
      return false;
  }
  return true;
}

bool PackSearch::banksMayStillFit(int64_t from) const {
  llvm::SmallVector<int64_t, 8> needed(problem.banks);
  for (const AlikeItems &group : groups)
    if (group.shape.bank)
      needed[*group.shape.bank] += group.left * group.shape.bytes;
  for (auto [bank, bytes] : llvm::enumerate(needed)) {
    int64_t begin = std::max<int64_t>(from, bank * problem.bankBytes());
    int64_t end = (bank + 1) * problem.bankBytes();
    for (const Stretch &stretch : space.stretches())
      bytes -= std::max<int64_t>(0, std::min(end, stretch.end) - std::max(begin, stretch.begin));
    if (bytes > 0)
      return false;
  }
  return true;
}

/// The items that may come next, the most promising last; none if the rest cannot fit.
std::vector<Step> PackSearch::stepsFrom(int64_t from) {
  work += (groups.size() + problem.banks) * (space.stretches().size() + 1);
  if (!mayStillFit(from, coarsestAlignment) || !mayStillFit(from, 1) || !banksMayStillFit(from))
    return {};
  std::vector<Step> steps;
  for (auto [index, group] : llvm::enumerate(groups)) {
    if (group.left == 0)
      continue;
    std::optional<int64_t> address = space.lowestFit(group.shape, from, group.crossing);
    if (!address)
      return {};
    steps.push_back({*address, static_cast<int>(index)});
  }
  // A step that jumps over room for a whole other item gains nothing by leaving that room empty.
  int64_t firstEnd = INT64_MAX;
  for (Step step : steps)
    firstEnd = std::min(firstEnd, step.address + groups[step.group].shape.bytes);
  llvm::erase_if(steps, [&](Step step) { return step.address >= firstEnd; });

  auto rank = [&](Step step) {
    return std::tuple(llvm::divideCeil(step.address, coarsestAlignment),
                      !groups[step.group].shape.bank, step.group);
  };
  llvm::sort(steps, [&](Step a, Step b) { return rank(a) > rank(b); });
  return steps;
}

Packing PackSearch::packingOf(llvm::ArrayRef<Step> path) {
  Packing packing = startPacking(problem);
  for (Step step : path) {
    AlikeItems &group = groups[step.group];
    if (int item = group.members[group.left++]; item != kFreeStretch)
      packing[item] = step.address;
  }
  return packing;
}

PackSearchResult PackSearch::run() {
  llvm::DenseMap<uint64_t, int64_t> lowestEndOfSet;
  std::vector<Step> path;
  std::vector<std::vector<Step>> untried{stepsFrom(0)};
  uint64_t placedSet = 0;
  while (path.size() < itemCount) {
    if (work > problem.budget * kWorkPerBudget)
      return {.gaveUp = true};
    if (untried.back().empty()) {
      if (path.empty())
        return {};
      AlikeItems &group = groups[path.back().group];
      ++group.left;
      placedSet -= group.key;
      path.pop_back();
      untried.pop_back();
      continue;
    }
    Step step = untried.back().back();
    untried.back().pop_back();
    AlikeItems &group = groups[step.group];
    int64_t end = step.address + group.shape.bytes;
    // The shift keeps clear of the keys that DenseMap reserves.
    int64_t &lowestEnd =
        lowestEndOfSet.try_emplace((placedSet + group.key) >> 1, INT64_MAX).first->second;
    if (end >= lowestEnd)
      continue;
    lowestEnd = end;
    --group.left;
    placedSet += group.key;
    path.push_back(step);
    untried.push_back(stepsFrom(end));
  }
  return {packingOf(path)};
}

PackSearchResult searchPacking(const PackProblem &problem, BankCrossing crossing) {
  return PackSearch(problem, crossing).run();
}

} // namespace tessera
