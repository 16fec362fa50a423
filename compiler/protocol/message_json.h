#pragma once

#include <string>

#include "support/json.h"

namespace gfc {

/// The content of a frame from an editor.
struct MessageJson {
  Json object;
  /// Why there is no object, if there is none.
  std::string fault;
  bool is_json = true;
};

/// Takes any bytes.
MessageJson read_message_json(const std::string& content);

/// What is at a path of keys, such as `/general/positionEncodings`; null where nothing is.
const Json& look_up(const Json& json, std::string_view path);

}  // namespace gfc
