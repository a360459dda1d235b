#include "Rules.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::routing {
namespace {

/// The ids that have each bit set.
constexpr IdSet kIdsWithBit[] = {0xAAAAAAAA, 0xCCCCCCCC, 0xF0F0F0F0, 0xFF00FF00, 0xFFFF0000};

constexpr IdSet idsMatching(int mask, int value) {
  IdSet ids = ~IdSet{0};
  for (int bit = 0; bit < 5; ++bit)
    if (mask >> bit & 1)
      ids &= value >> bit & 1 ? kIdsWithBit[bit] : ~kIdsWithBit[bit];
  return ids;
}

/// What each of the 3^5 distinct rules matches.
constexpr std::array<IdSet, 243> kCubes = [] {
  std::array<IdSet, 243> cubes{};
  int count = 0;
  for (int mask = 0; mask < kPacketIdCount; ++mask)
    for (int value = 0; value < kPacketIdCount; ++value)
      if ((value & mask) == value)
        cubes[count++] = idsMatching(mask, value);
  return cubes;
}();

IdRule tightestRule(IdSet ids, int idClass) {
  IdRule rule{0, 0, idClass};
  for (int bit = 0; bit < 5; ++bit) {
    bool ones = ids & kIdsWithBit[bit];
    bool zeros = ids & ~kIdsWithBit[bit];
    rule.mask |= (ones != zeros) << bit;
    rule.value |= (ones && !zeros) << bit;
  }
  return rule;
}

struct RuleSearch {
  llvm::ArrayRef<IdSet> classes;
  IdSet forbidden = 0;
  IdRules rules;

  /// The largest sets of `wanted` ids that one rule can take without any of `unwanted`.
  static llvm::SmallVector<IdSet> largestBites(IdSet wanted, IdSet unwanted) {
    IdRule whole = tightestRule(wanted, 0);
    if (!(idsMatching(whole.mask, whole.value) & unwanted))
      return {wanted};
    llvm::SmallVector<IdSet> bites;
    for (IdSet cube : kCubes) {
      IdSet bite = cube & wanted;
      if ((cube & unwanted) || llvm::any_of(bites, [&](IdSet other) { return !(bite & ~other); }))
        continue;
      llvm::erase_if(bites, [&](IdSet other) { return !(other & ~bite); });
      bites.push_back(bite);
    }
    return bites;
  }

  bool extend(IdSet unmatched, int slots) {
    if (unmatched == 0)
      return true;
    int classesLeft = llvm::count_if(classes, [&](IdSet ids) { return ids & unmatched; });
    if (classesLeft > slots)
      return false;
    for (auto [idClass, ids] : llvm::enumerate(classes)) {
      IdSet wanted = ids & unmatched;
      if (wanted == 0)
        continue;
      for (IdSet bite : largestBites(wanted, forbidden | (unmatched & ~ids))) {
        rules.push_back(tightestRule(bite, idClass));
        if (extend(unmatched & ~bite, slots - 1))
          return true;
        rules.pop_back();
      }
    }
    return false;
  }
};

} // namespace

std::optional<IdRules> findRules(llvm::ArrayRef<IdSet> classes, int limit, OtherIds others) {
  IdSet all = 0;
  for (IdSet ids : classes)
    all |= ids;
  RuleSearch search{classes, others == OtherIds::Exclude ? ~all : 0, {}};
  for (int slots = classes.size(); slots <= limit; ++slots)
    if (search.extend(all, slots))
      return search.rules;
  return std::nullopt;
}

IdSet idsMatching(llvm::ArrayRef<PacketRule> rules) {
  IdSet ids = 0;
  for (const PacketRule &rule : rules)
    ids |= idsMatching(rule.mask, rule.value);
  return ids;
}

} // namespace tessera::routing
