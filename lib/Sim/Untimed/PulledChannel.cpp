#include "Untimed/PulledChannel.h"

#include "Tile.h"

namespace tessera::sim {

PulledChannel::PulledChannel(Allowance &allowance, Handovers &locks, Channel &channel)
    : Part(allowance), locks(locks), channel(channel) {
  // Whoever waits for a lock must know whom to pull, so the locks are claimed now.
  llvm::SmallVector<int, 8> ids;
  if (!channel.isIdle())
    channel.tile.descriptors.chain(channel.state().task.firstBd, ids);
  for (int id : ids)
    if (!legOf(id))
      allowance.revoke();
}

void PulledChannel::feed(PulledChannel &receiver, int64_t capacity) {
  follow(receiver, capacity);
  receiver.follow(*this, 0);
  receiver.sender = this;
  isConnected = receiver.isConnected = true;
}

std::optional<PulledChannel::Leg> PulledChannel::legOf(int id) {
  const Transfer &transfer = channel.tile.descriptors.transfer(id);
  const auto claim = [&](int lockId, bool gives) {
    const std::optional<LockRef> lock = channel.lockNamed(lockId);
    return lock ? locks.claim(*lock, *this, gives) : nullptr;
  };
  Leg made{.id = id, .words = transfer.length};
  if (transfer.acquires) {
    made.taken = claim(transfer.acquireId, /*gives=*/false);
    made.takes = -transfer.acquireValue;
    if (!made.taken || made.takes <= 0)
      return std::nullopt;
  }
  if (transfer.releaseValue) {
    made.given = claim(transfer.releaseId, /*gives=*/true);
    made.gives = transfer.releaseValue;
    if (!made.given || made.gives < 0)
      return std::nullopt;
  }
  return made;
}

bool PulledChannel::isCurrentPlain() {
  const ChannelState &state = channel.state();
  const uint32_t control =
      channel.tile.stored(channel.tile.spec.controlOffset(*channel.unit.channel));
  return !(control & ~fields::channel_control::kControllerId.mask()) &&
         state.phase == ChannelState::Phase::Acquiring && state.current.length &&
         !state.current.header && channel.passData();
}

bool PulledChannel::fetch() {
  const ChannelState &state = channel.state();
  if (state.phase == ChannelState::Phase::Idle)
    return false;
  if (!isConnected)
    return allowance.revoke();
  legs.clear();
  for (;;) {
    const std::optional<Leg> read = isCurrentPlain() ? legOf(state.bd) : std::nullopt;
    if (!read || (state.task.loops && channel.tile.descriptors.iterates(state.bd)))
      return allowance.revoke();
    legs.push_back(*read);
    if (!state.task.loops ||
        llvm::is_contained(llvm::map_range(legs, std::mem_fn(&Leg::id)), state.current.next))
      break;
    channel.load(state.current.next);
  }
  if (state.task.loops)
    for (Leg &each : legs)
      each.next =
          &*std::ranges::find(legs, channel.tile.descriptors.transfer(each.id).next, &Leg::id);
  leg = &legs.front();
  return true;
}

bool PulledChannel::open() {
  if ((!leg && !fetch()) || (leg->taken && !leg->taken->take(leg->takes)))
    return false;
  opened += leg->words;
  isOpen = true;
  return true;
}

bool PulledChannel::close() {
  for (const Peer &peer : peers)
    while (peer.end->opened + peer.lead < opened)
      if (!peer.end->pull())
        return false;
  // Its last word has arrived, so the sender's transfer has ended under every timing.
  if (sender && sender->isOpen && sender->opened == opened && !sender->leg->next)
    sender->pull();
  if (leg->given && !leg->given->give(leg->gives))
    return allowance.revoke();
  isOpen = false;
  leg = leg->next;
  if (leg)
    return true;
  const ChannelState &state = channel.state();
  if (allowance.isDraining && !(state.task.isStatic && state.queue.empty()))
    return allowance.revoke();
  channel.showProgress(state.current.length);
  channel.leaveDescriptor();
  return true;
}

int64_t PulledChannel::reach() const {
  int64_t words = INT64_MAX;
  for (const Peer &peer : peers)
    words = std::min(words, peer.end->opened + peer.lead);
  return words;
}

void PulledChannel::publish() {
  // The real link would have to hold what waits for an idle shim.
  const bool isOffered =
      sender && channel.isIdle() && isShim(channel.tile.spec.kind) && reach() > opened;
  if (isOffered || channel.intake.size())
    allowance.revoke();
  if (leg && leg->next)
    channel.load(leg->id);
  if (isOpen)
    channel.showProgress(reach() - (opened - leg->words));
}

void PulledChannel::addTo(State &state) {
  if (isConnected)
    state.add(isOpen, leg && leg->next ? leg->id : -1, sender ? sender->opened - opened : 0);
}

} // namespace tessera::sim
