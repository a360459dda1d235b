// What the router has learnt from the hazards of its earlier routings.
#pragma once

#include "Nets.h"
#include "tessera/Solvers/Route/Deadlock.h"

#include <random>

namespace tessera::routing {

class Separation {
public:
  /// The seed picks among the rules that would each break a cycle.
  explicit Separation(unsigned seed = 0) : random(seed + 1), formsConvoys(seed % 2 == 0) {}

  /// Whether it has a rule that a safe routing might do without.
  bool hasGuessed() const { return guessed; }

  /// Adds rules against these hazards. Returns false if it had them all already.
  bool learn(const Hazards &hazards);

  /// Marks the nets with the rules, and appends the guide of each convoy.
  void applyTo(std::vector<Net> &nets) const;

private:
  /// `tried` has the rules under which the cycle arose.
  void breakCycle(llvm::ArrayRef<Stream> streams, llvm::ArrayRef<Hazards::Wait> cycle,
                  const Separation &tried);
  bool areApart(const Stream &a, const Stream &b) const;
  void keepApart(const Stream &a, const Stream &b);
  bool areInConvoy(const Stream &a, const Stream &b) const;
  void joinConvoy(const Stream &a, const Stream &b);

  std::minstd_rand random;
  bool formsConvoys;
  bool guessed = false;
  std::set<std::pair<StreamName, StreamName>> apart;
  std::map<StreamName, StreamName> convoyOf; ///< A convoy goes by the name of one member.
};

} // namespace tessera::routing
