#include <zui/ui/widgets/fields.hpp>

struct Given {
  zui::Ui& ui;
  std::string name, token, notes;
  double length;
  float roughness, position[3];
};
