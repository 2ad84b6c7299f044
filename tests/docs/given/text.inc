#include <zui/base/result.hpp>
#include <zui/ui/context.hpp>
#include <zui/ui/widgets/basic.hpp>

struct Given {
  zui::Ui& ui;
  std::string path;
  zui::Error error;
  std::vector<std::string> lines;
  zui::Context context;
};
