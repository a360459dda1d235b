#include "tessera/Cores/Skeleton/Interpreter.h"

#include "LoopCounters.h"
#include "tessera/Sim/Simulator.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>
#include <utility>

namespace tessera::check {
namespace {

/// Far beyond the simulator's limit on a stall, and far below what its clock can hold.
constexpr sim::Cycle kLongestWork = sim::Cycle{1} << 40;

/// A core that has spun this often looks at memory one quantum less often.
constexpr uint32_t kSpinsPerQuantum = 64;

Number compute(Opcode opcode, unsigned bits, int64_t a, int64_t b) {
  const uint64_t mask = llvm::maskTrailingOnes<uint64_t>(bits);
  const uint64_t x = a & mask, y = b & mask;
  const auto cut = [&](uint64_t value) { return llvm::SignExtend64(value, bits); };
  const auto truth = [](bool value) { return -int64_t{value}; };
  switch (opcode) {
  case Opcode::Add:
    return cut(x + y);
  case Opcode::Subtract:
    return cut(x - y);
  case Opcode::Multiply:
    return cut(x * y);
  case Opcode::DivideSigned:
    return b == 0 ? Number() : b == -1 ? cut(-x) : a / b;
  case Opcode::DivideUnsigned:
    return y == 0 ? Number() : cut(x / y);
  case Opcode::RemainderSigned:
    return b == 0 ? Number() : b == -1 ? 0 : a % b;
  case Opcode::RemainderUnsigned:
    return y == 0 ? Number() : cut(x % y);
  case Opcode::And:
    return a & b;
  case Opcode::Or:
    return a | b;
  case Opcode::Xor:
    return a ^ b;
  case Opcode::ShiftLeft:
    return y >= bits ? Number() : cut(x << y);
  case Opcode::ShiftRightSigned:
    return y >= bits ? Number() : a >> y;
  case Opcode::ShiftRightUnsigned:
    return y >= bits ? Number() : cut(x >> y);
  case Opcode::MinSigned:
    return std::min(a, b);
  case Opcode::MaxSigned:
    return std::max(a, b);
  case Opcode::MinUnsigned:
    return x < y ? a : b;
  case Opcode::MaxUnsigned:
    return x < y ? b : a;
  case Opcode::Equal:
    return truth(a == b);
  case Opcode::NotEqual:
    return truth(a != b);
  case Opcode::LessSigned:
    return truth(a < b);
  case Opcode::AtMostSigned:
    return truth(a <= b);
  case Opcode::LessUnsigned:
    return truth(x < y);
  default:
    return truth(x <= y);
  }
}

class Interpreter final : public sim::CoreProgram {
public:
  Interpreter(std::shared_ptr<const Skeleton> skeleton, sim::CoreServices &core,
              Conditions &conditions)
      : skeleton(std::move(skeleton)), core(core), conditions(conditions),
        registers(this->skeleton->registers),
        counters(*this->skeleton, registers, conditions.counterEras) {}

  State resume() override {
    resumedAt = core.clock();
    while (skeleton->steps[next].opcode != Opcode::Halt) {
      if (conditions.stepsLeft == 0) {
        giveUp("has reached the limit of work");
        return State::Suspended;
      }
      --conditions.stepsLeft;
      const uint32_t position = next++;
      counters.watch(position);
      if (!execute(skeleton->steps[position])) {
        next = position;
        return State::Suspended;
      }
      if (conditions.slowCore && skeleton->steps[position].opcode > Opcode::Spend &&
          conditions.slowCore == core.tile())
        core.spend(conditions.restCycles);
    }
    return State::Done;
  }

  void restart() override {
    next = 0;
    isResuming = false;
    noteAction();
    registers = skeleton->registers;
    counters.restart();
    lastReads.clear();
  }

  void addTo(sim::State &state) override {
    state.add(reinterpret_cast<uintptr_t>(skeleton.get()), next, isResuming, spins, yieldedAt,
              yieldedAt && registers == yieldedWith);
    counters.addTo(state, next);
  }

  std::vector<sim::LockUse> lockUses() const override {
    std::vector<sim::LockUse> uses;
    for (const Step &step : skeleton->steps)
      if (step.opcode == Opcode::AcquireAtLeast || step.opcode == Opcode::Release)
        if (const Number lock = skeleton->registers[step.a])
          uses.push_back({static_cast<int>(*lock), step.opcode == Opcode::Release});
    return uses;
  }

  sim::SourcePlace place() const override { return skeleton->places[lastPlace]; }

  std::optional<sim::StaleRead> staleRead() const override {
    for (const auto &[step, read] : lastReads) {
      const IntegerArray &array = skeleton->arrays[step->c];
      if (const Number now = load(array, read.index); now && *now != read.value)
        return sim::StaleRead{
            *array.owner, static_cast<int>(array.start + read.index * array.elementBytes),
            read.value,   *now,
            read.time,    skeleton->places[step->place]};
    }
    return std::nullopt;
  }

private:
  /// False suspends the core, which tries the step again when it is resumed.
  bool execute(const Step &step) {
    if (step.opcode >= Opcode::Jump)
      return act(step);
    if (step.opcode == Opcode::Store)
      store(skeleton->arrays[step.c], registers[step.a], registers[step.b]);
    else
      registers[step.result] = evaluate(step);
    return true;
  }

  Number evaluate(const Step &step) {
    const Number a = registers[step.a];
    if (!a)
      return std::nullopt;
    switch (step.opcode) {
    case Opcode::Copy:
      return llvm::SignExtend64(*a, step.bits);
    case Opcode::ZeroExtend:
      return *a & llvm::maskTrailingOnes<uint64_t>(step.bits);
    case Opcode::Select:
      return registers[*a ? step.b : step.c];
    case Opcode::Load: {
      const Number value = load(skeleton->arrays[step.c], *a);
      if (value && skeleton->arrays[step.c].owner)
        lastReads[&step] = {*a, *value, core.clock()};
      return value;
    }
    default:
      const Number b = registers[step.b];
      return b ? compute(step.opcode, step.bits, *a, *b) : std::nullopt;
    }
  }

  bool act(const Step &step) {
    if (step.place)
      lastPlace = step.place;
    if (step.opcode > Opcode::Spend)
      noteAction();
    sim::Beat beat;
    sim::CascadeWord word{};
    switch (step.opcode) {
    case Opcode::Jump:
      next = step.b;
      return true;
    case Opcode::JumpUnless:
      return branch(step);
    case Opcode::Spend:
      if (yields())
        return false;
      spend(llvm::SaturatingMultiplyAdd<uint64_t>(*registers[step.b], conditions.kernelCycles,
                                                  *registers[step.a]));
      return true;
    case Opcode::PutStream:
      return core.putStream({static_cast<uint32_t>(registers[step.a].value_or(sim::kUnknownWord))});
    case Opcode::GetStream:
      return core.getStream(beat);
    case Opcode::PutCascade:
      return core.putCascade(word);
    case Opcode::GetCascade:
      return core.getCascade(word);
    case Opcode::Event:
      core.event(static_cast<int>(step.c));
      return true;
    case Opcode::GiveUp:
      return giveUp(skeleton->reasons[step.c]);
    default:
      return useLock(step);
    }
  }

  void spend(sim::Cycle cycles) {
    core.spend(std::min(kLongestWork, cycles));
    if (spins == 0 && cycles < kLongestWork)
      conditions.busyUntil = std::max(conditions.busyUntil, core.clock());
  }

  /// A core that comes back to the state in which it yielded can only spin until memory changes, so
  /// its time passes without its steps.
  bool yields() {
    if (std::exchange(isResuming, false))
      return false;
    if (next == yieldedAt && registers == yieldedWith)
      core.spend(sim::kQuantumCycles * (1 + spins++ / kSpinsPerQuantum));
    else if (core.clock() - resumedAt < sim::kQuantumCycles)
      return false;
    yieldedAt = next;
    yieldedWith = registers;
    isResuming = true;
    return true;
  }

  void noteAction() { yieldedAt = spins = 0; }

  bool branch(const Step &step) {
    const Number condition = registers[step.a];
    if (!condition && !step.c)
      return giveUp("branches on data, and what it waits for depends on the branch");
    if (!condition || !*condition)
      next = condition ? step.b : step.c;
    return true;
  }

  bool useLock(const Step &step) {
    if (!registers[step.a] || !registers[step.b])
      return giveUp("takes a lock, or its amount, from data");
    const auto lock = static_cast<int>(*registers[step.a]);
    const auto amount = static_cast<int>(*registers[step.b]);
    if (step.opcode == Opcode::Release)
      return core.release(lock, amount);
    if (step.opcode == Opcode::AcquireEqual)
      return core.acquire(lock, amount);
    return amount == 0 || core.acquire(lock, static_cast<int>(-int64_t{amount}));
  }

  bool giveUp(const std::string &reason) {
    conditions.gaveUp = true;
    core.fault(reason);
    return false;
  }

  /// The whole words that hold some bytes of a buffer.
  llvm::MutableArrayRef<uint8_t> wordsAround(const IntegerArray &array, size_t first,
                                             size_t count) const {
    const size_t begin = llvm::alignDown(array.start + first * array.elementBytes, kWordBytes);
    const size_t end =
        llvm::alignTo(array.start + (first + count) * array.elementBytes, kWordBytes);
    return core.memory(*array.owner).slice(begin, end - begin);
  }

  uint8_t *elementAt(const IntegerArray &array, size_t index) const {
    return &core.memory(*array.owner)[array.start + index * array.elementBytes];
  }

  bool isUnknown(const IntegerArray &array, size_t index) const {
    return llvm::support::endian::read32le(wordsAround(array, index, 1).data()) ==
           sim::kUnknownWord;
  }

  Number load(const IntegerArray &array, uint64_t index) const {
    if (index >= array.elements)
      return std::nullopt;
    if (!array.owner)
      return registers[array.start + index];
    if (isUnknown(array, index))
      return std::nullopt;
    uint64_t bits = 0;
    std::memcpy(&bits, elementAt(array, index), array.elementBytes);
    return llvm::SignExtend64(bits, 8 * array.elementBytes);
  }

  void store(const IntegerArray &array, Number index, Number value) {
    if (array.owner)
      noteAction();
    if (!index || static_cast<uint64_t>(*index) >= array.elements)
      return forget(array, 0, array.elements);
    if (!array.owner)
      registers[array.start + *index] = value;
    else if (!value)
      forget(array, *index, 1);
    // The rest of an unknown word must stay unknown.
    else if (array.elementBytes >= kWordBytes || !isUnknown(array, *index))
      std::memcpy(elementAt(array, *index), &*value, array.elementBytes);
  }

  void forget(const IntegerArray &array, size_t first, size_t count) {
    if (array.owner)
      llvm::fill(wordsAround(array, first, count), sim::kUnknownWord & 0xFF);
    else
      std::fill_n(&registers[array.start + first], count, Number());
  }

  std::shared_ptr<const Skeleton> skeleton;
  sim::CoreServices &core;
  Conditions &conditions;
  std::vector<Number> registers;
  LoopCounters counters;
  uint32_t next = 0;
  uint32_t lastPlace = 0;
  sim::Cycle resumedAt = 0;
  bool isResuming = false;
  uint32_t yieldedAt = 0; ///< 0 once the core has done anything that others can see.
  std::vector<Number> yieldedWith;
  uint32_t spins = 0;
  struct Read {
    int64_t index = 0;
    int64_t value = 0;
    sim::Cycle time = 0;
  };
  llvm::MapVector<const Step *, Read> lastReads; ///< Of buffers.
};

} // namespace

sim::CoreLoader interpret(std::shared_ptr<const Skeleton> skeleton, Conditions &conditions) {
  return [skeleton = std::move(skeleton), &conditions](
             sim::CoreServices &core) -> llvm::Expected<std::unique_ptr<sim::CoreProgram>> {
    return std::make_unique<Interpreter>(skeleton, core, conditions);
  };
}

} // namespace tessera::check
