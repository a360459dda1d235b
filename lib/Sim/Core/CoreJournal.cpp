#include "tessera/Sim/CoreJournal.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::sim {

void CoreJournal::publish() {
  if (!unpublished.empty()) {
    const std::lock_guard lock(mutex);
    llvm::append_range(published, unpublished);
    unpublished.clear();
    hasPublished.store(true, std::memory_order_release);
  }
  bound.store(time, std::memory_order_release);
}

llvm::ArrayRef<CoreJournal::Entry> CoreJournal::takeOver() {
  collected.clear();
  const std::lock_guard lock(mutex);
  collected.swap(published);
  hasPublished.store(false, std::memory_order_relaxed);
  return collected;
}

} // namespace tessera::sim
