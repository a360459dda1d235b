#include "tessera/Targets/Sequence/SequenceCpp.h"
#include "tessera/Dialect/Marks.h"

#include "IntegerOps.h"
#include "LoweredSequence.h"

#include "tessera/Device/Fields.h"
#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Formats/InstructionStream.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"
#include "tessera/Targets/Sequence/InstructionOps.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Target/Cpp/CppEmitter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace tessera {
namespace {

using Words = std::vector<uint32_t>;

const char kLedgerSource[] = {
#embed "../../../include/tessera/Solvers/Tasks/TaskLedger.h" suffix(, 0)
};
static_assert(sizeof(kLedgerSource) > 1, "the embedded header has moved");

std::string prelude() {
  constexpr StringLiteral kText =
#include "SequenceCppPrelude.inc"
      ;
  auto [before, after] = kText.split("INTEGER_OPS");
  std::string text = kLedgerSource + before.str();
  for (const IntegerOp &op : allIntegerOps())
    text += ("  uint64_t " + op.name +
             "(unsigned bits, unsigned resultBits, uint64_t a, uint64_t b = 0,\n"
             "      [[maybe_unused]] uint64_t c = 0) {\n"
             "    [[maybe_unused]] int64_t sa = withSign(a, bits), sb = withSign(b, bits);\n"
             "    return require(" +
             op.definedWhen + ") ? cut(" + op.result +
             ", resultBits) : 0;\n"
             "  }\n")
                .str();
  return text + after.str();
}

std::string braced(ArrayRef<uint32_t> words) {
  auto hex = [](uint32_t word) { return "0x" + llvm::utohexstr(word, false, 8); };
  return "{" + llvm::join(llvm::map_range(words, hex), ", ") + "}";
}

/// Where a run-time operand lands in an instruction: its low bits, times a factor, add to a word.
struct OperandField {
  size_t word = 0;
  uint64_t factor = 0;
  unsigned bits = 0;
  bool refusesMore = false; ///< Higher bits are an error, not ignored.
};

/// Builds the body of one function.
class Generator {
public:
  Generator(aie::RuntimeSequenceOp sequence, OpBuilder &outer, bool foldHostAddressBias)
      : sequence(sequence), builder(sequence.getLoc(), outer),
        number(builder.getIntegerType(64, false)),
        reader(sequence->getParentOfType<aie::DeviceOp>(), foldHostAddressBias),
        followsTasks(avoidsLiveIds(sequence)) {}

  FailureOr<emitc::FuncOp> generate() {
    SmallVector<Value> scalars =
        llvm::filter_to_vector(ValueRange(sequence.getBody().getArguments()),
                               [](Value each) { return integerBitsOf(each.getType()); });
    Type result =
        emitc::OpaqueType::get(builder.getContext(), "std::optional<std::vector<uint32_t>>");
    auto function = emitc::FuncOp::create(
        builder, name(),
        builder.getFunctionType(
            llvm::map_to_vector(scalars, [&](Value each) { return hostTypeOf(each); }), result));
    function.setSpecifiersAttr(builder.getStrArrayAttr({"inline"}));
    builder.setInsertionPointToStart(function.addEntryBlock());

    Words header = writeInstructionStream(InstructionStream::emptyFor(deviceOf(sequence)));
    emitc::VerbatimOp::create(builder, "tessera_txn::v2::Stream stream(" + braced(header) + ");");
    for (auto [scalar, parameter] : llvm::zip(scalars, function.getArguments()))
      values[scalar] = call("cut", {parameter, literal(integerBitsOf(scalar.getType()))});
    if (failed(convert(sequence.getBody(), {})))
      return failure();
    emitc::ReturnOp::create(
        builder,
        emitc::CallOpaqueOp::create(builder, result, "stream.finish", ValueRange()).getResult(0));
    return function;
  }

private:
  std::string name() {
    std::string text = ("generate_txn_" + sequence->getParentOfType<aie::DeviceOp>().getSymName() +
                        "_" + sequence.getSymName())
                           .str();
    std::replace_if(text.begin(), text.end(), [](char each) { return !llvm::isAlnum(each); }, '_');
    return text;
  }

  Type hostTypeOf(Value scalar) {
    unsigned bits = integerBitsOf(scalar.getType());
    return builder.getIntegerType(bits == 1 ? 1 : llvm::bit_ceil(std::max(bits, 8U)));
  }

  Value literal(const Twine &text) { return emitc::LiteralOp::create(builder, number, text.str()); }
  Value literal(uint64_t value) { return literal(Twine(value) + "u"); }
  Value call(StringRef method, ValueRange arguments) {
    return emitc::CallOpaqueOp::create(builder, number, ("stream." + method).str(), arguments)
        .getResult(0);
  }
  void perform(StringRef method, ValueRange arguments) {
    emitc::CallOpaqueOp::create(builder, TypeRange(), ("stream." + method).str(), arguments);
  }
  /// Each {} in the condition stands for an argument.
  void require(const Twine &condition, ValueRange arguments) {
    emitc::VerbatimOp::create(
        builder, ("if (!stream.require(" + condition + ")) return std::nullopt;").str(), arguments);
  }

  /// Null for an operand that is not an integer.
  FailureOr<Value> convert(Operation *user, Value operand) {
    unsigned bits = integerBitsOf(operand.getType());
    if (!bits)
      return Value();
    if (std::optional<int64_t> constant = constantOf(operand))
      return literal(*constant & llvm::maskTrailingOnes<uint64_t>(bits));
    if (Value known = values.lookup(operand))
      return known;
    return reportUncomputable(user, operand);
  }

  /// What the region yields goes into `variables`.
  LogicalResult convert(Region &region, ArrayRef<Value> variables) {
    for (Operation &op : region.getOps()) {
      builder.setLoc(op.getLoc());
      if (!isEvaluated(&op) && !isa<scf::YieldOp>(op)) {
        if (failed(checkCanBeSkipped(&op)))
          return failure();
        continue;
      }
      if (failed(isInstruction(&op) ? append(&op) : compute(&op, variables)))
        return failure();
    }
    return success();
  }

  LogicalResult compute(Operation *op, ArrayRef<Value> variables) {
    SmallVector<Value> in;
    for (Value operand : op->getOperands()) {
      FailureOr<Value> converted = convert(op, operand);
      if (failed(converted))
        return failure();
      in.push_back(*converted ? *converted : literal(0));
    }
    if (auto loop = dyn_cast<scf::ForOp>(op))
      return convertLoop(loop, in);
    if (auto branch = dyn_cast<scf::IfOp>(op))
      return convertBranch(branch, in[0]);
    auto tileOf = [&](auto pool) {
      return literal(deviceOf(op).indexOf({pool.getColumn(), pool.getRow()}));
    };
    TypeSwitch<Operation *>(op)
        .Case([&](scf::YieldOp) { assign(variables, in); })
        .Case([&](cf::AssertOp) { require("{}", in); })
        .Case([&](aiex::AssertBdFieldOp guard) {
          require("{} <= " + Twine(static_cast<uint32_t>(guard.getMax())) + "u", in);
        })
        .Case([&](aiex::AssertBdDivisibleOp guard) {
          require("{} % " + Twine(guard.getDivisor()) +
                      " == 0 || {} == " + (guard.getAllowUnit() ? "1" : "0"),
                  {in[0], in[0]});
        })
        .Case([&](aiex::DmaBdPoolPopOp pop) { values[pop.getResult()] = takeId(pop, tileOf(pop)); })
        .Case([&](aiex::DmaBdPoolPushOp push) {
          perform("returnId", {tileOf(push), in[0], literal(push->hasAttr(kChainedAttr))});
        })
        .Default([&](Operation *) {
          in.insert(in.begin(), {literal(integerBitsOf(op->getOperand(0).getType())),
                                 literal(integerBitsOf(op->getResult(0).getType()))});
          values[op->getResult(0)] = call(integerOpOf(op)->name, in);
        });
    return success();
  }

  Value takeId(aiex::DmaBdPoolPopOp pop, Value tile) {
    const auto wordsOf = [](const MaskPoll &poll) {
      Words words;
      encodeInstruction(poll, words);
      return words;
    };
    const Words blank = wordsOf({0, 0, 0});
    const auto placeOf = [&](const MaskPoll &probe) {
      const Words probed = wordsOf(probe);
      return literal(llvm::mismatch(blank, probed).first - blank.begin());
    };
    auto [first, end] = poolOf(pop);
    return call("takeId",
                {tile, literal(first), literal(end), literal(pop->hasAttr(kAvoidsLiveAttr)),
                 literal(braced(blank)), placeOf({.address = 4, .value = 0, .mask = 0}),
                 placeOf({.address = 0, .value = 0, .mask = 1})});
  }

  /// Tells the pool what an instruction does to a task queue.
  LogicalResult report(Operation *op) {
    const Device &device = deviceOf(sequence);
    std::optional<ChannelEvent> event = channelEventOf(device, op);
    if (!event)
      return success();
    Value channel = literal(event->status);
    switch (event->kind) {
    case ChannelEvent::Push: {
      FailureOr<Value> task = isa<aiex::UpdateFromScratchpadOp>(op)
                                  ? literal(cast<aiex::UpdateFromScratchpadOp>(op).getFuncArg())
                                  : convert(op, op->getOperand(1));
      if (failed(task))
        return failure();
      emitc::VerbatimOp::create(
          builder,
          llvm::formatv("stream.pool.start({0}, {1}u, {{} & {2}u, ({{} & {3}u) != 0);",
                        device.indexOf(event->tile), event->status,
                        fields::task_queue::kFirstBd.mask(), fields::task_queue::kIssueToken.mask())
              .str(),
          ValueRange{*task, *task});
      break;
    }
    case ChannelEvent::Token:
      perform("pool.ledger.takeToken", channel);
      break;
    case ChannelEvent::Clear:
      perform("pool.ledger.noteClear", {channel, literal(event->mask)});
      break;
    case ChannelEvent::Reset:
      perform("pool.ledger.reset", channel);
      break;
    case ChannelEvent::Load:
      perform("pool.ledger.resetAll", {});
    }
    return success();
  }

  SmallVector<Value> variablesFor(ValueRange results) {
    return llvm::map_to_vector(results, [&](Value) -> Value {
      return emitc::VariableOp::create(builder, emitc::LValueType::get(number),
                                       builder.getIntegerAttr(number, 0));
    });
  }
  void assign(ArrayRef<Value> variables, ArrayRef<Value> contents) {
    for (auto [variable, content] : llvm::zip(variables, contents))
      emitc::AssignOp::create(builder, variable, content);
  }
  void load(ValueRange targets, ArrayRef<Value> variables) {
    for (auto [target, variable] : llvm::zip(targets, variables))
      if (!target.use_empty())
        values[target] = emitc::LoadOp::create(builder, number, variable);
  }

  LogicalResult convertLoop(scf::ForOp loop, ArrayRef<Value> in) {
    SmallVector<Value> variables = variablesFor(loop.getResults());
    assign(variables, in.drop_front(loop.getNumControlOperands()));
    Value bits = literal(integerBitsOf(loop.getInductionVar().getType()));
    Value trips = call("trips", {in[0], in[1], in[2], bits, literal(!loop.getUnsignedCmp())});
    Value zero = literal(0);
    auto counted = emitc::ForOp::create(builder, zero, trips, literal(1));
    builder.setInsertionPointToStart(counted.getBody());
    if (!loop.getInductionVar().use_empty())
      values[loop.getInductionVar()] =
          call("addi",
               {bits, bits, in[0], call("muli", {bits, bits, in[2], counted.getInductionVar()})});
    load(loop.getRegionIterArgs(), variables);
    if (failed(convert(loop.getRegion(), variables)))
      return failure();
    builder.setInsertionPointAfter(counted);
    load(loop.getResults(), variables);
    return success();
  }

  LogicalResult convertBranch(scf::IfOp branch, Value condition) {
    SmallVector<Value> variables = variablesFor(branch.getResults());
    auto choice = emitc::IfOp::create(
        builder, emitc::CastOp::create(builder, builder.getI1Type(), condition), false, false);
    for (auto [from, to] : llvm::zip(branch->getRegions(), choice->getRegions())) {
      if (from.empty())
        continue;
      builder.createBlock(&to);
      if (failed(convert(from, variables)))
        return failure();
      emitc::YieldOp::create(builder);
    }
    builder.setInsertionPointAfter(choice);
    load(branch.getResults(), variables);
    return success();
  }

  llvm::Expected<Words> encode(Operation *op, ArrayRef<uint64_t> operands) {
    llvm::Expected<Instruction> instruction = reader.read(op, operands);
    if (!instruction)
      return instruction.takeError();
    Words words;
    encodeInstruction(*instruction, words);
    return words;
  }

  /// Asks the one encoder, a bit at a time, so that no layout is repeated here.
  OperandField locate(OpOperand &operand, SmallVector<uint64_t> operands, const Words &base) {
    OperandField field;
    for (; field.bits < integerBitsOf(operand.get().getType()); ++field.bits) {
      operands[operand.getOperandNumber()] = uint64_t{1} << field.bits;
      llvm::Expected<Words> probed = encode(operand.getOwner(), operands);
      field.refusesMore = llvm::errorToBool(probed.takeError());
      if (field.refusesMore || *probed == base)
        break;
      if (field.bits == 0) {
        field.word = llvm::mismatch(base, *probed).first - base.begin();
        field.factor = (*probed)[field.word] - base[field.word];
      }
    }
    return field;
  }

  LogicalResult append(Operation *op) {
    SmallVector<uint64_t> operands;
    SmallVector<OpOperand *> variable;
    for (OpOperand &operand : op->getOpOperands()) {
      unsigned bits = integerBitsOf(operand.get().getType());
      std::optional<int64_t> constant = bits ? constantOf(operand.get()) : 0;
      operands.push_back(constant.value_or(0) & llvm::maskTrailingOnes<uint64_t>(bits));
      if (!constant)
        variable.push_back(&operand);
    }
    llvm::Expected<Words> base = encode(op, operands);
    if (!base)
      return op->emitOpError() << toString(base.takeError());
    perform("append", literal(braced(*base)));
    for (OpOperand *operand : variable) {
      FailureOr<Value> value = convert(op, operand->get());
      if (failed(value))
        return failure();
      OperandField field = locate(*operand, operands, *base);
      if (field.refusesMore)
        require("{} >> " + Twine(field.bits) + " == 0", *value);
      else if (field.bits < integerBitsOf(operand->get().getType()))
        value = call("cut", {*value, literal(field.bits)});
      if (field.factor != 1)
        value = call("muli", {literal(64), literal(32), *value, literal(field.factor)});
      perform("add", {literal(field.word), *value});
    }
    return followsTasks ? report(op) : success();
  }

  aie::RuntimeSequenceOp sequence;
  ImplicitLocOpBuilder builder;
  Type number;
  InstructionReader reader;
  bool followsTasks;
  DenseMap<Value, Value> values;
};

} // namespace

OwningOpRef<ModuleOp> buildGenerators(Location loc, ArrayRef<aie::RuntimeSequenceOp> sequences,
                                      bool foldHostAddressBias) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  SymbolTable functions(*module);
  OpBuilder builder = OpBuilder::atBlockEnd(module->getBody());
  emitc::VerbatimOp::create(builder, loc, prelude());
  // Values that nothing reads, such as carried task handles, should not trouble the user's build.
  for (StringRef pragma :
       {"push", "ignored \"-Wunused-variable\"", "ignored \"-Wunused-but-set-variable\""})
    emitc::VerbatimOp::create(builder, loc, ("#pragma GCC diagnostic " + pragma).str());
  for (aie::RuntimeSequenceOp sequence : sequences) {
    if (failed(checkHasInstructions(sequence)))
      return nullptr;
    FailureOr<emitc::FuncOp> function =
        Generator(sequence, builder, foldHostAddressBias).generate();
    if (failed(function))
      return nullptr;
    functions.insert(*function);
  }
  emitc::VerbatimOp::create(builder, loc, "#pragma GCC diagnostic pop");
  return module;
}

FailureOr<std::string> buildSequenceCpp(aie::RuntimeSequenceOp sequence, bool foldHostAddressBias) {
  sequence.getContext()->loadDialect<emitc::EmitCDialect>();
  OwningOpRef<ModuleOp> module = buildGenerators(sequence.getLoc(), sequence, foldHostAddressBias);
  std::string text = "// Generated by Tessera.\n#pragma once\n";
  llvm::raw_string_ostream os(text);
  if (!module || failed(emitc::translateToCpp(*module, os)))
    return failure();
  return text;
}

} // namespace tessera
