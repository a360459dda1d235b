// What each instruction means, stated a second time and as plainly as can be.
#pragma once

#include "FormTrial.h"

#include "llvm/ADT/ArrayRef.h"

namespace tessera::machine::trial {

struct Oracle {
  /// A regular expression for the start of a form's syntax, without `.2d` and `.3d`.
  const char *syntax;
  void (*expect)(Trial &);
};

llvm::ArrayRef<Oracle> scalarOracles();
llvm::ArrayRef<Oracle> memoryOracles();
llvm::ArrayRef<Oracle> vectorOracles();
llvm::ArrayRef<Oracle> productOracles();

/// The numbers in a mnemonic, as 16 and 32 in `vsrs.2d.d16.s32`.
int numberIn(const Trial &trial, int index = 0);
bool isSigned(const Trial &trial);
bool says(const Trial &trial, llvm::StringRef text);

/// What a conversion makes of these bytes, between registers or on the way to or from memory.
Bytes converted(Trial &trial, const Bytes &source, size_t resultBytes);
/// Block floats for whole numbers below 128 in size, as in a register.
Bytes blocksOf(const Bytes &floats, int sharedBy);
/// The same numbers as blocks of eight, in place of the form's source, which is returned as floats.
Bytes giveBlockSource(Trial &trial);
std::vector<double> floatsOf(const Bytes &bytes, int bits);

} // namespace tessera::machine::trial
