#include "maintenance.hpp"

#include <array>
#include <cmath>

#include <zui/ui/commands.hpp>

namespace editor {

using namespace zui;

namespace {

/// Such as "512 bytes" or "7.2 MB".
std::string size_in_words(std::uint64_t bytes) {
  if (bytes < 1000) return std::to_string(bytes) + (bytes == 1 ? " byte" : " bytes");
  constexpr std::array units{" kB", " MB", " GB"};
  std::size_t unit = 0;
  double size = static_cast<double>(bytes) / 1000;
  for (; size >= 999.95 && unit + 1 < units.size(); ++unit) size /= 1000;
  const auto tenths = std::llround(size * 10);
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + units[unit];
}

}  // namespace

void AssetMaintenance::declare(Ui& ui, Toasts& toasts) {
  textures.update(session_, document_.file());
  const bool editing = session_.mode() == EditorMode::Edit;
  if (!command(ui, {.name = "Remove unused data", .disabled = !editing})) return;
  const Result<std::uint64_t> freed = gltf::remove_unused_data(session_, document_.file());
  if (!freed) return;
  const std::string text = *freed == 0
                               ? "There is no unused data to remove"
                               : "Removed the unused data: saving frees " + size_in_words(*freed);
  session_.log(Severity::Info, text);
  toasts.add(text, {.kind = *freed == 0 ? ToastKind::Info : ToastKind::Success});
}

}  // namespace editor
