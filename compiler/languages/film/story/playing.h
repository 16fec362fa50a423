#pragma once

#include <functional>

#include <gfc/film_player.h>

#include "languages/film/model.h"
#include "languages/film/story/conclusions.h"

/// What `gfc run` and story analysis share in driving the player.
namespace gfc::film {

using runtime::film::Choice;

/// As `--choices` spells it.
std::string_view name_of(Choice choice);
/// In any letter case.
std::optional<Choice> choice_named(std::string_view name);
/// What a link stands for, such as `b`, `miss` or `rating 2`. Empty where there is only one.
std::string link_name(const Component& component, std::size_t link);

/// Between two choices. Far more than a film can hold without coming round many times.
inline constexpr std::size_t most_steps_between_choices = 1'000'000;

enum class Stop { choice, end, censor_hole, controller_cycle, endless_films, step_limit };

/// Plays until the player needs a choice, or cannot go on, or would show the same films for ever.
Stop play_until_choice(runtime::film::Player& player, std::size_t most_steps,
                       const std::function<void(const runtime::film::Step&)>& on_step);

/// Plays from the start until the choices run out or one does not fit, and shows each step with the player after it.
void replay(const runtime::film::Film& film, const story::Playthrough& playthrough,
            const std::function<void(const runtime::film::Step&, const runtime::film::Player&)>& on_step);

}  // namespace gfc::film
