#include "engine/object_cache.h"

#include "engine/native_code.h"
#include "testing.h"

namespace gfc::test {
namespace {

TEST(ObjectCache, CompilesOnlyTheUnitsWhoseCodeHasChanged) {
  const Scratch folder;
  const std::vector<Path> sources{
      folder.write("a.sbl", "use lib\nmonster A { var n = 0; start state go { n += 7 / (n + step) } }\n"),
      folder.write("b.sbl", "use lib\nmonster B { var n = 0; start state go { n += leap } }\n")};
  std::vector<std::string> compiled;
  engine::ObjectCache cache([&](const AnalysedUnit& unit, Files&, const Arguments& arguments) {
    const Artifact code = engine::code_for(dynamic_cast<const ir::Behaviour&>(*unit.analysis), arguments);
    if (code.suffix == ".o") compiled.push_back(unit.paths.front().stem());
    return std::vector{code};
  });
  const auto compiled_after = [&](const char* name, const std::string& text) {
    folder.write(name, text);
    Project project;
    for (const Path& source : sources) {
      const AnalysedUnit unit = project.analyse(source);
      const Artifact given = cache(unit, project.files(), {}).at(0);
      EXPECT_EQ(given.source, project.files().source(source));
      EXPECT_TRUE(given.bytes == engine::code_for(dynamic_cast<const ir::Behaviour&>(*unit.analysis), {}).bytes);
    }
    return std::exchange(compiled, {});
  };
  EXPECT_THAT(compiled_after("lib.sbl", "const step = 1\nconst leap = 2\n"), ElementsAre("a", "b"));
  EXPECT_THAT(compiled_after("lib.sbl", "const step = 1\nconst leap = 3\n"), ElementsAre("b"));
  EXPECT_THAT(compiled_after("a.sbl", folder.read("a.sbl") + "// A comment.\n"), IsEmpty());
  EXPECT_THAT(compiled_after("a.sbl", '\n' + folder.read("a.sbl")), ElementsAre("a")) << "a trap has a new line";
  cache.forget_all_but({sources[0]});
  EXPECT_THAT(compiled_after("notes.txt", ""), ElementsAre("b"));
}

}  // namespace
}  // namespace gfc::test
