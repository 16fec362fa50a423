#include <algorithm>

#include "languages/film/codes.h"
#include "languages/film/lines.h"
#include "languages/film/syntax/parse.h"
#include "languages/film/syntax/record_builder.h"
#include "support/text.h"
#include "syntax/antlr_reader.h"
#include "syntax/antlr_tokens.h"

#include <AxiLexer.h>
#include <AxiParser.h>
#include <MlfLexer.h>
#include <MlfParser.h>

namespace gfc::film {
namespace {

using grammar::AxiParser;
using grammar::MlfParser;

/// The part of a converter that AXI and MLF share: the rules of Tracks.g4, which each parser has its own copy of.
template <typename Lexer, typename Parser>
class LineConverter {
 protected:
  LineConverter(const SourceFile& file, ParseContext& context, double fps, std::string_view line_words)
      : grammar_{codes::film::syntax,
                 {{Parser::RuleLine, line_words},
                  {Parser::RuleTag, "a tag"},
                  {Parser::RuleLastFrame, "the last frame"},
                  {Parser::RuleVoice, "a voice file's name in quotes"},
                  {Parser::RuleSubtitle, "a subtitle in quotes, after the voice file (which is `\"\"` for none)"},
                  {Parser::RuleFileName, "a file's name in quotes"},
                  {Parser::RuleLabel, "a label in quotes (there is one for choice A and one for B)"},
                  {Parser::RuleNamed, "scores by name such as `brave+5`"},
                  {Parser::RuleMessage, "a message in quotes"},
                  {Parser::RuleScore, "another score (a profile has five whole numbers)"},
                  {Parser::RulePoints, "the points, after the five scores"},
                  {Parser::RuleClicks, "the number of clicks"}},
                 {{Parser::NUMBER, "a whole number"},
                  {Parser::TIME, "a whole number"},
                  {Parser::SCORE, "a score by name such as `brave+5`"},
                  {Parser::STRING, "a string in quotes"},
                  {Parser::WORD, "a word"}}},
        reader(file.whole(), grammar_, context),
        builder(context.diagnostics, fps) {}

  Text text(auto* rule) { return {unquote(reader.span(rule).text()), reader.span(rule)}; }

  Profile profile(typename Parser::ProfileContext* rule) {
    Profile result{.span = reader.span(rule)};
    for (std::size_t i = 0; i < result.scores.size(); ++i) {
      const Span span = i == 0 ? reader.span(rule->start) : reader.span(rule->score(i - 1));
      result.scores[i] = builder.template number<std::int16_t>(span, "a score");
    }
    return result;
  }

  void add_profiles(Record& record, const std::vector<typename Parser::ProfileContext*>& rules) {
    for (auto* rule : rules) record.data.profiles.push_back(profile(rule));
  }

  /// One profile, of the scores that a line gives by name.
  Profile named_profile(const auto& scores) {
    Profile result{.span = reader.span(scores.front()).through(reader.span(scores.back()))};
    for (auto* score : scores) result.named.push_back(builder.named_score(reader.span(score)));
    return result;
  }

  Hyper hyper(typename Parser::HyperContext* rule) {
    return {builder.frames(reader.span(rule->first), reader.span(rule->last)),
            text(rule->message()).value,
            builder.template number<std::uint16_t>(reader.span(rule->clicks()), "the number of clicks"),
            reader.span(rule->clicks()),
            reader.span(rule->message()),
            reader.span(rule->first).through(reader.span(rule->last))};
  }

  void add_track_line(typename Parser::LineContext* line) {
    auto* segment = line->segment();
    if (auto* track = line->track()) {
      const auto from = track->tag() == nullptr ? std::nullopt : std::optional(tag_at(reader.span(track->tag())));
      builder.begin_track(reader.span(track->TRACK()), from);
      segment = track->segment();
    }
    if (segment == nullptr) return;
    Segment result{.frames = builder.frames(reader.span(segment->first), reader.span(segment->last)),
                   .voice = text(segment->voice()),
                   .subtitle = text(segment->subtitle()),
                   .span = reader.span(segment->first).through(reader.span(segment->last))};
    if (segment->named() != nullptr) result.profile = named_profile(segment->named()->SCORE());
    if (segment->profile() != nullptr) {
      result.profile = profile(segment->profile());
      result.points = builder.template number<std::int16_t>(reader.span(segment->points()), "the points");
    }
    builder.add_segment(reader.span(segment), std::move(result));
  }

  /// False for a line that is none of `VIDEO`, `CHOICES`, `ENDING`, `TITLE` and `INCLUDE`.
  bool add_presentation(typename Parser::LineContext* line) {
    const Span keyword = reader.span(line->start);
    if (auto* heading = line->heading()) {
      if (heading->TITLE() != nullptr) builder.add_title(text(heading->STRING()));
      return true;
    }
    auto* rule = line->presentation();
    if (rule == nullptr) return false;
    if (rule->VIDEO() != nullptr) builder.add_clip(keyword, text(rule->fileName()));
    if (rule->CHOICES() != nullptr) builder.add_choices(keyword, {text(rule->label(0)), text(rule->label(1))});
    if (rule->ENDING() != nullptr)
      builder.add_ending(keyword, rule->STRING() != nullptr ? text(rule->STRING()) : Text{"", keyword});
    return true;
  }

  /// `has_profile` is for a line of a switch or a burn.
  void skip(typename Parser::LineContext* line, bool has_profile = false) {
    const bool has_scores =
        has_profile || line->segment() != nullptr || (line->track() != nullptr && line->track()->segment() != nullptr);
    if (has_scores) builder.advise_on_scores(reader.span(line->start));
    builder.skip_line(line->record() != nullptr || line->start->getType() == Parser::WORD);
  }

 private:
  antlr::Grammar grammar_;

 protected:
  antlr::Reader<Lexer, Parser> reader;
  RecordBuilder builder;
};

class AxiConverter : LineConverter<grammar::AxiLexer, AxiParser> {
 public:
  AxiConverter(const SourceFile& file, ParseContext& context, double fps)
      : LineConverter(file, context, fps, "a record such as `SHOT U5`, `TRACK` or a line of numbers") {}

  Records convert() {
    reader.for_each(&AxiParser::line, [this](AxiParser::LineContext* line) {
      if (antlr::is_broken(line)) return skip(line);
      if (line->record() != nullptr) return begin(line->record());
      if (add_presentation(line)) return;
      add_track_line(line);
      if (line->profile(0) == nullptr && line->named() == nullptr) return;
      const Span first = line->named() != nullptr ? reader.span(line->named()) : reader.span(line->profile(0));
      Record* record = builder.owner(first);
      if (record == nullptr) return;
      if (record->kind == Kind::burn || record->kind == Kind::switch_) return add_all_profiles(*record, line);
      builder.misplaced(first, "only a `BURN` or a `SWITCH` has profiles");
    });
    return builder.finish();
  }

 private:
  void add_all_profiles(Record& record, auto* rule) {
    add_profiles(record, rule->profile());
    if (rule->named() != nullptr) record.data.profiles.push_back(named_profile(rule->named()->SCORE()));
  }

  void begin(AxiParser::RecordContext* rule) {
    Record& record = builder.begin_record(reader.span(rule->name));
    record.kind = find_part_type(upper_case(reader.span(rule->kind).text()))->kind;
    add_all_profiles(record, rule);
    if (rule->hyper() != nullptr) record.data.hyper = hyper(rule->hyper());
    if (rule->count != nullptr) record.count = tag_at(reader.span(rule->count));
    if (rule->disk != nullptr) record.data.disk = builder.number<std::uint16_t>(reader.span(rule->disk), "a disk");
  }
};

class MlfConverter : LineConverter<grammar::MlfLexer, MlfParser> {
 public:
  MlfConverter(const SourceFile& file, ParseContext& context, double fps)
      : LineConverter(file, context, fps, "a keyword such as `FILM`, `CONTROL`, `TYPE`, `LINK` or `TRACK`") {}

  Records convert() {
    reader.for_each(&MlfParser::line, [this](MlfParser::LineContext* line) {
      if (antlr::is_broken(line)) return skip(line, line->data() != nullptr && builder.wants_profiles());
      if (add_presentation(line)) return;
      if (line->record() != nullptr) {
        builder.begin_record(reader.span(line->record()->tag())).has_kind = false;
        is_film_ = line->record()->film != nullptr;
      } else if (line->track() != nullptr || line->segment() != nullptr) {
        add_track_line(line);
      } else if (line->start->getType() != MlfParser::NEWLINE) {
        if (Record* record = builder.owner(reader.span(line->start))) add_line(*record, line);
      }
    });
    return builder.finish();
  }

 private:
  void add_line(Record& record, MlfParser::LineContext* line) {
    const Span keyword = reader.span(line->start);
    if (auto* links = line->links()) return add_tags(record.links, links->tag());
    if (auto* backlinks = line->backlinks()) {
      return add_tags(record.backlinks ? *record.backlinks : record.backlinks.emplace(), backlinks->tag());
    }
    if (line->type() != nullptr && record.has_kind)
      return builder.misplaced(keyword, "this record already has a `TYPE`");
    if (line->type() != nullptr) return choose_kind(record, reader.span(line->type()->stop), &KindInfo::type);
    if (!record.has_kind) return builder.misplaced(keyword, "a record's `TYPE` comes before its rule and data");
    if (line->data() != nullptr) return add_data(record, line->data());
    if (!is_film_) return builder.misplaced(keyword, "only a `FILM` has a `RULE`");
    choose_kind(record, reader.span(line->filmRule()->stop), &KindInfo::rule);
  }

  void add_tags(std::vector<Tag>& tags, const std::vector<MlfParser::TagContext*>& rules) {
    for (auto* rule : rules) {
      const Span span = reader.span(rule);
      tags.push_back(same_ignoring_case(span.text(), not_connected) ? Tag{"", span} : tag_at(span));
    }
  }

  /// Narrows the record's kind by the word of its TYPE or RULE line.
  void choose_kind(Record& record, Span word, std::string_view KindInfo::* column) {
    std::vector<std::string> choices;
    for (const KindInfo& kind : all_kinds()) {
      if (kind.is_film() != is_film_ || (record.has_kind && kind.type != info(record.kind).type)) continue;
      if (same_ignoring_case(kind.*column, word.text())) {
        record.kind = kind.kind;
        record.has_kind = true;
        return;
      }
      if (std::ranges::count(choices, kind.*column) == 0) choices.emplace_back(kind.*column);
    }
    const std::string what = record.has_kind ? formatted("the rule of a {}", info(record.kind).type)
                                             : formatted("the type of a {}", is_film_ ? "FILM" : "CONTROL");
    builder.diagnostics()
        .report(codes::film::wrong_kind, word, "{} is {}, not `{}`", what, listed(choices, "or"), excerpt(word.text()))
        .suggest(choices);
    record.is_damaged = true;
  }

  void add_data(Record& record, MlfParser::DataContext* rule) {
    const Span span = reader.span(rule);
    const Kind kind = record.kind;
    if (record.data.hyper || record.data.disk || record.count)
      return builder.misplaced(span, "this record already has its `DATA`");
    const bool has_profiles = kind == Kind::burn || kind == Kind::switch_;
    if (has_profiles && rule->profile(0) != nullptr) {
      add_profiles(record, rule->profile());
    } else if (has_profiles && rule->SCORE(0) != nullptr) {
      record.data.profiles.push_back(named_profile(rule->SCORE()));
    } else if (has_profiles && rule->tag() != nullptr && rule->tag()->start->getType() == MlfParser::SCORE) {
      record.data.profiles.push_back(named_profile(std::array{rule->tag()}));
    } else if (kind == Kind::hyper && rule->hyper() != nullptr) {
      record.data.hyper = hyper(rule->hyper());
    } else if (kind == Kind::change_disk && rule->tag() != nullptr) {
      record.data.disk = builder.number<std::uint16_t>(reader.span(rule->tag()), "a disk");
    } else if (kind == Kind::relay && rule->tag() != nullptr) {
      record.count = tag_at(reader.span(rule->tag()));
    } else {
      const bool lacks_rule = kind == Kind::shot && rule->hyper() != nullptr;
      builder.misplaced(span, lacks_rule ? "a hyper's `DATA` needs `RULE HYPER` above it"
                                         : formatted("a {} takes no such `DATA`", info(kind).noun));
    }
  }

  bool is_film_ = false;
};

}  // namespace

Records parse_axi(const SourceFile& file, ParseContext& context, double fps) {
  return AxiConverter(file, context, fps).convert();
}

Records parse_mlf(const SourceFile& file, ParseContext& context, double fps) {
  return MlfConverter(file, context, fps).convert();
}

std::vector<Text> includes_in(const SourceFile& file) {
  constexpr std::string_view keyword = "INCLUDE";
  std::vector<Text> names;
  for (std::uint32_t number = 1; number <= file.line_count(); ++number) {
    if (!same_ignoring_case(trimmed(file.line(number).text()).substr(0, keyword.size()), keyword)) continue;
    const Tokens tokens = antlr::lex<grammar::MlfLexer>(file.line(number));
    if (tokens.size() < 2 || tokens[0].kind != Token::Kind::keyword) continue;
    if (std::optional<std::string> name = text_of(tokens[1])) names.push_back({std::move(*name), tokens[1].span});
  }
  return names;
}

Tokens lex_axi(const SourceFile& file) { return antlr::lex<grammar::AxiLexer>(file.whole()); }

Tokens lex_mlf(const SourceFile& file) { return antlr::lex<grammar::MlfLexer>(file.whole()); }

}  // namespace gfc::film
