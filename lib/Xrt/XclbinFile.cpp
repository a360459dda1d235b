// xrt::xclbin, and the classes that describe its parts.
#include "Failure.h"
#include "Files.h"
#include "tessera/Support/Files.h"
#include "xrt/experimental/xrt_xclbin.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

namespace tessera::runtime {

struct MemoryBank {
  int32_t index = 0;
  llvm::StringRef record;
  std::shared_ptr<const XclbinFile> file;
};

struct PartitionFacts {
  llvm::StringRef record;
  std::shared_ptr<const XclbinFile> file;
};

struct XclbinKernelPart {
  const XclbinKernel &kernel;
  std::shared_ptr<const XclbinFile> file;
};

struct XclbinArgumentPart {
  size_t index = 0;
  const KernelArgument &argument;
  std::shared_ptr<const XclbinFile> file;
};

uint64_t offsetOf(const KernelArgument &argument) {
  return std::strtoull(argument.offset.c_str(), nullptr, 0);
}

namespace {

constexpr size_t kFileLengthOffset = 304, kPlatformOffset = 352, kPlatformBytes = 64;
constexpr uint32_t kMemoryTopologySection = 6, kPartitionSection = 32;
constexpr size_t kFirstBankOffset = 8, kBankBytes = 40, kPartitionFactsBytes = 32;

std::shared_ptr<XclbinFile> parseXclbin(llvm::StringRef bytes, const std::string &name) {
  const std::string what = "cannot load " + name + ": ";
  Xclbin content = valueOf(readXclbin(bytes), what);
  return std::make_shared<XclbinFile>(name, valueOf(readXclbinOutline(bytes), what).uuid,
                                      std::move(content), bytes.str());
}

uint64_t numberAt(llvm::StringRef record, size_t offset) {
  return llvm::support::endian::read64le(record.data() + offset);
}

std::string textAt(llvm::StringRef record, size_t offset, size_t room) {
  return record.substr(offset, room).split('\0').first.str();
}

std::string_view bytesAt(const axlf *file) {
  const char *first = reinterpret_cast<const char *>(file);
  if (!first || !looksLikeXclbin({first, sizeof "xclbin2"}))
    fail<std::invalid_argument>("cannot load the xclbin: the pointer does not lead to one");
  return {first, llvm::support::endian::read64le(first + kFileLengthOffset)};
}

/// Empty if there is none.
llvm::StringRef sectionOf(const XclbinFile &file, uint32_t kind) {
  const XclbinOutline outline = valueOf(readXclbinOutline(file.bytes));
  const auto found = std::ranges::find(outline.sections, kind, &XclbinSection::kind);
  return found == outline.sections.end() ? "" : found->bytes;
}

std::vector<xrt::xclbin::mem> banksOf(const std::shared_ptr<const XclbinFile> &file) {
  std::vector<xrt::xclbin::mem> banks;
  for (llvm::StringRef rest = sectionOf(*file, kMemoryTopologySection).substr(kFirstBankOffset);
       rest.size() >= kBankBytes; rest = rest.drop_front(kBankBytes))
    banks.emplace_back(
        std::make_shared<MemoryBank>(static_cast<int32_t>(banks.size()), rest, file));
  return banks;
}

std::vector<xrt::xclbin::arg> argumentsOf(const XclbinKernelPart &part) {
  std::vector<xrt::xclbin::arg> arguments;
  for (const KernelArgument &argument : part.kernel.arguments)
    arguments.emplace_back(
        std::make_shared<XclbinArgumentPart>(arguments.size(), argument, part.file));
  return arguments;
}

template <typename View>
std::vector<View> kernelsAs(const std::shared_ptr<const XclbinFile> &file) {
  std::vector<View> views;
  for (const XclbinKernel &kernel : file->content.kernels)
    views.emplace_back(std::make_shared<XclbinKernelPart>(kernel, file));
  return views;
}

} // namespace
} // namespace tessera::runtime

using namespace tessera;
using namespace tessera::runtime;

namespace xrt {

uuid::uuid(const std::string &text) {
  std::string digits = text, decoded;
  std::erase(digits, '-');
  if (!text.empty() && (digits.size() != 2 * sizeof bytes || !llvm::tryGetFromHex(digits, decoded)))
    fail<std::invalid_argument>("'{0}' is no UUID, which has 32 hexadecimal digits", text);
  llvm::copy(decoded, bytes);
}

std::string uuid::to_string() const { return formatUuid(std::to_array(bytes)); }

xclbin::xclbin(const std::string &filename)
    : handle(parseXclbin(valueOf(readFile(filename))->getBuffer(), "'" + filename + "'")) {}

xclbin::xclbin(const std::string_view &bytes) : handle(parseXclbin(bytes, "the xclbin")) {}
xclbin::xclbin(const std::vector<char> &bytes)
    : xclbin(std::string_view(bytes.data(), bytes.size())) {}
xclbin::xclbin(const axlf *bytes) : xclbin(bytesAt(bytes)) {}

std::vector<xclbin::kernel> xclbin::get_kernels() const {
  return kernelsAs<kernel>(sharedStateOf(*this));
}
std::vector<xclbin::ip> xclbin::get_ips() const { return kernelsAs<ip>(sharedStateOf(*this)); }
std::vector<xclbin::mem> xclbin::get_mems() const { return banksOf(sharedStateOf(*this)); }

xclbin::kernel xclbin::get_kernel(const std::string &name) const {
  for (const kernel &candidate : get_kernels())
    if (candidate.get_name() == name)
      return candidate;
  return {};
}

std::vector<xclbin::aie_partition> xclbin::get_aie_partitions() const {
  const llvm::StringRef record = sectionOf(stateOf(*this), kPartitionSection);
  if (record.size() < kPartitionFactsBytes)
    return {};
  return {aie_partition(std::make_shared<PartitionFacts>(record, get_handle()))};
}

std::string xclbin::get_xsa_name() const {
  return textAt(stateOf(*this).bytes, kPlatformOffset, kPlatformBytes);
}
uuid xclbin::get_uuid() const { return stateOf(*this).uuid.data(); }
const axlf *xclbin::get_axlf() const {
  return reinterpret_cast<const axlf *>(stateOf(*this).bytes.data());
}

xclbin::mem::memory_type xclbin::mem::get_type() const {
  return static_cast<memory_type>(stateOf(*this).record[0]);
}
bool xclbin::mem::get_used() const { return stateOf(*this).record[1] != 0; }
uint64_t xclbin::mem::get_size_kb() const { return numberAt(stateOf(*this).record, 8); }
uint64_t xclbin::mem::get_base_address() const { return numberAt(stateOf(*this).record, 16); }
std::string xclbin::mem::get_tag() const { return textAt(stateOf(*this).record, 24, 16); }
int32_t xclbin::mem::get_index() const { return stateOf(*this).index; }

uint32_t xclbin::aie_partition::get_operations_per_cycle() const {
  return static_cast<uint32_t>(numberAt(stateOf(*this).record, 8));
}
uint64_t xclbin::aie_partition::get_inference_fingerprint() const {
  return numberAt(stateOf(*this).record, 16);
}
uint64_t xclbin::aie_partition::get_pre_post_fingerprint() const {
  return numberAt(stateOf(*this).record, 24);
}

std::string xclbin::arg::get_name() const { return stateOf(*this).argument.name; }
std::string xclbin::arg::get_host_type() const { return stateOf(*this).argument.type; }
size_t xclbin::arg::get_index() const { return stateOf(*this).index; }
uint64_t xclbin::arg::get_size() const { return stateOf(*this).argument.sizeBytes; }
uint64_t xclbin::arg::get_offset() const { return offsetOf(stateOf(*this).argument); }

std::vector<xclbin::mem> xclbin::arg::get_mems() const {
  const XclbinArgumentPart &part = stateOf(*this);
  std::vector<mem> banks = banksOf(part.file);
  std::erase_if(banks, [&](const mem &bank) {
    return part.argument.memory != static_cast<uint32_t>(bank.get_index());
  });
  return banks;
}

std::string xclbin::kernel::get_name() const { return stateOf(*this).kernel.name; }
size_t xclbin::kernel::get_num_args() const { return stateOf(*this).kernel.arguments.size(); }
std::vector<xclbin::arg> xclbin::kernel::get_args() const { return argumentsOf(stateOf(*this)); }
xclbin::arg xclbin::kernel::get_arg(int32_t index) const { return get_args().at(index); }
std::vector<xclbin::ip> xclbin::kernel::get_cus() const { return {ip(sharedStateOf(*this))}; }

std::string xclbin::ip::get_name() const {
  return stateOf(*this).kernel.name + ":" + stateOf(*this).kernel.instance;
}
size_t xclbin::ip::get_num_args() const { return stateOf(*this).kernel.arguments.size(); }
std::vector<xclbin::arg> xclbin::ip::get_args() const { return argumentsOf(stateOf(*this)); }
xclbin::arg xclbin::ip::get_arg(int32_t index) const { return get_args().at(index); }

} // namespace xrt
