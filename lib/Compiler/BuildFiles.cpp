#include "tessera/Compiler/BuildFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
namespace path = llvm::sys::path;

namespace tessera {
namespace {

std::string expand(const OutputRequest &request, StringRef device, StringRef item) {
  std::string result = path::is_absolute(request.name) || request.folder.empty()
                           ? ""
                           : (StringRef(request.folder).rtrim('/') + "/").str();
  for (StringRef rest = request.name; !rest.empty();) {
    if (rest.consume_front("{0}")) {
      result += device;
    } else if (rest.consume_front("{1}")) {
      result += item;
    } else {
      result += rest.front();
      rest = rest.drop_front();
    }
  }
  return result;
}

std::string canonical(StringRef file) {
  SmallString<128> result;
  if (llvm::sys::fs::real_path(path::has_parent_path(file) ? path::parent_path(file) : ".",
                               result)) {
    result = path::parent_path(file);
    (void)llvm::sys::fs::make_absolute(result);
    path::remove_dots(result, /*remove_dot_dot=*/true);
  }
  path::append(result, path::filename(file));
  return result.str().str();
}

} // namespace

bool BuildFiles::wants(Output kind) const {
  return llvm::any_of(requests, [&](const OutputRequest &request) { return request.kind == kind; });
}

bool BuildFiles::demands(Output kind) const {
  return llvm::any_of(requests, [&](const OutputRequest &request) {
    return request.kind == kind && !request.isOptional;
  });
}

void BuildFiles::leaveOut(Output kind) {
  llvm::erase_if(requests, [&](const OutputRequest &request) { return request.kind == kind; });
}

std::string BuildFiles::pathOf(Output kind, StringRef device, StringRef item) const {
  for (const OutputRequest &request : requests)
    if (request.kind == kind)
      return expand(request, device, item);
  return "";
}

LogicalResult BuildFiles::add(Output kind, Operation *origin, StringRef device, StringRef item,
                              StringRef content) {
  for (const OutputRequest &request : requests) {
    if (request.kind != kind)
      continue;
    std::string file = expand(request, device, item);
    if ((device + item).str().find_first_of(std::string_view("/\0", 2)) != std::string::npos)
      return origin->emitOpError()
             << "would be written to '" << file << "', which is no file name; rename its symbol";
    auto [entry, isNew] =
        files.try_emplace(canonical(file), File{{kind, file, content.str()}, origin});
    if (isNew || (entry->second.kind == kind && entry->second.origin == origin))
      continue;
    InFlightDiagnostic error = origin->emitOpError() << "would be written to '" << file << "', as ";
    if (entry->second.kind != kind)
      return error << "another output is; give each its own name";
    if (StringRef(request.name).contains("{0}"))
      return error << "another op is; rename one of their symbols";
    return error << "another op is; put {0} in the file's name, or choose one with --device-name "
                    "or --sequence-name";
  }
  return success();
}

std::vector<OutputFile> BuildFiles::take() {
  std::vector<OutputFile> taken;
  for (auto &[path, file] : std::exchange(files, {}))
    taken.push_back(std::move(static_cast<OutputFile &>(file)));
  return taken;
}

} // namespace tessera
