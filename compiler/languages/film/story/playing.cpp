#include "languages/film/story/playing.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "support/format.h"
#include "support/text.h"

namespace gfc::film {
namespace {

using namespace runtime::film;

/// In the order of Choice.
constexpr std::array<std::string_view, 5> choice_names{"a", "b", "default", "hit", "miss"};

/// Notices a film that comes round again with nothing changed that could lead anywhere else.
class RepeatWatch {
 public:
  void note(const Record& record, const Step& step) {
    if (step.word_after != step.word_before) ++writes_;
    if (record.kind == Kind::switch_) ++switches_;
  }

  bool is_repeat(const Viewer& viewer) {
    const Visit now{writes_, switches_, {viewer.profile, viewer.from, viewer.is_skipping}};
    const auto [found, is_first] = visits_.try_emplace(viewer.at, now);
    const Visit before = std::exchange(found->second, now);
    return !is_first && before.writes == now.writes && (before.switches == now.switches || before.mood == now.mood);
  }

 private:
  struct Visit {
    std::size_t writes;
    std::size_t switches;
    /// The profile, and what decides the next scores. They matter only to a switch.
    std::tuple<runtime::film::Profile, RecordId, bool> mood;
  };

  std::size_t writes_ = 0;
  std::size_t switches_ = 0;
  std::unordered_map<RecordId, Visit> visits_;
};

}  // namespace

std::string_view name_of(Choice choice) { return choice_names.at(static_cast<std::size_t>(choice)); }

std::optional<Choice> choice_named(std::string_view name) {
  for (std::size_t i = 0; i < choice_names.size(); ++i) {
    if (same_ignoring_case(name, choice_names[i])) return static_cast<Choice>(i);
  }
  return std::nullopt;
}

std::string link_name(const Component& component, std::size_t link) {
  const bool is_last = link + 1 == component.links.size();
  if (const auto choices = choices_at({component.kind}); !choices.empty()) return std::string(name_of(choices[link]));
  if (component.links.size() < 2) return "";
  switch (component.kind) {
    case Kind::censor: return formatted("rating {}", link + 1);
    case Kind::relay: return is_last ? "reached" : "not yet";
    case Kind::count: return formatted("visit {}{}", link + 1, is_last ? " on" : "");
    default: return link < component.data.profiles.size() ? formatted("profile {}", link + 1) : "default";
  }
}

Stop play_until_choice(Player& player, std::size_t most_steps, const std::function<void(const Step&)>& on_step) {
  RepeatWatch watch;
  for (std::size_t steps = 0; player.status() == Status::playing; ++steps) {
    const Record& record = player.record();
    if (record.takes_choice()) return Stop::choice;
    if (record.is_film() && watch.is_repeat(player.viewer())) return Stop::endless_films;
    if (steps == most_steps) return Stop::step_limit;
    const Step step = *player.advance();
    watch.note(record, step);
    on_step(step);
  }
  if (player.status() == Status::ended) return Stop::end;
  return player.status() == Status::censor_hole ? Stop::censor_hole : Stop::controller_cycle;
}

void replay(const runtime::film::Film& film, const story::Playthrough& playthrough,
            const std::function<void(const Step&, const Player&)>& on_step) {
  Player player(film, playthrough.rating);
  const auto show = [&](const Step& step) { on_step(step, player); };
  auto choice = playthrough.choices.begin();
  while (play_until_choice(player, most_steps_between_choices, show) == Stop::choice &&
         choice != playthrough.choices.end() && std::ranges::count(choices_at(player.record()), *choice) != 0) {
    show(*player.advance(*choice++));
  }
}

}  // namespace gfc::film
