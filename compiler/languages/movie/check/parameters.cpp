#include "languages/movie/check/parameters.h"

#include <algorithm>
#include <cmath>

#include "languages/movie/codes.h"
#include "support/text.h"

namespace gfc::movie {
namespace {

struct ShapeParameter {
  std::string_view name;
  double Shape::* member;
  std::string_view documentation;
};

constexpr std::array<ShapeParameter, 3> shape_parameters{
    {{"tension", &Shape::tension, "How tightly the curve turns"},
     {"continuity", &Shape::continuity, "How much of a corner the curve has"},
     {"bias", &Shape::bias, "How much the curve follows the way that it came, rather than the way that it goes,"}}};

/// The parameters of a block that its receiver knows and that are numbers.
class Block {
 public:
  Block(const Parameters& written, const std::vector<std::string>& known, std::string_view receiver,
        Diagnostics& diagnostics) {
    std::vector<Span> seen;
    for (const syntax::Parameter& parameter : written) {
      const std::string_view name = parameter.name.text();
      if (std::ranges::count(known, name) == 0) {
        diagnostics
            .report(codes::movie::unknown_parameter, parameter.name, "{} has no parameter `{}`, so it is ignored",
                    receiver, excerpt(name))
            .suggest(known);
      } else if (parameter.value.type != Type::number) {
        diagnostics.report(codes::movie::wrong_type, parameter.value.span, "`{}` takes a number, not a {}", name,
                           name_of(parameter.value.type));
      } else if (is_first_mention(parameter.name, seen, diagnostics)) {
        accepted_.push_back(&parameter);
      }
    }
  }

  const syntax::Value* find(std::string_view name) const {
    const auto found = std::ranges::find(accepted_, name, [](auto* parameter) { return parameter->name.text(); });
    return found == accepted_.end() ? nullptr : &(*found)->value;
  }

 private:
  std::vector<const syntax::Parameter*> accepted_;
};

void read_shapes(const Block& block, Sides& sides, Diagnostics& diagnostics) {
  for (const auto& [name, member, documentation] : shape_parameters) {
    // The plain name comes first, so that a one-sided one wins over it.
    for (const std::string_view side : {"", "_in", "_out"}) {
      const syntax::Value* value = block.find(std::string(name).append(side));
      if (value == nullptr) continue;
      if (std::abs(value->numbers[0]) > 1) {
        diagnostics.report(codes::movie::parameter_range, value->span, "`{}{}` is meant to lie between -1 and 1", name,
                           side);
      }
      if (side != "_out") sides.in.*member = value->numbers[0];
      if (side != "_in") sides.out.*member = value->numbers[0];
    }
  }
}

}  // namespace

bool is_first_mention(Span name, std::vector<Span>& seen, Diagnostics& diagnostics) {
  const auto first = std::ranges::find(seen, name.text(), &Span::text);
  if (first == seen.end()) {
    seen.push_back(name);
    return true;
  }
  diagnostics.report(codes::movie::duplicate, name, "`{}` is given twice", name.text())
      .relate(*first, "it is first given here");
  return false;
}

std::vector<std::string> key_parameter_names(Interpolator interpolator) {
  std::vector<std::string> names;
  if (interpolator != Interpolator::command) names.emplace_back("cut");
  if (interpolator == Interpolator::tcb) {
    for (const std::string& name : names_in(shape_parameters))
      names.insert(names.end(), {name, name + "_in", name + "_out"});
  }
  return names;
}

std::vector<std::string> stream_parameter_names(Interpolator interpolator) {
  std::vector<std::string> names = key_parameter_names(interpolator);
  std::erase(names, "cut");
  return names;
}

std::vector<std::string> watcher_parameter_names(WatcherType type) {
  return has_camera(type) ? std::vector<std::string>{"camera"} : std::vector<std::string>();
}

std::string parameter_documentation(std::string_view name) {
  if (name == "cut") return "With 1, this key is reached by a jump. By default, 0.";
  if (name == "camera") return "The number of the camera. By default, 0.";
  for (const ShapeParameter& shape : shape_parameters) {
    for (const auto& [side, place] : {std::pair("", "at"), {"_in", "just before"}, {"_out", "just after"}}) {
      if (name == std::string(shape.name) + side)
        return formatted("{} {} a key, from -1 to 1. By default, 0.", shape.documentation, place);
    }
  }
  return {};
}

CurveParameters read_curve_parameters(const Parameters& written, Interpolator interpolator, const Sides* of_stream,
                                      Diagnostics& diagnostics) {
  CurveParameters result{of_stream != nullptr ? *of_stream : Sides()};
  if (written.empty()) return result;
  const std::vector<std::string> known =
      of_stream != nullptr ? key_parameter_names(interpolator) : stream_parameter_names(interpolator);
  const Block block(written, known,
                    formatted("a {} {}", name_of(interpolator), of_stream != nullptr ? "key" : "stream"), diagnostics);
  read_shapes(block, result.sides, diagnostics);
  if (const syntax::Value* cut = block.find("cut")) {
    result.is_cut = cut->numbers[0] != 0;
    if (result.is_cut && cut->numbers[0] != 1) {
      diagnostics.report(codes::movie::parameter_range, cut->span, "`cut` is 0 or 1, and this is read as 1")
          .fix("write `1`", cut->span, "1");
    }
  }
  return result;
}

runtime::movie::Watcher read_watcher(const Parameters& written, WatcherType type, Diagnostics& diagnostics) {
  const syntax::Value* camera =
      Block(written, watcher_parameter_names(type), name_of(type), diagnostics).find("camera");
  if (camera == nullptr) return {type, 0};
  const double number = camera->numbers[0];
  if (number >= 0 && number <= INT32_MAX && number == std::floor(number))
    return {type, static_cast<std::uint32_t>(number)};
  diagnostics.report(codes::movie::out_of_range, camera->span, "`camera` is a whole number from 0 to {}", INT32_MAX);
  return {type, 0};
}

}  // namespace gfc::movie
