#include "preview/players/bridge.h"

#ifdef __wasm__
#define GFC_IMPORTED [[clang::import_module("page")]]
#else
#define GFC_IMPORTED
#endif

extern "C" {
GFC_IMPORTED std::uint32_t page_argument_size(std::uint32_t index);
GFC_IMPORTED void page_copy_argument(std::uint32_t index, void* destination);
GFC_IMPORTED void page_number(double number);
GFC_IMPORTED void page_text(const char* text, std::size_t size);
GFC_IMPORTED void page_flag(bool flag);
GFC_IMPORTED void page_nothing();
GFC_IMPORTED void page_key(const char* text, std::size_t size);
GFC_IMPORTED void page_begin(bool is_list);
GFC_IMPORTED void page_end();
GFC_IMPORTED double page_ask();
GFC_IMPORTED [[noreturn]] void page_fail(const char* text, std::size_t size);
}

namespace gfc::preview::bridge {

std::string text_argument(std::uint32_t index) {
  std::string text(page_argument_size(index), '\0');
  page_copy_argument(index, text.data());
  return text;
}

std::vector<double> numbers_argument(std::uint32_t index) {
  std::vector<double> numbers(page_argument_size(index) / sizeof(double));
  page_copy_argument(index, numbers.data());
  return numbers;
}

double number_argument(std::uint32_t index) { return numbers_argument(index).front(); }

std::vector<std::string> lines_argument(std::uint32_t index) {
  const std::string text = text_argument(index);
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1)
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  return lines;
}

void give(double number) { page_number(number); }
void give(std::string_view text) { page_text(text.data(), text.size()); }
void give_flag(bool flag) { page_flag(flag); }
void give_nothing() { page_nothing(); }
void key(std::string_view name) { page_key(name.data(), name.size()); }
void begin(bool is_list) { page_begin(is_list); }
void end() { page_end(); }
double ask() { return page_ask(); }
void fail(std::string_view why) { page_fail(why.data(), why.size()); }

}  // namespace gfc::preview::bridge
