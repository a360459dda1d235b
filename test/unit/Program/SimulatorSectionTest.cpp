#include "tessera/Program/SimulatorSection.h"

#include <gmock/gmock.h>

#include <random>

namespace tessera {
namespace {
using testing::HasSubstr;

Program randomProgram(std::mt19937 &random) {
  const auto number = [&] { return static_cast<int>(random()); };
  const auto text = [&] {
    std::string bytes(random() % 20, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
  };
  const auto place = [&] { return sim::SourcePlace{text(), number(), number()}; };
  Program program{.device = Device::named("npu2"),
                  .processorFeatures = {text(), text()},
                  .hasUnwatchedCode = random() % 2 == 0,
                  .warnings = {{text(), text(), text()}}};
  for (unsigned left = random() % 4; left > 0; --left) {
    const uint64_t hash = uint64_t{random()} << 32 | random();
    sim::DesignNames &names = program.images[program.images.size() + 1].names;
    names.parts.push_back({sim::NamedPart::Kind::Buffer,
                           {number(), number()},
                           number(),
                           text(),
                           place(),
                           number(),
                           text(),
                           true});
    names.bodies[{0, 2}] = {.released = {{{0, 3}, number()}}, .readsCascade = true};
    program.placesByOutline[hash].instructions = {place(), place()};
    host::CoreBinding binding;
    binding.image = std::make_shared<std::string>(random() % 2 ? "shared" : text());
    binding.buffers[text()] = {{number(), number()}, static_cast<uint32_t>(random())};
    binding.sites = {place()};
    binding.bufferNames = {text(), text()};
    binding.rings = {{text(), number(), number(), number(), {-1, 0, 1}}};
    program.cores[hash] = std::make_shared<const host::CoreBinding>(binding);
  }
  return program;
}

std::string refusalOf(const Payload &section) {
  return llvm::toString(readSimulatorSection(section).takeError());
}

TEST(SimulatorSection, RoundTrips) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    const Program written = randomProgram(random);
    const Program read = llvm::cantFail(readSimulatorSection(writeSimulatorSection(written)));
    EXPECT_EQ(read.warnings, written.warnings);
    EXPECT_EQ(read.device, written.device);
    EXPECT_EQ(read.hasUnwatchedCode, written.hasUnwatchedCode);
    EXPECT_TRUE(read.placesByOutline == written.placesByOutline);
    for (const auto &[id, image] : written.images)
      EXPECT_TRUE(read.images.at(id).names == image.names);
    for (const auto &[hash, code] : written.cores)
      EXPECT_EQ(*std::get<HostCode>(read.cores.at(hash))->image, *std::get<HostCode>(code)->image);
    EXPECT_TRUE(writeSimulatorSection(read) == writeSimulatorSection(written));
  }
}

TEST(SimulatorSection, StoresSharedCodeOnce) {
  Program program{Device::named("npu2")};
  for (uint64_t hash = 0; hash < 32; ++hash)
    program.cores[hash] =
        std::make_shared<const host::CoreBinding>(std::make_shared<std::string>(10000, 'x'));
  EXPECT_LT(writeSimulatorSection(program).bytes.size(), 11000U);
}

TEST(SimulatorSection, ReadsTheEarlierVersions) {
  using namespace std::string_literals;
  // A device and a feature; no warning, image or outline; then no core, or core 7 with its code.
  const std::string start = "\x04npu2\x01\x03xop\0\0\0"s, core = "\x01\x07\0\x02ok\0\0"s;
  const auto read = [](uint32_t version, const std::string &body) {
    const Uuid digest = uuidOf(body);
    return llvm::cantFail(
        readSimulatorSection({version, std::string(digest.begin(), digest.end()) + body}));
  };
  for (const Program &program : {read(1, start + core), read(2, start + core + "\0\0"s)}) {
    EXPECT_EQ(program.device, Device::named("npu2"));
    EXPECT_EQ(*std::get<HostCode>(program.cores.at(7))->image, "ok");
    EXPECT_THAT(program.processorFeatures, testing::ElementsAre("xop"));
    EXPECT_TRUE(program.hasUnwatchedCode);
  }
  EXPECT_THAT(read(2, start + "\0"s).processorFeatures, testing::IsEmpty());
}

TEST(SimulatorSection, RefusesDamageAndOtherVersions) {
  std::mt19937 random(2);
  const Payload whole = writeSimulatorSection(randomProgram(random));
  for (size_t at = 0; at < whole.bytes.size(); ++at) {
    EXPECT_THAT(refusalOf({whole.version, whole.bytes.substr(0, at)}), HasSubstr("cut off"));
    Payload changed = whole;
    changed.bytes[at] ^= 1;
    EXPECT_THAT(refusalOf(changed), HasSubstr("corrupt"));
  }
  EXPECT_THAT(refusalOf({99, whole.bytes}), HasSubstr("has version 99"));
}

} // namespace
} // namespace tessera
