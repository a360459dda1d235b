// Each example, configured by CDO, by transaction and by control packets.
#include "tessera/Compiler/BuildProgram.h"
#include "tessera/Compiler/Design.h"
#include "tessera/Formats/ControlPackets.h"
#include "tessera/Runtime/Session.h"
#include "tessera/Support/Files.h"

#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <set>

namespace tessera {
namespace {

namespace fs = std::filesystem;

/// The values of `expand_mode`.
constexpr int kByCdo = 0, kByTransaction = 1, kByPackets = 2;

std::vector<std::string> exampleNames() {
  std::set<std::string> names;
  for (const fs::directory_entry &entry : fs::directory_iterator(TESSERA_EXAMPLES))
    if (fs::exists(entry.path() / "design.mlir"))
      names.insert(entry.path().filename());
  return {names.begin(), names.end()};
}

/// Compiles an example whose sequence begins by loading its own device. All three ways get the
/// overlay, so that their routes are the same.
Program build(const std::string &example, int expandMode) {
  const fs::path folder = fs::path(TESSERA_EXAMPLES) / example;
  std::string text = llvm::cantFail(readFile((folder / "design.mlir").string()))->getBuffer().str();
  text.insert(text.find("{\n", text.find("aie.runtime_sequence")) + 1,
              "aiex.npu.load_pdi {device_ref = @main, expand_mode = " + std::to_string(expandMode) +
                  " : i32}");
  const std::unique_ptr<Design> design =
      Design::parse({text}, [](const Message &message) { message.print(llvm::errs()); });

  ProgramOptions options;
  options.compile.loadByControlPackets = true;
  options.kernels.folder = folder;
  options.kernels.runtimeHeaders = TESSERA_KERNEL_HEADERS;
  if (design)
    if (auto program = buildProgram(design->module(), options); mlir::succeeded(program))
      return std::move(*program);
  throw std::runtime_error(example + " does not compile");
}

std::vector<uint32_t> &packetWords(Program &program) {
  return program.sequences.front().arguments.rbegin()->second.content;
}

struct Finished {
  sim::Statistics statistics;
  OwnedBuffers before, after; ///< The example's own arguments.
  std::map<uint32_t, uint32_t> registers;
  std::string messages;
};

Finished simulate(const Program &program, unsigned launches = 1) {
  Finished run;
  std::mt19937 random(1);
  for (const auto &[number, argument] : program.sequences.front().arguments)
    if (argument.content.empty())
      std::generate_n(std::back_inserter(run.before[number]), *argument.bytes, std::ref(random));
  run.after = run.before;
  Session session = llvm::cantFail(Session::create(program));
  llvm::raw_string_ostream os(run.messages);
  for (unsigned made = 0; made < launches; ++made)
    session.launch(program.sequences.front(), borrow(run.after)).print(os);
  run.statistics = session.array().statistics();
  run.registers = session.array().registers();
  return run;
}

/// Sending the packets uses descriptor 0 and an MM2S channel of each shim.
std::map<uint32_t, uint32_t> withoutPacketTransport(const Device &device,
                                                    std::map<uint32_t, uint32_t> registers) {
  const TileSpec &shim = device.spec(TileKind::ShimNoc);
  std::erase_if(registers, [&](const auto &entry) {
    auto [tile, offset] = device.splitAddress(entry.first);
    bool isTransport = offset >= shim.bd[0] && offset < shim.bd[1];
    for (int index = 0; index < shim.channels; ++index) {
      const DmaChannel channel{DmaDirection::MM2S, index};
      isTransport |= offset == shim.controlOffset(channel) || offset == shim.queueOffset(channel);
    }
    return tile.row == 0 && isTransport;
  });
  return registers;
}

using Configuring = testing::TestWithParam<std::string>;

TEST_P(Configuring, GivesTheSameRegistersAndOutputEachWay) {
  const Finished byCdo = simulate(build(GetParam(), kByCdo));
  ASSERT_EQ(byCdo.messages, "");
  EXPECT_NE(byCdo.after, byCdo.before);
  EXPECT_EQ(byCdo.statistics.controlPackets, 0U);

  const Finished byTransaction = simulate(build(GetParam(), kByTransaction));
  EXPECT_EQ(byTransaction.messages, "");
  EXPECT_EQ(byTransaction.after, byCdo.after);
  EXPECT_EQ(byTransaction.registers, byCdo.registers);
  EXPECT_EQ(byTransaction.statistics.controlPackets, 0U);

  Program program = build(GetParam(), kByPackets);
  const size_t sent = llvm::cantFail(readControlPackets(packetWords(program))).size();
  ASSERT_GT(sent, 0U);
  const Finished byPackets = simulate(program);
  EXPECT_EQ(byPackets.messages, "");
  EXPECT_EQ(byPackets.after, byCdo.after);
  EXPECT_EQ(withoutPacketTransport(*program.device, byPackets.registers),
            withoutPacketTransport(*program.device, byCdo.registers));
  EXPECT_EQ(byPackets.statistics.controlPackets, sent);

  const Finished twice = simulate(program, /*launches=*/2);
  EXPECT_EQ(twice.messages, "");
  EXPECT_EQ(twice.after, byCdo.after);
  EXPECT_EQ(twice.statistics.controlPackets, 2 * sent);
}

INSTANTIATE_TEST_SUITE_P(Examples, Configuring, testing::ValuesIn(exampleNames()),
                         [](const auto &info) { return info.param; });

TEST(ControlPackets, ASpoiledParityBitIsReported) {
  Program spoiled = build("eight_columns", kByPackets);
  for (auto [word, name] : {std::pair(0, "stream header"), std::pair(1, "control word")}) {
    packetWords(spoiled)[word] ^= 1U << 31;
    EXPECT_THAT(simulate(spoiled).messages,
                testing::AllOf(testing::HasSubstr(name), testing::HasSubstr("wrong parity")));
    packetWords(spoiled)[word] ^= 1U << 31;
  }
}

} // namespace
} // namespace tessera
