// A core with a made-up instruction set, which executes program memory as machine code would.
#pragma once

#include "Rig.h"
#include "tessera/Sim/MachineServices.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

namespace tessera::sim::toy {

/// An instruction is one word: its kind in the top byte, and an operand below. All work on `r0`.
enum Op : uint32_t {
  Done = 1,
  Add,
  Jump,
  Raise, ///< The operand is a set of events.
  Load,
  Store,
  Acquire, ///< One from an own lock.
  Release,
  Get,
  TryGet, ///< Leaves `r0` alone if no word is there.
  Put,
  GetCascade,
  PutCascade,
  ReadBus,
  WriteBus,
};
/// The next word belongs to the same bundle.
constexpr uint32_t kJoined = 1U << 31;
constexpr uint32_t op(Op kind, uint32_t operand = 0) { return kind << 24 | operand; }
/// Where a core finds its own memory, and its southern neighbour's.
constexpr uint32_t kOwn = 0x70000, kSouth = 0x40000;

class Core final : public CoreProgram {
public:
  explicit Core(MachineServices &array) : array(array) {}

  State resume() override {
    while (!isDone)
      if (!executeBundle())
        return State::Suspended;
    return State::Done;
  }
  void restart() override {
    pc = r0 = 0;
    isDone = false;
  }
  std::optional<uint32_t> programCounter() const override { return pc; }
  std::string functionAt(uint32_t address) const override { return address ? "body" : ""; }
  std::vector<CoreRegister> namedRegisters() override {
    return {{"r0", bytesOf(r0)}, {"wl1", bytesOf(wide)}};
  }

private:
  template <typename T>
  static llvm::MutableArrayRef<uint8_t> bytesOf(T &value) {
    return {reinterpret_cast<uint8_t *>(&value), sizeof value};
  }

  /// Nothing of the core changes before the array has taken the bundle.
  bool executeBundle() {
    Issue bundle;
    std::vector<DataAccess> accesses;
    Beat beatIn, beatOut{r0};
    CascadeWord wordIn{}, wordOut{r0};
    BusAccess bus;
    uint32_t next = pc, sum = r0;
    const uint32_t *result = &sum;
    std::optional<uint32_t> target;
    bool ends = false;
    for (uint32_t word = kJoined; word & kJoined; next += kWordBytes) {
      const llvm::ArrayRef<uint8_t> code = array.fetch(next);
      word = code.empty() ? 0 : llvm::support::endian::read32le(code.data());
      const uint32_t operand = word & 0xFFFFFF;
      switch ((word & ~kJoined) >> 24) {
      case Done:
        ends = true;
        break;
      case Add:
        sum += operand;
        break;
      case Jump:
        target = operand;
        break;
      case Raise:
        bundle.events |= operand;
        break;
      case Load:
        accesses.push_back({operand, bytesOf(sum)});
        break;
      case Store:
        accesses.push_back({operand, bytesOf(r0), true});
        break;
      case Acquire:
        bundle.acquire = LockRequest{rig::kOwnLocks + static_cast<int>(operand), -1};
        break;
      case Release:
        bundle.release = LockRequest{rig::kOwnLocks + static_cast<int>(operand), 1};
        break;
      case TryGet:
        if (const Readiness answer = array.readinessOf({.getStream = &beatIn});
            answer == Readiness::NotYet)
          return false;
        else if (answer == Readiness::Blocked)
          break;
        [[fallthrough]];
      case Get:
        bundle.getStream = &beatIn;
        result = &beatIn.word;
        break;
      case Put:
        bundle.putStream = &beatOut;
        break;
      case GetCascade:
        bundle.getCascade = &wordIn;
        result = wordIn.data();
        break;
      case PutCascade:
        bundle.putCascade = &wordOut;
        break;
      case ReadBus:
      case WriteBus:
        bus = {operand, r0, (word & ~kJoined) == op(WriteBus, operand)};
        bundle.bus = &bus;
        result = &bus.value;
        break;
      default:
        array.fault(llvm::formatv("meets {0:x}, which is no instruction", word));
        return false;
      }
    }
    bundle.accesses = accesses;
    if (!array.issue(bundle))
      return false;
    r0 = *result;
    pc = target.value_or(next);
    isDone = ends;
    return true;
  }

  MachineServices &array;
  uint32_t pc = 0;
  uint32_t r0 = 0;
  std::array<uint32_t, 8> wide{10, 11, 12, 13, 14, 15, 16, 17};
  bool isDone = false;
};

/// Writes the code to a core's program memory and enables it.
inline void start(rig::Rig &rig, TileCoord tile, rig::Words code) {
  rig.options.machineLoader =
      [](MachineServices &array) -> llvm::Expected<std::unique_ptr<CoreProgram>> {
    return std::make_unique<Core>(array);
  };
  rig.fill(tile, rig.device.spec(tile).programOffset, std::move(code));
  rig.write(tile, rig.device.spec(tile).coreControl, 1);
}

} // namespace tessera::sim::toy
