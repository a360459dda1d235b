#include "QueueDepth.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

#include <map>
#include <set>

using namespace mlir;

namespace tessera::sequence {
namespace {

/// Past these, a channel is taken to be full until it is reset.
constexpr int kMaxLoopRounds = 8;
constexpr size_t kMaxBacklogs = 64;

/// The outstanding tasks of one channel on one path. Only the latest can fill the queue.
struct Backlog {
  int latest = 0;
  unsigned tokenBits = 0; ///< Which of the latest issue a token, the oldest in bit 0.
  int64_t olderTokens = 0;
  bool hasRoom = false; ///< A poll has said so since the last push.
  bool isCounted = true;
  auto operator<=>(const Backlog &) const = default;

  static Backlog uncounted() { return {.latest = kTaskQueueDepth, .isCounted = false}; }
  bool mayBeFull() const { return latest == kTaskQueueDepth && !hasRoom; }

  void follow(const ChannelEvent &event) {
    if (event.kind == ChannelEvent::Push)
      push(event.issuesToken);
    else if (event.kind == ChannelEvent::Token)
      takeToken();
    else if (event.kind == ChannelEvent::Clear)
      noteClear(event.mask);
    else
      *this = {};
  }

  void push(bool issuesToken) {
    hasRoom = false;
    if (!isCounted)
      return;
    keepLatest(kTaskQueueDepth - 1);
    tokenBits |= unsigned{issuesToken} << latest++;
  }

  void takeToken() {
    if (!olderTokens && tokenBits)
      keepLatest(latest - std::countr_zero(tokenBits) - 1);
    olderTokens -= olderTokens > 0;
  }

  void noteClear(uint32_t mask) {
    const auto shows = [&](uint32_t bits) { return (mask & bits) == bits; };
    hasRoom |= shows(TaskLedger::kRoom);
    if (isCounted && shows(TaskLedger::kOneWaits))
      keepLatest(shows(TaskLedger::kIdle) ? 0 : shows(TaskLedger::kNoneWaits) ? 1 : 2);
  }

  void keepLatest(int count) {
    for (; latest > count; --latest, tokenBits >>= 1)
      olderTokens += tokenBits & 1;
  }
};

/// By status address, what each path leaves. A channel that is not listed is empty.
using Backlogs = std::map<uint32_t, std::set<Backlog>>;

std::set<Backlog> &backlogsOn(Backlogs &state, uint32_t channel) {
  auto known = state.find(channel);
  return known != state.end() ? known->second : state[channel] = {Backlog()};
}

/// Adds the paths of `other`. With `givesUp`, a channel that this would change is uncounted.
bool join(Backlogs &state, Backlogs other, bool givesUp) {
  for (uint32_t channel : llvm::make_first_range(state))
    backlogsOn(other, channel);
  bool changes = false;
  for (auto &[channel, backlogs] : other) {
    std::set<Backlog> &own = backlogsOn(state, channel);
    const size_t before = own.size();
    if (own.contains(Backlog::uncounted()))
      continue;
    own.merge(backlogs);
    if (own.size() == before)
      continue;
    changes = true;
    if (givesUp || own.size() > kMaxBacklogs)
      own = {Backlog::uncounted()};
  }
  return changes;
}

class OverflowSearch {
public:
  explicit OverflowSearch(const Device &device) : device(device) {}

  void follow(Region &region, Backlogs &state) {
    for (Operation &op : region.getOps()) {
      if (auto branch = dyn_cast<scf::IfOp>(op))
        followBranch(branch, state);
      else if (op.getNumRegions())
        followLoop(&op, state);
      else if (std::optional<ChannelEvent> event = channelEventOf(device, &op))
        followEvent(&op, *event, state);
    }
  }

  llvm::SetVector<Operation *> found;

private:
  void followBranch(scf::IfOp branch, Backlogs &state) {
    Backlogs otherwise = state;
    follow(branch.getThenRegion(), state);
    follow(branch.getElseRegion(), otherwise);
    join(state, std::move(otherwise), false);
  }

  /// The body runs any number of times.
  void followLoop(Operation *loop, Backlogs &state) {
    for (int round = 1;; ++round) {
      Backlogs after = state;
      for (Region &body : loop->getRegions())
        follow(body, after);
      if (!join(state, std::move(after), round >= kMaxLoopRounds))
        return;
    }
  }

  void followEvent(Operation *op, const ChannelEvent &event, Backlogs &state) {
    if (event.kind == ChannelEvent::Load)
      return state.clear();
    std::set<Backlog> &backlogs = backlogsOn(state, event.status);
    for (Backlog backlog : std::exchange(backlogs, {})) {
      if (event.kind == ChannelEvent::Push && backlog.mayBeFull())
        found.insert(op);
      backlog.follow(event);
      backlogs.insert(backlog);
    }
  }

  const Device &device;
};

/// The tasks that the configuration leaves waiting: a channel's first is running, not queued.
Backlogs staticBacklogsOf(aie::DeviceOp deviceOp) {
  std::map<uint32_t, int> starts;
  for (Operation &op : deviceOp.getOps())
    if (std::optional<TileCoord> tile =
            isDmaProgram(&op) ? coordOf(op.getOperand(0)) : std::nullopt)
      for (const ChannelView &view : channelsOf(&op))
        ++starts[statusAddressOf(deviceOp.getTarget(), *tile, view.channel)];
  Backlogs state;
  for (auto [channel, count] : starts)
    if (count > 1)
      state[channel] = {Backlog{.latest = std::min(count - 1, kTaskQueueDepth)}};
  return state;
}

} // namespace

Endpoint endpointOf(aiex::PushQueueOp push) {
  return {TileCoord(push.getColumn(), push.getRow()),
          DmaChannel(push.getDirection(), push.getChannel())};
}

SmallVector<Operation *> pushesThatMayOverflow(aie::RuntimeSequenceOp sequence) {
  auto deviceOp = sequence->getParentOfType<aie::DeviceOp>();
  if (deviceOp.getTarget().isAie1())
    return {};
  OverflowSearch search(deviceOp.getTarget());
  Backlogs state = staticBacklogsOf(deviceOp);
  search.follow(sequence.getBody(), state);
  return llvm::to_vector(search.found);
}

} // namespace tessera::sequence
