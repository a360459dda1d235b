// An error, a warning or a remark, as data.
#pragma once

#include "tessera/Support/SourcePlace.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace tessera {

enum class Severity : uint8_t { Error, Warning, Remark, Note };

struct Message {
  Severity severity = Severity::Error;
  SourcePlace place;
  std::string text;
  /// A warning's name, as in its -W flag. An error has one if it is a warning that was made fatal.
  std::string warning;
  /// The line that `place` points into, if that is at hand and no note repeats it.
  std::string sourceLine;
  std::vector<Message> notes;
  std::string sequence; ///< DEVICE:NAME, for what checkDesign() has found in a launch of that.

  /// As the commands show it, with its source line and its notes.
  void print(llvm::raw_ostream &os) const;
  bool operator==(const Message &) const = default;
};

constexpr std::string_view kStoppedByWarning =
    "nothing is written, since a warning counts as an error";

using MessageHandler = std::function<void(const Message &)>;

} // namespace tessera
