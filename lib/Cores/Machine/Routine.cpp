#include "Routine.h"

#include "Meaning.h"
#include "tessera/Cores/Datapath/HostVectors.h"

namespace tessera::machine {
namespace {

/// The constants of a routine's quicker forms have the last base.
constexpr uint16_t kPool = std::tuple_size_v<Bases> - 1;

template <typename T>
[[gnu::always_inline]] inline T valueAt(const uint8_t *bytes) {
  return datapath::laneAt<T>({bytes, sizeof(T)}, 0);
}

template <typename T>
[[gnu::always_inline]] inline void setValue(uint8_t *bytes, T value) {
  std::memcpy(bytes, &value, sizeof value);
}

template <bool Writes>
[[gnu::always_inline]] inline void transfer(const Routine::Frame &frame, uint32_t address,
                                            uint8_t *data, size_t bytes) {
  if (uint8_t *page = frame.pages[address / sim::Stretch::kPageBytes]) [[likely]] {
    uint8_t *memory = page + address % sim::Stretch::kPageBytes;
    std::memcpy(Writes ? memory : data, Writes ? data : memory, bytes);
  } else if (!Writes) {
    std::memset(data, 0, bytes);
  }
}

template <bool Writes>
void transferExtent(const Routine::Frame &frame, Extent extent, uint8_t *data,
                    sim::Stretch::Access &access) {
  access.address = extent.address;
  access.bytes = extent.bytes;
  transfer<Writes>(frame, extent.address, data + extent.offset, extent.bytes);
}

} // namespace

[[gnu::always_inline]] inline void Routine::runAll(Routine &routine, Frame &frame,
                                                   sim::Stretch::Access *accesses) {
  frame.bases[kPool] = reinterpret_cast<uint8_t *>(routine.constants.data());
  for (Operation *next = routine.operations.data();;) {
    Operation &op = *next++;
    const auto at = [&](const Spot &spot) __attribute__((always_inline)) {
      return frame.bases[spot.base] + spot.offset;
    };
    const auto takeAddress = [&]() __attribute__((always_inline)) {
      uint8_t *pointer = at(op.a);
      const auto before = valueAt<uint32_t>(pointer), offset = valueAt<uint32_t>(at(op.b));
      setValue(pointer, (before + (offset & op.mask)) & kAddressMask);
      return before + (offset & ~op.mask);
    };
    const auto move = [&](auto writes, uint32_t bytes) __attribute__((always_inline)) {
      const uint32_t address = accesses[op.number].address = takeAddress() & kAddressMask & -bytes;
      transfer<writes>(frame, address, at(op.result), bytes);
    };
    // clang-format off
    switch (op.code) {
    case Code::Copy: std::memcpy(at(op.result), at(op.a), op.bytes); continue;
    case Code::Copy4: std::memcpy(at(op.result), at(op.a), 4); continue;
    case Code::Copy32: std::memcpy(at(op.result), at(op.a), 32); continue;
    case Code::Copy64: std::memcpy(at(op.result), at(op.a), 64); continue;
    case Code::Load4: move(std::false_type(), 4); continue;
    case Code::Load32: move(std::false_type(), 32); continue;
    case Code::Load64: move(std::false_type(), 64); continue;
    case Code::Store4: move(std::true_type(), 4); continue;
    case Code::Store32: move(std::true_type(), 32); continue;
    case Code::Store64: move(std::true_type(), 64); continue;
    // clang-format on
    case Code::Load:
      transferExtent<false>(frame, valueAt<Extent>(at(op.a)), at(op.result), accesses[op.number]);
      continue;
    case Code::Store:
      transferExtent<true>(frame, valueAt<Extent>(at(op.a)), at(op.result), accesses[op.number]);
      continue;
    case Code::Merge:
      setValue(at(op.result), (valueAt<uint32_t>(at(op.result)) & op.mask) |
                                  (valueAt<uint32_t>(at(op.a)) & op.number));
      continue;
    case Code::Address:
      reinterpret_cast<Note *>(at(op.result))->aimAt(takeAddress(), op.bytes);
      continue;
    case Code::Multiply:
      if (const datapath::ProductWord word{valueAt<uint32_t>(at(op.word))};
          word.bits == op.number && op.product) [[likely]]
        op.product(at(op.a), at(op.b), word, op.bytes ? at(op.sums) : datapath::kNoSums.data(),
                   at(op.result));
      else
        multiplyAnew(op, frame);
      continue;
    case Code::Step: {
      Operands operands(*op.step, frame.bases, *frame.core);
      op.step->function(operands);
      continue;
    }
    case Code::End:
      return;
    }
    llvm_unreachable("every code is handled");
  }
}

void Routine::multiplyAnew(Operation &operation, Frame &frame) {
  Operands operands(*operation.step, frame.bases, *frame.core);
  const datapath::Product product = productOf(operands);
  if (std::exchange(operation.number, product.word) != product.word) {
    operation.product = datapath::quickProductFor(product, operands[Result].size());
    operation.bytes =
        datapath::ProductWord{product.word}.clearsFirstSums() ? 0 : product.firstSums.size();
  }
  accumulate(operands);
}

Routine::Routine(const Actions &actions) : runner(datapath::Widest<runAll>::variant()) {
  for (const Action &action : actions) {
    const Operation operation = action.move       ? lowerCopy(action)
                                : action.transfer ? lowerTransfer(action)
                                                  : lowerStep(action);
    operations.push_back(operation);
  }
  operations.emplace_back();
}

Routine::Code Routine::forSize(Code general, size_t bytes) {
  return static_cast<Code>(static_cast<int>(general) + (bytes == 4    ? 1
                                                        : bytes == 32 ? 2
                                                        : bytes == 64 ? 3
                                                                      : 0));
}

Routine::Operation Routine::lowerCopy(const Action &action) {
  const Place from = action.placeOf(A);
  return {.code = action.move->isMasked() ? Code::Merge : forSize(Code::Copy, from.bytes),
          .bytes = static_cast<uint16_t>(from.bytes),
          .result = spotOf(action.placeOf(Result)),
          .a = spotOf(from),
          .number = action.move->writtenBits,
          .mask = action.move->keptBits};
}

Routine::Operation Routine::lowerTransfer(const Action &action) {
  const bool writes = action.transfer->writes;
  const Code general = writes ? Code::Store : Code::Load;
  Operation operation{.a = spotOf(action.placeOf(Notes))};
  const Code code = forSize(general, action.transfer->fixedBytes);
  // A quick form reads its extent's address as a pointer. Or it takes the place of the operation
  // that has just found the address, unless a store of part of a word needs that again.
  if (code != general && !action.transfer->isImplicit && !operations.empty() &&
      operations.back().code == Code::Address && operations.back().result == operation.a) {
    operation = operations.back();
    operations.pop_back();
  } else {
    operation.b = {kPool, 0};
  }
  operation.code = code;
  operation.result = spotOf(action.placeOf(writes ? A : Result));
  operation.number = action.access;
  return operation;
}

Routine::Spot Routine::spotOf(const Step &step, Role role) {
  const Place place = step.placeOf(role);
  if (place.base != Place::Constants)
    return spotOf(place);
  constants.push_back(step.constants[place.offset / sizeof(uint32_t)]);
  return {kPool, static_cast<uint16_t>((constants.size() - 1) * sizeof(uint32_t))};
}

Routine::Operation Routine::lowerStep(const Action &action) {
  Step step = *action.step;
  for (const Action::Use &use : action.uses)
    step.placeOf(use.role) = use.place;
  const auto has = [&](Role role) { return step.placeOf(role).bytes != 0; };

  if (step.function == findAddress && step.placeOf(Offset).bytes <= sizeof(uint32_t) &&
      (!has(NewPointer) || step.placeOf(NewPointer).overlaps(step.placeOf(Pointer))))
    return {.code = Code::Address,
            .bytes = step.accessBytes,
            .result = spotOf(step, Notes),
            .a = spotOf(step, Pointer),
            .b = spotOf(step, Offset),
            .mask = has(NewPointer) ? ~0U : 0};
  if (step.function == accumulate && has(A) && !has(Flags))
    return {.code = Code::Multiply,
            .result = spotOf(step, Result),
            .a = spotOf(step, A),
            .b = spotOf(step, B),
            .sums = spotOf(step, FirstSums),
            .word = spotOf(step, Word),
            .number = ~0U,
            .step = &steps.emplace_back(step)};
  return {.code = Code::Step, .step = &steps.emplace_back(step)};
}

} // namespace tessera::machine
