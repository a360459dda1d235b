#include "SourceText.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Location.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace tessera {
namespace {

/// MLIR's parser recurses once for each open bracket, and would run out of stack.
constexpr size_t kMaxNesting = 200;
/// And once for each operator of an affine expression.
constexpr size_t kMaxOperators = 1000;
/// Aliases of aliases can stand for more text than any printer could write.
constexpr size_t kMaxAliasBytes = size_t{1} << 28;

/// Forms of MLIR-AIE that have no settled definition.
struct UnreadForm {
  StringLiteral word;
  StringLiteral next; ///< What follows, where the word alone may mean something else.
  StringLiteral why;
  StringLiteral instead;
};

constexpr StringLiteral kUnmerged = "is from work that MLIR-AIE has not merged";
constexpr StringLiteral kOutput = "is output of MLIR-AIE's passes, whose fields are not public";
constexpr StringLiteral kGiveSource = "give Tessera the design from before those passes";

constexpr UnreadForm kUnreadForms[] = {
    {"via", "(", kUnmerged, "pin the hop with an aie.connect"},
    {"from", "[", "with a list is from work that MLIR-AIE has not merged",
     "write a packet route for each source"},
    {"#aie.link_mode", "", kUnmerged, "merge the streams with packet flows"},
    {"aie.dma_push_queue", "", kUnmerged, "start the channel from a DMA program or a sequence"},
    {"aie.dma_poll_for_queue_space", "", kUnmerged, "pace the channel with a lock"},
    {"aiex.buffer_clear", "", kUnmerged, "write the zeros with aiex.npu.blockwrite"},
    {"aiex.set_device", "", kUnmerged, "use aiex.configure"},
    {"aiex.control_packet_barrier", "", kUnmerged, "wait for a token with aiex.npu.sync"},
    {"#aie.trace_slice", "", kOutput, kGiveSource},
    {"#aiex.joint_bound", "", kOutput, kGiveSource},
};

bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$'; }

/// Splits the text into comments, strings, names and single characters.
class Scanner {
public:
  Scanner(const llvm::SourceMgr &sources, MLIRContext &context)
      : sources(sources), context(context), file(*sources.getMemoryBuffer(sources.getMainFileID())),
        rest(file.getBuffer()) {}

  FailureOr<std::string> run() {
    const char *start = rest.begin();
    if (rest.contains('\0'))
      return emitError(UnknownLoc::get(&context))
             << file.getBufferIdentifier()
             << " is not text; a design is MLIR text in UTF-8, or in UTF-16 with a byte-order "
                "mark, or MLIR bytecode";
    rest.consume_front("\xEF\xBB\xBF");
    copied = rest.begin();
    while (!(rest = rest.ltrim()).empty())
      if (failed(scanToken()))
        return failure();
    if (!hasTokens)
      return errorAt(start) << "the file is empty; a design starts with aie.device(NAME) {";
    if (!open.empty())
      return errorAt(open.back()) << "this '" << *open.back()
                                  << "' is never closed; is the file cut off?";
    output.append(copied, rest.end());
    return std::move(output);
  }

private:
  StringRef take(size_t length) {
    StringRef token = rest.take_front(length);
    rest = rest.drop_front(token.size());
    return token;
  }

  LogicalResult scanToken() {
    if (rest.starts_with("//")) {
      take(rest.find_first_of("\r\n"));
      return success();
    }
    hasTokens = true;
    char first = rest.front();
    if (defined && nesting() == 0 && StringRef(lastToken, rest.begin() - lastToken).contains('\n'))
      defined = nullptr;
    if (defined)
      defined->bytes += rest.begin() - lastToken;
    lastToken = rest.begin();
    if (first == '"')
      return scanString();
    if (isNameCharacter(first) || StringRef("%@^#!").contains(first)) {
      StringRef name = take(rest.find_if_not(isNameCharacter, 1));
      respellBundle(name);
      if (failed(checkReleased(name)))
        return failure();
      if (nesting() == 0 &&
          (name == "module" || first == '%' || (llvm::isAlpha(first) && name.contains('.'))))
        defined = nullptr;
      if ((first == '#' || first == '!') && failed(scanAlias(name)))
        return failure();
      if (name == "mod" || name == "floordiv" || name == "ceildiv")
        return countOperator(name.begin());
      return name == "array" ? checkArrayType() : checkDialect(name.ltrim("#!"));
    }
    const char *position = take(1).begin();
    // A bracket may close with a parenthesis, as in a half-open range.
    if (first == '{' || first == '(' || first == '[')
      open.push_back(position);
    else if ((first == '}' || first == ')' || first == ']') && !open.empty())
      open.pop_back();
    // Angles also stand in arrows and comparisons, so they are only counted.
    if (first == '<' && !rest.starts_with("="))
      ++openAngles;
    else if (first == '>' && openAngles > 0)
      --openAngles;
    else if (first == '-')
      rest.consume_front(">");
    if (first == '+' || first == '-' || first == '*')
      return countOperator(position);
    if (first == ',' || first == ':' || first == '=' || first == '{')
      operators = 0;
    return reach(nesting(), position);
  }

  size_t nesting() const { return open.size() + openAngles; }

  LogicalResult reach(size_t depth, const char *position) {
    if (defined)
      defined->depth = std::max(defined->depth, depth);
    if (depth > kMaxNesting)
      return errorAt(position) << "brackets nest more than " << kMaxNesting << " deep";
    return success();
  }

  LogicalResult countOperator(const char *position) {
    if (++operators > kMaxOperators)
      return errorAt(position) << "an expression has more than " << kMaxOperators << " operators";
    return success();
  }

  LogicalResult scanAlias(StringRef name) {
    if (nesting() == 0 && rest.ltrim().starts_with("=")) {
      defined = &(aliases[name] = {rest.ltrim().drop_front().ltrim()});
      return success();
    }
    const auto used = aliases.find(name);
    if (used == aliases.end())
      return success();
    const Alias alias = used->second;
    if (defined && defined != &used->second)
      defined->bytes += alias.bytes;
    aliasBytes += alias.bytes;
    if (aliasBytes > kMaxAliasBytes)
      return errorAt(name.begin())
             << "the aliases stand for more than " << kMaxAliasBytes << " bytes of text";
    return reach(nesting() + alias.depth, name.begin());
  }

  LogicalResult scanString() {
    // Data comes as strings of megabytes, without escapes.
    const StringRef plain = rest.take_front(rest.find('"', 1));
    size_t end = std::min({plain.size(), plain.find('\n'), plain.find('\\')});
    while (end < rest.size() && rest[end] != '"' && rest[end] != '\n')
      end += rest[end] == '\\' ? 2 : 1;
    StringRef text = take(end + 1).drop_front();
    if (!text.consume_back("\""))
      return errorAt(text.begin() - 1) << "this string is never closed; is the file cut off?";
    respellBundle(text);
    if (!rest.ltrim().starts_with("("))
      return success();
    if (text.starts_with("aie.") || text.starts_with("aiex."))
      replace(text.take_front(0), kGenericDialect + ".");
    return checkDialect(text);
  }

  /// `Ctrl` became `TileControl` in January 2025.
  void respellBundle(StringRef word) {
    if (word == "Ctrl" && rest.ltrim().starts_with(":"))
      replace(word, "TileControl");
  }

  /// MLIR's parser crashes on an array of any other type than a number with a width.
  LogicalResult checkArrayType() {
    StringRef after = rest.ltrim();
    if (!after.consume_front("<"))
      return success();
    const StringRef type = after.ltrim();
    StringRef meaning = type;
    for (size_t step = 0; step < kMaxNesting && meaning.starts_with("!"); ++step)
      meaning = aliases.lookup(meaning.take_front(meaning.find_if_not(isNameCharacter, 1))).text;
    // The LLVM dialect's arrays start with their length.
    const StringRef letters = meaning.take_while(llvm::isAlpha);
    if (const StringRef next = meaning.substr(letters.size(), 1);
        !next.empty() && llvm::isDigit(next.front()) &&
        llvm::is_contained({"", "i", "si", "ui", "f", "bf", "tf"}, letters))
      return success();
    return errorAt(type.begin()) << "an array holds integers or floats; give a type such as i64";
  }

  LogicalResult checkReleased(StringRef word) {
    for (const UnreadForm &form : kUnreadForms)
      if (word == form.word && rest.ltrim().starts_with(form.next))
        return errorAt(word.begin()) << "'" << word << "' " << form.why << "; " << form.instead;
    return success();
  }

  LogicalResult checkDialect(StringRef name) {
    auto [dialect, member] = name.split('.');
    if (member.empty() ||
        !llvm::is_contained({"aievec", "aievec_aie1", "xllvm", "ADF", "adf"}, dialect))
      return success();
    return errorAt(name.begin()) << "the '" << dialect
                                 << "' dialect is out of scope; write core code with the vector "
                                    "dialect, or call a kernel";
  }

  void replace(StringRef old, const Twine &text) {
    output.append(copied, old.begin()).append(text.str());
    copied = old.end();
  }

  InFlightDiagnostic errorAt(const char *position) {
    auto [line, column] = sources.getLineAndColumn(SMLoc::getFromPointer(position));
    return emitError(FileLineColLoc::get(&context, file.getBufferIdentifier(), line, column));
  }

  const llvm::SourceMgr &sources;
  MLIRContext &context;
  const llvm::MemoryBuffer &file;
  StringRef rest;
  /// The text before this is in `output` already.
  const char *copied = nullptr;
  std::string output;
  SmallVector<const char *> open;
  size_t openAngles = 0;
  size_t operators = 0;
  bool hasTokens = false;

  struct Alias {
    StringRef text; ///< From its start to the end of the file.
    size_t depth = 0;
    size_t bytes = 0;
  };
  llvm::StringMap<Alias> aliases;
  Alias *defined = nullptr; ///< The one whose definition is being read.
  const char *lastToken = nullptr;
  size_t aliasBytes = 0;
};

} // namespace

FailureOr<std::string> prepareText(const llvm::SourceMgr &sources, MLIRContext &context) {
  return Scanner(sources, context).run();
}

} // namespace tessera
