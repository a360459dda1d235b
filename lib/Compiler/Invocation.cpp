#include "Invocation.h"

namespace tessera {

Invocation::Invocation(DesignSource source, const DesignRequest &request)
    : warnings(request.warnings), request(request) {
  parsed = Design::parse(
      std::move(source), [this](const Message &message) { report(message); }, &warnings);
  design = parsed.get();
  if (design)
    listenTo(design->module());
}

Invocation::Invocation(Design &design, const DesignRequest &request)
    : warnings(request.warnings), request(request), design(&design) {
  listenTo(design.module());
}

Invocation::Invocation(mlir::ModuleOp module, const DesignRequest &request)
    : warnings(request.warnings), request(request) {
  listenTo(module);
  if (failed(adoptDesign(module)))
    ir = nullptr;
}

void Invocation::listenTo(mlir::ModuleOp module) {
  ir = module;
  collector.emplace(
      module.getContext(), [this](const Message &message) { report(message); },
      design ? design->text() : llvm::MemoryBufferRef());
  filter.emplace(module.getContext(), warnings);
}

void Invocation::report(const Message &message) {
  if (llvm::is_contained(llvm::ArrayRef(messages).take_front(earlierCount), message))
    return;
  messages.push_back(message);
  if (request.onDiagnostic)
    request.onDiagnostic(message);
}

bool Invocation::hasFatalWarning() const {
  return (design && design->hasFatalWarning()) || llvm::any_of(messages, [](const Message &each) {
           return each.severity == Severity::Error && !each.warning.empty();
         });
}

} // namespace tessera
