// Requests and replies cross as JSON, so that a new field needs no new function.
#pragma once

#include "Binding.h"
#include "tessera/Support/Message.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace tessera::python {
namespace json = llvm::json;

/// As `bytes`.
template <>
struct Crossing<json::Value> {
  static std::optional<json::Value> from(PyObject *object);
  static PyObject *to(const json::Value &value);
};

/// An error becomes a ValueError.
template <typename T>
struct Crossing<llvm::Expected<T>> {
  static PyObject *to(llvm::Expected<T> value) {
    if (value)
      return Crossing<T>::to(std::move(*value));
    setException(PyExc_ValueError, llvm::toString(value.takeError()));
    return nullptr;
  }
};

/// Reads the members of one JSON object. One that is absent or null leaves its target as it is.
class Fields {
public:
  explicit Fields(const json::Value &value) : object(value.getAsObject()) {}

  template <typename T>
  Fields &read(llvm::StringRef key, T &target) {
    const json::Value *value = object ? object->get(key) : nullptr;
    json::Path::Root root(key);
    if (!value || value->getAsNull() || !problem.empty())
      return *this;
    bool isValid = fromJSON(*value, target, root);
    // LLVM cuts off what does not fit.
    if constexpr (std::is_same_v<T, int>)
      isValid &= value->getAsInteger() == target;
    if (!isValid)
      problem = llvm::formatv("{0} cannot be {1}", key, *value);
    return *this;
  }
  /// The first member that had a wrong type.
  llvm::Error takeError() const {
    return problem.empty() ? llvm::Error::success() : llvm::createStringError(problem);
  }

private:
  const json::Object *object;
  std::string problem;
};

/// With any bytes that are not UTF-8 replaced.
std::string textOf(llvm::StringRef bytes);

template <typename Printable>
std::string printed(const Printable &thing) {
  std::string text;
  llvm::raw_string_ostream os(text);
  thing.print(os);
  return textOf(text);
}

json::Array jsonOf(llvm::ArrayRef<Message> messages);

} // namespace tessera::python
