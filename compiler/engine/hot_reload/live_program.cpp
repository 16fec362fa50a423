#include "engine/hot_reload/live_program.h"

#include <algorithm>
#include <array>

#include <gfc/detail/type_calls.h>
#include <gfc/monsters.h>

#include "engine/tiered_code.h"
#include "languages/sbl/language.h"
#include "languages/sbl/syntax/sources.h"
#include "project/languages.h"
#include "report/report.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

/// Notes the file, its settings and its modules. Analysis may also read the files beside it, but only for its warnings.
void note_inputs(const Path& path, Project& project, LiveInputs& inputs) {
  inputs.note(path);
  project.files().listen([&](const Path& read) { inputs.note(read); });
  Context context = project.context_for(path, {});
  const SourceFile* file = project.files().is_file(path) ? project.files().source(path) : nullptr;
  std::vector<std::string> modules;
  if (file != nullptr && file->is_plain_text()) {
    for (const sbl::Source& source : sbl::read_sources(*file, context)) {
      for (const Span name : source.syntax.uses) {
        for (const Path& part : sbl::module_path(name)) modules.push_back(part.string());
      }
    }
  }
  inputs.watch_only_entries(modules);
  project.files().listen(nullptr);
}

}  // namespace

bool LiveProgram::load(const Path& path, void* host) {
  if (language_of(path) != &sbl::language()) throw Failure(formatted("`{}` is not an .sbl file", path.string()));
  const auto project = std::make_shared<Project>();
  last_tried_ = absolute_path(path);
  inputs_ = {};
  note_inputs(last_tried_, *project, inputs_);
  AnalysedUnit unit = project->analyse(last_tried_);
  previous_.reset();
  std::shared_ptr<LiveVersion> next;
  if (unit.analysis != nullptr) {
    if (TieredCode* code = tiered_code()) code->postpone();
    next = std::make_shared<LiveVersion>(project, std::move(unit.analysis), externs_, is_recordable_);
    Diagnostics diagnostics;
    interface_.check(next->flat(), next->source(), diagnostics);
    std::ranges::move(diagnostics.take(), std::back_inserter(unit.diagnostics));
    std::ranges::move(next->undefined_externs(), std::back_inserter(unit.diagnostics));
  }
  messages = unit.diagnostics.empty() ? "" : text_report(Report(unit.diagnostics, 1), false);
  if (has_errors(unit.diagnostics)) return false;

  next->compile(engine_for(running_ != nullptr));
  migrate(*next, host);
  interface_.adopt(next->flat(), externs_);
  previous_ = std::exchange(running_, std::move(next));
  return true;
}

void LiveProgram::migrate(LiveVersion& next, void* host) {
  // All that can fail comes first.
  std::vector<Crowd> moved;
  for (const Crowd& crowd : crowds_) {
    const sbl_type& type = next.type_of(crowd.view.type->name);
    moved.push_back(
        {{&type, nullptr, crowd.view.count}, crowd.seed, std::vector<std::byte>(crowd.view.count * type.size)});
  }
  auto fresh = moved.begin();
  for (Crowd& crowd : crowds_) {
    std::array<char, 1024> why{};
    if (sbl_migrate(crowd.view.type, crowd.bytes.data(), fresh->view.type, fresh->bytes.data(), crowd.view.count,
                    crowd.seed, host, why.data(), why.size()) == SBL_LOAD_RESTARTED)
      messages += formatted("note: {}\n", why.data());
    crowd = std::move(*fresh++);
    crowd.view.monsters = crowd.bytes.data();
  }
}

TieredCode* LiveProgram::tiered_code() const {
  return running_ != nullptr ? dynamic_cast<TieredCode*>(&running_->code()) : nullptr;
}

LiveVersion& LiveProgram::running() const {
  if (running_ == nullptr) throw Failure("nothing has been loaded");
  return *running_;
}

const gfc_crowd& LiveProgram::spawn(std::string_view monster, std::size_t count, std::uint32_t first_id,
                                    std::uint32_t seed) {
  const sbl_type& type = running().type_of(monster);
  if (count > SIZE_MAX / type.size) throw std::bad_alloc();
  Crowd& crowd = crowds_.emplace_back(Crowd{{&type, nullptr, count}, seed, std::vector<std::byte>(count * type.size)});
  crowd.view.monsters = crowd.bytes.data();
  for (std::size_t i = 0; i < count; ++i) runtime::sbl::call_init(type, &crowd.bytes[i * type.size], first_id++, seed);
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
