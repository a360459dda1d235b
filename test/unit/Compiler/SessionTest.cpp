#include "tessera/Runtime/Session.h"
#include "tessera/Compiler/BuildProgram.h"
#include "tessera/Compiler/Design.h"
#include "tessera/Runtime/Timeline.h"

#include "llvm/Support/Endian.h"

#include <gmock/gmock.h>

#include <numeric>

namespace tessera {
namespace {

/// Adds up each object of four numbers, and sends the total so far. `rounds` counts the objects.
constexpr llvm::StringLiteral kRunningTotal = R"(
aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @x(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<4xi32>>
  aie.objectfifo @y(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<1xi32>>
  %total = aie.buffer(%tile) {sym_name = "total", address = 16384 : i32} : memref<1xi32> = dense<0>
  %rounds = aie.lock(%tile, 9) {sym_name = "rounds", init = 0 : i32}
  aie.core(%tile) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %many = arith.constant 60 : index
    scf.for %round = %c0 to %many step %c1 {
      %x = aie.objectfifo.acquire @x(Consume, 1) : memref<4xi32>
      scf.for %i = %c0 to %c4 step %c1 {
        %next = memref.load %x[%i] : memref<4xi32>
        %old = memref.load %total[%c0] : memref<1xi32>
        %new = arith.addi %old, %next : i32
        memref.store %new, %total[%c0] : memref<1xi32>
      }
      aie.objectfifo.release @x(Consume, 1)
      aie.use_lock(%rounds, Release, 1)
      %y = aie.objectfifo.acquire @y(Produce, 1) : memref<1xi32>
      memref.copy %total, %y : memref<1xi32> to memref<1xi32>
      aie.objectfifo.release @y(Produce, 1)
    }
    aie.end
  }
  aie.runtime_sequence(%x: memref<32xi32>, %y: memref<8xi32>) {
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 8][0, 0, 0, 1]) {id = 1 : i64, metadata = @y} : memref<8xi32>
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 32][0, 0, 0, 1]) {id = 0 : i64, metadata = @x} : memref<32xi32>
    aiex.npu.dma_wait {symbol = @y}
  }
})";

const Program &runningTotal() {
  static const Program program = [] {
    const std::unique_ptr<Design> design = Design::parse(
        {kRunningTotal.str()}, [](const Message &message) { ADD_FAILURE() << message.text; });
    if (design)
      if (auto built = buildProgram(design->module(), {}); mlir::succeeded(built))
        return std::move(*built);
    throw std::runtime_error("the design does not compile");
  }();
  return program;
}

/// A session, and buffers whose inputs are 1, 2, 3 and so on.
struct TotalHost {
  TotalHost() { std::iota(x.begin(), x.end(), 1); }

  const Sequence &sequence = llvm::cantFail(runningTotal().sequence());
  std::vector<int32_t> x = std::vector<int32_t>(32), y = std::vector<int32_t>(8);
  HostBuffers buffers{{0, borrow(x)}, {1, borrow(y)}};
  trace::Recorder recorder;
  Session session = llvm::cantFail(Session::create(runningTotal(), {.timeline = &recorder}));
};

int32_t firstNumberIn(llvm::Expected<llvm::MutableArrayRef<uint8_t>> bytes) {
  return llvm::support::endian::read32le(llvm::cantFail(std::move(bytes)).data());
}

TEST(Session, PausesShowsALockAndABufferAndResumesToTheSameResult) {
  TotalHost straight, paused;
  const sim::Outcome expected = straight.session.launch(straight.sequence, straight.buffers);
  ASSERT_TRUE(expected.done());
  EXPECT_THAT(straight.y, testing::ElementsAre(10, 36, 78, 136, 210, 300, 406, 528));

  Session &session = paused.session;
  session.start(paused.sequence, paused.buffers);
  for (const int round : {1, 3, 6}) {
    ASSERT_FALSE(session.runUntil([&] { return llvm::cantFail(session.lock("rounds")) == round; }));
    EXPECT_TRUE(session.isRunning());
    EXPECT_EQ(llvm::cantFail(session.lock({0, 2}, 9)), round);
    EXPECT_EQ(firstNumberIn(session.buffer("total")), straight.y[round - 1]);
    EXPECT_EQ(firstNumberIn(session.buffer({0, 2}, 16384, 4)), straight.y[round - 1]);
    EXPECT_EQ(paused.y.back(), 0);
  }
  const sim::Outcome outcome = session.finish();
  EXPECT_FALSE(session.isRunning());
  EXPECT_TRUE(outcome.done());
  EXPECT_EQ(outcome.cycles, expected.cycles);
  EXPECT_EQ(paused.y, straight.y);
  const std::string timeline = timelineOf(straight.recorder, runningTotal());
  EXPECT_THAT(timeline, testing::HasSubstr("LOCK_STALL"));
  EXPECT_EQ(timelineOf(paused.recorder, runningTotal()), timeline);
}

TEST(Session, KeepsItsArrayBetweenLaunches) {
  TotalHost host;
  for (const int total : {528, 1056}) {
    ASSERT_TRUE(host.session.launch(host.sequence, host.buffers).done());
    EXPECT_EQ(host.y.back(), total);
  }
  EXPECT_EQ(llvm::cantFail(host.session.lock("rounds")), 16);
}

TEST(Session, RefusesWhatTheArrayDoesNotHave) {
  TotalHost host;
  Session &session = host.session;
  const auto refusalOf = [](auto result) { return llvm::toString(result.takeError()); };
  EXPECT_EQ(refusalOf(session.lock("total")), "the design has no lock named 'total'");
  EXPECT_EQ(refusalOf(session.buffer("")), "the design has no buffer named ''");
  EXPECT_EQ(refusalOf(session.lock({0, 2}, 16)), "tile (0, 2) has no lock 16; it has 16");
  EXPECT_EQ(refusalOf(session.lock({9, 2}, 0)), "npu2 has no tile (9, 2)");
  EXPECT_THAT(refusalOf(session.buffer({0, 2}, UINT32_MAX, 2)), testing::HasSubstr("do not lie"));
  EXPECT_EQ(session.finish().report.at(0).message, "no launch is under way; start one first");
}

} // namespace
} // namespace tessera
