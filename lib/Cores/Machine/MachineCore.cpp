// Fetches bundles for the pipeline, follows jumps and loops, and reports to the array.
#include "tessera/Cores/Machine/MachineCore.h"

#include "HotCode.h"
#include "Meaning.h"
#include "Pipeline.h"
#include "tessera/Isa/CoreCode.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/DenseSet.h"

namespace tessera::machine {
namespace {

class MachineCore final : public sim::CoreProgram, private Surroundings {
public:
  MachineCore(sim::MachineServices &array, const RegisterFile &file, bool runsReservedModes,
              unsigned hotAfter)
      : Surroundings(array, file.set.arch), file(file), pipeline(file, *this),
        runsReservedModes(runsReservedModes), loopStart(file.offsetOf("ls")),
        loopEnd(file.offsetOf("le")), loopCount(file.offsetOf("lc")), plans(array.fetch(0).size()),
        version(array.programVersion()), hotCode(plans, hotAfter) {
    frame.core = this;
    for (const Window &window : array.device().coreWindows(array.tile()))
      frame.pages[window.addressBase / sim::Stretch::kPageBytes] =
          array.memory(window.owner).data();
    restart();
  }

  State resume() override;
  void restart() override;
  std::optional<uint32_t> programCounter() const override;
  std::string functionAt(uint32_t address) const override {
    const std::vector<code::Symbol> functions = code::inferFunctions(file.set.arch, array.fetch(0));
    return code::functionAt(functions, address)->name;
  }
  std::vector<sim::CoreRegister> namedRegisters() override;
  void watchCourse() override;
  sim::Course course() const override { return courseSoFar; }

private:
  /// All that decides the core's course, bar the results in flight and its neighbours' memory.
  struct Snapshot {
    uint64_t cycle;
    uint32_t next;
    std::vector<uint8_t> registers, memory;
  };

  void stop(uint32_t address, const llvm::Twine &sentence) override;
  void remark(uint32_t address, const llvm::Twine &sentence) override;
  void meetMode(uint32_t address, datapath::Support support, const llvm::Twine &mode) override;
  std::string describe(uint32_t address, const llvm::Twine &sentence) const;

  bool beginCycle();
  Plan *planNext();
  void dropOutdatedPlans();
  void awaitJump(uint64_t issue);
  void moveOn(const Plan &plan);
  void checkLoop(uint32_t end);
  bool runHotCode();
  void run(Translation &translation);
  void enterHistory();
  void followCourse();
  datapath::Result scalarAt(uint16_t offset) { return pipeline.registers().slice(offset, 4); }
  uint32_t wordAt(uint16_t offset) { return datapath::laneAt<uint32_t>(scalarAt(offset), 0); }

  const RegisterFile &file;
  Pipeline pipeline;
  const bool runsReservedModes;
  const uint16_t loopStart, loopEnd, loopCount;

  Plans plans;
  uint64_t version;
  /// Plans of program memory that has changed, which may still be in the pipeline.
  std::vector<std::unique_ptr<Plan>> outdated;
  /// From this cycle on, `plans` has each bundle of the history.
  uint64_t settledAt = 0;

  HotCode hotCode;
  Routine::Frame frame;
  bool isAtJunction = false;
  /// Where the last translation ended. While it is set, the pipeline does not know its bundles.
  Junction *junction = nullptr;

  uint32_t next = 0;
  bool isInCycle = false;
  History history{};
  /// By cycle: where to go after it.
  std::array<std::optional<uint32_t>, kPipelineDepth> jumps;
  uint64_t lastDelaySlot = 0;          ///< Its cycle, whether or not the jump is taken.
  std::optional<uint32_t> loopSetUpAt; ///< Until the loop has been checked.

  std::optional<uint32_t> culprit;
  llvm::DenseSet<uint32_t> remarked;
  std::optional<Snapshot> watched;
  sim::Course courseSoFar = sim::Course::Unknown;
};

void MachineCore::restart() {
  pipeline.reset();
  datapath::setLane<uint32_t>(scalarAt(file.offsetOf("CORE_ID")), 0,
                              array.tile().col << 16 | array.tile().row);
  next = 0;
  isInCycle = isHalted = isAtJunction = false;
  junction = nullptr;
  settledAt = pipeline.cycle() + kPipelineDepth;
  history = {};
  jumps = {};
  triedGet = triedPut = nullptr;
  jump = requester = loopSetUpAt = culprit = std::nullopt;
}

sim::CoreProgram::State MachineCore::resume() {
  if (version != array.programVersion())
    dropOutdatedPlans();
  if (hotCode.isFull()) {
    enterHistory();
    hotCode.clear();
  }
  if (watched && pipeline.cycle() != watched->cycle)
    followCourse();
  while (isInCycle || !isHalted || !pipeline.isEmpty()) {
    if (!isInCycle && ((isAtJunction && !runHotCode()) || !beginCycle()))
      return State::Suspended;
    if (!pipeline.finishCycle())
      return State::Suspended;
    isInCycle = false;
  }
  return State::Done;
}

bool MachineCore::beginCycle() {
  Plan *plan = nullptr;
  if (!isHalted && !(plan = next < plans.size() && plans[next] ? plans[next].get() : planNext()))
    return false;
  isInCycle = true;
  std::shift_right(history.begin(), history.end(), 1);
  if (plan) {
    history[0] = next;
    pipeline.enter(*plan);
  }
  pipeline.beginCycle();
  if (plan && plan->jumps)
    awaitJump(pipeline.cycle());
  if (plan)
    moveOn(*plan);
  return true;
}

/// Returns false if the array has to catch up first.
bool MachineCore::runHotCode() {
  if (!junction && !isHalted && pipeline.cycle() >= settledAt && array.takesStretches()) {
    junction = &hotCode.junctionAt(history);
    pipeline.forget();
  }
  while (junction && isAtJunction) {
    Translation *translation = hotCode.translationFrom(
        *junction, {next, wordAt(loopStart), wordAt(loopEnd), wordAt(loopCount)});
    if (!translation)
      break;
    if (!array.hasTimeFor(translation->path.addresses.size()))
      return false;
    run(*translation);
  }
  enterHistory();
  isAtJunction = false;
  return true;
}

void MachineCore::run(Translation &translation) {
  const Path &path = translation.path;
  if (path.trips && loopSetUpAt)
    checkLoop(path.heading.loopEnd);
  if (path.loopSetUpAt)
    loopSetUpAt = path.loopSetUpAt;
  datapath::setLane(scalarAt(loopCount), 0, wordAt(loopCount) - path.trips);
  requester.reset();
  pipeline.findBases(frame.bases);
  translation.routine.run(frame, translation.accesses.data());
  array.commit(translation.stretch());

  if (path.jumpCycle)
    awaitJump(pipeline.cycle() + *path.jumpCycle);
  pipeline.skip(path.addresses.size() - 1);
  next = path.addresses.back();
  moveOn(*plans[next]);
  isAtJunction = pipeline.cycle() >= lastDelaySlot;
  pipeline.skip(1);
  junction = translation.end;
  history = junction->history;
}

void MachineCore::enterHistory() {
  if (!std::exchange(junction, nullptr))
    return;
  for (unsigned age = kPipelineDepth; age > 0; --age)
    pipeline.enter(*plans[history[age - 1]], age);
}

Plan *MachineCore::planNext() {
  llvm::Expected<Plan> plan = planBundle(file, next, array.fetch(next));
  if (!plan) {
    culprit = next;
    array.fault("executes " + llvm::toString(plan.takeError()));
    return nullptr;
  }
  if (!plan->unmodelledFlag.empty())
    remark(next, "which reads " + plan->unmodelledFlag + ", whose flags the simulator never sets");
  plans[next] = std::make_unique<Plan>(std::move(*plan));
  return plans[next].get();
}

void MachineCore::dropOutdatedPlans() {
  enterHistory();
  hotCode.clear();
  if (pipeline.cycle() >= settledAt)
    outdated.clear();
  settledAt = pipeline.cycle() + kPipelineDepth + 1;
  version = array.programVersion();
  for (std::unique_ptr<Plan> &plan : plans)
    if (plan)
      outdated.push_back(std::move(plan));
}

void MachineCore::awaitJump(uint64_t issue) {
  lastDelaySlot = issue + code::kDelaySlots;
  jumps[lastDelaySlot % jumps.size()] = std::exchange(jump, std::nullopt);
}

void MachineCore::moveOn(const Plan &plan) {
  const uint64_t cycle = pipeline.cycle();
  isAtJunction = cycle == lastDelaySlot || (cycle > lastDelaySlot && next == wordAt(loopEnd));
  if (plan.setsUpLoop)
    loopSetUpAt = next;
  uint32_t following = next + plan.bytes;
  if (const uint32_t count = next == wordAt(loopEnd) ? wordAt(loopCount) : 0) {
    if (loopSetUpAt)
      checkLoop(next);
    datapath::setLane(scalarAt(loopCount), 0, count - 1);
    if (count > 1)
      following = wordAt(loopStart);
  }
  next = std::exchange(jumps[cycle % jumps.size()], std::nullopt).value_or(following);
}

void MachineCore::checkLoop(uint32_t end) {
  // Chess counts from the start of the line, and Peano from the bundle.
  constexpr uint32_t kLineBytes = 16, kFetchAheadLines = 7;
  if (arch == Arch::AIE2P && end / kLineBytes - *loopSetUpAt / kLineBytes < kFetchAheadLines)
    remark(*loopSetUpAt,
           "which sets up a loop less than 7 lines of 16 bytes before its last bundle; a device "
           "fetches ahead, and may miss the loop");
  if (arch == Arch::AIE2 && plans[end]->storesPartOfWord)
    remark(end, "which stores part of a word in a loop's last bundle; an npu1 has been seen to "
                "lose such stores");
  loopSetUpAt.reset();
}

// Stalls, events and most accesses belong to the bundle at the port stage.
std::optional<uint32_t> MachineCore::programCounter() const {
  return culprit ? *culprit : requester.value_or(history[kPortStage - (isInCycle ? 1 : 2)]);
}

std::vector<sim::CoreRegister> MachineCore::namedRegisters() {
  std::vector<sim::CoreRegister> named;
  for (const auto &[id, one] : llvm::enumerate(file.set.registers))
    if (const auto spans = file.spansOf(id);
        spans.size() == 1 && one.name.equals_insensitive(one.text))
      named.push_back({one.text, pipeline.registers().slice(spans[0].offset, spans[0].bytes)});
  return named;
}

std::string MachineCore::describe(uint32_t address, const llvm::Twine &sentence) const {
  const std::optional<code::Bundle> bundle = code::decode(file.set, array.fetch(address));
  return ("executes `" + (bundle ? code::textOf(file.set, *bundle) : "?") + "`, " + sentence).str();
}

void MachineCore::stop(uint32_t address, const llvm::Twine &sentence) {
  if (culprit)
    return;
  culprit = address;
  array.fault(describe(address, sentence));
}

void MachineCore::remark(uint32_t address, const llvm::Twine &sentence) {
  if (culprit || !remarked.insert(address).second)
    return;
  culprit = address;
  array.warn(describe(address, sentence));
  culprit.reset();
}

void MachineCore::meetMode(uint32_t address, datapath::Support support, const llvm::Twine &mode) {
  if (support == datapath::Support::Unknown || arch != Arch::AIE2)
    stop(address, "but " + mode + " is no mode that the simulator knows for it");
  else if (!runsReservedModes)
    stop(address, "but " + mode +
                      " is a reserved mode for it; set TESSERA_RESERVED_MODES=run to go on "
                      "with what an npu1 was seen to give");
}

void MachineCore::watchCourse() {
  watched = {pipeline.cycle(), next, pipeline.registers().vec(), array.memory(array.tile()).vec()};
  courseSoFar = sim::Course::Silent;
}

void MachineCore::followCourse() {
  if (courseSoFar == sim::Course::Repeats)
    return;
  const bool repeats = next == watched->next && pipeline.registers().equals(watched->registers) &&
                       array.memory(array.tile()).equals(watched->memory);
  courseSoFar = repeats ? sim::Course::Repeats : sim::Course::Changes;
}

} // namespace

sim::MachineLoader machineLoader(unsigned hotAfter) {
  return [=](sim::MachineServices &array) -> llvm::Expected<std::unique_ptr<sim::CoreProgram>> {
    const code::InstructionSet *set = code::InstructionSet::of(array.device().arch);
    if (!set)
      return makeError("the simulator executes only the machine code of AIE2 and AIE2P");
    const llvm::StringRef reserved(std::getenv("TESSERA_RESERVED_MODES"));
    if (!llvm::is_contained({"", "stop", "run"}, reserved))
      return makeError("TESSERA_RESERVED_MODES is '{0}', but must be 'stop' or 'run'", reserved);
    return std::make_unique<MachineCore>(array, RegisterFile::of(*set), reserved == "run",
                                         hotAfter);
  };
}

} // namespace tessera::machine
