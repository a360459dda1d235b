#include "tessera/Isa/Assembler.h"
#include "tessera/Isa/Bundle.h"
#include "tessera/Isa/Listing.h"

#include <gmock/gmock.h>

#include <random>

using namespace tessera::code;
using tessera::Arch;
using testing::ElementsAre;

namespace {

class Encoding : public testing::TestWithParam<Arch> {
protected:
  Instruction randomInstruction(const Form &form) {
    Instruction instruction{&form};
    for (auto [index, field] : llvm::enumerate(form.fields)) {
      int32_t &value = instruction.values[index];
      if (!field.registers) {
        const auto [least, greatest] = field.bounds();
        const int64_t any = least + random() % (uint64_t{1} << field.width()) * field.scale;
        value = std::array{least, greatest, any}[random() % 3];
        continue;
      }
      do
        value = field.registers->byCode[random() % field.registers->byCode.size()];
      while (value == kNoRegister);
      for (size_t other = 0; other < index; ++other)
        if (form.fields[other].ranges[0].low == field.ranges[0].low)
          value = instruction.values[other];
    }
    return instruction;
  }

  Bundle throughBytes(const std::string &text) {
    const CoreCode code = llvm::cantFail(assemble(&set, text));
    const Bundle bundle = decode(set, code.text).value();
    EXPECT_EQ(bundle.bytes(), static_cast<int>(code.text.size())) << text;
    EXPECT_EQ(bundle.bytes(), announcedBytes(set, code.text[0])) << text;
    return bundle;
  }

  const InstructionSet &set = *InstructionSet::of(GetParam());
  std::mt19937_64 random{16};
};

TEST_P(Encoding, EveryFormSurvivesTextAndBytes) {
  for (const Form &form : set.forms)
    for (int trial = 0; trial < 6; ++trial) {
      const Instruction instruction = randomInstruction(form);
      const std::string text = textOf(set, instruction);
      ASSERT_TRUE(llvm::is_contained(throughBytes(text).instructions, instruction))
          << form.name.str() << ": " << text;
    }
}

TEST_P(Encoding, EveryLayoutSurvivesTextAndBytes) {
  for (const BundleLayout &layout : set.layouts)
    for (int trial = 0; trial < 10; ++trial) {
      Bundle bundle{&layout};
      for (const BundleLayout::Place &place : layout.places) {
        const llvm::ArrayRef<Form> forms = set.formsOf(place.slot);
        bundle.instructions.push_back(randomInstruction(forms[random() % forms.size()]));
      }
      ASSERT_TRUE(throughBytes(textOf(set, bundle)) == bundle) << textOf(set, bundle);
    }
}

TEST_P(Encoding, EveryAccessNamesARegister) {
  for (const Form &form : set.forms) {
    const Instruction instruction = randomInstruction(form);
    for (const auto &operands : {instruction.reads(set), instruction.writes(set)})
      for (const Operand &operand : operands)
        EXPECT_LT(operand.id, set.registers.size()) << form.name.str() << " " << operand.name.str();
  }
}

TEST_P(Encoding, TheListingOfAnyBytesAssemblesToTheSameLength) {
  CoreCode code{set.arch};
  for (int index = 0; index < 4001; ++index)
    code.text.push_back(random());
  std::string listing;
  llvm::raw_string_ostream os(listing);
  printListing(code, os);
  EXPECT_EQ(llvm::cantFail(assemble(nullptr, listing)).text.size(), code.text.size());
}

TEST_P(Encoding, AlignmentCostsNoBundle) {
  const std::string lines[] = {"nop", "movxm r1, #7", "add r0, r1, r2; mov r3, r4",
                               "lda r0, [p0, #0]; st r1, [p1, #0]; mov r3, r4"};
  for (int trial = 0; trial < 50; ++trial) {
    const int count = 1 + random() % 5;
    std::string text;
    for (int line = 0; line < count; ++line)
      text += lines[random() % 4] + "\n";
    const CoreCode code = llvm::cantFail(assemble(&set, text + ".p2align 4"));
    EXPECT_EQ(code.text.size() % 16, 0U);
    int bundles = 0;
    for (llvm::ArrayRef<uint8_t> rest = code.text; !rest.empty(); ++bundles)
      rest = rest.drop_front(decode(set, rest).value().bytes());
    EXPECT_EQ(bundles, count) << text;
  }
}

TEST_P(Encoding, CodeTellsItsArchitecture) {
  EXPECT_EQ(architectureOf(llvm::cantFail(assemble(&set, "jl #32\nmovxm sp, #0\nnop\nnop")).text),
            set.arch);
}

INSTANTIATE_TEST_SUITE_P(Both, Encoding, testing::Values(Arch::AIE2, Arch::AIE2P));

std::vector<std::string> writesOf(Arch arch, llvm::StringRef text) {
  const InstructionSet &set = *InstructionSet::of(arch);
  const Bundle bundle = decode(set, llvm::cantFail(assemble(&set, text)).text).value();
  std::vector<std::string> writes;
  for (const Operand &operand : bundle.instructions[0].writes(set))
    writes.push_back(set.registers[operand.id].text + "@" + std::to_string(operand.stage) +
                     (operand.bypass == Bypass::None ? "" : " bypassed"));
  return writes;
}

TEST(Operands, NameThePartsOfAField) {
  EXPECT_THAT(writesOf(Arch::AIE2, "lda.3d.s16 r3, [p2], d1"),
              ElementsAre("p2@1", "dc1@1", "dc5@1", "r3@7"));
  EXPECT_THAT(writesOf(Arch::AIE2P, "vlda.pop.512 x2, [p1, lf1, r25]"),
              ElementsAre("x2@8", "p1@1", "lf1@7", "r25@1", "srfifo_uf@3"));
}

TEST(Operands, HaveTheMoveBypassOnlyWhereItReaches) {
  EXPECT_THAT(writesOf(Arch::AIE2, "vmov wl1, wl2"), ElementsAre("wl1@2 bypassed"));
  EXPECT_THAT(writesOf(Arch::AIE2, "vmov wh1, wl2"), ElementsAre("wh1@2"));
}

} // namespace
