#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <zui/base/result.hpp>
#include <zui/ui/host.hpp>

namespace zui::detail {

/// GLFW's clipboard. GLFW waits without limit for the program that owns the text, so each system
/// has a read of its own.
class GlfwClipboard : public Clipboard {
 public:
  std::string text() override;
  void set_text(std::string_view text) override;
  std::string take_error() override { return std::exchange(error_, {}); }

 protected:
  /// How long an owner may be silent.
  static constexpr std::chrono::seconds patience{2};
  static constexpr const char* no_answer = "the program that holds the text does not answer";

  /// The text, or else nothing, and take_error() then has the cause.
  std::string pasted(Result<std::string> read);
  /// Through GLFW.
  virtual Result<std::string> read();

 private:
  std::string error_;
};

std::shared_ptr<Clipboard> system_clipboard();

}  // namespace zui::detail
