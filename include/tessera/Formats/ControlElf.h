// The ELF files in which XRT takes instruction streams.
#pragma once

#include "tessera/Formats/Container.h"
#include "tessera/Formats/InstructionStream.h"

#include <map>
#include <optional>

namespace tessera {

/// Control packets that travel with a stream, in place of one of its arguments.
struct PacketBuffer {
  uint32_t argument = 0;
  std::vector<uint32_t> words;
  bool operator==(const PacketBuffer &) const = default;
};

/// One runtime sequence. The runtime adds kHostAddressBias to every buffer's address, so the
/// offsets of the stream's patches must not hold it.
struct ControlCode {
  std::string name; ///< Empty in an instruction ELF.
  InstructionStream stream;
  std::optional<PacketBuffer> packets;
  bool operator==(const ControlCode &) const = default;
};

/// Goes with an xclbin.
struct InstructionElf {
  ControlCode code;
  std::optional<Provenance> provenance;
  bool operator==(const InstructionElf &) const = default;
};

/// A device. Hosts launch its sequences as "<name>:<sequence>".
struct ElfKernel {
  std::string name;
  int buffers = 0;
  std::vector<ControlCode> sequences;
  bool operator==(const ElfKernel &) const = default;
};

/// Needs no xclbin: its sequences load its PDIs.
struct FullElf {
  int columns = 0;
  std::map<uint32_t, std::string> pdis; ///< By the id that `load_pdi` gives.
  std::vector<ElfKernel> kernels;
  std::optional<Provenance> provenance;
  std::optional<Payload> payload;
  bool operator==(const FullElf &) const = default;
};

/// The writers turn each address patch into a relocation of the block write that came before it,
/// clear the address bits there, and report a patch that has no such write of its own. The patches
/// stay in the stream. A `load_pdi` gets the size of its PDI.
llvm::Expected<std::string> writeInstructionElf(const InstructionElf &elf);
llvm::Expected<std::string> writeFullElf(const FullElf &elf);

enum class ElfKind { None, Core, Instructions, Full };
/// By the first bytes alone. Any other ELF file counts as a core's program.
ElfKind elfKindOf(llvm::StringRef bytes);

/// A file of ours is also checked against its UID, which is a digest of all its bytes.
llvm::Expected<InstructionElf> readInstructionElf(llvm::StringRef bytes);
llvm::Expected<FullElf> readFullElf(llvm::StringRef bytes);

} // namespace tessera
