#include <algorithm>

#include "core/markdown.h"
#include "core/span_parts.h"
#include "languages/scene/ide/descriptions.h"
#include "languages/scene/ide/ide.h"
#include "languages/scene/stages/stage_lines.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

using runtime::sheep::Op;

constexpr std::size_t longest_line_shown = 200;

void index_calls(const std::vector<syntax::Step>& condition, std::vector<NameInCondition>& names, Index& index) {
  for (auto call = condition.begin(); call != condition.end(); ++call) {
    const FunctionSchema* function = call->step.op == Op::call ? find_named(functions(), call->step.text) : nullptr;
    if (function == nullptr) continue;
    index.use_built_in(call->span, function, [&] { return describe(*function); });
    const std::span arguments(call - static_cast<std::ptrdiff_t>(call->step.number), call);
    const bool are_literals = std::ranges::all_of(arguments, [](const auto& each) { return each.step.op < Op::call; });
    if (!are_literals || arguments.size() != function->parameters.size()) continue;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Span literal = arguments[i].span;
      if (arguments.size() > 1) index.hint(literal, Hint::Kind::parameter, std::string(function->parameters[i].name));
      if (arguments[i].step.op != Op::text) continue;
      for (const Thing thing : things_named_by(function->parameters[i].name))
        names.push_back({inside_quotes(literal), thing});
    }
  }
}

std::string activity_of(const Guard& guard, const Timeblocks& timeblocks) {
  std::vector<std::string> certain, possible;
  for (std::size_t i = 0; i < guard.formulas.size(); ++i) {
    if (guard.formulas[i] != never)
      (guard.formulas[i] == always ? certain : possible).push_back(markdown::text(timeblocks.all()[i]));
  }
  const auto named = [&](const std::vector<std::string>& some) {
    return some.size() == guard.formulas.size() && some.size() > 1 ? "every timeblock" : listed(some, "and");
  };
  if (possible.empty()) return certain.empty() ? "Never active." : formatted("Active in {}.", named(certain));
  return formatted("{} in {}, if the state of the game meets the condition.",
                   certain.empty() ? "Active" : formatted("Active in {}; and", named(certain)), named(possible));
}

std::string_view why_fixed(Thing thing) {
  if (thing == Thing::model) return "it names a model's file, or a part of the room";
  return thing == Thing::soundtrack || thing == Thing::action_file ? "it is the name of a file" : "";
}

class LineIndexer {
 public:
  LineIndexer(const std::vector<const Scene*>& scenes, const Timeblocks& timeblocks, Index& index)
      : lines_(scenes, timeblocks), timeblocks_(timeblocks), index_(index) {}

  void add_all(const std::vector<NameInCondition>& names) {
    for (const auto& [identity, declarations] : lines_.declarations) declare(identity, declarations);
    for (const Mention& reference : lines_.references) {
      for (const Thing thing : reference.field->schema->refers_to)
        use(thing, reference.field->value_span, reference.scene);
    }
    for (const auto& [span, thing] : names) use(thing, span, nullptr);
    for (const Line& header : lines_.headers) {
      const Section& section = *header.section;
      const Span first = section.span.file->line(section.span.start().line);
      if (!section.is_in_doubt) {
        index_.annotate(section.entries.empty() ? first : first.through(section.entries.back().span),
                        activity_of(*header.guard, timeblocks_));
      }
      for (const Entry& entry : section.entries) add(entry, *header.scene);
    }
  }

 private:
  using Identity = std::pair<Thing, std::string>;

  void declare(const Identity& identity, const std::vector<Mention>& declarations) {
    std::vector<std::pair<const Scene*, SymbolId>>& in_files = declared_[identity];
    for (const Mention& mention : declarations) {
      const Span name = mention.field->value_span;
      if (!mention.entry->timeblocks.empty())
        index_.annotate(mention.entry->span, activity_of(*mention.guard, timeblocks_));
      if (!in_files.empty() && in_files.back().first == mention.scene) {
        index_.add(name, Occurrence::Role::declaration, in_files.back().second);
        continue;
      }
      if (!in_files.empty()) index_.add(name, Occurrence::Role::tie, in_files.front().second);
      const std::string_view line = mention.entry->span.text();
      const SymbolId id =
          index_.declare({.name = std::string(name.text()),
                          .signature = formatted("{}: {}", name_of(identity.first),
                                                 line.size() > longest_line_shown ? excerpt(line) : printable(line)),
                          .documentation = markdown::comment_above(name),
                          .declaration = name,
                          .group = name_of(identity.first),
                          .is_fixed_because = why_fixed(identity.first)});
      in_files.emplace_back(mention.scene, id);
    }
  }

  /// Without a scene, it sees every file: the game remembers what was done in other timeblocks.
  void use(Thing thing, Span name, const Scene* scene) {
    const auto found = declared_.find({thing, lower_case(name.text())});
    if (found == declared_.end()) return;
    for (const auto& [home, symbol] : found->second) {
      if (scene == nullptr || home == scene || home->timeblock.empty() || scene->timeblock.empty())
        index_.use(name, symbol);
    }
  }

  void add(const Entry& entry, const Scene& scene) {
    const LineSchema& line = *entry.schema;
    const bool has_keyword = line.head == Head::keyword || line.head == Head::keyword_with_value;
    Span title = has_keyword ? entry.span.of(entry.span.text().substr(0, line.name.size())) : entry.span;
    if (has_keyword) index_.use_built_in(title, &line, [&] { return describe(line); });
    for (const Field& field : entry.fields) {
      if (!field.span) continue;
      if (title == entry.span) title = field.value_span;
      if (field.schema->type == Type::names) {
        use_members(entry, field, scene);
      } else if (!has_keyword || field.span->begin != title.begin) {
        add(field);
      }
    }
    const Field* noun = entry.find("noun");
    const bool has_other_noun = noun != nullptr && noun->span && noun->value_span != title;
    index_.outline({title, entry.span, excerpt(title.text()), has_keyword ? SymbolKind::key : SymbolKind::label,
                    has_other_noun ? excerpt(noun->text()) : ""});
  }

  void add(const Field& field) {
    const KeySchema& key = *field.schema;
    index_.use_built_in(field.span->of(field.key_text()), &key, [&] { return describe(key); });
    for (const std::string_view& choice : key.choices) {
      if (same_ignoring_case(choice, field.value_span.text()))
        index_.use_built_in(field.value_span, &choice, [&] { return describe(key, choice); });
    }
  }

  /// A group's field has the place of only its first model.
  void use_members(const Entry& group, const Field& field, const Scene& scene) {
    for (std::string_view rest = field.span->through(group.span).text(); !rest.empty();) {
      const std::string_view item = rest.substr(0, rest.find(','));
      if (!trimmed(item).empty()) use(Thing::model, group.span.of(trimmed(item)), &scene);
      rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    }
  }

  StageLines lines_;
  const Timeblocks& timeblocks_;
  Index& index_;
  std::map<Identity, std::vector<std::pair<const Scene*, SymbolId>>> declared_;
};

}  // namespace

void index_headers(const syntax::Scene& written, std::vector<NameInCondition>& names, Index& index) {
  for (const syntax::Section& section : written.sections) {
    if (!section.name) continue;
    const Span name = *section.name, header = name.file->line(name.start().line);
    if (const SectionSchema* schema = find_named(sections(), name.text()))
      index.use_built_in(name, schema, [&] { return describe(*schema); });
    index_calls(section.condition, names, index);
    index.outline({name, section.lines.empty() ? header : header.through(section.lines.back().back().span()),
                   excerpt(name.text()), SymbolKind::section,
                   section.condition_text ? excerpt(section.condition_text->text()) : ""});
  }
}

void index_lines(const std::vector<const Scene*>& scenes, const std::vector<NameInCondition>& names,
                 const Timeblocks& timeblocks, Index& index) {
  LineIndexer(scenes, timeblocks, index).add_all(names);
}

}  // namespace gfc::scene
