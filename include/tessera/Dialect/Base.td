// The two dialects, and what their ops share.
#ifndef TESSERA_DIALECT_BASE_TD
#define TESSERA_DIALECT_BASE_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "tessera/Dialect/DeviceEnums.td"

def AieDialect : Dialect {
  let name = "aie";
  let cppNamespace = "::tessera::aie";
  let summary = "The static configuration of an AI Engine array";
  let description = [{
    Tiles, the buffers and locks on them, the programs of their cores and DMAs, and the streams
    between them. Handles to tiles, locks and tasks have type `index`.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    /// What `aie.device(NPUDEVICE)` stands for while a design is parsed.
    const Device *placeholderDevice = nullptr;

    std::optional<ParseOpHook> getParseOperationHook(::llvm::StringRef name) const override;

  private:
    void addAttributesAndTypes();
    void addStructureOps();
    void addRoutingOps();
    void addDmaOps();
    void addFifoOps();
    void addTraceOps();
    void addLegacyOps();

  public:
  }];
}

def AiexDialect : Dialect {
  let name = "aiex";
  let cppNamespace = "::tessera::aiex";
  let summary = "What happens to an array at run time";
  let description = [{
    The contents of runtime sequences, from DMA tasks down to the command processor's instructions,
    and a few shorthands for static configuration.
  }];
  let dependentDialects = ["::tessera::aie::AieDialect"];
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{
    std::optional<ParseOpHook> getParseOperationHook(::llvm::StringRef name) const override;

  private:
    void addBlockFloatType();
    void addNpuOps();
    void addSequenceOps();
    void addCertOps();
    void addLegacyOps();

  public:
  }];
}

class AieOp<string mnemonic, list<Trait> traits = []> : Op<AieDialect, mnemonic, traits>;
class AiexOp<string mnemonic, list<Trait> traits = []> : Op<AiexDialect, mnemonic, traits>;

defvar InDevice = HasParent<"::tessera::aie::DeviceOp">;
defvar ImplicitEnd = SingleBlockImplicitTerminator<"::tessera::aie::EndOp">;
defvar NamesResult = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

// Signless integers whose accessors are signed, so that a negative value is seen as one.
class SignedAccess<I type, string cppType>
    : TypedSignlessIntegerAttrBase<type, cppType, type.bitwidth # "-bit integer"> {
  let convertFromStorage = "static_cast<" # cppType # ">($_self.getInt())";
}
def Int8 : SignedAccess<I8, "int32_t">;
def Int32 : SignedAccess<I32, "int32_t">;
def Int64 : SignedAccess<I64, "int64_t">;

// A number that a launch computes with in 64 bits.
def Count : Type<Or<[Index.predicate,
                     And<[AnySignlessInteger.predicate, CPred<"$_self.getIntOrFloatBitWidth() <= 64">]>]>,
                 "index or signless integer of at most 64 bits">;

class Between<Attr attr, int low, int high> : ConfinedAttr<attr, [IntMinValue<low>, IntMaxValue<high>]>;
class AtLeast<Attr attr, int low> : ConfinedAttr<attr, [IntMinValue<low>]>;
class ZeroByDefault<Attr attr> : DefaultValuedAttr<attr, "0">;
def OffByDefault : DefaultValuedAttr<BoolAttr, "false">;
def OnByDefault : DefaultValuedAttr<BoolAttr, "true">;

#endif
