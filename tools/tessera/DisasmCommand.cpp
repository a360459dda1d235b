#include "BinaryFile.h"
#include "Commands.h"

using namespace llvm;

namespace tessera {

ExitCode disasmCommand(const CommandLine &line) {
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("FILE"));
  RegisterNamesFlag names;
  if (!line.parse("Prints an instruction stream, a CDO, control packets, a PDI, an xclbin or an "
                  "ELF,\nwith the cores' machine code as assembly text.\n\n"
                  "  tessera disasm core_0_2.elf\n"
                  "  tessera disasm out/insts_main_sequence.bin\n"
                  "  tessera disasm --device npu1 final.xclbin\n"))
    return ExitCode::WrongCommandLine;

  Expected<Binary> binary = readBinaryFile(path);
  if (!binary)
    return refuse(binary.takeError());
  Expected<const Device &> device = names.deviceFor(*binary);
  if (!device)
    return refuse(device.takeError());
  disassemble(*binary, *device, outs());
  return ExitCode::Done;
}

} // namespace tessera
