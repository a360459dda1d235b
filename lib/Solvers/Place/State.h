// A partial placement, and a running account of the rules that it breaks.
#pragma once

#include "tessera/Solvers/Place/Placer.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera {

int64_t capacityOf(const TileSpec &spec, Resource resource);

/// Tiles are numbered as by Device::indexOf. Placing a further node never lowers `violation`.
class PlacementState {
public:
  static constexpr int kNowhere = -1;

  explicit PlacementState(const PlacementProblem &problem);

  void put(int node, int tile);
  void lift(int node);
  /// Lifts every node, and puts those that have a tile in `tiles`.
  void assign(llvm::ArrayRef<int> tiles);

  /// 0 if the placed nodes break no rule; otherwise it grows with the distance from that.
  int64_t violation() const { return brokenRules + (overfullMemTiles ? unspilledPenalty() : 0); }
  /// Counts what is legal but may fail later: spilled pools, and crowded mem tile descriptors.
  int64_t strain() const { return strainedTiles; }
  /// The sum of the half perimeters of the nets.
  int64_t wireLength() const { return totalLength; }

  const PlacementProblem &problem() const { return design; }
  llvm::ArrayRef<int> tiles() const { return tileOfNode; }
  int tileOf(int node) const { return tileOfNode[node]; }
  llvm::ArrayRef<int> occupants(int tile) const { return sites[tile].occupants; }
  const Demand &usage(int tile) const { return sites[tile].usage; }
  int coresInColumn(int col) const { return columnCores[col]; }
  /// The tiles that have the node's kind and given coordinates, column by column.
  llvm::ArrayRef<int> candidates(int node) const { return links[node].candidates; }
  bool allows(int node, int tile) const;
  /// What the node takes wherever it is.
  const Demand &ownDemand(int node) const { return links[node].demand; }
  llvm::ArrayRef<int> pairingsOf(int node) const { return links[node].pairings; }
  llvm::ArrayRef<int> tiesOf(int node) const { return links[node].ties; }
  llvm::ArrayRef<int> netsOf(int node) const { return links[node].nets; }

  bool mayShareTile(int node, int other) const;
  /// How far the tile is over its capacity; for a mem tile's memory, after spilling.
  int64_t excess(int tile, Resource resource) const;
  /// 0 if the tie holds or an end is not placed.
  int tieViolation(const PlacementProblem::Tie &tie) const;
  /// Calls `take(tile, demand)` for what the pairing costs as its ends are now placed.
  void forEachCost(const PlacementProblem::Pairing &pairing,
                   llvm::function_ref<void(int, const Demand &)> take) const;

private:
  struct Site {
    TileCoord coord;
    const TileSpec *spec = nullptr;
    llvm::SmallVector<int, 4> reaches;
    llvm::SmallVector<int, 4> occupants;
    Demand usage;
    int64_t penalty = 0;
    int strain = 0;
    bool isOverfull = false;
  };
  struct Links {
    Demand demand;
    std::vector<int> candidates;
    llvm::SmallVector<int, 4> pairings;
    llvm::SmallVector<int, 2> ties;
    llvm::SmallVector<int, 4> nets;
  };

  void describeSites();
  void linkNodes();
  bool reaches(int user, int owner) const { return llvm::is_contained(sites[user].reaches, owner); }
  void account(int node, int sign);
  void charge(int tile, const Demand &demand, int sign);
  void measureNets(int node);
  int64_t homeExcess(const Site &site, Resource resource) const;
  /// Per column, the bytes of a row of mem tiles that fit neither at home nor next door.
  llvm::SmallVector<int64_t, 8> unspilledBytes(int row) const;
  int64_t unspilledPenalty() const;

  const PlacementProblem &design;
  std::vector<Site> sites;
  std::vector<Links> links;
  std::vector<int> tileOfNode;
  std::vector<int> columnCores;
  std::vector<int> netLength;
  int64_t brokenRules = 0;
  int64_t strainedTiles = 0;
  int64_t totalLength = 0;
  int overfullMemTiles = 0;
};

} // namespace tessera
