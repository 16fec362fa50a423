#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include <antlr4-runtime.h>

namespace gfc::antlr {

/// The `contextSuperClass` of every grammar. It finds a rule's children by a tag, where ANTLR would try a dynamic_cast
/// on each.
class Rule : public antlr4::ParserRuleContext {
 public:
  using ParserRuleContext::ParserRuleContext;

  template <typename Child>
  Child* getRuleContext(std::size_t position) const {
    for (ParseTree* child : children) {
      if (is_a<Child>(child) && position-- == 0) return static_cast<Child*>(child);
    }
    return nullptr;
  }

  template <typename Child>
  std::vector<Child*> getRuleContexts() const {
    std::vector<Child*> found;
    for (ParseTree* child : children) {
      if (!is_a<Child>(child)) continue;
      if (found.empty()) found.reserve(children.size());
      found.push_back(static_cast<Child*>(child));
    }
    return found;
  }

 private:
  friend class Tree;

  /// Its address stands for the type.
  template <typename Context>
  static inline char tag = 0;

  template <typename Context>
  static bool is_a(const ParseTree* node) {
    return node->getTreeType() == antlr4::tree::ParseTreeType::RULE &&
           static_cast<const Rule*>(node)->tag_ == &tag<Context>;
  }

  const char* tag_ = nullptr;
};

/// Owns the rules of one item, and keeps their memory for the next.
class Tree {
 public:
  Tree() = default;
  ~Tree() { clear(); }

  template <typename Context>
  // NOLINTNEXTLINE(readability-identifier-naming): generated code calls it.
  Context* createInstance(antlr4::ParserRuleContext* parent, std::size_t invoking_state) {
    void* place = (pinned_ == 0 ? memory_ : unpinned_memory_).allocate(sizeof(Context), alignof(Context));
    auto* rule = new (place) Context(parent, invoking_state);
    rule->tag_ = &Rule::tag<Context>;
    adopt(rule);
    return rule;
  }

  void clear();
  /// The first call for an item pins the rules that there are. Each later one frees the others.
  void clear_unpinned();

 private:
  void destroy_from(std::size_t first);

  void adopt(Rule* rule) {
    if (rules_.size() == child_lists_.size()) child_lists_.emplace_back();
    rule->children.swap(child_lists_[rules_.size()]);
    rules_.push_back(rule);
  }

  std::array<std::byte, 8192> first_memory_;
  std::pmr::monotonic_buffer_resource memory_{first_memory_.data(), first_memory_.size()};
  std::pmr::monotonic_buffer_resource unpinned_memory_;
  std::vector<Rule*> rules_;
  std::size_t pinned_ = 0;
  /// Each is lent to the rule at its index.
  std::vector<std::vector<antlr4::tree::ParseTree*>> child_lists_;
};

}  // namespace gfc::antlr
