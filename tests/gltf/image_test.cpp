#include <png.h>
#include <turbojpeg.h>

#include "fixtures.hpp"

namespace zui::test {

std::string png_bytes(int color_type, int depth, std::uint32_t width, const std::string& row,
                      bool interlaced) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, width, 1, depth, color_type, interlaced ? 1 : 0, 0, 0);
  // A decoder that heeded this would brighten every mid-tone.
  png_set_gAMA(png, info, 1.0);
  if (color_type == PNG_COLOR_TYPE_PALETTE) {
    const std::vector<png_color> palette{{10, 20, 30}, {40, 50, 60}};
    const png_byte first_alpha = 70;
    png_set_PLTE(png, info, palette.data(), 2);
    png_set_tRNS(png, info, &first_alpha, 1, nullptr);
  }
  png_write_info(png, info);
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

namespace {

using Pixels = std::vector<std::uint8_t>;

/// A JPEG of 8 by 8 equal pixels.
std::string jpeg_bytes(const Pixels& pixel, int format, int sampling, int flags) {
  Pixels pixels;
  for (int i = 0; i < 64; ++i) pixels.insert(pixels.end(), pixel.begin(), pixel.end());
  tjhandle encoder = tjInitCompress();
  unsigned char* data = nullptr;
  unsigned long size = 0;
  REQUIRE(tjCompress2(encoder, pixels.data(), 8, 0, 8, format, &data, &size, sampling, 100,
                      flags) == 0);
  std::string bytes(data, data + size);
  tjFree(data);
  tjDestroy(encoder);
  return bytes;
}

std::string write_textured(const Folder& folder, const std::string& image) {
  folder.write("image", image);
  return folder.write("a.gltf", document(texture_members("image")));
}

Pixels decode(const std::string& image) {
  const Folder folder;
  const auto file = open(write_textured(folder, image));
  CHECK(file.warnings.empty());
  return file.scene.assets()->materials.at(0).base_color_texture.image->pixels;
}

TEST_CASE("PNG of every colour type and depth gives its stored values") {
  const auto [type, depth, row, expected] = GENERATE(table<int, int, Pixels, Pixels>({
      {PNG_COLOR_TYPE_GRAY, 1, {0x40}, {0, 0, 0, 255, 255, 255, 255, 255}},
      {PNG_COLOR_TYPE_GRAY, 4, {0x5A}, {85, 85, 85, 255, 170, 170, 170, 255}},
      {PNG_COLOR_TYPE_GRAY, 16, {9, 9, 128, 128}, {9, 9, 9, 255, 128, 128, 128, 255}},
      {PNG_COLOR_TYPE_GA, 8, {1, 2, 3, 4}, {1, 1, 1, 2, 3, 3, 3, 4}},
      {PNG_COLOR_TYPE_PALETTE, 2, {0x10}, {10, 20, 30, 70, 40, 50, 60, 255}},
      {PNG_COLOR_TYPE_RGB, 8, {1, 2, 3, 4, 5, 6}, {1, 2, 3, 255, 4, 5, 6, 255}},
      {PNG_COLOR_TYPE_RGBA,
       16,
       {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 0, 0},
       {1, 2, 3, 4, 5, 6, 7, 0}},
  }));
  const bool interlaced = GENERATE(false, true);
  CHECK(decode(png_bytes(type, depth, 2, bytes_of(row), interlaced)) == expected);
}

TEST_CASE("JPEG in colour, grey and CMYK gives RGBA") {
  const auto [pixel, format, sampling, expected] = GENERATE(table<Pixels, int, int, Pixels>({
      {{200, 100, 50}, TJPF_RGB, TJSAMP_420, {200, 100, 50, 255}},
      {{90}, TJPF_GRAY, TJSAMP_GRAY, {90, 90, 90, 255}},
      {{255, 100, 0, 128}, TJPF_CMYK, TJSAMP_444, {128, 50, 0, 255}},
  }));
  const Pixels decoded =
      decode(jpeg_bytes(pixel, format, sampling, GENERATE(0, TJFLAG_PROGRESSIVE)));
  REQUIRE(decoded.size() == 256);
  for (std::size_t i = 0; i < 4; ++i) CHECK(std::abs(decoded[i] - expected[i]) <= 2);
}

TEST_CASE("A JPEG with stray bytes between its segments decodes") {
  std::string jpeg = jpeg_bytes({90}, TJPF_GRAY, TJSAMP_GRAY, 0);
  jpeg.insert(jpeg.find("\xFF\xDB"), "ab");
  CHECK(decode(jpeg).at(252) == 90);
}

TEST_CASE("A WebP image is preferred to its fallback, where it can be read") {
  const Folder folder;
  folder.write("a.png", png_bytes(PNG_COLOR_TYPE_GRAY, 8, 1, "\1"));
  const auto file = open(folder.write("a.gltf", document(R"(
      "images": [{"uri": "a.png"}, {"uri":
        "data:image/webp;base64,UklGRiIAAABXRUJQVlA4TBUAAAAvAQAAEA9wCo8reNTjgf/BoQIR/Q8A"}],
      "textures": [{"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
      "materials": [{"emissiveTexture": {"index": 0}}])")));
  CHECK(file.scene.assets()->materials.at(0).emissive_texture.image->pixels ==
        (ZUI_GLTF_WEBP ? Pixels{10, 20, 30, 255, 40, 50, 60, 128} : Pixels{1, 1, 1, 255}));
}

TEST_CASE("An image that is missing or damaged gives a placeholder and a warning") {
  const std::string png = png_bytes(PNG_COLOR_TYPE_GRAY, 8, 2, "ab");
  const std::string jpeg = jpeg_bytes({90}, TJPF_GRAY, TJSAMP_GRAY, 0);
  // Stray bytes give a warning. Then comes the error: the quantisation table is now a comment.
  std::string warned = jpeg;
  warned.replace(warned.find("\xFF\xDB"), 2, "ab\xFF\xFE");
  const std::string animation("RIFF\x16\0\0\0WEBPVP8X\x0A\0\0\0\2\0\0\0\0\0\0\0\0\0", 30);
  const auto [bytes, cause] = GENERATE_COPY(table<std::string, std::string>({
      {"", "no such file or directory"},
      {"GIF89a", "it is not a PNG, JPEG or WebP image"},
      {png.substr(0, png.size() - 22), "the PNG is damaged (it is truncated)"},
      {jpeg.substr(0, jpeg.size() - 4), "the JPEG is damaged"},
      {jpeg.substr(0, 30), "the JPEG is damaged"},
      {warned, "the JPEG is damaged"},
      {animation, ZUI_GLTF_WEBP ? "it is an animated WebP image" : "it is WebP, and this build"},
      {"RIFF1234WEBP", ZUI_GLTF_WEBP ? "the WebP image is damaged" : "it is WebP, and this build"},
  }));
  const Folder folder;
  const std::string path = write_textured(folder, bytes);
  if (bytes.empty()) std::filesystem::remove(folder / "image");
  const auto file = open(path);
  REQUIRE(file.warnings.size() == 1);
  CHECK_THAT(file.warnings[0], Catch::Matchers::StartsWith("images[0]: \"image\": " + cause));
  const Material& material = file.scene.assets()->materials.at(0);
  CHECK(material.base_color_texture.image);
  CHECK_FALSE(material.normal_texture.image);
}

TEST_CASE("An image past the limit is refused") {
  const Folder folder;
  const auto of_width = [&](std::uint32_t width) {
    return write_textured(folder,
                          png_bytes(PNG_COLOR_TYPE_GRAY, 8, width, std::string(width, 'a')));
  };
  CHECK(gltf::load(of_width(16'384)));
  CHECK(contains(error_of(of_width(16'384), {.limits = {.decoded_bytes = 60'000}}),
                 "images[0]: the decoded data is over the limit of 60000 bytes"));
  CHECK(contains(error_of(of_width(16'385)), "images[0]: 16385 x 1 pixels is over the limit"));
}

TEST_CASE("A material has its factors, samplers and texture transforms") {
  const Folder folder;
  folder.write("a.png", png_bytes(PNG_COLOR_TYPE_GRAY, 8, 1, "a"));
  const auto file = open(folder.write("a.gltf", document(R"(
      "images": [{"uri": "a.png"}], "textures": [{"source": 0, "sampler": 0}],
      "samplers": [{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}],
      "materials": [{}, {
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 0.75], "roughnessFactor": 0.25},
        "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.125,
        "doubleSided": true, "normalTexture": {"index": 0, "scale": 2},
        "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
          {"offset": [10, 20], "rotation": 1.5707963267948966, "scale": [2, 3], "texCoord": 1}}},
        "extensions": {"KHR_materials_unlit": {},
                       "KHR_materials_emissive_strength": {"emissiveStrength": 4}}}])")));
  const std::vector<Material>& materials = file.scene.assets()->materials;
  CHECK((materials[0].metallic == 1 && materials[0].roughness == 1 && !materials[0].unlit));
  const Material& material = materials[1];
  CHECK(material.base_color == glm::vec4(1, 0.5, 0.25, 0.75));
  CHECK(material.emissive == glm::vec3(4, 2, 0));
  CHECK((material.roughness == 0.25F && material.normal_scale == 2));
  CHECK((material.alpha_mode == AlphaMode::Mask && material.alpha_cutoff == 0.125F));
  CHECK((material.double_sided && material.unlit));
  const MaterialTexture& texture = material.emissive_texture;
  CHECK(texture.image == material.normal_texture.image);
  CHECK((texture.wrap_u == Wrap::Clamp && texture.wrap_v == Wrap::Mirror));
  CHECK((texture.nearest && !texture.mipmaps && texture.use_uv1));
  // (1, 1) scales to (2, 3), and a quarter turn takes that to (3, -2).
  CHECK(glm::distance(texture.uv_transform * glm::vec3(1), glm::vec2(13, 18)) < 1e-5F);
}

}  // namespace
}  // namespace zui::test
