#include "tessera/Isa/Listing.h"

#include "Expression.h"
#include "tessera/Isa/Bundle.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <map>

using namespace llvm;

namespace tessera::code {
namespace {

constexpr size_t kBytesPerDataLine = 16;

class Lister {
public:
  Lister(const CoreCode &code, raw_ostream &os)
      : code(code), set(*InstructionSet::of(code.arch)), os(os) {
    for (const Symbol &symbol : code.symbols)
      symbols.emplace(symbol.address, &symbol);
  }

  void print() {
    os << ".arch " << nameOf(code.arch).lower() << '\n';
    printText();
    for (const CoreCode::Data &data : code.data) {
      os << formatv("\n.data {0:x}\n", data.address);
      printData(data);
    }
  }

private:
  /// Returns the bytes up to the next symbol.
  size_t printLabels(uint32_t address) {
    const auto [first, next] = symbols.equal_range(address);
    for (const auto &[at, symbol] : make_range(first, next)) {
      // Local symbols may share a name, and a name may hold any bytes.
      if (symbol->name.empty() || leadingName(symbol->name) != symbol->name ||
          !printed.insert(symbol->name).second) {
        os << "// ";
        os.write_escaped(symbol->name) << ":\n";
        continue;
      }
      if (symbol->kind == Symbol::Kind::Function)
        os << "\n.globl " << symbol->name << '\n';
      os << symbol->name << ":\n";
    }
    return next == symbols.end() ? SIZE_MAX : next->first - address;
  }

  void printBytes(ArrayRef<uint8_t> bytes) {
    os << ".byte ";
    interleaveComma(bytes, os, [&](uint8_t byte) { os << format_hex(byte, 4); });
    os << '\n';
  }

  void printBundle(const Bundle &bundle) {
    os << textOf(set, bundle);
    for (const Instruction &instruction : bundle.instructions) {
      if (instruction.form->mnemonic == "movxm")
        if (const auto found = symbols.find(instruction.valueOf("i"));
            found != symbols.end() && found->second->kind == Symbol::Kind::Data)
          (os << "  // ").write_escaped(found->second->name);
      if (const std::optional<uint32_t> target = targetOf(instruction)) {
        os << formatv("  // {0:x-4}", *target);
        if (const Symbol *function = functionAt(code.symbols, *target)) {
          (os << ' ').write_escaped(function->name);
          if (*target != function->address)
            os << formatv("+{0:x}", *target - function->address);
        }
      }
    }
    os << '\n';
  }

  void printText() {
    // Where code cannot fall through, filler may follow up to the next aligned address. Read as a
    // bundle, it could swallow the start of the next function.
    int untilEnd = -1;
    uint32_t fillerEnd = 0;
    for (uint32_t address = 0; address < code.text.size();) {
      ArrayRef<uint8_t> rest = ArrayRef(code.text).drop_front(address);
      rest = rest.take_front(printLabels(address));
      if (address < fillerEnd)
        rest = rest.take_front(fillerEnd - address);
      const std::optional<Bundle> bundle = decode(set, rest);
      rest = rest.take_front(bundle ? bundle->bytes() : 2);
      os << formatv("  /* {0:x-4} {1,32} */  ", address,
                    toHex(to_vector(reverse(rest)), /*LowerCase=*/true));
      bundle ? printBundle(*bundle) : printBytes(rest);
      address += rest.size();
      if (bundle && bundle->alwaysLeaves())
        untilEnd = kDelaySlots;
      else if (!bundle || --untilEnd == 0)
        fillerEnd = alignTo(address, kMaxBundleBytes);
    }
  }

  void printData(const CoreCode::Data &data) {
    for (size_t offset = 0; offset < data.bytes.size();) {
      const ArrayRef<uint8_t> rest =
          ArrayRef(data.bytes).drop_front(offset).take_front(printLabels(data.address + offset));
      const size_t zeros = rest.take_while([](uint8_t byte) { return byte == 0; }).size();
      os << formatv("  /* {0:x-} */  ", data.address + offset);
      if (zeros > kBytesPerDataLine)
        os << ".zero " << zeros << '\n';
      else
        printBytes(rest.take_front(kBytesPerDataLine));
      offset += std::max(zeros, std::min(rest.size(), kBytesPerDataLine));
    }
  }

  const CoreCode &code;
  const InstructionSet &set;
  raw_ostream &os;
  std::multimap<uint32_t, const Symbol *> symbols;
  StringSet<> printed;
};

/// How many bytes from the start are bundles, and how many bundles those are. Both are 0 if the
/// text stops being code early, since a few bundles of almost any bytes decode.
std::pair<size_t, int> fitOf(Arch arch, ArrayRef<uint8_t> text) {
  constexpr size_t kEnough = 256;
  constexpr size_t kPaddingBytes = 16;
  size_t bytes = 0;
  int bundles = 0;
  for (; bytes < kEnough; ++bundles) {
    const std::optional<Bundle> bundle = decode(*InstructionSet::of(arch), text.drop_front(bytes));
    if (!bundle)
      break;
    bytes += bundle->bytes();
  }
  if (bytes < kEnough && bytes + kPaddingBytes < text.size())
    return {};
  return {std::min(bytes, kEnough), bundles};
}

} // namespace

void printListing(const CoreCode &code, raw_ostream &os) { Lister(code, os).print(); }

std::optional<Arch> architectureOf(ArrayRef<uint8_t> text) {
  const auto older = fitOf(Arch::AIE2, text);
  const auto newer = fitOf(Arch::AIE2P, text);
  if (older == newer)
    return std::nullopt;
  return older > newer ? Arch::AIE2 : Arch::AIE2P;
}

} // namespace tessera::code
