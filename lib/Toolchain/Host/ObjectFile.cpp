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

Error addObject(MemoryBufferRef content, KernelObject &kernel) {
  auto object = object::ObjectFile::createELFObjectFile(content);
  if (!object)
    return object.takeError();
  if ((*object)->getArch() != Triple(sys::getProcessTriple()).getArch())
    return makeError("it holds code for another machine, and the simulator runs only code for the "
                     "host; give the kernel's source, or compile it with `tessera cc`");
  StringRef prefix;
  for (const object::SymbolRef symbol : (*object)->symbols()) {
    const uint32_t flags = expectedToOptional(symbol.getFlags()).value_or(0);
    if (!(flags & symbol.SF_Global) || (flags & symbol.SF_Undefined))
      continue;
    const StringRef name = expectedToOptional(symbol.getName()).value_or("");
    kernel.definedSymbols.insert(name);
    if (name.contains(kBuiltForSymbol))
      prefix = name.split(kBuiltForSymbol).first;
  }
  StringRef traits;
  for (const object::SectionRef section : (*object)->sections()) {
    const std::optional<StringRef> name = expectedToOptional(section.getName());
    if (name == kFactsSection)
      decodeFacts(expectedToOptional(section.getContents()).value_or(""), prefix, kernel.facts);
    else if (name == kTraitsSection)
      traits = expectedToOptional(section.getContents()).value_or("");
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
