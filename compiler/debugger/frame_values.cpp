#include "debugger/frame_values.h"

#include <algorithm>

#include "debugger/parts.h"

namespace gfc::debugger {

std::optional<LiveValues::Monster> FrameValues::self() const {
  return monster_.data != nullptr ? std::optional(Monster{monster_.data, monster_.kind->monster}) : std::nullopt;
}

std::optional<LiveValues::Monster> FrameValues::find(sbl_entity entity) const {
  const std::optional<Subject> found = view_.find(entity);
  return found ? std::optional(Monster{found->data, found->kind->monster}) : std::nullopt;
}

const void* FrameValues::local(const sbl::Symbol& symbol) const {
  if (call_ == nullptr) return nullptr;
  const std::vector<ir::NamedLocal>& locals = call_->routine->function->named_locals;
  const auto named = std::ranges::find(locals, symbol.name, &ir::NamedLocal::name);
  if (named == locals.end()) return nullptr;
  if (named->value.is_constant()) return constants_.emplace_back(bytes_of_constant(flat(), named->value)).data();
  return view_.calls().find_local(*monster_.data, *call_, static_cast<std::uint32_t>(named - locals.begin()));
}

Span start_of_body(const ir::Function& body) {
  const auto first = std::ranges::find_if(body.marks, &ir::Mark::is_step);
  return first != body.marks.end() ? first->span : Span();
}

}  // namespace gfc::debugger
