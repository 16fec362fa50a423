#include "testing/lcov.h"

#include "project/disk.h"
#include "project/languages.h"
#include "support/format.h"
#include "support/os/paths.h"
#include "support/os/streams.h"
#include "support/text.h"

namespace gfc::testing {
namespace {

using engine::Coverage;

struct Share {
  std::size_t found = 0, hit = 0;

  void add(Coverage::Count count) {
    ++found;
    hit += count != 0 ? 1 : 0;
  }
  std::string text() const { return formatted("{} of {}", hit, found); }
};

std::string record_of(const Coverage::File& file) {
  const std::string path = file.path.string();
  if (path.find_first_of("\r\n") != std::string::npos)
    throw Failure(formatted("LCOV cannot name `{}`, which has a line break in it", display_path(file.path)));
  std::string text = formatted("TN:\nSF:{}\n", path);
  Share functions, branches, lines;
  for (const Coverage::Function& function : file.functions)
    text += formatted("FN:{},{}\n", function.line, function.name);
  for (const Coverage::Function& function : file.functions) {
    text += formatted("FNDA:{},{}\n", function.count, function.name);
    functions.add(function.count);
  }
  text += formatted("FNF:{}\nFNH:{}\n", functions.found, functions.hit);
  for (const auto& [line, decision, outcome, count] : file.branches) {
    text += formatted("BRDA:{},{},{},{}\n", line, decision, outcome, count ? std::to_string(*count) : "-");
    branches.add(count.value_or(0));
  }
  text += formatted("BRF:{}\nBRH:{}\n", branches.found, branches.hit);
  for (const auto& [line, count] : file.lines) {
    text += formatted("DA:{},{}\n", line, count);
    lines.add(count);
  }
  return text + formatted("LF:{}\nLH:{}\nend_of_record\n", lines.found, lines.hit);
}

}  // namespace

void require_place_for_lcov(const Path& path) {
  std::error_code absent;
  if (language_of(path) != nullptr || is_directory(path, absent)) {
    throw Failure(formatted("--coverage takes the file to write, such as `lcov.info`, and `{}` is {}",
                            display_path(path), is_directory(path, absent) ? "a folder" : "the name of a source"));
  }
  if (os::is_stream(path) || !is_regular_file(path, absent)) return;
  if (const std::string start = Disk().first_bytes(path, 3); !start.empty() && start != "TN:" && start != "SF:")
    throw Failure(
        formatted("`{}` is in the way, and is not LCOV; move it, or choose another name", display_path(path)));
}

std::string lcov_of(const Coverage& coverage) {
  std::string text;
  for (const Coverage::File& file : coverage.files()) text += record_of(file);
  return text;
}

std::string coverage_summary(const Coverage& coverage) {
  Share lines, branches, states;
  for (const Coverage::File& file : coverage.files()) {
    for (const auto& [line, count] : file.lines) lines.add(count);
    for (const Coverage::Branch& branch : file.branches) branches.add(branch.count.value_or(0));
    for (const Coverage::Function& function : file.functions) {
      if (function.is_state) states.add(function.count);
    }
  }
  return formatted("covered: lines {}, branches {}, states {}\n", lines.text(), branches.text(), states.text());
}

}  // namespace gfc::testing
