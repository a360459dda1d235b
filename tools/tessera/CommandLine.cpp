#include "CommandLine.h"

#include "tessera/Support/Message.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace tessera {

CommandLine::CommandLine(std::string name, ArrayRef<const char *> arguments)
    : name(std::move(name)), arguments(arguments) {
  auto &options = cl::getRegisteredOptions();
  cl::Option *kept[] = {options["help"], options["version"]};
  options.clear();
  for (cl::Option *option : kept)
    options[option->ArgStr] = option;
}

bool CommandLine::parse(StringRef overview) const {
  SmallVector<const char *> words{name.c_str()};
  append_range(words, arguments);
  return cl::ParseCommandLineOptions(static_cast<int>(words.size()), words.data(), overview,
                                     &errs());
}

ExitCode CommandLine::misuse(const Twine &message) const {
  WithColor::error(errs(), name) << message << "\nSee '" << name << " --help'.\n";
  return ExitCode::WrongCommandLine;
}

ExitCode refuse(const Twine &message) {
  WithColor::error(errs(), "tessera") << message << '\n';
  return ExitCode::Refused;
}

ExitCode refuse(Error error) { return refuse(toString(std::move(error))); }

ExitCode finish(Error error) { return error ? refuse(std::move(error)) : ExitCode::Done; }

void warn(WarningGate &gate, Warning warning, const Twine &message) {
  const WarningLevel level = gate.admit(warning);
  if (level == WarningLevel::Fatal)
    refuse(message + warningTag(warning, level));
  else if (level == WarningLevel::Shown)
    WithColor::warning(errs(), "tessera") << message << warningTag(warning, level) << '\n';
}

ExitCode refuseAfterWarnings() { return refuse(kStoppedByWarning); }

void inform(const Twine &message) { WithColor::note(errs(), "tessera") << message << '\n'; }

} // namespace tessera
