// A channel in a run without time. The real one keeps its queue and reads its descriptors.
#pragma once

#include "Untimed/Handovers.h"

#include "llvm/ADT/SmallVector.h"

namespace tessera::sim {

class Channel;

/// No word is moved. A descriptor *opens* once it has its lock, and can close once the other ends
/// of its route have opened enough of theirs.
class PulledChannel final : public Part {
public:
  PulledChannel(Allowance &allowance, Handovers &locks, Channel &channel);

  /// For each channel that its circuit leads to, and how many words fit on the way.
  void feed(PulledChannel &receiver, int64_t capacity);
  /// It can be at most `lead` words ahead of another end of its route.
  void follow(PulledChannel &other, int64_t lead) { peers.push_back({&other, lead}); }
  /// With nothing left to pull: makes the real channel show how far it has come.
  void publish();
  void addTo(State &state) override;

private:
  /// A descriptor.
  struct Leg {
    int id = 0;
    uint32_t words = 0;
    Handover *taken = nullptr;
    Handover *given = nullptr;
    int takes = 0;
    int gives = 0;
    const Leg *next = nullptr; ///< Only in a ring, which runs without the real channel.
  };
  struct Peer {
    PulledChannel *end;
    int64_t lead;
  };

  bool step() override { return isOpen ? close() : open(); }
  bool open();
  bool close();
  /// Takes the descriptor that the real channel has read or, if that is in a ring, all of those.
  bool fetch();
  std::optional<Leg> legOf(int id);
  bool isCurrentPlain();
  /// How many words the other ends let it move in all.
  int64_t reach() const;

  Handovers &locks;
  Channel &channel;
  bool isConnected = false; ///< By a circuit that has nothing but channels at its ends.
  PulledChannel *sender = nullptr;
  llvm::SmallVector<Peer, 1> peers;
  llvm::SmallVector<Leg, 2> legs;
  const Leg *leg = nullptr;
  bool isOpen = false;
  int64_t opened = 0; ///< The words of all descriptors that it has opened.
};

} // namespace tessera::sim
