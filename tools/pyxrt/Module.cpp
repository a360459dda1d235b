// The `pyxrt` module. It uses NumPy only through Python, so that any release of NumPy will do.
#include "xrt/experimental/xrt_ext.h"
#include "xrt/experimental/xrt_kernel.h"
#include "xrt/experimental/xrt_system.h"

#include <pybind11/pybind11.h>

namespace py = pybind11;
using namespace py::literals;

namespace {

using ReleasesGil = py::call_guard<py::gil_scoped_release>;

/// The bytes of a contiguous buffer. Asking for no format lets in types such as bfloat16.
class BytesView {
public:
  explicit BytesView(const py::object &object) {
    if (PyObject_GetBuffer(object.ptr(), &view, PyBUF_SIMPLE) != 0)
      throw py::error_already_set();
  }
  BytesView(const BytesView &) = delete;
  BytesView &operator=(const BytesView &) = delete;
  ~BytesView() { PyBuffer_Release(&view); }

  const void *data() const { return view.buf; }
  size_t size() const { return view.len; }

private:
  Py_buffer view = {};
};

std::string pathOf(const py::object &path) {
  return py::module_::import("os").attr("fsencode")(path).cast<std::string>();
}

template <typename T>
py::list listOf(const std::vector<T> &items) {
  py::list list;
  for (const T &item : items)
    list.append(item);
  return list;
}

void setArgument(xrt::run &run, int index, py::handle value) {
  if (py::isinstance<xrt::bo>(value))
    run.set_arg(index, value.cast<const xrt::bo &>());
  else if (PyIndex_Check(value.ptr()))
    run.set_arg(index, value.cast<int64_t>());
  else
    throw py::type_error("argument " + std::to_string(index) + " must be a bo or an integer, not " +
                         Py_TYPE(value.ptr())->tp_name);
}

void addEnums(py::module_ &module) {
  py::enum_<xclBOSyncDirection>(module, "xclBOSyncDirection")
      .value("XCL_BO_SYNC_BO_TO_DEVICE", XCL_BO_SYNC_BO_TO_DEVICE)
      .value("XCL_BO_SYNC_BO_FROM_DEVICE", XCL_BO_SYNC_BO_FROM_DEVICE);
  py::enum_<ert_cmd_state>(module, "ert_cmd_state")
      .value("ERT_CMD_STATE_NEW", ERT_CMD_STATE_NEW)
      .value("ERT_CMD_STATE_QUEUED", ERT_CMD_STATE_QUEUED)
      .value("ERT_CMD_STATE_RUNNING", ERT_CMD_STATE_RUNNING)
      .value("ERT_CMD_STATE_COMPLETED", ERT_CMD_STATE_COMPLETED)
      .value("ERT_CMD_STATE_ERROR", ERT_CMD_STATE_ERROR)
      .value("ERT_CMD_STATE_ABORT", ERT_CMD_STATE_ABORT)
      .value("ERT_CMD_STATE_SUBMITTED", ERT_CMD_STATE_SUBMITTED)
      .value("ERT_CMD_STATE_TIMEOUT", ERT_CMD_STATE_TIMEOUT)
      .value("ERT_CMD_STATE_NORESPONSE", ERT_CMD_STATE_NORESPONSE)
      .value("ERT_CMD_STATE_SKERROR", ERT_CMD_STATE_SKERROR)
      .value("ERT_CMD_STATE_SKCRASHED", ERT_CMD_STATE_SKCRASHED);
  py::enum_<xrt::info::device>(module, "xrt_info_device")
      .value("bdf", xrt::info::device::bdf)
      .value("name", xrt::info::device::name);
}

void addFiles(py::module_ &module) {
  py::class_<xrt::uuid>(module, "uuid")
      .def("to_string", &xrt::uuid::to_string)
      .def("__str__", &xrt::uuid::to_string)
      .def("__eq__", &xrt::uuid::operator==, py::is_operator())
      .def("__hash__", [](const xrt::uuid &id) { return py::hash(py::str(id.to_string())); });

  py::class_<xrt::xclbin> xclbin(module, "xclbin");
  py::class_<xrt::xclbin::kernel>(xclbin, "xclbinkernel")
      .def("get_name", &xrt::xclbin::kernel::get_name)
      .def("get_num_args", &xrt::xclbin::kernel::get_num_args);
  xclbin.def(py::init([](const py::object &path) { return xrt::xclbin(pathOf(path)); }))
      .def("get_kernels", [](const xrt::xclbin &file) { return listOf(file.get_kernels()); })
      .def("get_uuid", &xrt::xclbin::get_uuid);

  py::class_<xrt::elf>(module, "elf")
      .def(py::init([](const py::object &path) { return xrt::elf(pathOf(path)); }))
      .def(py::init([](const py::capsule &memory, size_t size) {
        return xrt::elf(memory.get_pointer(), size);
      }));
  py::class_<xrt::module>(module, "module").def(py::init<const xrt::elf &>());
}

void addDevices(py::module_ &module) {
  module.def("enumerate_devices", xrt::system::enumerate_devices);
  py::class_<xrt::device>(module, "device")
      .def(py::init<unsigned>())
      .def(py::init<const std::string &>())
      .def("get_info",
           [](const xrt::device &device, xrt::info::device item) { return device.get_info(item); })
      .def("register_xclbin", &xrt::device::register_xclbin)
      .def("load_xclbin", &xrt::device::register_xclbin)
      .def("load_xclbin", [](xrt::device &device,
                             const py::object &path) { return device.load_xclbin(pathOf(path)); })
      .def("get_xclbin_uuid", &xrt::device::get_xclbin_uuid);
  py::class_<xrt::hw_context>(module, "hw_context")
      .def(py::init<const xrt::device &, const xrt::uuid &>())
      .def(py::init<const xrt::device &, const xrt::elf &>());
}

void addBuffers(py::module_ &module, py::module_ &ext) {
  using Flags = xrt::bo::flags;
  py::class_<xrt::bo> bo(module, "bo", py::buffer_protocol());
  py::enum_<Flags>(bo, "flags")
      .value("normal", Flags::normal)
      .value("cacheable", Flags::cacheable)
      .value("device_only", Flags::device_only)
      .value("host_only", Flags::host_only)
      .value("p2p", Flags::p2p)
      .value("svm", Flags::svm)
      .export_values();
  bo.def(py::init<const xrt::device &, size_t, Flags, xrt::memory_group>())
      .def(py::init<const xrt::hw_context &, size_t, Flags, xrt::memory_group>())
      .def(py::init<const xrt::bo &, size_t, size_t>())
      .def_buffer([](xrt::bo &self) {
        return py::buffer_info(self.map<uint8_t *>(), static_cast<py::ssize_t>(self.size()));
      })
      .def(
          "map", [](const py::object &self) { return py::memoryview(self); },
          "A view of the bytes, which keeps the buffer alive")
      .def("size", &xrt::bo::size)
      .def("address", &xrt::bo::address)
      .def(
          "write",
          [](xrt::bo &self, const py::object &data, size_t offset) {
            const BytesView bytes(data);
            self.write(bytes.data(), bytes.size(), offset);
          },
          "data"_a, "offset"_a = 0)
      .def(
          "read",
          [](const xrt::bo &self, size_t size, size_t offset) {
            return py::module_::import("numpy")
                .attr("frombuffer")(xrt::bo(self, size, offset), "int8")
                .attr("copy")();
          },
          "size"_a, "offset"_a = 0, "A copy of the bytes, as a NumPy array of int8")
      .def("sync", py::overload_cast<xclBOSyncDirection>(&xrt::bo::sync))
      .def("sync", py::overload_cast<xclBOSyncDirection, size_t, size_t>(&xrt::bo::sync));

  py::class_<xrt::ext::bo, xrt::bo>(ext, "bo")
      .def(py::init<const xrt::device &, size_t>())
      .def(py::init<const xrt::hw_context &, size_t>())
      .def(py::init([](const xrt::device &device, const py::capsule &memory, size_t size) {
        return xrt::ext::bo(device, memory.get_pointer(), size);
      }));
}

void addKernels(py::module_ &module, py::module_ &ext) {
  py::class_<xrt::run> run(module, "run");
  py::class_<xrt::kernel>(module, "kernel")
      .def(py::init<const xrt::hw_context &, const std::string &>())
      .def(py::init<const xrt::device &, const xrt::uuid &, const std::string &>())
      .def("get_name", &xrt::kernel::get_name)
      .def("group_id", &xrt::kernel::group_id)
      .def("__call__", [](const xrt::kernel &kernel, const py::args &arguments) {
        xrt::run launch(kernel);
        int index = 0;
        for (const py::handle argument : arguments)
          setArgument(launch, index++, argument);
        const py::gil_scoped_release released;
        launch.start();
        return launch;
      });
  py::class_<xrt::ext::kernel, xrt::kernel>(ext, "kernel")
      .def(py::init<const xrt::hw_context &, const xrt::module &, const std::string &>())
      .def(py::init<const xrt::hw_context &, const std::string &>());

  // A run has ended when start() returns, so no wait can reach its timeout.
  run.def(py::init<const xrt::kernel &>())
      .def("set_arg", setArgument)
      .def("start", &xrt::run::start, ReleasesGil())
      .def("state", &xrt::run::state)
      .def("wait", py::overload_cast<unsigned>(&xrt::run::wait, py::const_), "timeout_ms"_a = 0)
      .def(
          "wait2", [](const xrt::run &self, const py::object &) { self.wait2(); },
          "timeout"_a = py::none())
      .def("get_ctrl_scratchpad_bo", &xrt::run::get_ctrl_scratchpad_bo);
  py::class_<xrt::runlist>(module, "runlist")
      .def(py::init<const xrt::hw_context &>())
      .def("add", &xrt::runlist::add)
      .def("reset", &xrt::runlist::reset)
      .def("execute", &xrt::runlist::execute, ReleasesGil())
      .def("state", &xrt::runlist::state)
      .def(
          "wait", [](const xrt::runlist &self, const py::object &) { self.wait(); },
          "timeout"_a = py::none());
}

} // namespace

PYBIND11_MODULE(pyxrt, module) {
  module.doc() = "XRT's Python interface, over Tessera's simulator";
  py::module_ ext = module.def_submodule("ext", "Buffers and kernels for ELF files");
  addEnums(module);
  addFiles(module);
  addDevices(module);
  addBuffers(module, ext);
  addKernels(module, ext);
}
