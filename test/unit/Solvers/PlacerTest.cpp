#include "PlacementDesigns.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

using namespace tessera;
using namespace tessera::placement_designs;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

bool anyPlacementIsLegal(const PlacementProblem &problem, Placement &at) {
  if (at.size() == problem.nodes.size())
    return isLegal(problem, at);
  TileKind kind = problem.nodes[at.size()].kind;
  for (TileCoord tile : problem.device->tilesOfKind(kind)) {
    if (kind == TileKind::Core && llvm::is_contained(at, tile))
      continue;
    at.push_back(tile);
    if (anyPlacementIsLegal(problem, at))
      return true;
    at.pop_back();
  }
  return false;
}

Placement placed(const PlacementProblem &problem, PlacerOptions options = {}) {
  auto result = place(problem, options);
  if (auto *failure = std::get_if<PlacementFailure>(&result)) {
    ADD_FAILURE() << failure->message;
    return Placement(problem.nodes.size());
  }
  return std::get<Placement>(result);
}

PlacementFailure refused(const PlacementProblem &problem) {
  return std::get<PlacementFailure>(place(problem));
}

TEST(Placer, CoresFillColumnsAndOtherTilesFollowThem) {
  Design design("npu1");
  for (int i = 0; i < 5; ++i)
    design.add(TileKind::Core);
  int mem = design.add(TileKind::Mem);
  design.stream(mem, 4);
  design.stream(design.add(TileKind::ShimNoc), mem);
  EXPECT_EQ(placed(design), (Placement{{0, 2}, {0, 3}, {0, 4}, {0, 5}, {1, 2}, {1, 1}, {1, 0}}));
  design.coresPerColumn = 2;
  EXPECT_EQ(placed(design), (Placement{{0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 2}, {2, 1}, {2, 0}}));
}

TEST(Placer, ACoreWithoutChannelsGetsItsPeersAsNeighbours) {
  Design design("npu2");
  int hub = design.add(TileKind::Core);
  design.claim(hub, Resource::S2MM, 2);
  for (int i = 0; i < 4; ++i)
    design.fifo(design.add(TileKind::Core), hub, kKiB);
  EXPECT_TRUE(isLegal(design, placed(design)));

  design.fifo(design.add(TileKind::Core), hub, kKiB);
  EXPECT_THAT(refused(design).message, HasSubstr("needs 3 input (S2MM) DMA channels, but has 2"));
}

TEST(Placer, MemTilePoolsSpillOnlyToANeighbourWithRoom) {
  Design design("npu1_3col");
  Demand pool = Demand::of(Resource::Memory, 1200 * kKiB);
  pool.spillableBytes = 1200 * kKiB;
  design.claims.push_back({design.add(TileKind::Mem), pool});
  EXPECT_THAT(placed(design), ElementsAre(TileCoord{1, 1}));
  design.nodes[0].col = 0;
  EXPECT_THAT(refused(design).message, HasSubstr("mem tile (0, 1) needs 1228800 bytes"));
}

TEST(Placer, NamesTheHoldersOfWhatRanOut) {
  Design design("npu1_1col");
  for (int i = 0; i < 3; ++i)
    design.stream(design.add(TileKind::ShimNoc), design.add(TileKind::Core));
  PlacementFailure failure = refused(design);
  EXPECT_THAT(failure.message, HasSubstr("needs 3 output (MM2S) DMA channels on shim NoC tiles, "
                                         "but npu1_1col has 2 in all"));
  ASSERT_EQ(failure.notes.size(), 3U);
  EXPECT_EQ(failure.notes[2].holder, 4);
  EXPECT_EQ(failure.notes[2].text, "takes 1 output (MM2S) DMA channel");
}

TEST(Placer, AnnealingFoldsAPipelineSoThatEveryStepIsOneTile) {
  Design design("npu1");
  design.add(TileKind::Core);
  for (int i = 1; i < 8; ++i)
    design.fifo(i - 1, design.add(TileKind::Core), kKiB);
  Placement at = placed(design, {.anneal = true, .seed = 7});
  for (int i = 1; i < 8; ++i)
    EXPECT_EQ(std::abs(at[i].col - at[i - 1].col) + std::abs(at[i].row - at[i - 1].row), 1);
  EXPECT_EQ(placed(design, {.anneal = true, .seed = 7}), at);
  EXPECT_NE(placed(design, {.anneal = true, .seed = 8}), at);
}

TEST(Placer, AgreesWithBruteForce) {
  std::mt19937 random(3);
  int legal = 0;
  constexpr int kTrials = 120;
  for (int trial = 0; trial < kTrials; ++trial) {
    Design design("npu1_2col");
    auto sometimes = [&](int value) { return random() % 6 ? std::nullopt : std::optional(value); };
    for (int i = 0; i < 3; ++i)
      design.add(TileKind::Core, sometimes(random() % 2), sometimes(2 + random() % 4));
    for (int i = 0; i < 2; ++i) {
      int shim = design.add(TileKind::ShimNoc, sometimes(0));
      design.nodes[shim].exclusive.push_back(random() % 2);
      design.stream(shim, random() % 3);
      design.claim(shim, Resource::Locks, random() % 14);
    }
    for (int i = 0; i < 5; ++i)
      design.fifo(random() % 3, random() % 3, (4 + random() % 30) * kKiB);
    int from = random() % 3;
    design.ties.push_back({random() % 2 ? TieKind::Reach : TieKind::Cascade, from, (from + 1) % 3});
    design.coresPerColumn = sometimes(2);

    Placement witness;
    auto result = place(design);
    const auto *placement = std::get_if<Placement>(&result);
    ASSERT_EQ(placement != nullptr, anyPlacementIsLegal(design, witness)) << "trial " << trial;
    ASSERT_TRUE(!placement || isLegal(design, *placement)) << "trial " << trial;
    legal += placement != nullptr;
  }
  EXPECT_GT(legal, kTrials / 5);
  EXPECT_LT(legal, kTrials * 4 / 5);
}

TEST(Placer, FindsAHiddenPlacementOfAFullArray) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 30; ++trial) {
    Design design = plantedDesign(random);
    EXPECT_TRUE(isLegal(design, placed(design))) << "trial " << trial;
  }
}

} // namespace
