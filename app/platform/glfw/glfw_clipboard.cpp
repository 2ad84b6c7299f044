#include "platform/glfw/glfw_clipboard.hpp"

#include <GLFW/glfw3.h>

namespace zui::detail {
namespace {

#ifdef _WIN32
constexpr std::string_view clipboard_newline = "\r\n";
#else
constexpr std::string_view clipboard_newline = "\n";
#endif

std::string replaced(std::string_view text, std::string_view part, std::string_view with) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(part)) != std::string_view::npos;
       text.remove_prefix(at + part.size())) {
    result.append(text.substr(0, at)).append(with);
  }
  return result.append(text);
}

std::string from_clipboard(std::string_view text) {
  return replaced(text, clipboard_newline, "\n");
}

}  // namespace

std::string GlfwClipboard::text() { return pasted(read()); }

void GlfwClipboard::set_text(std::string_view text) {
  glfwSetClipboardString(nullptr, replaced(from_clipboard(text), "\n", clipboard_newline).c_str());
}

std::string GlfwClipboard::pasted(Result<std::string> read) {
  if (read) return from_clipboard(*read);
  error_ = "Nothing was pasted: " + read.error().message;
  return {};
}

Result<std::string> GlfwClipboard::read() {
  const char* text = glfwGetClipboardString(nullptr);
  return text != nullptr ? text : "";
}

}  // namespace zui::detail
