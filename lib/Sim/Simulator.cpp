#include "tessera/Sim/Simulator.h"
#include "tessera/Support/Error.h"

#include "Tile.h"

namespace tessera::sim {

llvm::Expected<Simulator> Simulator::create(const Device &device, const Options &options) {
  llvm::Expected<std::unique_ptr<Array>> array = Array::create(device, options);
  if (!array)
    return array.takeError();
  return Simulator(std::move(*array));
}

Simulator::Simulator(std::unique_ptr<Array> array) : array(std::move(array)) {}
Simulator::Simulator(Simulator &&) noexcept = default;
Simulator &Simulator::operator=(Simulator &&) noexcept = default;
Simulator::~Simulator() = default;

void Simulator::addProgram(uint64_t hash, CoreLoader loader) {
  array->programs[hash] = std::move(loader);
}

void Simulator::addImage(uint32_t id, Image image) {
  array->images[id] = std::make_shared<const Image>(std::move(image));
}

Outcome Simulator::load(uint32_t id) { return array->sequencer.load(id); }

Outcome Simulator::configure(const Configuration &configuration) {
  return array->sequencer.configure(configuration);
}

Outcome Simulator::launch(const InstructionStream &stream, const Launch &launch) {
  return array->sequencer.launch(stream, launch);
}

std::optional<uint64_t> Simulator::skipLaunches() {
  return array->skipper ? array->skipper->skipLaunches() : 0;
}

void Simulator::limitWork(uint64_t steps) { array->scheduler.limitWork(steps); }

uint32_t Simulator::peek(uint32_t address) const {
  auto [coord, offset] = array->device.splitAddress(address & ~3U);
  return array->device.contains(coord) ? array->tile(coord).peek(offset) : 0;
}

std::map<uint32_t, uint32_t> Simulator::registers() const {
  std::map<uint32_t, uint32_t> registers;
  for (const Tile &tile : array->tiles())
    tile.addRegisters(registers);
  return registers;
}

std::optional<TileCoord> Simulator::tileAwaitingWords() const {
  return array->fabric.tileAwaitingWords();
}

std::vector<Laggard> Simulator::racers() const {
  return {array->racers.begin(), array->racers.end()};
}

std::vector<CoreRegister> Simulator::coreRegisters(TileCoord tile) {
  const CoreUnit *core = array->device.contains(tile) ? array->tile(tile).core.get() : nullptr;
  return core ? core->registers() : std::vector<CoreRegister>();
}

llvm::MutableArrayRef<uint8_t> Simulator::memory(TileCoord tile) { return array->memory(tile); }

Statistics Simulator::statistics() const { return array->totals(); }

llvm::Error readCycleLimit(Options &options) {
  const llvm::StringRef text(std::getenv("TESSERA_CYCLE_LIMIT"));
  if (!text.empty() && (text.getAsInteger(10, options.busyCycles) || options.busyCycles == 0))
    return makeError("TESSERA_CYCLE_LIMIT is '{0}', but must be a count of cycles above 0", text);
  return llvm::Error::success();
}

} // namespace tessera::sim
