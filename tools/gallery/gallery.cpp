#include "gallery.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <zui/app/settings.hpp>
#include <zui/fonts/unicode.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "page.hpp"
#include "source_view.hpp"

namespace gallery {
namespace {

constexpr std::array scales{0.8F, 1.0F, 1.25F, 1.5F, 2.0F};
constexpr std::array<std::string_view, scales.size()> scale_names{"80%", "100%", "125%", "150%",
                                                                  "200%"};
constexpr std::array themes{ThemeChoice::Dark, ThemeChoice::Light, ThemeChoice::HighContrast,
                            ThemeChoice::System};
/// Below this width, the source goes under the page.
constexpr float wide_window = 1150;
/// Below this size, as on a phone, the page or its source has the window to itself.
constexpr Vec2 roomy_window{640, 480};

std::string folded(std::string_view text) {
  std::string result;
  fold_for_search(text, result);
  std::ranges::replace(result, '_', ' ');
  return result;
}

bool has_words(std::string_view text, std::string_view words) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (text.find(word) == std::string_view::npos) return false;
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
  return true;
}

/// The comment that a file starts with, as one line.
std::string summary_of(std::string_view source) {
  std::string summary;
  while (source.starts_with("// ")) {
    const std::string_view line = source.substr(0, source.find('\n'));
    summary.append(summary.empty() ? "" : " ").append(line.substr(3));
    source.remove_prefix(std::min(source.size(), line.size() + 1));
  }
  return summary;
}

BoxOptions panel(const Theme& theme, Size height = grow()) {
  return {.width = grow(),
          .height = height,
          .look = {theme.panel, theme.field_border, theme.panel_radius}};
}

}  // namespace

void example(Ui& ui, std::string_view title, FunctionRef<void()> body, CallSite site) {
  const auto content = [&] {
    separator(ui);
    heading(ui, title);
    body();
  };
  column(ui, {.width = grow(), .gap = ui.theme().gap}, content, site);
}

void note(Ui& ui, std::string_view text, CallSite site) {
  label(ui, text, {.width = grow(), .color = ui.theme().muted_text, .overflow = Overflow::Wrap},
        site);
}

Gallery::Gallery() {
  search();
  go_to(0);
}

bool Gallery::open(std::string_view words) {
  query_ = words;
  search();
  const bool found = !found_.empty();
  if (found) go_to(found_.front());
  query_.clear();
  search();
  return found;
}

// A whole title counts first, then a part of one, then a summary, and then the code.
void Gallery::search() {
  const std::string words = folded(query_);
  found_.clear();
  for (std::size_t at = 0; at < pages().size(); ++at) {
    if (folded(pages()[at].title) == words) found_.push_back(at);
  }
  for (int depth = 0; depth < 3; ++depth) {
    for (std::size_t at = 0; at < pages().size(); ++at) {
      const Page& page = pages()[at];
      std::string text(page.title);
      if (depth > 0) text += depth == 1 ? summary_of(page.source) : std::string(page.source);
      if (std::ranges::count(found_, at) == 0 && has_words(folded(text), words)) {
        found_.push_back(at);
      }
    }
  }
}

void Gallery::go_to(std::size_t page) {
  page_ = page;
  summary_ = summary_of(pages()[page].source);
  reveal_ = true;
}

void Gallery::declare_commands(Ui& ui) {
  if (command(ui, {.shortcut = "ctrl+p"})) palette_open_ = true;
  for (std::size_t at = 0; at < pages().size(); ++at) {
    if (command(ui, {.name = pages()[at].title, .icon = pages()[at].icon})) go_to(at);
  }
}

void Gallery::top_bar(Ui& ui) {
  Preferences chosen = preferences(ui);
  auto theme = chosen.theme == ThemeChoice::Program
                   ? 0
                   : std::ranges::find(themes, chosen.theme) - themes.begin();
  // The keys also reach scales that the list lacks, which then show as its placeholder.
  auto scale = std::ranges::find(scales, chosen.ui_scale) - scales.begin();
  const std::string percent = std::to_string(std::lround(chosen.ui_scale * 100)) + '%';
  const bool tight = ui.window_size().x < 750;
  row(ui, {.width = grow(), .height = 36, .gap = tight ? 8.0F : 16.0F, .padding = {8, 0, 4, 0}},
      [&] {
        box(ui, {.width = grow()}, [&] {
          if (!tight) label(ui, "ZUI Gallery", {.width = grow(), .font = FontId::Semibold});
        });
        toggle(ui, "Compact", compact_);
        toggle(ui, "Reduce motion", chosen.reduced_motion);
        if (segmented(ui, "Theme", theme, {"Dark", "Light", "High contrast", "System"},
                      {.label = LabelPlace::Hidden})
                .changed) {
          chosen.theme = themes[static_cast<std::size_t>(theme)];
        }
        if (combo(ui, "UI scale", scale, scale_names,
                  {.width = 80, .label = LabelPlace::Hidden, .placeholder = percent})
                .changed) {
          chosen.ui_scale = scales[static_cast<std::size_t>(scale)];
        }
      });
  set_preferences(ui, chosen);
}

void Gallery::small_top_bar(Ui& ui) {
  const Choices titles(pages().size(), [](std::size_t at) { return OwnedText(pages()[at].title); });
  row(ui, {.width = grow(), .height = 44, .gap = 12, .padding = {8, 0, 4, 0}}, [&] {
    label(ui, "ZUI", {.font = FontId::Semibold});
    // With a search field, the list would raise a phone's keyboard.
    const ComboOptions options{.label = LabelPlace::Hidden, .search_from = titles.size() + 1};
    if (std::size_t page = page_; combo(ui, "Pages", page, titles, options).changed) go_to(page);
    toggle(ui, "Show source", source_alone_);
  });
}

void Gallery::page_list(Ui& ui) {
  const auto count = std::ssize(found_);
  const auto row_of_page = [&] { return std::ranges::find(found_, page_) - found_.begin(); };
  const auto page_at = [&](RowIndex row) { return found_[static_cast<std::size_t>(row)]; };
  box(ui, {.width = grow(), .padding = 8}, [&] {
    const auto pressed = [&](Key key) {
      return command(ui, {.shortcut = key, .scope = CommandScope::Focus, .repeats = true});
    };
    if (pressed(Key::Down) && row_of_page() + 1 < count) go_to(page_at(row_of_page() + 1));
    if (pressed(Key::Up) && row_of_page() > 0) go_to(page_at(row_of_page() - 1));
    const Response field =
        text_field(ui, "Search pages", query_, {.label = LabelPlace::Inside, .icon = Icon::Search});
    if (command(ui, {.name = "Search pages", .shortcut = "ctrl+f", .icon = Icon::Search})) {
      set_focus(ui, field.id);
    }
    if (!field.changed) return;
    search();
    if (!query_.empty() && !found_.empty()) go_to(found_.front());
  });
  if (found_.empty()) {
    box(ui, {.width = grow(), .padding = {12, 4}}, [&] { note(ui, "No page has those words."); });
  }
  ListOptions options{.row_height = ui.theme().row_height + 4, .single = true};
  if (std::exchange(reveal_, false)) options.reveal = row_of_page();
  const ListResponse list = list_box(ui, "Pages", std::ssize(found_), options, [&](RowIndex row) {
    const Page& page = pages()[page_at(row)];
    const bool shown = page_at(row) == page_;
    return ListItem{.text = page.title, .icon = page.icon, .selected = shown, .active = shown};
  });
  if (list.action != SelectAction::None) go_to(page_at(list.to));
}

void Gallery::page_view(Ui& ui) {
  const Page& page = pages()[page_];
  scroll_area(ui, "Page", {.key = page.file, .gap = 16, .padding = 20}, [&] {
    column(ui, {.width = grow(), .gap = 6}, [&] {
      box(ui, {}, [&] {
        set_text(ui, page.title, {.size = 20, .font = FontId::Semibold});
        semantics(ui, {.role = Role::Heading, .name = page.title});
      });
      note(ui, summary_);
    });
    column(ui, {.width = grow(), .gap = 16}, [&] { page.show(ui); });
  });
}

void Gallery::show(Ui& ui) {
  with_theme(ui, compact_ ? compact_theme(ui.theme()) : ui.theme(), [&] { window(ui); });
}

void Gallery::window(Ui& ui) {
  const Theme& theme = ui.theme();
  const auto list = [&] { column(ui, panel(theme), [&] { page_list(ui); }); };
  const auto page = [&] { column(ui, panel(theme), [&] { page_view(ui); }); };
  const auto source = [&] {
    column(ui, panel(theme), [&] { source_view(ui, pages()[page_].file, pages()[page_].source); });
  };
  const auto page_and_source = [&] {
    const bool wide = ui.window_size().x >= wide_window;
    split(ui, "Page and source", wide ? page_width_ : source_height_,
          {.flow = wide ? Flow::Row : Flow::Column, .size_second = !wide, .min_first = 240}, page,
          source);
  };
  declare_commands(ui);
  column(ui, {.width = grow(), .height = grow(), .padding = {4, 0, 4, 4}}, [&] {
    // Magnifying the UI must not take away the control that undoes it.
    const Vec2 size = ui.window_size() * preferences(ui).ui_scale;
    if (std::round(size.x) < roomy_window.x || std::round(size.y) < roomy_window.y) {
      small_top_bar(ui);
      return source_alone_ ? source() : page();
    }
    top_bar(ui);
    split(ui, "Pages and page", list_width_, {.min_first = 140}, list, page_and_source);
  });
  command_palette(ui, palette_open_);
}

}  // namespace gallery
