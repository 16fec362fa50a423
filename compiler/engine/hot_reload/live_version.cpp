#include "engine/hot_reload/live_version.h"

#include <algorithm>
#include <cstdio>

#include <gfc/sbl_values.h>

#include "ir/abi/c_names.h"
#include "ir/behaviour.h"
#include "ir/lower/flatten.h"
#include "ir/reach.h"
#include "support/text.h"

namespace gfc::engine {
namespace {

void print_to_standard_error(void* /*host*/, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept {
  std::fprintf(stderr, "monster %u: %s\n", self->id, printable(runtime::sbl::to_text({values, count})).c_str());
}

}  // namespace

LiveVersion::LiveVersion(std::shared_ptr<Project> project, std::unique_ptr<Analysis> analysis, ir::Externs externs,
                         bool is_recordable)
    : project_(std::move(project)), analysis_(std::move(analysis)), externs_(std::move(externs)) {
  const auto& behaviour = dynamic_cast<const ir::Behaviour&>(*analysis_);
  ir::Module whole = behaviour.program().value();
  whole.is_for_worlds = true;
  if (is_recordable) whole.recorded_sources = behaviour.recorded_sources();
  // A program's header gives these without the file's prefix.
  for (const std::string_view name : ir::runtime_externs) {
    if (const auto plain = externs_.find(formatted("sbl_{}", name)); plain != externs_.end())
      externs_.try_emplace(ir::extern_name(whole, name), plain->second);
  }
  externs_.try_emplace(ir::extern_name(whole, ir::print_extern), address_of(print_to_standard_error));
  flat_ = ir::flatten(whole);
  if (!undefined_externs().empty()) flat_ = ir::flatten(runnable_part(whole));
}

const SourceFile& LiveVersion::source() const { return dynamic_cast<const ir::Behaviour&>(*analysis_).source(); }

std::vector<Diagnostic> LiveVersion::undefined_externs() const {
  return engine::undefined_externs(flat_, externs_, "the game must give gfc_jit_create");
}

ir::Module LiveVersion::runnable_part(const ir::Module& whole) {
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < whole.monsters.size(); ++i) {
    const ir::Monster& monster = whole.monsters[i];
    if (monster.span.file != &source()) {
      for (const ir::HostFunction& function :
           ir::host_functions(ir::flatten(ir::select(whole, ir::with_spawned(whole, {i}))))) {
        if (const std::string name = ir::extern_name(whole, function.name); !externs_.contains(name))
          left_out_[monster.name] =
              formatted("`{}` needs `{}`, which the game has not given gfc_jit_create", monster.name, name);
      }
    }
    if (!left_out_.contains(monster.name)) kept.push_back(i);
  }
  return ir::select(whole, ir::with_spawned(whole, kept));
}

const sbl_type& LiveVersion::type_of(std::string_view monster) {
  if (const auto why = left_out_.find(monster); why != left_out_.end()) throw Failure(why->second);
  auto found = std::ranges::find(flat_.monsters, monster, &ir::Monster::name);
  if (found == flat_.monsters.end()) {
    found = std::ranges::find_if(
        flat_.monsters, [&](const ir::Monster& each) { return std::ranges::count(each.former_names, monster) != 0; });
  }
  if (found == flat_.monsters.end())
    throw Failure(formatted("`{}` has no monster `{}`", display_path(source().path()), monster));
  return code_->type_of(*found);
}

const sbl_program& LiveVersion::program() {
  if (program_.owner != nullptr) return program_;
  if (!left_out_.empty()) throw Failure(left_out_.begin()->second);
  types_.clear();
  for (const ir::Monster& monster : flat_.monsters) types_.push_back(&code_->type_of(monster));
  const std::string& sources = flat_.recorded_sources;
  program_ = {{SBL_PROGRAM_VERSION, flat_.tick_rate, types_.data(), types_.empty() ? nullptr : types_.front()->events,
               static_cast<std::uint32_t>(types_.size()), types_.empty() ? 0 : types_.front()->event_count, retain,
               sources.empty() ? nullptr : code_->log(), sources.data(), static_cast<std::uint32_t>(sources.size())},
              this};
  return program_;
}

void LiveVersion::retain(const sbl_program* program, bool is_retained) {
  // Letting go of the last hold may destroy the version, so that must not happen inside its vector.
  const std::shared_ptr<LiveVersion> self = static_cast<const RetainedProgram*>(program)->owner->shared_from_this();
  is_retained ? self->holds_.push_back(self) : self->holds_.pop_back();
}

}  // namespace gfc::engine
