#include <algorithm>
#include <array>
#include <zui/zui.hpp>

struct Given {
  struct File { std::uint64_t id; std::string name; int size; };

  zui::Ui& ui;
  std::vector<File> files;
  std::string search;
  zui::DataTable view;
  void open(const File&);

  zui::TableLayout layout;
  zui::KeySelection picked;
  std::array<zui::TableColumn, 2> declared;

  const zui::TreeModel& model;
  zui::ExpandedNodes expanded;
  std::vector<zui::TreeKey> selected_nodes;
  std::string text_of(zui::TreeKey, std::size_t);
};
