#include "Dependencies.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace tessera::host {
namespace {
namespace fs = llvm::sys::fs;
using llvm::StringRef;

/// Those that do not exist yet count too.
std::set<std::string> searchFoldersOf(StringRef searchList) {
  std::set<std::string> folders;
  for (StringRef line : llvm::split(searchList, '\n'))
    if ((line.consume_front("ignoring nonexistent directory \"") && line.consume_back("\"")) ||
        (line.consume_front(" ") && !line.starts_with(" ")))
      folders.insert(line.str());
  return folders;
}

/// The name by which `folder` leads to `file`.
std::optional<StringRef> nameWithin(StringRef folder, StringRef file) {
  folder = llvm::sys::path::remove_leading_dotslash(folder).rtrim('/');
  if (folder == "." || folder.empty())
    return file.starts_with("/") ? std::nullopt : std::optional(file);
  if (file.consume_front(folder) && file.starts_with("/"))
    return file.ltrim('/');
  return std::nullopt;
}

/// Returns false unless the text starts with a file's name.
bool addName(StringRef text, std::set<std::string> &names) {
  text = text.ltrim();
  if (!text.consume_front("<") && !text.consume_front("\""))
    return false;
  names.insert(text.take_front(text.find_first_of(">\"\n")).str());
  return true;
}

/// Adds the files that the text asks about. Returns false if a macro names one.
bool addQuestions(StringRef text, std::set<std::string> &names) {
  bool isPlain = true;
  for (const StringRef word : {"__has_include", "__has_embed"})
    for (StringRef rest = text; !(rest = rest.split(word).second).empty();) {
      rest.consume_front("_next");
      if (rest = rest.ltrim(); rest.consume_front("("))
        isPlain &= addName(rest, names);
    }
  return isPlain;
}

/// Clang lists an embedded file by its real path, which hides any link on the way there. Returns
/// false if a macro names one.
bool addEmbedded(StringRef text, std::set<std::string> &names) {
  bool isPlain = true;
  for (StringRef line : llvm::split(text.contains("embed") ? text : "", '\n')) {
    if (line = line.ltrim(); !line.consume_front("#"))
      continue;
    if (line = line.ltrim(); line.consume_front("embed"))
      isPlain &= addName(line, names);
  }
  return isPlain;
}

bool dependsOnMoreThanHeaders(StringRef text) {
  return llvm::any_of(
      std::initializer_list<StringRef>{"__DATE__", "__TIME__", "__TIMESTAMP__", ".incbin"},
      [&](StringRef word) { return text.contains(word); });
}

/// One missing folder stands for all the files that it would hold.
std::string firstMissingPartOf(std::string path) {
  for (StringRef parent;
       !(parent = llvm::sys::path::parent_path(path)).empty() && !fs::exists(parent);)
    path.resize(parent.size());
  return path;
}

} // namespace

Arguments prerequisitesOf(StringRef rule) {
  Arguments paths;
  bool inName = false;
  // Further rules, from -MP, only repeat the names.
  for (StringRef rest = rule.split(": ").second; !rest.empty() && !rest.starts_with("\n");) {
    if (rest.consume_front(" ") || rest.consume_front("\\\n")) {
      inName = false;
      continue;
    }
    if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$"))
      rest = rest.drop_front();
    if (!std::exchange(inName, true))
      paths.emplace_back();
    paths.back() += rest.front();
    rest = rest.drop_front();
  }
  return paths;
}

std::string clangEnvironment() {
  std::string values;
  for (const char *name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"})
    if (const char *value = std::getenv(name))
      values += (llvm::Twine(name) + "=" + value + "\n").str();
  return values;
}

Dependencies Dependencies::of(StringRef rule, StringRef searchList, const Arguments &flags) {
  Dependencies result;
  const std::set<std::string> searched = searchFoldersOf(searchList);
  const std::string given = llvm::join(flags, "\n") + clangEnvironment();
  const auto isOfToolchain = [&](StringRef file) {
    return llvm::any_of(searched, [&](const std::string &folder) {
      return folder.starts_with("/") && given.find(folder) == std::string::npos &&
             nameWithin(folder, file);
    });
  };

  // Clang does not say who asked for which name, so every name is tried in every folder.
  std::set<std::string> folders = searched, names, embedded;
  for (const std::string &path : prerequisitesOf(rule)) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    if (!file) {
      result.isComplete = false;
      continue;
    }
    result.read.insert(path);
    const StringRef text = (*file)->getBuffer();
    const bool asksPlainly = addQuestions(text, names);
    if (isOfToolchain(path))
      continue;
    result.isComplete &=
        addEmbedded(text, embedded) && asksPlainly && !dependsOnMoreThanHeaders(text);
    const StringRef folder = llvm::sys::path::parent_path(path);
    folders.insert(folder.empty() ? "." : folder.str());
  }
  for (const std::string &path : result.read)
    for (const std::string &folder : searched)
      if (const std::optional<StringRef> name = nameWithin(folder, path))
        names.insert(name->str());
  for (const std::string &name : names)
    for (const std::string &folder : folders)
      result.sought.insert(firstMissingPartOf(name.starts_with("/") ? name : folder + "/" + name));
  folders.insert(".");
  for (const std::string &name : embedded)
    for (const std::string &folder : folders) {
      const std::string path = name.starts_with("/") ? name : folder + "/" + name;
      (fs::is_regular_file(path) ? result.read : result.sought).insert(path);
    }
  return result;
}

std::string Dependencies::encode() const {
  std::string bytes;
  for (const std::string &path : read)
    bytes += 'r' + path + '\0';
  for (const std::string &path : sought)
    bytes += 's' + path + '\0';
  return bytes;
}

Dependencies Dependencies::decode(StringRef bytes) {
  Dependencies result;
  for (const StringRef entry : llvm::split(bytes, '\0'))
    if (!entry.empty())
      (entry.front() == 'r' ? result.read : result.sought).insert(entry.drop_front().str());
  return result;
}

CacheKey Dependencies::addTo(CacheKey key) const {
  for (const std::string &path : read) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    key.add(path).add(file ? "+" : "-").add(file ? (*file)->getBuffer() : "");
  }
  for (const std::string &path : sought)
    key.add(path).add(std::to_string(static_cast<int>(fs::get_file_type(path))));
  return key;
}

} // namespace tessera::host
