#include "project/configuration.h"

#include <algorithm>

// toml++ asserts what a damaged file such as `a = [}` makes false, and under NDEBUG assumes it. With neither, it goes
// on to report the mistake.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include "base/ascii.h"
#include "base/text.h"
#include "project/languages.h"
#include "project/levels.h"

namespace gfc {
namespace {

constexpr std::int64_t largest_integer_setting = 1'000'000;

bool is_c_name(std::string_view name) {
  return std::ranges::all_of(name, is_in_name) && (name.empty() || !is_digit(name[0]));
}

/// The text with the line ends and spaces that TOML takes, and every character on its line and column.
std::string plain_text(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::uint32_t line_end = line_end_size(text);
    const auto [value, size] = first_code_point(text);
    const bool is_curly_quote = value == U'“' || value == U'”';
    append_code_point(plain, line_end != 0 ? '\n' : is_unusual_space(value) ? ' ' : is_curly_quote ? '"' : value);
    text.remove_prefix(std::max(line_end, size));
  }
  return plain;
}

class ConfigurationReader {
 public:
  explicit ConfigurationReader(const SourceFile& file) : file_(file), keys_{assets_setting} {
    result_.settings.root = file.path().parent_path();
    for (const Language* language : languages()) std::ranges::copy(language->settings(), std::back_inserter(keys_));
  }

  Configuration read() {
    try {
      for (const toml::table top = toml::parse(plain_text(file_.text())); const auto& [key, node] : top) {
        read_top_level(key, node);
      }
    } catch (const toml::parse_error& error) {
      diagnostics_.report(codes::invalid_setting, span(error.source()), "this is not valid TOML: {}",
                          printable(error.description()));
    }
    result_.diagnostics = apply_levels(diagnostics_, {}, result_);
    return std::move(result_);
  }

 private:
  std::uint32_t offset(toml::source_position position) const {
    const Span line = file_.line(std::clamp(position.line, 1U, file_.line_count()));
    std::uint32_t at = line.begin;
    for (std::uint32_t column = 1; column < position.column && at < line.end; ++column) {
      at += first_code_point(file_.text().substr(at)).size;
    }
    return at;
  }

  Span span(const toml::source_region& region) const {
    return {&file_, offset(region.begin), std::max(offset(region.begin), offset(region.end))};
  }

  void wrong(const toml::node& node, std::string_view name, std::string_view wanted) {
    diagnostics_.report(codes::invalid_setting, span(node.source()), "`{}` must be {}", excerpt(name), wanted);
  }

  /// TOML puts a key in the last table above it.
  bool report_misplaced(const toml::key& key) {
    if (key != "exclude" && key != assets_setting.name) return false;
    diagnostics_.report(codes::unknown_setting, name_in(key),
                        "`{}` has no effect here; move it above the first `[table]`", key.str());
    return true;
  }

  void unknown(const toml::key& key, const std::vector<std::string>& known) {
    if (report_misplaced(key)) return;
    diagnostics_.report(codes::unknown_setting, name_in(key), "there is no setting `{}`", excerpt(key.str()))
        .suggest(known);
  }

  void read_top_level(const toml::key& key, const toml::node& node) {
    if (key == "exclude") {
      result_.excluded = globs(node, key.str());
    } else if (key == "levels") {
      result_.levels = levels(node);
    } else if (key != "override") {
      read_setting("", key, node, {"exclude", "levels", "override"});
    } else if (!node.is_array_of_tables()) {
      wrong(node, key.str(), "written as `[[override]]`");
    } else {
      for (const toml::node& element : *node.as_array()) read_override(*element.as_table());
    }
  }

  void read_override(const toml::table& table) {
    Configuration::Override& entry = result_.overrides.emplace_back();
    const std::size_t reported = diagnostics_.count();
    for (const auto& [key, node] : table) {
      if (key == "paths") {
        entry.paths = globs(node, key.str());
      } else if (key == "levels") {
        entry.levels = levels(node);
      } else {
        unknown(key, {"paths", "levels"});
      }
    }
    if (!table.contains("paths") && diagnostics_.count() == reported) {
      diagnostics_.report(codes::unknown_setting, span(table.source()),
                          "this override has no `paths`, so it applies to no file");
    }
  }

  /// `prefix` is the dotted name of the table that holds `key`, and `known` the other names that it may hold.
  void read_setting(const std::string& prefix, const toml::key& key, const toml::node& node,
                    std::vector<std::string> known) {
    const std::string name = prefix + std::string(key.str());
    for (const SettingKey& setting : keys_) {
      if (setting.name == name) {
        result_.settings.values[setting.name] = values(node, setting);
        return;
      }
      if (!setting.name.starts_with(prefix)) continue;
      const std::string_view rest = setting.name.substr(prefix.size());
      known.emplace_back(rest.substr(0, rest.find('.')));
    }
    if (std::ranges::count(known, key.str()) == 0) return unknown(key, known);
    if (!node.is_table()) return wrong(node, name, "a table");
    for (const auto& [inner_key, inner] : *node.as_table()) read_setting(name + ".", inner_key, inner, {});
  }

  std::vector<Settings::Value> values(const toml::node& node, const SettingKey& setting) {
    switch (setting.kind) {
      case SettingKey::Kind::texts: return texts(node, setting.name);
      case SettingKey::Kind::text_table: return text_table(node, setting.name);
      case SettingKey::Kind::positive_integer:
        if (const auto number = node.value_exact<std::int64_t>(); number > 0 && number <= largest_integer_setting) {
          return {{.integer = *number, .span = span(node.source())}};
        }
        wrong(node, setting.name, formatted("a whole number from 1 to {}", largest_integer_setting));
        break;
      case SettingKey::Kind::c_name:
        if (const auto text = node.value_exact<std::string>(); text && is_c_name(*text)) {
          return {{.text = *text, .span = span(node.source())}};
        }
        wrong(node, setting.name, "a string that could start a name in C");
        break;
    }
    return {};
  }

  std::vector<Settings::Value> texts(const toml::node& node, std::string_view name) {
    std::vector<Settings::Value> result;
    if (!node.is_array() || !std::ranges::all_of(*node.as_array(), &toml::node::is_string)) {
      wrong(node, name, "a list of strings");
      return result;
    }
    for (const toml::node& element : *node.as_array()) {
      result.push_back({.text = element.as_string()->get(), .span = span(element.source())});
    }
    return result;
  }

  std::vector<Settings::Value> text_table(const toml::node& node, std::string_view name) {
    std::vector<Settings::Value> result;
    if (!node.is_table()) {
      wrong(node, name, "a table of strings");
      return result;
    }
    for (const auto& [key, element] : *node.as_table()) {
      if (const auto text = element.value_exact<std::string>()) {
        result.push_back({.text = *text, .key = std::string(key.str()), .span = span(element.source())});
      } else {
        wrong(element, key.str(), "a string");
      }
    }
    return result;
  }

  std::vector<Glob> globs(const toml::node& node, std::string_view name) {
    std::vector<Glob> result;
    for (const Settings::Value& pattern : texts(node, name)) result.emplace_back(result_.settings.root, pattern.text);
    return result;
  }

  /// Without its quotes.
  Span name_in(const toml::key& key) const {
    const Span written = span(key.source());
    const std::size_t at = written.text().find(key.str());
    return at == std::string_view::npos ? written : written.of(written.text().substr(at, key.length()));
  }

  std::optional<Severity> level(const toml::node& node) {
    const std::optional<std::string> word = node.value_exact<std::string>();
    if (word == "allow") return Severity::allow;
    if (word == "warn") return Severity::warning;
    if (word == "error") return Severity::error;
    Diagnostic& diagnostic =
        diagnostics_.report(codes::invalid_setting, span(node.source()), R"(a level is "allow", "warn" or "error")");
    if (word == "warning") diagnostic.fix(R"(write `"warn"`)", diagnostic.span, R"("warn")");
    return std::nullopt;
  }

  Configuration::Levels levels(const toml::node& node) {
    Configuration::Levels result;
    if (!node.is_table()) {
      wrong(node, "levels", "a table of strings");
      return result;
    }
    for (const auto& [key, element] : *node.as_table()) {
      if (report_misplaced(key)) continue;
      const Code* code = Code::find(key.str());
      const std::optional<Severity> wanted = level(element);
      if (!wanted) continue;
      if (code == nullptr) {
        diagnostics_.report(codes::unknown_code, name_in(key), "there is no diagnostic `{}`", excerpt(key.str()))
            .suggest(Code::all_names());
      } else if (code->default_severity() == Severity::error && code->about() == Code::About::form &&
                 wanted != Severity::error) {
        diagnostics_.report(codes::invalid_setting, span(element.source()),
                            "`{}` is always an error, since nothing could be built in spite of it", code->name());
      } else {
        result[code] = *wanted;
      }
    }
    return result;
  }

  const SourceFile& file_;
  std::vector<SettingKey> keys_;
  Configuration result_;
  Diagnostics diagnostics_;
};

}  // namespace

bool Configuration::excludes(const Path& path, bool is_folder) const { return matches(excluded, path, is_folder); }

Severity Configuration::level_of(const Code& code, const Path& file) const {
  Severity level = levels.contains(&code) ? levels.at(&code) : code.default_severity();
  for (const Override& entry : overrides) {
    if (entry.levels.contains(&code) && covers(entry.paths, file)) level = entry.levels.at(&code);
  }
  return level;
}

Configuration read_configuration(const SourceFile& file) { return ConfigurationReader(file).read(); }

}  // namespace gfc
