#include <array>
#include <map>
#include <mutex>
#include <span>

#include <fontconfig/fontconfig.h>

#include <zui/app/system_fonts.hpp>
#include <zui/fonts/typeface.hpp>

namespace zui {
namespace {

struct FontconfigDeleter {
  void operator()(FcConfig* config) const { FcConfigDestroy(config); }
  void operator()(FcPattern* pattern) const { FcPatternDestroy(pattern); }
  void operator()(FcFontSet* fonts) const { FcFontSetDestroy(fonts); }
};
template <class T>
using Owned = std::unique_ptr<T, FontconfigDeleter>;

bool has_flag(const FcPattern* font, const char* property) {
  FcBool value = FcFalse;
  return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value != FcFalse;
}

bool has_character(const FcPattern* font, char32_t character) {
  FcCharSet* characters = nullptr;
  return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
         FcCharSetHasChar(characters, character) != FcFalse;
}

class FontconfigLookup final : public FontLookup {
 public:
  std::optional<Typeface> find(FontRequest request) override {
    const std::lock_guard lock(mutex_);
    const std::span<FcPattern*> fonts = by_preference(request.emoji);
    for (const bool color : {request.emoji, !request.emoji}) {
      for (const FcPattern* font : fonts) {
        const bool usable = color ? has_flag(font, FC_COLOR)
                                  : has_flag(font, FC_OUTLINE) && !has_flag(font, FC_COLOR);
        if (!usable || !has_character(font, request.character)) continue;
        std::optional<Typeface> face = open(font);
        if (face && face->covers(request.character)) return face;
      }
    }
    return std::nullopt;
  }

 private:
  std::span<FcPattern*> by_preference(bool emoji) {
    if (!config_) config_.reset(FcInitLoadConfigAndFonts());
    Owned<FcFontSet>& fonts = sorted_[emoji ? 1 : 0];
    if (config_ && !fonts) {
      const char* family = emoji ? "emoji" : R"(sans\-serif)";
      const Owned<FcPattern> pattern(FcNameParse(reinterpret_cast<const FcChar8*>(family)));
      if (!pattern) return {};
      FcConfigSubstitute(config_.get(), pattern.get(), FcMatchPattern);
      FcDefaultSubstitute(pattern.get());
      FcResult result = FcResultMatch;
      fonts.reset(FcFontSort(config_.get(), pattern.get(), FcFalse, nullptr, &result));
    }
    if (!fonts) return {};
    return {fonts->fonts, static_cast<std::size_t>(fonts->nfont)};
  }

  std::optional<Typeface> open(const FcPattern* font) {
    FcChar8* file = nullptr;
    int index = 0;
    if (FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) return std::nullopt;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    const std::string path = reinterpret_cast<const char*>(file);
    const auto [entry, added] = faces_.try_emplace({path, index});
    if (added) {
      const Result<Typeface> face = Typeface::from_file(path, static_cast<std::uint32_t>(index));
      if (face) entry->second = *face;
    }
    return entry->second;
  }

  std::mutex mutex_;
  Owned<FcConfig> config_;
  /// For text, and for emoji.
  std::array<Owned<FcFontSet>, 2> sorted_;
  std::map<std::pair<std::string, int>, std::optional<Typeface>> faces_;
};

}  // namespace

std::shared_ptr<FontLookup> system_fonts() { return std::make_shared<FontconfigLookup>(); }

}  // namespace zui
