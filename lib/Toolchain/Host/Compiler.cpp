#include "tessera/Toolchain/Host/Compiler.h"

#include "Clang.h"
#include "Dependencies.h"
#include "Instrument.h"
#include "ObjectFile.h"
#include "Retarget.h"
#include "SurveyKernel.h"
#include "WatchAccesses.h"
#include "tessera/Cores/Host/Symbols.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

#include <chrono>
#include <deque>

namespace tessera::host {
namespace {
namespace fs = llvm::sys::fs;

/// Raise this when the same input should give other host code, so that caches do not serve the old.
constexpr llvm::StringLiteral kRevision = "9";

bool changedSince(llvm::StringRef path, llvm::sys::TimePoint<> time) {
  fs::file_status status;
  return fs::status(path, status) ||
         (status.getLastModificationTime() >= time &&
          status.getLastModificationTime() <= std::chrono::system_clock::now());
}

llvm::Expected<KernelObject> describeObject(llvm::StringRef bytes, llvm::StringRef name) {
  KernelObject kernel{name.str(), bytes.str()};
  if (llvm::Error error = readObjectOrArchive({kernel.bytes, name}, kernel))
    return makeError("cannot use the kernel '{0}': {1}", name, llvm::toString(std::move(error)));
  return kernel;
}

/// The entry of a compiled source has its warnings, a zero byte, and its object.
llvm::Expected<KernelObject> describeEntry(llvm::StringRef entry, llvm::StringRef source,
                                           const Dependencies &dependencies) {
  const auto [warnings, object] = entry.split('\0');
  auto kernel = describeObject(object, source);
  if (kernel) {
    kernel->warnings = warnings;
    kernel->inputs.assign(dependencies.read.begin(), dependencies.read.end());
  }
  return kernel;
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

struct ParsedKernel {
  std::string bitcode;
  std::string warnings;
  std::string rule;       ///< For Make.
  std::string searchList; ///< Of the folders for headers.
};

/// Few kernels have Peano's loop hints, so only one that fails is searched for them.
llvm::Expected<ParsedKernel> parseKernel(llvm::StringRef clang, llvm::StringRef source,
                                         const Arguments &flags) {
  const ScratchFile bitcode(".bc"), rule(".d"), text(".i");
  ParsedKernel parsed;
  const auto run = [&](const Arguments &step, const Arguments &more, llvm::StringRef input) {
    Arguments arguments = flags;
    llvm::append_range(arguments, step);
    llvm::append_range(arguments, more);
    llvm::append_values(arguments, "--", input.str());
    llvm::Expected<std::string> outcome = runClang(clang, arguments);
    const bool hasPassed = static_cast<bool>(outcome);
    const std::string printed = hasPassed ? *outcome : llvm::toString(outcome.takeError());
    const auto [list, after] = llvm::StringRef(printed).split("End of search list.");
    const bool hasList = list.size() < printed.size();
    if (hasList)
      parsed.searchList = list;
    parsed.warnings = hasList ? after.ltrim() : list;
    return hasPassed;
  };
  const Arguments parse{"-c", "-emit-llvm",  "-Xclang", "-disable-llvm-passes",
                        "-o", bitcode.path()};
  const Arguments listInputs{"-MD", "-MF", rule.path(), "-MT", "kernel", "-Xclang", "-v"};
  if (!run(parse, listInputs, source)) {
    const std::string complaint = parsed.warnings;
    if (!run({"-E", "-w", "-o", text.path()}, listInputs, source))
      return makeError("{0}", complaint);
    const auto preprocessed = llvm::MemoryBuffer::getFile(text.path());
    const auto mended =
        preprocessed ? withoutLoopHints((*preprocessed)->getBuffer()) : std::nullopt;
    if (!mended)
      return makeError("{0}", complaint);
    if (llvm::Error error = writeFile(text.path(), *mended))
      return error;
    if (!run(parse, preprocessedInputFlags(source.ends_with(".c")), text.path()))
      return makeError("{0}", parsed.warnings);
  }
  for (auto [file, content] : {std::pair(&bitcode, &parsed.bitcode), {&rule, &parsed.rule}}) {
    auto bytes = readFile(file->path());
    if (!bytes)
      return bytes.takeError();
    *content = (*bytes)->getBuffer();
  }
  return parsed;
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
  toolKey.add(llvm::join(featuresOf(kNativeProcessor), ","));
}

llvm::Expected<std::unique_ptr<Compiler>> Compiler::create(llvm::StringRef runtimeHeaders,
                                                           llvm::StringRef cacheFolder) {
  auto clang = findClang();
  if (!clang)
    return clang.takeError();
  auto cache = Cache::open(cacheFolder);
  if (!cache)
    return cache.takeError();
  return std::unique_ptr<Compiler>(new Compiler(*cache, *clang, runtimeHeaders.str()));
}

void Compiler::sanitize() {
  sanitizes = true;
  toolKey.add("sanitize");
}

void Compiler::compileFor(llvm::StringRef name) {
  processor = name;
  toolKey.add(name);
}

llvm::Expected<KernelObject> Compiler::compileKernel(llvm::StringRef source, Arch arch,
                                                     llvm::ArrayRef<std::string> flags) {
  auto content = readFile(source);
  if (!content)
    return content.takeError();
  const bool isIr = source.ends_with(".ll") || source.ends_with(".bc");
  if (isIr || isObjectOrArchive((*content)->getBuffer())) {
    auto kernel =
        checkArch(isIr ? compileIr(**content) : describeObject((*content)->getBuffer(), source),
                  source, arch);
    if (kernel)
      kernel->inputs = {source.str()};
    return kernel;
  }
  if (runtimeHeaders.empty())
    return makeError("the kernel '{0}' needs Tessera's kernel headers; give their folder, which "
                     "CMake's package has as Tessera_KERNEL_HEADERS",
                     source);
  if (!fs::exists(runtimeHeaders + "/tessera/prelude.h"))
    return makeError("Tessera's kernel headers are missing from '{0}'; install it again",
                     runtimeHeaders);
  Arguments arguments = frontEndFlags(source.ends_with(".c"), arch, runtimeHeaders, processor);
  llvm::append_range(arguments, flags);

  // The source's place and the flags lead to the files that it last depended on. Their state leads
  // to the object. So a hit needs no run of the preprocessor.
  const std::string environment = clangEnvironment();
  llvm::SmallString<128> folder;
  if (llvm::sys::path::is_relative(source) || !flags.empty() || !environment.empty())
    (void)fs::current_path(folder);
  CacheKey sourceKey = toolKey;
  sourceKey.add(folder).add(source).add(environment);
  for (const std::string &argument : arguments)
    sourceKey.add(argument);
  if (const std::optional<std::string> list = cache.find(sourceKey)) {
    const Dependencies dependencies = Dependencies::decode(*list);
    if (const std::optional<std::string> entry = cache.find(dependencies.addTo(sourceKey)))
      return describeEntry(*entry, source, dependencies);
  }
  return buildKernel(sourceKey, source, arch, arguments);
}

llvm::Expected<KernelObject> Compiler::compileIr(llvm::MemoryBufferRef ir) {
  if (!isBuiltForSimulator(ir.getBuffer()))
    return makeError("the kernel '{0}' is IR for another machine; write it with `tessera cc`",
                     ir.getBufferIdentifier());
  auto object =
      cache.findOrMake(CacheKey(toolKey).add(ir.getBuffer()), [&]() -> llvm::Expected<std::string> {
        const ScratchFile bitcode(".bc");
        // IR that is meant for merging may let its unused functions go, but here it stands alone.
        if (llvm::Error error = rewriteIr(ir, bitcode.path(), [](llvm::Module &module) {
              for (llvm::Function &function : module)
                if (function.hasLinkOnceLinkage())
                  function.setLinkage(llvm::GlobalValue::WeakODRLinkage);
              return llvm::Error::success();
            }))
          return error;
        return outputOfClang(clang, withCodeFlags(processor, {"-c", bitcode.path()}));
      });
  if (!object)
    return object.takeError();
  return describeObject(*object, ir.getBufferIdentifier());
}

llvm::Expected<KernelObject> Compiler::buildKernel(const CacheKey &sourceKey,
                                                   llvm::StringRef source, Arch arch,
                                                   const Arguments &arguments) {
  const auto start = std::chrono::system_clock::now();
  llvm::Expected<ParsedKernel> parsed = parseKernel(clang, source, arguments);
  if (!parsed)
    return makeError("the kernel '{0}' does not compile:\n{1}", source,
                     llvm::toString(parsed.takeError()));
  const Dependencies dependencies = Dependencies::of(parsed->rule, parsed->searchList, arguments);
  const CacheKey objectKey = dependencies.addTo(sourceKey);
  for (const std::string &input : dependencies.read)
    if (changedSince(input, start))
      return makeError("'{0}' changed while it was being compiled; run again", input);

  ++kernelCount;
  const auto reparse = [&](Arguments more) -> llvm::Expected<std::string> {
    more.insert(more.begin(), arguments.begin(), arguments.end());
    llvm::Expected<ParsedKernel> again = parseKernel(clang, source, more);
    if (!again)
      return again.takeError();
    return std::move(again->bitcode);
  };
  const ScratchFile instrumented(".bc");
  if (llvm::Error error =
          rewriteIr({parsed->bitcode, source}, instrumented.path(), [&](llvm::Module &module) {
            llvm::Error problem = surveyAndPrepareKernel(module, arch, clang, reparse);
            if (!problem)
              finishKernel(module, processor, sanitizes);
            return problem;
          }))
    return error;
  auto object = outputOfClang(clang, withCodeFlags(processor, {"-c", instrumented.path()}));
  if (!object)
    return object.takeError();
  const std::string entry = parsed->warnings + '\0' + *object;
  if (dependencies.isComplete) {
    if (llvm::Error error = cache.store(objectKey, entry))
      return error;
    if (llvm::Error error = cache.store(sourceKey, dependencies.encode()))
      return error;
  }
  return describeEntry(entry, source, dependencies);
}

llvm::Expected<std::string> Compiler::linkProgram(llvm::StringRef coreIr,
                                                  llvm::ArrayRef<const KernelObject *> kernels,
                                                  llvm::ArrayRef<std::string> stubs) {
  CacheKey key = toolKey;
  key.add(coreIr).add(llvm::join(stubs, "\n"));
  for (const KernelObject *kernel : kernels)
    key.add(kernel->bytes);

  return cache.findOrMake(key, [&]() -> llvm::Expected<std::string> {
    ++programCount;
    const ScratchFile bitcode(".bc");
    const auto text = llvm::MemoryBuffer::getMemBufferCopy(coreIr, "core");
    if (llvm::Error error = rewriteIr(*text, bitcode.path(), [&](llvm::Module &module) {
          const Arch arch = archOfCore(module);
          llvm::Error error = retargetToHost(module, stubs);
          if (!error) {
            relaxAssumptions(module);
            instrument(module, arch);
            if (sanitizes)
              watchAccesses(module);
          }
          return error;
        }))
      return error;
    // -Bsymbolic keeps each copy's references inside that copy. compiler-rt has the bf16 helpers.
    Arguments arguments{"-shared",          "-nostartfiles",
                        "-fuse-ld=lld",     "--rtlib=compiler-rt",
                        "--unwindlib=none", "-Wl,-Bsymbolic,--threads=1",
                        bitcode.path(),     "-Wl,--start-lib"};
    std::deque<ScratchFile> objects;
    for (const KernelObject *kernel : kernels) {
      arguments.push_back(objects.emplace_back(".o").path());
      if (llvm::Error error = writeFile(arguments.back(), kernel->bytes))
        return error;
    }
    llvm::append_values(arguments, "-Wl,--end-lib", "-lm");
    auto image = outputOfClang(clang, withCodeFlags(processor, std::move(arguments)));
    if (image)
      return image;
    std::string messages = llvm::toString(image.takeError());
    for (const auto [object, kernel] : llvm::zip(objects, kernels))
      messages = llvm::join(llvm::split(messages, object.path()), kernel->name);
    return makeError("the program does not link:\n{0}", messages);
  });
}

} // namespace tessera::host
