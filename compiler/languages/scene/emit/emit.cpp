#include "languages/scene/emit/emit.h"

#include <gfc/atom_writer.h>

#include "support/text.h"

namespace gfc::scene {
namespace {

using runtime::AtomWriter;

namespace format = runtime::scene;

void write(AtomWriter& out, bool flag) { out.u32(flag ? 1 : 0); }
void write(AtomWriter& out, double number) { out.f64(number); }
void write(AtomWriter& out, const std::string& text) { out.text(text); }

template <typename Element>
void write(AtomWriter& out, const std::vector<Element>& elements) {
  out.count(elements.size());
  for (const Element& element : elements) write(out, element);
}

void write_entry(AtomWriter& out, const Entry& entry) {
  out.text(lower_case(entry.schema->name));
  out.u32(entry.span.start().line);
  write(out, entry.timeblocks);
  for (const Field& field : entry.fields) {
    out.text(lower_case(field.schema->name));
    out.u16(field.span ? 0 : 1);
    out.u16(static_cast<std::uint16_t>(field.value.index()));
    std::visit([&](const auto& value) { write(out, value); }, field.value);
  }
}

void write_section(AtomWriter& out, const Section& section) {
  out.text(lower_case(section.schema->name));
  out.atom(format::condition_tag, [&] {
    for (const runtime::sheep::Step& step : section.condition) {
      out.u32(static_cast<std::uint32_t>(step.op));
      out.f64(step.number);
      out.text(step.text);
    }
  });
  for (const Entry& entry : section.entries) out.atom(format::entry_tag, [&] { write_entry(out, entry); });
}

}  // namespace

std::string write_scene(const Scene& scene, const Timeblocks& timeblocks) {
  AtomWriter out;
  out.checked_atom(format::file_tag, format::format_version, [&] {
    out.text(scene.source->path().filename().string());
    write(out, timeblocks.all());
    for (const Section& section : scene.sections) out.atom(format::section_tag, [&] { write_section(out, section); });
  });
  return out.take();
}

}  // namespace gfc::scene
