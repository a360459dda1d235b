#include "tessera/Toolchain/Host/TranslateKernel.h"

#include "Clang.h"
#include "Dependencies.h"
#include "SurveyKernel.h"
#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Program/Processor.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/Toolchain/Host/CodeTraits.h"

#include "llvm/IR/Constants.h"

namespace tessera::host {
namespace {

void markAsBuiltFor(llvm::Module &module, Arch arch) {
  llvm::Type *byte = llvm::Type::getInt8Ty(module.getContext());
  module.insertGlobalVariable(
      new llvm::GlobalVariable(byte, /*isConstant=*/true, llvm::GlobalValue::WeakAnyLinkage,
                               llvm::Constant::getNullValue(byte), kBuiltForSymbol + nameOf(arch)));
}

class Translation {
public:
  Translation(std::string clang, llvm::StringRef source, Arch arch, llvm::StringRef runtimeHeaders,
              llvm::ArrayRef<std::string> flags, std::string processor, bool sanitize)
      : clang(std::move(clang)), source(source), arch(arch), runtimeHeaders(runtimeHeaders),
        flags(flags), processor(std::move(processor)), sanitize(sanitize) {}

  llvm::Expected<std::string> make(KernelForm form, llvm::ArrayRef<std::string> outputs) const {
    const ScratchFile rule(".d");
    llvm::Expected<std::string> text =
        runFrontEnd({"-E", "-w", "-Qunused-arguments", "-MD", "-MF", rule.path()}, source);
    if (!text)
      return text;
    const auto listed = llvm::MemoryBuffer::getFile(rule.path());
    InputFiles inputs(prerequisitesOf(listed ? (*listed)->getBuffer() : ""));
    if (llvm::Error error = inputs.checkOutputs(outputs))
      return error;
    if (form == KernelForm::Preprocessed)
      return runFrontEnd({"-E"}, source);
    // Text that is preprocessed already names no headers, so the user's rule needs a run of its
    // own.
    const bool wantsRule = llvm::is_contained(flags, "-MD") || llvm::is_contained(flags, "-MMD");
    if (wantsRule && withoutLoopHints(*text))
      if (llvm::Error error = runFrontEnd({"-E", "-w", "-Qunused-arguments"}, source).takeError())
        return error;
    llvm::Expected<std::string> bitcode = parse(*text);
    if (bitcode && form == KernelForm::None)
      return "";
    return bitcode ? generate(*bitcode, *text, form) : bitcode.takeError();
  }

private:
  /// clang++ reads a .c file as C++, and a Makefile that counts on it names a C++ standard.
  bool isC() const {
    return source.ends_with(".c") && llvm::none_of(flags, [](llvm::StringRef flag) {
             return flag.starts_with("-std=") && flag.contains("++");
           });
  }

  llvm::Expected<std::string> run(Arguments arguments, llvm::StringRef input) const {
    const ScratchFile output(".out");
    llvm::append_values(arguments, "-o", output.path(), "--", input.str());
    if (llvm::Error error = runClang(clang, arguments, Streams::Inherited).takeError()) {
      const std::string reason = llvm::toString(std::move(error));
      return makeError("the kernel '{0}' does not compile{1}", source,
                       reason.empty() ? "" : ": " + reason);
    }
    auto bytes = readFile(output.path());
    if (!bytes)
      return bytes.takeError();
    return (*bytes)->getBuffer().str();
  }

  llvm::Expected<std::string> runFrontEnd(const Arguments &step, llvm::StringRef input) const {
    Arguments arguments = frontEndFlags(isC(), arch, runtimeHeaders, processor);
    arguments.emplace_back("-UNDEBUG");
    llvm::append_range(arguments, flags);
    llvm::append_range(arguments, step);
    return run(std::move(arguments), input);
  }

  /// The source itself gives better messages than its preprocessed text, so it is used if it can
  /// be.
  llvm::Expected<std::string> parse(llvm::StringRef preprocessed, Arguments step = {}) const {
    llvm::append_values(step, "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes");
    const std::optional<std::string> mended = withoutLoopHints(preprocessed);
    if (!mended)
      return runFrontEnd(step, source);
    const ScratchFile text(".i");
    if (llvm::Error error = writeFile(text.path(), *mended))
      return error;
    llvm::append_range(step, preprocessedInputFlags(isC()));
    return runFrontEnd(step, text.path());
  }

  llvm::Expected<std::string> generate(llvm::StringRef bitcode, llvm::StringRef preprocessed,
                                       KernelForm form) const {
    const auto reparse = [&](const Arguments &more) { return parse(preprocessed, more); };
    const ScratchFile instrumented(".bc");
    if (llvm::Error error =
            rewriteIr({bitcode, source}, instrumented.path(), [&](llvm::Module &module) {
              llvm::Error problem = surveyAndPrepareKernel(module, arch, clang, reparse);
              if (!problem)
                finishKernel(module, processor, sanitize);
              markAsBuiltFor(module, arch);
              return problem;
            }))
      return error;
    Arguments arguments = withCodeFlags(processor, {form == KernelForm::IrText ? "-S" : "-c"});
    if (form != KernelForm::Object)
      arguments.emplace_back("-emit-llvm");
    llvm::copy_if(flags, std::back_inserter(arguments), [](llvm::StringRef flag) {
      return flag.starts_with("-O") || flag.ends_with("-sections");
    });
    llvm::Expected<std::string> output = run(std::move(arguments), instrumented.path());
    // IR text starts with a comment that names the temporary file.
    if (output && form == KernelForm::IrText)
      output->erase(0, output->find('\n') + 1);
    return output;
  }

  std::string clang;
  llvm::StringRef source;
  Arch arch;
  llvm::StringRef runtimeHeaders;
  llvm::ArrayRef<std::string> flags;
  std::string processor;
  bool sanitize;
};

} // namespace

llvm::Expected<std::string> translateKernel(llvm::StringRef source, Arch arch,
                                            llvm::StringRef runtimeHeaders,
                                            llvm::ArrayRef<std::string> flags, KernelForm form,
                                            llvm::ArrayRef<std::string> outputs, bool sanitize) {
  llvm::Expected<std::string> processor = portableProcessor();
  if (!processor)
    return processor;
  llvm::Expected<std::string> clang = findClang();
  if (!clang)
    return clang;
  return Translation(std::move(*clang), source, arch, runtimeHeaders, flags, *processor, sanitize)
      .make(form, outputs);
}

} // namespace tessera::host
