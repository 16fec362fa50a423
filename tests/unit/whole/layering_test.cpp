// Holds the includes to the layers of docs/architecture.md.

#include <map>
#include <set>

#include "testing.h"

namespace gfc::test {
namespace {

/// The layer of a file or an include: its first folder, or its first two for a language or a back end.
std::string layer_of(const Path& path) {
  const Path top = *path.begin();
  return top == "languages" || top == "backends" ? top / *std::next(path.begin()) : top;
}

/// Whether `layer` may use `other`, directly or through the layers that it uses.
bool may_use(const std::string& layer, const std::string& other) {
  static const std::map<std::string, std::set<std::string>> uses{
      {"support", {}},
      {"options", {"support"}},
      {"protocol", {"support"}},
      {"core", {"options"}},
      {"syntax", {"core"}},
      {"ir", {"core"}},
      {"languages/film", {"syntax"}},
      {"languages/scene", {"syntax"}},
      {"languages/movie", {"syntax"}},
      {"languages/sbl", {"syntax", "ir"}},
      {"languages/sba", {"languages/sbl"}},
      {"backends/bindings", {"ir"}},
      {"backends/c", {"backends/bindings"}},
      {"backends/bytecode", {"ir"}},
      {"backends/llvm", {"ir"}},
      {"report", {"core"}},
      {"project", {"core"}},
      {"ide", {"project", "report"}},
      {"lsp", {"ide", "protocol"}},
      {"engine",
       {"project", "report", "languages/film", "languages/movie", "languages/sba", "backends/c", "backends/bytecode",
        "backends/llvm"}},
      {"debugger", {"engine"}},
      {"dap", {"debugger", "protocol"}},
      {"preview", {"engine", "languages/scene"}},
      {"registry", {"preview"}},
      {"libgfc", {"registry"}},
      {"testing", {"registry"}},
      {"driver", {"testing", "lsp", "dap"}}};
  return layer == other ||
         std::ranges::any_of(uses.at(layer), [&](const std::string& used) { return may_use(used, other); });
}

/// With their quotes or angle brackets.
std::vector<std::string> includes_of(const Path& file) {
  std::vector<std::string> includes;
  for (const std::string& line : lines_of(read_file(file))) {
    if (line.starts_with("#include ")) includes.push_back(line.substr(9));
  }
  return includes;
}

bool is_of_the_system(const std::string& include) {
  static const std::set<std::string> headers{"<csignal>",   "<dirent.h>", "<dlfcn.h>", "<fcntl.h>", "<poll.h>",
                                             "<pthread.h>", "<signal.h>", "<spawn.h>", "<unistd.h>"};
  return include.starts_with("<sys/") || headers.contains(include);
}

bool may_include(const Path& file, const std::string& include) {
  const std::string layer = layer_of(file), name = file.filename();
  const bool is_antlr =
      include.find("antlr") != std::string::npos || include.ends_with("Parser.h>") || include.ends_with("Lexer.h>");
  if (is_antlr) return layer == "syntax" || (name.starts_with("parse") && name != "parse.h");
  if (include.starts_with("<llvm/")) return layer == "backends/llvm" || file == "support/unicode.cpp";
  if (is_of_the_system(include)) return file.parent_path() == "support/os";
  if (include == "<cstdio>" || include == "<fstream>" || include == "<iostream>")
    return file.parent_path() == "support/os" || may_use(layer, "project");
  const bool is_of_a_layer = include.starts_with('"') && include.find('/') != std::string::npos;
  return !is_of_a_layer || may_use(layer, layer_of(include.substr(1)));
}

TEST(Layers, EachUsesOnlyThoseBelowIt) {
  for (const auto& [folder, prefix] : {std::pair("compiler", ""), {"lsp", "lsp/"}, {"dap", "dap/"}}) {
    for (const std::string& file : files_under(source_root() / folder)) {
      if (file.starts_with("preview/pages/")) continue;
      for (const std::string& include : includes_of(source_root() / folder / file))
        EXPECT_TRUE(may_include(prefix + file, include)) << file << " includes " << include;
    }
  }
  EXPECT_FALSE(may_include("languages/film/check/check.cpp", "\"languages/scene/model.h\""));
  EXPECT_FALSE(may_include("languages/sbl/check/check.cpp", "\"syntax/antlr_reader.h\""));
  EXPECT_FALSE(may_include("languages/sbl/language.cpp", "\"backends/bindings/c_header.h\""));
  EXPECT_FALSE(may_include("ir/lower/flatten.cpp", "<llvm/IR/Module.h>"));
  EXPECT_FALSE(may_include("testing/plan.cpp", "\"driver/console.h\""));
  EXPECT_FALSE(may_include("lsp/server.cpp", "\"languages/sbl/language.h\""));
  EXPECT_FALSE(may_include("project/disk.cpp", "<unistd.h>"));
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
