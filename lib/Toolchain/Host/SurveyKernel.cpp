#include "SurveyKernel.h"

#include "ApiFunctions.h"
#include "Instrument.h"
#include "KernelMemory.h"
#include "KernelSignatures.h"
#include "ObjectFile.h"
#include "tessera/Support/Files.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace tessera::host {
namespace {
using namespace llvm;

bool isExported(const GlobalValue &symbol) {
  return !symbol.isDeclaration() && !symbol.isDiscardableIfUnused() &&
         !symbol.hasAppendingLinkage();
}

using Symbols = SmallSetVector<const GlobalValue *, 8>;

void addSymbolsIn(const User &user, Symbols &symbols) {
  for (const Value *operand : user.operand_values())
    if (const auto *symbol = dyn_cast_or_null<GlobalValue>(operand))
      symbols.insert(symbol);
    else if (const auto *constant = dyn_cast_or_null<Constant>(operand))
      addSymbolsIn(*constant, symbols);
}

/// Those that its code or its initial value names.
Symbols symbolsIn(const GlobalValue &symbol) {
  Symbols symbols;
  addSymbolsIn(symbol, symbols);
  if (const auto *function = dyn_cast<Function>(&symbol))
    for (const Instruction &instruction : instructions(*function))
      addSymbolsIn(instruction, symbols);
  return symbols;
}

Symbols reachedFrom(const GlobalValue &start) {
  Symbols reached;
  reached.insert(&start);
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(symbolsIn(*reached[next]));
  return reached;
}

/// The stack, static data and imports of each symbol.
class NeedFinder {
public:
  const SymbolFacts &needsOf(const GlobalValue &symbol) {
    // A recursive call finds the empty entry.
    const auto [entry, isNew] = needs.try_emplace(&symbol);
    if (!isNew)
      return entry->second;
    const auto *function = dyn_cast<Function>(&symbol);
    SymbolFacts facts;
    if (symbol.isDeclaration()) {
      if (!function || !function->isIntrinsic())
        facts.imports[symbol.getName().str()];
      return entry->second = std::move(facts);
    }
    // The API's own arrays and tables stand for instructions. It may call the kernel's lambdas.
    const bool isApi = function && isApiFunction(*function);
    const StackUse frame = function && !isApi ? frameOf(*function) : StackUse();
    facts.stack = frame;
    if (const auto *variable = dyn_cast<GlobalVariable>(&symbol))
      if (const int64_t bytes = staticBytesOf(*variable))
        facts.staticBytes[demangle(symbol.getName())] = bytes;
    for (const GlobalValue *used : symbolsIn(symbol)) {
      if (isApi && (!isa<Function>(used) || used->isDeclaration()))
        continue;
      const SymbolFacts &other = needsOf(*used);
      facts.stack.raiseTo(frame + other.stack);
      facts.staticBytes.insert(other.staticBytes.begin(), other.staticBytes.end());
      for (const auto &[name, depth] : other.imports)
        facts.imports[name].raiseTo(frame + depth);
    }
    return entry->second = std::move(facts);
  }

private:
  std::map<const GlobalValue *, SymbolFacts> needs;
};

Expected<std::unique_ptr<Module>> moduleOf(Expected<std::string> bitcode, LLVMContext &context) {
  if (!bitcode)
    return bitcode.takeError();
  return parseBitcodeFile({*bitcode, ""}, context);
}

Symbols constructorsOf(const Module &module) {
  const GlobalVariable *list = module.getNamedGlobal("llvm.global_ctors");
  return list ? symbolsIn(*list) : Symbols();
}

/// Like Peano's, the host's optimiser turns most constructors into initial values.
Expected<std::optional<Constructor>> findConstructor(const Module &module, StringRef clang) {
  bool callsApi = false;
  for (const GlobalValue *constructor : constructorsOf(module))
    callsApi |= any_of(reachedFrom(*constructor), [](const GlobalValue *symbol) {
      return isa<Function>(symbol) && isApiFunction(*cast<Function>(symbol));
    });
  if (constructorsOf(module).empty())
    return std::nullopt;
  std::string bitcode;
  raw_string_ostream os(bitcode);
  WriteBitcodeToFile(module, os);
  const ScratchFile input(".bc");
  if (Error error = writeFile(input.path(), bitcode))
    return error;
  LLVMContext context;
  auto optimised = moduleOf(
      outputOfClang(clang, {"-O2", "-Wno-override-module", "-c", "-emit-llvm", input.path()}),
      context);
  if (!optimised)
    return optimised.takeError();
  if (constructorsOf(**optimised).empty())
    return std::nullopt;
  Constructor found{"", !callsApi};
  // What it reads is named before what it sets.
  for (const GlobalValue *symbol : reachedFrom(*constructorsOf(**optimised).front()))
    if (const auto *variable = dyn_cast<GlobalVariable>(symbol);
        variable && variable->hasInitializer() && !variable->isConstant() &&
        !variable->getName().starts_with("_ZGV"))
      found.variable = demangle(variable->getName().split('.').first);
  return found;
}

} // namespace

Error surveyAndPrepareKernel(Module &module, Arch arch, StringRef clang, Reparse reparse) {
  std::optional<Constructor> constructor;
  if (Error error = findConstructor(module, clang).moveInto(constructor))
    return error;
  LLVMContext otherContext;
  std::unique_ptr<Module> described;
  const auto isEntry = [](const Function &function) {
    return isExported(function) && !function.getName().starts_with("_Z");
  };
  if (any_of(module, [&](const Function &next) { return isEntry(next) && hasAmbiguousType(next); }))
    if (Error error = moduleOf(reparse({"-g", "-w"}), otherContext).moveInto(described))
      return error;

  const std::unique_ptr<Module> copy = CloneModule(module);
  for (Function &function : *copy)
    if (!function.isDeclaration() && !isApiFunction(function))
      tidy(function);
  KernelFacts facts;
  NeedFinder finder;
  for (const GlobalObject &symbol : copy->global_objects()) {
    if (!isExported(symbol))
      continue;
    SymbolFacts &entry = facts[symbol.getName().str()] = finder.needsOf(symbol);
    entry.constructor = constructor;
    // Other files cannot know what it holds.
    if (isa<GlobalVariable>(symbol))
      entry.staticBytes[demangle(symbol.getName())] =
          leastBytesOf(symbol.getValueType(), copy->getDataLayout());
    const auto *function = dyn_cast<Function>(&symbol);
    if (!function || !isEntry(*function))
      continue;
    const Function *twin = described ? described->getFunction(symbol.getName()) : nullptr;
    entry.signature = signatureOf(*function, twin);
    Function &original = *module.getFunction(symbol.getName());
    if (twin)
      narrowLongParameters(original, *twin);
    if (!original.hasSection())
      original.setSection((kEntrySectionPrefix + symbol.getName()).str());
  }
  prepareKernel(module, arch);
  embedBufferInModule(module, {encodeFacts(facts), ""}, kFactsSection);
  return Error::success();
}

} // namespace tessera::host
