#include "viewer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <zui/base/path.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/format.hpp>
#include <zui/ui/widgets/go_to_line.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace logview {

using namespace zui;

namespace {

constexpr Icon filter_icon{0xE152};
constexpr Icon wrap_icon{0xE25B};
constexpr Icon follow_icon{0xE258};
constexpr std::size_t copy_limit_mb = 16;

/// "1,234,567".
auto grouped(std::integral auto number) {
  return fmt::group_digits(static_cast<std::uint64_t>(number));
}

std::string counted(std::integral auto count, std::string_view unit) {
  return fmt::format("{} {}{}", grouped(count), unit, count == 1 ? "" : "s");
}

Color color_of(Ink ink, const Theme& theme) {
  const std::array colors{theme.text,
                          theme.error,
                          theme.axis_y,
                          theme.warning,
                          theme.axis_z,
                          mix(theme.error, theme.axis_z, 0.5F),
                          mix(theme.axis_y, theme.axis_z, 0.5F)};
  return colors.at(static_cast<std::size_t>(ink));
}

/// Colours the word for a line's severity, if that is near the start.
void ink_level(Text& text) {
  constexpr std::array<std::pair<std::string_view, Ink>, 5> levels{{{"FATAL", Ink::Red},
                                                                    {"ERROR", Ink::Red},
                                                                    {"WARNING", Ink::Yellow},
                                                                    {"WARN", Ink::Yellow},
                                                                    {"INFO", Ink::Blue}}};
  const std::string_view start = std::string_view(text.utf8).substr(0, 48);
  for (const auto& [word, ink] : levels) {
    if (const std::size_t at = start.find(word); at != std::string_view::npos) {
      text.inks = {{at, ink}, {at + word.size(), Ink::Plain}};
      return;
    }
  }
}

/// Lies over the middle of the current box.
void notice(Ui& ui, std::string_view text, FunctionRef<void()> more) {
  column(ui, {.align_x = Align::Center, .gap = 12}, [&] {
    set_floating(ui, {.anchor = {0.5F, 0.45F}, .pivot = {0.5F, 0.5F}});
    label(ui, text, {.color = ui.theme().muted_text});
    more();
  });
}

}  // namespace

Result<> Viewer::open(const std::string& path) {
  return File::open(path).and_then([&](std::shared_ptr<const File>&& file) -> Result<> {
    if (const std::string mark = file->read(0, 2); mark == "\xFF\xFE" || mark == "\xFE\xFF") {
      return fail("cannot open " + path + ": it is in UTF-16; save it as UTF-8");
    }
    log_.emplace(path, std::move(file), wake_);
    ++generation_;
    marked_ = 0;
    return {};
  });
}

std::string Viewer::file_name() const {
  return log_ ? zui::path_text(zui::to_path(log_->path()).filename()) : "";
}

void Viewer::catch_up(Ui& ui) {
  // A script's clock stands still while it waits for us, so a file that grows cannot hold it up.
  if (std::exchange(checked_at_, ui.now()) != ui.now()) {
    if (const auto news = log_->check_file()) {
      toasts_.add(std::string(*news));
      ++generation_;
      marked_ = 0;
    }
  }
  log_->set_filter(filter_);
  log_->update();
}

void Viewer::declare_commands(Ui& ui) {
  const bool open = log_.has_value();
  const bool following = open && follow_ && list_.at_end;
  if (command(ui, {.name = "Open…", .shortcut = "ctrl+o", .icon = Icon::FolderOpen}))
    choosing_file_ = true;
  if (command(ui, {.name = "Filter lines",
                   .shortcut = "ctrl+f",
                   .other_shortcut = "/",
                   .icon = filter_icon,
                   .disabled = !open})) {
    set_focus(ui, filter_field_);
  }
  if (command(ui, {.name = "Clear the filter",
                   .shortcut = "escape",
                   .icon = Icon::Close,
                   .disabled = filter_.empty()})) {
    filter_.clear();
  }
  if (command(ui, {.name = "Go to line…", .shortcut = "ctrl+g", .disabled = !open}))
    choosing_line_ = true;
  if (command(ui, {.name = "Wrap lines",
                   .shortcut = "alt+z",
                   .icon = wrap_icon,
                   .disabled = !open,
                   .checked = wrap})) {
    wrap = !wrap;
  }
  if (command(ui, {.name = "Follow the end",
                   .shortcut = "ctrl+end",
                   .icon = follow_icon,
                   .disabled = !open,
                   .checked = following})) {
    follow_ = !following;
    if (follow_) reveal_ = log_->shown().rows();
  }
  if (command(ui, {.name = "Command palette", .shortcut = "ctrl+p", .icon = Icon::Search}))
    palette_open_ = true;
}

void Viewer::top_bar(Ui& ui) const {
  const auto items = [&](std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) command_item(ui, name);
  };
  row(ui, {.width = grow(), .height = 40, .gap = 8, .padding = {4, 0}}, [&] {
    row(ui, {.width = grow().at_least(110)}, [&] {
      menu_bar(ui, [&] {
        menu(ui, "File", {}, [&] { items({"Open…"}); });
        menu(ui, "View", {}, [&] {
          items({"Filter lines", "Go to line…", "Wrap lines", "Follow the end"});
          menu_separator(ui);
          items({"Dark theme", "Light theme", "System theme", "Command palette"});
        });
      });
    });
    label(ui, file_name(), {.overflow = Overflow::EllipsisMiddle});
    spacer(ui);
  });
}

void Viewer::filter_bar(Ui& ui) {
  row(ui, {.width = grow(), .gap = 4, .padding = 8}, [&] {
    const Response field =
        text_field(ui, "Filter", filter_, {.label = LabelPlace::Inside, .icon = filter_icon});
    filter_field_ = field.id;
    if (field.clicked) set_focus(ui, list_.id);
    for (const char* name : {"Clear the filter", "Wrap lines", "Follow the end"})
      command_button(ui, name);
  });
}

TextRow Viewer::styled_row(const Theme& theme, const Line& line) {
  text_ = decode(line.bytes);
  // A line that is cut short may end within a character.
  if (text_.lossy && line.left_out == 0) lossy_generation_ = generation_;
  if (text_.inks.empty()) ink_level(text_);
  const std::string_view text = text_.utf8;
  const Color ground = line.number == marked_ ? theme.selected_row : Color{};

  spans_.clear();
  std::size_t done = 0;
  Ink ink = Ink::Plain;
  auto change = text_.inks.begin();
  const auto add_inked_spans = [&](std::size_t end) {
    while (done < end) {
      for (; change != text_.inks.end() && change->offset <= done; ++change) ink = change->ink;
      const std::size_t next = change != text_.inks.end() ? std::min(change->offset, end) : end;
      spans_.push_back({.text = text.substr(done, next - done),
                        .color = color_of(ink, theme),
                        .background = ground});
      done = next;
    }
  };
  for (const std::size_t match : highlighted_.matches(text)) {
    add_inked_spans(match);
    spans_.push_back({.text = text.substr(match, highlighted_.length()),
                      .background = rgb(0xFFB020).faded(0.35F)});
    done += highlighted_.length();
  }
  add_inked_spans(text.size());
  if (line.left_out > 0) {
    note_ = " … and " + counted(line.left_out, "more byte");
    spans_.push_back({.text = note_, .color = theme.muted_text});
  }
  number_ = std::to_string(line.number);
  return {spans_, number_};
}

void Viewer::lines(Ui& ui) {
  Index& index = log_->shown();
  highlighted_ = Finder(filter_);
  // Keyed by their numbers, lines keep their place and stay selected when the filter is cleared.
  const auto key_of = [&](RowIndex row) { return static_cast<RowKey>(index.line(row).number); };
  const auto row_of = [&](RowKey key) {
    const RowIndex row = index.row_from(static_cast<std::int64_t>(key));
    return row < index.rows() && key_of(row) == key ? std::optional(row) : std::nullopt;
  };
  const TextStyle style{.font = FontId::Mono, .overflow = wrap ? Overflow::Wrap : Overflow::Clip};
  const std::string widest_number = std::to_string(std::max<std::int64_t>(log_->line_count(), 999));
  const TextListOptions options{.list = {.key = generation_,
                                         .row_height = 20,
                                         .follow_end = follow_,
                                         .reveal = std::exchange(reveal_, std::nullopt)},
                                .style = style,
                                .gutter_width = std::ceil(measure_text(ui, widest_number, style).x),
                                .copy_limit = copy_limit_mb * 1'000'000};
  list_ = text_list(ui, "Lines", {index.rows(), key_of, row_of}, options,
                    [&](RowIndex row) { return styled_row(ui.theme(), index.line(row)); });

  if (focused_id(ui) == Id::None) set_focus(ui, list_.id);
  if (list_.copy_refused) {
    toasts_.add(fmt::format("Nothing was copied, as the selection is over {} MB", copy_limit_mb),
                {.kind = ToastKind::Warning});
  }
  if (index.rows() == 0 && !busy()) {
    notice(ui, log_->line_count() == 0 ? "The file is empty" : "No line matches the filter", [] {});
  }
}

void Viewer::status_bar(Ui& ui) {
  const Theme& theme = ui.theme();
  const auto small = [](Color color) { return LabelOptions{.color = color, .size = 12}; };
  row(ui, {.width = grow(), .height = 26, .gap = 16, .padding = {10, 0}}, [&] {
    if (!log_) return;
    std::string count = counted(log_->line_count(), "line");
    if (!filter_.empty()) count = fmt::format("{} of {}", grouped(log_->shown().rows()), count);
    semantics(ui, {.role = Role::StatusBar, .name = "Status", .value = count});
    label(ui, count, small(theme.text));
    if (const RowIndex selected = list_.selected.end - list_.selected.first; selected > 0) {
      label(ui, small(theme.muted_text), "{} selected", grouped(selected));
    }
    if (const auto progress = log_->progress()) {
      label(ui, filter_.empty() ? "Indexing" : "Filtering", small(theme.muted_text));
      progress_bar(ui, "Progress", progress, {.width = 160, .show_label = false});
    }
    spacer(ui);
    if (const std::error_code error = log_->read_error()) {
      label(ui, small(theme.error), "Lines may be missing: {}", error.message());
    }
    if (lossy_generation_ == generation_)
      label(ui, "Bytes that are not UTF-8 show as \uFFFD", small(theme.warning));
    if (log_->gone()) label(ui, "The file was moved or deleted", small(theme.warning));
    label(ui, counted(log_->size(), "byte"), small(theme.muted_text));
  });
}

void Viewer::ask_for_line(Ui& ui) {
  if (const auto chosen = go_to_line_dialog(ui, choosing_line_, log_ ? log_->line_count() : 0)) {
    marked_ = chosen->line;
    reveal_ = log_->shown().row_from(marked_);
  }
}

void Viewer::ask_for_file(Ui& ui) {
  auto path = file_dialog(ui, "Open a log", choosing_file_,
                          {.start = log_ ? std::string_view(log_->path()) : ""});
  if (const auto dropped = take_dropped_files(ui); !dropped.empty()) path = dropped.front();
  if (!path) return;
  if (const Result<> opened = open(*path); !opened)
    toasts_.add(opened.error().message, {.kind = ToastKind::Error});
}

void Viewer::show(Ui& ui) {
  const Theme& theme = ui.theme();
  const bool was_at_end = list_.at_end;
  declare_commands(ui);
  column(ui, {.width = grow(), .height = grow(), .padding = {theme.gutter, 0}}, [&] {
    top_bar(ui);
    const Look panel{.background = theme.panel, .radius = theme.panel_radius};
    column(ui, {.width = grow(), .height = grow(), .look = panel}, [&] {
      if (!log_) {
        return notice(ui, "Open a log, or drop one here", [&] {
          if (button(ui, "Open…", {.icon = Icon::FolderOpen, .kind = ButtonKind::Primary}))
            choosing_file_ = true;
        });
      }
      filter_bar(ui);
      separator(ui);
      catch_up(ui);
      box(ui, {.width = grow(), .height = grow(), .padding = {0, 4}}, [&] { lines(ui); });
    });
    status_bar(ui);
  });
  // Its button is declared before the list.
  if (list_.at_end != was_at_end) ui.request_pass();
  ask_for_line(ui);
  ask_for_file(ui);
  command_palette(ui, palette_open_);
  toasts(ui, toasts_);
}

}  // namespace logview
