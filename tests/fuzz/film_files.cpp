// The readers of the files that lie beside a film: translations, and voices in the VOC format.

#include "core/media.h"
#include "fuzz/targets.h"
#include "languages/film/translation/po_file.h"
#include "support/examples.h"
#include "support/text.h"

namespace gfc::test::fuzz {

void attempt_po(std::string_view input) {
  const SourceFile file("/f.fr.po", std::string(input));
  Diagnostics diagnostics;
  const std::vector<gfc::film::PoEntry> entries = gfc::film::read_po(file, diagnostics);
  require(entries.empty() || diagnostics.count() == 0, "a PO file with a mistake gives no entries");
  const auto is_within = [&](Span span) { return span.begin <= span.end && span.end <= file.text().size(); };
  for (const Diagnostic& diagnostic : diagnostics.take())
    require(is_within(diagnostic.span), "a span lies within its file");
  for (const gfc::film::PoEntry& entry : entries) {
    require(is_within(entry.original.span) && entry.translation == well_formed(entry.translation),
            "an entry has a place, and its translation is UTF-8");
  }
}

void attempt_voc(std::string_view input) {
  const std::optional<std::string> wav = media::voc_as_wav(input);
  require(!wav || (wav->starts_with("RIFF") && wav->size() % 2 == 0),
          "a VOC file becomes a whole WAV file, or nothing");
}

std::vector<std::string> translations() {
  return {read_file(source_root() / "tests/formats/presented.fr.po"),
          "#, fuzzy\n#| msgid \"a\"\n#| \"b\"\nmsgctxt \"T\" msgid \"\\x41\\101\\n\"\nmsgid_plural \"b\"\n"
          "msgstr[0] \"c\"\nmsgstr[1] \"d\"\n\n#~ msgid \"old\"\n#~ msgstr \"\"\n"};
}

std::vector<std::string> voc_files() {
  using namespace std::string_literals;
  const std::string voc_start = "Creative Voice File\x1A\x1A\0\x14\1\x1F\x11"s;
  return {voc_start + "\x08\4\0\0\0\xC1\0\1\1\4\0\0\x83\0ab\3\3\0\0\4\0\x83\2\2\0\0cd\0"s,
          voc_start + "\x09\x10\0\0\x40\x1F\0\0\x10\1\4\0\0\0\0\0abcd\0"s};
}

}  // namespace gfc::test::fuzz
