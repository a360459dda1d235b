// For Options::untimed: moves the array only as far as each wait of the sequence needs.
#pragma once

#include "Control/Watchdog.h"
#include "Probes.h"
#include "Untimed/Network.h"

namespace tessera::sim {

class Skipper;

/// If each lock and each route has one giver and fixed takers, every timing does the same things
/// in another order. What a wait needs is then done under all of them, and the rest may be as late
/// as it is here. So a launch that loses or changes no task here does so under no timing.
class Puller final : public Watchdog, public LaunchProbe, public WriteProbe {
public:
  /// `skipper` may be null.
  Puller(Array &array, Skipper *skipper);

  /// A loader that leaves the real core idle, and has its program run here.
  CoreLoader divert(CoreLoader loader);

  Rest restForToken() override;
  std::vector<Finding> judge(const TokenWait &wait) override;
  std::vector<Finding> judge(const PollWait &wait) override;

  void launchBegins() override;
  void sequenceEnded() override;
  void arrayResets() override;
  void registerWritten(const Tile &tile, uint32_t offset, uint32_t old, uint32_t value) override;

private:
  /// Pulls a channel until `isOver`.
  void await(const Channel &channel, llvm::function_ref<bool()> isOver);
  /// Gives the network so many steps for `work`, and gives up if that is not enough.
  void allow(int64_t steps, llvm::function_ref<void()> work);
  void giveUp();

  Array &array;
  Skipper *skipper;
  std::map<TileCoord, CoreLoader> programs;
  Allowance allowance;
  std::optional<Network> network; ///< Made when it is first needed, since a launch may load first.
  int64_t stepsSinceLook = 0;
};

} // namespace tessera::sim
