#include "tessera/Program/SequenceName.h"

#include <gmock/gmock.h>

namespace tessera {
namespace {

std::string chosenBy(llvm::StringRef choice) {
  const std::vector<SequenceName> names{{"a", "x"}, {"a", "y"}, {"b", "y"}, {"main", "x"}};
  llvm::Expected<size_t> chosen = chooseSequence(names, choice);
  return chosen ? names[*chosen].str() : llvm::toString(chosen.takeError());
}

TEST(SequenceName, APartIsEnoughAndMainWins) {
  EXPECT_EQ(chosenBy("a:x"), "a:x");
  EXPECT_EQ(chosenBy("b:"), "b:y");
  EXPECT_EQ(chosenBy("x"), "main:x");
  EXPECT_EQ(chosenBy(""), "main:x");
  EXPECT_THAT(chosenBy("y"), testing::HasSubstr("several sequences"));
  EXPECT_EQ(chosenBy("b"),
            "the design has no sequence 'b'; give --sequence one of a:x, a:y, b:y, main:x");
}

} // namespace
} // namespace tessera
