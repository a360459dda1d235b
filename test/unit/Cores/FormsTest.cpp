#include "Oracles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>

namespace tessera::machine::trial {
namespace {

std::string withoutDimensions(llvm::StringRef text) {
  static const llvm::Regex kDimensions("\\.[23]d");
  return kDimensions.sub("", text);
}

const Oracle *oracleOf(const code::Form &form) {
  static const auto kAll = [] {
    std::vector<std::pair<llvm::Regex, const Oracle *>> all;
    for (const auto table : {scalarOracles(), memoryOracles(), vectorOracles(), productOracles()})
      for (const Oracle &oracle : table)
        all.emplace_back(llvm::Regex(std::string("^(") + oracle.syntax + ")"), &oracle);
    return all;
  }();
  const std::string syntax = withoutDimensions(form.syntax);
  for (const auto &[pattern, oracle] : kAll)
    if (pattern.match(syntax))
      return oracle;
  return nullptr;
}

void tryEveryForm(Arch arch) {
  constexpr unsigned kTrials = 4;
  const code::InstructionSet &set = *code::InstructionSet::of(arch);
  for (const code::Form &form : set.forms) {
    const Oracle *oracle = oracleOf(form);
    ASSERT_TRUE(oracle) << form.syntax.str();
    for (unsigned i = 0; i < kTrials; ++i) {
      Trial trial(set, form, form.index * kTrials + i);
      oracle->expect(trial);
      if (const std::string differences = trial.differences(); !differences.empty()) {
        ADD_FAILURE() << form.name.str() << ": " << differences;
        break;
      }
    }
  }
}

TEST(Forms, EachOfAie2HasItsMeaning) { tryEveryForm(Arch::AIE2); }
TEST(Forms, EachOfAie2pHasItsMeaning) { tryEveryForm(Arch::AIE2P); }

} // namespace

int numberIn(const Trial &trial, int index) {
  const std::string mnemonic = withoutDimensions(trial.mnemonic);
  llvm::StringRef rest = mnemonic;
  int number = 0;
  for (int i = 0; i <= index; ++i)
    if (rest = rest.drop_until(llvm::isDigit); rest.consumeInteger(10, number))
      return 0;
  return number;
}

bool isSigned(const Trial &trial) {
  static const llvm::Regex kSigned("\\.s[0-9]");
  for (const code::Access &access : trial.form.reads)
    if (access.name.contains("Sign"))
      return trial.word(access.name);
  return kSigned.match(trial.mnemonic);
}

bool says(const Trial &trial, llvm::StringRef text) { return trial.form.syntax.contains(text); }

} // namespace tessera::machine::trial
