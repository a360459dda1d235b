#include "Commands.h"
#include "CompileFlags.h"
#include "Console.h"
#include "tessera/Compiler/RunArguments.h"
#include "tessera/Compiler/TraceRegions.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/Support/StreamedFiles.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Trace/ChromeTrace.h"
#include "tessera/Trace/Decoder.h"
#include "tessera/Trace/Summary.h"

using namespace llvm;

namespace tessera {
namespace {

struct TraceFlags {
  cl::opt<std::string> capture{cl::Positional, cl::Required, cl::desc("TRACE")};
  cl::opt<std::string> design{"design", cl::value_desc("DESIGN"),
                              cl::desc("The design that made the capture; it names the events")};
  cl::opt<std::string> sequence{"sequence", cl::value_desc("DEVICE:NAME"),
                                cl::desc("Which sequence was launched")};
  CompileFlags compile;
};

struct Capture {
  std::vector<uint32_t> words;
  /// With several, the words are those of their argument.
  std::vector<TraceRegion> regions;

  void decodeInto(trace::TimelineSink &sink, WarningGate &warnings) const {
    std::vector<trace::CallCapture> calls;
    for (const TraceRegion &region : regions) {
      ArrayRef<uint32_t> part = words;
      if (regions.size() > 1)
        part = part.drop_front(std::min<size_t>(region.offset / kWordBytes, part.size()))
                   .take_front(region.bytes / kWordBytes);
      calls.push_back({region.call, part, region.setup.get()});
    }
    for (const std::string &warning : trace::decodeCalls(calls, sink))
      warn(warnings, Warning::IncompleteTrace, warning);
  }
};

mlir::FailureOr<std::vector<TraceRegion>> regionsOf(mlir::ModuleOp design,
                                                    const TraceFlags &flags) {
  mlir::FailureOr<aie::RuntimeSequenceOp> sequence = chooseSequence(design, flags.sequence);
  if (failed(sequence) || (!sequence->getOps<aiex::ConfigureOp>().empty() &&
                           failed(lowerSequences(design, flags.compile.options))))
    return mlir::failure();
  std::vector<TraceRegion> regions = declaredTraceRegions(*sequence);
  if (regions.empty())
    regions.push_back({.setup = std::make_shared<trace::Setup>(traceSetupOf(*sequence))});
  if (!all_equal(map_range(regions, [](const TraceRegion &region) { return region.argument; })))
    return mlir::emitError(sequence->getLoc(),
                           "this sequence's calls trace into several arguments; name the one that "
                           "made the capture with --sequence DEVICE:NAME");
  return regions;
}

/// Reports its own failures.
std::optional<Capture> readCapture(const TraceFlags &flags, WarningGate &warnings) {
  std::unique_ptr<MemoryBuffer> file;
  if (finish(readFile(flags.capture).moveInto(file)) != ExitCode::Done)
    return std::nullopt;
  Expected<std::vector<uint32_t>> words = trace::parseCapture(file->getBuffer());
  if (!words || words->empty()) {
    refuse(createFileError(flags.capture,
                           words ? createStringError("the capture is empty") : words.takeError()));
    return std::nullopt;
  }
  const std::unique_ptr<Design> design = readDesign(flags.design, flags.compile.device, &warnings);
  if (!design || failed(lowerToPhysical(design->module(), flags.compile.options)))
    return std::nullopt;
  mlir::FailureOr<std::vector<TraceRegion>> regions = regionsOf(design->module(), flags);
  if (failed(regions))
    return std::nullopt;
  // Host programs leave out the zeros at the end, which are what shows that there was room.
  const TraceRegion &last = regions->back();
  if (words->size() * kWordBytes < (regions->size() > 1 ? last.offset : 0) + last.bytes)
    words->push_back(0);
  return Capture{std::move(*words), std::move(*regions)};
}

} // namespace

ExitCode traceDecodeCommand(const CommandLine &line) {
  TraceFlags flags;
  flags.design.setNumOccurrencesFlag(cl::Required);
  cl::opt<std::string> output("o", cl::init("-"), cl::value_desc("OUT.json"),
                              cl::desc("The timeline (default: standard output)"));
  if (!line.parse("Turns a trace buffer, as hexadecimal text or raw words, into a timeline for "
                  "Perfetto.\n\n"
                  "  tessera trace decode trace.txt --design design.mlir -o timeline.json\n"))
    return ExitCode::WrongCommandLine;
  Expected<WarningPolicy> policy = flags.compile.warningPolicy();
  if (!policy)
    return line.misuse(toString(policy.takeError()));
  WarningGate warnings(*policy);
  if (Error clash = InputFiles({flags.capture, flags.design}).checkOutputs(output.getValue()))
    return refuse(std::move(clash));
  const std::optional<Capture> capture = readCapture(flags, warnings);
  if (!capture)
    return ExitCode::Refused;
  // A timeline is a hundred times larger than its capture, so it goes to the file as it is made.
  return finish(writeInPieces(output, [&](raw_ostream &os) -> Error {
    trace::ChromeTraceWriter writer(os);
    capture->decodeInto(writer, warnings);
    writer.finish();
    if (warnings.hasFailed())
      return createStringError("a warning counts as an error");
    return Error::success();
  }));
}

ExitCode traceSummaryCommand(const CommandLine &line) {
  TraceFlags flags;
  if (!line.parse("Says where the time of a trace goes, and what limits throughput.\n\n"
                  "  tessera trace summary timeline.json\n"
                  "  tessera trace summary trace.txt --design design.mlir\n"))
    return ExitCode::WrongCommandLine;
  Expected<WarningPolicy> policy = flags.compile.warningPolicy();
  if (!policy)
    return line.misuse(toString(policy.takeError()));
  WarningGate warnings(*policy);
  trace::Summary summary;
  if (!flags.design.empty()) {
    const std::optional<Capture> capture = readCapture(flags, warnings);
    if (!capture)
      return ExitCode::Refused;
    capture->decodeInto(summary, warnings);
  } else if (!flags.sequence.empty() || !flags.compile.device.empty() ||
             !flags.compile.firstGiven().empty()) {
    return line.misuse("options that describe the design need --design");
  } else if (Error error = trace::readChromeTraceFile(flags.capture, summary)) {
    return refuse(std::move(error));
  }
  if (warnings.hasFailed())
    return refuseAfterWarnings();
  summary.print(outs());
  return ExitCode::Done;
}

} // namespace tessera
