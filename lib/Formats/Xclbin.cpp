#include "tessera/Formats/Xclbin.h"

#include "Records.h"
#include "XclbinSections.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr size_t kSectionAlignment = 8;
constexpr auto kMagic = std::to_array("xclbin2");
constexpr BitField kKernelId{16, 12};
constexpr uint32_t kDpuSubtype = 1;

enum SectionKind : uint32_t {
  EmbeddedMetadata = 2,
  MemTopology = 6,
  Connectivity = 7,
  IpLayout = 8,
  KeyValueMetadata = 15,
  UserMetadata = 16,
  GroupTopology = 26,
  GroupConnectivity = 27,
  AiePartition = 32,
};

struct FileHeader {
  std::array<char, 8> magic = kMagic;
  std::array<uint8_t, 288> signature{};
  /// In a file of ours, the start of the UUID. Other tools replace the UUID alone, so this tells
  /// whether the UUID is still a digest.
  std::array<uint8_t, 8> uniqueId{};
  uint64_t length = 0;
  std::array<uint64_t, 2> timeStamps{};
  uint16_t patch = 0;
  uint8_t major = 2;
  uint8_t minor = 21;
  std::array<uint8_t, 84> platform{};
  Uuid uuid{};
  std::array<char, 16> debugName{};
  uint32_t sections = 0;
  uint32_t padding = 0;
};

struct SectionHeader {
  uint32_t kind = 0;
  std::array<char, 20> name{};
  uint64_t offset = 0;
  uint64_t size = 0;
};

struct MemoryRecord {
  uint8_t type = 2; ///< DRAM.
  uint8_t used = 1;
  std::array<uint8_t, 6> padding{};
  uint64_t sizeKib = 0;
  uint64_t base = 0x4000000;
  std::array<char, 16> tag{};
};

struct IpRecord {
  uint32_t type = 7; ///< A kernel that a processor runs.
  uint32_t properties = 0;
  uint64_t base = ~uint64_t{0};
  std::array<char, 64> name{};
};

struct ConnectionRecord {
  uint32_t argument = 0;
  uint32_t kernel = 0;
  uint32_t memory = 0;
};

static_assert(sizeof(FileHeader) == 456 && sizeof(SectionHeader) == 40 &&
              sizeof(MemoryRecord) == 40 && sizeof(IpRecord) == 80);

/// A count, then the records at their natural alignment.
template <typename Record>
std::string writeTable(const std::vector<Record> &records) {
  std::string bytes(bytesOfRecord<uint32_t>(records.size()));
  appendAligned(bytes, bytesOfRecords<Record>(records), alignof(Record));
  return bytes;
}

template <typename Record>
std::vector<Record> readTable(RecordReader &section) {
  return section.array<Record>(alignof(Record), section.at<uint32_t>(0));
}

std::string ipName(const XclbinKernel &kernel) { return kernel.name + ":" + kernel.instance; }

Error checkKernel(const XclbinKernel &kernel, ArrayRef<XclbinKernel> earlier) {
  for (StringRef name : {StringRef(kernel.name), StringRef(kernel.instance)})
    if (name.empty() || name.contains(':') || !all_of(name, isPrint))
      return makeError("'{0}' cannot name a kernel or an instance in an xclbin; use printable "
                       "ASCII without a colon",
                       name);
  if (ipName(kernel).size() >= sizeof(IpRecord::name))
    return makeError("the kernel and instance name '{0}' is longer than an xclbin's {1} bytes",
                     ipName(kernel), sizeof(IpRecord::name) - 1);
  if (kernel.id > kKernelId.max())
    return makeError("the kernel id {0:x} is past an xclbin's limit of {1:x}", kernel.id,
                     kKernelId.max());
  int buffers = static_cast<int>(kernel.arguments.size()) - XclbinKernel::kLeadingArguments;
  if (buffers > XclbinKernel::kMaxBuffers)
    return makeError("the kernel '{0}' takes {1} buffers, but an xclbin allows {2}; join some, or "
                     "build a full ELF",
                     kernel.name, buffers, XclbinKernel::kMaxBuffers);
  for (const XclbinKernel &other : earlier)
    if (other.name == kernel.name || other.id == kernel.id)
      return makeError("the xclbin already has the kernel '{0}' with id {1:x}; give the new one "
                       "its own --xclbin-kernel-name and --xclbin-kernel-id",
                       other.name, other.id);
  return Error::success();
}

using Sections = std::vector<std::pair<SectionKind, std::string>>;

Sections sectionsOf(const Xclbin &xclbin) {
  std::string memories =
      writeTable<MemoryRecord>({{.sizeKib = 0x10000, .tag = fixedName<16>("HOST")},
                                {.sizeKib = 0xC000, .tag = fixedName<16>("SRAM")}});
  std::vector<IpRecord> ips;
  std::vector<ConnectionRecord> connections;
  for (const XclbinKernel &kernel : xclbin.kernels) {
    for (auto [index, argument] : enumerate(kernel.arguments))
      if (argument.memory)
        connections.push_back(
            {static_cast<uint32_t>(index), static_cast<uint32_t>(ips.size()), *argument.memory});
    ips.push_back({.properties = kDpuSubtype | kKernelId.put(kernel.id),
                   .name = fixedName<64>(ipName(kernel))});
  }
  // xclbinutil lists each connection again for the group that its memory forms alone.
  std::vector<ConnectionRecord> grouped = connections;
  append_range(grouped, connections);

  Sections sections{{MemTopology, memories},
                    {AiePartition, writePartitionSection(xclbin.partition)},
                    {EmbeddedMetadata, writeMetadataSection(xclbin.kernels)},
                    {IpLayout, writeTable(ips)},
                    {Connectivity, writeTable(connections)},
                    {GroupConnectivity, writeTable(grouped)},
                    {GroupTopology, memories}};
  if (xclbin.provenance)
    sections.emplace_back(KeyValueMetadata, encodeProvenance(*xclbin.provenance));
  if (xclbin.payload)
    sections.emplace_back(UserMetadata, encodePayload(*xclbin.payload));
  return sections;
}

Uuid digestOf(std::string bytes, FileHeader header) {
  header.uniqueId = {};
  header.uuid = {};
  overwrite(bytes, 0, header);
  return uuidOf(bytes);
}

Error connectArguments(StringRef bytes, MutableArrayRef<XclbinKernel> kernels) {
  RecordReader section(bytes);
  std::vector<ConnectionRecord> connections = readTable<ConnectionRecord>(section);
  if (section.isBroken())
    return makeError("the xclbin's CONNECTIVITY section is shorter than its count says; the file "
                     "is corrupt");
  for (auto [argument, kernel, memory] : connections) {
    if (kernel >= kernels.size() || argument >= kernels[kernel].arguments.size())
      return makeError("the xclbin connects argument {0} of kernel {1}, which it does not declare; "
                       "the file is corrupt",
                       argument, kernel);
    kernels[kernel].arguments[argument].memory = memory;
  }
  return Error::success();
}

} // namespace

const XclbinPdi *Xclbin::pdiOf(const XclbinKernel &kernel) const {
  auto found = find_if(
      partition.pdis, [&](const XclbinPdi &pdi) { return is_contained(pdi.kernelIds, kernel.id); });
  return found == partition.pdis.end() ? nullptr : &*found;
}

Expected<std::string> writeXclbin(const Xclbin &xclbin) {
  for (auto [index, kernel] : enumerate(xclbin.kernels))
    if (Error problem = checkKernel(kernel, ArrayRef(xclbin.kernels).take_front(index)))
      return problem;
  Sections sections = sectionsOf(xclbin);
  std::string bytes(sizeof(FileHeader) + sections.size() * sizeof(SectionHeader), '\0');
  for (auto [index, section] : enumerate(sections)) {
    const auto &[kind, content] = section;
    SectionHeader entry{kind, {}, appendAligned(bytes, content, kSectionAlignment), content.size()};
    overwrite(bytes, sizeof(FileHeader) + index * sizeof(SectionHeader), entry);
  }
  FileHeader header{.length = bytes.size(), .sections = static_cast<uint32_t>(sections.size())};
  header.signature.fill(0xFF);
  header.uuid = digestOf(bytes, header);
  std::copy_n(header.uuid.begin(), header.uniqueId.size(), header.uniqueId.begin());
  overwrite(bytes, 0, header);
  return bytes;
}

bool looksLikeXclbin(StringRef bytes) { return bytes.starts_with(bytesOfRecord(kMagic)); }

Expected<XclbinOutline> readXclbinOutline(StringRef bytes) {
  if (!looksLikeXclbin(bytes))
    return makeError("not an xclbin: it does not start with 'xclbin2'");
  RecordReader file(bytes);
  auto header = file.at<FileHeader>(0);
  if (file.isBroken())
    return makeError("the xclbin is cut off inside its header");
  if (header.length != bytes.size())
    return makeError("the xclbin's header counts {0} bytes but it has {1}; the file is cut off or "
                     "corrupt",
                     header.length, bytes.size());
  bool hasDigest = ArrayRef(header.uuid).take_front(header.uniqueId.size()).equals(header.uniqueId);
  if (hasDigest && header.uuid != digestOf(bytes.str(), header))
    return makeError("the xclbin's content does not match its UUID; the file is corrupt");
  XclbinOutline outline{header.uuid};
  for (const SectionHeader &entry : file.array<SectionHeader>(sizeof(header), header.sections))
    outline.sections.push_back({entry.kind, file.slice(entry.offset, entry.size)});
  if (file.isBroken())
    return makeError("the xclbin lists sections that lie outside it; the file is corrupt");
  return outline;
}

Expected<Xclbin> readXclbin(StringRef bytes) {
  Expected<XclbinOutline> outline = readXclbinOutline(bytes);
  if (!outline)
    return outline.takeError();
  std::map<uint32_t, StringRef> sections;
  for (const XclbinSection &section : outline->sections)
    sections.emplace(section.kind, section.bytes);
  for (auto [kind, name] :
       {std::pair(AiePartition, "AIE_PARTITION"), std::pair(EmbeddedMetadata, "EMBEDDED_METADATA"),
        std::pair(Connectivity, "CONNECTIVITY")})
    if (!sections.contains(kind))
      return makeError("the xclbin has no {0} section; it is corrupt or not for an NPU", name);

  Xclbin xclbin{.provenance = decodeProvenance(sections[KeyValueMetadata]),
                .payload = decodePayload(sections[UserMetadata])};
  if (Error problem = readPartitionSection(sections[AiePartition]).moveInto(xclbin.partition))
    return problem;
  if (Error problem = readMetadataSection(sections[EmbeddedMetadata]).moveInto(xclbin.kernels))
    return problem;
  if (Error problem = connectArguments(sections[Connectivity], xclbin.kernels))
    return problem;
  return xclbin;
}

} // namespace tessera
