#include "CallBuffers.h"
#include "Importer.h"

#include "tessera/Transforms/Sequence/Passes.h"

#include "mlir/IR/IRMapping.h"

#include <map>

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_MATERIALIZERUNTIMESEQUENCES
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// Inlining can double a sequence at each level.
constexpr int64_t kMaxInlinedOps = 1'000'000;

/// Inlines callees before their callers, so that each sequence is worked on once.
class Materializer {
public:
  explicit Materializer(ModuleOp module) : module(module) {}

  LogicalResult materialize(aie::RuntimeSequenceOp sequence) {
    auto configures = llvm::to_vector(sequence.getOps<aiex::ConfigureOp>());
    active.insert(sequence);
    CallBuffers buffers(sequence);
    for (aiex::ConfigureOp configure : configures)
      if (failed(flatten(configure, buffers)))
        return failure();
    buffers.finish();
    active.erase(sequence);
    return configures.empty() ? success() : mergeScratchpads(sequence);
  }

private:
  Importer &importerOf(Operation *op) {
    auto device = op->getParentOfType<aie::DeviceOp>();
    return importers.try_emplace(device, device, symbols).first->second;
  }

  LogicalResult flatten(aiex::ConfigureOp configure, CallBuffers &buffers) {
    auto device = symbols.getSymbolTable(module).lookup<aie::DeviceOp>(configure.getSymbol());
    if (!device)
      return configure.emitOpError()
             << "names @" << configure.getSymbol() << ", which is not a device";
    OpBuilder builder(configure);
    auto load = aiex::LoadPdiOp::create(builder, configure.getLoc(), TypeRange(), ValueRange());
    load.setDeviceRefAttr(configure.getSymbolAttr());
    load.setExpandMode(configure.getExpandMode());
    for (Operation &op : llvm::make_early_inc_range(configure.getBody().getOps())) {
      if (isa<aie::EndOp>(op))
        continue;
      op.moveBefore(configure);
      auto run = dyn_cast<aiex::RunOp>(op);
      if (failed(run ? inlineCall(run, device, buffers) : importerOf(&op).adopt(&op, device)))
        return failure();
    }
    configure->erase();
    return success();
  }

  FailureOr<aie::RuntimeSequenceOp> calleeOf(aiex::RunOp run, aie::DeviceOp device) {
    auto callee = symbols.getSymbolTable(device).lookup<aie::RuntimeSequenceOp>(
        run.getRuntimeSequenceSymbol());
    if (!callee)
      return run.emitOpError() << "calls @" << run.getRuntimeSequenceSymbol()
                               << ", which is not a sequence of @" << device.getSymName();
    bool isRecursive = active.contains(callee);
    TypeRange wanted =
        TypeRange(callee.getBody().getArgumentTypes())
            .take_front(std::max(CallBuffers::ownArgumentsOf(callee), run.getArgs().size()));
    if (!isRecursive && wanted == run.getArgs().getTypes())
      return callee;
    InFlightDiagnostic diagnostic = run.emitOpError();
    if (isRecursive)
      diagnostic << "calls a sequence that leads back to this call; sequences cannot recurse";
    else
      diagnostic << "passes (" << run.getArgs().getTypes() << "), but the sequence takes ("
                 << wanted << ")";
    diagnostic.attachNote(callee.getLoc()) << "the sequence is here";
    return diagnostic;
  }

  LogicalResult inlineCall(aiex::RunOp run, aie::DeviceOp device, CallBuffers &buffers) {
    FailureOr<aie::RuntimeSequenceOp> callee = calleeOf(run, device);
    if (failed(callee) || failed(materialize(*callee)) || failed(buffers.enter(run, *callee)))
      return failure();
    (*callee)->walk([&](Operation *) { ++inlinedOps; });
    if (inlinedOps > kMaxInlinedOps)
      return run.emitOpError() << "takes the inlined sequences past the limit of " << kMaxInlinedOps
                               << " ops; launch a shorter sequence several times";
    IRMapping mapping;
    mapping.map(callee->getBody().getArguments(), run.getArgs());
    OpBuilder builder(run);
    for (Operation &op : callee->getBody().getOps()) {
      if (isa<aie::EndOp>(op))
        continue;
      Operation *copy = builder.clone(op, mapping);
      copy->walk([&](aiex::AddressPatchOp patch) { buffers.retarget(patch); });
      if (failed(importerOf(run).adopt(copy, device)))
        return failure();
    }
    run->erase();
    return success();
  }

  static LogicalResult mergeScratchpads(aie::RuntimeSequenceOp sequence) {
    auto creations = llvm::to_vector(sequence.getOps<aiex::CreateScratchpadOp>());
    if (creations.empty())
      return success();
    aiex::CreateScratchpadOp first = creations.front();
    for (aiex::CreateScratchpadOp other : llvm::drop_begin(creations)) {
      if (other.getSize() != first.getSize()) {
        InFlightDiagnostic diagnostic =
            other.emitOpError() << "has size " << other.getSize() << ", but shares a launch "
                                << "with a scratchpad of size " << first.getSize();
        diagnostic.attachNote(first.getLoc()) << "that one is created here";
        return diagnostic;
      }
      other->erase();
    }
    first->moveBefore(first->getBlock(), first->getBlock()->begin());
    return success();
  }

  ModuleOp module;
  SymbolTableCollection symbols;
  std::map<Operation *, Importer> importers;
  DenseSet<Operation *> active;
  int64_t inlinedOps = 0;
};

struct MaterializeRuntimeSequencesPass
    : impl::MaterializeRuntimeSequencesBase<MaterializeRuntimeSequencesPass> {
  void runOnOperation() override {
    Materializer materializer(getOperation());
    for (auto device : getOperation().getOps<aie::DeviceOp>())
      for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
        if (failed(materializer.materialize(sequence)))
          return signalPassFailure();
  }
};

} // namespace
} // namespace tessera
