// Holds the constants that the compiler and simulator share against the register tables.
#include "tessera/Device/Device.h"
#include "tessera/Device/Events.h"
#include "tessera/Device/Registers.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace tessera;

namespace {

constexpr TileKind kKindsWithDma[] = {TileKind::Core, TileKind::Mem, TileKind::ShimNoc};

std::string nameAt(const Device &device, TileKind kind, uint32_t offset) {
  const Register *found = registerAt(device.arch, kind, offset);
  return found ? found->name.upper() : "";
}

TEST(Tables, EachDescriptorFieldIsAFieldOfItsRegister) {
  for (const char *name : {"xcvc1902", "npu1", "npu2"})
    for (TileKind kind : kKindsWithDma)
      for (int index = 0; index < kBdFieldCount; ++index) {
        const Device &device = *Device::named(name);
        const TileSpec &spec = device.spec(kind);
        auto field = static_cast<BdField>(index);
        // A shim's address fills its word, though the table leaves out the two low bits.
        if (!spec.bdLayout.has(field) || (isShim(kind) && field == BdField::Address))
          continue;
        const Register *word =
            registerAt(device.arch, kind, spec.bdFieldOffset(spec.bds - 1, field));
        ASSERT_NE(word, nullptr);
        uint32_t mask = spec.bdLayout.place(field).bits.mask();
        EXPECT_TRUE(
            llvm::any_of(word->fields, [&](auto &known) { return known.bits.mask() == mask; }))
            << name << ' ' << word->name.str() << ' ' << nameOf(field).str();
      }
}

TEST(Tables, ChannelAndLockOffsetsNameTheirRegisters) {
  for (const char *name : {"npu1", "npu2"})
    for (TileKind kind : kKindsWithDma) {
      const Device &device = *Device::named(name);
      const TileSpec &spec = device.spec(kind);
      EXPECT_EQ(nameAt(device, kind, spec.lockValue[spec.locks - 1]),
                llvm::formatv("LOCK{0}_VALUE", spec.locks - 1).str());
      for (DmaDirection direction : {DmaDirection::S2MM, DmaDirection::MM2S}) {
        DmaChannel last{direction, spec.channels - 1};
        EXPECT_EQ(nameAt(device, kind, spec.controlOffset(last)),
                  llvm::formatv("DMA_{0}_{1}_CTRL", nameOf(direction), last.index).str());
        EXPECT_EQ(nameAt(device, kind, spec.statusOffset(last)),
                  llvm::formatv("DMA_{0}_STATUS_{1}", nameOf(direction), last.index).str());
      }
    }
}

TEST(Tables, SwitchesHaveExactlyTheirPortsRegisters) {
  for (const char *name : {"xcvc1902", "npu1", "npu2"})
    for (TileKind kind : kKindsWithDma) {
      const Device &device = *Device::named(name);
      const SwitchSpec &ports = device.spec(kind).streamSwitch;
      int masters = ports.total(PortSide::Master);
      int slaves = ports.total(PortSide::Slave);
      if (masters == 0)
        continue;
      EXPECT_NE(nameAt(device, kind, ports.masterOffset(masters - 1)), "");
      EXPECT_EQ(nameAt(device, kind, ports.masterOffset(masters)), "");
      EXPECT_NE(nameAt(device, kind, ports.slotOffset(slaves - 1, kRulesPerSlave - 1)), "");
      EXPECT_EQ(nameAt(device, kind, ports.slaveOffset(slaves)), "");
    }
}

TEST(Tables, RegistersAreFoundInAnyCase) {
  const Register *control = registerNamed(Arch::AIE2P, TileModule::Core, "Core_Control");
  ASSERT_NE(control, nullptr);
  EXPECT_EQ(control->offset, 0x32000U);
  EXPECT_EQ(control->resetValue, 2U);
  EXPECT_EQ(control->field("Reset")->bits.mask(), fields::core_control::kReset.mask());
  EXPECT_TRUE(registersOf(Arch::AIE2PS, TileModule::Core).empty());
}

TEST(Tables, EventsHaveNumbersPerModule) {
  EXPECT_EQ(eventNumber(Arch::AIE2, TileModule::Core, "LOCK_STALL"), 26);
  EXPECT_EQ(eventNumber(Arch::AIE2, TileModule::MemTile, "BROADCAST_15"), 157);
  EXPECT_EQ(eventNumber(Arch::AIE2, TileModule::Shim, "LOCK_STALL"), std::nullopt);
  EXPECT_EQ(eventNames(Arch::AIE2P, TileModule::Core)[70], "SPARSITY_OVERFLOW");
}

} // namespace
