#include "tessera/Compiler/BuildFiles.h"

#include "OutputRecord.h"
#include "tessera/Support/Error.h"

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

bool holdsAlready(StringRef file, StringRef content) {
  const auto present = llvm::expectedToOptional(readFile(file));
  return present && (*present)->getBuffer() == content;
}

bool looksLikeBinary(StringRef file) {
  const StringRef name = path::filename(file);
  return llvm::is_contained({".xclbin", ".pdi", ".elf"}, path::extension(name)) ||
         name.starts_with("insts_") || name.contains("_aie_cdo_");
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
    auto [entry, isNew] = files.try_emplace(canonical(file), file, content.str(), kind, origin);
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

void BuildFiles::list(llvm::raw_ostream &os) const {
  for (const File &file : llvm::make_second_range(files))
    os << "write " << file.path << '\n';
}

llvm::Error BuildFiles::commit() const {
  const InputFiles inputs(surroundings.inputs);
  SmallVector<const File *> changed;
  std::vector<std::string> paths;
  for (const File &file : llvm::make_second_range(files))
    if (!inputs.contains(file.path) || !holdsAlready(file.path, file.content)) {
      changed.push_back(&file);
      paths.push_back(file.path);
    }
  if (llvm::Error clash = inputs.checkOutputs(paths))
    return clash;
  OutputFiles together;
  for (const File &file : llvm::make_pointee_range(changed)) {
    if (StringRef folder = path::parent_path(file.path); !folder.empty())
      if (std::error_code problem = llvm::sys::fs::create_directories(folder))
        return makeError("cannot create the folder '{0}': {1}", folder, problem.message());
    together.add(file.path, file.content);
  }
  return together.commit();
}

std::vector<std::string> BuildFiles::removeOutdated() const {
  if (surroundings.record.empty())
    return {};
  OutputRecord record(surroundings.record);
  for (const File &file : llvm::make_second_range(files))
    record.add(file.path, file.content, surroundings.series);
  const InputFiles inputs(surroundings.inputs);
  std::vector<std::string> remaining =
      record.removeOutdated(surroundings.ownsFolder && surroundings.isWhole
                                ? std::nullopt
                                : std::optional<StringRef>(surroundings.series),
                            inputs);
  // Without its record, the next build only removes less.
  llvm::consumeError(record.save());
  if (!surroundings.ownsFolder)
    return {};
  std::error_code problem;
  for (llvm::sys::fs::directory_iterator entry(path::parent_path(surroundings.record), problem),
       end;
       !record.wasFound() && entry != end && !problem; entry.increment(problem))
    if (looksLikeBinary(entry->path()) && !files.contains(canonical(entry->path())) &&
        !inputs.contains(entry->path()))
      remaining.push_back(entry->path());
  llvm::sort(remaining);
  return remaining;
}

} // namespace tessera
