// The small passes that bring control packets into the form that has a binary encoding.
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Targets/Sequence/InstructionOps.h"
#include "tessera/Transforms/Control/Passes.h"
#include "tessera/Transforms/Route/Overlay.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_TXNTOCTRLPACKET
#define GEN_PASS_DEF_LEGALIZECTRLPACKET
#define GEN_PASS_DEF_CTRLPACKETINFERTILES
#include "tessera/Transforms/Control/Passes.h.inc"

namespace {

using sequence::SequenceBuilder;

struct TxnToCtrlPacket : impl::TxnToCtrlPacketBase<TxnToCtrlPacket> {
  void runOnOperation() override {
    SequenceBuilder builder(getOperation());
    InstructionReader reader(getOperation(), /*foldHostAddressBias=*/false);
    auto lower = [&](aiex::BlockWriteOp op) -> LogicalResult {
      uint64_t noOperands[] = {0};
      llvm::Expected<Instruction> instruction = reader.read(op, noOperands);
      if (!instruction)
        return builder.error() << llvm::toString(instruction.takeError());
      const auto &block = std::get<BlockWrite>(*instruction);
      builder.controlPacket(block.address, block.words);
      return success();
    };
    if (failed(builder.lowerEach<aiex::BlockWriteOp>(lower)))
      signalPassFailure();
  }
};

struct LegalizeCtrlPacket : impl::LegalizeCtrlPacketBase<LegalizeCtrlPacket> {
  void runOnOperation() override {
    for (auto sequence : getOperation().getOps<aie::RuntimeSequenceOp>())
      sequence->walk(cutUp);
  }

  static void cutUp(aiex::ControlPacketOp op) {
    ArrayRef<int32_t> words = op.getData().value_or(ArrayRef<int32_t>());
    if (words.size() <= kMaxControlPacketWords)
      return;
    OpBuilder builder(op);
    for (size_t at = 0; at < words.size(); at += kMaxControlPacketWords) {
      auto piece = cast<aiex::ControlPacketOp>(builder.clone(*op));
      piece.setAddress(op.getAddress() + kWordBytes * at);
      piece.setData(words.drop_front(at).take_front(kMaxControlPacketWords));
      piece.setLength(std::nullopt);
    }
    op.erase();
  }
};

struct CtrlPacketInferTiles : impl::CtrlPacketInferTilesBase<CtrlPacketInferTiles> {
  void runOnOperation() override {
    TileIndex tiles(getOperation());
    for (auto op : SequenceBuilder(getOperation()).opsInSequences<aiex::ControlPacketOp>()) {
      FailureOr<TileOffset> target = targetOf(op);
      if (failed(target))
        return signalPassFailure();
      aie::TileOp tile = tiles.find(target->tile);
      overlay::ensureControllerId(tile ? tile : tiles.getOrCreate(target->tile, op.getLoc()));
    }
  }
};

} // namespace
} // namespace tessera
