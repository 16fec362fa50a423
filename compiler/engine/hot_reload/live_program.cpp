#include "engine/hot_reload/live_program.h"

#include <algorithm>
#include <cstdio>

#include <gfc/sbl_values.h>

#include "engine/hot_reload/migration.h"
#include "ir/abi/c_names.h"
#include "ir/behaviour.h"
#include "languages/sbl/language.h"
#include "languages/sbl/syntax/sources.h"
#include "project/languages.h"
#include "report/report.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

void print_to_standard_error(void* /*host*/, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept {
  std::fprintf(stderr, "monster %u: %s\n", self->id, printable(runtime::sbl::to_text({values, count})).c_str());
}

/// Notes the file, its settings and its modules. Analysis may also read the files beside it, but only for its warnings.
void note_inputs(const Path& path, Project& project, LiveInputs& inputs) {
  inputs.note(path);
  project.files().listen([&](const Path& read) { inputs.note(read); });
  Context context = project.context_for(path, {});
  const SourceFile* file = project.files().is_file(path) ? project.files().source(path) : nullptr;
  std::vector<std::string> modules;
  if (file != nullptr && file->is_plain_text()) {
    for (const sbl::Source& source : sbl::read_sources(*file, context)) {
      for (const Span name : source.syntax.uses) modules.push_back(formatted("{}.sbl", name.text()));
    }
  }
  inputs.watch_only_entries(modules);
  project.files().listen(nullptr);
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
  if (language_of(path) != &sbl::language()) throw Failure(formatted("`{}` is not an .sbl file", path.string()));
  const auto project = std::make_shared<Project>();
  last_tried_ = absolute_path(path);
  inputs_ = {};
  note_inputs(last_tried_, *project, inputs_);
  AnalysedUnit unit = project->analyse(last_tried_);
  std::unique_ptr<Version> next;
  ir::Externs externs = externs_;
  if (unit.analysis != nullptr) {
    next = std::make_unique<Version>(project, std::move(unit.analysis));
    const ir::Module& flat = next->behaviour.flat();
    externs.try_emplace(ir::extern_name(flat, ir::print_extern), address_of(print_to_standard_error));
    Diagnostics diagnostics;
    interface_.check(next->behaviour, diagnostics);
    std::ranges::move(diagnostics.take(), std::back_inserter(unit.diagnostics));
    std::ranges::move(undefined_externs(flat, externs, "the game must give gfc_jit_create"),
                      std::back_inserter(unit.diagnostics));
  }
  messages = unit.diagnostics.empty() ? "" : text_report(Report(unit.diagnostics, 1), false);
  if (has_errors(unit.diagnostics)) return false;

  const ir::Module& flat = next->behaviour.flat();
  next->code = engine::load(flat, externs, engine_);
  migrate(*next, host);
  interface_.adopt(flat, externs_);
  running_ = std::move(next);
  return true;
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
  // Without the file itself there is nothing to load: an editor may be in the middle of replacing it.
  return inputs_.differ() && Disk().is_file(last_tried_);
}

}  // namespace gfc::engine
