#include "Allocation.h"

#include "Printing.h"

namespace tessera::runtime {

static llvm::sys::OwningMemoryBlock mapPages(size_t size) {
  using llvm::sys::Memory;
  std::error_code error;
  llvm::sys::OwningMemoryBlock block(
      Memory::allocateMappedMemory(size, nullptr, Memory::MF_READ | Memory::MF_WRITE, error));
  if (error || block.allocatedSize() < size)
    fail("cannot allocate a buffer of {0} bytes", size);
  return block;
}

static bool overlap(Allocation::Range a, Allocation::Range b) {
  return std::max(a.begin(), b.begin()) < std::min(a.end(), b.end());
}

/// From the first byte that differs from its copy to the last, or empty.
static Allocation::Range changedPart(Allocation::Range range, const uint8_t *copy) {
  if (std::memcmp(range.data(), copy, range.size()) == 0)
    return {};
  // memcmp is far quicker than a loop, but does not tell where.
  constexpr size_t kStep = 256;
  size_t first = 0, end = range.size();
  while (end - first > kStep && std::memcmp(&range[first], copy + first, kStep) == 0)
    first += kStep;
  while (end - first > kStep && std::memcmp(&range[end - kStep], copy + end - kStep, kStep) == 0)
    end -= kStep;
  while (first < end && range[first] == copy[first])
    ++first;
  while (first < end && range[end - 1] == copy[end - 1])
    --end;
  return range.slice(first, end - first);
}

Allocation::Allocation(size_t size, void *memory)
    : ownBytes(memory ? llvm::sys::OwningMemoryBlock() : mapPages(size)), ownCopy(mapPages(size)),
      whole(static_cast<uint8_t *>(memory ? memory : ownBytes.base()), size),
      synced(static_cast<uint8_t *>(ownCopy.base())), isMapped(memory != nullptr) {}

Allocation::~Allocation() {
  const auto lost = std::ranges::find(results, false, &Result::isPassedOn);
  if (!isMapped || wasFetched || lost == results.end())
    return;
  try {
    lost->warner->warnOnce(
        Warning::UnsyncedBuffer, "results in " + lost->role,
        lost->role +
            " was written by a run, and is mapped but was never synced, so with an NPU the "
            "host may read stale data; call sync(XCL_BO_SYNC_BO_FROM_DEVICE) before reading it");
  } catch (const std::runtime_error &fatal) {
    print(llvm::Twine("tessera: error: ") + fatal.what() + "\n");
  }
}

void Allocation::forget(Range range) {
  for (size_t index = results.size(); index-- > 0;) {
    if (!overlap(results[index].range, range))
      continue;
    const Range old = results[index].range;
    if (old.end() > range.end()) {
      results.push_back(results[index]);
      results.back().range = {range.end(), old.end()};
    }
    if (old.begin() < range.begin())
      results[index].range = {old.begin(), range.begin()};
    else
      results.erase(results.begin() + index);
  }
}

/// A host that reads without waiting would otherwise get bytes that depend on the machine's load.
void Allocation::awaitRuns(Range range) {
  std::vector<std::shared_ptr<Command>> pending;
  {
    const std::scoped_lock lock(mutex);
    for (const Loan &loan : loans)
      if (overlap(loan.range, range) && !loan.command->hasEnded() && !loan.command->isOverdue)
        pending.push_back(loan.command);
  }
  for (const std::shared_ptr<Command> &command : pending)
    command->queue->wait(*command);
}

void Allocation::syncToDevice(Range range) {
  const std::scoped_lock lock(mutex);
  llvm::copy(range, copyOf(range));
  forget(range);
}

void Allocation::syncFromDevice(Range range) {
  awaitRuns(range);
  const std::scoped_lock lock(mutex);
  wasFetched = true;
  forget(range);
}

void Allocation::checkRead(Range range) {
  awaitRuns(range);
  const std::scoped_lock lock(mutex);
  for (const Result &result : results)
    if (overlap(result.range, range))
      result.warner->warnOnce(
          Warning::UnsyncedBuffer, "results in " + result.role,
          llvm::formatv(
              "{0} was written by a run and is read without a sync, first at byte {1}, so "
              "with an NPU the host may get stale data; call "
              "sync(XCL_BO_SYNC_BO_FROM_DEVICE) before reading it",
              result.role, std::max(result.range.begin(), range.begin()) - result.origin));
}

std::optional<size_t> Allocation::firstUnsyncedByte(Range range) {
  const std::scoped_lock lock(mutex);
  if (llvm::any_of(loans, [&](const Loan &loan) {
        return overlap(loan.range, range) && !loan.command->hasEnded();
      }))
    return std::nullopt;
  const Range changed = changedPart(range, copyOf(range));
  if (changed.empty())
    return std::nullopt;
  return changed.begin() - range.begin();
}

void Allocation::lend(Range range, std::shared_ptr<Command> command) {
  const std::scoped_lock lock(mutex);
  std::erase_if(loans, [](const Loan &loan) { return loan.command->hasEnded(); });
  loans.push_back({range, std::move(command)});
}

void Allocation::noteLaunch(Range range, const std::string &role,
                            const std::shared_ptr<Warner> &warner) {
  const std::scoped_lock lock(mutex);
  for (Result &result : results)
    result.isPassedOn |= overlap(result.range, range) && result.role != role;
  const Range changed = changedPart(range, copyOf(range));
  if (changed.empty())
    return;
  // What the device wrote needs no sync to reach a later run.
  llvm::copy(changed, copyOf(changed));
  forget(changed);
  results.push_back({changed, range.data(), role, warner});
}

} // namespace tessera::runtime
