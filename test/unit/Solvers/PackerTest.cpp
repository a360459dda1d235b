#include "tessera/Solvers/Pack/Packer.h"

#include "llvm/ADT/STLExtras.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

using namespace tessera;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

namespace {

constexpr int64_t kKiB = 1024;

PackProblem coreTile(std::initializer_list<int64_t> sizes) {
  PackProblem problem{64 * kKiB, 4, {{"stack", kKiB, 32, 0}}};
  for (int64_t bytes : sizes)
    problem.items.push_back({"b" + std::to_string(problem.items.size()), bytes, 32});
  return problem;
}

bool obeysItsRules(const PackProblem &problem, const PackItem &item, int64_t address,
                   BankCrossing crossing) {
  if (item.address)
    return address == *item.address;
  int64_t first = address / problem.bankBytes();
  int64_t last = (address + item.bytes - 1) / problem.bankBytes();
  return address % item.alignment == 0 && address + item.bytes <= problem.memoryBytes &&
         (!item.bank || (first == *item.bank && last == first)) &&
         (crossing == BankCrossing::Allowed || first == last);
}

bool isLegalPacking(const PackProblem &problem, const Packing &packing, BankCrossing crossing) {
  std::vector<std::pair<int64_t, int64_t>> ranges{{problem.memoryBytes, problem.memoryBytes}};
  for (auto [item, address] : llvm::zip_equal(problem.items, packing)) {
    if (!obeysItsRules(problem, item, address, crossing))
      return false;
    ranges.emplace_back(address, address + item.bytes);
  }
  llvm::sort(ranges);
  int64_t end = 0;
  int64_t largestGap = 0;
  for (auto range : ranges) {
    if (range.first < end)
      return false;
    largestGap = std::max(largestGap, range.first - end);
    end = range.second;
  }
  return largestGap >= problem.freeBytes;
}

/// Tries every address for every item of a memory of at most 32 bytes.
bool fitsByBruteForce(const PackProblem &problem, BankCrossing crossing, size_t next = 0,
                      uint64_t used = 0) {
  bool isLast = next == problem.items.size();
  PackItem item = isLast ? PackItem{.bytes = problem.freeBytes} : problem.items[next];
  for (int64_t address = 0; address + item.bytes <= problem.memoryBytes; ++address) {
    uint64_t bits = ((uint64_t{1} << item.bytes) - 1) << address;
    if (!(used & bits) && (isLast || (obeysItsRules(problem, item, address, crossing) &&
                                      fitsByBruteForce(problem, crossing, next + 1, used | bits))))
      return true;
  }
  return false;
}

TEST(Packer, SequentialGoesLargestFirstAndStepsOverPins) {
  PackProblem problem = coreTile({100, 4096, 2048, 512});
  problem.items[4].address = 6144;
  EXPECT_THAT(packSequentially(problem), Optional(ElementsAre(0, 8704, 1024, 6656, 6144)));
}

TEST(Packer, BankAwareDealsInRotationAndSkipsFullBanks) {
  EXPECT_THAT(packByBank(coreTile({8192, 8192, 16384, 8192, 8192})),
              Optional(ElementsAre(0, 32768, 49152, 16384, 1024, 40960)));
  EXPECT_FALSE(packByBank(coreTile({16385})));
}

TEST(Packer, SearchUsesTheRoomBelowAPin) {
  PackProblem problem = coreTile({30 * kKiB, 18 * kKiB, 10 * kKiB, 4 * kKiB});
  problem.items[4].address = 20 * kKiB;
  EXPECT_FALSE(packSequentially(problem));
  EXPECT_THAT(searchPacking(problem, BankCrossing::Allowed).packing,
              Optional(ElementsAre(0, 24 * kKiB, kKiB, 54 * kKiB, 20 * kKiB)));
}

TEST(Packer, KeepsOneStretchForStaticData) {
  PackProblem problem = coreTile({4096, 4096, 4096, 4096});
  problem.freeBytes = 20 * kKiB;
  EXPECT_FALSE(packByBank(problem));
  auto packing = searchPacking(problem, BankCrossing::Forbidden).packing;
  ASSERT_TRUE(packing);
  EXPECT_TRUE(isLegalPacking(problem, *packing, BankCrossing::Forbidden));
}

TEST(Packer, MapNamesWhatDoesNotFit) {
  std::string map = describeMemory(coreTile({40 * kKiB, 30 * kKiB}), BankCrossing::Allowed);
  EXPECT_THAT(map, HasSubstr("0x00400..0x0a3ff  bank 0    40960 bytes  b1"));
  EXPECT_THAT(map, HasSubstr("0x0a400..0x0ffff  bank 2    23552 bytes  (free)"));
  EXPECT_THAT(map, HasSubstr("does not fit                30720 bytes  b2"));
}

TEST(Packer, AgreesWithBruteForce) {
  std::mt19937 random(1);
  int fits = 0;
  int misfits = 0;
  while (fits + misfits < 1500) {
    PackProblem problem{24, 3};
    problem.freeBytes = random() % 3 ? 0 : random() % 6;
    for (int count = 3 + random() % 3; count > 0; --count) {
      PackItem item{"", static_cast<int64_t>(1 + random() % 8), 1 << random() % 3};
      if (int choice = random() % 6; choice == 0)
        item.address = random() % (25 - item.bytes);
      else if (choice == 1)
        item.bank = random() % 3;
      problem.items.push_back(item);
    }
    if (findOverlappingPins(problem))
      continue;
    auto crossing = random() % 2 ? BankCrossing::Allowed : BankCrossing::Forbidden;
    PackSearchResult found = searchPacking(problem, crossing);
    ASSERT_FALSE(found.gaveUp);
    ASSERT_EQ(found.packing.has_value(), fitsByBruteForce(problem, crossing));
    ASSERT_TRUE(!found.packing || isLegalPacking(problem, *found.packing, crossing));
    ++(found.packing ? fits : misfits);
    auto sequential = packSequentially(problem);
    ASSERT_TRUE(!sequential || isLegalPacking(problem, *sequential, BankCrossing::Allowed));
    auto dealt = packByBank(problem);
    ASSERT_TRUE(!dealt || isLegalPacking(problem, *dealt, BankCrossing::Forbidden));
  }
  EXPECT_GT(fits, 300);
  EXPECT_GT(misfits, 300);
}

TEST(Packer, RefillsAMemoryThatWasCutIntoPieces) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    PackProblem problem{64 * kKiB, 4};
    std::set<int64_t> cuts{problem.memoryBytes};
    while (cuts.size() < 24)
      cuts.insert(64 * (1 + random() % 1023));
    int64_t begin = 0;
    for (int64_t end : cuts) {
      PackItem item{"", end - begin, 64};
      if (int choice = random() % 8; choice == 0)
        item.address = begin;
      else if (choice == 1 && begin / problem.bankBytes() == (end - 1) / problem.bankBytes())
        item.bank = begin / problem.bankBytes();
      problem.items.push_back(item);
      begin = end;
    }
    auto packing = searchPacking(problem, BankCrossing::Allowed).packing;
    ASSERT_TRUE(packing) << "trial " << trial;
    EXPECT_TRUE(isLegalPacking(problem, *packing, BankCrossing::Allowed));
  }
}

} // namespace
