#include "DesignText.h"

#include "tessera/Dialect/Parse.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

#include <random>

using llvm::StringRef;

extern "C" size_t LLVMFuzzerMutate(char *data, size_t size, size_t maxSize);

namespace tessera::fuzz {
namespace {

constexpr const char *kEdgeNumbers[] = {
    "0",   "1",          "2",    "3",    "4",     "5",          "7",          "8",
    "15",  "16",         "31",   "32",   "47",    "48",         "63",         "64",
    "255", "256",        "1023", "1024", "65536", "2147483647", "4294967296", "9223372036854775807",
    "-1",  "-2147483648"};

/// Changes a design by whole words and lines, since nearly every change of bytes fails to parse.
class Mutator {
public:
  Mutator(StringRef text, unsigned seed) : text(text), random(seed) {
    const auto isInWord = [](char c) { return llvm::isAlnum(c) || StringRef("%@^_.").contains(c); };
    for (StringRef rest = text; !(rest = rest.drop_until(isInWord)).empty();
         rest = rest.drop_front(words.back().size()))
      words.push_back(llvm::isDigit(rest.front()) ? rest.take_while(llvm::isDigit)
                                                  : rest.take_while(isInWord));
    text.split(lines, '\n');
  }

  /// Nothing where bytes are to be changed instead.
  std::optional<std::string> mutate() {
    if (words.empty())
      return std::nullopt;
    const StringRef line = any(lines), word = any(words);
    switch (random() % 8) {
    case 0:
      return std::nullopt;
    case 1:
      return replacing(line, "");
    case 2:
      return replacing(line, line + "\n" + any(lines));
    case 3:
    case 4:
    case 5:
      return replacing(anyLike("0"), any(kEdgeNumbers));
    default:
      return replacing(word, anyLike(word));
    }
  }

private:
  StringRef any(const auto &choices) { return choices[random() % std::size(choices)]; }

  /// A number for a number, a value for a value, and so on.
  StringRef anyLike(StringRef word) {
    const auto kindOf = [](StringRef each) {
      const char first = each.front();
      return llvm::isDigit(first) ? '0' : llvm::isUpper(first) ? 'A' : first;
    };
    const auto alike = llvm::filter_to_vector(
        words, [&](StringRef other) { return kindOf(other) == kindOf(word); });
    return any(alike.empty() ? words : alike);
  }

  std::string replacing(StringRef part, const llvm::Twine &replacement) const {
    const size_t start = part.begin() - text.begin();
    return (text.take_front(start) + replacement + text.drop_front(start + part.size())).str();
  }

  StringRef text;
  std::mt19937 random;
  llvm::SmallVector<StringRef> words;
  llvm::SmallVector<StringRef> lines;
};

} // namespace

bool withDesign(StringRef text, llvm::function_ref<void(mlir::ModuleOp)> use) {
  mlir::DialectRegistry registry;
  registerDesignDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([](mlir::Diagnostic &) {});
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(text), llvm::SMLoc());
  const mlir::OwningOpRef<mlir::ModuleOp> design = parseDesign(sources, context, {});
  if (design)
    use(*design);
  return static_cast<bool>(design);
}

} // namespace tessera::fuzz

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t maxSize, unsigned seed) {
  const std::optional<std::string> text = tessera::fuzz::Mutator({data, size}, seed).mutate();
  return text ? text->copy(data, maxSize) : LLVMFuzzerMutate(data, size, maxSize);
}
