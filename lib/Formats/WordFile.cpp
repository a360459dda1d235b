#include "tessera/Formats/WordFile.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera {

/// The first word of each binary format has a byte that no text has.
static bool isText(StringRef bytes) {
  const StringRef start = bytes.take_front(kWordBytes);
  return isUtf16(bytes) || (!start.empty() && none_of(start, [](char c) {
           return isASCII(c) && !isPrint(c) && !isSpace(c);
         }));
}

Expected<std::vector<uint32_t>> wordsOfFile(StringRef bytes) {
  if (!isText(bytes))
    return toWords(bytes, "the file");
  Expected<std::string> text = decodeText(bytes);
  if (!text)
    return text.takeError();
  constexpr size_t kMaxQuoted = 20;
  std::vector<uint32_t> words;
  int number = 0;
  for (StringRef line : split(*text, '\n')) {
    ++number;
    SmallVector<StringRef> items;
    SplitString(line.split('#').first.split("//").first, items, " \t\r,");
    for (const StringRef item : items) {
      StringRef digits = item;
      digits.consume_front_insensitive("0x");
      if (!digits.getAsInteger(16, words.emplace_back()))
        continue;
      std::string quoted;
      raw_string_ostream(quoted).write_escaped(item.take_front(kMaxQuoted));
      return makeError(
          "not a binary for the device, nor its words as text: '{0}' on line {1} is no "
          "hexadecimal number of 32 bits",
          quoted, number);
    }
  }
  return words;
}

Expected<ControlCode> readInstructionFile(StringRef bytes) {
  if (elfKindOf(bytes) != ElfKind::None) {
    Expected<InstructionElf> elf = readInstructionElf(bytes);
    if (!elf)
      return elf.takeError();
    return std::move(elf->code);
  }
  Expected<std::vector<uint32_t>> words = wordsOfFile(bytes);
  if (!words)
    return words.takeError();
  ControlCode code;
  if (Error problem = readInstructionStream(*words).moveInto(code.stream))
    return problem;
  return code;
}

} // namespace tessera
