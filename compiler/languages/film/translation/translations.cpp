#include "languages/film/translation/translations.h"

#include "languages/film/codes.h"
#include "languages/film/settings.h"
#include "languages/film/texts.h"
#include "languages/film/translation/po_file.h"
#include "support/text.h"

namespace gfc::film {
namespace {

/// A translation that has just been begun lacks every line.
constexpr std::size_t most_untranslated_shown = 20;

class TranslationMatcher {
 public:
  TranslationMatcher(const SourceFile& file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics), name_(excerpt(file.path().filename().string())) {}

  void match(const std::vector<Phrase>& phrases, Translation& translation) {
    const std::size_t errors_before = diagnostics_.error_count();
    const std::vector<PoEntry> entries = read_po(file_, diagnostics_);
    if (diagnostics_.error_count() != errors_before) return;
    for (const PoEntry& entry : entries) add(entry);
    std::vector<const Phrase*> untranslated;
    for (const Phrase& phrase : phrases) {
      const PoEntry* entry = entry_for(phrase);
      if (entry != nullptr && entry->needs_review() && !entry->translation.empty()) {
        diagnostics_
            .report(codes::film::outdated_translation, entry->original.span,
                    "this translation is marked `fuzzy`, so the film shows the original; check it against the line as "
                    "it now stands, and remove the mark")
            .relate(phrase.text.span, "the line is here");
      } else if (entry == nullptr || entry->translation.empty()) {
        untranslated.push_back(&phrase);
      } else {
        translation.texts[{phrase.tag, phrase.text.value}] = entry->translation;
      }
    }
    report_untranslated(untranslated);
    report_unused(entries, phrases);
  }

 private:
  void add(const PoEntry& entry) {
    const auto [first, is_new] = by_text_[entry.original.value].emplace(upper_case(entry.context), &entry);
    if (is_new) return;
    diagnostics_.report(codes::film::syntax, entry.original.span, "this line already has an entry")
        .relate(first->second->original.span, "it is here");
  }

  /// A line that has moved to another film, or whose film has been renamed, keeps its translation.
  const PoEntry* entry_for(const Phrase& phrase) const {
    const auto same_text = by_text_.find(phrase.text.value);
    if (same_text == by_text_.end()) return nullptr;
    const std::map<std::string, const PoEntry*>& by_tag = same_text->second;
    if (const auto own = by_tag.find(phrase.tag); own != by_tag.end()) return own->second;
    for (const auto& [tag, entry] : by_tag) {
      if (!entry->needs_review() && !entry->translation.empty()) return entry;
    }
    return nullptr;
  }

  void report_untranslated(const std::vector<const Phrase*>& phrases) {
    const std::size_t shown = std::min(phrases.size(), most_untranslated_shown);
    for (const Phrase* phrase : std::span(phrases).first(shown)) {
      diagnostics_.report(codes::film::untranslated, phrase->text.span, "`{}` has no translation of `{}`", name_,
                          excerpt(phrase->text.value));
    }
    if (shown < phrases.size())
      diagnostics_.last().message += formatted(", nor of {}", counted(phrases.size() - shown, "later line"));
  }

  void report_unused(const std::vector<PoEntry>& entries, const std::vector<Phrase>& phrases) {
    std::set<std::string_view> texts;
    for (const Phrase& phrase : phrases) texts.insert(phrase.text.value);
    for (const PoEntry& entry : entries) {
      if (texts.contains(entry.original.value)) continue;
      diagnostics_.report(codes::film::outdated_translation, entry.original.span,
                          "the film no longer has the line `{}`; bring this file up to date with `gfc strings` and "
                          "`msgmerge`",
                          excerpt(entry.original.value));
    }
  }

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  std::string name_;
  /// By the original text, and then by tag.
  std::map<std::string, std::map<std::string, const PoEntry*>> by_text_;
};

void find_dubbing(const Film& film, MediaFinder& media, Translation& translation) {
  for (const Component& component : film.components) {
    for_each_written_segment(component, [&](const Segment& segment) {
      if (!segment.voice_path) return;
      if (auto path = media.find_dubbing(segment, translation.language))
        translation.voices.emplace(*segment.voice_path, std::move(*path));
    });
  }
}

/// Null after a diagnostic.
const SourceFile* read_translation_file(const Path& path, const SourceFile& film, const AllowedPaths& bounds,
                                        Context& context) {
  const std::string name = excerpt(path.filename().string());
  if (!bounds.hold(path)) {
    context.diagnostics.report(codes::outside_project, film.whole().at_start(), "the translation `{}` {}", name,
                               bounds.objection(assets_setting.name));
    return nullptr;
  }
  const SourceFile* file = context.files.source(path);
  if (file != nullptr) return require_text(*file, context.diagnostics) ? file : nullptr;
  context.diagnostics.report(codes::source_too_large, film.whole().at_start(),
                             "`{}` is larger than the limit for a source", name);
  return nullptr;
}

}  // namespace

std::vector<Translation> read_translations(const SourceFile& source, const Film& film, MediaFinder& media,
                                           Context& context) {
  std::vector<Translation> translations;
  std::optional<std::vector<Phrase>> phrases;
  const Path folder = source.path().parent_path();
  const std::string stem = source.path().stem().string();
  for (const Folder::Entry& entry : context.files.folder(folder).starting_with(stem + '.')) {
    const Path name = Path(entry.name).stem();
    const std::string language = name.has_extension() ? name.extension().string().substr(1) : "";
    if (entry.is_folder || extension_of(entry.name) != translation_extension || !is_language_code(language) ||
        Folder::key_of(name.stem().string()) != Folder::key_of(stem))
      continue;
    const SourceFile* file = read_translation_file(folder / entry.name, source, media.bounds(), context);
    if (file == nullptr) continue;
    if (!phrases) phrases = phrases_of(film);
    Translation& translation = translations.emplace_back(Translation{language});
    TranslationMatcher(*file, context.diagnostics).match(*phrases, translation);
    find_dubbing(film, media, translation);
  }
  return translations;
}

}  // namespace gfc::film
