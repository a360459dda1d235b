#include "InstructionParser.h"

#include "Mistake.h"
#include "Syntax.h"

#include "llvm/ADT/SetVector.h"

#include <set>

using namespace llvm;

namespace tessera::code {
namespace {

bool isWordPart(char c) { return isAlnum(c) || c == '_' || c == ':'; }

/// "r0 to r31", "lc": each run of registers that differ only in their number.
std::vector<std::string> describeRegisters(const InstructionSet &set, const RegisterClass &choice) {
  std::set<RegisterId> ids(choice.byCode.begin(), choice.byCode.end());
  ids.erase(kNoRegister);
  auto stem = [&](RegisterId id) { return set.registers[id].name.take_until(isDigit); };
  std::vector<std::string> runs;
  for (auto first = ids.begin(); first != ids.end();) {
    const auto end =
        std::find_if(first, ids.end(), [&](RegisterId id) { return stem(id) != stem(*first); });
    runs.push_back(set.registers[*first].text);
    if (std::next(first) != end)
      runs.back() += " to " + set.registers[*std::prev(end)].text;
    first = end;
  }
  return runs;
}

/// What the forms that came furthest wanted there.
struct Expectations {
  const char *at = nullptr;
  SetVector<const RegisterClass *> registers;
  std::set<std::string> others;

  bool reach(StringRef where) {
    if (!at || where.begin() > at)
      *this = {where.begin()};
    return where.begin() == at;
  }
};

class FormMatcher {
public:
  FormMatcher(const InstructionSet &set, const Form &form, StringRef operands, SymbolLookUp lookUp,
              Expectations &expected)
      : instruction{&form}, set(set), form(form), rest(operands), lookUp(lookUp),
        expected(expected), syntax(form.syntax.drop_front(form.mnemonic.size())) {}

  /// An error is one in an expression, which no other form would cure.
  Expected<bool> match() {
    while (true) {
      syntax = syntax.ltrim();
      rest = rest.ltrim();
      if (syntax.empty())
        return rest.empty() || expect(rest, "the end of the instruction");
      const std::optional<Placeholder> place = takePlaceholder(form, syntax);
      Expected<bool> matched = !place                                ? literal()
                               : form.fields[place->field].registers ? registerOf(*place)
                                                                     : immediate(place->field);
      if (!matched || !*matched)
        return matched;
    }
  }

  Instruction instruction;

private:
  bool expect(StringRef where, std::string what) {
    if (expected.reach(where))
      expected.others.insert(std::move(what));
    return false;
  }

  bool literal() {
    const bool isWord = isWordPart(syntax.front());
    const StringRef wanted = isWord ? syntax.take_while(isWordPart) : syntax.take_front();
    const StringRef found = isWord ? rest.take_while(isWordPart) : rest.take_front();
    if (!found.equals_insensitive(wanted))
      return expect(rest, ("'" + wanted + "'").str());
    syntax = syntax.drop_front(wanted.size());
    rest = rest.drop_front(found.size());
    return true;
  }

  /// The value that a field has already, from itself or from another in the same bits.
  std::optional<int32_t> boundValue(int field) const {
    for (int other : bound)
      if (form.fields[other].ranges[0].low == form.fields[field].ranges[0].low)
        return instruction.values[other];
    return std::nullopt;
  }

  bool registerOf(Placeholder place) {
    const StringRef word = rest.take_while(isWordPart);
    std::optional<int32_t> id = boundValue(place.field);
    if (id) {
      const std::string &wanted = set.registers[set.partsOf(*id, place.part).front()].text;
      if (!word.equals_insensitive(wanted))
        return expect(rest, wanted + ", which an earlier operand fixes");
    } else {
      const RegisterClass *choice = form.fields[place.field].registers;
      const auto found = find_if(choice->byCode, [&](RegisterId one) {
        return one != kNoRegister && word.equals_insensitive(set.registers[one].text);
      });
      if (found == choice->byCode.end()) {
        if (expected.reach(rest))
          expected.registers.insert(choice);
        return false;
      }
      id = *found;
    }
    instruction.values[place.field] = *id;
    bound.push_back(place.field);
    rest = rest.drop_front(word.size());
    return true;
  }

  Expected<bool> immediate(int index) {
    const Field &field = form.fields[index];
    const StringRef text = rest.take_until([](char c) { return c == ',' || c == ']'; });
    Expected<Value> given = evaluate(text, lookUp);
    if (!given)
      return given.takeError();
    const auto [least, written] = field.bounds();
    // A whole word may be written without its sign.
    const int64_t greatest = field.width() == kWordBits ? UINT32_MAX : written;
    const int64_t value = given->value_or(least);
    if (value < least || value > greatest || value % field.scale != 0)
      return expect(rest,
                    formatv("{0} from {1} to {2}, not {3}",
                            field.scale == 1 ? "a value" : "a multiple of " + itostr(field.scale),
                            least, greatest, value));
    instruction.values[index] = static_cast<int32_t>(value);
    rest = rest.drop_front(text.size());
    return true;
  }

  const InstructionSet &set;
  const Form &form;
  StringRef rest;
  SymbolLookUp lookUp;
  Expectations &expected;
  StringRef syntax;
  SmallVector<int, kMaxFields> bound;
};

Error unknownMnemonic(const InstructionSet &set, StringRef mnemonic) {
  constexpr unsigned kMaxEdits = 2;
  std::string hint;
  unsigned best = kMaxEdits + 1;
  for (const Form &form : set.forms)
    if (const unsigned edits = mnemonic.edit_distance_insensitive(form.mnemonic, true, kMaxEdits);
        edits < best) {
      best = edits;
      hint = formatv("; did you mean '{0}'?", form.mnemonic);
    }
  return mistake(mnemonic, "{0} has no instruction '{1}'{2}", nameOf(set.arch), mnemonic, hint);
}

} // namespace

Expected<Instruction> parseInstruction(const InstructionSet &set, StringRef text,
                                       SymbolLookUp lookUp) {
  const StringRef mnemonic = leadingName(text);
  if (mnemonic.empty())
    return mistake(text, "expected an instruction, a label or a directive");
  Expectations expected;
  for (const Form &form : set.forms) {
    if (!mnemonic.equals_insensitive(form.mnemonic))
      continue;
    FormMatcher matcher(set, form, text.drop_front(mnemonic.size()), lookUp, expected);
    Expected<bool> matched = matcher.match();
    if (!matched)
      return matched.takeError();
    if (*matched)
      return matcher.instruction;
  }
  if (!expected.at)
    return unknownMnemonic(set, mnemonic);
  std::vector<std::string> choices(expected.others.begin(), expected.others.end());
  for (const RegisterClass *choice : expected.registers)
    for (std::string &run : describeRegisters(set, *choice))
      if (!is_contained(choices, run))
        choices.push_back(std::move(run));
  return mistake({expected.at, 0}, "'{0}' expects {1}{2}", mnemonic,
                 choices.size() > 1 ? "one of: " : "", join(choices, ", "));
}

} // namespace tessera::code
