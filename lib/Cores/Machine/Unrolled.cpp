// Lists what Pipeline::beginCycle would do in each cycle of a path, in the same order.
#include "Path.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::machine {
namespace {

class Unroller {
public:
  Unroller(Unrolled &unrolled, int cycles) : unrolled(unrolled), cycles(cycles) {}

  void enter(const Plan &plan, int issue);
  void unroll(int cycle);

private:
  struct Due {
    const Stage *stage;
    int issue;
    bool outlastsStretch;

    Place inFlight(size_t offset, size_t bytes) const {
      return Place::at(Place::Flight + static_cast<uint32_t>(issue) % kPipelineDepth, offset,
                       bytes);
    }
  };

  Action &add(Action::Kind kind, const Due &due) {
    return unrolled.actions.emplace_back(kind, due.issue, due.outlastsStretch);
  }
  void addCopy(Action::Kind kind, const Due &due, const Move &move, Place from, Place to);
  void addCapture(const Move &source, const Due &due, int cycle);
  void addStep(const Step &step, const Due &due);
  void addTransfer(const Transfer &transfer, const Due &due, int cycle);

  Unrolled &unrolled;
  const int cycles;
  /// With one more than the path has, for the bypasses of its last cycle.
  std::vector<llvm::SmallVector<Due, 8>> agendas{static_cast<size_t>(cycles + 1)};
};

Place inFile(RegisterFile::Span span) { return Place::at(Place::File, span.offset, span.bytes); }

void Unroller::enter(const Plan &plan, int issue) {
  for (const Stage &stage : plan.stages)
    if (const int cycle = issue + stage.delay; cycle >= 0 && cycle <= cycles)
      agendas[cycle].push_back({&stage, issue, issue + plan.stages.back().delay >= cycles});
}

void Unroller::unroll(int cycle) {
  for (const Due &due : agendas[cycle])
    for (const Move &result : due.stage->results)
      addCopy(Action::Kind::Landing, due, result, due.inFlight(result.flight, result.file.bytes),
              inFile(result.file));
  sim::CoreEvents events = 0;
  for (const Due &due : agendas[cycle]) {
    for (const Move &source : due.stage->sources)
      addCapture(source, due, cycle);
    for (const Step &step : due.stage->steps)
      addStep(step, due);
    events |= due.stage->events;
  }
  unrolled.events.push_back(events);

  // Banks are claimed in the order of the bundles, but every load comes before the stores.
  Actions stores;
  for (const Due &due : agendas[cycle])
    for (const Transfer &transfer : due.stage->transfers) {
      addTransfer(transfer, due, cycle);
      if (transfer.writes)
        stores.splice(stores.end(), unrolled.actions, std::prev(unrolled.actions.end()));
    }
  unrolled.actions.splice(unrolled.actions.end(), stores);
}

void Unroller::addCopy(Action::Kind kind, const Due &due, const Move &move, Place from, Place to) {
  Action &copy = add(kind, due);
  copy.uses = {{Role::A, from}, {Role::Result, to}};
  copy.move = &move;
}

void Unroller::addCapture(const Move &source, const Due &due, int cycle) {
  addCopy(Action::Kind::Capture, due, source, inFile(source.file),
          due.inFlight(source.flight, source.file.bytes));
  for (const Due &writer : agendas[cycle + 1])
    for (const Move &result : writer.stage->results)
      if (const RegisterFile::Span shared = bypassed(result, source); shared.bytes)
        addCopy(Action::Kind::Bypass, due, source,
                writer.inFlight(result.flightOf(shared), shared.bytes),
                due.inFlight(source.flightOf(shared), shared.bytes));
}

void Unroller::addStep(const Step &step, const Due &due) {
  Action &action = add(Action::Kind::Step, due);
  action.step = &step;
  for (const auto [role, place] : llvm::enumerate(step.places))
    if (place.base != Place::Constants)
      action.uses.push_back(
          {static_cast<Role>(role),
           place.base == Place::File ? place : due.inFlight(place.offset, place.bytes)});
}

void Unroller::addTransfer(const Transfer &transfer, const Due &due, int cycle) {
  Action &action = add(transfer.writes ? Action::Kind::Store : Action::Kind::Load, due);
  action.uses = {
      {Role::Notes, due.inFlight(transfer.extent, sizeof(Extent))},
      {transfer.writes ? Role::A : Role::Result, due.inFlight(transfer.data, transfer.dataBytes)}};
  action.transfer = &transfer;
  action.access = unrolled.accesses.size();
  unrolled.accesses.push_back({.bytes = transfer.fixedBytes,
                               .origin = due.stage->address,
                               .cycle = static_cast<uint8_t>(cycle),
                               .writes = transfer.writes,
                               .isImplicit = transfer.isImplicit});
}

} // namespace

Unrolled::Unrolled(const Plans &plans, const History &history, const Path &path)
    : historyAfter(history) {
  const int cycles = std::ssize(path.addresses);
  Unroller unroller(*this, cycles);
  for (int age = kPipelineDepth; age-- > 0;)
    unroller.enter(*plans[history[age]], -1 - age);
  for (int cycle = 0; cycle < cycles; ++cycle) {
    unroller.enter(*plans[path.addresses[cycle]], cycle);
    unroller.unroll(cycle);
    std::shift_right(historyAfter.begin(), historyAfter.end(), 1);
    historyAfter[0] = path.addresses[cycle];
    programCounters.push_back(historyAfter[kPortStage - 1]);
  }
}

} // namespace tessera::machine
