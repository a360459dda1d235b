#include "Mover.h"

#include "Array.h"

namespace tessera::sim {

Mover::Mover(Array &array)
    : Agent(array.scheduler), array(array), longestRun(array.options.wordByWord ? 1 : kLongestRun) {
}

void Mover::step() {
  bool wasMoving = moving;
  if (moving)
    stop();
  if (!inBurst())
    proceed();
  if (inBurst()) {
    if (array.options.arbitratesBanks && earliestStart() <= now()) [[unlikely]]
      askForTurn();
    if (earliestStart() <= now())
      start();
    plan();
  }
  if (wasMoving || moving)
    tellNeighbours();
  stepped();
}

void Mover::streamChanged() {
  if (inBurst())
    plan();
}

void Mover::passOn(uint32_t words) {
  input->fetch(words);
  while (words > 0) {
    const WordQueue::Piece piece = input->data.take(words);
    words -= piece.words.size();
    transfer(piece.words.data(), nullptr, piece.words.size());
    for (Link *output : outputs)
      output->data.append(piece);
  }
}

void Mover::flush() {
  if (!moving || flushedUntil == now())
    return;
  auto words = static_cast<uint32_t>(now() - flushedUntil);
  flushedUntil = now();
  if (input)
    passOn(words);
  else
    transfer(nullptr, outputs.front()->data.append(words), words);
  for (Link *output : outputs)
    output->added(words);

  endedAtLast = tlast == Tlast::Follow && input->wordsToLast() == words;
  remaining = endedAtLast ? 0 : remaining - words;
  if (input)
    input->dropped(words);
  if (endedAtLast || (tlast == Tlast::Mark && !inBurst()))
    for (Link *output : outputs)
      output->markLast(now());
}

void Mover::interrupt() {
  if (moving) {
    stop();
    tellNeighbours();
    scheduleAt(now());
  } else if (inBurst()) {
    scheduleAt(now());
  }
}

void Mover::connect(Link *link) {
  outputs.clear();
  if (link) {
    outputs.push_back(link);
    link->writer = this;
  }
}

void Mover::beginBurst(uint64_t words, Tlast mode) {
  remaining = words;
  tlast = mode;
  endedAtLast = false;
}

void Mover::cancelBurst() {
  interrupt();
  remaining = 0;
}

Cycle Mover::earliestStart() const {
  if (isHeld || (!input && outputs.empty()))
    return kNever;
  Cycle when = std::max({now(), heldUntil, input ? input->nextArrival() : 0});
  for (const Link *output : outputs)
    when = std::max(when, output->nextRoom());
  return when;
}

void Mover::start() {
  moving = true;
  flushedUntil = now();
  runDeadline =
      now() + (mayLoop && longestRun > 1 ? std::max<uint64_t>(input->size(), 1) : longestRun);
  if (input)
    input->read.open(now());
  for (Link *output : outputs)
    output->written.open(now());
}

void Mover::stop() {
  flush();
  moving = false;
  if (input)
    input->read.close();
  for (Link *output : outputs)
    output->written.close();
}

void Mover::plan() {
  if (!moving)
    return scheduleAt(earliestStart());
  uint64_t words = std::min(remaining, runDeadline - flushedUntil);
  if (input)
    words = std::min(words, input->readable(flushedUntil));
  if (tlast == Tlast::Follow)
    words = std::min(words, input->wordsToLast());
  for (const Link *output : outputs)
    words = std::min(words, output->writable(flushedUntil));
  scheduleAt(flushedUntil + words);
}

void Mover::tellNeighbours() {
  if (input)
    input->tellWriter(now());
  for (Link *output : outputs)
    output->tellReader(now());
}

void PacketSender::send(uint32_t header, llvm::ArrayRef<uint32_t> payload) {
  if (!backlog())
    wakeBy(now() + 1);
  words.push_back(payload.size() + 1);
  words.push_back(header);
  llvm::append_range(words, payload);
}

void PacketSender::proceed() {
  if (sent >= backlog()) {
    words.erase(words.begin(), words.begin() + sent);
    sent = 0;
  }
  if (backlog())
    beginBurst(words[sent++], Tlast::Mark);
}

void PacketSender::transfer(const uint32_t *from, uint32_t *to, uint32_t count) {
  std::copy_n(&words[sent], count, to);
  sent += count;
}

void WordSink::step() {
  readyAt = now() + 1;
  if (link.nextArrival() <= now())
    take(link.pop(now()));
  streamChanged();
}

void WordSink::streamChanged() { scheduleAt(std::max({link.nextArrival(), readyAt, now()})); }

} // namespace tessera::sim
