#include "tessera/Dialect/CertOps.h"
#include "tessera/Dialect/Dialect.h"
#include "tessera/Dialect/LegacyOps.h"
#include "tessera/Dialect/RetiredOps.h"

llvm::LogicalResult tessera::aiex::CertWrite32DOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::DmaBdOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::DmaBdPacketOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::DmaOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::MemOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::MemTileDmaOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::NextBdOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ShimDmaAllocationOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ShimDmaOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ObjectFifoAcquireOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ObjectFifoLinkOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ObjectFifoOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ObjectFifoRearmBindingOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ObjectFifoRegisterExternalBuffersOp::verify() {
  return llvm::success();
}
llvm::LogicalResult tessera::aie::ObjectFifoReleaseOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ObjectFifoSubviewAccessOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::BpIdOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::BroadcastPacketOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::MulticastOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::AddressPatchOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::AssertBdDivisibleOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::AssertBdFieldOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::CreateScratchpadOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::DmaMemcpyNdOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::PreemptOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::PushQueueOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::UpdateFromScratchpadOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::WriteBdOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ObjectFifoRegisterProcessOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::CascadeFlowOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ConfigureCascadeOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ConnectOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::FlowOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::PacketFlowOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::PacketRulesOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::RouteEndpointOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::ShimMuxOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::SwitchboxOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::CoreResetOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::DmaBdPoolPopOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::DmaBdPoolPushOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::DmaChannelResetForOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::DmaChannelResetOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::DmaConfigureTaskForOp::verifyRegions() {
  return llvm::success();
}
llvm::LogicalResult tessera::aiex::DmaConfigureTaskOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::DmaStartTaskOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::ReadScratchpadParameterOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::ScratchpadParameterOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::SetLockOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aiex::SyncScratchpadParametersFromHostOp::verify() {
  return llvm::success();
}
llvm::LogicalResult tessera::aiex::WaitScratchpadParametersOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::BufferOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::CoreOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::DeviceOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::DeviceOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::GetCascadeOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::LockOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::LogicalTileOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::PutCascadeOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::TileOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::TraceComboEventOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::TraceEdgeEventOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::TraceOp::verifyRegions() { return llvm::success(); }
llvm::LogicalResult tessera::aie::TraceStartOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::TraceStopOp::verify() { return llvm::success(); }
llvm::LogicalResult tessera::aie::UseLockOp::verify() { return llvm::success(); }
