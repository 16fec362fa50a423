#include "languages/scene/check/entries.h"

#include <algorithm>
#include <span>

#include "core/decimal_comma.h"
#include "languages/scene/check/typos.h"
#include "languages/scene/check/values.h"
#include "languages/scene/codes.h"
#include "support/text.h"

namespace gfc::scene {
namespace {

class EntryReader {
 public:
  EntryReader(const LineSchema& schema, Abandoned& misread, Diagnostics& diagnostics)
      : schema_(schema), misread_(misread), diagnostics_(diagnostics), slots_(schema.keys.size()) {}

  Entry read(std::span<const syntax::Item> items) {
    Entry entry{&schema_, items.front().key.through(items.back().span())};
    if (schema_.head == Head::keyword_with_value && items.size() > 1) needed_keyword_ = items.front().key;
    if (read_head(items.front())) items = items.subspan(1);
    while (!items.empty()) items = items.subspan(read_item(items));
    entry.fields.reserve(slots_.size());
    for (std::size_t i = 0; i < slots_.size(); ++i) add_field(schema_.keys[i], slots_[i], entry);
    entry.fields.shrink_to_fit();
    return entry;
  }

 private:
  struct Slot {
    /// The item that names the key, whether or not its value could be read.
    std::optional<syntax::Item> item;
    std::optional<Value> value;
    bool is_misread = false;
  };

  /// False where the first item is an ordinary one.
  bool read_head(const syntax::Item& item) {
    switch (schema_.head) {
      case Head::none: return false;
      case Head::label:
        if (!item.value) read_value_into(slots_.front() = {item}, schema_.keys.front(), item.key);
        return !item.value;
      case Head::keyword: read_flag(item); return true;
      case Head::keyword_with_value: assign(schema_.keys.front(), item); return true;
    }
    return false;
  }

  Slot& slot_of(const KeySchema& key) { return slots_[&key - schema_.keys.data()]; }

  /// Reads the first of the items, and gives how many that took.
  std::size_t read_item(std::span<const syntax::Item> items) {
    syntax::Item item = items.front();
    const auto key = std::ranges::find_if(schema_.keys, [name = item.key.text()](const KeySchema& known) {
      return known.type != Type::names &&
             (same_ignoring_case(known.name, name) || same_ignoring_case(known.alias, name));
    });
    std::size_t taken = 1;
    if (schema_.keys.back().type == Type::names && !item.value) {
      if (!slots_.back().value) slots_.back() = {item, std::vector<std::string>()};
      std::get<std::vector<std::string>>(*slots_.back().value).emplace_back(item.key.text());
    } else if (key == schema_.keys.end()) {
      report_unknown(item);
    } else {
      if (is_vector(key->type)) taken = rejoin_vector(items, item);
      assign(*key, item);
    }
    previous_value_ = item.value;
    return taken;
  }

  void report_unknown(const syntax::Item& item) {
    misread_.add(item.span());
    const Span before_brace = item.key.of(trimmed(item.key.text().substr(0, item.key.text().find('{'))));
    Diagnostic& diagnostic =
        diagnostics_.report(codes::sif::unknown_key, item.key, "{} has no key `{}`, so it is ignored", schema_.name,
                            excerpt(item.key.text()));
    if (parse_integer(item.key.text())) {
      diagnostic.message += "; a number's decimals follow a point, not a comma";
      if (previous_value_ && parse_integer(previous_value_->text()) && previous_value_->end + 1 == item.key.begin)
        diagnostic.fix("write a point", {item.key.file, previous_value_->end, item.key.begin}, ".");
    } else if (const auto place = comma_within_key(item.key, schema_)) {
      suggest_comma(diagnostic, *place);
      has_lost_an_item_ = true;
    } else if (const KeySchema* key = find_named(schema_.keys, before_brace.text()); key != nullptr && !item.value) {
      diagnostic.message += "; is `=` missing?";
      diagnostic.fix("add the `=`", before_brace.at_end(), "=");
      misspelt_.emplace_back(key->name);
    } else if (!diagnostic.suggest(names_in(schema_.keys)).fixes.empty()) {
      misspelt_.push_back(diagnostic.fixes.front().edits.front().text);
    }
  }

  void read_flag(const syntax::Item& item) {
    if (!item.value) return;
    diagnostics_
        .report(codes::sif::malformed_value, item.span(), "`{}` takes no value, and counts as set whatever follows it",
                item.key.text())
        .guess(formatted("write `{}`", item.key.text()), item.span(), std::string(item.key.text()));
  }

  void assign(const KeySchema& key, const syntax::Item& item) {
    Slot& slot = slot_of(key);
    if (slot.item) {
      Diagnostic& diagnostic = diagnostics_.report(codes::sif::duplicate_key, item.key,
                                                   "`{}` is given twice on this line; gfc takes the last", key.name);
      offer_removal(diagnostic.relate(slot.item->span(), "this one is ignored"), "remove the first", *slot.item);
    }
    slot = {item};
    if (key.type == Type::flag) {
      read_flag(item);
      slot.value = true;
    } else if (!item.value || item.value->empty()) {
      offer_removal(
          diagnostics_.report(codes::sif::malformed_value, item.span(), "`{}` is ignored, since it needs `=` and {}",
                              item.key.text(), describe_type(key)),
          "remove it", item);
    } else {
      read_value_into(slot, key, *item.value);
    }
  }

  /// The keyword that starts a line of GENERAL must stay while others follow it.
  void offer_removal(Diagnostic& diagnostic, std::string title, const syntax::Item& item) const {
    if (item.key != needed_keyword_) diagnostic.guess(std::move(title), with_comma(item.span()), "");
  }

  void read_value_into(Slot& slot, const KeySchema& key, Span text) {
    const std::string_view name = slot.item->value ? slot.item->key.text() : key.name;
    Reading reading = read_value(text.text(), key);
    const std::optional<Span> comma = comma_within_value(text, schema_);
    slot.is_misread = true;
    if (!reading.value) {
      Diagnostic& diagnostic = diagnostics_.report(codes::sif::wrong_type, text, "`{}` takes {}, not `{}`", name,
                                                   describe_type(key), excerpt(text.text()));
      suggest_braces(diagnostic.suggest({key.choices.begin(), key.choices.end()}), key);
      if (has_too_many_numbers(text, key)) diagnostic.message += formatted("; {}", decimals_advice);
      if (comma && read_value(text.through(comma->at_start()).text(), key).is_clean())
        suggest_comma(diagnostic, *comma);
    } else if (comma) {
      suggest_comma(diagnostics_.report(codes::sif::malformed_value, text,
                                        "what follows the value of `{}` is not read as an item of its own", name),
                    *comma);
    } else if (key.type != Type::text || key.name == "netpath" ||
               !report_debris(text, std::get<std::string>(*reading.value))) {
      slot.is_misread = false;
      if (key.type == Type::number_or_vector) warn_of_split_numbers(text, key, *reading.value, diagnostics_);
      if (reading.repair) {
        diagnostics_
            .report(codes::sif::malformed_value, text, "`{}` is read as `{}`", excerpt(text.text()),
                    excerpt(*reading.repair))
            .fix(formatted("write `{}`", excerpt(*reading.repair)), text, *reading.repair)
            .doubt_fixes(loses_something(text.text(), *reading.repair));
      }
    }
    if (slot.is_misread) misread_.add(text);
    has_lost_an_item_ = has_lost_an_item_ || (slot.is_misread && text.text().find('=') != std::string_view::npos);
    slot.value = std::move(reading.value);
  }

  /// Quotes, braces and `=` have no place in a name. Says whether there were any.
  bool report_debris(Span text, std::string_view name) {
    std::string_view bare = name, found;
    for (const std::string_view mark : {"\"", "“", "”", "{", "}", "="}) {
      if (found.empty() && name.find(mark) != std::string::npos) found = mark;
      while (bare.starts_with(mark)) bare.remove_prefix(mark.size());
      while (bare.ends_with(mark)) bare.remove_suffix(mark.size());
    }
    if (found.empty()) return false;
    Diagnostic& diagnostic =
        diagnostics_.report(codes::sif::malformed_value, text, "all of this, with its `{}`, is read as a name", found);
    if (!bare.empty() && bare.find(found) == std::string::npos)
      diagnostic.fix(formatted("write `{}`", excerpt(bare)), text, std::string(bare));
    return true;
  }

  void add_field(const KeySchema& key, Slot& slot, Entry& entry) {
    if (slot.value) {
      const Span text = slot.item->value.value_or(slot.item->key);
      entry.fields.push_back({&key, std::move(*slot.value), slot.item->span(), text, slot.is_misread});
    } else if (auto value = default_of(key, entry)) {
      entry.fields.push_back({&key, std::move(*value)});
    } else if (key.is_required && !slot.item && !has_lost_an_item_ && std::ranges::count(misspelt_, key.name) == 0) {
      const bool is_head = schema_.head == Head::label && &key == schema_.keys.data();
      diagnostics_.report(codes::sif::missing_key, entry.span, "a line of {} needs {}", schema_.name,
                          is_head ? "a label as its first item" : formatted("`{}=`", key.name));
    }
  }

  static std::optional<Value> default_of(const KeySchema& key, const Entry& entry) {
    const std::string_view text = key.default_value;
    if (key.type == Type::flag) return false;
    if (key.type == Type::names) return std::vector<std::string>();
    if (text.empty()) return std::nullopt;
    if (!text.starts_with('<')) return read_value(text, key).value;
    const std::size_t close = text.find('>');
    const Field* base = entry.find(text.substr(1, close - 1));
    if (base == nullptr) return std::nullopt;
    std::string stem(base->text());
    if (lower_case(stem).ends_with(".mod")) stem.erase(stem.rfind('.'));
    return stem.append(text.substr(close + 1));
  }

  const LineSchema& schema_;
  Abandoned& misread_;
  Diagnostics& diagnostics_;
  std::vector<Slot> slots_;
  std::optional<Span> previous_value_;
  std::optional<Span> needed_keyword_;
  /// For want of a comma, so any key may be absent by that same mistake.
  bool has_lost_an_item_ = false;
  /// Keys that an unknown one was probably meant for, whose absence is the same mistake.
  std::vector<std::string> misspelt_;
};

}  // namespace

Entry read_entry(std::span<const syntax::Item> items, const LineSchema& schema, Abandoned& misread,
                 Diagnostics& diagnostics) {
  return EntryReader(schema, misread, diagnostics).read(items);
}

}  // namespace gfc::scene
