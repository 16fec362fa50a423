#pragma once

#include "debugger/frame_values.h"
#include "debugger/stacks.h"
#include "debugger/timeline.h"

namespace gfc::debugger {

/// The scopes of one frame as a tree of variables, and the values of expressions there. It throws Refusal for an id, a
/// name or a text that is no good.
class FrameVariables {
 public:
  /// Without a frame there are no scopes, and an expression sees only the names of the file.
  FrameVariables(const Moment& moment, std::optional<FrameId> frame, bool can_set);

  std::vector<Variable> list(const VariableId& parent, std::uint32_t first, std::uint32_t count) const;
  Variable evaluate(std::string_view expression) const;
  Variable child(const VariableId& parent, std::string_view name) const;
  /// What would give the child the value of an expression.
  Alteration alteration_of(const VariableId& parent, std::string_view name, std::string_view expression) const;
  Watchable watchable(const VariableId& parent, std::string_view name) const;
  Watchable watchable(std::string_view path) const;

 private:
  struct Node {
    VariableId id;
    std::string name, expression;
    const ir::Types* types = nullptr;
    ir::Type type = ir::Type::none;
    /// Null for a local whose value is no longer known.
    const std::byte* data = nullptr;
    /// What `types` and `data` point into, unless that is the moment.
    std::shared_ptr<const EvaluatedValue> copy;
    /// Where it lies, if it can be set. It has no bytes.
    std::optional<Alteration> home;
    /// The monster that it is a member of or in a member of, and the path to it there.
    const Moment::Monster* owner = nullptr;
    std::string path_in_owner;
  };

  std::vector<Node> scope(Scope which) const;
  void add_locals(std::vector<Node>& nodes) const;
  void add_arena(std::vector<Node>& nodes) const;
  Node member_of(const Moment::Monster& owner, const Member& member) const;
  Node copied(std::string name, ir::Type type, std::vector<std::byte> bytes) const;

  Node node_at(const VariableId& id) const;
  Node value_of(std::string_view expression) const;
  std::optional<Node> follow_path(std::string_view expression) const;
  EvaluatedValue compute(std::string_view expression, std::optional<ir::Type> to_store = {}) const;
  const Moment::Monster* monster_in(const Node& node) const;
  std::uint32_t count_children(const Node& node) const;
  Node child_at(const Node& node, std::uint32_t index) const;
  std::optional<Node> find_child(const Node& node, std::string_view name) const;
  Node require_child(const VariableId& parent, std::string_view name) const;
  Variable shown(const Node& node) const;
  static Watchable watch_on(const Node& node);

  const Moment& moment_;
  const ir::Module& flat_;
  FrameId frame_;
  bool can_set_;
  /// Null without a frame.
  const Moment::Monster* monster_ = nullptr;
  std::optional<Activation> call_;
  /// The state whose arguments the frame sees, if any.
  const Routine* state_code_ = nullptr;
};

}  // namespace gfc::debugger
