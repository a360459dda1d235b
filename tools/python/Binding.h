// Turns C++ functions into Python's. It calls only functions of the stable ABI and looks inside no
// object, so one build serves every Python from 3.10. `tessera/_native.py` loads the result.
#pragma once

#define Py_LIMITED_API 0x030A0000
#include <Python.h>

#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace tessera::python {

/// How a value crosses. Each function fails with Python's exception set.
///
/// Unless a specialisation says otherwise, Python holds the value in a capsule.
template <typename T>
struct Crossing {
  static T *from(PyObject *object) {
    return static_cast<T *>(PyCapsule_GetPointer(object, typeid(T).name()));
  }
  static PyObject *to(T value) {
    return PyCapsule_New(new T(std::move(value)), typeid(T).name(),
                         [](PyObject *capsule) { delete from(capsule); });
  }
};

template <typename T>
  requires std::is_integral_v<T>
struct Crossing<T> {
  static std::optional<T> from(PyObject *object) {
    const long long value = PyLong_AsLongLong(object);
    if (PyErr_Occurred())
      return std::nullopt;
    if (static_cast<long long>(static_cast<T>(value)) == value &&
        (std::is_signed_v<T> || value >= 0))
      return static_cast<T>(value);
    PyErr_Format(PyExc_ValueError, "%lld is out of range here", value);
    return std::nullopt;
  }
  static PyObject *to(T value) { return PyLong_FromLongLong(static_cast<long long>(value)); }
};

/// As `bytes`.
template <>
struct Crossing<std::string> {
  static std::optional<std::string> from(PyObject *object) {
    char *data = nullptr;
    Py_ssize_t size = 0;
    if (PyBytes_AsStringAndSize(object, &data, &size) != 0)
      return std::nullopt;
    return std::string(data, size);
  }
  static PyObject *to(const std::string &value) {
    return PyBytes_FromStringAndSize(value.data(), std::ssize(value));
  }
};

/// Borrowed as an argument, and given away as a result.
template <>
struct Crossing<PyObject *> {
  static std::optional<PyObject *> from(PyObject *object) { return object; }
  static PyObject *to(PyObject *value) { return value; }
};

inline PyObject *decoded(std::string_view text) {
  return PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
}

/// Unless an exception is set already.
inline void setException(PyObject *type, std::string_view message) {
  if (PyObject *text = PyErr_Occurred() ? nullptr : decoded(message)) {
    PyErr_SetObject(type, text);
    Py_DecRef(text);
  }
}

template <typename Result, typename... Parameters>
PyObject *callWith(Result (*function)(Parameters...), PyObject *const *arguments,
                   Py_ssize_t count) {
  if (count != sizeof...(Parameters))
    return PyErr_Format(PyExc_TypeError, "expected %zu arguments", sizeof...(Parameters));
  const auto next = [&]<typename T>(Crossing<T>) -> decltype(Crossing<T>::from(nullptr)) {
    if (PyErr_Occurred())
      return {};
    return Crossing<T>::from(*arguments++);
  };
  // Braces fix the order.
  std::tuple<decltype(next(Crossing<std::remove_cvref_t<Parameters>>()))...> values{
      next(Crossing<std::remove_cvref_t<Parameters>>())...};
  if (PyErr_Occurred())
    return nullptr;
  const auto call = [&](auto &...value) { return function(*value...); };
  if constexpr (std::is_void_v<Result>) {
    std::apply(call, values);
    return PyErr_Occurred() ? nullptr : Py_BuildValue("");
  } else {
    Result result = std::apply(call, values);
    return PyErr_Occurred() ? nullptr : Crossing<Result>::to(std::move(result));
  }
}

using FastFunction = PyObject *(*)(PyObject *, PyObject *const *, Py_ssize_t);

inline PyMethodDef rowOf(const char *name, FastFunction function) {
  return {name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function)),
          METH_FASTCALL, nullptr};
}

} // namespace tessera::python

/// Adds the library's functions to a module. Returns 0, or -1 with an exception set.
extern "C" int tesseraAddFunctions(PyObject *module);
