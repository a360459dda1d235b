#include "Commands.h"
#include "RunSource.h"
#include "tessera/Formats/Container.h"
#include "tessera/Runtime/ArrayCheck.h"
#include "tessera/Runtime/Session.h"
#include "tessera/Runtime/Timeline.h"
#include "tessera/Sim/ProgressLine.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Trace/ChromeTrace.h"
#include "tessera/Trace/Decoder.h"
#include "tessera/Trace/Recorder.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr StringLiteral kOverview =
    "Launches a sequence on a simulated array. It compiles a design, or takes an xclbin, a PDI or\n"
    "a full ELF from any compiler.\n\n"
    "  tessera run add.mlir --in 0=a.npy --in 1=b.npy --out 2=sum.npy\n"
    "  tessera run add.py --in 0=a.npy --in 1=b.npy --out 2=sum.npy -- --dev npu2\n"
    "  tessera run matmul.mlir --stub-kernels --trace-all --trace timeline.json\n"
    "  tessera run final.xclbin --insts insts.bin --in 0=a.bin --in 1=zeros.bin --out 1=b.bin\n"
    "  tessera run cores.mlir --cdo init.cdo --cdo enable.cdo --insts insts.bin --in 0=a.bin\n\n"
    "Exits with 1 for refused input, 2 for a wrong command line, 3 for a hang and 4 for a fault.\n";

/// The host's side of a run: the buffers, and how NumPy sees each.
struct HostData {
  OwnedBuffers buffers;
  std::map<unsigned, host::ArrayType> types;
};

Error protectInputs(const RunFlags &flags, const RunRequest &request, const Program &program) {
  InputFiles inputs({flags.design.path(), flags.instructions});
  inputs.add(to_vector(flags.cdos));
  inputs.add(to_vector(flags.symbols));
  inputs.add(program.record.inputs);
  inputs.add(to_vector(make_second_range(request.inputs)));
  SmallVector<std::string> outputs(make_second_range(request.outputs));
  outputs.push_back(flags.trace);
  return inputs.checkOutputs(outputs);
}

Expected<HostData> prepareData(const RunRequest &request, const Sequence &sequence,
                               WarningGate &warnings) {
  const auto warnOf = [&](Warning warning, const std::string &text) {
    warn(warnings, warning, text);
  };
  HostData data;
  for (const auto &[number, argument] : sequence.arguments)
    data.types[number] = argument.type;
  for (const auto &[number, path] : request.inputs) {
    if (request.options.scalars.contains(number))
      return makeError("argument {0} is a scalar, and takes no --in", number);
    Expected<host::DataFile> file = host::readDataFile(path);
    if (!file)
      return file.takeError();
    if (Error error =
            checkGivenData({path, file->bytes.size(), file->type}, sequence, number, warnOf))
      return error;
    if (file->type)
      data.types[number] = *file->type;
    data.buffers[number] = std::move(file->bytes);
  }
  if (Error error = addMissingBuffers(sequence, data.buffers))
    return error;
  for (const unsigned number : make_first_range(request.outputs)) {
    if (!data.buffers.contains(number))
      return makeError(
          "the sequence declares no buffer as argument {0}; arguments count from 0, and "
          "one that is not declared takes its length from --in {0}=FILE",
          number);
    checkWantedData(sequence, number, warnOf);
  }
  return data;
}

/// Launches until one fails. The result is that of the last, with the warnings of all.
sim::Outcome launchRepeatedly(Session &session, const Sequence &sequence,
                              const HostBuffers &buffers, unsigned launches) {
  sim::Outcome outcome;
  std::vector<sim::Finding> warnings;
  for (unsigned made = 0; made < launches && outcome.done(); ++made) {
    outcome = session.launch(sequence, buffers);
    for (sim::Finding &warning : outcome.warnings)
      if (!is_contained(warnings, warning))
        warnings.push_back(std::move(warning));
    if (made > 0 && !outcome.done())
      outcome.report.push_back(
          {sim::Finding::Kind::Cause,
           formatv("this is launch {0}, and the earlier ones ended; cores, locks and channels "
                   "keep their state from one launch to the next",
                   made + 1)});
  }
  outcome.warnings = std::move(warnings);
  return outcome;
}

/// From what the design's own trace units have sent.
std::string tracedTimelineOf(const Session &session, const Sequence &sequence,
                             WarningGate &warnings) {
  std::vector<std::vector<uint32_t>> words;
  words.reserve(sequence.traceRegions.size());
  std::vector<trace::CallCapture> captures;
  for (const TraceRegion &region : sequence.traceRegions)
    captures.push_back(
        {region.call, words.emplace_back(session.capture(region)), region.setup.get()});
  std::string json;
  raw_string_ostream os(json);
  trace::ChromeTraceWriter writer(os);
  for (const std::string &warning : trace::decodeCalls(captures, writer))
    warn(warnings, Warning::IncompleteTrace, warning);
  writer.finish();
  return json;
}

ExitCode simulate(const RunFlags &flags, const RunRequest &request, const Program &program,
                  const std::string &fingerprint, WarningGate &warnings) {
  const Sequence &sequence = program.sequences.front();
  if (!flags.trace.empty() && !flags.traceAll && sequence.traceRegions.empty())
    return refuse("the sequence has no aie.trace.host_config and sends no trace to a host buffer; "
                  "--trace-all records every core and channel without that");
  if (Error clash = protectInputs(flags, request, program))
    return refuse(std::move(clash));
  Expected<HostData> data = prepareData(request, sequence, warnings);
  if (!data)
    return refuse(data.takeError());
  if (warnings.hasFailed())
    return refuseAfterWarnings();
  trace::Recorder recorder;
  sim::Options options{.timeline = flags.traceAll ? &recorder : nullptr};
  options.sanitize = flags.sanitize;
  options.arbitratesBanks = flags.arbitratesBanks;
  options.findsLeftovers = true;
  if (flags.cycleLimit.getNumOccurrences())
    options.busyCycles = flags.cycleLimit;
  else if (Error error = sim::readCycleLimit(options))
    return refuse(std::move(error));
  if (flags.scheduleSeed.getNumOccurrences())
    options.scheduleSeed = flags.scheduleSeed;
  sim::ProgressLine progress(errs(), sequence.stream.instructions.size());
  if (errs().is_displayed())
    options.progress = [&](size_t instruction, const sim::Statistics &statistics) {
      progress.update(instruction, statistics);
    };
  Expected<Session> session = Session::create(program, options);
  if (!session)
    return refuse(session.takeError());
  session->onOutput(
      [&os = flags.format.isJson() ? errs() : outs()](StringRef text) { os << text; });
  sim::Outcome outcome =
      launchRepeatedly(*session, sequence, borrow(data->buffers), flags.launches);
  progress.erase();
  outcome.filter(warnings);
  if (flags.format.isJson())
    FormatFlag::printJson(outcome.toJson(), fingerprint);
  else
    outcome.print(errs());
  if (flags.verbose)
    inform(formatv("compiled {0} kernels and {1} core programs; moved {2} words; the last launch "
                   "took about {3} cycles",
                   program.record.kernelsCompiled, program.record.programsCompiled,
                   session->array().statistics().wordsMoved, outcome.cycles));

  // The timeline of a run that failed shows how it got there. Its buffers would only mislead.
  OutputFiles files;
  if (!flags.trace.empty())
    files.add(flags.trace, flags.traceAll ? timelineOf(recorder, program)
                                          : tracedTimelineOf(*session, sequence, warnings));
  if (outcome.done() && warnings.hasFailed())
    return refuseAfterWarnings();
  if (outcome.done())
    for (const auto &[number, path] : request.outputs)
      files.add(path, host::encodeDataFile(path, data->buffers[number], data->types[number]));
  const ExitCode saved = finish(files.commit());
  if (outcome.done())
    return saved;
  for (const auto &[number, path] : request.outputs)
    if (sys::fs::is_regular_file(path))
      inform("'" + path + "' is not written, and still holds what it did before this run");
  return outcome.status == sim::Outcome::Status::Hang ? ExitCode::Hang : ExitCode::Fault;
}

} // namespace

ExitCode runCommand(const CommandLine &typed) {
  const std::vector<const char *> words = withPeanoValue(typed.words());
  const CommandLine line("tessera run", words);
  RunFlags flags;
  if (!line.parse(kOverview))
    return ExitCode::WrongCommandLine;
  const std::unique_ptr<MemoryBuffer> container = openContainer(flags.design.path());
  Expected<RunRequest> request = requestOf(flags, container != nullptr);
  if (!request)
    return line.misuse(toString(request.takeError()));
  Expected<WarningPolicy> policy = flags.compile.warningPolicy();
  if (!policy)
    return line.misuse(toString(policy.takeError()));
  WarningGate warnings(*policy);
  std::string fingerprint =
      container && flags.format.isJson() ? formatUuid(uuidOf(container->getBuffer())) : "";
  const std::optional<Program> program =
      container ? programOfContainer(flags, *request, container->getBuffer())
                : programOfDesign(flags, request->options, warnings, fingerprint);
  return !program ? ExitCode::Refused : simulate(flags, *request, *program, fingerprint, warnings);
}

} // namespace tessera
