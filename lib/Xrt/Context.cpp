#include "Context.h"

#include "Failure.h"
#include "Files.h"
#include "tessera/Formats/Pdi.h"

#include "llvm/ADT/StringExtras.h"

namespace tessera::runtime {

Context::Context(xrt::device device, xrt::xclbin xclbin)
    : device(std::move(device)), xclbin(std::move(xclbin)) {
  const XclbinFile &file = stateOf(this->xclbin);
  const std::vector<XclbinPdi> &pdis = file.content.partition.pdis;
  adopt(file.name, file.content.payload, pdis.size());
  for (const auto &[index, pdi] : llvm::enumerate(pdis))
    images[imageOfXclbinPdi(index)] = {valueOf(readPdi(pdi.image), file.name + ": "),
                                       payload.designs[index]};
}

Context::Context(xrt::device device, xrt::elf elf)
    : device(std::move(device)), elf(std::move(elf)) {
  const ElfFile &file = stateOf(this->elf);
  const auto *full = std::get_if<FullElf>(&file.content);
  if (!full)
    fail("{0} holds only instructions; make the context from its xclbin, and give the ELF to "
         "xrt::ext::kernel as a module",
         file.name);
  adopt(file.name, full->payload, full->pdis.size());
  for (const auto &[pdi, names] : llvm::zip(full->pdis, payload.designs))
    images[pdi.first] = {valueOf(readPdi(pdi.second), file.name + ": "), names};
}

void Context::adopt(const std::string &name, const std::optional<Payload> &section,
                    size_t pdiCount) {
  if (!section)
    fail("{0} was built for an NPU, and this is Tessera's simulator; build it again with "
         "`aiecc --target=sim`, or with TESSERA_TARGET=sim set",
         name);
  payload = valueOf(host::decodePayload(*section), "cannot load " + name + ": ");
  if (payload.designs.size() != pdiCount)
    fail("{0} has {1} PDIs, but its simulator section describes {2}; build it again", name,
         pdiCount, payload.designs.size());

  const host::SimulatedNpu &present = stateOf(device).model;
  const host::SimulatedNpu needed = valueOf(host::SimulatedNpu::named(payload.device), name + ": ");
  if (present.isChosen && present.arch != needed.arch)
    fail("{0} was built for {1}, but the simulated device is {2}; run `eval \"$(tessera env --sim "
         "--device {3})\"`",
         name, payload.device, present.deviceName(), needed.deviceName());

  std::vector<std::string> missing;
  std::ranges::set_difference(payload.processorFeatures, host::hostProcessorFeatures(),
                              std::back_inserter(missing));
  if (!missing.empty() && !payload.programs.empty())
    fail("{0} was built on a processor with {1}, which this one lacks; build it and its kernels "
         "again here",
         name, llvm::join(missing, ", "));
  for (const host::StoredWarning &stored : payload.warnings) {
    const std::optional<Warning> warning = warningNamed(stored.name);
    const WarningLevel level = warning ? warnings.levelOf(*warning) : WarningLevel::Shown;
    const std::string text = stored.text + (warning ? warningTag(*warning, level) : "");
    if (level == WarningLevel::Fatal)
      fail("{0} was built with a warning that counts as an error: {1}", name, text);
    if (level == WarningLevel::Shown)
      print(text + "\n" + stored.notes);
  }
}

sim::Simulator Context::makeSimulator() const {
  const Device *target = Device::named(payload.device);
  if (!target)
    fail("the container names the unknown device '{0}'; build it again", payload.device);
  sim::Options options;
  if (llvm::Error error = sim::readCycleLimit(options))
    fail("{0}", llvm::toString(std::move(error)));
  sim::Simulator made = valueOf(sim::Simulator::create(*target, options));
  for (const auto &[hash, program] : payload.programs)
    made.addProgram(hash, [binding = std::make_shared<const host::CoreBinding>(program)](
                              sim::CoreServices &core) { return host::loadCore(binding, core); });
  for (const auto &[id, image] : images)
    made.addImage(id, image);
  return made;
}

sim::Outcome Context::launch(std::optional<uint32_t> image, const InstructionStream &stream,
                             sim::Launch launch) {
  if (const auto names = payload.sequences.find(host::outlineOf(stream));
      names != payload.sequences.end())
    launch.names = names->second;

  const std::scoped_lock lock(mutex);
  if (!simulator)
    simulator = makeSimulator();
  sim::Outcome outcome = image ? simulator->load(*image) : sim::Outcome();
  if (outcome.done()) {
    const std::vector<sim::Finding> ofLoading = std::move(outcome.warnings);
    outcome = simulator->launch(stream, launch);
    outcome.warnings.insert(outcome.warnings.begin(), ofLoading.begin(), ofLoading.end());
  }
  WarningGate gate(warnings);
  outcome.filter(gate);
  if (outcome.done())
    llvm::erase_if(outcome.warnings, [&](const sim::Finding &warning) {
      return !warning.isFatal && !warned.insert(warning.message).second;
    });
  else
    simulator.reset();
  return outcome;
}

void Context::warnOnce(Warning warning, const std::string &subject, const llvm::Twine &message) {
  const WarningLevel level = warnings.levelOf(warning);
  const std::string text = message.str() + warningTag(warning, level);
  if (level == WarningLevel::Fatal)
    fail("{0}", text);
  const std::scoped_lock lock(mutex);
  if (level == WarningLevel::Shown && warned.insert(subject).second)
    print("tessera: warning: " + text + "\n");
}

} // namespace tessera::runtime
