#include <utility>

#include "frame/core.hpp"

namespace zui::detail {

OpenTheme::OpenTheme(Ui& ui, const Theme& theme) : ui_(ui), range_(core(ui).tree.themes.size()) {
  Core& self = core(ui);
  std::shared_ptr<const ScopedTheme> scoped = make_cached<ScopedTheme>(theme);
  const auto first = static_cast<std::uint32_t>(self.tree.nodes.size());
  self.tree.keep_alive.push_back(scoped);
  self.tree.themes.push_back({{first, first}, &scoped->theme});
  self.use_theme(&scoped->theme);
  outer_ = std::exchange(self.scoped_theme, std::move(scoped));
}

OpenTheme::~OpenTheme() {
  Core& self = core(ui_);
  self.tree.themes[range_].nodes.end = static_cast<std::uint32_t>(self.tree.nodes.size());
  self.use_theme(outer_ ? &outer_->theme : nullptr);
  self.scoped_theme = std::move(outer_);
}

}  // namespace zui::detail
