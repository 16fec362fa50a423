#include <algorithm>
#include <array>
#include <utility>

#include "core/media.h"
#include "core/media_numbers.h"
#include "support/limits.h"

namespace gfc::media {
namespace {

enum class VocBlock { end, sound, more_sound, silence, extended = 8, new_sound };
enum class VocCodec { unsigned_8, signed_16 = 4, a_law = 6, mu_law };

struct SampleFormat {
  std::uint64_t rate = 0;
  std::uint64_t channels = 1;
  VocCodec codec = VocCodec::unsigned_8;

  std::uint64_t sample_bytes() const { return codec == VocCodec::signed_16 ? 2 : 1; }
  bool operator==(const SampleFormat&) const = default;
};

std::uint64_t little(std::string_view bytes, std::size_t offset, std::size_t size) {
  return number_at(bytes, offset, size, std::endian::little);
}

std::string wav_of(const SampleFormat& format, std::string_view samples) {
  constexpr std::size_t header_after_size = 36, format_size = 16;
  const bool is_pcm = format.codec == VocCodec::unsigned_8 || format.codec == VocCodec::signed_16;
  const std::uint64_t frame_bytes = format.channels * format.sample_bytes();
  std::string wav;
  const auto add = [&](std::string_view text, std::uint64_t number, int size) {
    wav += text;
    for (int byte = 0; byte < size; ++byte) wav += static_cast<char>(number >> (8 * byte));
  };
  add("RIFF", header_after_size + samples.size() + samples.size() % 2, 4);
  add("WAVEfmt ", format_size, 4);
  // The two formats give A-law and µ-law the same numbers.
  add("", is_pcm ? 1 : static_cast<std::uint64_t>(format.codec), 2);
  add("", format.channels, 2);
  add("", format.rate, 4);
  add("", format.rate * frame_bytes, 4);
  add("", frame_bytes, 2);
  add("", 8 * format.sample_bytes(), 2);
  add("data", samples.size(), 4);
  return wav.append(samples).append(samples.size() % 2, '\0');
}

class VocReader {
 public:
  std::optional<std::string> read(std::string_view rest) {
    constexpr std::size_t block_header = 4;
    // SoX gives a block of 16-bit sound a length that is 8 bytes short, so those and the final zero follow it.
    constexpr std::size_t left_by_sox = 9;
    while (rest.size() >= block_header && rest.front() != 0 && is_playable_) {
      const auto type = static_cast<VocBlock>(rest.front());
      std::size_t size = little(rest, 1, 3);
      rest.remove_prefix(block_header);
      if (type == VocBlock::new_sound && rest.size() == size + left_by_sox) size = rest.size() - 1;
      add_block(type, rest.substr(0, size));
      rest.remove_prefix(std::min(size, rest.size()));
    }
    if (!is_playable_ || !format_) return std::nullopt;
    return wav_of(*format_, samples_);
  }

 private:
  void add_block(VocBlock type, std::string_view block) {
    constexpr std::uint64_t microseconds = 1'000'000;
    constexpr std::size_t new_sound_header = 12, most_bytes_with_silence = 64 * limits::mebibyte;
    if (type == VocBlock::extended) {
      const std::uint64_t channels = little(block, 3, 1) + 1;
      extension_ = {0x100 * microseconds / (channels * (0x10000 - little(block, 0, 2))), channels,
                    static_cast<VocCodec>(little(block, 2, 1))};
    } else if (type == VocBlock::sound) {
      const SampleFormat own{microseconds / (0x100 - little(block, 0, 1)), 1,
                             static_cast<VocCodec>(little(block, 1, 1))};
      add_sound(std::exchange(extension_, std::nullopt).value_or(own), block, 2);
    } else if (type == VocBlock::new_sound) {
      add_sound({little(block, 0, 4), little(block, 5, 1), static_cast<VocCodec>(little(block, 6, 2))}, block,
                new_sound_header);
    } else if (type == VocBlock::more_sound) {
      samples_ += block;
    } else if (type == VocBlock::silence && samples_.size() < most_bytes_with_silence) {
      const SampleFormat format = format_.value_or(SampleFormat());
      const char quiet = format.codec == VocCodec::unsigned_8 ? '\x80'
                         : format.codec == VocCodec::a_law    ? '\xD5'
                         : format.codec == VocCodec::mu_law   ? '\xFF'
                                                              : '\0';
      samples_.append((little(block, 0, 2) + 1) * format.channels * format.sample_bytes(), quiet);
    }
  }

  void add_sound(const SampleFormat& format, std::string_view block, std::size_t header) {
    constexpr std::array codecs{VocCodec::unsigned_8, VocCodec::signed_16, VocCodec::a_law, VocCodec::mu_law};
    is_playable_ = block.size() >= header && format.rate != 0 && format.channels != 0 &&
                   std::ranges::count(codecs, format.codec) != 0 && format_.value_or(format) == format;
    format_ = format;
    if (is_playable_) samples_ += block.substr(header);
  }

  std::optional<SampleFormat> format_;
  /// It takes the place of the next old block's own format.
  std::optional<SampleFormat> extension_;
  std::string samples_;
  bool is_playable_ = true;
};

}  // namespace

std::optional<std::string> voc_as_wav(std::string_view bytes) {
  constexpr std::string_view signature = "Creative Voice File\x1A";
  const std::size_t first_block = little(bytes, signature.size(), 2);
  if (!bytes.starts_with(signature) || first_block > bytes.size()) return std::nullopt;
  return VocReader().read(bytes.substr(first_block));
}

}  // namespace gfc::media
