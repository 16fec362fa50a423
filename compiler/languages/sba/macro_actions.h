#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// How each macro-action is written, and the sounds and pictures that it finds by itself. What it does is in
/// macro_actions.sbl.
namespace gfc::sba {

enum class Type {
  /// A number, or one of the parameter's words, which name constants of macro_actions.sbl.
  number,
  positive,
  not_negative,
  whole,
  depth,
  word,
  sound,
  image,
};

/// All descriptions are Markdown.
struct Parameter {
  std::string_view name;
  Type type;
  std::string_view description;
  std::vector<std::string_view> words;
  bool is_optional = false;

  /// `[sfx]`.
  std::string usage() const;
};

struct MacroAction {
  std::string_view name;
  std::string_view description;
  /// A formula over the parameters.
  std::string_view seconds;
  /// Arguments for it.
  std::string_view example;
  std::vector<Parameter> parameters;

  /// `Idle: seconds, [sfx]`.
  std::string usage() const;
};

std::span<const MacroAction> macro_actions();

inline constexpr std::array<std::string_view, 7> emotions{"confident", "happy",   "angry", "sad",
                                                          "surprise",  "disgust", "shy"};
/// With an emotion's name, a picture that is shown over the head, if the dictionary has it.
inline constexpr std::string_view emblem_prefix = "emotion_";
/// Each names a picture and a sound.
inline constexpr std::array<std::string_view, 8> bursts{"burst_bang",  "burst_burp", "burst_crash", "burst_glass",
                                                        "burst_klonk", "burst_ouch", "burst_urkk",  "burst_zap"};

/// The sounds that have ten variants: those that a character's `weight` picks among, that for `silly`, and both.
std::span<const std::string_view> sounds_by_weight();
inline constexpr std::string_view sound_by_silly = "burp";
std::span<const std::string_view> sounds_with_variants();

}  // namespace gfc::sba
