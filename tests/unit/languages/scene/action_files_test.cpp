// When a generic file's action files are loaded. The expected timeblocks are worked out by hand from G-Engine's
// `Timeblock::ParseTimeblockRange` and GK3Reborn's `TimeblockRange`: a file is loaded where both load it.

#include <gfc/scene_stage.h>

#include "core/binaries.h"
#include "support/analysed.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

/// The timeblocks in which the runtime loads the action file, with spaces between.
std::string loaded_in(const std::string& scene, const std::string& action_file, const std::string& settings = "") {
  Analysed analysed(scene, {{scene, "[ACTIONS]\n" + action_file}, {"gfc.toml", settings}});
  const auto file = load_binary<runtime::scene::File>(scene, analysed.output(".scene"));
  std::vector<std::string> timeblocks = file.timeblocks;
  std::erase_if(timeblocks, [&](const std::string& timeblock) {
    return runtime::scene::merge_stage({&file, 1}, timeblock, {})["actions"].empty();
  });
  EXPECT_EQ(analysed.warnings().size(), timeblocks.empty() ? 1U : 0U) << action_file;
  return joined(timeblocks, " ");
}

TEST(SceneActionFiles, AreLoadedWhereBothEnginesLoadThem) {
  const std::string first = "110a 112p 102p 104p 106p", second = "207a 210a 212p 202p 205p 202a",
                    third = "307a 310a 312p 303p 306p 309p", all = joined({first, second, third}, " ");
  const std::map<std::string, std::string> cases{
      {"r25_all.nvc", all},
      {"R25_ALL_RIDDLE", all},
      {"glb_all.nvc", all},
      {"r25_1all.nvc", first},
      {"r25_2all_more.nvc", second},
      {"r25_day2_all.nvc", second},
      {"r2523all.nvc", second + " " + third},
      {"r25_13all.nvc", all},
      {"r25202p.nvc", "202p"},
      {"r25_202a.nvc", "202a"},
      {"r25110a04p.nvc", "110a 112p 102p 104p"},
      {"r25210a06p.nvc", "210a 212p 202p 205p"},
      {"r25201a08a.nvc", "207a 202a"},
      {"r25205p02a.nvc", ""},
      {"r25_4all.nvc", ""},
      {"r25110p.nvc", ""},
      {"r25_riddle.nvc", ""},
      {"r25_riddle202p.nvc", ""},
      {"r25_hall.nvc", ""},
      {"r25all.nvc", ""},
      {"r25.nvc", ""},
      {"r25110a112p.nvc", ""},
      {"r25202p_v2.nvc", ""},
  };
  for (const auto& [name, timeblocks] : cases) EXPECT_EQ(loaded_in("r25.sif", name), timeblocks) << name;
}

TEST(SceneActionFiles, FollowAGamesOwnLocationsAndTimeblocks) {
  const std::string seasons = R"(sif.timeblocks = ["spring", "summer", "fall", "winter"])";
  EXPECT_EQ(loaded_in("cellar.sif", "cellar202p.nvc"), "202p");
  EXPECT_EQ(loaded_in("cellar.sif", "glb202p.nvc"), "202p");
  EXPECT_EQ(loaded_in("cellar.sif", "cellar_all.nvc", seasons), "spring summer fall winter");
  EXPECT_EQ(loaded_in("cellar.sif", "cellar_fall.nvc", seasons), "fall");
  EXPECT_EQ(loaded_in("cellar.sif", "cellarsummerwinter.nvc", seasons), "summer fall winter");
  EXPECT_EQ(loaded_in("cellar.sif", "cellar_riddle.nvc", seasons), "");
}

}  // namespace
}  // namespace gfc::test
