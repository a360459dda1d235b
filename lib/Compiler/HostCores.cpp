#include "HostCores.h"

#include "KernelChecks.h"
#include "KernelSources.h"
#include "RunNames.h"
#include "tessera/Analysis/CoreFootprint.h"
#include "tessera/Cores/Host/HostCore.h"
#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/UserNames.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Program/Processor.h"
#include "tessera/Support/Jobs.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Core/CoreModule.h"
#include "tessera/Toolchain/Host/Compiler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <deque>

using namespace mlir;

namespace tessera {
namespace {

/// The outcome of a job that ran on another thread.
template <typename T>
struct Built {
  T value;
  std::string error;

  void set(llvm::Expected<T> result) {
    if (llvm::Error problem = std::move(result).moveInto(value))
      error = llvm::toString(std::move(problem));
  }
};

struct LinkedCore {
  StringRef ir;
  std::vector<const host::KernelObject *> kernels;
  std::vector<std::string> stubs;
  auto operator<=>(const LinkedCore &other) const {
    return std::tuple(std::string_view(ir), kernels) <=>
           std::tuple(std::string_view(other.ir), other.kernels);
  }
};

struct Core : SimulatedCore {
  const CoreMemory *memory = nullptr;
  KernelSources sources;
  Built<std::string> *image = nullptr;
  CoreFootprint footprint;
};

class HostCoreBuilder {
public:
  HostCoreBuilder(const KernelOptions &options, Location anywhere, Arch arch)
      : options(options), anywhere(anywhere), arch(arch) {
    for (const std::string &source : options.sources)
      kernels[source];
  }

  LogicalResult addDevice(aie::DeviceOp device);
  FailureOr<HostCores> build();

private:
  LogicalResult compileKernels();
  LogicalResult reportMissing(Core &core, func::FuncOp function) const;
  LogicalResult refuseRivals(Core &core, func::FuncOp function) const;
  FailureOr<LinkedCore> programOf(Core &core);
  FailureOr<HostCore> bind(Core &core);

  const KernelOptions &options;
  Location anywhere;
  Arch arch;
  std::unique_ptr<host::Compiler> compiler;
  std::deque<CoreMemory> memories;
  std::vector<Core> cores;
  std::map<std::string, Built<host::KernelObject>> kernels;
  std::map<LinkedCore, Built<std::string>> programs;
  std::map<const Built<std::string> *, std::shared_ptr<const std::string>> images;
  KernelChecker checker;
};

LogicalResult HostCoreBuilder::addDevice(aie::DeviceOp device) {
  FailureOr<CoreMemory> memory = CoreMemory::of(device);
  if (failed(memory))
    return failure();
  auto lowered = lowerCoresForSimulator(device, memories.emplace_back(std::move(*memory)));
  if (failed(lowered))
    return failure();
  FootprintMeter meter(device);
  for (SimulatedCore &next : *lowered) {
    Core &core = cores.emplace_back(Core{std::move(next), &memories.back()});
    core.footprint = meter.measure(core.op);
    core.sources = kernelSourcesOf(core, options);
    for (const std::string &source : core.sources.files)
      kernels[source];
  }
  return success();
}

LogicalResult HostCoreBuilder::compileKernels() {
  const auto jobs = llvm::to_vector(llvm::make_pointer_range(kernels));
  runJobs(jobs.size(), options.jobs, "Compiling kernels", options.progress, [&](size_t index) {
    auto &[source, kernel] = *jobs[index];
    kernel.set(compiler->compileKernel(source, arch, options.flags));
    return true;
  });
  for (const auto &[source, kernel] : kernels)
    if (!kernel.error.empty())
      return emitError(anywhere, kernel.error);
  for (const auto &[source, kernel] : kernels)
    if (!kernel.value.warnings.empty())
      warnAt(anywhere, Warning::KernelWarning)
          << "the kernel '" << source << "' compiles with warnings:\n"
          << kernel.value.warnings;
  return success();
}

LogicalResult HostCoreBuilder::reportMissing(Core &core, func::FuncOp function) const {
  InFlightDiagnostic error = emitError(function.getLoc());
  error << describeCore(core.op) << " calls @" << function.getName() << ", ";
  const std::string mangled =
      llvm::formatv("_Z{0}{1}", function.getName().size(), function.getName());
  for (const std::string &source : core.sources.files)
    for (const StringRef symbol : kernels.at(source).value.definedSymbols.keys())
      if (symbol.starts_with(mangled))
        return error << "which '" << source
                     << "' defines as a C++ function; declare it extern \"C\"";
  if (!core.sources.files.empty())
    return error << "which is not defined in '" << llvm::join(core.sources.files, "' or '")
                 << (options.objects.empty() ? "'; give its source with --kernel FILE"
                                             : "'; name the file that defines it in link_with");
  error << "whose source is missing; ";
  if (const std::string usual = usualSourceOf(core); !usual.empty())
    error << "put '" << usual << "' beside the design, ";
  return error << "give it with --kernel FILE, or skip kernels with --stub-kernels";
}

LogicalResult HostCoreBuilder::refuseRivals(Core &core, func::FuncOp function) const {
  for (std::vector<std::string> rivals : core.sources.rivals) {
    std::erase_if(rivals, [&](const std::string &source) {
      return !kernels.at(source).value.definedSymbols.contains(function.getName());
    });
    if (rivals.size() > 1)
      return emitError(function.getLoc())
             << "@" << function.getName() << " is defined in '" << llvm::join(rivals, "' and '")
             << "', and link_with fits each; give only one, or put its folder in link_with";
  }
  return success();
}

FailureOr<LinkedCore> HostCoreBuilder::programOf(Core &core) {
  LinkedCore program{*core.ir};
  for (const std::string &source : core.sources.files)
    program.kernels.push_back(&kernels[source].value);
  for (func::FuncOp function : core.externals) {
    if (options.stubs)
      program.stubs.push_back(function.getName().str());
    else if (llvm::none_of(program.kernels, [&](const host::KernelObject *kernel) {
               return kernel->definedSymbols.contains(function.getName());
             }))
      return reportMissing(core, function);
    else if (failed(refuseRivals(core, function)))
      return failure();
  }
  const auto facts = llvm::map_to_vector(
      program.kernels, [](const host::KernelObject *kernel) { return &kernel->facts; });
  if (failed(checker.check(core, core.footprint, *core.memory, facts)))
    return failure();
  return program;
}

FailureOr<HostCore> HostCoreBuilder::bind(Core &core) {
  if (!core.image->error.empty())
    return core.op.emitError(core.image->error);
  const Device &device = deviceOf(core.op);
  std::shared_ptr<const std::string> &image = images[core.image];
  if (!image)
    image = std::make_shared<std::string>(std::move(core.image->value));

  auto binding = std::make_shared<host::CoreBinding>(image);
  for (auto [number, buffer] : llvm::enumerate(core.buffers)) {
    binding->buffers[host::bufferSymbol(number)] = {buffer->owner, buffer->address};
    binding->bufferNames.push_back(buffer->symbol);
  }
  binding->rings = core.rings;
  for (const Window &window : device.coreWindows(*coordOf(core.op.getTile())))
    for (const PlacedBuffer &buffer : core.memory->buffersOn(window.owner))
      binding->buffers[buffer.symbol] = {buffer.owner, buffer.address};
  llvm::append_range(binding->sites, llvm::map_range(core.sites, placeOf));
  if (llvm::Error error = host::checkBinding(*binding))
    return core.op.emitError(llvm::toString(std::move(error)));

  std::string identity =
      llvm::formatv("{0}{1}", llvm::xxh3_64bits(*image), *coordOf(core.op.getTile()));
  for (const auto &[name, place] : binding->buffers)
    identity += llvm::formatv("{0}{1}{2} ", name, place.owner, place.address);
  const uint64_t hash = llvm::xxh3_64bits(identity);
  // A word for each line of IR makes loading a program take about as long as it would.
  const size_t padding =
      std::min<size_t>(core.lines, device.spec(TileKind::Core).programBytes / kWordBytes / 2);
  return HostCore{core.op, binding, hash, sim::standInImage(hash, llvm::alignTo(padding, 4) + 1)};
}

FailureOr<HostCores> HostCoreBuilder::build() {
  if (cores.empty() && kernels.empty())
    return HostCores();
  if (llvm::Error error =
          host::Compiler::create(options.runtimeHeaders, options.cacheFolder).moveInto(compiler))
    return emitError(anywhere, llvm::toString(std::move(error)));
  if (options.sanitize)
    compiler->sanitize();
  std::string processor = host::kNativeProcessor.str();
  if (options.isPortable)
    if (llvm::Error error = host::portableProcessor().moveInto(processor))
      return emitError(anywhere, llvm::toString(std::move(error)));
  compiler->compileFor(processor);
  if (failed(compileKernels()))
    return failure();
  for (Core &core : cores) {
    FailureOr<LinkedCore> program = programOf(core);
    if (failed(program))
      return failure();
    core.image = &programs[*program];
  }
  const auto jobs = llvm::to_vector(llvm::make_pointer_range(programs));
  runJobs(jobs.size(), options.jobs, "Compiling cores", options.progress, [&](size_t index) {
    auto &[program, image] = *jobs[index];
    image.set(compiler->linkProgram(program.ir, program.kernels, program.stubs));
    return true;
  });

  HostCores result{{}, {compiler->kernelsCompiled(), compiler->programsCompiled()}};
  result.processorFeatures = host::featuresOf(processor);
  result.hasUnwatchedCode = !options.sanitize;
  for (const auto &[source, kernel] : kernels) {
    llvm::append_range(result.record.inputs, kernel.value.inputs);
    host::addFeatures(result.processorFeatures, kernel.value.traits.features);
    if (!options.isPortable)
      if (llvm::Error error = host::checkProcessorHas(kernel.value.traits.features))
        return emitError(anywhere) << "'" << source << "' " << llvm::toString(std::move(error));
    if (options.sanitize && !kernel.value.traits.isWatched) {
      emitRemark(anywhere, "the sanitizer cannot watch '" + source +
                               "', so it reports no unwritten memory; " +
                               (options.isPortable ? "" : "give the kernel's source, or ") +
                               "compile it with `tessera cc` and TESSERA_SANITIZE=1 set");
      result.hasUnwatchedCode = true;
    }
  }
  for (Core &core : cores) {
    FailureOr<HostCore> bound = bind(core);
    if (failed(bound))
      return failure();
    result.cores.push_back(std::move(*bound));
  }
  return result;
}

} // namespace

FailureOr<HostCores> buildHostCores(ArrayRef<aie::DeviceOp> devices, const KernelOptions &options) {
  aie::DeviceOp first = devices.front();
  HostCoreBuilder builder(options, UnknownLoc::get(first.getContext()), first.getTarget().arch);
  for (aie::DeviceOp device : devices)
    if (failed(builder.addDevice(device)))
      return failure();
  return builder.build();
}

} // namespace tessera
