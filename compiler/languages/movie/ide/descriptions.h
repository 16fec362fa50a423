#pragma once

#include <span>

#include "core/index.h"
#include "languages/movie/syntax/syntax.h"
#include "languages/movie/vocabulary.h"

/// What an editor says of a movie's words.
namespace gfc::movie {

struct Keyword {
  std::string_view name;
  bool is_in_stream;
  std::string_view usage;
  std::string_view documentation;
  std::string_view snippet;
};

std::span<const Keyword> keywords();

Symbol describe(const Keyword& keyword);
Symbol describe(const syntax::Stream& stream);
Symbol describe_parameter(std::string_view name);

/// `keyword` is the one that it follows.
template <typename Meaning>
Symbol describe(const Word<Meaning>& word, std::string_view keyword) {
  return {std::string(word.name), SymbolKind::choice, std::string(keyword).append(" ").append(word.name),
          std::string(word.documentation)};
}

/// The word of the stream's first setting of that kind, or nothing.
std::string_view setting_of(const syntax::Stream& stream, syntax::Setting::Kind kind);

}  // namespace gfc::movie
