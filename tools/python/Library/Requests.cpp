#include "Requests.h"

#include "tessera/Support/Error.h"

namespace tessera {

static bool fromJSON(const llvm::json::Value &value, Reconfiguration &choice, llvm::json::Path) {
  for (const NamedReconfiguration &named : kNamedReconfigurations)
    if (value.getAsString() == named.name) {
      choice = named.value;
      return true;
    }
  return false;
}

namespace python {

/// The flag --dynamic-objFifos is the keyword dynamic_objfifos.
static std::string keywordOf(const NamedOption &option) {
  std::string keyword = option.name.lower();
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

static llvm::Error readCompileOptions(const json::Value &given, CompileOptions &options) {
  const auto keywords = llvm::map_to_vector(namedCompileOptions(), keywordOf);
  std::set<llvm::StringRef> unknown;
  for (const auto &entry : *given.getAsObject())
    if (!llvm::is_contained(keywords, llvm::StringRef(entry.first)))
      unknown.insert(entry.first);
  if (!unknown.empty())
    return makeError("this call has no keyword '{0}'; the compiler's are {1}", *unknown.begin(),
                     llvm::join(keywords, ", "));
  Fields fields(given);
  for (const NamedOption &option : namedCompileOptions())
    std::visit([&](auto field) { fields.read(keywordOf(option), options.*field); }, option.field);
  return fields.takeError();
}

llvm::Error readWarnings(const json::Value &given, WarningPolicy &policy) {
  std::vector<std::string> flags;
  if (llvm::Error error = Fields(given).read("warnings", flags).takeError())
    return error;
  if (llvm::Error error = WarningPolicy::fromEnvironment().moveInto(policy))
    return error;
  for (const std::string &flag : flags)
    if (llvm::Error error = policy.apply(flag))
      return error;
  return llvm::Error::success();
}

llvm::Error readDesignRequest(const json::Value &given, DesignSource &source,
                              DesignRequest &request) {
  std::map<std::string, int64_t> scalars;
  if (llvm::Error error = Fields(given)
                              .read("name", source.name)
                              .read("device", source.device)
                              .read("scalars", scalars)
                              .takeError())
    return error;
  for (const auto &[key, value] : scalars) {
    unsigned number = 0;
    if (llvm::StringRef(key).getAsInteger(10, number))
      return makeError("scalars are given by the number of their argument, not by '{0}'", key);
    request.scalars[number] = value;
  }
  if (llvm::Error error = readWarnings(given, request.warnings))
    return error;
  return readCompileOptions(*given.getAsObject()->get("options"), request.compile);
}

llvm::Error readToolchain(const json::Value &given, ToolchainOptions &toolchain) {
  return Fields(given)
      .read("kernel_headers", toolchain.kernelHeaders)
      .read("folders", toolchain.searchFolders)
      .read("peano", toolchain.peano)
      .read("sanitize", toolchain.sanitize)
      .takeError();
}

} // namespace python
} // namespace tessera
