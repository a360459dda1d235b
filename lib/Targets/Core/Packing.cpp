#include "Packing.h"

#include "../Configuration/InitialBytes.h"
#include "tessera/Dialect/Queries.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/CallInterfaces.h"

#include <numeric>

using namespace mlir;

namespace tessera {
namespace {

bool isPaddedByLlvm(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return isPaddedByLlvm(complex.getElementType());
  int64_t bits = bitsOf(element);
  if (auto vector = dyn_cast<VectorType>(element); vector && vector.getRank() > 0)
    bits = vector.getShape().back() * bitsOf(vector.getElementType());
  return bits > 0 && !isa<aiex::BlockFloatType>(element) &&
         (bits < 8 || !llvm::isPowerOf2_64(bits));
}

/// The largest of 1, 2, 4 and 8 that is sure to divide an index.
int64_t knownFactorOf(OpFoldResult index, int depth = 0) {
  constexpr int kMaxDepth = 8;
  if (const std::optional<int64_t> constant = constantOf(index))
    return std::gcd<int64_t>(*constant % 8, 8);
  if (depth == kMaxDepth)
    return 1;
  auto value = cast<Value>(index);
  const auto factorOf = [&](Value part) { return knownFactorOf(part, depth + 1); };
  if (scf::ForOp loop = scf::getForInductionVarOwner(value))
    return std::min(factorOf(loop.getLowerBound()), factorOf(loop.getStep()));
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::AddIOp, arith::SubIOp>(op))
    return std::min(factorOf(op->getOperand(0)), factorOf(op->getOperand(1)));
  if (isa_and_present<arith::MulIOp>(op))
    return std::min<int64_t>(factorOf(op->getOperand(0)) * factorOf(op->getOperand(1)), 8);
  return isa_and_present<arith::IndexCastOp>(op) ? factorOf(op->getOperand(0)) : 1;
}

/// Reads and writes values at a position that counts bits. It goes byte by byte, since the device
/// has no unaligned access.
class BitCursor {
public:
  BitCursor(OpBuilder &builder, Location loc, MemRefType type, Value descriptor, ValueRange indices)
      : builder(loc, builder), granule(std::gcd<int64_t>(elementBits(type), 8)) {
    MemRefDescriptor fields(descriptor);
    base = fields.alignedPtr(builder, loc);
    position = fields.offset(builder, loc);
    for (auto [dim, index] : llvm::enumerate(indices))
      position =
          make<LLVM::AddOp>(position, make<LLVM::MulOp>(index, fields.stride(builder, loc, dim)));
    position = make<LLVM::MulOp>(position, number(elementBits(type)));
  }

  Value firstByte() { return byteAt(make<LLVM::AShrOp>(position, number(3))); }

  /// These two take types of LLVM, and move on past the value.
  Value read(Type type) {
    if (const SmallVector<Type> parts = partsOf(type); !parts.empty()) {
      Value whole = make<LLVM::PoisonOp>(type);
      for (int64_t index = 0; index < std::ssize(parts); ++index)
        whole = make<LLVM::InsertValueOp>(whole, read(parts[index]), ArrayRef(index));
      return whole;
    }
    const Span span = take(bitsOf(type));
    Value bits = number(0, span.type);
    for (auto [index, address] : llvm::enumerate(span.addresses)) {
      Value byte = resize(make<LLVM::LoadOp>(builder.getI8Type(), address), span.type);
      bits = make<LLVM::OrOp>(bits, make<LLVM::ShlOp>(byte, number(8 * index, span.type)));
    }
    return retype(
        resize(make<LLVM::LShrOp>(bits, span.shift), builder.getIntegerType(bitsOf(type))), type);
  }

  void write(Value value) {
    if (const SmallVector<Type> parts = partsOf(value.getType()); !parts.empty()) {
      for (int64_t index = 0; index < std::ssize(parts); ++index)
        write(make<LLVM::ExtractValueOp>(value, ArrayRef(index)));
      return;
    }
    const IntegerType exact = builder.getIntegerType(bitsOf(value.getType()));
    const Span span = take(exact.getWidth());
    const auto place = [&](Value bits) {
      return make<LLVM::ShlOp>(resize(bits, span.type), span.shift);
    };
    const Value bits = place(retype(value, exact));
    const Value kept = make<LLVM::XOrOp>(place(number(-1, exact)), number(-1, span.type));
    for (auto [index, address] : llvm::enumerate(span.addresses)) {
      const auto byteOf = [&](Value wide) {
        return resize(make<LLVM::LShrOp>(wide, number(8 * index, span.type)), builder.getI8Type());
      };
      Value byte = byteOf(bits);
      if (granule < 8 || exact.getWidth() % 8) {
        const Value old = make<LLVM::LoadOp>(builder.getI8Type(), address);
        byte = make<LLVM::OrOp>(byte, make<LLVM::AndOp>(old, byteOf(kept)));
      }
      LLVM::StoreOp::create(builder, byte, address);
    }
  }

private:
  /// The bytes that a value may touch, as one integer in which it starts at bit `shift`.
  struct Span {
    IntegerType type;
    Value shift;
    SmallVector<Value> addresses;
  };

  Span take(int64_t bits) {
    const int64_t count = llvm::divideCeil(8 - granule + bits, 8);
    Span span{builder.getIntegerType(8 * count)};
    span.shift = resize(make<LLVM::AndOp>(position, number(7)), span.type);
    const Value first = make<LLVM::AShrOp>(position, number(3));
    for (int64_t index = 0; index + 1 < count; ++index)
      span.addresses.push_back(byteAt(make<LLVM::AddOp>(first, number(index))));
    // A value that ends a byte sooner has its last one twice, so nothing past it is touched.
    span.addresses.push_back(
        byteAt(make<LLVM::AShrOp>(make<LLVM::AddOp>(position, number(bits - 1)), number(3))));
    position = make<LLVM::AddOp>(position, number(bits));
    granule = std::gcd(granule, bits);
    return span;
  }

  static SmallVector<Type> partsOf(Type type) {
    if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
      return SmallVector<Type>(array.getNumElements(), array.getElementType());
    auto record = dyn_cast<LLVM::LLVMStructType>(type);
    return record ? SmallVector<Type>(record.getBody()) : SmallVector<Type>();
  }

  template <typename Op, typename... Arguments>
  Value make(Arguments... arguments) {
    return Op::create(builder, arguments...);
  }
  Value number(int64_t value, IntegerType type = {}) {
    type = type ? type : builder.getI64Type();
    return make<LLVM::ConstantOp>(Type(type), APInt(64, value, true).sextOrTrunc(type.getWidth()));
  }
  Value byteAt(Value offset) {
    return make<LLVM::GEPOp>(base.getType(), Type(builder.getI8Type()), base, ValueRange(offset));
  }
  Value resize(Value value, Type type) {
    if (value.getType() == type)
      return value;
    return bitsOf(type) < bitsOf(value.getType()) ? make<LLVM::TruncOp>(type, value)
                                                  : make<LLVM::ZExtOp>(type, value);
  }
  Value retype(Value value, Type type) {
    return value.getType() == type ? value : make<LLVM::BitcastOp>(type, value);
  }

  ImplicitLocOpBuilder builder;
  int64_t granule; ///< Divides the position.
  Value base;
  Value position;
};

/// A load has the memref first, and a store has it after the value. The indices follow.
template <typename Op>
struct PackedAccess : ConvertOpToLLVMPattern<Op> {
  using ConvertOpToLLVMPattern<Op>::ConvertOpToLLVMPattern;

  LogicalResult matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    const bool writes = op->getNumResults() == 0;
    const MemRefType type = op.getMemRefType();
    const Type moved = writes ? op->getOperand(0).getType() : op->getResult(0).getType();
    const Type converted = this->getTypeConverter()->convertType(moved);
    const bool spansRows = moved != type.getElementType() && cast<VectorType>(moved).getRank() > 1;
    if (!isPacked(type) || !converted || spansRows)
      return failure();
    const ValueRange operands = adaptor.getOperands();
    BitCursor cursor(rewriter, op.getLoc(), type, operands[writes],
                     operands.drop_front(writes + 1));
    if (writes) {
      cursor.write(operands[0]);
      rewriter.eraseOp(op);
    } else {
      rewriter.replaceOp(op, cursor.read(converted));
    }
    return success();
  }
};

} // namespace

bool isPacked(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  return memref && isPaddedByLlvm(memref.getElementType());
}

MemRefType bytesUnder(MemRefType type, int64_t spare) {
  return MemRefType::get(bytesOf(type).value_or(0) + spare, IntegerType::get(type.getContext(), 8),
                         MemRefLayoutAttrInterface(), type.getMemorySpace());
}

LogicalResult packGlobals(ModuleOp module) {
  for (auto global : module.getOps<memref::GlobalOp>()) {
    if (!isPacked(global.getType()))
      continue;
    const MemRefType bytes = bytesUnder(global.getType());
    if (auto value = dyn_cast_if_present<ElementsAttr>(global.getInitialValueAttr())) {
      const std::optional<std::vector<char>> image = initialBytes(value, global.getType());
      if (!image)
        return global.emitOpError("needs its initial value as dense<...>, one number per element");
      global.setInitialValueAttr(DenseElementsAttr::getFromRawBuffer(
          RankedTensorType::get(bytes.getShape(), bytes.getElementType()), *image));
    }
    global.setType(bytes);
  }
  module.walk([](memref::GetGlobalOp use) {
    const MemRefType type = use.getType();
    if (!isPacked(type))
      return;
    ImplicitLocOpBuilder builder(use.getLoc(), use);
    const Value bytes = memref::GetGlobalOp::create(builder, bytesUnder(type), use.getName());
    use->replaceAllUsesWith(memref::ViewOp::create(
        builder, type, bytes, arith::ConstantIndexOp::create(builder, 0), ValueRange()));
    use.erase();
  });
  return success();
}

bool startsOnByte(Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  const auto isWholeBytes = [&](OpFoldResult count, int64_t stride) {
    const int64_t factor = ShapedType::isDynamic(stride) ? 1 : stride % 8;
    return knownFactorOf(count) * factor * elementBits(type) % 8 == 0;
  };
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (elementBits(type) % 8 == 0 || failed(type.getStridesAndOffset(strides, offset)))
    return true;
  if (ShapedType::isStatic(offset))
    return offset % 8 * elementBits(type) % 8 == 0;
  Operation *op = memref.getDefiningOp();
  if (auto view = dyn_cast_if_present<memref::SubViewOp>(op))
    return startsOnByte(view.getSource()) &&
           llvm::equal(view.getMixedOffsets(), view.getSourceType().getStridesAndOffset().first,
                       isWholeBytes);
  if (auto view = dyn_cast_if_present<memref::ReinterpretCastOp>(op))
    return isWholeBytes(view.getMixedOffsets().front(), 1);
  return isa_and_present<memref::CastOp, memref::CollapseShapeOp, memref::ExpandShapeOp>(op) &&
         isa<MemRefType>(op->getOperand(0).getType()) && startsOnByte(op->getOperand(0));
}

Value firstPackedByte(OpBuilder &builder, Location loc, MemRefType type, Value descriptor) {
  return BitCursor(builder, loc, type, descriptor, {}).firstByte();
}

LogicalResult checkPackedAccesses(ModuleOp module) {
  const auto check = [](Operation *op) -> WalkResult {
    const auto packed = llvm::find_if(op->getOperandTypes(), isPacked);
    if (packed == op->getOperandTypes().end() || op->getNumRegions() || isMemoryEffectFree(op) ||
        isa<memref::LoadOp, memref::StoreOp, memref::DeallocOp, vector::LoadOp, vector::StoreOp,
            CallOpInterface>(op))
      return WalkResult::advance();
    return op->emitOpError() << "cannot reach the packed elements of " << *packed
                             << "; use loads and stores without a mask, or transfers that are "
                                "in_bounds";
  };
  return failure(module.walk(check).wasInterrupted());
}

void addPackedAccessPatterns(const LLVMTypeConverter &types, RewritePatternSet &patterns) {
  patterns.add<PackedAccess<memref::LoadOp>, PackedAccess<memref::StoreOp>,
               PackedAccess<vector::LoadOp>, PackedAccess<vector::StoreOp>>(types, /*benefit=*/2);
}

} // namespace tessera
