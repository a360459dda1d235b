// What each instruction does to the array.
#include "Control/Sequencer.h"
#include "Tile.h"
#include "tessera/Device/AddressRole.h"

namespace tessera::sim {

namespace {
constexpr uint32_t kAddressHighMask = 0xFFFF;

/// Why a parameter cannot do what the host means by it, or "". A device would say nothing.
std::string flawOfUpdate(const Device &device, const UpdateRegister &update, uint64_t before,
                         uint64_t delta) {
  const AddressRole role = AddressRole::of(device, update.address);
  if (role.kind == AddressRole::Queue && update.function == UpdateFunction::Increment &&
      (delta - update.argument) & ~uint64_t{fields::task_queue::kRepeat.mask()})
    return "is no repeat count: that is from 0 to 255, and stored shifted left by 16";
  if (role.kind != AddressRole::Descriptor || !isShim(device.kindOf(role.tile)))
    return "";
  const auto isAt = [&](BdField field) {
    return role.offset == device.spec(role.tile).bdFieldOffset(role.descriptor, field);
  };
  if (isAt(BdField::Address) && delta % kWordBytes)
    return llvm::formatv("moves a transfer by {0} bytes, but an offset must be a multiple of {1}: "
                         "a device would round it down",
                         delta, kWordBytes);
  if (isAt(BdField::Length) && update.function == UpdateFunction::Multiply &&
      delta > UINT32_MAX - static_cast<uint32_t>(before))
    return "makes a transfer longer than 2^32 words; a length parameter cannot be negative";
  return "";
}
} // namespace

void Sequencer::fault(std::string message) {
  array.reporter.fault({Finding::Kind::Fault, std::move(message), array.reporter.instructionPlace});
}

std::optional<Sequencer::Target> Sequencer::targetOf(uint32_t address) {
  if (llvm::Error error = array.checkAddress(address)) {
    fault(llvm::toString(std::move(error)));
    return std::nullopt;
  }
  const auto [coord, offset] = array.device.splitAddress(address);
  return Target{&array.tile(coord), offset};
}

void Sequencer::execute(const Write &write) {
  if (std::optional<Target> target = targetOf(write.address))
    target->tile->write(target->offset, write.value);
}

void Sequencer::execute(const MaskWrite &write) {
  if (std::optional<Target> target = targetOf(write.address); target && write.mask)
    target->tile->write(target->offset, (target->tile->peek(target->offset) & ~write.mask) |
                                            (write.value & write.mask));
}

void Sequencer::execute(const BlockWrite &write) {
  const std::optional<Target> first = write.words.empty() ? std::nullopt : targetOf(write.address);
  if (!first || first->tile->writeMemory(first->offset, write.words))
    return;
  for (size_t i = 0; i < write.words.size() && !hasStopped(); ++i)
    execute(Write{static_cast<uint32_t>(write.address + i * kWordBytes), write.words[i]});
}

void Sequencer::execute(const MaskPoll &poll) {
  std::optional<Target> target = targetOf(poll.address);
  if (!target)
    return;
  polling = PollWait{poll, target->tile, target->offset};
  for (const Channel &channel : target->tile->channels)
    if (target->offset == target->tile->spec.statusOffset(*channel.unit.channel))
      polling->channel = &channel;
  array.noteProgress();
  phase = Phase::Poll;
}

void Sequencer::execute(const Sync &) {
  sendersChosen = 0;
  phase = Phase::ChooseSender;
}

void Sequencer::writeAddress(uint32_t address, uint64_t value) {
  execute(Write{address, static_cast<uint32_t>(value) & ~3U});
  execute(MaskWrite{address + kWordBytes, static_cast<uint32_t>(value >> 32), kAddressHighMask});
}

void Sequencer::execute(const AddressPatch &patch) {
  if (patch.argument >= kMaxHostBuffers)
    return fault(llvm::formatv("an address patch names argument {0}, but the limit is {1}",
                               patch.argument, kMaxHostBuffers - 1));
  uint64_t offset = patch.offsetBytes;
  if (patch.argument >= kBiasedArguments && offset >= kHostAddressBias)
    offset -= kHostAddressBias;
  writeAddress(patch.address, hostAddressOf(patch.argument) + offset);
}

void Sequencer::execute(const LoadPdi &load) {
  auto found = array.images.find(load.id);
  if (found == array.images.end())
    return fault(llvm::formatv("the sequence loads PDI {0}, which was not supplied", load.id));
  if (found->second == array.image)
    return;
  array.flush();
  array.launchProbes.tell(&LaunchProbe::arrayResets);
  array.reset();
  tokens.clear();
  array.image = found->second;
  array.useNamesOf(array.image);
  // The image's tasks come from its own source lines, not from this instruction.
  array.reporter.instructionPlace = {};
  apply(array.image->configuration, array.timing.sequencer.headStart);
}

void Sequencer::execute(const CreateScratchpad &create) {
  if (create.sizeBytes > kScratchpadWords * kWordBytes)
    return fault(llvm::formatv("the scratchpad is {0} bytes long, but the limit is {1}",
                               create.sizeBytes, kScratchpadWords * kWordBytes));
  scratchpad = hostScratchpad.vec();
  scratchpad.resize(llvm::divideCeil(create.sizeBytes, kWordBytes));
}

void Sequencer::execute(const UpdateRegister &update) {
  if (update.index >= scratchpad.size())
    return fault(
        llvm::formatv("the sequence reads scratchpad entry {0}, but the scratchpad has {1}",
                      update.index, counted(scratchpad.size(), "word")));
  std::optional<Target> low = targetOf(update.address);
  std::optional<Target> high = targetOf(update.address + kWordBytes);
  if (!low || !high)
    return;
  uint64_t entry = scratchpad[update.index];
  uint64_t delta = update.function == UpdateFunction::Multiply    ? entry * update.argument
                   : update.function == UpdateFunction::Increment ? entry + update.argument
                                                                  : entry - update.argument;
  uint64_t value = uint64_t{high->tile->peek(high->offset) & kAddressHighMask} << 32 |
                   low->tile->peek(low->offset);
  if (std::string flaw = flawOfUpdate(array.device, update, value, delta); !flaw.empty())
    return fault(
        llvm::formatv("scratchpad entry {0} is {1}, which {2}", update.index, entry, flaw));
  writeAddress(update.address, value + delta);
}

void Sequencer::execute(const OpaqueInstruction &opaque) {
  const uint32_t opcode = opaque.words.empty() ? 0 : opaque.words.front() & 0xFF;
  // It notes the controller's time for a profiler, and does nothing to the array.
  constexpr uint32_t kRecordTimer = 0x83;
  if (opcode == kRecordTimer)
    return;
  array.reporter.warn({Finding::Kind::Unmodelled,
                       llvm::formatv("an instruction with opcode {0:x2} is skipped, since its "
                                     "meaning is not confirmed",
                                     opcode),
                       array.reporter.instructionPlace});
}

} // namespace tessera::sim
