#include "languages/film/texts.h"
#include "languages/film/translation/po_file.h"
#include "support/text.h"

namespace gfc::film {
namespace {

std::string po_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') literal += '\\';
    literal += c >= 0 && c < ' ' ? formatted("\\{:03o}", static_cast<int>(c)) : std::string(1, c);
  }
  return literal + '"';
}

std::string header_for(const Film& film) {
  std::string text = "msgid \"\"\nmsgstr \"\"\n";
  // These are the fields that `msgfmt --check` asks for. A translator's editor fills in those that are empty.
  for (const std::string& field :
       {"Project-Id-Version: " + printable(film.name), std::string("PO-Revision-Date: "),
        std::string("Last-Translator: "), std::string("Language-Team: "), std::string("Language: "),
        std::string("MIME-Version: 1.0"), std::string("Content-Type: text/plain; charset=UTF-8"),
        std::string("Content-Transfer-Encoding: 8bit"), "X-Source-Language: " + film.language}) {
    const std::string literal = po_string(field);
    text += literal.substr(0, literal.size() - 1) + "\\n\"\n";
  }
  return text;
}

}  // namespace

std::string write_po_template(const Film& film, const Path& folder) {
  // gettext refuses two entries with the same context and text, so those become one with the comments of both.
  struct Entry {
    std::string purposes;
    std::string places;
    const Phrase* phrase;
  };
  const std::vector<Phrase> phrases = phrases_of(film);
  std::vector<Entry> entries;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> indices;
  for (const Phrase& phrase : phrases) {
    const auto [found, is_new] = indices.try_emplace({phrase.tag, phrase.text.value}, entries.size());
    Entry& entry = is_new ? entries.emplace_back(Entry{.phrase = &phrase}) : entries[found->second];
    const Span span = phrase.text.span;
    entry.purposes += formatted("#. {}\n", phrase.purpose);
    entry.places += formatted("#: {}:{}\n", printable(span.file->path().lexically_relative(folder).generic_string()),
                              span.start().line);
  }
  std::string text = header_for(film);
  for (const auto& [purposes, places, phrase] : entries) {
    text += formatted("\n{}{}{}msgid {}\nmsgstr \"\"\n", purposes, places,
                      phrase->tag.empty() ? "" : formatted("msgctxt {}\n", po_string(phrase->tag)),
                      po_string(phrase->text.value));
  }
  return text;
}

}  // namespace gfc::film
