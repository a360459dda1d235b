#include "Expression.h"

#include "Mistake.h"
#include "tessera/Support/ParseInteger.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace llvm;

namespace tessera::code {
namespace {

struct BinaryOperator {
  StringLiteral text;
  int precedence;
  /// Gives nothing where there is no result in 64 bits.
  Value (*apply)(int64_t, int64_t);
};

bool canDivide(int64_t a, int64_t b) { return b != 0 && (a != INT64_MIN || b != -1); }

constexpr BinaryOperator kOperators[] = {
    {"|", 1, [](int64_t a, int64_t b) -> Value { return a | b; }},
    {"^", 2, [](int64_t a, int64_t b) -> Value { return a ^ b; }},
    {"&", 3, [](int64_t a, int64_t b) -> Value { return a & b; }},
    {"<<", 4,
     [](int64_t a, int64_t b) {
       return b < 0 || b > 62 ? Value() : checkedMul(a, int64_t{1} << b);
     }},
    {">>", 4, [](int64_t a, int64_t b) { return b < 0 || b > 63 ? Value() : a >> b; }},
    {"+", 5, checkedAdd<int64_t>},
    {"-", 5, checkedSub<int64_t>},
    {"*", 6, checkedMul<int64_t>},
    {"/", 6, [](int64_t a, int64_t b) { return canDivide(a, b) ? a / b : Value(); }},
    {"%", 6, [](int64_t a, int64_t b) { return canDivide(a, b) ? a % b : Value(); }},
};

class Evaluator {
public:
  Evaluator(StringRef text, SymbolLookUp lookUp) : rest(text), lookUp(lookUp) {}

  Expected<Value> all() {
    Expected<Value> value = binary(0, 0);
    if (value && !rest.empty())
      return mistake(rest, "expected an operator or the end of the expression");
    return value;
  }

private:
  static constexpr int kMaxDepth = 64;

  Expected<Value> binary(int above, int depth) {
    Expected<Value> left = unary(depth);
    while (left) {
      const StringRef where = rest = rest.ltrim();
      const BinaryOperator *op = find_if(
          kOperators, [&](const BinaryOperator &one) { return rest.starts_with(one.text); });
      if (op == std::end(kOperators) || op->precedence <= above)
        break;
      rest = rest.drop_front(op->text.size());
      Expected<Value> right = binary(op->precedence, depth);
      if (!right)
        return right;
      const Value a = *left;
      const Value b = *right;
      *left = a && b ? op->apply(*a, *b) : Value();
      if (a && b && !*left)
        return mistake(where, "{0} {1} {2} has no value in 64 bits", *a, op->text, *b);
    }
    return left;
  }

  Expected<Value> unary(int depth) {
    const StringRef where = rest = rest.ltrim();
    if (depth > kMaxDepth)
      return mistake(where, "the expression is nested more than {0} deep", kMaxDepth);
    if (rest.consume_front("(")) {
      Expected<Value> value = binary(0, depth + 1);
      if (value && !rest.consume_front(")"))
        return mistake(rest, "expected ')'");
      return value;
    }
    if (rest.consume_front("-") || rest.consume_front("~") || rest.consume_front("+")) {
      Expected<Value> operand = unary(depth + 1);
      if (!operand)
        return operand;
      const Value value = *operand;
      if (!value || where.front() == '+')
        return value;
      return static_cast<int64_t>(~static_cast<uint64_t>(*value) + (where.front() == '-'));
    }
    if (const StringRef name = leadingName(rest); !name.empty()) {
      rest = rest.drop_front(name.size());
      return lookUp(name);
    }
    const StringRef digits = rest.take_while(isAlnum);
    uint64_t value = 0;
    if (!parseInteger(digits, value))
      return mistake(where, "expected a symbol, or a number of at most 64 bits");
    if (value > 7 && digits[0] == '0' && isDigit(digits[1]))
      return mistake(where, "other assemblers read '{0}' as octal; leave out its leading zeros",
                     digits);
    rest = rest.drop_front(digits.size());
    return static_cast<int64_t>(value);
  }

  StringRef rest;
  SymbolLookUp lookUp;
};

} // namespace

StringRef leadingName(StringRef text) {
  if (!text.empty() && isDigit(text.front()))
    return text.take_front(0);
  return text.take_while([](char c) { return isAlnum(c) || c == '_' || c == '.' || c == '$'; });
}

Expected<Value> evaluate(StringRef text, SymbolLookUp lookUp) {
  return Evaluator(text, lookUp).all();
}

} // namespace tessera::code
