#pragma once

#include <filesystem>
#include <initializer_list>
#include <vector>

/// A very small synthesiser. Times are seconds, and pitches hertz.
namespace art {

/// Samples, at any level: writing a sound scales it.
using Sound = std::vector<double>;

/// Straight lines through evenly spaced values, over the length of a sound.
using Curve = std::vector<double>;

/// The two resonances of the mouth that tell vowels apart.
struct Vowel {
  double low;
  double high;
};
inline constexpr Vowel ah{780, 1250}, eh{560, 1850}, ee{300, 2300}, oh{500, 850}, oo{320, 760}, er{480, 1350};

/// Glides from one vowel to another. `growl`, from 0 to 1, roughens it.
Sound voice(double seconds, const Curve& pitch, Vowel from, Vowel to, double growl = 0);
/// A sine, with odd harmonics as `edge` goes from 0 to 1.
Sound tone(double seconds, const Curve& pitch, double edge = 0);
/// Noise around a pitch.
Sound hiss(double seconds, const Curve& pitch);
/// Partials at these multiples of the pitch, dying away.
Sound bell(double seconds, double pitch, std::initializer_list<double> partials);

Sound shaped(Sound sound, const Curve& level);
/// Lets it die away from its start.
Sound struck(Sound sound);

struct Cue {
  double start;
  Sound sound;
  double level = 1;
};
Sound mixed(const std::vector<Cue>& cues);

/// As 8-bit mono WAV, with its peak at this fraction of full scale. Throws if it cannot.
void write(const std::filesystem::path& path, const Sound& sound, double peak = 0.7);

}  // namespace art
