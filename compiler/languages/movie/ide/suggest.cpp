#include <algorithm>
#include <ranges>
#include <set>

#include "languages/movie/check/parameters.h"
#include "languages/movie/ide/descriptions.h"
#include "languages/movie/ide/ide.h"
#include "languages/movie/syntax/parse.h"
#include "support/format.h"
#include "support/text.h"

namespace gfc::movie {
namespace {

using Kind = syntax::Setting::Kind;

/// Whether a `stream` or a `time` starts an item, which then also ends any block that was left open.
bool starts_item(TokenRun rest) {
  if (rest.size() < 3 || !rest[2].is("{")) return false;
  return (rest[0].is("stream") && rest[1].is_name()) ||
         (rest[0].is("time") && rest[1].kind == Token::Kind::number && rest[0].span.start().column == 1);
}

/// The tokens of the file and of each open block in turn, without those of the blocks that have been closed.
std::vector<Tokens> levels_at(TokenRun before) {
  std::vector<Tokens> levels(1);
  for (TokenRun rest = before; !rest.empty(); rest = rest.subspan(1)) {
    if (starts_item(rest)) levels.resize(1);
    if (rest.front().is("{")) {
      levels.emplace_back();
      continue;
    }
    if (rest.front().is("}") && levels.size() > 1) levels.pop_back();
    levels.back().push_back(rest.front());
  }
  return levels;
}

const Token* last_name(const Tokens& level) {
  const auto found = std::ranges::find_if(std::views::reverse(level), &Token::is_name);
  return found == level.rend() ? nullptr : &*found;
}

class Suggester {
 public:
  Suggester(const Cursor& cursor, Suggestions& suggestions)
      : cursor_(cursor), levels_(levels_at(cursor.before)), out_(suggestions) {
    for (const Token& token : levels_.back()) given_.insert(token.text());
  }

  void suggest() {
    const Tokens& top = levels_.front();
    if (levels_.size() == 1) {
      const bool awaits_block = top.size() > 1 && (top[top.size() - 2].is("time") || top[top.size() - 2].is("stream"));
      if (top.empty() || (top.back().kind != Token::Kind::keyword && !awaits_block)) offer_keywords(false);
      return;
    }
    if (top.size() < 2 || levels_.size() > 3) return;
    const bool is_in_stream = top[top.size() - 2].is("stream");
    ParseContext quiet;
    streams_ = parse(cursor_.file(), quiet).streams;
    if (levels_.size() == 3) return offer_parameters(is_in_stream);
    is_in_stream ? suggest_in_stream(top.back().text()) : suggest_in_time();
  }

 private:
  const syntax::Stream* stream_named(std::string_view id) const {
    const auto found = std::ranges::find(streams_, id, [](const syntax::Stream& each) { return each.id.text(); });
    return found == streams_.end() ? nullptr : &*found;
  }

  static const Word<Type>* type_of(const syntax::Stream* stream) {
    return stream != nullptr ? find_named(types, setting_of(*stream, Kind::type)) : nullptr;
  }

  bool has_room() const { return cursor_.has_room("}"); }

  void offer_keywords(bool is_in_stream) {
    for (const Keyword& keyword : keywords()) {
      const bool can_repeat = keyword.name == "time" || keyword.name == "stream" || keyword.name == "watcher";
      if (keyword.is_in_stream == is_in_stream && (can_repeat || !given_.contains(keyword.name)))
        out_.offer(describe(keyword), has_room() ? std::string(keyword.snippet) : "");
    }
  }

  void offer_words(const auto& table, const Word<Type>* type) {
    for (const auto& word : table) {
      if (type == nullptr || word.fits.at(static_cast<std::size_t>(type->meaning)))
        out_.offer(describe(word, levels_.back().back().text()));
    }
  }

  void suggest_in_stream(std::string_view id) {
    const Tokens& block = levels_.back();
    if (block.empty() || block.back().kind != Token::Kind::keyword) return offer_keywords(true);
    if (block.back().is("type")) return offer_words(types, nullptr);
    // A block that is still open at the end of the file does not parse.
    const auto keyword = std::ranges::find(block, "type", &Token::text);
    const Word<Type>* type = keyword != block.end() ? find_named(types, keyword[1].text()) : type_of(stream_named(id));
    if (block.back().is("interpolator")) offer_words(interpolators, type);
    if (block.back().is("watcher")) offer_words(watchers, type);
  }

  void suggest_in_time() {
    const Tokens& block = levels_.back();
    const bool is_in_value = !block.empty() && (block.back().is_name() || block.back().is("(") || block.back().is(","));
    if (is_in_value || std::ranges::count(block, "(", &Token::text) > std::ranges::count(block, ")", &Token::text))
      return describe_value(block);
    for (const syntax::Stream& stream : streams_) {
      const Word<Type>* type = type_of(&stream);
      if (setting_of(stream, Kind::interpolator) != name_of(Interpolator::command) && given_.contains(stream.id.text()))
        continue;
      const std::string_view value = type == nullptr                 ? "$1"
                                     : type->meaning == Type::vector ? "(${1:0}, ${2:0}, ${3:0})"
                                     : type->meaning == Type::string ? "\"$1\""
                                                                     : "${1:0}";
      out_.offer(describe(stream), has_room() ? formatted("{} {}", snippet_text(stream.id.text()), value) : "");
    }
  }

  void describe_value(const Tokens& block) {
    const Token* id = last_name(block);
    const Word<Type>* type = id != nullptr ? type_of(stream_named(id->text())) : nullptr;
    if (type == nullptr) return;
    Signature& signature =
        out_.signatures.emplace_back(Signature{excerpt(id->text()), std::string(type->documentation)});
    if (type->meaning != Type::vector) return signature.add_parameter(" ", type->name);
    signature.label += ' ';
    signature.add_list("()", {"x", "y", "z"});
    signature.active = std::ranges::count(TokenRun(id, std::to_address(block.end())), ",", &Token::text);
  }

  std::vector<std::string> parameter_names(bool is_in_stream) const {
    const Tokens& outer = levels_[1];
    const Token* owner = last_name(outer);
    if (owner == nullptr) return {};
    if (is_in_stream && outer.size() > 1 && outer[outer.size() - 2].is("watcher")) {
      const auto* watcher = find_named(watchers, owner->text());
      return watcher != nullptr ? watcher_parameter_names(watcher->meaning) : std::vector<std::string>();
    }
    const syntax::Stream* keyed = is_in_stream ? nullptr : stream_named(owner->text());
    const auto* curve =
        find_named(interpolators, keyed != nullptr ? setting_of(*keyed, Kind::interpolator) : owner->text());
    if (curve == nullptr) return {};
    return is_in_stream ? stream_parameter_names(curve->meaning) : key_parameter_names(curve->meaning);
  }

  void offer_parameters(bool is_in_stream) {
    const Tokens& block = levels_.back();
    if (!block.empty() && block.back().is_name()) return;
    for (const std::string& name : parameter_names(is_in_stream)) {
      if (!given_.contains(name))
        out_.offer(describe_parameter(name), has_room() ? name + " " + placeholder(1, name == "cut" ? "1" : "0") : "");
    }
  }

  const Cursor& cursor_;
  std::vector<Tokens> levels_;
  /// The words of the innermost.
  std::set<std::string_view> given_;
  std::vector<syntax::Stream> streams_;
  Suggestions& out_;
};

}  // namespace

void suggest(const Cursor& cursor, Suggestions& suggestions) {
  if (!cursor.is_in_string) Suggester(cursor, suggestions).suggest();
}

}  // namespace gfc::movie
