#include "StackNeed.h"

#include "tessera/Support/Error.h"

#include "llvm/Support/DataExtractor.h"

#include <map>

using namespace llvm;
using namespace llvm::ELF;

namespace tessera {
namespace {

struct Function {
  StringRef name;
  std::optional<uint32_t> frameBytes;
  std::vector<Function *> callees;

  enum class Visit : uint8_t { No, Open, Done } visit = Visit::No;
  uint64_t depthBytes = 0;
  const Function *deepestCallee = nullptr;
};

/// By address.
using Functions = std::map<uint32_t, Function>;

bool isCode(const ElfContents &elf, uint32_t section) {
  return elf.section(section) && (elf.section(section)->sh_flags & SHF_EXECINSTR);
}

/// The entry point is in assembly, and its label may have no type.
Functions findFunctions(const ElfContents &elf) {
  Functions functions;
  for (const ElfContents::Section &table : elf.sections)
    for (const ElfContents::Symbol &symbol : table.symbols) {
      bool isEntry = symbol.isExternal() && symbol.st_value == elf.header.e_entry;
      if (!isCode(elf, symbol.st_shndx) || (symbol.getType() != STT_FUNC && !isEntry))
        continue;
      Function &function = functions[symbol.st_value];
      if (function.name.empty() || symbol.st_size)
        function.name = symbol.name;
    }
  return functions;
}

/// Each entry is a function's address and its frame's size.
Error readFrames(StringRef bytes, Functions &functions) {
  DataExtractor entries(bytes, /*IsLittleEndian=*/true, sizeof(uint32_t));
  DataExtractor::Cursor cursor(0);
  while (cursor && !entries.eof(cursor)) {
    uint32_t address = entries.getU32(cursor);
    uint64_t frame = entries.getULEB128(cursor);
    functions[address].frameBytes = std::min<uint64_t>(frame, UINT32_MAX);
  }
  if (Error problem = cursor.takeError())
    return makeError("the ELF file's .stack_sizes is corrupt: {0}", toString(std::move(problem)));
  return Error::success();
}

/// Code that names another function is taken to call it. Returns whether any calls are recorded.
bool readCalls(const ElfContents &elf, Functions &functions) {
  bool hasRelocations = false;
  for (const ElfContents::Section &table : elf.sections) {
    if (table.relocations.empty() || !isCode(elf, table.sh_info))
      continue;
    hasRelocations = true;
    for (const auto &entry : table.relocations) {
      const ElfContents::Symbol *symbol = elf.symbol(table, entry.getSymbol(false));
      if (!symbol || !isCode(elf, symbol->st_shndx))
        continue;
      // Static functions and branch targets are both named by their section and an offset.
      bool byOffset = symbol->getType() == STT_SECTION;
      auto callee = functions.find(symbol->st_value + (byOffset ? entry.r_addend : 0));
      auto caller = functions.upper_bound(entry.r_offset);
      if (callee == functions.end() || caller == functions.begin())
        continue;
      if (--caller != callee || symbol->getType() == STT_FUNC)
        caller->second.callees.push_back(&callee->second);
    }
  }
  return hasRelocations;
}

/// Depth first, with a stack of its own, since the file sets the depth.
void measureFrom(Function &root, StackNeed &need) {
  std::vector<std::pair<Function *, size_t>> path{{&root, 0}};
  while (!path.empty()) {
    auto &[function, next] = path.back();
    function->visit = Function::Visit::Open;
    if (next == function->callees.size()) {
      function->depthBytes += function->frameBytes.value_or(0);
      function->visit = Function::Visit::Done;
      path.pop_back();
      continue;
    }
    Function *callee = function->callees[next];
    if (callee->visit == Function::Visit::No) {
      path.emplace_back(callee, 0);
      continue;
    }
    ++next;
    if (callee->visit == Function::Visit::Open) {
      need.recursiveFunction = callee->name;
    } else if (callee->depthBytes > function->depthBytes) {
      function->depthBytes = callee->depthBytes;
      function->deepestCallee = callee;
    }
  }
}

} // namespace

Expected<std::optional<StackNeed>> measureStack(const ElfContents &elf) {
  const ElfContents::Section *sizes = elf.section(".stack_sizes");
  if (!sizes || sizes->bytes.empty())
    return std::nullopt;
  Functions functions = findFunctions(elf);
  if (Error problem = readFrames(sizes->bytes, functions))
    return problem;
  bool hasCalls = readCalls(elf, functions);

  // Constructors and functions called through pointers have no caller here, so any may be the root.
  StackNeed need;
  const Function *deepest = nullptr;
  for (auto &[address, function] : functions) {
    if (function.visit == Function::Visit::No)
      measureFrom(function, need);
    if (!deepest || function.depthBytes > deepest->depthBytes)
      deepest = &function;
  }
  need.bytes = deepest->depthBytes;
  // The entry point only sets the stack pointer; the function that it calls runs `main`.
  auto entry = functions.find(elf.header.e_entry);
  need.includesStartUp = hasCalls && entry != functions.end() && deepest == &entry->second &&
                         deepest->deepestCallee && deepest->deepestCallee->frameBytes;
  for (const Function *link = deepest; link; link = link->deepestCallee)
    need.chain.push_back(link->name.str());
  return need;
}

} // namespace tessera
