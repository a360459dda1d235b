#include "tessera/Targets/Core/MergeIr.h"

#include "Peano.h"
#include "tessera/Support/Error.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"

namespace tessera {
namespace {

/// The warnings are of the triples, which cores and kernels spell differently.
void collectLinkErrors(const llvm::DiagnosticInfo *diagnostic, void *errors) {
  if (diagnostic->getSeverity() != llvm::DS_Error)
    return;
  llvm::raw_string_ostream os(*static_cast<std::string *>(errors));
  llvm::DiagnosticPrinterRawOStream printer(os);
  diagnostic->print(printer);
}

llvm::Expected<std::unique_ptr<llvm::Module>> parseIrFile(const IrFile &file,
                                                          llvm::LLVMContext &context) {
  llvm::SMDiagnostic diagnostic;
  std::unique_ptr<llvm::Module> module =
      llvm::parseIR({file.bytes, file.name}, diagnostic, context);
  if (!module)
    return makeError("'{0}' is not LLVM IR: line {1}: {2}; write it with Peano's clang++ and "
                     "-S -emit-llvm",
                     file.name, diagnostic.getLineNo(), diagnostic.getMessage());
  std::string problems;
  if (llvm::raw_string_ostream os(problems); llvm::verifyModule(*module, &os))
    return makeError("'{0}' is not valid LLVM IR: {1}", file.name,
                     llvm::StringRef(problems).rtrim());
  return module;
}

} // namespace

llvm::Expected<std::string> mergeForPeano(llvm::ArrayRef<IrFile> files, unsigned stackAlignment) {
  if (files.size() == 1)
    return files.front().bytes;
  std::string errors;
  llvm::LLVMContext context;
  context.setDiagnosticHandlerCallBack(collectLinkErrors, &errors);
  std::unique_ptr<llvm::Module> merged;
  llvm::StringSet<> generated;
  for (const IrFile &file : files) {
    llvm::Expected<std::unique_ptr<llvm::Module>> module = parseIrFile(file, context);
    if (!module)
      return module.takeError();
    for (const llvm::Function &function : **module)
      if (!file.isKernel && !function.isDeclaration())
        generated.insert(function.getName());
    if (!merged)
      merged = std::move(*module);
    else if (llvm::Linker::linkModules(*merged, std::move(*module), llvm::Linker::OverrideFromSrc))
      return makeError("'{0}' cannot be merged: {1}", file.name, errors);
  }
  expandFloatExtremes(*merged);
  return printForPeano(*merged, stackAlignment, &generated);
}

} // namespace tessera
