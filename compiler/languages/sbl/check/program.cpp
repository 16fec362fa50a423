#include "languages/sbl/check/program.h"

#include <algorithm>
#include <utility>

#include "languages/sbl/check/expressions.h"
#include "languages/sbl/check/file_scopes.h"
#include "languages/sbl/codes.h"
#include "support/limits.h"
#include "support/text.h"

namespace gfc::sbl {

const std::map<std::string_view, Type>& Program::built_in_types() {
  static const std::map<std::string_view, Type> types{{"bool", Type::boolean},  {"int", Type::integer},
                                                      {"float", Type::real},    {"vec", Type::vector},
                                                      {"entity", Type::entity}, {"text", Type::text}};
  return types;
}

Program::Program(std::span<const Source> sources, const Options& settings, Diagnostics& sink, Observer& onlooker)
    : options(settings), diagnostics(sink), observer(onlooker), files(file_scopes(sources, declarers)) {
  module.extern_prefix = options.extern_prefix;
}

std::string Program::describe(Type type) const {
  if (type == Type::none) return "nothing";
  if (module.types.is_array(type)) return formatted("an array `{}`", excerpt(name_of(type)));
  return type > Type::text ? formatted("a `{}`", excerpt(name_of(type))) : with_article(name_of(type));
}

std::optional<Type> Program::built_in_type(std::string_view name) {
  const auto found = built_in_types().find(name);
  return found == built_in_types().end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Program::type_names(const Site& site) const {
  std::vector<std::string> names = diagnostics.candidates(built_in_types());
  for (const FileScope* file : site.file->visible())
    std::ranges::move(diagnostics.candidates(file->types), std::back_inserter(names));
  return names;
}

MemberScope* Program::find_monster(const syntax::Word& name, const Site& site) {
  const NamedType* type = choose(site.file->find_type(name.text), name);
  if (type != nullptr && type->monster != nullptr) return type->monster;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < monsters.size() && diagnostics.may_search(); ++i) {
    diagnostics.note_search(1);
    if (monsters[i].written != nullptr) names.emplace_back(monsters[i].written->name.text);
  }
  report_unknown("monster", name, site, names);
  return nullptr;
}

Type Program::handle_of(MemberScope& monster) {
  if (!monster.handle)
    handles[monster.handle.emplace(module.types.add_handle(module.monsters[monster.monster].name))] = &monster;
  return *monster.handle;
}

bool Program::widens(Type from, Type to) const {
  if (to == Type::entity) return handles.contains(from);
  const auto heir = state_types.find(to);
  if (heir == state_types.end()) return false;
  return std::ranges::any_of(heir->second->lineage(),
                             [&](const MemberScope* each) { return each->states.type == from; });
}

std::optional<Type> Program::resolve(const syntax::Type& written, const Site& site) {
  std::optional<Type> type = built_in_type(written.element.text);
  if (!type) {
    const NamedType* named = choose(site.file->find_type(written.element.text), written.element);
    if (named == nullptr) {
      report_unknown("type", written.element, site, type_names(site));
      return std::nullopt;
    }
    if (named->monster != nullptr && (site.owner == nullptr || site.owner->test == nullptr)) {
      diagnostics.report(codes::sbl::wrong_type, written.element.span,
                         "a monster is not a type, except in a test; an `entity` can refer to one");
      return std::nullopt;
    }
    type = named->monster != nullptr ? handle_of(*named->monster) : named->type;
  }
  for (const syntax::Expression& length : written.lengths) {
    const Value count = evaluate(length, Type::integer, site, "an array's length");
    type = count && type ? array_of(*type, count->as_integer(), length.span) : std::nullopt;
  }
  return type;
}

std::optional<Type> Program::array_of(Type element, std::int64_t length, Span span) {
  const std::int64_t size = length * module.types[element].size;
  std::size_t dimensions = 1;
  for (Type inner = element; module.types.is_array(inner); inner = module.types[inner].element) ++dimensions;
  if (length < 1) {
    diagnostics.report(codes::sbl::out_of_range, span, "an array needs at least one element, not {}", length);
  } else if (std::cmp_greater(size, limits::monster_bytes)) {
    diagnostics.report(codes::monster_too_large, span,
                       "this array takes {} bytes, and the limit for a whole monster is {} MiB", size,
                       limits::monster_bytes / limits::mebibyte);
  } else if (dimensions > limits::nesting) {
    diagnostics.report(codes::nested_too_deep, span, "this array is nested deeper than the limit of {} levels",
                       limits::nesting);
  } else {
    return module.types.array_of(element, static_cast<std::uint32_t>(length));
  }
  return std::nullopt;
}

Value Program::value_of(Symbol& constant, Span use) {
  if (constant.progress == Symbol::Progress::under_way) {
    diagnostics.report(codes::sbl::recursion, use, "the constant `{}` depends on itself", constant.name.text)
        .relate(constant.name.span, "it is declared here");
  } else if (constant.progress == Symbol::Progress::waiting) {
    constant.progress = Symbol::Progress::under_way;
    const syntax::Variable& declaration = *constant.declaration;
    const std::optional<Type> type = required_type(constant);
    if (type) {
      constant.value = evaluate(*declaration.value, type == Type::none ? std::nullopt : type, constant.site,
                                "a constant", constant.replaced);
    }
    constant.progress = Symbol::Progress::done;
  }
  return constant.value;
}

std::optional<Type> Program::required_type(const Symbol& symbol) {
  const std::optional<Type> own =
      symbol.declaration->type ? resolve(*symbol.declaration->type, symbol.site) : Type::none;
  if (symbol.replaced == nullptr || !own) return own;
  std::optional<Type> inherited = required_type(*symbol.replaced);
  if (inherited == Type::none) {
    const Value& parents = symbol.site.owner->parent->value(symbol.name.text)->value;
    if (!parents) return std::nullopt;
    inherited = widens(parents->type, symbol.site.owner->states.type) ? symbol.site.owner->states.type : parents->type;
  }
  if (!inherited || own == Type::none || own == inherited) return inherited;
  diagnostics
      .report(codes::sbl::bad_override, symbol.name.span, "`{}` must stay {}, as the inherited code expects",
              symbol.name.text, describe(*inherited))
      .relate(symbol.replaced->name.span, "it replaces this");
  return std::nullopt;
}

Value Program::evaluate(const syntax::Expression& expression, std::optional<Type> wanted, const Site& site,
                        std::string_view what, Symbol* replaced) {
  // The builder folds whatever is constant, so the scratch function is only there to be thrown away.
  Body scratch(*this, site, Body::Kind::constant, "", expression.span);
  scratch.replaced_value = replaced;
  return Expressions(scratch).constant(expression, wanted, what);
}

ir::FunctionId Program::function_of(Callable& callable) {
  if (!callable.id) {
    callable.id = module.add_function({});
    unwritten.push_back(&callable);
  }
  return *callable.id;
}

bool Program::may_also_declare(std::string_view name, const Site& site) const {
  return (site.owner != nullptr && site.owner->lacks_parent) ||
         std::ranges::any_of(site.file->visible(), [&](const FileScope* file) {
           return file->source->lacks_modules || file->source->syntax.abandoned.may_declare(name);
         });
}

void Program::report_unknown(std::string_view kind, const syntax::Word& name, const Site& site,
                             const std::vector<std::string>& candidates) {
  if (may_also_declare(name.text, site)) return diagnostics.end_search();
  diagnostics.report(codes::sbl::unknown_name, name.span, "there is no {} `{}`", kind, excerpt(name.text))
      .suggest_declared(candidates);
}

void Program::report_ambiguous(const syntax::Word& use, Span first, Span second) {
  diagnostics.report(codes::sbl::ambiguous, use.span, "two modules declare `{}`; rename one of them", excerpt(use.text))
      .relate(second, "this is one")
      .relate(first, "and this is the other");
}

void Program::report_duplicate(const syntax::Word& name, Span first) {
  if (first.file == nullptr) {
    diagnostics.report(codes::sbl::duplicate, name.span, "`{}` is a built-in type", name.text);
    return;
  }
  // Declarations are not visited in written order, but the later one is the one to blame.
  const bool is_later = name.span.file != first.file || name.span.begin > first.begin;
  diagnostics.report(codes::sbl::duplicate, is_later ? name.span : first, "`{}` is declared twice", excerpt(name.text))
      .relate(is_later ? first : name.span, "it is first declared here");
}

}  // namespace gfc::sbl
