#include "tessera/Sim/Outcome.h"

namespace json = llvm::json;

namespace tessera::sim {

static llvm::StringRef keyOf(Finding::Kind kind) {
  constexpr llvm::StringLiteral kNames[] = {"fault",         "wait",       "cause",
                                            "limit",         "lost_task",  "rewritten_descriptor",
                                            "unrouted_data", "cut_route",  "control_packet_error",
                                            "channel_error", "unmodelled", "cycle_wait",
                                            "fix",           "leftover",   "undecided",
                                            "relaunch",      "timing",     "race",
                                            "uninitialised", "unawaited"};
  static_assert(std::size(kNames) == static_cast<size_t>(Finding::Kind::Unawaited) + 1);
  return kNames[static_cast<size_t>(kind)];
}

static std::string asUtf8(const std::string &text) {
  return json::isUTF8(text) ? text : json::fixUTF8(text);
}

void printFinding(llvm::raw_ostream &os, const Finding &finding, llvm::StringRef severity) {
  if (!finding.place.file.empty())
    os << finding.place.file << ':' << finding.place.line << ':' << finding.place.column << ": ";
  os << (finding.kind == Finding::Kind::Fix ? "fix" : severity) << ": " << finding.message << '\n';
}

json::Value toJSON(const Finding &finding) {
  json::Object object{{"kind", keyOf(finding.kind)}, {"message", asUtf8(finding.message)}};
  if (!finding.place.file.empty()) {
    object["file"] = asUtf8(finding.place.file);
    object["line"] = finding.place.line;
    object["column"] = finding.place.column;
  }
  if (finding.tile)
    object["tile"] = json::Array{finding.tile->col, finding.tile->row};
  return object;
}

void Outcome::print(llvm::raw_ostream &os) const {
  for (const Finding &warning : warnings)
    printFinding(os, warning, "warning");
  for (const Finding &finding : report)
    printFinding(os, finding, &finding == &report.front() ? "error" : "note");
}

json::Object Outcome::toJson() const {
  constexpr llvm::StringLiteral kStatuses[] = {"done", "hang", "fault"};
  return json::Object{{"status", kStatuses[static_cast<size_t>(status)]},
                      {"report", report},
                      {"warnings", warnings}};
}

} // namespace tessera::sim
