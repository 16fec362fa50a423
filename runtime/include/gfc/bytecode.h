#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gfc/dictionary.h>
#include <gfc/schema.h>

/// The format of an .sbc file: monsters or scripts for the virtual machine, the same on every target. A game needs none
/// of this to run one; docs/bytecode.md is its guide.
///
/// **The container** is an atom `SBLB` (gfc/atom_reader.h). It holds the version, a checksum of all that follows that,
/// and then a File, as a 32-bit length, that many bytes, and padding. File::sources may follow in the same form.
///
/// **The encoding.** The structs below are the format. A struct is stored as the members that its `fields` lists. A
/// number, a bool or an enum is an unsigned LEB128, and a float is that of its bits. A string or a vector is its length
/// and then its elements, and an array is its elements. An index that refers to nothing is `absent`. A *name* is
/// printable ASCII, without spaces or any of `,:;(){}[]`.
///
/// **The machine** has no registers and no addresses. Each operand is a Slot: a fixed offset from one of a few bases.
/// A word is 4 bytes in the host's order, and a bool is a byte that is true unless it is zero.
///
/// **Safety.** `read_file` checks every rule in this header that does not depend on a value at run time, and so knows
/// that each slot lies inside its base. The machine checks the rest as it runs. Code that breaks one of those *faults*:
/// the run ends at once, and the monster traps. The compiler writes SBL's own checks as instructions, so its code never
/// faults.
namespace gfc::runtime::bytecode {

using sbl::absent;

inline constexpr std::string_view file_tag = "SBLB";
inline constexpr std::uint32_t file_version = 1;

/// In bytes: of a monster or a type, of the constants, and of the stack that one run needs.
inline constexpr std::uint32_t largest_region = 1U << 26U;
/// The most instructions in a row that can each go on to the next. The machine looks at its fuel only when it jumps.
inline constexpr std::uint32_t longest_straight_run = 128;

/// One run of an entry point faults once it has used this much fuel. An instruction takes one unit, and more if it
/// moves many bytes or calls the host. Compiled code counts its own steps of work, and traps well before this.
inline constexpr std::int64_t fuel_limit = 10 * std::int64_t{SBL_WORK_LIMIT};

struct Slot {
  /// The stack's bytes mean nothing until they are written. The frame lies inside the monster. Nothing may write to the
  /// constants, nor to the sbl_monster at the start of `self`.
  enum Base : std::uint32_t { stack, frame, self, constants, first_reference };

  /// From `first_reference` on, one of Routine::references.
  std::uint32_t base = stack;
  std::uint32_t offset = 0;

  bool operator==(const Slot&) const = default;
  static void fields(auto& it, auto& visit) { visit(it.base, it.offset); }
};

/// Each comment gives the instruction's slots, and after a semicolon its numbers.
enum class Op : std::uint32_t {
  // result, a, b: all words. gfc/detail/arithmetic.h defines the results. An integer's divisor must not be zero.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_unsigned,
  multiply_high_unsigned,
  add_real,
  subtract_real,
  multiply_real,
  divide_real,
  // result, a: both words.
  negate,
  negate_real,
  square_root,
  to_real,
  to_integer,
  canonical,
  copy,
  // result, a, b: a bool and two words.
  equal,
  not_equal,
  less,
  less_or_equal,
  less_unsigned,
  equal_real,
  not_equal_real,
  less_real,
  less_or_equal_real,
  // result, a, b: all bools.
  and_bool,
  or_bool,
  equal_bool,
  not_equal_bool,
  /// result, a: both bools.
  copy_bool,

  /// result, condition, if true, if false. The condition is a bool, and the others are words, or else bools.
  select,
  select_bool,
  /// to, from; size. The two may overlap.
  copy_bytes,
  /// to; size.
  zero_bytes,
  /// result, first element, index; stride, count, size. The index must be below the count.
  load_element,
  /// first element, value, index; stride, count, size.
  store_element,
  /// value; offset. Writes a word of the monster's sbl_monster. The id and the entity must not change, the state must
  /// be
  /// one of the kind's, the status one that a monster can have, and a trapped monster's trap one of the file's.
  set_header,

  /// result, entity; member, key of a kind or 0. The result is a bool: whether sbl_find_monster finds that member.
  find,
  /// result, entity, offset; member, size. The entity must have the member, and the bytes must lie inside that.
  load_member,
  /// value, entity, offset; member, size. Only gfc's own tests may write to the header.
  store_member,
  /// As Extern says; extern. Each enum, text and list among the arguments must be in range.
  call_extern,
  /// entity, block of arguments; event. The arguments must be in range too.
  send,
  /// result, values...; kind, the parameter of each value. The values must be in range too.
  spawn,
  /// values...; the type of each.
  print,
  /// values...; the type of each, index. For gfc's own traces and tests. In a game it does nothing.
  note,

  /// result, references...; routine, stack offset, frame offset. The callee's stack and frame start that far into the
  /// caller's. The callee must come earlier in the file, so there is no recursion. The result is a word.
  call,

  // None of these goes on to the next instruction. A routine must end with one.
  /// ; target, which is an index among the routine's instructions.
  jump,
  /// bool; target if true, target if false.
  branch,
  /// word; first, count. `count` + 1 jumps follow. It takes the one for the word less `first`, or else the last.
  jump_table,
  /// word. It is not for an entry point.
  return_,
  /// Ends the run.
  finish,
  fault,
  count
};

constexpr bool is_computation(Op op) { return op <= Op::copy_bool; }
constexpr bool is_unary(Op op) { return (op >= Op::negate && op <= Op::copy) || op == Op::copy_bool; }
constexpr bool gives_bool(Op op) { return op >= Op::equal && op <= Op::copy_bool; }
constexpr bool takes_bools(Op op) { return op >= Op::and_bool && op <= Op::copy_bool; }
constexpr bool is_for_host(Op op) { return op >= Op::find && op <= Op::note; }
constexpr bool is_terminator(Op op) { return op >= Op::jump; }

struct Instruction {
  Op op = Op::fault;
  std::vector<Slot> slots;
  std::vector<std::uint32_t> numbers;

  static void fields(auto& it, auto& visit) { visit(it.op, it.slots, it.numbers); }
};

struct Routine {
  /// A parameter that stands for some bytes of the caller's. A value is passed by copying it to the callee's stack.
  struct Reference {
    std::uint32_t size = 0;
    bool is_writable = false;

    static void fields(auto& it, auto& visit) { visit(it.size, it.is_writable); }
  };

  /// What a call of it can come to use: bytes from three of the bases, and the bases of all the calls under way.
  struct Needs {
    std::uint64_t stack = 0, frame = 0, self = 0, bases = 0;
    /// The most slots of one instruction for the host. 0 if there is none.
    std::uint64_t host_slots = 0;
    /// Whether it has a `return_`.
    bool has_caller = false;
  };

  std::vector<Reference> references;
  std::vector<Instruction> code;
  /// Not stored.
  Needs needs;

  /// Those of one call of it, with two for the machine's own use.
  std::size_t base_count() const { return Slot::first_reference + references.size() + 2; }
  static void fields(auto& it, auto& visit) { visit(it.references, it.code); }
};

/// A named value in a monster, a struct or an event's block of arguments. Those of one list do not overlap, and are in
/// the order of their offsets. Each is aligned for its type.
struct Variable {
  std::string name;
  std::uint32_t type = 0, offset = 0;

  static void fields(auto& it, auto& visit) { visit(it.name, it.type, it.offset); }
};

/// As sbl_value_type. It comes after the types that it holds, and is laid out as in C, with a struct or a list padded
/// to a multiple of 4 bytes.
struct ValueType {
  /// An sbl_kind.
  std::uint32_t kind = SBL_INT;
  std::uint32_t size = 0;
  /// Of an array or a list.
  std::uint32_t element = absent, length = 0;
  /// Of an enum or a struct.
  std::string name;
  /// An enum's members, or all the texts, in UTF-8.
  std::vector<std::string> names;
  /// Of a struct, with the offset among the constants of its defaults.
  std::vector<Variable> members;
  std::uint32_t defaults = absent;

  /// Not stored: how many values it holds at all depths, itself included, and whether any is an enum, a text or a list.
  std::uint32_t alignment = 1;
  std::uint64_t part_count = 1;
  bool has_range = false;

  bool is_aggregate() const { return kind == SBL_VEC || kind >= SBL_ARRAY; }
  static void fields(auto& it, auto& visit) {
    visit(it.kind, it.size, it.element, it.length, it.name, it.names, it.members, it.defaults);
  }
};

/// A function of the game's. The slots of a call are its C arguments after `host` and `self`, and then its C result.
struct Extern {
  /// An action and a hook take an sbl_call first. An action's C result is its status, and its `result` is bool unless
  /// it gives a value. Such a value, and a function's result that is an aggregate, are written through a last argument.
  enum class Form : std::uint32_t { function, action, action_with_value, hook, count };

  /// In C.
  std::string name;
  Form form = Form::function;
  std::vector<std::uint32_t> parameters;
  std::uint32_t result = absent;

  static void fields(auto& it, auto& visit) { visit(it.name, it.form, it.parameters, it.result); }
};

struct Event {
  std::string name;
  std::vector<Variable> parameters;
  std::uint32_t size = 0;
  /// Whether the game is compiled against it.
  bool is_extern = false;

  static void fields(auto& it, auto& visit) { visit(it.name, it.parameters, it.size, it.is_extern); }
};

/// A variable that the code reaches in other monsters, by its key (SBL_MEMBER_OF). Throughout a file, one key has one
/// size. Key 0 is for a monster's sbl::Header.
struct Member {
  std::uint32_t key = 0, size = 0;

  static void fields(auto& it, auto& visit) { visit(it.key, it.size); }
};

/// As sbl_trap, with indices into File::phrases. In a stripped file, `file` is empty and the others are 0.
struct Trap {
  std::uint32_t reason = 0, file = 0, line = 0, column = 0;

  static void fields(auto& it, auto& visit) { visit(it.reason, it.file, it.line, it.column); }
};

/// As sbl_parameter. No two of a kind's have one name.
struct Parameter {
  Variable variable;
  std::uint32_t given_offset = 0;
  /// An offset among the constants.
  std::uint32_t default_value = absent;
  std::string comment;

  static void fields(auto& it, auto& visit) { visit(it.variable, it.given_offset, it.default_value, it.comment); }
};

/// As sbl_type.
struct Kind {
  std::string name;
  std::uint32_t size = 0;
  /// Where the frame of its entry points starts.
  std::uint32_t frame = 0;
  /// The type of its states.
  std::uint32_t states = 0;
  std::vector<Variable> variables;
  std::vector<Parameter> parameters;
  /// Those of the kind and its ancestors, and then one for each variable.
  std::vector<std::uint32_t> keys;
  /// On a little-endian target. Elsewhere it is the complement.
  std::uint64_t layout_hash = 0;
  /// In the stored form of gfc/schema.h, which must agree with all this. Empty for a script.
  std::string schema;
  /// The routine of each SBL_ENTRY, which runs only for a monster that is running. It may have one reference, to read
  /// the entry's arguments. That of SBL_ENTRY_START must not reach the host, and finds the id and the entity set.
  std::vector<std::uint32_t> entries;

  static void fields(auto& it, auto& visit) {
    visit(it.name, it.size, it.frame, it.states, it.variables, it.parameters, it.keys, it.layout_hash, it.schema,
          it.entries);
  }
};

struct File {
  std::uint32_t tick_rate = 0;
  std::vector<ValueType> types;
  /// The one type of the kind SBL_TEXT.
  std::uint32_t text_type = 0;
  /// The constants are zero but for these scalars.
  std::uint32_t constants_size = 0;
  std::vector<sbl::Compound::Scalar> constants;
  /// Only those that the code calls.
  std::vector<Extern> externs;
  std::vector<Event> events;
  /// The variables of every kind start with these.
  std::vector<Variable> extern_variables;
  std::vector<Member> members;
  std::vector<std::string> phrases;
  std::vector<Trap> traps;
  std::vector<Routine> routines;
  std::vector<Kind> kinds;
  /// An encoded Dictionary. Empty in a file of monsters.
  std::string dictionary;
  /// For a recording, as gfc/recording.h stores them. Empty in a stripped file, and in a file of scripts.
  std::string sources;

  static void fields(auto& it, auto& visit) {
    visit(it.tick_rate, it.types, it.text_type, it.constants_size, it.constants, it.externs, it.events,
          it.extern_variables, it.members, it.phrases, it.traps, it.routines, it.kinds, it.dictionary);
  }
};

/// As sba_dictionary. The file has a kind for each script, in order, and then the idler's. A path is empty where there
/// is none, and otherwise stays inside the dictionary's folder.
struct Dictionary {
  struct Image {
    std::string path;
    std::uint32_t width = 0, height = 0;

    static void fields(auto& it, auto& visit) { visit(it.path, it.width, it.height); }
  };

  struct Part {
    Image image;
    float left = 0, top = 0, pivot_x = 0, pivot_y = 0;

    static void fields(auto& it, auto& visit) { visit(it.image, it.left, it.top, it.pivot_x, it.pivot_y); }
  };

  struct Character {
    std::string name;
    std::uint32_t type = 0;
    std::array<std::uint32_t, SBA_TRAIT_COUNT> traits{};
    std::array<Part, SBA_PART_COUNT> parts;

    static void fields(auto& it, auto& visit) { visit(it.name, it.type, it.traits, it.parts); }
  };

  struct Script {
    std::string action;
    std::uint32_t role = 0, variant = 0;
    std::string path;

    static void fields(auto& it, auto& visit) { visit(it.action, it.role, it.variant, it.path); }
  };

  struct Background {
    std::string name;
    Image image;
    std::string sound;

    static void fields(auto& it, auto& visit) { visit(it.name, it.image, it.sound); }
  };

  std::vector<Character> characters;
  std::vector<Script> scripts;
  std::vector<Background> backgrounds;
  std::vector<Image> pictures;
  std::vector<std::string> sounds;

  static void fields(auto& it, auto& visit) {
    visit(it.characters, it.scripts, it.backgrounds, it.pictures, it.sounds);
  }
};

/// Takes any bytes. Gives a file that keeps every rule, with all that is not stored filled in, or else sets `why`.
std::optional<File> read_file(Bytes bytes, std::string& why);

}  // namespace gfc::runtime::bytecode
