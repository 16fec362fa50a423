#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "protocol/message_json.h"

namespace gfc::lsp {

/// What a request is answered with when it cannot be met.
class Error : public std::runtime_error {
 public:
  enum Code {
    not_json = -32700,
    invalid_request = -32600,
    unknown_method = -32601,
    invalid_parameters = -32602,
    internal = -32603,
    not_initialized = -32002,
    cancelled = -32800,
    failed = -32803,
  };

  Error(Code kind, const std::string& message) : std::runtime_error(message), code(kind) {}

  Code code;
};

/// A message of JSON-RPC, from the client.
struct Message {
  /// Absent for a notification.
  std::optional<Json> id;
  /// Empty for an answer to one of the server's requests.
  std::string method;
  Json parameters;
  /// Where it is present, it is the answer.
  std::optional<Error> fault;
};

/// Takes any bytes.
Message read_message(const std::string& content);
Message faulty_message(Error::Code code, const std::string& why);

}  // namespace gfc::lsp
