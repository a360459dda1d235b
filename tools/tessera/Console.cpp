#include "Console.h"

#include "CommandLine.h"

#include <chrono>
#include <mutex>

using namespace llvm;

namespace tessera {

void printMessage(const Message &message) { message.print(errs()); }

std::unique_ptr<Design> readDesign(StringRef path, StringRef device, WarningGate *warnings) {
  Expected<DesignSource> source = DesignSource::read(path, device);
  if (source)
    return Design::parse(std::move(*source), printMessage, warnings);
  refuse(source.takeError());
  return nullptr;
}

JobProgress progressPrinter(std::optional<bool> isWanted) {
  using Clock = std::chrono::steady_clock;
  return
      [isWanted, longBuild = Clock::time_point(), isShown = false](const JobCount &count) mutable {
        const bool isTerminal = errs().is_displayed();
        if (count.isOver) {
          if (std::exchange(isShown, false) && isTerminal)
            errs() << '\n';
        } else if (count.done == 0) {
          longBuild = Clock::now() + std::chrono::milliseconds(500);
        } else if (isWanted.value_or(isTerminal && Clock::now() > longBuild)) {
          isShown = true;
          errs() << count.label << ": " << count.done << " of " << count.total
                 << (isTerminal ? "\r" : "\n");
        }
      };
}

static void printWhole(raw_ostream &os, const Twine &text) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  os << text;
  os.flush();
}

ToolMode printingToolMode(bool isVerbose, bool isDryRun) {
  ToolMode mode{.dryRun = isDryRun, .onOutput = [](StringRef text) { printWhole(errs(), text); }};
  if (isVerbose || isDryRun)
    mode.onCommand = [](StringRef command) { printWhole(outs(), command + "\n"); };
  return mode;
}

} // namespace tessera
