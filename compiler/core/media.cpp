#include "core/media.h"

#include <algorithm>
#include <array>

#include "core/media_numbers.h"
#include "support/failure.h"
#include "support/format.h"
#include "support/limits.h"

namespace gfc::media {
namespace {

using namespace std::string_view_literals;

/// How a format's files start. `?` stands for any byte, and the last one for the first byte after the header.
struct Signature {
  std::string_view format;
  std::string_view start;
};

constexpr std::array<Signature, 11> sound_signatures{{
    {"VOC", "Creative Voice File\x1A????????"},
    {"WAV", "RIFF????WAVE?????????????????????????????????"},
    {"WAV", "RF64????WAVE?????????????????????????????????"},
    {"AIFF", "FORM????AIFF?"},
    {"AIFF", "FORM????AIFC?"},
    {"AU", ".snd?????????????????????"},
    {"Ogg", "OggS?"},
    {"FLAC", "fLaC?"},
    {"MP3", "ID3?"},
    {"MP4", "????ftyp?"},
    {"WebM", "\x1A\x45\xDF\xA3?"},
}};
constexpr Signature mpeg_frame{"MP3", "??"};
constexpr std::array<Signature, 5> picture_signatures{{
    {"PNG", "\x89PNG\r\n\x1A\n????IHDR?????????"},
    {"JPEG", "\xFF\xD8\xFF?"},
    {"GIF", "GIF8?a?"},
    {"WebP", "RIFF????WEBP?"},
    {"BMP", "BM????\0\0\0\0?"sv},
}};

constexpr std::size_t signature_bytes = 64;
/// A larger file is taken on trust from there on.
constexpr std::size_t most_followed = 16 * limits::mebibyte;

const Signature* find_signature(std::string_view start, std::span<const Signature> signatures) {
  const auto found = std::ranges::find_if(signatures, [&](const Signature& signature) {
    const auto [byte, wanted] =
        std::ranges::mismatch(start, signature.start, [](char a, char b) { return a == b || b == '?'; });
    return byte == start.end() || wanted == signature.start.end();
  });
  return found == signatures.end() ? nullptr : &*found;
}

const Signature* sound_signature(std::string_view start) {
  const bool is_mpeg_frame = start.size() > 1 && start[0] == '\xFF' && (start[1] & 0xE6) == 0xE2;
  return is_mpeg_frame ? &mpeg_frame : find_signature(start, sound_signatures);
}

/// Calls `judge` on at most that many bytes, unless the file is no `noun` of any format.
template <typename Judge>
std::string flaw_of(const Path& path, Files& files, std::string_view noun, std::size_t most, const Judge& judge) {
  std::string bytes;
  try {
    bytes = files.first_bytes(path, most);
  } catch (const Failure&) {
    return "cannot be read";
  }
  if (bytes.empty()) return "is empty";
  if (bytes.starts_with("version https://git-lfs"))
    return formatted("is a Git LFS pointer, and not the {} itself", noun);
  return judge(bytes);
}

std::string format_flaw(const Signature* found, std::string_view wanted) {
  if (found == nullptr) return formatted("is not a {} file", wanted);
  return found->format == wanted ? "" : formatted("is {}, not {}; renaming does not convert it", found->format, wanted);
}

struct Wav {
  std::string flaw;
  /// Nothing where the header does not say.
  std::optional<double> seconds;
};

/// `is_all` says whether the bytes are the whole file.
Wav follow_wav_chunks(std::string_view bytes, bool is_all) {
  constexpr std::size_t first_chunk = 12, header = 8, least_format = 14;
  // A program that writes to a pipe leaves a length of 0, or of this or more. So does RF64, which has it elsewhere.
  constexpr std::uint64_t least_unknown_length = 0x7FFF0000;
  // Programs disagree on the bytes a second of a compressed sound, so only these are trusted: PCM, floats, A-law,
  // µ-law and the extensible header.
  constexpr std::array<std::uint64_t, 5> plain_codecs{1, 3, 6, 7, 0xFFFE};
  const auto number = [&](std::size_t at, std::size_t size) { return number_at(bytes, at, size, std::endian::little); };
  bool has_format = false;
  std::uint64_t long_length = 0, bytes_a_second = 0;
  for (std::size_t at = first_chunk; at + header <= bytes.size();) {
    const std::string_view tag = bytes.substr(at, 4);
    const std::uint64_t size = number(at + 4, 4);
    at += header;
    if (tag == "ds64") long_length = number(at + 8, 8);
    if (tag == "fmt " && at + size <= bytes.size()) {
      has_format = true;
      if (size < least_format || number(at + 2, 2) == 0 || number(at + 4, 4) == 0)
        return {"has no channels, or no sample rate"};
      if (std::ranges::count(plain_codecs, number(at, 2)) != 0) bytes_a_second = number(at + 8, 4);
    }
    if (tag == "data") {
      if (!has_format) return {"does not say how its sound is stored"};
      const std::uint64_t length = size < least_unknown_length ? size : long_length;
      if (is_all && length > bytes.size() - at) return {"is cut short"};
      if (length == 0 || bytes_a_second == 0) return {};
      return {"", static_cast<double>(length) / static_cast<double>(bytes_a_second)};
    }
    at += size + size % 2;
  }
  return {is_all ? "ends before any sound" : ""};
}

std::optional<Size> size_in_png(std::string_view bytes) {
  constexpr std::size_t width_offset = 16, height_offset = 20;
  const Signature& png = picture_signatures.front();
  if (bytes.size() < png.start.size() || find_signature(bytes, picture_signatures) != &png) return std::nullopt;
  const Size size{static_cast<std::uint32_t>(number_at(bytes, width_offset, 4, std::endian::big)),
                  static_cast<std::uint32_t>(number_at(bytes, height_offset, 4, std::endian::big))};
  return size.width == 0 || size.height == 0 ? std::nullopt : std::optional(size);
}

std::string flaw_in_png_chunks(std::string_view bytes) {
  constexpr std::size_t first_chunk = 8, framing = 12;
  bool has_pixels = false;
  for (std::size_t at = first_chunk; at + framing <= bytes.size();
       at += framing + number_at(bytes, at, 4, std::endian::big)) {
    const std::string_view tag = bytes.substr(at + 4, 4);
    has_pixels = has_pixels || tag == "IDAT";
    if (tag == "IEND") return has_pixels && size_in_png(bytes) ? "" : "has no pixels";
  }
  return bytes.size() < most_followed ? "is cut short" : "";
}

}  // namespace

std::string sound_flaw(const Path& path, Files& files) {
  return flaw_of(path, files, "sound", signature_bytes, [](std::string_view start) {
    const Signature* signature = sound_signature(start);
    if (signature == nullptr) return "is not VOC, WAV or any other sound that gfc knows";
    return start.size() < signature->start.size() ? "ends before any sound" : "";
  });
}

std::string video_flaw(const Path& path, Files& files) {
  return flaw_of(path, files, "clip", signature_bytes, [](std::string_view /*start*/) { return ""; });
}

std::optional<double> length_in_header(const Path& path, Files& files) {
  constexpr std::size_t wav_header_bytes = 4096;
  std::string start = files.first_bytes(path, wav_header_bytes);
  if (!start.empty() && format_flaw(sound_signature(start), "VOC").empty())
    start = voc_as_wav(files.bytes(path)).value_or("");
  if (start.empty() || !format_flaw(sound_signature(start), "WAV").empty()) return std::nullopt;
  return follow_wav_chunks(start, false).seconds;
}

std::string wav_flaw(const Path& path, Files& files) {
  return flaw_of(path, files, "sound", most_followed, [](std::string_view bytes) {
    const std::string flaw = format_flaw(sound_signature(bytes), "WAV");
    return flaw.empty() ? follow_wav_chunks(bytes, bytes.size() < most_followed).flaw : flaw;
  });
}

std::string png_flaw(const Path& path, Files& files) {
  return flaw_of(path, files, "picture", most_followed, [](std::string_view bytes) {
    const std::string flaw = format_flaw(find_signature(bytes, picture_signatures), "PNG");
    return flaw.empty() ? flaw_in_png_chunks(bytes) : flaw;
  });
}

std::optional<Size> png_size(const Path& path, Files& files) {
  try {
    return size_in_png(files.first_bytes(path, signature_bytes));
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace gfc::media
