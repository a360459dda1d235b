
#include "tessera/Analysis/SourcePlace.h"
#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Transforms/Sequence/Parameters.h"
#include "tessera/Transforms/Sequence/Passes.h"
#include "tessera/Transforms/Sequence/SequenceBuilder.h"

#include "llvm/ADT/MapVector.h"

#include <numeric>

using namespace mlir;
using namespace tessera::sequence;

namespace tessera {
#define GEN_PASS_DEF_LOWERSCRATCHPADPARAMETERS
#include "tessera/Transforms/Sequence/Passes.h.inc"

namespace {

/// The module's parameters, which learn their kinds as their uses are met.
class ParameterTable {
public:
  LogicalResult number(ModuleOp module) {
    for (auto parameter : module.getOps<aiex::ScratchpadParameterOp>()) {
      if (byName.size() == kScratchpadWords)
        return parameter.emitOpError()
               << "is one too many: a scratchpad holds " << kScratchpadWords << " parameters";
      if (parameter.getStateTableIdx().value_or(byName.size()) != byName.size())
        return parameter.emitOpError()
               << "has state_table_idx " << unsigned{*parameter.getStateTableIdx()}
               << ", but parameters are numbered in order, which makes it " << byName.size()
               << "; remove the attribute, or reorder them";
      parameter.setStateTableIdx(byName.size());
      if (!parameter.getKind())
        parameter.setKind(ParameterKind::Core);
      byName[parameter.getSymName()] = parameter;
    }
    if (!byName.empty())
      module.walk([&](aiex::ReadScratchpadParameterOp read) {
        readByCores.insert(read.getParameterAttr());
      });
    return success();
  }

  bool isReadByCore(Attribute name) const { return readByCores.contains(name); }

  size_t size() const { return byName.size(); }

  FailureOr<aiex::ScratchpadParameterOp> use(Operation *user, StringRef name, ParameterKind kind) {
    aiex::ScratchpadParameterOp parameter = byName.lookup(name);
    if (!parameter)
      return user->emitOpError() << "names @" << name << ", but the module declares no such "
                                 << "aiex.scratchpad_parameter";
    if (!isa<aiex::ReadScratchpadParameterOp>(user) && !parameter.getType().isInteger(32))
      return user->emitOpError() << "names @" << name << " of type " << parameter.getType()
                                 << ", but an offset, length or repeat parameter must be an i32";
    auto [first, isNew] = firstUses.try_emplace(parameter, user->getLoc());
    if (isNew || parameter.getKind() == kind) {
      parameter.setKind(kind);
      return parameter;
    }
    InFlightDiagnostic diagnostic =
        user->emitOpError() << "uses @" << name << " as kind '" << stringifyParameterKind(kind)
                            << "', but it is already of kind '"
                            << stringifyParameterKind(*parameter.getKind())
                            << "', which the host encodes differently; declare a second parameter";
    diagnostic.attachNote(first->second) << "the other use is here";
    return diagnostic;
  }

private:
  llvm::StringMap<aiex::ScratchpadParameterOp> byName;
  DenseMap<Operation *, Location> firstUses;
  DenseSet<Attribute> readByCores;
};

class DeviceLowering {
public:
  DeviceLowering(aie::DeviceOp device, ParameterTable &table) : builder(device), table(table) {}

  LogicalResult run() {
    for (auto core : builder.deviceOp.getOps<aie::CoreOp>())
      if (failed(lowerCore(core)))
        return failure();
    for (Operation &op : builder.deviceOp.getOps())
      if (isa<aie::RuntimeSequenceOp, aie::BdChainOp>(op) &&
          op.walk([&](Operation *inner) { return WalkResult(numberUses(inner)); }).wasInterrupted())
        return failure();
    for (auto sequence : builder.deviceOp.getOps<aie::RuntimeSequenceOp>())
      addPreamble(sequence);
    return builder.lowerEach<aiex::SyncScratchpadParametersFromHostOp>([&](auto) {
      deliver();
      return success();
    });
  }

private:
  struct Mailbox {
    aie::BufferOp buffer;
    int index = 0;
  };

  LogicalResult lowerCore(aie::CoreOp core) {
    SmallVector<aiex::WaitScratchpadParametersOp> waits;
    SmallVector<aiex::ReadScratchpadParameterOp> reads;
    Operation *firstUse = nullptr;
    core.walk([&](Operation *op) {
      if (auto wait = dyn_cast<aiex::WaitScratchpadParametersOp>(op))
        waits.push_back(wait);
      else if (auto read = dyn_cast<aiex::ReadScratchpadParameterOp>(op))
        reads.push_back(read);
      else
        return;
      firstUse = firstUse ? firstUse : op;
    });
    if (!waits.empty() && firstUse != waits.front())
      return firstUse->emitOpError()
             << "comes before the core's first aiex.wait_scratchpad_parameters, "
                "so the value may not have arrived; move it after the wait";
    bool waitsAtEntry =
        core.getEmitParameterSyncPreamble().value_or(!reads.empty() && waits.empty());
    if (waitsAtEntry || !waits.empty())
      addLock(core, waitsAtEntry, waits);
    for (aiex::ReadScratchpadParameterOp read : reads)
      if (failed(lowerRead(core, read)))
        return failure();
    if (firstUse || waitsAtEntry)
      core.setEmitParameterSyncPreamble(false);
    return success();
  }

  /// Declarations go right after their tile, since a sequence that uses them may precede the core.
  static OpBuilder besideTile(aie::CoreOp core) {
    OpBuilder declarations(core);
    declarations.setInsertionPointAfterValue(core.getTile());
    return declarations;
  }

  void addLock(aie::CoreOp core, bool waitsAtEntry,
               ArrayRef<aiex::WaitScratchpadParametersOp> waits) {
    if (Operation *tile = core.getTile().getDefiningOp(); tile && !tile->getNumOperands())
      tile->moveBefore(tile->getBlock(), tile->getBlock()->begin());
    OpBuilder declarations = besideTile(core);
    Value lock = aie::LockOp::create(declarations, core.getLoc(), core.getTile(), 0);
    locks.push_back(lock);
    if (waitsAtEntry) {
      OpBuilder entry = OpBuilder::atBlockBegin(&core.getBody().front());
      aie::UseLockOp::create(entry, core.getLoc(), lock, LockAction::Acquire, 1);
    }
    // Each wait uses up one delivery, so that the next waits for the next launch.
    for (aiex::WaitScratchpadParametersOp wait : waits) {
      OpBuilder here(wait);
      aie::UseLockOp::create(here, wait.getLoc(), lock, LockAction::AcquireGreaterEqual, 1);
      wait->erase();
    }
  }

  aie::BufferOp mailboxOf(aie::CoreOp core, aiex::ScratchpadParameterOp parameter, Location loc) {
    Mailbox &mailbox = mailboxes[{core, parameter}];
    if (mailbox.buffer)
      return mailbox.buffer;
    TileCoord tile = coordOf(core.getTile()).value_or(TileCoord{});
    std::string name = llvm::formatv("__param_{0}_{1}_{2}_{3}", parameter.getSymName(), tile.col,
                                     tile.row, mailboxes.size() - 1);
    SymbolTable &symbols = builder.symbols();
    OpBuilder declarations = besideTile(core);
    // An update works on two words.
    mailbox = {aie::BufferOp::create(declarations, loc, MemRefType::get(2, builder.getI32Type()),
                                     core.getTile(), name),
               *parameter.getStateTableIdx()};
    symbols.insert(mailbox.buffer);
    return mailbox.buffer;
  }

  LogicalResult lowerRead(aie::CoreOp core, aiex::ReadScratchpadParameterOp read) {
    FailureOr<aiex::ScratchpadParameterOp> parameter =
        table.use(read, read.getParameter(), ParameterKind::Core);
    if (failed(parameter))
      return failure();
    if (read.getBufferAttr())
      return read.emitOpError()
             << "names a buffer, but the compiler makes the one that a parameter "
                "arrives in; remove the attribute";
    Type type = read.getType();
    if (!type.isIntOrFloat() || type.getIntOrFloatBitWidth() > 32)
      return read.emitOpError() << "gives " << type
                                << ", but a parameter is a bf16 or an integer of "
                                << "at most 32 bits";
    Value buffer = mailboxOf(core, *parameter, read.getLoc());
    ImplicitLocOpBuilder here(read.getLoc(), read);
    Value value =
        memref::LoadOp::create(here, buffer, ValueRange{arith::ConstantIndexOp::create(here, 0)});
    value =
        arith::ShRUIOp::create(here, value, createI32(here, here.getLoc(), kCoreParameterShift));
    if (Type bits = here.getIntegerType(type.getIntOrFloatBitWidth()); bits != value.getType())
      value = arith::TruncIOp::create(here, bits, value);
    if (type != value.getType())
      value = arith::BitcastOp::create(here, type, value);
    read.getResult().replaceAllUsesWith(value);
    read->erase();
    return success();
  }

  /// Replaces `<role>_parameter` by `<role>_state_table_idx`.
  FailureOr<aiex::ScratchpadParameterOp> numberUse(Operation *op, StringRef role,
                                                   ParameterKind kind) {
    std::string attribute = (role + "_parameter").str();
    auto name = op->getAttrOfType<FlatSymbolRefAttr>(attribute);
    if (!name)
      return aiex::ScratchpadParameterOp();
    FailureOr<aiex::ScratchpadParameterOp> parameter = table.use(op, name.getValue(), kind);
    if (failed(parameter))
      return failure();
    op->removeAttr(attribute);
    op->setAttr((role + "_state_table_idx").str(), parameter->getStateTableIdxAttr());
    hasTransferParameters = true;
    return parameter;
  }

  LogicalResult numberUses(Operation *op) {
    if (isa<aie::DmaBdOp, aiex::DmaMemcpyNdOp>(op)) {
      FailureOr<aiex::ScratchpadParameterOp> offset = numberUse(op, "offset", ParameterKind::Addr);
      if (succeeded(offset) && *offset)
        holdToWords(*offset, op);
      // The host shifts a core's parameter, which the factor of a length can undo.
      const bool isShared = table.isReadByCore(op->getAttr("length_parameter"));
      if (isShared)
        op->setAttr("length_core_encoded", builder.getUnitAttr());
      return success(
          succeeded(offset) &&
          succeeded(numberUse(op, "length", isShared ? ParameterKind::Core : ParameterKind::Addr)));
    }
    auto start = dyn_cast<aiex::DmaStartTaskOp>(op);
    if (!start)
      return success();
    FailureOr<aiex::ScratchpadParameterOp> parameter =
        numberUse(op, "repeat", ParameterKind::Repeat);
    if (succeeded(parameter) && *parameter)
      boundByTask(*parameter, start.getTask().getDefiningOp());
    return parameter;
  }

  void holdToWords(aiex::ScratchpadParameterOp offset, Operation *transfer) {
    const int64_t bits = elementBits(transfer->getOperand(0).getType());
    const int64_t multiple = kWordBits / std::gcd<int64_t>(bits, kWordBits);
    auto known = offset->getAttrOfType<IntegerAttr>(kParameterMultipleAttr);
    if (multiple <= (known ? known.getInt() : 1))
      return;
    offset->setAttr(kParameterMultipleAttr, builder.getI64IntegerAttr(multiple));
    warnAt(transfer->getLoc(), Warning::RoundedOffset)
        << "the host must set @" << offset.getSymName() << " to a multiple of " << multiple
        << ": it counts elements of " << bits << " bits, and a device rounds it down to a word";
  }

  void boundByTask(aiex::ScratchpadParameterOp parameter, Operation *task) {
    auto limit = task ? task->getAttrOfType<IntegerAttr>("repeat_count") : nullptr;
    if (!limit)
      return;
    if (!parameter.getMinValue())
      parameter.setMinValueAttr(builder.getI32IntegerAttr(0));
    if (!parameter.getMaxValue() || parameter.getMaxValue()->sgt(limit.getInt()))
      parameter.setMaxValueAttr(limit);
  }

  void addPreamble(aie::RuntimeSequenceOp sequence) {
    bool usesParameters = hasTransferParameters || !mailboxes.empty() || !locks.empty();
    bool syncsItself =
        sequence
            .walk([](aiex::SyncScratchpadParametersFromHostOp) { return WalkResult::interrupt(); })
            .wasInterrupted();
    std::optional<bool> wanted = sequence.getEmitParameterSyncPreamble();
    if (wanted.value_or(usesParameters && !syncsItself)) {
      OpBuilder entry = OpBuilder::atBlockBegin(&sequence.getBody().front());
      aiex::SyncScratchpadParametersFromHostOp::create(entry, sequence.getLoc());
    }
    if (wanted || usesParameters)
      sequence.setEmitParameterSyncPreamble(false);
  }

  void deliver() {
    Operation *sequence = builder.getBlock()->front().getParentOfType<aie::RuntimeSequenceOp>();
    if (table.size() && withScratchpad.insert(sequence).second)
      aiex::CreateScratchpadOp::create(builder, kWordBytes * table.size());
    for (Mailbox &mailbox : llvm::make_second_range(mailboxes)) {
      // An update adds, so the word starts from 0.
      builder.write(0, 0).setBuffer(mailbox.buffer.getSymName());
      builder.updateFromScratchpad(0, ScratchpadFunction::Incr, mailbox.index, 0)
          .setBuffer(mailbox.buffer.getSymName());
    }
    for (Value lock : locks)
      aiex::SetLockOp::create(builder, lock, 1);
  }

  SequenceBuilder builder;
  ParameterTable &table;
  llvm::MapVector<std::pair<Operation *, Operation *>, Mailbox>
      mailboxes; ///< By core and parameter.
  SmallVector<Value> locks;
  DenseSet<Operation *> withScratchpad;
  bool hasTransferParameters = false;
};

struct LowerScratchpadParametersPass
    : impl::LowerScratchpadParametersBase<LowerScratchpadParametersPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    ParameterTable table;
    if (failed(table.number(module)))
      return signalPassFailure();
    for (auto device : module.getOps<aie::DeviceOp>())
      if (failed(DeviceLowering(device, table).run()))
        return signalPassFailure();
    if (outputParamsFile.empty())
      return;
    if (llvm::Error error = writeParameterFile(module)) {
      emitError(module.getLoc()) << toString(std::move(error));
      signalPassFailure();
    }
  }

  llvm::Error writeParameterFile(ModuleOp module) {
    const InputFiles design(placeOf(module.getLoc()).file);
    if (llvm::Error clash = design.checkOutputs(outputParamsFile.getValue()))
      return clash;
    return writeFile(outputParamsFile, parameterFileOf(module));
  }
};

} // namespace
} // namespace tessera
