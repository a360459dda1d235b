#include "Pipeline.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::machine {
namespace {

/// The usual sizes are then copied without a call.
[[gnu::always_inline]] inline void copyRegister(uint8_t *to, const uint8_t *from, size_t bytes) {
  if (bytes == 32)
    std::memcpy(to, from, 32);
  else if (bytes == 64)
    std::memcpy(to, from, 64);
  else if (bytes == 4)
    std::memcpy(to, from, 4);
  else
    std::memcpy(to, from, bytes);
}

void land(const Move &result, uint8_t *file, const uint8_t *flight) {
  uint8_t *to = file + result.file.offset;
  if (result.file.bytes != sizeof(uint32_t))
    return copyRegister(to, flight + result.flight, result.file.bytes);
  const auto wordAt = [](const uint8_t *bytes) {
    return datapath::laneAt<uint32_t>({bytes, 4}, 0);
  };
  datapath::setLane({to, 4}, 0,
                    (wordAt(to) & result.keptBits) |
                        (wordAt(flight + result.flight) & result.writtenBits));
}

} // namespace

Pipeline::Pipeline(const RegisterFile &file, Surroundings &core) : file(file), core(core) {
  assert(file.afterReset.size() <= state->file.size());
}

void Pipeline::reset() {
  llvm::copy(file.afterReset, state->file.begin());
  forget();
}

void Pipeline::forget() {
  for (Agenda &agenda : agendas)
    agenda.count = 0;
  emptyFrom = now;
}

void Pipeline::enter(Plan &plan, unsigned age) {
  const uint64_t issue = now - age;
  uint8_t *flight = state->flights[issue % kDepth].data();
  for (Stage &stage : plan.stages)
    if (stage.delay >= age) {
      Agenda &agenda = agendas[(issue + stage.delay) % kDepth];
      agenda.entries[agenda.count++] = {&stage, flight};
    }
  if (!plan.stages.empty())
    emptyFrom = std::max(emptyFrom, issue + plan.stages.back().delay + 1);
}

void Pipeline::findBases(Bases &bases) const {
  bases[Place::File] = state->file.data();
  for (unsigned i = 0; i < kDepth; ++i)
    bases[Place::Flight + i] = state->flights[(now + i) % kDepth].data();
}

void Pipeline::beginCycle() {
  core.request = {};
  core.requester.reset();
  accesses.clear();
  uint8_t *file = state->file.data();
  Bases bases;
  bases[Place::File] = file;
  const llvm::ArrayRef<Due> agenda = agendas[now % kDepth].all();
  for (const Due &due : agenda)
    for (const Move &result : due.stage->results)
      land(result, file, due.flight);
  for (const Due &due : agenda) {
    Stage &stage = *due.stage;
    for (const Move &source : stage.sources) {
      copyRegister(due.flight + source.flight, file + source.file.offset, source.file.bytes);
      if (source.bypass != code::Bypass::None)
        takeBypass(source, due.flight);
    }
    bases[Place::Flight] = due.flight;
    for (Step &step : stage.steps) {
      Operands operands(step, bases, core);
      step.function(operands);
    }
    for (const Transfer &transfer : stage.transfers)
      ask(transfer, due);
    core.request.events |= stage.events;
  }
  core.request.accesses = accesses;
}

void Pipeline::takeBypass(const Move &source, uint8_t *flight) const {
  for (const Due &due : agendas[(now + 1) % kDepth].all())
    for (const Move &result : due.stage->results)
      if (const RegisterFile::Span shared = bypassed(result, source); shared.bytes)
        std::memcpy(flight + source.flightOf(shared), due.flight + result.flightOf(shared),
                    shared.bytes);
}

void Pipeline::ask(const Transfer &transfer, const Due &due) {
  const auto extent = datapath::laneAt<Extent>({due.flight + transfer.extent, sizeof(Extent)}, 0);
  if (transfer.usesBus)
    askBus(transfer, extent.address, due);
  else if (extent.bytes)
    accesses.push_back({extent.address,
                        {due.flight + transfer.data + extent.offset, extent.bytes},
                        transfer.writes,
                        transfer.isImplicit,
                        due.stage->address});
}

void Pipeline::askBus(const Transfer &transfer, uint32_t address, const Due &due) {
  constexpr uint32_t kBusBase = 0x80000;
  if (core.request.bus)
    return core.stop(due.stage->address, "which uses the processor bus twice in one cycle");
  if (address < kBusBase)
    return core.stop(due.stage->address,
                     "whose address 0x" + llvm::Twine::utohexstr(address) +
                         " is no register of the tile; add 0x80000 to the register's offset");
  busData = due.flight + transfer.data;
  bus = {address - kBusBase, datapath::laneAt<uint32_t>({busData, 4}, 0), transfer.writes};
  core.request.bus = &bus;
  core.requester = due.stage->address;
}

bool Pipeline::dropWhatWouldWait() {
  const auto decide = [&](Note *&tried, auto sim::Issue::*port) {
    if (!tried)
      return true;
    sim::Issue alone;
    alone.*port = core.request.*port;
    const sim::Readiness readiness = core.array.readinessOf(alone);
    if (readiness == sim::Readiness::NotYet)
      return false;
    if (readiness == sim::Readiness::Blocked) {
      core.request.*port = nullptr;
      tried->hasSucceeded = false;
    }
    tried = nullptr;
    return true;
  };
  return decide(core.triedGet, &sim::Issue::getStream) &&
         decide(core.triedPut, &sim::Issue::putStream);
}

bool Pipeline::finishCycle() {
  if (((core.triedGet || core.triedPut) && !dropWhatWouldWait()) || !core.array.issue(core.request))
    return false;
  if (core.request.bus)
    datapath::setLane({busData, 4}, 0, bus.value);
  agendas[now++ % kDepth].count = 0;
  return true;
}

} // namespace tessera::machine
