// Sorting packet ids into classes with a few ordered (mask, value) rules.
#pragma once

#include "tessera/Solvers/Route/Model.h"

#include "llvm/ADT/ArrayRef.h"

namespace tessera::routing {

/// One bit for each packet id.
using IdSet = uint32_t;

struct IdRule {
  int mask = 0;
  int value = 0;
  int idClass = 0;
};
using IdRules = llvm::SmallVector<IdRule, kRulesPerSlave>;

/// What a rule may do with the ids of no class.
enum class OtherIds : uint8_t { Exclude, MayMatch };

/// The shortest list of at most `limit` rules in which each id's first match is a rule of its own
/// class. The search is exact: no result means that no such list exists.
std::optional<IdRules> findRules(llvm::ArrayRef<IdSet> classes, int limit, OtherIds others);

IdSet idsMatching(llvm::ArrayRef<PacketRule> rules);

} // namespace tessera::routing
