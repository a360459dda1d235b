#include "tessera/Formats/DataFile.h"

#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Regex.h"

namespace tessera::host {
namespace {

constexpr llvm::StringLiteral kMagic = "\x93NUMPY";
constexpr size_t kHeaderAlignment = 64;

bool isNpy(llvm::StringRef path) { return path.ends_with_insensitive(".npy"); }

/// The first group of `valuePattern` after a key of the header's dictionary.
std::optional<llvm::StringRef> entryOf(llvm::StringRef header, llvm::StringRef key,
                                       llvm::StringRef valuePattern) {
  llvm::SmallVector<llvm::StringRef> groups;
  if (!llvm::Regex(("['\"]" + key + "['\"] *: *" + valuePattern).str()).match(header, &groups))
    return std::nullopt;
  return groups[1];
}

llvm::Expected<ArrayType> parseHeader(llvm::StringRef header) {
  const auto dtype = entryOf(header, "descr", "['\"]([<>|=][biufcV][0-9]{1,4})['\"]");
  const auto order = entryOf(header, "fortran_order", "(True|False)");
  const auto shape = entryOf(header, "shape", "\\(([0-9, ]*)\\)");
  if (!order || !shape)
    return makeError("its header is damaged");
  if (!dtype)
    return makeError("its elements are not plain numbers");
  ArrayType type{dtype->str()};
  for (llvm::StringRef size : llvm::split(*shape, ','))
    if (!size.trim().empty() && size.trim().getAsInteger(10, type.shape.emplace_back()))
      return makeError("its shape is too large");
  if (dtype->starts_with(">") && type.elementBytes() > 1)
    return makeError("it is big-endian; save array.astype('<{0}')", dtype->drop_front());
  if (*order == "True" && type.shape.size() > 1)
    return makeError("it is in Fortran order; save numpy.ascontiguousarray(array)");
  return type;
}

llvm::Expected<DataFile> parseNpy(llvm::StringRef content) {
  if (!content.consume_front(kMagic) || content.size() < 6)
    return makeError("it does not start as one; a file of raw bytes needs another extension");
  // Version 1 has a header length of two bytes, and later ones of four.
  const bool isShort = content[0] == 1;
  const size_t headerBytes = isShort ? llvm::support::endian::read16le(content.data() + 2)
                                     : llvm::support::endian::read32le(content.data() + 2);
  content = content.drop_front(isShort ? 4 : 6);
  if (headerBytes > content.size())
    return makeError("it ends inside its header");
  auto type = parseHeader(content.take_front(headerBytes));
  if (!type)
    return type.takeError();
  content = content.drop_front(headerBytes);
  if (content.size() != type->sizeBytes())
    return makeError("it holds {0} bytes of data, but its header promises {1}", content.size(),
                     type->sizeBytes());
  return DataFile{{content.bytes_begin(), content.bytes_end()}, *type};
}

std::string headerOf(const ArrayType &type) {
  std::string dictionary = llvm::formatv(
      "{{'descr': '{0}', 'fortran_order': False, 'shape': ({1:$[, ]}{2}), }", type.dtype,
      llvm::iterator_range(type.shape), type.shape.size() == 1 ? "," : "");
  std::string header = kMagic.str() + std::string("\1\0\0\0", 4);
  dictionary.append(kHeaderAlignment - 1 - (header.size() + dictionary.size()) % kHeaderAlignment,
                    ' ');
  dictionary += '\n';
  llvm::support::endian::write16le(&header[header.size() - 2], dictionary.size());
  return header + dictionary;
}

} // namespace

uint64_t ArrayType::elementBytes() const { return std::stoul(dtype.substr(2)); }

uint64_t ArrayType::sizeBytes() const {
  uint64_t bytes = elementBytes();
  for (const int64_t size : shape)
    bytes = llvm::SaturatingMultiply<uint64_t>(bytes, size);
  return bytes;
}

llvm::Expected<DataFile> readDataFile(llvm::StringRef path) {
  auto file = readFile(path);
  if (!file)
    return file.takeError();
  const llvm::StringRef content = (*file)->getBuffer();
  if (path.ends_with_insensitive(".npz"))
    return makeError("'{0}' is an archive of NumPy arrays; save the one array with numpy.save",
                     path);
  // A pipe has no extension, and numpy.save gives an open file none.
  if (!isNpy(path) && !content.starts_with(kMagic))
    return DataFile{{content.bytes_begin(), content.bytes_end()}};
  auto data = parseNpy(content);
  if (!data)
    return makeError("cannot read '{0}' as a NumPy array: {1}", path,
                     llvm::toString(data.takeError()));
  return data;
}

std::string encodeDataFile(llvm::StringRef path, llvm::ArrayRef<uint8_t> bytes, ArrayType type) {
  if (!isNpy(path))
    return llvm::toStringRef(bytes).str();
  if (type.elementBytes() == 0 || bytes.size() % type.elementBytes() != 0)
    type = {};
  if (type.sizeBytes() != bytes.size())
    type.shape = {static_cast<int64_t>(bytes.size() / type.elementBytes())};
  return headerOf(type).append(llvm::toStringRef(bytes));
}

} // namespace tessera::host
