// Work for every thread that gfc can start. `./x sanitise thread` gives it the most meaning.

#include "testing.h"

namespace gfc::test {
namespace {

TEST(Threads, AnyNumberGivesTheSameReportsAndTestResults) {
  const Scratch folder;
  for (const char* copy : {"one", "two"}) folder.copy_in(source_root() / "examples", copy);
  // Enough for a dictionary to share its own files among threads, and each with a warning and an error.
  for (int number = 0; number < 200; ++number)
    folder.write(formatted("one/words/Actions/verb{}_actor0.sba", std::string(1 + number, 'a')),
                 "Idel: 1\nTalk: 1, 2, 3, no.wav\n");
  for (const char* command : {"check --format json", "test two"}) {
    const Finished alone = folder.shell(formatted("gfc {} -j 1", command));
    const Finished together = folder.shell(formatted("gfc {} -j 8", command));
    EXPECT_EQ(alone.status, command == std::string("test two") ? 0 : 1) << alone.err;
    EXPECT_EQ(together.status, alone.status);
    EXPECT_EQ(together.out, alone.out);
    EXPECT_EQ(together.err, alone.err);
  }
}

}  // namespace
}  // namespace gfc::test
