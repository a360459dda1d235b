#include "Shape.h"

#include "tessera/Targets/Core/Outline.h"

using namespace mlir;

namespace tessera {
namespace {

/// Writes ops as a list of words. Names, types and attributes are unique in their context, so their
/// addresses stand for them; values and blocks are numbered as they are first mentioned.
class ShapeWriter {
public:
  explicit ShapeWriter(aie::CoreOp core) : core(core) {}

  void addRegion(Region &region) {
    addCount(region.getBlocks().size());
    for (Block &block : region) {
      addNumber(&block);
      addDefinitions(block.getArguments());
      addCount(block.getOperations().size());
      for (Operation &op : block)
        addOp(&op);
    }
  }

  CoreShape shape;
  bool valid = true;

private:
  void addCount(uintptr_t count) { shape.code.push_back(count); }
  void addIdentity(const void *object) { addCount(reinterpret_cast<uintptr_t>(object)); }
  /// Returns whether this is the first mention.
  bool addNumber(const void *object) {
    const auto [entry, isNew] = numbers.try_emplace(object, numbers.size());
    addCount(entry->second);
    return isNew;
  }

  void addDefinitions(ValueRange values) {
    addCount(values.size());
    for (Value value : values) {
      addNumber(value.getAsOpaquePointer());
      addIdentity(value.getType().getAsOpaquePointer());
    }
  }

  void addOp(Operation *op) {
    addIdentity(op->getName().getAsOpaquePointer());
    addIdentity(op->getAttrDictionary().getAsOpaquePointer());
    addDefinitions(op->getResults());
    addCount(op->getNumOperands());
    for (Value operand : op->getOperands())
      if (addNumber(operand.getAsOpaquePointer()) &&
          !core.getBody().isAncestor(operand.getParentRegion()))
        addOuter(operand);
    addCount(op->getNumSuccessors());
    for (Block *successor : op->getSuccessors())
      addNumber(successor);
    addCount(op->getNumRegions());
    for (Region &region : op->getRegions())
      addRegion(region);
  }

  void addOuter(Value value) {
    if (auto buffer = value.getDefiningOp<aie::BufferOp>()) {
      shape.buffers.push_back(buffer);
      addIdentity(buffer.getType().getAsOpaquePointer());
    } else if (auto lock = value.getDefiningOp<aie::LockOp>()) {
      FailureOr<int> id = localLockId(core, lock);
      valid &= succeeded(id);
      addIdentity(lock->getName().getAsOpaquePointer());
      addCount(id.value_or(0));
    } else if (Operation *op = value.getDefiningOp(); op && op->getNumRegions() == 0) {
      addOp(op);
    } else {
      addIdentity(value.getAsOpaquePointer());
    }
  }

  aie::CoreOp core;
  DenseMap<const void *, unsigned> numbers;
};

} // namespace

FailureOr<CoreShape> CoreShape::of(aie::CoreOp core) {
  ShapeWriter writer(core);
  writer.addRegion(core.getBody());
  if (!writer.valid)
    return failure();
  return std::move(writer.shape);
}

} // namespace tessera
