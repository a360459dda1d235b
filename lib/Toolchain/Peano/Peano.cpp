#include "tessera/Toolchain/Peano/Peano.h"

#include "tessera/Formats/CoreElf.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace tessera {
namespace {
using host::CacheKey;

/// Raise this when the commands change, so that caches do not serve what the old ones made.
constexpr StringLiteral kRevision = "peano 1";
constexpr StringLiteral kRequiredTools[] = {"opt", "llc", "clang", "ld.lld"};

Expected<std::string> checkFolder(StringRef folder, StringRef source) {
  SmallString<128> compiler;
  // It is a link to Tessera, or in a wheel a script.
  if (!sys::fs::real_path(folder + "/bin/clang++", compiler) &&
      (compiler.ends_with("/tessera") || compiler.ends_with("/tessera/peano/bin/clang++")))
    return makeError("{0} is '{1}', whose clang++ compiles for the simulator; name Peano's own "
                     "folder, or build with --target=sim",
                     source, folder);
  for (StringRef name : kRequiredTools)
    if (!sys::fs::can_execute(folder + "/bin/" + name))
      return makeError("{0} is '{1}', which has no bin/{2} of Peano", source, folder, name);
  return folder.str();
}

/// The tools and libraries are too large to read on each build.
void addStatus(CacheKey &key, const Twine &path) {
  sys::fs::file_status status;
  (void)sys::fs::status(path, status);
  key.add(utostr(status.getUniqueID().getFile()))
      .add(utostr(status.getSize()))
      .add(itostr(status.getLastModificationTime().time_since_epoch().count()));
}

/// The start-up code and the C library, which Peano's clang adds to every link.
void addLibraries(CacheKey &key, const Twine &folder) {
  std::set<std::string> paths;
  std::error_code problem;
  for (sys::fs::directory_iterator entry(folder, problem), end; entry != end && !problem;
       entry.increment(problem))
    paths.insert(entry->path());
  for (const std::string &path : paths)
    addStatus(key, path);
}

Expected<CacheKey> withFiles(CacheKey key, ArrayRef<std::string> paths) {
  for (const std::string &path : paths) {
    auto file = readFile(path);
    if (!file)
      return file.takeError();
    key.add((*file)->getBuffer());
  }
  return key;
}

} // namespace

Expected<std::string> Peano::locate(const PeanoOptions &options) {
  if (!options.folder.empty())
    return checkFolder(options.folder, "--peano");
  if (StringRef named = std::getenv("PEANO_INSTALL_DIR"); !named.empty())
    return checkFolder(named, "PEANO_INSTALL_DIR");
  if (!options.usualFolder.empty())
    return checkFolder(options.usualFolder, "the folder beside Tessera");
  return makeError("Peano was not found (give its folder as --peano or PEANO_INSTALL_DIR)");
}

Expected<Peano> Peano::open(const PeanoOptions &options) {
  PeanoOptions resolved = options;
  Expected<std::string> folder = locate(options);
  if (options.mode.dryRun) {
    resolved.folder = expectedToOptional(std::move(folder)).value_or("PEANO");
    return Peano(resolved, std::nullopt);
  }
  if (Error problem = std::move(folder).moveInto(resolved.folder))
    return problem;
  Expected<host::Cache> cache = host::Cache::open(options.cacheFolder);
  if (!cache)
    return cache.takeError();
  return Peano(resolved, std::move(*cache));
}

Peano::Peano(PeanoOptions options, std::optional<host::Cache> cache)
    : options(std::move(options)), cache(std::move(cache)) {
  toolKey.add(kRevision).add(itostr(this->options.optLevel));
  for (StringRef name : kRequiredTools)
    addStatus(toolKey, tool(name));
}

std::string Peano::tool(StringRef name) const {
  SmallString<128> path(options.folder);
  sys::path::append(path, "bin", name);
  // -fuse-ld takes only an absolute path.
  if (cache)
    (void)sys::fs::make_absolute(path);
  return path.str().str();
}

Expected<std::string> Peano::cached(const CacheKey &key,
                                    function_ref<Expected<std::string>()> make) const {
  return cache ? cache->findOrMake(key, make) : make();
}

Expected<std::string> Peano::compile(const ArchSpec &arch, StringRef stem, StringRef module) const {
  CacheKey key = toolKey;
  key.add("compile").add(arch.triple).add(module);
  return cached(key, [&]() -> Expected<std::string> {
    Workshop shop(options.mode);
    std::string ir = shop.put(stem + ".ll", module);
    std::string optimised = shop.pathOf(stem + ".opt.ll");
    std::string object = shop.pathOf(stem + ".o");
    // Above O1, vectorised types crash the back end.
    std::vector<std::string> optimise{
        tool("opt"), formatv("--passes=default<O{0}>", std::min(options.optLevel, 1)),
        "-inline-threshold=10"};
    if (options.optLevel == 3)
      optimise.emplace_back("-disable-loop-idiom-memset");
    append_values(optimise, "-S", ir, "-o", optimised);
    shop.run(optimise);
    shop.run({tool("llc"), optimised, "-O" + itostr(options.optLevel),
              "--march=" + arch.triple.str(), "--function-sections", "--filetype=obj",
              "--stack-size-section", "-o", object});
    Expected<std::string> bytes = shop.take(object);
    if (bytes && cache && bytes->empty())
      return makeError("{0} wrote an empty file", tool("llc"));
    return bytes;
  });
}

Expected<std::string> Peano::link(const ArchSpec &arch, StringRef stem,
                                  const LinkInputs &inputs) const {
  CacheKey ownKey = toolKey;
  ownKey.add("link").add(arch.triple).add(inputs.object).add(inputs.script);
  addLibraries(ownKey, options.folder + "/lib/" + arch.triple + "-none-unknown-elf");
  Expected<CacheKey> key = withFiles(ownKey, inputs.kernelPaths);
  if (!key)
    return key.takeError();
  return cached(*key, [&]() -> Expected<std::string> {
    Workshop shop(options.mode);
    std::string elf = shop.pathOf(stem + ".elf");
    // The relocations say who calls whom, which the check of the stack needs.
    std::vector<std::string> command{tool("clang"),
                                     "-O" + itostr(options.optLevel),
                                     "--target=" + arch.triple.str() + "-none-unknown-elf",
                                     "-fuse-ld=" + tool("ld.lld"),
                                     shop.put(stem + ".o", inputs.object),
                                     "-Wl,--gc-sections",
                                     "-Wl,--orphan-handling=error",
                                     "-Wl,--emit-relocs",
                                     "-Wl,-T," + shop.put(stem + ".ld.script", inputs.script)};
    for (const std::string &folder : inputs.searchFolders)
      command.push_back("-L" + folder);
    append_values(command, "-o", elf);
    shop.run(command);
    Expected<std::string> bytes = shop.take(elf);
    if (!bytes || !cache)
      return bytes;
    if (Expected<CoreElf> parsed = readCoreElf(*bytes); !parsed)
      return makeError("the linker's output is unusable: {0}", toString(parsed.takeError()));
    std::optional<CacheKey> after = expectedToOptional(withFiles(ownKey, inputs.kernelPaths));
    if (!after || after->hex() != key->hex())
      return makeError("a kernel's file changed while it was being linked; run again");
    return bytes;
  });
}

} // namespace tessera
