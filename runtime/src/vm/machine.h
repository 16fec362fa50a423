#pragma once

#include <gfc/detail/descriptors.h>
#include <gfc/detail/interface.h>
#include <gfc/detail/loaded_code.h>
#include <gfc/detail/values.h>

/// The virtual machine is threaded code. Each instruction is decoded to a Step, whose function does its work and then
/// calls that of the next, which an optimising compiler makes a jump. Nothing rests on that: a chain of such calls ends
/// after a slice of a limited number of steps, and `run` starts the next.
///
/// A run's stack and its chain of calls are on the heap, so it takes little of the host's stack, and an extern may run
/// other monsters meanwhile.
namespace gfc::runtime::bytecode {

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

struct Step {
  /// `slice` counts down the steps that this chain may still take. `previous` is the result of the step before, if that
  /// was a computation.
  using Run = void (*)(const Step* step, Base* bases, std::int32_t slice, std::uint32_t previous);

  Run run;
  /// The first few of the instruction's.
  std::array<Slot, 4> slots;
  std::array<std::uint32_t, 2> numbers;
  /// Of a jump or a branch. A call has the callee's first step.
  std::array<const Step*, 2> targets;
  const Instruction* instruction;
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
};

ExternPlan plan_for(const File& file, const Extern& declared);

/// All that a LoadedCode holds. Running changes only `scratch`.
struct Image {
  /// What an sbl_type's `code` points to.
  struct KindCode {
    const Image* image;
    const Kind* kind;
    const sbl_type* type;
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
  /// It is large enough for any run. One that finds it in use, on another thread or further up this one's stack, makes
  /// its own.
  mutable Scratch scratch;
  mutable std::atomic_flag is_scratch_in_use;
};

/// The state of the runs of one entry point on some monsters.
struct Machine {
  const Image& image;
  const sbl_type& type;
  void* host;
  Scratch& scratch;
  /// Of the entry point: its first step, its bases, where its frame lies in a monster, and the fuel for each monster.
  const Step* first;
  Base* first_bases;
  std::uint32_t frame;
  std::int64_t full_fuel;
  /// The monsters that are yet to run.
  std::byte *waiting = nullptr, *end = nullptr;

  sbl_monster* self = nullptr;
  std::int64_t fuel = 0;
  /// Where the next chain starts. Null once this monster's run is over.
  const Step* next = nullptr;
  Base* bases = nullptr;

  /// Ends the run, and traps the monster. Gives false, for the caller to pass on.
  bool fault(Descriptors::Fault fault = Descriptors::Fault::broken_rule);
  /// Faults and gives false if that much fuel is not left.
  bool burn(std::uint64_t units) {
    return (fuel -= static_cast<std::int64_t>(units)) >= 0 || fault(Descriptors::Fault::out_of_fuel);
  }
};

/// What the last monster to be set up on this thread took, so that its spawner can pay for that.
std::int64_t& fuel_of_last_start();

/// For a routine of the image, once all those before it have their steps.
std::vector<Step> decode(const Image& image, const Routine& routine);
/// Runs the entry point on each of these monsters whose status is SBL_RUNNING.
void run_steps(Machine& machine, std::byte* monsters, std::size_t count);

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
