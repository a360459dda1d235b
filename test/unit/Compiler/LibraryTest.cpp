// compile() and checkDesign(), as another program calls them.
#include "Scratch.h"
#include "tessera/Compiler/Compile.h"
#include "tessera/Dialect/DesignFile.h"
#include "tessera/Pipelines/Registration.h"
#include "tessera/Runtime/Session.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/ScopeExit.h"

#include <gmock/gmock.h>

#include <barrier>
#include <future>
#include <numeric>

namespace tessera {
namespace {

std::string replacedOnce(std::string text, const std::string &from, const std::string &to) {
  return text.replace(text.find(from), from.size(), to);
}

/// y = factor * x, through a kernel.
std::string scalingDesign(int factor = 7) {
  return replacedOnce(
      host::valueOf(DesignSource::read(TESSERA_EXAMPLES "/scale/design.mlir")).content,
      "constant 7 :", "constant " + std::to_string(factor) + " :");
}

constexpr const char *kTwiceLocked = R"(aie.device(npu2) {
  %tile = aie.tile(0, 2)
  %a = aie.lock(%tile, 3)
  %b = aie.lock(%tile, 3)
})";

/// Leaves data on its way at the end of a launch.
std::string designThatWarns() {
  return host::valueOf(DesignSource::read(TESSERA_EXAMPLES "/mistakes/surplus.mlir")).content;
}

std::map<std::string, std::string> contentsOf(const CompileResult &result) {
  std::map<std::string, std::string> contents;
  for (const OutputFile &file : result.files)
    contents[file.path] = file.content;
  return contents;
}

/// Fails if the library prints.
class LibraryTest : public host::ScratchTest {
protected:
  void SetUp() override {
    ScratchTest::SetUp();
    testing::internal::CaptureStderr();
  }
  void TearDown() override {
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    ScratchTest::TearDown();
  }

  CompileRequest filesRequest() const {
    CompileRequest request;
    request.outputs = {{Output::PhysicalIr, pathOf("out"), "physical.mlir"},
                       {Output::CoreIr, pathOf("out"), "{1}.ll"},
                       {Output::Instructions, pathOf("out"), "insts.bin"}};
    return request;
  }
  CompileRequest programRequest() const {
    CompileRequest request = filesRequest();
    request.program = ProgramRequest{.kernelFolder = TESSERA_EXAMPLES "/scale"};
    request.toolchain.kernelHeaders = TESSERA_KERNEL_HEADERS;
    request.toolchain.cacheFolder = pathOf("cache");
    return request;
  }
};

TEST_F(LibraryTest, TextBytecodeAndAModuleGiveTheSameFilesInMemory) {
  const CompileResult fromText = compile({scalingDesign()}, filesRequest());
  ASSERT_TRUE(fromText.succeeded);
  EXPECT_EQ(fromText.files.size(), 3u);
  EXPECT_THAT(fromText.find(Output::PhysicalIr)->content, testing::HasSubstr("aie.switchbox"));
  EXPECT_EQ(fromText.find(Output::Xclbin), nullptr);
  EXPECT_FALSE(llvm::sys::fs::exists(pathOf("out")));

  mlir::DialectRegistry dialects;
  registerDialects(dialects);
  mlir::MLIRContext context(dialects);
  // Some of its ops are valid only once they are upgraded.
  const auto module = mlir::parseSourceString<mlir::ModuleOp>(
      scalingDesign(), mlir::ParserConfig(&context, /*verifyAfterParse=*/false));
  ASSERT_TRUE(module);
  std::string bytecode;
  llvm::raw_string_ostream os(bytecode);
  ASSERT_TRUE(succeeded(writeDesignBytecode(Design::parse({scalingDesign()}, {})->module(), os)));
  const std::string &instructions = fromText.find(Output::Instructions)->content;
  for (const CompileResult &other :
       std::array{compile({bytecode}, filesRequest()), compile(*module, filesRequest())}) {
    ASSERT_TRUE(other.succeeded);
    EXPECT_EQ(other.find(Output::Instructions)->content, instructions);
    EXPECT_EQ(other.find(Output::CoreIr)->content, fromText.find(Output::CoreIr)->content);
  }
}

TEST_F(LibraryTest, AnErrorHasItsPlaceItsLineAndItsNotes) {
  CompileRequest request = filesRequest();
  std::vector<Message> heard;
  request.onDiagnostic = [&](const Message &message) { heard.push_back(message); };
  const CompileResult result = compile({kTwiceLocked, "locks.mlir"}, request);
  EXPECT_FALSE(result.succeeded);
  EXPECT_TRUE(result.files.empty());
  EXPECT_TRUE(heard == result.diagnostics);
  ASSERT_EQ(heard.size(), 1u);
  EXPECT_EQ(heard[0].severity, Severity::Error);
  EXPECT_EQ(heard[0].place, (SourcePlace{"locks.mlir", 4, 8}));
  EXPECT_EQ(heard[0].sourceLine, "  %b = aie.lock(%tile, 3)");
  EXPECT_THAT(heard[0].text, testing::HasSubstr("lock 3"));
  ASSERT_EQ(heard[0].notes.size(), 1u);
  EXPECT_EQ(heard[0].notes[0].place.line, 3);
}

TEST_F(LibraryTest, AModuleIsVerifiedFirst) {
  mlir::DialectRegistry dialects;
  registerDialects(dialects);
  mlir::MLIRContext context(dialects);
  const auto module = mlir::parseSourceString<mlir::ModuleOp>(
      kTwiceLocked, mlir::ParserConfig(&context, /*verifyAfterParse=*/false), "locks.mlir");
  const CompileResult result = compile(*module, filesRequest());
  EXPECT_FALSE(result.succeeded);
  ASSERT_EQ(result.diagnostics.size(), 1u);
  EXPECT_EQ(result.diagnostics[0].place.line, 4);
}

TEST_F(LibraryTest, AWarningHasItsNameAndObeysThePolicy) {
  CheckRequest request;
  const CheckResult shown = checkDesign({designThatWarns()}, request);
  EXPECT_TRUE(shown.passed);
  ASSERT_FALSE(shown.diagnostics.empty());
  EXPECT_EQ(shown.diagnostics[0].severity, Severity::Warning);
  EXPECT_EQ(shown.diagnostics[0].warning, "leftover");

  llvm::cantFail(request.warnings.apply("-Werror=leftover"));
  EXPECT_FALSE(checkDesign({designThatWarns()}, request).passed);
  CompileRequest strict = filesRequest();
  strict.warnings = request.warnings;
  const CompileResult refused = compile({designThatWarns()}, strict);
  EXPECT_FALSE(refused.succeeded);
  EXPECT_TRUE(refused.files.empty());
  ASSERT_FALSE(refused.diagnostics.empty());
  EXPECT_EQ(refused.diagnostics[0].severity, Severity::Error);
  EXPECT_EQ(refused.diagnostics[0].warning, "leftover");
  EXPECT_EQ(refused.diagnostics[0].text, shown.diagnostics[0].text);
}

TEST_F(LibraryTest, FilesAndAProgramTogetherWarnOnce) {
  CompileRequest request = programRequest();
  request.skipsCheck = true;
  const CompileResult result =
      compile({replacedOnce(scalingDesign(), "      aie.objectfifo.release @x(Consume, 1)\n", "")},
              request);
  ASSERT_TRUE(result.succeeded);
  ASSERT_EQ(result.diagnostics.size(), 1u);
  EXPECT_EQ(result.diagnostics[0].warning, "never-released");
}

TEST_F(LibraryTest, AHangIsAVerdictAndADiagnostic) {
  std::vector<Message> heard;
  CheckRequest request;
  request.onDiagnostic = [&](const Message &message) { heard.push_back(message); };
  const CheckResult result =
      checkDesign({replacedOnce(scalingDesign(), "len = 4096", "len = 2048")}, request);
  EXPECT_EQ(heard, result.diagnostics);
  EXPECT_FALSE(result.passed);
  ASSERT_EQ(result.verdicts.size(), 1u);
  const sim::Outcome &outcome = result.verdicts[0].second.outcome;
  EXPECT_EQ(outcome.status, sim::Outcome::Status::Hang);
  ASSERT_EQ(result.diagnostics.size(), 1u);
  EXPECT_EQ(result.diagnostics[0].text, outcome.report[0].message);
  EXPECT_EQ(result.diagnostics[0].notes.size(), outcome.report.size() - 1);
  EXPECT_EQ(result.diagnostics[0].sequence, result.verdicts[0].first);
}

TEST_F(LibraryTest, AKernelWithoutHeadersIsRefused) {
  CompileRequest request = programRequest();
  request.toolchain.kernelHeaders.clear();
  const CompileResult result = compile({scalingDesign()}, request);
  EXPECT_FALSE(result.succeeded);
  EXPECT_TRUE(result.files.empty());
  ASSERT_EQ(result.diagnostics.size(), 1u);
  EXPECT_THAT(result.diagnostics[0].text, testing::HasSubstr("Tessera_KERNEL_HEADERS"));
}

struct ScalingRun {
  std::map<std::string, std::string> files;
  std::vector<int32_t> y = std::vector<int32_t>(4096);
  sim::Cycle cycles = 0;
  std::string times;
};

/// Calls `meet` before compiling, and halfway through the launch.
ScalingRun compileAndScale(int factor, CompileRequest request, llvm::function_ref<void()> meet) {
  ScalingRun run;
  llvm::raw_string_ostream times(run.times);
  request.stepTimes = request.compile.passTimes = &times;
  meet();
  registerPasses();
  const CompileResult result = compile({scalingDesign(factor)}, request);
  if (!result.succeeded)
    throw std::runtime_error(result.diagnostics.at(0).text);
  run.files = contentsOf(result);

  std::vector<int32_t> x(run.y.size());
  std::iota(x.begin(), x.end(), 1);
  Session session = host::valueOf(Session::create(*result.program));
  session.start(result.program->sequences.front(), {{0, borrow(x)}, {1, borrow(run.y)}});
  if (session.runUntil([&] { return run.y[run.y.size() / 2] != 0; }))
    throw std::runtime_error("the launch did not pause");
  meet();
  run.cycles = session.finish().cycles;
  return run;
}

TEST_F(LibraryTest, TwoCompilationsAndTwoSessionsRunOnSeparateThreads) {
  // The cache starts empty, so both threads compile the kernel and store it.
  constexpr int kFactors[] = {3, -5};
  std::barrier both(2);
  const auto work = [&](int factor) {
    const llvm::scope_exit leave([&] { both.arrive_and_drop(); });
    return compileAndScale(factor, programRequest(), [&] { both.arrive_and_wait(); });
  };
  std::future<ScalingRun> threads[] = {std::async(std::launch::async, work, kFactors[0]),
                                       std::async(std::launch::async, work, kFactors[1])};
  const ScalingRun together[] = {threads[0].get(), threads[1].get()};

  for (const auto [factor, run] : llvm::zip(kFactors, together)) {
    for (const auto [index, value] : llvm::enumerate(run.y))
      ASSERT_EQ(value, factor * static_cast<int>(index + 1));
    const ScalingRun alone = compileAndScale(factor, programRequest(), [] {});
    EXPECT_EQ(run.files, alone.files);
    EXPECT_EQ(run.cycles, alone.cycles);
    EXPECT_THAT(run.times, testing::HasSubstr("LowerFifos"));
    EXPECT_THAT(run.times, testing::HasSubstr("Place and route"));
  }
  EXPECT_NE(together[0].files, together[1].files);
}

} // namespace
} // namespace tessera
