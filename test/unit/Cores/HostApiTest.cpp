// Host-compiled kernels and machine code have their own arithmetic. This holds the two together.
#include "tessera/Cores/Datapath/Convert.h"
#include "tessera/Cores/Datapath/Elementwise.h"
#include "tessera/Cores/Datapath/Permute.h"
#include "tessera/Cores/Datapath/Product.h"

#include <gtest/gtest.h>
#include <random>

#pragma clang diagnostic ignored "-Wpsabi"
#define __AIE_ARCH__ 21
#include <tessera/block_float.h>
#include <tessera/shuffle_modes.h>

extern "C" {
TesseraCoreState TESSERA_CORE;
void __tessera_cost(uint32_t, uint32_t, uint32_t) {}
void __tessera_fault(const char *, int32_t, int32_t, const char *, int32_t) { std::abort(); }
}

namespace tessera::datapath {
namespace {

namespace api = aie::detail;

constexpr uint32_t kRoundings[] = {0, 1, 2, 3, 8, 9, 10, 11, 12, 13};

template <typename T>
std::vector<uint8_t> bytesOf(const T &value) {
  const auto *first = reinterpret_cast<const uint8_t *>(&value);
  return {first, first + sizeof value};
}

class HostApi : public testing::Test {
protected:
  template <typename V>
  V randomLanes() {
    std::array<uint8_t, sizeof(V)> bytes;
    // Many zeros make ties and small numbers.
    std::ranges::generate(bytes, [&] { return random() % 3 ? random() : 0; });
    return std::bit_cast<V>(bytes);
  }
  template <typename T, typename Function>
  void expectSame(const T &host, Function machine) {
    std::vector<uint8_t> result(sizeof host);
    machine(result);
    EXPECT_EQ(result, bytesOf(host));
  }

  std::mt19937 random{1};
};

TEST_F(HostApi, Shuffles) {
  using Vector = api::Lanes<uint8_t, 64>;
  const auto low = randomLanes<Vector>(), high = randomLanes<Vector>();
  for (unsigned mode = 0; mode < std::size(api::kShuffleShapes); ++mode)
    expectSame(api::shuffled(low, high, mode), [&](Result result) {
      shuffle(Arch::AIE2P, mode, bytesOf(low), bytesOf(high), result);
    });
}

TEST_F(HostApi, ShiftsRoundsAndSaturates) {
  for (const uint32_t rounding : kRoundings)
    for (const uint32_t saturation : {0, 1, 3})
      for (const int shift : {-4, 0, 1, 8, 17, 33, 59}) {
        api::setRounding(rounding);
        api::setSaturation(saturation);
        const Narrowing mode{rounding, saturation};
        const auto narrow = randomLanes<api::Lanes<int32_t, 16>>();
        const auto wide = randomLanes<api::Lanes<int64_t, 8>>();
        expectSame(api::narrow<int16_t>(narrow, shift), [&](Result result) {
          shiftRoundSaturate(bytesOf(narrow), {32, static_cast<uint32_t>(shift), true, mode},
                             result);
        });
        expectSame(api::narrow<uint32_t>(wide, shift), [&](Result result) {
          shiftRoundSaturate(bytesOf(wide), {64, static_cast<uint32_t>(shift), false, mode},
                             result);
        });
        const auto small = randomLanes<api::Lanes<int16_t, 16>>();
        expectSame(api::shiftUp<int32_t>(small, std::abs(shift)), [&](Result result) {
          shiftUp(bytesOf(small), {32, static_cast<uint32_t>(std::abs(shift)), true, mode}, result);
        });
      }
}

TEST_F(HostApi, ConvertsFloats) {
  for (const uint32_t rounding : kRoundings) {
    api::setRounding(rounding);
    const auto floats = randomLanes<api::Lanes<float, 64>>();
    const auto bfloats = api::narrowToBfloat(floats);
    expectSame(bfloats, [&](Result result) { narrowToBfloats(bytesOf(floats), rounding, result); });
    expectSame(api::flooredToInt(api::widenBfloat(bfloats), rounding),
               [&](Result result) { floorBfloats(bytesOf(bfloats), rounding, result); });
    const auto near = api::convert<float>(randomLanes<api::Lanes<int16_t, 64>>());
    expectSame(api::toBlocks(near),
               [&](Result result) { toBlocks(bytesOf(near), 8, rounding, result); });
  }
}

TEST_F(HostApi, MultipliesMatrices) {
  const auto expectProduct = [&](const auto &host, Arch arch, uint32_t traits, uint32_t word,
                                 auto a, auto b) {
    expectSame(host, [&](Result result) {
      multiplyAccumulate({arch, traits, word, bytesOf(a), bytesOf(b)}, result);
    });
  };
  const auto a = randomLanes<api::Lanes<int8_t, 64>>(), b = randomLanes<api::Lanes<int8_t, 64>>();
  expectProduct(api::productAs<int32_t, 8, 8, 8>(a, b), Arch::AIE2P, 0, 776, a, b);
  expectProduct(api::productAs<int32_t, 4, 8, 8>(api::slice<32>(a, 0), b), Arch::AIE2, 0, 776, a,
                b);
  const auto c = api::reinterpret<int16_t>(a), d = api::reinterpret<int16_t>(b);
  expectProduct(api::productAs<int64_t, 4, 4, 4>(api::slice<16>(c, 0), api::slice<16>(d, 0)),
                Arch::AIE2, 0, 826, c, d);

  // The host rounds after each term, so floats agree only where no sum rounds.
  const auto x = api::convert<float>(a), y = api::convert<float>(b);
  const auto halfOf = [](auto floats) { return api::narrowToBfloat(api::slice<32>(floats, 0)); };
  expectProduct(
      api::settled(api::matrixProduct<4, 8, 4>(api::slice<32>(x, 0), api::slice<32>(y, 0))),
      Arch::AIE2, kOnFloats, 28, halfOf(x), halfOf(y));
  const auto p = api::toBlocks(x), q = api::toBlocks(y);
  expectProduct(api::settled(api::matrixProduct<8, 8, 8>(
                    api::fromBlocks(p), api::transposed<8, 8>(api::fromBlocks(q)))),
                Arch::AIE2P, kOnFloats, 780, p, q);
}

TEST_F(HostApi, ComparesBfloats) {
  const api::Lanes<uint16_t, 8> a{0x8000, 0, 0x7FC0, 0x3F80, 0xBF80, 0xFF80, 0x0001, 0x4000};
  const api::Lanes<uint16_t, 8> b{0, 0x8000, 0x3F80, 0xFFC1, 0xC000, 0x7F80, 0x0002, 0x4000};
  const auto less = api::below<bfloat16>(api::widenBfloat(a), api::widenBfloat(b));
  const auto notLess = api::notBelow<bfloat16>(api::widenBfloat(a), api::widenBfloat(b));
  for (int i = 0; i < 8; ++i) {
    EXPECT_EQ(compareBfloats(Comparison::Less, bytesOf(a), bytesOf(b)) >> i & 1, less[i] != 0) << i;
    EXPECT_EQ(compareBfloats(Comparison::GreaterOrEqual, bytesOf(a), bytesOf(b)) >> i & 1,
              notLess[i] != 0)
        << i;
  }
}

} // namespace
} // namespace tessera::datapath
