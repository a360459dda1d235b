#include "Commands.h"
#include "tessera/Device/DeviceNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace tessera {
namespace {

StringRef supportFor(const Device &device) {
  if (device.archSpec().triple.empty())
    return "place, allocate, route";
  return device.capabilities.isSimulated ? "compile, run" : "compile";
}

void printDevices(ArrayRef<Device> devices, raw_ostream &os) {
  constexpr const char *kRow = "{0,-10} {1,-7} {2,7} {3,5} {4,6} {5,10} {6,10}  {7}\n";
  os << formatv(kRow, "Device", "Arch", "Columns", "Rows", "Cores", "Mem tiles", "Shim DMAs",
                "Tessera can");
  for (const Device &device : devices)
    os << formatv(kRow, device.name, nameOf(device.arch), device.cols, device.rows,
                  device.tilesOfKind(TileKind::Core).size(),
                  device.tilesOfKind(TileKind::Mem).size(),
                  device.tilesOfKind(TileKind::ShimNoc).size(), supportFor(device));
}

void printGrid(const Device &device, raw_ostream &os) {
  for (int row = device.rows - 1; row >= 0; --row) {
    os << formatv("row {0,2}  ", row);
    for (int col = 0; col < device.cols; ++col)
      os << "CMNP"[static_cast<int>(device.kindOf({col, row}))];
    os << '\n';
  }
  os << "C core tile, M mem tile, N shim NoC tile, P shim PL tile; column 0 is on the left\n";
}

void printResources(const Device &device, raw_ostream &os) {
  constexpr const char *kRow = "{0,-14} {1,10} {2,6} {3,6} {4,12} {5,11} {6,17}\n";
  os << formatv(kRow, "Tile", "Memory KiB", "Banks", "Locks", "Descriptors", "Dimensions",
                "Channels each way");
  for (TileKind kind : {TileKind::Core, TileKind::Mem, TileKind::ShimNoc}) {
    const TileSpec &spec = device.spec(kind);
    if (!device.tilesOfKind(kind).empty())
      os << formatv(kRow, nameOf(kind), spec.memoryBytes / 1024, spec.banks, spec.locks, spec.bds,
                    spec.dimensions, spec.channels);
  }
}

} // namespace

ExitCode devicesCommand(const CommandLine &line) {
  cl::opt<std::string> name(cl::Positional, cl::desc("[NAME]"));
  if (!line.parse("Lists the devices, or shows the tiles and resources of one.\n\n"
                  "  tessera devices npu2\n"))
    return ExitCode::WrongCommandLine;
  if (name.empty()) {
    printDevices(Device::all(), outs());
    return ExitCode::Done;
  }
  Expected<const Device &> device = requireDevice(name);
  if (!device)
    return refuse(device.takeError());
  printDevices(*device, outs());
  printGrid(*device, outs() << '\n');
  printResources(*device, outs() << '\n');
  return ExitCode::Done;
}

} // namespace tessera
