#include "tessera/Compiler/RunArguments.h"
#include "tessera/Dialect/Marks.h"

#include "tessera/Compiler/TraceRegions.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/ParseInteger.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Sequence/ControlPackets.h"
#include "tessera/Transforms/Sequence/Parameters.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace tessera {
namespace {

/// NumPy has no bfloat16, so that and other such types keep their bits as unsigned integers.
host::ArrayType arrayTypeOf(MemRefType memref) {
  Type element = memref.getElementType();
  const int64_t bits = bitsOf(element);
  if (!llvm::is_contained({8, 16, 32, 64}, bits))
    return {};
  const char kind = element.isF16() || element.isF32() || element.isF64()    ? 'f'
                    : element.isIntOrIndex() && !element.isUnsignedInteger() ? 'i'
                                                                             : 'u';
  return {llvm::formatv("{0}{1}{2}", bits == 8 ? '|' : '<', kind, bits / 8),
          memref.hasStaticShape() ? memref.getShape().vec() : std::vector<int64_t>{0}};
}

bool fits(int64_t value, unsigned bits) {
  return llvm::isIntN(bits, value) || llvm::isUIntN(bits, value);
}

/// An integer gives the raw bits; a parameter of a floating-point type also takes a decimal number.
std::optional<int64_t> parseParameter(StringRef text, Type type) {
  if (int64_t value = 0; parseInteger(text, value))
    return value;
  auto floating = dyn_cast<FloatType>(type);
  if (!floating)
    return std::nullopt;
  APFloat number(floating.getFloatSemantics());
  const auto status =
      llvm::expectedToOptional(number.convertFromString(text, APFloat::rmNearestTiesToEven));
  if (!status || (*status & APFloat::opOverflow))
    return std::nullopt;
  return number.bitcastToAPInt().getZExtValue();
}

FailureOr<uint32_t> wordOf(aiex::ScratchpadParameterOp parameter, StringRef text) {
  const ParameterKind kind = parameter.getKind().value_or(ParameterKind::Core);
  const unsigned shift = kind == ParameterKind::Core     ? kCoreParameterShift
                         : kind == ParameterKind::Repeat ? fields::task_queue::kRepeat.low
                                                         : 0;
  const unsigned typeBits = bitsOf(parameter.getType());
  const std::optional<int64_t> value = parseParameter(text, parameter.getType());
  const auto refuse = [&] {
    return emitError(parameter.getLoc())
           << "parameter @" << parameter.getSymName() << " cannot be '" << text << "': ";
  };
  if (!value || !fits(*value, typeBits))
    return refuse() << "that is not a value of " << parameter.getType();
  if (isa<FloatType>(parameter.getType()) && *value != 0 &&
      llvm::all_of(text.ltrim('-'), llvm::isDigit))
    warnAt(parameter.getLoc(), Warning::InputType)
        << "parameter @" << parameter.getSymName() << " takes '" << text
        << "' as its raw bits; write " << text << ".0 for that number, or give bits in hexadecimal";
  const uint64_t bits = *value & llvm::maskTrailingOnes<uint64_t>(typeBits);
  if (!llvm::isUIntN(32 - shift, bits))
    return refuse() << "only its low " << 32 - shift << " bits reach the device";
  if (parameter.getMinValue() && *value < parameter.getMinValue()->getSExtValue())
    return refuse() << "its min_value is " << parameter.getMinValue()->getSExtValue();
  if (parameter.getMaxValue() && *value > parameter.getMaxValue()->getSExtValue())
    return refuse() << "its max_value is " << parameter.getMaxValue()->getSExtValue();
  if (auto multiple = parameter->getAttrOfType<IntegerAttr>(kParameterMultipleAttr);
      multiple && *value % multiple.getInt())
    return refuse() << "it is an offset, and must be a multiple of " << multiple.getInt()
                    << " elements, since a transfer starts at a whole word";
  return static_cast<uint32_t>(bits << shift);
}

} // namespace

FailureOr<std::vector<uint32_t>> buildScratchpad(ModuleOp design,
                                                 const std::map<std::string, std::string> &values) {
  const auto parameters = llvm::to_vector(design.getOps<aiex::ScratchpadParameterOp>());
  const auto names = llvm::map_to_vector(
      parameters, [](aiex::ScratchpadParameterOp parameter) { return parameter.getSymName(); });
  std::vector<uint32_t> words;
  for (const auto &[name, text] : values) {
    const size_t position = llvm::find(names, name) - names.begin();
    if (position == names.size())
      return emitError(UnknownLoc::get(design.getContext()))
             << "the design has no parameter '" << name << "'; it has "
             << (names.empty() ? "none" : llvm::join(names, ", "));
    aiex::ScratchpadParameterOp parameter = parameters[position];
    FailureOr<uint32_t> word = wordOf(parameter, text);
    if (failed(word))
      return failure();
    const size_t index = parameter.getStateTableIdx().value_or(position);
    words.resize(std::max(words.size(), index + 1));
    words[index] = *word;
  }
  return words;
}

SequenceName nameOfSequence(aie::RuntimeSequenceOp sequence) {
  return {sequence->getParentOfType<aie::DeviceOp>().getSymName().str(),
          sequence.getSymName().str()};
}

SmallVector<aie::RuntimeSequenceOp> allSequencesOf(ModuleOp design) {
  SmallVector<aie::RuntimeSequenceOp> sequences;
  for (auto device : design.getOps<aie::DeviceOp>())
    llvm::append_range(sequences, device.getOps<aie::RuntimeSequenceOp>());
  return sequences;
}

FailureOr<aie::RuntimeSequenceOp> chooseSequence(ModuleOp design, StringRef choice) {
  const SmallVector<aie::RuntimeSequenceOp> all = allSequencesOf(design);
  llvm::Expected<size_t> chosen =
      chooseSequence(llvm::map_to_vector<1>(all, nameOfSequence), choice);
  if (chosen)
    return aie::RuntimeSequenceOp(all[*chosen]);
  return emitError(all.empty() ? design.getLoc() : Location(UnknownLoc::get(design.getContext())),
                   llvm::toString(chosen.takeError()));
}

void describeSequence(aie::RuntimeSequenceOp lowered, Sequence &sequence) {
  sequence.name = nameOfSequence(lowered);
  for (BlockArgument argument : lowered.getBody().getArguments())
    if (auto memref = dyn_cast<MemRefType>(argument.getType()))
      sequence.arguments[argument.getArgNumber()] = {bytesOf(memref), arrayTypeOf(memref)};
  sequence.traceRegions = declaredTraceRegions(lowered);
  if (!sequence.arguments.empty())
    llvm::append_range(sequence.arguments.rbegin()->second.content, controlPacketBufferOf(lowered));
}

LogicalResult checkScalars(aie::RuntimeSequenceOp sequence,
                           const std::map<unsigned, int64_t> &scalars) {
  const auto types = llvm::to_vector(sequence.getBody().getArgumentTypes());
  for (const auto &[number, value] : scalars) {
    if (number >= types.size() || !types[number].isIntOrIndex())
      return emitError(sequence.getLoc())
             << "--scalar names argument " << number
             << ", but this sequence has no integer there; arguments count from 0";
    if (!types[number].isIndex() && !fits(value, types[number].getIntOrFloatBitWidth()))
      return emitError(sequence.getLoc())
             << "argument " << number << " is " << types[number] << ", which cannot hold " << value;
  }
  return success();
}

LogicalResult checkCanRun(aie::DeviceOp device) {
  if (device.getTarget().capabilities.isSimulated)
    return success();
  return emitError(device.getLoc()) << "only NPUs can be run, and " << device.getTarget().name
                                    << " is not one; 'tessera compile' takes every device";
}

} // namespace tessera
