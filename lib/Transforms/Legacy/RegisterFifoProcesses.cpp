#include "Programs.h"
#include "tessera/Dialect/FifoOps.h"
#include "tessera/Dialect/RetiredOps.h"
#include "tessera/Transforms/Legacy/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace tessera {

#define GEN_PASS_DEF_REGISTERFIFOPROCESSES
#include "tessera/Transforms/Legacy/Passes.h.inc"

namespace {

using ProcessOp = aie::ObjectFifoRegisterProcessOp;

/// Consecutive passes that acquire and release the same numbers of objects.
struct Phase {
  int acquired = 0;
  int released = 0;
  int64_t passes = 1;
};

SmallVector<Phase> phasesOf(ProcessOp process) {
  DenseIntElementsAttr acquires;
  DenseIntElementsAttr releases;
  matchPattern(process.getAcquirePatternTensor(), m_Constant(&acquires));
  matchPattern(process.getReleasePatternTensor(), m_Constant(&releases));
  auto at = [](DenseIntElementsAttr counts, int64_t pass) {
    return counts.getValues<int32_t>()[counts.isSplat() ? 0 : pass];
  };
  int64_t length = *constantOf(process.getLength());
  if (acquires.isSplat() && releases.isSplat())
    return {{at(acquires, 0), at(releases, 0), length}};
  SmallVector<Phase> phases;
  for (int64_t pass = 0; pass < length; ++pass) {
    Phase phase{at(acquires, pass), at(releases, pass)};
    if (!phases.empty() && phases.back().acquired == phase.acquired &&
        phases.back().released == phase.released)
      ++phases.back().passes;
    else
      phases.push_back(phase);
  }
  return phases;
}

void emitPhase(OpBuilder builder, ProcessOp process, MemRefType object, const Phase &phase) {
  Location loc = process.getLoc();
  if (phase.passes > 1) {
    Value first = arith::ConstantIndexOp::create(builder, loc, 0);
    Value end = arith::ConstantIndexOp::create(builder, loc, phase.passes);
    Value step = arith::ConstantIndexOp::create(builder, loc, 1);
    builder.setInsertionPointToStart(scf::ForOp::create(builder, loc, first, end, step).getBody());
  }
  if (phase.acquired > 0)
    aie::ObjectFifoAcquireOp::create(builder, loc, aie::ObjectFifoSubviewType::get(object),
                                     process.getPort(), process.getObjFifoName(), phase.acquired);
  func::CallOp::create(builder, loc, process.getCallee(), TypeRange());
  if (phase.released > 0)
    aie::ObjectFifoReleaseOp::create(builder, loc, process.getPort(), process.getObjFifoName(),
                                     phase.released);
}

class ProcessLowering {
public:
  explicit ProcessLowering(aie::DeviceOp device) : symbols(device), cores(device) {}

  LogicalResult lower(ProcessOp process) {
    auto fifo = symbols.lookup<aie::ObjectFifoOp>(process.getObjFifoName());
    auto callee = symbols.lookup<func::FuncOp>(process.getCallee());
    if (!fifo || !callee || callee.getNumArguments() != 0 || callee.getNumResults() != 0)
      return process.emitOpError() << "needs a fifo, and a function without arguments or results";
    bool produces = process.getPort() == FifoPort::Produce;
    unsigned end = produces ? 0 : ++consumersTaken[fifo];
    if (end >= fifo->getNumOperands() || kindOf(fifo->getOperand(end)) != TileKind::Core)
      return process.emitOpError()
             << "finds no core for it at that end of " << process.getObjFifoNameAttr();

    aie::CoreOp core = cores.getOrCreate(fifo->getOperand(end), process.getLoc());
    for (auto last : core.getBody().getOps<aie::EndOp>())
      for (const Phase &phase : phasesOf(process))
        emitPhase(OpBuilder(last), process,
                  produces ? fifo.getProducerType() : fifo.getConsumerType(), phase);
    llvm::SmallSetVector<Value, 3> constants(llvm::from_range, process->getOperands());
    process.erase();
    for (Value constant : constants)
      if (constant.use_empty())
        constant.getDefiningOp()->erase();
    return success();
  }

private:
  SymbolTable symbols;
  Programs<aie::CoreOp> cores;
  llvm::DenseMap<Operation *, unsigned> consumersTaken;
};

struct RegisterFifoProcesses : impl::RegisterFifoProcessesBase<RegisterFifoProcesses> {
  void runOnOperation() override {
    SmallVector<ProcessOp> processes(getOperation().getOps<ProcessOp>());
    if (processes.empty())
      return;
    ProcessLowering lowering(getOperation());
    for (ProcessOp process : processes)
      if (failed(lowering.lower(process)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace tessera
