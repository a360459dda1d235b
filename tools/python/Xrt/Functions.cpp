// What the classes of `tessera.xrt` call.
#include "Embedding.h"
#include "Unlocked.h"
#include "xrt/experimental/xrt_ext.h"
#include "xrt/experimental/xrt_kernel.h"
#include "xrt/experimental/xrt_message.h"
#include "xrt/experimental/xrt_system.h"

#include <bit>

namespace tessera::python {
namespace {

/// For a call that may take long, or print.
class Listening {
public:
  Listening() : listener{unlocked.output, unlocked.errors, [this] { return unlocked.poll(); }} {}
  ~Listening() noexcept(false) { xrt::embedding::listen(outer); }

private:
  Unlocked unlocked;
  const xrt::embedding::listener listener;
  const xrt::embedding::listener *outer = xrt::embedding::listen(&listener);
};

/// Freeing a run waits for its launch, and Ctrl-C must stop that. A destructor cannot raise, so the
/// interrupt is sent again.
template <typename T>
void freeListening(const T *owned) {
  PyObject *type = nullptr, *value = nullptr, *traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  {
    const Listening listening;
    delete owned;
  }
  if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_KeyboardInterrupt))
    PyErr_SetInterrupt();
  else if (PyErr_Occurred())
    PyErr_WriteUnraisable(nullptr);
  PyErr_Restore(type, value, traceback);
}

} // namespace

template <typename T>
  requires std::same_as<T, xrt::run> || std::same_as<T, xrt::runlist>
struct Crossing<T> {
  static T *from(PyObject *object) {
    return static_cast<T *>(PyCapsule_GetPointer(object, typeid(T).name()));
  }
  static PyObject *to(T value) {
    return PyCapsule_New(new T(std::move(value)), typeid(T).name(),
                         [](PyObject *capsule) { freeListening(from(capsule)); });
  }
};

namespace {

/// Hands a function to Python, with its exceptions.
template <typename Lambda>
PyMethodDef row(const char *name, Lambda) {
  return rowOf(name, [](PyObject *, PyObject *const *arguments, Py_ssize_t count) -> PyObject * {
    try {
      return callWith(+Lambda(), arguments, count);
    } catch (const std::invalid_argument &problem) {
      setException(PyExc_ValueError, problem.what());
    } catch (const std::out_of_range &problem) {
      setException(PyExc_IndexError, problem.what());
    } catch (const std::bad_alloc &) {
      PyErr_NoMemory();
    } catch (const std::exception &problem) {
      setException(PyExc_RuntimeError, problem.what());
    }
    return nullptr;
  });
}

/// A capsule of the user's, whatever its name.
void *memoryIn(PyObject *capsule) {
  void *memory = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
  if (!memory)
    throw std::invalid_argument("the memory must be given as a capsule");
  return memory;
}

PyObject *kernelsOf(const xrt::xclbin &file) {
  PyObject *list = PyList_New(0);
  for (const xrt::xclbin::kernel &kernel : file.get_kernels()) {
    PyObject *entry = Py_BuildValue("Nn", decoded(kernel.get_name()),
                                    static_cast<Py_ssize_t>(kernel.get_num_args()));
    PyList_Append(list, entry);
    Py_DecRef(entry);
  }
  return list;
}

PyObject *banksOf(const xrt::xclbin &file) {
  PyObject *list = PyList_New(0);
  for (const xrt::xclbin::mem &bank : file.get_mems()) {
    PyObject *entry = Py_BuildValue("iNKKi", bank.get_index(), decoded(bank.get_tag()),
                                    bank.get_base_address(), bank.get_size_kb(), bank.get_used());
    PyList_Append(list, entry);
    Py_DecRef(entry);
  }
  return list;
}

/// XRT's module gives every item as text.
std::string textOf(const std::any &item) {
  if (const auto *id = std::any_cast<xrt::uuid>(&item))
    return id->to_string();
  if (const auto *flag = std::any_cast<bool>(&item))
    return std::to_string(*flag);
  if (const auto *count = std::any_cast<uint32_t>(&item))
    return std::to_string(*count);
  if (const auto *count = std::any_cast<unsigned long>(&item))
    return std::to_string(*count);
  return std::any_cast<std::string>(item);
}

using std::string;
using std::chrono::milliseconds;
using xrt::bo;
using xrt::device;
using xrt::elf;
using xrt::hw_context;
using xrt::kernel;
using xrt::run;
using xrt::runlist;
using xrt::uuid;
using xrt::xclbin;

PyMethodDef functions[] = {
    row("uuid_text", [](const uuid &id) { return id.to_string(); }),
    row("uuid", [](const string &text) { return uuid(text); }),
    row("log",
        [](unsigned short level, const string &tag, const string &text) {
          const Listening listening;
          xrt::message::log(static_cast<xrt::message::level>(level), tag, text);
        }),
    row("xclbin_banks", [](const xclbin &file) { return banksOf(file); }),
    row("xclbin_platform", [](const xclbin &file) { return file.get_xsa_name(); }),
    row("elf_columns", [](const elf &file) { return file.get_partition_size(); }),
    row("xclbin", [](const string &path) { return xclbin(path); }),
    row("xclbin_uuid", [](const xclbin &file) { return file.get_uuid(); }),
    row("xclbin_kernels", [](const xclbin &file) { return kernelsOf(file); }),
    row("elf", [](const string &path) { return elf(path); }),
    row("elf_in_memory", [](PyObject *memory, size_t size) { return elf(memoryIn(memory), size); }),

    row("enumerate_devices", [] { return xrt::system::enumerate_devices(); }),
    row("device", [](unsigned index) { return device(index); }),
    row("device_at", [](const string &bdf) { return device(bdf); }),
    row("device_info",
        [](const device &npu, unsigned item) {
          return textOf(npu.get_info_std(static_cast<xrt::info::device>(item), {}));
        }),
    row("device_register",
        [](device &npu, const xclbin &file) { return npu.register_xclbin(file); }),
    row("device_uuid", [](const device &npu) { return npu.get_xclbin_uuid(); }),
    row("context",
        [](const device &npu, const uuid &id, uint8_t mode) {
          const Listening listening;
          return hw_context(npu, id, static_cast<hw_context::access_mode>(mode));
        }),
    row("context_for_elfs",
        [](const device &npu, uint8_t mode) {
          return hw_context(npu, hw_context::qos_type(),
                            static_cast<hw_context::access_mode>(mode));
        }),
    row("context_add",
        [](hw_context &context, const elf &file) {
          const Listening listening;
          context.add_config(file);
        }),
    row("context_device", [](const hw_context &context) { return context.get_device(); }),
    row("context_xclbin", [](const hw_context &context) { return context.get_xclbin(); }),
    row("context_uuid", [](const hw_context &context) { return context.get_xclbin_uuid(); }),
    row("context_mode",
        [](const hw_context &context) { return static_cast<int>(context.get_mode()); }),

    // Every buffer is the host's memory, whoever owns it.
    row("bo",
        [](size_t size, uint32_t flags, uint32_t group) {
          return bo(device(), size, static_cast<bo::flags>(flags), group);
        }),
    row("bo_in_memory",
        [](PyObject *memory, size_t size) -> bo {
          return xrt::ext::bo(device(), memoryIn(memory), size);
        }),
    row("bo_part",
        [](const bo &whole, size_t size, size_t offset) { return bo(whole, size, offset); }),
    row("bo_size", [](const bo &buffer) { return buffer.size(); }),
    row("bo_address", [](const bo &buffer) { return buffer.address(); }),
    row("bo_map", [](bo &buffer) { return std::bit_cast<uintptr_t>(buffer.map()); }),
    row("bo_read",
        [](bo &buffer, uintptr_t target) {
          const Listening listening;
          buffer.read(std::bit_cast<void *>(target));
        }),
    row("bo_write",
        [](bo &buffer, uintptr_t source, size_t size, size_t offset) {
          buffer.write(std::bit_cast<const void *>(source), size, offset);
        }),
    row("bo_sync",
        [](bo &buffer, unsigned direction, size_t size, size_t offset) {
          const Listening listening;
          buffer.sync(static_cast<xclBOSyncDirection>(direction), size, offset);
        }),

    row("kernel",
        [](const hw_context &context, const string &name) { return kernel(context, name); }),
    row("kernel_with_module",
        [](const hw_context &context, const elf &file, const string &name) -> kernel {
          return xrt::ext::kernel(context, xrt::module(file), name);
        }),
    row("kernel_name", [](const kernel &function) { return function.get_name(); }),
    row("kernel_group", [](const kernel &function, int index) { return function.group_id(index); }),

    row("run", [](const kernel &function) { return run(function); }),
    row("run_set_buffer",
        [](run &launch, int index, const bo &value) { launch.set_arg(index, value); }),
    row("run_set_number",
        [](run &launch, int index, int64_t value) { launch.set_arg(index, value); }),
    row("run_start",
        [](run &launch) {
          const Listening listening;
          launch.start();
        }),
    row("run_execute",
        [](run &launch) {
          const Listening listening;
          return static_cast<int>(xrt::embedding::execute(launch));
        }),
    row("run_abort",
        [](run &launch) {
          const Listening listening;
          return static_cast<int>(launch.abort());
        }),
    row("run_state",
        [](const run &launch) {
          const Listening listening;
          return static_cast<int>(launch.state());
        }),
    row("run_wait",
        [](const run &launch, uint64_t timeout) {
          const Listening listening;
          return static_cast<int>(launch.wait(milliseconds(timeout)));
        }),
    row("run_check",
        [](const run &launch, uint64_t timeout) {
          const Listening listening;
          return launch.wait2(milliseconds(timeout)) == std::cv_status::timeout;
        }),
    row("run_report", [](const run &launch) { return xrt::embedding::report_of(launch); }),
    row("run_scratchpad", [](const run &launch) { return launch.get_ctrl_scratchpad_bo(); }),

    row("list", [](const hw_context &context) { return runlist(context); }),
    row("list_add", [](runlist &list, const run &launch) { list.add(launch); }),
    row("list_reset",
        [](runlist &list) {
          const Listening listening;
          list.reset();
        }),
    row("list_empty", [] { return runlist(); }),
    row("list_execute",
        [](runlist &list) {
          const Listening listening;
          list.execute();
        }),
    row("list_state",
        [](const runlist &list) {
          const Listening listening;
          return static_cast<int>(list.state());
        }),
    row("list_check",
        [](const runlist &list, uint64_t timeout) {
          const Listening listening;
          return list.wait(milliseconds(timeout)) == std::cv_status::timeout;
        }),
    {}};

} // namespace
} // namespace tessera::python

int tesseraAddFunctions(PyObject *module) {
  return PyModule_AddFunctions(module, tessera::python::functions);
}
