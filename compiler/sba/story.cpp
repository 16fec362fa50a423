#include "sba/story.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "sba/codes.h"
#include "sba/story_words.h"
#include "sba/verbs.h"

namespace gfc::sba {
namespace {

constexpr std::string_view articles = " a an the some this that my your his her its our their ";
constexpr std::string_view openers = " and but so then next later finally suddenly meanwhile now ";
constexpr std::string_view forms_of_be = " am is are was were be been being gets got ";
constexpr std::string_view auxiliaries = " will would can could shall should must do does did has have had ";
/// Only a background follows the first kind. The second also names one where a character has the same name.
constexpr std::string_view inward_prepositions = " in inside within ";
constexpr std::string_view place_prepositions = " at on near by ";
constexpr std::string_view other_prepositions =
    " about above across after against along around away back behind below beside down for from front into next of off"
    " onto out outside over past through to top toward towards under up upon with ";
constexpr std::string_view negations = " not never no didn't didn’t doesn't doesn’t won't won’t cannot ";
constexpr std::string_view pronouns = " i you he she it we they me him her us them himself herself itself ";
constexpr std::string_view conjunctions = " and or but while because ";

constexpr std::size_t nearest_shown = 3;
constexpr std::size_t longest_compared = 64;

bool is_among(std::string_view word, std::string_view list) {
  return word.find(' ') == std::string_view::npos && list.find(formatted(" {} ", word)) != std::string_view::npos;
}

bool is_preposition(std::string_view word) {
  return is_among(word, inward_prepositions) || is_among(word, place_prepositions) ||
         is_among(word, other_prepositions);
}

/// The words of one kind.
struct Lexicon {
  std::string_view kind;
  /// Each way to write one, with the dictionary's name for it.
  std::map<std::string, std::string, std::less<>> names;
  std::size_t longest = 0;

  Lexicon(std::string_view noun, std::map<std::string, std::string, std::less<>> all)
      : kind(noun), names(std::move(all)) {
    for (const auto& [form, name] : names) longest = std::max(longest, form.size());
  }

  static Lexicon of(std::string_view noun, const Shelf& shelf) {
    std::map<std::string, std::string, std::less<>> all;
    for (const auto& [name, path] : shelf.files) all.emplace(name, name);
    return {noun, std::move(all)};
  }
};

struct Vocabulary {
  const Contents& contents;
  Lexicon characters;
  Lexicon verbs;
  Lexicon backgrounds;
};

Vocabulary vocabulary_of(const Contents& contents) {
  std::vector<std::string> verbs;
  for (const auto& [action, variants] : contents.variants) {
    if (contents.script_for(action, Role::actor, 0) != nullptr) verbs.push_back(action);
  }
  return {contents, Lexicon::of("character", contents.characters), Lexicon("verb", forms_of_verbs(verbs)),
          Lexicon::of("background", contents.backgrounds)};
}

/// "; the nearest are `a`, `b` and `c`".
std::string nearest_names(const std::string& word, const std::vector<const Lexicon*>& lexicons) {
  std::map<std::string, std::size_t> distances;
  for (const Lexicon* lexicon : lexicons) {
    for (const auto& [form, name] : lexicon->names) {
      const std::size_t distance = edit_distance(word.substr(0, longest_compared), form);
      std::size_t& least = distances.emplace(name, distance).first->second;
      least = std::min(least, distance);
    }
  }
  if (distances.empty()) return ", or any other";
  std::vector<std::string> names;
  names.reserve(distances.size());
  for (const auto& [name, distance] : distances) names.push_back(name);
  std::ranges::stable_sort(names, {}, [&](const std::string& name) { return distances[name]; });
  // Beside a near miss, the rest are noise.
  const std::size_t least = distances[names.front()];
  std::erase_if(names, [&](const std::string& name) { return distances[name] > 2 * least; });
  names.resize(std::min(names.size(), nearest_shown));
  for (std::string& name : names) name = formatted("`{}`", excerpt(name));
  return formatted("; the nearest {} {}", names.size() == 1 ? "is" : "are", listed(names, "and"));
}

class SentenceReader {
 public:
  SentenceReader(std::span<const Word> words, const Vocabulary& vocabulary, Diagnostics& diagnostics)
      : words_(words), vocabulary_(vocabulary), diagnostics_(diagnostics) {}

  std::optional<Sentence> read() {
    if (!read_opening() || !read_actor() || !read_verb()) return std::nullopt;
    while (next_ < words_.size()) {
      if (!read_complement()) return std::nullopt;
    }
    if (!is_passive_) return sentence_;
    if (!has_agent_) {
      diagnostics_.report(codes::sba::bad_sentence, words_.back().span,
                          "this does not say who does it; add `by` and a character");
      return std::nullopt;
    }
    std::swap(sentence_.actor, sentence_.patient);
    return sentence_;
  }

 private:
  struct Match {
    std::string name;
    /// The index of the word after it.
    std::size_t end;
  };

  std::string_view word_at(std::size_t index) const {
    return index < words_.size() ? std::string_view(words_[index].text) : "";
  }

  /// The longest that starts at this word.
  std::optional<Match> match(const Lexicon& lexicon, std::size_t start) const {
    std::optional<Match> longest;
    std::string phrase;
    for (std::size_t i = start; i < words_.size() && phrase.size() < lexicon.longest; ++i) {
      phrase.append(i == start ? "" : " ").append(words_[i].text);
      if (const auto found = lexicon.names.find(phrase); found != lexicon.names.end()) longest = {found->second, i + 1};
    }
    return longest;
  }

  std::size_t after_article(std::size_t index) const { return index + (is_among(word_at(index), articles) ? 1 : 0); }

  std::optional<Match> match_noun(const Lexicon& lexicon, std::size_t start) const {
    const auto found = match(lexicon, after_article(start));
    return found ? found : match(lexicon, start);
  }

  bool starts_noun(std::size_t index) const {
    return match_noun(vocabulary_.characters, index) || match_noun(vocabulary_.backgrounds, index);
  }

  bool take(const std::optional<Match>& found, std::string& name) {
    if (!found) return false;
    name = found->name;
    next_ = found->end;
    return true;
  }

  /// `Then, in the forest,`.
  bool read_opening() {
    while (is_among(word_at(next_), openers) && !starts_noun(next_)) ++next_;
    if (!is_preposition(word_at(next_)) || starts_noun(next_)) return true;
    while (is_preposition(word_at(next_)) && !starts_noun(next_)) ++next_;
    return take(match_noun(vocabulary_.backgrounds, next_), sentence_.background) ||
           refuse(after_article(next_), {&vocabulary_.backgrounds});
  }

  bool read_actor() {
    return take(match_noun(vocabulary_.characters, next_), sentence_.actor) ||
           refuse(after_article(next_), {&vocabulary_.characters});
  }

  bool read_verb() {
    const auto is_helper = [&](std::size_t index) {
      return is_among(word_at(index), auxiliaries) || is_among(word_at(index), forms_of_be);
    };
    const auto starts_verb = [&](std::size_t index) { return match(vocabulary_.verbs, index).has_value(); };
    bool follows_be = false;
    // `did` may also be a verb of the dictionary.
    for (; is_helper(next_) && (!starts_verb(next_) || is_helper(next_ + 1) || starts_verb(next_ + 1)); ++next_)
      follows_be = is_among(word_at(next_), forms_of_be);
    const std::size_t start = next_;
    if (!take(match(vocabulary_.verbs, start), sentence_.action)) return refuse(start, {&vocabulary_.verbs});
    is_passive_ = follows_be && !word_at(start).ends_with("ing");
    return true;
  }

  /// `the broccoli`, `with the cat`, `in the forest`, or just `away`.
  bool read_complement() {
    while (is_preposition(word_at(next_)) && !starts_noun(next_)) ++next_;
    if (next_ == words_.size()) return true;
    // It may also be the last word of the verb.
    const std::string_view before = word_at(next_ - 1);
    const bool can_be_background = is_preposition(before) && sentence_.background.empty();
    const auto character = match_noun(vocabulary_.characters, next_);
    const auto place = can_be_background ? match_noun(vocabulary_.backgrounds, next_) : std::nullopt;
    const bool is_agent = is_passive_ && before == "by" && character;
    const bool is_inward = is_among(before, inward_prepositions);
    const bool sounds_like_place =
        is_inward || (is_among(before, place_prepositions) && place && place->end == words_.size());
    const bool is_place = place && (!character || place->end > character->end || !sentence_.patient.empty() ||
                                    (place->end == character->end && sounds_like_place && !is_agent));
    if (is_place) return take(place, sentence_.background);
    if (character && sentence_.patient.empty()) {
      has_agent_ = is_agent;
      return take(character, sentence_.patient);
    }
    std::vector<const Lexicon*> expected;
    if (sentence_.patient.empty() && !(is_inward && can_be_background)) expected.push_back(&vocabulary_.characters);
    if (can_be_background) expected.push_back(&vocabulary_.backgrounds);
    return refuse(after_article(next_), expected);
  }

  /// Reports the word where one of these was due, and gives false.
  bool refuse(std::size_t index, const std::vector<const Lexicon*>& expected) {
    std::vector<std::string> kinds;
    kinds.reserve(expected.size());
    for (const Lexicon* lexicon : expected) kinds.emplace_back(lexicon->kind);
    const std::string wanted = listed(kinds, "or");
    const Word& word = words_[std::min(index, words_.size() - 1)];
    const std::string written = excerpt(word.span.text());
    const std::string_view advice = is_among(word.text, negations)      ? "a sentence can only say what happens"
                                    : is_among(word.text, pronouns)     ? "name the character again"
                                    : is_among(word.text, conjunctions) ? "start another sentence"
                                                                        : "";
    if (!advice.empty()) {
      diagnostics_.report(codes::unsupported, word.span, "gfc cannot animate `{}`; {}", written, advice);
    } else if (index >= words_.size()) {
      diagnostics_.report(codes::sba::bad_sentence, word.span, "the sentence ends here, where it needs {}",
                          wanted.empty() ? "a noun" : with_article(wanted));
    } else if (const Lexicon* other = lexicon_with(index)) {
      diagnostics_.report(codes::sba::bad_sentence, word.span, "`{}` is {}, but {}", written, with_article(other->kind),
                          misplaced(*other, wanted));
    } else {
      report_unknown(index, expected.empty() ? std::vector{&vocabulary_.backgrounds} : expected, wanted);
    }
    return false;
  }

  const Lexicon* lexicon_with(std::size_t index) const {
    for (const Lexicon* lexicon : {&vocabulary_.characters, &vocabulary_.verbs, &vocabulary_.backgrounds}) {
      if (match(*lexicon, index)) return lexicon;
    }
    return nullptr;
  }

  std::string misplaced(const Lexicon& found, const std::string& wanted) const {
    if (sentence_.action.empty()) return formatted("{} is due here", with_article(wanted));
    if (&found == &vocabulary_.verbs) return "the sentence has one already";
    if (&found == &vocabulary_.characters) return "the sentence has two already";
    return sentence_.background.empty() ? "it needs a word such as `in` before it" : "the sentence has one already";
  }

  void report_unknown(std::size_t index, const std::vector<const Lexicon*>& expected, const std::string& wanted) {
    const Word& word = words_[index];
    const Contents& contents = vocabulary_.contents;
    std::string hint = diagnostics_.is_flooded() ? "" : nearest_names(word.text, expected);
    if (contents.images.find(word.text + " body") != nullptr)
      hint += formatted(". It has images, so add `{}/{}{}`", metadata_folder, excerpt(word.text), metadata_extension);
    Diagnostic& diagnostic = diagnostics_.report(codes::sba::unknown_word, word.span, "the dictionary has no {} `{}`{}",
                                                 wanted.empty() ? "word" : wanted, excerpt(word.span.text()), hint);
    if (hint.empty()) return;

    std::vector<std::string> forms;
    for (const Lexicon* lexicon : expected) {
      for (const auto& [form, name] : lexicon->names) forms.push_back(form);
    }
    const auto follows = [&](const Lexicon* lexicon) { return match(*lexicon, index + 1).has_value(); };
    if (std::ranges::any_of(expected, follows)) {
      diagnostic.fix("leave it out", word.span.through(words_[index + 1].span.at_start()), "");
    } else if (const auto meant = nearest(word.text, forms)) {
      diagnostic.fix(formatted("write `{}`", *meant), word.span, *meant);
    }
  }

  std::span<const Word> words_;
  const Vocabulary& vocabulary_;
  Diagnostics& diagnostics_;
  std::size_t next_ = 0;
  Sentence sentence_;
  bool is_passive_ = false;
  /// The patient so far followed `by`.
  bool has_agent_ = false;
};

}  // namespace

std::vector<Sentence> read_story(const SourceFile& story, const Contents& contents, Diagnostics& diagnostics) {
  const Vocabulary vocabulary = vocabulary_of(contents);
  const std::vector<std::vector<Word>> all_words = split_story(story);
  if (all_words.empty()) diagnostics.report(codes::sba::bad_sentence, story.line(1), "there is no sentence here");
  std::vector<Sentence> sentences;
  for (const std::vector<Word>& words : all_words) {
    if (auto sentence = SentenceReader(words, vocabulary, diagnostics).read())
      sentences.push_back(std::move(*sentence));
  }
  return sentences;
}

}  // namespace gfc::sba
