#include "tessera/Compiler/MessageCollector.h"

#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Dialect/UserNames.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {

constexpr size_t kMaxCallers = 10;

static Severity severityOfDiagnostic(const Diagnostic &diagnostic) {
  switch (diagnostic.getSeverity()) {
  case DiagnosticSeverity::Error:
    return Severity::Error;
  case DiagnosticSeverity::Warning:
    return Severity::Warning;
  case DiagnosticSeverity::Remark:
    return Severity::Remark;
  case DiagnosticSeverity::Note:
    return Severity::Note;
  }
  llvm_unreachable("unknown severity");
}

MessageCollector::MessageCollector(MLIRContext *context, MessageHandler handler,
                                   llvm::MemoryBufferRef text)
    : listener(context, [this, handler = std::move(handler)](Diagnostic &diagnostic) {
        if (handler)
          handler(messageOf(diagnostic));
      }) {
  if (text.getBufferSize() > 0)
    buffers[text.getBufferIdentifier()] =
        sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), SMLoc());
}

std::string MessageCollector::lineAt(const SourcePlace &place) {
  if (place.line <= 0 || place.column <= 0)
    return "";
  const auto [buffer, isNew] = buffers.try_emplace(place.file, 0);
  // A design may name any path as a location, and reading a pipe could wait for good.
  if (isNew && llvm::sys::fs::is_regular_file(place.file) && place.file != "-")
    if (auto file = llvm::expectedToOptional(readFile(place.file, kMaxDesignBytes)))
      buffer->second = sources.AddNewSourceBuffer(std::move(*file), SMLoc());
  if (buffer->second == 0)
    return "";
  const SMLoc position = sources.FindLocForLineAndColumn(buffer->second, place.line, place.column);
  if (!position.isValid())
    return "";
  return sources.GetMessage(position, llvm::SourceMgr::DK_Note, "").getLineContents().str();
}

Message MessageCollector::messageAt(Location location, Severity severity, std::string text) {
  Message message{severity, placeOf(location), std::move(text)};
  if (!message.place.file.empty())
    message.sourceLine = lineAt(message.place);
  else if (!isa<UnknownLoc>(location))
    message.text = llvm::formatv("{0}: {1}", location, message.text).str();
  return message;
}

Message MessageCollector::messageOf(Diagnostic &diagnostic) {
  Location last = diagnostic.getLocation();
  Message message = messageAt(last, severityOfDiagnostic(diagnostic), diagnostic.str());
  // A line in a loop makes many things, such as each of `workers`, and does not say which is meant.
  if (const StringRef variable = variableOf(last);
      !message.place.file.empty() && !StringRef(message.sourceLine).contains(variable) &&
      !StringRef(message.text).contains(variable))
    message.text = llvm::formatv("`{0}`: {1}", variable, message.text).str();
  if (const std::optional<Warning> warning = warningOf(diagnostic)) {
    message.warning = warningName(*warning);
    const std::string tag = warningTag(
        *warning, message.severity == Severity::Error ? WarningLevel::Fatal : WarningLevel::Shown);
    if (message.text.ends_with(tag))
      message.text.resize(message.text.size() - tag.size());
  }
  for (auto call = last->findInstanceOf<CallSiteLoc>(); call && message.notes.size() < kMaxCallers;
       call = call.getCaller()->findInstanceOf<CallSiteLoc>())
    message.notes.push_back(messageAt(call.getCaller(), Severity::Note, "called from"));
  for (const Diagnostic &note : diagnostic.getNotes()) {
    message.notes.push_back(messageAt(note.getLocation(), Severity::Note, note.str()));
    if (std::exchange(last, note.getLocation()) == note.getLocation())
      message.notes.back().sourceLine.clear();
  }
  return message;
}

} // namespace tessera
