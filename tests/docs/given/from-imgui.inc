#include <imgui/imgui.h>
#include <zui/gizmo/manipulate.hpp>
#include <zui/zui.hpp>

using namespace zui;

struct Given {
  struct Lamp { int id; std::string name; float power; };

  Ui& ui;
  std::vector<Lamp> lamps;
  void add_undo_step();
  struct { void step(); } simulation;
  bool playing, open, connected;
  float time;
  int chosen;
  std::string status;
  Lamp lamp;
  std::vector<Series> series;
  std::function<void()> about;
  void rename(const std::string&);
  std::vector<float> history_of(const Lamp&);

  glm::mat4 view_matrix, projection;
  Trs transform;
  void push_undo(const Trs&);
};
