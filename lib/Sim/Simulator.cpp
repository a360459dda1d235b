#include "tessera/Sim/Simulator.h"
#include "tessera/Support/Error.h"

#include "Diagnosis/Instruments.h"
#include "Tile.h"

#include "llvm/Support/SaveAndRestore.h"

namespace tessera::sim {

llvm::Expected<Simulator> Simulator::create(const Device &device, const Options &options) {
  llvm::Expected<std::unique_ptr<Array>> array = Array::create(device, options);
  if (!array)
    return array.takeError();
  return Simulator(std::move(*array));
}

Simulator::Simulator(std::unique_ptr<Array> array)
    : array(std::move(array)),
      instruments(std::make_unique<Instruments>(*this->array, this->array->options)) {}
Simulator::Simulator(Simulator &&) noexcept = default;
Simulator &Simulator::operator=(Simulator &&) noexcept = default;
Simulator::~Simulator() = default;

void Simulator::setProgramFinder(std::function<llvm::Expected<CoreLoader>(uint64_t)> finder) {
  array->findProgram = [finder = std::move(finder),
                        &watching = *instruments](uint64_t hash) -> llvm::Expected<CoreLoader> {
    llvm::Expected<CoreLoader> loader = finder(hash);
    if (!loader)
      return loader;
    return watching.loaderFor(std::move(*loader));
  };
}

void Simulator::addProgram(uint64_t hash, CoreLoader loader) {
  array->programs[hash] = instruments->loaderFor(std::move(loader));
}

void Simulator::addImage(uint32_t id, Image image) {
  for (CoreLoader &loader : llvm::make_second_range(image.cores))
    loader = instruments->loaderFor(std::move(loader));
  array->images[id] = std::make_shared<const Image>(std::move(image));
}

Outcome Simulator::load(uint32_t id) {
  array->sequencer.beginLoad(id);
  return finish();
}

Outcome Simulator::configure(const Configuration &configuration) {
  array->sequencer.beginConfiguration(configuration);
  return finish();
}

Outcome Simulator::launch(const InstructionStream &stream, const Launch &launch) {
  start(stream, launch);
  return finish();
}

void Simulator::start(const InstructionStream &stream, const Launch &launch) {
  array->sequencer.beginLaunch(stream, launch);
}

std::optional<Outcome> Simulator::runUntil(llvm::function_ref<bool()> condition) {
  if (!isRunning())
    array->sequencer.beginConfiguration({});
  if (array->scheduler.run(array->sequencer, condition))
    return array->sequencer.endJob();
  if (!condition) {
    array->reporter.fault({Finding::Kind::Undecided, "the launch was interrupted"});
    return array->sequencer.endJob();
  }
  for (Tile &tile : array->tiles())
    tile.flushChannels();
  return std::nullopt;
}

bool Simulator::isRunning() const { return array->sequencer.hasJob(); }

llvm::Expected<uint32_t> Simulator::readRegister(uint32_t address) {
  if (llvm::Error error = array->checkAddress(address))
    return error;
  const auto [coord, offset] = array->device.splitAddress(address);
  return array->tile(coord).read(offset);
}

llvm::Error Simulator::writeRegister(uint32_t address, uint32_t value) {
  if (llvm::Error error = array->checkAddress(address))
    return error;
  // What follows from the write is not the doing of the instruction under way.
  const llvm::SaveAndRestore place(array->reporter.instructionPlace, SourcePlace{});
  const auto [coord, offset] = array->device.splitAddress(address);
  array->tile(coord).write(offset, value);
  return llvm::Error::success();
}

std::optional<uint64_t> Simulator::skipLaunches() {
  return instruments->skipper ? instruments->skipper->skipLaunches() : 0;
}

void Simulator::limitWork(uint64_t steps) { array->scheduler.limitWork(steps); }

uint32_t Simulator::peek(uint32_t address) const {
  auto [coord, offset] = array->device.splitAddress(address & ~3U);
  if (!array->device.contains(coord))
    return 0;
  if (array->tile(coord).followsTransfers(offset))
    array->flushAround(coord);
  return array->tile(coord).peek(offset);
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

std::vector<Laggard> Simulator::racers() const { return instruments->racers.all(); }

std::vector<CoreRegister> Simulator::coreRegisters(TileCoord tile) {
  const CoreUnit *core = array->device.contains(tile) ? array->tile(tile).core.get() : nullptr;
  return core ? core->registers() : std::vector<CoreRegister>();
}

llvm::MutableArrayRef<uint8_t> Simulator::memory(TileCoord tile) {
  array->flushAround(tile);
  return array->memory(tile);
}

Statistics Simulator::statistics() const { return array->totals(); }

llvm::Error readCycleLimit(Options &options) {
  const llvm::StringRef text(std::getenv("TESSERA_CYCLE_LIMIT"));
  if (!text.empty() && (text.getAsInteger(10, options.busyCycles) || options.busyCycles == 0))
    return makeError("TESSERA_CYCLE_LIMIT is '{0}', but must be a count of cycles above 0", text);
  return llvm::Error::success();
}

} // namespace tessera::sim
