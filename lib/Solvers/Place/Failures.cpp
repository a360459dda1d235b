// Says which resource ran out, where, and who holds it.
#include "Steps.h"

#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace tessera {

using Node = PlacementProblem::Node;

static std::string amountOf(int64_t count, Resource resource) {
  const char *plural = count == 1 ? "" : "s";
  switch (resource) {
  case Resource::S2MM:
    return llvm::formatv("{0} input (S2MM) DMA channel{1}", count, plural);
  case Resource::MM2S:
    return llvm::formatv("{0} output (MM2S) DMA channel{1}", count, plural);
  case Resource::Memory:
    return llvm::formatv("{0} byte{1} of memory", count, plural);
  case Resource::Locks:
    return llvm::formatv("{0} lock{1}", count, plural);
  case Resource::Descriptors:
    return llvm::formatv("{0} buffer descriptor{1}", count, plural);
  }
  llvm_unreachable("unknown resource");
}

static const char *remedyFor(Resource resource) {
  if (resource == Resource::S2MM || resource == Resource::MM2S)
    return "join or distribute streams on a mem tile, or spread them over more tiles";
  if (resource == Resource::Memory)
    return "use smaller objects or shallower fifos, or spread them over more tiles";
  return "use fewer or shallower fifos, or spread them over more tiles";
}

namespace {
/// Adds up, per holder, what is taken of one resource.
class Holdings {
public:
  explicit Holdings(Resource resource) : resource(resource) {}
  void add(int holder, const Demand &demand) {
    if (demand[resource] > 0)
      amounts[holder] += demand[resource];
  }
  std::vector<PlacementFailure::Note> notes() const {
    std::vector<PlacementFailure::Note> notes;
    for (auto [holder, amount] : amounts)
      notes.push_back({holder, "takes " + amountOf(amount, resource)});
    return notes;
  }

private:
  Resource resource;
  std::map<int, int64_t> amounts;
};
} // namespace

/// A node that the user left free is the one whose place is in question.
static int nodeToBlame(const PlacementState &state, llvm::ArrayRef<int> nodes) {
  return *std::ranges::max_element(nodes, {}, [&](int node) {
    return std::pair(!state.problem().nodes[node].isPinned(), node);
  });
}

static PlacementFailure explainExcess(const PlacementState &state, int tile, Resource resource) {
  const PlacementProblem &problem = state.problem();
  Holdings holdings(resource);
  for (const PlacementProblem::Claim &claim : problem.claims)
    if (state.tileOf(claim.node) == tile)
      holdings.add(claim.holder, claim.demand);
  for (const PlacementProblem::Pairing &pairing : problem.pairings)
    state.forEachCost(pairing, [&](int at, const Demand &demand) {
      if (at == tile)
        holdings.add(pairing.holder, demand);
    });
  TileCoord coord = problem.device->tileAt(tile);
  const TileSpec &spec = problem.device->spec(coord);
  return {nodeToBlame(state, state.occupants(tile)),
          llvm::formatv("{0} {1} needs {2}, but has {3}; {4}", nameOf(spec.kind), coord,
                        amountOf(state.usage(tile)[resource], resource), capacityOf(spec, resource),
                        remedyFor(resource)),
          holdings.notes()};
}

static std::optional<PlacementFailure> explainTile(const PlacementState &state, int tile) {
  const Device &device = *state.problem().device;
  TileCoord coord = device.tileAt(tile);
  llvm::ArrayRef<int> occupants = state.occupants(tile);
  for (auto [index, node] : llvm::enumerate(occupants))
    for (int other : occupants.take_front(index))
      if (!state.mayShareTile(node, other))
        return PlacementFailure{
            .node = node,
            .message = llvm::formatv("{0} {1} is wanted by two tiles of the design that cannot "
                                     "share it; loosen their coordinates or use a wider device",
                                     nameOf(device.kindOf(coord)), coord),
            .rivals = {other}};
  for (Resource resource : kResources)
    if (state.excess(tile, resource) > 0)
      return explainExcess(state, tile, resource);
  return std::nullopt;
}

static PlacementFailure explainTie(const PlacementState &state, const PlacementProblem::Tie &tie) {
  const Device &device = *state.problem().device;
  TileCoord from = device.tileAt(state.tileOf(tie.from));
  TileCoord to = device.tileAt(state.tileOf(tie.to));
  int node = nodeToBlame(state, {tie.from, tie.to});
  if (tie.kind == PlacementProblem::TieKind::Cascade)
    return {node,
            llvm::formatv("a cascade from {0} cannot reach {1}; its destination must be directly "
                          "south or east of its source",
                          from, to),
            {{tie.holder, "joins the two tiles"}}};
  return {node,
          llvm::formatv("tile {0} cannot reach the memory of tile {1}; make them neighbours, or "
                        "send the data by DMA",
                        from, to),
          {{tie.holder, "must be in reach"}}};
}

static PlacementFailure explainColumn(const PlacementState &state, int col) {
  const PlacementProblem &problem = state.problem();
  std::vector<int> cores;
  for (int row = problem.device->firstCoreRow(); row < problem.device->rows; ++row)
    for (int node : state.occupants(problem.device->indexOf({col, row})))
      if (problem.nodes[node].countsTowardColumnLimit)
        cores.push_back(node);
  int node = nodeToBlame(state, cores);
  llvm::erase(cores, node);
  return {.node = node,
          .message = llvm::formatv("column {0} holds {1} cores, but cores-per-col is {2}; raise "
                                   "the limit or move a core",
                                   col, state.coresInColumn(col), *problem.coresPerColumn),
          .rivals = cores};
}

PlacementFailure explainViolation(const PlacementState &state) {
  const PlacementProblem &problem = state.problem();
  for (const PlacementProblem::Tie &tie : problem.ties)
    if (state.tieViolation(tie) > 0)
      return explainTie(state, tie);
  for (int tile = 0; tile < problem.device->tileCount(); ++tile)
    if (std::optional<PlacementFailure> failure = explainTile(state, tile))
      return *failure;
  int fullest = 0;
  for (int col = 0; col < problem.device->cols; ++col)
    if (state.coresInColumn(col) > state.coresInColumn(fullest))
      fullest = col;
  return explainColumn(state, fullest);
}

static std::optional<PlacementFailure> findMisfit(PlacementState &state, int node) {
  const PlacementProblem &problem = state.problem();
  const Node &wanted = problem.nodes[node];
  llvm::ArrayRef<int> candidates = state.candidates(node);
  if (candidates.empty()) {
    auto text = [](std::optional<int> given) { return given ? std::to_string(*given) : "?"; };
    return PlacementFailure{node, llvm::formatv("{0} has no {1} at ({2}, {3}); change the "
                                                "coordinates, or leave them as '?'",
                                                problem.device->name, nameOf(wanted.kind),
                                                text(wanted.col), text(wanted.row))};
  }
  std::optional<PlacementFailure> failure;
  for (int tile : candidates) {
    state.put(node, tile);
    bool fits = state.violation() == 0;
    if (!fits && !failure)
      failure = explainViolation(state);
    state.lift(node);
    if (fits)
      return std::nullopt;
  }
  if (!wanted.isPinned())
    failure->message.insert(0, "it fits on no tile; for example, ");
  return failure;
}

static std::optional<PlacementFailure> findCoreShortage(const PlacementProblem &problem) {
  const Device &device = *problem.device;
  int tiles = device.cols * (device.rows - device.firstCoreRow());
  int allowed = problem.coresPerColumn ? *problem.coresPerColumn * device.cols : tiles;
  std::vector<int> cores;
  std::vector<int> limited;
  for (auto [index, node] : llvm::enumerate(problem.nodes)) {
    if (node.kind == TileKind::Core)
      cores.push_back(index);
    if (node.kind == TileKind::Core && node.countsTowardColumnLimit)
      limited.push_back(index);
  }
  if (std::ssize(cores) > tiles)
    return PlacementFailure{cores[tiles], llvm::formatv("the design needs {0} core tiles, but {1} "
                                                        "has {2}; use fewer, or a wider device",
                                                        cores.size(), device.name, tiles)};
  if (std::ssize(limited) > allowed)
    return PlacementFailure{
        limited[allowed],
        llvm::formatv("the design needs {0} core tiles, but cores-per-col = {1} "
                      "leaves {2} on {3}; raise the limit",
                      limited.size(), *problem.coresPerColumn, allowed, device.name)};
  return std::nullopt;
}

static std::optional<PlacementFailure> findDeviceShortage(const PlacementProblem &problem,
                                                          TileKind kind, Resource resource) {
  const Device &device = *problem.device;
  int64_t capacity = device.tilesOfKind(kind).size() * capacityOf(device.spec(kind), resource);
  Holdings holdings(resource);
  int64_t total = 0;
  std::optional<int> firstUnserved;
  for (const PlacementProblem::Claim &claim : problem.claims) {
    if (problem.nodes[claim.node].kind != kind)
      continue;
    holdings.add(claim.holder, claim.demand);
    total += claim.demand[resource];
    if (total > capacity && !firstUnserved)
      firstUnserved = claim.node;
  }
  if (!firstUnserved)
    return std::nullopt;
  return PlacementFailure{*firstUnserved,
                          llvm::formatv("the design needs {0} on {1}s, but {2} has {3} in all; "
                                        "use fewer, or a wider device",
                                        amountOf(total, resource), nameOf(kind), device.name,
                                        capacity),
                          holdings.notes()};
}

std::optional<PlacementFailure> findShortage(PlacementState &state) {
  const PlacementProblem &problem = state.problem();
  if (std::optional<PlacementFailure> failure = findCoreShortage(problem))
    return failure;
  for (size_t node = 0; node < problem.nodes.size(); ++node)
    if (std::optional<PlacementFailure> failure = findMisfit(state, node))
      return failure;
  for (TileKind kind : {TileKind::Mem, TileKind::ShimNoc})
    for (Resource resource : kResources)
      if (std::optional<PlacementFailure> failure = findDeviceShortage(problem, kind, resource))
        return failure;
  return std::nullopt;
}

} // namespace tessera
