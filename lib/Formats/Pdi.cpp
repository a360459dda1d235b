#include "tessera/Formats/Pdi.h"

#include "Records.h"
#include "tessera/Device/Fields.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Support/Error.h"

#include <bit>
#include <numeric>

using namespace llvm;

namespace tessera {
namespace {

constexpr std::array<uint32_t, 4> kPreamble{0xDD, 0x11223344, 0x55667788, 0x99AABBCC};
constexpr uint32_t kCdoPartition = 2;
constexpr BitField kPartitionType{24, 3};
constexpr size_t kDataAlignment = 16;

// Offsets and lengths are in words. The defaults are those of an image with one partition.

struct TableHeader {
  uint32_t version = 0x00040000;
  uint32_t images = 1;
  uint32_t firstImage = 0x24;
  uint32_t partitions = 1;
  uint32_t firstPartition = 0x34;
  uint32_t secondaryBootDevice = 0;
  uint32_t idCode = 0x14CA8093;
  std::array<uint32_t, 3> unused{};
  uint32_t identification = 0x50504449; ///< "PPDI", a partial image.
  uint32_t headerSizes = 0x00201020;
  uint32_t headersLength = 0x30;
  std::array<uint32_t, 4> encryption{};
  uint32_t extendedIdCode = 1;
  std::array<uint32_t, 13> reserved{};
  uint32_t checksum = 0;
};

struct ImageHeader {
  uint32_t firstPartition = 0x34;
  uint32_t partitions = 1;
  std::array<uint32_t, 2> unused{};
  std::array<char, 16> name = fixedName<16>("aie_image");
  uint32_t id = 0x1C000000;
  std::array<uint32_t, 6> reserved{};
  uint32_t checksum = 0;
};

struct PartitionHeader {
  uint32_t paddedLength = 0;
  uint32_t length = 0;
  uint32_t totalLength = 0;
  uint32_t nextPartition = 0;
  std::array<uint32_t, 2> executionAddress{};
  std::array<uint32_t, 2> loadAddress{~0U, ~0U};
  uint32_t data = 0x54;
  uint32_t attributes = 0x02000006;
  uint32_t sections = 1;
  std::array<uint32_t, 17> reserved{};
  /// `xclbinutil --transform-pdi` sets these three, and updates no checksum and no length.
  uint32_t transformType = 0;
  uint32_t commandBytes = 0;
  uint32_t transformMark = 0;
  uint32_t checksum = 0;
};

static_assert(sizeof(TableHeader) == 128 && sizeof(ImageHeader) == 64 &&
              sizeof(PartitionHeader) == 128);

template <typename Header>
uint32_t checksumOf(const Header &header) {
  auto words = std::bit_cast<std::array<uint32_t, sizeof(Header) / kWordBytes>>(header);
  return ~std::accumulate(words.begin(), words.end() - 1, uint32_t{0});
}

bool isTransformed(const PartitionHeader &header) {
  constexpr uint32_t kMark = 0x8866;
  return header.transformType == 1 && header.transformMark == (kMark | header.transformType << 8 |
                                                               std::rotl(header.commandBytes, 16));
}

template <typename Header>
bool isIntact(const Header &header) {
  return header.checksum == checksumOf(header);
}

bool isIntact(PartitionHeader header) {
  if (isTransformed(header))
    header.transformType = header.commandBytes = header.transformMark = 0;
  return header.checksum == checksumOf(header);
}

template <typename Header>
void appendHeader(std::string &bytes, Header header) {
  header.checksum = checksumOf(header);
  bytes += bytesOfRecord(header);
}

template <typename Header>
Expected<Header> readHeader(RecordReader &file, uint64_t word, StringRef what) {
  auto header = file.at<Header>(word * kWordBytes);
  if (file.isBroken())
    return makeError("the PDI ends before the end of its {0} header at byte {1}; the file is cut "
                     "off or corrupt",
                     what, word * kWordBytes);
  if (!isIntact(header))
    return makeError("the PDI's {0} header at byte {1} has a wrong checksum; the file is corrupt",
                     what, word * kWordBytes);
  return header;
}

Expected<Configuration> readPartition(RecordReader &file, size_t fileWords,
                                      const PartitionHeader &header) {
  if (uint32_t type = kPartitionType.get(header.attributes); type != kCdoPartition)
    return makeError("the PDI has a partition of type {0}; only CDO partitions can be read", type);
  if (isTransformed(header)) {
    const size_t toEnd = fileWords - std::min<size_t>(header.data, fileWords);
    return readTransformedCdo(file.array<uint32_t>(uint64_t{header.data} * kWordBytes, toEnd),
                              header.commandBytes / kWordBytes);
  }
  auto words = file.array<uint32_t>(uint64_t{header.data} * kWordBytes, header.paddedLength);
  if (file.isBroken() || header.length > words.size())
    return makeError("the PDI ends before the end of its {0} words of data; the file is cut off",
                     header.paddedLength);
  return readCdo(ArrayRef(words).take_front(header.length));
}

} // namespace

std::string writePdi(ArrayRef<Configuration> parts) {
  std::vector<uint32_t> cdo = writeMergedCdo(parts);
  uint32_t padded = alignTo(cdo.size(), kDataAlignment / kWordBytes);
  std::string bytes(bytesOfRecord(kPreamble));
  appendHeader(bytes, TableHeader{});
  appendHeader(bytes, ImageHeader{});
  appendHeader(bytes, PartitionHeader{padded, static_cast<uint32_t>(cdo.size()), padded});
  bytes += bytesOfRecords<uint32_t>(cdo);
  padTo(bytes, kDataAlignment);
  return bytes;
}

bool looksLikePdi(StringRef bytes) { return bytes.starts_with(bytesOfRecord(kPreamble)); }

Expected<Configuration> readPdi(StringRef bytes) {
  if (!looksLikePdi(bytes))
    return makeError("not a PDI: it does not start with the words 0xDD and 0x11223344");
  RecordReader file(bytes);
  auto table = readHeader<TableHeader>(file, kPreamble.size(), "table");
  if (!table)
    return table.takeError();
  if (auto image = readHeader<ImageHeader>(file, table->firstImage, "image"); !image)
    return image.takeError();

  Configuration steps;
  uint32_t next = table->firstPartition;
  for (uint32_t index = 0; index < table->partitions; ++index) {
    auto header = readHeader<PartitionHeader>(file, next, "partition");
    if (!header)
      return header.takeError();
    Expected<Configuration> part = readPartition(file, bytes.size() / kWordBytes, *header);
    if (!part)
      return part.takeError();
    llvm::move(*part, std::back_inserter(steps));
    next = header->nextPartition;
  }
  return steps;
}

} // namespace tessera
