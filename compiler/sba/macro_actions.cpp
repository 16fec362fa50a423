#include "sba/macro_actions.h"

namespace gfc::sba {

std::span<const MacroAction> macro_actions() {
  using enum Type;
  const Parameter speed{"speed", positive};
  const Parameter repeat{"repeat", whole};
  const Parameter sfx{"sfx", sound, {}, true};
  static const std::vector<MacroAction> table{
      {"Reposition",
       {{"x", number, {"xLeft", "xMiddle", "xRight"}},
        {"y", number, {"yGround", "ySky"}},
        {"path", word, {"Linear", "Parabolic"}},
        speed,
        sfx}},
      {"Talk", {speed, {"size", not_negative}, repeat, sfx}},
      {"Emotion", {{"emotion", word, {"confident", "happy", "angry", "sad", "surprise", "disgust", "shy"}, true}}},
      {"BodyRotation", {speed, {"angle", number}, {"counterclockwise", word, {"true", "false"}}, sfx}},
      {"Look", {{"direction", word, {"left", "right"}}}},
      {"Depth", {{"depth", depth}}},
      {"Burst", {{"growth", positive}, {"from", not_negative}, {"to", not_negative}, {"gfx", image, {}, true}, sfx}},
      {"Idle", {{"seconds", not_negative}, sfx}},
      {"IdleSync", {}},
      {"Shake", {speed, {"angle", not_negative}, repeat, sfx}},
      {"Rotate", {speed, {"angle", number}, sfx}},
  };
  return table;
}

}  // namespace gfc::sba
