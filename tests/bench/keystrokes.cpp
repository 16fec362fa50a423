#include "keystrokes.h"

#include <cstdio>

#include "measure.h"
#include "support/editor.h"
#include "workloads.h"

namespace gfc::bench {
namespace {

/// Each is a new mistake, or the end of one, so that no answer can be an old one.
void type_into(test::Editor& editor, const std::string& file, std::vector<double>& times) {
  const std::string mistake = "[NO_SUCH]\n";
  const auto is_blamed = [&] {
    return editor.diagnostics.contains(file) && editor.diagnostics[file].dump().find("NO_SUCH") != std::string::npos;
  };
  editor.open(file, editor.text_of(file));
  editor.ask("textDocument/documentSymbol", {{"textDocument", {{"uri", editor.uri(file)}}}});
  times.push_back(seconds_for([&] {
    editor.replace(file, 0, 0, mistake);
    editor.wait_until(is_blamed);
  }));
  times.push_back(seconds_for([&] {
    editor.replace(file, 0, mistake.size(), "");
    editor.wait_until([&] { return !is_blamed(); });
  }));
  editor.close(file);
}

/// Edits up to `most` of the files that have this extension, evenly spread.
void type_in(const Workload& workload, std::string_view extension, std::size_t most, std::uint32_t rounds) {
  const test::Scratch folder;
  workload.write_in(folder);
  std::vector<std::string> files;
  for (const auto& [name, text] : workload.files) {
    if (name.ends_with(extension)) files.push_back(name);
  }
  std::vector<double> checks(rounds), keystrokes;
  for (double& check : checks) check = seconds_for(checking(folder, workload));
  test::Editor editor(folder, test::all_capabilities());
  const double start = seconds_for([&] { editor.settle(); });
  for (std::size_t i = 0; i < files.size(); i += (files.size() + most - 1) / most)
    type_into(editor, files[i], keystrokes);

  std::puts(formatted("{} edits among {} {} files, each to its diagnostics, against gfc check of them all",
                      keystrokes.size(), files.size(), extension)
                .c_str());
  const double check = percentile(checks, 50);
  print_ratio("the median", percentile(keystrokes, 50) * 1e3, check * 1e3, "ms");
  print_ratio("the 95th percentile", percentile(keystrokes, 95) * 1e3, check * 1e3, "ms");
  print_ratio("opening the workspace", start * 1e3, check * 1e3, "ms");
}

}  // namespace

void bench_keystrokes(std::size_t bytes, std::uint32_t rounds) {
  type_in(game_of_scenes(bytes), ".sif", 600, rounds);
  type_in(dictionary_of_scripts(bytes), ".sba", 200, rounds);
}

}  // namespace gfc::bench
