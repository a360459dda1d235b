#include "tessera/Program/SimulatorPayload.h"

#include <gmock/gmock.h>

#include <random>

namespace tessera::host {
namespace {
using testing::HasSubstr;

SimulatorPayload randomPayload(std::mt19937 &random) {
  const auto number = [&] { return static_cast<int>(random()); };
  const auto text = [&] {
    std::string bytes(random() % 20, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
  };
  const auto place = [&] { return sim::SourcePlace{text(), number(), number()}; };
  SimulatorPayload payload{text(), {text(), text()}, {{text(), text(), text()}}};
  for (unsigned left = random() % 4; left > 0; --left) {
    const uint64_t hash = uint64_t{random()} << 32 | random();
    payload.designs.push_back({{{sim::NamedPart::Kind::Buffer,
                                 {number(), number()},
                                 number(),
                                 text(),
                                 place(),
                                 number(),
                                 text(),
                                 true}}});
    payload.designs.back().bodies[{0, 2}] = {.released = {{{0, 3}, number()}},
                                             .readsCascade = true};
    payload.sequences[hash].instructions = {place(), place()};
    CoreBinding &binding = payload.programs[hash];
    binding.image = std::make_shared<std::string>(random() % 2 ? "shared" : text());
    binding.buffers[text()] = {{number(), number()}, static_cast<uint32_t>(random())};
    binding.sites = {place()};
    binding.bufferNames = {text(), text()};
    binding.rings = {{text(), number(), number(), number(), {-1, 0, 1}}};
  }
  return payload;
}

std::string refusalOf(const Payload &section) {
  return llvm::toString(decodePayload(section).takeError());
}

TEST(SimulatorPayload, RoundTrips) {
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    const SimulatorPayload written = randomPayload(random);
    const SimulatorPayload read = llvm::cantFail(decodePayload(encodePayload(written)));
    EXPECT_EQ(read.warnings, written.warnings);
    EXPECT_TRUE(read.designs == written.designs && read.sequences == written.sequences);
    for (const auto &[hash, binding] : written.programs)
      EXPECT_EQ(*read.programs.at(hash).image, *binding.image);
    EXPECT_TRUE(encodePayload(read) == encodePayload(written));
  }
}

TEST(SimulatorPayload, StoresSharedCodeOnce) {
  SimulatorPayload payload;
  for (uint64_t hash = 0; hash < 32; ++hash)
    payload.programs[hash].image = std::make_shared<std::string>(10000, 'x');
  EXPECT_LT(encodePayload(payload).bytes.size(), 11000U);
}

TEST(SimulatorPayload, RefusesDamageAndOtherVersions) {
  std::mt19937 random(2);
  const Payload whole = encodePayload(randomPayload(random));
  for (size_t at = 0; at < whole.bytes.size(); ++at) {
    EXPECT_THAT(refusalOf({whole.version, whole.bytes.substr(0, at)}), HasSubstr("cut off"));
    Payload changed = whole;
    changed.bytes[at] ^= 1;
    EXPECT_THAT(refusalOf(changed), HasSubstr("corrupt"));
  }
  EXPECT_THAT(refusalOf({99, whole.bytes}), HasSubstr("has version 99"));
}

} // namespace
} // namespace tessera::host
