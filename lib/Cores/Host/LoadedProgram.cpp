#include "tessera/Cores/Host/LoadedProgram.h"

#include "tessera/Cores/Host/Abi.h"
#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Support/Error.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MemoryBuffer.h"

#include <bit>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tessera::host {
namespace {

llvm::Error damaged() {
  return makeError("the compiled program is damaged; empty the cache folder and run again");
}

/// A shared object's bytes, to be changed before they are loaded.
class Image {
public:
  explicit Image(llvm::StringRef original) : bytes(original) {}

  /// Empty if the range does not lie in the file.
  template <typename T>
  llvm::MutableArrayRef<T> arrayAt(uint64_t offset, uint64_t sizeBytes) {
    if (offset > bytes.size() || sizeBytes > bytes.size() - offset || offset % alignof(T) != 0)
      return {};
    return {reinterpret_cast<T *>(bytes.data() + offset), sizeBytes / sizeof(T)};
  }
  template <typename T>
  llvm::MutableArrayRef<T> contentsOf(const Elf64_Shdr &section) {
    return arrayAt<T>(section.sh_offset, section.sh_size);
  }
  llvm::ArrayRef<Elf64_Shdr> sections() {
    const auto header = arrayAt<Elf64_Ehdr>(0, sizeof(Elf64_Ehdr));
    if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0)
      return {};
    return arrayAt<Elf64_Shdr>(header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
  }
  /// The table's link to its names is in range.
  llvm::StringRef nameOf(const Elf64_Sym &symbol, const Elf64_Shdr &table) {
    const auto names = contentsOf<char>(sections()[table.sh_link]);
    return llvm::StringRef(names.data(), names.size()).substr(symbol.st_name).split('\0').first;
  }

  std::string bytes;
};

/// Turns imports into local, absolute symbols, which the dynamic linker takes without a search. So
/// a buffer may have any name, even one that the C library uses.
llvm::Error bindImports(Image &image, const Elf64_Shdr &table, LoadedProgram::Resolver resolve) {
  if (table.sh_link >= image.sections().size())
    return damaged();
  for (Elf64_Sym &symbol : image.contentsOf<Elf64_Sym>(table)) {
    if (symbol.st_shndx != SHN_UNDEF || symbol.st_name == 0)
      continue;
    const llvm::StringRef name = image.nameOf(symbol, table);
    if (void *address = resolve(name)) {
      symbol.st_info = ELF64_ST_INFO(STB_LOCAL, STT_NOTYPE);
      symbol.st_shndx = SHN_ABS;
      symbol.st_value = reinterpret_cast<uintptr_t>(address);
    } else if (name.starts_with(kAbiPrefix)) {
      return makeError("the program needs '{0}', so another version of Tessera compiled it; "
                       "compile it again",
                       name);
    }
  }
  return llvm::Error::success();
}

/// Constructors are core code: they may crash or wait, so they belong on the core's fiber.
void hideConstructors(Image &image, const Elf64_Shdr &dynamic) {
  for (Elf64_Dyn &entry : image.contentsOf<Elf64_Dyn>(dynamic))
    if (entry.d_tag == DT_INIT_ARRAYSZ || entry.d_tag == DT_FINI_ARRAYSZ)
      entry.d_un.d_val = 0;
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
  Image image(original);
  if (image.sections().empty())
    return damaged();
  Elf64_Shdr constructors = {};
  for (const Elf64_Shdr &section : image.sections()) {
    if (section.sh_type == SHT_INIT_ARRAY)
      constructors = section;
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
  if (program->file < 0 || write(program->file, image.bytes.data(), image.bytes.size()) !=
                               static_cast<ssize_t>(image.bytes.size()))
    return makeError("cannot copy the program: {0}", std::strerror(errno));
  const std::string path = "/proc/self/fd/" + std::to_string(program->file);
  program->handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!program->handle)
    return explainLoadFailure(dlerror());

  link_map *map = nullptr;
  program->entryPoint =
      reinterpret_cast<Function>(dlsym(program->handle, kEntrySymbol.str().c_str()));
  if (!program->entryPoint ||
      dlinfo(program->handle, RTLD_DI_LINKMAP, static_cast<void *>(&map)) != 0)
    return damaged();
  program->base = map->l_addr;
  for (const Elf64_Shdr &section : image.sections())
    if ((section.sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_TLS)) == (SHF_ALLOC | SHF_WRITE))
      program->writable.emplace_back(std::bit_cast<const uint8_t *>(map->l_addr + section.sh_addr),
                                     section.sh_size);
  program->staticConstructors = {
      std::bit_cast<const Function *>(map->l_addr + constructors.sh_addr),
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
  Image image(content ? (*content)->getBuffer() : "");
  const auto sections = image.sections();
  const auto *table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
  if (table == sections.end() || table->sh_link >= sections.size())
    return "";
  const auto symbols = image.contentsOf<Elf64_Sym>(*table);
  for (const void *address : addresses) {
    const uintptr_t offset = std::bit_cast<uintptr_t>(address) - base;
    for (const Elf64_Sym &symbol : symbols)
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && offset - symbol.st_value < symbol.st_size) {
        // A function that was specialised has a suffix.
        const llvm::StringRef name = image.nameOf(symbol, *table);
        return name == kEntrySymbol ? "" : llvm::demangle(name.split('.').first);
      }
  }
  return "";
}

} // namespace tessera::host
