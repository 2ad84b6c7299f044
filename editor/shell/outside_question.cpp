#include "outside_question.hpp"

#include <algorithm>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace editor {

using namespace zui;

void OutsideQuestion::ask(std::vector<std::string> files) {
  files_ = std::move(files);
  open_ = true;
}

std::optional<bool> OutsideQuestion::declare(Ui& ui) {
  constexpr std::size_t most_rows = 7;
  std::optional<bool> copy;
  modal(ui, "Copy files from outside the folder?", open_, {.width = 520}, [&] {
    label(ui,
          files_.size() == 1
              ? "This file lies outside the folder of the model that uses it. If you copy it, "
                "whoever gets the saved scene can read it."
              : "These files lie outside the folder of the model that uses them. If you copy them, "
                "whoever gets the saved scene can read them.",
          {.overflow = Overflow::Wrap});
    const float row_height = ui.theme().row_height;
    const auto rows = static_cast<float>(std::min(files_.size(), most_rows));
    scroll_area(ui, "Outside files", {.height = rows * row_height}, [&] {
      for (const std::string& file : files_) {
        row(ui, {.key = file, .width = grow(), .height = row_height}, [&] {
          label(ui, file,
                {.width = grow(),
                 .color = ui.theme().muted_text,
                 .overflow = Overflow::EllipsisMiddle});
        });
      }
    });
    // The safe answer comes first, where the focus starts.
    row(ui, {.width = grow(), .align_x = Align::End, .gap = 8}, [&] {
      if (button(ui, "Keep pointing", {.kind = ButtonKind::Primary})) copy = false;
      if (button(ui, "Copy")) copy = true;
      if (button(ui, "Cancel") || copy) open_ = false;
    });
  });
  return copy;
}

}  // namespace editor
