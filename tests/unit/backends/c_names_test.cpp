// Generated headers and C, among the names of the real standard headers.

#include <set>

#include "backends/bindings/c_header.h"
#include "backends/c/source.h"
#include "ir/behaviour.h"
#include "support/analysed.h"
#include "support/text.h"
#include "testing.h"

namespace gfc::test {
namespace {

using Names = std::set<std::string>;

constexpr std::string_view c_flags = "-std=gnu2x -D_GNU_SOURCE -Iinclude", cxx_flags = "-std=gnu++23 -Iinclude -x c++";

Names names_in_text(std::string_view text) {
  Names names;
  for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_in_name)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_in_name);
    if (!is_digit(*start)) names.emplace(start, end);
    start = end;
  }
  for (const char* keyword : {"and",   "break", "const", "continue", "else",   "false", "for", "goto", "if",   "let",
                              "match", "not",   "or",    "repeat",   "return", "true",  "var", "wait", "when", "while"})
    names.erase(keyword);
  return names;
}

/// The lines of a source that give each name one role.
using Role = std::vector<std::string> (*)(const Names&);

std::vector<std::string> each_as(const Names& names, std::string_view pattern) {
  std::vector<std::string> lines;
  for (const std::string& name : names) lines.push_back(replaced(std::string(pattern), "@", name));
  return lines;
}

std::vector<std::string> as_variables(const Names& names) {
  std::vector<std::string> lines = each_as(names, "var @: bool");
  lines.insert(lines.begin(), "monster Many {");
  lines.emplace_back("start state s { } }");
  return lines;
}

std::vector<std::string> as_parameters(const Names& names) {
  std::vector<std::string> lines;
  for (const std::string& name : names)
    lines.push_back(
        formatted("extern event e{0}({1}: int, last: vec); extern fn f{0}({1}: int, last: vec)", lines.size(), name));
  lines.emplace_back("monster Many { start state s { } }");
  return lines;
}

std::vector<std::string> as_monsters(const Names& names) { return each_as(names, "monster @ { start state s { } }"); }

/// `monster mtx` has a function `mtx_init`.
std::vector<std::string> as_entry_points(const Names& names) {
  Names stems;
  for (const std::string& name : names) {
    if (name.size() > 5 && (name.ends_with("_init") || name.ends_with("_type")))
      stems.insert(name.substr(0, name.size() - 5));
  }
  return as_monsters(names_in_text(joined({stems.begin(), stems.end()}, " ")));
}

std::vector<std::string> as_enums(const Names& names) { return each_as(names, "enum @ { one }"); }

std::vector<std::string> as_enumerators(const Names& names) {
  std::map<std::string, std::string> members;
  for (const std::string& name : names) {
    const std::size_t cut = name.find('_', 2);
    if (cut == std::string::npos) continue;
    const std::string type = name.substr(0, cut), member = name.substr(cut + 1);
    if (names_in_text(formatted("{} {}", type, member)).size() == 2) members[type] += member + ", ";
  }
  std::vector<std::string> lines;
  lines.reserve(members.size());
  for (const auto& [type, list] : members) lines.push_back(formatted("enum {} {{ {} }}", type, list));
  return lines;
}

std::vector<std::string> as_externs(const Names& names) { return each_as(names, "extern action @(n: int)"); }

class SblCNames : public ::testing::Test, public Scratch {
 protected:
  SblCNames() {
    std::string c;
    for (const char* header :
         {"assert", "complex", "ctype",  "errno",    "fenv",   "float",     "inttypes", "iso646", "limits", "locale",
          "math",   "setjmp",  "signal", "stdalign", "stdarg", "stdatomic", "stdbool",  "stddef", "stdint", "stdio",
          "stdlib", "string",  "tgmath", "threads",  "time",   "uchar",     "wchar",    "wctype"})
      c += formatted("#include <{}.h>\n", header);
    c += "#include <gfc/dictionary.h>\n#include <gfc/jit.h>\nint main(void);\n";
    write("all.h", "#include <stdnoreturn.h>\n" + c);
    write("all.hpp", "#include <bits/stdc++.h>\n" + c);
    copy_in(source_root() / "runtime/include", "include");
    write("gfc.toml", "sbl.prefix = ''");
  }

  std::string output_of(const std::string& command) const {
    const Finished finished = shell(command);
    EXPECT_EQ(finished.status, 0) << command << '\n' << finished.err.substr(0, 4000);
    return finished.out;
  }

  /// Most of a library's names start with two underscores, and one rule covers those, so this gives a few of them.
  Names names_in_headers(const std::string& preprocess) const {
    Names names = names_in_text(output_of(preprocess));
    std::size_t seen = 0;
    std::erase_if(names, [&](const std::string& name) { return name.starts_with("__") && ++seen % 20 != 0; });
    return names;
  }

  /// A source may be refused, as for two names that are one in C. So this leaves out the few lines that have errors.
  std::string generated(std::vector<std::string> lines, std::string (*writer)(const ir::Module&)) const {
    const std::size_t all = lines.size();
    for (;;) {
      Project project;
      const AnalysedUnit unit = project.analyse(write("many.sbl", joined(lines, "\n")));
      if (unit.analysis != nullptr) {
        EXPECT_GT(lines.size(), all * 2 / 3) << lines.front();
        return writer(dynamic_cast<const ir::Behaviour&>(*unit.analysis).flat());
      }
      for (const Diagnostic& each : unit.diagnostics) {
        if (each.severity == Severity::error) lines.at(each.span.start().line - 1).clear();
      }
      std::erase(lines, "");
    }
  }
};

TEST_F(SblCNames, AHeaderCompilesAfterTheCLibrarysWhateverItsSourceCallsThings) {
  const Names names = names_in_headers(formatted("cc {} -E -P -dD all.h", c_flags));
  ASSERT_THAT(names, ::testing::IsSupersetOf({"EOF", "INFINITY", "SEEK_END", "FILE", "clock", "mtx_init"}));
  write("game.c", "#include \"all.h\"\n#include \"many.h\"\n");
  for (const Role role :
       {as_variables, as_parameters, as_monsters, as_entry_points, as_enums, as_enumerators, as_externs}) {
    write("many.h", generated(role(names), ir::write_header));
    output_of(formatted("cc {} -fsyntax-only game.c", c_flags));
  }
}

/// These headers are slow to compile, and whatever clashes with any role clashes with a variable or with an enum.
TEST_F(SblCNames, AHeaderCompilesAfterTheCxxLibrarys) {
  const Names names = names_in_headers(formatted("c++ {} -E -P -dD all.hpp", cxx_flags));
  ASSERT_THAT(names, ::testing::IsSupersetOf({"std", "pthread_t", "LC_ALL"}));
  write("variables.h", generated(as_variables(names), ir::write_header));
  write("enums.h", generated(as_enums(names), ir::write_header));
  output_of(formatted("c++ {} -fsyntax-only -include all.hpp -include variables.h enums.h", cxx_flags));
}

TEST_F(SblCNames, EmittedCCompilesWhenTheSourceTakesTheNamesThatItUses) {
  const std::string user = R"(
    extern var health: int
    extern event told(n: int, spot: vec)
    monster User { var x = 1.5; on told(n: int, spot: vec) { send self.told(n / health, spot * sqrt(x)) }
    start state s { let M_PI = random(0, 9) << 2; wait; print(M_PI % 3, int(x), "text"); CALLS } })";
  const std::string sample = ir::write_c_source(
      Analysed("a.sbl", "extern action walk()" + replaced(user, "CALLS", "walk()")).behaviour().flat());
  Names names = names_in_text(sample);
  // The include guards are hashes of the declarations, and the rest would change what `User` means.
  std::erase_if(names, [](const std::string& name) { return name.starts_with("GFC_") || name.starts_with("User"); });
  for (const char* name : {"health", "x", "print", "random", "sqrt", "int"}) names.erase(name);
  const std::string one_line = replaced(user, "\n", "; ");
  for (const Role role : {as_variables, as_parameters, as_monsters, as_enums, as_enumerators, as_externs}) {
    std::vector<std::string> lines = role(names);
    lines.insert(lines.begin(), replaced(one_line, "CALLS", ""));
    if (role == as_externs) {
      for (const std::string& name : names)
        lines.push_back(formatted("monster Caller{} {{ start state s {{ {}(1); print(1) }} }}", lines.size(), name));
    }
    write("many.c", generated(lines, [](const ir::Module& flat) { return ir::write_c_source(flat); }));
    EXPECT_TRUE(read("many.c").find("void User_tick(") != std::string::npos) << lines.back();
    output_of(formatted("cc -std=c99 -Wall -Werror -fsyntax-only many.c && cc {} -fsyntax-only -include all.h many.c",
                        c_flags));
  }
}

TEST_F(SblCNames, OnlyTheNamesThatClashAreChanged) {
  write("gfc.toml", "");
  write("odd.sbl", R"(
    enum SEEK { END, far }
    extern fn report(EOF: SEEK)
    monster FILE { var EOF = 1; var INFINITY = 2; var time = 3; var _seen = 4; var _WIN32 = 5; start state s { report(SEEK.END) } }
    monster clock { start state s { } }
    monster mtx { start state s { } })");
  write("game.c", R"(
    #include "all.h"
    #include "out/odd.h"
    #include <gfc/monsters.h>
    void sbl_report(void *host, sbl_monster *self, SEEK where) { printf("%d %d ", where == SEEK_END_, SEEK_far); }
    int main(void) {
      FILE_ file; clock_ ticker; mtx lock;
      FILE_init(&file, 0, 0); clock_init(&ticker, 0, 0); mtx_init_(&lock, 0, 0);
      FILE_tick(&file, NULL);
      printf("%d%d%d%d%d %d %s %s %d", file.EOF_, file.INFINITY_, file.time, file._seen, file.sbl_WIN32, clock_state_s,
             FILE_type.name, FILE_type.variables[0].name, sbl_load_struct(&FILE_type, &file, &file, sizeof file, 0xD3EF08A086E03E1A, NULL, 0));
    })");
  // The hash is the one that release 0.1.0 gave this source.
  for (const auto& [emit, extension] : {std::pair("object", "o"), std::pair("c", "c")}) {
    EXPECT_EQ(output_of(formatted(
                  "gfc build odd.sbl -o out --emit {} >&2 && cc {} game.c out/odd.{} -lgfc_runtime -lstdc++ && ./a.out",
                  emit, c_flags, extension)),
              "1 1 12345 0 FILE EOF 1");
  }
}

TEST_F(SblCNames, ScriptsAndDictionariesCanBeNamedForAnythingInTheLibrary) {
  const std::string script = "Reposition: 450, yGround, Linear, 100\n";
  write("assets/EOF.sba", script);
  write("assets/FILE/Actions/clock_actor5.sba", script);
  write("assets/FILE/Metadata/errno.meta", read_file(source_root() / "examples/words/Metadata/cat.meta"));
  for (const char* part : {"body", "jaw", "head"})
    write(formatted("assets/FILE/Images/errno_{}.png", part), with_media("(a picture)\n"));
  write("game.c", "#include \"out/EOF.h\"\n#include \"out/FILE.h\"\n");
  output_of(
      formatted("gfc build assets -o out --emit c && cc {} -fsyntax-only -include all.h game.c out/EOF.c out/FILE.c && "
                "c++ {} -fsyntax-only -include all.hpp game.c",
                c_flags, cxx_flags));
}

}  // namespace
}  // namespace gfc::test
