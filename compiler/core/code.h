#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gfc {

enum class Severity { allow, warning, error };

std::string_view name_of(Severity severity);

/// A kind of diagnostic. Defining one enters it in the registry, and the tests then demand a case in tests/cases/ and
/// a section in docs/diagnostics/, which is what `gfc explain` prints.
class Code {
 public:
  /// What an error is about. Outputs can be built in spite of one about behaviour, so a setting may lower its level.
  enum class About { form, behaviour };

  Code(const char* name, Severity severity, About about = About::form) noexcept;
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;

  std::string_view name() const { return name_; }
  Severity default_severity() const { return severity_; }
  About about() const { return about_; }

  /// Every code, sorted by name.
  static std::vector<const Code*> all();
  static const Code* find(std::string_view name);
  static std::vector<std::string> all_names();

 private:
  std::string_view name_;
  Severity severity_;
  About about_;
  const Code* previous_;
};

/// The codes that belong to no one language.
namespace codes {
inline const Code source_too_large{"limit/source-size", Severity::error};
inline const Code nested_too_deep{"limit/nesting", Severity::error};
inline const Code monster_too_large{"limit/monster-size", Severity::error};
inline const Code stack_too_large{"limit/stack-size", Severity::error};
inline const Code not_text{"gfc/not-text", Severity::error};
inline const Code wrong_encoding{"gfc/wrong-encoding", Severity::error};
inline const Code unsupported{"gfc/unsupported", Severity::error};
inline const Code invalid_setting{"gfc/invalid-setting", Severity::error};
inline const Code unknown_setting{"gfc/unknown-setting", Severity::warning};
inline const Code unknown_code{"gfc/unknown-code", Severity::warning};
}  // namespace codes

}  // namespace gfc
