#include "font.hpp"

#include <cerrno>
#include <filesystem>
#include <limits>
#include <new>
#include <string>
#include <system_error>

#include <hb-ot.h>
#include <hb.h>

#include <zui/fonts/typeface.hpp>

#include "pair_table.hpp"
#include "rasterizer.hpp"
#ifdef _WIN32
#include "os/files.hpp"
#endif

namespace zui::embedded {
std::span<const std::uint8_t> regular_font();
std::span<const std::uint8_t> semibold_font();
std::span<const std::uint8_t> mono_font();
std::span<const std::uint8_t> icon_font();
}  // namespace zui::embedded

namespace zui::detail {
namespace {

/// HarfBuzz counts a file's bytes in 31 bits.
constexpr std::uintmax_t max_file_bytes = std::numeric_limits<std::int32_t>::max();
constexpr const char* too_large = "a font must be smaller than 2 GiB";
constexpr const char* not_a_file = "not a regular file";

template <auto bytes, Font::Kind kind>
const Font& parsed() {
  static const Font font(
      HarfBuzzPtr<hb_blob_t>(hb_blob_create(reinterpret_cast<const char*>(bytes().data()),
                                            static_cast<unsigned>(bytes().size()),
                                            HB_MEMORY_MODE_READONLY, nullptr, nullptr)),
      0, kind);
  return font;
}

constexpr hb_feature_t feature(hb_tag_t tag, bool on) {
  return {tag, on ? 1U : 0U, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
}

#ifdef _WIN32
// HarfBuzz and std::filesystem take only short paths, and HarfBuzz only the C locale's encoding.
Result<hb_blob_t*> open_font_file(const std::string& path) {
  const os::PathKind kind = os::kind_of(path).value_or(os::PathKind::File);
  if (kind == os::PathKind::Missing) return fail(std::generic_category().message(ENOENT));
  if (kind == os::PathKind::Folder) return fail(std::generic_category().message(EISDIR));
  if (kind == os::PathKind::Special) return fail(not_a_file);
  if (os::stamp_of(path).value_or(os::FileStamp()).size > max_file_bytes) return fail(too_large);
  return os::read_file(path, max_file_bytes).map([](const std::string& bytes) {
    return hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                          HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr);
  });
}
#else
Result<hb_blob_t*> open_font_file(const std::string& path) {
  // HarfBuzz would wait on a pipe, read a device, and wrap a length that is too large.
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return fail(error == std::errc::not_supported ? not_a_file : error.message());
  if (size > max_file_bytes) return fail(too_large);
  errno = 0;
  if (hb_blob_t* file = hb_blob_create_from_file_or_fail(path.c_str())) return file;
  return fail(std::generic_category().message(errno != 0 ? errno : EIO));
}
#endif

Result<std::shared_ptr<const Font>> parse(HarfBuzzPtr<hb_blob_t> file, std::uint32_t index) {
  const unsigned faces = hb_face_count(file.get());
  if (faces == 0) return fail("not a TrueType or OpenType font");
  // The upper half names an instance of a variable font.
  if ((index & 0xFFFFU) >= faces) {
    return fail("the font has no face " + std::to_string(index) + "; its last is " +
                std::to_string(faces - 1));
  }
  auto font = std::make_shared<const Font>(std::move(file), index, Font::Kind::Foreign);
  if (!Rasterizer().can_draw(*font)) return fail("the font is damaged or cut short");
  return font;
}

}  // namespace

std::uint32_t tag_of(Script script) {
  constexpr std::array tags{HB_SCRIPT_LATIN, HB_SCRIPT_GREEK, HB_SCRIPT_CYRILLIC};
  return tags[static_cast<std::size_t>(script)];
}

void HarfBuzzDeleter::operator()(hb_blob_t* blob) const { hb_blob_destroy(blob); }
void HarfBuzzDeleter::operator()(hb_buffer_t* buffer) const { hb_buffer_destroy(buffer); }
void HarfBuzzDeleter::operator()(hb_font_t* font) const { hb_font_destroy(font); }

Font::Font(HarfBuzzPtr<hb_blob_t> file, std::uint32_t index, Kind kind)
    : file_(std::move(file)), index_(index), kind_(kind) {
  hb_face_t* face = hb_face_create(file_.get(), index);
  font_.reset(hb_font_create(face));
  hb_font_make_immutable(font_.get());
  units_per_em_ = hb_face_get_upem(face);
  // HarfBuzz 6 knows only the layers of version 0.
  const HarfBuzzPtr<hb_blob_t> layers(hb_face_reference_table(face, HB_TAG('C', 'O', 'L', 'R')));
  colored_ = hb_ot_color_has_png(face) != 0 || hb_blob_get_length(layers.get()) > 0;
  // Out of memory, HarfBuzz gives objects that take every call and do nothing.
  const bool made = face != hb_face_get_empty() && font_.get() != hb_font_get_empty();
  hb_face_destroy(face);
  if (!made) throw std::bad_alloc();
  for (char32_t code = 0; code < ascii_.size(); ++code) ascii_[code] = has_glyph(code);
  read_heights();
}

Font::~Font() = default;

void Font::read_heights() {
  const auto in_ems = [&](hb_ot_metrics_tag_t tag) {
    hb_position_t units = 0;
    hb_ot_metrics_get_position_with_fallback(font_.get(), tag, &units);
    return static_cast<float>(static_cast<double>(units) / units_per_em_);
  };
  ascent_ = in_ems(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER);
  descent_ = -in_ems(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER);
  cap_height_ = in_ems(HB_OT_METRICS_TAG_CAP_HEIGHT);
  if (cap_height_ <= 0) cap_height_ = 0.7F;
}

const Font& Font::embedded(FontId id) {
  switch (id) {
    case FontId::Semibold: return parsed<embedded::semibold_font, Kind::EmbeddedText>();
    case FontId::Mono: return parsed<embedded::mono_font, Kind::EmbeddedText>();
    case FontId::Icons: return parsed<embedded::icon_font, Kind::Icons>();
    default: return parsed<embedded::regular_font, Kind::EmbeddedText>();
  }
}

const Font& Font::of(const Typeface& typeface) { return *typeface.font_; }

std::span<const std::uint8_t> Font::file() const {
  unsigned size = 0;
  const char* bytes = hb_blob_get_data(file_.get(), &size);
  return {reinterpret_cast<const std::uint8_t*>(bytes), size};
}

std::string Font::name_and_version() const {
  const auto entry = [&](hb_ot_name_id_t id) {
    std::array<char, 128> text{};
    unsigned size = text.size();
    hb_ot_name_get_utf8(hb_font_get_face(font_.get()), id, HB_LANGUAGE_INVALID, &size, text.data());
    return std::string(text.data(), size);
  };
  // The entry reads "Version 3.019;" and then the maker's notes.
  std::string version = entry(HB_OT_NAME_ID_VERSION_STRING);
  version.erase(0, version.find_first_of("0123456789"));
  return entry(HB_OT_NAME_ID_FULL_NAME) + ' ' + version.substr(0, version.find_first_of("; "));
}

bool Font::has_glyph(char32_t character) const {
  hb_codepoint_t glyph = 0;
  if (hb_font_get_nominal_glyph(font_.get(), character, &glyph) == 0) return false;
  hb_face_t* face = hb_font_get_face(font_.get());
  if (kind_ != Kind::Foreign || colored_ || hb_ot_color_has_svg(face) == 0) return true;
  // SVG is not drawn, so a glyph that has nothing else is left to another font.
  const HarfBuzzPtr<hb_blob_t> svg(hb_ot_color_glyph_reference_svg(face, glyph));
  hb_glyph_extents_t extents{};
  hb_font_get_glyph_extents(font_.get(), glyph, &extents);
  return hb_blob_get_length(svg.get()) == 0 || extents.width != 0;
}

FontMetrics Font::metrics(float pixels) const {
  const auto whole = [](float value) { return static_cast<std::int32_t>(std::lround(value)); };
  if (kind_ == Kind::Icons) {
    return {.line_height = whole(pixels), .baseline = whole(pixels * (1 - descent_))};
  }
  const std::int32_t line_height = std::max(1, whole((ascent_ + descent_) * pixels));
  return {line_height, whole((static_cast<float>(line_height) + cap_height(pixels)) / 2)};
}

std::span<const hb_feature_t> Font::features(bool tabular) const {
  // The embedded fonts' contextual forms turn "->" into an arrow and "2x3" into a product, which
  // would misreport names and code. Other fonts may need theirs to join letters.
  static constexpr std::array all = {feature(HB_TAG('c', 'a', 'l', 't'), false),
                                     feature(HB_TAG('k', 'e', 'r', 'n'), false),
                                     feature(HB_TAG('t', 'n', 'u', 'm'), true)};
  const std::size_t for_prose = kind_ == Kind::EmbeddedText ? 1 : 0;
  return std::span(all).first(tabular ? all.size() : for_prose);
}

void Font::shape(hb_buffer_t* buffer, bool tabular) const {
  // Not checked afterwards, when it may only mean that the font asked for too many glyphs.
  if (hb_buffer_allocation_successful(buffer) == 0) throw std::bad_alloc();
  const auto changed = features(tabular);
  hb_shape(font_.get(), buffer, changed.data(), static_cast<unsigned>(changed.size()));
}

std::array<ShapedGlyph, 2> Font::shape_pair(std::u32string_view text, Script script,
                                            bool tabular) const {
  const HarfBuzzPtr<hb_buffer_t> owner(hb_buffer_create());
  hb_buffer_t* buffer = owner.get();
  hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
  for (unsigned i = 0; i < text.size(); ++i) hb_buffer_add(buffer, text[i], i);
  hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, static_cast<hb_script_t>(tag_of(script)));
  shape(buffer, tabular);
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  if (count != text.size()) return {};
  std::array<ShapedGlyph, 2> shaped{};
  for (unsigned i = 0; i < count; ++i) {
    const bool moved = positions[i].x_offset != 0 || positions[i].y_offset != 0;
    if (moved || infos[i].cluster != i) return {};
    shaped.at(i) = {GlyphId{infos[i].codepoint}, positions[i].x_advance};
  }
  return shaped;
}

PairTable& Font::pairs(Script script) const {
  const std::scoped_lock lock(making_pairs_);
  std::unique_ptr<PairTable>& table = pairs_[static_cast<std::size_t>(script)];
  if (!table) table = std::make_unique<PairTable>(*this, script);
  return *table;
}

}  // namespace zui::detail

namespace zui {

Result<Typeface> Typeface::from_file(const std::string& path, std::uint32_t index) {
  auto font = detail::open_font_file(path).and_then([index](hb_blob_t* file) {
    return detail::parse(detail::HarfBuzzPtr<hb_blob_t>(file), index);
  });
  if (!font) return fail(path + ": " + font.error().message);
  return Typeface(std::move(*font));
}

Result<Typeface> Typeface::from_bytes(std::span<const std::uint8_t> bytes, std::uint32_t index) {
  if (bytes.size() > detail::max_file_bytes) return fail(detail::too_large);
  detail::HarfBuzzPtr<hb_blob_t> file(hb_blob_create(reinterpret_cast<const char*>(bytes.data()),
                                                     static_cast<unsigned>(bytes.size()),
                                                     HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
  if (hb_blob_get_length(file.get()) != bytes.size()) throw std::bad_alloc();
  auto font = detail::parse(std::move(file), index);
  if (!font) return fail(font.error());
  return Typeface(std::move(*font));
}

std::string embedded_font_versions() {
  std::string text;
  for (const FontId id : {FontId::Regular, FontId::Semibold, FontId::Mono, FontId::Icons}) {
    text += (text.empty() ? "" : ", ") + detail::Font::embedded(id).name_and_version();
  }
  return text;
}

bool Typeface::covers(char32_t character) const { return font_->covers(character); }

}  // namespace zui
