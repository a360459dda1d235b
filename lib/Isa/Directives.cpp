#include "AssemblyPass.h"
#include "Memories.h"
#include "Mistake.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace tessera::code {

static Error requireName(StringRef text) {
  if (!text.empty() && leadingName(text) == text)
    return Error::success();
  return mistake(text, "expected a symbol's name");
}

Error AssemblyPass::chooseArchitecture(Arguments arguments) {
  for (Arch arch : {Arch::AIE2, Arch::AIE2P}) {
    if (!arguments[0].equals_insensitive(nameOf(arch)))
      continue;
    if (set && set->arch != arch) {
      isHopeless = true;
      return mistake(arguments[0], "the text is being assembled for {0}", nameOf(set->arch));
    }
    if (!set) {
      set = InstructionSet::of(arch);
      text.emplace(*set);
    }
    return Error::success();
  }
  return mistake(arguments[0], "expected aie2 or aie2p");
}

Error AssemblyPass::enterText(Arguments /*arguments*/) {
  section = Section::Text;
  return Error::success();
}

Error AssemblyPass::enterData(Arguments arguments) {
  if (!arguments.empty()) {
    Expected<uint32_t> address = knownValueOf(arguments[0], kDataStart, kDataEnd - 1);
    if (!address)
      return address.takeError();
    data.push_back({*address});
  } else if (data.empty()) {
    data.push_back({kDefaultDataAddress});
  }
  section = Section::Data;
  return Error::success();
}

Error AssemblyPass::enterSection(Arguments arguments) {
  const StringRef kind = arguments[0].trim('"').ltrim('.').split('.').first;
  if (is_contained({"data", "rodata", "bss"}, kind))
    return enterData({});
  section = kind == "text" ? Section::Text : Section::Unloaded;
  return Error::success();
}

Error AssemblyPass::setConstant(Arguments arguments) {
  if (Error problem = requireName(arguments[0]))
    return problem;
  Expected<Value> value = valueOf(arguments[1]);
  if (!value)
    return value.takeError();
  Definition &symbol = symbols[arguments[0]];
  if (symbol.kind != Definition::Kind::Undefined && symbol.kind != Definition::Kind::Constant)
    return mistake(arguments[0], "'{0}' is a label already", arguments[0]);
  symbol.kind = Definition::Kind::Constant;
  symbol.value = *value;
  return Error::success();
}

Error AssemblyPass::markFunction(Arguments arguments) {
  if (Error problem = requireName(arguments[0]))
    return problem;
  const StringRef type = arguments.size() == 2 ? arguments[1] : "@function";
  if (type != "@function" && type != "@object")
    return mistake(type, "expected @function or @object");
  symbols[arguments[0]].isFunction = type == "@function";
  return Error::success();
}

Error AssemblyPass::setSize(Arguments arguments) {
  if (Error problem = requireName(arguments[0]))
    return problem;
  uint32_t bytes = 0;
  if (first)
    if (Error problem = knownValueOf(arguments[1], 0, kDataEnd).moveInto(bytes))
      return problem;
  symbols[arguments[0]].bytes = bytes;
  return Error::success();
}

template <bool IsExponent>
Error AssemblyPass::align(Arguments arguments) {
  Expected<uint32_t> given =
      knownValueOf(arguments[0], 0, IsExponent ? Log2_32(kProgramBytes) : kProgramBytes);
  if (!given)
    return given.takeError();
  const uint32_t boundary = IsExponent ? 1U << *given : *given;
  if (!isPowerOf2_32(boundary))
    return mistake(arguments[0], "an alignment must be a power of two");
  if (section != Section::Text)
    return emit(directiveName, std::vector<uint8_t>(alignTo(here(), boundary) - here()));
  text->align(boundary);
  return checkProgramSize(directiveName);
}

Error AssemblyPass::moveTo(Arguments arguments) {
  Expected<uint32_t> address =
      knownValueOf(arguments[0], here(), section == Section::Data ? kDataEnd : kProgramBytes);
  return address ? emit(directiveName, std::vector<uint8_t>(*address - here()))
                 : address.takeError();
}

template <int Bytes>
Error AssemblyPass::emitNumbers(Arguments arguments) {
  std::vector<uint8_t> bytes;
  for (StringRef argument : arguments) {
    Expected<Value> given = valueOf(argument);
    if (!given)
      return given.takeError();
    const int64_t value = given->value_or(0);
    if (!isIntN(8 * Bytes, value) && !isUIntN(8 * Bytes, value))
      return mistake(argument, "{0} does not fit in {1} bits", value, 8 * Bytes);
    for (int index = 0; index < Bytes; ++index)
      bytes.push_back(static_cast<uint8_t>(value >> (8 * index)));
  }
  return emit(directiveName, bytes);
}

Error AssemblyPass::emitSpace(Arguments arguments) {
  uint32_t count = 0;
  uint32_t fill = 0;
  if (Error problem = knownValueOf(arguments[0], 0, kDataEnd - kDataStart).moveInto(count))
    return problem;
  if (arguments.size() == 2)
    if (Error problem = knownValueOf(arguments[1], 0, UINT8_MAX).moveInto(fill))
      return problem;
  return emit(directiveName, std::vector<uint8_t>(count, fill));
}

Error AssemblyPass::startRepeat(Arguments arguments) {
  Expected<uint32_t> count = knownValueOf(arguments[0], 0, kDataEnd);
  if (!count) {
    isHopeless = true;
    return count.takeError();
  }
  repeats.push_back({directiveName, nextLine, *count});
  // With a count of 0, go on at the matching `.endr`.
  for (int depth = 1; *count == 0 && nextLine < lines.size(); ++nextLine) {
    const StringRef name = leadingName(lines[nextLine].ltrim());
    depth += int{name.equals_insensitive(".rept")} - int{name.equals_insensitive(".endr")};
    if (depth == 0)
      break;
  }
  return Error::success();
}

Error AssemblyPass::endRepeat(Arguments /*arguments*/) {
  if (repeats.empty())
    return mistake(directiveName, "this .endr has no .rept");
  if (--repeats.back().left > 0)
    nextLine = repeats.back().firstLine;
  else
    repeats.pop_back();
  return Error::success();
}

Error AssemblyPass::directive(StringRef name, StringRef rest) {
  constexpr size_t kAny = SIZE_MAX;
  struct Directive {
    StringLiteral names;
    StringLiteral usage;
    size_t least;
    size_t most;
    /// Null for what only says where a compiler's output came from.
    Error (AssemblyPass::*handle)(Arguments);
  };
  static constexpr Directive kDirectives[] = {
      {".arch", "aie2 or aie2p", 1, 1, &AssemblyPass::chooseArchitecture},
      {".text", "nothing", 0, 0, &AssemblyPass::enterText},
      {".data", "an address, or nothing", 0, 1, &AssemblyPass::enterData},
      {".section", "a name", 1, kAny, &AssemblyPass::enterSection},
      {".set .equ", "a name and a value", 2, 2, &AssemblyPass::setConstant},
      {".globl .global .weak", "a name", 1, 1, &AssemblyPass::markFunction},
      {".type", "a name and @function or @object", 2, 2, &AssemblyPass::markFunction},
      {".size", "a name and its bytes", 2, 2, &AssemblyPass::setSize},
      {".p2align", "an exponent of two", 1, 1, &AssemblyPass::align<true>},
      {".balign", "a number of bytes", 1, 1, &AssemblyPass::align<false>},
      {".org", "an address", 1, 1, &AssemblyPass::moveTo},
      {".byte", "values", 1, kAny, &AssemblyPass::emitNumbers<1>},
      {".short .half", "values", 1, kAny, &AssemblyPass::emitNumbers<2>},
      {".word .long", "values", 1, kAny, &AssemblyPass::emitNumbers<4>},
      {".quad", "values", 1, kAny, &AssemblyPass::emitNumbers<8>},
      {".space .zero", "a number of bytes, and perhaps their value", 1, 2,
       &AssemblyPass::emitSpace},
      {".rept", "a count", 1, 1, &AssemblyPass::startRepeat},
      {".endr", "nothing", 0, 0, &AssemblyPass::endRepeat},
      {".file .ident .addrsig .addrsig_sym", "", 0, kAny, nullptr},
  };
  const Directive *found = find_if(kDirectives, [&, lower = name.lower()](const Directive &one) {
    return is_contained(split(one.names, ' '), lower);
  });
  if (found == std::end(kDirectives))
    return mistake(name, "there is no directive '{0}'; a label needs a ':'", name);
  SmallVector<StringRef> arguments;
  if (!rest.empty())
    rest.split(arguments, ',');
  for (StringRef &argument : arguments)
    argument = argument.trim();
  if (arguments.size() < found->least || arguments.size() > found->most)
    return mistake(name, "'{0}' takes {1}", name, found->usage);
  if (!found->handle)
    return Error::success();
  if (found->handle != &AssemblyPass::chooseArchitecture)
    if (Error problem = requireArchitecture(name))
      return problem;
  directiveName = name;
  return (this->*found->handle)(arguments);
}

} // namespace tessera::code
