#include "languages/sba/macro_actions.h"

#include "support/format.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

using enum Type;

Parameter sfx() { return {"sfx", sound, "Played at the start.", {}, true}; }
Parameter turning_speed() { return {"speed", positive, "Degrees a second."}; }

std::vector<MacroAction> moves() {
  return {
      {"Reposition",
       "Moves to a place, and faces the way it goes. `Linear` hops about every 80 pixels, 36 + `strength` − 3 × "
       "`weight` pixels high (less on a shorter way), and without an sfx plays `hop` on each bounce; a soft character "
       "squashes more than a `hard` one. `Parabolic` makes one arc, which is lower by a fourteenth for each point of "
       "`weight`. On the way to `ySky` or above the character tilts forward to fly, and on the way down it rights "
       "itself.",
       "straight distance / speed",
       "xMiddle, yGround, Linear, 200",
       {{"x", number, "Pixels from the left.", {"xLeft", "xMiddle", "xRight"}},
        {"y", number, "Pixels from the top.", {"yGround", "ySky"}},
        {"path", word, "Hops, or one arc.", {"Linear", "Parabolic"}},
        {"speed", positive, "Pixels a second."},
        sfx()}},
      {"BodyRotation",
       "Turns the whole character about the body's pivot, and leaves it so. Angles do not wrap: a goal that lies the "
       "other way is moved by whole turns.",
       "degrees turned / speed",
       "720, 360, true",
       {turning_speed(),
        {"angle", number, "The goal. Counterclockwise is positive, whichever way the character faces."},
        {"counterclockwise", word, "Which way to turn.", {"true", "false"}},
        sfx()}},
      {"Rotate",
       "Turns the head and the jaw together about the jaw's pivot, and leaves them so.",
       "degrees turned / speed",
       "90, 20",
       {turning_speed(), {"angle", number, "The goal. Positive lifts the nose."}, sfx()}},
      {"Shake",
       "Rocks the whole character both ways about the body's pivot, and ends where it began.",
       "4 × angle × repeat / speed",
       "120, 10, 3",
       {turning_speed(), {"angle", not_negative, "How far each way."}, {"repeat", whole, "How many times."}, sfx()}},
      {"Look",
       "Faces left or right. The pictures are drawn facing right, and mirrored.",
       "0",
       "left",
       {{"direction", word, "The way to face.", {"left", "right"}}}},
      {"Depth",
       "Goes in front of the other character, or behind it. Both start at 128, and the patient is in front on a tie.",
       "0",
       "127",
       {{"depth", depth, "Lower is nearer."}}},
  };
}

std::vector<MacroAction> expressions() {
  return {
      {"Talk",
       "Opens and shuts the mouth. At size 20, the jaw drops by `outgoing` degrees about its pivot, and the head lifts "
       "by 2 × `outgoing` + 10 about its own.",
       "2 × size × repeat / speed",
       "400, 20, 5, laugh.wav",
       {{"speed", positive, "How much of `size` the mouth covers in a second."},
        {"size", not_negative, "Scales both angles."},
        {"repeat", whole, "How many times."},
        sfx()}},
      {"Emotion",
       "Acts out an emotion, and plays its sound. `confident` puffs itself up and swaggers, `happy` jumps for joy, "
       "`angry` leans in and trembles, `sad` sags, `surprise` starts up gaping, `disgust` backs away shaking its head, "
       "and `shy` turns "
       "its back and shrinks. A picture such as `emotion_happy.png`, if there is one, appears over the head.",
       "1.5",
       "happy",
       {{"emotion",
         word,
         "Without one, the first that holds: `happy` if the trait `happy` is above 7, `angry` if it is below 4, "
         "`confident` if `outgoing` is above 7, `shy` if it is below 4, and else `surprise`.",
         {emotions.begin(), emotions.end()},
         true}}},
      {"Burst",
       "Shows a growing picture before the character, in front of everything.",
       "(to − from) / growth",
       "2, 0.2, 1.2",
       {{"growth", positive, "How much the scale grows in a second."},
        {"from", not_negative, "The first scale. 1 is the picture's own size."},
        {"to", not_negative, "The last scale, which is not less."},
        {"gfx",
         image,
         "Without one, the first that holds: `burst_glass` for a mineral with `weight` below 5, `burst_crash` for "
         "another mineral, `burst_urkk` for a vegetable, `burst_burp` if `silly` is above 7, `burst_klonk` if `hard` "
         "is above 6, `burst_bang` if `strength` is above 6, `burst_ouch` if it is below 4, and else `burst_zap`.",
         {},
         true},
        {"sfx",
         sound,
         "Played at the start. With neither file, the sound of the same name as the picture.",
         {},
         true}}},
      {"Idle",
       "Breathes, faster the more `awake`; the sleepy nod off, and the `hardworking` fidget. It plays `fart` after "
       "every 9 − `outgoing` seconds of idling and up to 2 more, and `burp` after every 10 − `outgoing` / 2 and up to "
       "1 more. The seed decides how much more.",
       "seconds",
       "2",
       {{"seconds", not_negative, "How long."}, sfx()}},
      {"IdleSync",
       "Meets the other character. The k-th of a script idles until the other has reached its k-th, or has ended, and "
       "both go on in the same tick.",
       "until both arrive",
       "",
       {}},
  };
}

}  // namespace

std::string Parameter::usage() const { return is_optional ? formatted("[{}]", name) : std::string(name); }

std::string MacroAction::usage() const {
  std::vector<std::string> names;
  names.reserve(parameters.size());
  for (const Parameter& parameter : parameters) names.push_back(parameter.usage());
  return formatted("{}:{}{}", name, names.empty() ? "" : " ", joined(names, ", "));
}

std::span<const MacroAction> macro_actions() {
  static const std::vector<MacroAction> table = [] {
    std::vector<MacroAction> all = moves();
    for (MacroAction& action : expressions()) all.push_back(std::move(action));
    return all;
  }();
  return table;
}

std::span<const std::string_view> sounds_with_variants() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all{sound_by_silly, "fart", "hop", "laugh"};
    all.insert(all.end(), emotions.begin(), emotions.end());
    return all;
  }();
  return names;
}

std::span<const std::string_view> sounds_by_weight() { return sounds_with_variants().subspan(1); }

}  // namespace gfc::sba
