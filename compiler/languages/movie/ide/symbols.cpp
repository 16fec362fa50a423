#include <algorithm>
#include <unordered_map>

#include "core/brackets.h"
#include "languages/movie/check/parameters.h"
#include "languages/movie/ide/descriptions.h"
#include "languages/movie/ide/ide.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::movie {
namespace {

using Kind = syntax::Setting::Kind;

class Indexer {
 public:
  Indexer(TokenRun tokens, Index& index) : tokens_(tokens), brackets_(tokens), index_(index) {}

  void add(const syntax::Stream& stream) {
    const auto [known, is_new] = streams_.try_emplace(stream.id.text());
    if (is_new) {
      known->second = index_.declare(describe(stream));
    } else {
      index_.add(stream.id, Occurrence::Role::declaration, known->second);
    }
    const Span keyword = keyword_before(stream.id);
    use_keyword(keyword);
    index_.outline({stream.id, keyword.through(brackets_.through_block(stream.id)), std::string(stream.id.text()),
                    SymbolKind::variable,
                    formatted("{} {}", setting_of(stream, Kind::interpolator), setting_of(stream, Kind::type))});
    for (const syntax::Setting& setting : stream.settings) {
      use_keyword(setting.keyword);
      if (setting.kind == Kind::type) use_word(types, setting);
      if (setting.kind == Kind::interpolator) use_word(interpolators, setting);
      if (setting.kind == Kind::watcher) use_word(watchers, setting);
      add(setting.parameters);
    }
  }

  void add(const syntax::Key& key) {
    if (const auto stream = streams_.find(key.stream.text()); stream != streams_.end())
      index_.use(key.stream, stream->second);
    add(key.parameters);
  }

  void add_time(Span head, double fps) {
    const Span keyword = token_at(head.begin)->span, seconds = token_at(head.end)[-1].span;
    use_keyword(keyword);
    index_.outline({head, brackets_.through_block(head), formatted("time {}", seconds.text()), SymbolKind::section});
    if (const auto time = parse_number(seconds.text()))
      index_.annotate(seconds, formatted("Frame {:g}, at {:g} frames a second.", *time * fps, fps));
  }

  void use_keyword(Span span) {
    const Keyword* keyword = find_named(keywords(), span.text());
    index_.use_built_in(span, keyword, [&] { return describe(*keyword); });
  }

 private:
  TokenRun::iterator token_at(std::uint32_t offset) const {
    return std::ranges::lower_bound(tokens_, offset, {}, [](const Token& token) { return token.span.begin; });
  }

  Span keyword_before(Span name) const {
    auto token = token_at(name.begin) - 1;
    while (token->kind == Token::Kind::comment) --token;
    return token->span;
  }

  void use_word(const auto& table, const syntax::Setting& setting) {
    if (const auto* word = find_named(table, setting.word.text()))
      index_.use_built_in(setting.word, word, [&] { return describe(*word, setting.keyword.text()); });
  }

  void add(const Parameters& parameters) {
    for (const syntax::Parameter& parameter : parameters) {
      const auto [known, is_new] = parameters_.try_emplace(parameter.name.text());
      if (is_new && !parameter_documentation(known->first).empty())
        known->second = index_.declare(describe_parameter(known->first));
      if (known->second) index_.use(parameter.name, *known->second);
    }
  }

  TokenRun tokens_;
  Brackets brackets_;
  Index& index_;
  std::unordered_map<std::string_view, SymbolId> streams_;
  std::unordered_map<std::string_view, std::optional<SymbolId>> parameters_;
};

}  // namespace

void index_movie(const syntax::Movie& movie, TokenRun tokens, double fps, Index& index) {
  Indexer indexer(tokens, index);
  for (const syntax::Parameter& option : movie.options) indexer.use_keyword(option.name);
  for (const syntax::Stream& stream : movie.streams) indexer.add(stream);
  for (const Span head : movie.times) indexer.add_time(head, fps);
  for (const syntax::Key& key : movie.keys) indexer.add(key);
}

}  // namespace gfc::movie
