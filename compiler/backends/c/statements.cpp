#include "backends/c/statements.h"

#include <algorithm>
#include <utility>

#include "ir/abi/c_names.h"
#include "ir/abi/keys.h"
#include "ir/abi/logging.h"
#include "ir/evaluate.h"
#include "ir/lower/passes.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::ir {
namespace {

using Storage = Local::Storage;

constexpr std::size_t longest_nested_expression = 72;
constexpr std::uint32_t word = sizeof(std::int32_t);

/// A reference is `(*name)`, which needs them only before an index or a member.
std::string without_parentheses(const std::string& lvalue) {
  return lvalue.starts_with("(*") && lvalue.ends_with(')') ? lvalue.substr(1, lvalue.size() - 2) : lvalue;
}

std::string address_of(const std::string& lvalue) {
  const std::string plain = without_parentheses(lvalue);
  return plain.starts_with('*') ? plain.substr(1) : '&' + plain;
}

}  // namespace

CStatements::CStatements(const Module& flat, const CFunctions& functions, FunctionId id, CData& data)
    : flat_(flat),
      types_(flat.types),
      functions_(functions),
      id_(id),
      function_(flat.functions[id]),
      data_(data),
      is_temporary_(block_temporaries(flat, function_)),
      usages_(function_.locals.size()) {
  // The names that flattening gives are known to be harmless in C.
  std::set<std::string_view> plain{"work", "result", "resume", "outcome"};
  for (const Local& local : function_.locals) {
    const bool is_plain = plain.erase(local.name) != 0 && !data.is_taken(local.name);
    names_.push_back(is_plain ? local.name : data.local_name(local.name, static_cast<LocalId>(names_.size())));
  }
  for_each_instruction(function_, [&](const Instruction& instruction) {
    for_each_operand(instruction, [&](const Operand& operand) {
      if (operand.kind == Operand::Kind::field && instruction.place.owner.type == Type::none &&
          functions_.owners[operand.bits] != nullptr)
        owner_ = functions_.owners[operand.bits];
      if (operand.is_local() && &operand != &instruction.result) ++usages_[operand.bits].reads;
    });
  });
}

std::string CStatements::signature() const {
  std::string parameters = functions_.uses_frame[id_] ? ", int32_t *frame" : "";
  for (LocalId id = 0; id < function_.parameter_count; ++id) {
    const Local& local = function_.locals[id];
    parameters +=
        ", " + c_declaration(types_, local.type, (local.storage == Storage::reference ? "*" : "") + name_of_local(id));
  }
  return formatted("static int32_t {}(sbl_monster *base, void *host{})", functions_.names[id_], parameters);
}

std::vector<std::string> CStatements::declarations() const {
  std::vector<std::string> lines, unused;
  if (uses_self_)
    lines.push_back(formatted("struct {0} *const self = (struct {0} *)(void *)base;", struct_name(*owner_)));
  if (!uses_self_ && !uses_base_) unused.emplace_back("(void)base");
  if (!uses_host_) unused.emplace_back("(void)host");
  std::vector<std::string> slots;
  for (LocalId id = 0; id < usages_.size(); ++id) {
    const Local& local = function_.locals[id];
    const Usage& usage = usages_[id];
    const bool is_variable = local.storage == Storage::stack && usage.is_named_in_c;
    if (local.storage == Storage::frame && usage.is_named_in_c)
      slots.push_back(
          formatted("{}{} = {}", slots.size() % 6 == 5 ? "\n         " : "", name_of_local(id), local.offset / word));
    if (is_variable && id >= function_.parameter_count)
      lines.push_back(c_declaration(types_, local.type, name_of_local(id)) +
                      (types_.is_aggregate(local.type) ? " = {0};" : " = 0;"));
    if (is_variable ? !usage.is_read_in_c : id < function_.parameter_count && !usage.is_named_in_c)
      unused.push_back("(void)" + name_of_local(id));
  }
  if (!slots.empty()) lines.insert(lines.begin(), formatted("enum {{ {} }};", joined(slots, ", ")));
  if (!unused.empty()) lines.push_back(joined(unused, ", ") + ';');
  return lines;
}

CStatements::Location CStatements::locate(const Place& place, bool is_read) {
  const Operand& root = place.root;
  Location location{{}, root.type};
  if (root.is_constant()) {
    location.lvalue = data_.aggregate(root);
  } else if (root.is_local()) {
    usages_[root.bits].is_named_in_c = true;
    usages_[root.bits].is_read_in_c = usages_[root.bits].is_read_in_c || is_read;
    const Storage storage = function_.locals[root.bits].storage;
    if (storage == Storage::frame) return locate_in_frame(place);
    location.lvalue = storage == Storage::stack ? name_of_local(root.bits) : "(*" + name_of_local(root.bits) + ')';
  } else if (place.owner.type != Type::none) {
    const std::uint32_t offset = offset_from_key(flat_.fields[root.bits]);
    const std::string found = find(place.owner, 0, root.bits);
    location.lvalue = formatted("(*({}){})", c_declaration(types_, root.type, "*"),
                                offset == 0 ? found : formatted("(void *)((char *){} + {})", found, offset));
  } else if (owner_ != nullptr && root.bits >= builtin::count && root.bits != flat_.send_count) {
    uses_self_ = true;
    location.lvalue = "self->" + member_name(flat_.fields[root.bits].name);
  } else {
    uses_base_ = true;
    location.lvalue = data_.shared_field(root.bits);
  }
  for (const Operand& index : place.path) {
    location.lvalue += types_.is_array(location.type)
                           ? '[' + value_of(index).text + ']'
                           : '.' + member_name(types_[location.type].fields[index.bits].name);
    location.type = types_.part_type(location.type, index.bits);
  }
  return location;
}

CStatements::Location CStatements::locate_in_frame(const Place& place) {
  const bool is_bytes = types_.innermost(flat_.type_of(place)) == Type::boolean;
  const std::string slot = name_of_local(place.root.bits);
  std::string index = is_bytes ? "0" : slot;
  Type type = place.root.type;
  for (const Operand& step : place.path) {
    if (types_.is_record(type)) {
      index += formatted(" + {}", types_.part_offset(type, step.bits) / (is_bytes ? 1 : word));
      type = types_.part_type(type, step.bits);
      continue;
    }
    type = types_[type].element;
    const std::uint32_t stride = types_[type].size / (is_bytes ? 1 : word);
    index += formatted(" + {}{}", value_of(step).nested(), stride == 1 ? "" : formatted(" * {}", stride));
  }
  return {is_bytes ? formatted("((unsigned char *)&frame[{}])[{}]", slot, index) : formatted("frame[{}]", index), type,
          true};
}

CStatements::Expression CStatements::read(const Location& location) {
  if (!location.is_in_frame) return {without_parentheses(location.lvalue)};
  if (location.type == Type::real) return {data_.helpers.call("float_at", '&' + location.lvalue)};
  if (location.type == Type::boolean) return {location.lvalue + " != 0", true, location.lvalue + " == 0"};
  return {(types_[location.type].kind == SBL_ENTITY ? "(sbl_entity)" : "") + location.lvalue};
}

CStatements::Expression CStatements::value_of(const Operand& scalar) {
  if (scalar.is_constant()) return {data_.scalar(scalar)};
  if (auto waiting = waiting_.extract(scalar.bits)) return std::move(waiting.mapped());
  return read(locate({scalar}, true));
}

std::optional<std::string> CStatements::as_trap(const Block& block) {
  if (block.size() != 3 || block[0].place.root != flat_.field(builtin::trap) || block[2].op != Op::return_)
    return std::nullopt;
  const std::uint32_t site = block[0].operands[0].bits;
  uses_base_ = true;
  return formatted("return {};", data_.helpers.call("stop_by_trap", formatted("base, {}", site)));
}

void CStatements::settle() {
  for (const auto& [id, value] : std::exchange(waiting_, {})) {
    usages_[id].is_named_in_c = true;
    lines_.push_back(formatted("{} = {};", name_of_local(id), value.text));
  }
}

void CStatements::put(const Location& to, const Expression& value) {
  if (to.is_in_frame && to.type == Type::real) {
    lines_.push_back(data_.helpers.call("float_put", formatted("&{}, {}", to.lvalue, value.text)) + ';');
  } else if (to.lvalue == value.text) {
    lines_.push_back(formatted("(void){};", value.text));
  } else {
    const bool changes_sign = to.is_in_frame && types_[to.type].kind == SBL_ENTITY;
    lines_.push_back(formatted("{} = {};", without_parentheses(to.lvalue),
                               changes_sign ? data_.helpers.call("int_of", value.text) : value.text));
  }
}

void CStatements::assign(const Operand& result, Expression value) {
  const Usage& usage = usages_[result.bits];
  if (!is_temporary(result)) settle();
  if (is_temporary(result) && usage.reads == 1 && value.text.size() <= longest_nested_expression) {
    waiting_.emplace(result.bits, std::move(value));
  } else {
    put(locate({result}, false), value);
  }
}

void CStatements::copy(const Location& to, const Location& from) {
  settle();
  if (Types::is_vector(to.type) && !to.is_in_frame && !from.is_in_frame) return put(to, {from.lvalue});
  lines_.push_back(to.lvalue == from.lvalue ? formatted("(void){};", address_of(to.lvalue))
                                            : formatted("memcpy({}, {}, {});", address_of(to.lvalue),
                                                        address_of(from.lvalue), types_[to.type].size));
}

void CStatements::copy(const Location& to, const Operand& from) {
  if (types_.is_aggregate(from.type)) return copy(to, locate({from}, true));
  const Expression value = value_of(from);
  settle();
  put(to, value);
}

std::vector<std::string> CStatements::write(const Instruction& instruction) {
  const Operand& result = instruction.result;
  const bool is_aggregate = types_.is_aggregate(result.type);
  switch (instruction.op) {
    case Op::zero:
      if (!is_aggregate) {
        assign(result, {data_.scalar(Operand::constant(result.type, 0))});
        break;
      }
      settle();
      lines_.push_back(
          formatted("memset({}, 0, {});", address_of(locate({result}, false).lvalue), types_[result.type].size));
      break;
    case Op::load: {
      const Location from = instruction.place.root.is_local() && waiting_.contains(instruction.place.root.bits)
                                ? Location{value_of(instruction.place.root).nested(), result.type}
                                : locate(instruction.place, true);
      is_aggregate ? copy(locate({result}, false), from) : assign(result, read(from));
      break;
    }
    case Op::store: copy(locate(instruction.place, false), instruction.operands[0]); break;
    case Op::call: write_call(instruction); break;
    case Op::call_extern: write_extern_call(instruction); break;
    case Op::send: write_send(instruction); break;
    case Op::find: {
      const Operand& entity = instruction.operands[0];
      const std::string found = find(entity, kind_key(types_, entity.type), instruction.target);
      assign(result, {found + " != NULL", true, found + " == NULL"});
      break;
    }
    case Op::spawn: write_spawn(instruction); break;
    case Op::print: write_print(instruction); break;
    default:
      is_aggregate ? copy(locate({result}, false), instruction.operands[0]) : assign(result, compute(instruction));
  }
  return std::exchange(lines_, {});
}

CStatements::Expression CStatements::compute(const Instruction& instruction) {
  const Op op = instruction.op;
  const Type type = instruction.operands[0].type;
  if (is_comparison(op) && op != Op::less_unsigned) return compare(instruction);
  std::vector<Expression> values;
  std::vector<std::string> texts;
  texts.reserve(instruction.operands.size());
  for (const Operand& operand : instruction.operands) texts.push_back(values.emplace_back(value_of(operand)).text);
  if (op == Op::select)
    return {formatted("{} ? {} : {}", values[0].nested(), values[1].nested(), values[2].nested()), true};
  if (op == Op::copy)
    return type == instruction.result.type || instruction.result.type != Type::entity
               ? values[0]
               : Expression{"(sbl_entity)" + values[0].nested()};
  if (type != Type::boolean)
    return {
        data_.helpers.call(formatted("{}_{}", type == Type::real ? "float" : "int", name_of(op)), joined(texts, ", "))};
  if (op != Op::bit_xor)
    return {formatted("{} {} {}", values[0].nested(), op == Op::bit_and ? "&&" : "||", values[1].nested()), true};
  if (instruction.operands[1] == Operand::boolean(true)) return {values[0].negated(), true, values[0].text};
  return {formatted("{} != {}", values[0].nested(), values[1].nested()), true};
}

CStatements::Expression CStatements::compare(const Instruction& instruction) {
  static const std::map<Op, std::pair<std::string_view, std::string_view>> spellings{{Op::equal, {"==", "!="}},
                                                                                     {Op::not_equal, {"!=", "=="}},
                                                                                     {Op::less, {"<", ">="}},
                                                                                     {Op::less_or_equal, {"<=", ">"}}};
  const auto& [holds, fails] = spellings.at(instruction.op);
  const std::string left = value_of(instruction.operands[0]).nested(),
                    right = value_of(instruction.operands[1]).nested();
  const std::string text = formatted("{} {} {}", left, holds, right);
  if (instruction.operands[0].type == Type::real) return {text, true};
  // Compilers warn of comparing a thing with itself.
  if (left == right) return {formatted("((void){}, {})", left, evaluate(instruction.op, Type::integer, 0, 0) != 0)};
  return {text, true, formatted("{} {} {}", left, fails, right)};
}

std::string CStatements::pointer_to(const Operand& operand, bool may_change) {
  const std::string name = data_.local_name("copy", static_cast<LocalId>(usages_.size() + before_call_.size()));
  const std::string declaration = c_declaration(types_, operand.type, name);
  if (!may_change && !types_.is_aggregate(operand.type)) {
    before_call_.push_back(formatted("const {} = {};", declaration, value_of(operand).nested()));
    return '&' + name;
  }
  const Location location = locate({operand}, true);
  if (operand.is_constant()) return "(void *)" + address_of(location.lvalue);
  if (!location.is_in_frame || operand.type == Type::integer) return address_of(location.lvalue);
  before_call_.push_back(declaration + ';');
  before_call_.push_back(formatted("memcpy(&{0}, &{1}, sizeof {0});", name, location.lvalue));
  if (may_change) after_call_.push_back(formatted("memcpy(&{1}, &{0}, sizeof {0});", name, location.lvalue));
  return '&' + name;
}

void CStatements::finish_call(const std::string& call, const Operand& result) {
  uses_base_ = uses_host_ = true;
  settle();
  const std::size_t start = lines_.size();
  lines_.insert(lines_.end(), before_call_.begin(), before_call_.end());
  if (is_wanted(result)) {
    put(locate({result}, false), {call});
  } else {
    lines_.push_back(call + ';');
  }
  std::ranges::move(std::exchange(after_call_, {}), std::back_inserter(lines_));
  if (std::exchange(before_call_, {}).empty()) return;
  for (std::size_t i = start; i < lines_.size(); ++i) lines_[i].insert(0, "  ");
  lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(start), "{");
  lines_.emplace_back("}");
}

void CStatements::call_game(const std::string& function, const std::vector<std::string>& arguments,
                            const Operand& result, Type written) {
  const std::string call = formatted("{}({})", function, joined(arguments, ", "));
  if (flat_.recorded_sources.empty()) return finish_call(call, result);
  const CData::LogNames log = data_.log();
  before_call_.push_back(formatted("{} {};", log.copy_type, log.copy));
  before_call_.push_back(formatted("{}(&{}, base);", log.before, log.copy));
  const bool has_answer = result.type != Type::none, is_written = written != Type::none;
  before_call_.push_back(has_answer ? formatted("const {} = {};", c_declaration(types_, result.type, log.answer), call)
                                    : call + ';');
  const std::string bits = !has_answer                 ? "0"
                           : result.type == Type::real ? data_.helpers.call("bits_of_float", log.answer)
                                                       : "(uint32_t)" + log.answer;
  const std::string logging =
      formatted("{}(&{}, base, {}, {}, {})", log.after, log.copy, bits,
                is_written ? data_.descriptor_of(written) : "NULL", is_written ? arguments.back() : "NULL");
  if (has_answer && is_wanted(result)) {
    before_call_.push_back(logging + ';');
    return finish_call(log.answer, result);
  }
  finish_call(logging, {});
}

void CStatements::write_call(const Instruction& call) {
  std::vector<std::string> arguments{"base", "host"};
  if (functions_.uses_frame[call.target])
    arguments.push_back(call.frame_offset == 0 ? "frame" : formatted("frame + {}", call.frame_offset / word));
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const bool is_by_reference = ir::is_by_reference(flat_, call, i);
    arguments.push_back(is_by_reference ? pointer_to(call.operands[i], true) : value_of(call.operands[i]).text);
  }
  finish_call(formatted("{}({})", functions_.names[call.target], joined(arguments, ", ")), call.result);
}

void CStatements::write_extern_call(const Instruction& call) {
  const Extern& callee = flat_.externs[call.target];
  const bool takes_record = callee.is_action || callee.is_hook;
  const auto pointer = [&](const Operand& operand, bool may_change) {
    return (types_.is_array(operand.type) && !operand.is_constant() ? "(void *)" : "") +
           pointer_to(operand, may_change);
  };
  std::vector<std::string> arguments{"host", "base"};
  if (takes_record) {
    const std::string slot = locate({call.operands[0]}, true).lvalue;
    before_call_ = {"sbl_call call;", formatted("memcpy(&call, &{}, sizeof call);", slot)};
    after_call_ = {formatted("memcpy(&{}, &call, sizeof call);", slot)};
    arguments.emplace_back("&call");
  }
  for (std::size_t i = takes_record ? 1 : 0; i < call.operands.size(); ++i) {
    const Operand& operand = call.operands[i];
    arguments.push_back(types_.is_aggregate(operand.type) ? pointer(operand, false) : value_of(operand).text);
    if (operand.type == Type::text)
      arguments.back() = formatted("{}[{}]", data_.names_of(Type::text), arguments.back());
  }
  const bool is_by_reference = types_.is_aggregate(call.result.type);
  if (is_by_reference) {
    arguments.push_back(pointer(call.result, true));
    before_call_.push_back(formatted("memset({}, 0, {});", arguments.back(), types_[call.result.type].size));
  }
  call_game((callee.is_action ? "(int32_t)" : "") + data_.extern_function(callee), arguments,
            is_by_reference ? Operand() : call.result, written_result_of(flat_, call));
}

void CStatements::write_send(const Instruction& send) {
  const Event& event = flat_.events[send.target];
  before_call_.push_back(formatted("uint32_t arguments[{}] = {{0}};", std::max(event.size / word, 1U)));
  for (std::size_t i = 0; i < event.parameters.size(); ++i) {
    const Field& parameter = event.parameters[i];
    const std::string from = pointer_to(send.operands[i + 1], false);
    before_call_.push_back(
        formatted("memcpy(&arguments[{}], {}, {});", parameter.offset / word, from, types_[parameter.type].size));
  }
  call_game(
      extern_name(flat_, send_extern),
      {"host", "base", value_of(send.operands[0]).text, formatted("&{}[{}]", data_.events(), send.target), "arguments"},
      {});
}

std::string CStatements::find(const Operand& entity, std::uint32_t kind, FieldId field) {
  uses_base_ = uses_host_ = true;
  return formatted("{}(host, base, {}, 0x{:X}u, 0x{:X}u)", extern_name(flat_, find_extern), value_of(entity).text, kind,
                   flat_.fields[field].key);
}

void CStatements::declare_values(const std::vector<Operand>& operands) {
  std::vector<std::string> values;
  for (const Operand& operand : operands) {
    const bool is_given = operand.type != Type::none;
    const std::string type = is_given ? data_.descriptor_of(operand.type) : "NULL";
    values.push_back(formatted("{{{}, {}}}", type, is_given ? pointer_to(operand, false) : "NULL"));
  }
  before_call_.push_back(
      formatted("const sbl_value values[] = {{{}}};", values.empty() ? "{NULL, NULL}" : joined(values, ", ")));
}

void CStatements::write_print(const Instruction& print) {
  declare_values(print.operands);
  call_game(extern_name(flat_, print_extern), {"host", "base", "values", std::to_string(print.operands.size())}, {});
}

void CStatements::write_spawn(const Instruction& spawn) {
  declare_values(spawn.operands);
  call_game(extern_name(flat_, spawn_extern),
            {"host", "base", '&' + descriptor_name(flat_.spawned_kinds[spawn.target]), "values"}, spawn.result);
}

}  // namespace gfc::ir
