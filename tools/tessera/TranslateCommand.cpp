// aie-translate: one output from IR that is already lowered far enough.
#include "Commands.h"
#include "Console.h"
#include "tessera/Compiler/BuildFiles.h"
#include "tessera/Compiler/SaveOutputs.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/Targets/Configuration/Configuration.h"
#include "tessera/Targets/Core/CoreProgram.h"
#include "tessera/Targets/Core/LinkerScript.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Targets/Sequence/Instructions.h"
#include "tessera/Targets/Sequence/SequenceCpp.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace tessera {
namespace {

struct TranslateFlags {
  cl::opt<std::string> input{cl::Positional, cl::init("-"), cl::desc("[DESIGN]")};
  cl::opt<std::string> output{"o", cl::init("-"), cl::value_desc("FILE"),
                              cl::desc("The file to write (default: standard output)")};
  cl::opt<std::string> device{"aie-device-name", cl::value_desc("NAME"),
                              cl::desc("The device to translate (default: main, or the only one)")};
  cl::opt<std::string> sequence{"aie-sequence-name", cl::value_desc("NAME"),
                                cl::desc("The sequence to translate (default: the first)")};
  cl::opt<bool> binary{"aie-output-binary", cl::init(true),
                       cl::desc("Write raw words (default); =false writes lines of hex")};
  cl::opt<bool> foldsBias{
      "aie-npu-fold-ddr-addr-offset", cl::init(true),
      cl::desc("Add 0x80000000 to patches of buffers 5 and up (default); a full ELF needs =false")};
  cl::opt<std::string> folder{"work-dir-path", cl::init("."), cl::value_desc("DIR"),
                              cl::desc("Where CDO files go, and where elf_file is looked for")};
  cl::opt<int> col{"tilecol", cl::desc("The column of the core that a linker script is for")};
  cl::opt<int> row{"tilerow", cl::desc("Its row")};
  cl::opt<bool> unifiedCdo{"cdo-unified", cl::desc("Write one CDO file instead of three")};
};

template <typename OpTy>
FailureOr<OpTy> pick(Operation *parent, StringRef name, StringRef option) {
  SmallVector<StringRef> names;
  for (OpTy op : parent->getRegion(0).getOps<OpTy>()) {
    if (name.empty() || op.getSymName() == name)
      return op;
    names.push_back(op.getSymName());
  }
  InFlightDiagnostic error = emitError(parent->getLoc())
                             << "there is no " << OpTy::getOperationName();
  if (!names.empty())
    error << " named '" << name << "'; with --" << option << ", pick one of " << names;
  return error;
}

FailureOr<aie::DeviceOp> pickDevice(ModuleOp module, const TranslateFlags &flags) {
  bool hasSeveral = llvm::hasNItemsOrMore(module.getOps<aie::DeviceOp>(), 2);
  return pick<aie::DeviceOp>(module,
                             flags.device.empty() && hasSeveral ? "main" : StringRef(flags.device),
                             "aie-device-name");
}

FailureOr<aie::RuntimeSequenceOp> pickSequence(aie::DeviceOp device, const TranslateFlags &flags) {
  return pick<aie::RuntimeSequenceOp>(device, flags.sequence, "aie-sequence-name");
}

ExitCode writeWords(ArrayRef<uint32_t> words, const TranslateFlags &flags) {
  if (flags.binary)
    return finish(writeFile(flags.output, bytesOf(words)));
  std::string text;
  llvm::raw_string_ostream os(text);
  for (uint32_t word : words)
    os << llvm::format_hex_no_prefix(word, 8, /*Upper=*/true) << '\n';
  return finish(writeFile(flags.output, text));
}

ExitCode generateCdo(aie::DeviceOp device, const TranslateFlags &flags) {
  CoreImages programs;
  const auto inFolder = [&](StringRef name) -> llvm::Expected<std::string> {
    llvm::SmallString<128> path(name);
    llvm::sys::path::make_absolute(flags.folder, path);
    return std::string(path);
  };
  if (failed(loadSuppliedElfs(device, inFolder, programs)))
    return ExitCode::Refused;
  FailureOr<DeviceConfiguration> parts = buildConfiguration(device, {.programs = &programs});
  if (failed(parts))
    return ExitCode::Refused;
  BuildFiles folder({{Output::Cdo, flags.folder, "{0}_aie_cdo{1}.bin"}});
  auto add = [&](StringRef suffix, const Configuration &steps) {
    return succeeded(
        folder.add(Output::Cdo, device, device.getSymName(), suffix, bytesOf(writeCdo(steps))));
  };
  bool added = flags.unifiedCdo ? add("", parts->joined())
                                : add("_elfs", parts->program) && add("_init", parts->init) &&
                                      add("_enable", parts->enable);
  return added ? finish(saveOutputs(folder.take(), flags.input.getValue())) : ExitCode::Refused;
}

ExitCode generateLinkerScript(aie::DeviceOp device, const TranslateFlags &flags) {
  const TileCoord tile{flags.col, flags.row};
  FailureOr<CoreMemory> memory = CoreMemory::of(device);
  if (failed(memory))
    return ExitCode::Refused;
  for (auto core : device.getOps<aie::CoreOp>()) {
    if (coordOf(core.getTile()) != tile)
      continue;
    FailureOr<std::string> script = buildLinkerScript(core, *memory);
    return failed(script) ? ExitCode::Refused : finish(writeFile(flags.output, *script));
  }
  emitError(device.getLoc()) << "there is no core on tile " << tile
                             << "; name one with --tilecol and --tilerow";
  return ExitCode::Refused;
}

ExitCode generateInstructions(aie::DeviceOp device, const TranslateFlags &flags) {
  FailureOr<aie::RuntimeSequenceOp> sequence = pickSequence(device, flags);
  if (failed(sequence))
    return ExitCode::Refused;
  FailureOr<SequenceInstructions> built =
      buildInstructions(*sequence, {.foldHostAddressBias = flags.foldsBias});
  return failed(built) ? ExitCode::Refused
                       : writeWords(writeInstructionStream(built->stream), flags);
}

ExitCode generateControlPackets(aie::DeviceOp device, const TranslateFlags &flags) {
  FailureOr<aie::RuntimeSequenceOp> sequence = pickSequence(device, flags);
  if (failed(sequence))
    return ExitCode::Refused;
  if (ArrayRef<uint32_t> lowered = controlPacketBufferOf(*sequence); !lowered.empty())
    return writeWords(lowered, flags);
  FailureOr<std::vector<ControlPacket>> packets = buildControlPackets(*sequence);
  return failed(packets) ? ExitCode::Refused : writeWords(writeControlPackets(*packets), flags);
}

ExitCode generateCpp(aie::DeviceOp device, const TranslateFlags &flags) {
  FailureOr<aie::RuntimeSequenceOp> sequence = pickSequence(device, flags);
  if (failed(sequence))
    return ExitCode::Refused;
  FailureOr<std::string> text = buildSequenceCpp(*sequence, flags.foldsBias);
  return failed(text) ? ExitCode::Refused : finish(writeFile(flags.output, *text));
}

struct Target {
  StringLiteral name;
  /// For a target that is refused, what to use instead.
  StringLiteral help;
  ExitCode (*run)(aie::DeviceOp, const TranslateFlags &) = nullptr;
};

constexpr Target kTargets[] = {
    {"aie-generate-cdo", "The device's configuration, as CDO files", generateCdo},
    {"aie-generate-ldscript", "The linker script of the core at --tilecol, --tilerow",
     generateLinkerScript},
    {"aie-npu-to-binary", "A sequence's instruction stream", generateInstructions},
    {"aie-ctrlpkt-to-bin", "A sequence's control packets", generateControlPackets},
    {"aie-npu-to-cpp", "C++ that builds a sequence's instruction stream from its scalars",
     generateCpp},

    {"aie-generate-bcf", "Not supported: it serves the Chess linker; use --aie-generate-ldscript"},
    {"aie-generate-mmap", "Not supported: use --aie-generate-ldscript"},
    {"aie-generate-xaie", "Not supported: use --aie-generate-cdo"},
    {"aie-generate-corelist", "Not supported: tessera compile names each core's files by its tile"},
    {"aie-generate-target-arch", "Not supported: use tessera devices"},
    {"aie-flows-to-json", "Not supported: use aie-opt --aie-find-flows"},
    {"aie-cert-to-asm", "Not supported: use --aie-npu-to-binary"},
};

} // namespace

ExitCode translateCommand(const CommandLine &line) {
  TranslateFlags flags;
  cl::opt<const Target *> chosen(cl::Required, cl::desc("What to write:"));
  for (const Target &target : kTargets)
    chosen.getParser().addLiteralOption(target.name, &target, target.help);
  if (!line.parse("Writes one output of a design that aie-opt has lowered.\n\n"
                  "  aie-opt --aie-dma-to-npu physical.mlir | aie-translate --aie-npu-to-binary\n"))
    return ExitCode::WrongCommandLine;

  const Target &target = *chosen.getValue();
  if (!target.run)
    return refuse("--" + target.name + ": " + target.help);
  if (llvm::Error clash = InputFiles(flags.input.getValue()).checkOutputs(flags.output.getValue()))
    return refuse(std::move(clash));
  std::unique_ptr<Design> design = readDesign(flags.input);
  if (!design)
    return ExitCode::Refused;
  FailureOr<aie::DeviceOp> device = pickDevice(design->module(), flags);
  return failed(device) ? ExitCode::Refused : target.run(*device, flags);
}

} // namespace tessera
