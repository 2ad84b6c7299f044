#include <zui/ui/drag_drop.hpp>

using namespace zui;
enum class AssetId {};

struct Given {
  Ui& ui;
  struct { std::string name; AssetId id; } asset;
  void assign(AssetId);
};
