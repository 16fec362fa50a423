#include "testing/json_path.h"

#include <algorithm>
#include <deque>
#include <set>

namespace gfc::testing {
namespace {

constexpr std::string_view length_key = "length";
constexpr std::size_t longest_value_shown = 200;
constexpr std::size_t most_keys_shown = 12;

/// Each once, in the order in which they are met.
std::vector<std::string> keys_of(std::span<const Json* const> values) {
  std::vector<std::string> keys;
  std::set<std::string> seen;
  for (const Json* value : values) {
    if (!value->is_object()) continue;
    for (const auto& item : value->items()) {
      if (seen.insert(item.key()).second) keys.push_back(item.key());
    }
  }
  return keys;
}

class PathWalker {
 public:
  PathWalker(const Expectation& expectation, Diagnostics& diagnostics)
      : expectation_(expectation), diagnostics_(diagnostics) {}

  std::optional<Selection> follow(const Json& document) {
    reached_ = {&document};
    for (const Expectation::Step& step : expectation_.path) {
      if (!std::visit([&](const auto& selector) { return take(selector, step.span); }, step.selector))
        return std::nullopt;
    }
    if (!is_gathering_) return Selection{*reached_.front()};
    Selection all{Json::array(), true};
    for (const Json* value : reached_) all.value.push_back(*value);
    return all;
  }

 private:
  using Values = std::vector<const Json*>;

  bool take(const std::string& key, Span span) {
    Values found;
    for (const Json* value : reached_) {
      if (value->is_object() && value->contains(key)) found.push_back(&(*value)[key]);
      if (value->is_array() && key == length_key) found.push_back(&lengths_.emplace_back(value->size()));
    }
    // What has no length of its own is counted, so `films[*].tag.length` is the number of tags.
    if (found.empty() && is_gathering_ && key == length_key) {
      found.push_back(&lengths_.emplace_back(reached_.size()));
      is_gathering_ = false;
    }
    if (move_on_to(std::move(found))) return true;
    Diagnostic& diagnostic = report_missing(excerpt(key), span);
    if (!keys_of(reached_).empty()) {
      explain_missing_key(key, reached_, diagnostic);
    } else if (!reached_.empty() && reached_.front()->is_array()) {
      diagnostic.message += formatted("; {} a list, so pick from it with `[0]`, `[-1]` or `[*]`", subject("is"));
    } else {
      describe_reached(span, diagnostic);
    }
    return false;
  }

  bool take(std::int64_t index, Span span) {
    Values found;
    for (const Json* value : reached_) {
      const auto size = static_cast<std::int64_t>(value->size());
      if (value->is_array() && index >= -size && index < size)
        found.push_back(&(*value)[static_cast<std::size_t>(index < 0 ? index + size : index)]);
    }
    if (move_on_to(std::move(found))) return true;
    Diagnostic& diagnostic = report_missing(formatted("[{}]", index), span);
    if (!reached_.empty() && reached_.front()->is_array()) {
      diagnostic.message += formatted("; {} {}", subject("has"), counted(reached_.front()->size(), "element"));
    } else {
      describe_reached(span, diagnostic);
    }
    return false;
  }

  bool take(Expectation::Every /*every*/, Span span) {
    if (!reached_.empty() && std::ranges::none_of(reached_, &Json::is_structured)) {
      describe_reached(span, report_missing("[*]", span));
      return false;
    }
    Values found;
    for (const Json* value : reached_) {
      if (!value->is_structured()) continue;
      for (const Json& element : *value) found.push_back(&element);
    }
    reached_ = std::move(found);
    is_gathering_ = true;
    return true;
  }

  bool move_on_to(Values found) {
    if (found.empty()) return false;
    reached_ = std::move(found);
    return true;
  }

  /// The path as far as the `.` or `[` of a step.
  std::string path_before(Span step) const {
    std::string_view before = trimmed(expectation_.path_span.through(step.at_start()).text());
    before.remove_suffix(before.empty() ? 0 : 1);
    return excerpt(before);
  }

  Diagnostic& report_missing(const std::string& step, Span span) {
    const std::string before = path_before(span);
    if (is_gathering_)
      return diagnostics_.report(codes::failed_expectation, span, "none of `{}` has `{}`", before, step);
    return diagnostics_.report(codes::failed_expectation, span, "{} has no `{}`",
                               before.empty() ? "the JSON" : formatted("`{}`", before), step);
  }

  /// The start of a remark on the first value that has been reached.
  std::string subject(std::string_view verb) const {
    return formatted("{} {}", is_gathering_ ? "the first" : "it", verb);
  }

  void describe_reached(Span step, Diagnostic& diagnostic) const {
    diagnostic.message += reached_.empty()
                              ? formatted(", since there are none; to expect that, write `{} == []`", path_before(step))
                              : formatted("; {} {}", subject("is"), json_excerpt(*reached_.front()));
  }

  const Expectation& expectation_;
  Diagnostics& diagnostics_;
  /// Exactly one, unless `is_gathering_`.
  Values reached_;
  bool is_gathering_ = false;
  /// What `.length` has given, for `reached_` to point to.
  std::deque<Json> lengths_;
};

}  // namespace

std::optional<Selection> follow_path(const Expectation& expectation, const Json& document, Diagnostics& diagnostics) {
  return PathWalker(expectation, diagnostics).follow(document);
}

std::string json_excerpt(const Json& value) {
  std::string text = printable(json_line(value));
  if (text.size() <= longest_value_shown) return text;
  std::size_t cut = longest_value_shown;
  while (!starts_code_point(text[cut])) --cut;
  return text.substr(0, cut) + "…";
}

void explain_missing_key(const std::string& key, std::span<const Json* const> objects, Diagnostic& diagnostic) {
  std::vector<std::string> keys = keys_of(objects);
  if (const auto meant = nearest(key, keys)) {
    if (diagnostic.span.text() == key) {
      diagnostic.suggest(keys);
    } else {
      diagnostic.message += formatted("; did you mean `{}`?", excerpt(*meant));
    }
    return;
  }
  if (keys.empty()) return;
  for (std::string& name : keys) name = formatted("`{}`", excerpt(name));
  diagnostic.message += formatted("; {} {}", objects.size() == 1 ? "it has" : "they have",
                                  listed_at_most(std::move(keys), most_keys_shown));
}

}  // namespace gfc::testing
