#include "tessera/Runtime/ArrayCheck.h"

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

bool patches(const InstructionStream &stream, unsigned argument) {
  return llvm::any_of(stream.instructions, [&](const Instruction &instruction) {
    const auto *patch = std::get_if<AddressPatch>(&instruction);
    return patch && patch->argument == argument;
  });
}

} // namespace

void checkWantedData(const Sequence &sequence, unsigned number, WarningHandler warn) {
  // With declared arguments, checkGivenData has warned already.
  if (sequence.arguments.empty() && !patches(sequence.stream, number))
    warn(Warning::UnusedInput,
         llvm::formatv("the instructions never use argument {0}, so it comes out as it went in; "
                       "arguments count from 0",
                       number));
}

llvm::Error checkGivenData(const GivenData &data, const Sequence &sequence, unsigned number,
                           WarningHandler warn) {
  const auto found = sequence.arguments.find(number);
  if (found == sequence.arguments.end()) {
    if (!sequence.arguments.empty() && !patches(sequence.stream, number))
      warn(Warning::UnusedInput,
           llvm::formatv("the sequence neither declares nor uses argument {0}", number));
    return llvm::Error::success();
  }
  const BufferArgument &argument = found->second;
  const bool isFile = !data.path.empty();
  const std::string subject = isFile ? "'" + data.path + "'" : "the array";
  const llvm::StringRef verb = isFile ? "save" : "give";
  const bool hasSameLength = argument.bytes == data.bytes;
  if (data.type && !hasSameElements(*data.type, argument.type)) {
    // Bytes may stand for anything, where their number shows that this is meant.
    const bool isPacked = (hasSameLength && argument.type.elementBytes() == 1) ||
                          ((hasSameLength || !argument.bytes) && data.type->elementBytes() == 1);
    if (!isPacked)
      return makeError("{0} holds '{1}', but argument {2} is declared as '{3}'; {4} "
                       "array.astype('{3}') to convert it, or array.view('{3}') to pass its bytes, "
                       "as a bf16 argument needs",
                       subject, data.type->dtype, number, argument.type.dtype, verb);
  } else if (data.type && hasSameLength) {
    const std::vector<int64_t> given = extentsOf(*data.type), declared = extentsOf(argument.type);
    const std::string difference = llvm::formatv(
        "{0} has the shape ({1:$[, ]}), but argument {2} has ({3:$[, ]})", subject,
        llvm::iterator_range(data.type->shape), number, llvm::iterator_range(argument.type.shape));
    if (given != declared && std::ranges::is_permutation(given, declared))
      return makeError("{0}; {1} the array transposed, or flat to pass it as it lies", difference,
                       verb);
    if (given != declared && given.size() == declared.size())
      warn(Warning::InputType, difference + "; its elements are passed in their order");
  }
  if (argument.bytes && !hasSameLength)
    warn(Warning::InputSize,
         llvm::formatv("{0} has {1} bytes, but the type of argument {2} has {3}; the buffer "
                       "takes the {4}'s length",
                       subject, data.bytes, number, *argument.bytes, isFile ? "file" : "array"));
  return llvm::Error::success();
}

} // namespace tessera
