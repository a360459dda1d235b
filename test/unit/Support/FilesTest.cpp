#include "tessera/Support/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

using namespace tessera;
using testing::HasSubstr;

namespace {

struct Files : testing::Test {
  std::string folder;

  void SetUp() override {
    llvm::SmallString<64> path;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("tessera", path));
    folder = path.str();
  }
  void TearDown() override { std::filesystem::remove_all(folder); }
};

TEST_F(Files, AnyNameIsKeptAsWritten) {
  std::string path = folder + "/100% données.bin";
  llvm::cantFail(writeFile(path, bytesOf({1, 2})));
  EXPECT_EQ(llvm::cantFail(readFile(path))->getBuffer(), bytesOf({1, 2}));
}

TEST_F(Files, OneFailureLeavesNoFile) {
  OutputFiles files;
  files.add(folder + "/first", "a");
  files.add(folder + "/missing/second", "b");
  EXPECT_THAT(toString(files.commit()), HasSubstr("missing/second"));
  EXPECT_TRUE(std::filesystem::is_empty(folder));
}

} // namespace
