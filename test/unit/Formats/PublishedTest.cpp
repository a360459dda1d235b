// The forms in which others have published streams and PDIs.
#include "tessera/Formats/Pdi.h"
#include "tessera/Formats/WordFile.h"
#include "tessera/Support/Files.h"

#include <gmock/gmock.h>

#include <bit>

using namespace tessera;
using llvm::cantFail;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

TEST(WordFile, TakesHexadecimalTextAsItIsSaved) {
  for (const char *text : {"06030100\n000000aB\n",
                           "\xEF\xBB\xBF"
                           "06030100\r\nAB\r\n\r\n",
                           "# two words\n0x06030100, 0xab // last"})
    EXPECT_THAT(cantFail(wordsOfFile(text)), ElementsAre(0x06030100, 0xAB)) << text;
  EXPECT_THAT(toString(wordsOfFile("1\n123456789\n").takeError()), HasSubstr("line 2"));
  EXPECT_THAT(toString(wordsOfFile({"\0\1\3\6\0", 5}).takeError()), HasSubstr("5 bytes"));
}

TEST(Streams, VersionOneHasAPatchOfSixWords) {
  const InstructionStream stream =
      cantFail(readInstructionStream({0x06030001, 0x105, 1, 40, 0x81, 24, 0x1D004, 2, 64, 1}));
  EXPECT_THAT(stream.instructions, ElementsAre(AddressPatch{0x1D004, 2, 0x100000040}));
  EXPECT_EQ(stream.device(), Device::named("npu1"));
}

TEST(Streams, TheEarliestFormBecomesTodays) {
  std::vector<uint32_t> words(17, 17);
  words.insert(words.end(), {0x06010123, 0, 8, 64, 0, 0, 0, 0, 0, 0x02000000, // A descriptor.
                             0x02010200, 0x400, 7, 0x03010001, 0x01010100});
  EXPECT_THAT(cantFail(readInstructionStream(words)).instructions,
              ElementsAre(BlockWrite{0x201D060, {8, 64, 0, 0, 0, 0, 0, 0x02000000}},
                          AddressPatch{0x201D064, 2, 64}, Write{0x2200400, 7},
                          Sync{{1, 0}, {DmaDirection::MM2S, 1}}));
  words.pop_back();
  EXPECT_THAT(toString(readInstructionStream(words).takeError()), HasSubstr("past the end"));
}

TEST(Pdi, MayBeTransformed) {
  constexpr size_t kTransformWord = (0xD0 + 0x70) / 4;
  constexpr size_t kCommandsWord = 0x150 / 4 + 5;
  const std::vector<uint32_t> commands{3, 2, 0x100, 1,     0x104, 2,      2, 1, 0x108, 0xF, 3, //
                                       5, 1, 0,     0x200, 4,     0x10006};
  std::vector<uint32_t> words = cantFail(toWords(writePdi({}), ""));
  words.resize(kCommandsWord);
  llvm::append_range(words, commands);
  words.insert(words.end(), {9, 8, 7, 6, 5, 4, 3});
  const uint32_t bytes = commands.size() * 4;
  llvm::copy(std::array{1U, bytes, 0x8966 | std::rotl(bytes, 16)}, &words[kTransformWord]);
  EXPECT_THAT(cantFail(readPdi(bytesOf(words))),
              ElementsAre(Write{0x100, 1}, Write{0x104, 2}, MaskWrite{0x108, 3, 0xF},
                          BlockWrite{0x200, {8, 7, 6, 5, 4, 3}}));
  words.pop_back();
  EXPECT_THAT(toString(readPdi(bytesOf(words)).takeError()), HasSubstr("cut off"));
  // As some releases of the tool wrote it.
  words.resize(words.size() - 4);
  EXPECT_EQ(cantFail(readPdi(bytesOf(words))).back(), ConfigStep(BlockWrite{0x200, {8}}));
  words.pop_back();
  EXPECT_THAT(toString(readPdi(bytesOf(words)).takeError()), HasSubstr("outside its data"));
}

} // namespace
