// A function that runs on its own stack and can be suspended, abandoned, or crash.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <optional>

namespace tessera::host {

/// A fatal signal that was raised on a fiber.
struct Crash {
  int signal = 0;
  const void *address = nullptr;     ///< Of the access, for a memory fault.
  const void *instruction = nullptr; ///< Null where the host does not say.
  bool overflowedStack = false;
  /// The words of the frames that were live, innermost first. They last as long as the fiber.
  llvm::ArrayRef<const void *> stack;
};

/// Destroying an unfinished fiber frees its stack and unwinds nothing, since compiled cores have no
/// unwind tables. So the body must own no resource while it is suspended.
class Fiber {
public:
  /// The body does not run until the first resume().
  static llvm::Expected<std::unique_ptr<Fiber>> create(std::function<void()> body);
  ~Fiber();

  /// Runs the body until it suspends, returns or crashes. It must not have finished.
  void resume();
  /// From the body: returns to the caller of resume().
  void suspend();

  /// Whether the body has returned or crashed.
  bool finished() const;
  const std::optional<Crash> &crash() const;

  /// Where the outermost frame ends.
  const void *stackEnd() const;

  struct State;

private:
  explicit Fiber(std::unique_ptr<State> state);
  std::unique_ptr<State> state;
};

} // namespace tessera::host
