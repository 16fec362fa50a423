#pragma once

#include <gfc/detail/descriptors.h>
#include <gfc/detail/interface.h>
#include <gfc/detail/loaded_code.h>
#include <gfc/detail/values.h>

/// The virtual machine is threaded code. Each instruction is decoded to a Step, whose function does its work, and often
/// that of the next few (vm/patterns.h). It then calls the function of the step after those, which an optimising
/// compiler makes a jump. Nothing rests on that: a chain of such calls ends after a slice of a limited number of steps,
/// and `run` starts the next.
///
/// A run's stack and its chain of calls are on the heap, so it takes little of the host's stack, and an extern may run
/// other monsters meanwhile.
namespace gfc::runtime::bytecode {

struct ExternPlan;
struct Machine;
struct Step;

/// A routine that is under way has one for each Slot::Base. Before those come one with the machine, and one with the
/// step that called it.
union Base {
  static constexpr std::size_t hidden = 2;

  std::byte* bytes;
  Machine* machine;
  const Step* call;
};

inline Machine& machine_of(const Base* bases) { return *bases[-2].machine; }

inline std::byte* address_of(const Base* bases, Slot slot) { return bases[slot.base].bytes + slot.offset; }
inline std::uint32_t word_at(const Base* bases, Slot slot) { return sbl::peek(address_of(bases, slot)); }

inline bool is_aligned(const std::byte* address, std::uint32_t alignment) {
  return (reinterpret_cast<std::uintptr_t>(address) & (alignment - 1)) == 0;
}

/// The latest results, which one step hands to the next in registers.
struct Results {
  /// An int or a bool.
  std::uint32_t word = 0;
  float last_real = 0, earlier_real = 0;
};

struct Step {
  /// `slice` counts down the steps that this chain may still take. The last three are the Results.
  using Run = void (*)(const Step* step, Base* bases, std::int32_t slice, std::uint32_t word, float last_real,
                       float earlier_real);

  Run run;
  /// The first few of the instruction's.
  std::array<Slot, 4> slots;
  std::array<std::uint32_t, 2> numbers;
  union {
    /// Of a jump, or of a branch whose condition holds. A call has the callee's first step.
    const Step* target;
    const ExternPlan* plan;
  };
  union {
    const Step* otherwise;
    const Instruction* instruction;
  };
};

/// The way through a tick for a monster that is asleep, and none of whose guards holds. Most ticks take it, so the
/// machine tries it first, without setting up a run.
struct IdlePath {
  /// A word of the monster, which must not lie from `low` to that plus `span`.
  struct Check {
    std::uint32_t offset, low, span;
  };
  struct Count {
    std::uint32_t offset, amount;
  };

  /// Gives false, and changes nothing, if the monster has more to do.
  bool take(std::byte* monster) const {
    const Check* check = checks.data();
    do {
      if (sbl::peek(monster + check->offset) - check->low <= check->span) return false;
    } while (++check != checks.data() + check_count);
    if (cleared != absent) sbl::poke(monster + cleared, std::uint32_t{0});
    sbl::poke(monster + timer.offset, sbl::peek(monster + timer.offset) + timer.amount);
    sbl::poke(monster + ticks.offset, sbl::peek(monster + ticks.offset) + ticks.amount);
    return true;
  }

  /// At least one.
  std::array<Check, 6> checks;
  std::size_t check_count = 0;
  /// The offset of a word that is set to 0, as the count of its sends is in a program that has any.
  std::uint32_t cleared = absent;
  Count timer, ticks;
};

/// The memory of one run. Code can reach only `stack`, which holds no pointers.
struct Scratch {
  explicit Scratch(const Routine::Needs& needs);

  std::vector<std::byte> stack;
  std::vector<Base> bases;
  std::vector<sbl_argument> arguments;
  std::vector<sbl_value> values;
  std::vector<std::byte> copies;
  /// The monster's extern vars, as they were before a call that is being recorded.
  std::vector<std::byte> before;
};

/// What is the same in every call of an extern.
struct ExternPlan {
  std::vector<Passing> passings;
  std::uint64_t copied_bytes;
  /// In fuel.
  std::uint64_t price;
  sbl_extern callee;

  /// Whether it has no more slots than a step holds, and none whose value needs a check. The rest is only for those.
  bool is_plain = false;
  std::uint32_t argument_count = 0;
  /// A bit for each argument that is passed by its address.
  std::uint32_t pointers = 0;
  /// In bytes: of a result that is written through the last argument, and of one that is returned.
  std::uint32_t output_size = 0, result_size = 0;
};

/// The fuel that a call to the host burns. Each price is a few times what compiled code pays for that call in steps:
/// low enough that code from gfc meets its step limit first, and high enough to bound the host's work for any file.
namespace price {
constexpr std::uint32_t member = 8, extern_call = 200, send = 400, spawn = 4000, print = 800, printed_value = 400;
constexpr std::uint32_t parts_checked_per_unit = 4;
/// Compiled code does not pay for the initial values of a monster that it spawns. So the spawner burns only what those
/// take beyond this, and a unit for each byte of the monster.
constexpr std::uint32_t free_start = 20'000;
}  // namespace price

/// All that a LoadedCode holds. Running changes only what is `mutable`.
struct Image {
  /// What an sbl_type's `code` points to.
  struct KindCode {
    const Image* image;
    const Kind* kind;
    const sbl_type* type;
    /// The first step of each entry point.
    std::vector<const Step*> entries;
    std::uint32_t frame, size;
    std::optional<IdlePath> idle_path;
  };

  Image(File verified, Host its_host);

  File file;
  Host host;
  Descriptors descriptors;
  /// By kind, by extern and by routine.
  std::vector<KindCode> kinds;
  std::vector<ExternPlan> externs;
  std::vector<std::vector<Step>> steps;
  /// In fuel: for a message of the world's with the longest name of a kind or an event in it.
  std::uint64_t price_of_names = 0;
  /// Null until a world records the code: see sbl_program.log.
  std::remove_pointer_t<decltype(sbl_program::log)> log = nullptr;
  /// From the end of a monster's header to that of its last extern var.
  std::size_t extern_bytes = 0;
  /// Each is large enough for any run. The first belongs to the first thread that runs anything, which can thus take it
  /// without a lock. Any thread may take the second. A run that can have neither makes its own.
  mutable Scratch own_scratch, shared_scratch;
  mutable std::atomic<const void*> owner = nullptr;
  mutable std::atomic<bool> is_own_in_use = false, is_shared_in_use = false;
};

/// The state of the runs of one entry point on some monsters.
struct Machine {
  const Image& image;
  const sbl_type& type;
  void* host;
  Scratch& scratch;
  /// Of the entry point: its first step, its bases, where its frame lies in a monster, a monster's size, and the fuel
  /// for each monster.
  const Step* first;
  Base* first_bases;
  std::uint32_t frame, size;
  std::int64_t full_fuel;
  /// Null unless this is a plain tick.
  const IdlePath* idle_path = nullptr;

  /// The monster that is running, and the last that is to run.
  sbl_monster *self, *last;
  std::int64_t fuel;
  /// Where the next chain starts. Null once this monster's run is over.
  const Step* next;
  Base* bases;

  /// The rest is set as each monster starts. A world makes one of these for every monster that can call the game.
  Machine(const Image::KindCode& kind, std::uint32_t entry, void* its_host, Scratch& its_scratch)
      : image(*kind.image),
        type(*kind.type),
        host(its_host),
        scratch(its_scratch),
        first(kind.entries[entry]),
        first_bases(scratch.bases.data() + Base::hidden),
        frame(kind.frame),
        size(kind.size),
        full_fuel(image.host.fuel) {}

  /// Ends the run, and traps the monster. Gives false, for the caller to pass on.
  bool fault(Descriptors::Fault fault = Descriptors::Fault::broken_rule);
  /// Faults and gives false if that much fuel is not left.
  bool burn(std::uint64_t units) {
    return (fuel -= static_cast<std::int64_t>(units)) >= 0 || fault(Descriptors::Fault::out_of_fuel);
  }
};

/// What the last monster to be set up on this thread took, so that its spawner can pay for that.
std::int64_t& fuel_of_last_start();

/// The `run` of an sbl_type, whose `code` is an Image::KindCode.
void run_entry(const void* code, std::uint32_t entry, void* monsters, std::size_t count, void* host,
               const void* arguments);

/// The instructions that call the host. Each gives false if it has faulted.
bool find_member(const Step& step, const Base* bases, Machine& machine);
bool move_member(const Step& step, const Base* bases, Machine& machine);
bool call_extern(const Step& step, const Base* bases, Machine& machine);
bool send_event(const Step& step, const Base* bases, Machine& machine);
bool spawn_monster(const Step& step, const Base* bases, Machine& machine);
bool print_values(const Step& step, const Base* bases, Machine& machine);
bool note_values(const Step& step, const Base* bases, Machine& machine);

/// An instruction takes a unit of fuel for every so many bytes that it copies.
inline constexpr std::uint32_t bytes_per_unit = 8;

}  // namespace gfc::runtime::bytecode
