// The XDG desktop portal's FileChooser and Settings.

#include <array>
#include <charconv>
#include <map>

#include "os/paths.hpp"
#include "platform/desktop.hpp"
#include "platform/linux/bus.hpp"

namespace zui::detail {
namespace {

using namespace std::chrono_literals;
using Kind = BusMessage::Kind;

constexpr const char* portal_service = "org.freedesktop.portal.Desktop";

BusObject portal(const char* interface) {
  return {portal_service, "/org/freedesktop/portal/desktop", interface};
}

void listen_to_portal(Bus& bus, const std::string& rule) {
  bus.listen("sender='" + std::string(portal_service) + "'," + rule);
  bus.listen("sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='" +
             std::string(portal_service) + '\'');
}

/// Patterns heed case, and extensions do not: ".glb" is "*.[gG][lL][bB]".
std::string pattern_for(std::string_view extension) {
  std::string pattern = "*";
  for (const char c : extension) {
    if (c >= 'a' && c <= 'z') {
      pattern += {'[', c, static_cast<char>(c - 'a' + 'A'), ']'};
    } else {
      pattern += c;
    }
  }
  return pattern;
}

BusValue filter(std::string_view name, const std::vector<std::string>& extensions) {
  std::vector<BusValue> patterns;
  patterns.reserve(extensions.size());
  for (const std::string& extension : extensions) {
    patterns.push_back(bus_struct({bus_uint(0), bus_string(pattern_for(extension))}));
  }
  return bus_struct({bus_string(name), bus_array("(us)", std::move(patterns))});
}

BusValue chooser_options(const FileRequest& request) {
  std::vector options{bus_option("handle_token", bus_string("zui")),
                      bus_option("modal", bus_bool(true)),
                      bus_option("current_folder", bus_bytes(request.folder))};
  if (request.mode == FileDialogMode::Save) {
    options.push_back(bus_option("current_name", bus_string(request.name)));
    const std::string file = os::join_path(request.folder, request.name);
    if (os::kind_of(file) == os::PathKind::File) {
      options.push_back(bus_option("current_file", bus_bytes(file)));
    }
  } else {
    options.push_back(bus_option("multiple", bus_bool(request.multiple)));
    options.push_back(bus_option("directory", bus_bool(request.mode == FileDialogMode::Folder)));
  }
  if (!request.extensions.empty() && request.mode != FileDialogMode::Folder) {
    options.push_back(bus_option(
        "filters", bus_array("(sa(us))", {filter(request.filter_name, request.extensions),
                                          filter("All files", {""})})));
  }
  return bus_array("{sv}", std::move(options));
}

std::string window_name(std::uintptr_t window) {
  std::array<char, 20> digits{};
  std::to_chars(digits.data(), &digits.back(), window, 16);
  return window != 0 ? "x11:" + std::string(digits.data()) : "";
}

class PortalFileDialog final : public NativeFileDialog {
 public:
  PortalFileDialog(const std::string& address, const FileRequest& request, std::uintptr_t parent,
                   const std::function<void()>& wake)
      : bus_(address, wake) {
    listen_to_portal(bus_, "interface='org.freedesktop.portal.Request',member='Response'");
    call_ = bus_.call(
        portal("org.freedesktop.portal.FileChooser"),
        request.mode == FileDialogMode::Save ? "SaveFile" : "OpenFile",
        {bus_string(window_name(parent)), bus_string(request.title), chooser_options(request)});
    bus_.wake_at(asked_ + patience);
  }
  // With no handle yet, the portal closes the dialog when it sees the connection go.
  ~PortalFileDialog() override {
    if (handle_.empty() || responses_.contains(handle_)) return;
    bus_.call({portal_service, handle_, "org.freedesktop.portal.Request"}, "Close");
  }

  std::optional<Answer> answer() override {
    bool failed = false;
    for (BusMessage& message : bus_.take()) {
      if (message.member == "Response") {
        responses_[message.path] = std::move(message.arguments);
      } else if (message.kind == Kind::Reply && message.call == call_) {
        handle_ = message.arguments.at(0).text;
        opened_ = Bus::Clock::now();
        bus_.wake_at(std::nullopt);
        failed |= handle_.empty();
      } else {
        const bool gone =
            message.member == "NameOwnerChanged" && !message.arguments.at(1).text.empty();
        failed |= gone || message.kind == Kind::Closed || message.call == call_;
      }
    }
    if (responses_.contains(handle_)) return answer_in(responses_[handle_]);
    if (failed || (handle_.empty() && Bus::Clock::now() >= asked_ + patience)) {
      return fail("the portal does not answer");
    }
    return std::nullopt;
  }

 private:
  /// For the portal to take the request, which may first have to start it.
  static constexpr auto patience = 5s;

  Answer answer_in(const BusValue& response) const {
    const std::int64_t code = response.at(0).number;
    // 2 means both that the user closed the dialog and that none could be shown.
    if (code > 1 && Bus::Clock::now() < opened_ + 500ms) return fail("the portal has no dialog");
    std::vector<std::string> uris;
    if (code != 0) return uris;
    for (const BusValue& uri : response.at(1).find("uris").items) uris.push_back(uri.text);
    if (uris.empty()) return fail("the portal named no file");
    return uris;
  }

  Bus bus_;
  std::uint32_t call_ = 0;
  Bus::Clock::time_point asked_ = Bus::Clock::now();
  Bus::Clock::time_point opened_;
  /// The request's object, once the portal has named it.
  std::string handle_;
  /// By their requests, since one may come before the handle does.
  std::map<std::string, BusValue> responses_;
};

class PortalColorScheme final : public ColorScheme {
 public:
  PortalColorScheme(const std::string& address, const std::function<void()>& wake)
      : bus_(address, wake) {
    listen_to_portal(bus_, "member='SettingChanged',arg0='" + std::string(group) + "',arg1='" +
                               std::string(key) + '\'');
    ask();
    // A running portal answers in a few milliseconds, which spares a frame in the wrong colours.
    const Bus::Clock::time_point latest = Bus::Clock::now() + 100ms;
    while (call_ != 0 && Bus::Clock::now() < latest) read(bus_.take(latest));
  }

  std::optional<bool> dark() override {
    read(bus_.take());
    return dark_;
  }

 private:
  static constexpr std::string_view group = "org.freedesktop.appearance";
  static constexpr std::string_view key = "color-scheme";

  void ask() {
    call_ = bus_.call(portal("org.freedesktop.portal.Settings"), "Read",
                      {bus_string(group), bus_string(key)});
  }

  // 1 is dark and 2 is light. 0 is no preference, which is what GNOME's light style reports.
  void read(const std::vector<BusMessage>& messages) {
    for (const BusMessage& message : messages) {
      const BusValue& said = message.arguments;
      if (message.member == "SettingChanged") dark_ = said.at(2).number == 1;
      if (message.member == "NameOwnerChanged" && !said.at(2).text.empty()) ask();
      if (message.kind == Kind::Reply && message.call == call_) dark_ = said.at(0).number == 1;
      if (message.kind == Kind::Closed || message.call == call_) call_ = 0;
    }
  }

  Bus bus_;
  /// Zero once it is answered.
  std::uint32_t call_ = 0;
  std::optional<bool> dark_;
};

}  // namespace

std::unique_ptr<NativeFileDialog> open_native_file_dialog(const FileRequest& request,
                                                          std::uintptr_t parent,
                                                          const std::function<void()>& wake) {
  const std::string address = Bus::session_address();
  if (address.empty()) return nullptr;
  return std::make_unique<PortalFileDialog>(address, request, parent, wake);
}

std::unique_ptr<ColorScheme> watch_color_scheme(const std::function<void()>& wake) {
  const std::string address = Bus::session_address();
  return address.empty() ? nullptr : std::make_unique<PortalColorScheme>(address, wake);
}

}  // namespace zui::detail
