#pragma once

#include "ir/module.h"

/// What a file sends and takes. Each file is compiled alone, so only a comparison of these can show that two files
/// disagree about an event.
namespace gfc::sbl {

struct Checked;

/// One file's view of an event. It outlives the file's analysis.
struct EventUse {
  struct Parameter {
    /// The type as the runtime compares it, where every enum is alike: `[enum; 2]`.
    std::string shape;
    /// Of the enum that it holds, sorted.
    std::vector<std::string> members;

    bool operator==(const Parameter&) const = default;
  };

  std::string name;
  std::vector<Parameter> parameters;
  /// `hurt(int, Mood)`.
  std::string signature;
  Span declaration;
  /// The first `send` of it that may be for a monster of another file.
  std::optional<Span> send;
};

/// For a file without errors. Empty if it has no monster, since nothing is then built that sends or takes an event.
std::vector<EventUse> event_uses(const Checked& checked, const SourceFile& file);

/// Why `World` could not deliver every such event from the one file to the other. Empty if it could.
std::string mismatch_between(const EventUse& sender, const EventUse& receiver);

/// The function's sends, except those to `self` or `none` and those of a test's body.
std::vector<const ir::Instruction*> sends_to_others(const ir::Module& module, const ir::Function& function);

}  // namespace gfc::sbl
