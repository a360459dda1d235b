#include "tessera/Support/Message.h"

#include "tessera/Support/Warnings.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using llvm::SourceMgr;

namespace tessera {

static SourceMgr::DiagKind diagKindOf(const Message &message) {
  switch (message.severity) {
  case Severity::Error:
    return SourceMgr::DK_Error;
  case Severity::Warning:
    return SourceMgr::DK_Warning;
  case Severity::Remark:
    return message.place.file.empty() ? SourceMgr::DK_Note : SourceMgr::DK_Remark;
  case Severity::Note:
    return SourceMgr::DK_Note;
  }
  llvm_unreachable("unknown severity");
}

void Message::print(llvm::raw_ostream &os) const {
  std::string tagged = text;
  if (const std::optional<Warning> name = warningNamed(warning))
    tagged +=
        warningTag(*name, severity == Severity::Error ? WarningLevel::Fatal : WarningLevel::Shown);
  const SourceMgr::DiagKind kind = diagKindOf(*this);
  if (place.file.empty())
    llvm::SMDiagnostic("", kind, tagged).print("tessera", os);
  else if (sourceLine.empty())
    llvm::SMDiagnostic(llvm::formatv("{0}:{1}:{2}", place.file, place.line, place.column).str(),
                       kind, tagged)
        .print(nullptr, os);
  else
    llvm::SMDiagnostic(SourceMgr(), {}, place.file, place.line, place.column - 1, kind, tagged,
                       sourceLine, {})
        .print(nullptr, os);
  for (const Message &note : notes)
    note.print(os);
}

} // namespace tessera
