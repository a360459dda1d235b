#include "Designs.h"

#include "LongCall.h"
#include "Requests.h"
#include "tessera/Compiler/SaveOutputs.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/View/Page.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/Path.h"

namespace tessera::python {

static json::Object replyTo(bool succeeded, llvm::ArrayRef<Message> diagnostics) {
  return json::Object{{"succeeded", succeeded}, {"diagnostics", jsonOf(diagnostics)}};
}

llvm::Expected<std::string> readDesign(const std::string &path) {
  llvm::Expected<DesignSource> source = DesignSource::read(path);
  if (!source)
    return source.takeError();
  return std::move(source->content);
}

llvm::Expected<json::Value> surveyDesign(const std::string &design, const json::Value &given) {
  DesignSource source{design};
  DesignRequest request;
  if (llvm::Error error = readDesignRequest(given, source, request))
    return error;
  const Unlocked unlocked;
  // Its warnings come again when it is compiled.
  std::vector<Message> errors;
  const std::unique_ptr<Design> parsed = Design::parse(std::move(source), [&](const Message &each) {
    if (each.severity == Severity::Error)
      errors.push_back(each);
  });
  json::Object reply = replyTo(parsed != nullptr, errors);
  if (parsed)
    for (aie::DeviceOp device : parsed->module().getOps<aie::DeviceOp>())
      reply.try_emplace("architecture", nameOf(deviceOf(device).arch).lower());
  return reply;
}

/// As `tessera compile` does.
static void saveTo(const std::string &folder, const std::string &design, CompileResult &result) {
  result.inputs.push_back(design);
  if (llvm::Error error = saveOutputs(result.files, result.inputs)) {
    result.succeeded = false;
    result.diagnostics.push_back({.text = llvm::toString(std::move(error))});
    return;
  }
  const std::vector<std::string> kept =
      removeOutdated(result.files, result.inputs, BuildHistory::ofFolder(folder));
  if (!kept.empty())
    result.diagnostics.push_back({.severity = Severity::Note, .text = describeKept(kept)});
}

llvm::Expected<json::Value> compileFiles(const std::string &design, const json::Value &given) {
  DesignSource source{design};
  CompileRequest request;
  std::string folder, title;
  bool wantsElf = false, wantsFullElf = false, checks = true;
  if (llvm::Error error =
          llvm::joinErrors(llvm::joinErrors(readDesignRequest(given, source, request),
                                            readToolchain(given, request.toolchain)),
                           Fields(given)
                               .read("output", folder)
                               .read("title", title)
                               .read("simulator", request.forSimulator)
                               .read("elf", wantsElf)
                               .read("full_elf", wantsFullElf)
                               .read("check", checks)
                               .takeError()))
    return error;
  request.outputs = standardOutputs(folder, wantsElf, wantsFullElf);
  request.skipsCheck = !checks;
  request.measuresResources = true;

  LongCall call;
  CompileResult result = compile(source, request);
  // A check that was cut short has let the design pass.
  if (result.succeeded && !folder.empty() && !call.interruption.hasStoppedWork())
    saveTo(folder, source.name, result);
  json::Object reply = replyTo(result.succeeded, result.diagnostics), files;
  for (const OutputFile &file : result.files)
    files[textOf(llvm::sys::path::filename(file.path))] = llvm::encodeBase64(file.content);
  reply["files"] = std::move(files);
  reply["resources"] = view::describe(result.resources);
  reply["page"] = textOf(view::renderPage(title, result.resources, std::nullopt));
  return reply;
}

llvm::Expected<json::Value> checkSequences(const std::string &design, const json::Value &given) {
  DesignSource source{design};
  CheckRequest request;
  if (llvm::Error error = llvm::joinErrors(readDesignRequest(given, source, request),
                                           Fields(given)
                                               .read("sequence", request.sequence)
                                               .read("parameters", request.parameters)
                                               .read("work_limit", request.effort.total)
                                               .takeError()))
    return error;
  request.effort.firstLaunch = request.effort.total;

  const LongCall call;
  const CheckResult result = checkDesign(std::move(source), request);
  json::Array reports;
  for (const auto &[name, verdict] : result.verdicts) {
    json::Object report = verdict.toJson();
    report["sequence"] = textOf(name);
    report["text"] = printed(verdict);
    reports.push_back(std::move(report));
  }
  json::Object reply = replyTo(result.passed, result.diagnostics);
  reply["reports"] = std::move(reports);
  return reply;
}

llvm::Expected<json::Value> drawDesign(const std::string &design, const json::Value &given) {
  DesignSource source{design};
  CompileRequest request;
  std::string title, report;
  if (llvm::Error error =
          llvm::joinErrors(readDesignRequest(given, source, request),
                           Fields(given).read("title", title).read("report", report).takeError()))
    return error;
  request.measuresResources = request.skipsCheck = true;

  const LongCall call;
  const CompileResult result = compile(std::move(source), request);
  json::Object reply = replyTo(result.succeeded, result.diagnostics);
  if (!result.succeeded)
    return reply;
  if (llvm::all_of(result.resources, [](const view::DeviceUse &use) { return use.tiles.empty(); }))
    return llvm::createStringError("the design uses no tile, so there is nothing to draw");
  std::optional<view::HangReport> hang;
  if (!report.empty())
    if (llvm::Error error = view::HangReport::parse(report, result.resources, "").moveInto(hang))
      return error;
  reply["page"] = textOf(view::renderPage(title, result.resources, hang));
  return reply;
}

} // namespace tessera::python
