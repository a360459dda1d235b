#include "Design.h"

#include "Printing.h"
#include "tessera/Program/Processor.h"
#include "tessera/Program/ReadProgram.h"

namespace tessera::runtime {

static Program programIn(const XclbinFile &file) {
  return valueOf(readProgram(file.content, file.name));
}

static Program programIn(const ElfFile &file) {
  const auto *full = std::get_if<FullElf>(&file.content);
  if (!full)
    fail("{0} holds only instructions; make the context from its xclbin, and give the ELF to "
         "xrt::ext::kernel as a module",
         file.name);
  return valueOf(readProgram(*full, file.name));
}

Design::Design(const XclbinFile &file, const host::SimulatedNpu &present, Warner &warner)
    : program(programIn(file)), warner(warner) {
  admit(file.name, present);
}

Design::Design(std::shared_ptr<const ElfFile> file, const host::SimulatedNpu &present,
               Warner &warner)
    : elf(std::move(file)), program(programIn(*elf)), warner(warner) {
  admit(elf->name, present);
}

void Design::admit(const std::string &name, const host::SimulatedNpu &present) {
  if (!program.device && present.isChosen)
    program.device = Device::named(present.deviceName());
  needed =
      valueOf(host::SimulatedNpu::named(program.device ? program.device->name : ""), name + ": ");
  if (present.isChosen && present.arch != needed.arch)
    fail("{0} was built for {1}, but the simulated device is {2}; run `eval \"$(tessera env --sim "
         "--device {3})\"`",
         name, program.device->name, present.deviceName(), needed.deviceName());
  if (llvm::Error error = host::checkProcessorHas(program.processorFeatures))
    fail("{0} {1}", name, llvm::toString(std::move(error)));
  if (options.sanitize && program.hasUnwatchedCode)
    print("tessera: note: " + name +
          " has cores or kernels that were built without TESSERA_SANITIZE=1. The sanitizer sees "
          "none of their loads and stores, so it finds none of their overruns and races, and "
          "reports no unwritten memory at all; build the kernels and the design again with that "
          "variable set\n");
  for (const StoredWarning &stored : program.warnings) {
    const std::optional<Warning> warning = warningNamed(stored.name);
    const WarningLevel level = warning ? warner.policy.levelOf(*warning) : WarningLevel::Shown;
    const std::string text = stored.text + (warning ? warningTag(*warning, level) : "");
    if (level == WarningLevel::Fatal)
      fail("{0} was built with a warning that counts as an error: {1}", name, text);
    if (level == WarningLevel::Shown)
      print(text + "\n" + stored.notes);
  }
}

void Design::openSession() {
  sim::Options observed = options;
  if (!timelinePath.empty())
    observed.timeline = &timeline.emplace(timelinePath, program, mutex).observer();
  session.emplace(valueOf(Session::create(program, observed)));
  session->onOutput(printForCore);
}

void Design::settle(const Sequence &sequence) {
  const std::scoped_lock lock(settling);
  if (!program.device)
    if (llvm::Error error = settleDevice(program, sequence.stream, "the container"))
      fail("{0}", llvm::toString(std::move(error)));
}

sim::Outcome Design::launch(const Sequence &sequence, const HostBuffers &buffers,
                            llvm::ArrayRef<uint32_t> scratchpad) {
  const std::scoped_lock lock(mutex);
  if (!session)
    openSession();
  sim::Outcome outcome = session->launch(sequence, buffers, scratchpad);
  if (timeline)
    timeline->endLaunch();
  WarningGate gate(warner.policy);
  outcome.filter(gate);
  if (outcome.done()) {
    llvm::erase_if(outcome.warnings, [&](const sim::Finding &warning) {
      return !warning.isFatal && !warner.isNew(warning.message);
    });
  } else {
    session.reset();
    timeline.reset();
  }
  return outcome;
}

} // namespace tessera::runtime
