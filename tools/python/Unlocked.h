#pragma once

#include "Binding.h"

#include <unistd.h>

namespace tessera::python {

/// While it lives, other Python threads run, and this one touches Python only through poll().
class Unlocked {
public:
  Unlocked() = default;
  Unlocked(const Unlocked &) = delete;
  Unlocked &operator=(const Unlocked &) = delete;
  /// Python unwinds a daemon thread that asks for the lock while the interpreter ends.
  ~Unlocked() noexcept(false) {
    PyEval_RestoreThread(state);
    flush();
  }

  /// Writes the text so far, and runs Python's signal handlers. True if either has raised.
  bool poll() {
    // Only the first thread runs handlers.
    if (output.empty() && errors.empty() && gettid() != getpid())
      return false;
    PyEval_RestoreThread(state);
    flush();
    const bool hasRaised = PyErr_Occurred() || PyErr_CheckSignals() != 0;
    state = PyEval_SaveThread();
    return hasRaised;
  }

  /// On their way to sys.stdout and sys.stderr, which a notebook shows under its cell.
  std::string output, errors;

private:
  void flush() {
    writeTo("stderr", std::exchange(errors, {}));
    writeTo("stdout", std::exchange(output, {}));
  }

  static void writeTo(const char *stream, const std::string &bytes) {
    PyObject *file = bytes.empty() || PyErr_Occurred() ? nullptr : PySys_GetObject(stream);
    if (PyObject *text = file && file != Py_None ? decoded(bytes) : nullptr) {
      PyFile_WriteObject(text, file, Py_PRINT_RAW);
      Py_DecRef(text);
    }
  }

  PyThreadState *state = PyEval_SaveThread();
};

} // namespace tessera::python
