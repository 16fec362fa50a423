#include <set>

#include "languages/film/check/media.h"
#include "languages/film/ide/ide.h"
#include "languages/film/settings.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::film {
namespace {

using enum Slot::Holds;

std::string snippet_for(std::span<const Slot> slots, std::size_t first_number) {
  std::vector<std::string> values;
  for (const Slot& slot : slots) {
    const std::size_t stop = first_number + values.size();
    const bool is_frame = slot.name == "first" || slot.name == "last";
    values.push_back(slot.takes_string()    ? formatted("\"${}\"", stop)
                     : slot.holds == number ? placeholder(stop, is_frame ? slot.name : "0")
                                            : formatted("${}", stop));
  }
  return joined(values, " ");
}

/// A track's first segment goes on a line of its own.
std::string snippet_for(const LineForm& form) {
  if (!form.keyword.starts_with("TRACK")) return formatted("{} {}", form.keyword, snippet_for(form.slots, 1));
  const bool has_tag = form.slots.front().holds == tag;
  return formatted("{}{}\n\t{}", form.keyword, has_tag ? " $1" : "",
                   snippet_for(segment_form().slots, has_tag ? 2 : 1));
}

/// `scores` has the symbols of a profile's scores, and then of the points.
Signature signature_of(const FormedLine& line, const std::vector<const Symbol*>& scores) {
  Signature signature{std::string(line.form->keyword), std::string(line.form->meaning)};
  for (const Slot& slot : line.form->slots) {
    const std::string_view name = slot.score && *slot.score < scores.size() ? scores[*slot.score]->name : slot.name;
    signature.add_parameter(signature.label.empty() ? "" : " ", name, std::string(slot.meaning));
  }
  signature.active = line.form->slot_of(line.values.size());
  return signature;
}

class Suggester {
 public:
  Suggester(const Cursor& cursor, Dialect dialect, Suggestions& suggestions)
      : cursor_(cursor), dialect_(dialect), line_(read_lines(cursor.before, dialect).back()), out_(suggestions) {
    for (const Symbol& symbol : cursor.index.symbols()) {
      if (symbol.kind == SymbolKind::field) scores_.push_back(&symbol);
    }
  }

  void suggest() {
    const bool is_numeric = parse_integer(cursor_.typed.text()).has_value();
    if (line_.tokens.empty() && !is_numeric) return cursor_.is_in_string ? void() : offer_keywords();
    if (line_.form == nullptr) return;
    out_.signatures.push_back(signature_of(line_, scores_));
    const Slot* slot = line_.form->slot_for(line_.values.size());
    if (slot == nullptr) return;
    if (slot->holds == voice || slot->holds == clip || slot->holds == source) return offer_files(slot->holds);
    if (cursor_.is_in_string) return;
    if (slot->score && !is_numeric) offer_scores();
    if (line_.form->keyword == "TRACK" && line_.values.empty())
      out_.offer({"FROM", SymbolKind::keyword, "FROM tag", "Ties this track to one way in."}, "FROM $1");
    if (slot->holds == type || slot->holds == rule) offer_kinds(slot->holds);
    if (slot->holds == subject && line_.form->kind) offer_parts_without_records(*line_.form->kind);
    if (slot->holds == count) offer_tags([](const Symbol& each) { return each.group == info(Kind::count).noun; });
    if (slot->holds == tag || slot->holds == link) offer_tags([](const Symbol& /*each*/) { return true; });
    if (slot->holds == link) offer_special_tags();
  }

 private:
  void offer_keywords() {
    const auto offer = [&](const LineForm& form) {
      out_.offer(form.describe(), cursor_.has_room() ? snippet_for(form) : "");
    };
    for (const LineForm& form : keyword_forms(dialect_)) {
      const bool is_for_any = form.keyword == "TYPE" || form.keyword.ends_with("LINK");
      const bool fits = form.keyword == "CHOICES" ? line_.kind == Kind::loop : is_for_any || !line_.is_in_controller;
      if (form.begins_record() || form.is_heading() || (line_.is_in_record && fits)) offer(form);
    }
    if (line_.form != nullptr && line_.form->slots.front().score) offer_scores();
    const LineForm* data = dialect_ == Dialect::master_list && line_.kind ? data_form(*line_.kind) : nullptr;
    if (data != nullptr) offer(*data);
    if (line_.kind && !line_.is_in_controller) {
      out_.offer({"segment", SymbolKind::step, joined(names_in(segment_form().slots), " "),
                  std::string(segment_form().meaning)},
                 snippet_for(segment_form().slots, 1));
    }
  }

  /// A line gives its scores either all by position or all by name, and each name once.
  void offer_scores() {
    std::set<std::string> given;
    for (std::size_t i = 0; i < line_.values.size(); ++i) {
      if (!line_.form->slot_for(i)->score) continue;
      const std::optional<Span> name = name_of_score(line_.values[i]);
      if (!name) return;
      given.insert(case_folded(name->text()));
    }
    for (const Symbol* score : scores_) {
      const bool fits = score->name != points_name || line_.form->repeated == 0;
      if (fits && !given.contains(case_folded(score->name)))
        out_.offer(*score, formatted("{}+{}", snippet_text(score->name), placeholder(1, "5")));
    }
  }

  void offer_kinds(Slot::Holds holds) {
    std::set<std::string_view> offered;
    for (const KindInfo& kind : all_kinds()) {
      const bool fits = kind.is_film() != line_.is_in_controller &&
                        (holds == type || !line_.kind || kind.type == info(*line_.kind).type);
      const std::string_view word = holds == type ? kind.type : kind.rule;
      if (fits && !word.empty() && offered.insert(word).second) out_.offer(describe_word(kind, word));
    }
  }

  void offer_tags(const auto& fits) {
    for (const Symbol& symbol : cursor_.index.symbols()) {
      if (symbol.kind == SymbolKind::label && fits(symbol)) out_.offer(symbol);
    }
  }

  void offer_parts_without_records(Kind kind) {
    std::set<std::string> taken;
    for (const Heading& record : cursor_.index.in(cursor_.file()).headings) {
      if (record.span.begin != cursor_.typed.begin) taken.insert(upper_case(record.name));
    }
    offer_tags([&](const Symbol& part) {
      return part.group == info(kind).noun && part.declaration.file != &cursor_.file() &&
             !taken.contains(upper_case(part.name));
    });
  }

  void offer_special_tags() {
    const bool is_backward = line_.form->keyword == "BACKLINK";
    for (const Symbol& special : special_tags()) {
      const bool fits = special.name == not_connected ? !is_backward && line_.kind == Kind::censor
                                                      : is_backward == (special.name == start_tag);
      if (fits) out_.offer(special);
    }
  }

  /// The folders that have been typed stay, since the name must start with them.
  void offer_files(Slot::Holds holds) {
    const std::string_view typed = cursor_.typed.text(), folders = typed.substr(0, typed.rfind('/') + 1);
    Files& files = cursor_.context.files;
    const Path& own = cursor_.file().path();
    const auto fits = [&](const Path& file) {
      if (holds == source) return extension_of(file) == extension_of(own) && file != own;
      return holds == voice ? looks_like_voice(file) : looks_like_clip(file);
    };
    const Path home = own.parent_path();
    for (const Path& base : holds == source ? std::vector{home} : media_folders(home, cursor_.context)) {
      const auto folder = files.find_folder(base, folders);
      if (!folder) continue;
      for (const Folder::Entry& entry : files.folder(*folder).entries()) {
        if (entry.name.starts_with('.') || (!entry.is_folder && !fits(*folder / entry.name))) continue;
        const std::string name = formatted("{}{}{}", folders, entry.name, entry.is_folder ? "/" : "");
        if (cursor_.is_in_string) out_.offer_file(name);
        if (!cursor_.is_in_string && !entry.is_folder) out_.offer_file(quote(name));
      }
    }
  }

  const Cursor& cursor_;
  Dialect dialect_;
  FormedLine line_;
  Suggestions& out_;
  std::vector<const Symbol*> scores_;
};

}  // namespace

void suggest(const Cursor& cursor, Dialect dialect, Suggestions& suggestions) {
  Suggester(cursor, dialect, suggestions).suggest();
}

}  // namespace gfc::film
