// What the router has learnt from the hazards of its earlier routings.
#pragma once

#include "RoutingNets.h"
#include "tessera/Solvers/RoutingDeadlock.h"

namespace tessera::routing {

class Separation {
public:
  /// Adds rules against these hazards. Returns false if it had them all already.
  bool learn(const Hazards &hazards);

  /// Marks the nets with the rules, and appends the guide of each convoy.
  void applyTo(std::vector<Net> &nets) const;

private:
  bool keepApart(const Stream &a, const Stream &b);
  bool joinConvoy(const Stream &a, const Stream &b);

  std::set<std::pair<StreamName, StreamName>> apart;
  std::map<StreamName, StreamName> convoyOf; ///< A convoy goes by the name of one member.
};

} // namespace tessera::routing
