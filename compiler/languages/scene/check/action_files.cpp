#include <algorithm>
#include <ranges>

#include "languages/scene/check/passes.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

constexpr std::string_view whole_days = "all";

/// What follows the location in an action file's name.
struct Period {
  enum class Form {
    /// `all`.
    always,
    /// Days, a timeblock or a range.
    limited,
    /// A timeblock and then other text, on which the engines disagree.
    disputed,
  };

  Form form;
  /// The part of the name that says when.
  std::string text;
  std::vector<std::string> timeblocks;
};

/// The engines order timeblocks by the clock, so 202a comes before 207a, although the story has it later.
int hours_of(std::string_view timeblock) {
  const int hour = 10 * (timeblock[1] - '0') + timeblock[2] - '0';
  return 24 * (timeblock[0] - '0') + hour % 12 + (timeblock[3] == 'p' || hour > 12 ? 12 : 0);
}

Period limited(std::string_view text, const Timeblocks& timeblocks, const auto& covers) {
  Period period{Period::Form::limited, std::string(text)};
  std::ranges::copy_if(timeblocks.all(), std::back_inserter(period.timeblocks), covers);
  return period;
}

/// For a game whose timeblocks have names of its own: one of those, or two for a range in story order.
std::optional<Period> by_name(std::string_view text, const Timeblocks& timeblocks) {
  const std::vector<std::string>& all = timeblocks.all();
  for (auto first = all.begin(); first != all.end(); ++first) {
    if (Timeblocks::is_by_the_clock(*first) || !text.starts_with(*first)) continue;
    const auto last = text == *first ? first : std::find(first, all.end(), text.substr(first->size()));
    if (last != all.end()) return Period{Period::Form::limited, std::string(text), {first, last + 1}};
  }
  return std::nullopt;
}

/// Any digits before `all` are days, and cover the days between them too. What follows it is ignored.
std::optional<Period> by_days(std::string_view text, const Timeblocks& timeblocks) {
  const std::string_view before = text.substr(0, text.find(whole_days));
  if (before.empty()) return Period{Period::Form::always};
  auto days = before | std::views::filter(is_digit);
  if (days.empty()) return std::nullopt;
  const auto span = std::ranges::minmax(days);
  return limited(text.substr(0, before.size() + whole_days.size()), timeblocks,
                 [&](const std::string& name) { return span.min <= name.front() && name.front() <= span.max; });
}

/// `202p`, or `110a04p`, whose end has the day of its start.
std::optional<Period> by_the_clock(std::string_view text, const Timeblocks& timeblocks) {
  const std::string first(text.substr(0, timeblock_size));
  if (!Timeblocks::is_by_the_clock(first)) return std::nullopt;
  const std::string last = text == first ? first : first.front() + std::string(text.substr(timeblock_size));
  if (!Timeblocks::is_by_the_clock(last)) return Period{Period::Form::disputed, std::string(text)};
  return limited(text, timeblocks, [&](const std::string& name) {
    return Timeblocks::is_by_the_clock(name) && hours_of(first) <= hours_of(name) && hours_of(name) <= hours_of(last);
  });
}

std::optional<Period> period_after(std::size_t prefix, std::string_view stem, const Timeblocks& timeblocks) {
  if (stem.size() <= prefix) return std::nullopt;
  const std::string_view text = stem.substr(stem[prefix] == '_' ? prefix + 1 : prefix);
  if (auto period = by_name(text, timeblocks)) return period;
  // The engines read no name that is too short for a timeblock, not even `halall`.
  if (stem.size() < prefix + timeblock_size) return std::nullopt;
  return text.find(whole_days) != std::string_view::npos ? by_days(text, timeblocks) : by_the_clock(text, timeblocks);
}

/// The engines skip three characters. A game of one's own may have longer or shorter names for its locations.
std::optional<Period> period_of(std::string_view stem, std::string_view location, const Timeblocks& timeblocks) {
  const auto period = stem.starts_with(location) ? period_after(location.size(), stem, timeblocks) : std::nullopt;
  return period ? period : period_after(location_size, stem, timeblocks);
}

void report_disputed(Span name, std::string_view text, Diagnostics& diagnostics) {
  const std::string_view first = text.substr(0, timeblock_size), rest = text.substr(timeblock_size);
  Diagnostic& diagnostic = diagnostics.report(
      codes::sif::action_file_name, name,
      "the engines disagree on `{}` after the timeblock {}; GK3Reborn never loads this file, and nor does gfc",
      excerpt(rest), first);
  if (Timeblocks::is_by_the_clock(rest) && rest.front() == first.front())
    diagnostic.message += formatted("; a range is written `{}{}`", first, rest.substr(1));
}

}  // namespace

void confine_action_file(Entry& action, std::string_view location, const Timeblocks& timeblocks,
                         Diagnostics& diagnostics) {
  const Field* label = action.find("label");
  if (label == nullptr) return;
  const std::string name = lower_case(label->text());
  const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
  const std::optional<Period> period = period_of(stem, location, timeblocks);
  if (period && (period->form == Period::Form::always || !period->timeblocks.empty())) {
    action.timeblocks = period->timeblocks;
    return;
  }
  // An empty list would mean every timeblock, so the file is confined to one that no game has.
  action.timeblocks = {""};
  const bool is_other_kind_of_file = stem != name && !name.ends_with(label->schema->extensions.front());
  if (label->is_misread || is_other_kind_of_file) return;
  if (!period) {
    diagnostics.report(codes::sif::action_file_name, label->value_span,
                       "this name has no timeblock, so the file is never loaded, except by G-Engine in 110a; to load "
                       "it in every timeblock, start its name with `{}_all`",
                       excerpt(location));
  } else if (period->form == Period::Form::disputed) {
    report_disputed(label->value_span, period->text, diagnostics);
  } else {
    diagnostics.report(codes::sif::unknown_timeblock, label->value_span,
                       "`{}` fits no timeblock, so this file is never loaded; they are {}", excerpt(period->text),
                       listed(timeblocks.all(), "and"));
  }
}

}  // namespace gfc::scene
