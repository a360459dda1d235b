#include "FormTrial.h"

#include "tessera/Isa/Assembler.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace tessera::machine::trial {
namespace {

/// Grants all that a core asks for, and writes it down.
class LoneServices final : public sim::MachineServices {
public:
  LoneServices(const Trial &trial, Bytes program, Bytes data)
      : trial(trial), program(std::move(program)), data(std::move(data)) {}

  const Device &device() const override {
    return *Device::named(trial.set.arch == Arch::AIE2 ? "npu1" : "npu2");
  }
  TileCoord tile() const override { return kTile; }
  sim::Cycle clock() const override { return kClock; }
  llvm::ArrayRef<uint8_t> fetch(uint32_t address) const override {
    return llvm::ArrayRef(program).drop_front(std::min<size_t>(address, program.size()));
  }
  uint64_t programVersion() const override { return 0; }
  void fault(std::string message) override { deeds.push_back("fault: " + message); }
  void warn(std::string message) override {
    if (!llvm::StringRef(message).contains("whose flags"))
      deeds.push_back(llvm::StringRef(message).rsplit("`, ").second.str());
  }
  sim::Readiness readinessOf(const sim::Issue &) override {
    return trial.areStreamsOpen ? sim::Readiness::Ready : sim::Readiness::Blocked;
  }
  bool takesStretches() const override { return false; }
  bool issue(const sim::Issue &asked) override {
    for (const sim::DataAccess &access : asked.accesses) {
      const uint32_t offset = access.address - kMemoryBase;
      if (offset + access.bytes.size() > kMemoryBytes)
        deeds.push_back(llvm::formatv("stray {0:x}", access.address));
      else if (access.writes)
        llvm::copy(access.bytes, &data[offset]);
      else
        std::copy_n(&data[offset], access.bytes.size(), access.bytes.begin());
    }
    for (int event = 0; event < 2; ++event)
      if (asked.events >> event & 1)
        deeds.push_back(llvm::formatv("event {0}", event));
    if (asked.acquire)
      deeds.push_back(llvm::formatv("acquire {0} {1}", asked.acquire->id, asked.acquire->value));
    if (asked.release)
      deeds.push_back(llvm::formatv("release {0} {1}", asked.release->id, asked.release->value));
    if (asked.putStream)
      deeds.push_back(llvm::formatv("put {0:x} {1}", asked.putStream->word, asked.putStream->last));
    if (asked.getStream)
      *asked.getStream = {kStreamWord, true};
    if (asked.putCascade)
      deeds.push_back("cascade " +
                      llvm::toHex({reinterpret_cast<const uint8_t *>(asked.putCascade), 64}));
    if (asked.getCascade)
      std::memcpy(asked.getCascade, trial.cascade.data(), 64);
    if (asked.bus && asked.bus->writes)
      deeds.push_back(llvm::formatv("write {0:x} {1:x}", asked.bus->offset, asked.bus->value));
    else if (asked.bus)
      asked.bus->value = kBusWord + asked.bus->offset;
    return ++cycles < 100;
  }

  const Trial &trial;
  Bytes program, data;
  Deeds deeds;
  int cycles = 0;

private:
  // One instruction calls none of these.
  bool hasTimeFor(sim::Cycle) const override { return false; }
  void commit(const sim::Stretch &) override {}
  llvm::MutableArrayRef<uint8_t> memory(TileCoord) override { return {}; }
  void spend(sim::Cycle) override {}
  void spendOnVectors(sim::Cycle) override {}
  void event(int) override {}
  bool acquire(int, int) override { return false; }
  bool release(int, int) override { return false; }
  bool putStream(sim::Beat) override { return false; }
  bool getStream(sim::Beat &) override { return false; }
  bool putCascade(const sim::CascadeWord &) override { return false; }
  bool getCascade(sim::CascadeWord &) override { return false; }
  bool readRegister(uint32_t, uint32_t &) override { return false; }
  bool writeRegister(uint32_t, uint32_t) override { return false; }
};

/// By Core_CR and Core_SR.
int widthOf(const code::Register &scalar) {
  static const std::pair<llvm::Regex, int> kWidths[] = {{llvm::Regex("^(crSat|srSS0)$"), 2},
                                                        {llvm::Regex("^crRnd$"), 4},
                                                        {llvm::Regex("Mask$|^srF[2P]"), 5},
                                                        {llvm::Regex("^s[0-3]$"), 6},
                                                        {llvm::Regex("^[cs]r|Sign"), 1}};
  for (const auto &[pattern, bits] : kWidths)
    if (scalar.bits == 32 && pattern.match(scalar.name))
      return bits;
  return scalar.bits;
}

} // namespace

void tieSharedFields(code::Instruction &instruction) {
  const auto &fields = instruction.form->fields;
  for (size_t i = 1; i < fields.size(); ++i)
    if (fields[i].ranges[0].low == fields[0].ranges[0].low)
      instruction.values[i] = instruction.values[0];
}

Lanes lanesOf(const Bytes &bytes, int bits, bool isSigned) {
  Lanes lanes;
  for (size_t bit = 0; bit + bits <= 8 * bytes.size(); bit += bits) {
    uint64_t value = 0;
    std::memcpy(&value, &bytes[bit / 8], (bits + 7) / 8);
    value = value >> bit % 8 & llvm::maxUIntN(bits);
    lanes.push_back(isSigned ? llvm::SignExtend64(value, bits) : value);
  }
  return lanes;
}

Bytes bytesOf(const Lanes &lanes, int bits) {
  Bytes bytes(lanes.size() * bits / 8);
  for (size_t i = 0; i < lanes.size(); ++i)
    if (bits == 4)
      bytes[i / 2] |= (lanes[i] & 0xF) << i % 2 * 4;
    else
      std::memcpy(&bytes[i * bits / 8], &lanes[i], bits / 8);
  return bytes;
}

Bytes operator+(Bytes low, const Bytes &high) {
  llvm::append_range(low, high);
  return low;
}

Bytes partOf(const Bytes &bytes, size_t first, size_t count) {
  return llvm::ArrayRef(bytes).slice(first, count).vec();
}

Trial::Trial(const code::InstructionSet &set, const code::Form &form, unsigned seed)
    : set(set), form(form), mnemonic(form.mnemonic), random(seed), instruction{&form} {
  for (const auto &[field, value] : llvm::zip(form.fields, instruction.values)) {
    if (field.kind != code::Field::Kind::Register) {
      const auto [low, high] = field.bounds();
      const bool isOffset = !form.memory.empty();
      value =
          pick(std::max<int64_t>(low, isOffset ? -0x4000 : low) / field.scale, high / field.scale) *
          field.scale;
      continue;
    }
    do
      value = field.registers->byCode[pick(0, std::ssize(field.registers->byCode) - 1)];
    while (value == code::kNoRegister);
  }
  tieSharedFields(instruction);
  static const Bytes kNoise = Trial::randomBytes(kMemoryBytes);
  start.memory = kNoise;
  for (const code::Register &one : set.registers)
    start.registers.push_back(!one.parts.empty() ? Bytes()
                              : one.bits > 32    ? randomBytes(one.bits / 8)
                                                 : bytesOf({startOf(one.name)}, 32));
  expected = start;
  cascade = randomBytes(64);
}

uint32_t Trial::startOf(llvm::StringRef name) {
  const llvm::StringRef kind = name.rtrim("0123456789");
  if (kind == "p" || name == "sp")
    return pick(0x6C000, 0x74000);
  if (kind == "m" || kind == "dj")
    return pick(-999, 999) & 0xFFFFF;
  if (kind == "dn" || kind == "dc")
    return pick(0, 1);
  if (name == "crRnd")
    return std::array{0, 1, 2, 3, 8, 9, 10, 11, 12, 13}[pick(0, 9)];
  if (name == "crSat")
    return std::array{0, 1, 3}[pick(0, 2)];
  if (name == "lc" || name.ends_with("_of") || name.ends_with("_uf"))
    return 0;
  if (kind == "s")
    return pick(0, 12);
  if (name.ends_with("CDEn"))
    return pick(0, 3) != 0;
  return name == "le" ? 0xFFFFF
         : name.starts_with("cr") || name.starts_with("sr") || name.contains("Sign")
             ? pick(0, 1)
             : random() & llvm::maxUIntN(set.registers[set.registerNamed(name)].bits);
}

Bytes Trial::randomBytes(size_t count) {
  Bytes bytes(count);
  for (size_t i = 0; i < count; i += 8) {
    const uint64_t bits = random();
    std::memcpy(&bytes[i], &bits, std::min<size_t>(8, count - i));
  }
  return bytes;
}

Bytes Trial::smallFloats(size_t count, int bits) {
  Lanes lanes;
  while (lanes.size() < count)
    lanes.push_back(std::bit_cast<uint32_t>(static_cast<float>(pick(-30, 30))) >> (32 - bits));
  return bytesOf(lanes, bits);
}

llvm::StringRef Trial::resolve(llvm::StringRef names) const {
  const auto isUsed = [&](llvm::StringRef name) {
    const auto isNamed = [&](const code::Access &access) { return access.name == name; };
    return form.fieldNamed(name) >= 0 || llvm::any_of(form.reads, isNamed) ||
           llvm::any_of(form.writes, isNamed);
  };
  if (names.starts_with("="))
    return names;
  for (const llvm::StringRef name : llvm::split(names, '|'))
    if (isUsed(name))
      return name;
  return "";
}

code::RegisterId Trial::idOf(llvm::StringRef name) const {
  if (const int field = form.fieldNamed(name); field >= 0)
    return form.fields[field].kind == code::Field::Kind::Register ? instruction.values[field]
                                                                  : code::kNoRegister;
  if (name.starts_with("ptr."))
    return set.partsOf(idOf("ptr"), name == "ptr.lf" ? code::Access::Part::FifoBuffer
                                                     : code::Access::Part::FifoPosition)[0];
  return set.registerNamed(name.ltrim('='));
}

std::string Trial::registerOf(llvm::StringRef names) const {
  return set.registers[idOf(resolve(names))].name.str();
}

Bytes Trial::read(code::RegisterId id) const {
  Bytes bytes = start.registers[id];
  for (const code::RegisterId part : set.registers[id].parts)
    llvm::append_range(bytes, read(part));
  return bytes;
}

Bytes Trial::get(llvm::StringRef names) const {
  const llvm::StringRef name = resolve(names);
  if (name.empty())
    return Bytes(4);
  const code::RegisterId id = idOf(name);
  return id == code::kNoRegister ? bytesOf({instruction.valueOf(name)}, 32) : read(id);
}

Bytes Trial::load(uint32_t address, size_t bytes) const {
  return partOf(start.memory, address - kMemoryBase, bytes);
}

llvm::ArrayRef<uint8_t> Trial::write(State &state, code::RegisterId id,
                                     llvm::ArrayRef<uint8_t> bytes) {
  for (const code::RegisterId part : set.registers[id].parts)
    bytes = write(state, part, bytes);
  Bytes &own = state.registers[id];
  std::fill(llvm::copy(bytes.take_front(own.size()), own.begin()), own.end(), 0);
  if (own.size() == 4)
    own = bytesOf(
        {lanesOf(own, 32, false)[0] & int64_t(llvm::maxUIntN(widthOf(set.registers[id])))}, 32);
  return bytes.drop_front(std::min(own.size(), bytes.size()));
}

void Trial::write(State &state, llvm::StringRef names, const Bytes &bytes) {
  if (const llvm::StringRef name = resolve(names); !name.empty())
    (void)write(state, idOf(name), bytes);
}

void Trial::give(llvm::StringRef names, const Bytes &bytes) {
  if (const llvm::StringRef name = resolve(names);
      !name.empty() && idOf(name) == code::kNoRegister) {
    instruction.values[form.fieldNamed(name)] = lanesOf(bytes, 32, true)[0];
    return;
  }
  write(start, names, bytes);
  write(expected, names, bytes);
}

void Trial::giveMemory(uint32_t address, const Bytes &bytes) {
  llvm::copy(bytes, &start.memory[address - kMemoryBase]);
  expectMemory(address, bytes);
}

void Trial::expectMemory(uint32_t address, const Bytes &bytes) {
  llvm::copy(bytes, &expected.memory[address - kMemoryBase]);
}

// The instruction and its delay slots lead to `event 0`, and the target of a jump to `event 1`.
Bytes Trial::program() const {
  static std::map<Arch, std::array<Bytes, 2>> tails;
  if (!tails.contains(set.arch))
    tails[set.arch] = {
        cantFail(code::assemble(&set, "nop\nnop\nnop\nnop\nnop\nevent #0\ndone")).text,
        cantFail(code::assemble(&set, "event #1\ndone")).text};
  const auto holdsItAlone = [&](const code::BundleLayout &layout) {
    return layout.places.size() == 1 && layout.places[0].slot == form.slot;
  };
  Bytes text;
  code::encode({&*llvm::find_if(set.layouts, holdsItAlone), {instruction}}, text);
  text = text + tails[set.arch][0];
  text.resize(kJumpTarget);
  return text + tails[set.arch][1];
}

std::string Trial::differences() {
  LoneServices services(*this, program(), start.memory);
  const std::unique_ptr<sim::CoreProgram> core = cantFail(machineLoader()(services));
  static std::map<Arch, llvm::StringMap<code::RegisterId>> leaves;
  auto &leafNamed = leaves[set.arch];
  if (leafNamed.empty())
    for (const auto &[id, one] : llvm::enumerate(set.registers))
      if (one.parts.empty())
        leafNamed[one.text] = id;
  std::vector<std::pair<code::RegisterId, llvm::MutableArrayRef<uint8_t>>> registers;
  for (const sim::CoreRegister &one : core->namedRegisters())
    if (const auto found = leafNamed.find(one.name); found != leafNamed.end()) {
      registers.emplace_back(found->second, one.bytes);
      std::memcpy(one.bytes.data(), start.registers[found->second].data(), one.bytes.size());
    }

  std::string text = core->resume() == sim::CoreProgram::State::Done ? "" : "\nit never ends";
  for (const auto &[id, bytes] : registers)
    if (!bytes.equals(expected.registers[id]))
      text += llvm::formatv("\n{0} is {1}, not {2}", set.registers[id].name, llvm::toHex(bytes),
                            llvm::toHex(expected.registers[id]));
  if (services.data != expected.memory)
    text += "\nmemory differs";
  if (mnemonic != "done")
    deeds.push_back(jumps ? "event 1" : "event 0");
  if (services.deeds != deeds)
    text += "\nit does " + llvm::join(services.deeds, ", ") + ", not " + llvm::join(deeds, ", ");
  return text.empty() ? "" : code::textOf(set, instruction) + text;
}

} // namespace tessera::machine::trial
