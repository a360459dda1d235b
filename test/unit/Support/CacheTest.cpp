#include "Scratch.h"
#include "tessera/Support/Error.h"

#include <gmock/gmock.h>

#include <thread>

namespace tessera::host {
namespace {
using CacheTest = ScratchTest;
using testing::HasSubstr;

TEST(CacheKey, KeepsPartsApart) {
  EXPECT_NE(CacheKey().add("ab").add("c").hex(), CacheKey().add("a").add("bc").hex());
}

TEST_F(CacheTest, AFailedEntryLeavesNothingBehind) {
  const Cache cache = valueOf(Cache::open(pathOf("100%")));
  EXPECT_EQ(errorOf(cache.findOrMake(CacheKey(), [] { return makeError("disk full"); })),
            "disk full");
  std::error_code error;
  EXPECT_EQ(llvm::sys::fs::directory_iterator(pathOf("100%"), error),
            llvm::sys::fs::directory_iterator());
}

TEST_F(CacheTest, RacingWritersSeeOnlyWholeEntries) {
  const std::string content(1 << 16, 'x');
  const auto fill = [&] {
    const Cache cache = valueOf(Cache::open(pathOf("cache")));
    for (int entry = 0; entry < 50; ++entry)
      EXPECT_EQ(valueOf(cache.findOrMake(CacheKey().add(std::to_string(entry)),
                                         [&] { return std::string(content); })),
                content);
  };
  const std::jthread other(fill);
  fill();
}

TEST_F(CacheTest, AKernelIsCompiledAgainOnlyWhenItOrAHeaderChanges) {
  write("name.h", "#define NAME first\n");
  const std::string source = write("kernel.c", "#include \"name.h\"\nvoid NAME(void) {}\n");
  const auto compile = [&](llvm::StringRef symbol) {
    const auto compiler = makeCompiler();
    EXPECT_TRUE(
        valueOf(compiler->compileKernel(source, Arch::AIE2)).definedSymbols.contains(symbol));
    return compiler->kernelsCompiled();
  };
  EXPECT_EQ(compile("first"), 1);
  EXPECT_EQ(compile("first"), 0);
  write("name.h", "#define NAME second\n");
  EXPECT_EQ(compile("second"), 1);
  write("name.h", "#define NAME first\n");
  EXPECT_EQ(compile("first"), 0);
}

TEST_F(CacheTest, ABrokenKernelGivesClangsMessage) {
  EXPECT_THAT(errorOf(makeCompiler()->compileKernel(write("bad.cc", "int x = y;"), Arch::AIE2)),
              HasSubstr("bad.cc:1:9: error: use of undeclared identifier 'y'"));
}

} // namespace
} // namespace tessera::host
