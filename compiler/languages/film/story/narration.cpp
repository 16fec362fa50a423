#include "languages/film/story/narration.h"

#include "languages/film/texts.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::film {

namespace {

using runtime::film::Fade;
using runtime::film::Player;
using runtime::film::Step;
using runtime::film::Viewer;

std::string line(std::string_view text) { return with_control_pictures(text) + '\n'; }

std::string segment_line(const Segment& segment, const runtime::film::Segment& played, const Traits& traits) {
  std::string text = formatted("    {}-{}", played.frames.first, played.frames.last);
  if (!played.subtitle.empty()) text += "  " + quote(decode(std::string(played.subtitle)).text);
  std::vector<std::string> notes;
  if (!played.voice.empty()) notes.push_back("voice " + segment.voice.value);
  if (played.scores != runtime::film::Profile()) notes.push_back("scores " + scores_text(played.scores, traits));
  if (played.points != 0) notes.push_back(formatted("points {:+}", played.points));
  return line(notes.empty() ? text : formatted("{}  ({})", text, joined(notes, "; ")));
}

}  // namespace

std::string caption_of(const Component& component) {
  if (component.data.hyper) return component.data.hyper->message;
  if (component.data.disk) return formatted("to disk {}", *component.data.disk);
  for (const Track& track : component.data.tracks) {
    if (component.kind != Kind::loop && !track.segments.empty())
      return plain_subtitle(track.segments.front().subtitle.value);
  }
  return "";
}

std::string scores_text(const runtime::film::Profile& profile, const Traits& traits) {
  std::vector<std::string> scores;
  for (std::size_t score = 0; score < profile.size(); ++score) {
    if (traits == Traits()) {
      scores.push_back(std::to_string(profile[score]));
    } else if (profile[score] != 0) {
      scores.push_back(formatted("{}{:+}", score_name(traits, score), profile[score]));
    }
  }
  return scores.empty() ? "(all 0)" : joined(scores, " ");
}

std::string Narrator::reason(const Step& step, const Viewer& viewer) const {
  const runtime::film::Record& passed = record(step.record);
  switch (passed.kind) {
    case Kind::count:
      if (step.word_before == step.word_after) return "it has been passed before, and keeps to its last link";
      return formatted("this is visit {}", step.word_after);
    case Kind::relay:
      return formatted("it waits for {} to {}, which has had {}", counted(record(passed.count).links.size(), "visit"),
                       component(passed.count).tag, step.word_before);
    case Kind::censor: return formatted("the rating is {}", viewer.rating);
    case Kind::change_disk: return formatted("change to disk {}", passed.disk);
    case Kind::terminal: return "the film starts";
    default: return match_reason(step, viewer.profile);
  }
}

std::string Narrator::match_reason(const Step& step, const runtime::film::Profile& profile) const {
  const runtime::film::Record& passed = record(step.record);
  const bool is_burn = passed.kind == Kind::burn;
  if (is_burn && step.word_before == step.word_after) return "every other link is burnt";
  std::vector<std::string> distances;
  for (std::size_t link = 0; link < passed.profiles.size(); ++link) {
    const bool is_burnt = is_burn && (step.word_before >> link & 1U) != 0;
    distances.push_back(is_burnt ? "burnt"
                                 : std::to_string(runtime::film::squared_distance(passed.profiles[link], profile)));
  }
  return formatted("link {} is nearest to the profile {} (squared distances: {}){}", step.link + 1,
                   scores_text(profile, traits()), joined(distances, ", "), is_burn ? ", and is now burnt" : "");
}

std::string Narrator::lines(const Step& step, const Viewer& viewer) const {
  const Component& passed = component(step.record);
  if (record(step.record).is_film()) return film_lines(step, viewer);
  if (passed.kind == Kind::terminal) return "";
  return line(
      formatted("  {} {} -> {}: {}", info(passed.kind).noun, passed.tag, target_of(step), reason(step, viewer)));
}

std::string Narrator::film_lines(const Step& step, const Viewer& viewer) const {
  const Component& passed = component(step.record);
  std::string heading = formatted("{} {}", info(passed.kind).noun, passed.tag);
  if (passed.data.hyper && !passed.data.hyper->message.empty()) heading += ' ' + quote(passed.data.hyper->message);
  if (record(step.record).takes_choice()) heading += ": " + link_name(passed, step.link);
  if (passed.data.ending && step.shows_film) heading += ", the ending " + quote(ending_name_of(passed));
  if (step.is_blocked) heading += formatted(", since the choice is blocked at rating {}", viewer.rating);
  if (!step.shows_film) heading += ": skipped";
  if (passed.kind == Kind::skip_lead_in && step.word_before == step.word_after) heading += ": entered this way before";

  std::string text = step.fade == Fade::none ? "" : step.fade == Fade::out ? "  fade out\n" : "  fade in\n";
  text += line(heading);
  for (std::size_t i = 0; i < step.segments.size(); ++i)
    text += segment_line(passed.data.tracks[*step.track].segments[i], step.segments[i], traits());
  return text;
}

std::string Narrator::question(const Player& player) const {
  const Component& asking = component(player.viewer().at);
  if (const auto& hyper = asking.data.hyper) {
    return line(formatted("? {} ({})", hyper->message.empty() ? asking.tag : hyper->message,
                          counted(hyper->clicks, "click"))) +
           "hit or miss? ";
  }
  std::string text = line("? " + asking.tag);
  for (const Choice choice : {Choice::a, Choice::b}) {
    const Step step = *player.preview(choice);
    const std::string label = label_of(asking, step.link);
    text += line(formatted("    {}: {}", name_of(choice),
                           step.is_blocked ? "(blocked at this rating)"
                           : label.empty() ? target_of(step)
                                           : label));
  }
  return text + "a, b or default? ";
}

std::string Narrator::fault(Stop stop, const Viewer& viewer) const {
  const std::string here = described(viewer.at);
  switch (stop) {
    case Stop::censor_hole: return formatted("{} has no link for rating {}", here, viewer.rating);
    case Stop::controller_cycle: return formatted("{} comes round for ever, with no film between", here);
    case Stop::endless_films: return formatted("{} comes round for ever, with no choice to make", here);
    case Stop::step_limit: return formatted("stopped at {}, after too long without a choice or an end", here);
    default: return "";
  }
}

}  // namespace gfc::film
