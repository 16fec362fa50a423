#include "languages/sba/sentences/sentences.h"

#include "languages/sba/codes.h"
#include "languages/sba/sentences/mistakes.h"

namespace gfc::sba {
namespace {

using enum SmallWord;
using Match = SentenceWords::Match;

/// Each `read_` function gives false after an error.
class SentenceReader {
 public:
  SentenceReader(SentenceWords words, const Contents& contents, Diagnostics& diagnostics)
      : words_(words), known_(words.vocabulary), contents_(contents), diagnostics_(diagnostics) {}

  std::optional<Sentence> read() {
    for (const char* phrase : {"once upon a time", "one day"}) skip(phrase);
    while (is_a(opener, words_[next_]) && !words_.starts_noun(next_)) ++next_;
    if (!read_setting() || !read_noun(known_.characters, sentence_.actor) || !read_setting() || !read_verb())
      return std::nullopt;
    while (next_ < words_.size()) {
      if (!read_complement()) return std::nullopt;
    }
    if (is_passive_ != agent_.has_value()) {
      diagnostics_.report(codes::sba::bad_sentence, words_.span(agent_.value_or(next_)), "{}",
                          is_passive_
                              ? "this does not say who does it; add `by` and a character"
                              : "`by` could say who does it, or where; add `was` before the verb, or write `next to`");
      return std::nullopt;
    }
    if (is_passive_) std::swap(sentence_.actor, sentence_.patient);
    return sentence_;
  }

 private:
  bool skip(std::string_view phrase) {
    std::string seen(words_[next_]);
    std::size_t end = next_ + 1;
    while (seen.size() < phrase.size() && end < words_.size()) seen.append(" ").append(words_[end++]);
    if (seen == phrase) next_ = end;
    return seen == phrase;
  }

  bool take(const std::optional<Match>& found, std::string& name) {
    if (!found) return false;
    name = found->name;
    next_ = found->end;
    return true;
  }

  bool refuse(std::size_t index, Lexicons expected) {
    report_misfit({words_, index, std::move(expected), sentence_}, contents_, diagnostics_);
    return false;
  }

  bool read_noun(const Lexicon& lexicon, std::string& name) {
    return take(words_.noun(lexicon, next_), name) || refuse(words_.after_article(next_), {&lexicon});
  }

  /// `in the forest`, if it comes before the verb.
  bool read_setting() {
    const std::size_t noun = words_.after_prepositions(next_);
    if (noun == next_ || !sentence_.background.empty() || words_.match(known_.verbs, next_)) return true;
    next_ = noun;
    return read_noun(known_.backgrounds, sentence_.background);
  }

  bool read_verb() {
    const auto is_helper = [&](std::size_t i) { return is_a(auxiliary, words_[i]) || is_a(form_of_be, words_[i]); };
    const auto starts_verb = [&](std::size_t i) { return words_.match(known_.verbs, i).has_value(); };
    bool follows_be = false;
    // `did` may also be a verb of the dictionary.
    while (is_helper(next_) && (!starts_verb(next_) || is_helper(next_ + 1) || starts_verb(next_ + 1))) {
      follows_be = is_a(form_of_be, words_[next_++]);
      if (follows_be && !words_.starts_noun(next_ + 2) && skip("going to")) follows_be = false;
    }
    const std::size_t start = next_;
    is_passive_ = follows_be && !words_[start].ends_with("ing");
    if (!take_split_verb() && !take(words_.match(known_.verbs, start), sentence_.action))
      return refuse(start, {&known_.verbs});
    verb_end_ = next_;
    return true;
  }

  /// `woke the dog up`.
  bool take_split_verb() {
    const auto patient = words_.noun(known_.characters, next_ + 1);
    if (!patient || words_.starts_noun(patient->end + 1)) return false;
    const auto verb = known_.verbs.names.find(formatted("{} {}", words_[next_], words_[patient->end]));
    if (verb == known_.verbs.names.end()) return false;
    sentence_.patient = patient->name;
    return take(Match{verb->second, patient->end + 1}, sentence_.action);
  }

  /// `the broccoli`, `with the cat`, `in the forest`, or just `away`.
  bool read_complement() {
    next_ = words_.after_prepositions(next_);
    const std::string_view before = words_[next_ - 1];
    if (next_ == words_.size() && is_a(particle, before)) return true;
    // The verb's own last word, as in `jumped on`, leads to a background only where no character fits.
    const bool is_own = next_ == verb_end_;
    const bool can_be_place = is_a(preposition, before) && sentence_.background.empty();
    const bool can_be_patient = sentence_.patient.empty() && (is_own || !is_a(inward, before));
    const auto character = can_be_patient ? words_.noun(known_.characters, next_) : std::nullopt;
    const auto place = can_be_place ? words_.noun(known_.backgrounds, next_) : std::nullopt;
    const bool is_agent = before == "by" && !is_own;
    if (place && character && place->end == character->end) {
      if (is_a(locative, before) && !is_own && place->end == words_.size() && !(is_agent && is_passive_))
        return take(place, sentence_.background);
    } else if (place && (!character || place->end > character->end)) {
      return take(place, sentence_.background);
    }
    if (character && is_agent) agent_ = next_ - 1;
    if (take(character, sentence_.patient)) return true;

    Lexicons expected;
    if (can_be_patient) expected.push_back(&known_.characters);
    if (can_be_place) expected.push_back(&known_.backgrounds);
    return refuse(words_.after_article(next_), expected);
  }

  SentenceWords words_;
  const Vocabulary& known_;
  const Contents& contents_;
  Diagnostics& diagnostics_;
  std::size_t next_ = 0;
  std::size_t verb_end_ = 0;
  Sentence sentence_;
  bool is_passive_ = false;
  /// The index of the `by` that came before the second character.
  std::optional<std::size_t> agent_;
};

}  // namespace

std::vector<Sentence> read_sentences(const SourceFile& story, const Contents& contents, Diagnostics& diagnostics) {
  const Vocabulary vocabulary(contents);
  const std::vector<std::vector<Word>> all_words = split_story(story);
  if (all_words.empty()) diagnostics.report(codes::sba::bad_sentence, story.line(1), "there is no sentence here");
  std::vector<Sentence> sentences;
  for (const std::vector<Word>& words : all_words) {
    std::optional<Sentence> sentence = SentenceReader({words, vocabulary}, contents, diagnostics).read();
    if (!sentence) continue;
    sentence->span = words.front().span.through(words.back().span);
    sentences.push_back(std::move(*sentence));
  }
  return sentences;
}

}  // namespace gfc::sba
