#pragma once

#include "Expression.h"
#include "TextSection.h"
#include "tessera/Isa/CoreCode.h"

#include "llvm/ADT/MapVector.h"

namespace tessera::code {

/// One reading of the text. The first finds the labels' addresses, and the second uses them.
class AssemblyPass {
public:
  AssemblyPass(const InstructionSet *set, const AssemblyPass *first);

  /// The lines have no comments. The error joins a Mistake for each line at fault.
  llvm::Error run(llvm::ArrayRef<llvm::StringRef> lines);
  CoreCode finish() const;

private:
  using Arguments = llvm::ArrayRef<llvm::StringRef>;

  struct Definition {
    enum class Kind : uint8_t { Undefined, Constant, TextLabel, DataLabel };

    Kind kind = Kind::Undefined;
    Value value;
    /// Of a label in the text, which has no value until the pass ends.
    size_t mark = 0;
    bool isFunction = false;
    uint32_t bytes = 0;
  };

  struct Repeat {
    llvm::StringRef where;
    size_t firstLine;
    int64_t left;
  };

  llvm::Error statement(llvm::StringRef line);
  llvm::Error defineLabel(llvm::StringRef name);
  llvm::Error bundle(llvm::StringRef line);
  llvm::Error emit(llvm::StringRef where, llvm::ArrayRef<uint8_t> bytes);
  llvm::Error requireArchitecture(llvm::StringRef where) const;
  llvm::Error checkProgramSize(llvm::StringRef where);
  uint32_t here() const;
  llvm::Expected<Value> lookUp(llvm::StringRef name) const;
  llvm::Expected<Value> valueOf(llvm::StringRef expression) const;
  /// For what decides the layout, and so cannot wait for the second pass.
  llvm::Expected<uint32_t> knownValueOf(llvm::StringRef expression, uint32_t least,
                                        uint32_t greatest) const;

  // Directives.cpp
  llvm::Error directive(llvm::StringRef name, llvm::StringRef rest);
  llvm::Error chooseArchitecture(Arguments arguments);
  llvm::Error enterText(Arguments arguments);
  llvm::Error enterData(Arguments arguments);
  llvm::Error enterSection(Arguments arguments);
  llvm::Error setConstant(Arguments arguments);
  llvm::Error markFunction(Arguments arguments);
  llvm::Error setSize(Arguments arguments);
  template <bool IsExponent>
  llvm::Error align(Arguments arguments);
  llvm::Error moveTo(Arguments arguments);
  template <int Bytes>
  llvm::Error emitNumbers(Arguments arguments);
  llvm::Error emitSpace(Arguments arguments);
  llvm::Error startRepeat(Arguments arguments);
  llvm::Error endRepeat(Arguments arguments);

  const InstructionSet *set = nullptr;
  const AssemblyPass *first;
  std::optional<TextSection> text;
  std::vector<CoreCode::Data> data;
  enum class Section : uint8_t { Text, Data, Unloaded } section = Section::Text;
  llvm::MapVector<llvm::StringRef, Definition> symbols;

  llvm::ArrayRef<llvm::StringRef> lines;
  size_t nextLine = 0;
  /// The directive in hand, for errors.
  llvm::StringRef directiveName;
  std::vector<Repeat> repeats;
  /// After a mistake that every later line would repeat.
  bool isHopeless = false;
};

} // namespace tessera::code
