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

/// `Bytes` is 0 where the extent decides.
template <bool Writes, unsigned Bytes>
[[gnu::always_inline]] inline void transfer(const Routine::Frame &frame, const uint8_t *note,
                                            uint8_t *data, sim::Stretch::Access &access) {
  const auto address = valueAt<uint32_t>(note + offsetof(Extent, address));
  access.address = address;
  if (!Bytes) {
    access.bytes = valueAt<Extent>(note).bytes;
    data += valueAt<Extent>(note).offset;
  }
  const size_t bytes = Bytes ? Bytes : access.bytes;
  if (uint8_t *page = frame.pages[address / sim::Stretch::kPageBytes]) [[likely]] {
    uint8_t *memory = page + address % sim::Stretch::kPageBytes;
    std::memcpy(Writes ? memory : data, Writes ? data : memory, bytes);
  } else if (!Writes) {
    std::memset(data, 0, bytes);
  }
}

} // namespace

[[gnu::always_inline]] inline void Routine::runAll(Routine &routine, Frame &frame,
                                                   sim::Stretch::Access *accesses) {
  frame.bases[kPool] = reinterpret_cast<uint8_t *>(routine.constants.data());
  const auto at = [&](Spot spot) __attribute__((always_inline)) {
    return frame.bases[spot.base] + spot.offset;
  };
  for (Operation *next = routine.operations.data();;) {
    Operation &op = *next++;
    // clang-format off
    switch (op.code) {
    case Code::Copy: std::memcpy(at(op.result), at(op.a), op.bytes); break;
    case Code::Copy4: std::memcpy(at(op.result), at(op.a), 4); break;
    case Code::Copy32: std::memcpy(at(op.result), at(op.a), 32); break;
    case Code::Copy64: std::memcpy(at(op.result), at(op.a), 64); break;
    case Code::Load: transfer<false, 0>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    case Code::Load4: transfer<false, 4>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    case Code::Load32: transfer<false, 32>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    case Code::Load64: transfer<false, 64>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    case Code::Store: transfer<true, 0>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    case Code::Store4: transfer<true, 4>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    case Code::Store32: transfer<true, 32>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    case Code::Store64: transfer<true, 64>(frame, at(op.a), at(op.b), accesses[op.number]); break;
    // clang-format on
    case Code::Merge:
      setValue(at(op.result), (valueAt<uint32_t>(at(op.result)) & op.keptBits) |
                                  (valueAt<uint32_t>(at(op.a)) & op.number));
      break;
    case Code::Address:
      reinterpret_cast<Note *>(at(op.result))
          ->aimAt(valueAt<uint32_t>(at(op.a)) + valueAt<uint32_t>(at(op.b)), op.bytes);
      break;
    case Code::AddressAndMove: {
      uint8_t *pointer = at(op.a);
      const auto address = valueAt<uint32_t>(pointer);
      setValue(pointer, (address + valueAt<uint32_t>(at(op.b))) & kAddressMask);
      reinterpret_cast<Note *>(at(op.result))->aimAt(address, op.bytes);
      break;
    }
    case Code::Multiply:
      if (const datapath::ProductWord word{valueAt<uint32_t>(at(op.word))};
          word.bits == op.number && op.product) [[likely]]
        op.product(at(op.a), at(op.b), word,
                   word.clearsFirstSums() || !op.bytes ? datapath::kNoSums.data() : at(op.sums),
                   at(op.result));
      else
        multiplyAnew(op, frame);
      break;
    case Code::Step: {
      Operands operands(*op.step, frame.bases, *frame.core);
      op.step->function(operands);
      break;
    }
    case Code::End:
      return;
    }
  }
}

void Routine::multiplyAnew(Operation &operation, Frame &frame) {
  Operands operands(*operation.step, frame.bases, *frame.core);
  const datapath::Product product = productOf(operands);
  if (std::exchange(operation.number, product.word) != product.word)
    operation.product = datapath::quickProductFor(product, operands[Result].size());
  accumulate(operands);
}

Routine::Routine(const Actions &actions) : runner(datapath::Widest<runAll>::variant()) {
  for (const Action &action : actions)
    operations.push_back(action.move       ? lowerCopy(action)
                         : action.transfer ? lowerTransfer(action)
                                           : lowerStep(action));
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
          .keptBits = action.move->keptBits};
}

Routine::Operation Routine::lowerTransfer(const Action &action) {
  const bool writes = action.transfer->writes;
  return {.code = forSize(writes ? Code::Store : Code::Load, action.transfer->fixedBytes),
          .a = spotOf(action.placeOf(Notes)),
          .b = spotOf(action.placeOf(writes ? A : Result)),
          .number = action.access};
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
    return {.code = has(NewPointer) ? Code::AddressAndMove : Code::Address,
            .bytes = step.accessBytes,
            .result = spotOf(step, Notes),
            .a = spotOf(step, Pointer),
            .b = spotOf(step, Offset)};
  if (step.function == accumulate && has(A) && !has(Flags))
    return {.code = Code::Multiply,
            .bytes = static_cast<uint16_t>(step.placeOf(FirstSums).bytes),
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
