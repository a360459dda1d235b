#include "PythonLines.h"

#include "mlir/IR/Location.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CRC.h"

using namespace mlir;

namespace tessera {

/// Leaves out the blanks and the byte-order mark, which editors change by themselves.
static uint32_t checksumOfDesign(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  std::string marks;
  llvm::copy_if(text, std::back_inserter(marks), [](char c) { return !llvm::isSpace(c); });
  return llvm::crc32(llvm::arrayRefFromStringRef(marks));
}

/// Reads `FILE:LINE:COLUMN`, or the same and `:VARIABLE`.
static std::optional<Location> parsePythonPlace(StringRef entry, ArrayRef<StringAttr> files) {
  SmallVector<StringRef, 4> parts;
  entry.split(parts, ':');
  unsigned file = 0, line = 0, column = 0;
  if (parts.size() < 3 || !llvm::to_integer(parts[0], file) || file >= files.size() ||
      !llvm::to_integer(parts[1], line) || !llvm::to_integer(parts[2], column))
    return std::nullopt;
  Location place = FileLineColLoc::get(files[file], line, column);
  if (parts.size() == 3)
    return place;
  return NameLoc::get(StringAttr::get(place.getContext(), parts[3]), place);
}

/// Python keeps each alias apart from all symbols of the module, so no scope needs a look.
static void renameSymbols(ModuleOp module, const llvm::StringMap<StringAttr> &aliases) {
  AttrTypeReplacer uses;
  uses.addReplacement([&](FlatSymbolRefAttr use) {
    const StringAttr alias = aliases.lookup(use.getValue());
    return alias ? FlatSymbolRefAttr::get(alias) : use;
  });
  module->walk([&](Operation *op) {
    op->setAttrs(cast<DictionaryAttr>(uses.replace(op->getAttrDictionary())));
    if (auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      if (const StringAttr alias = aliases.lookup(name.getValue()))
        SymbolTable::setSymbolName(op, alias);
  });
}

void restorePythonLines(ModuleOp module, StringRef text) {
  auto [design, comment] = text.split("// Python lines, version 1, of the text with checksum ");
  uint32_t checksum = 0;
  if (comment.consumeInteger(16, checksum) || checksum != checksumOfDesign(design))
    return;

  SmallVector<StringAttr> files;
  SmallVector<Location> places;
  llvm::StringMap<StringAttr> aliases;
  for (StringRef line : llvm::split(comment, '\n')) {
    line = line.rtrim('\r');
    if (line.consume_front("// file ")) {
      files.push_back(StringAttr::get(module.getContext(), line));
    } else if (line.consume_front("// alias ")) {
      const auto [symbol, alias] = line.split(' ');
      if (alias.empty())
        return;
      aliases[symbol] = StringAttr::get(module.getContext(), alias);
    } else if (line.consume_front("// ops ")) {
      for (StringRef entry : llvm::split(line, ' ')) {
        std::optional<Location> place = parsePythonPlace(entry, files);
        if (!place)
          return;
        places.push_back(*place);
      }
    }
  }

  SmallVector<Operation *> ops;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  if (ops.size() != places.size())
    return;
  for (auto [op, place] : llvm::zip_equal(ops, places)) {
    op->setLoc(place);
    for (Region &region : op->getRegions())
      for (BlockArgument argument : region.getArguments())
        argument.setLoc(place);
  }
  if (!aliases.empty())
    renameSymbols(module, aliases);
}

} // namespace tessera
