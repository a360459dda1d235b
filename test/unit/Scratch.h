#pragma once

#include "tessera/Support/Files.h"
#include "tessera/Toolchain/Host/Compiler.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <gtest/gtest.h>

namespace tessera::host {

template <typename T>
T valueOf(llvm::Expected<T> result) {
  if (!result)
    throw std::runtime_error(llvm::toString(result.takeError()));
  return std::move(*result);
}

template <typename T>
std::string errorOf(llvm::Expected<T> result) {
  return result ? "no error" : llvm::toString(result.takeError());
}

/// A test with a folder of its own, whose name is as awkward as users' can be.
class ScratchTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("tessera 'été'", folder));
  }
  void TearDown() override { EXPECT_FALSE(llvm::sys::fs::remove_directories(folder)); }

  std::string pathOf(llvm::StringRef name) const { return (folder + "/" + name).str(); }
  std::string write(llvm::StringRef name, llvm::StringRef content) const {
    llvm::cantFail(writeFile(pathOf(name), content));
    return pathOf(name);
  }
  std::unique_ptr<Compiler> makeCompiler() const {
    const std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
    return valueOf(
        Compiler::create(llvm::sys::path::parent_path(self).str() + "/../../share/tessera/include",
                         pathOf("cache")));
  }

  llvm::SmallString<128> folder;
};

} // namespace tessera::host
