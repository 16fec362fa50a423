#include "support/dictionaries.h"

namespace gfc::test {

std::string png_of(std::uint32_t width, std::uint32_t height) {
  const auto number = [](std::size_t value) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift & 0xFFU);
    return bytes;
  };
  const auto chunk = [&](const char* tag, const std::string& data) {
    return number(data.size()) + tag + data + number(0);
  };
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", number(width) + number(height) + std::string(5, '\0')) +
         chunk("IDAT", "") + chunk("IEND", "");
}

Compiled::Compiled(const Sources& files, engine::Engine engine) {
  for (const auto& [name, text] : files) {
    folder_.write(name, text);
    const std::string pictures = "Images/" + Path(name).stem().string();
    if (!name.ends_with(".meta") || files.contains(pictures + "_body.png")) continue;
    for (const std::string_view part : runtime::sba::part_names)
      folder_.write(formatted("{}_{}.png", pictures, part), png_of(100, 200));
  }
  live_.emplace(folder_.path(), engine::stage_externs(), engine);
  if (live_->get() == nullptr) throw std::runtime_error(live_->messages());
}

runtime::sba::Stage Compiled::start(std::string_view actor, std::string_view action, std::string_view patient,
                                    std::uint32_t seed) const {
  runtime::sba::Stage stage(dictionary(), seed);
  if (!stage.animateSentence(actor, action, patient)) throw std::runtime_error("the dictionary lacks a word");
  return stage;
}

std::vector<std::vector<runtime::sba::Sprite>> frames_of(runtime::sba::Stage stage) {
  std::vector<std::vector<runtime::sba::Sprite>> frames{stage.draw_list()};
  while (!stage.has_ended()) {
    stage.tick(0, 1.0 / runtime::sba::ticks_per_second);
    frames.push_back(stage.draw_list());
  }
  return frames;
}

}  // namespace gfc::test
