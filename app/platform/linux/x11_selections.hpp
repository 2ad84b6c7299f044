#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>

#include "platform/linux/x11_client.hpp"

namespace zui::detail {

/// Reads the text of a selection, such as CLIPBOARD, and gives up on an owner that is silent or
/// gone.
class SelectionReader {
 public:
  SelectionReader(std::chrono::seconds patience, const char* no_answer)
      : patience_(patience), no_answer_(no_answer) {}

  /// Whether the owner is GLFW, which cannot answer while its thread waits here.
  bool is_glfws(std::string_view selection) const;
  /// Empty if it has no owner, or no text.
  Result<std::string> read(std::string_view selection);

 private:
  using Clock = std::chrono::steady_clock;

  /// Nothing if the owner has no text of that type.
  Result<std::optional<std::string>> convert(xcb_atom_t type);
  Result<> wait_for(FunctionRef<bool(const xcb_generic_event_t&)> wanted);

  X11Client client_;
  std::chrono::seconds patience_;
  const char* no_answer_;
  /// Of the read under way, or the last.
  xcb_atom_t selection_ = XCB_NONE;
  xcb_window_t owner_ = XCB_NONE;
  int failures_ = 0;
  Clock::time_point failed_at_{};
};

/// Offers text as the primary selection. A thread answers for it, even while a frame is slow.
class PrimaryOwner {
 public:
  PrimaryOwner();
  void offer(std::string_view text);

 private:
  /// Returns whether the text can be had as the type that was asked for.
  bool write(const xcb_selection_request_event_t& request, xcb_atom_t property);

  std::mutex mutex_;
  std::string text_;
  /// Last, so that its thread ends first.
  X11Client client_;
};

}  // namespace zui::detail
