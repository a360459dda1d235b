#include "tessera/Targets/Core/Outline.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

class IntrinsicLowering {
public:
  IntrinsicLowering(ModuleOp module, const Device &device)
      : module(module), device(device), builder(module.getLoc(), module.getContext()) {
    for (auto function : module.getOps<func::FuncOp>())
      declared.insert(function.getName());
  }

  LogicalResult rewrite(Operation *op) {
    builder.setInsertionPoint(op);
    builder.setLoc(op->getLoc());
    if (failed(llvm::TypeSwitch<Operation *, LogicalResult>(op)
                   .Case<aie::UseLockOp, aie::GetStreamOp, aie::PutStreamOp, aie::GetCascadeOp,
                         aie::PutCascadeOp, aie::EventOp, aie::DebugOp>(
                       [&](auto known) { return lower(known); })
                   .Default([&](Operation *) {
                     return op->emitOpError("cannot be part of a core's program; lower the design "
                                            "to physical IR first");
                   })))
      return failure();
    op->erase();
    return success();
  }

private:
  ValueRange callFunction(const std::string &name, ValueRange arguments, TypeRange results) {
    if (declared.insert(name).second) {
      auto atTop = OpBuilder::atBlockBegin(module.getBody());
      func::FuncOp::create(atTop, builder.getLoc(), name,
                           builder.getFunctionType(arguments.getTypes(), results))
          .setPrivate();
    }
    return func::CallOp::create(builder, name, results, arguments).getResults();
  }

  ValueRange call(const Twine &intrinsic, ValueRange arguments, TypeRange results = {}) {
    return callFunction(("llvm." + device.archSpec().triple + "." + intrinsic).str(), arguments,
                        results);
  }

  Value constant(int64_t value, unsigned bits = kWordBits) {
    return arith::ConstantIntOp::create(builder, value, bits);
  }

  Value toWord(Value number) {
    Type word = builder.getI32Type();
    if (number.getType().isIndex())
      return builder.createOrFold<arith::IndexCastOp>(word, number);
    if (number.getType().getIntOrFloatBitWidth() > kWordBits)
      return builder.createOrFold<arith::TruncIOp>(word, number);
    return number.getType() == word ? number : builder.createOrFold<arith::ExtUIOp>(word, number);
  }

  /// The same bits as another scalar or vector type.
  Value reinterpret(Value value, Type type) {
    if (value.getType() == type)
      return value;
    if (!isa<VectorType>(value.getType()) && !isa<VectorType>(type))
      return arith::BitcastOp::create(builder, type, value);
    builder.getContext()->getOrLoadDialect<vector::VectorDialect>();
    const auto flat = [](Type shaped) {
      auto vector = dyn_cast<VectorType>(shaped);
      return vector ? VectorType::get(vector.getNumElements(), vector.getElementType())
                    : VectorType::get(1, shaped);
    };
    if (isa<VectorType>(value.getType()))
      value = builder.createOrFold<vector::ShapeCastOp>(flat(value.getType()), value);
    else
      value = vector::BroadcastOp::create(builder, flat(value.getType()), value);
    value = builder.createOrFold<vector::BitCastOp>(flat(type), value);
    if (isa<VectorType>(type))
      return builder.createOrFold<vector::ShapeCastOp>(type, value);
    return vector::ExtractOp::create(builder, value, 0);
  }

  /// AIE1 has a stream intrinsic for each type.
  static StringRef letterFor(Type type) {
    return type.isF32() ? "f" : type.isInteger(128) ? "w" : "";
  }

  Type cascadeType() {
    const int bits = device.archSpec().cascadeBits;
    return device.isAie1() ? Type(builder.getIntegerType(bits))
                           : VectorType::get(bits / kWordBits, builder.getI32Type());
  }

  /// Moves the builder into code that runs only if the value is not 0.
  void enterUnlessZero(Value value) {
    Value taken = arith::CmpIOp::create(builder, arith::CmpIPredicate::ne, value, constant(0));
    Block *before = builder.getBlock();
    if (!isa<func::FuncOp>(before->getParentOp())) {
      builder.setInsertionPointToStart(scf::IfOp::create(builder, taken).thenBlock());
      return;
    }
    Block *after = before->splitBlock(builder.getInsertionPoint());
    Block *guarded = builder.createBlock(after);
    builder.setInsertionPointToEnd(before);
    cf::CondBranchOp::create(builder, taken, guarded, after);
    builder.setInsertionPointToEnd(guarded);
    builder.setInsertionPoint(cf::BranchOp::create(builder, after));
  }

  LogicalResult lower(aie::UseLockOp op) {
    Value value = op.getValue();
    const int most = device.spec(TileKind::Core).maxLockValue;
    const int least = op.getAction() == LockAction::AcquireGreaterEqual ? 0 : -most;
    if (const int64_t amount = getConstantIntValue(value).value_or(0);
        !device.isAie1() && (amount < least || amount > most))
      return op.emitOpError() << "has the amount " << amount
                              << ", but this request to a lock holds " << least << " to " << most;
    if (op.getAction() == LockAction::AcquireGreaterEqual) {
      // Negated, 0 would ask for a count of exactly 0.
      if (isZeroInteger(value))
        return success();
      if (!getConstantIntValue(value))
        enterUnlessZero(value);
      value = builder.createOrFold<arith::SubIOp>(constant(0), value);
    }
    const StringRef verb = op.getAction() == LockAction::Release ? "release" : "acquire";
    call(device.isAie1() ? "lock." + verb.str() + ".reg" : verb.str(),
         {toWord(op.getLock()), value});
    return success();
  }

  LogicalResult lower(aie::PutStreamOp op) {
    Value value = op->getOperand(1);
    if (device.isAie1()) {
      call("put." + letterFor(value.getType()) + "ms", {toWord(op->getOperand(0)), value});
      return success();
    }
    const unsigned bits = value.getType().getIntOrFloatBitWidth();
    value = reinterpret(value, builder.getIntegerType(bits));
    for (unsigned low = 0; low < bits; low += kWordBits)
      call("put.ms",
           {toWord(builder.createOrFold<arith::ShRUIOp>(value, constant(low, bits))), constant(0)});
    return success();
  }

  LogicalResult lower(aie::GetStreamOp op) {
    Value result = op->getResult(0);
    Type type = result.getType();
    if (device.isAie1()) {
      result.replaceAllUsesWith(
          call("get." + letterFor(type) + "ss", toWord(op->getOperand(0)), type)[0]);
      return success();
    }
    const unsigned bits = type.getIntOrFloatBitWidth();
    Value value = constant(0, bits);
    for (unsigned low = 0; low < bits; low += kWordBits) {
      Value word = call("get.ss", {}, {builder.getI32Type(), builder.getI32Type()})[0];
      if (bits > kWordBits)
        word = arith::ShLIOp::create(
            builder, arith::ExtUIOp::create(builder, value.getType(), word), constant(low, bits));
      value = builder.createOrFold<arith::OrIOp>(word, value);
    }
    result.replaceAllUsesWith(reinterpret(value, type));
    return success();
  }

  LogicalResult lower(aie::PutCascadeOp op) {
    Value word = reinterpret(op->getOperand(0), cascadeType());
    device.isAie1() ? call("put.mcd", word) : call("mcd.write.vec", {word, constant(1)});
    return success();
  }

  LogicalResult lower(aie::GetCascadeOp op) {
    Value word = device.isAie1() ? call("get.scd", {}, cascadeType())[0]
                                 : call("scd.read.vec", constant(1), cascadeType())[0];
    op->getResult(0).replaceAllUsesWith(reinterpret(word, op->getResult(0).getType()));
    return success();
  }

  LogicalResult lower(aie::EventOp op) {
    device.isAie1() ? call("event" + Twine(op.getVal()), {}) : call("event", constant(op.getVal()));
    return success();
  }

  LogicalResult lower(aie::DebugOp op) {
    if (!op->getOperand(0).getType().isSignlessIntOrIndex())
      return op.emitOpError("can print only an integer");
    callFunction("debug_i32", toWord(op->getOperand(0)), {});
    return success();
  }

  ModuleOp module;
  const Device &device;
  ImplicitLocOpBuilder builder;
  llvm::StringSet<> declared;
};

} // namespace

LogicalResult lowerToIntrinsics(ModuleOp module, const Device &device) {
  SmallVector<Operation *> ops;
  for (auto function : module.getOps<func::FuncOp>())
    function.walk([&](Operation *op) {
      if (op->getName().getDialectNamespace().starts_with("aie"))
        ops.push_back(op);
    });
  if (!ops.empty() && device.archSpec().triple.empty())
    return ops.front()->emitOpError() << "has no confirmed intrinsic on " << nameOf(device.arch)
                                      << ", so it cannot be compiled";
  IntrinsicLowering lowering(module, device);
  return success(llvm::all_of(ops, [&](Operation *op) { return succeeded(lowering.rewrite(op)); }));
}

} // namespace tessera
