#include "ObjectFile.h"

#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Support/Error.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/TargetParser/Host.h"

namespace tessera::host {
namespace {
using namespace llvm;

/// The name that a function had when it was compiled, or nothing.
StringRef compiledNameOf(const object::SymbolRef &symbol) {
  const auto section = expectedToOptional(symbol.getSection());
  if (!section || *section == symbol.getObject()->section_end())
    return "";
  StringRef name = expectedToOptional((*section)->getName()).value_or("");
  return name.consume_front(kEntrySectionPrefix) ? name : "";
}

Error addObject(MemoryBufferRef content, KernelObject &kernel) {
  auto object = object::ObjectFile::createELFObjectFile(content);
  if (!object)
    return object.takeError();
  if ((*object)->getArch() != Triple(sys::getProcessTriple()).getArch())
    return makeError("it holds code for another machine, and the simulator runs only code for the "
                     "host; give the kernel's source, or compile it with `tessera cc`");
  StringRef prefix;
  SmallVector<std::pair<StringRef, StringRef>> namesThenAndNow;
  for (const object::SymbolRef symbol : (*object)->symbols()) {
    const uint32_t flags = expectedToOptional(symbol.getFlags()).value_or(0);
    if (!(flags & symbol.SF_Global) || (flags & symbol.SF_Undefined))
      continue;
    const StringRef name = expectedToOptional(symbol.getName()).value_or("");
    kernel.definedSymbols.insert(name);
    namesThenAndNow.emplace_back(compiledNameOf(symbol), name);
    if (name.contains(kBuiltForSymbol))
      prefix = name.split(kBuiltForSymbol).first;
  }
  StringRef traits;
  KernelFacts facts;
  for (const object::SectionRef section : (*object)->sections()) {
    const std::optional<StringRef> name = expectedToOptional(section.getName());
    if (name == kFactsSection)
      decodeFacts(expectedToOptional(section.getContents()).value_or(""), prefix, facts);
    else if (name == kTraitsSection)
      traits = expectedToOptional(section.getContents()).value_or("");
  }
  for (const auto &[then, now] : namesThenAndNow) {
    auto known = facts.find((prefix + then).str());
    if (known == facts.end())
      known = facts.find(now);
    if (known != facts.end())
      kernel.facts.try_emplace(now.str(), known->second);
  }
  kernel.traits.addObject(traits);
  return Error::success();
}

Error addArchive(MemoryBufferRef content, KernelObject &kernel) {
  auto archive = object::Archive::create(content);
  if (!archive)
    return archive.takeError();
  if ((*archive)->isThin())
    return makeError("it is a thin archive; make one that holds its members");
  Error unread = Error::success();
  for (const object::Archive::Child &member : (*archive)->children(unread)) {
    auto bytes = member.getMemoryBufferRef();
    if (Error error = bytes ? addObject(*bytes, kernel) : bytes.takeError())
      return error;
  }
  return unread;
}

} // namespace

bool isObjectOrArchive(llvm::StringRef content) {
  return content.starts_with(ELF::ElfMagic) || identify_magic(content) == file_magic::archive;
}

llvm::Error readObjectOrArchive(llvm::MemoryBufferRef content, KernelObject &kernel) {
  const bool isArchive = identify_magic(content.getBuffer()) == file_magic::archive;
  return isArchive ? addArchive(content, kernel) : addObject(content, kernel);
}

} // namespace tessera::host
