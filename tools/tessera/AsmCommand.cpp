#include "Commands.h"
#include "tessera/Device/DeviceNames.h"
#include "tessera/Formats/CoreElf.h"
#include "tessera/Isa/Assembler.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/InputFiles.h"
#include "tessera/Support/Text.h"

using namespace llvm;

namespace tessera {

ExitCode asmCommand(const CommandLine &line) {
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::desc("FILE"));
  cl::opt<std::string> output("o", cl::Required, cl::value_desc("FILE"),
                              cl::desc("Where to write the ELF"));
  cl::opt<std::string> deviceName(
      "device", cl::value_desc("NAME"),
      cl::desc("The device whose cores will run it (default: as the text's .arch says)"));
  if (!line.parse(
          "Assembles the whole program of one AIE2 or AIE2P core, for a core's elf_file.\n\n"
          "  tessera asm --device npu2 core.s -o core.elf\n"))
    return ExitCode::WrongCommandLine;

  if (Error clash = InputFiles(path.getValue()).checkOutputs(output.getValue()))
    return refuse(std::move(clash));
  const code::InstructionSet *set = nullptr;
  if (!deviceName.empty()) {
    Expected<const Device &> device = requireDevice(deviceName);
    if (!device)
      return refuse(device.takeError());
    set = code::InstructionSet::of(device->arch);
    if (!set)
      return refuse(deviceName + " has " + nameOf(device->arch) +
                    " cores, and only AIE2 and AIE2P can be assembled");
  }
  auto file = readFile(path, kMaxDesignBytes);
  if (!file)
    return refuse(file.takeError());
  Expected<std::string> text = decodeText((*file)->getBuffer());
  if (!text)
    return refuse(createFileError(path, text.takeError()));
  Expected<code::CoreCode> code = code::assemble(set, *text, path);
  if (code)
    return finish(writeFile(output, writeCoreElf(*code)));
  handleAllErrors(code.takeError(), [](const code::AssemblyError &error) { error.log(errs()); });
  return ExitCode::Refused;
}

} // namespace tessera
