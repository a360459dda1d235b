#include "HostCores.h"

#include "RunNames.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Driver/CommandLine.h"
#include "tessera/Host/Compiler.h"
#include "tessera/Host/HostCore.h"
#include "tessera/Host/Symbols.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/CoreFootprint.h"
#include "tessera/Targets/CoreModule.h"
#include "tessera/Toolchain/Jobs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <deque>

using namespace mlir;

namespace tessera {
namespace {
namespace path = llvm::sys::path;

/// The object files that the design names for a core.
llvm::SetVector<StringRef> linkedFilesOf(SimulatedCore &core) {
  llvm::SetVector<StringRef> files;
  for (func::FuncOp function : core.externals)
    if (auto file = function->getAttrOfType<StringAttr>("link_with"))
      files.insert(file);
  if (core.op.getLinkWith())
    files.insert(*core.op.getLinkWith());
  for (ArrayAttr list : {core.op.getLinkFilesAttr(), core.op.getLinkMergeFilesAttr()})
    if (list)
      files.insert_range(list.getAsValueRange<StringAttr>());
  return files;
}

/// The names that the source of `x.o`, or of `x.cc.o`, may have. The first is the usual one.
SmallVector<std::string> sourceNamesFor(StringRef object) {
  const StringRef stem = object.drop_back(path::extension(object).size());
  SmallVector<std::string> names;
  for (const StringRef extension : {".cc", ".cpp", ".c"}) {
    if (stem.ends_with(extension))
      return {stem.str()};
    names.push_back((stem + extension).str());
  }
  return names;
}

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

struct Program {
  StringRef ir;
  std::vector<const host::KernelObject *> kernels;
  std::vector<std::string> stubs;
  auto operator<=>(const Program &other) const {
    return std::tuple(std::string_view(ir), kernels) <=>
           std::tuple(std::string_view(other.ir), other.kernels);
  }
};

struct Core : SimulatedCore {
  const CoreMemory *memory = nullptr;
  std::vector<std::string> sources; ///< In the order in which they are searched for a function.
  Built<std::string> *image = nullptr;
  int64_t freeStackBytes = 0; ///< Beside the arrays of its body.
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
  std::vector<std::string> sourcesOf(Core &core) const;
  LogicalResult compileKernels();
  LogicalResult reportMissing(Core &core, func::FuncOp function) const;
  void warnOfFrames(Core &core);
  FailureOr<Program> programOf(Core &core);
  FailureOr<HostCore> bind(Core &core);

  const KernelOptions &options;
  Location anywhere;
  Arch arch;
  std::unique_ptr<host::Compiler> compiler;
  std::deque<CoreMemory> memories;
  std::vector<Core> cores;
  std::map<std::string, Built<host::KernelObject>> kernels;
  std::map<Program, Built<std::string>> programs;
  std::map<const Built<std::string> *, std::shared_ptr<const std::string>> images;
  llvm::DenseSet<std::pair<Operation *, int64_t>> overruns; ///< Each is reported for one core.
};

std::vector<std::string> HostCoreBuilder::sourcesOf(Core &core) const {
  if (options.stubs || core.externals.empty())
    return {};
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> sources;
  for (const StringRef object : linkedFilesOf(core)) {
    if (const auto compiled = options.objects.find(object); compiled != options.objects.end()) {
      sources.insert(compiled->second);
      continue;
    }
    for (const std::string &name : sourceNamesFor(object)) {
      llvm::SmallString<128> beside(path::is_absolute(name) ? "" : options.folder);
      path::append(beside, name);
      if (options.sources.empty() && llvm::sys::fs::exists(beside) &&
          sources.insert(beside.str().str()))
        break;
      // Two kernels may define one name, each for its own cores.
      for (const std::string &given : options.sources)
        if (path::filename(given) == path::filename(name))
          sources.insert(given);
    }
  }
  sources.insert_range(options.sources);
  return sources.takeVector();
}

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
    if (core.op.getElfFile() && core.op.isEmpty() && !options.stubs)
      return core.op.emitOpError() << "has only the machine code in '" << *core.op.getElfFile()
                                   << "', which the simulator cannot run; give the core its body";
    const CoreFootprint footprint = meter.measure(core.op);
    core.freeStackBytes = footprint.stackBytes - footprint.allocaBytes;
    core.sources = sourcesOf(core);
    for (const std::string &source : core.sources)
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
  return success();
}

LogicalResult HostCoreBuilder::reportMissing(Core &core, func::FuncOp function) const {
  InFlightDiagnostic error = emitError(function.getLoc());
  error << "core " << *coordOf(core.op.getTile()) << " calls @" << function.getName() << ", ";
  const std::string mangled =
      llvm::formatv("_Z{0}{1}", function.getName().size(), function.getName());
  for (const std::string &source : core.sources)
    for (const StringRef symbol : kernels.at(source).value.definedSymbols.keys())
      if (symbol.starts_with(mangled))
        return error << "which '" << source
                     << "' defines as a C++ function; declare it extern \"C\"";
  if (!core.sources.empty())
    return error << "which is not defined in '" << llvm::join(core.sources, "' or '")
                 << (options.objects.empty() ? "'; give its source with --kernel FILE"
                                             : "'; name the file that defines it in link_with");
  error << "whose source is missing; ";
  if (const llvm::SetVector<StringRef> files = linkedFilesOf(core); !files.empty())
    error << "put '" << sourceNamesFor(files.front()).front() << "' beside the design, ";
  return error << "give it with --kernel FILE, or skip kernels with --stub-kernels";
}

/// The host has stack to spare, so a run would not show the overrun.
void HostCoreBuilder::warnOfFrames(Core &core) {
  std::map<StringRef, int64_t> frames;
  for (const std::string &source : llvm::reverse(core.sources))
    for (StringRef symbol : kernels[source].value.definedSymbols.keys())
      if (int64_t bytes = 0;
          symbol.consume_front(host::kFrameSymbol) && !symbol.consumeInteger(10, bytes))
        frames[symbol.drop_front()] = bytes;
  const int64_t stack = core.freeStackBytes;
  for (func::FuncOp function : core.externals)
    if (const int64_t bytes = frames[function.getName()];
        bytes > stack && overruns.insert({function, stack}).second)
      warnAt(core.op.getLoc(), Warning::StackSize)
          << "core " << *coordOf(core.op.getTile()) << " calls `" << function.getName()
          << "`, whose local arrays take " << bytes << " bytes, but its stack has " << stack
          << " to spare; on a device they overwrite buffers, so raise stack_size or make them "
             "static";
}

FailureOr<Program> HostCoreBuilder::programOf(Core &core) {
  Program program{*core.ir};
  for (const std::string &source : core.sources)
    program.kernels.push_back(&kernels[source].value);
  for (func::FuncOp function : core.externals) {
    if (options.stubs)
      program.stubs.push_back(function.getName().str());
    else if (llvm::none_of(program.kernels, [&](const host::KernelObject *kernel) {
               return kernel->definedSymbols.contains(function.getName());
             }))
      return reportMissing(core, function);
  }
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
  for (auto [number, buffer] : llvm::enumerate(core.buffers))
    binding->buffers[host::bufferSymbol(number)] = {buffer->owner, buffer->address};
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
  const size_t padding = std::min<size_t>(
      llvm::count(*core.ir, '\n'), device.spec(TileKind::Core).programBytes / kWordBytes / 2);
  return HostCore{
      core.op, [binding](sim::CoreServices &services) { return host::loadCore(binding, services); },
      hash, sim::standInImage(hash, llvm::alignTo(padding, 4) + 1), binding};
}

FailureOr<HostCores> HostCoreBuilder::build() {
  if (cores.empty() && kernels.empty())
    return HostCores();
  if (llvm::Error error =
          host::Compiler::create(options.runtimeHeaders, options.cacheFolder).moveInto(compiler))
    return emitError(anywhere, llvm::toString(std::move(error)));
  if (options.sanitize)
    compiler->sanitize();
  if (failed(compileKernels()))
    return failure();
  for (Core &core : cores) {
    FailureOr<Program> program = programOf(core);
    if (failed(program))
      return failure();
    warnOfFrames(core);
    core.image = &programs[*program];
  }
  const auto jobs = llvm::to_vector(llvm::make_pointer_range(programs));
  runJobs(jobs.size(), options.jobs, "Compiling cores", options.progress, [&](size_t index) {
    auto &[program, image] = *jobs[index];
    image.set(compiler->linkProgram(program.ir, program.kernels, program.stubs));
    return true;
  });

  HostCores result{{}, compiler->kernelsCompiled(), compiler->programsCompiled()};
  for (const auto &[source, kernel] : kernels)
    if (options.sanitize && kernel.value.isPrebuilt) {
      inform("the sanitizer cannot watch '" + source +
             "', so it reports no unwritten memory; give the kernel's source");
      result.hasUnwatchedKernels = true;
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
