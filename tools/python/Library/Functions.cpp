// What the package `tessera` calls.
#include "Designs.h"
#include "Simulation.h"
#include "tessera/Compiler/Version.h"
#include "tessera/Program/Container.h"

namespace tessera::python {
namespace {

template <auto Function>
PyMethodDef row(const char *name) {
  return rowOf(name, [](PyObject *, PyObject *const *arguments, Py_ssize_t count) {
    return callWith(Function, arguments, count);
  });
}

using Array = const std::unique_ptr<Simulation> &;
using Given = const json::Value &;

PyMethodDef functions[] = {
    row<+[] { return tesseraVersion().str(); }>("version"),
    row<readDesign>("read"),
    row<surveyDesign>("survey"),
    row<compileFiles>("compile"),
    row<checkSequences>("check"),
    row<drawDesign>("view"),
    row<buildForSimulator>("build"),
    row<+[](const std::string &bytes) { return isContainer(bytes); }>("is_container"),
    row<loadContainer>("load"),
    row<+[](const Built &built) { return built.reply; }>("build_reply"),
    row<Simulation::create>("array"),
    row<+[](Array array, Given arrays) { return array->start(arrays); }>("start"),
    row<+[](Array array, int64_t until) { return array->advance(until); }>("advance"),
    row<+[](Array array, Given which) { return array->lock(which); }>("lock"),
    row<+[](Array array, Given which) { return array->buffer(which); }>("buffer"),
    row<+[](Array array, Given which) { return array->peek(which); }>("peek"),
    row<+[](Array array) { return array->cycle(); }>("cycle"),
    row<+[](Array array) { return array->timeline(); }>("timeline"),
    {}};

} // namespace
} // namespace tessera::python

int tesseraAddFunctions(PyObject *module) {
  return PyModule_AddFunctions(module, tessera::python::functions);
}
