// The sections of an xclbin that have more to them than a table.
#pragma once

#include "tessera/Formats/Xclbin.h"

namespace tessera {

std::string writePartitionSection(const XclbinPartition &partition);
llvm::Expected<XclbinPartition> readPartitionSection(llvm::StringRef bytes);

/// The XML that describes the kernels. It says which arguments are buffers, but not in which
/// memory: the reader gives those memory 0.
std::string writeMetadataSection(llvm::ArrayRef<XclbinKernel> kernels);
llvm::Expected<std::vector<XclbinKernel>> readMetadataSection(llvm::StringRef bytes);

} // namespace tessera
