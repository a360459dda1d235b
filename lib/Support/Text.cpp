#include "tessera/Support/Text.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/StreamedFiles.h"

#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace tessera {

constexpr StringLiteral kUtf8Mark = "\xEF\xBB\xBF";

bool isUtf16(StringRef bytes) { return hasUTF16ByteOrderMark({bytes.data(), bytes.size()}); }

Expected<std::string> decodeText(StringRef bytes) {
  if (!isUtf16(bytes)) {
    bytes.consume_front(kUtf8Mark);
    return bytes.str();
  }
  std::string text;
  if (bytes.size() % 2 != 0 ||
      !convertUTF16ToUTF8String(ArrayRef(bytes.data(), bytes.size()), text))
    return makeError("it starts as UTF-16 text, but does not go on so");
  return text;
}

Error readTextInPieces(StringRef path, function_ref<Error(StringRef)> take) {
  bool isFirst = true;
  std::optional<std::string> wide;
  Error error = readInPieces(path, [&](StringRef piece) -> Error {
    if (std::exchange(isFirst, false) && !piece.consume_front(kUtf8Mark) && isUtf16(piece))
      wide.emplace();
    if (!wide)
      return take(piece);
    wide->append(piece);
    return Error::success();
  });
  if (error || !wide)
    return error;
  Expected<std::string> text = decodeText(*wide);
  return text ? take(*text) : createFileError(path, text.takeError());
}

} // namespace tessera
