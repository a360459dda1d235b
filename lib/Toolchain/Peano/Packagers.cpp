#include "tessera/Toolchain/Peano/Packagers.h"

#include "tessera/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace tessera {
namespace {

constexpr StringLiteral kMemoryTags[] = {"HOST", "SRAM"};

std::string hex(uint64_t value) { return "0x" + utohexstr(value); }

std::string putJson(Workshop &shop, const Twine &name, StringRef key, json::Value value) {
  return shop.put(name, formatv("{0:2}\n", json::Value(Object{{key, std::move(value)}})).str());
}

Object memoryTopology() {
  auto memory = [](StringRef tag, StringRef sizeKib) {
    return Object{{"m_type", "MEM_DRAM"},
                  {"m_used", "1"},
                  {"m_sizeKB", sizeKib},
                  {"m_tag", tag},
                  {"m_base_address", "0x4000000"}};
  };
  return Object{
      {"m_count", "2"},
      {"m_mem_data", Array{memory(kMemoryTags[0], "0x10000"), memory(kMemoryTags[1], "0xc000")}}};
}

Object describe(const XclbinKernel &kernel) {
  Array arguments;
  for (const KernelArgument &argument : kernel.arguments) {
    Object entry{{"name", argument.name},
                 {"type", argument.type},
                 {"address-qualifier", argument.memory ? "GLOBAL" : "SCALAR"},
                 {"offset", argument.offset}};
    if (argument.memory)
      entry["memory-connection"] = kMemoryTags[*argument.memory ? 1 : 0];
    arguments.push_back(std::move(entry));
  }
  return Object{
      {"name", kernel.name},
      {"type", "dpu"},
      {"extended-data",
       Object{{"subtype", "DPU"}, {"functional", "0"}, {"dpu_kernel_id", hex(kernel.id)}}},
      {"arguments", std::move(arguments)},
      {"instances", Array{Object{{"name", kernel.instance}}}}};
}

Object describe(const XclbinPartition &partition, Workshop &shop) {
  Array pdis;
  for (auto [index, pdi] : enumerate(partition.pdis))
    pdis.push_back(
        Object{{"uuid", formatUuid(pdi.uuid)},
               {"file_name", shop.put(utostr(index) + ".pdi", pdi.image)},
               {"cdo_groups", Array{Object{{"name", "DPU"},
                                           {"type", "PRIMARY"},
                                           {"pdi_id", "0x01"},
                                           {"dpu_kernel_ids", Array(map_range(pdi.kernelIds, hex))},
                                           {"pre_cdo_groups", Array{"0xC1"}}}}}});
  return Object{{"name", "QoS"},
                {"operations_per_cycle", "2048"},
                {"inference_fingerprint", "23423"},
                {"pre_post_fingerprint", "12345"},
                {"partition", Object{{"column_width", partition.columns},
                                     {"start_columns", Array(partition.startColumns)}}},
                {"PDIs", std::move(pdis)}};
}

std::string putStream(Workshop &shop, const Twine &stem, const ControlCode &code) {
  return shop.put(stem + ".bin", bytesOf(writeInstructionStream(code.stream)));
}

/// The files of the packets, and of where they go.
std::pair<std::string, std::string> putPackets(Workshop &shop, const Twine &stem,
                                               const PacketBuffer &packets) {
  StringRef bytes = bytesOf(packets.words);
  return {shop.put(stem + ".packets.bin", bytes),
          putJson(shop, stem + ".patch.json", "external_buffers",
                  Object{{"buffer_ctrl", Object{{"xrt_id", packets.argument},
                                                {"logical_id", -1},
                                                {"size_in_bytes", bytes.size()},
                                                {"ctrl_pkt_buffer", 1},
                                                {"name", "runtime_control_packet"}}}})};
}

Object describe(const ElfKernel &kernel, const Array &pdis, const std::string &stem,
                Workshop &shop) {
  Array arguments;
  for (int index = 0; index < kernel.buffers; ++index)
    arguments.push_back(Object{{"name", "arg_" + itostr(index)},
                               {"type", "char *"},
                               {"offset", hex(index * sizeof(uint64_t))}});
  Array instances;
  for (auto [index, code] : enumerate(kernel.sequences)) {
    std::string name = stem + "-" + utostr(index);
    Object instance{{"id", json::fixUTF8(code.name)},
                    {"TXN_ctrl_code_file", putStream(shop, name, code)}};
    if (code.packets) {
      auto [packets, patch] = putPackets(shop, name, *code.packets);
      instance["ctrl_packet_file"] = packets;
      instance["patch_info_file"] = patch;
    }
    instances.push_back(std::move(instance));
  }
  return Object{{"name", json::fixUTF8(kernel.name)},
                {"arguments", std::move(arguments)},
                {"PDIs", Array(pdis)},
                {"instance", std::move(instances)}};
}

} // namespace

Expected<std::string> packageWithXclbinutil(const Xclbin &xclbin, const std::string &program,
                                            const ToolMode &mode) {
  // Our writer's refusals say more than the tool's.
  if (Expected<std::string> ours = writeXclbin(xclbin); !ours)
    return ours.takeError();
  Workshop shop(mode);
  Array kernels;
  for (const XclbinKernel &kernel : xclbin.kernels)
    kernels.push_back(describe(kernel));
  std::string output = shop.pathOf("design.xclbin");
  shop.run(
      {program, "--add-replace-section",
       "MEM_TOPOLOGY:JSON:" + putJson(shop, "mem_topology.json", "mem_topology", memoryTopology()),
       "--add-kernel",
       putJson(shop, "kernels.json", "ps-kernels", Object{{"kernels", std::move(kernels)}}),
       "--add-replace-section",
       "AIE_PARTITION:JSON:" +
           putJson(shop, "aie_partition.json", "aie_partition", describe(xclbin.partition, shop)),
       "--force", "--output", output});
  return shop.take(output);
}

Expected<std::string> packageWithAiebu(const InstructionElf &elf, const std::string &program,
                                       const ToolMode &mode) {
  Workshop shop(mode);
  std::string output = shop.pathOf("design.elf");
  std::vector<std::string> command{
      program, "-t", "aie2txn", "-c", putStream(shop, "insts", elf.code), "-o", output};
  if (elf.code.packets) {
    auto [packets, patch] = putPackets(shop, "insts", *elf.code.packets);
    append_values(command, "-p", packets, "-j", patch);
  }
  shop.run(command);
  return shop.take(output);
}

Expected<std::string> packageWithAiebu(const FullElf &elf, const std::string &program,
                                       const ToolMode &mode) {
  Workshop shop(mode);
  Array pdis;
  for (const auto &[id, image] : elf.pdis)
    pdis.push_back(Object{{"id", id}, {"PDI_file", shop.put(utostr(id) + ".pdi", image)}});
  Array kernels;
  for (auto [index, kernel] : enumerate(elf.kernels))
    kernels.push_back(describe(kernel, pdis, "insts-" + utostr(index), shop));
  std::string output = shop.pathOf("aie.elf");
  shop.run({program, "-t", "aie2_config", "-j",
            putJson(shop, "config.json", "xrt-kernels", std::move(kernels)), "-o", output});
  return shop.take(output);
}

} // namespace tessera
