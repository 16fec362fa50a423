// Checks the declarations of structs.

#include "languages/sbl/check/declarations.h"
#include "languages/sbl/syntax/comments.h"
#include "languages/sbl/typed/collections.h"
#include "support/limits.h"

namespace gfc::sbl {
namespace {

/// Comparing two structs takes an instruction for each.
constexpr std::uint32_t most_fields = 4096;

bool is_within_limits(Checker& checker, const ir::TypeInfo& type) {
  Diagnostics& diagnostics = checker.diagnostics;
  if (type.size > limits::monster_bytes) {
    diagnostics.report(codes::monster_too_large, type.span,
                       "this struct takes {} bytes, and the limit for a whole monster is {} MiB", type.size,
                       limits::monster_bytes / limits::mebibyte);
  } else if (type.distinct_values > most_fields) {
    diagnostics.report(codes::sbl::out_of_range, type.span,
                       "with those of the structs in it, this has more than the limit of {} fields; use an array",
                       most_fields);
  } else if (type.depth > limits::nesting) {
    diagnostics.report(codes::nested_too_deep, type.span, "this struct is nested deeper than the limit of {} levels",
                       limits::nesting);
  } else {
    return true;
  }
  return false;
}

Operand defaults_of(ir::Module& tables, Type type, const Callable& constructor) {
  ir::Builder out(tables, {}, {});
  std::vector<Operand> values;
  for (const Callable::Parameter& field : constructor.parameters) {
    const Operand value = field.default_value ? *field.default_value : default_value_of(out, *field.type);
    values.push_back(value.is_constant() ? value : out.zero(*field.type));
  }
  return out.aggregate(type, std::move(values));
}

}  // namespace

void declare_structs(Checker& checker) {
  for (FileScope& file : checker.program.files) {
    for (const syntax::Function& written : file.source->syntax.structs) {
      NamedType& type = checker.program.structs.emplace_back();
      type.constructor = &checker.add(Callable{.declaration = &written,
                                               .site = {&file},
                                               .slot = static_cast<std::uint32_t>(checker.program.structs.size() - 1)});
      declare_type(checker, file, written.name, type);
    }
  }
}

void define_struct(Checker& checker, const NamedType& named) {
  Callable& constructor = checker.edit(*named.constructor);
  const syntax::Function& written = *constructor.declaration;
  resolve_signature(checker, constructor);
  std::map<std::string_view, Span> names;
  std::vector<ir::TypeInfo::Field> fields;
  for (const syntax::Parameter& field : written.parameters) {
    if (const auto [first, is_new] = names.emplace(field.name.text(), field.name); !is_new) {
      checker.report_duplicate(field.name, first->second);
      constructor.is_broken = true;
    }
    fields.push_back({std::string(field.name.text()), constructor.parameters[fields.size()].type.value_or(Type::none),
                      0, field.name, former_names(field.name)});
  }
  if (constructor.is_broken) return;

  ir::Module& tables = checker.program.tables;
  const Type type = tables.types.add_struct(std::string(written.name.text()), std::move(fields), written.name);
  constructor.is_broken = !is_within_limits(checker, tables.types[type]);
  if (constructor.is_broken) return;
  constructor.result = checker.program.structs[constructor.slot].type = type;
  tables.defaults[type] = defaults_of(tables, type, constructor);
}

}  // namespace gfc::sbl
