#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "languages/film/check/passes.h"
#include "languages/film/check/tag_index.h"
#include "languages/film/codes.h"
#include "support/text.h"

namespace gfc::film {
namespace {

constexpr std::int64_t input_pin = 1;
constexpr std::int64_t first_output_pin = 2;
/// Joins a relay to the count that it tests.
constexpr std::int64_t sense_pin = 99;

/// Follows the nets from each part's outputs.
class Wiring {
 public:
  Wiring(Records& records, Diagnostics& diagnostics)
      : records_(records),
        index_(records),
        diagnostics_(diagnostics),
        outputs_(records.all.size()),
        inputs_(records.all.size()) {}

  void add(const Net& net) {
    std::vector<const Pin*> inputs, outputs, senses;
    bool is_sound = true;
    for (const Pin& pin : net.pins) {
      is_sound = is_usable(pin, net) && is_sound;
      (pin.number == input_pin ? inputs : pin.number == sense_pin ? senses : outputs).push_back(&pin);
    }
    if (is_sound && net.pins.size() > 1) {
      is_sound = senses.empty() ? has_one_input(net, inputs) : join_senses(net, *senses.front());
    }
    if (!is_sound) {
      for (const Pin& pin : net.pins) {
        if (const auto part = index_.find(pin.part.name)) records_.all[*part].is_damaged = true;
      }
      has_broken_sense_ = has_broken_sense_ || !senses.empty();
      return;
    }
    if (net.pins.size() == 1 && !senses.empty()) check_lone_sense(net);
    for (const Pin* output : outputs) {
      outputs_[part_of(*output)][*output->number] = {output, &net, inputs.empty() ? nullptr : inputs.front()};
      if (inputs.empty()) continue;
      Input& input = inputs_[part_of(*inputs.front())];
      input.pin = inputs.front();
      input.net = &net;
      input.sources.insert(part_of(*output));
    }
  }

  /// A terminal that nothing leads to was meant as the start, if no other is.
  void check_loose_start() {
    const auto is_terminal = [](const Record& record) { return record.kind == Kind::terminal; };
    const auto may_be_start = [&](const Record& r) { return r.is_damaged || (is_terminal(r) && !r.links.empty()); };
    if (std::ranges::any_of(records_.all, may_be_start)) return;
    for (std::size_t part = 0; part < records_.all.size(); ++part) {
      if (is_terminal(records_.all[part]) && inputs_[part].net == nullptr && !outputs_[part].empty())
        return report_open(records_.all[part], outputs_[part].begin()->second);
    }
  }

  void link(std::size_t part) {
    Record& record = records_.all[part];
    const std::size_t most_links = record.most_links;
    if (record.kind == Kind::relay && !record.count && has_broken_sense_) record.is_damaged = true;
    if (record.kind == Kind::lead_in && inputs_[part].sources.size() > 1) record.kind = Kind::skip_lead_in;
    if (record.kind == Kind::loop || record.kind == Kind::censor) return link_fixed_pins(record, outputs_[part]);
    const Output* open = nullptr;
    const Output* surplus = nullptr;
    for (const auto& [number, output] : outputs_[part]) {
      if (output.target == nullptr) {
        if (open == nullptr) open = &output;
        continue;
      }
      if (record.links.size() == most_links) surplus = &output;
      record.links.push_back({output.target->part.name, output.pin->span});
    }
    const std::size_t least_links = info(record.kind).least_links;
    if (surplus != nullptr) {
      fault(record, codes::film::link_count, surplus->pin->span,
            formatted("{} has {}{}, and pin {} on net `{}` is another", described(record),
                      most_links == least_links ? "" : "at most ", counted(most_links, "link"), *surplus->pin->number,
                      surplus->net->name));
    } else if (record.links.size() < least_links && open != nullptr) {
      report_open(record, *open);
    } else if (record.links.size() < least_links) {
      fault(record, codes::film::link_count, record.tag.span,
            formatted("{} needs {}, but has {}: its outputs are the pins from {} up that are on a net",
                      described(record), counted(least_links, "link"), record.links.size(), first_output_pin));
    } else if (record.kind == Kind::terminal && !record.links.empty() && inputs_[part].net != nullptr) {
      fault(record, codes::film::start, inputs_[part].pin->span,
            formatted("net `{}` leads to pin {} of `{}`, whose output makes it the start; lead the net to what follows "
                      "the start, or to a terminal of its own",
                      inputs_[part].net->name, input_pin, record.tag.name));
    }
  }

  /// KiCad leaves out a part that is excluded from the board, so an output that led to one looks open. The film may
  /// still be whole, but with other links than were drawn.
  void check_open_outputs(std::size_t part) {
    const Record& record = records_.all[part];
    if (record.is_damaged || record.kind == Kind::terminal) return;
    const bool has_numbered_links = info(record.kind).least_links < record.most_links;
    std::size_t links_before = 0;
    for (const auto& [number, output] : outputs_[part]) {
      if (output.target != nullptr) {
        ++links_before;
        continue;
      }
      const bool shifts_links = has_numbered_links && links_before < record.links.size();
      if (output.pin->mark == Pin::Mark::no_connect || (output.pin->mark != Pin::Mark::wire && !shifts_links)) continue;
      report_missing_link(
          *output.pin, *output.net,
          shifts_links ? formatted("`{}` moves up to be link {}", record.links[links_before].name, links_before + 1)
                       : "it gives no link");
    }
  }

 private:
  struct Output {
    const Pin* pin;
    const Net* net;
    /// Null where the pin is alone on its net.
    const Pin* target;
  };

  /// Empty unless some output leads to it.
  struct Input {
    const Pin* pin = nullptr;
    const Net* net = nullptr;
    std::set<std::size_t> sources;
  };

  static std::string described(const Record& record) { return describe(record.kind, record.tag.name); }

  std::size_t part_of(const Pin& pin) const { return *index_.find(pin.part.name); }

  void fault(Record& record, const Code& code, Span span, const std::string& message) {
    if (std::exchange(record.is_damaged, true)) return;
    Diagnostic& diagnostic = diagnostics_.report(code, span, "{}", message);
    if (span.file != record.tag.span.file) diagnostic.relate(record.tag.span, "it is drawn here");
  }

  void report_missing_link(const Pin& pin, const Net& net, std::string_view result) {
    diagnostics_.report(codes::film::missing_link, pin.span,
                        "pin {} of {} is alone on net `{}`, so {}; was a part excluded from the board?", *pin.number,
                        described(records_.all[part_of(pin)]), net.name, result);
  }

  void check_lone_sense(const Net& net) {
    const Pin& pin = net.pins.front();
    if (pin.mark == Pin::Mark::wire && records_.all[part_of(pin)].kind == Kind::relay)
      report_missing_link(pin, net, "it names no count");
  }

  bool is_usable(const Pin& pin, const Net& net) {
    if (!index_.find(pin.part.name)) {
      if (records_.unlisted_parts.insert(pin.part.name).second) {
        const bool lists_own_parts = !records_.all.empty() && records_.all.front().tag.span.file == pin.span.file;
        const std::string_view list = lists_own_parts ? "the netlist's components" : "the cross-reference";
        index_.resolve(pin.part, formatted("{}, but net `{}` has a pin of it", list, net.name), diagnostics_);
      }
      return false;
    }
    // Nothing is known of the pins of a part that is not ours.
    if (!records_.all[part_of(pin)].has_kind) return false;
    if (!pin.number) {
      diagnostics_.report(codes::film::wiring, pin.span, "net `{}` has a pin of `{}` whose name is not a number",
                          net.name, pin.part.name);
      return false;
    }
    const auto [first, is_new] = used_pins_.emplace(std::pair(part_of(pin), *pin.number), pin.span);
    if (is_new) return true;
    diagnostics_
        .report(codes::film::wiring, pin.span, "net `{}` has pin {} of `{}`, which is already on a net", net.name,
                *pin.number, pin.part.name)
        .relate(first->second, "it is first here");
    return false;
  }

  bool has_one_input(const Net& net, const std::vector<const Pin*>& inputs) {
    if (inputs.empty()) {
      diagnostics_.report(codes::film::wiring, net.pins.front().span,
                          "net `{}` leads nowhere: it joins pin {} of `{}` to pin {} of `{}`, but has no input, which "
                          "is a part's pin 1",
                          net.name, *net.pins[0].number, net.pins[0].part.name, *net.pins[1].number,
                          net.pins[1].part.name);
    } else if (inputs.size() > 1) {
      diagnostics_
          .report(codes::film::wiring, inputs[1]->span,
                  "net `{}` leads to both `{}` and `{}`, but can have only one input, which is a part's pin 1",
                  net.name, inputs[0]->part.name, inputs[1]->part.name)
          .relate(inputs[0]->span, "its other input is here");
    }
    return inputs.size() == 1;
  }

  bool join_senses(const Net& net, const Pin& sense) {
    const auto is_sense_of = [this](Kind kind) {
      return
          [this, kind](const Pin& pin) { return pin.number == sense_pin && records_.all[part_of(pin)].kind == kind; };
    };
    const auto count = std::ranges::find_if(net.pins, is_sense_of(Kind::count));
    if (count == net.pins.end() ||
        std::ranges::count_if(net.pins, is_sense_of(Kind::relay)) + 1 != std::ssize(net.pins)) {
      diagnostics_.report(
          codes::film::wiring, net.pins.front().span,
          "net `{0}` has pin {1} of `{2}`, so it must join pin {1} of one count to pin {1} of relays, and nothing else",
          net.name, sense_pin, sense.part.name);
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
        fault(record, codes::film::link_count, record.tag.span,
              formatted("{} needs a link from pin {}, which is on no net", described(record), number));
      }
    }
  }

  void report_open(Record& record, const Output& output) {
    fault(record, codes::film::link_count, output.pin->span,
          formatted("{} needs a link from pin {}, which is alone on net `{}`", described(record), *output.pin->number,
                    output.net->name));
  }

  Records& records_;
  TagIndex index_;
  Diagnostics& diagnostics_;
  std::vector<std::map<std::int64_t, Output>> outputs_;
  std::vector<Input> inputs_;
  std::map<std::pair<std::size_t, std::int64_t>, Span> used_pins_;
  /// A relay that has no count may lack it through that mistake.
  bool has_broken_sense_ = false;
};

}  // namespace

void wire(Records& records, const std::vector<Net>& nets, Diagnostics& diagnostics) {
  Wiring wiring(records, diagnostics);
  for (const Net& net : nets) wiring.add(net);
  for (std::size_t part = 0; part < records.all.size(); ++part) {
    wiring.link(part);
    wiring.check_open_outputs(part);
  }
  wiring.check_loose_start();
}

}  // namespace gfc::film
