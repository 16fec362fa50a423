#pragma once

#include <unordered_map>

#include "engine/session.h"
#include "preview/page.h"
#include "preview/replay_room.h"

namespace gfc::preview {

/// A replay's trace, as pages/monsters/data.ts describes it. Monsters repeat themselves, so each text is kept once.
class ReplayLog {
 public:
  ReplayLog(Page& page, ReplayRoom room) : page_(page), room_(room) {}

  void add(const engine::TraceEntry& entry);
  void add_trap(std::uint32_t tick, const std::string& who, Span span, const std::string& reason);

  std::size_t size() const { return ticks_.size(); }
  /// A replay should end with the tick that fills its log.
  bool is_full() const { return bytes_ >= room_.log_bytes; }
  /// Whether lines have been dropped, because a single tick went far beyond that.
  bool has_overflowed() const { return has_overflowed_; }
  Json take();

 private:
  void add(std::uint32_t tick, const std::string& who, std::string_view kind, const std::string& text, Span span);

  Page& page_;
  ReplayRoom room_;
  std::vector<std::uint32_t> ticks_, speakers_, lines_;
  Json names_ = Json::array(), sayings_ = Json::array();
  std::unordered_map<std::string, std::uint32_t> name_indices_;
  std::map<std::tuple<std::string, std::string_view, const SourceFile*, std::uint32_t>, std::uint32_t> saying_indices_;
  /// Roughly what the log adds to the page.
  std::size_t bytes_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace gfc::preview
