#include "XclbinSections.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/StringExtras.h"

#include <expat.h>

using namespace llvm;

namespace tessera {
namespace {

using Attributes = std::vector<std::pair<std::string, std::string>>;

constexpr uint32_t kHostMemory = 0;
constexpr uint32_t kSramMemory = 1;
constexpr StringLiteral kIdAttribute = "dpu_kernel_id";
constexpr int kKernelIndent = 8;

std::string hex(uint32_t value) { return "0x" + utohexstr(value); }

void printTag(raw_ostream &os, int indent, StringRef name, const Attributes &attributes,
              StringRef end = "/>") {
  os.indent(indent) << '<' << name;
  for (const auto &[key, value] : attributes) {
    os << ' ' << key << "=\"";
    printHTMLEscaped(value, os);
    os << '"';
  }
  os << end << '\n';
}

void printKernel(raw_ostream &os, const XclbinKernel &kernel) {
  constexpr int kInner = kKernelIndent + 2;
  printTag(os, kKernelIndent, "kernel", {{"name", kernel.name}, {"language", "c"}, {"type", "dpu"}},
           ">");
  printTag(os, kInner, "extended-data", kernel.extendedData);
  for (auto [index, argument] : enumerate(kernel.arguments))
    printTag(os, kInner, "arg",
             {{"name", argument.name},
              {"addressQualifier", argument.memory ? "1" : "0"},
              {"id", utostr(index)},
              {"size", hex(argument.sizeBytes)},
              {"offset", argument.offset},
              {"hostOffset", "0x0"},
              {"hostSize", hex(argument.sizeBytes)},
              {"type", argument.type}});
  printTag(os, kInner, "instance", {{"name", kernel.instance}});
  os.indent(kKernelIndent) << "</kernel>\n";
}

struct KernelCollector {
  std::vector<XclbinKernel> kernels;
  bool hasBadNumber = false;

  void add(StringRef tag, const Attributes &attributes) {
    auto text = [&](StringRef key) {
      auto found = find_if(attributes, [&](const auto &pair) { return pair.first == key; });
      return found == attributes.end() ? std::string() : found->second;
    };
    auto number = [&](StringRef key) {
      uint32_t value = 0;
      hasBadNumber |= !to_integer(text(key), value);
      return value;
    };
    if (tag == "kernel")
      kernels.push_back({text("name")});
    if (kernels.empty())
      return;
    XclbinKernel &kernel = kernels.back();
    if (tag == "instance") {
      kernel.instance = text("name");
    } else if (tag == "extended-data") {
      kernel.extendedData = attributes;
      kernel.id = number(kIdAttribute);
    } else if (tag == "arg") {
      kernel.arguments.push_back({text("name"), text("type"), number("size"), text("offset")});
      if (number("addressQualifier"))
        kernel.arguments.back().memory = kHostMemory;
    }
  }
};

} // namespace

XclbinKernel XclbinKernel::standard(std::string name, std::string instance, uint32_t id,
                                    int buffers) {
  constexpr uint32_t kPointerBytes = 8;
  constexpr uint32_t kFirstBufferOffset = 0x14;
  XclbinKernel kernel{std::move(name), std::move(instance), id};
  kernel.extendedData = {{kIdAttribute.str(), hex(id)}, {"functional", "0"}, {"subtype", "1"}};
  kernel.arguments = {{"opcode", "uint64_t", sizeof(uint64_t), "0x00"},
                      {"instr", "char *", kPointerBytes, "0x08", kSramMemory},
                      {"ninstr", "uint32_t", sizeof(uint32_t), "0x10"}};
  for (int index = 0; index < std::max(buffers, kMinBuffers); ++index)
    kernel.arguments.push_back({"bo" + itostr(index), "void*", kPointerBytes,
                                hex(kFirstBufferOffset + index * kPointerBytes), kHostMemory});
  return kernel;
}

std::string writeMetadataSection(ArrayRef<XclbinKernel> kernels) {
  std::string text;
  raw_string_ostream os(text);
  os << "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
        "<project>\n  <platform>\n    <device>\n      <core>\n";
  for (const XclbinKernel &kernel : kernels)
    printKernel(os, kernel);
  os << "      </core>\n    </device>\n  </platform>\n</project>\n";
  return text;
}

Expected<std::vector<XclbinKernel>> readMetadataSection(StringRef bytes) {
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                      XML_ParserFree);
  KernelCollector collector;
  XML_SetUserData(parser.get(), &collector);
  XML_SetStartElementHandler(parser.get(), [](void *user, const char *tag, const char **pairs) {
    Attributes attributes;
    for (; *pairs; pairs += 2)
      attributes.emplace_back(pairs[0], pairs[1]);
    static_cast<KernelCollector *>(user)->add(tag, attributes);
  });
  if (XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), /*isFinal=*/1) !=
      XML_STATUS_OK)
    return makeError("the xclbin's metadata is corrupt at line {0}: {1}",
                     XML_GetCurrentLineNumber(parser.get()),
                     XML_ErrorString(XML_GetErrorCode(parser.get())));
  if (collector.hasBadNumber)
    return makeError("the xclbin's metadata lacks a kernel's id or an argument's size or kind; the "
                     "file is corrupt");
  return std::move(collector.kernels);
}

} // namespace tessera
