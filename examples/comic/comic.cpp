// Draws a sentence as a comic strip in SVG, with a panel for each time given, from the object that `gfc build` writes
// for examples/words.

#include <cstdlib>
#include <iostream>
#include <string>

#include <gfc/stage.h>

#include "words.h"

namespace {

using namespace gfc::runtime::sba;

constexpr int columns = 3;
constexpr float gutter = 16;

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '"' ? "&quot;" : std::string{c};
  return safe;
}

class SvgRenderer final : public Renderer {
 public:
  explicit SvgRenderer(std::string folder) : folder_(std::move(folder)) {}

  void draw(const Sprite& sprite) override {
    const auto [a, b, c, d, e, f] = sprite.transform;
    std::cout << "  <image href=\"" << escaped(folder_ + '/' + sprite.image->path) << "\" width=\""
              << sprite.image->width << "\" height=\"" << sprite.image->height << "\" transform=\"matrix(" << a << ' '
              << b << ' ' << c << ' ' << d << ' ' << e << ' ' << f << ")\"/>\n";
  }

 private:
  std::string folder_;
};

}  // namespace

int main(int argc, char** argv) {
  constexpr int first_time = 6;
  Stage stage(dictionary_words);
  if (argc <= first_time || !stage.animateSentence(argv[2], argv[3], argv[4], argv[5])) {
    std::cerr << "usage: comic PATH/TO/words ACTOR ACTION PATIENT BACKGROUND SECONDS..., with words that it has\n";
    return 1;
  }
  const int panels = argc - first_time, rows = (panels + columns - 1) / columns;
  const auto span = [](int count, float size) { return static_cast<float>(count) * (size + gutter); };
  std::cout << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )" << span(columns, stage_width) - gutter << ' '
            << span(rows, stage_height) - gutter << "\">\n";
  SvgRenderer renderer(argv[1]);
  double time = 0;
  for (int panel = 0; panel < panels; ++panel) {
    const double next = std::strtod(argv[first_time + panel], nullptr);
    stage.tick(next, next - time);
    time = next;
    std::cout << "<svg x=\"" << span(panel % columns, stage_width) << "\" y=\"" << span(panel / columns, stage_height)
              << "\" width=\"" << stage_width << "\" height=\"" << stage_height << "\">\n";
    stage.draw(renderer);
    std::cout << "</svg>\n";
  }
  std::cout << "</svg>\n";
}
