#include "tessera/Isa/Assembler.h"

#include "AssemblyPass.h"
#include "Mistake.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera::code {

char AssemblyError::ID = 0;

void AssemblyError::log(raw_ostream &os) const { message.print(os); }

/// As the C preprocessor leaves them. Its directives are no comments, lest an `#if` be lost.
static bool isLineMarker(StringRef line) {
  return line.consume_front("# ") && !line.empty() && isDigit(line.front());
}

/// Overwrites them with spaces, so that all else keeps its place.
static Error blankComments(std::string &text) {
  bool startsLine = true;
  for (size_t at = 0; at < text.size();) {
    const StringRef rest = StringRef(text).drop_front(at);
    if (rest.starts_with("\"")) {
      const size_t end = std::min(rest.find_first_of("\"\n", 1), rest.size() - 1);
      at += rest[end] == '\n' ? end : end + 1;
      continue;
    }
    size_t length = 0;
    if (rest.starts_with("/*")) {
      length = rest.find("*/", 2);
      if (length == StringRef::npos)
        return mistake(rest, "this comment has no '*/'");
      length += 2;
    } else if (rest.starts_with("//") ||
               (startsLine && (rest.starts_with(";") || isLineMarker(rest)))) {
      length = std::min(rest.find('\n'), rest.size());
    } else if (!isASCII(rest.front())) {
      return mistake(rest, "this character is not ASCII, and may be a no-break space or a dash "
                           "from a web page; type it again");
    } else {
      startsLine = rest.front() == '\n' || (startsLine && isSpace(rest.front()));
      ++at;
    }
    for (; length > 0; --length, ++at)
      if (text[at] != '\n')
        text[at] = ' ';
  }
  return Error::success();
}

static Expected<CoreCode> assembleInPlace(const InstructionSet *set, std::string &text) {
  if (Error problem = blankComments(text))
    return problem;
  SmallVector<StringRef, 0> lines;
  StringRef(text).split(lines, '\n');
  AssemblyPass first(set, nullptr);
  if (Error problem = first.run(lines))
    return problem;
  AssemblyPass second(set, &first);
  if (Error problem = second.run(lines))
    return problem;
  return second.finish();
}

Expected<CoreCode> assemble(const InstructionSet *set, StringRef saved, StringRef file) {
  std::string lines = saved.str();
  for (size_t at = 0; at < lines.size(); ++at)
    if (lines[at] == '\r' && lines[at + 1] != '\n')
      lines[at] = '\n';
  const StringRef text = lines;
  std::string copy = lines;
  Expected<CoreCode> code = assembleInPlace(set, copy);
  if (code)
    return code;
  return handleErrors(code.takeError(), [&](const Mistake &found) -> Error {
    const StringRef before = text.take_front(found.at - copy.data());
    const size_t lineStart = before.rfind('\n') + 1;
    Message message;
    message.place = {file.str(), static_cast<int>(before.count('\n')) + 1,
                     static_cast<int>(before.size() - lineStart) + 1};
    message.text = found.text;
    message.sourceLine = text.drop_front(lineStart).split('\n').first.rtrim();
    return make_error<AssemblyError>(std::move(message));
  });
}

} // namespace tessera::code
