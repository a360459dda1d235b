#include "tessera/Transforms/Fifo/FifoRules.h"
#include "tessera/Transforms/Fifo/Passes.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_CHECKFIFOLIVENESS
#include "tessera/Transforms/Fifo/Passes.h.inc"

namespace {

/// The fifos that each tile produces. A shim passes nothing on, and a mem tile only along its
/// links.
using FifosByCore = DenseMap<Value, SmallVector<Fifo *>>;

/// Whether what `start` delivers can, through cores and links, hold up `start` itself.
bool liesOnCycle(Fifo &start, const FifosByCore &produced) {
  SetVector<Fifo *> reached;
  auto addSuccessors = [&](Fifo &fifo) {
    for (const FifoEnd &consumer : fifo.consumers) {
      if (consumer.link)
        for (FifoEnd *output : consumer.link->outputs)
          reached.insert(output->fifo);
      else
        reached.insert_range(produced.lookup(consumer.tile));
    }
  };
  addSuccessors(start);
  for (size_t index = 0; index < reached.size(); ++index)
    addSuccessors(*reached[index]);
  return reached.contains(&start);
}

struct CheckFifoLivenessPass : impl::CheckFifoLivenessBase<CheckFifoLivenessPass> {
  void runOnOperation() override {
    std::unique_ptr<FifoGraph> graph = FifoGraph::of(getOperation());
    if (!graph)
      return signalPassFailure();
    FifosByCore produced;
    for (Fifo &fifo : graph->fifos)
      if (fifo.producer.kind == TileKind::Core && !fifo.producer.link)
        produced[fifo.producer.tile].push_back(&fifo);

    for (Fifo &fifo : graph->fifos) {
      auto fanOut = static_cast<int64_t>(fifo.consumers.size());
      int64_t repeats = fifo.producer.repeats();
      int64_t depth = fifo.op.getProducerDepth();
      if (fanOut < 2 || repeats < 2 || fanOut * repeats <= 2 * depth ||
          !liesOnCycle(fifo, produced))
        continue;
      fifo.op.emitOpError() << "@" << fifo.op.getSymName() << " sends each object " << repeats
                            << " times to " << fanOut << " consumers that feed its producer, which "
                            << "can deadlock at depth " << depth << "; raise the depth to "
                            << (fanOut * repeats + 1) / 2;
      signalPassFailure();
    }
    markAllAnalysesPreserved();
  }
};

} // namespace
} // namespace tessera
