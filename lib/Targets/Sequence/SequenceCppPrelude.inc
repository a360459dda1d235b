// What generated functions build their streams with. The integer ops go in place of INTEGER_OPS.
R"(#ifndef TESSERA_TXN_STREAM_2
#define TESSERA_TXN_STREAM_2
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

namespace tessera_txn::v2 {
// An instruction stream under construction. Integers travel zero-extended to 64 bits.
class Stream {
public:
  explicit Stream(std::initializer_list<uint32_t> header) : words(header) {}

  void append(std::initializer_list<uint32_t> instruction) {
    last = words.size();
    words.insert(words.end(), instruction);
    ++words[2];
  }
  // Adds to a word of the last instruction, and carries into the next.
  void add(size_t index, uint64_t amount) {
    uint64_t sum = words[last + index] + amount;
    words[last + index] = static_cast<uint32_t>(sum);
    if (sum >> 32)
      words[last + index + 1] += static_cast<uint32_t>(sum >> 32);
  }
  bool require(bool condition) { return ok = ok && condition; }
  std::optional<std::vector<uint32_t>> finish() {
    words[3] = static_cast<uint32_t>(4 * words.size());
    return ok ? std::make_optional(std::move(words)) : std::nullopt;
  }

  // A wait for the id is `poll`, with an address and a mask in these two of its words.
  uint64_t takeId(int tile, uint64_t first, uint64_t end, bool avoidsLive,
                  std::initializer_list<uint32_t> poll, size_t addressWord, size_t maskWord) {
    std::optional<DescriptorPool::Grant> grant = pool.take(tile, first, end, avoidsLive);
    if (!require(grant.has_value()))
      return first;
    if (grant->mask) {
      append(poll);
      add(addressWord, grant->channel);
      add(maskWord, grant->mask);
    }
    return grant->id;
  }
  void returnId(int tile, uint64_t id, bool isChained) {
    require(pool.giveBack(tile, id, isChained));
  }
  DescriptorPool pool;

  static uint64_t cut(uint64_t value, unsigned bits) { return value << (64 - bits) >> (64 - bits); }
  static int64_t withSign(uint64_t value, unsigned bits) {
    return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
  }
  uint64_t trips(uint64_t first, uint64_t end, uint64_t step, unsigned bits, bool isSigned) {
    if (!require(isSigned ? withSign(step, bits) > 0 : step > 0))
      return 0;
    bool runs = isSigned ? withSign(first, bits) < withSign(end, bits) : first < end;
    return runs ? (cut(end - first, bits) - 1) / step + 1 : 0;
  }

INTEGER_OPS
private:
  std::vector<uint32_t> words;
  size_t last = 0;
  bool ok = true;
};
} // namespace tessera_txn::v2
#endif
)"
