// Our containers against those that AMD's tools make.
#include "tessera/Formats/Cdo.h"
#include "tessera/Formats/Pdi.h"
#include "tessera/Formats/Xclbin.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Tools.h"

#include "llvm/Support/Program.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

using namespace tessera;
using llvm::cantFail;

namespace {

std::string contentOf(const std::string &path) {
  return cantFail(readFile(path))->getBuffer().str();
}

Configuration randomConfiguration(std::mt19937 &random) {
  auto word = [&] { return static_cast<uint32_t>(random()); };
  Configuration steps;
  for (uint32_t count = word() % 30; count > 0; --count) {
    uint32_t address = word() & 0x0FFFFFFC;
    uint32_t length = 1 + word() % 9 + (word() % 2 ? 248 : 0);
    const ConfigStep choices[] = {Write{address, word()}, MaskWrite{address, word(), word()},
                                  MaskPoll{address, word(), word()},
                                  BlockWrite{address, std::vector(length, word())}};
    steps.push_back(choices[word() % std::size(choices)]);
  }
  return steps;
}

TEST(Bootgen, WritesTheSamePdi) {
  llvm::ErrorOr<std::string> bootgen = llvm::sys::findProgramByName("bootgen");
  if (!bootgen)
    GTEST_SKIP() << "needs bootgen";
  std::mt19937 random(5);
  for (int round = 0; round < 20; ++round) {
    Workshop shop({});
    std::vector<Configuration> parts;
    std::string files;
    for (const char *name : {"elfs.bin", "init.bin", "enable.bin"}) {
      parts.push_back(randomConfiguration(random));
      files += "file=" + shop.put(name, bytesOf(writeCdo(parts.back()))) + "\n";
    }
    std::string bif =
        shop.put("design.bif", "all:\n{\nid_code = 0x14ca8093\nextended_id_code = 0x01\n"
                               "image\n{\nname=aie_image, id=0x1c000000\n{ type=cdo\n" +
                                   files + "}\n}\n}\n");
    std::string pdi = shop.pathOf("design.pdi");
    shop.run({*bootgen, "-arch", "versal", "-image", bif, "-o", pdi, "-w"});
    EXPECT_TRUE(writePdi(parts) == llvm::expectedToOptional(shop.take(pdi)))
        << "in round " << round;
  }
}

/// Files that MLIR-AIE wrote. They are not part of this repository.
std::vector<std::string> samples(llvm::StringRef extension) {
  llvm::StringRef shared = std::getenv("TESSERA_SHARED");
  std::error_code missing;
  std::vector<std::string> paths;
  for (const auto &entry : std::filesystem::directory_iterator(
           (shared.empty() ? "../shared" : shared.str()) + "/corpus/containers", missing))
    if (entry.path().extension() == extension.str())
      paths.push_back(entry.path());
  return paths;
}

/// No sample has a core, so all its writes come from the second of the three CDO files.
std::string rebuiltPdi(llvm::StringRef image) {
  return writePdi({{}, cantFail(readPdi(image)), {}});
}

TEST(Samples, PdisAreRebuiltByteForByte) {
  if (samples(".pdi").empty())
    GTEST_SKIP() << "needs the samples; set TESSERA_SHARED";
  for (const std::string &path : samples(".pdi"))
    EXPECT_TRUE(rebuiltPdi(contentOf(path)) == contentOf(path)) << path;
}

TEST(Samples, XclbinSectionsAreRebuiltByteForByte) {
  if (samples(".xclbin").empty())
    GTEST_SKIP() << "needs the samples; set TESSERA_SHARED";
  for (const std::string &path : samples(".xclbin")) {
    std::string theirs = contentOf(path);
    Xclbin content = cantFail(readXclbin(theirs));
    for (XclbinPdi &pdi : content.partition.pdis)
      pdi.image = rebuiltPdi(pdi.image);
    std::string ours = cantFail(writeXclbin(content));

    std::vector<XclbinSection> expected = cantFail(readXclbinOutline(theirs)).sections;
    std::vector<XclbinSection> actual = cantFail(readXclbinOutline(ours)).sections;
    ASSERT_EQ(actual.size(), expected.size()) << path;
    for (auto [got, wanted] : llvm::zip(actual, expected)) {
      EXPECT_EQ(got.kind, wanted.kind) << path;
      EXPECT_TRUE(got.bytes == wanted.bytes) << path << ", section of kind " << wanted.kind;
    }
  }
}

TEST(Samples, TheNewestHasOurKernelSignature) {
  if (samples(".xclbin").empty())
    GTEST_SKIP() << "needs the samples; set TESSERA_SHARED";
  EXPECT_TRUE(llvm::any_of(samples(".xclbin"), [](const std::string &path) {
    return cantFail(readXclbin(contentOf(path))).kernels.front() ==
           XclbinKernel::standard("MLIR_AIE", "MLIRAIE", 0x901, 0);
  }));
}

} // namespace
