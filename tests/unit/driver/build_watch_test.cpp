// `gfc build --watch`. What it writes is held to what one `gfc build` of the same sources writes.

#include <csignal>

#include "testing.h"

namespace gfc::test {
namespace {

/// `watching ARGUMENT…` starts to build into $out, and logs to `.log`. `agrees` waits until that folder is as a single
/// build would make it. `rests` waits until gfc has slept another 25 times, which is more than a save takes to settle.
constexpr std::string_view build_watch_in_shell = R"sh(
  out=out
  shows() { eventually grep -qs "$1" .log; }
  rounds() { grep -c '^watching' .log; }
  monster() { echo "monster $1 { var n = 0; start state go { n += $2 } }"; }
  watching() {
    arguments=("$@")
    rm -f .log
    env $preloaded gfc build "$@" -o $out --watch >.log 2>&1 &
    watcher=$!
    shows '^watching'
  }
  is_as_once() { diff -r -x .gfc-output .once $out >/dev/null 2>&1; }
  agrees() { rm -rf .once; gfc build "${arguments[@]}" -o .once >/dev/null || kill $watcher; eventually is_as_once; }
  sleeps() { sed -n 's/^voluntary_ctxt_switches:\s*//p' /proc/$watcher/status; }
  has_slept() { (( $(sleeps) >= $1 )); }
  rests() { eventually has_slept $(( $(sleeps) + 25 )); }
  holds() { "$@" || { echo "untrue: $*" >&2; kill $watcher; exit 8; }; }
  preload() { "$CC" -shared -fPIC -o .preloaded.so "$support/$1"; preloaded="LD_PRELOAD=$PWD/.preloaded.so"; }
  export ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0
)sh";

class BuildWatch : public ::testing::Test, public Scratch {
 protected:
  Finished script(const std::string& commands) const {
    return shell(formatted("support='{}'; {}{}{}", (source_root() / "tests/support").string(), eventually_in_shell,
                           build_watch_in_shell, commands));
  }

  /// Ends the watcher after the commands, which must leave it running. Gives its log.
  std::string log_of(const std::string& commands) const {
    const Finished run = script(commands + "\nkill $watcher && wait $watcher");
    EXPECT_EQ(run.status, 0) << run.err << read(".log");
    return read(".log");
  }

  static constexpr std::string_view round = "wrote 2 files to out\nwatching for changes; Ctrl-C stops\n";
};

TEST_F(BuildWatch, FollowsModulesSettingsAndTheFilesOfAFolder) {
  write("gfc.toml", "[sbl]\npaths = [\"shared\"]\n");
  write("shared/lib.sbl", "const step = 1\n");
  EXPECT_THAT(log_of(R"(
    mkdir game; { echo 'use lib'; monster A step; } >game/a.sbl
    watching game; agrees
    echo 'const step = 2' >shared/lib.sbl; agrees
    echo 'tick_rate = 50' >>gfc.toml; monster B 1s >game/b.sbl; agrees
    sed -i s/50/60/ gfc.toml; agrees
    echo 'const step = 3' >game/lib.sbl; agrees
    mkdir game/new; monster C 1 >game/new/c.sbl; agrees
    mv game/new/c.sbl game/new/d.sbl; agrees)"),
              HasSubstr("removed out/new/c.o"));
}

TEST_F(BuildWatch, FollowsEveryLanguageAndItsAssets) {
  const Path words = source_root() / "examples/words";
  write("game/a.mlf", "FILM a\nTYPE SHOT\nLINK END\nTRACK\n  0 40 \"bye.wav\" \"\" 0 0 0 0 0 0\n");
  write("game/a.sif", "[ACTORS]\nmodel=a\n");
  write("game/b.movie", "fps 1\n");
  write("game/words/Actions/sleep_actor1.sba", "Idle: 2\n");
  write("game/words/Metadata/cat.meta", read_file(words / "Metadata/cat.meta"));
  write("sad.wav", read_file(words / "SFX/sad1.wav"));
  write("boing.wav", read_file(words / "SFX/boing.wav"));
  log_of(R"(
    changes() { rm -rf .before; cp -r out .before; "$@"; agrees; holds differs; }
    differs() { ! diff -rq .before out; }
    watching game --target wasm32
    changes cp sad.wav game/bye.wav
    changes cp boing.wav game/bye.wav
    changes sed -i s/=a/=b/ game/a.sif
    changes sed -i s/1/2/ game/b.movie
    changes sed -i s/2/3/ game/words/Actions/sleep_actor1.sba
    changes cp game/words/Actions/{sleep,nap}_actor1.sba)");
}

TEST_F(BuildWatch, KeepsTheLastGoodOutputsThroughErrorsAndLostSources) {
  log_of(R"(
    mkdir game; echo 'const step = 1' >game/lib.sbl; { echo 'use lib'; monster A step; } >game/a.sbl
    watching game/a.sbl --program; cp -r out .good
    echo 'const step = first' >game/lib.sbl; shows '`first`'
    rm game/lib.sbl; shows 'there is no `lib.sbl`'
    mv game gone; shows 'cannot read `game/a.sbl`'
    holds diff -r .good out
    echo 'const step = 2' >gone/lib.sbl; mv gone game; agrees)");
}

TEST_F(BuildWatch, WritesBytecodeAndBindingsThatAreAlwaysWhole) {
  log_of(R"(
    for n in 1 2; do monster A $n >a.sbl; gfc build a.sbl --bindings csharp --strip -o .$n; done
    watching a.sbl --bindings csharp --strip
    is_built() { cp out/a.sbc .read; cmp -s .read .$1/a.sbc || { holds cmp .read .$((3 - $1))/a.sbc; false; }; }
    for n in 1 2 1 2 1; do monster A $n >.new; mv .new a.sbl; until is_built $n; do holds test $SECONDS -lt 60; done; done
    agrees)");
}

TEST_F(BuildWatch, StartsWithErrorsButNotWithAMistypedArgument) {
  log_of("monster A first >a.sbl; watching a.sbl; shows '`first`'; monster A 1 >a.sbl; agrees");
  EXPECT_EQ(gfc({"build", "mistyped.sbl", "-o", "out", "--watch"}).status, 2);
  EXPECT_EQ(gfc({"build", "a.sbl", "-o", "out", "--watch", "--target", "mistyped"}).status, 2);
}

TEST_F(BuildWatch, BringsBackOutputsThatAreRemoved) {
  log_of("monster A 1 >a.sbl; watching a.sbl; rm out/a.o; agrees; rm -r out; agrees");
}

TEST_F(BuildWatch, ItsWorkingFolderCanBeMadeAnew) {
  log_of(R"(
    mkdir game; monster A 1 >game/a.sbl
    (cd game && exec gfc build a.sbl -o ../out --watch) >.log 2>&1 &
    watcher=$! arguments=(game/a.sbl); shows '^watching'
    rm -r game; shows 'cannot enter'
    mkdir game; monster A 2 >game/a.sbl; agrees)");
}

TEST_F(BuildWatch, WhatItWritesAmongTheSourcesStartsNoBuild) {
  write("b.mlf", "FILM a\nTYPE SHOT\nLINK END\n");
  for (const char* out : {".", "made/here"}) {
    log_of(formatted(R"(
      rm -f rule.d; monster A 1 >a.sbl; out={}
      watching . --emit c --depfile rule.d; rests; holds test $(rounds) = 1
      monster C 1 >.new; mv .new c.sbl; eventually test -e $out/c.h; rests; holds test $(rounds) = 2
      holds grep -q c.sbl rule.d
      rm c.sbl; shows removed; rests; holds test $(rounds) = 3)",
                     out));
  }
}

TEST_F(BuildWatch, ItLeavesAloneWhatAnotherBuildWrites) {
  EXPECT_EQ(log_of(R"(
    monster A 1 >a.sbl; watching a.sbl
    gfc build a.sbl -o out --program; cp -r out .other; rests; holds diff -r .other out)"),
            round);
}

TEST_F(BuildWatch, ASourceThatIsEmptyOrGoneForAMomentIsNotBuiltSo) {
  for (const char* first_step : {": >a.sbl", "mv a.sbl .backup"}) {
    EXPECT_EQ(log_of(formatted(R"(
      preload slow_neighbours.c; monster A 1 >a.sbl; watching . --emit c
      monster A 2 >.saved; {}; eventually test ! -e .saved; agrees; rests)",
                               first_step)),
              formatted("{0}{0}", round));
  }
}

TEST_F(BuildWatch, ASaveAtAnyStepOfABuildIsNotLost) {
  write("a.sbl", "use lib\nmonster A { var n = 0; start state go { n += step } }\n");
  const Finished run = script(R"(
    preload fault_injector.c; injector=$preloaded
    for kind in FAULT_ON_READ=1 ''; do
      for ((step = 1; ; ++step)); do
        rm -rf out .struck; echo 'const step = 1' >lib.sbl; echo 'sed -i s/1/2/ lib.sbl' >.save; chmod +x .save
        preloaded="$injector $kind FAULT=./.save FAULT_STEP=$step"
        watching a.sbl --emit c -j 1
        test -e .struck || { kill $watcher; wait; break; }
        agrees; kill $watcher; wait
      done
      holds test $step -gt 2
    done)");
  EXPECT_EQ(run.status, 0) << run.err << read(".log");
}

TEST_F(BuildWatch, AGameThatHoldsAnOutputOpenOnlyDelaysIt) {
  EXPECT_EQ(log_of(R"(
    preload slow_neighbours.c; monster A 1 >a.sbl; touch .held; HELD_FOR=5 watching a.sbl --emit c
    holds test ! -e .held; agrees)"),
            round);
  EXPECT_EQ(log_of(R"(
    preload slow_neighbours.c; watching a.sbl --emit c; cp out/a.c .good
    touch .held; monster A 2 >.new; mv .new a.sbl; shows 'in use'
    was_refused() { (( $(stat -c %s .held) > 200 )); }; eventually was_refused; holds cmp .good out/a.c
    rm .held; agrees; rests)"),
            formatted("{0}gfc: error: cannot replace `out/a.c`: it is in use by another program, or protected\n"
                      "watching for changes; Ctrl-C stops\n{0}",
                      round));
}

TEST_F(BuildWatch, AFileInTheWayStaysUntilItsOwnerMovesIt) {
  write("out/a.h", "/* mine */\n");
  log_of("monster A 1 >a.sbl; watching a.sbl; shows 'move or remove `out/a.h`'; rests; mv out/a.h mine.h; agrees");
  EXPECT_EQ(read("mine.h"), "/* mine */\n");
}

TEST_F(BuildWatch, ASignalAtAnyStepOfWritingEndsItWithWholeOutputs) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Finished run = script(formatted(R"(
      preload fault_injector.c; monster A 1 >a.sbl; gfc build a.sbl --emit c -o .once
      for step in 1 2 3 4 5 6; do
        rm -rf out
        env $preloaded FAULT={} FAULT_STEP=$step gfc build a.sbl --emit c -o out --watch && is_as_once || exit
      done)",
                                          signal));
    EXPECT_EQ(run.status, 0) << run.err;
  }
}

TEST_F(BuildWatch, AReportHasStandardErrorToItselfAndAClosedOutputEndsIt) {
  const Finished run = script(R"(
    monster A 1 >a.sbl; gfc build a.sbl -o out --format json 2>.once
    mkfifo .pipe; gfc build a.sbl -o out --format json --watch >.pipe 2>.log &
    watcher=$!; head -1 .pipe; holds cmp .once .log
    monster A 2 >a.sbl; wait $watcher)");
  EXPECT_EQ(run.out, "watching for changes; Ctrl-C stops\n");
  EXPECT_EQ(run.status, 2) << run.err;
}

}  // namespace
}  // namespace gfc::test
