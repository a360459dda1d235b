#include "Scratch.h"
#include "tessera/Support/Error.h"

#include <gmock/gmock.h>

#include <thread>

namespace tessera::host {
namespace {
using CacheTest = ScratchTest;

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

} // namespace
} // namespace tessera::host
