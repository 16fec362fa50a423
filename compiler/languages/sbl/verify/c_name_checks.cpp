// Clashes between the names of the generated C header.

#include <algorithm>
#include <span>
#include <unordered_map>

#include "ir/abi/c_names.h"
#include "ir/reach.h"
#include "languages/sbl/codes.h"
#include "languages/sbl/verify/checks.h"
#include "support/text.h"

namespace gfc::sbl {
namespace {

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

void claim_record(const ir::TypeInfo& type, CNames& globals, Diagnostics& diagnostics) {
  globals.claim(ir::record_name(type), type.span);
  CNames members(diagnostics);
  for (const ir::TypeInfo::Field& field : type.fields)
    members.claim(ir::member_name(field.name), field.span.empty() ? type.span : field.span);
}

/// Each monster has a receiver for each event, which is too many names to list. One can clash only if another of the
/// header's names starts as the monster's receivers do, or if the monster's own name could pass for such a one.
class ReceiverRivals {
 public:
  explicit ReceiverRivals(const ir::Module& module) {
    if (module.events.empty()) return;
    for (const std::string_view name : {ir::print_extern, ir::send_extern}) add(ir::extern_name(module, name));
    for (const ir::Extern& declared : module.externs) add(ir::extern_name(module, declared.name));
    for (const ir::TypeInfo& type : module.types.all()) {
      if (type.kind == SBL_STRUCT) add(ir::record_name(type));
      if (type.kind != SBL_ENUM) continue;
      add(ir::enum_name(type));
      for (const std::string& member : type.names) add(ir::enumerator_name(type, member));
    }
    for (const ir::Monster& monster : module.monsters) add(ir::EntryPoints(monster).init);
    std::ranges::sort(names_);
  }

  bool may_clash_with(const ir::Monster& monster) const {
    const std::string start = ir::receiver_name(monster, {});
    const auto next = std::ranges::lower_bound(names_, start);
    return (next != names_.end() && next->starts_with(start)) || is_like_a_receiver(ir::EntryPoints(monster).init);
  }

 private:
  bool is_like_a_receiver(std::string_view name) const { return name.find(infix_) != std::string_view::npos; }
  void add(std::string name) {
    if (is_like_a_receiver(name)) names_.push_back(std::move(name));
  }

  std::string infix_ = ir::receiver_name({}, {});
  std::vector<std::string> names_;
};

}  // namespace

void check_c_names(const ir::Module& module, std::size_t monster_count, Diagnostics& diagnostics) {
  CNames globals(diagnostics), shared_members(diagnostics);
  globals.claim(ir::extern_name(module, ir::print_extern), {});
  if (module.send_count) globals.claim(ir::extern_name(module, ir::send_extern), {});
  for (const std::string_view name : {ir::spawn_extern, ir::find_extern}) {
    if (ir::calls_host_function(module, name)) globals.claim(ir::extern_name(module, name), {});
  }
  if (ir::uses_vec3(module)) globals.claim("sbl_vec3", {});
  for (const ir::Extern& declared : module.externs)
    globals.claim(ir::extern_name(module, declared.name), declared.span);
  for (const ir::TypeInfo& type : module.types.all()) {
    if (type.kind == SBL_STRUCT || type.kind == SBL_LIST) claim_record(type, globals, diagnostics);
    if (type.kind != SBL_ENUM || !globals.claim(ir::enum_name(type), type.span)) continue;
    for (const std::string& member : type.names) globals.claim(ir::enumerator_name(type, member), type.span);
  }
  claim_members(module, module.extern_variables, shared_members, diagnostics);
  claim_members(module, module.shared_mailboxes, shared_members, diagnostics);
  const ReceiverRivals rivals(module);
  for (const ir::Monster& monster : std::span(module.monsters).first(monster_count)) {
    const ir::EntryPoints entry(monster);
    std::vector<std::string> names{ir::struct_name(monster), entry.init, entry.tick, entry.tick_all, entry.type};
    if (rivals.may_clash_with(monster)) {
      for (const ir::Event& event : module.events) names.push_back(ir::receiver_name(monster, event));
    }
    for (const std::string& name : names) {
      if (!globals.claim(name, monster.span)) break;
    }
    CNames members(diagnostics, &shared_members);
    claim_members(module, monster.variables, members, diagnostics);
  }
}

}  // namespace gfc::sbl
