#include <zui/ui/paint.hpp>

#include "frame/core.hpp"

namespace zui {

void detail::add_paint(Ui& ui, PaintCall call, std::span<const std::byte> closure,
                       std::string_view tail) {
  Core& self = core(ui);
  append_paint(self.tree.bytes, self.current(), call, closure,
               self.scoped_theme ? &ui.theme() : nullptr);
  if (!tail.empty()) self.tree.bytes.add(tail);
}

void detail::keep_for_frame(Ui& ui, std::shared_ptr<const StateBase> object) {
  core(ui).tree.keep_alive.push_back(std::move(object));
}

Texture::Texture(Ui& ui) : queue_(detail::core(ui).textures), id_(queue_->own(queue_->next)) {
  queue_->next = TextureId{static_cast<std::uint32_t>(queue_->next) + 1};
}

}  // namespace zui
