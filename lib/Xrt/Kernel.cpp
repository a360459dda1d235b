#include "Kernel.h"

#include "Failure.h"
#include "tessera/Program/ReadProgram.h"
#include "xrt/experimental/xrt_ext.h"

#include "llvm/ADT/StringExtras.h"

namespace tessera::runtime {
namespace {

[[noreturn]] void failToFind(const std::string &file, const std::string &name,
                             llvm::ArrayRef<std::string> names) {
  fail("{0} has no kernel '{1}'; it has {2}", file, name,
       names.empty() ? "none" : "'" + llvm::join(names, "', '") + "'");
}

/// A name may end in the instance, as "kernel:instance" or "kernel:{instance}".
Kernel findInXclbin(const xrt::hw_context &context, const std::string &name) {
  const XclbinFile &file = stateOf(stateOf(context).xclbin);
  const auto [own, instance] = llvm::StringRef(name).split(':');
  std::vector<std::string> names;
  for (const XclbinKernel &kernel : file.content.kernels) {
    const XclbinPdi *pdi = file.content.pdiOf(kernel);
    if (!pdi || kernel.arguments.size() < XclbinKernel::kLeadingArguments)
      continue;
    // Until June 2024 the instructions came first, with no opcode before them.
    const size_t leading = XclbinKernel::kLeadingArguments - kernel.arguments[0].memory.has_value();
    if (kernel.name == own && (instance.empty() || instance.trim("{}") == kernel.instance))
      return {context, &stateOf(context).designs.front(), kernel.name, kernel.arguments,
              leading, imageOf(file.content, *pdi)};
    names.push_back(kernel.name);
  }
  failToFind(file.name, name, names);
}

/// The device's name is enough if it has one sequence.
Kernel findInFullElf(const xrt::hw_context &context, const std::string &name) {
  std::list<Design> &designs = stateOf(context).designs;
  std::vector<std::pair<Design *, const Sequence *>> sequences;
  std::vector<SequenceName> names;
  std::vector<std::string> listed;
  for (Design &design : designs)
    for (const Sequence &sequence : design.program.sequences) {
      sequences.emplace_back(&design, &sequence);
      listed.push_back(names.emplace_back(sequence.name).str());
    }
  const auto [device, own] = llvm::StringRef(name).split(':');
  const std::vector<size_t> matches = bestMatches(names, {device.str(), own.str()});
  if (matches.size() != 1)
    failToFind(designs.size() == 1 ? designs.front().elf->name : "the context", name, listed);
  const auto [design, sequence] = sequences[matches.front()];
  Kernel found{context, design, sequence->name.str(), {}, 0, {}, {context.get_handle(), sequence}};
  const std::vector<ElfKernel> &kernels = std::get<FullElf>(design->elf->content).kernels;
  const int buffers = std::ranges::find(kernels, sequence->name.device, &ElfKernel::name)->buffers;
  for (int index = 0; index < buffers; ++index)
    found.arguments.push_back({.name = "argv" + std::to_string(index),
                               .offset = std::to_string(index * sizeof(uint64_t)),
                               .memory = 0});
  return found;
}

Kernel withInstructions(const xrt::hw_context &context, const xrt::module &module,
                        const std::string &name) {
  const ElfFile &file = stateOf(module);
  const auto *instructions = std::get_if<InstructionElf>(&file.content);
  if (!instructions)
    fail("{0} is a full ELF; make the context from it, and the kernel without a module", file.name);
  if (!stateOf(context).xclbin)
    fail("{0} holds only instructions, so its kernel needs the context of an xclbin", file.name);
  Kernel kernel = findInXclbin(context, name);
  kernel.sequence = std::make_shared<const Sequence>(
      sequenceFor(kernel.design->program, instructions->code, kernel.image));
  return kernel;
}

} // namespace

const KernelArgument &Kernel::argument(int index) const {
  if (static_cast<size_t>(index) >= arguments.size())
    fail<std::out_of_range>("kernel '{0}' has no argument {1}; it takes {2}", name, index,
                            arguments.size());
  return arguments[index];
}

} // namespace tessera::runtime

using namespace tessera::runtime;

namespace xrt {

kernel::kernel(const hw_context &context, const std::string &name)
    : handle(std::make_shared<Kernel>(stateOf(context).xclbin ? findInXclbin(context, name)
                                                              : findInFullElf(context, name))) {}

kernel::kernel(const device &npu, const uuid &xclbin_id, const std::string &name,
               cu_access_mode mode)
    : kernel(npu, xclbin_id, name, mode == cu_access_mode::exclusive) {}

kernel::kernel(const device &npu, const uuid &xclbin_id, const std::string &name, bool is_exclusive)
    : kernel(hw_context(npu, xclbin_id,
                        is_exclusive ? hw_context::access_mode::exclusive
                                     : hw_context::access_mode::shared),
             name) {}

kernel::~kernel() = default;

std::string kernel::get_name() const { return stateOf(*this).name; }
xclbin kernel::get_xclbin() const { return stateOf(*this).context.get_xclbin(); }
uint32_t kernel::offset(int argument) const { return offsetOf(stateOf(*this).argument(argument)); }

int kernel::group_id(int argument) const {
  return static_cast<int>(stateOf(*this).argument(argument).memory.value_or(0));
}

ext::kernel::kernel(const hw_context &context, const xrt::module &instructions,
                    const std::string &name)
    : xrt::kernel(std::make_shared<Kernel>(withInstructions(context, instructions, name))) {}

ext::kernel::kernel(const hw_context &context, const std::string &name)
    : xrt::kernel(context, name) {}

} // namespace xrt
