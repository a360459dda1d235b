#include "Preemption.h"

namespace tessera {
namespace {

/// A shim has two channels each way, so each moves half of a mem tile.
constexpr int kHalves = 2;
/// Between the mem tile and the shim, beside those that carry the halves.
constexpr int kTokenLane = 2;

// These are aiebu's choices, which firmware is known to take.
constexpr uint32_t kPreemptionTokenId = 9;
constexpr uint32_t kSaveArgument = 0;
constexpr uint32_t kRestoreArgument = 1;

class ColumnCopier {
public:
  ColumnCopier(const Device &device, int col, std::vector<Instruction> &out)
      : device(device), shim{col, 0}, mem{col, 1}, out(out) {}

  /// Both return the wait for the copy's end.
  Sync save(int half) {
    connect(mem, {Bundle::DMA, half}, {Bundle::South, half});
    connect(shim, {Bundle::North, half}, openMux(PortSide::Master, half));
    connect(shim, {Bundle::TileControl, 0}, {Bundle::South, 0});
    const int hostBd = describeHostSide(half, kSaveArgument);
    push(mem, {DmaDirection::MM2S, half}, describeMemSide(half), /*issuesToken=*/false);
    return receive(shim, half, hostBd);
  }

  Sync restore(int half) {
    connect(shim, openMux(PortSide::Slave, half), {Bundle::North, half});
    connect(mem, {Bundle::South, half}, {Bundle::DMA, half});
    connect(mem, {Bundle::TileControl, 0}, {Bundle::South, kTokenLane});
    connect(shim, {Bundle::North, kTokenLane}, {Bundle::South, 0});
    const int memBd = describeMemSide(half);
    push(shim, {DmaDirection::MM2S, half}, describeHostSide(half, kRestoreArgument),
         /*issuesToken=*/false);
    return receive(mem, half, memBd);
  }

private:
  int64_t halfBytes() const { return device.spec(mem).memoryBytes / kHalves; }

  void write(TileCoord tile, uint32_t offset, uint32_t value) {
    out.emplace_back(Write{device.address(tile, offset), value});
  }

  void connect(TileCoord tile, Port from, Port to) {
    const SwitchSpec &spec = device.spec(tile).streamSwitch;
    const int source = *spec.indexOf(PortSide::Slave, from);
    write(tile, spec.masterOffset(*spec.indexOf(PortSide::Master, to)),
          fields::switch_master::kEnable.mask() | fields::switch_master::kSlave.put(source));
    write(tile, spec.slaveOffset(source), fields::switch_slave::kEnable.mask());
  }

  /// Returns the port of the shim's switch that then leads to the channel.
  Port openMux(PortSide side, int channel) {
    const ShimMuxPath &path = *device.shimMuxPath(side, {Bundle::DMA, channel});
    out.emplace_back(MaskWrite{device.address(shim, path.offset), path.field.put(path.value),
                               path.field.mask()});
    return {Bundle::South, path.southChannel};
  }

  /// Returns the descriptor's id, as do the next two.
  int describe(TileCoord tile, int id, Descriptor descriptor) {
    descriptor[BdField::Length] = halfBytes() / kWordBytes;
    descriptor[BdField::Valid] = 1;
    const TileSpec &spec = device.spec(tile);
    const BdWords words = llvm::cantFail(spec.bdLayout.encode(descriptor));
    out.emplace_back(BlockWrite{device.address(tile, spec.bd[id]), {words.begin(), words.end()}});
    return id;
  }

  int describeMemSide(int half) {
    Descriptor descriptor;
    descriptor[BdField::Address] =
        (device.dmaWindow(mem, mem)->addressBase + half * halfBytes()) / kWordBytes;
    return describe(mem, device.spec(mem).bdsOfChannel(half).first, descriptor);
  }

  int describeHostSide(int half, uint32_t argument) {
    Descriptor descriptor;
    descriptor[BdField::Burst] = *device.burstCode(0);
    descriptor[BdField::AxCache] = kDefaultAxCache;
    describe(shim, half, descriptor);
    out.emplace_back(
        AddressPatch{device.address(shim, device.spec(shim).bdFieldOffset(half, BdField::Address)),
                     argument, static_cast<uint64_t>((shim.col * kHalves + half) * halfBytes())});
    return half;
  }

  void push(TileCoord tile, DmaChannel channel, int bd, bool issuesToken) {
    write(tile, device.spec(tile).queueOffset(channel),
          fields::task_queue::kFirstBd.put(bd) | fields::task_queue::kIssueToken.put(issuesToken));
  }

  Sync receive(TileCoord tile, int half, int bd) {
    const DmaChannel channel{DmaDirection::S2MM, half};
    write(tile, device.spec(tile).controlOffset(channel),
          fields::channel_control::kControllerId.put(kPreemptionTokenId));
    push(tile, channel, bd, /*issuesToken=*/true);
    return {tile, channel};
  }

  const Device &device;
  TileCoord shim;
  TileCoord mem;
  std::vector<Instruction> &out;
};

InstructionStream copyAllColumns(const Device &device, Sync (ColumnCopier::*copy)(int half)) {
  InstructionStream stream = InstructionStream::emptyFor(device);
  std::vector<Instruction> waits;
  for (int col = 0; col < device.cols; ++col) {
    ColumnCopier copier(device, col, stream.instructions);
    for (int half = 0; half < kHalves; ++half)
      waits.emplace_back((copier.*copy)(half));
  }
  llvm::append_range(stream.instructions, waits);
  return stream;
}

} // namespace

InstructionStream streamThatSavesMemTiles(const Device &device) {
  return copyAllColumns(device, &ColumnCopier::save);
}

InstructionStream streamThatRestoresMemTiles(const Device &device) {
  return copyAllColumns(device, &ColumnCopier::restore);
}

} // namespace tessera
