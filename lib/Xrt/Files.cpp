#include "Files.h"

#include "Failure.h"
#include "tessera/Support/Files.h"
#include "xrt/experimental/xrt_elf.h"
#include "xrt/experimental/xrt_xclbin.h"

#include <istream>
#include <iterator>

using namespace tessera;
using namespace tessera::runtime;

namespace {

std::shared_ptr<XclbinFile> parseXclbin(llvm::StringRef bytes, const std::string &name) {
  const std::string what = "cannot load " + name + ": ";
  Xclbin content = valueOf(readXclbin(bytes), what);
  return std::make_shared<XclbinFile>(name, valueOf(readXclbinOutline(bytes), what).uuid,
                                      std::move(content));
}

std::shared_ptr<ElfFile> parseElf(llvm::StringRef bytes, const std::string &name) {
  const std::string what = "cannot load " + name + ": ";
  if (elfKindOf(bytes) == ElfKind::Full)
    return std::make_shared<ElfFile>(name, valueOf(readFullElf(bytes), what));
  return std::make_shared<ElfFile>(name, valueOf(readInstructionElf(bytes), what));
}

} // namespace

namespace xrt {

std::string uuid::to_string() const { return formatUuid(std::to_array(bytes)); }

xclbin::xclbin(const std::string &filename)
    : handle(parseXclbin(valueOf(readFile(filename))->getBuffer(), "'" + filename + "'")) {}

xclbin::xclbin(const std::vector<char> &data)
    : handle(parseXclbin({data.data(), data.size()}, "the xclbin")) {}

std::vector<xclbin::kernel> xclbin::get_kernels() const {
  std::vector<kernel> kernels;
  for (const XclbinKernel &described : stateOf(*this).content.kernels) {
    std::vector<arg> args;
    for (const KernelArgument &argument : described.arguments)
      args.emplace_back(argument.name, argument.type, args.size(), argument.sizeBytes);
    kernels.emplace_back(described.name, std::move(args));
  }
  return kernels;
}

xclbin::kernel xclbin::get_kernel(const std::string &name) const {
  for (const kernel &candidate : get_kernels())
    if (candidate.get_name() == name)
      return candidate;
  return {};
}

uuid xclbin::get_uuid() const { return stateOf(*this).uuid.data(); }

elf::elf(const std::string &filename)
    : handle(parseElf(valueOf(readFile(filename))->getBuffer(), "'" + filename + "'")) {}

elf::elf(std::istream &stream)
    : handle(parseElf(std::string(std::istreambuf_iterator<char>(stream), {}), "the ELF")) {}

elf::elf(const void *data, size_t size)
    : handle(parseElf({static_cast<const char *>(data), size}, "the ELF")) {}

} // namespace xrt
