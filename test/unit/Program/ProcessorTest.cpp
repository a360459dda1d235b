#include "tessera/Program/Processor.h"

#include <gmock/gmock.h>

#ifdef __x86_64__
namespace tessera::host {
namespace {

TEST(Processor, EachLevelHoldsTheOneBelow) {
  EXPECT_THAT(featuresOf("x86-64-v2"), testing::IsSupersetOf(featuresOf("x86-64")));
  EXPECT_THAT(featuresOf("x86-64-v3"), testing::IsSupersetOf(featuresOf("x86-64-v2")));
  EXPECT_THAT(featuresOf("x86-64-v3"), testing::IsSupersetOf({"avx2", "bmi2", "f16c", "fma"}));
  EXPECT_THAT(featuresOf("x86-64-v4"), testing::IsSupersetOf(featuresOf("x86-64-v3")));
  EXPECT_THAT(featuresOf("x86-64-v4"), testing::Not(testing::Contains("avx512vnni")));
}

TEST(Processor, OnlyFeaturesThatCodeMayUseAreNeeded) {
  // No processor has both of either pair.
  EXPECT_EQ(llvm::toString(checkProcessorHas({"amx-tile", "lwp", "sse2"})), "");
  EXPECT_THAT(llvm::toString(checkProcessorHas({"avx512f", "xop"})),
              testing::HasSubstr(", which this one lacks; "));
}

} // namespace
} // namespace tessera::host
#endif
