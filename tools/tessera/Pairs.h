#pragma once

#include "tessera/Program/Program.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/ParseInteger.h"

#include "llvm/Support/CommandLine.h"

namespace tessera {

/// For an llvm::cl option that counts something.
struct CountParser : llvm::cl::parser<unsigned> {
  using parser::parser;
  bool parse(llvm::cl::Option &option, llvm::StringRef, llvm::StringRef text, unsigned &value) {
    return !parseInteger(text, value) && option.error("'" + text + "' is not a count");
  }
};

/// Reads the KEY=VALUE pairs of one option.
template <typename Map>
llvm::Error parsePairs(const llvm::cl::list<std::string> &flag, Map &pairs) {
  for (const llvm::StringRef pair : flag) {
    const auto [keyText, valueText] = pair.split('=');
    typename Map::key_type key{};
    typename Map::mapped_type value{};
    bool valid = !valueText.empty();
    if constexpr (std::is_integral_v<decltype(key)>)
      valid &= !keyText.getAsInteger(10, key) && key < kMaxArguments;
    else
      key = keyText;
    if constexpr (std::is_integral_v<decltype(value)>)
      valid &= parseInteger(valueText, value);
    else
      value = valueText;
    if (!valid)
      return makeError("--{0} takes {1}, not '{2}'", flag.ArgStr, flag.ValueStr, pair);
    const size_t before = pairs.size();
    pairs.emplace(key, value);
    if (pairs.size() == before)
      return makeError("--{0} is given twice for {1}", flag.ArgStr, keyText);
  }
  return llvm::Error::success();
}

} // namespace tessera
