#include "UnknownAttributes.h"

#include "tessera/Dialect/Attributes.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"

using namespace mlir;

namespace tessera {
namespace {

/// An attribute that MLIR-AIE reads or writes although no op declares it.
struct UndeclaredAttribute {
  StringLiteral op;
  StringLiteral name;
  bool (*hasItsType)(Attribute);
  StringLiteral type;
};

template <typename... Kinds>
bool isAttributeOf(Attribute value) {
  return isa<Kinds...>(value);
}

bool isSetMark(Attribute value) {
  return isa<UnitAttr>(value) || value == BoolAttr::get(value.getContext(), true);
}

constexpr UndeclaredAttribute kUndeclared[] = {
    {"aie.device", "needs_ctrl_pkt_overlay", isAttributeOf<BoolAttr>, "true or false"},
    {"aie.device", "has_ctrl_pkt_overlay", isAttributeOf<BoolAttr>, "true or false"},
    {"aie.device", "overlay", isAttributeOf<FlatSymbolRefAttr>, "the name of a device"},
    {"aie.logical_tile", "controller_id", isAttributeOf<aie::PacketInfoAttr>, "a packet header"},
    {"aie.masterset", "is_ctrl_pkt_overlay", isSetMark, "true"},
    {"aie.packet_rules", "is_ctrl_pkt_overlay", isSetMark, "true"},
    {"func.func", "link_with", isAttributeOf<StringAttr>, "the name of a file, in quotes"},
    {"func.func", "link_with_mode", isAttributeOf<StringAttr>, "\"merge\""},
};

/// Those of work that MLIR-AIE has not merged, whose meaning may yet change.
constexpr StringLiteral kUnreleased[] = {"bank_reserved", "consumed_by",      "core_data",
                                         "core_pushes",   "defer_completion", "multicast_id",
                                         "processor_bus", "release_strategy", "resident"};

/// Without the differences of case and underscores, which are the usual slip.
std::string foldedName(StringRef name) {
  std::string folded = name.lower();
  llvm::erase(folded, '_');
  return folded;
}

struct NearestName {
  StringRef name;
  unsigned edits = UINT_MAX;

  bool isSlipOf(StringRef written) const { return edits <= (written.size() + 1) / 5; }
};

NearestName nearestAttribute(Operation *op, StringRef written) {
  NearestName nearest;
  const std::string folded = foldedName(written);
  const auto consider = [&](StringRef name) {
    const unsigned edits = StringRef(folded).edit_distance(foldedName(name));
    if (edits < nearest.edits && name != "operandSegmentSizes")
      nearest = {name, edits};
  };
  for (StringAttr name : op->getName().getAttributeNames())
    consider(name);
  for (const UndeclaredAttribute &known : kUndeclared)
    if (known.op == op->getName().getStringRef())
      consider(known.name);
  return nearest;
}

/// What is wrong with a discardable attribute, or "".
std::string objectionTo(Operation *op, NamedAttribute attribute) {
  const StringRef name = attribute.getName();
  if (name.contains('.'))
    return {};
  const UndeclaredAttribute *elsewhere = nullptr;
  for (const UndeclaredAttribute &known : kUndeclared) {
    if (known.name != name)
      continue;
    if (known.op != op->getName().getStringRef())
      elsewhere = &known;
    else if (known.hasItsType(attribute.getValue()))
      return {};
    else
      return ("needs its attribute '" + name + "' to be " + known.type).str();
  }

  const std::string unknown = ("has no attribute '" + name + "'").str();
  if (elsewhere)
    return (unknown + "; that belongs on " + elsewhere->op).str();
  const NearestName nearest = nearestAttribute(op, name);
  // Front ends leave notes of their own on MLIR's ops, so only a near miss is a mistake there.
  const StringRef dialect = op->getName().getDialectNamespace();
  if (dialect != "aie" && dialect != "aiex" && !nearest.isSlipOf(name))
    return {};
  if (llvm::is_contained(kUnreleased, name))
    return unknown + ", which no release of MLIR-AIE defines; remove it";
  const std::string guess =
      nearest.name.empty() ? "; it takes none." : ("; did you mean '" + nearest.name + "'?").str();
  return (unknown + guess + " A note of your own needs a prefix, as in 'user." + name + "'").str();
}

} // namespace

LogicalResult verifyAttributesAreKnown(ModuleOp design, bool onlyWarns) {
  const WalkResult walked = design.walk([&](Operation *op) {
    if (!op->isRegistered())
      return WalkResult::advance();
    for (NamedAttribute attribute : op->getDiscardableAttrs()) {
      const std::string objection = objectionTo(op, attribute);
      if (objection.empty())
        continue;
      if (!onlyWarns)
        return WalkResult(op->emitOpError(objection));
      warnAt(op->getLoc(), Warning::UnknownAttribute,
             "'" + op->getName().getStringRef() + "' op " + objection);
    }
    return WalkResult::advance();
  });
  return failure(walked.wasInterrupted());
}

} // namespace tessera
