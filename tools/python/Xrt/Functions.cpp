// What the classes of `tessera.xrt` call.
#include "Embedding.h"
#include "Unlocked.h"
#include "xrt/experimental/xrt_ext.h"
#include "xrt/experimental/xrt_kernel.h"
#include "xrt/experimental/xrt_system.h"

#include <bit>

namespace tessera::python {
namespace {

/// For a call that may take long, or print.
class Listening {
public:
  explicit Listening(bool wantsFailures = true, bool needsSyncs = true)
      : listener{unlocked.output, unlocked.errors, [this] { return unlocked.poll(); },
                 wantsFailures, needsSyncs} {}
  ~Listening() noexcept(false) { xrt::embedding::listen(outer); }

private:
  Unlocked unlocked;
  const xrt::embedding::listener listener;
  const xrt::embedding::listener *outer = xrt::embedding::listen(&listener);
};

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

using std::string;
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
          return npu.get_info(static_cast<xrt::info::device>(item));
        }),
    row("device_register",
        [](device &npu, const xclbin &file) { return npu.register_xclbin(file); }),
    row("device_uuid", [](const device &npu) { return npu.get_xclbin_uuid(); }),
    row("context",
        [](const device &npu, const uuid &id) {
          const Listening listening;
          return hw_context(npu, id);
        }),
    row("context_of_elf",
        [](const device &npu, const elf &file) {
          const Listening listening;
          return hw_context(npu, file);
        }),

    // Every buffer is the host's memory, whoever owns it.
    row("bo", [](size_t size, uint32_t flags,
                 uint32_t group) { return bo(device(), size, xrtBufferFlags{flags}, group); }),
    row("bo_in_memory",
        [](PyObject *memory, size_t size) -> bo {
          return xrt::ext::bo(device(), memoryIn(memory), size);
        }),
    row("bo_part",
        [](const bo &whole, size_t size, size_t offset) { return bo(whole, size, offset); }),
    row("bo_size", [](const bo &buffer) { return buffer.size(); }),
    row("bo_address", [](const bo &buffer) { return buffer.address(); }),
    row("bo_write",
        [](bo &buffer, uintptr_t source, size_t size, size_t offset) {
          buffer.write(std::bit_cast<const void *>(source), size, offset);
        }),
    row("bo_sync",
        [](bo &buffer, unsigned direction, size_t size, size_t offset) {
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
        [](run &launch, bool isQuiet, bool isSynced) {
          const Listening listening(!isQuiet, !isSynced);
          launch.start();
        }),
    row("run_state", [](const run &launch) { return static_cast<int>(launch.state()); }),
    row("run_check", [](const run &launch) { launch.wait2(); }),
    row("run_report", [](const run &launch) { return xrt::embedding::report_of(launch); }),
    row("run_scratchpad", [](const run &launch) { return launch.get_ctrl_scratchpad_bo(); }),

    row("list", [](const hw_context &context) { return runlist(context); }),
    row("list_add", [](runlist &list, const run &launch) { list.add(launch); }),
    row("list_reset", [](runlist &list) { list.reset(); }),
    row("list_execute",
        [](runlist &list) {
          const Listening listening;
          list.execute();
        }),
    row("list_state", [](const runlist &list) { return static_cast<int>(list.state()); }),
    row("list_check", [](const runlist &list) { list.wait(); }),
    {}};

} // namespace
} // namespace tessera::python

int tesseraAddFunctions(PyObject *module) {
  return PyModule_AddFunctions(module, tessera::python::functions);
}
