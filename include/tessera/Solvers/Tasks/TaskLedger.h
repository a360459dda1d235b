// Which DMA tasks are certain to have ended, and so which descriptors can be written again.
// The C++ of a dynamic sequence holds this text too, so it uses only the C++17 standard library.
#ifndef TESSERA_TASK_LEDGER_2
#define TESSERA_TASK_LEDGER_2

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

namespace tessera_txn::v2 {

/// Follows the instructions of one launch. A channel is known by the address of its status
/// register. Its tasks run in order, so the end of one shows the end of all before it.
class TaskLedger {
public:
  /// Status bits that read 0 once fewer than 4, 2 and 1 tasks wait, and once none runs either.
  static constexpr uint32_t kRoom = 0x400000, kOneWaits = 0x600000, kNoneWaits = 0x700000,
                            kIdle = 0x78003C;

  /// One push onto a queue. The default stands for none.
  struct Start {
    uint32_t channel = 0;
    uint64_t number = 0; ///< Counts the channel's pushes from 1.
    uint64_t time = 0;   ///< Counts all pushes from 1.
  };
  /// The lower it is, the less likely a wait for the task's end is to block.
  using Risk = std::tuple<bool, bool, bool, int, uint64_t>;

  Start start(uint32_t channel, bool issuesToken) {
    Channel &state = channels[channel];
    ++state.started;
    if (issuesToken && state.countsTokens)
      state.tokens.push_back(state.started);
    return {channel, state.started, ++clock};
  }

  /// A sync takes the channel's oldest token.
  void takeToken(uint32_t channel) {
    Channel &state = channels[channel];
    lastWait = clock;
    if (state.tokens.empty())
      return;
    state.ended = std::max(state.ended, state.tokens.front());
    state.tokens.pop_front();
  }

  /// The channel may get pushes that are not reported, so its tokens no longer show anything.
  void loseCount(uint32_t channel) {
    channels[channel].countsTokens = false;
    channels[channel].tokens.clear();
  }

  /// A poll has seen these status bits at 0.
  void noteClear(uint32_t channel, uint32_t mask) {
    Channel &state = channels[channel];
    for (auto [bits, live] : {std::pair(kRoom, 4U), {kOneWaits, 2U}, {kNoneWaits, 1U}, {kIdle, 0U}})
      if ((mask & bits) == bits && state.started > live)
        state.ended = std::max(state.ended, state.started - live);
  }

  void reset(uint32_t channel) {
    channels[channel].ended = channels[channel].started;
    channels[channel].tokens.clear();
  }
  void resetAll() {
    for (auto &entry : channels)
      reset(entry.first);
  }

  bool hasEnded(Start task) const {
    return !task.number || task.number <= channels.at(task.channel).ended;
  }
  bool wasWaitedAfter(Start task) const { return task.time <= lastWait; }

  /// The status bits that show the task's end by reading 0. No mask says "at most 2 wait", so with
  /// three tasks behind it, this also waits for the first of those.
  uint32_t endMask(Start task) const {
    const int behind = tasksBehind(task);
    return behind == 0 ? kIdle : behind == 1 ? kNoneWaits : behind < 4 ? kOneWaits : kRoom;
  }

  Risk riskOf(Start task) const {
    if (hasEnded(task))
      return {};
    const int behind = tasksBehind(task);
    return {true, behind == 3, behind < 4 && !wasWaitedAfter(task), -behind, task.time};
  }

private:
  struct Channel {
    uint64_t started = 0;
    uint64_t ended = 0;
    std::deque<uint64_t> tokens; ///< The tasks whose tokens are outstanding.
    bool countsTokens = true;
  };

  int tasksBehind(Start task) const {
    return static_cast<int>(std::min<uint64_t>(channels.at(task.channel).started - task.number, 4));
  }

  std::map<uint32_t, Channel> channels;
  uint64_t clock = 0;
  uint64_t lastWait = 0;
};

/// The descriptor ids of a launch whose control flow decides which tasks are live.
class DescriptorPool {
public:
  struct Grant {
    uint64_t id = 0;
    /// Unless the mask is 0, a poll must see it clear in this channel's status before any write.
    uint32_t channel = 0;
    uint32_t mask = 0;
  };

  /// The lowest id that is returned. With `avoidsLive`, the lowest whose last task has ended, or
  /// else the one that is safest to wait for.
  std::optional<Grant> take(int tile, uint64_t first, uint64_t end, bool avoidsLive) {
    const auto risk = [&](uint64_t id) { return ledger.riskOf(slots[{tile, id}].lastUse); };
    std::optional<uint64_t> best;
    for (uint64_t id = first; id < end; ++id)
      if (!slots[{tile, id}].isTaken && (!best || (avoidsLive && risk(id) < risk(*best))))
        best = id;
    if (!best)
      return std::nullopt;
    const TaskLedger::Start last = std::exchange(slots[{tile, *best}], {true, {}}).lastUse;
    if (!avoidsLive || ledger.hasEnded(last))
      return Grant{*best};
    const uint32_t mask = ledger.endMask(last);
    ledger.noteClear(last.channel, mask);
    return Grant{*best, last.channel, mask};
  }

  /// False if the id is not taken. A chained one ran in the task of the id returned before it.
  bool giveBack(int tile, uint64_t id, bool isChained) {
    Slot &slot = slots[{tile, id}];
    if (isChained)
      slot.lastUse = lastReturned;
    lastReturned = slot.lastUse;
    return std::exchange(slot.isTaken, false);
  }

  void start(int tile, uint32_t channel, uint64_t firstId, bool issuesToken) {
    slots[{tile, firstId}].lastUse = ledger.start(channel, issuesToken);
  }

  TaskLedger ledger;

private:
  struct Slot {
    bool isTaken = false;
    TaskLedger::Start lastUse;
  };

  std::map<std::pair<int, uint64_t>, Slot> slots;
  TaskLedger::Start lastReturned;
};

} // namespace tessera_txn::v2
#endif
