#include "testing/assertions.h"

#include <algorithm>

#include "testing/json_path.h"

namespace gfc::testing {
namespace {

using Relation = Expectation::Relation;

/// Three decimals are enough to write, and a large number may have been through a 32-bit float.
constexpr double absolute_tolerance = 1e-3;
constexpr double relative_tolerance = 1e-6;

/// Keys may come in any order.
bool is_equal(const Json& left, const Json& right) {
  if (left.is_array() && right.is_array()) return std::ranges::equal(left, right, is_equal);
  if (!left.is_object() || !right.is_object()) return left == right;
  return left.size() == right.size() && std::ranges::all_of(left.items(), [&](const auto& item) {
           return right.contains(item.key()) && is_equal(item.value(), right[item.key()]);
         });
}

bool is_near(const Json& found, const Json& wanted) {
  if (found.is_array() && wanted.is_array()) return std::ranges::equal(found, wanted, is_near);
  if (!found.is_number() || !wanted.is_number()) return false;
  const double target = wanted.get<double>();
  return std::abs(found.get<double>() - target) <= std::max(absolute_tolerance, relative_tolerance * std::abs(target));
}

/// Null counts as of any kind. Values of different kinds fail whatever the relation, or else `x != "650"` would hold
/// whatever the number is.
bool is_same_kind(const Json& found, const Json& wanted) {
  return found.is_null() || wanted.is_null() || std::string_view(found.type_name()) == wanted.type_name();
}

struct Verdict {
  bool holds;
  /// What goes before the wanted value in a sentence.
  std::string_view words;
};

Verdict compare(const Json& found, Relation relation, const Json& wanted) {
  switch (relation) {
    case Relation::unequal: return {is_same_kind(found, wanted) && !is_equal(found, wanted), "other than "};
    case Relation::less: return {found.is_number() && found < wanted, "less than "};
    case Relation::at_most: return {found.is_number() && found <= wanted, "at most "};
    case Relation::greater: return {found.is_number() && found > wanted, "greater than "};
    case Relation::at_least: return {found.is_number() && found >= wanted, "at least "};
    case Relation::near: return {is_near(found, wanted), "nearly "};
    default: return {is_equal(found, wanted), ""};
  }
}

/// Judges what an expectation's path has found.
class Assertion {
 public:
  Assertion(const Expectation& expectation, Diagnostics& diagnostics)
      : expectation_(expectation),
        diagnostics_(diagnostics),
        wanted_(parse_json(expectation.value).value()),
        path_(excerpt(expectation.path_span.text())) {}

  void check(const Selection& found) {
    if (expectation_.relation == Relation::contains || is_negated()) {
      check_containment(found.value);
    } else if (found.is_gathered && !wanted_.is_array()) {
      check_each(found.value);
    } else if (const auto [holds, words] = compare(found.value, expectation_.relation, wanted_); !holds) {
      fail("expected `{}` to be {}{}, but it is {}", path_, words, json_excerpt(wanted_), described(found.value));
    }
  }

 private:
  bool is_negated() const { return expectation_.relation == Relation::lacks; }

  template <typename... Arguments>
  Diagnostic& fail(fmt::format_string<const Arguments&...> message, const Arguments&... arguments) {
    return diagnostics_.report(codes::failed_expectation, expectation_.claim, message, arguments...);
  }

  Diagnostic& fail_containment(const std::string& reason) {
    return fail("expected `{}` {}to contain {}, but {}", path_, is_negated() ? "not " : "", json_excerpt(wanted_),
                reason);
  }

  std::string described(const Json& found) const {
    return json_excerpt(found) +
           (is_same_kind(found, wanted_) ? "" : formatted(", which is not {}", with_article(wanted_.type_name())));
  }

  void check_each(const Json& values) {
    if (values.empty()) {
      fail("`{0}` finds nothing to compare; to expect that, write `{0} == []`", path_);
      return;
    }
    const auto holds = [&](const Json& value) { return compare(value, expectation_.relation, wanted_).holds; };
    const auto wrong = std::ranges::find_if_not(values, holds);
    if (wrong == values.end()) return;
    Diagnostic& diagnostic = fail("expected each of `{}` to be {}{}, but number {} of {} is {}", path_,
                                  compare(*wrong, expectation_.relation, wanted_).words, json_excerpt(wanted_),
                                  wrong - values.begin() + 1, values.size(), described(*wrong));
    if (expectation_.relation == Relation::equal && std::ranges::any_of(values, holds))
      diagnostic.message += "; to ask for at least one, write `contains`";
  }

  void check_containment(const Json& found) {
    if (found.is_array()) {
      check_list(found);
    } else if (!found.is_string()) {
      fail_containment(formatted("it is {}, which is neither a list nor a string", json_excerpt(found)));
    } else if (!wanted_.is_string() || wanted_.get_ref<const std::string&>().empty()) {
      fail("`{}` is a string, so look in it for a string that is not empty", path_);
    } else if (const bool has_it = comparable(found).find(comparable(wanted_)) != std::string::npos;
               has_it == is_negated()) {
      fail_containment("it is " + json_excerpt(found));
    }
  }

  /// `not contains` ignores letter case. A film's tags are printed in upper case whatever the source has, so otherwise
  /// `not contains "cellar"` could never fail.
  std::string comparable(const Json& text) const {
    return is_negated() ? case_folded(text.get_ref<const std::string&>()) : text.get<std::string>();
  }

  /// An object need name only some of an element's keys.
  bool matches(const Json& element, const Json& pattern) const {
    if (element.is_string() && pattern.is_string()) return comparable(element) == comparable(pattern);
    if (!element.is_object() || !pattern.is_object()) return is_equal(element, pattern);
    return std::ranges::all_of(pattern.items(), [&](const auto& item) {
      return element.contains(item.key()) && matches(element[item.key()], item.value());
    });
  }

  void check_list(const Json& list) {
    const auto match = std::ranges::find_if(list, [&](const Json& element) { return matches(element, wanted_); });
    if (match != list.end()) {
      if (is_negated())
        fail_containment(
            formatted("number {} of {} is {}", match - list.begin() + 1, list.size(), json_excerpt(*match)));
      return;
    }
    std::vector<const Json*> elements;
    for (const Json& element : list) elements.push_back(&element);
    if (could_match(elements, wanted_, "its elements") && !is_negated())
      suggest_from(list, fail_containment("it is " + json_excerpt(list)));
  }

  /// Reports a pattern that is of another kind than all the values, or has a key that none has.
  bool could_match(std::vector<const Json*> values, const Json& pattern, const std::string& noun) {
    std::erase_if(values, [](const Json* value) { return value->is_null(); });
    if (values.empty()) return true;
    if (std::ranges::none_of(values, [&](const Json* value) { return is_same_kind(*value, pattern); })) {
      fail_containment(formatted("none of {} is {}; the first is {}{}", noun, with_article(pattern.type_name()),
                                 json_excerpt(*values.front()), advice_on_kind(*values.front(), pattern)));
      return false;
    }
    return !pattern.is_object() || std::ranges::all_of(pattern.items(), [&](const auto& item) {
      std::vector<const Json*> members;
      for (const Json* value : values) {
        if (value->contains(item.key())) members.push_back(&(*value)[item.key()]);
      }
      const std::string key = excerpt(item.key());
      if (!members.empty()) return could_match(std::move(members), item.value(), formatted("their `{}`", key));
      explain_missing_key(item.key(), values, fail_containment(formatted("none of {} has `{}`", noun, key)));
      return false;
    });
  }

  std::string advice_on_kind(const Json& element, const Json& pattern) const {
    if (&pattern != &wanted_) return "";
    if (pattern.is_array()) return "; to look for several values, write an expectation for each";
    if (!element.is_object()) return "";
    for (const auto& item : element.items()) {
      if (item.value().is_null() || !is_same_kind(item.value(), pattern)) continue;
      return formatted("; name a key, as in `{}{}.{}`", path_, path_.ends_with("*]") ? "" : "[*]", excerpt(item.key()));
    }
    return "";
  }

  void suggest_from(const Json& list, Diagnostic& diagnostic) const {
    if (!wanted_.is_string()) return;
    const auto& word = wanted_.get_ref<const std::string&>();
    std::vector<std::string> texts;
    for (const Json& element : list) {
      if (element.is_string()) texts.push_back(element.get<std::string>());
    }
    if (const auto meant = nearest(word, texts)) {
      diagnostic.message += formatted("; did you mean {}?", json_excerpt(*meant));
    } else if (std::ranges::any_of(texts,
                                   [&](const std::string& text) { return text.find(word) != std::string::npos; })) {
      diagnostic.message += "; in a list, `contains` looks for a whole element, and not for a part of one";
    }
  }

  const Expectation& expectation_;
  Diagnostics& diagnostics_;
  Json wanted_;
  std::string path_;
};

}  // namespace

void judge(const Expectation& expectation, const Json& document, Diagnostics& diagnostics) {
  if (const auto found = follow_path(expectation, document, diagnostics))
    Assertion(expectation, diagnostics).check(*found);
}

}  // namespace gfc::testing
