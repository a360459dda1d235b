#include "tessera/Host/Compiler.h"

#include "Clang.h"
#include "Instrument.h"
#include "ObjectFile.h"
#include "Retarget.h"
#include "WatchAccesses.h"
#include "tessera/Host/SimulatorPayload.h"
#include "tessera/Host/Symbols.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

#include <chrono>

namespace tessera::host {
namespace {
namespace fs = llvm::sys::fs;

/// Raise this when the same input should give other host code, so that caches do not serve the old.
constexpr llvm::StringLiteral kRevision = "7";

/// Clang lists one header a line, with quotes and backslashes escaped.
Arguments parseHeaderList(llvm::StringRef list) {
  Arguments paths;
  for (llvm::StringRef line : llvm::split(list.rtrim('\n'), '\n')) {
    std::string &path = paths.emplace_back();
    for (size_t i = 0; i < line.size(); ++i)
      path += line[line[i] == '\\' && i + 1 < line.size() ? ++i : i];
  }
  llvm::sort(paths);
  paths.erase(llvm::unique(paths), paths.end());
  return paths;
}

CacheKey withContents(CacheKey key, llvm::ArrayRef<std::string> paths) {
  for (const std::string &path : paths) {
    auto file = llvm::MemoryBuffer::getFile(path);
    key.add(path).add(file ? "+" : "-").add(file ? (*file)->getBuffer() : "");
  }
  return key;
}

bool changedSince(llvm::StringRef path, llvm::sys::TimePoint<> time) {
  fs::file_status status;
  return fs::status(path, status) ||
         (status.getLastModificationTime() >= time &&
          status.getLastModificationTime() <= std::chrono::system_clock::now());
}

llvm::Expected<KernelObject> describeObject(const std::string &path) {
  auto bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  auto symbols = definedSymbolsOf(**bytes);
  if (!symbols)
    return makeError("the cached file '{0}' is damaged ({1}); delete it", path,
                     llvm::toString(symbols.takeError()));
  return KernelObject{path, std::move(*symbols)};
}

llvm::Expected<KernelObject> checkArch(llvm::Expected<KernelObject> kernel, llvm::StringRef name,
                                       Arch arch) {
  if (!kernel)
    return kernel;
  for (const llvm::StringRef symbol : kernel->definedSymbols.keys())
    if (const auto other = symbol.split(kBuiltForSymbol).second;
        !other.empty() && other != nameOf(arch))
      return makeError("the kernel '{0}' was compiled for {1}, but the design is for {2}; compile "
                       "it with --target={3}-none-unknown-elf",
                       name, other, nameOf(arch), nameOf(arch).lower());
  return kernel;
}

/// Writes the source's bitcode, and the list of its headers. Few kernels have Peano's loop hints,
/// so only one that fails is searched for them.
llvm::Error parseKernel(llvm::StringRef clang, llvm::StringRef source, const Arguments &flags,
                        const std::string &bitcodePath, const std::string &listPath) {
  const auto run = [&](const Arguments &step, const Arguments &more, llvm::StringRef input) {
    Arguments arguments = flags;
    llvm::append_range(arguments, step);
    llvm::append_range(arguments, more);
    llvm::append_values(arguments, "--", input.str());
    return runClang(clang, arguments);
  };
  const Arguments parse{"-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", bitcodePath};
  const Arguments listHeaders{
      "-Xclang", "-sys-header-deps", "-Xclang", "-header-include-file", "-Xclang", listPath};
  llvm::Error failure = run(parse, listHeaders, source);
  if (!failure)
    return failure;

  const ScratchFile text(".i");
  if (llvm::errorToBool(run({"-E", "-w", "-o", text.path()}, listHeaders, source)))
    return failure;
  const auto preprocessed = llvm::MemoryBuffer::getFile(text.path());
  const auto mended = preprocessed ? withoutLoopHints((*preprocessed)->getBuffer()) : std::nullopt;
  if (!mended)
    return failure;
  llvm::consumeError(std::move(failure));
  if (llvm::Error error = writeFile(text.path(), *mended))
    return error;
  return run(parse, preprocessedInputFlags(source.ends_with(".c")), text.path());
}

} // namespace

Compiler::Compiler(Cache cache, std::string clang, std::string runtimeHeaders)
    : cache(std::move(cache)), clang(std::move(clang)), runtimeHeaders(std::move(runtimeHeaders)) {
  fs::file_status status;
  (void)fs::status(this->clang, status);
  toolKey.add(kRevision)
      .add(this->clang)
      .add(std::to_string(status.getLastModificationTime().time_since_epoch().count()))
      .add(llvm::sys::getHostCPUName());
  toolKey.add(llvm::join(hostProcessorFeatures(), ","));
}

llvm::Expected<std::unique_ptr<Compiler>> Compiler::create(llvm::StringRef runtimeHeaders,
                                                           llvm::StringRef cacheFolder) {
  auto clang = findClang();
  if (!clang)
    return clang.takeError();
  auto cache = Cache::open(cacheFolder);
  if (!cache)
    return cache.takeError();
  return std::unique_ptr<Compiler>(new Compiler(
      *cache, *clang, runtimeHeaders.empty() ? installedHeaders() : runtimeHeaders.str()));
}

void Compiler::sanitize() {
  sanitizes = true;
  toolKey.add("sanitize");
}

llvm::Expected<KernelObject> Compiler::compileKernel(llvm::StringRef source, Arch arch,
                                                     llvm::ArrayRef<std::string> flags) {
  auto content = readFile(source);
  if (!content)
    return content.takeError();
  const bool isIr = source.ends_with(".ll") || source.ends_with(".bc");
  if (isIr || isObjectOrArchive((*content)->getBuffer())) {
    auto kernel =
        checkArch(isIr ? compileIr(**content) : adoptKernel(source, **content), source, arch);
    if (kernel)
      kernel->isPrebuilt = true;
    return kernel;
  }
  if (!fs::exists(runtimeHeaders + "/tessera/prelude.h"))
    return makeError("Tessera's kernel headers are missing from '{0}'; install it again",
                     runtimeHeaders);
  Arguments arguments = frontEndFlags(source.ends_with(".c"), arch, runtimeHeaders);
  llvm::append_range(arguments, flags);

  // The source's place and the flags lead to the list of files that were last read for it. Their
  // contents lead to the object. So a hit needs no run of the preprocessor.
  llvm::SmallString<128> folder;
  if (llvm::sys::path::is_relative(source) || !flags.empty())
    (void)fs::current_path(folder);
  CacheKey sourceKey = toolKey;
  sourceKey.add(folder).add(source);
  for (const std::string &argument : arguments)
    sourceKey.add(argument);
  if (auto list = llvm::MemoryBuffer::getFile(cache.pathOf(sourceKey, ".headers"))) {
    Arguments inputs = parseHeaderList((*list)->getBuffer());
    inputs.push_back(source.str());
    const std::string path = cache.pathOf(withContents(sourceKey, inputs), ".o");
    if (fs::exists(path))
      return describeObject(path);
  }
  auto path = buildKernel(sourceKey, source, arguments);
  if (!path)
    return path.takeError();
  return describeObject(*path);
}

llvm::Expected<KernelObject> Compiler::adoptKernel(llvm::StringRef name,
                                                   llvm::MemoryBufferRef content) {
  auto symbols = definedSymbolsOf(content);
  if (!symbols)
    return makeError("cannot use the kernel '{0}': {1}", name, llvm::toString(symbols.takeError()));
  // A program's place in the cache follows from those of its kernels.
  auto path =
      cache.findOrMake(CacheKey().add(content.getBuffer()), ".o", [&](llvm::StringRef output) {
        return writeFile(output, content.getBuffer());
      });
  if (!path)
    return path.takeError();
  return KernelObject{*path, std::move(*symbols)};
}

llvm::Expected<KernelObject> Compiler::compileIr(llvm::MemoryBufferRef ir) {
  if (!isBuiltForSimulator(ir.getBuffer()))
    return makeError("the kernel '{0}' is IR for another machine; write it with `tessera cc`",
                     ir.getBufferIdentifier());
  auto path =
      cache.findOrMake(CacheKey(toolKey).add(ir.getBuffer()), ".o", [&](llvm::StringRef output) {
        const ScratchFile bitcode(".bc");
        // IR that is meant for merging may let its unused functions go, but here it stands alone.
        llvm::Error error = rewriteIr(ir, bitcode.path(), [](llvm::Module &module) {
          for (llvm::Function &function : module)
            if (function.hasLinkOnceLinkage())
              function.setLinkage(llvm::GlobalValue::WeakODRLinkage);
          return llvm::Error::success();
        });
        return error ? std::move(error)
                     : runClang(clang, withCodeFlags({"-c", bitcode.path(), "-o", output.str()}));
      });
  if (!path)
    return path.takeError();
  return describeObject(*path);
}

llvm::Expected<std::string> Compiler::buildKernel(const CacheKey &sourceKey, llvm::StringRef source,
                                                  const Arguments &arguments) {
  const ScratchFile bitcodeFile(".bc");
  const ScratchFile listFile(".txt");
  const auto start = std::chrono::system_clock::now();
  if (llvm::Error error =
          parseKernel(clang, source, arguments, bitcodeFile.path(), listFile.path()))
    return makeError("the kernel '{0}' does not compile:\n{1}", source,
                     llvm::toString(std::move(error)));
  auto list = readFile(listFile.path());
  if (!list)
    return list.takeError();
  Arguments inputs = parseHeaderList((*list)->getBuffer());
  inputs.push_back(source.str());
  const CacheKey objectKey = withContents(sourceKey, inputs);
  for (const std::string &input : inputs)
    if (changedSince(input, start))
      return makeError("'{0}' changed while it was being compiled; run again", input);

  ++kernelCount;
  auto path = cache.findOrMake(objectKey, ".o", [&](llvm::StringRef output) -> llvm::Error {
    auto bitcode = readFile(bitcodeFile.path());
    if (!bitcode)
      return bitcode.takeError();
    const ScratchFile instrumented(".bc");
    if (llvm::Error error = rewriteIr(**bitcode, instrumented.path(), [&](llvm::Module &module) {
          prepareKernel(module);
          if (sanitizes)
            watchAccesses(module);
          return llvm::Error::success();
        }))
      return error;
    return runClang(clang, withCodeFlags({"-c", instrumented.path(), "-o", output.str()}));
  });
  if (!path)
    return path;
  if (llvm::Error error = writeFile(cache.pathOf(sourceKey, ".headers"), (*list)->getBuffer()))
    return error;
  return path;
}

llvm::Expected<std::string> Compiler::linkProgram(llvm::StringRef coreIr,
                                                  llvm::ArrayRef<const KernelObject *> kernels,
                                                  llvm::ArrayRef<std::string> stubs) {
  CacheKey key = toolKey;
  key.add(coreIr).add(llvm::join(stubs, "\n"));
  for (const KernelObject *kernel : kernels)
    key.add(llvm::sys::path::filename(kernel->path));

  auto path = cache.findOrMake(key, ".so", [&](llvm::StringRef output) -> llvm::Error {
    ++programCount;
    const ScratchFile bitcode(".bc");
    const auto text = llvm::MemoryBuffer::getMemBufferCopy(coreIr, "core");
    if (llvm::Error error = rewriteIr(*text, bitcode.path(), [&](llvm::Module &module) {
          llvm::Error error = retargetToHost(module, stubs);
          if (!error) {
            relaxAssumptions(module);
            instrument(module);
            if (sanitizes)
              watchAccesses(module);
          }
          return error;
        }))
      return error;
    // -Bsymbolic keeps each copy's references inside that copy. compiler-rt has the bf16 helpers.
    Arguments arguments{"-shared",
                        "-nostartfiles",
                        "-fuse-ld=lld",
                        "--rtlib=compiler-rt",
                        "--unwindlib=none",
                        "-Wl,-Bsymbolic,--threads=1",
                        "-o",
                        output.str(),
                        bitcode.path(),
                        "-Wl,--start-lib"};
    for (const KernelObject *kernel : kernels)
      arguments.push_back(kernel->path);
    llvm::append_values(arguments, "-Wl,--end-lib", "-lm");
    if (llvm::Error error = runClang(clang, withCodeFlags(std::move(arguments))))
      return makeError("the program does not link:\n{0}", llvm::toString(std::move(error)));
    return llvm::Error::success();
  });
  if (!path)
    return path.takeError();
  auto image = readFile(*path);
  if (!image)
    return image.takeError();
  return (*image)->getBuffer().str();
}

} // namespace tessera::host
