// Translated code must do what interpreted code does, in the same cycles.
#include "FormTrial.h"
#include "MachineRig.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <gmock/gmock.h>
#include <random>

namespace tessera::machine::rig {
namespace {

constexpr unsigned kAlwaysHot = 0, kNeverHot = ~0U;
constexpr size_t kMemoryWords = 0x4000;

/// All that a run leaves behind, by name.
using Traces = std::map<std::string, std::string>;

Traces tracesOf(Arch arch, const std::string &text, unsigned hotAfter) {
  MachineRig rig(arch);
  Timeline timeline;
  rig.options.machineLoader = machineLoader(hotAfter);
  rig.options.timeline = &timeline;
  Words noise(kMemoryWords);
  std::ranges::generate(noise, std::mt19937(1));
  rig.fill(kCore, 0, noise);
  rig.load(text);
  Traces traces{{"report", rig.report()}};
  if (!rig.outcome.done())
    return traces;
  for (const sim::CoreRegister &one : rig.simulator->coreRegisters(kCore))
    traces[one.name.str()] = llvm::toHex(one.bytes);
  const Words memory = rig.memory(kCore, 0, kMemoryWords);
  traces["memory"] = std::to_string(llvm::hash_combine_range(memory));
  for (const sim::Activity activity :
       {sim::Activity::MemoryStall, sim::Activity::Vector, sim::Activity::Event0}) {
    std::set<sim::Cycle> cycles;
    for (const sim::Interval &interval : timeline.of({kCore}, activity))
      for (sim::Cycle cycle = interval.begin; cycle < interval.end; ++cycle)
        cycles.insert(cycle);
    for (const sim::Cycle cycle : cycles)
      traces["activity " + std::to_string(static_cast<int>(activity))] +=
          " " + std::to_string(cycle);
  }
  return traces;
}

/// Returns the report.
std::string expectSameWhenTranslated(Arch arch, const std::string &text) {
  Traces translated = tracesOf(arch, text, kAlwaysHot);
  for (const auto &[name, value] : tracesOf(arch, text, kNeverHot))
    if (translated[name] != value) {
      ADD_FAILURE() << name << " is " << translated[name] << ", not " << value << ", in\n" << text;
      break;
    }
  return translated["report"];
}

/// Bundles of any forms that use no port. They leave alone the registers that keep the program on
/// its way, and each other's are few, so that they meet often.
class RandomProgram {
public:
  RandomProgram(Arch arch, unsigned seed) : set(*code::InstructionSet::of(arch)), random(seed) {}

  std::string text() {
    // Each is a mode on both architectures.
    const int integers = std::array{776, 794, 8, 777, 776 + 2048}[random() % 5];
    std::string all =
        "movxm r24, #" + std::to_string(integers) + "\nmovxm r25, #60\nmovxm r22, #780\n";
    for (const char *name : {"sp", "p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7"})
      all += std::string("movxm ") + name + ", #0x78000\n";
    for (int i = 0; i < 12; ++i)
      all += "vlda wl" + std::to_string(i) + ", [p0], #32\n";
    return all + "mov r23, #3\nouter:\nmovxm ls, #first\nmovxm le, #last\n" +
           bundles(random() % 3) + "movxm lc, #" + std::to_string(random() % 12) + "\n" +
           bundles(random() % 9) + "first:\n" + bundles(random() % 14) + "last:\n" +
           bundles(1 + random() % 20) + "add r23, r23, #-1\njnz r23, #outer\n" + bundles(8) +
           "event #0";
  }

private:
  std::string bundles(int count) {
    std::string lines;
    while (count-- > 0) {
      std::vector<std::string> parts;
      for (const code::Slot slot : {code::Slot::Lda, code::Slot::Ldb, code::Slot::St,
                                    code::Slot::Alu, code::Slot::Mv, code::Slot::Vec})
        if (random() % 2)
          parts.push_back(instruction(slot));
      const std::string line = llvm::join(parts, "; ");
      const bool fits = !llvm::errorToBool(code::assemble(&set, line).takeError());
      lines += (fits && !parts.empty() ? line : "nop") + "\n";
    }
    return lines;
  }

  std::string instruction(code::Slot slot) {
    for (const llvm::ArrayRef<code::Form> forms = set.formsOf(slot);;) {
      code::Instruction one{&forms[random() % forms.size()]};
      for (const auto &[field, value] : llvm::zip(one.form->fields, one.values))
        value = valueOf(*one.form, field);
      trial::tieSharedFields(one);
      if (isHarmless(one))
        return code::textOf(set, one);
    }
  }

  static bool isOnBlocks(const code::Form &form) {
    const int factor = form.fieldNamed("s1");
    return factor >= 0 && form.fields[factor].registers->name.starts_with("e");
  }

  int32_t valueOf(const code::Form &form, const code::Field &field) {
    if (field.kind != code::Field::Kind::Register)
      return std::clamp<int64_t>((static_cast<int>(random() % 5) - 2) * field.scale,
                                 field.bounds().first, field.bounds().second);
    if (field.name == "conf")
      return set.registerNamed(!form.mnemonic.ends_with(".f") ? "r24"
                               : isOnBlocks(form)             ? "r22"
                                                              : "r25");
    const std::vector<code::RegisterId> &choices = field.registers->byCode;
    for (size_t most = 4;; ++most)
      if (const code::RegisterId id = choices[random() % std::min(most, choices.size())];
          id != code::kNoRegister)
        return id;
  }

  bool isHarmless(const code::Instruction &one) const {
    static const llvm::Regex kRisky("^(j|ret|done|event|acq|rel)|\\.tm| ss| ms|[ms]cd|cntr|\\.4x|"
                                    "compr|sparse|x\\.512|shuffle|shfl|mac.*, q|mul.*, q|msc.*, q");
    static const llvm::Regex kKept("^(p[0-7]|sp|m[0-7]|d[jn][0-7]|l[sec]|r2[2-5]|l[34]|cr.*)$");
    return !kRisky.match(code::textOf(set, one)) &&
           llvm::none_of(one.writes(set), [&](const code::Operand &result) {
             return result.name != "ptr" && result.name != "p2" &&
                    kKept.match(set.registers[result.id].name);
           });
  }

  const code::InstructionSet &set;
  std::mt19937 random;
};

TEST(Translation, ChangesNothingInRandomLoops) {
  constexpr int kRounds = 60;
  int finished = 0;
  for (int seed = 0; seed < kRounds && !HasFailure(); ++seed) {
    const Arch arch = seed % 2 ? Arch::AIE2 : Arch::AIE2P;
    finished += !llvm::StringRef(expectSameWhenTranslated(arch, RandomProgram(arch, seed).text()))
                     .contains("error");
  }
  EXPECT_GT(finished, kRounds * 2 / 3);
}

std::string idleFor(int bundles) { return "\n.rept " + std::to_string(bundles) + "\nnop\n.endr\n"; }

std::string repeated(int trips, const std::string &body) {
  return "movxm ls, #first\nmovxm le, #last\nmovxm lc, #" + std::to_string(trips) + idleFor(60) +
         "first:\n" + body + "\n";
}

TEST(Translation, FollowsTheLoopsRegisters) {
  const std::string bodies[] = {
      "mov r1, lc\nadd r0, r0, r1\nlast: add r0, r0, r0",
      "add r0, r0, #1\nmov r1, #90\nlt r1, r0, r1\nadd.nc lc, r1, #1\nlast: nop",
      "add r0, r0, #1\njnz r0, #last" + idleFor(5) + "mov r0, #0\nlast: nop",
      "mov r1, #0\nrel #48, r1\nadd r0, r0, #1" + idleFor(9) + "last: nop",
      "add r0, r0, #3" + idleFor(100) + "last: add r0, r0, r0"};
  for (const std::string &body : bodies)
    EXPECT_EQ(expectSameWhenTranslated(Arch::AIE2, repeated(200, body) + "event #0"), "");
}

TEST(Translation, ReportsTheSameFaults) {
  using testing::HasSubstr;
  const std::string start = "movxm p0, #0x7F000\n";
  EXPECT_THAT(
      expectSameWhenTranslated(Arch::AIE2, start + repeated(2000, "st r0, [p0], #4\nlast: nop")),
      HasSubstr("writes 4 bytes at address 0x80000"));
  EXPECT_THAT(
      expectSameWhenTranslated(Arch::AIE2, start + repeated(1025, "lda r0, [p0], #4\nlast: nop")),
      HasSubstr("gets zeros"));
  EXPECT_THAT(expectSameWhenTranslated(
                  Arch::AIE2P, repeated(99, "add r0, r0, #1\nlast: vshuffle x0, x1, x2, r0")),
              HasSubstr("the shuffle mode 56"));
}

} // namespace
} // namespace tessera::machine::rig
