#include "Commands.h"
#include "CompileFlags.h"
#include "Console.h"
#include "DesignFlag.h"
#include "FormatFlag.h"
#include "Installation.h"
#include "Pairs.h"
#include "tessera/Compiler/Compile.h"
#include "tessera/Formats/Cdo.h"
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
#include "llvm/Support/Path.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr StringLiteral kOverview =
    "Compiles a design, loads its binaries into a simulated array and launches its sequence.\n\n"
    "  tessera run add.mlir --in 0=a.npy --in 1=b.npy --out 2=sum.npy\n"
    "  tessera run add.py --in 0=a.npy --in 1=b.npy --out 2=sum.npy -- --dev npu2\n"
    "  tessera run matmul.mlir --stub-kernels --trace-all --trace timeline.json\n"
    "  tessera run cores.mlir --cdo init.cdo --cdo enable.cdo --insts insts.bin --in 0=a.bin\n\n"
    "Exits with 1 for refused input, 2 for a wrong command line, 3 for a hang and 4 for a fault.\n";

struct RunFlags {
  using List = cl::list<std::string>;
  using Text = cl::opt<std::string>;

  DesignFlag design;
  List inputs{"in", cl::value_desc("N=FILE"),
              cl::desc("Fill argument N, counted from 0, from a .npy file or raw bytes")};
  List outputs{"out", cl::value_desc("N=FILE"), cl::desc("Save argument N after the run")};
  List scalars{"scalar", cl::value_desc("N=VALUE"), cl::desc("The value of a scalar argument")};
  List parameters{"param", cl::value_desc("NAME=VALUE"),
                  cl::desc("The value of a scratchpad parameter; an integer gives its raw bits")};
  List kernels{"kernel", cl::value_desc("FILE"),
               cl::desc("Source, host object or archive of external functions (default: x.cc "
                        "beside the design for x.o)")};
  List macros{"D", cl::Prefix, cl::value_desc("MACRO"), cl::desc("Define a macro in the kernels")};
  List folders{"I", cl::Prefix, cl::value_desc("FOLDER"),
               cl::desc("Look there for the kernels' headers")};
  cl::opt<bool> stubs{"stub-kernels", cl::desc("Make external functions do nothing")};
  Text sequence{"sequence", cl::value_desc("DEVICE:NAME"), cl::desc("Which sequence to launch")};
  cl::opt<unsigned, false, CountParser> launches{
      "launches", cl::init(1), cl::value_desc("K"),
      cl::desc("Launch K times on the same configured array")};
  Text trace{"trace", cl::value_desc("OUT.json"),
             cl::desc("Write the timeline of the design's aie.trace ops")};
  cl::opt<bool> traceAll{"trace-all",
                         cl::desc("With --trace: record every core and channel instead")};
  List cdos{"cdo", cl::value_desc("FILE"),
            cl::desc("Configure the array from these files, in order")};
  Text instructions{"insts", cl::value_desc("FILE"),
                    cl::desc("Launch this instruction stream; DESIGN then gives only the cores")};
  cl::opt<bool> verbose{"v", cl::desc("Say what was compiled, and how many cycles the run took")};
  cl::opt<bool> sanitize{"sanitize",
                         cl::desc("Look for overruns, races and reads of unwritten memory")};
  cl::opt<uint32_t> scheduleSeed{"schedule-seed", cl::value_desc("N"),
                                 cl::desc("Vary the cores' speeds, transfers and arbitration")};
  cl::opt<uint64_t> cycleLimit{
      "cycle-limit", cl::value_desc("CYCLES"),
      cl::desc("Give up on cores that compute this long and deliver nothing (default: "
               "TESSERA_CYCLE_LIMIT, else 32000000000)")};
  FormatFlag format;
  CompileFlags compile;
};

/// What the command line asks for, once it has been checked.
struct Request {
  CompileRequest options;
  std::map<unsigned, std::string> inputs;
  std::multimap<unsigned, std::string> outputs;
};

Error checkCombination(const RunFlags &flags) {
  if (flags.cdos.empty() != flags.instructions.empty())
    return makeError("--cdo and --insts go together");
  if (!flags.cdos.empty() && !flags.scalars.empty())
    return makeError("--scalar cannot change the instructions that --insts gives");
  if (const StringRef flag = flags.compile.firstGiven(); !flags.cdos.empty() && !flag.empty())
    return makeError("--{0} cannot change the binaries that --cdo and --insts give", flag);
  if (flags.stubs && !(flags.kernels.empty() && flags.macros.empty() && flags.folders.empty()))
    return makeError("--stub-kernels leaves no use for --kernel, -D or -I");
  if (flags.traceAll && flags.trace.empty())
    return makeError("--trace-all needs a file to write: add --trace OUT.json");
  if (flags.cycleLimit.getNumOccurrences() && flags.cycleLimit == 0)
    return makeError("--cycle-limit must be at least 1");
  if (flags.launches == 0)
    return makeError("--launches must be at least 1");
  return flags.design.check();
}

Expected<Request> requestOf(const RunFlags &flags) {
  Request request;
  ProgramRequest &program = request.options.program.emplace();
  program.sequence = flags.sequence;
  append_range(program.kernels, flags.kernels);
  program.kernelFolder = sys::path::parent_path(flags.design.path());
  program.stubsKernels = flags.stubs;
  for (const std::string &macro : flags.macros)
    program.kernelFlags.push_back("-D" + macro);
  for (const std::string &folder : flags.folders)
    program.kernelFlags.push_back("-I" + folder);
  request.options.compile = flags.compile.options;
  request.options.onDiagnostic = printMessage;
  request.options.toolchain.sanitize = flags.sanitize;
  request.options.toolchain.kernelHeaders = kernelHeadersFolder();
  request.options.toolchain.onProgress = progressPrinter();
  if (Error error = checkCombination(flags))
    return error;
  if (Error error = parsePairs(flags.inputs, request.inputs))
    return error;
  if (Error error = parsePairs(flags.outputs, request.outputs))
    return error;
  if (Error error = parsePairs(flags.scalars, request.options.scalars))
    return error;
  if (Error error = parsePairs(flags.parameters, program.parameters))
    return error;
  return request;
}

template <typename Content>
Error readBinary(StringRef path, Expected<Content> (*reader)(ArrayRef<uint32_t>),
                 Content &content) {
  Expected<std::vector<uint32_t>> words = readWordFile(path);
  if (!words)
    return words.takeError();
  if (Error error = reader(*words).moveInto(content))
    return createFileError(path, std::move(error));
  return Error::success();
}

Error readBinaries(const RunFlags &flags, ProgramRequest::Binaries &binaries) {
  for (const std::string &path : flags.cdos) {
    Configuration part;
    if (Error error = readBinary(path, readCdo, part))
      return error;
    append_range(binaries.configuration, part);
  }
  return readBinary(flags.instructions, readInstructionStream, binaries.stream);
}

/// Reports its own failures. The design is gone by the time the simulation starts.
std::optional<Program> build(RunFlags &flags, CompileRequest request, WarningGate &warnings,
                             std::string &fingerprint) {
  const KernelTarget target = flags.stubs      ? KernelTarget::None
                              : flags.sanitize ? KernelTarget::Sanitizer
                                               : KernelTarget::Simulator;
  const std::unique_ptr<Design> design = flags.design.read(flags.compile.device, warnings, target);
  if (!design ||
      (!flags.cdos.empty() &&
       finish(readBinaries(flags, request.program->binaries.emplace())) != ExitCode::Done))
    return std::nullopt;
  if (flags.format.isJson())
    fingerprint = design->fingerprint();
  request.warnings = warnings.policy;
  request.program->objects = flags.design.kernels();
  return compile(*design, request).program;
}

/// The host's side of a run: the buffers, and how NumPy sees each.
struct HostData {
  OwnedBuffers buffers;
  std::map<unsigned, host::ArrayType> types;
};

Error protectInputs(const RunFlags &flags, const Request &request, const Program &program) {
  InputFiles inputs({flags.design.path(), flags.instructions});
  inputs.add(to_vector(flags.cdos));
  inputs.add(program.record.inputs);
  inputs.add(to_vector(make_second_range(request.inputs)));
  SmallVector<std::string> outputs(make_second_range(request.outputs));
  outputs.push_back(flags.trace);
  return inputs.checkOutputs(outputs);
}

Expected<HostData> prepareData(const Request &request, const Sequence &sequence,
                               WarningGate &warnings) {
  HostData data;
  for (const auto &[number, argument] : sequence.arguments)
    data.types[number] = argument.type;
  for (const auto &[number, path] : request.inputs) {
    if (request.options.scalars.contains(number))
      return makeError("argument {0} is a scalar, and takes no --in", number);
    Expected<host::DataFile> file = host::readDataFile(path);
    if (!file)
      return file.takeError();
    if (Error error = checkGivenData(
            {path, file->bytes.size(), file->type}, sequence, number,
            [&](Warning warning, const std::string &text) { warn(warnings, warning, text); }))
      return error;
    if (file->type)
      data.types[number] = *file->type;
    data.buffers[number] = std::move(file->bytes);
  }
  if (Error error = addMissingBuffers(sequence, data.buffers))
    return error;
  for (const auto &[number, path] : request.outputs)
    if (!data.buffers.contains(number))
      return makeError(
          "the sequence declares no buffer as argument {0}; arguments count from 0, and "
          "one that is not declared takes its length from --in {0}=FILE",
          number);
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

ExitCode simulate(const RunFlags &flags, const Request &request, const Program &program,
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

ExitCode runCommand(const CommandLine &line) {
  RunFlags flags;
  if (!line.parse(kOverview))
    return ExitCode::WrongCommandLine;
  Expected<Request> request = requestOf(flags);
  if (!request)
    return line.misuse(toString(request.takeError()));
  Expected<WarningPolicy> policy = flags.compile.warningPolicy();
  if (!policy)
    return line.misuse(toString(policy.takeError()));
  WarningGate warnings(*policy);
  std::string fingerprint;
  const std::optional<Program> program = build(flags, request->options, warnings, fingerprint);
  return !program ? ExitCode::Refused : simulate(flags, *request, *program, fingerprint, warnings);
}

} // namespace tessera
