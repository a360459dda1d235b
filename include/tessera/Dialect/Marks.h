// Names of the attributes that passes leave for each other. Origin.td declares and describes them.
#pragma once

#include "tessera/Dialect/Origin.h"

namespace tessera {

constexpr llvm::StringLiteral kFifoTag = FactsDialect::FifoAttrHelper::getNameStr();
constexpr llvm::StringLiteral kOriginAttr = FactsDialect::OriginAttrHelper::getNameStr();
constexpr llvm::StringLiteral kFifoUsesAttr = FactsDialect::FifosAttrHelper::getNameStr();
constexpr llvm::StringLiteral kCounterTag = FactsDialect::CounterAttrHelper::getNameStr();
constexpr llvm::StringLiteral kPieceAttr = FactsDialect::PieceAttrHelper::getNameStr();
constexpr llvm::StringLiteral kContinuedAttr = FactsDialect::ContinuedAttrHelper::getNameStr();
constexpr llvm::StringLiteral kWaitsForRoomAttr =
    FactsDialect::WaitsForRoomAttrHelper::getNameStr();
constexpr llvm::StringLiteral kNextPieceAttr = FactsDialect::NextPieceAttrHelper::getNameStr();
constexpr llvm::StringLiteral kLaterPieceAttr = FactsDialect::LaterPieceAttrHelper::getNameStr();
constexpr llvm::StringLiteral kSuppressTlastAttr =
    FactsDialect::SuppressTlastAttrHelper::getNameStr();
constexpr llvm::StringLiteral kImportedBdsAttr = FactsDialect::StaticBdsAttrHelper::getNameStr();
constexpr llvm::StringLiteral kAvoidsLiveAttr = FactsDialect::AvoidsLiveAttrHelper::getNameStr();
constexpr llvm::StringLiteral kChainedAttr = FactsDialect::ChainedAttrHelper::getNameStr();
constexpr llvm::StringLiteral kParameterMultipleAttr =
    FactsDialect::MultipleOfAttrHelper::getNameStr();
constexpr llvm::StringLiteral kControlPacketsAttr =
    FactsDialect::ControlPacketsAttrHelper::getNameStr();
constexpr llvm::StringLiteral kTraceSlicesAttr = FactsDialect::TraceSlicesAttrHelper::getNameStr();

/// On the `aie.masterset` and `aie.packet_rules` ops of priority routes.
constexpr llvm::StringLiteral kPriorityRouteMark = "is_ctrl_pkt_overlay";

} // namespace tessera
