// A whole host program, for a design with some inputs and one output.
#pragma once

#include "test_kernels.h"
#include "test_utils.h"

#include <bitset>
#include <chrono>
#include <numeric>
#include <tuple>
#include <utility>

struct args {
  int verbosity;
  int do_verify;
  int n_iterations;
  int n_warmup_iterations;
  int trace_size;
  std::string instr, xclbin, kernel, trace_file;
};

inline args parse_args(int argc, const char *const argv[]) {
  cxxopts::Options options(argv[0]);
  test_utils::add_default_options(options);
  cxxopts::ParseResult given;
  test_utils::parse_options(argc, argv, options, given);
  for (const char *name : {"xclbin", "instr"})
    if (given.count(name) == 0) {
      std::cerr << "error: give a file with --" << name << "\n\n" << options.help() << "\n";
      std::exit(EXIT_FAILURE);
    }
  const auto number = [&](const char *name) { return given[name].as<int>(); };
  const auto text = [&](const char *name) { return given[name].as<std::string>(); };
  return {number("verbosity"), given["verify"].as<bool>(),
          number("iters"),     number("warmup"),
          number("trace_sz"),  text("instr"),
          text("xclbin"),      given.count("kernel") != 0 ? text("kernel") : "MLIR_AIE",
          text("trace_file")};
}

/// The header of a control packet, whose answer gets the packet id `readId`.
inline uint32_t create_ctrl_pkt(int operation, int beats, int address, int readId = 28) {
  const uint32_t header =
      (readId & 0x7F) << 24 | (operation & 3) << 22 | (beats & 3) << 20 | (address & 0xFFFFF);
  return header | uint32_t(std::bitset<32>(header).count() % 2 == 0) << 31;
}

/// So many elements, and the function that fills them.
template <typename T>
struct InBuf {
  int volume;
  void (*init)(T *, int);
};
template <typename T>
using OutBuf = InBuf<T>;

template <typename T>
InBuf<T> make_in(int volume, void (*init)(T *, int)) {
  return {volume, init};
}
template <typename T>
OutBuf<T> make_out(int volume, void (*init)(T *, int)) {
  return {volume, init};
}

namespace test_utils {

/// A loaded design, and the buffers of its runtime sequence.
class Launcher {
public:
  explicit Launcher(const args &given) : options(given) {
    init_xrt_load_kernel(device, kernel, options.verbosity, options.xclbin, options.kernel);
    const std::vector<uint32_t> words = load_instr_binary(options.instr);
    instructions = xrt::bo(device, words.size() * sizeof(uint32_t), XCL_BO_FLAGS_CACHEABLE,
                           kernel.group_id(1));
    instructions.write(words.data());
    instructions.sync(XCL_BO_SYNC_BO_TO_DEVICE);
    run = xrt::run(kernel);
    run.set_arg(0, kRunInstructions);
    run.set_arg(1, instructions);
    run.set_arg(2, uint32_t(words.size()));
  }

  /// Makes and fills the sequence's argument `place`.
  template <typename T>
  T *bind(int place, const InBuf<T> &buffer) {
    const int index = kFirstBuffer + place;
    xrt::bo bo(device, buffer.volume * sizeof(T), XRT_BO_FLAGS_HOST_ONLY, kernel.group_id(index));
    buffer.init(bo.map<T *>(), buffer.volume);
    bo.sync(XCL_BO_SYNC_BO_TO_DEVICE);
    run.set_arg(index, bo);
    buffers.push_back(bo);
    return bo.map<T *>();
  }

  /// Control packets and then the trace come from `place` on, if there is a trace.
  void bindTrace(int place, bool withPackets) {
    if (options.trace_size <= 0)
      return;
    readsStatus = withPackets;
    if (withPackets)
      bind(place++, make_in<uint32_t>(kStatusWords, [](uint32_t *packets, int) {
             constexpr int kRead = 1, kCoreStatus = 0x32004, kTraceStatus = 0x320D8;
             packets[0] = create_ctrl_pkt(kRead, 0, kCoreStatus);
             packets[1] = create_ctrl_pkt(kRead, 0, kTraceStatus);
           }));
    // The answers to the packets follow the trace.
    const int bytes = options.trace_size + kStatusWords * int(sizeof(uint32_t));
    trace = bind(place, make_in<char>(bytes, [](char *to, int size) { std::memset(to, 0, size); }));
  }

  /// Runs and times the design, and gives the program's exit status.
  template <typename CountErrors>
  int runAll(CountErrors countErrors) {
    int errors = 0;
    std::vector<double> microseconds;
    for (int turn = -options.n_warmup_iterations; turn < options.n_iterations; ++turn) {
      const auto start = std::chrono::steady_clock::now();
      run.start();
      if (run.wait() != ERT_CMD_STATE_COMPLETED) {
        std::cout << "FAIL! The run did not complete.\n";
        return 1;
      }
      const std::chrono::duration<double, std::micro> time =
          std::chrono::steady_clock::now() - start;
      if (turn < 0)
        continue;
      microseconds.push_back(time.count());
      for (xrt::bo &buffer : buffers)
        buffer.sync(XCL_BO_SYNC_BO_FROM_DEVICE);
      if (options.do_verify)
        errors += countErrors();
      if (turn == 0 && trace)
        saveTrace();
    }
    return report(errors, microseconds);
  }

private:
  static constexpr uint32_t kRunInstructions = 3;
  static constexpr int kFirstBuffer = 3, kStatusWords = 2;

  void saveTrace() const {
    write_out_trace(trace, options.trace_size, options.trace_file);
    if (!readsStatus)
      return;
    uint32_t status[kStatusWords];
    std::memcpy(status, trace + options.trace_size, sizeof status);
    std::cout << std::hex << "Core status: 0x" << status[0] << "\nTrace status: 0x" << status[1]
              << std::dec << "\n";
  }

  int report(int errors, const std::vector<double> &times) const {
    if (!times.empty())
      std::cout << "Avg NPU time: "
                << std::accumulate(times.begin(), times.end(), 0.0) / double(times.size())
                << "us.\nMin NPU time: " << *std::min_element(times.begin(), times.end())
                << "us.\nMax NPU time: " << *std::max_element(times.begin(), times.end())
                << "us.\n";
    if (!options.do_verify || times.empty())
      std::cout << "The results were not checked.\n";
    else if (errors == 0)
      std::cout << "PASS!\n";
    else
      std::cout << "FAIL! " << errors << " errors.\n";
    return errors != 0;
  }

  args options;
  xrt::device device;
  xrt::kernel kernel;
  xrt::bo instructions;
  xrt::run run;
  std::vector<xrt::bo> buffers;
  const char *trace = nullptr;
  bool readsStatus = false;
};

/// The last `trailing` inputs follow the output, and the trace starts at `tracePlace`.
template <typename Verify, typename Out, typename... In>
int run_and_verify(Verify verify, const std::tuple<InBuf<In>...> &inputs, const OutBuf<Out> &output,
                   const args &options, int trailing, int tracePlace, bool withPackets) {
  Launcher launcher(options);
  const int outputPlace = int(sizeof...(In)) - trailing;
  int next = 0;
  const auto bindNext = [&](const auto &buffer) {
    next += next == outputPlace;
    return launcher.bind(next++, buffer);
  };
  const auto data =
      std::apply([&](const auto &...in) { return std::tuple<In *...>{bindNext(in)...}; }, inputs);
  Out *out = launcher.bind(outputPlace, output);
  launcher.bindTrace(tracePlace, withPackets);
  const auto rest = std::make_tuple(out, std::get<0>(inputs).volume, options.verbosity);
  return launcher.runAll([&] { return std::apply(verify, std::tuple_cat(data, rest)); });
}

} // namespace test_utils

/// `verify(inputs..., output, the first input's length, verbosity)` counts the errors. The last
/// `trailing` inputs follow the output in the runtime sequence, as the parameters of `transform`
/// do.
template <typename Verify, typename Out, typename... In>
int setup_and_run_aie(Verify verify, const std::tuple<InBuf<In>...> &inputs,
                      const OutBuf<Out> &output, const args &options, bool withPackets = false,
                      int trailing = 0) {
  return test_utils::run_and_verify(verify, inputs, output, options, trailing, sizeof...(In) + 1,
                                    withPackets);
}

// In the designs of these older forms, control packets are argument 3 and the trace is argument 4.

template <typename A, typename B, typename Out, void (*InitA)(A *, int), void (*InitB)(B *, int),
          void (*InitOut)(Out *, int), int (*Verify)(A *, B *, Out *, int, int)>
int setup_and_run_aie(int aVolume, int bVolume, int outVolume, const args &options,
                      bool withPackets = false) {
  return test_utils::run_and_verify(
      Verify, std::make_tuple(make_in(aVolume, InitA), make_in(bVolume, InitB)),
      make_out(outVolume, InitOut), options, 0, 4 - withPackets, withPackets);
}

template <typename In, typename Out, void (*InitIn)(In *, int), void (*InitOut)(Out *, int),
          int (*Verify)(In *, Out *, int, int)>
int setup_and_run_aie(int inVolume, int outVolume, const args &options, bool withPackets = false) {
  return test_utils::run_and_verify(Verify, std::make_tuple(make_in(inVolume, InitIn)),
                                    make_out(outVolume, InitOut), options, 0, 4 - withPackets,
                                    withPackets);
}
