// The command line of `tessera run`.
#pragma once

#include "CompileFlags.h"
#include "DesignFlag.h"
#include "FormatFlag.h"
#include "Pairs.h"
#include "tessera/Compiler/Compile.h"

namespace tessera {

struct RunFlags {
  using List = llvm::cl::list<std::string>;
  using Text = llvm::cl::opt<std::string>;

  DesignFlag design;
  List inputs{"in", llvm::cl::value_desc("N=FILE"),
              llvm::cl::desc("Fill argument N, counted from 0, from a .npy file or raw bytes")};
  List outputs{"out", llvm::cl::value_desc("N=FILE"),
               llvm::cl::desc("Save argument N after the run")};
  List scalars{"scalar", llvm::cl::value_desc("N=VALUE"),
               llvm::cl::desc("The value of a scalar argument")};
  List parameters{
      "param", llvm::cl::value_desc("NAME=VALUE"),
      llvm::cl::desc("The value of a scratchpad parameter; an integer gives its raw bits")};
  List kernels{"kernel", llvm::cl::value_desc("FILE"),
               llvm::cl::desc("Source, host object or archive of external functions (default: x.cc "
                              "beside the design for x.o)")};
  List macros{"D", llvm::cl::Prefix, llvm::cl::value_desc("MACRO"),
              llvm::cl::desc("Define a macro in the kernels")};
  List folders{"I", llvm::cl::Prefix, llvm::cl::value_desc("FOLDER"),
               llvm::cl::desc("Look there for the kernels' headers")};
  llvm::cl::opt<bool> stubs{"stub-kernels", llvm::cl::desc("Make external functions do nothing")};
  Text peano{
      "peano", llvm::cl::value_desc("FOLDER"),
      llvm::cl::desc("Build the cores with Peano, and run their machine code; the folder may "
                     "be left out (default: PEANO_INSTALL_DIR)")};
  List symbols{"symbols", llvm::cl::value_desc("ELF"),
               llvm::cl::desc("A core's ELF, whose function names the reports of a container use")};
  Text sequence{"sequence", llvm::cl::value_desc("DEVICE:NAME"),
                llvm::cl::desc("Which sequence to launch, or which kernel of an xclbin")};
  llvm::cl::opt<unsigned, false, CountParser> launches{
      "launches", llvm::cl::init(1), llvm::cl::value_desc("K"),
      llvm::cl::desc("Launch K times on the same configured array")};
  Text trace{"trace", llvm::cl::value_desc("OUT.json"),
             llvm::cl::desc("Write the timeline of what the design traces")};
  llvm::cl::opt<bool> traceAll{
      "trace-all", llvm::cl::desc("With --trace: record every core and channel instead")};
  List cdos{"cdo", llvm::cl::value_desc("FILE"),
            llvm::cl::desc(
                "Configure the array from these files, in order; the design gives only the cores")};
  Text instructions{
      "insts", llvm::cl::value_desc("FILE"),
      llvm::cl::desc("Launch this stream, which may be binary, hexadecimal text or an ELF")};
  llvm::cl::opt<bool> verbose{
      "v", llvm::cl::desc("Say what was compiled, and how many cycles the run took")};
  llvm::cl::opt<bool> sanitize{
      "sanitize", llvm::cl::desc("Look for overruns, races and reads of unwritten memory")};
  llvm::cl::opt<uint32_t> scheduleSeed{
      "schedule-seed", llvm::cl::value_desc("N"),
      llvm::cl::desc("Vary the cores' speeds, transfers and arbitration")};
  llvm::cl::opt<bool> arbitratesBanks{
      "arbitrate-banks",
      llvm::cl::desc("Make DMA channels wait for their turn at a memory bank too; slower")};
  llvm::cl::opt<uint64_t> cycleLimit{
      "cycle-limit", llvm::cl::value_desc("CYCLES"),
      llvm::cl::desc("Give up on cores that compute this long and deliver nothing (default: "
                     "TESSERA_CYCLE_LIMIT, else 32000000000)")};
  FormatFlag format;
  CompileFlags compile;
};

/// What the command line asks for, once it has been checked.
struct RunRequest {
  CompileRequest options;
  std::map<unsigned, std::string> inputs;
  std::multimap<unsigned, std::string> outputs;
};

/// An error is a wrong command line.
llvm::Expected<RunRequest> requestOf(const RunFlags &flags, bool isContainer);

/// Gives a `--peano` that names no folder an empty value, so that it does not take the next word.
std::vector<const char *> withPeanoValue(llvm::ArrayRef<const char *> words);

} // namespace tessera
