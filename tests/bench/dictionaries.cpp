// The benchmarks of Visual Sentence.

#include "dictionaries.h"

#include <cstdio>

#include "measure.h"
#include "support/examples.h"
#include "support/format.h"
#include "workloads.h"

namespace gfc::bench {
namespace {

constexpr std::size_t bytes_of_a_script = 242;

Path example() { return test::source_root() / "examples/words"; }

}  // namespace

void bench_dictionaries(std::uint32_t scripts, std::uint32_t rounds) {
  const test::Scratch folder;
  folder.copy_in(example(), "small");
  const Workload large = dictionary_of_scripts(scripts * bytes_of_a_script);
  for (const auto& [name, text] : large.files) folder.write("large/" + name, text);
  const auto gfc = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), test::gfc_program());
    return command_in(folder, arguments);
  };
  std::puts(formatted("a dictionary of about {} scripts", scripts).c_str());
  const std::string sentence = "The dragon ate the broccoli in the forest.";
  compare("a sentence, against the example", rounds, gfc({"animate", sentence, "--dictionary", "large"}),
          gfc({"animate", sentence, "--dictionary", "small"}), 1e3, "ms");

  const std::string script = test::read_file(example() / "Actions/eat_actor8.sba");
  const auto building = [&](std::uint32_t lines) {
    std::string text;
    for (std::size_t written = 0; written < lines; written += test::lines_of(script).size()) text += script;
    return gfc({"build", folder.write(formatted("{}.sba", lines), text), "-o", "out"});
  };
  for (const std::uint32_t lines : {scripts, 10 * scripts})
    compare(formatted("{} lines, against a tenth", lines), 3, building(lines), building(lines / 10), 1, "s");
}

}  // namespace gfc::bench
