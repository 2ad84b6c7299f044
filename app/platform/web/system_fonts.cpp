#include <zui/app/system_fonts.hpp>
#include <zui/fonts/typeface.hpp>

#include "platform/web/page.hpp"

namespace zui {
namespace {

/// It never has a font at once. One that arrives is added to the App's text engine.
class SiteLookup final : public FontLookup {
 public:
  std::optional<Typeface> find(FontRequest request) override {
    zui_page_fetch_font(request.character, request.emoji);
    return std::nullopt;
  }
};

}  // namespace

std::shared_ptr<FontLookup> system_fonts() { return std::make_shared<SiteLookup>(); }

}  // namespace zui
