#include "tessera/Registers/Delivery.h"

#include <gmock/gmock.h>

namespace tessera {
namespace {

using testing::ElementsAre;

constexpr uint32_t kShim = 0, kCore = 0x00200000, kFarCore = 0x02200000;
constexpr uint32_t kCoreControl = 0x32000, kMux = 0x1F000;
constexpr uint32_t kShimControlMaster = kShim + 0x3F000, kCoreControlMaster = kCore + 0x3F00C;
constexpr uint32_t kShimNorthMaster = kShim + 0x3F044, kShimDmaSlave = kShim + 0x3F114;

DeliveryStep packet(uint32_t address, std::initializer_list<uint32_t> words) {
  return PacketWrite{address, words};
}
DeliveryStep direct(const ConfigStep &step) { return step; }

/// Enough of an overlay to reach the shim and one core of column 0 from MM2S 0.
Configuration overlay() {
  return {Write{kShimControlMaster, 0xC0000045}, Write{kShimNorthMaster, 0xC0000044},
          Write{kShimDmaSlave, 0xC0000000}, MaskWrite{kMux, 0x400, 0xC00},
          Write{kCoreControlMaster, 0xC0000045}};
}

Configuration overlayAnd(const Configuration &rest) {
  Configuration all = overlay();
  all.insert(all.end(), rest.begin(), rest.end());
  return all;
}

std::vector<DeliveryStep> plan(const Configuration &target) {
  return planDelivery(*Device::named("npu2"), target, overlay());
}

TEST(Delivery, LeavesOutTheOverlayAndCutsBlocks) {
  EXPECT_THAT(plan(overlayAnd({BlockWrite{kCore + 0x400, {1, 2, 3, 4, 5, 6}, {}}})),
              ElementsAre(packet(kCore + 0x400, {1, 2, 3, 4}), packet(kCore + 0x410, {5, 6})));
}

TEST(Delivery, KeepsTheOverlaysFieldOfTheShimMux) {
  EXPECT_THAT(plan(overlayAnd({MaskWrite{kMux, 0x4000, 0xC000}})),
              ElementsAre(packet(kMux, {0x4400})));
}

TEST(Delivery, ResolvesMasksFromResetValuesAndEarlierWrites) {
  uint32_t control = kCore + kCoreControl;
  EXPECT_THAT(plan(overlayAnd({MaskWrite{control, 0, 1}, MaskWrite{control, 0, 2},
                               MaskWrite{kCore + 0x1DE00, 1, 0}, MaskWrite{control, 1, 1}})),
              ElementsAre(packet(control, {2}), packet(control, {0}), packet(control, {1})));
}

TEST(Delivery, StartsChannelsAfterEveryRouteStands) {
  Write push{kCore + 0x1DE14, 0}, route{kCore + 0x3F014, 0x80000001};
  EXPECT_THAT(plan(overlayAnd({push, route})),
              ElementsAre(packet(route.address, {route.value}), packet(push.address, {0})));
}

TEST(Delivery, UsesInstructionsWherePacketsCannotServe) {
  MaskWrite partOfAWord{kCore + 0x400, 0x12, 0xFF};
  BlockWrite shimDescriptor{kShim + 0x1D000, {8, 0}, {}};
  Write beyondTheOverlay{kFarCore + 0x1F000, 1}, lock{kCore + 0x1F000, 1};
  EXPECT_THAT(plan(overlayAnd({shimDescriptor, partOfAWord, beyondTheOverlay, lock})),
              ElementsAre(direct(beyondTheOverlay), packet(lock.address, {1}), direct(partOfAWord),
                          direct(shimDescriptor)));
}

TEST(Delivery, HandsOverAChannelOnlyOnceThePacketsHaveArrived) {
  Write circuit{kShimDmaSlave, 0x80000000}, enable{kCore + kCoreControl, 1};
  uint32_t spareSlot = kCore + 0x3F23C;
  EXPECT_THAT(plan({circuit, MaskWrite{kMux, 0x400, 0xC00}, Write{kCore + 0x1F000, 1}, enable}),
              ElementsAre(packet(kCore + 0x1F000, {1}), packet(spareSlot, {0x1F000000}),
                          direct(MaskPoll{spareSlot, 0x1F000000, 0x1F000100}),
                          direct(Write{spareSlot, 0}), direct(Write{kShimControlMaster, 0}),
                          direct(Write{kShimNorthMaster, 0}), direct(circuit),
                          direct(Write{kCoreControlMaster, 0}), direct(enable)));
}

} // namespace
} // namespace tessera
