#include "CompileFlags.h"

using namespace llvm;

namespace tessera {
namespace {

/// Takes --bf16-emulation=false, and says why the flag cannot be on.
struct Bf16EmulationParser : cl::parser<bool> {
  using cl::parser<bool>::parser;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): cl::opt calls it statically.
  bool parse(cl::Option &option, StringRef name, StringRef text, bool &value) {
    return cl::parser<bool>::parse(option, name, text, value) ||
           (value && option.error("it needs MLIR-AIE's aievec dialect, which Tessera lacks; use "
                                  "bf16 in a C++ kernel"));
  }
};

} // namespace

template <typename T>
void CompileFlags::add(StringRef name, T &target, StringRef help) {
  auto flag = std::make_unique<cl::opt<T, /*ExternalStorage=*/true>>(
      name, cl::location(target), cl::desc(help), cl::cat(category));
  if constexpr (std::is_same_v<T, Reconfiguration>)
    for (const NamedReconfiguration &choice : kNamedReconfigurations)
      flag->getParser().addLiteralOption(choice.name, choice.value, choice.help);
  declared.push_back(std::move(flag));
}

bool CompileFlags::isGiven(StringRef name) const {
  return any_of(declared, [&](const std::unique_ptr<cl::Option> &flag) {
    return flag->ArgStr == name && flag->getNumOccurrences() > 0;
  });
}

StringRef CompileFlags::firstGiven() const {
  for (const std::unique_ptr<cl::Option> &flag : declared)
    if (flag->getNumOccurrences() > 0 && flag->ArgStr != "device")
      return flag->ArgStr;
  return "";
}

llvm::Expected<WarningPolicy> CompileFlags::warningPolicy() const {
  llvm::Expected<WarningPolicy> policy = WarningPolicy::fromEnvironment();
  if (policy)
    for (const std::string &flag : warningFlags)
      if (llvm::Error error = policy->apply("-W" + flag))
        return error;
  return policy;
}

CompileFlags::CompileFlags() {
  add("device", device, "The device that a NPUDEVICE placeholder stands for");
  declared.push_back(std::make_unique<cl::opt<bool>>(
      "time-passes", cl::cat(category),
      cl::desc("Print the time that each step and each pass takes"),
      cl::callback([this](const bool &isOn) { options.passTimes = isOn ? &errs() : nullptr; })));
  add("verify-each", options.verifiesEachPass, "Verify the design after each pass");
  for (const NamedOption &named : namedCompileOptions())
    std::visit([this, &named](auto field) { this->add(named.name, options.*field, named.help); },
               named.field);
  declared.push_back(std::make_unique<cl::opt<bool, false, Bf16EmulationParser>>(
      "bf16-emulation", cl::Hidden, cl::cat(category)));
  declared.push_back(std::make_unique<cl::opt<bool>>(
      "no-enforce-dma-queue-depth", cl::cat(category),
      cl::desc("Warn of a queue that may fill, add no wait, and take freed tasks to have ended"),
      cl::callback([this](const bool &isOff) { options.enforceQueueDepth = !isOff; })));
}

} // namespace tessera
