#include "crowds.h"

#include <cstdio>
#include <cstdlib>
#include <span>

#include <gfc/sbl_values.h>

#include "measure.h"
#include "support/format.h"

namespace gfc::bench {
namespace {

constexpr std::size_t word_size = sizeof(std::uint32_t);

/// Without the arguments of its states, which come last and have a dot in their names.
std::span<const sbl_variable> variables_of(const sbl_type& type) {
  std::size_t count = type.variable_count;
  while (std::string_view(type.variables[count - 1].name).find('.') != std::string_view::npos) --count;
  return {type.variables, count};
}

void add_variables(Words& words, const sbl_type& type, const void* monster) {
  for (const sbl_variable& variable : variables_of(type))
    words.add(runtime::sbl::value_of(variable, *static_cast<const sbl_monster*>(monster)));
}

class CrowdByHand final : public Crowd {
 public:
  CrowdByHand(const BuiltProgram& built, std::uint32_t monsters)
      : type_(*built.plain_type), code_(*built.by_hand), count_(monsters), bytes_(monsters * code_.size) {
    for (std::uint32_t id = 0; id < count_; ++id) code_.init(&bytes_[id * code_.size], id);
  }

  Words variables() const override {
    Words words;
    for (std::size_t start = 0; start < bytes_.size(); start += code_.size) {
      std::size_t offset = start;
      for (const sbl_variable& variable : variables_of(type_)) {
        words.add({variable.type, &bytes_[offset]});
        offset += variable.type->size;
      }
    }
    return words;
  }

 private:
  void tick() override { code_.tick_all(bytes_.data(), count_, &game_); }

  const sbl_type& type_;
  const ByHand& code_;
  std::uint32_t count_;
  std::vector<std::byte> bytes_;
};

class CrowdInArray final : public Crowd {
 public:
  CrowdInArray(const sbl_type& type, std::uint32_t monsters)
      : type_(type), count_(monsters), bytes_(std::size_t{monsters} * type.size) {
    for (std::uint32_t id = 0; id < count_; ++id) type.init(&bytes_[std::size_t{id} * type.size], id, 0);
  }

  Words variables() const override {
    Words words;
    for (std::size_t start = 0; start < bytes_.size(); start += type_.size) add_variables(words, type_, &bytes_[start]);
    return words;
  }

 private:
  void tick() override { type_.tick_all(bytes_.data(), count_, &game_); }

  const sbl_type& type_;
  std::uint32_t count_;
  std::vector<std::byte> bytes_;
};

class CrowdInWorld final : public Crowd {
 public:
  CrowdInWorld(const sbl_program& program, std::uint32_t monsters)
      : type_(*program.types[0]), world_(make_world(program, game_)), entities_(monsters) {
    for (sbl_entity& entity : entities_) entity = sbl_world_spawn(world_.get(), type_.name, nullptr, 0);
  }

  Words variables() const override {
    Words words;
    for (const sbl_entity entity : entities_) add_variables(words, type_, sbl_world_get(world_.get(), entity));
    return words;
  }

 private:
  void tick() override { sbl_world_tick(world_.get()); }

  const sbl_type& type_;
  OwnedWorld world_;
  std::vector<sbl_entity> entities_;
};

}  // namespace

void Words::add(sbl_value value) {
  const sbl_value_type& type = *value.type;
  const std::size_t end = bits.size() + type.size / word_size;
  if (type.kind == SBL_LIST) {
    bits.push_back(runtime::sbl::length_of(value));
    is_float.push_back(false);
  }
  if (type.kind == SBL_LIST || type.kind == SBL_ARRAY || type.kind == SBL_STRUCT) {
    for (const sbl_value part : runtime::sbl::parts_of(value)) add(part);
    bits.resize(end);
  } else {
    const auto* words = static_cast<const std::uint32_t*>(value.data);
    bits.insert(bits.end(), words, words + type.size / word_size);
  }
  is_float.resize(end, type.kind == SBL_FLOAT || type.kind == SBL_VEC);
}

void Crowd::run(std::uint32_t ticks) {
  for (; ticks > 0; --ticks, ++game_.ticks) tick();
}

OwnedWorld make_world(const sbl_program& program, Game& game) {
  OwnedWorld world(sbl_world_create(&program, 0, &game), sbl_world_destroy);
  sbl_world_listen(world.get(), [](void* /*host*/, const sbl_world_report* report) {
    if (report->news == SBL_WORLD_NO_TARGET || report->news == SBL_WORLD_SPAWN) return;
    // An exception may not pass through the runtime.
    std::fprintf(stderr, "bench: %s\n", report->message);
    std::abort();
  });
  return world;
}

std::unique_ptr<Crowd> crowd_by_hand(const BuiltProgram& built, std::uint32_t monsters) {
  return std::make_unique<CrowdByHand>(built, monsters);
}

std::unique_ptr<Crowd> crowd_in_array(const sbl_type& type, std::uint32_t monsters) {
  return std::make_unique<CrowdInArray>(type, monsters);
}

std::unique_ptr<Crowd> crowd_in_world(const sbl_program& program, std::uint32_t monsters) {
  return std::make_unique<CrowdInWorld>(program, monsters);
}

void race(std::string_view work, Crowd& ours, Crowd& peer, CrowdSize size) {
  constexpr std::uint32_t rounds = 25;
  const std::uint32_t round = size.ticks / rounds;
  compare(work, rounds, [&] { ours.run(round); }, [&] { peer.run(round); }, size.nanoseconds_each(rounds), "ns");
  if (ours.checksum_of_calls() != peer.checksum_of_calls())
    throw std::runtime_error(formatted("{}: the calls of the game differ", work));
  if (ours.variables().bits != peer.variables().bits)
    throw std::runtime_error(formatted("{}: the variables differ", work));
}

}  // namespace gfc::bench
