#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gfc/atom_reader.h>
#include <gfc/sbl.h>

/// A schema says what a monster's bytes mean. The compiler writes one into each sbl_type, and each save has a copy, so
/// that a later build can read the monster with nothing else. docs/architecture.md explains the design.
///
/// These structs are the format. It is an atom `SCHM` that holds a version and then a Schema. A struct is stored as
/// the members that its `fields` lists, a number or a bool as 32 bits, and a vector as a count and its elements.
/// In version 2, the members that `later_fields` lists follow. A schema is written in the first version that can hold
/// it, so that a monster's layout hash does not depend on what it does not use.
namespace gfc::runtime::sbl {

inline constexpr std::uint32_t schema_version = 2;
/// An index that refers to nothing.
inline constexpr std::uint32_t absent = UINT32_MAX;

/// The words that every monster starts with.
struct Header {
  sbl_monster base;
  std::uint32_t ticks;
  /// How many ticks pass before its body next runs.
  std::int32_t sleep;
  std::uint32_t random;
};

struct Name {
  std::string current;
  /// Those that `/// was:` gives it.
  std::vector<std::string> former;

  static void fields(auto& self, auto& visit) { visit(self.current, self.former); }
};

struct ValueType {
  /// An sbl_kind other than SBL_ARRAY.
  std::uint32_t kind = SBL_INT;
  /// For an enum, an index into Record::enums. For a struct or a list, one into Record::compounds.
  std::uint32_t definition = absent;
  /// For an array of such values, the length of each dimension, from the outermost.
  std::vector<std::uint32_t> lengths;
  /// Not stored: that of its Compound.
  std::uint32_t compound_size = 0;

  bool is_compound() const { return kind == SBL_STRUCT || kind == SBL_LIST; }
  std::uint32_t element_size() const;
  /// It saturates, far above the size of any monster.
  std::uint32_t element_count() const;
  bool is_int() const { return kind == SBL_INT && lengths.empty(); }
  std::uint64_t size() const { return std::uint64_t{element_size()} * element_count(); }
  static void fields(auto& self, auto& visit) { visit(self.kind, self.definition, self.lengths); }
};

/// The lengths of the shortest and the longest array that an int helps to index: as it is, through arithmetic, or as an
/// argument. By these a load can tell that an index has gone out of range.
struct IndexUse {
  std::uint32_t shortest = absent, longest = absent;

  bool is_index() const { return shortest != absent; }
  /// Whether a value that was in range `before` no longer is.
  bool has_lost(std::int32_t value, IndexUse before) const {
    const auto index = static_cast<std::uint32_t>(value);
    return (index < before.shortest && index >= shortest) || (index < before.longest && index >= longest);
  }
  static void fields(auto& self, auto& visit) { visit(self.shortest, self.longest); }
};

struct Variable {
  /// A `let` is computed again by new code, unless its value depends on `random`.
  enum class Origin : std::uint32_t {
    var,
    extern_var,
    let,
    random_let,
    parameter,
    /// A bool for each parameter, which says whether it was given or took its default.
    given,
    /// Of a state, and named as in `fight.enemy`. An optional one has a default.
    argument,
    optional_argument,
    /// It holds an event for a `wait for`.
    mailbox,
    count
  };

  Name name;
  ValueType type;
  std::uint32_t offset = 0;
  Origin origin = Origin::var;
  IndexUse index_use;

  /// Whether the source declares it in the monster, or as an extern var.
  bool is_declared() const { return origin <= Origin::parameter; }

  static void fields(auto& self, auto& visit) { visit(self.name, self.type, self.offset, self.origin, self.index_use); }
};

/// A struct, or a list. That has two members: its length, and the array that holds its elements.
struct Compound {
  /// A part of a member's default that is not zero.
  struct Scalar {
    std::uint32_t offset = 0, bits = 0;
    bool is_bool = false;

    static void fields(auto& self, auto& visit) { visit(self.offset, self.bits, self.is_bool); }
  };

  std::uint32_t size = 0;
  /// By offset.
  std::vector<Variable> members;
  std::vector<Scalar> defaults;

  const Variable& items() const { return members.back(); }

  static void fields(auto& self, auto& visit) { visit(self.size, self.members, self.defaults); }
};

/// A variable that is an array, and that the code indexes with an enum. Its elements follow that enum's members.
struct Table {
  std::uint32_t variable = 0, enumeration = 0;

  static void fields(auto& self, auto& visit) { visit(self.variable, self.enumeration); }
};

/// Named values in a block of bytes: a monster's variables, or an event's arguments.
struct Record {
  Name name;
  /// A multiple of 4.
  std::uint32_t size = 0;
  /// The members of each.
  std::vector<std::vector<Name>> enums;
  /// By offset.
  std::vector<Variable> variables;
  /// Each comes after those that it holds.
  std::vector<Compound> compounds;
  std::vector<Table> tables;

  static void fields(auto& self, auto& visit) { visit(self.name, self.size, self.enums, self.variables); }
  static void later_fields(auto& self, auto& visit) { visit(self.compounds, self.tables); }
};

/// A statement of a routine's source, or an arm or a branch of one. It is by these that a wait is recognised after an
/// edit. The first node is the body itself, and each node comes before its children, in written order.
struct Node {
  enum class Kind : std::uint32_t {
    body,
    statement,
    declaration,
    /// `wait` with a literal, which says nothing about which wait it is.
    pause,
    wait,
    wait_until,
    /// A call of an action.
    call,
    /// An `if`, a `match` or a `choose`.
    choice,
    arm,
    loop,
    /// A `race` or a `together`.
    fork,
    branch,
    defer,
    count
  };

  Kind kind = Kind::body;
  std::uint32_t parent = absent;
  /// Hashes of its own text, without that of its children. The first leaves out numbers and texts.
  std::uint32_t shape = 0;
  std::uint32_t exact = 0;

  static void fields(auto& self, auto& visit) { visit(self.kind, self.parent, self.shape, self.exact); }
};

/// A routine's main line of control, or one branch of a fork. It starts with a resume word, which is 0 until it has
/// begun, and then the number of the point where it waits. In a branch a timer follows, with the ticks by which it is
/// due later than the soonest branch of its fork.
struct Strand {
  static constexpr std::uint32_t timer_offset = 4;
  static constexpr std::int32_t finished = -1;

  std::uint32_t offset = 0;
  /// For a branch: its fork among the points, and its node.
  std::uint32_t fork = absent;
  std::uint32_t node = 0;
  /// Not stored: its points, in order.
  std::vector<std::uint32_t> points;

  static void fields(auto& self, auto& visit) { visit(self.offset, self.fork, self.node); }
};

/// A place where a strand can wait.
struct Point {
  /// A `poll` is a call of an extern action, and a `call` one of another routine.
  enum class Kind : std::uint32_t { timer, poll, call, race, together, count };

  Kind kind = Kind::timer;
  std::uint32_t node = 0;
  std::uint32_t strand = 0;
  /// Of a poll's sbl_call, or of a call's frame.
  std::uint32_t offset = 0;
  /// A call's routine.
  std::uint32_t callee = absent;
  /// A timer's ticks, if they are constant: 0 for a wait that takes no time.
  std::uint32_t ticks = absent;
  /// Not stored: its number in its strand, from 1, and a fork's strands.
  std::uint32_t number = 0;
  std::vector<std::uint32_t> branches;

  bool is_fork() const { return kind == Kind::race || kind == Kind::together; }
  static void fields(auto& self, auto& visit) {
    visit(self.kind, self.node, self.strand, self.offset, self.callee, self.ticks);
  }
};

/// A parameter, a local or a temporary that is kept across a wait.
struct Slot {
  struct Points {
    std::uint32_t first = 0, end = 0;
    static void fields(auto& self, auto& visit) { visit(self.first, self.end); }
  };

  /// Empty unless the source names it.
  std::string name;
  ValueType type;
  std::uint32_t offset = 0;
  /// The node that computes it, and a hash of how, which no other slot of that node has.
  std::uint32_t node = 0;
  std::uint32_t key = 0;
  /// The points after which it may be read. Elsewhere its bytes mean nothing.
  std::vector<Points> live;
  /// The bits that its elements start with, if it is declared with a constant.
  bool has_initial = false;
  std::uint32_t initial = 0;
  IndexUse index_use;
  /// If it is an index and the counter of a `for`, its bounds.
  std::int32_t least = INT32_MIN, most = INT32_MAX;

  bool is_live_at(std::uint32_t point) const;
  static void fields(auto& self, auto& visit) {
    visit(self.name, self.type, self.offset, self.node, self.key, self.live, self.has_initial, self.initial,
          self.index_use, self.least, self.most);
  }
};

/// A state's body or an action that can wait. Offsets are from the start of its frame.
struct Routine {
  std::string name;
  std::uint32_t size = 0;
  std::vector<Node> nodes;
  /// The first is the main one, and a branch comes after the strand of its fork.
  std::vector<Strand> strands;
  std::vector<Point> points;
  std::vector<Slot> slots;

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.size, self.nodes, self.strands, self.points, self.slots);
  }
};

struct State {
  Name name;
  /// Absent if its body never waits.
  std::uint32_t routine = absent;
  bool is_final = false;
  bool can_interrupt = false;

  static void fields(auto& self, auto& visit) { visit(self.name, self.routine, self.is_final, self.can_interrupt); }
};

struct Schema : Record {
  /// The words at `interruption`, which the frame of the interrupting state follows.
  struct Paused {
    /// 0 unless the monster has been interrupted.
    std::uint32_t state_plus_one;
    std::int32_t sleep;
  };

  std::uint32_t tick_rate = 0;
  /// Where the frame that all states share starts and ends. The end is `size` if it cannot be interrupted.
  std::uint32_t frame = 0, interruption = 0;
  std::vector<State> states;
  /// Each comes after those that it calls.
  std::vector<Routine> routines;
  /// Of all that it runs, so that two schemas are equal only for the same code.
  std::uint64_t code_hash = 0;
  /// The layout hash that release 0.1.0 gives its source, on a little-endian target.
  std::uint64_t first_release_hash = 0;
  /// Whether its tick can call the host in any way.
  bool calls_host = false;

  bool can_be_interrupted() const { return interruption < size; }
  std::uint32_t interrupting_frame() const { return interruption + sizeof(Paused); }
  static void fields(auto& self, auto& visit) {
    Record::fields(self, visit);
    visit(self.tick_rate, self.frame, self.interruption, self.states, self.routines, self.code_hash,
          self.first_release_hash, self.calls_host);
  }
};

/// Whether any of its values is a text, whose meaning then depends on a table of texts.
bool holds_text(const Record& record);
bool holds_text(const Schema& schema);

std::string encode(const Record& record);
std::string encode(const Schema& schema);
/// These take any bytes. In what they give, every index and every offset is in range.
std::optional<Record> decode_record(Bytes bytes);
std::optional<Schema> decode_schema(Bytes bytes);

/// Empty for a script, and for an object that is older than schemas.
Bytes schema_bytes(const sbl_type& type);

}  // namespace gfc::runtime::sbl
