// Compiles a design from a string, runs it on this program's own memory, and reads what is wrong
// with two other designs.
#include "tessera/Compiler/Compile.h"
#include "tessera/Runtime/Session.h"

#include <iostream>
#include <numeric>

namespace {

constexpr const char *kDesign = R"(aie.device(npu2) {
  %shim = aie.tile(0, 0)
  %tile = aie.tile(0, 2)
  aie.objectfifo @x(%shim, {%tile}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  aie.objectfifo @y(%tile, {%shim}, 2 : i32) : !aie.objectfifo<memref<64xi32>>
  func.func private @square(memref<64xi32>, memref<64xi32>) attributes {link_with = "square.o"}

  aie.core(%tile) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %forever = arith.constant 0x7FFFFFFFFFFFFFFF : index
    scf.for %round = %zero to %forever step %one {
      %x = aie.objectfifo.acquire @x(Consume, 1) : memref<64xi32>
      %y = aie.objectfifo.acquire @y(Produce, 1) : memref<64xi32>
      func.call @square(%x, %y) : (memref<64xi32>, memref<64xi32>) -> ()
      aie.objectfifo.release @x(Consume, 1)
      aie.objectfifo.release @y(Produce, 1)
    }
    aie.end
  }

  aie.runtime_sequence(%x: memref<256xi32>, %y: memref<256xi32>) {
    aiex.npu.dma_memcpy_nd(%x[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 0 : i64, metadata = @x} : memref<256xi32>
    aiex.npu.dma_memcpy_nd(%y[0, 0, 0, 0][1, 1, 1, 256][0, 0, 0, 1]) {id = 1 : i64, metadata = @y} : memref<256xi32>
    aiex.npu.dma_wait {symbol = @y}
  }
})";

constexpr const char *kSeverities[] = {"error", "warning", "remark", "note"};

void show(const std::vector<tessera::Message> &messages, const std::string &indent = "  ") {
  for (const tessera::Message &message : messages) {
    std::cout << indent << kSeverities[static_cast<int>(message.severity)] << " in line "
              << message.place.line << " of " << message.place.file << ": " << message.text << '\n';
    show(message.notes, indent + "  ");
  }
}

bool compileAndRun() {
  tessera::CompileRequest request;
  request.outputs = {{.kind = tessera::Output::Instructions, .name = "insts.bin"}};
  request.program = tessera::ProgramRequest{.kernels = {KERNEL_SOURCE}};
  request.toolchain.kernelHeaders = KERNEL_HEADERS;
  const tessera::CompileResult result = tessera::compile({kDesign, "square.mlir"}, request);
  show(result.diagnostics);
  if (!result.succeeded)
    return false;
  for (const tessera::OutputFile &file : result.files)
    std::cout << file.path << " has " << file.content.size() << " bytes\n";

  llvm::Expected<tessera::Session> session = tessera::Session::create(*result.program);
  if (!session) {
    std::cout << toString(session.takeError()) << '\n';
    return false;
  }
  std::vector<int32_t> x(256), y(256);
  std::iota(x.begin(), x.end(), -100);
  const tessera::sim::Outcome outcome = session->launch(
      result.program->sequences.front(), {{0, tessera::borrow(x)}, {1, tessera::borrow(y)}});
  std::cout << "the square of " << x.back() << " is " << y.back() << ", after " << outcome.cycles
            << " cycles\n";
  return outcome.done() &&
         std::ranges::equal(x, y, {}, [](int32_t value) { return value * value; });
}

tessera::DesignSource withMistake(const std::string &right, const std::string &wrong) {
  std::string text = kDesign;
  return {text.replace(text.find(right), right.size(), wrong), "wrong.mlir"};
}

bool findMistakes() {
  std::cout << "with a tile outside the array:\n";
  const tessera::CompileResult refused =
      tessera::compile(withMistake("tile(0, 2)", "tile(0, 9)"), {});
  show(refused.diagnostics);

  std::cout << "with too little input:\n";
  const tessera::CheckResult hangs = tessera::checkDesign(withMistake("1, 256]", "1, 192]"), {});
  show(hangs.diagnostics);
  return !refused.succeeded && !hangs.passed;
}

} // namespace

int main() {
  const bool passed = compileAndRun() && findMistakes();
  std::cout << (passed ? "PASS" : "FAIL") << ": the library\n";
  return passed ? 0 : 1;
}
