#include "tessera/View/Page.h"

namespace json = llvm::json;

namespace tessera::view {
namespace {

const char kMarkup[] = {
#embed "Page/page.html" suffix(, 0)
};
const char kStyle[] = {
#embed "Page/page.css" suffix(, 0)
};
const char kScript[] = {
#embed "Page/model.js" suffix(, )
#embed "Page/array.js" suffix(, )
#embed "Page/panel.js" suffix(, )
#embed "Page/page.js" suffix(, 0)
};

json::Value describeHang(const HangReport &hang) {
  json::Array findings;
  for (const HangReport::Finding &finding : hang.findings) {
    json::Object object{
        {"kind", finding.kind}, {"message", finding.message}, {"place", finding.place}};
    if (finding.tile)
      object["tile"] = json::Array{finding.tile->col, finding.tile->row};
    findings.push_back(std::move(object));
  }
  return json::Object{{"device", hang.device}, {"findings", std::move(findings)}};
}

/// Without a '<', no name can end the script element that holds it.
std::string printForScriptElement(const json::Value &data) {
  std::string text, escaped;
  llvm::raw_string_ostream(text) << data;
  for (char character : text)
    if (character == '<')
      escaped += "\\u003c";
    else
      escaped += character;
  return escaped;
}

} // namespace

std::string renderPage(llvm::StringRef title, const DesignUse &design,
                       const std::optional<HangReport> &hang) {
  json::Object data = describe(design);
  data["title"] = json::fixUTF8(title);
  if (hang)
    data["hang"] = describeHang(*hang);
  const std::pair<llvm::StringRef, std::string> parts[] = {
      {"/*STYLE*/", kStyle},
      {"/*DATA*/", printForScriptElement(std::move(data))},
      {"/*SCRIPT*/", kScript}};

  std::string page;
  llvm::StringRef rest = kMarkup;
  for (const auto &[marker, content] : parts) {
    auto [before, after] = rest.split(marker);
    page.append(before).append(content);
    rest = after;
  }
  return page.append(rest);
}

} // namespace tessera::view
