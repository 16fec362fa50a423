// `.scene` and `.keys` files: damaged, newer, and as earlier releases wrote them, which tests/formats/ keeps.

#include <nlohmann/json.hpp>

#include <gfc/movie_player.h>
#include <gfc/scene_stage.h>

#include "support/analysed.h"
#include "testing.h"

namespace gfc::test {
namespace {

using nlohmann::json;
using runtime::movie::Movie;
using SceneFile = runtime::scene::File;

constexpr std::size_t version_offset = 11;

Path fixture(std::string_view name) { return source_root() / "tests/formats" / name; }

/// Gives each damaged copy that still loads to `use`.
template <typename File>
void damage(const std::string& bytes, const std::function<void(const File&)>& use) {
  std::string error;
  const auto load = [&](const std::string& data) { return File::load(runtime::as_bytes(data), error); };
  ASSERT_TRUE(load(bytes));
  EXPECT_FALSE(load(bytes + '\0'));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_FALSE(load(bytes.substr(0, at)));
    for (const int bits : {0x01, 0x03, 0xFF}) {
      if (const auto file = load(std::string(bytes).replace(at, 1, 1, static_cast<char>(bytes[at] ^ bits)))) use(*file);
    }
  }
  EXPECT_FALSE(load(std::string(bytes).replace(version_offset, 1, 1, '\x03')));
  EXPECT_THAT(error, HasSubstr("newer"));
}

TEST(Formats, AChangeToAnyByteIsRefused) {
  const auto refuse = [](const auto&) { ADD_FAILURE() << "a damaged file was loaded"; };
  damage<Movie>(Analysed("a.movie", read_file(source_root() / "examples/movies/arrival.movie")).output(".keys"),
                refuse);
  damage<SceneFile>(Analysed("hal.sif", read_file(source_root() / "examples/scenes/hal.sif")).output(".scene"), refuse);
}

TEST(Formats, DamageToAFileWithNoChecksumIsRefusedOrHarmless) {
  damage<Movie>(read_file(fixture("version1.keys")), [](const Movie& movie) {
    runtime::movie::Player player(movie);
    runtime::movie::Watchers watchers;
    player.go_to_time(1);
    player.call(watchers);
    for (std::size_t stream = 0; stream < movie.streams.size(); ++stream) player.sample(stream);
  });
  damage<SceneFile>(read_file(fixture("version1.scene")), [](const SceneFile& file) {
    runtime::scene::merge_stage({&file, 1}, "110a", [](auto...) { return 1; });
  });
}

TEST(Formats, EveryVersionOfKeysIsReadWhole) {
  for (const char* name : {"version1.keys", "version2.keys"}) {
    EXPECT_EQ(json::parse(Scratch().gfc({"dump", fixture(name)}).out),
              json::parse(R"({"fps": 2, "length": 1, "streams": [
        {"id": "eye", "name": "eye", "type": "vector", "interpolator": "TCB", "watchers": [{"type": "CameraLocation", "camera": 1}],
         "keys": [{"time": 0, "value": [0, 0, 0], "coefficients": [[0, 2, 0, 0], [0, 4, 0, 0], [0, 6, 0, 0]]},
                  {"time": 1, "value": [2, 4, 6], "coefficients": [[2, 0, 0, 0], [4, 0, 0, 0], [6, 0, 0, 0]]}]},
        {"id": "sky", "name": "sky", "type": "string", "interpolator": "Constant", "watchers": [], "keys": [{"time": 0, "value": "clear"}]},
        {"id": "cue", "name": "cue", "type": "string", "interpolator": "Command", "watchers": [{"type": "Command"}],
         "keys": [{"time": 1, "value": "cut"}]}]})"))
        << name;
  }
}

TEST(Formats, EveryVersionOfASceneIsReadWhole) {
  for (const char* name : {"version1.scene", "version2.scene"}) {
    const auto stage_in = [&](const char* timeblock) {
      return json::parse(
          Scratch().gfc({"dump", fixture(name), "--timeblock", timeblock, "--assume", R"(GetFlag("Lit")=1)"}).out);
    };
    json first = stage_in("110a"), later = stage_in("207a");
    EXPECT_EQ(first["general"]["scene"], "hal");
    EXPECT_EQ(first["positions"],
              json::parse(R"([{"label": "DOOR", "pos": [1, 0, -2.5], "heading": 90, "file": "hal.sif", "line": 4}])"));
    EXPECT_EQ(first["groups"][0]["models"], json::parse(R"(["a", "b"])"));
    EXPECT_EQ(first["actions"], json::array());
    EXPECT_EQ(later["positions"], json::array());
    EXPECT_EQ(later["actions"][0]["label"], "hal_2all.nvc");
  }
}

TEST(Formats, DumpSaysWhichFileIsDamagedOrNewer) {
  const Scratch folder;
  const std::string scene = read_file(fixture("version2.scene"));
  folder.write("hal.scene", scene);
  folder.write("HAL110A.scene", scene.substr(0, 100));
  folder.write("new.keys", read_file(fixture("version2.keys")).replace(version_offset, 1, "\x63"));
  folder.write("text.keys", "fps 25");
  const std::map<std::string, std::string> refusals{
      {"dump hal.scene --timeblock 110a", "`HAL110A.scene`: the file is damaged"},
      {"run new.keys", "version 99, which is newer"},
      {"dump text.keys", "does not start with KEYS"}};
  for (const auto& [arguments, words] : refusals) {
    const Finished run = folder.shell("gfc " + arguments);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace gfc::test
