#pragma once

#include "dap/sources.h"

namespace gfc::dap {

/// The numbers by which the client refers to things while the program is stopped. A number is not used again, so one
/// from an earlier stop is refused and cannot show the wrong thing.
template <typename Thing>
class Handles {
 public:
  std::uint32_t add(Thing thing) {
    things_.push_back(std::move(thing));
    return first_ + static_cast<std::uint32_t>(things_.size()) - 1;
  }

  /// The thing whose number is that member of the arguments.
  Thing in(const Fields& arguments, std::string_view key) const {
    const std::uint32_t number = arguments.required_number(key);
    if (number < first_ || number - first_ >= things_.size())
      throw Failure(formatted("`{}` is {}, which has not been given out since the program last stopped", key, number));
    return things_[number - first_];
  }

  void forget() {
    // The protocol's numbers have 31 bits.
    first_ = first_ > INT32_MAX / 2 ? 1 : first_ + static_cast<std::uint32_t>(things_.size());
    things_.clear();
  }

 private:
  std::uint32_t first_ = 1;
  std::vector<Thing> things_;
};

/// Answers the requests that look at a stopped program. Each function takes a request's arguments, and gives its
/// response's body.
class Inspector {
 public:
  Inspector(const Client& client, debugger::Debugger& debugger, Sources& sources)
      : client_(client), debugger_(debugger), sources_(sources) {}

  Json threads() const;
  Json stack_trace(const Fields& arguments);
  Json scopes(const Fields& arguments);
  Json variables(const Fields& arguments);
  Json set_variable(const Fields& arguments);
  Json evaluate(const Fields& arguments);
  Json data_breakpoint_info(const Fields& arguments);

  /// For when the program moves.
  void forget();

 private:
  struct Container {
    debugger::VariableId id;
    bool has_elements = false;
  };

  std::optional<debugger::FrameId> frame_in(const Fields& arguments) const;
  /// What the protocol says of any value. The requests differ in the key that holds its text.
  Json value_of(const debugger::Variable& variable, const char* key);

  const Client& client_;
  debugger::Debugger& debugger_;
  Sources& sources_;
  Handles<debugger::FrameId> frames_;
  Handles<Container> containers_;
};

}  // namespace gfc::dap
