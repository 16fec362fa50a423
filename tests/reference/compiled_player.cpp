#include "reference/compiled_player.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "engine/engines.h"

namespace gfc::test::reference {
namespace {

Value read_value(const sbl_value_type& type, const void* data) {
  const auto* bytes = static_cast<const char*>(data);
  Value value;
  if (type.kind == SBL_STRUCT) {
    for (const sbl_variable& field : std::span(type.fields, type.count))
      value.parts.push_back(read_value(*field.type, bytes + field.offset));
  } else if (type.kind == SBL_ARRAY || type.kind == SBL_LIST) {
    const bool is_list = type.kind == SBL_LIST;
    const std::size_t length = is_list ? *static_cast<const std::uint32_t*>(data) : type.count;
    for (std::size_t i = 0; i < length; ++i)
      value.parts.push_back(read_value(*type.element, bytes + (is_list ? 4 : 0) + i * type.element->size));
  } else {
    value.word = type.kind == SBL_BOOL ? *bytes : *static_cast<const std::int32_t*>(data);
  }
  return value;
}

void write_value(const sbl_value_type& type, const Value& value, char* bytes) {
  if (type.kind == SBL_BOOL) {
    *bytes = static_cast<char>(value.word);
    return;
  }
  const bool is_list = type.kind == SBL_LIST;
  const std::int32_t word = is_list ? static_cast<std::int32_t>(value.parts.size()) : value.word;
  std::memcpy(bytes, &word, sizeof word);
  for (std::size_t i = 0; i < value.parts.size(); ++i) {
    if (type.kind == SBL_STRUCT) {
      write_value(*type.fields[i].type, value.parts[i], bytes + type.fields[i].offset);
    } else {
      write_value(*type.element, value.parts[i], bytes + (is_list ? 4 : 0) + i * type.element->size);
    }
  }
}

class CompiledPlayer final : public Player {
 public:
  CompiledPlayer(Stage& stage, const sbl_type& type, std::uint32_t id, const NamedValues& parameters)
      : stage_(stage), type_(type), bytes_(type.size) {
    std::vector<char> given(type.size);
    std::vector<sbl_value> values;
    for (const sbl_parameter& parameter : std::span(type.parameters, type.parameter_count)) {
      const auto value = parameters.find(parameter.name);
      if (value != parameters.end()) write_value(*parameter.type, value->second, &given[parameter.offset]);
      values.push_back({parameter.type, value != parameters.end() ? &given[parameter.offset] : nullptr});
    }
    SBL_INIT_WITH(&type, bytes_.data(), id, 0, values.data());
  }

  void tick() override { type_.tick(bytes_.data(), &stage_); }
  void stop() override { type_.stop(bytes_.data(), &stage_); }

  void deliver(std::string_view event, const Values& arguments) override {
    const sbl_event& found = *std::ranges::find(std::span(type_.events, type_.event_count), event, &sbl_event::name);
    std::vector<char> block(found.size);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      write_value(*found.parameters[i].type, arguments[i], &block[found.parameters[i].offset]);
    type_.deliver(bytes_.data(), &stage_, found.index, block.data());
  }

  void set(std::string_view variable, const Value& value) override {
    const sbl_variable& found = *std::ranges::find(variables(), variable, &sbl_variable::name);
    write_value(*found.type, value, &bytes_[found.offset]);
  }

  Portrait portrait() const override {
    const auto& base = *reinterpret_cast<const sbl_monster*>(bytes_.data());
    Portrait made{type_.states->names[base.state], static_cast<sbl_status>(base.status),
                  base.status == SBL_TRAPPED ? type_.traps[base.trap].reason : ""};
    for (const sbl_variable& each : variables()) {
      const bool is_argument = std::strchr(each.name, '.') != nullptr;
      if (!is_argument) made.variables[each.name] = read_value(*each.type, &bytes_[each.offset]);
    }
    return made;
  }

  void* member(std::uint32_t kind, std::uint32_t variable) {
    return SBL_MEMBER_OF(&type_, bytes_.data(), kind, variable);
  }

 private:
  std::span<const sbl_variable> variables() const { return {type_.variables, type_.variable_count}; }

  Stage& stage_;
  const sbl_type& type_;
  std::vector<char> bytes_;
};

std::int32_t on_target(Stage* stage, sbl_monster* self) { return stage->call(self->id, "target", {}).word; }
std::int32_t on_owe(Stage* stage, sbl_monster* self) { return stage->call(self->id, "owe", {}).word; }
void on_repay(Stage* stage, sbl_monster* self, std::int32_t debt) { stage->call(self->id, "repay", {Value{debt}}); }

bool on_chance(Stage* stage, sbl_monster* self, float share) {
  return stage->call(self->id, "chance", {Value{std::bit_cast<std::int32_t>(share)}}).is_true();
}

std::int32_t on_random(Stage* stage, sbl_monster* self, std::int32_t low, std::int32_t high) {
  return stage->call(self->id, "random", {{low}, {high}}).word;
}

sbl_status on_ask(Stage* stage, sbl_monster* self, sbl_call* call, std::int32_t amount, std::int32_t* result) {
  Value value;
  const sbl_status status = stage->poll(self->id, "ask", *call, {Value{amount}}, value);
  *result = value.word;
  return status;
}

constexpr std::array plain_actions{"rest", "jog", "hum"};

template <std::size_t index>
sbl_status on_plain_action(Stage* stage, sbl_monster* self, sbl_call* call, std::int32_t amount) {
  Value unused;
  return stage->poll(self->id, plain_actions[index], *call, {Value{amount}}, unused);
}

template <ir::Hook hook>
void on_hook(Stage* stage, sbl_monster* self, sbl_call* call) {
  stage->hear(self->id, hook, *call);
}

void on_print(Stage* stage, sbl_monster* self, const sbl_value* values, std::uint32_t count) {
  Values printed;
  for (const sbl_value& value : std::span(values, count)) printed.push_back(read_value(*value.type, value.data));
  stage->call(self->id, "print", printed);
}

void on_send(Stage* stage, sbl_monster* self, sbl_entity target, const sbl_event* event, const char* block) {
  Values arguments;
  for (const sbl_variable& parameter : std::span(event->parameters, event->parameter_count))
    arguments.push_back(read_value(*parameter.type, block + parameter.offset));
  stage->send(self->id, target, event->name, arguments);
}

sbl_entity on_spawn(Stage* stage, sbl_monster* self, const sbl_type* type, const sbl_value* values) {
  NamedValues given;
  for (std::uint32_t i = 0; i < type->parameter_count; ++i) {
    if (values[i].data != nullptr) given[type->parameters[i].name] = read_value(*values[i].type, values[i].data);
  }
  return stage->spawn(self->id, type->name, given);
}

void* on_find(Stage* stage, sbl_monster* /*self*/, sbl_entity who, std::uint32_t kind, std::uint32_t variable) {
  Player* player = stage->find(who);
  return player != nullptr ? static_cast<CompiledPlayer*>(player)->member(kind, variable) : nullptr;
}

}  // namespace

ir::Externs externs_for_stage() {
  using engine::address_of;
  using enum ir::Hook;
  return {{"agree_target", address_of(on_target)},
          {"agree_owe", address_of(on_owe)},
          {"agree_repay", address_of(on_repay)},
          {"agree_chance", address_of(on_chance)},
          {"agree_random", address_of(on_random)},
          {"agree_rest", address_of(on_plain_action<0>)},
          {"agree_jog", address_of(on_plain_action<1>)},
          {"agree_hum", address_of(on_plain_action<2>)},
          {"agree_ask", address_of(on_ask)},
          {"agree_jog_cancel", address_of(on_hook<cancel>)},
          {"agree_ask_cancel", address_of(on_hook<cancel>)},
          {"agree_hum_suspend", address_of(on_hook<suspend>)},
          {"agree_ask_suspend", address_of(on_hook<suspend>)},
          {"agree_hum_resume", address_of(on_hook<resume>)},
          {"agree_ask_resume", address_of(on_hook<resume>)},
          {"agree_print", address_of(on_print)},
          {"agree_send", address_of(on_send)},
          {"agree_spawn_monster", address_of(on_spawn)},
          {"agree_find_monster", address_of(on_find)}};
}

Stage::Maker compiled_players(const ir::Module& flat, ir::Executable& code) {
  return [&](Stage& stage, std::string_view kind, std::uint32_t id, const NamedValues& parameters) {
    const sbl_type& type = code.type_of(*std::ranges::find(flat.monsters, kind, &ir::Monster::name));
    return std::make_unique<CompiledPlayer>(stage, type, id, parameters);
  };
}

}  // namespace gfc::test::reference
