// Makes a file ready to run, and runs its entry points.

#include "machine.h"

namespace gfc::runtime::bytecode {
namespace {

/// Holds the image's scratch, or one of its own if another run has that.
class BorrowedScratch {
 public:
  BorrowedScratch(const Image& image, std::uint32_t routine) : image_(image) {
    if (image.is_scratch_in_use.test_and_set(std::memory_order_acquire))
      own_ = std::make_unique<Scratch>(image.file.routines[routine].needs);
  }
  BorrowedScratch(const BorrowedScratch&) = delete;
  BorrowedScratch& operator=(const BorrowedScratch&) = delete;
  ~BorrowedScratch() {
    if (own_ == nullptr) image_.is_scratch_in_use.clear(std::memory_order_release);
  }

  Scratch& get() const { return own_ != nullptr ? *own_ : image_.scratch; }

 private:
  const Image& image_;
  std::unique_ptr<Scratch> own_;
};

Routine::Needs greatest_needs(const File& file) {
  Routine::Needs most;
  for (const Kind& kind : file.kinds) {
    for (const std::uint32_t routine : kind.entries) {
      const Routine::Needs& needs = file.routines[routine].needs;
      most = {.stack = std::max(most.stack, needs.stack),
              .bases = std::max(most.bases, needs.bases),
              .host_slots = std::max(most.host_slots, needs.host_slots)};
    }
  }
  return most;
}

/// The `run` of an sbl_type.
void run_entry(const void* code, std::uint32_t entry, void* monsters, std::size_t count, void* host,
               const void* arguments) {
  const Image::KindCode& which = *static_cast<const Image::KindCode*>(code);
  const Image& image = *which.image;
  const Kind& kind = *which.kind;
  if (entry >= kind.entries.size()) return;
  const BorrowedScratch borrowed(image, kind.entries[entry]);
  Scratch& scratch = borrowed.get();
  Base* const bases = scratch.bases.data() + Base::hidden;
  Machine machine{image, *which.type, host,           scratch, image.steps[kind.entries[entry]].data(),
                  bases, kind.frame,  image.host.fuel};
  bases[-2].machine = &machine;
  // The verifier lets nothing write to the constants or to the arguments.
  auto* const given = static_cast<std::byte*>(const_cast<void*>(arguments));
  bases[Slot::stack].bytes = scratch.stack.data();
  bases[Slot::constants].bytes = const_cast<std::byte*>(image.descriptors.constants.data());
  bases[Slot::first_reference].bytes = given != nullptr ? given : scratch.stack.data();
  auto* self = static_cast<std::byte*>(monsters);
  if (entry >= SBL_ENTRY_EVENT || (entry == SBL_ENTRY_TICK && given == nullptr)) return run_steps(machine, self, count);

  for (; count > 0; --count, self += kind.size) {
    sbl_monster& base = *reinterpret_cast<sbl_monster*>(self);
    if (entry == SBL_ENTRY_START) {
      base.id = sbl::peek(given);
      base.entity = base.id + 1;
    }
    // See call_tick_again.
    if (entry == SBL_ENTRY_TICK) machine.full_fuel = image.host.fuel - sbl::peek<std::int64_t>(given);
    machine.fuel = machine.full_fuel;
    run_steps(machine, self, 1);
    if (entry == SBL_ENTRY_TICK) sbl::poke(given, image.host.fuel - machine.fuel);
    if (entry == SBL_ENTRY_START) fuel_of_last_start() = image.host.fuel - machine.fuel;
    if (entry == SBL_ENTRY_STOP && base.status == SBL_RUNNING) base.status = SBL_STOPPED;
  }
}

}  // namespace

std::int64_t& fuel_of_last_start() {
  thread_local std::int64_t used = 0;
  return used;
}

bool Machine::fault(Descriptors::Fault fault) {
  self->status = SBL_TRAPPED;
  self->trap = image.descriptors.trap_for(fault);
  next = nullptr;
  return false;
}

// An empty slot still needs an address, and every entry point is given a reference.
Scratch::Scratch(const Routine::Needs& needs)
    : stack(static_cast<std::size_t>(needs.stack) + 1),
      bases(static_cast<std::size_t>(needs.bases) + 1),
      arguments(static_cast<std::size_t>(needs.host_slots)),
      values(static_cast<std::size_t>(needs.host_slots)) {}

Image::Image(File verified, Host its_host)
    : file(std::move(verified)),
      host(std::move(its_host)),
      descriptors(file),
      kinds(file.kinds.size()),
      externs(file.externs.size()),
      steps(file.routines.size()),
      scratch(greatest_needs(file)) {
  for (std::uint32_t i = 0; i < kinds.size(); ++i) {
    kinds[i] = {this, &file.kinds[i], &descriptors.kinds[i]};
    descriptors.kinds[i].run = run_entry;
    descriptors.kinds[i].code = &kinds[i];
  }
  const auto allow_for = [&](const std::string& name) {
    price_of_names = std::max<std::uint64_t>(price_of_names, name.size() / bytes_per_unit);
  };
  for (const Variable& variable : file.extern_variables)
    extern_bytes = variable.offset + file.types[variable.type].size - sizeof(sbl::Header);
  for (const Kind& kind : file.kinds) allow_for(kind.name);
  for (const Event& event : file.events) allow_for(event.name);
  for (std::size_t i = 0; i < externs.size(); ++i) externs[i] = plan_for(file, file.externs[i]);
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = decode(*this, file.routines[i]);
}

LoadedCode::LoadedCode(File file, Host host, EntryPool pool)
    : image_(std::make_unique<Image>(std::move(file), std::move(host))), loan_(pool, image_->descriptors.kinds) {}

LoadedCode::~LoadedCode() = default;

const File& LoadedCode::file() const { return image_->file; }
std::span<const sbl_type> LoadedCode::types() const { return image_->descriptors.kinds; }
std::span<const sbl_event> LoadedCode::events() const { return image_->descriptors.events; }
decltype(sbl_program::log) LoadedCode::log() const { return &image_->log; }

}  // namespace gfc::runtime::bytecode
