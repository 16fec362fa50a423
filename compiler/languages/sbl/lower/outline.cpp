// Saves hold these hashes. Changing what goes into one makes monsters in older saves start their states again.

#include "languages/sbl/lower/outline.h"

#include "languages/sbl/lower/digests.h"

namespace gfc::sbl {
namespace {

using Node = runtime::sbl::Node;

/// Has a case of `add` for each form of a statement, which fills in the node that was made for it.
class OutlineWriter {
 public:
  OutlineWriter(const Body& body, const ir::Types& types) : body_(body), digester_(body, types) {}

  ir::Outline write() {
    add_block(add_node(runtime::sbl::absent, Node::Kind::body), body_.statements);
    outline_.wording = digester_.wording.value();
    return std::move(outline_);
  }

 private:
  std::uint32_t add_node(std::uint32_t parent, Node::Kind kind, const Digest& digest = {}) {
    outline_.nodes.push_back({.parent = parent});
    const auto node = static_cast<std::uint32_t>(outline_.nodes.size() - 1);
    describe(node, kind, digest);
    return node;
  }

  void describe(std::uint32_t node, Node::Kind kind, const Digest& digest) {
    const auto folded = [](const Hash& hash) { return static_cast<std::uint32_t>(hash.value() ^ hash.value() >> 32U); };
    outline_.nodes[node] = {kind, outline_.nodes[node].parent, folded(digest.shape), folded(digest.exact)};
  }

  void add_waiting_calls(std::uint32_t parent) {
    for (const auto& [call, digest] : std::exchange(digester_.waiting_calls, {}))
      outline_.nodes_by_offset[call->span.begin] = add_node(parent, Node::Kind::call, digest);
  }

  void finish(std::uint32_t node, Node::Kind kind, const Digest& digest) {
    describe(node, kind, digest);
    add_waiting_calls(node);
  }

  void add_block(std::uint32_t parent, const typed::Block& statements) {
    for (const typed::Statement& statement : statements) {
      const std::uint32_t node = add_node(parent, Node::Kind::statement, digest_of(statement.start.text()));
      outline_.nodes_by_offset[statement.start.begin] = node;
      std::visit([&](const auto& form) { add(node, form); }, statement.form);
    }
  }

  void add_arm(std::uint32_t choice, const Digest& head, const typed::Block& body) {
    add_waiting_calls(choice);
    add_block(add_node(choice, Node::Kind::arm, head), body);
  }

  void add_loop(std::uint32_t node, const Digest& head, const typed::Block& body) {
    finish(node, Node::Kind::loop, head);
    add_block(node, body);
  }

  /// Renaming a local is like changing a text.
  Digest declaring(const Symbol& local) {
    Digest digest = digest_of("declare");
    digest.exact.add(local.name.text());
    digester_.wording.add(local.name.text());
    return digest;
  }

  /// Its keyword says all that there is to say.
  static void add(std::uint32_t /*node*/, const auto& /*form*/) {}

  void add(std::uint32_t node, const typed::Expression& expression) {
    const Digest digest = digester_.of(expression);
    auto& calls = digester_.waiting_calls;
    const bool is_call = !calls.empty() && calls.front().call == &expression;
    if (is_call) calls.erase(calls.begin());
    finish(node, is_call ? Node::Kind::call : Node::Kind::statement, digest);
  }

  void add(std::uint32_t node, const typed::Declaration& declaration) {
    finish(node, Node::Kind::declaration, declaring(*declaration.variable).add(digester_.of(declaration.value)));
  }

  void add(std::uint32_t node, const typed::Assignment& assignment) {
    Digest digest = digester_.of(assignment.target);
    finish(node, Node::Kind::statement,
           digest.add(assignment.operation.span.text()).add(digester_.of(assignment.value)));
  }

  void add(std::uint32_t node, const typed::If& conditional) {
    Digest conditions = digest_of("if"), opposite;
    for (const typed::Arm& arm : conditional.arms) {
      outline_.nodes_by_offset[arm.head.span.begin] = node;
      const auto [digest, is_negated] = digester_.of_condition(arm.head);
      if (&arm == &conditional.arms.front()) conditions.add(digest);
      opposite = Digest(digest).add(is_negated ? "true" : "false");
      add_arm(node, Digest(digest).add(is_negated ? "false" : "true"), arm.body);
    }
    if (conditional.otherwise) add_arm(node, opposite, *conditional.otherwise);
    describe(node, Node::Kind::choice, conditions);
  }

  void add(std::uint32_t node, const typed::Match& match) {
    finish(node, Node::Kind::choice, digest_of("match").add(digester_.of(match.subject)));
    // A pattern says which arm it is, and is not tuned.
    for (const typed::Match::Case& arm : match.cases) {
      Digest head;
      for (const typed::Expression& pattern : arm.patterns) head.add(digester_.of(pattern).exact.value());
      add_arm(node, head, arm.body);
    }
  }

  void add(std::uint32_t node, const typed::Choose& choose) {
    describe(node, Node::Kind::choice, digest_of("choose"));
    // A weight is only ever tuned, and does not say which arm it is.
    for (const typed::Arm& arm : choose.arms)
      add_arm(node, Digest().add(digester_.of(arm.head).shape.value()), arm.body);
  }

  void add(std::uint32_t node, const typed::While& loop) {
    add_loop(node, digest_of("while").add(digester_.of(loop.condition)), loop.body);
  }

  void add(std::uint32_t node, const typed::Repeat& loop) {
    add_loop(node, digest_of("repeat").add(digester_.of(loop.count)), loop.body);
  }

  void add(std::uint32_t node, const typed::For& loop) {
    Digest head = declaring(*loop.counter).add(digester_.of(loop.from));
    add_loop(node, head.add(digester_.of(loop.to)), loop.body);
  }

  void add(std::uint32_t node, const typed::ForEach& loop) {
    add_loop(node, declaring(*loop.element).add("in").add(digester_.of(loop.items)), loop.body);
  }

  void add(std::uint32_t node, const typed::Defer& defer) {
    describe(node, Node::Kind::defer, digest_of("defer"));
    add_block(node, defer.body);
  }

  void add(std::uint32_t node, const typed::Assert& assertion) {
    finish(node, Node::Kind::statement, digest_of("assert").add(digester_.of(assertion.condition)));
  }

  /// It counts as a call, since a wait for another event is another wait.
  void add(std::uint32_t node, const typed::WaitFor& wait) {
    describe(node, Node::Kind::call, digest_of("wait for").add(digester_.name_of(*wait.event)));
  }

  void add(std::uint32_t node, const typed::Fork& fork) {
    describe(node, Node::Kind::fork, digest_of(fork.is_race ? "race" : "together"));
    for (const typed::Block& branch : fork.branches) add_block(add_node(node, Node::Kind::branch), branch);
  }

  void add(std::uint32_t node, const typed::Wait& wait) {
    finish(node, is_signed_literal(wait.ticks) ? Node::Kind::pause : Node::Kind::wait, digester_.of(wait.ticks));
  }

  void add(std::uint32_t node, const typed::WaitUntil& wait) {
    finish(node, Node::Kind::wait_until, digester_.of(wait.condition));
  }

  void add(std::uint32_t node, const typed::Transition& transition) {
    const Callable& state = *body_.site.owner->states[*transition.state].callable;
    const Digest digest = digest_of(transition.is_interrupt ? "interrupt" : "goto").add(digester_.name_of(state));
    finish(node, Node::Kind::statement,
           transition.call ? digester_.of_all(digest, transition.call->as<typed::Call>()->arguments) : digest);
  }

  void add(std::uint32_t node, const typed::Return& statement) {
    finish(node, Node::Kind::statement, digest_of("return").add(digester_.of(statement.value)));
  }

  void add(std::uint32_t node, const typed::Send& send) {
    const Digest target = digest_of("send").add(digester_.of(send.target)).add(digester_.name_of(*send.event.callee));
    finish(node, Node::Kind::statement, digester_.of_all(target, send.event.arguments));
  }

  const Body& body_;
  ExpressionDigester digester_;
  ir::Outline outline_;
};

}  // namespace

ir::Outline outline_of(const Body& body, const ir::Types& types) { return OutlineWriter(body, types).write(); }

}  // namespace gfc::sbl
