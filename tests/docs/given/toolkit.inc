#include <zui/app/app.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/context.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  double angle, speed;
  int frames_drawn;
  std::vector<std::string> names;
  void save(), undo();

  struct Document { std::uint64_t revision() const; } document;
  void property_rows(Ui&, Document&);

  App& app;
  UiFunction my_ui;

  Context context;
  Seconds now;
  Vec2d position;
  PixelVec pixels;
  FunctionRef<void(Ui&)> body;
};
