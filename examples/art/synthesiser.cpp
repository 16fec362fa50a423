#include "synthesiser.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>
#include <random>
#include <string>

namespace art {
namespace {

constexpr std::uint32_t rate = 11025;
constexpr double turn = 2 * std::numbers::pi;

double value_at(const Curve& curve, double done) {
  const double place = done * static_cast<double>(curve.size() - 1);
  const auto before = static_cast<std::size_t>(place);
  return std::lerp(curve[before], curve[std::min(before + 1, curve.size() - 1)], place - std::floor(place));
}

double peak_of(const Sound& sound) {
  double peak = 0;
  for (const double sample : sound) peak = std::max(peak, std::abs(sample));
  return peak;
}

/// Calls `next` with how far along it is, from 0 to 1. The result peaks at 1, and its ends are faded against clicks.
Sound generated(double seconds, auto next) {
  constexpr double fade = 0.004 * rate;
  Sound sound(static_cast<std::size_t>(seconds * rate));
  const auto size = static_cast<double>(sound.size());
  for (std::size_t i = 0; i < sound.size(); ++i) {
    const auto at = static_cast<double>(i);
    sound[i] = next(at / size) * std::min({1.0, at / fade, (size - at) / fade});
  }
  const double peak = peak_of(sound);
  for (double& sample : sound) sample /= peak;
  return sound;
}

class Resonator {
 public:
  double next(double input, double pitch, double bandwidth) {
    const double radius = std::exp(-std::numbers::pi * bandwidth / rate), angle = turn * pitch / rate;
    const double output =
        (1 - radius) * std::sin(angle) * input + 2 * radius * std::cos(angle) * last_ - radius * radius * before_;
    before_ = last_;
    return last_ = output;
  }

 private:
  double last_ = 0, before_ = 0;
};

/// From -1 to 1.
double noise(std::mt19937& random) { return 2.0 * static_cast<double>(random()) / std::mt19937::max() - 1; }

}  // namespace

Sound voice(double seconds, const Curve& pitch, Vowel from, Vowel to, double growl) {
  std::mt19937 random(1);
  Resonator low, high;
  double phase = 0;
  const Sound sound = generated(seconds, [&](double done) {
    const double hertz = value_at(pitch, done) * (1 + 0.015 * std::sin(turn * 6 * done * seconds));
    phase += hertz * (1 + 1.5 * growl * noise(random)) / rate;
    double buzz = 0;
    for (int harmonic = 1; harmonic * hertz < rate / 2.5; ++harmonic)
      buzz += std::sin(turn * harmonic * phase) / harmonic;
    buzz *= 1 - growl * (0.5 + 0.5 * std::sin(turn * 31 * done * seconds));
    return low.next(buzz, std::lerp(from.low, to.low, done), 130) +
           high.next(buzz, std::lerp(from.high, to.high, done), 170) + 0.06 * std::sin(turn * phase);
  });
  return shaped(sound, {0.2, 1, 1, 0.9, 0.8, 0.6, 0});
}

Sound tone(double seconds, const Curve& pitch, double edge) {
  double phase = 0;
  return generated(seconds, [&](double done) {
    phase += turn * value_at(pitch, done) / rate;
    return std::sin(phase) + edge * (std::sin(3 * phase) / 3 + std::sin(5 * phase) / 5);
  });
}

Sound hiss(double seconds, const Curve& pitch) {
  std::mt19937 random(2);
  Resonator filter;
  return generated(seconds, [&](double done) {
    const double hertz = value_at(pitch, done);
    return filter.next(noise(random), hertz, hertz / 2);
  });
}

Sound bell(double seconds, double pitch, std::initializer_list<double> partials) {
  return struck(generated(seconds, [&](double done) {
    double sum = 0;
    for (const double partial : partials)
      sum += std::sin(turn * pitch * partial * done * seconds) * std::exp(-done * partial) / partial;
    return sum;
  }));
}

Sound shaped(Sound sound, const Curve& level) {
  for (std::size_t i = 0; i < sound.size(); ++i)
    sound[i] *= value_at(level, static_cast<double>(i) / static_cast<double>(sound.size()));
  return sound;
}

Sound struck(Sound sound) { return shaped(std::move(sound), {1, 0.55, 0.3, 0.15, 0.06, 0}); }

Sound mixed(const std::vector<Cue>& cues) {
  Sound mix;
  for (const auto& [start, sound, level] : cues) {
    const auto first = static_cast<std::size_t>(start * rate);
    mix.resize(std::max(mix.size(), first + sound.size()));
    for (std::size_t i = 0; i < sound.size(); ++i) mix[first + i] += level * sound[i];
  }
  return mix;
}

void write(const std::filesystem::path& path, const Sound& sound, double peak) {
  const auto number = [](std::size_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i) & 0xFFU);
    return bytes;
  };
  const auto chunk = [&](const char* tag, const std::string& contents) {
    return tag + number(contents.size(), 4) + contents + std::string(contents.size() % 2, '\0');
  };
  std::string samples;
  const double gain = 127 * peak / peak_of(sound);
  for (const double sample : sound) samples += static_cast<char>(128 + std::lround(gain * sample));
  const std::string format =
      number(1, 2) + number(1, 2) + number(rate, 4) + number(rate, 4) + number(1, 2) + number(8, 2);
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  file << chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("data", samples));
  file.close();
}

}  // namespace art
