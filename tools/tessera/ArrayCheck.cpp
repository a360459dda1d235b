#include "ArrayCheck.h"

#include "CommandLine.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/WarningNames.h"

namespace tessera {
namespace {

/// Signless integers are read either way, and a type that NumPy lacks comes as its bits.
bool hasSameElements(const host::ArrayType &one, const host::ArrayType &other) {
  const auto kindOf = [](const host::ArrayType &type) {
    return llvm::StringRef("biuV").contains(type.dtype[1]) ? 'i' : type.dtype[1];
  };
  return one.elementBytes() == other.elementBytes() && kindOf(one) == kindOf(other);
}

std::vector<int64_t> extentsOf(const host::ArrayType &type) {
  std::vector<int64_t> extents = type.shape;
  std::erase(extents, 1);
  return extents;
}

} // namespace

llvm::Error checkDataFile(llvm::StringRef path, const host::DataFile &file, unsigned number,
                          const BufferArgument &argument, WarningGate &warnings) {
  const bool hasSameLength = argument.bytes == file.bytes.size();
  if (file.type && !hasSameElements(*file.type, argument.type)) {
    // Bytes may stand for anything, where their number shows that this is meant.
    const bool isPacked = (hasSameLength && argument.type.elementBytes() == 1) ||
                          ((hasSameLength || !argument.bytes) && file.type->elementBytes() == 1);
    if (!isPacked)
      return makeError("'{0}' holds '{1}', but argument {2} is declared as '{3}'; save "
                       "array.astype('{3}') to convert it, or array.view('{3}') to pass its bytes, "
                       "as a bf16 argument needs",
                       path, file.type->dtype, number, argument.type.dtype);
  } else if (file.type && hasSameLength) {
    const std::vector<int64_t> given = extentsOf(*file.type), declared = extentsOf(argument.type);
    const std::string difference = llvm::formatv(
        "'{0}' has the shape ({1:$[, ]}), but argument {2} has ({3:$[, ]})", path,
        llvm::iterator_range(file.type->shape), number, llvm::iterator_range(argument.type.shape));
    if (given != declared && std::ranges::is_permutation(given, declared))
      return makeError("{0}; save the array transposed, or flat to pass it as it lies", difference);
    if (given != declared && given.size() == declared.size())
      warn(warnings, Warning::InputType, difference + "; its elements are passed in their order");
  }
  if (argument.bytes && !hasSameLength)
    warn(warnings, Warning::InputSize,
         llvm::formatv("'{0}' has {1} bytes, but the type of argument {2} has {3}; the buffer "
                       "takes the file's length",
                       path, file.bytes.size(), number, *argument.bytes));
  return llvm::Error::success();
}

} // namespace tessera
