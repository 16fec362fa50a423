#include "backends/interpreter/interpreter.h"

#include <algorithm>
#include <cstring>

#include "backends/interpreter/machine.h"
#include "ir/lower/entry_slot.h"

namespace gfc::ir {
namespace {

class InterpretedMonster final : EntrySlot::Target {
 public:
  InterpretedMonster(Image& image, const Monster& monster)
      : image_(image), monster_(monster), type_(image.descriptors.describe(monster)), slot_(*this, type_) {}

  const sbl_type& type() const { return type_; }

 private:
  void init(void* self, std::uint32_t id, std::uint32_t seed) const override {
    start(std::memset(self, 0, monster_.size), id, seed);
  }

  void start(void* self, std::uint32_t id, std::uint32_t seed) const override {
    Machine machine(image_, monster_, monster_.initialise, nullptr);
    machine.give({&id, &seed});
    machine.run(self);
  }

  void tick_all(void* monsters, std::size_t count, void* host) const override {
    Machine(image_, monster_, monster_.tick, host).run(monsters, count, monster_.size);
  }

  void deliver(void* self, void* host, std::uint32_t event, const void* arguments) const override {
    if (event >= monster_.receivers.size()) return;
    std::vector<const void*> addresses;
    for (const Field& parameter : image_.flat.events[event].parameters)
      addresses.push_back(static_cast<const std::byte*>(arguments) + parameter.offset);
    Machine machine(image_, monster_, monster_.receivers[event], host);
    machine.give(addresses);
    machine.run(self);
  }

  void stop(void* self, void* host) const override { Machine(image_, monster_, monster_.stop, host).run(self); }

  const Image& image_;
  const Monster& monster_;
  sbl_type type_;
  EntrySlot slot_;
};

class Interpreter final : public Executable {
 public:
  Interpreter(const Module& flat, const Externs& externs) : image_(flat, externs) {
    for (const std::string& kind : flat.spawned_kinds) {
      const auto found = std::ranges::find(flat.monsters, kind, &Monster::name);
      image_.spawned_kinds.push_back(found != flat.monsters.end() ? &type_of(*found) : nullptr);
    }
  }

  const sbl_type& type_of(const Monster& monster) override {
    return monsters_.try_emplace(&monster, image_, monster).first->second.type();
  }

 private:
  Image image_;
  std::map<const Monster*, InterpretedMonster> monsters_;
};

}  // namespace

std::unique_ptr<Executable> interpret(const Module& flat, const Externs& externs) {
  return std::make_unique<Interpreter>(flat, externs);
}

}  // namespace gfc::ir
