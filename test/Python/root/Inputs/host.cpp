// `host utilities` tries test_utils' functions. With other arguments it runs design.py's `scaled`.
#include "test_lib/parameter_scratchpad.h"
#include "test_lib/xrt_test_wrapper.h"
#include "xrt/experimental/xrt_elf.h"
#include "xrt/experimental/xrt_ext.h"
#include "xrt/xrt_aie.h"

#include <cassert>

using namespace test_utils;

namespace {

constexpr int kTile = 96, kCount = 32 * kTile;

void randomly(bfloat16_t *to, int count) {
  for (int at = 0; at < count; ++at)
    to[at] = random_bfloat16_t(bfloat16_from_float(3), bfloat16_from_float(0.25F));
}

int countErrors(bfloat16_t *x, bfloat16_t *factors, bfloat16_t *y, int count, int) {
  if (std::getenv("SPOIL"))
    y[5] = bfloat16_from_float(-1);
  int errors = count != kCount;
  for (int at = 0; at < count; ++at) {
    const bfloat16_t functions[] = {bfloat16_from_float(std::exp(bfloat16_to_float(x[at]))),
                                    bfloat16_tanh(x[at]),
                                    bfloat16_div(bfloat16_from_float(1), x[at])};
    const bfloat16_t expected = bfloat16_mul(functions[at % kTile / 32], factors[at]);
    errors += !nearly_equal_bfloat16(y[at], expected, 0x1p-7F);
  }
  std::cout << "checked\n";
  return errors;
}

template <typename Action>
bool refuses(const std::string &words, Action action) try {
  action();
  return false;
} catch (const std::exception &error) {
  return std::string(error.what()).find(words) != std::string::npos;
}

void tryNumbers() {
  const auto rounded = [](float x) { return bfloat16_to_float(bfloat16_from_float(x)); };
  assert(rounded(257) == 256 && rounded(259) == 260 && std::isnan(rounded(NAN)));
  assert(bfloat16_to_float(bfloat16_add(bfloat16_from_bits(0x3F80), bfloat16_from_float(2))) == 3);
  assert(nearly_equal(100, 101, 0.01F) && !nearly_equal(100, 103, 0.01F));
  assert(nearly_equal(0, 0.5F, 0, 1) && nearly_equal(INFINITY, INFINITY) && !nearly_equal(NAN, NAN));
  std::ostringstream text;
  print_matrix(std::vector<int8_t>{1, 2, 3, 4, 5, 6, 7, 8, 9}, 3, 2, 2, text, ",", "_", 1);
  assert(text.str() == "1,_3,\n_\n7,_9,\n");
  assert(create_ctrl_pkt(1, 0, 0x32004) == 0x9C432004 && create_ctrl_pkt(1, 0, 0x32005) == 0x1C432005);
}

void tryFiles() {
  const std::vector<uint32_t> words{0x1234, 0xFFFFFFFF, 0};
  write_out_trace(reinterpret_cast<const char *>(words.data()), 12, "words.txt");
  assert(load_instr_sequence("words.txt") == words);
  std::ofstream("words.bin").write(reinterpret_cast<const char *>(words.data()), 12);
  assert(load_instr_binary("words.bin") == words);
  assert(refuses("ends within a word", [] { load_instr_binary("words.txt"); }));
  assert(refuses("load_instr_binary", [] { load_instr_sequence("words.bin"); }));
  assert(refuses("cannot read", [] { load_instr_binary("absent"); }));
}

void tryOwnOptions() {
  cxxopts::Options options("host");
  add_default_options(options);
  options.add_options()("instr0", "", cxxopts::value<std::string>());
  const char *words[] = {"host", "--instr0", "words.bin"};
  cxxopts::ParseResult given;
  parse_options(3, words, options, given);
  assert(given["instr0"].as<std::string>() == "words.bin");
}

void tryLoading() {
  xrt::device device;
  xrt::kernel kernel;
  std::ostringstream before, after;
  before << device;
  init_xrt_load_kernel(device, kernel, 0, "final.xclbin", "MLIR");
  after << device;
  assert(device && kernel && before.str() != after.str());
  assert(refuses("only: MLIR_AIE", [&] { init_xrt_load_kernel(device, kernel, 0, "final.xclbin", "X"); }));
}

void tryScratchpad() {
  const xrt::device device(0);
  const xrt::hw_context context(device, xrt::elf("doubled.elf"));
  xrt::run run(xrt::ext::kernel(context, "main:sequence"));
  xrt::bo y = xrt::ext::bo(device, sizeof(int32_t));
  run.set_arg(0, y);
  ParameterScratchpad parameters(run, "doubled.prj/params.txt");
  parameters.write("level", 21);
  parameters.sync();
  run.start();
  run.wait2();
  y.sync(XCL_BO_SYNC_BO_FROM_DEVICE);
  assert(*y.map<int32_t *>() == 42);
  assert(refuses("30 bits", [&] { parameters.write("level", -1); }));
  assert(refuses("no parameter 'other'", [&] { parameters.write("other", 1); }));
  assert(refuses("--get-scratchpad-parameters", [&] { ParameterScratchpad(run, "words.bin"); }));
}

} // namespace

int main(int argc, char **argv) {
  if (argc == 2 && argv[1] == std::string("utilities")) {
    tryNumbers();
    tryFiles();
    tryOwnOptions();
    tryLoading();
    tryScratchpad();
    return 0;
  }
  const auto in = make_in(kCount, randomly);
  return setup_and_run_aie(countErrors, std::make_tuple(in, in), make_out(kCount, randomly),
                           parse_args(argc, argv), /*withPackets=*/false, /*trailing=*/1);
}
