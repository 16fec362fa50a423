#include "keystrokes.h"

#include <algorithm>
#include <cstdio>

#include "measure.h"
#include "support/editor.h"
#include "support/scenes.h"

namespace gfc::bench {
namespace {

/// Each is a new mistake, or the end of one, so that no answer can be an old one.
void type_into(test::Editor& editor, const std::string& scene, std::vector<double>& times) {
  const std::string mistake = "[NO_SUCH]\n";
  const auto is_blamed = [&] {
    return editor.diagnostics.contains(scene) && editor.diagnostics[scene].dump().find("NO_SUCH") != std::string::npos;
  };
  editor.open(scene, editor.text_of(scene));
  editor.settle();
  times.push_back(seconds_for([&] {
    editor.replace(scene, 0, 0, mistake);
    editor.wait_until(is_blamed);
  }));
  times.push_back(seconds_for([&] {
    editor.replace(scene, 0, mistake.size(), "");
    editor.wait_until([&] { return !is_blamed(); });
  }));
  editor.close(scene);
}

double percentile(std::vector<double> times, std::size_t percent) {
  std::ranges::sort(times);
  return times[(times.size() - 1) * percent / 100];
}

}  // namespace

void bench_keystrokes(std::uint32_t locations, std::uint32_t rounds) {
  const test::Scratch folder;
  std::vector<std::string> scenes;
  for (const auto& [name, text] : test::generated_game(locations)) {
    folder.write(name, text);
    if (name.ends_with(".sif")) scenes.push_back(name);
  }
  std::vector<double> checks(rounds), keystrokes;
  for (double& check : checks) check = seconds_for(command_in(folder, {test::gfc_program(), "check"}));
  test::Editor editor(folder, test::all_capabilities());
  const double start = seconds_for([&] { editor.settle(); });
  for (const std::string& scene : scenes) type_into(editor, scene, keystrokes);

  const double check = percentile(checks, 50);
  std::puts(formatted("{} edits in {} scenes, each to its diagnostics, against gfc check of them all",
                      keystrokes.size(), scenes.size())
                .c_str());
  const auto print = [&](std::string_view work, double seconds) {
    std::puts(formatted("  {:<32} {:6.2f} ms   peer {:6.2f} ms   ratio {:.3f}", work, seconds * 1e3, check * 1e3,
                        seconds / check)
                  .c_str());
  };
  print("the median", percentile(keystrokes, 50));
  print("the 95th percentile", percentile(keystrokes, 95));
  print("opening the workspace", start);
}

}  // namespace gfc::bench
