#include "tessera/Formats/DataFile.h"

#include "Scratch.h"

#include <gmock/gmock.h>

namespace tessera::host {
namespace {
using DataFileTest = ScratchTest;
using testing::HasSubstr;

const std::vector<uint8_t> kBytes{1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0};

std::string npy(const std::string &dictionary) {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' +
         dictionary + std::string(kBytes.begin(), kBytes.end());
}

TEST_F(DataFileTest, WritesTheHeaderThatNumPyDoes) {
  std::string dictionary = "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }";
  dictionary.resize(117, ' ');
  EXPECT_EQ(encodeDataFile("a.npy", kBytes, {"<i2", {2, 3}}), npy(dictionary + "\n"));
}

TEST_F(DataFileTest, BytesThatDoNotFillTheShapeBecomeFlat) {
  const auto reread = [&](const ArrayType &type) {
    const DataFile file =
        valueOf(readDataFile(write("a.npy", encodeDataFile("a.npy", kBytes, type))));
    EXPECT_EQ(file.bytes, kBytes);
    return *file.type;
  };
  EXPECT_EQ(reread({"<i2", {6, 1}}), (ArrayType{"<i2", {6, 1}}));
  EXPECT_EQ(reread({"<f4", {4, 4}}), (ArrayType{"<f4", {3}}));
  EXPECT_EQ(reread({"<f8", {2}}), (ArrayType{"|u1", {12}}));
}

TEST_F(DataFileTest, RefusesArraysWhoseBytesMeanSomethingElse) {
  const auto problem = [&](const std::string &descr, const std::string &order,
                           const std::string &shape) {
    return errorOf(readDataFile(write("a.npy", npy("{'descr': '" + descr + "', 'fortran_order': " +
                                                   order + ", 'shape': " + shape + "}"))));
  };
  EXPECT_THAT(problem(">i2", "False", "(6,)"), HasSubstr("big-endian"));
  EXPECT_THAT(problem("<i2", "True", "(2, 3)"), HasSubstr("Fortran order"));
  EXPECT_THAT(problem("|O", "False", "(6,)"), HasSubstr("not plain numbers"));
  EXPECT_THAT(problem("<i2", "False", "(7,)"),
              HasSubstr("12 bytes of data, but its header promises 14"));
}

TEST_F(DataFileTest, RefusesAFileCutAnywhere) {
  const std::string whole = encodeDataFile("a.npy", kBytes, {"<i2", {6}});
  for (size_t size = 0; size < whole.size(); ++size)
    EXPECT_THAT(errorOf(readDataFile(write("a.npy", whole.substr(0, size)))),
                HasSubstr("as a NumPy array"));
}

} // namespace
} // namespace tessera::host
