#include "languages/sbl/check/checker.h"

#include <algorithm>

#include "languages/sbl/check/advice.h"
#include "languages/sbl/check/body_checker.h"
#include "languages/sbl/check/declarations.h"
#include "support/limits.h"

namespace gfc::sbl {

Symbol& Checker::add(Symbol symbol) {
  symbol.id = static_cast<std::uint32_t>(program.symbols.size());
  return program.symbols.emplace_back(std::move(symbol));
}

Callable& Checker::add(Callable callable) {
  callable.id = static_cast<std::uint32_t>(program.callables.size());
  return program.callables.emplace_back(std::move(callable));
}

Checker::Progress Checker::progress_of(const Symbol& symbol) const {
  const auto found = progress_.find(&symbol);
  return found == progress_.end() ? Progress::done : found->second;
}

void Checker::set_progress(const Symbol& symbol, Progress progress) {
  if (progress == Progress::done) {
    progress_.erase(&symbol);
  } else {
    progress_[&symbol] = progress;
  }
}

std::vector<std::string> Checker::type_names(const Site& site) const {
  std::vector<std::string> names = diagnostics.candidates(built_in_types());
  for (const FileScope* file : site.file->visible())
    std::ranges::move(diagnostics.candidates(file->types), std::back_inserter(names));
  return names;
}

const Monster* Checker::find_monster(Span name, const Site& site) {
  const NamedType* type = choose(find_type(site, name.text()), name);
  if (type != nullptr && type->monster != nullptr) return type->monster;
  if (type != nullptr) {
    diagnostics.report(codes::sbl::unknown_name, name, "`{}` is {}, but a monster's name is needed here", name.text(),
                       type->constructor != nullptr ? "a struct" : "an enum");
    return nullptr;
  }
  std::vector<std::string> names;
  for (const Monster& monster : program.monsters) {
    if (!diagnostics.may_search()) break;
    diagnostics.note_search(1);
    if (monster.written != nullptr) names.emplace_back(monster.written->name.text());
  }
  report_unknown("monster", name, site, names);
  return nullptr;
}

Type Checker::handle_of(const Monster& monster) {
  if (monster.handle == Type::none) {
    edit(monster).handle = program.tables.types.add_handle(program.tables.monsters[monster.index].name);
    program.handles[monster.handle] = &monster;
  }
  return monster.handle;
}

std::optional<Type> Checker::resolve(const syntax::Type& written, const Site& site) {
  const NamedType* named = choose(find_type(site, written.element.text()), written.element);
  std::optional<Type> type = named == nullptr                ? built_in_type(written.element.text())
                             : named->monster != nullptr     ? handle_of(*named->monster)
                             : named->constructor != nullptr ? struct_type(*named, written.element)
                                                             : named->type;
  if (named == nullptr && !type) {
    if (may_also_declare(written.element.text(), site) || !report_foreign_type(diagnostics, written.element))
      report_unknown("type", written.element, site, type_names(site));
    return std::nullopt;
  }
  if (named != nullptr) program.uses.add(named->name);
  for (const auto& [length, is_list] : written.dimensions) {
    const std::optional<Operand> count =
        evaluate(length, Type::integer, site, is_list ? "a list's capacity" : "an array's length");
    type = count && type ? array_of(*type, count->as_integer(), length.span, is_list) : std::nullopt;
  }
  return type;
}

std::optional<Type> Checker::array_of(Type element, std::int64_t length, Span span, bool is_list) {
  ir::Types& types = program.tables.types;
  const std::string_view noun = is_list ? "list" : "array";
  const std::int64_t size = length * types[element].size;
  if (length < 1) {
    diagnostics.report(codes::sbl::out_of_range, span, "{} at least one element, not {}",
                       is_list ? "a list needs room for" : "an array needs", length);
  } else if (std::cmp_greater(size, limits::monster_bytes)) {
    diagnostics.report(codes::monster_too_large, span,
                       "this {} takes {} bytes, and the limit for a whole monster is {} MiB", noun, size,
                       limits::monster_bytes / limits::mebibyte);
  } else if (types[element].depth >= limits::nesting) {
    diagnostics.report(codes::nested_too_deep, span, "this {} is nested deeper than the limit of {} levels", noun,
                       limits::nesting);
  } else {
    const auto count = static_cast<std::uint32_t>(length);
    return is_list ? types.list_of(element, count, span) : types.array_of(element, count);
  }
  return std::nullopt;
}

std::optional<Type> Checker::struct_type(const NamedType& named, Span use) {
  if (const auto known = structs_.find(&named); known != structs_.end() && known->second == Progress::under_way) {
    diagnostics
        .report(codes::sbl::recursion, use, "the struct `{}` would hold itself; a struct is a value of a fixed size",
                named.name.text())
        .relate(named.name, "it is declared here");
  } else if (known == structs_.end() && named.type == Type::none && !named.constructor->is_broken) {
    if (depth >= limits::nesting) {
      diagnostics.report(codes::nested_too_deep, use, "this struct is nested deeper than the limit of {} levels",
                         limits::nesting);
      return std::nullopt;
    }
    structs_[&named] = Progress::under_way;
    ++depth;
    define_struct(*this, named);
    --depth;
    structs_[&named] = Progress::done;
  }
  return named.type == Type::none ? std::nullopt : std::optional(named.type);
}

std::optional<Operand> Checker::value_of(const Symbol& constant, Span use) {
  const Progress progress = progress_of(constant);
  if (progress == Progress::under_way) {
    diagnostics.report(codes::sbl::recursion, use, "the constant `{}` depends on itself", constant.name.text())
        .relate(constant.name, "it is declared here");
  } else if (progress == Progress::waiting) {
    set_progress(constant, Progress::under_way);
    if (const std::optional<Type> type = required_type(constant)) {
      edit(constant).constant = evaluate(*constant.declaration->value, type == Type::none ? std::nullopt : type,
                                         constant.site, "a constant", &constant);
    }
    if (constant.constant) edit(constant).type = constant.constant->type;
    set_progress(constant, Progress::done);
  }
  return constant.constant;
}

std::optional<Type> Checker::required_type(const Symbol& symbol) {
  const std::optional<Type> own =
      symbol.declaration->type ? resolve(*symbol.declaration->type, symbol.site) : Type::none;
  if (symbol.replaced == nullptr || !own) return own;
  std::optional<Type> inherited = required_type(*symbol.replaced);
  if (inherited == Type::none) {
    const Monster& heir = *symbol.site.owner;
    inherited = heir.parent->value(symbol.name.text())->type;
    if (inherited && program.widens(*inherited, heir.state_type.type)) inherited = heir.state_type.type;
  }
  if (!inherited || own == Type::none || own == inherited) return inherited;
  diagnostics
      .report(codes::sbl::bad_override, symbol.name, "`{}` must stay {}, as the inherited code expects",
              symbol.name.text(), program.describe(*inherited))
      .relate(symbol.replaced->name, "it replaces this");
  return std::nullopt;
}

std::optional<Operand> Checker::evaluate(const syntax::Expression& expression, std::optional<Type> wanted,
                                         const Site& site, std::string_view what, const Symbol* defining) {
  BodyChecker body(*this, site, CodeKind::constant, expression.span);
  body.defining = defining;
  return require_constant(body, check_value(body, expression, wanted), expression.span, what);
}

void Checker::expect_use(Span name, std::string_view noun, std::string_view advice) {
  if (!name.text().starts_with('_')) program.uses.expect({name, noun, advice});
}

bool may_also_declare(std::string_view name, const Site& site) {
  return (site.owner != nullptr && site.owner->lacks_parent) ||
         std::ranges::any_of(site.file->visible(), [&](const FileScope* file) {
           const syntax::File& written = file->source->syntax;
           const auto has_the_name = [&](const syntax::Variable& stray) { return stray.name.text() == name; };
           return file->source->lacks_modules || written.abandoned.may_declare(name) ||
                  std::ranges::any_of(written.strays, has_the_name);
         });
}

void Checker::report_unknown(std::string_view kind, Span name, const Site& site,
                             const std::vector<std::string>& candidates) {
  if (may_also_declare(name.text(), site)) return diagnostics.end_search();
  diagnostics.report(codes::sbl::unknown_name, name, "there is no {} `{}`", kind, excerpt(name.text()))
      .suggest_declared(candidates);
}

void Checker::report_ambiguous(Span use, Span first, Span second) {
  diagnostics.report(codes::sbl::ambiguous, use, "two modules declare `{}`; rename one of them", excerpt(use.text()))
      .relate(second, "this is one")
      .relate(first, "and this is the other");
}

void Checker::report_duplicate(Span name, Span first) {
  if (first.file == nullptr) {
    diagnostics.report(codes::sbl::duplicate, name, "`{}` is a built-in type", name.text());
    return;
  }
  // Declarations are not visited in written order, but the later one is the one to blame.
  const bool is_later = name.file != first.file || name.begin > first.begin;
  diagnostics.report(codes::sbl::duplicate, is_later ? name : first, "`{}` is declared twice", excerpt(name.text()))
      .relate(is_later ? first : name, "it is first declared here");
}

}  // namespace gfc::sbl
