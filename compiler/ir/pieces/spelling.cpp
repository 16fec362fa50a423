// Each struct is taken apart by a structured binding, so that a new member cannot be added without a decision here. A
// member that is left out must make no difference to machine code, or must not be copied into a piece.

#include "ir/pieces/spelling.h"

#include <ranges>
#include <type_traits>

namespace gfc::ir {
namespace {

class Speller {
 public:
  Speller(const Module& flat, DebugInfo debug_info, const std::vector<FunctionId>* twins = nullptr)
      : flat_(flat), debug_info_(debug_info), twins_(twins) {}

  std::string take() { return std::move(bytes_); }

  void write_all(const auto&... parts) { (write(parts), ...); }

  void write_code(const Function& function) {
    [[maybe_unused]] const auto& [name, span, result, parameter_count, locals, blocks, is_test, outline, counters,
                                  marks, named_locals, resume_map] = function;
    write_all(span, result, parameter_count, locals, blocks, resume_map);
  }

 private:
  /// Seven bits to a byte, of which all but the last have the eighth set.
  template <typename Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void write(Number number) {
    auto rest = static_cast<std::uint64_t>(number);
    for (; rest >= 0x80; rest >>= 7U) bytes_.push_back(static_cast<char>(rest | 0x80U));
    bytes_.push_back(static_cast<char>(rest));
  }

  void write(const std::string& text) {
    write(text.size());
    bytes_ += text;
  }

  template <std::ranges::sized_range Items>
  void write(const Items& items) {
    write(items.size());
    for (const auto& item : items) write(item);
  }

  template <typename Value>
  void write(const std::optional<Value>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <typename First, typename Second>
  void write(const std::pair<First, Second>& pair) {
    write_all(pair.first, pair.second);
  }

  void write(const Span& span) {
    if (debug_info_ == DebugInfo::none) return;
    write(span.file != nullptr ? span.file->line_of(span.begin) : 0);
    if (span.file == nullptr) return;
    const auto [known, is_new] = files_.try_emplace(span.file, files_.size());
    write(known->second);
    if (is_new) write(span.file->path().native());
  }

  void write_callee(FunctionId id) { write(twins_ != nullptr ? (*twins_)[id] : id); }

  /// Among twins, each has fields and constants of its own.
  void write(const Operand& operand) {
    const auto& [kind, type, bits] = operand;
    write(kind);
    if (kind == Operand::Kind::none) return;
    write(type);
    if (twins_ != nullptr && kind == Operand::Kind::field)
      return write_all(flat_.fields[bits].offset, flat_.fields[bits].key);
    if (twins_ != nullptr && operand.is_constant() && flat_.types.is_aggregate(type))
      return write(flat_.aggregates[bits]);
    write(bits);
  }

  void write(const Instruction& instruction) {
    const auto& [op, result, operands, target, marks, place, successors, frame_offset, inlined_call, span] =
        instruction;
    const auto& [root, path, owner] = place;
    write_all(op, result, operands, root, path, owner, successors, frame_offset, inlined_call, span);
    op == Op::call ? write_callee(target) : write(target);
  }

  void write(const Local& local) {
    const auto& [type, name, storage, offset] = local;
    write_all(type, name, storage, offset);
  }

  void write(const ResumeMap& map) {
    const auto& [offset, points] = map;
    write_all(offset, points.size());
    for (const auto& [callee, callee_frame, branches, instruction] : points) {
      write_all(callee.has_value(), callee_frame, branches);
      if (callee) write_callee(*callee);
    }
  }

  void write(const Function& function) {
    write(function.name);
    write_code(function);
  }

  /// The rest of a type follows from these.
  void write(const TypeInfo& type) {
    write_all(type.kind, type.name, type.element, type.length, type.names, type.fields.size());
    for (const TypeInfo::Field& field : type.fields) write_all(field.name, field.type);
  }

  /// A piece has no more of a field.
  void write(const Field& field) { write_all(field.name, field.type, field.offset, field.role, field.key); }

  void write(const Extern& declared) {
    const auto& [name, span, is_action, parameters, result, pattern, is_built_in, hooks, is_hook, gives_value] =
        declared;
    write_all(name, is_action, parameters, result, is_built_in, is_hook, gives_value);
  }

  void write(const Event& event) {
    const auto& [name, span, parameters, size, is_internal] = event;
    write_all(name, parameters, size, is_internal);
  }

  void write(const Mailbox& mailbox) {
    const auto& [event, current, paused, fill] = mailbox;
    write_all(event, current, paused, fill);
  }

  void write(const Group& group) {
    const auto& [name, parent, guards, handlers] = group;
    write_all(name, parent, guards, handlers);
  }

  void write(const State& state) {
    const auto& [name, is_final, body, guards, handlers, interrupts, former_names, group, arguments] = state;
    write_all(name, is_final, body, guards, handlers, interrupts, group, arguments.size());
    for (const auto& [current, next] : arguments) write_all(current, next);
  }

  void write(const Monster& monster) {
    const auto& [name, span, state_type, variables, guards, handlers, states, start, former_names, ancestors, groups,
                 mailboxes, given, initialise, tick, stop, receivers, frame_offset, size, layout_hash, schema,
                 can_sleep] = monster;
    write_all(name, span, state_type, variables, guards, handlers, states, start, ancestors, groups, mailboxes, given,
              initialise, tick, stop, receivers, frame_offset, size, can_sleep);
  }

  void write(const Module& module) {
    const auto& [types, aggregates, defaults, fields, extern_variables, send_count, states_of_heirs, shared_mailboxes,
                 spawned_kinds, externs, extern_prefix, events, notes, is_traced, probing, is_cold, is_for_worlds,
                 has_schemas, tick_rate, program_name, recorded_sources] = static_cast<const Declarations&>(module);
    write_all(types.all(), aggregates, defaults, fields, extern_variables, send_count, shared_mailboxes, spawned_kinds,
              externs, extern_prefix, events, is_traced, probing, is_cold, is_for_worlds, program_name,
              recorded_sources, module.functions, module.monsters);
  }

  const Module& flat_;
  DebugInfo debug_info_;
  const std::vector<FunctionId>* twins_;
  std::map<const SourceFile*, std::size_t> files_;
  std::string bytes_;
};

}  // namespace

std::string spelling_of(const Piece& piece, DebugInfo debug_info) {
  const auto& [module, linkage, numbers, main_file] = piece;
  Speller speller(module, debug_info);
  speller.write_all(debug_info, Span{main_file}, numbers.piece, linkage, module);
  return speller.take();
}

std::string spelling_of_code(const Module& flat, FunctionId id, const std::vector<FunctionId>& twins) {
  Speller speller(flat, DebugInfo::none, &twins);
  speller.write_code(flat.functions[id]);
  return speller.take();
}

}  // namespace gfc::ir
