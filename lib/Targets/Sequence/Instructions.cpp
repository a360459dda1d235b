#include "tessera/Targets/Sequence/Instructions.h"
#include "tessera/Dialect/Marks.h"

#include "CompactSequence.h"
#include "IntegerOps.h"
#include "LoweredSequence.h"

#include "tessera/Device/Fields.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/Overloaded.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"
#include "tessera/Targets/Sequence/InstructionOps.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {
namespace {

/// Bounds the time and the memory that a scalar can ask for.
constexpr int64_t kMaxIterations = 1'000'000;
constexpr size_t kMaxBlockBytes = size_t{1} << 28;

using Numbers = SmallVector<uint64_t, 6>;

/// What is wrong with an instruction that can be encoded but that the device cannot carry out, or
/// "". That is no error, since a stream may be written for a wider partition than the design names.
std::string flawOf(const Instruction &instruction, const Device &device) {
  auto offGrid = [&](TileCoord tile) -> std::string {
    return llvm::formatv("reaches tile {0}, but {1} has columns 0 to {2} and rows 0 to {3}", tile,
                         device.name, device.cols - 1, device.rows - 1);
  };
  auto flawOfAddress = [&](uint32_t address) -> std::string {
    if (TileCoord tile = device.splitAddress(address).tile; !device.contains(tile))
      return offGrid(tile);
    if (address % kWordBytes)
      return llvm::formatv("has the address {0:x}, which is not a multiple of 4", address);
    return "";
  };
  auto flawOfSync = [&](const Sync &sync) -> std::string {
    if (sync.cols == 0 || sync.rows == 0)
      return "waits for no tile; column_num and row_num count from 1";
    TileCoord last{sync.tile.col + sync.cols - 1, sync.tile.row + sync.rows - 1};
    if (!device.contains(last))
      return offGrid(last);
    if (const TileSpec &spec = device.spec(sync.tile); sync.channel.index >= spec.channels)
      return llvm::formatv("waits for channel {0}, but a {1} has {2} per direction", sync.channel,
                           nameOf(spec.kind), spec.channels);
    return "";
  };
  return std::visit(
      Overloaded{flawOfSync, [&](const Write &write) { return flawOfAddress(write.address); },
                 [&](const MaskWrite &write) { return flawOfAddress(write.address); },
                 [&](const MaskPoll &poll) { return flawOfAddress(poll.address); },
                 [&](const BlockWrite &write) { return flawOfAddress(write.address); },
                 [](const auto &) { return std::string(); }},
      instruction);
}

/// Does what the generated C++ does on a host: runs the sequence and collects its instructions.
class Evaluator {
public:
  Evaluator(aie::RuntimeSequenceOp sequence, const InstructionOptions &options)
      : sequence(sequence), device(deviceOf(sequence)), options(options),
        reader(sequence->getParentOfType<aie::DeviceOp>(), options.foldHostAddressBias),
        result{InstructionStream::emptyFor(device)}, followsTasks(avoidsLiveIds(sequence)) {}

  FailureOr<SequenceInstructions> evaluate() && {
    if (failed(bindScalars()) || failed(run(sequence.getBody())))
      return failure();
    return std::move(result);
  }

private:
  LogicalResult bindScalars() {
    Region &body = sequence.getBody();
    for (auto [position, number] : options.scalars) {
      unsigned bits = position < body.getNumArguments()
                          ? integerBitsOf(body.getArgument(position).getType())
                          : 0;
      if (!bits)
        return sequence.emitOpError()
               << "has no integer argument " << position << " to give a value to";
      if (!llvm::isIntN(bits, number) && !llvm::isUIntN(bits, number))
        return sequence.emitOpError() << "is given " << number << " for argument " << position
                                      << ", which does not fit its " << bits << " bits";
      bind(body.getArgument(position), number);
    }
    for (unsigned position : scalarArgumentsOf(sequence))
      if (!options.scalars.contains(position))
        return sequence.emitOpError()
               << "is dynamic: its instructions depend on scalar argument " << position
               << "; give tessera run or compile --scalar " << position
               << "=VALUE, or generate C++ with aie-translate --aie-npu-to-cpp";
    return success();
  }

  void bind(Value value, uint64_t number) {
    values[value] = number & llvm::maskTrailingOnes<uint64_t>(integerBitsOf(value.getType()));
  }

  void bind(ValueRange targets, ArrayRef<uint64_t> numbers) {
    for (auto [target, number] : llvm::zip(targets, numbers))
      bind(target, number);
  }

  /// Operands that are not integers count as 0.
  FailureOr<Numbers> operandsOf(Operation *op) {
    Numbers numbers;
    for (Value operand : op->getOperands()) {
      unsigned bits = integerBitsOf(operand.getType());
      if (std::optional<int64_t> number = bits ? constantOf(operand) : 0)
        numbers.push_back(*number & llvm::maskTrailingOnes<uint64_t>(bits));
      else if (auto known = values.find(operand); known != values.end())
        numbers.push_back(known->second);
      else
        return reportUncomputable(op, operand);
    }
    return numbers;
  }

  InFlightDiagnostic refuse(Operation *op) {
    InFlightDiagnostic diagnostic = emitError(op->getLoc());
    for (auto [position, number] : options.scalars)
      diagnostic << "with argument " << position << " = " << number << ", ";
    return diagnostic;
  }

  LogicalResult require(bool condition, Operation *op, const Twine &message) {
    return condition ? success() : refuse(op) << message;
  }

  /// Gives what the region yields.
  FailureOr<Numbers> run(Region &region) {
    for (Operation &op : region.getOps()) {
      if (isa<scf::YieldOp>(op))
        return operandsOf(&op);
      if (!op.hasTrait<OpTrait::ConstantLike>() && failed(step(&op)))
        return failure();
    }
    return Numbers();
  }

  LogicalResult step(Operation *op) {
    if (!isEvaluated(op))
      return checkCanBeSkipped(op);
    FailureOr<Numbers> operands = operandsOf(op);
    if (failed(operands))
      return failure();
    if (isInstruction(op))
      return emit(op, *operands);
    Numbers &in = *operands;
    return TypeSwitch<Operation *, LogicalResult>(op)
        .Case([&](scf::ForOp loop) { return runLoop(loop, in); })
        .Case([&](scf::IfOp branch) -> LogicalResult {
          FailureOr<Numbers> yielded = run(branch->getRegion(in[0] ? 0 : 1));
          bind(op->getResults(), yielded.value_or(Numbers()));
          return yielded;
        })
        .Case([&](cf::AssertOp guard) { return require(in[0], op, guard.getMsg()); })
        .Case([&](aiex::AssertBdFieldOp guard) {
          return require(in[0] <= static_cast<uint32_t>(guard.getMax()), op,
                         "a field is " + Twine(in[0]) + ", but holds at most " +
                             Twine(guard.getMax()));
        })
        .Case([&](aiex::AssertBdDivisibleOp guard) {
          return require(in[0] % guard.getDivisor() == 0 || (guard.getAllowUnit() && in[0] == 1),
                         op, Twine(in[0]) + " is not a multiple of " + Twine(guard.getDivisor()));
        })
        .Case([&](aiex::DmaBdPoolPopOp pop) { return takeId(pop); })
        .Case([&](aiex::DmaBdPoolPushOp push) {
          const int tile = device.indexOf({push.getColumn(), push.getRow()});
          return require(pool.giveBack(tile, in[0], push->hasAttr(kChainedAttr)), op,
                         "descriptor " + Twine(in[0]) + " is freed for the second time");
        })
        .Default([&](Operation *) { return compute(op, in); });
  }

  LogicalResult emit(Operation *op, ArrayRef<uint64_t> operands) {
    llvm::Expected<Instruction> instruction = reader.read(op, operands);
    if (!instruction)
      return op->emitOpError() << toString(instruction.takeError());
    if (std::string flaw = flawOf(*instruction, device);
        !flaw.empty() && warnedAt.insert(op->getLoc()).second)
      warnAt(op->getLoc(), Warning::OddInstruction) << "'" << op->getName() << "' " << flaw;
    if (const auto *block = std::get_if<BlockWrite>(&*instruction);
        block && (blockBytes += block->words.size() * kWordBytes) > kMaxBlockBytes)
      return op->emitOpError() << "takes the sequence past the limit of " << kMaxBlockBytes
                               << " bytes of block writes; split the sequence";
    result.stream.instructions.push_back(std::move(*instruction));
    result.locations.push_back(op->getLoc());
    if (followsTasks)
      report(op, operands);
    return success();
  }

  /// Tells the pool what an instruction does to a task queue.
  void report(Operation *op, ArrayRef<uint64_t> operands) {
    std::optional<ChannelEvent> event = channelEventOf(device, op);
    if (!event)
      return;
    if (event->kind != ChannelEvent::Push)
      return follow(pool.ledger, *event);
    auto update = dyn_cast<aiex::UpdateFromScratchpadOp>(op);
    const auto task = static_cast<uint32_t>(update ? update.getFuncArg() : operands[1]);
    pool.start(device.indexOf(event->tile), event->status, fields::task_queue::kFirstBd.get(task),
               fields::task_queue::kIssueToken.get(task));
  }

  LogicalResult compute(Operation *op, Numbers in) {
    in.resize(3);
    std::optional<uint64_t> number =
        integerOpOf(op)->apply(in[0], in[1], in[2], integerBitsOf(op->getOperand(0).getType()));
    if (!number)
      return refuse(op) << "'" << op->getName() << "' of " << in[0] << " and " << in[1]
                        << " is undefined";
    bind(op->getResult(0), *number);
    return success();
  }

  LogicalResult runLoop(scf::ForOp loop, ArrayRef<uint64_t> in) {
    unsigned bits = integerBitsOf(loop.getInductionVar().getType());
    auto widen = [&](uint64_t number) -> __int128 {
      return loop.getUnsignedCmp() ? __int128{number} : __int128{llvm::SignExtend64(number, bits)};
    };
    if (widen(in[2]) <= 0)
      return refuse(loop) << "the loop's step is not positive";
    Numbers carried(in.drop_front(loop.getNumControlOperands()));
    if ((widen(in[1]) - widen(in[0])) / widen(in[2]) > kMaxIterations - iterations)
      return refuse(loop) << "the sequence's loops run more than the limit of " << kMaxIterations
                          << " times";
    for (__int128 index = widen(in[0]); index < widen(in[1]); index += widen(in[2])) {
      ++iterations;
      bind(loop.getInductionVar(), static_cast<uint64_t>(index));
      bind(loop.getRegionIterArgs(), carried);
      FailureOr<Numbers> yielded = run(loop.getRegion());
      if (failed(yielded))
        return failure();
      carried = std::move(*yielded);
    }
    bind(loop.getResults(), carried);
    return success();
  }

  LogicalResult takeId(aiex::DmaBdPoolPopOp pop) {
    TileCoord tile{pop.getColumn(), pop.getRow()};
    auto [first, end] = poolOf(pop);
    if (auto grant = pool.take(device.indexOf(tile), first, end, pop->hasAttr(kAvoidsLiveAttr))) {
      bind(pop.getResult(), grant->id);
      if (grant->mask) {
        result.stream.instructions.emplace_back(MaskPoll{grant->channel, 0, grant->mask});
        result.locations.push_back(pop.getLoc());
      }
      return success();
    }
    return refuse(pop)
           << "all " << end - first << " descriptors in the pool of tile " << tile
           << " are in use; under run-time control flow only aiex.dma_free_task returns "
              "one, and an await does not";
  }

  aie::RuntimeSequenceOp sequence;
  const Device &device;
  const InstructionOptions &options;
  InstructionReader reader;
  SequenceInstructions result;
  bool followsTasks;
  DenseMap<Value, uint64_t> values;
  DescriptorPool pool;
  DenseSet<Location> warnedAt;
  size_t blockBytes = 0;
  int64_t iterations = 0;
};

} // namespace

SmallVector<unsigned> scalarArgumentsOf(aie::RuntimeSequenceOp sequence) {
  SmallVector<unsigned> positions;
  for (BlockArgument argument : sequence.getBody().getArguments())
    if (!isa<BaseMemRefType>(argument.getType()) && !argument.use_empty())
      positions.push_back(argument.getArgNumber());
  return positions;
}

FailureOr<SequenceInstructions> buildInstructions(aie::RuntimeSequenceOp sequence,
                                                  const InstructionOptions &options) {
  if (failed(checkHasInstructions(sequence)))
    return failure();
  FailureOr<SequenceInstructions> built = Evaluator(sequence, options).evaluate();
  if (succeeded(built) && options.compact)
    compactSequence(sequence, options, *built);
  return built;
}

} // namespace tessera
