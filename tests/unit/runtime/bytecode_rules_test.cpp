// Bytecode that the compiler would never write: each rule of gfc/bytecode.h, broken by hand.

#include <gfc/sbl_values.h>
#include <gfc/stage.h>

#include "backends/bytecode/bytecode.h"
#include "support/bytecode.h"
#include "support/games.h"
#include "testing.h"

namespace gfc::test {
namespace {

using bytecode::Op;
using bytecode::Slot;
using Listing = std::vector<bytecode::Instruction>;

/// A sound file, to be tampered with.
class BytecodeRules : public ::testing::Test {
 protected:
  static const bytecode::File& honest() {
    static const bytecode::File file = bytecode_of(R"(
      enum Mood { calm, angry }
      struct Hit { who: entity, hard: bool }
      extern var health: int
      extern fn tell(words: text, mood: Mood, few: [int; ..2], hit: Hit)
      extern action play() cancellable
      extern event poke(few: [int; ..2])
      monster M {
        param few: [int; ..2] = []
        var grid: [int; 4]
        var other: M
        start state first {
          other = self
          defer { other.grid[1] += 1 }
          tell("hello", Mood.angry, [7], Hit(who = self, hard = true))
          play()
          goto second
        }
        state second { wait 1 / health }
      })");
    return file;
  }

  static Slot stack(std::uint32_t offset = 0) { return {Slot::stack, offset}; }
  static Slot self(std::uint32_t offset) { return {Slot::self, offset}; }
  static Slot reference(std::uint32_t offset = 0) { return {Slot::first_reference, offset}; }
  Slot constant(std::uint32_t bits) {
    file.constants.push_back({file.constants_size, bits});
    return {Slot::constants, std::exchange(file.constants_size, file.constants_size + 4)};
  }
  bytecode::Kind& kind() { return file.kinds.front(); }
  bytecode::ValueType& type_named(std::string_view name) {
    return *std::ranges::find(file.types, name, &bytecode::ValueType::name);
  }
  std::uint32_t extern_named(std::string_view name) const {
    return static_cast<std::uint32_t>(std::ranges::find(file.externs, name, &bytecode::Extern::name) -
                                      file.externs.begin());
  }
  std::uint32_t member_of_size(std::uint32_t size) const {
    return static_cast<std::uint32_t>(std::ranges::find(file.members, size, &bytecode::Member::size) -
                                      file.members.begin());
  }

  std::uint32_t add_routine(Listing code, std::vector<bytecode::Routine::Reference> references = {}) {
    file.routines.push_back({std::move(references), std::move(code)});
    return static_cast<std::uint32_t>(file.routines.size() - 1);
  }
  /// Gives why the file is refused, or else what one tick reports, with this code and a `finish` as the entry point.
  std::string outcome_of(Listing code, std::uint32_t entry = SBL_ENTRY_TICK) {
    code.push_back({Op::finish});
    const bytecode::File before = file;
    const std::uint32_t routine = add_routine(std::move(code));
    kind().entries[entry] = routine;
    const std::string result = outcome();
    file = before;
    return result;
  }
  std::string outcome() {
    const Mod mod(ir::encode_bytecode(file), &game.table());
    if (mod.program == nullptr) return mod.why;
    Game world(*mod.program);
    world.spawn();
    return world.run();
  }
  std::string outcome_after(const std::function<void()>& tamper) {
    tamper();
    std::string result = outcome();
    file = honest();
    return result;
  }

  bytecode::File file = honest();
  TrustingGame game{honest()};
};

constexpr std::string_view broken_rule = "0:M 0 trapped: its bytecode has broken a rule of the virtual machine";
constexpr std::string_view out_of_fuel = "0:M 0 trapped: its bytecode has run past the limit on work";
constexpr std::string_view bad_instruction = "the file is damaged in instruction ";
constexpr std::string_view bad_entry = "the file is damaged in the entry points of `M`";

TEST_F(BytecodeRules, TheHonestFileRuns) {
  EXPECT_EQ(outcome(), "");
  EXPECT_THAT(game.calls, ElementsAre("sbl_tell(hello, angry, [7], Hit(who = 1, hard = true))", "sbl_play()"));
}

TEST_F(BytecodeRules, ASlotMustLieInsideItsBase) {
  const std::uint32_t size = kind().size, frame_size = size - kind().frame;
  EXPECT_EQ(outcome_of({{Op::copy, {self(size - 4), {Slot::frame, frame_size - 4}}}}), "");
  EXPECT_EQ(outcome_of({{Op::copy, {self(size - 3), stack()}}}), bad_entry);
  EXPECT_EQ(outcome_of({{Op::copy_bool, {stack(), {Slot::frame, frame_size}}}}), bad_entry);
  EXPECT_EQ(outcome_of({{Op::zero_bytes, {self(32)}, {size - 31}}}), bad_entry);
  EXPECT_EQ(outcome_of({{Op::copy, {stack(UINT32_MAX), stack()}}}), bad_entry);
  EXPECT_EQ(outcome_of({{Op::load_element, {stack(), self(0), constant(0)}, {4, size / 4 + 1, 4}}}), bad_entry);
  for (const bytecode::Instruction& each :
       Listing{{Op::copy, {stack(), {Slot::constants, file.constants_size - 3}}},
               {Op::copy, {{Slot::constants}, stack()}},
               {Op::copy_bool, {self(19), stack()}},
               {Op::copy, {stack(), reference()}},
               {Op::store_element, {self(0), stack(), stack()}, {4, 9, 4}},
               {Op::load_element, {stack(), stack(), stack()}, {UINT32_MAX, UINT32_MAX, 4}},
               {Op::set_header, {stack()}, {20}},
               {Op::add, {stack(), stack()}},
               {Op::negate, {stack(), stack(), stack()}}})
    EXPECT_THAT(outcome_of({each}), HasSubstr(bad_instruction));
}

TEST_F(BytecodeRules, ControlStaysInsideARoutine) {
  for (const Listing& code : {Listing{{Op::jump, {}, {2}}}, Listing{{Op::branch, {stack()}, {0, 9}}},
                              Listing{{Op::jump_table, {stack()}, {0, 1}}, {Op::jump, {}, {2}}},
                              Listing{{Op::jump_table, {stack()}, {0, UINT32_MAX}}},
                              Listing{{Op::call, {stack()}, {static_cast<std::uint32_t>(file.routines.size()), 0, 0}}},
                              Listing(bytecode::longest_straight_run + 1, {Op::copy, {stack(), stack()}})})
    EXPECT_THAT(outcome_of(code), HasSubstr(bad_instruction));
  EXPECT_EQ(outcome_of({{Op::return_, {stack()}}}), bad_entry);
  EXPECT_THAT(outcome_after([&] { add_routine({{Op::copy, {stack(), stack()}}}); }), HasSubstr(bad_instruction));
  EXPECT_THAT(outcome_after([&] { add_routine({}); }), HasSubstr(bad_instruction));
}

TEST_F(BytecodeRules, ACalleeReachesNoFurtherThanItsCaller) {
  const std::uint32_t writer =
      add_routine({{Op::zero_bytes, {reference()}, {8}}, {Op::return_, {stack()}}}, {{8, true}});
  const std::uint32_t framed = add_routine({{Op::return_, {{Slot::frame}}}});
  EXPECT_EQ(outcome_of({{Op::call, {stack(), self(kind().size - 8)}, {writer, 4, 0}}}), "");
  EXPECT_EQ(outcome_of({{Op::call, {stack(), self(kind().size - 4)}, {writer, 4, 0}}}), bad_entry);
  EXPECT_THAT(outcome_of({{Op::call, {stack(), self(8)}, {writer, 4, 0}}}), HasSubstr(bad_instruction));
  EXPECT_THAT(outcome_of({{Op::call, {stack(), {Slot::constants}}, {writer, 4, 0}}}), HasSubstr(bad_instruction));
  EXPECT_EQ(outcome_of({{Op::call, {stack()}, {framed, 0, kind().size - kind().frame}}}), bad_entry);
  EXPECT_EQ(outcome_after([&] {
              kind().entries[SBL_ENTRY_EVENT] = add_routine({{Op::finish}}, {{file.events[0].size + 1, false}});
            }),
            bad_entry);
  EXPECT_EQ(outcome_after([&] { kind().entries[SBL_ENTRY_START] = add_routine({{Op::finish}}, {{8, true}}); }),
            bad_entry);
}

TEST_F(BytecodeRules, AMonsterIsSetUpWithoutTheHost) {
  EXPECT_EQ(outcome_of({{Op::spawn, {stack()}, {0}}}, SBL_ENTRY_START), bad_entry);
}

TEST_F(BytecodeRules, ASchemaCannotHideThatTheTickCallsTheGame) {
  runtime::sbl::Schema schema = runtime::sbl::decode_schema(runtime::as_bytes(kind().schema)).value();
  schema.calls_host = false;
  kind().schema = encode(schema);
  const std::string layout = "the file is damaged in the layout of `M`";
  const std::uint32_t spawner = add_routine({{Op::spawn, {stack()}, {0}}, {Op::return_, {stack()}}});
  EXPECT_EQ(outcome(), layout);
  EXPECT_EQ(outcome_of({{Op::call, {stack()}, {spawner, 0, 0}}}), layout);
  EXPECT_EQ(outcome_of({{Op::find, {stack(), constant(1)}, {0, 0}}}), layout);
  EXPECT_EQ(outcome_of({{Op::note, {}, {0}}}), "");
}

TEST_F(BytecodeRules, ARoutineThatTwoKindsShareSetsOnlyAStateThatTheMonsterHas) {
  file = bytecode_of(R"(
    monster Many { start state a { wait; goto b }; state b { wait; goto a } }
    monster M { start state only { wait } })");
  const std::uint32_t setter =
      add_routine({{Op::set_header, {constant(1)}, {offsetof(sbl_monster, state)}}, {Op::return_, {constant(0)}}});
  const std::uint32_t tick = add_routine({{Op::call, {stack()}, {setter, 0, 0}}, {Op::finish}});
  for (bytecode::Kind& each : file.kinds) each.entries[SBL_ENTRY_TICK] = tick;
  const TrustingGame own_game(file);
  const Mod mod(ir::encode_bytecode(file), &own_game.table());
  ASSERT_EQ(mod.why, "");
  Game world(*mod.program);
  world.spawn("M");
  world.spawn("Many");
  EXPECT_EQ(world.run(), broken_rule);
}

TEST_F(BytecodeRules, AValueThatIsOutOfRangeFaults) {
  const auto traps = static_cast<std::uint32_t>(file.traps.size() + 2);
  const std::uint32_t grid = member_of_size(16);
  for (const Listing& code : {
           Listing{{Op::divide, {stack(), stack(), constant(0)}}},
           Listing{{Op::remainder, {stack(), stack(), constant(0)}}},
           Listing{{Op::load_element, {stack(), self(32), constant(2)}, {4, 2, 4}}},
           Listing{{Op::store_element, {self(32), stack(), constant(UINT32_MAX)}, {1, 2, 1}}},
           Listing{{Op::set_header, {constant(5)}, {offsetof(sbl_monster, id)}}},
           Listing{{Op::set_header, {constant(5)}, {offsetof(sbl_monster, entity)}}},
           Listing{{Op::set_header, {constant(2)}, {offsetof(sbl_monster, state)}}},
           Listing{{Op::set_header, {constant(SBL_DONE)}, {offsetof(sbl_monster, status)}}},
           Listing{{Op::set_header, {constant(traps)}, {offsetof(sbl_monster, trap)}},
                   {Op::set_header, {constant(SBL_TRAPPED)}, {offsetof(sbl_monster, status)}}},
           Listing{{Op::set_header, {constant(SBL_TRAPPED)}, {offsetof(sbl_monster, status)}},
                   {Op::set_header, {constant(traps)}, {offsetof(sbl_monster, trap)}}},
           Listing{{Op::load_member, {stack(), constant(99), constant(0)}, {grid, 4}}},
           Listing{{Op::store_member, {stack(), constant(1), constant(13)}, {grid, 4}}},
           Listing{{Op::fault}},
       })
    EXPECT_EQ(outcome_of(code), broken_rule);
  EXPECT_EQ(outcome_of({{Op::store_member, {stack(), constant(1), constant(12)}, {grid, 4}}}), "");
  file.members.push_back({0, 32});
  const auto header = static_cast<std::uint32_t>(file.members.size() - 1);
  EXPECT_EQ(outcome_of({{Op::store_member, {stack(), constant(1), constant(8)}, {header, 4}}}), broken_rule);
}

TEST_F(BytecodeRules, TheGameIsGivenOnlyWhatItCanTrust) {
  const std::uint32_t tell = extern_named("sbl_tell");
  const Slot zero = constant(0), too_long = constant(3), zeros = constant(0), nine = constant(9);
  constant(0);
  const Slot empty = stack(16), askew = stack(17);
  const auto after_zeroing = [&](const bytecode::Instruction& instruction) {
    return outcome_of({{Op::zero_bytes, {stack()}, {64}}, instruction});
  };
  EXPECT_EQ(after_zeroing({Op::call_extern, {zero, zeros, empty, empty}, {tell}}), "");
  EXPECT_THAT(std::exchange(game.calls, {}), ElementsAre("sbl_tell(, calm, [], Hit(who = none, hard = false))"));
  for (const bytecode::Instruction& each : Listing{{Op::call_extern, {nine, zero, empty, empty}, {tell}},
                                                   {Op::call_extern, {zero, nine, empty, empty}, {tell}},
                                                   {Op::call_extern, {zero, zero, too_long, empty}, {tell}},
                                                   {Op::call_extern, {zero, zero, empty, askew}, {tell}},
                                                   {Op::call_extern, {askew}, {extern_named("sbl_play_cancel")}},
                                                   {Op::send, {zero, too_long}, {0}},
                                                   {Op::spawn, {stack(), too_long}, {0, 0}}})
    EXPECT_EQ(after_zeroing(each), broken_rule);
  EXPECT_THAT(game.calls, IsEmpty());
  EXPECT_THAT(after_zeroing({Op::call_extern, {self(8)}, {extern_named("sbl_play_cancel")}}),
              HasSubstr(bad_instruction));
  EXPECT_EQ(after_zeroing({Op::print, {nine}, {file.text_type}}), "0:M 0: 9");
}

TEST_F(BytecodeRules, EndlessWorkRunsOutOfFuel) {
  const std::uint32_t large = 1U << 20U;
  EXPECT_EQ(outcome_of({{Op::zero_bytes, {stack()}, {large}}, {Op::jump, {}, {0}}}), out_of_fuel);
  EXPECT_EQ(outcome_of({{Op::jump, {}, {0}}}), out_of_fuel);
  // No loop, but 2 to the power of 60 calls.
  std::uint32_t callee = add_routine({{Op::zero_bytes, {stack()}, {large}}, {Op::return_, {stack()}}});
  for (int depth = 0; depth < 60; ++depth) {
    const bytecode::Instruction call{Op::call, {stack()}, {callee, 0, 0}};
    callee = add_routine({call, call, {Op::return_, {stack()}}});
  }
  EXPECT_EQ(outcome_of({{Op::call, {stack()}, {callee, 0, 0}}}), out_of_fuel);
}

TEST_F(BytecodeRules, ASpawnerPaysForAnEndlessStart) {
  kind().entries[SBL_ENTRY_START] = add_routine({{Op::equal, {stack(), reference(), constant(0)}},
                                                 {Op::branch, {stack()}, {4, 2}},
                                                 {Op::zero_bytes, {stack(4)}, {1U << 20U}},
                                                 {Op::jump, {}, {2}},
                                                 {Op::finish}},
                                                {{4, false}});
  EXPECT_EQ(outcome_of({{Op::spawn, {stack()}, {0}}, {Op::jump, {}, {0}}}),
            formatted("0:M 0 spawns M 1 {}", out_of_fuel));
}

TEST_F(BytecodeRules, ARemovedMonsterRunsNoMore) {
  kind().entries[SBL_ENTRY_STOP] = add_routine({{Op::finish}});
  const Mod mod(ir::encode_bytecode(file), &game.table());
  Game world(*mod.program);
  sbl_world_remove(world.world(), world.spawn());
  world.run();
  EXPECT_THAT(game.calls, IsEmpty());
}

TEST_F(BytecodeRules, ASchemaCannotNestForksWithoutLimit) {
  for (const auto& [depth, why] :
       std::map<std::uint32_t, std::string>{{200, ""}, {2000, "the file is damaged in the layout of `M`"}}) {
    runtime::sbl::Schema schema = runtime::sbl::decode_schema(runtime::as_bytes(kind().schema)).value();
    runtime::sbl::Routine& routine = schema.routines.emplace_back(runtime::sbl::Routine{"deep", 8, {{}}, {{}}});
    for (std::uint32_t i = 0; i < depth; ++i) {
      routine.points.push_back({.kind = runtime::sbl::Point::Kind::race, .strand = i});
      routine.strands.push_back({.fork = i});
    }
    EXPECT_EQ(outcome_after([&] { kind().schema = encode(schema); }), why);
  }
}

TEST_F(BytecodeRules, ADeclarationCannotLie) {
  const std::string types = "the file is damaged in its types", layout = "the file is damaged in the layout of `M`";
  EXPECT_EQ(outcome_after([&] { type_named("Hit").size = 4; }), types);
  EXPECT_EQ(outcome_after([&] { type_named("Hit").members[1].offset = 0; }), types);
  EXPECT_EQ(outcome_after([&] {
              type_named("Hit").members[0].type = static_cast<std::uint32_t>(&type_named("Hit") - file.types.data());
            }),
            types);
  EXPECT_EQ(outcome_after([&] { type_named("Hit").defaults = file.constants_size; }), types);
  // With this name, a signature would read as one that has other types.
  EXPECT_EQ(outcome_after([&] { type_named("Mood").name = "Mood, int"; }), types);
  EXPECT_EQ(outcome_after([&] { kind().size += 4; }), layout);
  EXPECT_EQ(outcome_after([&] { kind().frame = 8; }), layout);
  EXPECT_EQ(outcome_after([&] { kind().variables.back().offset = kind().size; }), layout);
  EXPECT_EQ(outcome_after([&] { kind().variables.erase(kind().variables.begin()); }), layout);
  EXPECT_EQ(outcome_after([&] { kind().parameters[0].given_offset = 8; }), layout);
  EXPECT_EQ(outcome_after([&] { kind().parameters.push_back(kind().parameters[0]); }), layout);
  EXPECT_EQ(outcome_after([&] { kind().parameters[0].variable.type = file.text_type; }), layout);
  EXPECT_EQ(outcome_after([&] { file.types[kind().states].names.pop_back(); }), layout);
  EXPECT_EQ(outcome_after([&] { file.members[member_of_size(16)].size = 4096; }), layout);
  EXPECT_EQ(outcome_after([&] { file.constants.push_back({file.constants_size - 3, 1}); }),
            "the file is damaged in its constants");
  EXPECT_EQ(outcome_after([&] { file.events[0].size = 8; }), "the file is damaged in its events");
  EXPECT_EQ(outcome_after([&] { file.traps[0].file = 99; }), "the file is damaged in its traps");
}

/// The old code's `defer` adds to the second of four ints, and the new file gives their key to its last four bytes.
TEST_F(BytecodeRules, OldCodeIsNotLedOutOfANewMonsterByAForgedKey) {
  bytecode::File forged = bytecode_of(R"(
    extern var health: int
    monster M { var other: M; var last = 5; start state elsewhere { stop } })");
  forged.kinds[0].keys.back() = file.members[member_of_size(16)].key;
  const Mod before(ir::encode_bytecode(file), &game.table()), after(ir::encode_bytecode(forged), &game.table());
  Game world(*before.program);
  const sbl_entity first = world.spawn(), second = world.spawn();
  world.run();
  ASSERT_EQ(world.reload(*after.program).result, SBL_LOAD_RESTARTED);
  EXPECT_EQ(static_cast<const sbl_monster*>(sbl_world_get(world.world(), second))->id, 1U);
  EXPECT_EQ(world.variable(first, "last"), "5");
}

TEST(DictionaryRules, APathStaysInsideAndScriptsThatMeetWithoutEndAreStopped) {
  const Scratch folder;
  ASSERT_EQ(folder
                .shell("gfc new dictionary words && printf 'IdleSync\\nIdleSync' > words/Actions/meet_actor0.sba && "
                       "cp words/Actions/meet_{actor,patient}0.sba && gfc build words --emit bytecode -o out")
                .status,
            0);
  const bytecode::File honest = ir::read_back(folder.read("out/words.sbc"));
  std::string error;
  for (const char* path :
       {"../ges/cat_body.png", "/mages/cat_body.png", "C:ages/cat_body.png", "I\\..\\..\\at_body.png"}) {
    bytecode::File file = honest;
    file.dictionary = replaced(file.dictionary, "Images/cat_body.png", path);
    EXPECT_EQ(runtime::sba::load_dictionary(runtime::as_bytes(ir::encode_bytecode(file)), error), nullptr) << path;
    EXPECT_EQ(error, "the file is damaged in its dictionary");
  }

  bytecode::File file = honest;
  const auto call = [&](std::string_view name, std::vector<Slot> slots) {
    const auto index = std::ranges::find(file.externs, name, &bytecode::Extern::name) - file.externs.begin();
    return bytecode::Instruction{Op::call_extern, std::move(slots), {static_cast<std::uint32_t>(index)}};
  };
  // Each step passes the other script, and waits for it.
  file.routines.push_back({{},
                           {call("sba_arrive", {}),
                            call("sba_arrive", {}),
                            call("sba_arrive", {}),
                            call("sba_has_met", {Slot()}),
                            {Op::branch, {Slot()}, {0, 5}},
                            {Op::zero_bytes, {Slot()}, {1U << 20U}},
                            {Op::finish}}});
  for (bytecode::Kind& kind : file.kinds)
    kind.entries[SBL_ENTRY_TICK] = static_cast<std::uint32_t>(file.routines.size() - 1);
  const auto words = runtime::sba::load_dictionary(runtime::as_bytes(ir::encode_bytecode(file)), error);
  ASSERT_NE(words, nullptr) << error;
  runtime::sba::Stage stage(*words);
  ASSERT_TRUE(stage.animateSentence("cat", "meet", "robot"));
  EXPECT_TRUE(stage.has_ended());
}

}  // namespace
}  // namespace gfc::test
