// Pieces of custom syntax that several ops share.
//
// A parser cannot create other ops. Where an older spelling has a literal in place of an operand,
// the parser leaves the attribute of that day, and Upgrade/ finishes the job before verification.
#pragma once

#include "tessera/Dialect/Attributes.h"

namespace tessera {

using Operand = mlir::OpAsmParser::UnresolvedOperand;

/// Parses a bare or quoted keyword. `what` is for the error, as in "a bundle".
template <typename Enum>
mlir::ParseResult parseEnum(mlir::AsmParser &parser, Enum &value,
                            std::optional<Enum> (*symbolize)(llvm::StringRef),
                            llvm::StringRef what) {
  llvm::SMLoc loc = parser.getCurrentLocation();
  std::string keyword;
  if (parser.parseKeywordOrString(&keyword))
    return mlir::failure();
  std::optional<Enum> known = symbolize(keyword);
  if (!known)
    return parser.emitError(loc) << "'" << keyword << "' is not " << what;
  value = *known;
  return mlir::success();
}

/// The same, into the attribute `name`.
template <typename Enum>
mlir::ParseResult
parseEnumAttr(mlir::AsmParser &parser, mlir::OperationState &state, llvm::StringRef name,
              std::optional<Enum> (*symbolize)(llvm::StringRef), llvm::StringRef what) {
  Enum value{};
  if (parseEnum(parser, value, symbolize, what))
    return mlir::failure();
  state.addAttribute(name, parser.getBuilder().getI32IntegerAttr(static_cast<int32_t>(value)));
  return mlir::success();
}

mlir::ParseResult parseDirection(mlir::AsmParser &parser, mlir::OperationState &state,
                                 llvm::StringRef name);

/// Parses a literal into the i32 attribute `name`.
mlir::ParseResult parseI32Attr(mlir::AsmParser &parser, mlir::OperationState &state,
                               llvm::StringRef name);

/// Parses an i32 value into the next operand, or a literal into the attribute `name`.
mlir::ParseResult parseI32ValueOrAttr(mlir::OpAsmParser &parser, mlir::OperationState &state,
                                      llvm::StringRef name);

/// Parses a value into the next operand, and its type if that is not `usual`. Gives nothing if no
/// value comes next.
mlir::OptionalParseResult parseOptionalCount(mlir::OpAsmParser &parser, mlir::OperationState &state,
                                             mlir::Type usual);
void printCount(mlir::OpAsmPrinter &printer, mlir::Value value, mlir::Type usual);

/// The same for `[1, %n, %m : i32]`, whose values are usually i64.
mlir::ParseResult parseCountList(mlir::OpAsmParser &parser, mlir::OperationState &state,
                                 mlir::DenseI64ArrayAttr &literals);
void printCountList(mlir::OpAsmPrinter &printer, mlir::ValueRange values,
                    llvm::ArrayRef<int64_t> literals);

/// Parses a value of type `index` into the next operand.
mlir::ParseResult parseHandle(mlir::OpAsmParser &parser, mlir::OperationState &state);

/// Parses an optional dictionary, then checks the types of all the op's own attributes so far.
mlir::ParseResult parseAttributes(mlir::OpAsmParser &parser, mlir::OperationState &state);

/// Prints the dictionary without the `elided` attributes and those that have their default value.
void printAttributes(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                     llvm::ArrayRef<llvm::StringRef> elided, bool withKeyword = false);

void addSegmentSizes(mlir::OperationState &state, llvm::ArrayRef<size_t> sizes);

/// Parses an optional `(%name: type, ...)`, and prints it for the entry block of `region`.
mlir::ParseResult parseArguments(mlir::OpAsmParser &parser,
                                 llvm::SmallVectorImpl<mlir::OpAsmParser::Argument> &arguments);
void printArguments(mlir::OpAsmPrinter &printer, mlir::Region &region);

/// Parses the type of an acquire, with or without its `!aie.objectfifosubview` prefix.
mlir::ParseResult parseSubviewType(mlir::AsmParser &parser, mlir::Type &type);

/// Names a result as in `%core_0_2`, or just `%core` while the tile is unplaced.
void nameAfterTile(mlir::Operation *op, llvm::StringRef prefix, mlir::OpAsmSetValueNameFn setName);

} // namespace tessera
