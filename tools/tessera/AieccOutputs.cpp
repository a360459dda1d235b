#include "AieccOutputs.h"

#include "CommandLine.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/WarningNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace tessera {
namespace {

struct Row {
  Output kind;
  StringRef help;
  StringRef augustFlag;
  StringRef augustName; ///< Also what --get takes.
  StringRef nameFlag;
  StringRef aprilFlag;
  StringRef aprilName; ///< Empty if it is August's.
  StringRef lateName;  ///< What --get also takes, and then writes.
};

constexpr Row kRows[] = {
    {Output::Xclbin, "The xclbin", "get-xclbin", "aie.xclbin", "xclbin-name", "aie-generate-xclbin",
     "{0}.xclbin"},
    {Output::Instructions, "Each sequence's instruction stream", "get-npu-insts", "insts_{0}.bin",
     "npu-insts-name", "aie-generate-npu-insts", "{0}_{1}.bin"},
    {Output::InstructionElf, "The instruction stream as an ELF", "get-elf", "design.elf",
     "elf-name", "aie-generate-elf"},
    {Output::FullElf, "One ELF with all PDIs and sequences", "get-full-elf", "aie.elf",
     "full-elf-name", "generate-full-elf"},
    {Output::Pdi, "Each device's PDI", "get-pdi", "{0}.pdi", "pdi-name", "aie-generate-pdi"},
    {Output::Cdo, "Each device's three CDO files", "get-cdo", "cdo_{0}", "", "aie-generate-cdo"},
    {Output::Transaction, "Each device's configuration as MLIR", "get-txn", "{0}_transaction.mlir",
     "txn-name", "aie-generate-txn"},
    {Output::ConfigurationPackets,
     "Each device's configuration as control packets, their DMA sequence, and both as an ELF",
     "get-ctrlpkt", "{0}_ctrlpkt.bin", "ctrlpkt-name", "aie-generate-ctrlpkt"},
    {Output::ConfigurationPacketSequence, "", "", "{0}_ctrlpkt_dma_seq.bin",
     "ctrlpkt-dma-seq-name"},
    {Output::ConfigurationPacketElf, "", "", "{0}_ctrlpkt.elf", "ctrlpkt-elf-name"},
    {Output::CoreElf, "Each core's program", "get-core-elfs", "elfs_{0}.elf", "", "",
     "{0}_{1}.elf"},
    {Output::PhysicalIr, "The design once it is placed and routed", "get-input-with-addresses",
     "input_with_addresses.mlir"},
    {Output::Parameters, "The list of scratchpad parameters", "get-scratchpad-parameters",
     "params.txt"},
    {Output::LocationMap, "The source line of each instruction", "get-locmap",
     "insts_{0}.bin.locmap.json"},
    {Output::SequenceCpp, "Each sequence as C++ that builds its stream", "get-npu-cpp",
     "npu_seq_{0}.cpp", "npu-cpp-name", "", "", "npu_{0}.cpp"},
    {Output::SequenceIr, "", "", "npu_seq_{0}.mlir"},
    {Output::LoweredIr, "", "", "npu_lowered.mlir"},
};

constexpr StringLiteral kCdoName = "{0}_aie_cdo_{1}.bin";

size_t rowOf(Output kind) {
  return find_if(kRows, [&](const Row &row) { return row.kind == kind; }) - kRows;
}

template <typename Flag>
bool isSet(const std::optional<Flag> &flag) {
  return flag && flag->getValue();
}

/// In August's names of files for each core or sequence, {0} stands for the device and the item.
std::string withItem(Output kind, StringRef name) {
  if (kind < Output::CoreIr || name.contains("{1}"))
    return name.str();
  return join(split(name, "{0}"), "{0}_{1}");
}

/// Scripts give both --output-dir=W and a name of W/x, and mean one folder.
bool isInside(StringRef name, StringRef folder) {
  folder = sys::path::remove_leading_dotslash(folder).rtrim('/');
  return sys::path::remove_leading_dotslash(name).starts_with((folder + "/").str());
}

} // namespace

AieccOutputs::AieccOutputs()
    : named("get", cl::CommaSeparated, cl::value_desc("NAME"), cl::cat(category),
            cl::desc("An output by its default name, such as npu_seq_{0}.mlir")),
      namedAlias("g", cl::aliasopt(named), cl::desc("An alias")) {
  for (const Row &row : kRows) {
    Flags &entry = flags.emplace_back();
    if (!row.augustFlag.empty())
      entry.august.emplace(row.augustFlag, cl::desc(row.help), cl::cat(category));
    if (!row.aprilFlag.empty())
      entry.april.emplace(row.aprilFlag, cl::desc(row.help), cl::cat(category));
    if (!row.nameFlag.empty())
      entry.name.emplace(row.nameFlag, cl::value_desc(row.augustName), cl::cat(category),
                         cl::desc("Its file; {0} stands for the device and {1} for the sequence"));
  }
}

bool AieccOutputs::isApril(bool calledAsScript) const {
  if (!named.empty() || any_of(flags, [](const Flags &entry) { return isSet(entry.august); }))
    return false;
  return calledAsScript || any_of(flags, [](const Flags &entry) { return isSet(entry.april); });
}

Expected<std::vector<OutputRequest>> AieccOutputs::requests(bool isApril, StringRef outputFolder,
                                                            StringRef workFolder,
                                                            WarningGate &warnings) const {
  std::set<Output> kinds;
  for (auto [row, entry] : zip(kRows, flags))
    if (isSet(entry.april) || isSet(entry.august))
      kinds.insert(row.kind);
  if (kinds.contains(Output::ConfigurationPackets))
    kinds.insert({Output::ConfigurationPacketSequence, Output::ConfigurationPacketElf});
  for (StringRef name : named) {
    const Row *row = find_if(kRows, [&](const Row &other) {
      return other.augustName == name || (!name.empty() && other.lateName == name);
    });
    if (row == std::end(kRows))
      return makeError(
          "--get has no output '{0}'; it has {1}", name,
          join(map_range(kRows, [](const Row &other) { return other.augustName; }), ", "));
    kinds.insert(row->kind);
  }

  auto givenName = [&](Output kind) {
    const auto &flag = flags[rowOf(kind)].name;
    return flag ? StringRef(flag->getValue()) : StringRef();
  };
  for (const Row &row : kRows) {
    bool namesMap = row.kind == Output::Instructions && kinds.contains(Output::LocationMap);
    if (!givenName(row.kind).empty() && !kinds.contains(row.kind) && !namesMap)
      warn(warnings, Warning::UnusedFlag,
           "--" + row.nameFlag + " has no effect, since no flag asks for that output");
  }
  auto nameOf = [&](Output kind) {
    const Row &row = kRows[rowOf(kind)];
    StringRef name = givenName(kind);
    if (name.empty() && is_contained(named, row.lateName))
      name = row.lateName;
    if (name.empty())
      name = isApril && !row.aprilName.empty() ? row.aprilName : row.augustName;
    return isApril ? name.str() : withItem(kind, name);
  };
  // In August, the packets' ELF takes the place of the instruction ELF.
  bool packetsTakeElfName = !isApril && kinds.contains(Output::ConfigurationPacketElf) &&
                            givenName(Output::ConfigurationPacketElf).empty() &&
                            kinds.erase(Output::InstructionElf);

  std::vector<OutputRequest> result;
  auto add = [&](Output kind, const std::string &name, bool isOptional = false) {
    result.push_back(
        {kind, isInside(name, outputFolder) ? "" : outputFolder.str(), name, isOptional});
  };
  for (Output kind : kinds) {
    if (kind == Output::Cdo && isApril)
      result.push_back({kind, workFolder.str(), kCdoName.str()});
    else if (kind == Output::Cdo)
      add(kind, nameOf(kind) + "/" + kCdoName.str());
    else if (kind == Output::LocationMap)
      add(kind, nameOf(Output::Instructions) + ".locmap.json");
    else if (kind == Output::ConfigurationPacketElf && packetsTakeElfName)
      add(kind, nameOf(Output::InstructionElf));
    else
      add(kind, nameOf(kind));
  }
  if (kinds.empty() || isApril)
    add(Output::CoreElf, nameOf(Output::CoreElf), /*isOptional=*/!kinds.empty());
  // A raw stream that sends control packets is of no use without them.
  if (kinds.contains(Output::Instructions))
    add(Output::SequencePackets, "ctrlpkt_{0}_{1}.bin", /*isOptional=*/true);
  // Scripts look for these in the work folder.
  if (kinds.contains(Output::Xclbin) || kinds.contains(Output::FullElf))
    result.push_back({Output::Pdi, workFolder.str(), "{0}.pdi", /*isOptional=*/true});
  if (isApril)
    result.push_back({Output::PhysicalIr, workFolder.str(), nameOf(Output::PhysicalIr)});
  return result;
}

} // namespace tessera
