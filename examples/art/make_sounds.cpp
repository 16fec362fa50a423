// Synthesises the sounds of the dictionary in the folder given.

#include <cmath>
#include <cstdio>
#include <map>
#include <string>

#include "synthesiser.h"

namespace art {
namespace {

using Sounds = std::map<std::string, Sound>;

/// A note is that many semitones above the A of 440 hertz.
double note(double semitones) { return 440 * std::pow(2, semitones / 12); }

/// Calls `play` for each note, one a beat.
Sound tune(double beat, std::initializer_list<int> notes, auto play) {
  std::vector<Cue> cues;
  for (const int each : notes) cues.push_back({beat * static_cast<double>(cues.size()), play(note(each))});
  return mixed(cues);
}

/// The lightest character's pitch is the highest.
Sounds with_variants(int variant) {
  const double p = note(-1 - 2.2 * variant);
  const auto syllable = [p](double hertz) { return voice(0.11, {hertz * p / 440, hertz * p / 490}, ah, ah, 0.1); };
  return {
      {"hop", struck(tone(0.14, {0.9 * p, 1.3 * p, 2.2 * p}, 0.3))},
      {"laugh", tune(0.14, {5, 4, 2, 1, -2}, syllable)},
      {"fart", voice(0.38, {0.3 * p, 0.24 * p, 0.27 * p, 0.36 * p}, oo, er, 0.7)},
      // This one goes by how silly the character is, and grows longer and wilder.
      {"burp", voice(0.22 + 0.04 * variant, {80, 95.0 + 7 * variant, 75, 60}, er, ah, 0.85)},
      {"confident", mixed({{0, voice(0.15, {p}, ah, ah)}, {0.19, voice(0.38, {1.33 * p, 1.5 * p, 1.5 * p}, ah, ah)}})},
      {"happy", voice(0.5, {p, 1.6 * p, 1.8 * p, 1.5 * p}, eh, ee)},
      {"angry", voice(0.6, {0.55 * p, 0.7 * p, 0.65 * p, 0.5 * p}, er, er, 0.8)},
      {"sad", voice(0.8, {1.3 * p, 1.35 * p, 1.05 * p, 0.9 * p, 0.75 * p}, ah, oo)},
      {"surprise", voice(0.32, {0.9 * p, 1.1 * p, 2 * p}, oo, oh)},
      {"disgust", voice(0.55, {1.2 * p, 1.25 * p, 0.8 * p, 0.7 * p}, ee, oo, 0.35)},
      {"shy",
       mixed({{0, voice(0.12, {1.5 * p, 1.4 * p}, ee, ee)}, {0.18, voice(0.2, {1.7 * p, 1.5 * p}, ee, ee), 0.7}})},
  };
}

Sounds effects() {
  const Sound thud = struck(tone(0.25, {150, 70, 45, 40}));
  const Sound bite = mixed({{0, struck(hiss(0.14, {2200, 900}))}, {0, struck(tone(0.1, {220, 90})), 0.7}});
  const auto chime = [](double hertz) { return bell(0.45, hertz, {1, 2, 3}); };
  const auto sung = [](double hertz) { return voice(0.34, {hertz}, oh, ah); };
  const auto beep = [](double hertz) { return tone(0.11, {hertz}, 1); };
  const auto pluck = [](double hertz) { return struck(tone(0.3, {hertz}, 0.6)); };
  return {
      {"burst_bang", mixed({{0, struck(hiss(0.5, {1500, 300, 120}))}, {0, thud}})},
      {"burst_burp", voice(0.6, {70, 130, 85, 55}, oh, ah, 0.9)},
      {"burst_crash", mixed({{0, struck(hiss(0.7, {3000, 1800}))}, {0, thud}, {0.12, bell(0.5, 310, {1, 2.3, 3.7})}})},
      {"burst_glass", tune(0.06, {29, 24, 31, 26, 22}, [](double hertz) { return bell(0.3, hertz, {1, 1.47, 1.9}); })},
      {"burst_klonk", bell(0.5, 260, {1, 2.76, 5.4})},
      {"burst_ouch", voice(0.4, {380, 470, 260}, ah, oo, 0.15)},
      {"burst_urkk", mixed({{0, voice(0.28, {170, 260, 150}, er, er, 0.6)}, {0.3, struck(hiss(0.06, {1900})), 0.6}})},
      {"burst_zap", struck(tone(0.4, {1000, 300, 900, 220, 600, 120}, 1))},
      {"chomp", mixed({{0, bite}, {0.25, bite}, {0.5, bite}})},
      {"gulp", shaped(tone(0.25, {420, 160, 120, 380}), {1, 0.8, 0.3, 1, 0})},
      {"whoosh", shaped(hiss(0.6, {400, 1600, 600}), {0, 0.5, 1, 0.4, 0})},
      {"boing", struck(tone(0.55, {130, 420, 230, 390, 270, 360, 290, 330}, 0.5))},
      {"thud", thud},
      {"boo", voice(0.6, {170, 230, 200, 130}, oo, oo, 0.3)},
      {"eek", voice(0.4, {700, 1000, 950}, ee, ee)},
      {"snore", mixed({{0, voice(0.7, {48, 62}, oh, ah, 0.9)}, {0.85, struck(tone(0.6, {1300, 750})), 0.25}})},
      {"hearts", tune(0.11, {3, 7, 10, 15}, chime)},
      {"song", tune(0.36, {-9, -5, -2, 0, -2, 3}, sung)},
      {"jig", tune(0.2, {-9, 3, -2, 3, -4, 5, 0, 5, -2, 7, 2, 3}, pluck)},
      {"dragon_hello", voice(0.7, {90, 150, 130, 80}, er, ah, 0.6)},
      {"cat_hello", mixed({{0, voice(0.25, {520, 760}, ee, ah)}, {0.17, voice(0.4, {760, 480}, ah, oo)}})},
      {"gull_hello",
       tune(0.2, {10, 9, 7}, [](double hertz) { return voice(0.17, {hertz, 0.8 * hertz}, eh, ah, 0.3); })},
      {"robot_hello", tune(0.12, {3, 10, 7, 15}, beep)},
      {"house_hello", tune(0.35, {7, 3}, chime)},
      {"man_hello", mixed({{0, voice(0.15, {130}, ah, ah)}, {0.2, voice(0.4, {175, 165, 130}, oh, ee)}})},
      {"girl_hello", voice(0.4, {420, 560, 500}, ah, ee)},
  };
}

/// Each is made to loop.
Sounds backgrounds() {
  const Sound chirp = tune(0.11, {29, 29, 32}, [](double hertz) { return struck(tone(0.09, {hertz, 1.3 * hertz})); });
  const Sound breeze = shaped(hiss(4, {350, 520, 350}), {0.5, 1, 0.5});
  return {
      {"forest", mixed({{0, breeze, 0.3}, {0.4, chirp}, {1.3, chirp, 0.4}, {2.9, chirp, 0.7}})},
      {"beach", shaped(hiss(4, {300, 900, 1300, 600, 300}), {0.15, 0.6, 1, 0.45, 0.15})},
      {"moon", tune(0.6, {3, 10, 14, 19, 14, 10}, [](double hertz) { return bell(1, hertz, {1, 2}); })},
  };
}

}  // namespace
}  // namespace art

int main(int argc, char** argv) try {
  using namespace art;
  if (argc != 2) throw std::runtime_error("give the dictionary's folder");
  const std::filesystem::path words = argv[1];
  for (int variant = 0; variant < 10; ++variant) {
    for (const auto& [name, sound] : with_variants(variant))
      write(words / "SFX" / (name + std::to_string(variant) + ".wav"), sound);
  }
  for (const auto& [name, sound] : effects()) write(words / "SFX" / (name + ".wav"), sound);
  for (const auto& [name, sound] : backgrounds()) write(words / "Backgrounds" / (name + ".wav"), sound, 0.3);
} catch (const std::exception& failure) {
  std::fprintf(stderr, "make_sounds: %s\n", failure.what());
  return 1;
}
