// The one rule by which a name, or a part of one, picks a device and a sequence.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tessera {

constexpr llvm::StringLiteral kMainDevice = "main";

struct SequenceName {
  std::string device;
  std::string sequence;

  /// Takes "DEVICE:NAME", "DEVICE:", "NAME" or "".
  static SequenceName parse(llvm::StringRef text);
  std::string str() const { return device + ":" + sequence; }
  bool operator==(const SequenceName &) const = default;
};

/// The positions of the names that fit `wanted`, in which an empty part fits anything. If some of
/// them are of the device `main`, only those.
std::vector<size_t> bestMatches(llvm::ArrayRef<SequenceName> names, const SequenceName &wanted);

/// The position of the only best match for `choice`. An error lists the names.
llvm::Expected<size_t> chooseSequence(llvm::ArrayRef<SequenceName> names, llvm::StringRef choice);

} // namespace tessera
