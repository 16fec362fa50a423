#include <algorithm>
#include <array>

#include <gfc/accents.h>

namespace gfc::runtime {
namespace {

/// From Unicode's canonical decompositions. The two lists are in step.
struct Accent {
  char16_t mark;
  std::u16string_view bare;
  std::u16string_view accented;
};

constexpr auto accents = std::to_array<Accent>({
    {0x0300, u"AEIOUaeiouЕИеиÂâĂăÊêÔôƠơƯưYy", u"ÀÈÌÒÙàèìòùЀЍѐѝẦầẰằỀềỒồỜờỪừỲỳ"},
    {0x0301, u"AEIOUYaeiouyCcLlNnRrSsZzΑΕΗΙΟΥΩϊαεηιϋουωГКгкÂâĂăÊêÔôƠơƯư",
     u"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźΆΈΉΊΌΎΏΐάέήίΰόύώЃЌѓќẤấẮắẾếỐốỚớỨứ"},
    {0x0302, u"AEIOUaeiouCcGgHhJjSsWwYyẠạẸẹỌọ", u"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷẬậỆệỘộ"},
    {0x0303, u"ANOanoIiUuÂâĂăEeÊêÔôƠơƯưYy", u"ÃÑÕãñõĨĩŨũẪẫẴẵẼẽỄễỖỗỠỡỮữỸỹ"},
    {0x0304, u"AaEeIiOoUu", u"ĀāĒēĪīŌōŪū"},
    {0x0306, u"AaEeGgIiOoUuУИиуẠạ", u"ĂăĔĕĞğĬĭŎŏŬŭЎЙйўẶặ"},
    {0x0307, u"CcEeGgIZz", u"ĊċĖėĠġİŻż"},
    {0x0308, u"AEIOUaeiouyYΙΥιυЕІеі", u"ÄËÏÖÜäëïöüÿŸΪΫϊϋЁЇёї"},
    {0x0309, u"AaÂâĂăEeÊêIiOoÔôƠơUuƯưYy", u"ẢảẨẩẲẳẺẻỂểỈỉỎỏỔổỞởỦủỬửỶỷ"},
    {0x030A, u"AaUu", u"ÅåŮů"},
    {0x030B, u"OoUu", u"ŐőŰű"},
    {0x030C, u"CcDdEeLlNnRrSsTtZz", u"ČčĎďĚěĽľŇňŘřŠšŤťŽž"},
    {0x031B, u"OoUu", u"ƠơƯư"},
    {0x0323, u"AaEeIiOoƠơUuƯưYy", u"ẠạẸẹỊịỌọỢợỤụỰựỴỵ"},
    {0x0326, u"SsTt", u"ȘșȚț"},
    {0x0327, u"CcGgKkLlNnRrSsTt", u"ÇçĢģĶķĻļŅņŖŗŞşŢţ"},
    {0x0328, u"AaEeIiUu", u"ĄąĘęĮįŲų"},
    {0x3099, u"かきくけこさしすせそたちつてとはひふへほうゝカキクケコサシスセソタチツテトハヒフヘホウワヰヱヲ",
     u"がぎぐげござじずぜぞだぢづでどばびぶべぼゔゞガギグゲゴザジズゼゾダヂヅデドバビブベボヴヷヸヹヺ"},
    {0x309A, u"はひふへほハヒフヘホ", u"ぱぴぷぺぽパピプペポ"},
});

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// For the bytes of one character. 0 where it does not fit.
char16_t value_of(std::string_view character) {
  if (character.empty() || character.size() > 3) return 0;
  unsigned value =
      static_cast<unsigned char>(character[0]) & (character.size() == 1 ? 0xFFU : 0x7FU >> character.size());
  for (const char byte : character.substr(1)) value = value << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return static_cast<char16_t>(value);
}

/// For a character beyond ASCII.
std::string bytes_of(char16_t value) {
  const auto byte = [&](unsigned lead, unsigned shift) { return static_cast<char>(lead | (value >> shift & 0x3FU)); };
  return value < 0x800 ? std::string{byte(0xC0, 6), byte(0x80, 0)}
                       : std::string{byte(0xE0, 12), byte(0x80, 6), byte(0x80, 0)};
}

/// 0 where the two make no one character.
char16_t composed(char16_t letter, char16_t mark) {
  if (mark < accents.front().mark) return 0;
  const auto accent = std::ranges::find(accents, mark, &Accent::mark);
  const std::size_t at = accent == accents.end() ? std::u16string_view::npos : accent->bare.find(letter);
  return at == std::u16string_view::npos ? u'\0' : accent->accented[at];
}

}  // namespace

std::string with_composed_accents(std::string_view text) {
  if (std::ranges::none_of(text, continues_character)) return std::string(text);
  std::string result;
  for (std::size_t last = 0; !text.empty();) {
    const std::string_view character(text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues_character));
    text.remove_prefix(character.size());
    if (const char16_t letter = composed(value_of(std::string_view(result).substr(last)), value_of(character))) {
      result.replace(last, std::string::npos, bytes_of(letter));
    } else {
      last = result.size();
      result += character;
    }
  }
  return result;
}

}  // namespace gfc::runtime
