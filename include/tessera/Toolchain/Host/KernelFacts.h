// What a kernel would ask of a device, which host code neither needs nor shows. Each object carries
// these facts in a section of its own.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tessera::host {

constexpr llvm::StringLiteral kFactsSection = ".tessera.facts";

/// An argument or a result, as a device passes it.
struct PassedValue {
  /// A `Long` is an integer such as `long` or `size_t`, which is wider on the host.
  enum class Kind : uint8_t { Void, Pointer, Integer, Long, Float, Other };

  Kind kind = Kind::Void;
  int bits = 0;
  bool isUsed = true;
};

struct Signature {
  PassedValue result;
  std::vector<PassedValue> parameters;
};

/// The bytes of local arrays.
struct StackUse {
  int64_t certain = 0; ///< No compiler can keep these in registers.
  int64_t likely = 0;  ///< At least as many.

  StackUse operator+(StackUse other) const {
    return {certain + other.certain, likely + other.likely};
  }
  void raiseTo(StackUse other) {
    *this = {std::max(certain, other.certain), std::max(likely, other.likely)};
  }
};

/// A static constructor that the optimiser cannot work out while it compiles.
struct Constructor {
  std::string variable;   ///< One that it sets; may be empty.
  bool isCertain = false; ///< False if it calls the AIE API, which Peano may see through.
};

/// Of a function or variable that a file exports, with all that it leads to in that file.
struct SymbolFacts {
  std::optional<Signature> signature;
  StackUse stack;
  std::map<std::string, int64_t> staticBytes; ///< By variable.
  /// The symbols of other files, each with the stack that is taken when it is called.
  std::map<std::string, StackUse> imports;
  std::optional<Constructor> constructor; ///< Of its file.
};

using KernelFacts = std::map<std::string, SymbolFacts, std::less<>>;

/// One line, so that a linker may join the sections of several objects.
std::string encodeFacts(const KernelFacts &facts);
/// Passes over a line in another version's format. `prefix` has been put before each symbol.
void decodeFacts(llvm::StringRef section, llvm::StringRef prefix, KernelFacts &facts);

/// Joins the facts of `symbol` with those of its imports. The first file that has a symbol counts.
SymbolFacts linkedFactsOf(llvm::StringRef symbol, llvm::ArrayRef<const KernelFacts *> files);

} // namespace tessera::host
