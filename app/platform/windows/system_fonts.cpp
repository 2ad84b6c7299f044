#include <array>
#include <map>
#include <mutex>
#include <vector>

#include <zui/app/system_fonts.hpp>
#include <zui/fonts/typeface.hpp>
#include <zui/fonts/unicode.hpp>

#include "os/windows.hpp"

// After windows.h, whose macros that one limits.
#include <dwrite_2.h>
#include <wrl/client.h>

namespace zui {
namespace {

using Microsoft::WRL::ComPtr;

/// One character in the user's language, which tells Chinese forms from Japanese ones. It lives on
/// the stack, so it counts no references.
// NOLINTBEGIN(cppcoreguidelines-virtual-class-destructor): COM's interfaces have none
class Character final : public IDWriteTextAnalysisSource {
 public:
  explicit Character(char32_t character) : text_(os::to_wide(to_utf8(character))) {
    GetUserDefaultLocaleName(locale_.data(), static_cast<int>(locale_.size()));
  }
  UINT32 length() const { return static_cast<UINT32>(text_.size()); }

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID kind, void** object) noexcept override {
    const bool known = kind == __uuidof(IUnknown) || kind == __uuidof(IDWriteTextAnalysisSource);
    *object = known ? this : nullptr;
    return known ? S_OK : E_NOINTERFACE;
  }
  ULONG STDMETHODCALLTYPE AddRef() noexcept override { return 1; }
  ULONG STDMETHODCALLTYPE Release() noexcept override { return 1; }

  HRESULT STDMETHODCALLTYPE GetTextAtPosition(UINT32 at, const WCHAR** text,
                                              UINT32* count) noexcept override {
    *text = at < length() ? text_.data() + at : nullptr;
    *count = at < length() ? length() - at : 0;
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE GetTextBeforePosition(UINT32 at, const WCHAR** text,
                                                  UINT32* count) noexcept override {
    *count = at <= length() ? at : 0;
    *text = *count > 0 ? text_.data() : nullptr;
    return S_OK;
  }
  DWRITE_READING_DIRECTION STDMETHODCALLTYPE GetParagraphReadingDirection() noexcept override {
    return DWRITE_READING_DIRECTION_LEFT_TO_RIGHT;
  }
  HRESULT STDMETHODCALLTYPE GetLocaleName(UINT32 at, UINT32* count,
                                          const WCHAR** name) noexcept override {
    *count = length() - at;
    *name = locale_.data();
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE GetNumberSubstitution(
      UINT32 at, UINT32* count, IDWriteNumberSubstitution** numbers) noexcept override {
    *count = length() - at;
    *numbers = nullptr;
    return S_OK;
  }

 private:
  std::wstring text_;
  std::array<wchar_t, LOCALE_NAME_MAX_LENGTH> locale_{};
};
// NOLINTEND(cppcoreguidelines-virtual-class-destructor)

bool has_character(IDWriteFont& font, char32_t character) {
  BOOL has = FALSE;
  return SUCCEEDED(font.HasCharacter(character, &has)) && has != FALSE;
}

/// Whether it has layers or bitmaps in colour.
bool has_color(IDWriteFontFace& face) {
  for (const UINT32 tag : {DWRITE_MAKE_OPENTYPE_TAG('C', 'O', 'L', 'R'),
                           DWRITE_MAKE_OPENTYPE_TAG('C', 'B', 'D', 'T')}) {
    const void* table = nullptr;
    UINT32 size = 0;
    void* context = nullptr;
    BOOL has = FALSE;
    if (FAILED(face.TryGetFontTable(tag, &table, &size, &context, &has)) || has == FALSE) continue;
    face.ReleaseFontTable(context);
    return true;
  }
  return false;
}

/// Empty for a font that is in no local file.
std::string file_of(IDWriteFontFace& face) {
  UINT32 count = 1;
  ComPtr<IDWriteFontFile> file;
  ComPtr<IDWriteFontFileLoader> loader;
  ComPtr<IDWriteLocalFontFileLoader> local;
  const void* key = nullptr;
  UINT32 key_size = 0;
  UINT32 length = 0;
  if (FAILED(face.GetFiles(&count, file.GetAddressOf())) ||
      FAILED(file->GetReferenceKey(&key, &key_size)) ||
      FAILED(file->GetLoader(loader.GetAddressOf())) || FAILED(loader.As(&local)) ||
      FAILED(local->GetFilePathLengthFromKey(key, key_size, &length))) {
    return {};
  }
  std::wstring path(length, L'\0');
  if (FAILED(local->GetFilePathFromKey(key, key_size, path.data(), length + 1))) return {};
  return os::to_utf8(path);
}

class DirectWriteLookup final : public FontLookup {
 public:
  std::optional<Typeface> find(FontRequest request) override {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(started_, true)) start();
    std::vector<ComPtr<IDWriteFont>> fonts = families_;
    if (ComPtr<IDWriteFont> first = preferred(request)) fonts.insert(fonts.begin(), first);
    for (const bool color : {request.emoji, !request.emoji}) {
      for (const ComPtr<IDWriteFont>& font : fonts) {
        ComPtr<IDWriteFontFace> face;
        if (!has_character(*font.Get(), request.character) ||
            FAILED(font->CreateFontFace(face.GetAddressOf())) || has_color(*face.Get()) != color) {
          continue;
        }
        std::optional<Typeface> opened = open(*face.Get());
        if (opened && opened->covers(request.character)) return opened;
      }
    }
    return std::nullopt;
  }

 private:
  void start() {
    ComPtr<IUnknown> made;
    ComPtr<IDWriteFactory2> factory;
    if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory2),
                                   made.GetAddressOf())) ||
        FAILED(made.As(&factory)) ||
        FAILED(factory->GetSystemFontCollection(collection_.GetAddressOf(), FALSE))) {
      return;
    }
    factory->GetSystemFontFallback(fallback_.GetAddressOf());
    for (UINT32 index = 0; index < collection_->GetFontFamilyCount(); ++index) {
      ComPtr<IDWriteFontFamily> family;
      ComPtr<IDWriteFont> font;
      if (SUCCEEDED(collection_->GetFontFamily(index, family.GetAddressOf())) &&
          SUCCEEDED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL,
                                                 DWRITE_FONT_STRETCH_NORMAL,
                                                 DWRITE_FONT_STYLE_NORMAL, font.GetAddressOf()))) {
        families_.push_back(font);
      }
    }
  }

  /// What Windows's own programs would show it in, if anything.
  ComPtr<IDWriteFont> preferred(FontRequest request) const {
    ComPtr<IDWriteFont> font;
    if (!fallback_) return font;
    Character text(request.character);
    UINT32 length = 0;
    FLOAT scale = 1;
    fallback_->MapCharacters(&text, 0, text.length(), collection_.Get(),
                             request.emoji ? L"Segoe UI Emoji" : L"Segoe UI",
                             DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STYLE_NORMAL,
                             DWRITE_FONT_STRETCH_NORMAL, &length, font.GetAddressOf(), &scale);
    return font;
  }

  std::optional<Typeface> open(IDWriteFontFace& face) {
    const std::string path = file_of(face);
    const auto [entry, added] = faces_.try_emplace({path, face.GetIndex()});
    if (added) {
      if (const Result<Typeface> opened = Typeface::from_file(path, face.GetIndex()))
        entry->second = *opened;
    }
    return entry->second;
  }

  std::mutex mutex_;
  bool started_ = false;
  ComPtr<IDWriteFontCollection> collection_;
  ComPtr<IDWriteFontFallback> fallback_;
  /// The regular font of each.
  std::vector<ComPtr<IDWriteFont>> families_;
  std::map<std::pair<std::string, UINT32>, std::optional<Typeface>> faces_;
};

}  // namespace

std::shared_ptr<FontLookup> system_fonts() { return std::make_shared<DirectWriteLookup>(); }

}  // namespace zui
