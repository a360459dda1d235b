#include "Commands.h"
#include "Installation.h"
#include "tessera/Compiler/Version.h"
#include "tessera/Runtime/Environment.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/Toolchain/Host/TranslateKernel.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr StringLiteral kCcHelp =
    "Compiles a kernel for the simulator, with the command line of Peano's clang++.\n\n"
    "  tessera cc --target=aie2p-none-unknown-elf -O2 -std=c++20 -c scale.cc -o scale.o\n"
    "  tessera cc --target=aie2-none-unknown-elf -DN=64 -MD -S -emit-llvm scale.cc\n\n"
    "  --target=TRIPLE  aie2-none-unknown-elf or aie2p-none-unknown-elf\n"
    "  -c               Write an object file\n"
    "  -S -emit-llvm    Write LLVM IR; with -c for -S, bitcode\n"
    "  -E               Only preprocess\n"
    "  -fsyntax-only    Only report mistakes\n"
    "  -mllvm OPTION    Tunes Peano's machine code, so it changes nothing here\n"
    "  -o FILE          The output (default: the source's name, in the current folder)\n"
    "  -MD, -MMD        Also write a Make rule, to -MF FILE or beside the output\n\n"
    "Other flags go to clang. Tessera's aie_api comes ahead of any that -I names.\n";

/// Clang's flags whose value may be the next word, and so could be taken for a source.
constexpr StringLiteral kTakeNextWord[] = {
    "-D",       "-U",       "-I",        "-isystem", "-iquote", "-idirafter", "-isysroot",
    "-include", "-imacros", "-Xclang",   "-MF",      "-MT",     "-MQ",        "-mllvm",
    "-x",       "-o",       "--sysroot", "--target", "-target"};

struct CcLine {
  std::string triple;
  std::string output;
  std::vector<std::string> sources;
  std::vector<std::string> flags;
  llvm::StringSet<> switches; ///< Those that say what to write.

  bool hasFlag(StringRef prefix) const {
    return any_of(flags, [&](StringRef flag) { return flag.starts_with(prefix); });
  }
};

Expected<CcLine> parseCcLine(ArrayRef<const char *> words) {
  CcLine line;
  for (size_t next = 0; next < words.size();) {
    StringRef word = words[next++];
    const bool takesValue = is_contained(kTakeNextWord, word);
    if (takesValue && next == words.size())
      return makeError("{0} needs a value", word);
    const StringRef value = takesValue ? words[next++] : "";
    if (word == "--target" || word == "-target" || word.consume_front("--target="))
      line.triple = takesValue ? value : word;
    else if (word.consume_front("-o"))
      line.output = takesValue ? value : word;
    else if (is_contained({"-c", "-S", "-E", "-emit-llvm", "-fsyntax-only"}, word))
      line.switches.insert(word);
    else if (word == "-mllvm" || word.starts_with("-mllvm="))
      continue;
    else if (!word.starts_with("-"))
      line.sources.push_back(word.str());
    else if (takesValue)
      append_values(line.flags, word.str(), value.str());
    else
      line.flags.push_back(word.str());
  }
  if (line.sources.empty())
    return makeError("name the kernel to compile");
  if (line.sources.size() > 1 && !line.output.empty())
    return makeError("-o names one file, but there are {0} sources; compile each by itself",
                     line.sources.size());
  return line;
}

Expected<Arch> archOfTriple(StringRef triple) {
  const StringRef name = triple.split('-').first;
  if (name == "aie2" || name == "aie2p")
    return name == "aie2" ? Arch::AIE2 : Arch::AIE2P;
  return makeError("{0}; give --target=aie2-none-unknown-elf for npu1, or "
                   "--target=aie2p-none-unknown-elf for npu2",
                   triple.empty() ? "no target is named"
                                  : "the simulator has no cores for '" + triple.str() + "'");
}

struct Product {
  host::KernelForm form;
  StringRef extension;
};

Expected<Product> productOf(const CcLine &line) {
  const bool isIr = line.switches.contains("-emit-llvm");
  if (line.switches.contains("-E"))
    return Product{host::KernelForm::Preprocessed, ""};
  if (line.switches.contains("-fsyntax-only"))
    return Product{host::KernelForm::None, ".o"};
  if (line.switches.contains("-S") && isIr)
    return Product{host::KernelForm::IrText, ".ll"};
  if (line.switches.contains("-S"))
    return makeError("-S asks for a core's assembly, which only Peano can write; add -emit-llvm");
  if (!line.switches.contains("-c"))
    return makeError("kernels are linked by aiecc; add -c");
  return isIr ? Product{host::KernelForm::Bitcode, ".bc"} : Product{host::KernelForm::Object, ".o"};
}

Error compileOne(const CcLine &line, StringRef source, Arch arch, Product product) {
  std::string output = line.output;
  if (output.empty())
    output = product.extension.empty() ? "-" : (sys::path::stem(source) + product.extension).str();

  // Clang would name these after its own output, which is a temporary file.
  std::vector<std::string> flags = line.flags;
  if (line.hasFlag("-MD") || line.hasFlag("-MMD")) {
    SmallString<128> rule(output == "-" ? sys::path::filename(source) : StringRef(output));
    sys::path::replace_extension(rule, ".d");
    if (!line.hasFlag("-MF"))
      append_values(flags, "-MF", rule.str().str());
    if (!line.hasFlag("-MT") && !line.hasFlag("-MQ"))
      append_values(flags, "-MQ", output);
  }
  std::vector<std::string> outputs{output};
  for (size_t index = 0; index < flags.size(); ++index)
    if (StringRef flag = flags[index]; flag.consume_front("-MF"))
      outputs.push_back(flag.empty() ? flags[index + 1] : flag.str());
  if (Error problem = InputFiles(line.sources).checkOutputs(outputs))
    return problem;
  Expected<bool> sanitize = sanitizesByEnvironment();
  if (!sanitize)
    return sanitize.takeError();
  Expected<std::string> bytes = host::translateKernel(source, arch, kernelHeadersFolder(), flags,
                                                      product.form, outputs, *sanitize);
  if (!bytes || product.form == host::KernelForm::None)
    return bytes.takeError();
  return writeFile(output, *bytes);
}

} // namespace

ExitCode ccCommand(const CommandLine &command) {
  BumpPtrAllocator memory;
  SmallVector<const char *> words(command.words());
  if (Error problem =
          cl::ExpansionContext(memory, cl::TokenizeGNUCommandLine).expandResponseFiles(words))
    return command.misuse(toString(std::move(problem)));
  if (is_contained(words, StringRef("--help"))) {
    outs() << kCcHelp;
    return ExitCode::Done;
  }
  if (is_contained(words, StringRef("--version"))) {
    outs() << "Tessera " << tesseraVersion() << " (kernels for the simulator, through clang "
           << LLVM_VERSION_MAJOR << ")\n";
    return ExitCode::Done;
  }

  Expected<CcLine> line = parseCcLine(words);
  Expected<Arch> arch = line ? archOfTriple(line->triple) : line.takeError();
  Expected<Product> product = arch ? productOf(*line) : arch.takeError();
  if (!product)
    return command.misuse(toString(product.takeError()));
  for (const std::string &source : line->sources)
    if (Error problem = compileOne(*line, source, *arch, *product))
      return refuse(std::move(problem));
  return ExitCode::Done;
}

} // namespace tessera
