#include "tessera/Cores/Host/LoadedProgram.h"

#include "tessera/Cores/Host/Abi.h"
#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Formats/ElfReader.h"
#include "tessera/Support/Error.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MemoryBuffer.h"

#include <bit>
#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tessera::host {
namespace {
using namespace llvm::ELF;

llvm::Error damaged() {
  return makeError("the compiled program is damaged; empty the cache folder and run again");
}

/// `section` points into `image`.
template <typename Record>
void replaceRecord(std::string &image, const HostElf::Section &section, size_t index,
                   const Record &record) {
  std::memcpy(image.data() + section.sh_offset + index * sizeof(Record), &record, sizeof(Record));
}

/// Turns imports into local, absolute symbols, which the dynamic linker takes without a search. So
/// a buffer may have any name, even one that the C library uses.
llvm::Error bindImports(std::string &image, const HostElf::Section &table,
                        LoadedProgram::Resolver resolve) {
  for (const auto [index, symbol] : llvm::enumerate(table.symbols)) {
    if (!symbol.isUndefined() || symbol.name.empty())
      continue;
    if (void *address = resolve(symbol.name)) {
      HostElf::Types::Sym bound = static_cast<const HostElf::Types::Sym &>(symbol);
      bound.setBindingAndType(STB_LOCAL, STT_NOTYPE);
      bound.st_shndx = SHN_ABS;
      bound.st_value = reinterpret_cast<uintptr_t>(address);
      replaceRecord(image, table, index, bound);
    } else if (symbol.name.starts_with(kAbiPrefix)) {
      return makeError("the program needs '{0}', so another version of Tessera compiled it; "
                       "compile it again",
                       symbol.name);
    }
  }
  return llvm::Error::success();
}

/// Constructors are core code: they may crash or wait, so they belong on the core's fiber.
void hideConstructors(std::string &image, const HostElf::Section &dynamic) {
  for (size_t index = 0; index < dynamic.bytes.size() / sizeof(Elf64_Dyn); ++index) {
    Elf64_Dyn entry{};
    std::memcpy(&entry, dynamic.bytes.data() + index * sizeof(entry), sizeof(entry));
    if (entry.d_tag == DT_INIT_ARRAYSZ || entry.d_tag == DT_FINI_ARRAYSZ)
      replaceRecord(image, dynamic, index, Elf64_Dyn{entry.d_tag, {0}});
  }
}

llvm::Error explainLoadFailure(llvm::StringRef message) {
  const llvm::StringRef symbol = message.split("undefined symbol: ").second;
  if (symbol.empty())
    return makeError("cannot load the program: {0}", message);
  return makeError("a kernel uses '{0}', which is neither defined by a kernel nor a buffer that "
                   "this core can reach",
                   llvm::demangle(symbol));
}

} // namespace

llvm::Expected<std::unique_ptr<LoadedProgram>> LoadedProgram::load(llvm::StringRef original,
                                                                   Resolver resolve) {
  std::string image = original.str();
  const std::optional<HostElf> elf = llvm::expectedToOptional(HostElf::read(image));
  if (!elf || elf->sections.empty())
    return damaged();
  HostElf::Types::Shdr constructors = {};
  for (const HostElf::Section &section : elf->sections) {
    if (section.sh_type == SHT_INIT_ARRAY)
      constructors = static_cast<const HostElf::Types::Shdr &>(section);
    else if (section.sh_type == SHT_DYNAMIC)
      hideConstructors(image, section);
    else if (section.sh_type == SHT_DYNSYM)
      if (llvm::Error error = bindImports(image, section, resolve))
        return error;
  }

  // The file stays open as long as the copy is loaded: dlopen knows objects by their path, and
  // would take a new file with the same descriptor for this one.
  std::unique_ptr<LoadedProgram> program(new LoadedProgram);
  program->file = memfd_create("tessera-core", MFD_CLOEXEC);
  if (program->file < 0 ||
      write(program->file, image.data(), image.size()) != static_cast<ssize_t>(image.size()))
    return makeError("cannot copy the program: {0}", std::strerror(errno));
  const std::string path = "/proc/self/fd/" + std::to_string(program->file);
  program->handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!program->handle)
    return explainLoadFailure(dlerror());

  program->entryPoint =
      reinterpret_cast<Function>(dlsym(program->handle, kEntrySymbol.str().c_str()));
  Dl_info loaded{};
  if (!program->entryPoint || !dladdr(reinterpret_cast<void *>(program->entryPoint), &loaded))
    return damaged();
  program->base = std::bit_cast<uintptr_t>(loaded.dli_fbase);
  for (const HostElf::Section &section : elf->sections)
    if ((section.sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_TLS)) == (SHF_ALLOC | SHF_WRITE))
      program->writable.emplace_back(
          std::bit_cast<const uint8_t *>(program->base + section.sh_addr), section.sh_size.value());
  program->staticConstructors = {
      std::bit_cast<const Function *>(program->base + constructors.sh_addr),
      constructors.sh_size / sizeof(Function)};
  return program;
}

LoadedProgram::~LoadedProgram() {
  if (handle)
    dlclose(handle);
  if (file >= 0)
    close(file);
}

std::string LoadedProgram::functionAt(llvm::ArrayRef<const void *> addresses) const {
  auto content = llvm::MemoryBuffer::getOpenFile(file, "", -1);
  const std::optional<HostElf> elf =
      llvm::expectedToOptional(HostElf::read(content ? (*content)->getBuffer() : ""));
  const HostElf::Section *table = elf ? elf->section(".symtab") : nullptr;
  if (!table)
    return "";
  for (const void *address : addresses) {
    const uintptr_t offset = std::bit_cast<uintptr_t>(address) - base;
    // A function that was specialised has a suffix.
    for (const HostElf::Symbol &symbol : table->symbols)
      if (symbol.getType() == STT_FUNC && offset - symbol.st_value < symbol.st_size)
        return symbol.name == kEntrySymbol ? "" : llvm::demangle(symbol.name.split('.').first);
  }
  return "";
}

} // namespace tessera::host
