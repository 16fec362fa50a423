#include "sbl/module_checks.h"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "base/limits.h"
#include "base/text.h"
#include "ir/c_names.h"
#include "ir/layout.h"
#include "sbl/codes.h"
#include "sbl/frame_bounds.h"

namespace gfc::sbl {
namespace {

void report_recursion(const std::vector<const ir::Instruction*>& cycle, Diagnostics& diagnostics) {
  constexpr std::size_t most_calls_shown = 8;
  const std::string_view first = cycle.back()->span.text();
  std::vector<std::string> chain{std::string(first)};
  const std::span shown = std::span(cycle).first(std::min(cycle.size() - 1, most_calls_shown));
  for (const ir::Instruction* call : shown) chain.emplace_back(call->span.text());
  if (shown.size() + 1 < cycle.size()) chain.emplace_back("…");
  Diagnostic& diagnostic = diagnostics.report(codes::sbl::recursion, cycle.back()->span,
                                              "`{0}` calls itself ({1} → {0}), but nothing may recurse; use a loop",
                                              first, joined(chain, " → "));
  for (std::size_t i = 0; i < shown.size(); ++i)
    diagnostic.relate(shown[i]->span, formatted("`{}` calls `{}` here", chain[i], chain[i + 1]));
}

void check_stack(const ir::Module& module, const ir::CallGraph& graph, Diagnostics& diagnostics) {
  std::vector<std::uint64_t> deepest(module.functions.size()), longest(module.functions.size());
  for (const ir::FunctionId id : graph.callees_first) {
    for (const ir::Instruction* call : graph.calls[id]) {
      deepest[id] = std::max(deepest[id], deepest[call->target]);
      longest[id] = std::max(longest[id], longest[call->target] + 1);
    }
    if (longest[id] == limits::call_depth + 1) {
      diagnostics.report(codes::stack_too_large, module.functions[id].span,
                         "this starts a chain of calls longer than the limit of {}", limits::call_depth);
    }
    const bool was_reported = deepest[id] > limits::stack_bytes;
    for (const ir::Local& local : module.functions[id].locals) {
      if (is_on_stack(module, local)) deepest[id] += module.types[local.type].size;
    }
    if (was_reported || deepest[id] <= limits::stack_bytes) continue;
    diagnostics.report(
        codes::stack_too_large, module.functions[id].span,
        "the locals here and in what this calls take {} bytes, above the limit of {} KiB; make large arrays "
        "variables of the monster",
        deepest[id], limits::stack_bytes / limits::kibibyte);
  }
}

bool may_be_too_large(const ir::Module& module, const ir::CallGraph& graph) {
  return std::ranges::any_of(ir::Layout(module, frame_bounds(module, graph)).monsters,
                             [](const ir::MonsterLayout& monster) { return monster.size > limits::monster_bytes; });
}

void check_sizes(const ir::Module& module, const ir::CallGraph& graph, Diagnostics& diagnostics) {
  if (!may_be_too_large(module, graph)) return;
  const ir::Layout layout(module, graph);
  for (std::size_t i = 0; i < module.monsters.size(); ++i) {
    if (layout.monsters[i].size <= limits::monster_bytes) continue;
    diagnostics.report(codes::monster_too_large, module.monsters[i].span,
                       "`{}` takes at least {} bytes, above the limit of {} MiB for a monster", module.monsters[i].name,
                       layout.monsters[i].size, limits::monster_bytes / limits::mebibyte);
  }
}

/// One of C's name spaces.
class CNames {
 public:
  /// It starts with the names of `outer`.
  explicit CNames(Diagnostics& diagnostics, const CNames* outer = nullptr) : diagnostics_(diagnostics), outer_(outer) {}

  /// False after a clash, so that the names derived from this one need not be blamed too.
  bool claim(const std::string& name, Span span) {
    const Span* first = take(name, span);
    const bool is_new = first == nullptr;
    if (is_new && !ir::is_reserved_in_c(name)) return true;
    Diagnostic& diagnostic = diagnostics_.report(codes::sbl::c_name_clash, span,
                                                 "this needs the name `{}` in the generated C header, where it is {}",
                                                 excerpt(name), is_new ? "reserved" : "already taken");
    if (!is_new && first->file != nullptr) diagnostic.relate(*first, "this takes it");
    return false;
  }

 private:
  /// Gives what has the name already, or null.
  const Span* take(const std::string& name, Span span) {
    if (outer_ != nullptr && outer_->taken_.contains(name)) return &outer_->taken_.at(name);
    const auto [first, is_new] = taken_.emplace(name, span);
    return is_new ? nullptr : &first->second;
  }

  Diagnostics& diagnostics_;
  const CNames* outer_;
  std::unordered_map<std::string, Span> taken_;
};

void claim_members(const ir::Module& module, const std::vector<ir::FieldId>& fields, CNames& members,
                   Diagnostics& diagnostics) {
  for (const ir::FieldId id : fields) {
    const ir::Field& field = module.fields[id];
    const std::string name = ir::member_name(field.name);
    if (members.claim(name, field.span) && ir::is_own_member(field.name)) {
      diagnostics.report(codes::sbl::renamed_in_c, field.span,
                         "every monster's struct has a member `{}`, so in C this one is `{}`", field.name, name);
    }
  }
}

}  // namespace

void check_c_names(const ir::Module& module, std::size_t monster_count, Diagnostics& diagnostics) {
  CNames globals(diagnostics), shared_members(diagnostics);
  for (const std::string& name :
       {ir::extern_name(module, ir::print_extern), std::string("memcpy"), std::string("memset")})
    globals.claim(name, {});
  if (module.send_count) globals.claim(ir::extern_name(module, ir::send_extern), {});
  for (const ir::Extern& declared : module.externs)
    globals.claim(ir::extern_name(module, declared.name), declared.span);
  for (const ir::TypeInfo& type : module.types.all()) {
    if (type.kind != SBL_ENUM || !globals.claim(ir::enum_name(type), type.span)) continue;
    for (const std::string& member : type.names) globals.claim(ir::enumerator_name(type, member), type.span);
  }
  claim_members(module, module.extern_variables, shared_members, diagnostics);
  for (const ir::Monster& monster : std::span(module.monsters).first(monster_count)) {
    const ir::EntryPoints entry(monster);
    std::vector<std::string> names{monster.name, entry.init, entry.tick, entry.tick_all, entry.type};
    for (const ir::Event& event : module.events) names.push_back(ir::receiver_name(monster, event));
    for (const std::string& name : names) {
      if (!globals.claim(name, monster.span)) break;
    }
    CNames members(diagnostics, &shared_members);
    claim_members(module, monster.variables, members, diagnostics);
  }
}

bool may_be_too_large(const ir::Module& module) { return may_be_too_large(module, ir::CallGraph(module)); }

void check_limits(const ir::Module& module, bool is_sound, Diagnostics& diagnostics) {
  const ir::CallGraph graph(module);
  for (const auto& cycle : graph.cycles) report_recursion(cycle, diagnostics);
  // The rest would only echo an earlier mistake.
  if (is_sound && diagnostics.error_count() == 0) check_stack(module, graph, diagnostics);
  if (is_sound && diagnostics.error_count() == 0) check_sizes(module, graph, diagnostics);
}

}  // namespace gfc::sbl
