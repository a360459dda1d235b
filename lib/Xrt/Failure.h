// XRT reports errors as exceptions, and the rest of Tessera as values.
#pragma once

#include "tessera/Support/Error.h"
#include "xrt/detail/handle.h"

namespace tessera::runtime {

template <typename Exception = std::runtime_error, typename... Args>
[[noreturn]] void fail(const char *format, Args &&...args) {
  throw Exception(llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// `what` goes before the error's own message.
template <typename T>
T valueOf(llvm::Expected<T> result, const llvm::Twine &what = "") {
  if (!result)
    throw std::runtime_error((what + llvm::toString(result.takeError())).str());
  return std::move(*result);
}

template <typename State>
const std::shared_ptr<State> &sharedStateOf(const xrt::detail::handle<State> &object) {
  if (!object)
    fail("an XRT object is empty: it was default-constructed, or moved from");
  return object.get_handle();
}

template <typename State>
State &stateOf(const xrt::detail::handle<State> &object) {
  return *sharedStateOf(object);
}

} // namespace tessera::runtime
