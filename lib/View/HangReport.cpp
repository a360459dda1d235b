#include "tessera/Support/Error.h"
#include "tessera/Support/Text.h"
#include "tessera/View/Page.h"

#include "llvm/ADT/STLExtras.h"

namespace json = llvm::json;

namespace tessera::view {

static bool fromJSON(const json::Value &value, HangReport::Finding &finding, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string file;
  int line = 0;
  std::optional<std::vector<int>> tile;
  if (!fields || !fields.map("kind", finding.kind) || !fields.map("message", finding.message) ||
      !fields.mapOptional("file", file) || !fields.mapOptional("line", line) ||
      !fields.map("tile", tile))
    return false;
  if (tile && tile->size() != 2) {
    path.field("tile").report("expected a column and a row");
    return false;
  }
  if (tile)
    finding.tile = {tile->front(), tile->back()};
  if (!file.empty())
    finding.place = llvm::formatv("{0}:{1}", file, line);
  return true;
}

static bool fromJSON(const json::Value &value, HangReport &report, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("report", report.findings) &&
         fields.mapOptional("design", report.fingerprint);
}

llvm::Expected<HangReport> HangReport::parse(llvm::StringRef json, const DesignUse &design,
                                             llvm::StringRef fingerprint) {
  llvm::Expected<std::string> text = decodeText(json);
  llvm::Expected<HangReport> report = text ? json::parse<HangReport>(*text) : text.takeError();
  if (!report)
    return makeError("{0}; give what tessera run or tessera check prints with --format=json",
                     toString(report.takeError()));
  if (report->findings.empty())
    return makeError("it reports no hang, so there is nothing to mark; leave out --hang");
  if (!report->fingerprint.empty() && report->fingerprint != fingerprint)
    return makeError("it is the report of another design, or of this one before an edit; run "
                     "tessera check or tessera run on this design again");
  for (auto [index, device] : llvm::enumerate(design)) {
    report->device = index;
    if (llvm::all_of(report->findings, [&](const Finding &finding) {
          return !finding.tile || device.tiles.contains(*finding.tile);
        }))
      return report;
  }
  return makeError("it names tiles that the design does not use; give the report of this design, "
                   "and the compiler flags of that run");
}

} // namespace tessera::view
