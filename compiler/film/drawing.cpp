#include "film/drawing.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text.h"
#include "film/codes.h"
#include "film/tag_index.h"

namespace gfc::film {
namespace {

constexpr std::int64_t input_pin = 1;
constexpr std::int64_t first_output_pin = 2;
/// Joins a relay to the count that it tests.
constexpr std::int64_t sense_pin = 99;

std::optional<PartType> type_of(const Part& part, Context& context) {
  for (const Settings::Value& alias : context.settings[parts_setting]) {
    if (!same_ignoring_case(alias.key, part.type.value)) continue;
    const auto type = find_part_type(upper_case(alias.text));
    if (!type)
      context.diagnostics.report(codes::film::unknown_part, alias.span, "`{}` is not a GameFilm part",
                                 excerpt(alias.text));
    return type;
  }
  const auto type = find_part_type(part.type.value);
  if (!type) {
    context.diagnostics
        .report(codes::film::unknown_part, part.type.span, "`{}` is not a GameFilm part", excerpt(part.type.value))
        .suggest(part_type_names());
  }
  return type;
}

/// A disk change's number is the digits that end its reference.
std::optional<std::uint16_t> disk_in(std::string_view tag) {
  const auto number = parse_integer(tag.substr(tag.find_last_not_of("0123456789") + 1));
  if (!number || *number > UINT16_MAX) return std::nullopt;
  return static_cast<std::uint16_t>(*number);
}

/// Follows the nets from each part's outputs.
class Wiring {
 public:
  Wiring(Records& records, Diagnostics& diagnostics)
      : records_(records),
        index_(records),
        diagnostics_(diagnostics),
        outputs_(records.all.size()),
        sources_(records.all.size()) {}

  void add(const Net& net) {
    std::vector<const Pin*> inputs, outputs, senses;
    bool is_sound = true;
    for (const Pin& pin : net.pins) {
      is_sound = is_usable(pin, net) && is_sound;
      (pin.number == input_pin ? inputs : pin.number == sense_pin ? senses : outputs).push_back(&pin);
    }
    if (is_sound && net.pins.size() > 1) {
      is_sound = senses.empty() ? has_one_input(net, inputs) : join_senses(net);
    }
    if (!is_sound) {
      for (const Pin& pin : net.pins) {
        if (const auto part = index_.find(pin.part.name)) records_.all[*part].is_damaged = true;
      }
      return;
    }
    for (const Pin* output : outputs) {
      outputs_[part_of(*output)][output->number] = {output, &net, inputs.empty() ? nullptr : inputs.front()};
      if (!inputs.empty()) sources_[part_of(*inputs.front())].insert(part_of(*output));
    }
  }

  void link(std::size_t part, std::size_t most_links) {
    Record& record = records_.all[part];
    if (record.kind == Kind::lead_in && sources_[part].size() > 1) record.kind = Kind::skip_lead_in;
    if (record.kind == Kind::loop || record.kind == Kind::censor) return link_fixed_pins(record, outputs_[part]);
    const Output* open = nullptr;
    for (const auto& [number, output] : outputs_[part]) {
      if (output.target == nullptr) {
        open = &output;
      } else {
        record.links.push_back({output.target->part.name, output.pin->span});
      }
    }
    if (record.links.size() < info(record.kind).least_links && open != nullptr) report_open(record, *open);
    if (record.links.size() > most_links && most_links < info(record.kind).most_links) {
      fault(record, codes::film::link_count, record.links[most_links].span,
            formatted("the part `{}` has {}, and this is another", record.tag.name, counted(most_links, "link")));
    }
  }

 private:
  struct Output {
    const Pin* pin;
    const Net* net;
    /// Null where the pin is alone on its net.
    const Pin* target;
  };

  std::size_t part_of(const Pin& pin) const { return *index_.find(pin.part.name); }

  void fault(Record& record, const Code& code, Span span, const std::string& message) {
    if (!std::exchange(record.is_damaged, true)) diagnostics_.report(code, span, "{}", message);
  }

  bool is_usable(const Pin& pin, const Net& net) {
    if (!index_.find(pin.part.name)) {
      if (unknown_parts_.insert(pin.part.name).second) index_.resolve(pin.part, "the cross-reference", diagnostics_);
      return false;
    }
    const auto [first, is_new] = used_pins_.emplace(std::pair(part_of(pin), pin.number), pin.span);
    if (is_new) return true;
    diagnostics_
        .report(codes::film::wiring, pin.span, "net `{}` has pin {} of `{}`, which is already on a net", net.name,
                pin.number, pin.part.name)
        .relate(first->second, "it is first here");
    return false;
  }

  bool has_one_input(const Net& net, const std::vector<const Pin*>& inputs) {
    if (inputs.empty()) {
      diagnostics_.report(codes::film::wiring, net.pins.front().span,
                          "net `{}` leads nowhere: it has no input, which is a part's pin 1", net.name);
    } else if (inputs.size() > 1) {
      diagnostics_
          .report(codes::film::wiring, inputs[1]->span,
                  "net `{}` leads to both `{}` and `{}`, but can have only one input", net.name, inputs[0]->part.name,
                  inputs[1]->part.name)
          .relate(inputs[0]->span, "its other input is here");
    }
    return inputs.size() == 1;
  }

  bool join_senses(const Net& net) {
    const auto is_sense_of = [this](Kind kind) {
      return
          [this, kind](const Pin& pin) { return pin.number == sense_pin && records_.all[part_of(pin)].kind == kind; };
    };
    const auto count = std::ranges::find_if(net.pins, is_sense_of(Kind::count));
    if (count == net.pins.end() ||
        std::ranges::count_if(net.pins, is_sense_of(Kind::relay)) + 1 != std::ssize(net.pins)) {
      diagnostics_.report(codes::film::wiring, net.pins.front().span,
                          "net `{0}` has a pin {1}, so it must join pin {1} of one count to pin {1} of relays",
                          net.name, sense_pin);
      return false;
    }
    for (const Pin& pin : net.pins) {
      if (&pin != &*count) records_.all[part_of(pin)].count = count->part;
    }
    return true;
  }

  void link_fixed_pins(Record& record, const std::map<std::int64_t, Output>& outputs) {
    const KindInfo& kind = info(record.kind);
    const std::int64_t last_pin = first_output_pin + static_cast<std::int64_t>(kind.most_links) - 1;
    for (const auto& [number, output] : outputs) {
      if (output.target == nullptr || (number >= first_output_pin && number <= last_pin)) continue;
      fault(record, codes::film::wiring, output.pin->span,
            formatted("a {}'s outputs are pins {} to {}, but net `{}` uses pin {} of `{}`", kind.noun, first_output_pin,
                      last_pin, output.net->name, number, record.tag.name));
    }
    for (std::int64_t number = first_output_pin; number <= last_pin; ++number) {
      const auto found = outputs.find(number);
      if (found != outputs.end() && found->second.target != nullptr) {
        record.links.push_back({found->second.target->part.name, found->second.pin->span});
      } else if (record.kind == Kind::censor) {
        record.links.push_back({"", record.tag.span});
      } else if (found != outputs.end()) {
        report_open(record, found->second);
      } else {
        fault(
            record, codes::film::link_count, record.tag.span,
            formatted("the {} `{}` needs a link from pin {}, which is on no net", kind.noun, record.tag.name, number));
      }
    }
  }

  void report_open(Record& record, const Output& output) {
    fault(record, codes::film::link_count, output.pin->span,
          formatted("the {} `{}` needs a link from pin {}, which is alone on net `{}`", info(record.kind).noun,
                    record.tag.name, output.pin->number, output.net->name));
  }

  Records& records_;
  TagIndex index_;
  Diagnostics& diagnostics_;
  std::vector<std::map<std::int64_t, Output>> outputs_;
  std::vector<std::set<std::size_t>> sources_;
  std::map<std::pair<std::size_t, std::int64_t>, Span> used_pins_;
  std::set<std::string> unknown_parts_;
};

}  // namespace

Records read_drawing(const Listing<Part>& parts, const Listing<Net>& nets, Context& context) {
  Records records{.may_lack_some = !parts.is_whole};
  std::map<std::string, std::size_t> most_links;
  for (const Part& part : parts.items) {
    const auto type = type_of(part, context);
    Record& record = records.all.emplace_back(Record{part.tag});
    record.has_kind = type.has_value();
    record.is_damaged = !type || !nets.is_whole;
    if (!type) continue;
    record.kind = type->kind;
    most_links.emplace(part.tag.name, type->most_links);
    if (record.kind == Kind::change_disk) record.data.disk = disk_in(part.tag.name);
  }
  drop_duplicates(records, context.diagnostics);
  if (!nets.is_whole) return records;

  Wiring wiring(records, context.diagnostics);
  for (const Net& net : nets.items) wiring.add(net);
  for (std::size_t part = 0; part < records.all.size(); ++part)
    wiring.link(part, most_links[records.all[part].tag.name]);
  return records;
}

void add_axi_data(Records& drawing, Records axi, Diagnostics& diagnostics) {
  const TagIndex index(drawing);
  for (Record& given : axi.all) {
    const auto position = index.resolve(given.tag, "the drawing", diagnostics);
    // The record may have been meant for any part, which then lacks its data through the same mistake.
    axi.may_lack_some = axi.may_lack_some || !position;
    if (!position || !drawing.all[*position].has_kind) continue;
    Record& drawn = drawing.all[*position];
    if (info(given.kind).noun != info(drawn.kind).noun) {
      diagnostics
          .report(codes::film::wrong_kind, given.tag.span, "`{}` is drawn as a {}, not a {}", given.tag.name,
                  info(drawn.kind).noun, info(given.kind).noun)
          .relate(drawn.tag.span, "it is drawn here");
      drawn.is_damaged = true;
      continue;
    }
    if (given.count && drawn.count && given.count->name != drawn.count->name) {
      diagnostics
          .report(codes::film::wiring, given.count->span, "the relay `{}` is wired to the count `{}`, not to `{}`",
                  given.tag.name, drawn.count->name, excerpt(given.count->name))
          .relate(drawn.count->span, "it is wired here");
    } else if (given.count) {
      drawn.count = given.count;
    }
    drawn.data = std::move(given.data);
    drawn.data_span = given.tag.span;
    drawn.is_damaged = drawn.is_damaged || given.is_damaged;
  }
  for (Record& drawn : drawing.all) {
    const bool needs_data = drawn.kind == Kind::hyper || drawn.kind == Kind::burn || drawn.kind == Kind::switch_ ||
                            drawn.kind == Kind::relay || drawn.kind == Kind::change_disk;
    if (axi.may_lack_some && needs_data && !drawn.data_span) drawn.is_damaged = true;
  }
}

}  // namespace gfc::film
