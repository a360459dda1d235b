#include "tessera/Cores/Host/HostCore.h"

#include "CoreOutput.h"
#include "CourseWatch.h"
#include "HeldObjects.h"
#include "tessera/Cores/Host/Abi.h"
#include "tessera/Cores/Host/Fiber.h"
#include "tessera/Cores/Host/Guards.h"
#include "tessera/Cores/Host/LoadedProgram.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

#include <bit>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <utility>

namespace tessera::host {
namespace {

class HostCore final : public sim::CoreProgram {
public:
  HostCore(std::shared_ptr<const CoreBinding> binding, sim::CoreServices &services,
           OutputHandler output)
      : services(services), objects(*binding), output(std::move(output)),
        binding(std::move(binding)) {}

  llvm::Error load();
  State resume() override;
  void restart() override;
  sim::SourcePlace place() const override {
    return site < binding->sites.size() ? binding->sites[site] : sim::SourcePlace();
  }

  std::string accessor() const override { return program->functionAt(caller); }
  void watchCourse() override;
  sim::Course course() const override { return courseWatch.course(); }

  // These run on the fiber.

  /// Reports the work done so far, and lets others run if this core has had its quantum.
  void catchUp();
  /// Makes a request until it succeeds.
  template <typename Request>
  void await(Request request) {
    catchUp();
    while (!request(services))
      fiber->suspend();
  }

  void announce(intptr_t base, intptr_t address, int64_t bytes, bool writes);

  /// Ends the program from within, as its return would.
  [[noreturn]] void halt();
  /// Reports a fault, and stays there until the core is reset.
  [[noreturn]] void stop(const char *format, int32_t first, int32_t second, const char *file,
                         int32_t line);
  [[noreturn]] void stop(std::string message);

  sim::CoreServices &services;
  HeldObjects objects;
  CoreOutput output;
  size_t site = SIZE_MAX;
  const void *caller = nullptr; ///< Within the latest call that may have to name its function.

private:
  void *resolve(llvm::StringRef symbol);
  void run();
  std::string describe(const Crash &crash) const;

  std::shared_ptr<const CoreBinding> binding;
  TesseraCoreState state = {};
  std::unique_ptr<LoadedProgram> program;
  std::unique_ptr<Fiber> fiber;
  std::map<TileCoord, llvm::ArrayRef<uint8_t>> memories; ///< Those that hold its buffers.
  CourseWatch courseWatch;
  bool constructed = false;
  bool halted = false;
  sim::Cycle resumedAt = 0;
};

/// A call reads it only before it may suspend: the core may wake on another thread, and compilers
/// keep the address of a thread's variable.
thread_local HostCore *current = nullptr;
using Services = sim::CoreServices;

/// A call that never returns may be the last instruction of its function.
const void *callBefore(const void *returnAddress) {
  return std::bit_cast<const void *>(std::bit_cast<uintptr_t>(returnAddress) - 1);
}

// The functions of tessera/abi.h.

void yield() { current->catchUp(); }
void at(int32_t site) { current->site = site; }

void acquire(int32_t lock, int32_t value) {
  HostCore &core = *current;
  core.await([&](Services &array) { return array.acquire(lock, value); });
  core.objects.acquired(lock, value);
}
void release(int32_t lock, int32_t value) {
  HostCore &core = *current;
  core.await([&](Services &array) { return array.release(lock, value); });
  core.objects.released(lock, value, core.site);
}

void putStream(uint32_t word, int32_t last) {
  current->await([&](Services &array) { return array.putStream({word, last != 0}); });
}
uint64_t getStream() {
  sim::Beat beat;
  current->await([&](Services &array) { return array.getStream(beat); });
  return beat.word | static_cast<uint64_t>(beat.last) << 32;
}

static_assert(std::tuple_size_v<sim::CascadeWord> == TESSERA_CASCADE_WORDS);
void putCascade(const void *words) {
  sim::CascadeWord word;
  std::memcpy(word.data(), words, sizeof word);
  current->await([&](Services &array) { return array.putCascade(word); });
}
void getCascade(void *words) {
  sim::CascadeWord word;
  current->await([&](Services &array) { return array.getCascade(word); });
  std::memcpy(words, word.data(), sizeof word);
}

void event(int32_t which) {
  HostCore &core = *current;
  core.catchUp();
  core.services.event(which);
}

uint32_t readRegister(uint32_t offset) {
  uint32_t value = 0;
  current->await([&](Services &array) { return array.readRegister(offset, value); });
  return value;
}
void writeRegister(uint32_t offset, uint32_t value) {
  current->await([&](Services &array) { return array.writeRegister(offset, value); });
}

int32_t coreId() {
  const TileCoord tile = current->services.tile();
  return tile.col << 16 | tile.row;
}
[[noreturn]] void done() { current->halt(); }

[[noreturn]] void fault(const char *format, int32_t first, int32_t second, const char *file,
                        int32_t line) {
  current->caller = callBefore(__builtin_return_address(0));
  current->stop(format, first, second, file, line);
}

[[noreturn]] void stray(int32_t site, int32_t buffer, const char *name, int64_t size,
                        int64_t offset, int64_t bytes, int32_t writes, const char *kernel) {
  at(site);
  current->stop(
      current->objects.describe({buffer, name, size, offset, bytes, writes != 0, kernel}));
}

/// Stands in for those of the C library, which would end the simulator.
[[noreturn]] void exitKernel(int status) {
  current->caller = callBefore(__builtin_return_address(0));
  current->stop("calls exit({0}), which a core does not have; return instead", status, 0, nullptr,
                0);
}

/// Likewise. The C library's would also print on the process's standard error.
[[noreturn]] void failAssertion(const char *condition, const char *file, unsigned line,
                                const char * /*function*/) {
  current->stop(llvm::formatv("fails assert({0}) (at {1}:{2})", condition, file, line).str());
}

void announce(intptr_t base, intptr_t address, int64_t bytes, int32_t writes) {
  current->caller = callBefore(__builtin_return_address(0));
  current->announce(base, address, bytes, writes != 0);
}

void debug(int32_t value) {
  current->output.write(llvm::formatv("core {0}: {1}\n", current->services.tile(), value).str());
}

// The C library's functions that write to standard output without naming it.

int printList(const char *format, va_list arguments) {
  return std::vfprintf(current->output.stream(), format, arguments);
}
int printFormatted(const char *format, ...) { // NOLINT(modernize-avoid-variadic-functions)
  va_list arguments;
  va_start(arguments, format);
  const int count = printList(format, arguments);
  va_end(arguments);
  return count;
}
int printLine(const char *text) { return printFormatted("%s\n", text); }
int printCharacter(int character) { return std::fputc(character, current->output.stream()); }

/// The cast checks each function against its declaration.
#define TESSERA_BIND(symbol, function)                                                             \
  Case(#symbol, reinterpret_cast<void *>(static_cast<decltype(&(symbol))>(function)))

void *abiFunction(llvm::StringRef symbol) {
  return llvm::StringSwitch<void *>(symbol)
      .TESSERA_BIND(__tessera_yield, yield)
      .TESSERA_BIND(__tessera_at, at)
      .TESSERA_BIND(__tessera_acquire, acquire)
      .TESSERA_BIND(__tessera_release, release)
      .TESSERA_BIND(__tessera_put_stream, putStream)
      .TESSERA_BIND(__tessera_get_stream, getStream)
      .TESSERA_BIND(__tessera_put_cascade, putCascade)
      .TESSERA_BIND(__tessera_get_cascade, getCascade)
      .TESSERA_BIND(__tessera_event, event)
      .TESSERA_BIND(__tessera_read_register, readRegister)
      .TESSERA_BIND(__tessera_write_register, writeRegister)
      .TESSERA_BIND(__tessera_core_id, coreId)
      .Case("__tessera_done", reinterpret_cast<void *>(done))
      .Case("__tessera_fault", reinterpret_cast<void *>(fault))
      .Case(kAccessSymbol, reinterpret_cast<void *>(announce))
      .Case(kStraySymbol, reinterpret_cast<void *>(stray))
      .TESSERA_BIND(__tessera_debug, debug)
      .Case("printf", reinterpret_cast<void *>(printFormatted))
      .Case("vprintf", reinterpret_cast<void *>(printList))
      .Case("puts", reinterpret_cast<void *>(printLine))
      .Case("putchar", reinterpret_cast<void *>(printCharacter))
      .Cases({"exit", "_exit", "_Exit", "quick_exit"}, reinterpret_cast<void *>(exitKernel))
      .Case("__assert_fail", reinterpret_cast<void *>(failAssertion))
      .Default(nullptr);
}

void *HostCore::resolve(llvm::StringRef symbol) {
  if (symbol == kCoreStateSymbol)
    return &state;
  if (symbol == kUsableSymbol)
    return objects.usable();
  if (const auto buffer = binding->buffers.find(symbol); buffer != binding->buffers.end()) {
    const llvm::MutableArrayRef<uint8_t> memory = services.memory(buffer->second.owner);
    memories[buffer->second.owner] = memory;
    return memory.data() + buffer->second.address;
  }
  if (symbol == "stdout")
    return static_cast<void *>(&output.stream());
  return abiFunction(symbol);
}

llvm::Error HostCore::load() {
  return LoadedProgram::load(*binding->image, [&](llvm::StringRef name) { return resolve(name); })
      .moveInto(program);
}

void HostCore::announce(intptr_t base, intptr_t address, int64_t bytes, bool writes) {
  for (const auto &[owner, memory] : memories) {
    const auto start = reinterpret_cast<intptr_t>(memory.data());
    if (bytes > 0 && base >= start && base - start < std::ssize(memory))
      while (!services.access({owner, address - start, bytes, writes, base - start}))
        fiber->suspend();
  }
}

void HostCore::watchCourse() {
  std::vector<llvm::ArrayRef<uint8_t>> data = program->staticData();
  llvm::append_range(data, llvm::make_second_range(memories));
  courseWatch.start(std::move(data));
}

void HostCore::catchUp() {
  if (courseWatch.wantsState()) [[unlikely]]
    courseWatch.noteState(digestOfFrames(fiber->stackEnd()));
  const uint64_t vectorCycles = std::exchange(state.vectorCycles, 0);
  const uint64_t cycles = std::exchange(state.cycles, 0);
  if (cycles > vectorCycles)
    services.spend(cycles - vectorCycles);
  if (vectorCycles > 0)
    services.spendOnVectors(vectorCycles);
  if (services.clock() - resumedAt >= sim::kQuantumCycles)
    fiber->suspend();
}

void HostCore::stop(const char *format, int32_t first, int32_t second, const char *file,
                    int32_t line) {
  std::string message = llvm::formatv(/*Validate=*/false, format, first, second);
  if (file)
    message += llvm::formatv(" (at {0}:{1})", file, line);
  else if (const std::string function = accessor(); !function.empty())
    message += " (in `" + function + "`)";
  stop(std::move(message));
}

void HostCore::stop(std::string message) {
  services.fault(std::move(message));
  while (true)
    fiber->suspend();
}

void HostCore::halt() {
  catchUp();
  halted = true;
  while (true)
    fiber->suspend();
}

void HostCore::run() {
  if (!std::exchange(constructed, true))
    for (const LoadedProgram::Function constructor : program->constructors())
      constructor();
  program->entry()();
  catchUp();
}

sim::CoreProgram::State HostCore::resume() {
  if (!fiber) {
    if (llvm::Error error = Fiber::create([this] { run(); }).moveInto(fiber)) {
      services.fault("cannot start: " + llvm::toString(std::move(error)));
      return State::Done;
    }
  }
  if (halted || fiber->finished())
    return State::Done;
  resumedAt = services.clock();
  current = this;
  fiber->resume();
  if (const std::optional<Crash> &crash = fiber->crash())
    services.fault(describe(*crash));
  return halted || fiber->finished() ? State::Done : State::Suspended;
}

void HostCore::restart() {
  fiber.reset();
  halted = false;
  state = {};
  objects.reset();
  site = SIZE_MAX;
}

std::string HostCore::describe(const Crash &crash) const {
  // A crash in the C library belongs to the kernel whose return address is nearest on the stack.
  constexpr size_t kLibraryStackWords = 1024;
  llvm::SmallVector<const void *> addresses{crash.instruction};
  llvm::append_range(addresses,
                     llvm::map_range(crash.stack.take_front(kLibraryStackWords), callBefore));
  const std::string function = program->functionAt(addresses);
  const char *cause = "it trapped or aborted";
  if (crash.overflowedStack)
    cause = "its stack overflowed; look for endless recursion or a huge local array";
  else if (crash.signal == SIGSEGV || crash.signal == SIGBUS)
    cause = "it used an address outside the memory that it can reach; check its pointers and "
            "loop bounds against the buffers' sizes";
  return llvm::formatv("crashed{0}: {1}", function.empty() ? "" : " in `" + function + "`", cause);
}

} // namespace

llvm::Error checkBinding(const CoreBinding &binding) {
  char anywhere = 0;
  return LoadedProgram::load(*binding.image,
                             [&](llvm::StringRef symbol) {
                               return symbol == kCoreStateSymbol || symbol == kUsableSymbol ||
                                              binding.buffers.contains(symbol)
                                          ? &anywhere
                                          : abiFunction(symbol);
                             })
      .takeError();
}

llvm::Expected<std::unique_ptr<sim::CoreProgram>>
loadCore(std::shared_ptr<const CoreBinding> binding, sim::CoreServices &services,
         OutputHandler output) {
  auto core = std::make_unique<HostCore>(std::move(binding), services, std::move(output));
  if (llvm::Error error = core->load())
    return error;
  return core;
}

} // namespace tessera::host
