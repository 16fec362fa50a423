#include "engine/live_program.h"

#include <algorithm>
#include <cstdio>

#include <gfc/sbl_values.h>

#include "base/text.h"
#include "engine/migration.h"
#include "ir/behaviour.h"
#include "ir/c_names.h"
#include "ir/reach.h"
#include "project/report.h"
#include "sbl/codes.h"

namespace gfc::engine {
namespace {

void print_to_standard_error(void* /*host*/, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept {
  std::fprintf(stderr, "monster %u: %s\n", self->id, printable(runtime::sbl::to_text({values, count})).c_str());
}

/// Something that the game's own code was compiled to agree with.
struct Term {
  std::string subject;
  std::string form;
  Span span;
  bool is_variable = false;
};

std::vector<Term> terms_of(const ir::Module& flat) {
  const auto types_of = [&](const auto& parameters) {
    std::vector<std::string> names;
    names.reserve(parameters.size());
    for (const auto& parameter : parameters) names.push_back(flat.types[parameter.type].name);
    return joined(names, ", ");
  };
  std::vector<Term> terms;
  for (const auto& [name, declared, use] : ir::host_functions(flat)) {
    if (declared == nullptr) continue;
    terms.push_back({formatted("`{}`", ir::extern_name(flat, name)),
                     formatted("{}({}) -> {}", declared->is_action ? "action" : "fn", types_of(declared->parameters),
                               flat.types[declared->result].name),
                     declared->span});
  }
  for (const ir::Event& event : flat.events)
    terms.push_back(
        {formatted("the event `{}`", event.name), formatted("({})", types_of(event.parameters)), event.span});
  for (const ir::FieldId id : flat.extern_variables) {
    const ir::Field& field = flat.fields[id];
    terms.push_back({formatted("the extern var `{}`", field.name),
                     formatted("{} at byte {}", flat.types[field.type].name, field.offset), field.span, true});
  }
  return terms;
}

}  // namespace

struct LiveProgram::Version {
  Version(std::shared_ptr<Project> owner, std::unique_ptr<Analysis> result)
      : project(std::move(owner)),
        analysis(std::move(result)),
        behaviour(dynamic_cast<const ir::Behaviour&>(*analysis)) {}

  Build build_of(std::string_view name) {
    const std::vector<ir::Monster>& monsters = behaviour.flat().monsters;
    const auto found = std::ranges::find(monsters, name, &ir::Monster::name);
    if (found == monsters.end())
      throw Failure(formatted("`{}` has no monster `{}`", display_path(behaviour.source().path()), name));
    return {behaviour.module(), layout, fingerprints, static_cast<std::size_t>(found - monsters.begin()),
            code->type_of(*found)};
  }

  std::shared_ptr<Project> project;
  std::unique_ptr<Analysis> analysis;
  const ir::Behaviour& behaviour;
  ir::CallGraph graph{behaviour.module()};
  ir::Layout layout{behaviour.module(), graph};
  std::vector<std::uint64_t> fingerprints = ir::Fingerprints(behaviour.module(), graph, layout).of_code();
  std::unique_ptr<ir::Executable> code;
};

LiveProgram::LiveProgram(ir::Externs externs, Engine engine) : externs_(std::move(externs)), engine_(engine) {}
LiveProgram::~LiveProgram() = default;

bool LiveProgram::load(const Path& path, void* host) {
  if (extension_of(path) != ".sbl") throw Failure(formatted("`{}` is not an .sbl file", path.string()));
  const auto project = std::make_shared<Project>();
  AnalysedUnit unit = project->analyse(absolute_path(path));
  last_read_ = project;
  std::unique_ptr<Version> next;
  ir::Externs externs = externs_;
  if (unit.analysis != nullptr) {
    next = std::make_unique<Version>(project, std::move(unit.analysis));
    const ir::Module& flat = next->behaviour.flat();
    externs.try_emplace(ir::extern_name(flat, ir::print_extern), address_of(print_to_standard_error));
    Diagnostics diagnostics;
    check_terms(next->behaviour, diagnostics);
    std::ranges::move(diagnostics.take(), std::back_inserter(unit.diagnostics));
    std::ranges::move(undefined_externs(flat, externs, "the game must give gfc_jit_create"),
                      std::back_inserter(unit.diagnostics));
  }
  messages = unit.diagnostics.empty() ? "" : text_report(Report(unit.diagnostics, 1), false);
  if (has_errors(unit.diagnostics)) return false;

  const ir::Module& flat = next->behaviour.flat();
  next->code = engine::load(flat, externs, engine_);
  migrate(*next, host);
  for (const Term& term : terms_of(flat)) terms_[term.subject] = term.form;
  running_ = std::move(next);
  return true;
}

void LiveProgram::check_terms(const ir::Behaviour& next, Diagnostics& diagnostics) const {
  if (running_ == nullptr) return;
  const auto refuse = [&](const std::string& subject, Span span) {
    diagnostics.report(codes::sbl::undefined_extern, span,
                       "the running game has {} as `{}`; to change that, restart it", subject, terms_.at(subject));
  };
  const std::vector<Term> terms = terms_of(next.flat());
  for (const Term& term : terms) {
    if (terms_.contains(term.subject) && terms_.at(term.subject) != term.form) refuse(term.subject, term.span);
  }
  for (const Term& term : terms_of(running_->behaviour.flat())) {
    if (term.is_variable && std::ranges::count(terms, term.subject, &Term::subject) == 0)
      refuse(term.subject, next.source().whole().at_start());
  }
}

void LiveProgram::migrate(Version& next, void* host) {
  // All that can fail comes first.
  std::vector<std::pair<Migration, Crowd>> moves;
  for (const Crowd& crowd : crowds_) {
    const std::string_view name = crowd.view.type->name;
    const Build to = next.build_of(name);
    moves.emplace_back(Migration(running_->build_of(name), to),
                       Crowd{{&to.type, nullptr, crowd.view.count},
                             crowd.seed,
                             std::vector<std::byte>(crowd.view.count * to.type.size)});
  }
  auto move = moves.begin();
  for (Crowd& crowd : crowds_) {
    auto& [migration, moved] = *move++;
    for (std::size_t i = 0; i < crowd.view.count; ++i) {
      std::byte *old = &crowd.bytes[i * crowd.view.type->size], *fresh = &moved.bytes[i * moved.view.type->size];
      moved.view.type->init(fresh, reinterpret_cast<const sbl_monster*>(old)->id, crowd.seed);
      migration.move(old, fresh, host);
    }
    crowd = std::move(moved);
    crowd.view.monsters = crowd.bytes.data();
  }
}

const sbl_type& LiveProgram::type_of(std::string_view monster) {
  if (running_ == nullptr) throw Failure("nothing has been loaded");
  return running_->build_of(monster).type;
}

const gfc_crowd& LiveProgram::spawn(std::string_view monster, std::size_t count, std::uint32_t first_id,
                                    std::uint32_t seed) {
  const sbl_type& type = type_of(monster);
  if (count > SIZE_MAX / type.size) throw std::bad_alloc();
  Crowd& crowd = crowds_.emplace_back(Crowd{{&type, nullptr, count}, seed, std::vector<std::byte>(count * type.size)});
  crowd.view.monsters = crowd.bytes.data();
  for (std::size_t i = 0; i < count; ++i) type.init(&crowd.bytes[i * type.size], first_id++, seed);
  return crowd.view;
}

void LiveProgram::remove(const gfc_crowd* crowd) {
  crowds_.remove_if([&](const Crowd& each) { return &each.view == crowd; });
}

bool LiveProgram::has_changed() const {
  if (last_read_ == nullptr) return false;
  return std::ranges::any_of(last_read_->files().sources(), [](const SourceFile* was) {
    try {
      Disk disk;
      const SourceFile* is = disk.source(was->path());
      return is != nullptr && is->text() != was->text();
    } catch (const Failure&) {
      // An editor may be in the middle of replacing it.
      return false;
    }
  });
}

}  // namespace gfc::engine
