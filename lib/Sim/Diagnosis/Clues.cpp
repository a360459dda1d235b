#include "Diagnosis/Clues.h"

#include "Diagnosis/HangReport.h"
#include "Diagnosis/Transfers.h"
#include "Diagnosis/Waits.h"
#include "Tile.h"

namespace tessera::sim {

void Clues::arrayResets() {
  cuts.clear();
  hostWords.clear();
}

void Clues::taskLost(const Channel &channel, const Task &task, bool isInReset,
                     bool overflowedBefore) {
  std::string reason = "the channel is held in reset";
  const bool isTrace = !isInReset && receivesTrace(channel);
  if (isTrace) {
    if (!knowsTraceLengths)
      return;
    reason = "its queue is full of trace buffers that earlier launches did not fill, so this "
             "launch's trace goes into one of those; load the design again to start afresh";
  } else if (!isInReset) {
    const std::string cause = overflowedBefore ? "" : causeOfStall(array, channel);
    metStuckQueue |= !cause.empty();
    reason = llvm::formatv("its queue is full, with {0} tasks waiting behind the one that runs{1}",
                           kTaskQueueDepth,
                           !cause.empty()  ? ", and cannot drain, since " + cause
                           : metStuckQueue ? ""
                                           : "; await an earlier task before starting this one");
  }
  array.reporter.warn(
      {.kind = Finding::Kind::LostTask,
       .message = llvm::formatv("a task (descriptor {0}) pushed to {1} is lost: {2}", task.firstBd,
                                array.reporter.describe(channel.unit), reason),
       .place = task.place,
       .tile = channel.unit.tile,
       .harmsOnlyTrace = isTrace});
}

void Clues::tokenDropped(const Junction &junction, Unit sender) {
  dropReasons[sender] = describeUnrouted(junction).message;
}

void Clues::packetWillReroute() { controllableBefore = array.fabric.controllableTiles(); }

void Clues::packetRerouted(const Tile &tile, uint32_t offset, uint32_t old) {
  const std::set<TileCoord> after = array.fabric.controllableTiles();
  for (TileCoord cut : controllableBefore)
    if (!after.contains(cut))
      cuts[cut] = {
          Finding::Kind::CutRoute,
          llvm::formatv("the configuration cut its own route: a control packet changed register "
                        "{0:x} of tile {1} from {2:x8} to {3:x8}, after which no control packet "
                        "can reach tile {4}",
                        offset, tile.coord, old, tile.stored(offset), cut),
          array.reporter.instructionPlace, tile.coord};
}

std::vector<Finding> Clues::cutRoutes() const {
  std::vector<Finding> findings;
  const std::set<TileCoord> controllable = array.fabric.controllableTiles();
  for (const auto &[tile, finding] : cuts)
    if (!controllable.contains(tile))
      findings.push_back(finding);
  return findings;
}

void Clues::memoryWritten(const Tile &tile, uint32_t offset, size_t bytes) {
  if (!array.sequencer.isConfiguring())
    for (uint32_t done = 0; done < bytes; done += kWordBytes)
      hostWords.insert(array.device.address(tile.coord, offset + done));
}

std::optional<Finding> Clues::staleRead(const CoreUnit &core) const {
  const CoreProgram *program = core.loadedProgram();
  const std::optional<StaleRead> read = program ? program->staleRead() : std::nullopt;
  const NamedPart *buffer =
      read ? array.reporter.names.find(NamedPart::Kind::Buffer, read->owner, read->address)
           : nullptr;
  // A later read may have been right for an earlier phase of the sequence.
  if (!buffer || read->time > array.sequencer.settledAt() ||
      !hostWords.contains(
          array.device.address(read->owner, read->address / kWordBytes * kWordBytes)))
    return std::nullopt;
  return Finding{Finding::Kind::Cause,
                 llvm::formatv("{0} read {1} from `{2}` before the sequence wrote {3} there",
                               array.reporter.describe(Unit{core.home.coord}), read->was,
                               buffer->name, read->is),
                 read->place, core.home.coord};
}

} // namespace tessera::sim
