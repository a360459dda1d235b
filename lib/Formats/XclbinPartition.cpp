#include "Records.h"
#include "XclbinSections.h"
#include "tessera/Support/Error.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr size_t kAlignment = 8;
constexpr uint64_t kPreCdoGroup = 0xC1;

// Strings and arrays are given by their offset from the start of the section. The defaults are the
// values that MLIR-AIE gives every design.

struct ArrayField {
  uint32_t count = 0;
  uint32_t offset = 0;
};

struct PartitionRecord {
  uint32_t schema = 0;
  uint32_t name = 0;
  uint64_t operationsPerCycle = 2048;
  uint64_t inferenceFingerprint = 23423;
  uint64_t prePostFingerprint = 12345;
  uint16_t columns = 0;
  std::array<uint8_t, 6> padding{};
  ArrayField startColumns;
  std::array<uint8_t, 72> reservedInfo{};
  ArrayField pdis;
  uint32_t commitId = 0;
  std::array<uint8_t, 52> reserved{};
};

struct PdiRecord {
  Uuid uuid{};
  ArrayField image;
  ArrayField groups;
  std::array<uint8_t, 64> reserved{};
};

struct GroupRecord {
  uint32_t name = 0;
  uint32_t type = 1; ///< Primary.
  uint64_t pdiId = 1;
  ArrayField kernelIds;
  ArrayField preCdoGroups;
  std::array<uint8_t, 64> reserved{};
};

static_assert(sizeof(PartitionRecord) == 184 && sizeof(PdiRecord) == 96 &&
              sizeof(GroupRecord) == 96);

uint32_t appendString(std::string &bytes, const std::string &text) {
  return appendAligned(bytes, text + '\0', kAlignment);
}

template <typename Record>
ArrayField appendArray(std::string &bytes, ArrayRef<Record> records) {
  return {static_cast<uint32_t>(records.size()),
          appendAligned(bytes, bytesOfRecords(records), kAlignment)};
}

PdiRecord appendPdi(std::string &bytes, const XclbinPdi &pdi) {
  PdiRecord record{pdi.uuid, appendArray(bytes, arrayRefFromStringRef(pdi.image))};
  GroupRecord group{appendString(bytes, "DPU")};
  group.kernelIds = appendArray<uint64_t>(bytes, pdi.kernelIds);
  group.preCdoGroups = appendArray<uint64_t>(bytes, kPreCdoGroup);
  record.groups = appendArray<GroupRecord>(bytes, group);
  return record;
}

template <typename Record>
std::vector<Record> readArray(RecordReader &section, ArrayField field) {
  return section.array<Record>(field.offset, field.count);
}

} // namespace

XclbinPdi XclbinPdi::of(std::string image, uint32_t kernelId) {
  Uuid uuid = uuidOf(image + std::to_string(kernelId));
  return {uuid, std::move(image), {kernelId}};
}

XclbinPartition XclbinPartition::of(const Device &device) {
  XclbinPartition partition{device.cols};
  for (int start = 0; start + device.cols <= device.siliconCols; ++start)
    partition.startColumns.push_back(start);
  return partition;
}

std::string writePartitionSection(const XclbinPartition &partition) {
  std::string bytes(sizeof(PartitionRecord), '\0');
  PartitionRecord record;
  // xclbinutil writes an empty name, whatever it is given.
  record.name = appendString(bytes, "");
  if (partition.commitId)
    record.commitId = appendString(bytes, *partition.commitId);
  record.columns = partition.columns;
  record.startColumns = appendArray<uint16_t>(bytes, partition.startColumns);
  std::vector<PdiRecord> pdis;
  pdis.reserve(partition.pdis.size());
  for (const XclbinPdi &pdi : partition.pdis)
    pdis.push_back(appendPdi(bytes, pdi));
  record.pdis = appendArray<PdiRecord>(bytes, pdis);
  overwrite(bytes, 0, record);
  return bytes;
}

Expected<XclbinPartition> readPartitionSection(StringRef bytes) {
  RecordReader section(bytes);
  auto record = section.at<PartitionRecord>(0);
  XclbinPartition partition{record.columns, readArray<uint16_t>(section, record.startColumns),
                            std::nullopt};
  if (record.commitId)
    partition.commitId = section.string(record.commitId);
  for (const PdiRecord &entry : readArray<PdiRecord>(section, record.pdis)) {
    XclbinPdi pdi{entry.uuid, section.slice(entry.image.offset, entry.image.count).str()};
    for (const GroupRecord &group : readArray<GroupRecord>(section, entry.groups))
      append_range(pdi.kernelIds, readArray<uint64_t>(section, group.kernelIds));
    partition.pdis.push_back(std::move(pdi));
  }
  if (section.isBroken())
    return makeError("the xclbin's AIE_PARTITION section points outside its {0} bytes; the file "
                     "is corrupt",
                     bytes.size());
  return partition;
}

} // namespace tessera
