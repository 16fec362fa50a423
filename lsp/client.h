#pragma once

#include "lsp/message.h"
#include "protocol/positions.h"

namespace gfc::lsp {

/// What a client has declared that it can take. It is sent nothing else.
class Client {
 public:
  Client() = default;
  explicit Client(Json capabilities) : capabilities_(std::move(capabilities)) {}

  /// Each takes a path in the capabilities: `/textDocument/rename/prepareSupport`.
  bool can(std::string_view path) const { return look_up(capabilities_, path) == true; }
  bool has(std::string_view path) const { return !look_up(capabilities_, path).is_null(); }
  bool lists(std::string_view path, const Json& value) const;
  std::size_t limit(std::string_view path) const;

  /// The first that it prefers, of those that there are.
  std::pair<Units, std::string_view> position_encoding() const;
  /// Markdown if the list at `path` has it, and else plain text.
  Json markup(std::string_view path, const std::string& markdown) const;

 private:
  Json capabilities_;
};

}  // namespace gfc::lsp
