#include <algorithm>

#include "core/span_parts.h"
#include "languages/film/check/passes.h"
#include "languages/film/codes.h"
#include "languages/film/syntax/parse.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"

#include <KicadLexer.h>
#include <KicadParser.h>

namespace gfc::film {
namespace {

using grammar::KicadParser;
using List = KicadParser::ListContext;

constexpr std::string_view unclosed_list = "this list has no `)`, so the file may have been cut short";

/// A symbol that is edited within a schematic loses its library, and gains `_` and a number.
std::string without_copy_number(const std::string& symbol) {
  const std::size_t last = symbol.find_last_not_of("0123456789");
  const bool is_numbered = last != std::string::npos && last + 1 < symbol.size() && symbol[last] == '_';
  return is_numbered ? symbol.substr(0, last) : symbol;
}

/// From release 6, which added pins' types, KiCad names the net of a pin with nothing attached `unconnected-…`.
Pin::Mark mark_of(const std::optional<Text>& pin_type, std::string_view net) {
  if (!pin_type) return Pin::Mark::none;
  if (pin_type->value.ends_with("no_connect")) return Pin::Mark::no_connect;
  return net.starts_with("unconnected-") ? Pin::Mark::none : Pin::Mark::wire;
}

class KicadConverter {
 public:
  KicadConverter(const SourceFile& file, ParseContext& context)
      : context_(context), reader_(file.whole(), grammar_, quiet_) {}

  Drawing convert() {
    reader_.for_each(&KicadParser::item, [this](KicadParser::ItemContext* item) {
      if (!mistake_) antlr::is_broken(item) ? explain(item) : add(item);
    });
    if (!mistake_ && quiet_.diagnostics.count() != 0) mistake_ = quiet_.diagnostics.last();
    if (!open_.empty()) fail(open_.back(), unclosed_list);
    // KiCad sorts each sheet on its own, and moving a part to another sheet must not change the film.
    std::ranges::stable_sort(parts_, is_earlier_reference,
                             [](const Part& part) { return std::string_view(part.tag.name); });
    if (!mistake_) return {{std::move(nets_)}, {{std::move(parts_)}}};
    context_.diagnostics.add(std::move(*mistake_));
    return {{.is_whole = false}, {{.is_whole = false}}};
  }

 private:
  void fail(Span span, std::string_view message) {
    if (!mistake_) mistake_ = {&codes::film::syntax, Severity::error, span, std::string(message)};
  }

  void explain(KicadParser::ItemContext* item) {
    const Diagnostic& found = quiet_.diagnostics.last();
    const bool is_in_string = found.span.text().starts_with('"');
    if (!has_begun_) fail(reader_.span(item->start), other_format_advice);
    if (item->entry() != nullptr && !is_in_string) fail(reader_.span(item->entry()->name), unclosed_list);
    if (!mistake_) mistake_ = found;
  }

  void add(KicadParser::ItemContext* item) {
    auto* opening = item->opening();
    if (open_.empty() && std::exchange(has_begun_, true))
      return fail(reader_.span(item->start), "this comes after the `)` that ends the netlist");
    if (open_.empty() && (opening == nullptr || reader_.span(opening->name).text() != "export"))
      return fail(reader_.span(item), other_format_advice);
    if (opening != nullptr) open_.push_back(reader_.span(opening->name));
    if (item->close != nullptr) open_.pop_back();
    if (item->entry() == nullptr || open_.size() != 2) return;
    const std::string_view name = reader_.span(item->entry()->name).text();
    if (name == "comp" && open_.back().text() == "components") add_part(item->entry());
    if (name == "net" && open_.back().text() == "nets") add_net(item->entry());
  }

  bool is_named(List* list, std::string_view name) const {
    return list->atom(0) != nullptr && reader_.span(list->atom(0)).text() == name;
  }

  /// The `value` of `(name value)`. Its span leaves out the quotes, so that a fix keeps them.
  std::optional<Text> field(const std::vector<List*>& lists, std::string_view name) const {
    for (List* list : lists) {
      auto* value = is_named(list, name) ? list->atom(1) : nullptr;
      if (value == nullptr) continue;
      const Span span = reader_.span(value);
      if (value->STRING() == nullptr) return Text{std::string(span.text()), span};
      return Text{unquote(span.text()), inside_quotes(span)};
    }
    return std::nullopt;
  }

  static Text as_type(const Text& text) { return {upper_case(trimmed(text.value)), text.span}; }

  void add_part(KicadParser::EntryContext* entry) {
    const std::vector<List*> lists = entry->list();
    const auto reference = field(lists, "ref");
    const auto value = field(lists, "value");
    const auto source = std::ranges::find_if(lists, [this](List* list) { return is_named(list, "libsource"); });
    const auto symbol = source == lists.end() ? std::nullopt : field((*source)->list(), "part");
    if (!reference || (!value && !symbol))
      return fail(reader_.span(entry->name), "this part needs a `ref`, and a `value` or a `libsource`");
    Part& part = parts_.emplace_back(Part{{upper_case(reference->value), reference->span}});
    part.type = as_type(value ? *value : *symbol);
    part.crossed_out = attribute(lists, "dnp");
    if (!symbol) return;
    part.symbol = as_type(*symbol);
    const bool has_library = !field((*source)->list(), "lib").value_or(Text()).value.empty();
    part.library_symbol = has_library ? part.symbol->value : without_copy_number(part.symbol->value);
  }

  /// An attribute is a property with no value. One that has a value is a field of the author's.
  std::optional<Span> attribute(const std::vector<List*>& lists, std::string_view wanted) const {
    for (List* list : lists) {
      const auto name = is_named(list, "property") ? field(list->list(), "name") : std::nullopt;
      if (name && name->value == wanted && !field(list->list(), "value")) return name->span;
    }
    return std::nullopt;
  }

  void add_net(KicadParser::EntryContext* entry) {
    const std::vector<List*> lists = entry->list();
    const auto name = field(lists, "name");
    Net net{excerpt((name && !name->value.empty() ? name : field(lists, "code")).value_or(Text()).value)};
    for (List* node : lists) {
      if (!is_named(node, "node")) continue;
      const auto reference = field(node->list(), "ref");
      const auto pin = field(node->list(), "pin");
      if (!reference || !pin) return fail(reader_.span(node->atom(0)), "this node needs a `ref` and a `pin`");
      net.pins.push_back({{upper_case(reference->value), reference->span},
                          parse_integer(pin->value),
                          reader_.span(node),
                          mark_of(field(node->list(), "pintype"), net.name)});
    }
    if (!net.pins.empty()) nets_.push_back(std::move(net));
  }

  ParseContext& context_;
  /// Brackets span lines, so nothing after a mistake can be trusted, and only the first is passed on.
  ParseContext quiet_{context_.cancellation};
  std::optional<Diagnostic> mistake_;
  const antlr::Grammar grammar_{codes::film::syntax};
  antlr::Reader<grammar::KicadLexer, KicadParser> reader_;
  bool has_begun_ = false;
  /// The names of the lists that are open.
  std::vector<Span> open_;
  std::vector<Part> parts_;
  std::vector<Net> nets_;
};

}  // namespace

Drawing parse_kicad_netlist(const SourceFile& file, ParseContext& context) {
  return KicadConverter(file, context).convert();
}

}  // namespace gfc::film
