#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Command-line options as plain data. A command or a language declares an Option, and reads its value from Arguments,
/// whether the words came from the shell or from a `gfc: test` comment.
namespace gfc {

struct Option {
  enum class Kind {
    flag,
    text,
    /// A whole number within `range`.
    integer,
    number,
    /// One of `choices`.
    choice,
    file,
    /// A second source in the same language, which is checked before it is used.
    source,
    folder,
  };
  struct Range {
    std::int64_t least = 0;
    std::int64_t most = 0;
  };
  static constexpr std::int64_t unbounded = -1;

  /// With its dashes. A name without any is that of a positional argument.
  std::string_view name;
  std::string_view help;
  Kind kind = Kind::flag;
  /// What the help calls its value, where the kind does not say: `N`.
  std::string_view value_name;
  Range range;
  /// For any kind but `choice`, they only serve a shell's completion.
  std::vector<std::string> choices;
  /// How many values it takes. If there can be several, a named option is repeated for each.
  Range count{1, 1};
  bool is_required = false;
  std::string_view short_name;
  /// The names of options that were declared before it.
  std::vector<std::string_view> excludes;
  std::string_view needs;
  /// The languages that take it, where a command has it only for some: `sbl, sba`.
  std::string takers;

  bool is_positional() const { return !name.starts_with('-'); }
  bool names_file() const { return kind == Kind::file || kind == Kind::source; }
  Option with_help(std::string_view other_help) const;
  /// With its takers, as `--help` shows it.
  std::string full_help() const;
};

/// Every command takes it.
extern const Option jobs_option;

/// The values that a command line gives to options. They have been validated against the options' kinds.
class Arguments {
 public:
  Arguments& set(const Option& option, std::vector<std::string> values);
  /// Takes from `defaults` the options that are not set here.
  void fall_back_on(const Arguments& defaults) { values_.insert(defaults.values_.begin(), defaults.values_.end()); }

  bool has(const Option& option) const { return values_.contains(option.name); }
  std::vector<std::string> texts(const Option& option) const;
  /// An empty value counts as none.
  std::optional<std::string> text(const Option& option) const;
  /// Here an empty value is kept.
  std::string text_or(const Option& option, std::string_view fallback) const;
  /// For an option whose range fits.
  std::optional<std::uint32_t> integer(const Option& option) const;
  std::optional<double> number(const Option& option) const;

 private:
  std::map<std::string_view, std::vector<std::string>> values_;
};

}  // namespace gfc
