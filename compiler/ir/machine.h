#pragma once

#include <memory>

#include "ir/image.h"

namespace gfc::ir {

/// Interprets calls of one entry point. Its stack is its own, so a chain of calls takes none of the host's, and an
/// extern may run other monsters meanwhile.
class Machine {
 public:
  Machine(const Image& image, const Monster& monster, FunctionId entry, void* host);

  /// `arguments` point at the values of the entry point's parameters.
  void run(void* self, const std::vector<const void*>& arguments);

 private:
  using Step = Image::Step;
  struct Activation {
    Image::Call call;
    FunctionId function;
    /// The caller's step.
    const Step* called_from;
  };

  void pass(Activation& callee, LocalId parameter, const std::byte* argument) const;
  /// These give the next step, or null once the entry point has returned.
  const Step* execute(const Step& step);
  const Step* enter(const Step& step);
  const Step* leave(const Step& step);

  std::byte* self() const { return active_.back().call.bases[Image::self]; }
  std::byte* address_of(const Operand& operand, Image::Slot slot) const;
  std::byte* operand_of(const Step& step, std::size_t index) const {
    return address_of(step.instruction->operands[index], step.operands[index]);
  }
  std::byte* result_of(const Step& step) const { return address_of(step.instruction->result, step.result); }
  std::byte* place_of(const Step& step) const;
  void copy(std::byte* to, const std::byte* from, Type type) const;

  void call_extern(const Step& step);
  void send(const Step& step) const;
  void report(const Step& step) const;

  const Image& image_;
  const Types& types_;
  FunctionId entry_;
  std::uint32_t frame_offset_;
  void* host_;
  std::unique_ptr<std::byte[]> stack_;
  std::vector<Activation> active_;
  /// For the C arguments of an extern, kept so that a call allocates nothing.
  std::vector<const void*> pointers_;
  std::vector<void*> arguments_;
};

}  // namespace gfc::ir
