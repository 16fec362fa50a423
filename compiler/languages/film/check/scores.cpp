#include <algorithm>

#include "languages/film/check/passes.h"
#include "languages/film/codes.h"
#include "languages/film/settings.h"
#include "support/text.h"

namespace gfc::film {
namespace {

void report_unknown(Span name, const Traits& traits, bool has_points, Diagnostics& diagnostics) {
  std::vector<std::string> known;
  known.reserve(traits.size() + 1);
  for (std::size_t score = 0; score < traits.size(); ++score) known.push_back(score_name(traits, score));
  if (has_points) known.emplace_back(points_name);
  Diagnostic& diagnostic =
      diagnostics.report(codes::film::unknown_trait, name, "there is no trait `{}`", excerpt(name.text()));
  if (!diagnostic.suggest_declared(known).fixes.empty()) return;
  diagnostic.message +=
      traits == Traits()
          ? formatted(R"(; to name one, write `traits = ["{}"]` under `[film]` in gfc.toml)", excerpt(name.text()))
          : formatted("; the scores here are {}", listed(known, "and"));
}

/// `points` is null for the profile of a link. Gives whether every name was sound.
bool resolve(Profile& profile, std::int16_t* points, const Traits& traits, Diagnostics& diagnostics) {
  const std::size_t errors_before = diagnostics.error_count();
  std::set<const std::int16_t*> given;
  for (const auto& [name, amount] : profile.named) {
    const std::optional<std::size_t> score = score_named(traits, name.text());
    std::int16_t* place = score                                          ? &profile.scores[*score]
                          : same_ignoring_case(name.text(), points_name) ? points
                                                                         : nullptr;
    if (place == nullptr) {
      report_unknown(name, traits, points != nullptr, diagnostics);
    } else if (!given.insert(place).second) {
      diagnostics.report(codes::film::syntax, name, "this line already gives `{}`", excerpt(name.text()));
    } else {
      *place = amount;
    }
  }
  return diagnostics.error_count() == errors_before;
}

void check_equal_profiles(const Record& record, Diagnostics& diagnostics) {
  const std::vector<Profile>& profiles = record.data.profiles;
  if (profiles.size() > info(record.kind).most_links) return;
  for (const Profile& profile : profiles) {
    const Profile& first = *std::ranges::find(profiles, profile.scores, &Profile::scores);
    if (&first == &profile) continue;
    diagnostics
        .report(codes::film::equal_profiles, profile.span,
                "{} never takes link {}, since link {} has the same profile and wins every tie",
                describe(record.kind, record.tag.name), &profile - profiles.data() + 1, &first - profiles.data() + 1)
        .relate(first.span, "the same profile is here");
  }
}

}  // namespace

std::optional<std::size_t> score_named(const Traits& traits, std::string_view name) {
  for (std::size_t score = 0; score < traits.size(); ++score) {
    if (case_folded(score_name(traits, score)) == case_folded(name)) return score;
  }
  return std::nullopt;
}

void check_scores(Records& records, const Traits& traits, Diagnostics& diagnostics) {
  for (Record& record : records.all) {
    for (Profile& profile : record.data.profiles)
      record.is_damaged = !resolve(profile, nullptr, traits, diagnostics) || record.is_damaged;
    for (Track& track : record.data.tracks) {
      for (Segment& segment : track.segments) resolve(segment.profile, &segment.points, traits, diagnostics);
    }
    if (record.kind == Kind::switch_ && !record.is_damaged) check_equal_profiles(record, diagnostics);
  }
}

}  // namespace gfc::film
