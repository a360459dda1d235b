#include "tessera/Analysis/CoreFootprint.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <numeric>

using namespace mlir;

namespace tessera {

/// For spills, saved registers and the frames of kernels, none of which the IR shows.
constexpr int64_t kUnseenFrameBytes = 512;

/// Larger than any memory, and small enough that sums cannot overflow.
static int64_t boundedBytesOf(Type type) {
  return std::min<int64_t>(bytesOf(type).value_or(0), INT32_MAX);
}

/// A size that is not a constant counts as 0.
static int64_t boundedBytesOf(memref::AllocaOp alloca) {
  SmallVector<int64_t> shape;
  for (OpFoldResult size : alloca.getMixedSizes())
    shape.push_back(std::max<int64_t>(0, constantOf(size).value_or(0)));
  return boundedBytesOf(MemRefType::get(shape, alloca.getType().getElementType()));
}

FootprintMeter::FootprintMeter(aie::DeviceOp device)
    : alignment(device.getTarget().archSpec().stackAlignment) {}

FootprintMeter::Frame FootprintMeter::measureCallee(func::CallOp call) {
  auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(call, call.getCalleeAttr());
  if (!callee)
    return {};
  // A recursive call finds the empty frame, so a cycle counts once.
  if (frames.try_emplace(callee).second) {
    Frame frame = measureBody(callee);
    frames[callee] = std::move(frame);
  }
  return frames[callee];
}

FootprintMeter::Frame FootprintMeter::measureBody(Operation *owner) {
  Frame frame;
  int64_t deepestCall = 0;
  auto noteAlloca = [&](Operation *alloca, int64_t bytes) {
    if (bytes <= frame.largestBytes)
      return;
    frame.largestBytes = bytes;
    frame.largestAlloca = alloca;
  };
  owner->walk([&](Operation *op) {
    if (auto alloca = dyn_cast<memref::AllocaOp>(op)) {
      int64_t bytes = boundedBytesOf(alloca);
      frame.bytes += llvm::alignTo(bytes, bytes < alignment ? kWordBytes : alignment);
      if (const uint64_t stated = alloca.getAlignment().value_or(0); stated > kWordBytes)
        frame.bytes += std::min<uint64_t>(stated, INT32_MAX);
      noteAlloca(op, bytes);
    } else if (auto call = dyn_cast<func::CallOp>(op)) {
      Frame callee = measureCallee(call);
      deepestCall = std::max(deepestCall, callee.bytes);
      noteAlloca(callee.largestAlloca, callee.largestBytes);
      frame.globals.insert_range(callee.globals);
    } else if (auto use = dyn_cast<memref::GetGlobalOp>(op)) {
      auto global = symbols.lookupNearestSymbolFrom<memref::GlobalOp>(op, use.getNameAttr());
      if (global && !global.isExternal())
        frame.globals.insert(global);
    }
  });
  frame.bytes += deepestCall;
  return frame;
}

CoreFootprint FootprintMeter::measure(aie::CoreOp core) {
  Frame frame = measureBody(core);
  int64_t roomy = llvm::alignTo(frame.bytes + kUnseenFrameBytes, alignment);
  int64_t globalBytes = 0;
  for (Operation *global : frame.globals)
    globalBytes += boundedBytesOf(cast<memref::GlobalOp>(global).getType());
  return {frame.bytes, frame.largestAlloca,
          core.getStackSize() ? *core.getStackSize() : std::max<int64_t>(kDefaultStackBytes, roomy),
          std::max<int64_t>(core.getDataSize().value_or(0), globalBytes)};
}

int alignmentOf(aie::BufferOp buffer, const TileSpec &spec) {
  if (buffer.getAligned())
    return std::max(spec.preferredAlignment, 1);
  int64_t bytes = bytesOf(buffer.getType().getElementType()).value_or(1);
  return std::gcd<int64_t>(bytes, kWordBytes);
}

} // namespace tessera
