#include "debugger/variables.h"

#include <algorithm>

#include "debugger/parts.h"
#include "debugger/value_text.h"
#include "debugger/watch.h"
#include "support/text.h"

namespace gfc::debugger {
namespace {

bool names_scope(const VariableId& id) { return id.expression.empty() && id.path.empty(); }

template <typename Plain>
std::vector<std::byte> bytes_in(const Plain& value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

FrameVariables::FrameVariables(const Moment& moment, std::optional<FrameId> frame, bool can_set)
    : moment_(moment), flat_(moment.code().flat()), frame_(frame.value_or(FrameId())), can_set_(can_set) {
  if (!frame) return;
  monster_ = &moment.thread(frame->thread);
  const std::vector<StackRow> rows = stack_of(moment, *monster_);
  if (frame->index >= rows.size()) throw Refusal(formatted("{} has no such frame at this moment", monster_->name));
  const StackRow& row = rows[frame->index];
  const auto [data, kind] = monster_->subject;
  if (!row.calls.empty()) call_ = row.calls.back();
  state_code_ =
      call_ ? call_->routine : kind->bodies[row.shown.is_set_aside ? *kind->state_set_aside(*data) : data->state];
}

std::vector<Variable> FrameVariables::list(const VariableId& parent, std::uint32_t first, std::uint32_t count) const {
  std::vector<Variable> variables;
  if (names_scope(parent)) {
    const std::vector<Node> nodes = scope(parent.scope);
    for (std::size_t i = first; i < nodes.size() && variables.size() < count; ++i) variables.push_back(shown(nodes[i]));
    return variables;
  }
  const Node whole = node_at(parent);
  for (std::uint32_t i = first, end = count_children(whole); i < end && variables.size() < count; ++i)
    variables.push_back(shown(child_at(whole, i)));
  return variables;
}

Variable FrameVariables::evaluate(std::string_view expression) const { return shown(value_of(expression)); }

Variable FrameVariables::child(const VariableId& parent, std::string_view name) const {
  return shown(require_child(parent, name));
}

Alteration FrameVariables::alteration_of(const VariableId& parent, std::string_view name,
                                         std::string_view expression) const {
  if (!can_set_) throw Refusal("a recording shows what happened, so its variables cannot be set");
  const Node node = require_child(parent, name);
  if (!node.home) throw Refusal(formatted("`{}` cannot be set, since only a `var` can", node.name));
  Alteration alteration = *node.home;
  alteration.bytes = compute(expression, node.type).bytes;
  return alteration;
}

Watchable FrameVariables::watchable(const VariableId& parent, std::string_view name) const {
  return watch_on(require_child(parent, name));
}

Watchable FrameVariables::watchable(std::string_view path) const { return watch_on(value_of(path)); }

Watchable FrameVariables::watch_on(const Node& node) {
  if (node.owner == nullptr)
    throw Refusal(formatted("`{}` is not a monster's variable, and only those can be watched", excerpt(node.name)));
  return {Watch::trigger_for(node.owner->subject, node.owner->entity, node.path_in_owner),
          formatted("{} of {}", node.path_in_owner, node.owner->name)};
}

std::vector<FrameVariables::Node> FrameVariables::scope(Scope which) const {
  std::vector<Node> nodes;
  if (monster_ == nullptr) return nodes;
  if (which == Scope::locals) add_locals(nodes);
  if (which == Scope::world) add_arena(nodes);
  for (const Member& member : monster_->subject.kind->members) {
    if (which == Scope::monster && member.symbol == nullptr) nodes.push_back(member_of(*monster_, member));
  }
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    nodes[i].id = {frame_, which, "", {i}};
    nodes[i].expression = steps_of_path(nodes[i].name).empty() ? "" : nodes[i].name;
  }
  return nodes;
}

void FrameVariables::add_locals(std::vector<Node>& nodes) const {
  const auto add = [&](Node node) {
    std::erase_if(nodes, [&](const Node& hidden) { return hidden.name == node.name; });
    nodes.push_back(std::move(node));
  };
  const auto [data, kind] = monster_->subject;
  if (state_code_->state != nullptr) {
    for (const ir::State::Argument& argument : state_code_->state->arguments) {
      const ir::Field& field = flat_.fields[argument.current];
      const std::string name = field.name.substr(field.name.rfind('.') + 1);
      add({.name = name, .types = &flat_.types, .type = field.type, .data = bytes_of(*data) + field.offset});
    }
  }
  for (const Member& member : kind->members) {
    if (member.symbol != nullptr && state_code_->role == Routine::Role::body &&
        (call_ ? member.symbol->name.begin < call_->place().begin : data->status != SBL_RUNNING))
      add(member_of(*monster_, member));
  }
  const std::vector<ir::NamedLocal>& locals = state_code_->function->named_locals;
  for (std::uint32_t i = 0; call_ && i < locals.size(); ++i) {
    const auto& [name, extent, value, is_mutable] = locals[i];
    const std::uint32_t at = call_->place().begin;
    if (at < extent.begin || at >= extent.end) continue;
    Node node{.name = std::string(name.text()), .types = &flat_.types, .type = value.type};
    if (value.is_constant()) {
      node = copied(node.name, value.type, bytes_of_constant(flat_, value));
    } else {
      node.data = moment_.calls().find_local(*data, *call_, i);
      if (is_mutable && node.data != nullptr) node.home = {monster_->entity, std::pair(*call_, i)};
    }
    add(std::move(node));
  }
}

void FrameVariables::add_arena(std::vector<Node>& nodes) const {
  const std::optional<Moment::Player>& player = moment_.arena();
  if (!player) return;
  if (!monster_->subject.kind->is_test) nodes.push_back(copied("here", ir::Type::vector, bytes_in(monster_->position)));
  if (player->entity == 0) return;
  nodes.push_back(copied("player", ir::Type::entity, bytes_in(player->entity)));
  nodes.push_back(copied("position of player", ir::Type::vector, bytes_in(player->position)));
  nodes.push_back(copied("health of player", ir::Type::integer, bytes_in(player->health)));
}

FrameVariables::Node FrameVariables::member_of(const Moment::Monster& owner, const Member& member) const {
  if (member.symbol != nullptr && member.symbol->constant)
    return copied(member.name, member.type, bytes_of_constant(flat_, *member.symbol->constant));
  Node node{.name = member.name,
            .types = &flat_.types,
            .type = member.type,
            .data = bytes_of(*owner.subject.data) + member.offset,
            .owner = &owner,
            .path_in_owner = member.name};
  if (member.is_mutable) node.home = {.monster = owner.entity, .offset = member.offset};
  return node;
}

FrameVariables::Node FrameVariables::copied(std::string name, ir::Type type, std::vector<std::byte> bytes) const {
  const auto copy = std::make_shared<const EvaluatedValue>(EvaluatedValue{nullptr, type, std::move(bytes)});
  return {.name = std::move(name), .types = &flat_.types, .type = type, .data = copy->bytes.data(), .copy = copy};
}

FrameVariables::Node FrameVariables::node_at(const VariableId& id) const {
  const auto require = [](bool is_there) {
    if (!is_there) throw Refusal("there is no such variable at this moment");
  };
  std::span<const std::uint32_t> path = id.path;
  Node node;
  if (id.expression.empty()) {
    const std::vector<Node> nodes = scope(id.scope);
    require(path.front() < nodes.size());
    node = nodes[path.front()];
    path = path.subspan(1);
  } else {
    node = value_of(id.expression);
  }
  for (const std::uint32_t index : path) {
    require(index < count_children(node));
    node = child_at(node, index);
  }
  return node;
}

/// A path gives the variable itself, so that it and its parts can be set and watched.
FrameVariables::Node FrameVariables::value_of(std::string_view expression) const {
  std::optional<Node> node = follow_path(expression);
  if (!node) {
    const auto copy = std::make_shared<const EvaluatedValue>(compute(expression));
    node = {.types = copy->types.get(), .type = copy->type, .data = copy->bytes.data(), .copy = copy};
  }
  node->id = {.frame = frame_, .expression = std::string(expression)};
  node->name = trimmed(expression);
  node->expression = steps_of_path(expression).empty() ? formatted("({})", node->name) : node->name;
  return std::move(*node);
}

std::optional<FrameVariables::Node> FrameVariables::follow_path(std::string_view expression) const {
  if (monster_ == nullptr) return std::nullopt;
  std::vector<std::string_view> steps = steps_of_path(expression);
  // The arena's names have several words.
  if (steps.empty()) steps = {trimmed(expression)};
  std::optional<Node> node;
  if (steps.front() == "self") node = copied("self", ir::Type::entity, bytes_in(monster_->entity));
  for (const Scope which : {Scope::world, Scope::monster, Scope::locals}) {
    const std::vector<Node> nodes = scope(which);
    if (const auto found = std::ranges::find(nodes, steps.front(), &Node::name); found != nodes.end()) node = *found;
  }
  for (std::size_t i = 1; i < steps.size() && node; ++i) {
    std::string name(steps[i]);
    if (name.starts_with('[')) {
      const EvaluatedValue index = compute(std::string_view(name).substr(1, name.size() - 2));
      const sbl_kind kind = (*index.types)[index.type].kind;
      if (kind != SBL_INT && kind != SBL_ENUM) return std::nullopt;
      name = formatted("[{}]", word_at(index.bytes.data()));
    }
    node = find_child(*node, name);
  }
  return node && node->data != nullptr ? node : std::nullopt;
}

EvaluatedValue FrameVariables::compute(std::string_view expression, std::optional<ir::Type> to_store) const {
  const FrameValues values(moment_, monster_ != nullptr ? monster_->subject : Subject(), call_ ? &*call_ : nullptr,
                           state_code_ != nullptr ? start_of_body(*state_code_->function) : Span());
  const sbl::Compiled& program = moment_.code().compiled();
  try {
    return (to_store ? Expression::new_value(program, values.scope(), expression, *to_store)
                     : Expression::compile(program, values.scope(), expression))
        .evaluate(values);
  } catch (const EvaluationError& error) {
    throw Refusal(error.what());
  }
}

const Moment::Monster* FrameVariables::monster_in(const Node& node) const {
  if (node.data == nullptr || (*node.types)[node.type].kind != SBL_ENTITY) return nullptr;
  const std::optional<Subject> found = moment_.find(word_at(node.data));
  return found ? &moment_.thread(found->data->id) : nullptr;
}

std::uint32_t FrameVariables::count_children(const Node& node) const {
  if (const Moment::Monster* monster = monster_in(node))
    return static_cast<std::uint32_t>(monster->subject.kind->members.size());
  return node.data != nullptr ? count_parts(*node.types, node.type, node.data) : 0;
}

FrameVariables::Node FrameVariables::child_at(const Node& node, std::uint32_t index) const {
  Node inner = node;
  if (const Moment::Monster* monster = monster_in(node)) {
    inner = member_of(*monster, monster->subject.kind->members[index]);
  } else {
    const Part part = part_at(*node.types, node.type, index);
    inner.name = part.name;
    inner.type = part.type;
    inner.data += part.offset;
    if (inner.home) inner.home->offset += part.offset;
    inner.path_in_owner = path_to(node.path_in_owner, part.name);
  }
  inner.id = node.id;
  inner.id.path.push_back(index);
  inner.expression = node.expression.empty() ? "" : path_to(node.expression, inner.name);
  return inner;
}

std::optional<FrameVariables::Node> FrameVariables::find_child(const Node& node, std::string_view name) const {
  std::optional<std::uint32_t> index = index_of_part(*node.types, node.type, name);
  if (const Moment::Monster* monster = monster_in(node)) {
    const std::vector<Member>& members = monster->subject.kind->members;
    index = static_cast<std::uint32_t>(std::ranges::find(members, name, &Member::name) - members.begin());
  }
  return index && *index < count_children(node) ? std::optional(child_at(node, *index)) : std::nullopt;
}

FrameVariables::Node FrameVariables::require_child(const VariableId& parent, std::string_view name) const {
  if (names_scope(parent)) {
    const std::vector<Node> nodes = scope(parent.scope);
    if (const auto found = std::ranges::find(nodes, name, &Node::name); found != nodes.end()) return *found;
  } else if (std::optional<Node> found = find_child(node_at(parent), name)) {
    return std::move(*found);
  }
  throw Refusal(formatted("there is no `{}` here", excerpt(name)));
}

Variable FrameVariables::shown(const Node& node) const {
  const ir::TypeInfo& type = (*node.types)[node.type];
  return {.id = node.id,
          .name = node.name,
          .value = node.data != nullptr ? text_of_value(moment_, *node.types, node.type, node.data) : "(not recorded)",
          .type = type.name,
          .expression = node.expression,
          .part_count = count_children(node),
          .has_elements = has_elements(type),
          .can_be_set = can_set_ && node.home};
}

}  // namespace gfc::debugger
