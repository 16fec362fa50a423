// Gives text to the reader of an output folder's list, which decides what a build may replace or remove.

#include "project/output/output_list.h"

#include "core/files.h"
#include "fuzz/targets.h"
#include "support/failure.h"
#include "support/scratch.h"

namespace gfc::test::fuzz {

void attempt_output_list(std::string_view input) {
  const Path folder = "/game/out";
  OutputList list;
  try {
    list = OutputList::parse(folder, input);
  } catch (const Failure&) {
    return;
  }
  for (const auto& [file, entry] : list.entries)
    require(lies_in(file.parent_path(), folder) && file.has_filename(), "a list names only files in its folder");
  require(OutputList::parse(folder, list.text()).text() == list.text(), "a list is read as it was written");
}

std::vector<std::string> output_lists() { return {read_file(source_root() / "tests/formats/version1.gfc-output")}; }

}  // namespace gfc::test::fuzz
