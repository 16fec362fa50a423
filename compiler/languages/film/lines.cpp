#include "languages/film/lines.h"

#include <algorithm>

#include "languages/film/model.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::film {
namespace {

using enum Slot::Holds;
using Slots = std::vector<Slot>;

constexpr std::string_view data_keyword = "DATA";
constexpr Slot own_tag{"tag", subject, "The component's name. In a drawing, it is the part's reference."};

Slots operator+(Slots first, const Slots& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Slots scores(std::string_view meaning) {
  Slots slots;
  for (const std::string_view name : {"A", "B", "C", "D", "E"}) slots.push_back({name, number, meaning, slots.size()});
  return slots;
}

Slots segment_slots() {
  return Slots{{"first", number, "The frame at which the voice and the subtitle start."},
               {"last", number, "The frame at which they end."},
               {"voice", voice, "A sound file, beside the source or in `assets`. `\"\"` is none."},
               {"subtitle", text, "What is shown."}} +
         scores("What this segment adds to that score of the viewer's profile.") +
         Slots{{"points", number, "What this segment adds to the viewer's points.", format::scores_per_profile}};
}

/// What follows a record's tag in AXI, and `DATA` in a master list.
LineForm data_of(Kind kind) {
  LineForm form{data_keyword, info(kind).meaning};
  if (kind == Kind::hyper) {
    form.slots = {{"first", number, "The first frame in which clicks count."},
                  {"last", number, "The last frame in which they do."},
                  {"message", text, "What the viewer is told."},
                  {"clicks", number, "How many make a hit."}};
  } else if (kind == Kind::burn || kind == Kind::switch_) {
    form.slots = scores("A score of the profile that leads to a link. There is a profile for each, in order.");
    form.repeated = form.slots.size();
  } else if (kind == Kind::relay) {
    form.slots = {{"count", count, "The count that it tests."}};
  } else if (kind == Kind::change_disk) {
    form.slots = {{"disk", number, "The number of the disk."}};
  }
  return form;
}

std::vector<LineForm> with_shared_forms(std::vector<LineForm> forms) {
  forms.push_back({"TRACK", "The segments for one way into this film, or for one choice of a loop.", segment_slots()});
  forms.push_back({"TRACK FROM", "The segments for when the film is entered from one component.",
                   Slots{{"tag", tag, "A component that links to this one."}} + segment_slots()});
  forms.push_back({"VIDEO",
                   "The clip that this film shows. Without this line, one that is named for its tag is used.",
                   {{"file", clip, "A video file, beside the source or in `assets`."}}});
  forms.push_back({"CHOICES",
                   "What the viewer is offered at this loop. Without it, each track's first subtitle is.",
                   {{"a", text, "The label of choice A."}, {"b", text, "The label of choice B."}}});
  forms.push_back({"ENDING",
                   "Marks this film as an ending, which viewers collect and `gfc story` lists.",
                   {{"name", text, "What the viewer is told that they have found."}}});
  forms.push_back({"TITLE", "The title of the whole film.", {{"title", text, "What the title screen shows."}}});
  forms.push_back({"INCLUDE",
                   "Adds the records of another file to this film, after this file's own.",
                   {{"file", source, "A file of the same kind as this one."}}});
  return forms;
}

std::vector<LineForm> axi_forms() {
  std::vector<LineForm> forms;
  for (const Kind kind : {Kind::shot, Kind::lead_in, Kind::lead_out, Kind::loop, Kind::hyper, Kind::burn, Kind::switch_,
                          Kind::relay, Kind::change_disk}) {
    const LineForm data = data_of(kind);
    forms.push_back({kind == Kind::hyper ? info(kind).rule : info(kind).type, data.meaning, Slots{own_tag} + data.slots,
                     data.repeated, kind});
  }
  return with_shared_forms(std::move(forms));
}

std::vector<LineForm> master_list_forms() {
  return with_shared_forms(
      {{"FILM", "Starts the record of a piece of video.", {own_tag}},
       {"CONTROL", "Starts the record of a controller, which chooses a path.", {own_tag}},
       {"TYPE", "What kind of film or controller this is.", {{"type", type, "It comes before `RULE` and `DATA`."}}},
       {"RULE", "What is special about this film.", {{"rule", rule, "It depends on the type."}}},
       {"LINK", "What can come next, in order.", {{"tag", link, "A component, or the end."}}, 1},
       {"BACKLINK",
        "Each record that links here. Their order numbers the ways in.",
        {{"tag", link, "A component, or the start."}},
        1}});
}

const LineForm& profile_form() {
  static const LineForm form = [] {
    LineForm bare = data_of(Kind::switch_);
    bare.keyword = {};
    bare.meaning = "A profile.";
    return bare;
  }();
  return form;
}

/// Follows the records from line to line.
class LineReader {
 public:
  explicit LineReader(Dialect dialect) : dialect_(dialect) {}

  FormedLine read(TokenRun tokens) {
    const bool has_keyword = !tokens.empty() && tokens.front().is_name() && !name_of_score(tokens.front());
    const bool is_from = has_keyword && tokens.size() > 1 && same_ignoring_case(tokens[1].text(), "FROM") &&
                         same_ignoring_case(tokens[0].text(), "TRACK");
    const TokenRun values = tokens.subspan(is_from ? 2 : has_keyword ? 1 : 0);
    const LineForm* form = has_keyword ? form_named(is_from ? "TRACK FROM" : tokens.front().text()) : bare_form();
    if (form != nullptr) follow(*form, values);
    return {form, tokens, values, kind_, is_in_record_, is_in_controller_};
  }

 private:
  const LineForm* bare_form() const {
    const bool has_profiles = dialect_ == Dialect::axi && (kind_ == Kind::burn || kind_ == Kind::switch_);
    return has_profiles ? &profile_form() : &segment_form();
  }

  const LineForm* form_named(std::string_view keyword) const {
    if (dialect_ == Dialect::master_list && same_ignoring_case(keyword, data_keyword))
      return kind_ ? data_form(*kind_) : nullptr;
    for (const LineForm& form : keyword_forms(dialect_)) {
      if (same_ignoring_case(form.keyword, keyword)) return &form;
    }
    return nullptr;
  }

  void follow(const LineForm& form, TokenRun values) {
    if (form.begins_record()) {
      kind_ = form.kind;
      is_in_record_ = true;
      is_in_controller_ = kind_ ? !info(*kind_).is_film() : form.keyword == "CONTROL";
    }
    if (values.empty()) return;
    const Slot::Holds holds = form.slots.front().holds;
    const auto narrowed = std::ranges::find_if(all_kinds(), [&](const KindInfo& each) {
      if (holds == type) return same_ignoring_case(each.type, values[0].text());
      return holds == rule && kind_ && each.type == info(*kind_).type &&
             same_ignoring_case(each.rule, values[0].text());
    });
    if (narrowed != all_kinds().end()) kind_ = narrowed->kind;
  }

  Dialect dialect_;
  std::optional<Kind> kind_;
  bool is_in_record_ = false;
  bool is_in_controller_ = false;
};

}  // namespace

std::size_t LineForm::slot_of(std::size_t value) const {
  if (value < slots.size() || repeated == 0) return value;
  return slots.size() - repeated + (value - slots.size()) % repeated;
}

const Slot* LineForm::slot_for(std::size_t value) const {
  return slot_of(value) < slots.size() ? &slots[slot_of(value)] : nullptr;
}

Symbol LineForm::describe() const {
  return {std::string(keyword), SymbolKind::keyword,
          formatted("{} {}{}", keyword, joined(names_in(slots), " "), repeated != 0 ? " …" : ""), std::string(meaning)};
}

const std::vector<LineForm>& keyword_forms(Dialect dialect) {
  static const std::vector<LineForm> axi = axi_forms(), master_list = master_list_forms();
  return dialect == Dialect::axi ? axi : master_list;
}

const LineForm* data_form(Kind kind) {
  static const std::vector<LineForm> by_kind = [] {
    std::vector<LineForm> forms;
    for (const KindInfo& each : all_kinds()) forms.push_back(data_of(each.kind));
    return forms;
  }();
  const LineForm& form = by_kind[static_cast<std::size_t>(kind)];
  return form.slots.empty() ? nullptr : &form;
}

const LineForm& segment_form() {
  static const LineForm form{
      {},
      "A segment: a line that is spoken, and what it scores. The six numbers can be left out, or "
      "given by name, as in `points+10`.",
      segment_slots()};
  return form;
}

std::optional<std::string> text_of(const Token& token) {
  if (token.kind != Token::Kind::string) return std::nullopt;
  const std::string_view rest = token.text().substr(first_code_point(token.text()).size);
  const bool is_closed =
      token.text().starts_with('"') ? rest.ends_with('"') : rest.ends_with("”") || rest.ends_with("“");
  return is_closed ? std::optional(unquote(token.text())) : std::nullopt;
}

std::optional<Span> name_of_score(const Token& token) {
  const std::string_view word = token.text();
  const std::size_t sign = word.find_first_of("+-");
  if (token.kind != Token::Kind::word || sign == std::string_view::npos || !parse_integer(word.substr(sign)))
    return std::nullopt;
  return token.span.of(word.substr(0, sign));
}

std::span<const Symbol> special_tags() {
  const auto special = [](std::string_view name, const char* meaning) {
    return Symbol{std::string(name), SymbolKind::choice, std::string(name), meaning};
  };
  static const std::array tags{special(start_tag, "The film starts here."), special(end_tag, "The film ends."),
                               special(not_connected, "A censor's link that is left open.")};
  return tags;
}

Symbol describe_word(const KindInfo& kind, std::string_view word) {
  return {std::string(word), SymbolKind::choice, std::string(kind.noun), std::string(kind.meaning)};
}

std::vector<FormedLine> read_lines(TokenRun tokens, Dialect dialect) {
  LineReader reader(dialect);
  std::vector<FormedLine> lines;
  for (auto begin = tokens.begin();;) {
    const auto end = std::ranges::find(begin, tokens.end(), Token::Kind::line_end, &Token::kind);
    lines.push_back(reader.read({begin, std::ranges::find(begin, end, Token::Kind::comment, &Token::kind)}));
    if (end == tokens.end()) return lines;
    begin = end + 1;
  }
}

}  // namespace gfc::film
