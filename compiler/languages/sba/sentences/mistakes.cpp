#include "languages/sba/sentences/mistakes.h"

#include "languages/sba/codes.h"
#include "support/limits.h"
#include "support/text.h"

namespace gfc::sba {
namespace {

using enum SmallWord;

class Refusal {
 public:
  explicit Refusal(const Misfit& misfit)
      : words_(misfit.words), index_(misfit.index), expected_(misfit.expected), so_far_(misfit.so_far) {
    std::vector<std::string> kinds;
    kinds.reserve(expected_.size());
    for (const Lexicon* lexicon : expected_) kinds.emplace_back(lexicon->kind);
    wanted_ = kinds.empty() ? "noun" : listed(kinds, "or");
  }

  void report(const Contents& contents, Diagnostics& diagnostics) const {
    const std::string_view word = words_[index_];
    const Span span = words_.span(index_);
    const std::string written = excerpt(span.text());
    const std::string_view advice = is_a(negation, word)      ? "a sentence can only say what happens"
                                    : is_a(pronoun, word)     ? "name the character again"
                                    : is_a(conjunction, word) ? "start another sentence"
                                                              : "";
    if (!advice.empty()) {
      diagnostics.report(codes::unsupported, span, "gfc cannot animate `{}`; {}", written, advice);
    } else if (index_ >= words_.size()) {
      diagnostics.report(codes::sba::bad_sentence, span, "the sentence ends here, where it needs a {}", wanted_);
    } else if (const Lexicon* other = lexicon_of_word()) {
      diagnostics.report(codes::sba::bad_sentence, span, "`{}` is a {}, but {}", written, other->kind,
                         misplaced(*other));
    } else if (is_a(preposition, word) || is_a(article, word)) {
      diagnostics.report(codes::sba::bad_sentence, span, "a {} is due here, and not `{}`", wanted_, written);
    } else {
      report_unknown(contents, diagnostics);
    }
  }

 private:
  const Lexicon* lexicon_of_word() const {
    const Vocabulary& known = words_.vocabulary;
    for (const Lexicon* lexicon : {&known.characters, &known.verbs, &known.backgrounds}) {
      if (words_.match(*lexicon, index_)) return lexicon;
    }
    return nullptr;
  }

  std::string misplaced(const Lexicon& found) const {
    const Vocabulary& known = words_.vocabulary;
    const bool is_character = &found == &known.characters;
    if (so_far_.action.empty() || (is_character && so_far_.patient.empty()))
      return formatted("a {} is due here", wanted_);
    if (is_character) return "the sentence has two already";
    if (&found == &known.backgrounds && so_far_.background.empty()) return "it needs a word such as `in` before it";
    return "the sentence has one already";
  }

  void report_unknown(const Contents& contents, Diagnostics& diagnostics) const {
    const std::string word(words_[index_]);
    const Span span = words_.span(index_);
    Diagnostic& diagnostic = diagnostics.report(codes::sba::unknown_word, span, "the dictionary has no {} `{}`",
                                                wanted_, excerpt(span.text()));
    if (diagnostics.count() > limits::errors_shown_per_file) return;
    std::vector<std::string> names = nearest_names(word, expected_);
    for (std::string& name : names) name = formatted("`{}`", excerpt(name));
    if (!names.empty())
      diagnostic.message += formatted("; the nearest {} {}", names.size() == 1 ? "is" : "are", listed(names, "and"));
    if (contents.images.find(word + " body") != nullptr)
      diagnostic.message +=
          formatted(". It has images, so add `{}/{}{}`", metadata_folder, excerpt(word), metadata_extension);

    std::vector<std::string> forms;
    bool describes_the_next = false;
    for (const Lexicon* lexicon : expected_) {
      for (const auto& [form, name] : lexicon->names) forms.push_back(form);
      const bool may_describe = lexicon != &words_.vocabulary.verbs || word.ends_with("ly");
      describes_the_next = describes_the_next || (may_describe && words_.match(*lexicon, index_ + 1));
    }
    if (describes_the_next) {
      diagnostic.fix("leave it out", span.through(words_.span(index_ + 1).at_start()), "");
    } else if (const auto meant = nearest(word, forms); meant && words_[index_ + 1] != "to") {
      diagnostic.fix(formatted("write `{}`", *meant), span, *meant);
    }
  }

  const SentenceWords& words_;
  std::size_t index_;
  Lexicons expected_;
  const Sentence& so_far_;
  std::string wanted_;
};

}  // namespace

void report_misfit(const Misfit& misfit, const Contents& contents, Diagnostics& diagnostics) {
  Refusal(misfit).report(contents, diagnostics);
}

}  // namespace gfc::sba
