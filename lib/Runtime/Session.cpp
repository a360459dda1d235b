#include "tessera/Runtime/Session.h"

#include "tessera/Cores/Host/HostCore.h"
#include "tessera/Cores/Machine/MachineCore.h"
#include "tessera/Cores/Skeleton/Interpreter.h"
#include "tessera/Program/Processor.h"
#include "tessera/Program/ProgramStore.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

namespace tessera {
namespace {

/// A lost task is wrong data even if nothing waits for it.
void promoteLostTask(sim::Outcome &outcome) {
  const auto lost = llvm::find_if(outcome.warnings, [](const sim::Finding &each) {
    return each.kind == sim::Finding::Kind::LostTask && !each.harmsOnlyTrace;
  });
  if (!outcome.done() || lost == outcome.warnings.end())
    return;
  outcome.status = sim::Outcome::Status::Fault;
  outcome.report = {*lost};
  outcome.warnings.erase(lost);
}

sim::CoreLoader hostLoaderOf(HostCode binding,
                             const std::function<void(llvm::StringRef)> &handler) {
  return [binding = std::move(binding), &handler](sim::CoreServices &core) {
    return host::loadCore(binding, core, [&handler](llvm::StringRef text) {
      if (handler)
        handler(text);
    });
  };
}

} // namespace

Session::Session(const Program &program, sim::Simulator simulator, bool hasData)
    : program(&program), hasData(hasData), simulator(std::move(simulator)) {}

sim::CoreLoader Session::loaderOf(const CoreCode &code, check::Conditions *conditions) const {
  if (const auto *binding = std::get_if<HostCode>(&code))
    return hostLoaderOf(*binding, *output);
  if (conditions)
    return check::interpret(std::get<SkeletonCode>(code), *conditions);
  return [](sim::CoreServices &) -> llvm::Expected<std::unique_ptr<sim::CoreProgram>> {
    return makeError("its program is a skeleton, which only a check can run");
  };
}

llvm::Expected<Session> Session::create(const Program &program, const sim::Options &options,
                                        check::Conditions *conditions) {
  if (!program.processorFeatures.empty())
    if (llvm::Error error = host::checkProcessorHas(program.processorFeatures))
      return makeError("the program {0}", llvm::toString(std::move(error)));
  if (!program.device)
    return makeError("the program does not tell its device; call settleDevice with its stream");
  sim::Options complete = options;
  if (!complete.machineLoader && !options.countsOnly)
    complete.machineLoader = machine::machineLoader();
  llvm::Expected<sim::Simulator> simulator = sim::Simulator::create(*program.device, complete);
  if (!simulator)
    return simulator.takeError();
  Session session(program, std::move(*simulator), !options.countsOnly);
  for (const auto &[hash, code] : program.cores)
    session.simulator.addProgram(hash, session.loaderOf(code, conditions));
  *session.hasUnwatchedCode = program.hasUnwatchedCode;
  if (session.hasData)
    session.simulator.setProgramFinder(
        [&handler = *session.output, &isUnwatched = *session.hasUnwatchedCode](
            uint64_t hash) -> llvm::Expected<sim::CoreLoader> {
          llvm::Expected<Program> stored = findStoredCore(hash);
          if (!stored)
            return stored.takeError();
          if (llvm::Error error = host::checkProcessorHas(stored->processorFeatures))
            return makeError("the one in the cache {0}", llvm::toString(std::move(error)));
          isUnwatched |= stored->hasUnwatchedCode;
          return hostLoaderOf(std::get<HostCode>(stored->cores.at(hash)), handler);
        });
  for (const auto &[id, image] : program.images) {
    sim::Image loadable{image.configuration, image.names};
    for (const auto &[tile, code] : image.cores)
      loadable.cores[tile] = session.loaderOf(code, conditions);
    session.simulator.addImage(id, std::move(loadable));
  }
  return session;
}

sim::Outcome Session::launch(const Sequence &sequence, const HostBuffers &buffers,
                             llvm::ArrayRef<uint32_t> scratchpad) {
  start(sequence, buffers, scratchpad);
  return finish();
}

void Session::start(const Sequence &sequence, const HostBuffers &buffers,
                    llvm::ArrayRef<uint32_t> scratchpad) {
  running = &sequence;
  namingImage = sequence.image;
  loading = loadFor(sequence);
  bind(sequence, buffers);
  request->scratchpad = scratchpad.empty() ? sequence.scratchpad : scratchpad.vec();
  request->names = sequence.places;
  if (loading.done())
    simulator.start(sequence.stream, *request);
}

sim::Outcome Session::loadFor(const Sequence &sequence) {
  const std::vector<Instruction> &instructions = sequence.stream.instructions;
  const bool loadsItself =
      !instructions.empty() && std::holds_alternative<LoadPdi>(instructions.front());
  const std::optional<uint32_t> wanted = loadsItself ? std::nullopt : sequence.image;
  if (std::exchange(loadedImage, wanted) == wanted || !wanted)
    return {};
  sim::Outcome outcome = simulator.load(*wanted);
  if (!outcome.done())
    loadedImage.reset();
  return outcome;
}

void Session::bind(const Sequence &sequence, const HostBuffers &buffers) {
  std::vector<sim::HostBuffer> &bound = request->buffers;
  bound.clear();
  for (OwnBuffer &own : llvm::make_second_range(ownBuffers))
    own.original = {};
  const auto slot = [&](size_t number) -> sim::HostBuffer & {
    bound.resize(std::max(bound.size(), number + 1));
    return bound[number];
  };
  // No patch can name a later one.
  for (const auto &[number, buffer] : buffers)
    if (number < kMaxArguments)
      slot(number) = buffer;
  for (const auto &[number, argument] : sequence.arguments) {
    if (!hasData)
      slot(number).declaredBytes = sequence.declaredBytes(number);
    if (argument.content.empty() || buffers.contains(number))
      continue;
    const llvm::StringRef packets = bytesOf(argument.content);
    ownBuffers[number].bytes.assign(packets.begin(), packets.end());
    slot(number).bytes = ownBuffers[number].bytes;
    slot(number).name = "control packets";
  }
  if (hasData)
    makeRoomForTrace(sequence);
}

void Session::makeRoomForTrace(const Sequence &sequence) {
  std::vector<sim::HostBuffer> &bound = request->buffers;
  const auto regions = llvm::make_filter_range(sequence.traceRegions, fitsHostBuffer);
  std::map<unsigned, uint64_t> needed;
  for (const TraceRegion &region : regions)
    needed[region.argument] = std::max(needed[region.argument], region.offset + region.bytes);
  for (const auto [number, bytes] : needed) {
    bound.resize(std::max<size_t>(bound.size(), number + 1));
    if (bound[number].bytes.size() >= bytes)
      continue;
    OwnBuffer &own = ownBuffers[number];
    // What earlier launches traced stays, as it would in a buffer of the host's.
    std::vector<uint8_t> longer = own.bytes;
    longer.resize(bytes);
    llvm::copy(bound[number].bytes, longer.begin());
    own.original = bound[number].bytes.data() == own.bytes.data() ? llvm::MutableArrayRef<uint8_t>()
                                                                  : bound[number].bytes;
    own.bytes = std::move(longer);
    bound[number].bytes = own.bytes;
  }
  for (const TraceRegion &region : regions)
    bound[region.patchedAs] = bound[region.argument];
}

std::optional<sim::Outcome> Session::runUntil(llvm::function_ref<bool()> condition) {
  if (!running)
    return sim::Outcome{sim::Outcome::Status::Fault,
                        {{sim::Finding::Kind::Fault, "no launch is under way; start one first"}}};
  if (!loading.done())
    return conclude(std::exchange(loading, {}));
  // A buffer that was lengthened for a trace stands in for the caller's, who may use that in a
  // pause.
  for (OwnBuffer &own : llvm::make_second_range(ownBuffers))
    llvm::copy(own.original, own.bytes.begin());
  std::optional<sim::Outcome> outcome = simulator.runUntil(condition);
  for (const OwnBuffer &own : llvm::make_second_range(ownBuffers))
    std::copy_n(own.bytes.begin(), own.original.size(), own.original.begin());
  if (!outcome)
    return std::nullopt;
  outcome->warnings.insert(outcome->warnings.begin(), loading.warnings.begin(),
                           loading.warnings.end());
  return conclude(std::move(*outcome));
}

sim::Outcome Session::conclude(sim::Outcome outcome) {
  running = nullptr;
  // What such code has written looks unwritten.
  if (*hasUnwatchedCode)
    llvm::erase_if(outcome.warnings, [](const sim::Finding &warning) {
      return warning.kind == sim::Finding::Kind::Uninitialised;
    });
  promoteLostTask(outcome);
  return outcome;
}

std::vector<uint32_t> Session::capture(const TraceRegion &region) const {
  if (region.argument >= request->buffers.size())
    return {};
  const llvm::ArrayRef<uint8_t> whole = request->buffers[region.argument].bytes;
  const llvm::ArrayRef<uint8_t> traced =
      whole.drop_front(std::min<uint64_t>(region.offset, whole.size())).take_front(region.bytes);
  std::vector<uint32_t> words(traced.size() / kWordBytes);
  std::copy_n(traced.data(), words.size() * kWordBytes, reinterpret_cast<uint8_t *>(words.data()));
  return words;
}

} // namespace tessera
