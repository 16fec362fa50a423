#include "languages/film/check/check.h"

#include <algorithm>

#include "languages/film/check/passes.h"
#include "languages/film/check/tag_index.h"
#include "languages/film/codes.h"
#include "languages/film/emit/emit.h"
#include "support/text.h"

namespace gfc::film {
namespace {

class Checker {
 public:
  Checker(Records records, Diagnostics& diagnostics)
      : records_(std::move(records)), index_(records_), diagnostics_(diagnostics) {}

  Film check() {
    for (Record& record : records_.all) film_.components.push_back(resolve(record));
    if (!records_.titles.empty()) film_.title = records_.titles.front();
    if (records_.titles.size() > 1) {
      diagnostics_.report(codes::film::syntax, records_.titles[1].span, "the film already has a `TITLE`")
          .relate(film_.title->span, "it is here");
    }
    // Whatever follows would only echo a mistake in the links.
    if (diagnostics_.error_count() != 0 || film_.components.empty()) return std::move(film_);
    derive_backlinks();
    for (ComponentId id = 0; id < film_.components.size(); ++id) {
      check_backlinks(records_.all[id], film_.components[id]);
      order_tracks(film_, id, index_, diagnostics_);
    }
    check_start();
    check_size();
    return std::move(film_);
  }

 private:
  static std::string describe(const Record& record) { return film::describe(record.kind, record.tag.name); }

  Component resolve(Record& record) {
    Component component{record.tag.name, record.tag.span, record.kind};
    component.is_implicit = record.tag.span.empty();
    component.data_span = record.data_span;
    for (const Tag& link : record.links) {
      component.links.push_back(link.name.empty() ? std::nullopt : index_.resolve(link, "this film", diagnostics_));
    }
    if (record.count) component.count = resolve_count(*record.count);
    if (!record.is_damaged && !record.has_kind) {
      diagnostics_.report(codes::film::missing_data, record.tag.span, "`{}` needs a `TYPE` line",
                          excerpt(record.tag.name));
    } else if (!record.is_damaged && check_fan_out(record)) {
      check_data(record);
    }
    component.data = std::move(record.data);
    return component;
  }

  std::optional<ComponentId> resolve_count(const Tag& tag) {
    const auto id = index_.resolve(tag, "this film", diagnostics_);
    if (id && records_.all[*id].has_kind && records_.all[*id].kind != Kind::count) {
      diagnostics_
          .report(codes::film::wrong_kind, tag.span, "a relay tests a count, not {}", describe(records_.all[*id]))
          .relate(records_.all[*id].tag.span, "it is declared here");
    }
    return id;
  }

  bool check_fan_out(const Record& record) {
    const KindInfo& kind = info(record.kind);
    const std::size_t links = record.links.size();
    if (links < kind.least_links || links > kind.most_links) {
      const std::string wanted = kind.least_links == kind.most_links
                                     ? counted(kind.most_links, "link")
                                     : formatted("{} to {} links", kind.least_links, kind.most_links);
      const Span place = links == 0 ? record.tag.span : record.links[std::min(links - 1, kind.most_links)].span;
      diagnostics_.report(codes::film::link_count, place, "{} needs {}, but has {}", describe(record), wanted, links);
      return false;
    }
    for (const Tag& link : record.links) {
      if (link.name.empty() && record.kind != Kind::censor) {
        diagnostics_.report(codes::film::link_count, link.span, "{} needs this link; only a censor's may be open",
                            describe(record));
      }
    }
    return true;
  }

  void check_data(const Record& record) {
    const auto require = [&](bool is_given, std::string_view what) {
      if (is_given) return;
      ask_for_data(
          diagnostics_.report(codes::film::missing_data, record.tag.span, "{} needs {}", describe(record), what),
          record);
    };
    switch (record.kind) {
      case Kind::hyper: return require(record.data.hyper.has_value(), "its frames, message and number of clicks");
      case Kind::relay: return require(record.count.has_value(), "to be told which count it tests");
      case Kind::change_disk: return require(record.data.disk.has_value(), "a disk number from 0 to 65535");
      case Kind::burn:
      case Kind::switch_: return check_profiles(record);
      default: return;
    }
  }

  void ask_for_data(Diagnostic& diagnostic, const Record& record) const {
    if (!records_.place_for_data) return;
    const KindInfo& kind = info(record.kind);
    diagnostic.relate(*records_.place_for_data,
                      formatted("add a record `{} {} …` to this file{}", kind.is_film() ? kind.rule : kind.type,
                                excerpt(record.tag.name),
                                record.kind == Kind::relay ? ", or wire the relay's pin 99 to a count's" : ""));
  }

  void check_profiles(const Record& record) {
    const std::vector<Profile>& profiles = record.data.profiles;
    const std::size_t links = record.links.size();
    const bool is_burn = record.kind == Kind::burn;
    if (profiles.size() != links && (!is_burn || profiles.size() != links - 1)) {
      Diagnostic& diagnostic =
          diagnostics_.report(codes::film::profile_count, record.data_span.value_or(record.tag.span),
                              "{} has {} links, so it needs {}{} profiles, but has {}", describe(record), links,
                              is_burn ? formatted("{} or ", links - 1) : "", links, profiles.size());
      if (record.data_span) diagnostic.relate(record.tag.span, "it is drawn here");
      if (!record.data_span) ask_for_data(diagnostic, record);
    } else if (is_burn && profiles.size() == links && profiles.back().scores == Profile().scores) {
      diagnostics_.report(codes::film::profile_count, profiles.back().span,
                          "a burn's last profile cannot be all zeros, which marks its default link; leave it out to "
                          "make that link the default");
    }
  }

  void derive_backlinks() {
    for (ComponentId id = 0; id < film_.components.size(); ++id) {
      for (const auto& link : film_.components[id].links) {
        if (!link) continue;
        std::vector<ComponentId>& backlinks = film_.components[*link].backlinks;
        if (backlinks.empty() || backlinks.back() != id) backlinks.push_back(id);
      }
    }
  }

  void check_backlinks(const Record& record, Component& component) {
    if (component.kind == Kind::skip_lead_in && component.backlinks.size() > format::most_skip_backlinks) {
      diagnostics_.report(codes::film::link_count, component.span,
                          "{} is reached from {} components, but can remember only {}", describe(record),
                          component.backlinks.size(), format::most_skip_backlinks);
    }
    if (!record.backlinks) return;
    std::vector<ComponentId> written;
    for (const Tag& tag : *record.backlinks) {
      const auto id = index_.resolve(tag, "this film", diagnostics_);
      if (!id) return;
      written.push_back(*id);
    }
    std::vector<ComponentId> sorted = written;
    std::ranges::sort(sorted);
    // The playlist stores only a skip lead-in's backlinks. For other films the player counts them in playlist order.
    const std::vector<Track>& tracks = component.data.tracks;
    const auto untied = std::ranges::count_if(tracks, [](const Track& track) { return !track.from; });
    const bool keeps_order = component.kind == Kind::skip_lead_in || component.kind == Kind::loop;
    if (sorted != component.backlinks) {
      report_backlinks(record, component, "must list once each record that links to it");
    } else if (!keeps_order && untied > 1 && written != sorted) {
      report_backlinks(record, component, "choose its track, so they must be in the order of the records");
    } else if (keeps_order || untied == std::ssize(tracks)) {
      component.backlinks = std::move(written);
    }
  }

  void report_backlinks(const Record& record, const Component& component, std::string_view rule) {
    std::vector<std::string> tags;
    tags.reserve(component.backlinks.size());
    for (const ComponentId id : component.backlinks) tags.push_back(film_.components[id].tag);
    const std::string right = tags.empty() ? std::string(not_connected) : joined(tags, " ");
    std::vector<Tag> written = *record.backlinks;
    std::erase_if(written, [](const Tag& tag) { return tag.span.empty(); });
    const Span place = written.empty() ? record.tag.span : written.front().span.through(written.back().span);
    Diagnostic& diagnostic = diagnostics_.report(codes::film::backlink_mismatch, place, "the backlinks of `{}` {}: {}",
                                                 excerpt(record.tag.name), rule, excerpt(right));
    // It may as well be a link that is wrong, or not yet written.
    if (!written.empty()) diagnostic.guess(formatted("write `{}`", excerpt(right)), place, right);
  }

  /// The start is at offset 0, which as a link means "none".
  void check_start() {
    for (const ComponentId id : film_.components.front().backlinks) {
      const Tag& link = *std::ranges::find(records_.all[id].links, film_.components.front().tag, &Tag::name);
      diagnostics_.report(codes::film::start, link.span,
                          "nothing can link to the start terminal; link to what follows it");
    }
  }

  void check_size() {
    const std::vector<std::size_t> offsets = playlist_offsets(film_);
    const auto beyond = std::ranges::upper_bound(offsets, format::last_record_offset);
    if (beyond == offsets.end()) return;
    const Component& component = film_.components[beyond - offsets.begin()];
    diagnostics_.report(codes::film::playlist_too_large, component.span,
                        "`{}` would start at byte {} of the playlist, but links reach only to {}",
                        excerpt(component.tag), *beyond, format::last_record_offset);
  }

  Records records_;
  TagIndex index_;
  Diagnostics& diagnostics_;
  Film film_;
};

}  // namespace

Film check(Records records, Diagnostics& diagnostics) {
  infer_relay_counts(records, diagnostics);
  return Checker(std::move(records), diagnostics).check();
}

}  // namespace gfc::film
