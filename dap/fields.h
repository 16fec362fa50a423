#pragma once

#include <optional>
#include <vector>

#include "options/options.h"
#include "support/json.h"

namespace gfc::dap {

/// A view of an object from the client. A member that is null counts as absent. Each function throws Failure for a
/// member of the wrong type, and names it.
class Fields {
 public:
  /// The object must outlive this. Null stands for an empty one, and so does `[]`, which is how Lua may write that.
  explicit Fields(const Json& object, std::string_view name = "arguments");

  const Json& operator[](std::string_view key) const;
  /// An empty text counts as absent too, since that is what an unfilled setting or prompt gives.
  bool has(std::string_view key) const;

  bool flag(std::string_view key, bool fallback = false) const;
  /// Empty if it is absent.
  std::string text(std::string_view key) const;
  std::string required_text(std::string_view key) const;
  std::optional<std::uint32_t> number(std::string_view key, Option::Range range = {0, INT32_MAX}) const;
  std::uint32_t required_number(std::string_view key) const;
  /// A number, or "last", which gives UINT32_MAX.
  std::optional<std::uint32_t> tick(std::string_view key) const;
  Fields object(std::string_view key) const { return Fields((*this)[key], key); }
  /// These give nothing for a list that is absent.
  std::vector<Fields> objects(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;

 private:
  const Json& list(std::string_view key) const;

  const Json* object_;
};

}  // namespace gfc::dap
