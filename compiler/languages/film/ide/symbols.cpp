#include <algorithm>
#include <ranges>
#include <utility>

#include "core/markdown.h"
#include "languages/film/check/passes.h"
#include "languages/film/ide/ide.h"
#include "languages/film/settings.h"
#include "languages/film/syntax/record_builder.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::size_t most_links_named = 8;

Symbol describe_record(const Record& record) {
  const std::string_view noun = record.has_kind ? info(record.kind).noun : "component";
  std::vector<std::string> paragraphs, links;
  if (std::string comment = markdown::comment_above(record.tag.span); !comment.empty())
    paragraphs.push_back(std::move(comment));
  if (record.has_kind) paragraphs.emplace_back(info(record.kind).meaning);
  links.reserve(record.links.size());
  for (const Tag& link : record.links) links.push_back(markdown::code(link.name.empty() ? not_connected : link.name));
  if (!links.empty()) paragraphs.push_back(formatted("It leads to {}.", listed_at_most(links, most_links_named)));
  if (const auto& ending = record.data.ending; ending && !ending->value.empty())
    paragraphs.push_back(formatted("It is the ending {}.", markdown::code(excerpt(ending->value))));
  return {.name = std::string(record.tag.span.text()),
          .signature = formatted("{} {}", noun, record.tag.name),
          .documentation = joined(paragraphs, "\n\n"),
          .declaration = record.tag.span,
          .group = noun};
}

Span span_of(TokenRun tokens) { return tokens.front().span.through(tokens.back().span); }

}  // namespace

Indexer::Indexer(const Records& declared, Index& index) : index_(index) {
  for (const Record& record : declared.all) tags_.emplace(record.tag.name, index.declare(describe_record(record)));
}

Symbol* Indexer::find(const std::string& tag) {
  const auto found = tags_.find(tag);
  return found == tags_.end() ? nullptr : &index_[found->second];
}

void Indexer::use_tag(const Tag& tag) {
  if (const Symbol* symbol = find(tag.name); symbol != nullptr && symbol->declaration != tag.span)
    index_.use(tag.span, tags_.at(tag.name));
}

void Indexer::add_drawing(const Drawing& drawing, const Records& axi) {
  for (const Part& part : drawing.parts->items) {
    Symbol& symbol = *find(part.tag.name);
    if (part.symbol && !find_part_type(part.type.value))
      symbol.signature += " " + quote(excerpt(part.type.span.text()));
    index_.outline({part.tag.span, part.tag.span, symbol.name, SymbolKind::label, std::string(symbol.group)});
    if (symbol.group == info(Kind::change_disk).noun) symbol.is_fixed_because = "its digits are the number of the disk";
  }
  for (const Record& record : axi.all) {
    if (Symbol* symbol = find(record.tag.name); symbol != nullptr && record.data.disk) symbol->is_fixed_because = {};
  }
  for (const Net& net : drawing.nets.items) {
    for (const Pin& pin : net.pins) use_tag(pin.part);
  }
}

void Indexer::add_traits(const Traits& traits, const Settings& settings) {
  traits_ = traits;
  for (std::size_t score = 0; score < traits.size(); ++score) {
    const std::string name = score_name(traits, score);
    Symbol symbol{name, SymbolKind::field, formatted("trait {}", name),
                  formatted("Score {} of the viewer's profile. `[film] traits` in gfc.toml names it.", score + 1)};
    if (!traits[score].empty()) {
      const Span quoted = settings[traits_setting][score].span;
      if (const std::size_t at = quoted.text().find(name); at != std::string_view::npos)
        symbol.declaration = quoted.of(quoted.text().substr(at, name.size()));
    }
    scores_.push_back(index_.declare(std::move(symbol)));
  }
  scores_.push_back(index_.declare({std::string(points_name), SymbolKind::field, std::string(points_name),
                                    "The viewer's points. They decide nothing, and are for the game to show."}));
}

void Indexer::add_text(TokenRun tokens, Dialect dialect, Files& files) {
  const std::vector<FormedLine> lines = read_lines(tokens, dialect);
  for (const FormedLine& line : lines) {
    if (line.form == nullptr) continue;
    if (const std::size_t keywords = line.tokens.size() - line.values.size(); keywords != 0)
      index_.use_built_in(span_of(line.tokens.first(keywords)), line.form, [&] { return line.form->describe(); });
    for (std::size_t i = 0; i < line.values.size(); ++i) {
      const Token& value = line.values[i];
      const Slot* slot = line.form->slot_for(i);
      if (slot == nullptr) continue;
      add_value(line, value, *slot);
      if (slot->holds != Slot::Holds::source) continue;
      if (const auto path = files.find(value.span.file->path().parent_path(), text_of(value).value_or("")))
        index_.link(value.span, *path);
    }
  }
  outline(lines);
}

void Indexer::add_value(const FormedLine& line, const Token& token, const Slot& slot) {
  using enum Slot::Holds;
  const Span value = token.span;
  if (const std::optional<Span> name = slot.score ? name_of_score(token) : std::nullopt) {
    if (same_ignoring_case(name->text(), points_name)) index_.use(*name, scores_.back());
    if (const auto score = score_named(traits_, name->text())) index_.use(*name, scores_[*score]);
  } else if (slot.holds == number || slot.takes_string()) {
    const std::string label = slot.score ? index_[scores_[*slot.score]].name : std::string(slot.name);
    if (slot.holds == number) index_.hint(value, Hint::Kind::parameter, label);
    index_.annotate(value, formatted("{}: {}", markdown::code(label), slot.meaning));
  } else if (slot.holds == type || slot.holds == rule) {
    if (!line.kind) return;
    const KindInfo& kind = info(*line.kind);
    const std::string_view& word = slot.holds == type ? kind.type : kind.rule;
    if (same_ignoring_case(word, value.text()))
      index_.use_built_in(value, &word, [&] { return describe_word(kind, word); });
  } else if (const Symbol* special = find_named(special_tags(), value.text());
             special != nullptr && slot.holds != subject && find(special->name) == nullptr) {
    index_.use_built_in(value, special, [&] { return *special; });
  } else {
    use_tag(tag_at(value));
  }
}

/// Goes upward, so that the end of a record or a track is known when its first line comes.
void Indexer::outline(const std::vector<FormedLine>& lines) {
  std::optional<Span> record_end, track_end;
  for (const FormedLine& line : std::views::reverse(lines)) {
    if (line.tokens.empty() || (line.form != nullptr && line.form->is_heading())) continue;
    const Span whole = span_of(line.tokens);
    if (!record_end) record_end = whole;
    if (line.form == &segment_form()) {
      if (!track_end) track_end = whole;
      continue;
    }
    const Span end = std::exchange(track_end, std::nullopt).value_or(whole);
    if (line.form == nullptr) continue;
    if (line.form->keyword.starts_with("TRACK")) {
      const bool has_tag = line.form->slots.front().holds == Slot::Holds::tag && !line.values.empty();
      const Span name = has_tag ? whole.through(line.values.front().span) : line.tokens.front().span;
      index_.outline({name, whole.through(end), std::string(name.text()), SymbolKind::section});
    } else if (line.form->begins_record() && !line.values.empty()) {
      const Tag tag = tag_at(line.values.front().span);
      const Symbol* symbol = find(tag.name);
      index_.outline({tag.span, whole.through(*std::exchange(record_end, std::nullopt)), std::string(tag.span.text()),
                      SymbolKind::label, symbol != nullptr ? std::string(symbol->group) : ""});
    }
  }
}

}  // namespace gfc::film
