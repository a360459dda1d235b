#include "Link.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::sim {

void Progress::open(Cycle now) {
  auto lag = static_cast<int64_t>(now - count);
  if (runs.empty() || runs.back().lag != lag)
    runs.push_back({count, lag});
  isOpen = true;
}

void Progress::close() {
  if (runs.back().first == count)
    runs.pop_back();
  isOpen = false;
}

Cycle Progress::timeOf(uint64_t index) const {
  if (index >= count && !isOpen)
    return kNever;
  for (const Run &run : llvm::reverse(runs))
    if (run.first <= index)
      return index + run.lag;
  return 0;
}

uint64_t Progress::firstLateWord(uint64_t index, int64_t lag) const {
  for (const Run &run : runs)
    if (run.lag > lag)
      return std::max(index, run.first);
  return isOpen ? index + kEndless : std::max(index, count);
}

void Progress::forgetBefore(uint64_t index) {
  size_t stale = 0;
  while (stale + 1 < runs.size() && runs[stale + 1].first <= index)
    ++stale;
  if (stale)
    runs.erase(runs.begin(), runs.begin() + stale);
}

Cycle Link::nextArrival() const {
  Cycle sent = written.timeOf(read.count);
  return sent == kNever ? kNever : sent + latency;
}

Cycle Link::nextRoom() const {
  if (written.count < capacity)
    return 0;
  Cycle freed = read.timeOf(written.count - capacity);
  return freed == kNever ? kNever : freed + 1;
}

uint64_t Link::readable(Cycle start) const {
  return written.firstLateWord(read.count, static_cast<int64_t>(start - read.count - latency)) -
         read.count;
}

uint64_t Link::writable(Cycle start) const {
  uint64_t oldest = written.count - std::min<uint64_t>(written.count, capacity);
  auto lag = static_cast<int64_t>(start - written.count + capacity - 1);
  return read.firstLateWord(oldest, lag) + capacity - written.count;
}

void Link::added(uint32_t words) {
  written.count += words;
  // A new route may raise the capacity; words that were read before it count as long gone.
  read.forgetBefore(written.count - std::min<uint64_t>(written.count, capacity));
}

void Link::markLast(Cycle end) {
  lasts.push_back(written.count - 1);
  lastPacketEnd = end;
}

void Link::dropped(uint32_t words) {
  read.count += words;
  written.forgetBefore(read.count);
  while (!lasts.empty() && lasts.front() < read.count)
    lasts.erase(lasts.begin());
}

void Link::push(Beat beat, Cycle now) {
  written.open(now);
  *data.append(1) = beat.word;
  added(1);
  written.close();
  if (beat.last)
    markLast(now + 1);
  tellReader(now);
}

Beat Link::peek() {
  fetch(1);
  return {data.front(), wordsToLast() == 1};
}

Beat Link::pop(Cycle now) {
  Beat beat = peek();
  read.open(now);
  data.take(1);
  dropped(1);
  read.close();
  tellWriter(now);
  return beat;
}

} // namespace tessera::sim
