#include "tessera/Dialect/FifoUse.h"
#include "tessera/Dialect/Marks.h"

#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera {

void addFifoUse(aie::CoreOp core, FifoUse use) {
  Builder builder(core);
  SmallVector<Attribute> names;
  for (aie::BufferOp buffer : use.buffers)
    names.push_back(buffer.getSymNameAttr());
  SmallVector<Attribute> records;
  if (auto earlier = core->getAttrOfType<ArrayAttr>(kFifoUsesAttr))
    llvm::append_range(records, earlier);
  records.push_back(builder.getDictionaryAttr({{"fifo", use.fifo},
                                               {"acquires", use.acquired.getSymNameAttr()},
                                               {"releases", use.released.getSymNameAttr()},
                                               {"weight", builder.getI64IntegerAttr(use.weight)},
                                               {"buffers", builder.getArrayAttr(names)}}));
  core->setAttr(kFifoUsesAttr, builder.getArrayAttr(records));
}

FifoUseReader::FifoUseReader(aie::DeviceOp device) {
  for (auto buffer : device.getOps<aie::BufferOp>())
    if (buffer.getSymName())
      buffers[buffer.getSymNameAttr()] = buffer;
  for (auto lock : device.getOps<aie::LockOp>())
    if (lock.getSymName())
      locks[lock.getSymNameAttr()] = lock;
}

std::optional<FifoUse> FifoUseReader::parse(Attribute record) const {
  auto fields = dyn_cast<DictionaryAttr>(record);
  auto names = fields ? fields.getAs<ArrayAttr>("buffers") : nullptr;
  if (!names || names.empty())
    return std::nullopt;
  FifoUse use{fields.getAs<StringAttr>("fifo"), locks.lookup(fields.get("acquires")),
              locks.lookup(fields.get("releases")), constantOf(fields.get("weight")).value_or(0)};
  for (Attribute name : names)
    if (!use.buffers.emplace_back(buffers.lookup(name)))
      return std::nullopt;
  if (!use.fifo || !use.acquired || !use.released || use.weight < 1 || use.weight > INT32_MAX)
    return std::nullopt;
  return use;
}

FailureOr<SmallVector<FifoUse>> FifoUseReader::usesOf(aie::CoreOp core) const {
  SmallVector<FifoUse> uses;
  const Attribute stated = core->getAttr(kFifoUsesAttr);
  if (!stated)
    return uses;
  auto records = dyn_cast<ArrayAttr>(stated);
  for (Attribute record : records ? records.getValue() : ArrayRef(stated)) {
    std::optional<FifoUse> use = parse(record);
    if (!use)
      return emitError(core.getLoc())
             << "the core has " << record << " in " << kFifoUsesAttr
             << ", which does not name locks and buffers of this device; remove that attribute";
    uses.push_back(std::move(*use));
  }
  return uses;
}

} // namespace tessera
