// The benchmarks of Visual Sentence.

#include "dictionaries.h"

#include <cstdio>

#include "base/format.h"
#include "measure.h"
#include "support/examples.h"

namespace gfc::bench {
namespace {

constexpr std::uint32_t variants = 10;

Path example() { return test::source_root() / "examples/words"; }

}  // namespace

void bench_dictionaries(std::uint32_t scripts, std::uint32_t rounds) {
  const test::Scratch folder;
  folder.copy_in(example(), "small");
  folder.copy_in(example(), "large");
  remove_all(folder.path() / "large/Actions");
  std::size_t bytes = 0;
  for (std::uint32_t i = 0; i < scripts; ++i) {
    const bool is_actor = i / variants % 2 == 0;
    const std::uint32_t verb = i / variants / 2;
    const std::string text =
        test::read_file(example() / (is_actor ? "Actions/eat_actor8.sba" : "Actions/eat_patient1.sba"));
    bytes += text.size();
    folder.write(formatted("large/Actions/eat{}_{}{}.sba", verb == 0 ? "" : std::to_string(verb),
                           is_actor ? "actor" : "patient", i % variants),
                 text);
  }
  folder.write("peer.c", c_of_size(bytes));
  const auto gfc = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), test::gfc_program());
    return command_in(folder, arguments);
  };
  std::puts(formatted("a dictionary of {} scripts and {} bytes", scripts, bytes).c_str());
  compare("check, against gcc on as much C", rounds, gfc({"check", "--deny-warnings", "large"}),
          command_in(folder, {test::c_compiler(), "-fsyntax-only", "peer.c"}), 1e3, "ms");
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
