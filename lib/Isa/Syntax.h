// The fields in a form's syntax, for printing and for parsing alike.
#pragma once

#include "tessera/Isa/InstructionSet.h"

#include "llvm/ADT/StringExtras.h"

namespace tessera::code {

struct Placeholder {
  int field = 0;
  Access::Part part = Access::Part::Whole;
};

/// Takes "$dst" or "$ptr.lf" from the front of `syntax`, if it is there.
inline std::optional<Placeholder> takePlaceholder(const Form &form, llvm::StringRef &syntax) {
  if (!syntax.consume_front("$"))
    return std::nullopt;
  const llvm::StringRef name = syntax.take_while(llvm::isAlnum);
  syntax = syntax.drop_front(name.size());
  return Placeholder{form.fieldNamed(name), syntax.consume_front(".lf") ? Access::Part::FifoBuffer
                                            : syntax.consume_front(".pos")
                                                ? Access::Part::FifoPosition
                                                : Access::Part::Whole};
}

} // namespace tessera::code
