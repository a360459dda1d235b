// The container in which XRT takes PDIs, with the signatures of the kernels that run on them.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Container.h"

#include <optional>

namespace tessera {

struct KernelArgument {
  std::string name;
  std::string type;
  uint32_t sizeBytes = 0;
  std::string offset; ///< As spelled in the metadata, such as "0x08".
  /// For a buffer, its index in the memory topology: XRT's group id.
  std::optional<uint32_t> memory;
  bool operator==(const KernelArgument &) const = default;
};

struct XclbinKernel {
  /// The opcode, the instructions and their count come before the buffers.
  static constexpr int kLeadingArguments = 3;
  /// Fewer buffers break chained runs, and the driver rejects more.
  static constexpr int kMinBuffers = 5;
  static constexpr int kMaxBuffers = 16;

  std::string name;
  std::string instance;
  uint32_t id = 0; ///< Selects the PDI.
  /// The attributes of the metadata's `extended-data`, in their order.
  std::vector<std::pair<std::string, std::string>> extendedData;
  std::vector<KernelArgument> arguments;

  /// The signature that NPU host programs expect. It has at least kMinBuffers buffers.
  static XclbinKernel standard(std::string name, std::string instance, uint32_t id, int buffers);
  bool operator==(const XclbinKernel &) const = default;
};

struct XclbinPdi {
  Uuid uuid{};
  std::string image;
  std::vector<uint64_t> kernelIds;

  /// Derives the UUID from the image.
  static XclbinPdi of(std::string image, uint32_t kernelId);
  bool operator==(const XclbinPdi &) const = default;
};

struct XclbinPartition {
  int columns = 0;
  std::vector<uint16_t> startColumns;
  std::optional<std::string> commitId = ""; ///< Files from before 2025 lack the field.
  std::vector<XclbinPdi> pdis;

  /// A partition with no PDI yet, which may start at any column where the device fits.
  static XclbinPartition of(const Device &device);
  bool operator==(const XclbinPartition &) const = default;
};

struct Xclbin {
  XclbinPartition partition;
  std::vector<XclbinKernel> kernels;
  std::optional<Provenance> provenance;
  std::optional<Payload> payload;

  /// Null if no PDI serves the kernel.
  const XclbinPdi *pdiOf(const XclbinKernel &kernel) const;
  bool operator==(const Xclbin &) const = default;
};

/// Reports a name, an id or a number of buffers that the format cannot hold.
llvm::Expected<std::string> writeXclbin(const Xclbin &xclbin);

bool looksLikeXclbin(llvm::StringRef bytes);
/// A file of ours is also checked against its UUID, which is a digest of all its bytes.
llvm::Expected<Xclbin> readXclbin(llvm::StringRef bytes);

struct XclbinSection {
  uint32_t kind = 0;
  llvm::StringRef bytes;
};

/// The outer layer of a file. The sections point into its bytes.
struct XclbinOutline {
  Uuid uuid{};
  std::vector<XclbinSection> sections;
};

llvm::Expected<XclbinOutline> readXclbinOutline(llvm::StringRef bytes);

} // namespace tessera
