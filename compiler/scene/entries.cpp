#include "scene/entries.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "scene/codes.h"
#include "scene/values.h"

namespace gfc::scene {
namespace {

class EntryReader {
 public:
  EntryReader(const LineSchema& schema, Diagnostics& diagnostics)
      : schema_(schema), diagnostics_(diagnostics), slots_(schema.keys.size()) {}

  Entry read(std::span<const syntax::Item> items) {
    Entry entry{&schema_, items.front().key.through(items.back().span())};
    for (const syntax::Item& item : items.subspan(read_head(items.front()) ? 1 : 0)) read_item(item);
    for (std::size_t i = 0; i < slots_.size(); ++i) add_field(schema_.keys[i], slots_[i], entry);
    return entry;
  }

 private:
  struct Slot {
    /// The item that names the key, whether or not its value could be read.
    std::optional<Span> span;
    std::optional<Value> value;
  };

  /// False where the first item is an ordinary one.
  bool read_head(const syntax::Item& item) {
    switch (schema_.head) {
      case Head::none: return false;
      case Head::label:
        if (!item.value) slots_.front() = {item.key, std::string(item.key.text())};
        return !item.value;
      case Head::keyword: read_flag(item); return true;
      case Head::keyword_with_value: assign(schema_.keys.front(), item); return true;
    }
    return false;
  }

  Slot& slot_of(const KeySchema& key) { return slots_[&key - schema_.keys.data()]; }

  void read_item(const syntax::Item& item) {
    const KeySchema& last = schema_.keys.back();
    if (last.type == Type::names && !item.value) {
      Slot& slot = slot_of(last);
      if (!slot.value) slot = {item.key, std::vector<std::string>()};
      std::get<std::vector<std::string>>(*slot.value).emplace_back(item.key.text());
      return;
    }
    for (const KeySchema& key : schema_.keys) {
      const bool is_named =
          same_ignoring_case(key.name, item.key.text()) || same_ignoring_case(key.alias, item.key.text());
      if (is_named && key.type != Type::names) return assign(key, item);
    }
    const bool follows_comma = parse_integer(item.key.text()).has_value();
    Diagnostic& diagnostic = diagnostics_.report(
        codes::sif::unknown_key, item.key, "{} has no key `{}`, so it is ignored{}", schema_.name,
        excerpt(item.key.text()), follows_comma ? "; a number's decimals follow a point, not a comma" : "");
    diagnostic.suggest(names_in(schema_.keys));
    if (!diagnostic.fixes.empty()) misspelt_.push_back(diagnostic.fixes.front().edits.front().text);
  }

  void read_flag(const syntax::Item& item) {
    if (!item.value) return;
    diagnostics_
        .report(codes::sif::malformed_value, item.span(), "`{}` takes no value, and counts as set whatever follows it",
                item.key.text())
        .fix(formatted("write `{}`", item.key.text()), item.span(), std::string(item.key.text()));
  }

  void assign(const KeySchema& key, const syntax::Item& item) {
    Slot& slot = slot_of(key);
    if (slot.span) {
      diagnostics_
          .report(codes::sif::duplicate_key, item.key, "`{}` is given twice on this line; gfc takes the last", key.name)
          .relate(*slot.span, "this one is ignored")
          .fix("remove the first", *slot.span, "");
    }
    slot = {item.span()};
    if (key.type == Type::flag) {
      read_flag(item);
      slot.value = true;
    } else if (!item.value || item.value->empty()) {
      diagnostics_
          .report(codes::sif::malformed_value, item.span(), "`{}` needs {} after `=`, and is ignored without",
                  item.key.text(), describe_type(key))
          .fix("remove it", item.span(), "");
    } else {
      slot.value = checked_value(key, item.key, *item.value);
    }
  }

  std::optional<Value> checked_value(const KeySchema& key, Span name, Span text) {
    Reading reading = read_value(text.text(), key);
    const std::size_t equals = text.text().find('=');
    const std::size_t gap = equals == std::string_view::npos ? equals : text.text().find_last_of(" \t}", equals);
    if (!reading.value) {
      diagnostics_
          .report(codes::sif::wrong_type, text, "`{}` takes {}, not `{}`", name.text(), describe_type(key),
                  excerpt(text.text()))
          .suggest({key.choices.begin(), key.choices.end()});
    } else if (gap != std::string_view::npos) {
      const Span first = text.of(trimmed(text.text().substr(0, gap + 1)));
      diagnostics_
          .report(codes::sif::malformed_value, text, "all of this is read as the value of `{}`; is a comma missing?",
                  name.text())
          .fix("add the comma", first.at_end(), ",");
    } else if (reading.repair) {
      diagnostics_
          .report(codes::sif::malformed_value, text, "`{}` is read as `{}`", excerpt(text.text()),
                  excerpt(*reading.repair))
          .fix(formatted("write `{}`", excerpt(*reading.repair)), text, *reading.repair);
    }
    return std::move(reading.value);
  }

  void add_field(const KeySchema& key, Slot& slot, Entry& entry) {
    if (slot.value) {
      entry.fields.push_back({&key, std::move(*slot.value), slot.span});
    } else if (auto value = default_of(key, entry)) {
      entry.fields.push_back({&key, std::move(*value)});
    } else if (key.is_required && !slot.span && std::ranges::count(misspelt_, key.name) == 0) {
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
    return std::get<std::string>(base->value) + std::string(text.substr(close + 1));
  }

  const LineSchema& schema_;
  Diagnostics& diagnostics_;
  std::vector<Slot> slots_;
  /// Keys that an unknown one was probably meant for, whose absence is the same mistake.
  std::vector<std::string> misspelt_;
};

}  // namespace

Entry read_entry(std::span<const syntax::Item> items, const LineSchema& schema, Diagnostics& diagnostics) {
  return EntryReader(schema, diagnostics).read(items);
}

}  // namespace gfc::scene
