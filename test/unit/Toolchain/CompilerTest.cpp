#include "Scratch.h"
#include "tessera/Device/Timing.h"

#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>

namespace tessera::host {
namespace {
using HostCompilerTest = ScratchTest;
using testing::HasSubstr;

TEST_F(HostCompilerTest, AKernelIsCompiledAgainOnlyWhenItOrAHeaderChanges) {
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

TEST_F(HostCompilerTest, ABrokenKernelGivesClangsMessage) {
  EXPECT_THAT(errorOf(makeCompiler()->compileKernel(write("bad.cc", "int x = y;"), Arch::AIE2)),
              HasSubstr("bad.cc:1:9: error: use of undeclared identifier 'y'"));
}

TEST_F(HostCompilerTest, KernelHeadersAndTheTimingTableAgreeOnWidths) {
  for (const Arch arch : {Arch::AIE2, Arch::AIE2P}) {
    const std::string text =
        llvm::formatv("#include <tessera/lanes.h>\n"
                      "static_assert(aie::detail::kAccessBytes * 8 == {0});\n"
                      "static_assert(aie::detail::kRegisterBits == {1});\n"
                      "extern \"C\" void agrees() {{}\n",
                      timingOf(arch).core.accessBits, timingOf(arch).core.vectorBits);
    EXPECT_TRUE(valueOf(makeCompiler()->compileKernel(write("widths.cc", text), arch))
                    .definedSymbols.contains("agrees"));
  }
}

} // namespace
} // namespace tessera::host
