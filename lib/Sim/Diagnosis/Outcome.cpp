#include "tessera/Sim/Outcome.h"

#include "tessera/Support/WarningNames.h"

namespace json = llvm::json;

namespace tessera::sim {

namespace {

struct KindSpelling {
  llvm::StringLiteral key;        ///< In JSON.
  std::optional<Warning> warning; ///< Only a kind that has one may be a warning.
};

KindSpelling spellingOf(Finding::Kind kind) {
  using enum Finding::Kind;
  // clang-format off
  switch (kind) {
  case Fault: return {"fault"};
  case Wait: return {"wait"};
  case Cause: return {"cause"};
  case Limit: return {"limit"};
  case LostTask: return {"lost_task", Warning::LostTask};
  case RewrittenDescriptor: return {"rewritten_descriptor", Warning::RewrittenDescriptor};
  case UnroutedData: return {"unrouted_data", Warning::UnroutedData};
  case CutRoute: return {"cut_route", Warning::UnroutedData};
  case ControlPacketError: return {"control_packet_error", Warning::DroppedControlPacket};
  case ChannelError: return {"channel_error", Warning::ChannelError};
  case Unmodelled: return {"unmodelled", Warning::Unmodelled};
  case CycleWait: return {"cycle_wait"};
  case Fix: return {"fix"};
  case Leftover: return {"leftover", Warning::Leftover};
  case Undecided: return {"undecided"};
  case Relaunch: return {"relaunch", Warning::Relaunch};
  case LaterLaunch: return {"later_launch", Warning::Relaunch};
  case Timing: return {"timing", Warning::Timing};
  case Race: return {"race"};
  case Uninitialised: return {"uninitialised", Warning::Uninitialised};
  case Unawaited: return {"unawaited", Warning::Unawaited};
  case HostOverrun: return {"fault", Warning::HostOverrun};
  }
  // clang-format on
  llvm_unreachable("every kind has a case");
}

} // namespace

Warning Finding::name() const { return ownName ? *ownName : spellingOf(kind).warning.value(); }

static std::string asUtf8(const std::string &text) {
  return json::isUTF8(text) ? text : json::fixUTF8(text);
}

void printFinding(llvm::raw_ostream &os, const Finding &finding, llvm::StringRef severity) {
  if (!finding.place.file.empty())
    os << finding.place.file << ':' << finding.place.line << ':' << finding.place.column << ": ";
  os << (finding.kind == Finding::Kind::Fix ? "fix" : severity) << ": " << finding.message << '\n';
}

json::Value toJSON(const Finding &finding) {
  json::Object object{{"kind", spellingOf(finding.kind).key}, {"message", asUtf8(finding.message)}};
  if (!finding.place.file.empty()) {
    object["file"] = asUtf8(finding.place.file);
    object["line"] = finding.place.line;
    object["column"] = finding.place.column;
  }
  if (finding.tile)
    object["tile"] = json::Array{finding.tile->col, finding.tile->row};
  return object;
}

void Outcome::filter(WarningGate &gate) {
  for (Finding &warning : std::exchange(warnings, {}))
    if (const WarningLevel level = gate.admit(warning.name()); level != WarningLevel::Ignored)
      warnings.emplace_back(std::move(warning)).isFatal = level == WarningLevel::Fatal;
}

void Outcome::print(llvm::raw_ostream &os) const {
  for (Finding warning : warnings) {
    warning.message +=
        warningTag(warning.name(), warning.isFatal ? WarningLevel::Fatal : WarningLevel::Shown);
    printFinding(os, warning, warning.isFatal ? "error" : "warning");
  }
  for (const Finding &finding : report)
    printFinding(os, finding, &finding == &report.front() ? "error" : "note");
}

json::Object Outcome::toJson() const {
  constexpr llvm::StringLiteral kStatuses[] = {"done", "hang", "fault"};
  json::Array named;
  for (const Finding &warning : warnings) {
    json::Value value = toJSON(warning);
    value.getAsObject()->try_emplace("name", warningName(warning.name()));
    if (warning.isFatal)
      value.getAsObject()->try_emplace("fatal", true);
    named.push_back(std::move(value));
  }
  return json::Object{{"status", kStatuses[static_cast<size_t>(status)]},
                      {"report", report},
                      {"warnings", std::move(named)}};
}

} // namespace tessera::sim
