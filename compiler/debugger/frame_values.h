#pragma once

#include "debugger/evaluation/evaluation.h"
#include "debugger/view.h"

namespace gfc::debugger {

/// What an expression sees from one frame of a stack.
class FrameValues final : public LiveValues {
 public:
  /// The monster may have no data, and the call may be null. Without a call, `place` says where the expression stands.
  FrameValues(const View& view, Subject monster, const Activation* call, Span place = {})
      : view_(view), monster_(monster), call_(call), place_(call != nullptr ? call->place() : place) {}

  Span place() const { return place_; }
  EvaluationScope scope() const { return {place_, monster_.data != nullptr ? monster_.kind->monster->name : ""}; }

  const ir::Module& flat() const override { return view_.code().flat(); }
  std::optional<Monster> self() const override;
  std::optional<Monster> find(sbl_entity entity) const override;
  const void* local(const sbl::Symbol& symbol) const override;

 private:
  const View& view_;
  Subject monster_;
  const Activation* call_;
  Span place_;
  /// The bytes that `local` has given for constants.
  mutable std::vector<std::vector<std::byte>> constants_;
};

/// A place in a state's body that sees the state's arguments, and no local. It has no file if the body is empty.
Span start_of_body(const ir::Function& body);

}  // namespace gfc::debugger
