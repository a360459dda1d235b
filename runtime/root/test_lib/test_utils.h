// What host programs of MLIR-AIE projects expect: their usual options, files and comparisons.
#pragma once

// Programs count on getting these from here, and cxxopts on <cstdint>.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "cxxopts.hpp"
#include "test_numbers.h"

#if __has_include("xrt/xrt_kernel.h")
#include "test_kernels.h"
#endif

namespace test_utils {

inline void add_default_options(cxxopts::Options &options) {
  using cxxopts::value;
  auto add = options.add_options();
  add("help,h", "Print this text");
  add("xclbin,x", "The design's xclbin", value<std::string>());
  add("instr,i", "The design's instructions", value<std::string>());
  add("kernel,k", "The kernel's name in the xclbin, usually MLIR_AIE", value<std::string>());
  add("verbosity,v", "How much to print", value<int>()->default_value("0"));
  add("verify", "Check the results", value<bool>()->default_value("true"));
  add("iters", "Runs to time", value<int>()->default_value("1"));
  add("warmup", "Runs to make before those", value<int>()->default_value("0"));
  add("trace_sz,t", "Bytes of trace", value<int>()->default_value("0"));
  add("trace_file", "Where to save the trace", value<std::string>()->default_value("trace.txt"));
}

/// Throws unless the option names a file that can be read.
inline void check_arg_file_exists(const cxxopts::ParseResult &result, const std::string &name) {
  if (result.count(name) == 0)
    throw std::runtime_error("give a file with --" + name);
  const std::string path = result[name].as<std::string>();
  if (!std::ifstream(path))
    throw std::runtime_error("cannot read '" + path + "', which --" + name + " names");
}

/// Ends the program after --help, or if the options are wrong.
inline void parse_options(int argc, const char *const argv[], cxxopts::Options &options,
                          cxxopts::ParseResult &result) {
  try {
    result = options.parse(argc, argv);
    if (result.count("help") != 0) {
      std::cout << options.help() << "\n";
      std::exit(EXIT_SUCCESS);
    }
    // A program may take its files by options of its own.
    for (const char *name : {"xclbin", "instr"})
      if (result.count(name) != 0)
        check_arg_file_exists(result, name);
  } catch (const std::exception &error) {
    std::cerr << "error: " << error.what() << "\n\n" << options.help() << "\n";
    std::exit(EXIT_FAILURE);
  }
}

inline std::ifstream open_instructions(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error("cannot read the instructions '" + path + "'");
  return file;
}

inline std::vector<uint32_t> load_instr_binary(const std::string &path) {
  std::ifstream file = open_instructions(path);
  std::vector<uint32_t> words;
  for (uint32_t word; file.read(reinterpret_cast<char *>(&word), sizeof word);)
    words.push_back(word);
  if (file.gcount() != 0 || words.empty())
    throw std::runtime_error("'" + path + "' is empty or ends within a word; build it again");
  return words;
}

/// The older form of instructions: a hexadecimal word on each line.
inline std::vector<uint32_t> load_instr_sequence(const std::string &path) {
  std::ifstream file = open_instructions(path);
  std::vector<uint32_t> words;
  for (uint32_t word; file >> std::hex >> word;)
    words.push_back(word);
  if (!file.eof() || words.empty())
    throw std::runtime_error("word " + std::to_string(words.size() + 1) + " of '" + path +
                             "' is not hexadecimal; read a binary file with load_instr_binary");
  return words;
}

/// Saves `size` bytes in the form that the trace scripts read.
inline void write_out_trace(const char *trace, size_t size, const std::string &path) {
  std::ofstream file(path);
  file << std::hex << std::setfill('0');
  for (uint32_t word; size >= sizeof word; trace += sizeof word, size -= sizeof word) {
    std::memcpy(&word, trace, sizeof word);
    file << std::setw(8) << word << "\n";
  }
  if (!file.flush())
    throw std::runtime_error("cannot write the trace to '" + path + "'");
}

} // namespace test_utils
