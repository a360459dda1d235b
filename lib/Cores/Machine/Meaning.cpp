#include "Meaning.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace tessera::machine {

MnemonicParts::MnemonicParts(llvm::StringRef mnemonic) {
  // AIE2 spells this one without a dot.
  if (mnemonic.consume_front("vneg_gtz"))
    pattern = "vneg_gtz";
  for (const llvm::StringRef word : llvm::split(mnemonic, '.')) {
    if (word.empty() || word == "2d" || word == "3d")
      continue;
    uint16_t number = 0;
    const bool isNumber = !word.ltrim("sdu").getAsInteger(10, number);
    pattern += pattern.empty() ? "" : ".";
    pattern += isNumber ? "N" : word;
    if (isNumber) {
      numbers.push_back(number);
      isSigned |= word[0] == 's';
    }
  }
}

const Meaning *meaningOf(const code::Form &form) {
  static const auto byPattern = [] {
    llvm::StringMap<llvm::SmallVector<const Meaning *, 1>> rows;
    for (const llvm::ArrayRef<Meaning> table :
         {scalarMeanings(), jumpMeanings(), portMeanings(), memoryMeanings(), vectorMeanings(),
          conversionMeanings(), productMeanings()})
      for (const Meaning &row : table)
        for (const llvm::StringRef pattern : llvm::split(row.mnemonics, ' '))
          if (auto &known = rows[pattern]; row.having.empty())
            known.push_back(&row);
          else
            known.insert(known.begin(), &row);
    return rows;
  }();
  for (const Meaning *row : byPattern.lookup(MnemonicParts(form.mnemonic).pattern))
    if (form.syntax.contains(row->having))
      return row;
  return nullptr;
}

} // namespace tessera::machine
