// The names and numbers that the writer and the reader of control ELFs share.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace tessera::control_elf {

constexpr uint16_t kMachine = 269; ///< EM_AIECTRLCODE.
constexpr uint8_t kOsAbi = 0x45;
constexpr uint8_t kEarlierFullOsAbi = 0x46;
constexpr uint8_t kInstructionAbiVersion = 2;
constexpr uint8_t kFullAbiVersion = 0x10;

// In a full ELF, a dot and a number follow the first five.
constexpr llvm::StringLiteral kCodeSection = ".ctrltext";
constexpr llvm::StringLiteral kPacketSection = ".ctrldata";
constexpr llvm::StringLiteral kPdiSection = ".pdi";
constexpr llvm::StringLiteral kSaveSection = ".preempt_save";
constexpr llvm::StringLiteral kRestoreSection = ".preempt_restore";
constexpr llvm::StringLiteral kUidSection = ".note.xrt.UID";
constexpr llvm::StringLiteral kColumnsSection = ".note.xrt.configuration";
constexpr llvm::StringLiteral kProvenanceSection = ".tessera.build";
constexpr llvm::StringLiteral kPayloadSection = ".tessera.payload";

/// Three words and the owner's name, "XRT", come before a note's value.
constexpr size_t kNoteHeaderBytes = 16;

constexpr llvm::StringLiteral kPacketSymbol = "control-packet";
constexpr llvm::StringLiteral kScratchpadSymbol = "scratch-pad-ctrl";
constexpr llvm::StringLiteral kSavedMemorySymbol = "scratch-pad-mem";
constexpr llvm::StringLiteral kMangledBuffer = "Pc"; ///< `char *`.

} // namespace tessera::control_elf
