#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/ui/icon.hpp>
#include <zui/ui/ui.hpp>

namespace gallery {

struct Page {
  std::string_view title;
  zui::Icon icon;
  std::string_view file;
  /// The text of the file that defines `show`.
  std::string_view source;
  void (*show)(zui::Ui& ui);
};

std::span<const Page> pages();

/// The whole window: the list of pages, one page, and its source.
class Gallery {
 public:
  Gallery();

  /// Opens the page that a search for `words` finds first. Returns whether there is one.
  bool open(std::string_view words);
  void show(zui::Ui& ui);

 private:
  void search();
  void go_to(std::size_t page);
  void declare_commands(zui::Ui& ui);
  void top_bar(zui::Ui& ui);
  void small_top_bar(zui::Ui& ui);
  void page_list(zui::Ui& ui);
  void page_view(zui::Ui& ui);
  void window(zui::Ui& ui);

  std::size_t page_ = 0;
  std::string summary_;
  std::string query_;
  std::vector<std::size_t> found_;
  bool reveal_ = false;
  bool palette_open_ = false;
  bool compact_ = false;
  bool source_alone_ = false;
  float list_width_ = 216;
  float page_width_ = 540;
  float source_height_ = 180;
};

}  // namespace gallery
