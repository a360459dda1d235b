// Catches the signals of a crash, in a process whose other threads and handlers are not ours.
#pragma once

#include <csignal>

namespace tessera::host {

/// Runs on the thread that crashed. If it returns, the process's own handler gets the signal.
using CrashHandler = void (*)(int signal, const siginfo_t &info, const void *signalContext);

/// Any thread may call it, always with the same handler. Each call gets ahead of the handlers that
/// were installed since the last, as by LLVM when it first writes a file, or by Python.
void catchFatalSignals(CrashHandler handler);

/// Gives this thread a stack on which to handle the overflow of another, unless it has one.
void provideSignalStack();

} // namespace tessera::host
