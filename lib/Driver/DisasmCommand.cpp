#include "tessera/Device/DeviceNames.h"
#include "tessera/Driver/Commands.h"
#include "tessera/Formats/Cdo.h"
#include "tessera/Formats/Disassembler.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

using namespace llvm;

namespace tessera {
namespace {

/// Only an instruction stream names its device. The widest NPU has every other NPU's tiles.
constexpr StringLiteral kDefaultDevice = "npu2";

/// Control packets have no file header, but the first is a stream header with no source tile.
bool looksLikeControlPackets(ArrayRef<uint32_t> words) {
  uint32_t allowed = fields::packet_header::kId.mask() | fields::packet_header::kType.mask();
  return !words.empty() && words[0] == withOddParity(words[0] & allowed);
}

template <typename Content>
Error print(Expected<Content> content, const Device &device) {
  if (!content)
    return content.takeError();
  disassemble(*content, device, outs());
  return Error::success();
}

Error printBinary(ArrayRef<uint32_t> words, const Device *given) {
  const Device &assumed = given ? *given : *Device::named(kDefaultDevice);
  if (words.empty())
    return makeError("the file is empty");
  if (looksLikeCdo(words))
    return print(readCdo(words), assumed);
  if (looksLikeControlPackets(words))
    return print(readControlPackets(words), assumed);
  Expected<InstructionStream> stream = readInstructionStream(words);
  const Device &device = !given && stream && stream->device() ? *stream->device() : assumed;
  return print(std::move(stream), device);
}

} // namespace

ExitCode disasmCommand(const CommandLine &line) {
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("FILE"));
  cl::opt<std::string> deviceName(
      "device", cl::value_desc("NAME"),
      cl::desc("The device whose register names to use (default: the file's own, else npu2)"));
  if (!line.parse("Prints an instruction stream, a CDO or a file of control packets.\n\n"
                  "  tessera disasm out/insts_main_sequence.bin\n"
                  "  tessera disasm --device npu1 out/main_aie_cdo_init.bin\n"))
    return ExitCode::WrongCommandLine;

  const Device *device = nullptr;
  if (!deviceName.empty()) {
    Expected<const Device &> named = requireDevice(deviceName);
    if (!named)
      return refuse(named.takeError());
    device = &*named;
  }
  Expected<std::vector<uint32_t>> words = readWordFile(path);
  if (!words)
    return refuse(words.takeError());
  if (Error problem = printBinary(*words, device))
    return refuse(createFileError(path, std::move(problem)));
  return ExitCode::Done;
}

} // namespace tessera
