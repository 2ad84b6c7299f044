#include <algorithm>

#include <zui/editor_panels/panels.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "panel_parts.hpp"

namespace zui {
namespace {

struct SeverityLook {
  std::string_view name;
  Icon icon;
  Color color;
};

SeverityLook look_of(const Theme& theme, Severity severity) {
  if (severity == Severity::Error) return {"error", Icon::Error, theme.error};
  if (severity == Severity::Warning) return {"warning", Icon::Warning, theme.warning};
  return {"info", Icon::Info, theme.muted_text};
}

void message_row(Ui& ui, const Message& message) {
  const SeverityLook look = look_of(ui.theme(), message.severity);
  semantics(ui, {.role = Role::ListItem, .name = message.text, .value = look.name});
  row(ui, {.width = grow(), .align_y = Align::Start, .gap = 6, .padding = {10, 4, 12, 4}}, [&] {
    icon(ui, look.icon, look.color);
    box(ui, {.width = grow()}, [&] { set_text(ui, message.text, {.overflow = Overflow::Wrap}); });
    if (message.count == 1) return;
    label(ui, "×" + std::to_string(message.count), {.color = ui.theme().muted_text});
  });
}

void message_list(Ui& ui, std::span<const Message> messages) {
  const auto at = [&](RowIndex row) -> auto& { return messages[static_cast<std::size_t>(row)]; };
  const auto key_of = [&](RowIndex row) { return RowKey{at(row).serial}; };
  const auto row_of = [&](RowKey key) -> std::optional<RowIndex> {
    const auto serial = static_cast<Revision>(key);
    const auto found = std::ranges::lower_bound(messages, serial, {}, &Message::serial);
    if (found == messages.end() || found->serial != serial) return std::nullopt;
    return found - messages.begin();
  };
  virtual_list(ui, "Log", {std::ssize(messages), key_of, row_of},
               {.measure_rows = true, .follow_end = true},
               [&](RowIndex row) { message_row(ui, at(row)); });
}

std::string all_text(std::span<const Message> messages) {
  std::string text;
  for (const Message& message : messages) text.append(message.text).push_back('\n');
  return text;
}

}  // namespace

void messages_panel(Ui& ui, EditorSession& session, CallSite site) {
  const auto content = [&] {
    if (session.messages().empty()) {
      return column(ui, {.width = grow(), .height = grow()},
                    [&] { detail::empty_state(ui, Icon::Info, "No messages"); });
    }
    message_list(ui, session.messages());
    row(ui, {.width = grow(), .align_x = Align::End, .padding = {4, 0}}, [&] {
      if (icon_button(ui, Icon::Copy, "Copy messages")) {
        ui.set_clipboard(all_text(session.messages()));
      }
      if (icon_button(ui, Icon::Delete, "Clear messages")) session.clear_messages();
    });
  };
  column(ui, {.width = grow(), .height = grow(), .padding = {0, 4}}, content, site);
}

}  // namespace zui
