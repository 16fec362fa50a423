#include "agree/steps.h"

#include <algorithm>
#include <utility>

#include "support/format.h"
#include "support/text.h"

namespace gfc::test {
namespace {

using StepKind = Step::Kind;

std::string text_of(const Step& step, std::string& actions) {
  std::vector<std::string> parts;
  parts.reserve(step.children.size());
  for (const Step& child : step.children) parts.push_back(text_of(child, actions));
  std::string block = formatted("{{\n{}\n}}", joined(parts, "\n"));
  switch (step.kind) {
    case StepKind::say: return formatted("say({})", step.number);
    case StepKind::shout: return formatted("utter(\"w{}\")", step.number);
    case StepKind::wait: return formatted("wait {}", step.number);
    case StepKind::play: return formatted("play({})", step.number);
    case StepKind::if_:
      return formatted("if id & {} {} 0 {}", step.number, step.is_negated ? "==" : "!=", joined(parts, " else "));
    case StepKind::repeat: return formatted("repeat {} {}", step.number, block);
    case StepKind::for_: return formatted("for i{} in 0..{} {}", step.id, step.number, block);
    case StepKind::call: actions += formatted("action a{}() {}\n", step.id, block); return formatted("a{}()", step.id);
    case StepKind::race: return "race " + joined(parts, " or ");
    case StepKind::together: return "together " + joined(parts, " and ");
    default: return block;
  }
}

}  // namespace

bool Step::contains(int other) const {
  return id == other || std::ranges::any_of(children, [&](const Step& child) { return child.contains(other); });
}

std::string source_of(const Step& body, const std::string& members) {
  std::string actions;
  const std::string text = text_of(body, actions);
  return formatted("monster M {{\n{}\nstart state s {}\n{}}}\n", members, text, actions);
}

std::string Reference::run(const Step& body, std::uint32_t ticks) {
  for (tick_ = 0; tick_ < ticks; ++tick_) {
    const bool began_earlier = is_inside(body);
    if (step(body) && began_earlier) step(body);
  }
  return joined(std::exchange(log_, {}), " ");
}

std::vector<int> Reference::waits() const {
  std::vector<int> ids;
  ids.reserve(waits_.size());
  for (const auto& [id, ticks] : waits_) ids.push_back(id);
  return ids;
}

void Reference::log(const std::string& what) { log_.push_back(formatted("{}:{}", tick_, what)); }

bool Reference::is_inside(const Step& step) const {
  return std::ranges::any_of(waits_, [&](const auto& wait) { return step.contains(wait.first); });
}

bool Reference::step(const Step& step) {
  switch (step.kind) {
    case StepKind::say: log(std::to_string(step.number)); return true;
    case StepKind::shout: log(formatted("w{}", step.number)); return true;
    case StepKind::wait: {
      const int left = waits_.try_emplace(step.id, step.number).first->second--;
      return left <= 0 && waits_.erase(step.id) != 0;
    }
    case StepKind::play: return waits_[step.id]++ >= step.number && waits_.erase(step.id) != 0;
    case StepKind::if_: {
      auto arm = std::ranges::find_if(step.children, [&](const Step& each) { return is_inside(each); });
      if (arm == step.children.end())
        arm = step.children.begin() + (((id_ & step.number) == 0) == step.is_negated ? 0 : 1);
      return arm == step.children.end() || step_children(*arm);
    }
    case StepKind::repeat:
    case StepKind::for_: return step_loop(step);
    case StepKind::race:
    case StepKind::together: return step_fork(step);
    default: return step_children(step);
  }
}

bool Reference::step_children(const Step& step) {
  const auto inside = std::ranges::find_if(step.children, [&](const Step& each) { return is_inside(each); });
  return std::all_of(inside == step.children.end() ? step.children.begin() : inside, step.children.end(),
                     [&](const Step& child) { return this->step(child); });
}

/// A `repeat` knows its turns when it starts, and a `for` compares its counter with the source's bound at each turn.
bool Reference::step_loop(const Step& loop) {
  const bool is_repeat = loop.kind == StepKind::repeat;
  int& counter = counters_[loop.id];
  if (!is_inside(loop)) counter = is_repeat ? loop.number : 0;
  for (; is_inside(loop) || (is_repeat ? counter > 0 : counter < loop.number); counter += is_repeat ? -1 : 1) {
    if (!step_children(loop)) return false;
  }
  return true;
}

bool Reference::step_fork(const Step& fork) {
  if (!is_inside(fork)) {
    for (const Step& branch : fork.children) finished_.erase(branch.id);
  }
  for (const Step& branch : fork.children) {
    if (finished_.contains(branch.id) || !step_children(branch)) continue;
    finished_[branch.id] = 1;
    if (fork.kind != StepKind::race) continue;
    abandon(fork);
    return true;
  }
  return !is_inside(fork);
}

void Reference::abandon(const Step& step) {
  if (waits_.erase(step.id) != 0 && step.kind == StepKind::play) log(formatted("-{}", step.number));
  for (const Step& child : step.children) abandon(child);
}

}  // namespace gfc::test
