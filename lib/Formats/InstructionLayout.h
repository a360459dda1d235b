// Opcodes and fields of the instruction stream, shared by its writer and its reader.
#pragma once

#include "tessera/Device/Fields.h"

#include <cstddef>

namespace tessera::txn {

constexpr size_t kHeaderWords = 4;

enum class Opcode : uint32_t {
  Write = 0x00,
  BlockWrite = 0x01,
  MaskWrite = 0x03,
  MaskPoll = 0x04,
  NoOp = 0x05,
  Preempt = 0x06,
  BusyMaskPoll = 0x07,
  LoadPdi = 0x08,
  ProgramLoadStart = 0x09,
  CreateScratchpad = 0x0A,
  UpdateStateTable = 0x0B,
  UpdateRegister = 0x0C,
  UpdateScratchpad = 0x0D,
  Sync = 0x80,
  AddressPatch = 0x81,
  ReadRegisters = 0x82,
  RecordTimer = 0x83,
  MergedSync = 0x84,
};

// Nearly every field is one byte of a word.
constexpr BitField kByte0{0, 8};
constexpr BitField kByte1{8, 8};
constexpr BitField kByte2{16, 8};
constexpr BitField kByte3{24, 8};
constexpr BitField kPdiId{16, 16};

} // namespace tessera::txn
