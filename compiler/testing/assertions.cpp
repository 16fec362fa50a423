#include "testing/assertions.h"

#include <algorithm>

namespace gfc::testing {
namespace {

using Relation = Expectation::Relation;

/// Three decimals are enough to write, and a large number may have been through a 32-bit float.
constexpr double absolute_tolerance = 1e-3;
constexpr double relative_tolerance = 1e-6;

constexpr std::string_view length_key = "length";
constexpr std::size_t longest_value_shown = 200;
constexpr std::size_t most_keys_shown = 12;

std::string shown(const Json& value) {
  std::string text = printable(json_line(value));
  if (text.size() <= longest_value_shown) return text;
  std::size_t cut = longest_value_shown;
  while (!starts_code_point(text[cut])) --cut;
  return text.substr(0, cut) + "…";
}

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

struct Verdict {
  bool holds;
  /// What goes before the wanted value in a sentence.
  std::string_view words;
};

Verdict compare(const Json& found, Relation relation, const Json& wanted) {
  switch (relation) {
    case Relation::equal: return {is_equal(found, wanted), ""};
    case Relation::unequal: return {!is_equal(found, wanted), "other than "};
    case Relation::less: return {found.is_number() && found < wanted, "less than "};
    case Relation::at_most: return {found.is_number() && found <= wanted, "at most "};
    case Relation::greater: return {found.is_number() && found > wanted, "greater than "};
    case Relation::at_least: return {found.is_number() && found >= wanted, "at least "};
    case Relation::near: break;
  }
  return {is_near(found, wanted), "nearly "};
}

/// Follows a path. Where it leads nowhere, that is reported.
class PathWalker {
 public:
  PathWalker(const Expectation& expectation, Diagnostics& diagnostics)
      : expectation_(expectation), diagnostics_(diagnostics) {}

  /// Valid as long as both the document and the walker are.
  const Json* follow(const Json& document) {
    const Json* value = &document;
    for (const Expectation::Step& step : expectation_.path) {
      const auto* key = std::get_if<std::string>(&step.selector);
      value = key != nullptr ? member(*value, *key, step.span)
                             : element(*value, std::get<std::int64_t>(step.selector), step.span);
      if (value == nullptr) break;
    }
    return value;
  }

 private:
  /// What the path has reached before a step.
  std::string owner_of(Span step) const {
    std::string_view before = trimmed(expectation_.path_span.through(step.at_start()).text());
    before.remove_suffix(before.empty() ? 0 : 1);
    return before.empty() ? "the JSON" : formatted("`{}`", excerpt(before));
  }

  const Json* member(const Json& value, const std::string& key, Span span) {
    if (value.is_object() && value.contains(key)) return &value[key];
    if (value.is_array() && key == length_key) return &(length_ = value.size());
    Diagnostic& diagnostic =
        diagnostics_.report(codes::failed_expectation, span, "{} has no `{}`", owner_of(span), excerpt(key));
    if (!value.is_object() || value.empty()) {
      diagnostic.message +=
          value.is_array() ? "; it is a list, so pick from it with `[0]` or `[-1]`" : "; it is " + shown(value);
      return nullptr;
    }
    std::vector<std::string> keys;
    keys.reserve(value.size());
    for (const auto& item : value.items()) keys.push_back(item.key());
    if (!diagnostic.suggest(keys).fixes.empty()) return nullptr;
    for (std::string& name : keys) name = formatted("`{}`", excerpt(name));
    diagnostic.message += "; it has " + listed_at_most(std::move(keys), most_keys_shown);
    return nullptr;
  }

  const Json* element(const Json& value, std::int64_t index, Span span) {
    const auto size = static_cast<std::int64_t>(value.size());
    if (value.is_array() && index >= -size && index < size)
      return &value[static_cast<std::size_t>(index < 0 ? index + size : index)];
    diagnostics_.report(codes::failed_expectation, span, "{} has no `[{}]`; it {}", owner_of(span), index,
                        value.is_array() ? "has " + counted(value.size(), "element") : "is " + shown(value));
    return nullptr;
  }

  const Expectation& expectation_;
  Diagnostics& diagnostics_;
  Json length_;
};

}  // namespace

void judge(const Expectation& expectation, const Json& document, Diagnostics& diagnostics) {
  PathWalker walker(expectation, diagnostics);
  const Json* found = walker.follow(document);
  if (found == nullptr) return;
  const Json wanted = parse_json(expectation.value).value();
  const auto [holds, words] = compare(*found, expectation.relation, wanted);
  // Otherwise `x != "650"` would hold whatever the number is.
  const bool is_other_kind =
      !found->is_null() && !wanted.is_null() && std::string_view(found->type_name()) != wanted.type_name();
  if (holds && !is_other_kind) return;
  diagnostics.report(codes::failed_expectation, expectation.claim, "expected `{}` to be {}{}, but it is {}{}",
                     excerpt(expectation.path_span.text()), words, shown(wanted), shown(*found),
                     is_other_kind ? formatted(", which is not {}", with_article(wanted.type_name())) : "");
}

}  // namespace gfc::testing
