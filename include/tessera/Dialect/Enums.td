// Enums that only the dialects use. Each is stored as a plain i32.
#ifndef TESSERA_DIALECT_ENUMS_TD
#define TESSERA_DIALECT_ENUMS_TD

include "mlir/IR/EnumAttr.td"

// `cases` pairs each C++ name with its keyword. Values count up from `first`.
class PlainEnum<string name, string summary, list<list<string>> cases, int first = 0>
    : I32EnumAttr<name, summary,
                  !foreach(i, !range(cases), I32EnumAttrCase<cases[i][0], !add(first, i), cases[i][1]>)> {
  let cppNamespace = "::tessera";
  let genSpecializedAttr = 0;
  let returnType = "::tessera::" # name;
  let convertFromStorage = "static_cast<::tessera::" # name # ">($_self.getInt())";
  let constBuilderCall = "$_builder.getI32IntegerAttr(static_cast<int32_t>($0))";
}

class KeywordEnum<string name, string summary, list<string> cases, int first = 0>
    : PlainEnum<name, summary, !foreach(keyword, cases, [keyword, keyword]), first>;

def LockAction : KeywordEnum<"LockAction", "lock action", ["Acquire", "Release", "AcquireGreaterEqual"]>;
def LockBlocking : KeywordEnum<"LockBlocking", "whether a lock operation waits", ["NonBlocking", "Blocking"]>;
def FifoPort : KeywordEnum<"FifoPort", "end of a fifo", ["Produce", "Consume"]>;
def FifoTransport : PlainEnum<"FifoTransport", "how a fifo moves objects",
    [["Dma", "dma"], ["SharedMemory", "shared_mem"], ["Cascade", "cascade"]]>;
def ScratchpadFunction : PlainEnum<"ScratchpadFunction", "scratchpad function",
    [["Mul", "mul"], ["Incr", "incr"], ["Decr", "decr"]]>;
def ParameterKind : PlainEnum<"ParameterKind", "use of a scratchpad parameter",
    [["Core", "core"], ["Addr", "addr"], ["Repeat", "repeat"]]>;
def ExpandMode : PlainEnum<"ExpandMode", "how a configuration is loaded",
    [["None", "none"], ["Write32", "write32"], ["ControlPackets", "ctrlpkt"]]>;
def TraceMode : PlainEnum<"TraceMode", "trace mode",
    [["EventTime", "Event-Time"], ["EventPc", "Event-PC"], ["Execution", "Execution"]]>;
def ComboLogic : PlainEnum<"ComboLogic", "logic of a combo event",
    [["And", "AND"], ["AndNot", "AND_NOT"], ["Or", "OR"], ["OrNot", "OR_NOT"]]>;
def EdgeTrigger : PlainEnum<"EdgeTrigger", "edges that raise an event",
    [["Rising", "RISING"], ["Falling", "FALLING"], ["Both", "BOTH"]], 1>;
def TraceRouting : PlainEnum<"TraceRouting", "where trace packets leave the array", [["Single", "single"]]>;

#endif
