// Loading bytecode into a game. The engines' agreement, and every test of the interpreter, run the same machine.

#include "support/bytecode.h"

#include <thread>

#include <gfc/detail/interface.h>
#include <gfc/sbl_values.h>
#include <gfc/stage.h>

#include "backends/bytecode/bytecode.h"
#include "engine/hot_reload/live_dictionary.h"
#include "support/dictionaries.h"
#include "support/games.h"
#include "testing.h"

namespace gfc::test {
namespace {

std::string sbc_of(const std::string& source) { return ir::encode_bytecode(bytecode_of(source)); }
std::string kept_file(std::string_view name) { return read_file(source_root() / "tests/formats" / name); }

TEST(Bytecode, ADifferenceFromTheGamesTableIsRefusedByName) {
  const std::string source = R"(
    enum Mood { calm, angry }
    struct Hit { who: entity, hard: bool }
    extern var health: int
    extern fn report(n: int, mood: Mood, hit: Hit)
    extern event hurt(amount: int)
    monster M { start state s { report(1, Mood.calm, Hit(who = self, hard = true)); wait 9 } })";
  const TrustingGame game(bytecode_of(source));
  const std::string again = "; to change that, build the game again";
  const std::string report =
      "the running game has `sbl_report` as `fn(int, Mood, Hit { who: entity, hard: bool }) -> nothing`" + again;
  for (const auto& [from, to, why] : std::vector<std::array<std::string, 3>>{
           {"n: int", "n: float", report},
           {"extern fn", "extern action", report},
           {"hard: bool", "hard: bool, far: int = 0", report},
           {"calm, angry", "angry, calm",
            "the running game knows `calm` of `Mood` as number 0; add new members at the end, or build the game again"},
           {"amount: int", "amount: bool", "the running game has the event `hurt` as `(int)`" + again},
           {"var health", "var armour: int\nextern var health",
            "the running game has the extern var `health` as `int at byte 32`" + again},
           {"var health", "var life", "the running game has the extern var `health` as `int at byte 32`" + again},
           {"wait 9 } }", "fly() } }\nextern fn fly()",
            "the running game has no `sbl_fly`; to add an extern, build the game again"},
           {"calm, angry", "calm, angry, sad", ""},
           {"wait 9 } }", "wait 9 } }\nextern fn never_called()\nextern event more()\nextern var extra: int", ""}}) {
    const Mod mod(sbc_of(replaced(source, from, to)), &game.table());
    EXPECT_EQ(mod.why, why) << to;
    EXPECT_EQ(mod.program != nullptr, why.empty()) << to;
  }
}

TEST(Bytecode, AnEnumCannotPassForTheBuiltInTypeOfItsName) {
  const std::string source = "extern fn aim(spot: vec3)\nmonster M { var v: vec3; start state s { aim(v) } }";
  const TrustingGame game(bytecode_of(source));
  const std::string with_an_enum = "enum vec3 { a, b }\n" + source;
  EXPECT_THAT(Mod(sbc_of(with_an_enum), &game.table()).why, HasSubstr("has `sbl_aim` as `fn(vec3) -> nothing`"));
  EXPECT_EQ(Mod(sbc_of(with_an_enum), &TrustingGame(bytecode_of(with_an_enum)).table()).why, "");
}

/// The machine's fuel must outlast the compiled code's own count of its work, whatever the work is.
TEST(BytecodeLimits, HonestCodeMeetsTheWorkLimitBeforeItsFuelRunsOut) {
  std::string chain = R"(enum Mood { calm, angry }
    struct Deep0 { mood: Mood }
    extern fn look(all: [Deep60; 500])
    monster Idle { start state s { stop } })";
  for (int i = 0; i < 60; ++i) chain += formatted("\nstruct Deep{} {{ inner: Deep{} }}", i + 1, i);
  for (const char* work :
       {"look(deep)", "spots[n % 9] = spots[(n + 1) % 9] * 2", "me.n += 1", "spawn Idle()", "print(deep[0])"}) {
    const bytecode::File file =
        bytecode_of(formatted("{}\nmonster M {{ var deep: [Deep60; 500]; var spots: [vec3; 9]; var n = 0; var me: M\n"
                              "start state s {{ me = self; while true {{ {} }} }} }}",
                              chain, work));
    const std::string signature = file.externs.empty() ? "" : interface_of(file).front().signature;
    const sbl_extern look{"sbl_look", signature.c_str(), nullptr, [](auto...) {}};
    const sbl_externs table{1, 1, &look};
    const Mod mod(ir::encode_bytecode(file), &table);
    Game game(*mod.program);
    game.spawn();
    EXPECT_THAT(game.run(), HasSubstr("too many steps of work in one tick or handler")) << work;
  }
}

TEST(Bytecode, AFileThatIsNotWholeSaysWhatIsWrongWithIt) {
  const std::string bytes = sbc_of("monster M { start state s { wait 1 } }");
  const auto why = [](const std::string& file) { return Mod(file, nullptr).why; };
  EXPECT_EQ(why(bytes), "");
  EXPECT_EQ(why(""), "the file is empty");
  EXPECT_EQ(why("monster M {}"), "this is not bytecode, which `gfc build --emit bytecode` writes");
  EXPECT_EQ(why(bytes.substr(0, 40)),
            formatted("the file is cut short: it has 40 bytes, and should have {}", bytes.size()));
  EXPECT_THAT(why(bytes + "\r\n"), HasSubstr("other data follows the file"));
  EXPECT_EQ(why(std::string(bytes).replace(11, 1, "\x02")),
            "the file is of version 2, which is newer than this runtime");
  EXPECT_THAT(why(kept_file("words.version1.sbc")), HasSubstr("which load_dictionary takes"));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_NE(why(bytes.substr(0, at)), "") << at;
    EXPECT_NE(why(std::string(bytes).replace(at, 1, 1, static_cast<char>(bytes[at] ^ 0x10))), "") << at;
  }
  EXPECT_EQ(sbl_program_load(nullptr, 0, nullptr, nullptr, 0), nullptr);
}

TEST(Bytecode, AWorldKeepsItsProgramAliveAndReloadsFromMachineCode) {
  const std::string source = "monster M { var n = 0; start state s { wait 2; n += 1; print(n) } }";
  const Release native(source, 25, engine::Engine::jit);
  Game game(native.program());
  game.spawn();
  EXPECT_EQ(game.run(3), "2:M 0: 1");
  EXPECT_EQ(game.reload(*Mod(sbc_of(replaced(source, "+= 1", "+= 10")), nullptr).program).result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(game.run(2), "4:M 0: 11");
  EXPECT_EQ(game.reload(*Mod(sbc_of(replaced(source, "+= 1", "+= 100")), nullptr).program).result, SBL_LOAD_MIGRATED);
  EXPECT_EQ(game.run(2), "6:M 0: 111");
}

TEST(Bytecode, StrippingLeavesOutThePlacesOfTrapsAndKeepsSavesExact) {
  const Scratch folder;
  folder.write("secret.sbl", "monster M {\n  var n = 0\n  start state s { wait 1; n = 1 / n }\n}");
  ASSERT_EQ(
      folder
          .shell("gfc build secret.sbl --emit bytecode -o all && gfc build secret.sbl --emit bytecode --strip -o bare")
          .status,
      0);
  EXPECT_THAT(folder.read("bare/secret.sbc"), Not(HasSubstr("secret")));
  Game whole(*Mod(folder.read("all/secret.sbc"), nullptr).program),
      bare(*Mod(folder.read("bare/secret.sbc"), nullptr).program);
  whole.spawn();
  whole.run();
  EXPECT_EQ(bare.load(whole.save()).result, SBL_LOAD_EXACT);
  EXPECT_EQ(whole.run(), "1:M 0 trapped at secret.sbl:3:33: division by zero");
  EXPECT_EQ(bare.run(), "0:M 0 trapped: division by zero");
  for (const auto& [options, complaint] :
       std::map<std::string, std::string>{{"--strip", "--strip is for --emit bytecode"},
                                          {"--emit c --bindings csharp", "--bindings is for --emit bytecode"},
                                          {"--emit bytecode --target wasm32", "the bytecode is the same for all"}})
    EXPECT_THAT(folder.shell("gfc build secret.sbl -o no " + options).err, HasSubstr(complaint));
}

TEST(Bytecode, SeveralThreadsRunOneProgram) {
  const Mod mod(sbc_of(R"(monster M { var sum = 0
    fn twice(of: [int; 20]) -> int { var all = 0; for n in of { all += 2 * n }; return all }
    start state s { var many: [int; 20]; for i in 0..20 { many[i] = id + i }; sum += twice(many); wait 1 } })"),
                nullptr);
  std::array<std::string, 3> sums;
  {
    std::vector<std::jthread> threads;
    threads.reserve(sums.size());
    for (std::uint32_t id = 0; id < sums.size(); ++id) {
      threads.emplace_back([&, id] {
        LoneMonster monster(*mod.program->types[0], id);
        monster.tick(5000);
        sums.at(id) = monster.variable("sum");
      });
    }
  }
  EXPECT_THAT(sums, ElementsAre("1900000", "2100000", "2300000"));
}

/// Each kind counts by its own number.
std::string many_kinds(int count, int factor) {
  return expanded(formatted("«{} × monster K‹n› {{ var n = 0; start state s {{ n += ‹n› * {} }} }}⏎»", count, factor));
}

TEST(BytecodeLimits, AWorldRunsThousandsOfKinds) {
  Game game(*Mod(sbc_of(many_kinds(4100, 1)), nullptr).program);
  const sbl_entity last = game.spawn("K4099"), first = game.spawn("K1");
  game.run(2);
  EXPECT_EQ(game.variable(last, "n") + ' ' + game.variable(first, "n"), "8198 2");
}

TEST(BytecodeLimits, TheLibraryGivesTwoLoadsOfThousandsOfKindsTheirOwnEntryPoints) {
  const Release first(many_kinds(4001, 1)), second(many_kinds(4001, -1));
  for (const auto& [release, expected] : {std::pair(&first, "12000"), std::pair(&second, "-12000")}) {
    LoneMonster monster(release->type("K4000"));
    monster.tick(3);
    EXPECT_EQ(monster.variable("n"), expected);
  }
}

TEST(Bytecode, AKindThatFindsThePoolEmptyIsStoppedAndStillHasRun) {
  const std::string bytes = sbc_of(many_kinds(65, 1));
  for (int load = 0; load < 2; ++load) {
    const Mod mod(bytes, nullptr);
    LoneMonster last_to_borrow(*mod.program->types[63]), refused(*mod.program->types[64]);
    last_to_borrow.tick();
    EXPECT_NE(last_to_borrow.variable("n"), "0");
    EXPECT_EQ(refused.base().status, SBL_STOPPED);
    SBL_INIT_WITH(&refused.type, refused.bytes.data(), 0, 0, nullptr);
    refused.type.run(refused.type.code, SBL_ENTRY_TICK, refused.bytes.data(), 1, nullptr, nullptr);
    EXPECT_EQ(refused.variable("n"), std::string(refused.type.name).substr(1));
  }
}

TEST(BytecodeLimits, ADictionaryHasHundredsOfScriptsOnTheInterpreter) {
  Sources files{{"Metadata/cat.meta", ""}};
  for (int i = 1; i <= 600; ++i)
    files[formatted("Actions/{}{}_actor0.sba", static_cast<char>('a' + i / 26), static_cast<char>('a' + i % 26))] =
        formatted("Idle: {}", i);
  const Compiled words(files, engine::Engine::interpreter);
  runtime::sba::Stage stage = words.start("cat", "xc");
  EXPECT_EQ(stage.tick(0, 601), 1);
}

TEST(BytecodeLimits, ADictionaryPlaysAsItsMachineCodeDoes) {
  const Scratch folder;
  const Path source = source_root() / "examples/words";
  ASSERT_EQ(folder.gfc({"build", source, "--emit", "bytecode", "-o", "."}).out, "wrote 1 file to .\n");
  std::string error;
  const auto loaded = runtime::sba::load_dictionary(runtime::as_bytes(folder.read("words.sbc")), error);
  ASSERT_NE(loaded, nullptr) << error;
  const engine::LiveDictionary native(source, engine::stage_externs(), engine::Engine::jit, nullptr);
  const auto played = [](const sba_dictionary& words, const char* action) {
    runtime::sba::Stage stage(words, 3);
    EXPECT_TRUE(stage.animateSentence("dragon", action, "robot", "moon"));
    std::string log = stage.background()->sound;
    for (; !stage.has_ended(); stage.tick(0, 0.25)) {
      for (const auto& [image, at, depth, who] : stage.draw_list())
        log += formatted("{} {} {} {} {} {} {}\n", image->path, image->width, at.a, at.b, at.e, at.f, depth);
      for (const runtime::sba::SoundEvent& sound : stage.take_sounds()) log += sound.path;
    }
    return log;
  };
  for (const sba_script& script : std::span(loaded->scripts, loaded->script_count)) {
    if (script.role == 0) {
      ASSERT_EQ(played(*loaded, script.action), played(*native.get(), script.action)) << script.path;
    }
  }
  EXPECT_EQ(loaded->script_count, native.get()->script_count);
}

TEST(Bytecode, AScriptOutsideADictionaryIsPerformed) {
  const Scratch folder;
  folder.write("nap.sba", "Idle: 1.5");
  ASSERT_EQ(folder.gfc({"build", "nap.sba", "--emit", "bytecode", "-o", "."}).status, 0);
  const std::string bytes = folder.read("nap.sbc");
  std::string error;
  EXPECT_EQ(runtime::sba::perform(*runtime::sba::load_script(runtime::as_bytes(bytes), error), nullptr, 0).duration,
            90U);
  EXPECT_EQ(runtime::sba::load_dictionary(runtime::as_bytes(bytes), error), nullptr);
  EXPECT_EQ(error, "this is the bytecode of one script, which load_script takes");
}

/// It is squad.sbl, whose object Formats.AKeptObjectWithParametersRunsInTodaysWorld runs.
TEST(Formats, KeptBytecodeRunsInTodaysWorld) {
  std::string said;
  const sbl_extern say{"sbl_say", "fn(int) -> nothing", nullptr,
                       [](void* log, void*, sbl_monster*, const sbl_argument* arguments, sbl_argument*) {
                         *static_cast<std::string*>(log) += formatted("{} ", arguments[0].integer);
                       },
                       &said};
  const sbl_externs table{1, 1, &say};
  const Mod mod(kept_file("squad.version1.sbc"), &table);
  ASSERT_EQ(mod.why, "");
  Game game(*mod.program);
  game.spawn("Captain");
  game.run(9);
  EXPECT_EQ(said, "50 51 2 ");
  EXPECT_EQ(game.variable(2, "threats"), "[Threat(who = 1, amount = 1.0, rank = sergeant)]");
}

/// Its cat has a weight of 2 and a body of 280 pixels, and its `nap` is `Idle: 1.5, yawn.wav`.
TEST(Formats, AKeptDictionaryInBytecodePlaysOnTodaysStage) {
  std::string error;
  const auto words = runtime::sba::load_dictionary(runtime::as_bytes(kept_file("words.version1.sbc")), error);
  ASSERT_NE(words, nullptr) << error;
  runtime::sba::Stage stage(*words);
  ASSERT_TRUE(stage.animateSentence("cat", "nap"));
  EXPECT_EQ(stage.tick(0, 2), 0.5);
  EXPECT_EQ(stage.casting(runtime::sba::Role::actor).character->traits[SBA_WEIGHT], 2);
  EXPECT_EQ(stage.draw_list().at(0).image->width, 280U);
  EXPECT_STREQ(stage.take_sounds().at(0).path, "SFX/yawn.wav");
}

}  // namespace
}  // namespace gfc::test
