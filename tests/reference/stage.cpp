#include "reference/stage.h"

#include <utility>

#include "support/format.h"

namespace gfc::test::reference {
namespace {

constexpr std::uint32_t stage_ticks = 48, first_players = 4, most_players = 7;
/// Handlers that answer each other could multiply events without end.
constexpr std::size_t most_messages = 24;

std::string text_of_each(const NamedValues& values) {
  std::string text;
  for (const auto& [name, value] : values) text += formatted(" {}={}", name, text_of(value));
  return text;
}

}  // namespace

void Stage::play(std::string_view kind) {
  for (std::uint32_t id = 0; id < first_players; ++id) players_.push_back(maker_(*this, kind, id, {}));
  for (; tick_ < stage_ticks; ++tick_) {
    const std::size_t due = players_.size();
    for (std::uint32_t id = 0; id < due; ++id) meddle(id);
    for (std::uint32_t id = 0; id < due; ++id) players_[id]->tick();
    for (const Message& message : std::exchange(messages_, {})) deliver(message);
    for (std::uint32_t id = 0; id < players_.size(); ++id) portray(id);
  }
  for (std::uint32_t id = 0; id < players_.size(); ++id) remove(id);
  for (const std::int32_t debt : debts_) require(false, formatted("the `defer` for debt {} never ran", debt));
  for (const auto& [number, call] : open_calls_)
    require(!call.is_cancellable, formatted("call {} neither ended nor was cancelled", number));
}

void Stage::note(std::uint32_t id, const std::string& what) {
  log_.push_back(formatted("tick {} monster {}: {}", tick_, id, what));
}

void Stage::require(bool holds, const std::string& fault) {
  if (!holds) faults_.push_back(formatted("tick {}: {}", tick_, fault));
}

void Stage::meddle(std::uint32_t id) {
  const Value number = Value::of(below(120) - 20), truth = Value::of(below(2));
  Player& player = *players_[id];
  switch (below(20)) {
    case 0: return player.set("health", number);
    case 1: return player.set("alert", truth);
    case 2: return player.set("mood", Value::of(below(3)));
    case 3: deliver({id + 1, "hurt", {number, truth}}); [[fallthrough]];
    case 4: return deliver({id + 1, "hurt", {Value::of(below(9)), truth}});
    case 5: return deliver({id + 1, "ping", {}});
    case 6: return deliver({id + 1, "order", {{0, {number, truth, {}}}, {0, Values(below(4), number)}}});
    case 7: return below(12) == 0 ? remove(id) : void();
    default: return;
  }
}

void Stage::deliver(const Message& message) {
  Player* player = find(message.target);
  if (player == nullptr) return;
  note(message.target - 1, formatted("is given {}{}", message.event, text_of(message.arguments)));
  player->deliver(message.event, message.arguments);
}

void Stage::remove(std::uint32_t id) {
  note(id, "is removed");
  players_[id]->stop();
  removed_.insert(id);
  portray(id);
}

void Stage::portray(std::uint32_t id) {
  const auto [state, status, trap, variables] = players_[id]->portrait();
  const std::string condition = status == SBL_RUNNING   ? "running"
                                : status == SBL_STOPPED ? "stopped"
                                                        : "trapped by " + trap;
  note(id, formatted("is {} in {}:{}", condition, state, text_of_each(variables)));
}

Value Stage::call(std::uint32_t id, std::string_view name, const Values& arguments) {
  Value result = answer(name, arguments);
  note(id, formatted("{}{} gives {}", name, text_of(arguments), result.word));
  return result;
}

Value Stage::answer(std::string_view name, const Values& arguments) {
  if (name == "target") return Value::of(below(most_players));
  if (name == "random") return Value::of(std::int64_t{arguments[0].word} + below(9));
  if (name == "chance")
    return Value::of(static_cast<float>(below(100)) < 100 * std::bit_cast<float>(arguments[0].word));
  if (name == "owe") return Value::of(*debts_.insert(++last_number_).first);
  if (name == "repay")
    require(debts_.erase(arguments[0].word) == 1,
            formatted("a `defer` repaid {}, which is not owed", arguments[0].word));
  return {};
}

sbl_status Stage::poll(std::uint32_t id, std::string_view name, sbl_call& call, const Values& arguments,
                       Value& result) {
  if (call.elapsed == 0) {
    call.user = ++last_number_;
    open_calls_[call.user] = {name == "jog" || name == "ask", name == "hum" || name == "ask"};
  }
  const auto open = open_calls_.find(call.user);
  require(open != open_calls_.end() && !open->second.is_suspended,
          formatted("call {} is polled out of turn", call.user));
  const sbl_status status = below(3) != 0 ? SBL_RUNNING : below(3) != 0 ? SBL_DONE : SBL_FAILED;
  if (status != SBL_RUNNING) open_calls_.erase(call.user);
  result = Value::of(1 + below(99));
  note(id, formatted("{}{}, call {} after {}, answers {}", name, text_of(arguments), call.user, call.elapsed,
                     static_cast<int>(status)));
  return status;
}

void Stage::hear(std::uint32_t id, ir::Hook hook, const sbl_call& call) {
  note(id, formatted("{} call {} after {}", name_of(hook), call.user, call.elapsed));
  const auto open = open_calls_.find(call.user);
  const std::string fault = formatted("call {} hears `{}` out of turn", call.user, name_of(hook));
  if (open == open_calls_.end()) return require(false, fault);
  OpenCall& known = open->second;
  if (hook == ir::Hook::cancel) {
    require(known.is_cancellable, fault);
    open_calls_.erase(open);
    return;
  }
  require(known.is_suspendable && known.is_suspended == (hook == ir::Hook::resume), fault);
  known.is_suspended = hook == ir::Hook::suspend;
}

void Stage::send(std::uint32_t id, sbl_entity target, std::string_view event, const Values& arguments) {
  note(id, formatted("sends entity {} {}{}", target, event, text_of(arguments)));
  if (messages_.size() < most_messages) messages_.push_back({target, std::string(event), arguments});
}

sbl_entity Stage::spawn(std::uint32_t id, std::string_view kind, const NamedValues& parameters) {
  note(id, formatted("spawns {}{}", kind, text_of_each(parameters)));
  if (players_.size() == most_players || below(4) == 0) return 0;
  const auto new_id = static_cast<std::uint32_t>(players_.size());
  players_.push_back(maker_(*this, kind, new_id, parameters));
  return new_id + 1;
}

Player* Stage::find(sbl_entity who) const {
  return who - 1 < players_.size() && !removed_.contains(who - 1) ? players_[who - 1].get() : nullptr;
}

}  // namespace gfc::test::reference
