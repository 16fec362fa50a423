// Checks a `match`.

#include "languages/sbl/check/body_checker.h"

namespace gfc::sbl {
namespace {

/// Takes the patterns of a match in order, and finds those that are repeated or missing.
class PatternChecker {
 public:
  /// The subject's type is absent if it has an error.
  PatternChecker(BodyChecker& body, std::optional<Type> subject) : body_(body), type_(subject), is_sound_(subject) {}

  /// Absent for `_`.
  std::optional<typed::Expression> check(const syntax::Expression& written) {
    if (wildcard_) return repeated(written.span, *wildcard_);
    if (const auto* name = written.as<syntax::Name>(); name != nullptr && name->name.text() == "_") {
      wildcard_ = written.span;
      return std::nullopt;
    }
    typed::Expression pattern = check_value(body_, written, type_);
    const std::optional<Operand> value = require_constant(body_, pattern, written.span, "a pattern");
    is_sound_ = is_sound_ && value;
    if (!value) return error_with(std::move(pattern));
    const auto [first, is_new] = seen_.emplace(value->bits, written.span);
    return is_new ? std::move(pattern) : repeated(written.span, first->second);
  }

  void check_exhaustive(Span keyword, bool may_be_an_heirs_state) {
    if (wildcard_ || !is_sound_) return;
    const ir::TypeInfo& type = body_.program.tables.types[*type_];
    std::vector<std::string> missing;
    for (std::uint32_t i = 0; i < type.names.size() && missing.size() < most_named; ++i) {
      if (!seen_.contains(i)) missing.push_back(formatted("`{}`", type.names[i]));
    }
    if (seen_.size() + missing.size() < type.names.size()) missing.emplace_back("more");
    if (may_be_an_heirs_state) {
      body_.report(codes::sbl::not_exhaustive, keyword,
                   "this monster may be an heir with more states, so the `match` needs an arm `_ => …`");
    } else if (*type_ == Type::integer) {
      body_.report(codes::sbl::not_exhaustive, keyword,
                   "a `match` on an int needs an arm `_ => …` for the other values");
    } else if (!missing.empty()) {
      body_.report(codes::sbl::not_exhaustive, keyword, "this `match` has no arm for {}; add one, or `_ => …`",
                   listed(missing, "and"));
    }
  }

 private:
  typed::Expression repeated(Span pattern, Span earlier) {
    body_.report(codes::sbl::duplicate, pattern, "this arm can never be taken")
        .relate(earlier, "this one comes first and matches the same");
    return error_with();
  }

  static constexpr std::size_t most_named = 5;

  BodyChecker& body_;
  std::optional<Type> type_;
  bool is_sound_;
  std::optional<Span> wildcard_;
  std::map<std::uint32_t, Span> seen_;
};

}  // namespace

typed::Match check_match(BodyChecker& body, const syntax::Match& match, Span keyword) {
  typed::Expression subject = check_value(body, *match.subject);
  if (!subject.is_error() && subject.type != Type::integer &&
      body.program.tables.types[subject.type].kind != SBL_ENUM) {
    body.report(codes::sbl::wrong_type, match.subject->span, "`match` takes an int or an enum, but this is {}",
                body.program.describe(subject.type));
    subject = error_with(std::move(subject));
  }
  PatternChecker patterns(body, type_of(subject));
  typed::Match result{Box(std::move(subject))};
  for (const syntax::Case& arm : match.arms) {
    typed::Match::Case& checked = result.cases.emplace_back();
    for (const syntax::Expression& head : arm.heads) {
      std::optional<typed::Expression> pattern = patterns.check(head);
      if (pattern) checked.patterns.push_back(std::move(*pattern));
      checked.has_wildcard = checked.has_wildcard || !pattern;
    }
  }
  const auto heirs = body.program.tables.states_of_heirs.find(result.subject->type);
  const bool may_be_an_heirs = heirs != body.program.tables.states_of_heirs.end() && body.test() == nullptr &&
                               result.subject->as<typed::Access>() != nullptr &&
                               heirs->second > body.program.tables.types[heirs->first].names.size();
  patterns.check_exhaustive(keyword, may_be_an_heirs);
  for (std::size_t i = 0; i < match.arms.size(); ++i) result.cases[i].body = check_block(body, match.arms[i].body);
  return result;
}

}  // namespace gfc::sbl
