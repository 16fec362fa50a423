// The functions of gfc/monsters.h for monsters that the game keeps itself.

#include <bit>

#include <gfc/detail/save_file.h>
#include <gfc/parameter_values.h>

namespace gfc::runtime::sbl {
namespace {

Summary no_schema(const sbl_type& type) {
  return Summary::refusal("`" + std::string(type.name) + "` has no schema that this runtime reads; build it with the " +
                          "gfc that the runtime came with");
}

Summary load_monster(const sbl_type& type, void* monster, Bytes save) {
  const std::optional<Build> build = Build::of(type);
  if (!build) return no_schema(type);
  std::string why;
  const std::optional<Bytes> contents = open_save(save, monster_save_tag, why);
  if (!contents) return Summary::refusal(why);

  AtomReader in(*contents);
  Texts texts = read_texts(in);
  const std::optional<Build> saved = Build::read(as_bytes(in.text()), std::move(texts));
  if (!saved) return damaged("its schema");
  if (why = difference_of_kind(*saved, *build); !why.empty()) return Summary::refusal(why);
  MonsterReader reader(*saved);
  const std::byte* old = reader.read(in);
  if (old == nullptr || !in.at_end()) return damaged("its size");
  if (why = reader.damage(); !why.empty()) return damaged(why);

  Summary summary;
  Migration(*saved, *build, type, Migration::Purpose::load, summary).move(old, static_cast<std::byte*>(monster), 0);
  return summary;
}

/// Tuning a number keeps the layout hash, so a struct may come from a build with other values for these.
void refresh_lets(const sbl_type& type, const Schema& schema, std::byte* monster) {
  std::vector<std::byte> fresh(type.size);
  ParameterValues parameters(type);
  for (std::uint32_t i = 0; i < schema.variables.size(); ++i) {
    const sbl_parameter* parameter = parameters.find(schema.variables[i].name.current);
    if (parameter != nullptr && was_given(schema, i, monster))
      std::memcpy(parameters.give(*parameter), monster + parameter->offset, parameter->type->size);
  }
  parameters.initialise(type, fresh.data(), peek<sbl_monster>(monster).id, 0);
  if (peek<sbl_monster>(fresh.data()).status != SBL_RUNNING) return;
  for (const Variable& variable : schema.variables) {
    if (variable.origin == Variable::Origin::let || variable.origin == Variable::Origin::parameter)
      std::memcpy(monster + variable.offset, &fresh[variable.offset], variable.type.size());
  }
}

/// The number of a trap means something only to the build that trapped, but a game may still look it up.
void keep_trap_in_range(const sbl_type& type, std::byte* monster) {
  auto base = peek<sbl_monster>(monster);
  if (base.status != SBL_TRAPPED || static_cast<std::uint32_t>(base.trap) < type.trap_count) return;
  base.trap = 0;
  if (type.trap_count == 0) base.status = SBL_STOPPED;
  poke(monster, base);
}

Summary load_struct(const sbl_type& type, void* monster, Bytes bytes, std::uint64_t layout_hash) {
  const std::optional<Build> build = Build::of(type);
  if (!build) return no_schema(type);
  const Schema& schema = build->schema;
  const std::uint64_t first_release_hash =
      std::endian::native == std::endian::big ? ~schema.first_release_hash : schema.first_release_hash;
  if (layout_hash != type.layout_hash && layout_hash != first_release_hash) {
    return Summary::refusal("this struct is not from this version of `" + schema.name.current +
                            "`; only what sbl_save writes can be loaded after such a change");
  }
  if (bytes.size() != type.size) {
    return Summary::refusal("the struct has " + std::to_string(bytes.size()) + " bytes, and should have " +
                            std::to_string(type.size));
  }
  std::vector<std::byte> copy(bytes.begin(), bytes.end());
  Inspector inspector(schema, build->texts.size());
  if (layout_hash != type.layout_hash && !inspector.renumber(copy.data())) return damaged("the place where it waits");
  if (const std::string part = inspector.damage_in(copy.data()); !part.empty()) return damaged(part);
  refresh_lets(type, schema, copy.data());
  keep_trap_in_range(type, copy.data());

  Summary summary;
  if (!std::ranges::equal(copy, bytes)) summary.add(SBL_LOAD_MIGRATED);
  std::memcpy(monster, copy.data(), copy.size());
  return summary;
}

Summary migrate(const sbl_type& old_type, std::byte* old, const sbl_type& type, std::byte* fresh, std::size_t count,
                std::uint32_t seed, void* host) {
  const std::optional<Build> from = Build::of(old_type), to = Build::of(type);
  if (!from || !to) return no_schema(from ? type : old_type);
  if (const std::string why = difference_of_kind(*from, *to); !why.empty()) return Summary::refusal(why);
  Summary summary;
  Migration migration(*from, *to, type, Migration::Purpose::reload, summary);
  // All move first, since a `defer` of the old code may change another monster's new copy.
  std::vector<std::pair<std::size_t, Migration::Outcome>> restarts;
  for (std::size_t i = 0; i < count; ++i) {
    Migration::Outcome outcome = migration.move(old + i * old_type.size, fresh + i * type.size, seed);
    if (!outcome.restart.empty()) restarts.emplace_back(i, std::move(outcome));
  }
  for (const auto& [i, outcome] : restarts)
    migration.cancel_dropped_calls(old_type, old + i * old_type.size, fresh + i * type.size, outcome, host);
  return summary;
}

}  // namespace
}  // namespace gfc::runtime::sbl

namespace sbl = gfc::runtime::sbl;

size_t sbl_save(const sbl_type* type, const void* monster, void* buffer, size_t capacity) {
  const std::optional<sbl::Build> build = sbl::Build::of(*type);
  if (!build) return 0;
  const auto write_contents = [&](gfc::runtime::AtomWriter& out) {
    sbl::write_texts(out, build->texts);
    out.text(gfc::runtime::as_text(build->bytes));
    sbl::MonsterWriter(*build).write(out, monster);
  };
  const std::string save = sbl::write_save(sbl::monster_save_tag, write_contents);
  if (buffer != nullptr && save.size() <= capacity) save.copy(static_cast<char*>(buffer), save.size());
  return save.size();
}

sbl_loaded sbl_load(const sbl_type* type, void* monster, const void* save, size_t size, char* why, size_t why_size) {
  return sbl::load_monster(*type, monster, {static_cast<const std::byte*>(save), size}).answer(why, why_size);
}

sbl_loaded sbl_load_struct(const sbl_type* type, void* monster, const void* bytes, size_t size, uint64_t layout_hash,
                           char* why, size_t why_size) {
  return sbl::load_struct(*type, monster, {static_cast<const std::byte*>(bytes), size}, layout_hash)
      .answer(why, why_size);
}

sbl_loaded sbl_migrate(const sbl_type* old_type, void* old_monsters, const sbl_type* type, void* monsters, size_t count,
                       uint32_t seed, void* host, char* why, size_t why_size) {
  return sbl::migrate(*old_type, static_cast<std::byte*>(old_monsters), *type, static_cast<std::byte*>(monsters), count,
                      seed, host)
      .answer(why, why_size);
}
