#include "Simulation.h"

#include "LongCall.h"
#include "tessera/Runtime/ArrayCheck.h"
#include "tessera/Runtime/Timeline.h"
#include "tessera/Support/Error.h"

#include "llvm/Support/SaveAndRestore.h"

#include <bit>

namespace tessera::python {

llvm::Expected<std::unique_ptr<Simulation>> Simulation::create(const Built &built) {
  std::unique_ptr<Simulation> self(new Simulation(built));
  sim::Options options = built.options;
  if (built.recordsTimeline)
    options.timeline = &self->recorder;
  if (llvm::Error error = Session::create(*built.program, options).moveInto(self->session))
    return error;
  self->session->onOutput(
      [&caller = self->caller](llvm::StringRef text) { caller->output += text; });
  return self;
}

static llvm::Error sessionIsBusy() { return makeError("the session is in the middle of a call"); }

llvm::Expected<json::Value> Simulation::start(const json::Value &arrays) {
  if (caller)
    return sessionIsBusy();
  const Sequence &sequence = program->sequences.front();
  WarningGate gate(warnings);
  std::vector<Message> messages;
  const auto warn = [&](Warning warning, const std::string &text) {
    if (const WarningLevel level = gate.admit(warning); level != WarningLevel::Ignored)
      messages.push_back(
          {.severity = level == WarningLevel::Fatal ? Severity::Error : Severity::Warning,
           .text = text,
           .warning = warningName(warning).str()});
  };
  HostBuffers buffers;
  for (const json::Value &array : *arrays.getAsArray()) {
    int number = 0;
    uint64_t address = 0;
    GivenData data{.type = host::ArrayType()};
    if (llvm::Error error = Fields(array)
                                .read("number", number)
                                .read("address", address)
                                .read("bytes", data.bytes)
                                .read("dtype", data.type->dtype)
                                .read("shape", data.type->shape)
                                .takeError())
      return error;
    if (llvm::Error error = checkGivenData(data, sequence, number, warn))
      return error;
    buffers[number] = {{std::bit_cast<uint8_t *>(address), data.bytes}};
  }
  if (!gate.hasFailed()) {
    // Loading is brief, and is not cut short.
    Unlocked unlocked;
    const llvm::SaveAndRestore busy(caller, &unlocked);
    session->start(sequence, buffers);
    firstCycle = session->array().statistics().cycles;
  }
  return json::Object{{"succeeded", !gate.hasFailed()}, {"diagnostics", jsonOf(messages)}};
}

llvm::Expected<json::Value> Simulation::advance(int64_t until) {
  if (caller)
    return sessionIsBusy();
  LongCall call;
  const llvm::SaveAndRestore busy(caller, &call.unlocked);
  std::optional<sim::Outcome> outcome =
      until < 0 ? session->finish()
                : session->runUntil([&] { return std::cmp_greater_equal(cycle(), until); });
  if (!outcome)
    return nullptr;
  WarningGate gate(warnings);
  outcome->filter(gate);
  json::Object report = outcome->toJson();
  report["cycles"] = outcome->cycles;
  report["text"] = printed(*outcome);
  return report;
}

namespace {

/// A part of the array, by its name or by its place.
struct Part {
  std::optional<std::string> name;
  TileCoord tile;
  int index = 0; ///< A lock's number, or an address within the tile.
  int bytes = 0;

  static llvm::Expected<Part> read(const json::Value &which) {
    Part part;
    if (llvm::Error error = Fields(which)
                                .read("name", part.name)
                                .read("column", part.tile.col)
                                .read("row", part.tile.row)
                                .read("index", part.index)
                                .read("bytes", part.bytes)
                                .takeError())
      return error;
    return part;
  }
};

} // namespace

llvm::Expected<int> Simulation::lock(const json::Value &which) const {
  llvm::Expected<Part> part = Part::read(which);
  if (!part)
    return part.takeError();
  return part->name ? session->lock(*part->name) : session->lock(part->tile, part->index);
}

llvm::Expected<json::Value> Simulation::buffer(const json::Value &which) {
  llvm::Expected<Part> part = Part::read(which);
  if (!part)
    return part.takeError();
  llvm::Expected<llvm::MutableArrayRef<uint8_t>> bytes =
      part->name ? session->buffer(*part->name)
                 : session->buffer(part->tile, part->index, part->bytes);
  if (!bytes)
    return bytes.takeError();
  return json::Array{std::bit_cast<uint64_t>(bytes->data()), bytes->size()};
}

llvm::Expected<uint32_t> Simulation::peek(const json::Value &which) const {
  llvm::Expected<Part> part = Part::read(which);
  if (!part)
    return part.takeError();
  const Device &device = *program->device;
  const auto offset = static_cast<uint32_t>(part->index);
  if (!device.contains(part->tile))
    return makeError("{0} has no tile {1}", device.name, part->tile);
  const uint32_t address = device.address(part->tile, offset);
  if (offset % kWordBytes != 0 || device.splitAddress(address).offset != offset)
    return makeError("{0:x} is not the offset of a word in a tile", offset);
  return session->array().peek(address);
}

std::string Simulation::timeline() const { return timelineOf(recorder, *program); }

} // namespace tessera::python
