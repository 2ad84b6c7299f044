#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/key_selection.hpp>
#include <zui/ui/widgets/row_selection.hpp>
#include <zui/ui/widgets/tree.hpp>

struct Given {
  struct Record { std::uint64_t id; std::string name, size; };

  zui::Ui& ui;
  std::vector<std::string> lines;
  std::vector<Record> jobs, files, assets;
  zui::RowIndex chosen;
  zui::RowSelection selection;
  zui::KeySelection picked;
  std::optional<zui::RowIndex> find_job(zui::RowKey);
  void thumbnail(zui::Ui&, const Record&);

  const zui::TreeModel& model;
  zui::ExpandedNodes expanded;
  std::optional<zui::TreeKey> found;
  std::vector<zui::TreeKey> selected_nodes;
};
