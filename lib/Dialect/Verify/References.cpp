#include "References.h"

#include "Checks.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Dialect/SequenceOps.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {

Operation *Symbols::in(Operation *table, Attribute name) {
  if (!table || table->getNumRegions() == 0)
    return nullptr;
  auto [entry, isNew] = tables.try_emplace(table);
  if (isNew)
    for (Operation &op : table->getRegion(0).getOps())
      if (auto symbol = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
        entry->second.try_emplace(symbol, &op);
  auto reference = dyn_cast_or_null<FlatSymbolRefAttr>(name);
  return entry->second.lookup(reference ? reference.getAttr() : name);
}

Operation *Symbols::global(Attribute name) {
  return in(isa<ModuleOp>(scope) ? scope : scope->getParentOp(), name);
}

LogicalResult reportWrongSymbol(Operation *op, Attribute name, Operation *found,
                                StringRef expected) {
  InFlightDiagnostic error = op->emitOpError() << "needs " << expected << ", but " << name;
  if (!found)
    return error << " is not declared";
  error << " is an " << found->getName();
  error.attachNote(found->getLoc()) << "declared here";
  return error;
}

namespace {

class ReferenceChecker {
public:
  explicit ReferenceChecker(Operation *scope) : scope(scope), symbols(scope) {}

  LogicalResult run() {
    WalkResult walked = scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op != scope && isa<aie::DeviceOp>(op))
        return WalkResult::skip();
      return failed(check(op)) ? WalkResult::interrupt() : WalkResult::advance();
    });
    if (walked.wasInterrupted())
      return failure();
    for (Block *block : reconfiguringBlocks)
      if (failed(verifyReconfigurations(*block, symbols)))
        return failure();
    auto device = dyn_cast<aie::DeviceOp>(scope);
    return device ? verifyWholeObjects(device, symbols) : success();
  }

private:
  LogicalResult check(Operation *op) {
    return llvm::TypeSwitch<Operation *, LogicalResult>(op)
        .Case<aiex::Write32Op, aiex::MaskWrite32Op, aiex::MaskPollOp>([&](auto write) {
          return checkBufferWrite(op, write.getBufferAttr(), constantOf(write.getAddress()), 1);
        })
        .Case<aiex::WriteConfigOp, aiex::WriteTeardownOp>([&](auto write) {
          reconfiguringBlocks.insert(op->getBlock());
          return expectDevice(op, write.getDeviceRefAttr());
        })
        .Case<aiex::DmaStartBdChainOp, aiex::DmaStartBdChainForOp>([&](auto start) {
          return checkCall<aie::BdChainOp>(op, start.getSymbolAttr(), scope, start.getArgs(),
                                           "an aie.bd_chain");
        })
        .Case<aie::RouteOp, aie::DmaStartOp, aiex::BlockWriteOp, aiex::DmaWaitOp,
              aiex::DmaMemcpyNdOp, aiex::LoadPdiOp, aiex::CreateScratchpadOp,
              aiex::DmaConfigureTaskForOp, aiex::DmaChannelResetForOp, aiex::ConfigureOp,
              aiex::ReadScratchpadParameterOp>([&](auto typed) { return checkOp(typed); })
        .Default([&](Operation *) { return verifyFifoUse(op, symbols); });
  }

  template <typename... Kinds>
  LogicalResult expect(Operation *op, Attribute name, Operation *found, StringRef expected) {
    return isa_and_nonnull<Kinds...>(found) ? success()
                                            : reportWrongSymbol(op, name, found, expected);
  }

  LogicalResult expectDevice(Operation *op, FlatSymbolRefAttr name) {
    return expect<aie::DeviceOp>(op, name, symbols.global(name), "a device");
  }

  /// The lowering of fifo `f` declares `f_shim_alloc`, which a design may name beforehand.
  Operation *channelNamed(FlatSymbolRefAttr name) {
    StringRef fifo = name.getValue();
    if (Operation *found = symbols.local(name); found || !fifo.consume_back("_shim_alloc"))
      return found;
    return symbols.fifo(StringAttr::get(name.getContext(), fifo));
  }

  template <typename Callee>
  LogicalResult checkCall(Operation *op, FlatSymbolRefAttr name, Operation *table,
                          ValueRange arguments, StringRef expected) {
    Operation *callee = symbols.in(table, name);
    if (failed(expect<Callee>(op, name, callee, expected)))
      return failure();
    if (callee->getNumRegions() == 0 ||
        llvm::equal(callee->getRegion(0).getArgumentTypes(), arguments.getTypes()))
      return success();
    return op->emitOpError() << "passes (" << arguments.getTypes() << "), but " << name
                             << " takes (" << callee->getRegion(0).getArgumentTypes() << ")";
  }

  LogicalResult checkBufferWrite(Operation *op, FlatSymbolRefAttr name, std::optional<int64_t> word,
                                 int64_t words) {
    if (!name)
      return success();
    if (checkInside<aie::DeviceOp>(op) ||
        failed(expect<aie::BufferOp>(op, name, symbols.local(name), "an aie.buffer")))
      return failure();
    if (!word)
      return op->emitOpError() << "needs a constant address beside a buffer";
    auto buffer = cast<aie::BufferOp>(symbols.local(name));
    int64_t base = buffer.getAddress().value_or(0);
    if (base < 0 || base % kWordBytes != 0)
      return op->emitOpError() << "writes words, but " << name << " is at address " << base;
    int64_t end =
        saturatingMultiply(saturatingAdd(static_cast<uint32_t>(*word), words), kWordBytes);
    if (int64_t size = *bytesOf(buffer.getType()); end > size)
      return op->emitOpError() << "reaches byte " << end - 1 << " of " << name << ", which has "
                               << size;
    if (int memory = deviceOf(op).spec(*kindOf(buffer.getTile())).memoryBytes; end > memory - base)
      return op->emitOpError() << "reaches byte " << end - 1 << " of " << name << " at address "
                               << base << ", but the tile's memory has " << memory;
    return success();
  }

  LogicalResult checkOp(aiex::BlockWriteOp write) {
    if (!write.getBufferAttr())
      return success();
    MemRefType type = write.getData().getType();
    if (!bytesOf(type) || elementBits(type) != 32)
      return write.emitOpError() << "writes " << type
                                 << " to a buffer, which needs a static number of 32-bit elements";
    return checkBufferWrite(write, write.getBufferAttr(), write.getAddress(),
                            type.getNumElements());
  }

  LogicalResult checkOp(aie::RouteOp route) {
    if (route.getDests().empty())
      return route.emitOpError() << "needs a destination";
    SmallVector<Attribute> ends{route.getSourceAttr()};
    llvm::append_range(ends, route.getDests());
    for (Attribute end : ends)
      if (failed(expect<aie::RouteEndpointOp, aie::ObjectFifoDmaEndpointOp>(
              route, end, symbols.local(end), "an aie.route_endpoint or a pool's DMA endpoint")))
        return failure();
    return success();
  }

  LogicalResult checkOp(aie::DmaStartOp start) {
    const FlatSymbolRefAttr name = start.getEndpointAttr();
    if (!name)
      return success();
    if (failed(expect<aie::RouteEndpointOp>(start, name, symbols.local(name),
                                            "an aie.route_endpoint")))
      return failure();
    auto endpoint = cast<aie::RouteEndpointOp>(symbols.local(name));
    Operation *program = start->getParentOp();
    if (!isDmaProgram(program) || endpoint.getBundle() != Bundle::DMA ||
        !isSameTile(endpoint.getTile(), program->getOperand(0)))
      return start.emitOpError() << "needs a DMA channel of its own tile, but " << name << " is a "
                                 << nameOf(endpoint.getBundle()) << " port of "
                                 << describeTile(endpoint.getTile());
    return success();
  }

  LogicalResult checkOp(aiex::DmaWaitOp wait) {
    if (checkInside<aie::DeviceOp>(wait))
      return failure();
    if (!channelNamed(wait.getSymbolAttr()))
      return reportWrongSymbol(wait, wait.getSymbolAttr(), nullptr, "a fifo or a shim allocation");
    return success();
  }

  LogicalResult checkOp(aiex::DmaMemcpyNdOp copy) {
    return verifyOnChannel(
        copy, dyn_cast_or_null<aie::ShimDmaAllocationOp>(symbols.local(copy.getMetadataAttr())));
  }

  LogicalResult checkOp(aiex::LoadPdiOp load) {
    return load.getDeviceRefAttr() ? expectDevice(load, load.getDeviceRefAttr()) : success();
  }

  LogicalResult checkOp(aiex::CreateScratchpadOp create) {
    auto sequence = create->getParentOfType<aie::RuntimeSequenceOp>();
    if (!sequence)
      return success();
    if (!sequencesWithScratchpad.insert(sequence).second)
      return create.emitOpError() << "is the second in its sequence, which has one scratchpad";
    int64_t entries = create.getSize() / kWordBytes;
    WalkResult walked = sequence.walk([&](aiex::UpdateFromScratchpadOp update) {
      return WalkResult(
          checkRange(update, "the index into a scratchpad of " + Twine(create.getSize()) + " bytes",
                     update.getStateTableIdx(), 0, entries - 1));
    });
    return failure(walked.wasInterrupted());
  }

  LogicalResult checkOp(aiex::DmaConfigureTaskForOp task) {
    Operation *channel = channelNamed(task.getAllocAttr());
    if (failed(expect<aie::ShimDmaAllocationOp, aie::ObjectFifoOp, aie::RouteEndpointOp>(
            task, task.getAllocAttr(), channel, "a fifo, a shim allocation or a route endpoint")))
      return failure();
    if (auto endpoint = dyn_cast<aie::RouteEndpointOp>(channel);
        endpoint && endpoint.getBundle() != Bundle::DMA)
      return task.emitOpError() << "needs a DMA channel, but " << task.getAllocAttr() << " is a "
                                << nameOf(endpoint.getBundle()) << " port";
    if (isa<aie::ObjectFifoOp>(channel) || !coordOf(channel->getOperand(0)))
      return success();
    // An endpoint's route may yet be packet switched.
    auto allocation = dyn_cast<aie::ShimDmaAllocationOp>(channel);
    return verifyTaskOnTile(task, *kindOf(channel->getOperand(0)),
                            !allocation || allocation.getPacketAttr());
  }

  LogicalResult checkOp(aiex::DmaChannelResetForOp reset) {
    Operation *found = symbols.local(reset.getObjfifoAttr());
    return !found ? success()
                  : expect<aie::ObjectFifoOp, aie::ObjectFifoRearmBindingOp, aie::RouteEndpointOp,
                           aie::ObjectFifoDmaEndpointOp>(
                        reset, reset.getObjfifoAttr(), found,
                        "a fifo, a re-arm binding or a route endpoint");
  }

  LogicalResult checkOp(aiex::ConfigureOp configure) {
    if (failed(expectDevice(configure, configure.getSymbolAttr())))
      return failure();
    Operation *device = symbols.global(configure.getSymbolAttr());
    if (&deviceOf(device) != &deviceOf(configure))
      return configure.emitOpError()
             << "runs on " << deviceOf(configure).name << ", but " << configure.getSymbolAttr()
             << " is for " << deviceOf(device).name;
    return success();
  }

  LogicalResult checkOp(aiex::ReadScratchpadParameterOp read) {
    return expect<aiex::ScratchpadParameterOp>(read, read.getParameterAttr(),
                                               symbols.global(read.getParameterAttr()),
                                               "an aiex.scratchpad_parameter of the module");
  }

  Operation *scope;
  Symbols symbols;
  llvm::SetVector<Block *> reconfiguringBlocks;
  llvm::DenseSet<Operation *> sequencesWithScratchpad;
};

} // namespace

LogicalResult verifyReferences(Operation *scope) { return ReferenceChecker(scope).run(); }

} // namespace tessera
