#include "tessera/Trace/Decoder.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace tessera::trace {

static llvm::Expected<std::vector<uint32_t>> parseHex(llvm::StringRef text) {
  std::vector<uint32_t> words;
  for (llvm::StringRef rest = text.ltrim(); !rest.empty(); rest = rest.ltrim()) {
    const llvm::StringRef token = rest.take_until(llvm::isSpace);
    llvm::StringRef digits = token;
    digits.consume_front_insensitive("0x");
    if (digits.getAsInteger(16, words.emplace_back()))
      return makeError("line {0} has '{1}', which is not a 32-bit word in hexadecimal",
                       text.drop_back(rest.size()).count('\n') + 1, token.take_front(20));
    rest = rest.drop_front(token.size());
  }
  return words;
}

llvm::Expected<std::vector<uint32_t>> parseCapture(llvm::StringRef content) {
  // Windows PowerShell saves output this way. No packet header starts with the mark.
  if (isUtf16(content)) {
    llvm::Expected<std::string> text = decodeText(content);
    return text ? parseHex(*text) : text.takeError();
  }
  llvm::StringRef text = content;
  text.consume_front("\xEF\xBB\xBF");
  // The bytes of a packet's header, or of unused space, are never all printable.
  if (llvm::all_of(text.take_front(kWordBytes),
                   [](char c) { return llvm::isPrint(c) || llvm::isSpace(c); }))
    return parseHex(text);
  std::vector<uint32_t> words(content.size() / kWordBytes);
  llvm::copy(content.take_front(words.size() * kWordBytes), reinterpret_cast<char *>(words.data()));
  return words;
}

} // namespace tessera::trace
