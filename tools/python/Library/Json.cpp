#include "Json.h"

namespace tessera::python {

std::optional<json::Value> Crossing<json::Value>::from(PyObject *object) {
  const std::optional<std::string> text = Crossing<std::string>::from(object);
  if (!text)
    return std::nullopt;
  llvm::Expected<json::Value> value = json::parse(*text);
  if (value)
    return std::move(*value);
  setException(PyExc_ValueError, llvm::toString(value.takeError()));
  return std::nullopt;
}

PyObject *Crossing<json::Value>::to(const json::Value &value) {
  return Crossing<std::string>::to(llvm::formatv("{0}", value));
}

std::string textOf(llvm::StringRef bytes) {
  return json::isUTF8(bytes) ? bytes.str() : json::fixUTF8(bytes);
}

json::Array jsonOf(llvm::ArrayRef<Message> messages) {
  constexpr llvm::StringLiteral kSeverities[] = {"error", "warning", "remark", "note"};
  json::Array all;
  for (const Message &message : messages)
    all.push_back(json::Object{{"severity", kSeverities[static_cast<size_t>(message.severity)]},
                               {"message", textOf(message.text)},
                               {"file", textOf(message.place.file)},
                               {"line", message.place.line},
                               {"column", message.place.column},
                               {"name", message.warning},
                               {"notes", jsonOf(message.notes)},
                               {"text", printed(message)}});
  return all;
}

} // namespace tessera::python
