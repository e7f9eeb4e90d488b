#include "analysis/values/solver.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/FormatVariadic.h>

#include <z3.h>

#include <bit>
#include <mutex>

namespace cutidy::analysis {
namespace {

using llvm::formatv;

constexpr int widestShift = 62;

std::string numeral(std::int64_t number) {
  const std::string digits = std::to_string(number);
  return number < 0 ? "(- " + digits.substr(1) + ")" : digits;
}

std::string powerOfTwo(unsigned exponent) {
  return std::to_string(std::uint64_t{1} << exponent);
}

/// `value & mask` as a sum with one term for each run of ones. Z3 is much quicker with division by
/// constants than with integers that are turned into bits.
std::string masked(const std::string &value, std::int64_t mask) {
  auto bits = static_cast<std::uint64_t>(mask);
  if (mask < 0)
    return formatv("(- {0} {1})", value, masked(value, static_cast<std::int64_t>(~bits)));
  std::string sum = "(+ 0 0";
  while (bits != 0) {
    const auto low = static_cast<unsigned>(std::countr_zero(bits));
    const auto length = static_cast<unsigned>(std::countr_one(bits >> low));
    sum += formatv(" (* {1} (mod (div {0} {1}) {2}))", value, powerOfTwo(low), powerOfTwo(length));
    bits &= ~(((std::uint64_t{1} << length) - 1) << low);
  }
  return sum + ")";
}

/// Writes a question in SMT-LIB. Symbols are numbered as they are met, so the same question from
/// two analyses has the same text.
class Question {
public:
  explicit Question(const Symbols &symbols) : symbols_(symbols) {}

  void require(const Constraint &constraint) {
    const std::string inside = within(term(constraint.value), constraint.range);
    text_ += formatv(constraint.isOutside ? "(assert (not {0}))" : "(assert {0})", inside);
  }

  void want(const Polynomial &value, std::size_t index) {
    const std::string defined = term(value);
    text_ += formatv("(declare-const w{0} Int)(assert (= w{0} {1}))", index, defined);
  }

  [[nodiscard]] const std::string &text() const { return text_; }

private:
  static std::string within(const std::string &value, Range range) {
    return formatv("(<= {0} {1} {2})", numeral(range.low), value, numeral(range.high));
  }

  std::string term(const Polynomial &value) {
    std::string sum = "(+ 0 " + numeral(value.constantTerm());
    for (const Polynomial::Term &part : value.terms()) {
      sum += " (* " + numeral(part.coefficient);
      for (const Symbol factor : part.factors())
        sum += " " + variable(factor);
      sum += ")";
    }
    return sum + ")";
  }

  std::string variable(Symbol symbol) {
    const auto [known, isNew] = numbers_.try_emplace(symbol, numbers_.size());
    std::string name = "s" + std::to_string(known->second);
    if (!isNew)
      return name;
    const SymbolInfo &info = symbols_[symbol];
    text_ += formatv("(declare-const {0} Int)(assert {1})", name,
                     within(name, info.bounds.meet(info.representable)));
    if (isComputed(info)) {
      const std::string defined = definition(info);
      text_ += formatv("(assert (= {0} {1}))", name, defined);
    }
    return name;
  }

  /// 2 to the power of `exponent`.
  std::string scale(const Polynomial &exponent) {
    if (const auto fixed = exponent.constant(); fixed && *fixed >= 0 && *fixed <= widestShift)
      return powerOfTwo(*fixed);
    require({exponent, {0, widestShift}});
    const std::string shift = term(exponent);
    std::string choice = "1";
    for (int bits = 1; bits <= widestShift; ++bits)
      choice = formatv("(ite (= {0} {1}) {2} {3})", shift, bits, powerOfTwo(bits), choice);
    return choice;
  }

  /// `n & (n - 1)`, which is how code tests for a power of two.
  static std::string withoutLowestBit(const std::string &number) {
    std::string lowest = number;
    for (int bit = widestShift - 1; bit >= 0; --bit)
      lowest = formatv("(ite (= (mod {0} {1}) 0) {2} {3})", number, powerOfTwo(bit + 1), lowest,
                       powerOfTwo(bit));
    return formatv("(- {0} {1})", number, lowest);
  }

  /// C rounds a quotient toward zero. SMT-LIB does so only if the dividend is not negative.
  std::string truncating(const char *operation, const SymbolInfo &info) {
    require({.value = info.right, .range = Range::exactly(0), .isOutside = true});
    return formatv("(ite (>= {1} 0) ({0} {1} {2}) (- ({0} (- {1}) {2})))", operation,
                   term(info.left), term(info.right));
  }

  std::string definition(const SymbolInfo &info) {
    const std::string left = term(info.left);
    const std::string right = term(info.right);
    const auto common = [&] { return masked(left, info.right.constantTerm()); };
    switch (info.definition) {
    case Definition::Positive:
      return formatv("(ite (> {0} 0) 1 0)", left);
    case Definition::Zero:
      return formatv("(ite (= {0} 0) 1 0)", left);
    case Definition::Divide:
      return truncating("div", info);
    case Definition::Remainder:
      return truncating("mod", info);
    case Definition::ShiftLeft:
      return formatv("(* {0} {1})", left, scale(info.right));
    case Definition::ShiftRight:
      return formatv("(div {0} {1})", left, scale(info.right));
    case Definition::And:
      return info.right.isConstant() ? common() : withoutLowestBit(left);
    case Definition::Or:
      return formatv("(- (+ {0} {1}) {2})", left, right, common());
    case Definition::Xor:
      return formatv("(- (+ {0} {1}) (* 2 {2}))", left, right, common());
    case Definition::Minimum:
      return formatv("(ite (< {0} {1}) {0} {1})", left, right);
    default:
      return formatv("(ite (> {0} {1}) {0} {1})", left, right);
    }
  }

  const Symbols &symbols_;
  llvm::DenseMap<Symbol, std::size_t> numbers_;
  std::string text_;
};

/// Z3 at work on one question. Each question has a context of its own, since what a context has
/// seen before changes how many steps Z3 takes.
class Search {
public:
  Search(const std::string &question, std::size_t wanted) : values_(wanted) {
    constexpr unsigned mostSteps = 200'000;
    Z3_config config = Z3_mk_config();
    z3_ = Z3_mk_context(config);
    Z3_del_config(config);
    // By default Z3 ends the process on an error, and running out of steps can count as one.
    Z3_set_error_handler(z3_, nullptr);
    solver_ = Z3_mk_simple_solver(z3_);
    Z3_solver_inc_ref(z3_, solver_);
    Z3_params limits = Z3_mk_params(z3_);
    Z3_params_inc_ref(z3_, limits);
    Z3_params_set_uint(z3_, limits, Z3_mk_string_symbol(z3_, "rlimit"), mostSteps);
    Z3_solver_set_params(z3_, solver_, limits);
    Z3_params_dec_ref(z3_, limits);
    Z3_solver_from_string(z3_, solver_, question.c_str());
  }
  Search(const Search &) = delete;
  Search &operator=(const Search &) = delete;
  ~Search() {
    Z3_solver_dec_ref(z3_, solver_);
    Z3_del_context(z3_);
  }

  Solution run() {
    const Z3_lbool outcome = Z3_get_error_code(z3_) == Z3_OK ? check() : Z3_L_UNDEF;
    if (outcome != Z3_L_TRUE)
      return {outcome == Z3_L_FALSE ? Solution::Kind::Impossible : Solution::Kind::TooHard};
    for (std::size_t index = 0; index < values_.size(); ++index) {
      simplify(index);
      confine(index, Range::exactly(values_[index]));
    }
    return {Solution::Kind::Found, values_};
  }

private:
  Z3_ast wanted(std::size_t index) {
    return Z3_mk_const(z3_, Z3_mk_string_symbol(z3_, ("w" + std::to_string(index)).c_str()),
                       Z3_mk_int_sort(z3_));
  }

  void confine(std::size_t index, Range range) {
    const auto number = [&](std::int64_t n) { return Z3_mk_int64(z3_, n, Z3_mk_int_sort(z3_)); };
    Z3_solver_assert(z3_, solver_, Z3_mk_ge(z3_, wanted(index), number(range.low)));
    Z3_solver_assert(z3_, solver_, Z3_mk_le(z3_, wanted(index), number(range.high)));
  }

  /// Also keeps the solution, if there is one, in `values_`.
  Z3_lbool check() {
    const Z3_lbool outcome = Z3_solver_check(z3_, solver_);
    if (outcome != Z3_L_TRUE)
      return outcome;
    Z3_model model = Z3_solver_get_model(z3_, solver_);
    Z3_model_inc_ref(z3_, model);
    for (std::size_t index = 0; index < values_.size(); ++index)
      if (Z3_ast value = nullptr; Z3_model_eval(z3_, model, wanted(index), true, &value))
        Z3_get_numeral_int64(z3_, value, &values_[index]);
    Z3_model_dec_ref(z3_, model);
    return outcome;
  }

  /// Moves to a solution in which the wanted value lies in `range`, if Z3 finds one.
  bool moveInto(std::size_t index, Range range) {
    if (range.contains(values_[index]))
      return true;
    Z3_solver_push(z3_, solver_);
    confine(index, range);
    const bool isFound = check() == Z3_L_TRUE;
    Z3_solver_pop(z3_, solver_, 1);
    return isFound;
  }

  void simplify(std::size_t index) {
    if (moveInto(index, Range::exactly(1)))
      return;
    if (moveInto(index, Range::atLeast(2))) {
      for (std::int64_t low = 2; low < values_[index];)
        if (const std::int64_t middle = low + (values_[index] - low - 1) / 2;
            !moveInto(index, {low, middle}))
          low = middle + 1;
      return;
    }
    for (std::int64_t high = 0; high > values_[index];)
      if (const std::int64_t middle = high + (values_[index] + 1 - high) / 2;
          !moveInto(index, {middle, high}))
        high = middle - 1;
  }

  Z3_context z3_ = nullptr;
  Z3_solver solver_ = nullptr;
  std::vector<std::int64_t> values_;
};

} // namespace

bool isComputed(const SymbolInfo &symbol) {
  switch (symbol.definition) {
  case Definition::And:
    return symbol.right.isConstant() || symbol.left - symbol.right == 1;
  case Definition::Or:
    return symbol.right.isConstant();
  case Definition::Xor:
    // A negative constant here stands for a huge unsigned one, as in `at == std::string::npos`.
    return symbol.right.constant().value_or(-1) >= 0 && symbol.left.constant().value_or(0) >= 0;
  default:
    return symbol.definition >= Definition::Positive;
  }
}

Solution solve(const Symbols &symbols, llvm::ArrayRef<Constraint> constraints,
               llvm::ArrayRef<Polynomial> wanted) {
  Question question(symbols);
  for (const Constraint &constraint : constraints)
    question.require(constraint);
  for (const auto [index, value] : llvm::enumerate(wanted))
    question.want(value, index);

  static std::mutex mutex;
  static llvm::StringMap<Solution> answers;
  const std::scoped_lock lock(mutex);
  const auto [answer, isNew] = answers.try_emplace(question.text());
  if (isNew)
    answer->second = Search(question.text(), wanted.size()).run();
  return answer->second;
}

} // namespace cutidy::analysis
