#include "Programs.h"

#include "LongCall.h"
#include "Requests.h"
#include "tessera/Formats/WordFile.h"
#include "tessera/Program/Container.h"
#include "tessera/Runtime/Environment.h"
#include "tessera/Support/Error.h"

namespace tessera::python {

static llvm::Error readSimulatorOptions(const json::Value &given, Built &built) {
  sim::Options &options = built.options;
  if (llvm::Error error = optionsByEnvironment().moveInto(options))
    return error;
  options.findsLeftovers = true;
  std::optional<uint64_t> seed;
  if (llvm::Error error = Fields(given)
                              .read("sanitize", options.sanitize)
                              .read("schedule_seed", seed)
                              .read("cycle_limit", options.busyCycles)
                              .read("timeline", built.recordsTimeline)
                              .takeError())
    return error;
  if (seed > UINT32_MAX)
    return makeError("schedule_seed may be at most {0}", UINT32_MAX);
  if (options.busyCycles == 0)
    return makeError("cycle_limit must be at least 1");
  if (seed)
    options.scheduleSeed = static_cast<uint32_t>(*seed);
  return llvm::Error::success();
}

static llvm::Error readProgramRequest(const json::Value &given, ProgramRequest &program) {
  std::map<std::string, std::string> objects;
  Fields fields(given);
  fields.read("sequence", program.sequence)
      .read("parameters", program.parameters)
      .read("kernels", program.kernels)
      .read("kernel_folder", program.kernelFolder)
      .read("kernel_flags", program.kernelFlags)
      .read("stub_kernels", program.stubsKernels)
      .read("uses_peano", program.usesPeano)
      .read("objects", objects);
  program.objects.insert(objects.begin(), objects.end());
  return fields.takeError();
}

static json::Array argumentsOf(const Sequence &sequence) {
  json::Array arguments;
  for (const auto &[number, argument] : sequence.arguments)
    arguments.push_back(json::Object{{"number", number},
                                     {"dtype", argument.type.dtype},
                                     {"shape", argument.type.shape},
                                     {"bytes", argument.bytes},
                                     {"is_compilers", !argument.content.empty()}});
  return arguments;
}

static void conclude(Built &built, std::optional<Program> program,
                     llvm::ArrayRef<Message> diagnostics) {
  json::Object reply{{"succeeded", program.has_value()}, {"diagnostics", jsonOf(diagnostics)}};
  if (program) {
    built.program = std::make_shared<const Program>(std::move(*program));
    reply["arguments"] = argumentsOf(built.program->sequences.front());
  }
  built.reply = std::move(reply);
}

llvm::Expected<Built> buildForSimulator(const std::string &design, const json::Value &given) {
  DesignSource source{design};
  CompileRequest request;
  Built built;
  if (llvm::Error error =
          llvm::joinErrors(llvm::joinErrors(readDesignRequest(given, source, request),
                                            readToolchain(given, request.toolchain)),
                           llvm::joinErrors(readProgramRequest(given, request.program.emplace()),
                                            readSimulatorOptions(given, built))))
    return error;
  request.toolchain.sanitize = built.options.sanitize;
  built.warnings = request.warnings;

  const LongCall call;
  CompileResult result = compile(std::move(source), request);
  conclude(built, std::move(result.program), result.diagnostics);
  return built;
}

static llvm::Expected<Program> programIn(const std::string &container, const std::string &name,
                                         llvm::StringRef instructions,
                                         const std::optional<std::string> &instructionsName,
                                         ContainerRequest request) {
  if (instructionsName)
    if (llvm::Error error = readInstructionFile(instructions).moveInto(request.code))
      return llvm::createFileError(*instructionsName, std::move(error));
  return readContainer(container, "'" + name + "'", std::move(request));
}

llvm::Expected<Built> loadContainer(const std::string &container, const std::string &instructions,
                                    const json::Value &given) {
  std::string name;
  std::optional<std::string> instructionsName;
  ContainerRequest request;
  Built built;
  if (llvm::Error error = llvm::joinErrors(
          llvm::joinErrors(readWarnings(given, built.warnings), readSimulatorOptions(given, built)),
          Fields(given)
              .read("name", name)
              .read("insts", instructionsName)
              .read("sequence", request.sequence)
              .read("symbols", request.symbols)
              .read("parameters", request.parameters)
              .takeError()))
    return error;

  std::optional<Program> program;
  std::vector<Message> errors;
  if (llvm::Error error =
          programIn(container, name, instructions, instructionsName, std::move(request))
              .moveInto(program))
    errors.push_back({.text = llvm::toString(std::move(error))});
  conclude(built, std::move(program), errors);
  return built;
}

} // namespace tessera::python
