// Makes a file ready to run, and runs its entry points.

#include "machine.h"

namespace gfc::runtime::bytecode {
namespace {

/// Borrows the image's spare scratch, or makes one if another run has that.
class BorrowedScratch {
 public:
  BorrowedScratch(const Image& image, const Routine::Needs& needs)
      : image_(image), held_(image.spare.exchange(nullptr)) {
    if (held_ == nullptr) held_ = std::make_unique<Scratch>();
    make_room(held_->stack, needs.stack);
    make_room(held_->bases, needs.bases + 1);
    make_room(held_->arguments, needs.host_slots);
    make_room(held_->values, needs.host_slots);
  }
  BorrowedScratch(const BorrowedScratch&) = delete;
  BorrowedScratch& operator=(const BorrowedScratch&) = delete;
  ~BorrowedScratch() { held_.reset(image_.spare.exchange(held_.release())); }

  Scratch& get() const { return *held_; }

 private:
  const Image& image_;
  std::unique_ptr<Scratch> held_;
};

/// The `run` of an sbl_type.
void run_entry(const void* code, std::uint32_t entry, void* monsters, std::size_t count, void* host,
               const void* arguments) {
  const Image& image = *static_cast<const Image::KindCode*>(code)->image;
  const std::uint32_t index = static_cast<const Image::KindCode*>(code)->index;
  const Kind& kind = image.file.kinds[index];
  if (entry >= kind.entries.size()) return;
  const Step* const first = image.steps[kind.entries[entry]].data();
  const BorrowedScratch scratch(image, image.file.routines[kind.entries[entry]].needs);
  Machine machine{image, image.descriptors.kinds[index], host, scratch.get()};
  Base* const bases = machine.scratch.bases.data() + 1;
  bases[Slot::stack].bytes = machine.scratch.stack.data();
  // The verifier lets nothing write to these two.
  bases[Slot::constants].bytes = const_cast<std::byte*>(image.descriptors.constants.data());
  std::byte* const given = static_cast<std::byte*>(const_cast<void*>(arguments));
  // See call_tick_again.
  std::byte* const fuel_used = entry == SBL_ENTRY_TICK ? given : nullptr;

  for (auto* self = static_cast<std::byte*>(monsters); count > 0; --count, self += kind.size) {
    machine.self = reinterpret_cast<sbl_monster*>(self);
    if (machine.self->status != SBL_RUNNING) continue;
    if (entry == SBL_ENTRY_START) {
      machine.self->id = sbl::peek(given);
      machine.self->entity = machine.self->id + 1;
    }
    bases[Slot::self].bytes = self;
    bases[Slot::frame].bytes = self + kind.frame;
    bases[Slot::first_reference].bytes = given != nullptr ? given : bases[Slot::stack].bytes;
    machine.fuel = image.host.fuel - (fuel_used != nullptr ? sbl::peek<std::int64_t>(fuel_used) : 0);
    machine.next = first;
    machine.bases = bases;
    run_steps(machine);
    if (entry == SBL_ENTRY_STOP && machine.self->status == SBL_RUNNING) machine.self->status = SBL_STOPPED;
    if (entry == SBL_ENTRY_START) fuel_of_last_start() = image.host.fuel - machine.fuel;
    if (fuel_used != nullptr) sbl::poke(fuel_used, image.host.fuel - machine.fuel);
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

Image::Image(File verified, Host its_host)
    : file(std::move(verified)),
      host(std::move(its_host)),
      descriptors(file),
      kinds(file.kinds.size()),
      externs(file.externs.size()),
      steps(file.routines.size()) {
  for (std::uint32_t i = 0; i < kinds.size(); ++i) {
    kinds[i] = {this, i};
    descriptors.kinds[i].run = run_entry;
    descriptors.kinds[i].code = &kinds[i];
  }
  const auto allow_for = [&](const std::string& name) {
    price_of_names = std::max<std::uint64_t>(price_of_names, name.size() / bytes_per_unit);
  };
  for (const Kind& kind : file.kinds) allow_for(kind.name);
  for (const Event& event : file.events) allow_for(event.name);
  for (std::size_t i = 0; i < externs.size(); ++i) externs[i] = plan_for(file, file.externs[i]);
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = decode(*this, file.routines[i]);
}

Image::~Image() { delete spare.load(); }

LoadedCode::LoadedCode(File file, Host host, EntryPool pool)
    : image_(std::make_unique<Image>(std::move(file), std::move(host))), loan_(pool, image_->descriptors.kinds) {}

LoadedCode::~LoadedCode() = default;

const File& LoadedCode::file() const { return image_->file; }
std::span<const sbl_type> LoadedCode::types() const { return image_->descriptors.kinds; }
std::span<const sbl_event> LoadedCode::events() const { return image_->descriptors.events; }

}  // namespace gfc::runtime::bytecode
