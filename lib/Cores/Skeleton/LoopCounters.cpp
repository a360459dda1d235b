#include "LoopCounters.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace tessera::check {
using sim::State;

namespace {
/// Narrower integers wrap too soon to count freely.
constexpr unsigned kLeastCounterBits = 32;
constexpr int64_t kLargestModulus = 1 << 20;
/// Values are held within this, so that they can be negated and subtracted.
constexpr int64_t kLargestValue = int64_t{1} << 61;
/// A counter that stands for for ever is not taken beyond this, so that no skip ends its loop.
constexpr int64_t kEndlessPlateau = 1 << 20;
/// Steps times registers. In a larger skeleton, all registers count as live.
constexpr size_t kMostLivenessBits = size_t{1} << 28;

bool isComparison(Opcode opcode) {
  return opcode >= Opcode::Equal && opcode <= Opcode::AtMostUnsigned;
}

/// Unrolling divides the trips of a loop, and so those that stand for for ever.
bool isEndlessBound(int64_t bound) {
  const auto isPartOf = [&](int64_t trips) { return trips / (trips / bound) == bound; };
  return bound >= int64_t{sim::kEndlessTrips} ||
         (bound >= 2 * kEndlessPlateau && (isPartOf(INT32_MAX) || isPartOf(UINT32_MAX)));
}

int64_t directed(int64_t value, int64_t direction) {
  return direction * std::clamp(value, -kLargestValue, kLargestValue);
}
} // namespace

LoopCounters::LoopCounters(const Skeleton &skeleton, std::vector<Number> &registers, uint64_t &eras)
    : skeleton(skeleton), registers(registers), eras(eras), written(skeleton.registers.size()),
      indexed(skeleton.registers.size()) {
  findWrittenRegisters();
  findCounters();
  for (const Step &step : skeleton.steps) {
    Use use = useOf(step);
    const bool isUsed = !use.restarted.empty() || use.unsignedOperand || use.compared;
    useOfStep.push_back(isUsed ? uses.size() : kNone);
    if (use.compared)
      counters[counterOf[use.compared]].comparisons.push_back(uses.size());
    if (isUsed)
      uses.push_back(std::move(use));
  }
  restart();
}

Number LoopCounters::constantIn(Register each) const {
  return written[each] ? Number() : skeleton.registers[each];
}

void LoopCounters::findWrittenRegisters() {
  for (const Step &step : skeleton.steps)
    if (step.result != kUnknown)
      written.set(step.result);
  for (const Step &step : skeleton.steps) {
    if ((step.opcode != Opcode::Load && step.opcode != Opcode::Store) ||
        skeleton.arrays[step.c].owner)
      continue;
    const IntegerArray &array = skeleton.arrays[step.c];
    written.set(array.start, array.start + array.elements);
    if (array.elements != 1 || constantIn(step.a) != 0)
      indexed.set(array.start, array.start + array.elements);
  }
}

LoopCounters::Flow LoopCounters::flowOf(const Step &step) const {
  const auto carry = [&](Register source) {
    return written[source] && step.bits >= kLeastCounterBits ? source : kUnknown;
  };
  switch (step.opcode) {
  case Opcode::Add:
  case Opcode::Subtract: {
    const bool addsToA = constantIn(step.b) || (step.result == step.a && step.a != step.b);
    const bool addsToB = step.opcode == Opcode::Add && constantIn(step.a);
    return {{step.a, step.b}, step.result, carry(addsToA ? step.a : addsToB ? step.b : kUnknown)};
  }
  case Opcode::Copy:
    return {{step.a}, step.result, carry(step.a)};
  case Opcode::ZeroExtend:
    return {{step.a}, step.result};
  case Opcode::Select:
    return {{step.a, step.b, step.c}, step.result};
  case Opcode::Load:
  case Opcode::Store: {
    const IntegerArray &array = skeleton.arrays[step.c];
    if (array.owner || array.elements != 1 || indexed[array.start])
      return {{step.a, step.b}, step.result};
    return step.opcode == Opcode::Load ? Flow{{array.start}, step.result, array.start}
                                       : Flow{{step.b}, array.start, carry(step.b)};
  }
  case Opcode::JumpUnless:
  case Opcode::PutStream:
    return {{step.a}};
  case Opcode::AcquireEqual:
  case Opcode::AcquireAtLeast:
  case Opcode::Release:
    return {{step.a, step.b}};
  default:
    return step.opcode < Opcode::Copy ? Flow{{step.a, step.b}, step.result} : Flow();
  }
}

void LoopCounters::findCounters() {
  llvm::IntEqClasses classes(skeleton.registers.size());
  for (const Step &step : skeleton.steps)
    if (const Flow flow = flowOf(step); flow.carried && flow.result)
      classes.join(flow.carried, flow.result);
  classes.compress();
  std::vector<uint32_t> counterOfClass(classes.getNumClasses(), kNone);
  for (const Step &step : skeleton.steps) {
    if (step.opcode != Opcode::Add && step.opcode != Opcode::Subtract)
      continue;
    const Register carried = flowOf(step).carried;
    if (!carried)
      continue;
    uint32_t &index = counterOfClass[classes[carried]];
    if (index == kNone) {
      index = counters.size();
      counters.emplace_back();
    }
    const Number amount = constantIn(carried == step.a ? step.b : step.a);
    if (!amount || (*amount < 0) == (step.opcode == Opcode::Subtract))
      counters[index].direction = 1;
  }
  for (Register each = 0; each < skeleton.registers.size(); ++each)
    if (counterOf.emplace_back(counterOfClass[classes[each]]) != kNone)
      counters[counterOf.back()].members.push_back(each);
}

LoopCounters::Use LoopCounters::useOf(const Step &step) {
  Flow flow = flowOf(step);
  Use use;
  Register harmless = flow.carried; // The read that does not restart its counter.
  if (isComparison(step.opcode) && step.a != step.b) {
    const bool isA = counterOf[step.a] != kNone;
    harmless = isA ? step.a : step.b;
    if (counterOf[harmless] != kNone) {
      use.compared = harmless;
      use.against = isA ? step.b : step.a;
      use.unsignedOperand = step.opcode >= Opcode::LessUnsigned ? harmless : kUnknown;
    }
  } else if (const bool isMask = step.opcode == Opcode::And;
             (isMask || step.opcode == Opcode::RemainderSigned ||
              step.opcode == Opcode::RemainderUnsigned) &&
             counterOf[step.a] != kNone) {
    Counter &counter = counters[counterOf[step.a]];
    const int64_t operand = constantIn(step.b).value_or(0);
    if (operand > 0 && operand < kLargestModulus && counter.direction > 0) {
      const int64_t divisor = isMask ? std::bit_ceil<uint64_t>(operand + 1) : operand;
      if (const int64_t modulus = std::lcm(counter.modulus, divisor); modulus <= kLargestModulus) {
        counter.modulus = modulus;
        harmless = use.unsignedOperand = step.a;
      }
    }
  }
  if (!flow.carried)
    flow.reads.push_back(flow.result);
  for (Register each : flow.reads)
    if (each != harmless && counterOf[each] != kNone)
      use.restarted.push_back(counterOf[each]);
  return use;
}

void LoopCounters::findLiveRegisters() {
  const size_t steps = skeleton.steps.size();
  if (steps * written.size() > kMostLivenessBits) {
    liveBefore = {written};
    return;
  }
  liveBefore.assign(steps + 1, indexed);
  llvm::BitVector now;
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (size_t index = steps; index-- > 0;) {
      const Step &step = skeleton.steps[index];
      now = liveBefore[step.opcode == Opcode::Jump ? step.b : index + 1];
      if (step.opcode == Opcode::JumpUnless)
        now |= liveBefore[step.b];
      if (step.opcode == Opcode::JumpUnless && step.c)
        now |= liveBefore[step.c];
      const Flow flow = flowOf(step);
      now.reset(flow.result);
      for (Register each : flow.reads)
        now[each] = written[each];
      if (now != liveBefore[index]) {
        liveBefore[index] = now;
        hasChanged = true;
      }
    }
}

void LoopCounters::restart() {
  for (Counter &counter : counters)
    restart(counter);
}

void LoopCounters::restart(Counter &counter) {
  counter.era = ++eras;
  counter.roomInSkips = State::kBoundless;
}

void LoopCounters::watch(Use &use) {
  for (uint32_t index : use.restarted)
    restart(counters[index]);
  if (registers[use.unsignedOperand].value_or(0) < 0)
    restart(counters[counterOf[use.unsignedOperand]]);
  if (!registers[use.compared] || !registers[use.against])
    return;
  Counter &counter = counters[counterOf[use.compared]];
  const int64_t value = directed(*registers[use.compared], counter.direction);
  const int64_t bound = directed(
      use.unsignedOperand && *registers[use.against] < 0 ? kLargestValue : *registers[use.against],
      counter.direction);
  const bool mayWrap = use.unsignedOperand && counter.direction < 0 && value > bound;
  if (mayWrap || (use.era == counter.era && (bound != use.bound || value < use.value ||
                                             (value <=> bound) != (use.value <=> bound))))
    restart(counter);
  use.era = counter.era;
  use.value = value;
  use.bound = bound;
}

int64_t LoopCounters::roomOf(const Counter &counter) const {
  int64_t room = counter.roomInSkips;
  for (uint32_t index : counter.comparisons) {
    const Use &use = uses[index];
    const bool isEndless = isEndlessBound(use.bound) || use.value <= -int64_t{sim::kEndlessTrips};
    if (use.era == counter.era && use.value <= use.bound && !isEndless)
      room = std::min(room, std::max<int64_t>(use.bound - use.value - 1, 0));
  }
  return room;
}

void LoopCounters::addTo(State &state, uint32_t next) {
  if (liveBefore.empty())
    findLiveRegisters();
  live = &liveBefore[liveBefore.size() == 1 ? 0 : next];
  for (Register each : live->set_bits()) {
    state.add(registers[each].has_value());
    if (counterOf[each] == kNone)
      state.add(registers[each].value_or(0));
  }
  for (uint32_t index = 0; index < counters.size(); ++index)
    addCounterTo(state, index);
}

void LoopCounters::addCounterTo(State &state, uint32_t index) {
  const Counter &counter = counters[index];
  Number first;
  for (Register member : counter.members) {
    if (!live->test(member) || !registers[member])
      continue;
    first = first.value_or(*registers[member]);
    state.add(static_cast<uint64_t>(*registers[member]) - *first);
  }
  if (!first)
    return;
  state.add(*first % counter.modulus);
  state.counters.push_back(
      {directed(*first, counter.direction), roomOf(counter), counter.era,
       [this, index](const State::Move &move) { advance(counters[index], move); }});
}

void LoopCounters::advance(Counter &counter, const State::Move &move) {
  if (move.restarts)
    return restart(counter);
  const auto isKnown = [&](Register member) { return live->test(member) && registers[member]; };
  const int64_t value = directed(*registers[*llvm::find_if(counter.members, isKnown)], 1);
  if (move.room == State::kBoundless && move.amount > kEndlessPlateau - std::abs(value))
    return;
  for (Register member : llvm::make_filter_range(counter.members, isKnown))
    *registers[member] += counter.direction * move.amount;
  for (uint32_t index : counter.comparisons)
    uses[index].value += move.amount;
  if (counter.roomInSkips != State::kBoundless)
    counter.roomInSkips = std::max<int64_t>(counter.roomInSkips - move.amount, 0);
  counter.roomInSkips = std::min(counter.roomInSkips, move.room);
}

} // namespace tessera::check
