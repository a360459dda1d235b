#include "tessera/Toolchain/Host/KernelFacts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace json = llvm::json;

namespace tessera::host {

constexpr int kFactsVersion = 1;

static json::Value toJSON(const PassedValue &value) {
  return json::Object{
      {"kind", static_cast<int>(value.kind)}, {"bits", value.bits}, {"used", value.isUsed}};
}

static bool fromJSON(const json::Value &source, PassedValue &value, json::Path path) {
  json::ObjectMapper fields(source, path);
  int kind = 0;
  const bool isWhole = fields && fields.map("kind", kind) && fields.map("bits", value.bits) &&
                       fields.map("used", value.isUsed);
  value.kind = static_cast<PassedValue::Kind>(kind);
  return isWhole;
}

static json::Value toJSON(const Signature &signature) {
  return json::Object{{"result", signature.result}, {"parameters", signature.parameters}};
}

static bool fromJSON(const json::Value &source, Signature &signature, json::Path path) {
  json::ObjectMapper fields(source, path);
  return fields && fields.map("result", signature.result) &&
         fields.map("parameters", signature.parameters);
}

static json::Value toJSON(const StackUse &use) {
  return json::Object{{"certain", use.certain}, {"likely", use.likely}};
}

static bool fromJSON(const json::Value &source, StackUse &use, json::Path path) {
  json::ObjectMapper fields(source, path);
  return fields && fields.map("certain", use.certain) && fields.map("likely", use.likely);
}

static json::Value toJSON(const Constructor &constructor) {
  return json::Object{{"variable", constructor.variable}, {"certain", constructor.isCertain}};
}

static bool fromJSON(const json::Value &source, Constructor &constructor, json::Path path) {
  json::ObjectMapper fields(source, path);
  return fields && fields.map("variable", constructor.variable) &&
         fields.map("certain", constructor.isCertain);
}

template <typename Map>
static json::Value objectOf(const Map &map) {
  json::Object object;
  for (const auto &[name, value] : map)
    object[name] = value;
  return object;
}

static json::Value toJSON(const SymbolFacts &facts) {
  return json::Object{{"signature", json::toJSON(facts.signature)},
                      {"stack", facts.stack},
                      {"static", objectOf(facts.staticBytes)},
                      {"imports", objectOf(facts.imports)},
                      {"constructor", json::toJSON(facts.constructor)}};
}

static bool fromJSON(const json::Value &source, SymbolFacts &facts, json::Path path) {
  json::ObjectMapper fields(source, path);
  return fields && fields.map("signature", facts.signature) && fields.map("stack", facts.stack) &&
         fields.map("static", facts.staticBytes) && fields.map("imports", facts.imports) &&
         fields.map("constructor", facts.constructor);
}

std::string encodeFacts(const KernelFacts &facts) {
  return llvm::formatv(
      "{0}\n", json::Value(json::Object{{"version", kFactsVersion}, {"symbols", objectOf(facts)}}));
}

void decodeFacts(llvm::StringRef section, llvm::StringRef prefix, KernelFacts &facts) {
  for (const llvm::StringRef line : llvm::split(section, '\n')) {
    const auto record = llvm::expectedToOptional(json::parse(line.ltrim('\0')));
    if (!record)
      continue;
    json::Path::Root root;
    json::ObjectMapper fields(*record, root);
    int version = 0;
    std::map<std::string, SymbolFacts> symbols;
    if (fields && fields.map("version", version) && version == kFactsVersion &&
        fields.map("symbols", symbols))
      for (auto &[name, symbol] : symbols)
        facts.try_emplace(prefix.str() + name, std::move(symbol));
  }
}

static const SymbolFacts &link(llvm::StringRef symbol, llvm::ArrayRef<const KernelFacts *> files,
                               KernelFacts &linked) {
  // A recursive call finds the empty entry.
  const auto [entry, isNew] = linked.try_emplace(symbol.str());
  const auto *file =
      llvm::find_if(files, [&](const KernelFacts *facts) { return facts->contains(symbol); });
  if (!isNew || file == files.end())
    return entry->second;
  SymbolFacts facts = (*file)->find(symbol)->second;
  for (const auto &[name, depth] : facts.imports) {
    const SymbolFacts &imported = link(name, files, linked);
    facts.stack.raiseTo(depth + imported.stack);
    facts.staticBytes.insert(imported.staticBytes.begin(), imported.staticBytes.end());
    if (!facts.constructor)
      facts.constructor = imported.constructor;
  }
  return entry->second = std::move(facts);
}

SymbolFacts linkedFactsOf(llvm::StringRef symbol, llvm::ArrayRef<const KernelFacts *> files) {
  KernelFacts linked;
  return link(symbol, files, linked);
}

} // namespace tessera::host
