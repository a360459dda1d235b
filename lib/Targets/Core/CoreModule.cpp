#include "tessera/Targets/Core/CoreModule.h"

#include "Allocas.h"
#include "Bounds.h"
#include "Peano.h"
#include "Shape.h"
#include "Sites.h"
#include "ToLlvm.h"
#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Dialect/FifoUse.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/UserNames.h"
#include "tessera/Targets/Core/LinkerScript.h"
#include "tessera/Targets/Core/Outline.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LLVMContext.h"

#include <map>

using namespace mlir;

namespace tessera {
namespace {

/// What Peano assumes of a buffer's address, where the address allows it.
constexpr uint64_t kBufferAlignment = 32;

/// The distinct programs of one device.
class Programs {
public:
  struct Program {
    std::unique_ptr<llvm::Module> module;
    SetVector<Operation *> symbols; ///< Of the design.
    llvm::Function *entry = nullptr;
    SmallVector<llvm::GlobalVariable *> buffers;
  };
  struct Use {
    Program *program = nullptr;
    SmallVector<const PlacedBuffer *> buffers;
  };

  Programs(const CoreMemory &memory, bool withSites) : memory(memory), withSites(withSites) {}

  FailureOr<Use> programOf(aie::CoreOp core) {
    FailureOr<CoreShape> shape = CoreShape::of(core);
    if (failed(shape))
      return failure();
    Use use{&programs[shape->code]};
    for (aie::BufferOp buffer : shape->buffers) {
      const PlacedBuffer *placed = use.buffers.emplace_back(memory.find(buffer));
      if (!placed || !deviceOf(core).coreWindow(*coordOf(core.getTile()), placed->owner))
        return buffer.emitOpError() << "is out of the reach of " << describeCore(core)
                                    << "; put it on that tile or a neighbour";
    }
    if (!use.program->module && failed(lower(core, *shape, *use.program)))
      return failure();
    return use;
  }

private:
  /// A module with the core's function first, then what it uses.
  OwningOpRef<ModuleOp> extract(aie::CoreOp core, const CoreShape &shape,
                                ArrayRef<Operation *> used) {
    OwningOpRef<ModuleOp> module = ModuleOp::create(core.getLoc());
    auto builder = OpBuilder::atBlockEnd(module->getBody());
    DenseMap<Operation *, std::string> globals;
    for (auto [number, buffer] : llvm::enumerate(shape.buffers))
      globals[buffer] = host::bufferSymbol(number);
    if (failed(outlineCore(builder, core, host::kEntrySymbol,
                           [&](aie::BufferOp buffer) { return globals.lookup(buffer); })))
      return nullptr;
    for (Operation *symbol : used) {
      // Such as `link_with`, or a request for a C wrapper, which would change the calling
      // convention.
      builder.clone(*symbol)->setDiscardableAttrs(builder.getDictionaryAttr({}));
    }
    for (aie::BufferOp buffer : shape.buffers)
      memref::GlobalOp::create(builder, buffer.getLoc(), globals.lookup(buffer),
                               builder.getStringAttr("public"), buffer.getType(), nullptr, false,
                               nullptr);
    return module;
  }

  LogicalResult lower(aie::CoreOp core, const CoreShape &shape, Program &program) {
    if (failed(checkCertainFaults(core)))
      return failure();
    if (!toLlvm)
      toLlvm.emplace(*core.getContext());
    program.symbols = symbolsUsedBy(core, symbols);
    OwningOpRef<ModuleOp> module = extract(core, shape, program.symbols.getArrayRef());
    if (!module)
      return failure();
    if (withSites)
      announceSites(*module);
    if (failed(placeAllocas(*module, deviceOf(core).archSpec().stackAlignment)) ||
        failed(lowerToIntrinsics(*module, deviceOf(core))))
      return failure();
    if (failed(toLlvm->convert(*module)))
      return failure();
    if (withSites)
      markSites(*module, sitesOf(core, program.symbols.getArrayRef()));
    program.module = translateModuleToLLVMIR(*module, llvmContext, "core");
    if (!program.module)
      return failure();
    program.module->setTargetTriple(llvm::Triple(deviceOf(core).archSpec().triple));
    program.entry = program.module->getFunction(host::kEntrySymbol);
    for (size_t number = 0; number < shape.buffers.size(); ++number)
      program.buffers.push_back(program.module->getNamedGlobal(host::bufferSymbol(number)));
    return success();
  }

  const CoreMemory &memory;
  bool withSites;
  SymbolTableCollection symbols;
  std::optional<CoreToLlvm> toLlvm;
  llvm::LLVMContext llvmContext;
  std::map<std::vector<uintptr_t>, Program> programs;
};

FailureOr<std::vector<host::ObjectRing>> ringsOf(const SimulatedCore &core,
                                                 const FifoUseReader &reader) {
  FailureOr<SmallVector<FifoUse>> uses = reader.usesOf(core.op);
  if (failed(uses))
    return failure();
  DenseMap<Operation *, int> numbers;
  for (auto [number, buffer] : llvm::enumerate(core.buffers))
    numbers[buffer->op] = static_cast<int>(number);
  std::vector<host::ObjectRing> rings;
  for (const FifoUse &use : *uses) {
    const FailureOr<int> acquired = localLockId(core.op, use.acquired);
    const FailureOr<int> released = localLockId(core.op, use.released);
    if (failed(acquired) || failed(released))
      return failure();
    rings.push_back({use.fifo.str(), *acquired, *released, static_cast<int>(use.weight)});
    for (aie::BufferOp buffer : use.buffers)
      rings.back().buffers.push_back(numbers.lookup_or(buffer, -1));
  }
  return rings;
}

/// Gives the shared module this core's names.
LogicalResult rename(aie::CoreOp core, const Programs::Use &use) {
  for (llvm::GlobalVariable *global : use.program->buffers)
    global->setName("");
  const auto setName = [&](llvm::GlobalValue *global, StringRef name) -> LogicalResult {
    global->setName(name);
    if (global->getName() != name)
      return core.emitOpError() << "has two things named '" << name
                                << "' in its program; rename one";
    return success();
  };
  for (auto [global, buffer] : llvm::zip_equal(use.program->buffers, use.buffers)) {
    global->setAlignment(llvm::commonAlignment(llvm::Align(kBufferAlignment), buffer->address));
    if (failed(setName(global, buffer->symbol)))
      return failure();
  }
  return setName(use.program->entry, coreSymbol(core));
}

} // namespace

FailureOr<std::vector<SimulatedCore>> lowerCoresForSimulator(aie::DeviceOp device,
                                                             const CoreMemory &memory) {
  Programs programs(memory, /*withSites=*/true);
  const FifoUseReader fifoUses(device);
  DenseMap<Programs::Program *, TaggedIr> texts;
  std::vector<SimulatedCore> cores;
  for (auto op : device.getOps<aie::CoreOp>()) {
    if (op.getElfFile())
      continue;
    FailureOr<Programs::Use> use = programs.programOf(op);
    if (failed(use))
      return failure();
    TaggedIr &ir = texts[use->program];
    if (!ir.text)
      ir = printWithSiteTags(*use->program->module);
    SimulatedCore &core = cores.emplace_back(
        SimulatedCore{op, ir.text, use->buffers, sitesOf(op, use->program->symbols.getArrayRef())});
    core.lines = ir.untaggedLines;
    for (Operation *symbol : use->program->symbols)
      if (auto function = dyn_cast<func::FuncOp>(symbol);
          function && function.isExternal() && !function.getName().starts_with("llvm."))
        core.externals.push_back(function);
    FailureOr<std::vector<host::ObjectRing>> rings = ringsOf(core, fifoUses);
    if (failed(rings))
      return failure();
    core.rings = std::move(*rings);
  }
  return cores;
}

FailureOr<std::vector<CoreFiles>> buildCoreFiles(aie::DeviceOp device) {
  FailureOr<CoreMemory> memory = CoreMemory::of(device);
  if (failed(memory))
    return failure();
  Programs programs(*memory, /*withSites=*/false);
  std::vector<CoreFiles> files;
  for (auto core : device.getOps<aie::CoreOp>()) {
    if (core.getElfFile() && core.isEmpty())
      continue;
    FailureOr<Programs::Use> use = programs.programOf(core);
    if (failed(use) || failed(rename(core, *use)))
      return failure();
    FailureOr<std::string> script = buildLinkerScript(core, *memory);
    if (failed(script))
      return failure();
    llvm::Module &module = *use->program->module;
    expandFloatExtremes(module);
    files.push_back({core, coreSymbol(core),
                     printForPeano(module, device.getTarget().archSpec().stackAlignment), *script});
  }
  return files;
}

} // namespace tessera
