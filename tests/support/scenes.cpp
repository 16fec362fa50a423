#include "support/scenes.h"

#include <random>

#include "languages/scene/timeblocks.h"
#include "support/format.h"

namespace gfc::test {
namespace {

class GameWriter {
 public:
  Sources write(std::uint32_t locations) {
    files_["gfc.toml"] = "assets = [\"data\"]\n";
    for (std::uint32_t number = 0; number < locations; ++number) {
      location_ = formatted("l{:02}", number);
      files_[location_ + ".sif"] = generic_file();
      // 21 locations with seven specific files and 58 with six make 495.
      for (std::uint32_t i = 0; i < (number < 21 ? 7U : 6U); ++i) {
        const std::string& timeblock = times_[(number + 2 * i) % times_.size()];
        files_[location_ + timeblock + ".sif"] = specific_file(timeblock);
      }
    }
    files_["l00.sif"] += formatted("[ACTORS]\r\nmodel={}, pos=MARK_0\r\n", asset("gab", ".MOD"));
    return std::move(files_);
  }

 private:
  std::string asset(const std::string& name, std::string_view extension) {
    files_[formatted("data/{}{}", name, extension)];
    return name;
  }

  double number() { return static_cast<double>(random_() % 80'000) / 100 - 400; }
  std::string point() { return formatted("{{{:.2f}, {:.2f}, {:.2f}}}", number(), number(), number()); }
  std::string view() {
    const std::string angle = formatted("{{{:.2f}, {:.2f}}}", number(), number());
    return formatted("angle={}, pos={}", angle, point());
  }

  static std::string section(std::string_view header, int count, const auto& line) {
    std::string text =
        formatted("\r\n// What follows is the section {}\r\n[{}]\r\n", header.substr(0, header.find('=')), header);
    for (int i = 0; i < count; ++i) text += line(i) + "\r\n";
    return text;
  }

  std::string props(std::string_view header, const std::string& stem, int count) {
    return section(header, count, [&](int i) {
      return formatted("model={}, noun=THING_{}, type=prop, initAnim={}", asset(formatted("{}_{}", stem, i), ".MOD"), i,
                       asset(formatted("{}_{}_start", stem, i), ".ANM"));
    });
  }

  std::string places(std::string_view header, std::string_view stem, int count) {
    return section(header, count, [&](int i) {
      return formatted("{}_{}, pos={}, heading=90, camera=VIEW_{}", stem, i, point(), i % 4);
    });
  }

  std::string generic_file() {
    std::string text = formatted("[GENERAL]\r\nscene={}\r\nboundary={},size={{550,440}},offset={{-10,-35}}\r\n",
                                 asset(location_, ".SCN"), asset(location_ + "AllowedPaths", ".BMP"));
    text += section("MODELS", 30,
                    [&](int i) { return formatted("model={}_part{}, noun=PART_{}, type=scene", location_, i, i); });
    text += section("INSPECT_CAMERAS", 12, [&](int i) { return formatted("noun=PART_{}, {}", i, view()); });
    text += section("ROOM_CAMERAS", 5, [&](int i) { return formatted("VIEW_{}, {}", i, view()); });
    text += places("POSITIONS", "SPOT", 10);
    for (int i = 0; i < 3; ++i) {
      const std::string& first = times_[random_() % times_.size()];
      const std::string condition =
          formatted(R"((IsCurrentTime("{}") || IsCurrentTime("{}")) && GetNounVerbCount("PART_{}", "USE") > 0)", first,
                    times_[random_() % times_.size()], i);
      text += places(formatted("POSITIONS={{{}}}", condition), formatted("MOVED{}", i), 2);
      text += places(formatted("POSITIONS={{!({})}}", condition), formatted("MOVED{}", i), 2);
      text += section(formatted("ACTORS={{GetFlag(\"Guest{}\")}}", i), 1, [&](int) {
        return formatted("model={}, noun=GUEST{}, pos=MOVED{}_0", asset(formatted("guest{}", i), ".MOD"), i, i);
      });
    }
    return text +
           section("ACTIONS", 3, [&](int day) { return asset(formatted("{}_{}all", location_, day + 1), ".NVC"); });
  }

  std::string specific_file(const std::string& timeblock) {
    const std::string stem = location_ + timeblock;
    std::string text = section("ACTORS", 3, [&](int i) {
      return formatted("model={}, noun=WHO_{}, pos=MARK_{}, idle={}.gas{}", asset(formatted("who{}", i), ".MOD"), i, i,
                       asset("gabIdle", ".GAS"), i == 0 ? ", ego" : "");
    });
    text += props("MODELS", stem, 8);
    text += props(R"(MODELS={GetGameVariableInt("Step") >= 2 && !DoesGabeHaveInvItem("KEY")})", stem + "b", 2);
    text += places("POSITIONS", "MARK", 7);
    text += section("CINEMATIC_CAMERAS", 9, [&](int i) { return formatted("SHOT_{}, {}", i, view()); });
    text += section("DIALOGUE_CAMERAS", 6,
                    [&](int i) { return formatted("TALK_{}, dialogue=CHAT, set=WHO_{}, {}", i, i % 3, view()); });
    text += section("LISTENERS", 3, [&](int i) { return formatted("dialogue=CHAT, actor=WHO_{}", i); });
    return text + section("ACTIONS", 1, [&](int) { return asset(stem, ".NVC") + ".nvc"; });
  }

  std::vector<std::string> times_ = scene::Timeblocks(Settings()).all();
  std::mt19937 random_{1};
  std::string location_;
  Sources files_;
};

}  // namespace

Sources generated_game(std::uint32_t locations) { return GameWriter().write(locations); }

}  // namespace gfc::test
