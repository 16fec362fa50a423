#include "languages/movie/check/check.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "languages/movie/check/curves.h"
#include "languages/movie/check/parameters.h"
#include "languages/movie/check/passes.h"
#include "languages/movie/codes.h"
#include "languages/movie/emit/gltf.h"
#include "support/text.h"

namespace gfc::movie {
namespace {

constexpr std::string_view string_escapes = "nt";

class Checker {
 public:
  Checker(const syntax::Movie& written, Diagnostics& diagnostics) : written_(written), diagnostics_(diagnostics) {}

  Movie check() {
    for (const syntax::Stream& stream : written_.streams) declare(stream);
    for (const syntax::Key& key : written_.keys) add(key);
    for (Stream& stream : movie_.streams) order_keys(stream);
    find_cameras(movie_, diagnostics_);
    if (const auto place = settle_frames(written_, movie_, diagnostics_))
      check_gltf_limits(movie_, *place, diagnostics_);
    return std::move(movie_);
  }

 private:
  using Kind = syntax::Setting::Kind;

  struct Declared {
    std::size_t index;
    Span id;
    /// Absent where the stream has a mistake that leaves its keys beyond checking.
    std::optional<Span> type;
    Sides sides;
    /// Of the keys that came before any that fits.
    std::optional<Type> first_type;
  };

  template <typename Meaning, std::size_t size>
  const Word<Meaning>* look_up(const std::array<Word<Meaning>, size>& table, const syntax::Setting& setting) {
    const Span span = setting.word;
    const Word<Meaning>* word = find_named(table, span.text());
    if (word == nullptr) {
      diagnostics_
          .report(codes::movie::unknown_name, span, "{} is {}, not `{}`", with_article(setting.keyword.text()),
                  listed(names_in(table), "or"), excerpt(span.text()))
          .suggest(names_in(table));
    } else if (word->name != span.text()) {
      diagnostics_.report(codes::movie::letter_case, span, "`{}` is spelled `{}`", span.text(), word->name)
          .fix(formatted("write `{}`", word->name), span, std::string(word->name));
    }
    return word;
  }

  template <typename Meaning>
  bool check_fit(const Word<Meaning>& word, const syntax::Setting& setting, Type type, Span type_span) {
    if (word.fits.at(static_cast<std::size_t>(type))) return true;
    diagnostics_
        .report(codes::movie::wrong_type, setting.word, "the {} {} cannot be used on a {} stream", word.name,
                setting.keyword.text(), name_of(type))
        .relate(type_span, "the stream's type is given here");
    return false;
  }

  void declare(const syntax::Stream& written) {
    const auto [entry, is_new] = declared_.emplace(written.id.text(), Declared{movie_.streams.size(), written.id});
    if (!is_new) {
      diagnostics_
          .report(codes::movie::duplicate, written.id, "the stream `{}` is declared twice", excerpt(written.id.text()))
          .relate(entry->second.id, "it is first declared here");
      return;
    }
    Stream& stream =
        movie_.streams.emplace_back(Stream{std::string(written.id.text()), std::string(written.id.text()), written.id});
    std::vector<Span> seen;
    for (const syntax::Setting& setting : written.settings) {
      if (setting.kind != Kind::watcher) is_first_mention(setting.keyword, seen, diagnostics_);
      if (setting.kind == Kind::name) stream.name = text_of(setting.word);
    }
    const syntax::Setting* type_setting = require(written, Kind::type, "a `type`");
    const syntax::Setting* interpolator_setting = require(written, Kind::interpolator, "an `interpolator`");
    const auto* type = type_setting != nullptr ? look_up(types, *type_setting) : nullptr;
    const auto* interpolator =
        interpolator_setting != nullptr ? look_up(interpolators, *interpolator_setting) : nullptr;

    for (const syntax::Setting& setting : written.settings) {
      const auto* watcher = setting.kind == Kind::watcher ? look_up(watchers, setting) : nullptr;
      if (watcher == nullptr) continue;
      const std::size_t errors_before = diagnostics_.error_count();
      if (type != nullptr) check_fit(*watcher, setting, type->meaning, type_setting->word);
      const Watcher read{read_watcher(setting.parameters, watcher->meaning, diagnostics_), setting.word};
      if (diagnostics_.error_count() == errors_before) stream.watchers.push_back(read);
    }
    if (type == nullptr || interpolator == nullptr) return;
    if (!check_fit(*interpolator, *interpolator_setting, type->meaning, type_setting->word)) return;
    stream.type = type->meaning;
    stream.interpolator = interpolator->meaning;
    entry->second.type = type_setting->word;
    entry->second.sides =
        read_curve_parameters(interpolator_setting->parameters, stream.interpolator, nullptr, diagnostics_).sides;
  }

  const syntax::Setting* require(const syntax::Stream& stream, Kind kind, std::string_view what) {
    const auto found = std::ranges::find(stream.settings, kind, &syntax::Setting::kind);
    if (found != stream.settings.end()) return &*found;
    if (!stream.is_damaged) {
      diagnostics_.report(codes::movie::incomplete_stream, stream.id, "the stream `{}` needs {}",
                          excerpt(stream.id.text()), what);
    }
    return nullptr;
  }

  void report_unknown_stream(const syntax::Key& key) {
    Diagnostic& diagnostic = diagnostics_.report(codes::movie::unknown_stream, key.stream, "there is no stream `{}`",
                                                 excerpt(key.stream.text()));
    if (std::ranges::count(key_parameter_names(Interpolator::tcb), key.stream.text()) != 0) {
      diagnostic.message += "; a key's parameters go in braces after its value";
    } else {
      diagnostic.suggest_declared(diagnostics_.candidates(declared_));
    }
  }

  std::string text_of(Span literal) {
    const std::string_view text = literal.text();
    std::size_t at = text.find('\\');
    while (at != std::string_view::npos && starts_with_escape(text.substr(at), string_escapes))
      at = text.find('\\', at + 2);
    if (at != std::string_view::npos) {
      const Span escape = literal.of(text.substr(at, 1 + first_code_point(text.substr(at + 1)).size));
      diagnostics_
          .report(codes::movie::unknown_escape, escape,
                  "`{}` is not an escape, so it is kept as it is; in a path, double every backslash",
                  excerpt(escape.text()))
          .guess("double every backslash", literal, quote(unquote(text)));
    }
    return unquote(text, string_escapes);
  }

  void add(const syntax::Key& key) {
    const auto found = declared_.find(key.stream.text());
    if (found == declared_.end()) {
      if (!written_.abandoned.may_declare(key.stream.text())) report_unknown_stream(key);
      return;
    }
    Declared& declared = found->second;
    if (!declared.type) return;
    Stream& stream = movie_.streams[declared.index];
    if (key.value.type != stream.type) {
      // The number before a mistake may be the start of a vector. A run of wrong keys from the first is a wrong `type`.
      const bool is_news = !key.is_cut_short && (!stream.keys.empty() ||
                                                 std::exchange(declared.first_type, key.value.type) != key.value.type);
      if (!is_news) return;
      diagnostics_
          .report(codes::movie::wrong_type, key.value.span, "the stream `{}` takes a {}, and this is a {}",
                  excerpt(stream.id), name_of(stream.type), name_of(key.value.type))
          .relate(*declared.type, "the stream's type is given here");
      return;
    }
    const auto [sides, is_cut] =
        read_curve_parameters(key.parameters, stream.interpolator, &declared.sides, diagnostics_);
    const std::string text = stream.type == Type::string ? text_of(key.value.span) : "";
    stream.keys.push_back({key.time, key.value.numbers, text, sides, is_cut, key.stream.through(key.value.span)});
  }

  void order_keys(Stream& stream) {
    if (!std::ranges::is_sorted(stream.keys, {}, &Key::time)) std::ranges::stable_sort(stream.keys, {}, &Key::time);
    if (stream.interpolator == Interpolator::command) return;
    const std::size_t errors_before = diagnostics_.error_count();
    for (std::size_t i = 1; i < stream.keys.size(); ++i) {
      const Key& key = stream.keys[i];
      if (key.time != stream.keys[i - 1].time) continue;
      diagnostics_
          .report(codes::movie::duplicate_key, key.span, "the stream `{}` already has a key at time {}",
                  excerpt(stream.id), key.time)
          .relate(stream.keys[i - 1].span, "the other key is here");
    }
    for (std::size_t i = 0; i < stream.keys.size() && diagnostics_.error_count() == errors_before; ++i) {
      if (is_computable(stream, i)) continue;
      diagnostics_.report(codes::movie::out_of_range, stream.keys[i].span,
                          "the curve from this key to the next is beyond the range of numbers");
    }
  }

  const syntax::Movie& written_;
  Diagnostics& diagnostics_;
  Movie movie_{};
  std::unordered_map<std::string_view, Declared> declared_;
};

}  // namespace

Movie check(const syntax::Movie& written, Diagnostics& diagnostics) { return Checker(written, diagnostics).check(); }

}  // namespace gfc::movie
