// xrt::elf, and the classes that wrap one.
#include "Failure.h"
#include "Files.h"
#include "tessera/Support/Files.h"
#include "xrt/experimental/xrt_module.h"
#include "xrt/xrt_aie.h"

#include "llvm/Object/ELF.h"

#include <istream>
#include <iterator>

namespace tessera::runtime {

struct ElfKernelPart {
  const ElfKernel &kernel;
  std::shared_ptr<const ElfFile> file;
};

namespace {

std::optional<Uuid> uidIn(llvm::StringRef bytes, const std::string &what) {
  const auto file = valueOf(llvm::object::ELF32LEFile::create(bytes), what);
  for (const auto &section : valueOf(file.sections(), what)) {
    if (valueOf(file.getSectionName(section), what) != ".note.xrt.UID")
      continue;
    Uuid uid{};
    llvm::copy(valueOf(file.getSectionContents(section), what).take_back(uid.size()), uid.begin());
    return uid;
  }
  return std::nullopt;
}

std::shared_ptr<ElfFile> parseElf(llvm::StringRef bytes, const std::string &name) {
  const std::string what = "cannot load " + name + ": ";
  auto file = std::make_shared<ElfFile>(name);
  if (elfKindOf(bytes) == ElfKind::Full)
    file->content = valueOf(readFullElf(bytes), what);
  else
    file->content = valueOf(readInstructionElf(bytes), what);
  // The copy is aligned, as LLVM's reader needs.
  file->uid = uidIn(bytes.str(), what);
  return file;
}

} // namespace
} // namespace tessera::runtime

using namespace tessera;
using namespace tessera::runtime;

namespace xrt {

elf::elf(const std::string &filename)
    : handle(parseElf(valueOf(readFile(filename))->getBuffer(), "'" + filename + "'")) {}

elf::elf(const std::string_view &bytes) : handle(parseElf(bytes, "the ELF")) {}

elf::elf(std::istream &stream)
    : handle(parseElf(std::string(std::istreambuf_iterator<char>(stream), {}), "the ELF")) {}

elf::elf(const void *data, size_t size)
    : elf(std::string_view(static_cast<const char *>(data), size)) {}

bool elf::is_full_elf() const { return std::holds_alternative<FullElf>(stateOf(*this).content); }

uuid elf::get_cfg_uuid() const {
  const ElfFile &file = stateOf(*this);
  if (!file.uid)
    fail("{0} has no UID note", file.name);
  return file.uid->data();
}

uint32_t elf::get_partition_size() const {
  const ElfFile &file = stateOf(*this);
  if (!is_full_elf())
    fail("{0} holds only instructions, so it has no partition; its xclbin has", file.name);
  return std::get<FullElf>(file.content).columns;
}

std::vector<elf::kernel> elf::get_kernels() const {
  std::vector<kernel> kernels;
  if (const auto *full = std::get_if<FullElf>(&stateOf(*this).content))
    for (const ElfKernel &described : full->kernels)
      kernels.emplace_back(std::make_shared<ElfKernelPart>(described, get_handle()));
  return kernels;
}

std::string elf::kernel::get_name() const { return stateOf(*this).kernel.name; }
size_t elf::kernel::get_num_args() const { return stateOf(*this).kernel.buffers; }

elf::kernel::data_type elf::kernel::get_arg_data_type(size_t index) const {
  if (index >= get_num_args())
    fail<std::out_of_range>("kernel '{0}' has no argument {1}; it takes {2}", get_name(), index,
                            get_num_args());
  return data_type::global;
}

std::vector<elf::kernel::instance> elf::kernel::get_instances() const {
  std::vector<instance> instances;
  for (const ControlCode &sequence : stateOf(*this).kernel.sequences)
    instances.emplace_back(std::make_shared<const std::string>(sequence.name));
  return instances;
}

std::string elf::kernel::instance::get_name() const { return stateOf(*this); }

module::module(const elf &file) :handle(sharedStateOf(file)) {}

hw_context module::get_hw_context() const { return {}; }

void aie::program::valid_or_error() { stateOf(*this); }
aie::program::size_type aie::program::get_partition_size() const {
  return elf::get_partition_size();
}

} // namespace xrt
