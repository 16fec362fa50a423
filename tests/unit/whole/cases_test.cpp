// Runs the file tests. A case is a file or a folder in tests/cases/<language>/; see docs/building.md.

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "testing.h"

namespace gfc::test {
namespace {

namespace fs = std::filesystem;

Path cases_root() { return source_root() / "tests/cases"; }

std::vector<std::string> all_cases() {
  std::vector<std::string> names;
  for (const fs::directory_entry& language : fs::directory_iterator(cases_root())) {
    for (const fs::directory_entry& entry : fs::directory_iterator(language))
      names.push_back(entry.path().lexically_relative(cases_root()));
  }
  std::ranges::sort(names);
  return names;
}

/// From a marker such as: //~ sbl/unknown-name `amo` did you mean
struct Expected {
  std::string file;
  std::uint32_t line;
  std::string code;
  std::optional<std::string> underlined;
  std::string message;

  bool matches(const Diagnostic& found) const {
    return found.span.file->path().filename() == Path(file).filename() && found.span.start().line == line &&
           found.code->name() == code && (!underlined || found.span.text() == *underlined) &&
           found.message.find(message) != std::string::npos;
  }
};

struct Case {
  /// Without their markers.
  std::map<std::string, std::string> files;
  std::vector<Expected> expected;
  bool also_run;

  explicit Case(const std::string& name) : also_run(name.find(".run.") != std::string::npos) {
    const Path path = cases_root() / name;
    if (!is_directory(path)) {
      add(path.filename(), read_file(path));
      return;
    }
    // A `^` keeps apart two names that differ only in case, which not every disk can hold.
    for (const std::string& file : files_under(path)) add(replaced(file, "^", ""), read_file(path / file));
  }

  void add(const std::string& file, const std::string& text) {
    files[file] = "";
    std::uint32_t number = 1;
    for (std::string line : lines_of(text)) {
      line = replaced(line, "//~ ", "#~ ");
      std::vector<std::string> markers;
      for (std::size_t at = line.rfind("#~ "); at != std::string::npos; at = line.rfind("#~ ")) {
        markers.push_back(line.substr(at + 3));
        line.erase(at == 0 ? 0 : line.find_last_not_of(' ', at - 1) + 1);
      }
      line = expanded(line) + '\n';
      number += static_cast<std::uint32_t>(std::ranges::count(line, '\n'));
      for (const std::string& marker : markers) expected.push_back(read_marker(file, number - 1, marker + ' '));
      files[file] += line;
    }
  }

  static Expected read_marker(const std::string& file, std::uint32_t line, const std::string& marker) {
    Expected result{file, line, marker.substr(0, marker.find(' '))};
    std::string rest = marker.substr(result.code.size() + 1);
    if (rest.starts_with('`')) {
      result.underlined = rest.substr(1, rest.find("` ") - 1);
      rest.erase(0, result.underlined->size() + 3);
    }
    result.message = rest.substr(0, rest.find_last_not_of(' ') + 1);
    return result;
  }

  void write_to(const Scratch& folder) const {
    for (const auto& [name, text] : files) folder.write(name, with_media(text));
  }
};

class FileTest : public ::testing::TestWithParam<std::string> {};

TEST_P(FileTest, GivesTheMarkedDiagnosticsAndFixesThatWork) {
  const Case test(GetParam());
  const Scratch folder;
  test.write_to(folder);
  Project project;
  const std::vector<Diagnostic> all = diagnose(project, folder.path(), test.also_run);

  std::vector<Diagnostic> unmarked = all;
  for (const Expected& expected : test.expected) {
    const auto found = std::ranges::find_if(unmarked, [&](const Diagnostic& d) { return expected.matches(d); });
    if (found != unmarked.end()) {
      unmarked.erase(found);
    } else {
      ADD_FAILURE() << "missing " << expected.file << ':' << expected.line << ": " << expected.code << " `"
                    << expected.underlined.value_or("") << "` " << expected.message;
    }
  }
  for (const Diagnostic& d : unmarked)
    ADD_FAILURE() << "unmarked " << summaries({d}).front() << " at `" << d.span.text() << '`';

  for (const Diagnostic& diagnostic : all) {
    if (diagnostic.fixes.empty()) continue;
    const SourceFile& file = *diagnostic.span.file;
    std::string text(file.text());
    for (const Edit& edit : std::views::reverse(diagnostic.fixes.front().edits)) {
      text.replace(edit.span.begin, edit.span.text().size(), edit.text);
    }
    test.write_to(folder);
    folder.write(file.path(), text);
    Project after;
    EXPECT_THAT(summaries(diagnose(after, folder.path(), false)),
                Not(::testing::Contains(summaries({diagnostic}).front())))
        << "after its fix";
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, FileTest, ::testing::ValuesIn(all_cases()), name_for);

TEST(Cases, CoverEveryCode) {
  std::set<std::string> covered;
  for (const std::string& name : all_cases()) {
    for (const Expected& expected : Case(name).expected) covered.insert(expected.code);
  }
  for (const std::string& code : Code::all_names())
    EXPECT_TRUE(covered.contains(code)) << code << " has no case in tests/cases/";
}

}  // namespace
}  // namespace gfc::test
