// The pipeline copies each operand when it is read or written. Along a known path, most need not
// be.
#include "Action.h"
#include "Meaning.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace tessera::machine {
namespace {

using ActionKind = Action::Kind;
using ActionAt = Actions::iterator;

bool touches(const Action &action, Place place) {
  return llvm::any_of(action.uses, [&](Action::Use use) { return use.place.overlaps(place); });
}

bool changes(const Action &action, Place place) {
  return llvm::any_of(action.uses,
                      [&](Action::Use use) { return use.writes() && use.place.overlaps(place); });
}

bool mustKeepOrder(const Action &one, const Action &other) {
  if (one.transfer && other.transfer &&
      (one.kind == ActionKind::Store || other.kind == ActionKind::Store))
    return true;
  return llvm::any_of(one.uses, [&](Action::Use use) {
    return use.writes() ? touches(other, use.place) : changes(other, use.place);
  });
}

/// No result may overlap another operand, but a product may replace its accumulator.
bool mayHave(const Action &action, Action::Use wanted) {
  return llvm::none_of(action.uses, [&](Action::Use use) {
    if (use.role == wanted.role || !(use.writes() || wanted.writes()) ||
        !use.place.overlaps(wanted.place))
      return false;
    const auto [source, result] = std::minmax(use.role, wanted.role);
    return action.kind != ActionKind::Step || action.step->function != accumulate ||
           source != Role::FirstSums || result != Role::Result || use.place != wanted.place;
  });
}

class CopyDropper {
public:
  explicit CopyDropper(Actions &actions) : actions(actions) {
    for (auto action = actions.begin(); action != actions.end(); ++action)
      byIssue[action->issue].push_back(action);
  }

  void dropAll();
  void approachCopies();
  void approachTransfers();

private:
  struct Partner {
    ActionAt action;
    Action::Use *use;
  };

  std::optional<Partner> partnerOf(ActionAt copy, Role inFlight);
  bool readsLate(ActionAt capture);
  bool writesEarly(ActionAt landing);
  bool hasCopy(ActionAt action, ActionKind kind);
  void raise(ActionAt action);
  void sink(ActionAt action);

  Actions &actions;
  std::map<int, std::vector<ActionAt>> byIssue;
};

/// The one step or transfer that uses a copy's place in the flight.
std::optional<CopyDropper::Partner> CopyDropper::partnerOf(ActionAt copy, Role inFlight) {
  const Place place = copy->placeOf(inFlight);
  llvm::SmallVector<Partner, 2> found;
  for (const ActionAt other : byIssue[copy->issue])
    for (Action::Use &use : other->uses)
      if (other != copy && use.place.overlaps(place))
        found.push_back({other, &use});
  if (found.size() != 1 || found[0].action->move || found[0].use->place != place)
    return std::nullopt;
  return found[0];
}

bool CopyDropper::readsLate(ActionAt capture) {
  const std::optional<Partner> reader =
      capture->outlastsStretch ? std::nullopt : partnerOf(capture, Role::Result);
  const Place source = capture->placeOf(Role::A);
  if (!reader || !mayHave(*reader->action, {reader->use->role, source}) ||
      std::any_of(capture, reader->action, [&](Action &action) { return changes(action, source); }))
    return false;
  reader->use->place = source;
  return true;
}

bool CopyDropper::writesEarly(ActionAt landing) {
  const std::optional<Partner> writer =
      landing->issue < 0 || landing->move->isMasked() ? std::nullopt : partnerOf(landing, Role::A);
  const Place held = landing->placeOf(Role::A), target = landing->placeOf(Role::Result);
  if (!writer || !mayHave(*writer->action, {writer->use->role, target}) ||
      std::any_of(std::next(writer->action), landing,
                  [&](Action &action) { return touches(action, target) || touches(action, held); }))
    return false;
  writer->use->place = target;
  return true;
}

void CopyDropper::dropAll() {
  for (auto next = actions.begin(); next != actions.end();)
    if (const auto copy = next++; (copy->kind == ActionKind::Capture && readsLate(copy)) ||
                                  (copy->kind == ActionKind::Landing && writesEarly(copy))) {
      llvm::erase(byIssue[copy->issue], copy);
      actions.erase(copy);
    }
}

bool CopyDropper::hasCopy(ActionAt action, ActionKind kind) {
  const Role inFlight = kind == ActionKind::Capture ? Role::Result : Role::A;
  return llvm::any_of(byIssue[action->issue], [&](ActionAt copy) {
    return copy->kind == kind && touches(*action, copy->placeOf(inFlight));
  });
}

void CopyDropper::raise(ActionAt action) {
  const auto obstacle = std::find_if(std::reverse_iterator(action), actions.rend(),
                                     [&](Action &other) { return mustKeepOrder(*action, other); });
  actions.splice(obstacle.base(), actions, action);
}

void CopyDropper::sink(ActionAt action) {
  const auto obstacle = std::find_if(std::next(action), actions.end(),
                                     [&](Action &other) { return mustKeepOrder(*action, other); });
  actions.splice(obstacle, actions, action);
}

// Compilers reuse a register in the very cycle after its last read. So a step goes up to where its
// sources are read, and a load down to where it lands.
void CopyDropper::approachCopies() {
  for (const std::vector<ActionAt> &bundle : llvm::make_second_range(byIssue))
    for (const ActionAt action : bundle)
      if (action->kind == ActionKind::Step && hasCopy(action, ActionKind::Capture))
        raise(action);
      else if (action->kind == ActionKind::Load && hasCopy(action, ActionKind::Landing))
        sink(action);
}

// An address just before its transfer needs no place in the flight. The last goes first, to make
// way for those of the same pointer.
void CopyDropper::approachTransfers() {
  for (const std::vector<ActionAt> &bundle : llvm::make_second_range(llvm::reverse(byIssue)))
    for (const ActionAt action : bundle)
      if (action->kind == ActionKind::Step && action->step->function == findAddress &&
          !action->outlastsStretch)
        sink(action);
}

} // namespace

void dropCopies(Actions &actions) {
  CopyDropper dropper(actions);
  dropper.dropAll();
  dropper.approachCopies();
  dropper.dropAll();
  dropper.approachTransfers();
}

} // namespace tessera::machine
