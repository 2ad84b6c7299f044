#include <array>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <zui/fonts/case_folding.hpp>

#include "utf8.hpp"

namespace zui {

void fold_case(std::string_view text, std::string& folded) {
  folded.clear();
  for (std::size_t offset = 0; offset < text.size();) {
    if (detail::is_ascii(text[offset])) {
      const char letter = text[offset++];
      folded += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
      continue;
    }
    const auto code = static_cast<UChar32>(detail::decode_utf8(text, offset));
    const UChar32 plain = u_foldCase(code, U_FOLD_CASE_DEFAULT);
    std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, plain);
    folded.append(reinterpret_cast<const char*>(bytes.data()), size);
  }
}

}  // namespace zui
