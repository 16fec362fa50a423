#include "engine/crowd.h"

#include <set>
#include <utility>

#include <gfc/sbl_values.h>

#include "ir/c_names.h"
#include "sbl/codes.h"

namespace gfc::engine {

std::vector<Diagnostic> undefined_externs(const ir::Module& module) {
  Diagnostics diagnostics;
  const std::vector<std::optional<Span>> uses = ir::extern_uses(module);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i]) continue;
    const ir::Extern& declared = module.externs[i];
    diagnostics
        .report(codes::sbl::undefined_extern, declared.span,
                "nothing defines `{}` here; build this file, and link it with a game that defines `{}`",
                declared.span.text(), ir::extern_name(module, declared.name))
        .relate(*uses[i], "it is used here");
  }
  return diagnostics.take();
}

Crowd::Crowd(const ir::Module& flat, const ir::Monster& monster, std::uint32_t count, std::uint32_t seed,
             OnPrint on_print)
    : flat_(flat),
      jit_(flat, {{ir::extern_name(flat, ir::print_extern), reinterpret_cast<void*>(&print)}}),
      type_(jit_.type_of(monster)),
      count_(count),
      memory_(std::size_t{count} * type_.size),
      on_print_(std::move(on_print)) {
  for (std::uint32_t id = 0; id < count; ++id) type_.init(&memory_[std::size_t{id} * type_.size], id, seed);
}

void Crowd::tick() {
  type_.tick_all(memory_.data(), count_, this);
  ++ticks_;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

const sbl_monster& Crowd::operator[](std::uint32_t id) const {
  return *reinterpret_cast<const sbl_monster*>(&memory_[std::size_t{id} * type_.size]);
}

std::vector<Diagnostic> Crowd::traps() const {
  Diagnostics diagnostics;
  std::set<std::int32_t> reported;
  for (std::uint32_t id = 0; id < count_; ++id) {
    const sbl_monster& monster = (*this)[id];
    if (monster.status != SBL_TRAPPED || !reported.insert(monster.trap).second) continue;
    const ir::TrapSite& site = flat_.traps[monster.trap];
    diagnostics.report(codes::sbl::trap, site.span, "{} {} trapped: {}", type_.name, id, describe(site.reason));
  }
  return diagnostics.take();
}

void Crowd::print(void* host, sbl_monster* self, const sbl_value* values, std::uint32_t count) noexcept {
  Crowd& crowd = *static_cast<Crowd*>(host);
  try {
    std::string text;
    for (std::uint32_t i = 0; i < count; ++i) text.append(i == 0 ? "" : " ").append(runtime::sbl::to_text(values[i]));
    if (!crowd.failure_) crowd.on_print_(crowd.ticks_, self->id, text);
  } catch (...) {
    crowd.failure_ = std::current_exception();
  }
}

}  // namespace gfc::engine
