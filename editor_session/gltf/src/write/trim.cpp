#include <algorithm>

#include "byte_compactor.hpp"
#include "collect.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "read/accessors.hpp"
#include "read/compression.hpp"

namespace zui::gltf::detail {
namespace {

std::size_t offset_of(const Json& json) { return size_at(json, "byteOffset", 0); }

ByteRange range_of(const Json& json) {
  return {offset_of(json), offset_of(json) + size_at(json, "byteLength")};
}

ByteRun whole(ByteRange range) { return {.offset = range.begin, .size = range.end - range.begin}; }

void patch_size(Json& json, std::string_view key, std::size_t value) {
  if (size_at(json, key, 0) != value) json[key] = value;
}

/// The part of a buffer view that an accessor, or its sparse indices or values, reads.
struct ViewUse {
  /// It holds the "byteOffset".
  Json* user = nullptr;
  ByteRun run{};
  bool live = false;
};

struct ViewUses {
  std::vector<ViewUse> parts{};
  /// Something that stays reads it in a way that we cannot follow, as an image does.
  bool opaque = false;
};

class Trimmer {
 public:
  Trimmer(Draft& draft, Marks& live, Collect scope)
      : draft_(draft),
        live_(live),
        sweeps_(draft.remove_unused && scope == Collect::Everything),
        views_(draft.json.items("bufferViews")),
        buffers_(draft.json.items("buffers")),
        uses_(views_.size()),
        compactors_(buffers_.size()),
        addressed_(buffers_.size()),
        edited_(buffers_.size()) {}

  void trim() {
    const auto is_new = [](const Resource& buffer) {
      return buffer.origin == Resource::Origin::New;
    };
    const auto lost_any = [&](Table table) { return std::ranges::count(live_[table], false) > 0; };
    if (!sweeps_ && !lost_any(Table::Views) && !lost_any(Table::Accessors) &&
        std::ranges::none_of(draft_.buffers, is_new)) {
      return;
    }
    find_uses();
    for (std::size_t view = 0; view < views_.size(); ++view) {
      if (live_[Table::Views][view] && meshopt_of(views_[view])) trim_compressed(view);
      sort_bytes(view);
    }
    for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
      if ((sweeps_ || is_new(draft_.buffers[buffer])) && !addressed_[buffer]) {
        compactors_[buffer].discard({0, size_at(buffers_[buffer], "byteLength")});
      }
      sift(buffer);
    }
    for (std::size_t view = 0; view < views_.size(); ++view) {
      if (live_[Table::Views][view]) move_view(view);
    }
  }

 private:
  void add_use(Json* user, const Elements& packed, bool strided, bool live) {
    const std::size_t view = user ? index_in(user->find("bufferView")) : no_node;
    if (view >= views_.size()) return;
    const std::size_t length = size_at(views_[view], "byteLength");
    const Json* start = optional_member(*user, "byteOffset");
    const std::size_t offset = start ? std::min(index_in(start), length) : 0;
    const std::size_t stride = strided ? size_at(views_[view], "byteStride", 0) : 0;
    ByteRun run = whole({offset, offset + packed.count * packed.stride});
    if (stride > packed.stride && packed.count > 0) {
      // Some viewers read whole rows of interleaved data.
      const std::size_t last = offset + (packed.count - 1) * stride + packed.stride;
      run = {offset,
             packed.stride,
             stride,
             packed.count,
             {offset / stride * stride, std::min((last + stride - 1) / stride * stride, length)}};
      if (last > length) run.rows.end = last;
    }
    if (run.rows.end > length || packed.count == 0) {
      uses_[view].opaque = uses_[view].opaque || live;
    } else {
      uses_[view].parts.push_back({user, run, live});
    }
  }

  void add_sparse_uses(Json& sparse, Elements values, bool live) {
    Json* indices = sparse.find("indices");
    const std::size_t type = indices ? index_in(indices->find("componentType")) : no_node;
    const std::size_t count = index_in(sparse.find("count"));
    values.count = count <= values.count ? count : 0;
    const std::size_t size = type == 5121 ? 1 : type == 5123 ? 2 : 4;
    add_use(indices, {.stride = size, .count = values.count}, false, live);
    add_use(sparse.find("values"), values, false, live);
  }

  void find_uses() {
    const auto note_opaque = [&](const Reference& to) {
      if (to.table == Table::Views && to.index < views_.size()) uses_[to.index].opaque = true;
      if (to.table == Table::Buffers && to.guessed && to.index < buffers_.size()) {
        addressed_[to.index] = true;
      }
    };
    for_each_root_reference(draft_.json, note_opaque);
    for (const Table table : all_tables) {
      const std::span<Json> items = items_of(draft_.json, table);
      for (std::size_t i = 0; i < items.size(); ++i) {
        if (!live_[table][i]) continue;
        for_each_reference(table, items[i], [&](const Reference& to) {
          if (table != Table::Accessors || to.guessed) note_opaque(to);
          if (table == Table::Views && to.guessed) uses_[i].opaque = true;
        });
      }
    }
    const std::span<Json> accessors = draft_.json.items("accessors");
    for (std::size_t i = 0; i < accessors.size(); ++i) {
      const Elements packed = read_layout(accessors[i]);
      const bool live = live_[Table::Accessors][i];
      add_use(&accessors[i], packed, true, live);
      if (Json* sparse = accessors[i].find("sparse")) add_sparse_uses(*sparse, packed, live);
    }
    for (ViewUses& uses : uses_) {
      uses.opaque = uses.opaque || std::ranges::none_of(uses.parts, &ViewUse::live);
    }
  }

  /// `start` is where the view lies among the compactor's bytes.
  static void sort_parts(const ViewUses& uses, std::size_t start, ByteCompactor& compactor) {
    for (const ViewUse& use : uses.parts) {
      ByteRun run = use.run;
      run.offset += start;
      run.rows = {run.rows.begin + start, run.rows.end + start};
      if (use.live) {
        compactor.keep(run);
      } else {
        compactor.discard(run.rows);
      }
    }
  }

  static void move_parts(const ViewUses& uses, std::size_t start, const ByteCompactor& compactor) {
    for (const ViewUse& use : uses.parts) {
      if (!use.live) continue;
      patch_size(*use.user, "byteOffset",
                 compactor.place_of(start + use.run.offset) - compactor.place_of(start));
    }
  }

  ByteCompactor& compactor_of(const Json& range) { return compactors_[size_at(range, "buffer")]; }

  void sort_bytes(std::size_t index) {
    const Json& view = views_[index];
    const Json* compressed = meshopt_of(view);
    for (const Json* range : {&view, compressed}) {
      if (!range) continue;
      if (!live_[Table::Views][index]) {
        compactor_of(*range).discard(range_of(*range));
      } else if (compressed || uses_[index].opaque) {
        compactor_of(*range).keep(whole(range_of(*range)));
      } else {
        sort_parts(uses_[index], offset_of(view), compactor_of(view));
      }
    }
  }

  std::string_view bytes_of(std::size_t buffer) const {
    if (edited_[buffer]) return *edited_[buffer];
    return draft_.buffers[buffer].bytes.substr(0, size_at(buffers_[buffer], "byteLength"));
  }

  std::string& edit(std::size_t buffer) {
    if (!edited_[buffer]) edited_[buffer] = std::string(bytes_of(buffer));
    return *edited_[buffer];
  }

  bool has_bytes(std::size_t buffer) const {
    return draft_.buffers[buffer].origin != Resource::Origin::None;
  }

  /// Many meshes may share one compressed stream, which has to be encoded again without them.
  void trim_compressed(std::size_t index) {
    Json& view = views_[index];
    const ViewUses& uses = uses_[index];
    if (uses.opaque || std::ranges::all_of(uses.parts, &ViewUse::live)) return;
    const std::string_view name = meshopt_name_in(view);
    Json& stream = view["extensions"][name];
    const std::size_t holder = size_at(stream, "buffer");
    const std::size_t fallback = size_at(view, "buffer");
    if (!has_bytes(holder) || !draft_.may_copy(draft_.buffers[holder]) ||
        !draft_.may_copy(draft_.buffers[fallback])) {
      return;
    }
    const ByteRange old_stream = range_of(stream);
    if (!can_decode_meshopt(name)) {
      if (!has_bytes(fallback)) return;
      // The plain bytes take over, since they can be trimmed.
      compactors_[holder].discard(old_stream);
      erase_within(buffers_[fallback], "extensions", name);
      return erase_within(view, "extensions", name);
    }

    std::string elements;
    try {
      const std::string_view bytes =
          bytes_of(holder).substr(old_stream.begin, old_stream.end - old_stream.begin);
      const std::size_t length = size_at(view, "byteLength");
      if (size_at(stream, "count") * size_at(stream, "byteStride") != length) {
        refuse(stream, "its count and stride do not fit its buffer view");
      }
      // A fallback needs the filter as well.
      if (has_bytes(fallback)) decode_meshopt(stream, bytes, length);
      elements = decode_meshopt_stream(stream, bytes, length);
    } catch (const Fault& fault) {
      // A load lets damaged animation data pass, and that must not cost the user a save.
      draft_.warnings.push_back(describe(fault, draft_.json) + "; it is kept whole");
      return;
    }
    const std::size_t stride = size_at(stream, "byteStride");
    // The codec for triangles may start each at another corner.
    const bool triangles =
        text_at(stream, "mode") == "TRIANGLES" &&
        std::ranges::all_of(uses.parts, [&](const ViewUse& use) {
          return use.run.rows.begin % (3 * stride) == 0 && use.run.rows.end % (3 * stride) == 0;
        });
    if (text_at(stream, "mode") == "TRIANGLES" && !triangles) stream["mode"] = "INDICES";
    ByteCompactor compactor;
    sort_parts(uses, 0, compactor);
    compactor.plan(elements.size(), triangles ? 3 * stride : stride);
    const std::string left = compactor.apply(elements);
    move_parts(uses, 0, compactor);
    stream["count"] = left.size() / stride;
    const std::string encoded = encode_meshopt(name, stream, left);

    compactors_[holder].discard(old_stream);
    std::string& bytes = edit(holder);
    bytes.resize((bytes.size() + 3) / 4 * 4);
    stream["byteOffset"] = bytes.size();
    stream["byteLength"] = encoded.size();
    bytes += encoded;
    buffers_[holder]["byteLength"] = bytes.size();
    compactors_[fallback].discard(range_of(view));
    view["byteLength"] = left.size();
    if (!has_bytes(fallback)) return;
    edit(fallback).replace(offset_of(view), left.size(),
                           decode_meshopt(stream, encoded, left.size()));
  }

  /// Leaves the compactor empty if nothing in the buffer moves.
  void sift(std::size_t index) {
    ByteCompactor& compactor = compactors_[index];
    Resource& buffer = draft_.buffers[index];
    if (!live_[Table::Buffers][index] || !compactor.discards_any()) return;
    const std::size_t length = size_at(buffers_[index], "byteLength");
    // An unknown extension that names the buffer relies on its offsets.
    if (addressed_[index]) compactor.keep({.count = 0, .rows = {0, length}});
    compactor.plan(length, 4);
    if (has_bytes(index)) {
      std::string bytes = compactor.apply(bytes_of(index));
      if (!edited_[index] && bytes == bytes_of(index)) return;
      if (!draft_.may_copy(buffer)) {
        compactor = {};
        return;
      }
      buffer.replace_bytes(std::move(bytes));
    }
    patch_size(buffers_[index], "byteLength", compactor.place_of(length));
    if (compactor.place_of(length) == 0) live_[Table::Buffers][index] = false;
  }

  void move_range(Json& json) {
    const ByteCompactor& compactor = compactor_of(json);
    const ByteRange range = range_of(json);
    patch_size(json, "byteOffset", compactor.place_of(range.begin));
    patch_size(json, "byteLength", compactor.place_of(range.end) - compactor.place_of(range.begin));
  }

  void move_view(std::size_t index) {
    Json& view = views_[index];
    if (meshopt_of(view)) {
      move_range(view["extensions"][meshopt_name_in(view)]);
    } else {
      move_parts(uses_[index], offset_of(view), compactor_of(view));
    }
    move_range(view);
  }

  Draft& draft_;
  Marks& live_;
  bool sweeps_;
  std::span<Json> views_;
  std::span<Json> buffers_;
  std::vector<ViewUses> uses_;
  // By buffer.
  std::vector<ByteCompactor> compactors_;
  std::vector<bool> addressed_;
  std::vector<std::optional<std::string>> edited_;
};

}  // namespace

void trim_buffers(Draft& draft, Marks& live, Collect scope) { Trimmer(draft, live, scope).trim(); }

}  // namespace zui::gltf::detail
