#include "MakeRoom.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Formats/CoreElf.h"
#include "tessera/Formats/ElfReader.h"
#include "tessera/Targets/Core/CoreProgram.h"
#include "tessera/Targets/Core/LinkerScript.h"
#include "tessera/Transforms/Layout/Passes.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace tessera {
namespace {

struct ProgramNeeds {
  int64_t stackBytes = 0;
  int64_t dataBytes = 0;
  std::map<int, int64_t> bytesByBank;
};

std::optional<ProgramNeeds> needsOfProgram(aie::CoreOp core, StringRef bytes) {
  const std::optional<CoreElf> program = expectedToOptional(readCoreElf(bytes));
  const std::optional<ElfContents> elf = expectedToOptional(ElfContents::read(bytes));
  if (!program || !elf)
    return std::nullopt;
  const auto roomFor = [&](StringRef name, uint32_t freeAlignment) -> int64_t {
    const ElfContents::Section *section = elf->section(name);
    if (!section || section->sh_size == 0)
      return 0;
    const uint32_t alignment = section->sh_addralign;
    return int64_t{section->sh_size} + (alignment > freeAlignment ? alignment - freeAlignment : 0);
  };
  ProgramNeeds needs{.dataBytes = roomFor(".data", 1) + roomFor(".bss", 1)};
  if (program->stack)
    needs.stackBytes = static_cast<int64_t>(stackBytesFor(core, *program->stack));
  const TileSpec &spec = deviceOf(core).spec(TileKind::Core);
  for (int bank = 0; bank < spec.banks; ++bank)
    if (const int64_t room = roomFor(bankSectionName(bank), spec.bufferAlignment))
      needs.bytesByBank[bank] = room;
  return needs;
}

bool belongsToSequence(Operation *op) {
  return op->getParentOfType<aie::RuntimeSequenceOp>() || op->getParentOfType<aie::BdChainOp>();
}

/// A copy of the design, laid out as a build that compiles no core would do it.
class TrialLayout {
public:
  explicit TrialLayout(ModuleOp design) : copy(cast<ModuleOp>(design->clone(copies))) {
    design.walk([&](Operation *op) {
      if (belongsToSequence(op))
        op->getAttrDictionary().walk(
            [&](SymbolRefAttr name) { namedBySequences.insert(name.getLeafReference()); });
    });
  }

  LogicalResult assignAddresses(const CompileOptions &options) {
    PassManager passes(copy->getContext(), ModuleOp::getOperationName(),
                       OpPassManager::Nesting::Implicit);
    passes.enableVerifier(false);
    passes.addPass(
        createAssignBufferAddresses({options.allocationScheme, options.allocationBudget}));
    return passes.run(*copy);
  }

  template <typename OpTy>
  OpTy copyOf(OpTy op) const {
    return cast<OpTy>(copies.lookup(op.getOperation()));
  }

  void fit(aie::CoreOp core, const ProgramNeeds &needs, const CoreMemory &memory) const {
    aie::CoreOp tried = copyOf(core);
    const bool growsStack = !core.getStackSize() &&
                            needs.stackBytes > tried.getStackSize().value_or(kDefaultStackBytes);
    if (!growsStack && needs.bytesByBank.empty() &&
        needs.dataBytes <= staticDataRoomOf(tried, memory))
      return;
    // The error of the linker says more than that of the layout would.
    if (needs.dataBytes + std::max<int64_t>(needs.stackBytes, kDefaultStackBytes) >
        deviceOf(core).spec(TileKind::Core).memoryBytes)
      return;
    const SmallVector<aie::BufferOp> pinned = pinWhatSequencesAddress(core);
    if (growsStack)
      growStack(core, needs.stackBytes, pinned);
    if (!core.getDataSize() && needs.dataBytes > 0)
      core.setDataSize(needs.dataBytes);
    for (auto [bank, bytes] : needs.bytesByBank)
      reserveInBank(core, bank, bytes);
  }

private:
  static SmallVector<aie::BufferOp> buffersBeside(aie::CoreOp core) {
    SmallVector<aie::BufferOp> buffers;
    for (auto buffer : core->getParentOfType<aie::DeviceOp>().getOps<aie::BufferOp>())
      if (coordOf(buffer.getTile()) == coordOf(core.getTile()))
        buffers.push_back(buffer);
    return buffers;
  }

  /// Instructions may come from a build that compiles no core, so the addresses in them must not
  /// depend on what is measured. Returns the buffers that now have an address, lowest first.
  SmallVector<aie::BufferOp> pinWhatSequencesAddress(aie::CoreOp core) const {
    SmallVector<aie::BufferOp> pinned;
    for (aie::BufferOp buffer : buffersBeside(core)) {
      if (!buffer.getAddress() && (namedBySequences.contains(buffer.getSymNameAttr()) ||
                                   llvm::any_of(buffer->getUsers(), belongsToSequence)))
        buffer.setAddress(copyOf(buffer).getAddress());
      if (buffer.getAddress())
        pinned.push_back(buffer);
    }
    std::ranges::sort(pinned, {}, [](aie::BufferOp buffer) { return *buffer.getAddress(); });
    return pinned;
  }

  static void growStack(aie::CoreOp core, int64_t need, ArrayRef<aie::BufferOp> pinned) {
    const auto aligned = [&](int64_t bytes) {
      return static_cast<int64_t>(llvm::alignTo(bytes, deviceOf(core).archSpec().stackAlignment));
    };
    core.setStackSize(aligned(need));
    if (core.getStackAddress() || core.getStackBank())
      return;
    int64_t address = 0;
    for (aie::BufferOp buffer : pinned)
      if (*buffer.getAddress() < address + aligned(need))
        address = aligned(*buffer.getAddress() + bytesOf(buffer.getType()).value_or(0));
    if (address != 0)
      core.setStackAddress(address);
  }

  static void reserveInBank(aie::CoreOp core, int bank, int64_t bytes) {
    const std::string name = bankRoomName(core, bank);
    // Physical IR has the room that an earlier build kept.
    for (aie::BufferOp earlier : buffersBeside(core)) {
      if (earlier.getSymName() != name)
        continue;
      if (bytesOf(earlier.getType()) >= bytes || !earlier->use_empty())
        return;
      earlier.erase();
    }
    OpBuilder builder(core);
    aie::BufferOp::create(builder, core.getLoc(), MemRefType::get({bytes}, builder.getI8Type()),
                          core.getTile(), name)
        .setMemBank(bank);
  }

  IRMapping copies;
  OwningOpRef<ModuleOp> copy;
  llvm::DenseSet<StringAttr> namedBySequences;
};

} // namespace

void makeRoomForPrograms(ArrayRef<aie::DeviceOp> devices, const CompileOptions &options,
                         CoreSource &cores, const BuildFiles &files) {
  if (devices.empty())
    return;
  auto design = devices.front()->getParentOfType<ModuleOp>();
  const ScopedDiagnosticHandler silence(design.getContext(),
                                        [](Diagnostic &) { return success(); });
  TrialLayout trial(design);
  if (failed(trial.assignAddresses(options)))
    return;
  const llvm::DenseMap<Operation *, std::string> elfs = cores.linkForMeasuring(
      llvm::map_to_vector(devices, [&](aie::DeviceOp device) { return trial.copyOf(device); }),
      files);
  for (aie::DeviceOp device : devices) {
    const FailureOr<CoreMemory> memory = CoreMemory::of(trial.copyOf(device));
    if (failed(memory))
      continue;
    for (aie::CoreOp core : device.getOps<aie::CoreOp>())
      if (const auto needs = needsOfProgram(core, elfs.lookup(trial.copyOf(core))))
        trial.fit(core, *needs, *memory);
  }
}

} // namespace tessera
