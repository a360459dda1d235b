#include "tessera/Program/ProgramStore.h"

#include "tessera/Program/SimulatorSection.h"
#include "tessera/Support/Error.h"

namespace tessera {

static host::CacheKey keyOfStoredCore(uint64_t hash) {
  host::CacheKey key;
  key.add("stand-in").add(std::to_string(kSimulatorSectionVersion)).add(std::to_string(hash));
  return key;
}

llvm::Error storeCores(const Program &program, const host::Cache &cache) {
  Program single = program;
  for (const auto &[hash, code] : program.cores) {
    single.cores = {{hash, code}};
    if (llvm::Error problem =
            cache.store(keyOfStoredCore(hash), writeSimulatorSection(single).bytes))
      return problem;
  }
  return llvm::Error::success();
}

llvm::Expected<Program> findStoredCore(uint64_t hash) {
  llvm::Expected<host::Cache> cache = host::Cache::open();
  if (!cache)
    return cache.takeError();
  std::optional<std::string> bytes = cache->find(keyOfStoredCore(hash));
  if (!bytes)
    return makeError("neither its container nor the cache has it; compile the design again, with "
                     "this TESSERA_CACHE_DIR");
  return readSimulatorSection({kSimulatorSectionVersion, std::move(*bytes)});
}

} // namespace tessera
