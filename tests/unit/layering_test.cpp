// Holds the includes to the layers of docs/architecture.md.

#include <map>
#include <set>

#include "testing.h"

namespace gfc::test {
namespace {

/// Whether `folder` may use `other`, directly or through the folders that it uses.
bool may_use(const std::string& folder, const std::string& other) {
  static const std::map<std::string, std::set<std::string>> uses{{"base", {}},
                                                                 {"ir", {"base"}},
                                                                 {"film", {"base"}},
                                                                 {"scene", {"base"}},
                                                                 {"movie", {"base"}},
                                                                 {"sbl", {"ir"}},
                                                                 {"sba", {"sbl"}},
                                                                 {"codegen", {"ir"}},
                                                                 {"project", {"film", "scene", "movie", "sba"}},
                                                                 {"engine", {"project", "codegen"}},
                                                                 {"preview", {"engine"}},
                                                                 {"lsp", {"project"}},
                                                                 {"driver", {"preview", "lsp"}}};
  bool allowed = folder == other;
  for (const std::string& used : uses.at(folder)) allowed = allowed || may_use(used, other);
  return allowed;
}

/// With their quotes or angle brackets.
std::vector<std::string> includes_of(const Path& file) {
  std::vector<std::string> includes;
  for (const std::string& line : lines_of(read_file(file))) {
    if (line.starts_with("#include ")) includes.push_back(line.substr(9));
  }
  return includes;
}

bool is_allowed(const Path& file, const std::string& include) {
  const std::string folder = *file.begin(), name = file.filename();
  const bool is_antlr =
      include.find("antlr") != std::string::npos || include.ends_with("Parser.h>") || include.ends_with("Lexer.h>");
  if (is_antlr) return name.starts_with("antlr_") || (name.starts_with("parse") && name != "parse.h");
  if (include.starts_with("<llvm/")) return folder == "codegen";
  if (include == "<cstdio>" || include == "<fstream>" || include == "<iostream>") return may_use(folder, "project");
  const std::size_t slash = include.find('/');
  return include.starts_with('<') || slash == std::string::npos || may_use(folder, include.substr(1, slash - 1));
}

TEST(Layers, TheCompilersFoldersUseOnlyThoseBelowThem) {
  const Path root = source_root() / "compiler";
  for (const std::string& file : files_under(root)) {
    if (file.starts_with("preview/pages/")) continue;
    for (const std::string& include : includes_of(root / file))
      EXPECT_TRUE(is_allowed(file, include)) << file << " includes " << include;
  }
  EXPECT_FALSE(is_allowed("film/check.cpp", "\"scene/model.h\""));
  EXPECT_FALSE(is_allowed("sbl/check.cpp", "\"base/antlr_reader.h\""));
  EXPECT_FALSE(is_allowed("ir/flatten.cpp", "<llvm/IR/Module.h>"));
}

TEST(Layers, TheServerKnowsNoLanguage) {
  const Path root = source_root() / "lsp";
  for (const std::string& file : files_under(root)) {
    for (const std::string& include : includes_of(root / file))
      EXPECT_THAT(include, ::testing::MatchesRegex("<.*>|\"(base|project|lsp)/[a-z_]+\\.h\"")) << file;
  }
}

TEST(Layers, TheRuntimeUsesOnlyTheStandardLibrary) {
  const Path root = source_root() / "runtime";
  for (const std::string& file : files_under(root)) {
    for (const std::string& include : includes_of(root / file)) {
      EXPECT_TRUE(include.starts_with("<gfc/") || include.find('/') == std::string::npos)
          << file << " includes " << include;
    }
  }
}

}  // namespace
}  // namespace gfc::test
