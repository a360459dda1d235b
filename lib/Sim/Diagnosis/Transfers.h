// What can be concluded from the state of a channel.
#pragma once

#include "tessera/Sim/Names.h"

namespace tessera::sim {

class Channel;

/// Whether a descriptor of a task that is running or waiting releases the lock.
bool mayRelease(const Channel &channel, LockRef lock);
bool owesToken(const Channel &channel);
/// Whether it has stopped with part of an object, or with data that the host still has to send.
bool isMidTransfer(const Channel &channel);
bool receivesTrace(const Channel &channel);
/// Whether it is a shim's, and has been given the host's data to move.
bool servesHost(const Channel &channel);

} // namespace tessera::sim
