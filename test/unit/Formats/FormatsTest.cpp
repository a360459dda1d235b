#include "tessera/Formats/Cdo.h"
#include "tessera/Formats/ControlPackets.h"
#include "tessera/Formats/Disassembler.h"
#include "tessera/Formats/InstructionStream.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

using namespace tessera;
using llvm::cantFail;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

const Device &npu1 = *Device::named("npu1");

struct StreamGenerator {
  std::mt19937 random{7};

  uint32_t word() { return random(); }
  int below(int limit) { return static_cast<int>(random() % limit); }
  std::vector<uint32_t> words(int count) {
    std::vector<uint32_t> result(count);
    std::ranges::generate(result, [&] { return word(); });
    return result;
  }

  ConfigStep step() {
    const ConfigStep choices[] = {Write{word(), word()}, MaskWrite{word(), word(), word()},
                                  MaskPoll{word(), word(), word()},
                                  BlockWrite{word(), words(below(2) ? below(9) : 250 + below(9))}};
    return choices[below(std::size(choices))];
  }

  Instruction instruction() {
    const Instruction choices[] = {
        std::visit([](auto op) { return Instruction(op); }, step()),
        Sync{{below(8), below(6)}, {DmaDirection::MM2S, below(6)}, below(4), below(4)},
        AddressPatch{word(), word(), uint64_t{word()} << 8},
        LoadPdi{word() % 100, word(), uint64_t{word()} << 8},
        Preempt{word() % 4},
        NoOp{},
        CreateScratchpad{0, word(), word()},
        UpdateRegister{word() % 32, UpdateFunction::Multiply, word(), word()},
        OpaqueInstruction{{0x83, 12, word()}}};
    return choices[below(std::size(choices))];
  }

  Configuration configuration() {
    Configuration steps(20);
    std::ranges::generate(steps, [&] { return step(); });
    return steps;
  }

  InstructionStream stream() {
    InstructionStream result = InstructionStream::emptyFor(npu1);
    std::generate_n(std::back_inserter(result.instructions), 30, [&] { return instruction(); });
    return result;
  }
};

template <typename T>
std::string problemOf(llvm::Expected<T> result) {
  return result ? "" : toString(result.takeError());
}

template <typename Content>
std::string textOf(const Content &content) {
  std::string text;
  llvm::raw_string_ostream os(text);
  disassemble(content, npu1, os);
  return text;
}

TEST(Cdo, EmptyFileHoldsOneNoOp) {
  EXPECT_THAT(writeCdo({}), ElementsAre(4, 0x004F4443, 0x200, 1, 0xFFB0B9B7, 0x111));
}

TEST(Cdo, BlockDataStartsOnSixteenBytes) {
  for (int writes = 0; writes < 4; ++writes)
    for (int length : {1, 252, 253}) {
      Configuration steps(writes, MaskWrite{4, 1, 1});
      steps.emplace_back(BlockWrite{8, std::vector<uint32_t>(length)});
      EXPECT_EQ((writeCdo(steps).size() - length) % 4, 0U);
    }
}

TEST(Cdo, ReadsTheShortCommandsOfAPdi) {
  std::vector<uint32_t> words = {4, 0x004F4443, 0x200, 7, 0, 0x20103, 16, 9, 0x30102, 20, 3, 1};
  words[4] = ~(words[0] + words[1] + words[2] + words[3]);
  EXPECT_THAT(cantFail(readCdo(words)),
              ElementsAre(ConfigStep(Write{16, 9}), ConfigStep(MaskWrite{20, 1, 3})));
}

TEST(InstructionStream, HeaderDescribesTheDevice) {
  InstructionStream stream = InstructionStream::emptyFor(*Device::named("npu2"));
  stream.instructions.emplace_back(Write{0x1D214, 5});
  EXPECT_THAT(writeInstructionStream(stream),
              ElementsAre(0x06040100, 0x108, 1, 40, 0, 0, 0x1D214, 0, 5, 24));
  EXPECT_EQ(stream.device()->name, "npu2");
}

TEST(InstructionStream, ReadsPaddedAndCompactOperations) {
  Instruction wanted = MaskWrite{64, 1, 3};
  EXPECT_THAT(cantFail(readInstructionStream({0x06030100, 0x104, 1, 48, 3, 0, 64, 0, 1, 3, 32, 0}))
                  .instructions,
              ElementsAre(wanted));
  EXPECT_THAT(cantFail(readInstructionStream({0x06030001, 0x104, 1, 32, 3, 64, 1, 3})).instructions,
              ElementsAre(wanted));
}

TEST(ControlPackets, CarryOddParity) {
  std::vector<ControlPacket> packets = {{27, 0, 0x1F000, ControlOpcode::Write, 0, 0, {9}},
                                        {27, 0, 0x440, ControlOpcode::Read, 2, 4, {}}};
  std::vector<uint32_t> words = writeControlPackets(packets);
  EXPECT_THAT(words, ElementsAre(0x8000001B, 0x0001F000, 9, 0x8000001B, 0x82700440));
  EXPECT_EQ(cantFail(readControlPackets(words)), packets);
  EXPECT_THAT(textOf(packets), HasSubstr("id=27 row 2 Lock0_value = 0x00000009"));
  words[4] ^= 4;
  EXPECT_EQ(problemOf(readControlPackets(words)),
            "the control packet at byte 12 has a parity error in its control word");
}

TEST(Formats, RandomContentSurvivesARoundTrip) {
  StreamGenerator generate;
  for (int round = 0; round < 50; ++round) {
    Configuration steps = generate.configuration();
    EXPECT_EQ(cantFail(readCdo(writeCdo(steps))), steps);
    InstructionStream stream = generate.stream();
    EXPECT_EQ(cantFail(readInstructionStream(writeInstructionStream(stream))), stream);
  }
}

TEST(Formats, EveryCutIsRefused) {
  StreamGenerator generate;
  std::vector<uint32_t> cdo = writeCdo(generate.configuration());
  for (size_t length = 0; length < cdo.size(); ++length)
    EXPECT_NE(problemOf(readCdo(llvm::ArrayRef(cdo).take_front(length))), "");
  std::vector<uint32_t> stream = writeInstructionStream(generate.stream());
  for (size_t length = 0; length < stream.size(); ++length)
    EXPECT_NE(problemOf(readInstructionStream(llvm::ArrayRef(stream).take_front(length))), "");
}

TEST(Formats, SpoiledStreamIsRefusedOrPrinted) {
  StreamGenerator generate;
  for (int round = 0; round < 200; ++round) {
    std::vector<uint32_t> words = writeInstructionStream(generate.stream());
    words[generate.below(static_cast<int>(words.size()))] = generate.word() >> generate.below(32);
    llvm::Expected<InstructionStream> stream = readInstructionStream(words);
    EXPECT_THAT(stream ? textOf(*stream) : toString(stream.takeError()), HasSubstr("instruction"));
  }
}

} // namespace
