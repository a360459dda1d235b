#include "tessera/Formats/Binary.h"
#include "tessera/Formats/ControlElf.h"
#include "tessera/Formats/Pdi.h"
#include "tessera/Formats/Xclbin.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

using namespace tessera;
using llvm::cantFail;
using llvm::StringRef;
using testing::HasSubstr;

namespace {

const Device &npu2 = *Device::named("npu2");
constexpr uint32_t kShimBd = 0x1D000;

template <typename T>
std::string errorOf(llvm::Expected<T> result) {
  return result ? "" : toString(result.takeError());
}

struct Generator {
  std::mt19937 random{11};

  uint32_t word() { return random(); }
  uint32_t below(uint32_t limit) { return random() % limit; }
  std::string bytes(size_t limit) {
    std::string result(below(limit), '\0');
    std::ranges::generate(result, [&] { return static_cast<char>(word()); });
    return result;
  }

  Configuration configuration() {
    Configuration steps;
    for (uint32_t count = below(6); count > 0; --count) {
      const ConfigStep choices[] = {Write{word(), word()}, MaskWrite{word(), word(), word()},
                                    MaskPoll{word(), word(), word()},
                                    BlockWrite{word(), std::vector(2 + below(9), word())}};
      steps.push_back(choices[below(std::size(choices))]);
    }
    return steps;
  }

  Provenance provenance() { return {"1." + std::to_string(below(9)), "-O2 --name=\"größe\""}; }

  Xclbin xclbin() {
    Xclbin file{XclbinPartition::of(*Device::named(below(2) ? "npu1_2col" : "npu2"))};
    for (uint32_t id = 1 + below(3); id > 0; --id) {
      file.kernels.push_back(XclbinKernel::standard("k<&\"'>" + std::to_string(id), "one",
                                                    0x900 + id, static_cast<int>(below(17))));
      file.partition.pdis.push_back(XclbinPdi::of(writePdi(configuration()), 0x900 + id));
    }
    file.provenance = provenance();
    if (below(2))
      file.payload = Payload{word(), bytes(50)};
    return file;
  }

  /// Its descriptors hold no address, since the writers clear that.
  ControlCode code(std::string name) {
    ControlCode result{std::move(name), InstructionStream::emptyFor(npu2)};
    uint32_t buffers = 1 + below(4);
    for (uint32_t argument = 0; argument < buffers; ++argument) {
      uint32_t bd = kShimBd + 0x20 * below(16);
      llvm::append_values(result.stream.instructions,
                          BlockWrite{bd, {word(), 0, word() << 16, word()}},
                          AddressPatch{bd + 4, argument, word() >> 1}, Write{word(), word()});
    }
    if (below(2))
      result.packets =
          PacketBuffer{below(buffers), writeControlPackets(ControlPacket{.data = {word()}})};
    return result;
  }

  InstructionElf instructionElf() { return {code(""), provenance()}; }

  FullElf fullElf() {
    FullElf file{.columns = 8, .provenance = provenance()};
    for (uint32_t id = 1 + below(3); id > 0; --id) {
      file.pdis[id] = writePdi(configuration());
      ElfKernel kernel{"devicePc" + std::to_string(id), static_cast<int>(3 + below(20))};
      for (uint32_t count = 1 + below(2); count > 0; --count) {
        kernel.sequences.push_back(code("run" + std::to_string(count)));
        kernel.sequences.back().stream.instructions.emplace_back(
            LoadPdi{id, static_cast<uint32_t>(file.pdis[id].size())});
      }
      file.kernels.push_back(std::move(kernel));
    }
    if (below(2))
      file.payload = Payload{word(), bytes(50)};
    return file;
  }
};

TEST(Containers, ReadBackWhatWasWritten) {
  Generator make;
  for (int round = 0; round < 100; ++round) {
    Configuration first = make.configuration();
    Configuration second = make.configuration();
    std::string pdi = writePdi({first, second});
    llvm::append_range(first, second);
    EXPECT_EQ(cantFail(readPdi(pdi)), first);

    Xclbin xclbin = make.xclbin();
    EXPECT_EQ(cantFail(readXclbin(cantFail(writeXclbin(xclbin)))), xclbin);
    InstructionElf instructions = make.instructionElf();
    EXPECT_EQ(cantFail(readInstructionElf(cantFail(writeInstructionElf(instructions)))),
              instructions);
    FullElf full = make.fullElf();
    EXPECT_EQ(cantFail(readFullElf(cantFail(writeFullElf(full)))), full);
  }
}

/// Every cut is refused. Every change to a byte is refused or leaves the content as it was.
template <typename Content>
void expectDamageIsNoticed(const std::string &bytes, llvm::Expected<Content> (*read)(StringRef),
                           size_t checkedBytes = std::string::npos) {
  const Content intact = cantFail(read(bytes));
  std::mt19937 random(3);
  for (size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_NE(errorOf(read(bytes.substr(0, at))), "") << "cut at " << at;
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 + random() % 255));
    std::optional<Content> content = llvm::expectedToOptional(read(damaged));
    if (!content || at >= checkedBytes)
      continue;
    // Damage to the name of our own section makes the file look like another tool's.
    if constexpr (requires { content->provenance; })
      content->provenance = intact.provenance;
    EXPECT_EQ(*content, intact) << "changed at " << at;
  }
}

TEST(Containers, DamageIsNoticed) {
  Generator make;
  constexpr size_t kPdiHeaders = 0x164; // No checksum covers the commands after them.
  expectDamageIsNoticed(writePdi({make.configuration(), make.configuration()}), readPdi,
                        kPdiHeaders);
  expectDamageIsNoticed(cantFail(writeXclbin(make.xclbin())), readXclbin);
  expectDamageIsNoticed(cantFail(writeInstructionElf(make.instructionElf())), readInstructionElf);
  expectDamageIsNoticed(cantFail(writeFullElf(make.fullElf())), readFullElf);
}

TEST(Containers, DamageToOtherToolsFilesNeverCrashes) {
  Generator make;
  std::string xclbin = cantFail(writeXclbin(make.xclbin()));
  constexpr size_t kUniqueId = 296;
  xclbin[kUniqueId] ^= 1;
  FullElf elf = make.fullElf();
  elf.provenance.reset();
  for (const std::string &bytes : {xclbin, cantFail(writeFullElf(elf))}) {
    ASSERT_EQ(errorOf(readBinary(bytes)), "");
    int refused = 0;
    for (size_t at = 0; at < bytes.size(); ++at) {
      std::string damaged = bytes;
      damaged[at] = static_cast<char>(make.word());
      refused += errorOf(readBinary(damaged)).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 100);
  }
}

TEST(Containers, ReadersNameAFileOfAnotherKind) {
  Generator make;
  std::string elf = cantFail(writeInstructionElf(make.instructionElf()));
  EXPECT_THAT(errorOf(readPdi(elf)), HasSubstr("not a PDI"));
  EXPECT_THAT(errorOf(readXclbin(elf)), HasSubstr("not an xclbin"));
  EXPECT_THAT(errorOf(readFullElf(elf)), HasSubstr("not a full ELF"));
  EXPECT_THAT(errorOf(readInstructionElf(writePdi({}))), HasSubstr("not an ELF file"));
}

TEST(Xclbin, UuidsFollowFromTheContent) {
  auto uuids = [](uint32_t value) {
    Xclbin file{XclbinPartition::of(npu2), {XclbinKernel::standard("k", "i", 1, 0)}};
    file.partition.pdis.push_back(XclbinPdi::of(writePdi(Configuration{Write{4, value}}), 1));
    std::string bytes = cantFail(writeXclbin(file));
    return std::pair(cantFail(readXclbinOutline(bytes)).uuid, file.pdiOf(file.kernels[0])->uuid);
  };
  EXPECT_EQ(uuids(1), uuids(1));
  EXPECT_NE(uuids(1).first, uuids(2).first);
  EXPECT_NE(uuids(1).second, uuids(2).second);
}

TEST(Xclbin, RefusesKernelsThatItCannotHold) {
  auto errorFor = [](std::vector<XclbinKernel> kernels) {
    return errorOf(writeXclbin({XclbinPartition::of(npu2), std::move(kernels)}));
  };
  auto kernel = XclbinKernel::standard;
  EXPECT_THAT(errorFor({kernel("k", "i", 1, 17)}),
              HasSubstr("takes 17 buffers, but an xclbin allows 16"));
  EXPECT_THAT(errorFor({kernel("k", "i", 0x1000, 1)}), HasSubstr("limit of 0xfff"));
  EXPECT_THAT(errorFor({kernel(std::string(62, 'k'), "i", 1, 1)}), HasSubstr("63 bytes"));
  EXPECT_THAT(errorFor({kernel("a:b", "i", 1, 1)}), HasSubstr("without a colon"));
  EXPECT_THAT(errorFor({kernel("a", "i", 1, 1), kernel("b", "i", 1, 1)}),
              HasSubstr("already has the kernel 'a'"));
}

llvm::Expected<std::string> elfOf(std::vector<Instruction> instructions) {
  InstructionElf elf{{"", InstructionStream::emptyFor(npu2)}};
  elf.code.stream.instructions = std::move(instructions);
  return writeInstructionElf(elf);
}

TEST(ControlElf, ClearsOnlyTheAddressOfAPatchedDescriptor) {
  std::string bytes = cantFail(
      elfOf({BlockWrite{kShimBd, {~0U, ~0U, ~0U, ~0U}}, AddressPatch{kShimBd + 4, 0, 64}}));
  Instruction first = cantFail(readInstructionElf(bytes)).code.stream.instructions.front();
  EXPECT_THAT(std::get<BlockWrite>(first).words, testing::ElementsAre(~0U, 3, 0xFFFF0000, ~0U));
}

TEST(ControlElf, KeepsWhatAnAddendCannotHoldInTheDescriptor) {
  std::string bytes = cantFail(elfOf(
      {BlockWrite{kShimBd, {~0U, ~0U, ~0U, ~0U}}, AddressPatch{kShimBd + 4, 0, 0x580000040}}));
  Instruction first = cantFail(readInstructionElf(bytes)).code.stream.instructions.front();
  EXPECT_THAT(std::get<BlockWrite>(first).words,
              testing::ElementsAre(~0U, 0x80000003, 0xFFFF0005, ~0U));
}

TEST(ControlElf, RefusesWhatNoRelocationCanSay) {
  BlockWrite descriptor{kShimBd, {1, 0, 0, 0}};
  AddressPatch patch{kShimBd + 4, 0, 0};
  EXPECT_THAT(errorOf(elfOf({patch})), HasSubstr("no block write of that descriptor"));
  EXPECT_THAT(errorOf(elfOf({descriptor, patch, patch})), HasSubstr("no block write"));
  EXPECT_THAT(errorOf(elfOf({descriptor, AddressPatch{kShimBd + 4, 0, 1ULL << 48}})),
              HasSubstr("48 bits"));
  EXPECT_THAT(errorOf(elfOf({LoadPdi{2}})), HasSubstr("loads PDI 2, which is not in the ELF"));
}

template <typename Content>
std::string differences(Content first, Content second) {
  std::string text;
  llvm::raw_string_ostream os(text);
  int count = printDifferences({{}, {{"", first}}}, {{}, {{"", second}}}, npu2, os);
  EXPECT_EQ(count, StringRef(text).count('\n'));
  return text;
}

TEST(Differences, ConfigurationsAreComparedByTheirResult) {
  EXPECT_EQ(differences<Configuration>({Write{4, 9}, BlockWrite{0, {1, 2}}},
                                       {Write{4, 0}, MaskWrite{4, 2, 2}, Write{0, 1}}),
            "");
  EXPECT_THAT(differences<Configuration>({Write{kShimBd, 1}}, {}),
              HasSubstr("0x00000001 -> nothing"));
  Write push{npu2.spec(TileCoord{0, 0}).queueOffset({DmaDirection::MM2S, 0}), 1};
  EXPECT_THAT(differences<Configuration>({push}, {push, push}), HasSubstr("number 2: nothing ->"));
}

TEST(Differences, StreamsAreComparedByEachAccess) {
  auto stream = [](std::vector<Instruction> instructions) {
    InstructionStream result = InstructionStream::emptyFor(npu2);
    result.instructions = std::move(instructions);
    return result;
  };
  EXPECT_THAT(differences(stream({Write{4, 1}, Write{4, 2}}), stream({Write{4, 2}})),
              HasSubstr("number 1: 0x00000001 -> 0x00000002"));
  EXPECT_THAT(differences(stream({Write{4, 1}, Sync{}}), stream({Sync{}, Write{4, 1}})),
              HasSubstr("another order, from number 1 on"));
}

} // namespace
