#include "credits.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <zui/editor_session/pieces.hpp>

#include "entities.hpp"
#include "format/extras.hpp"
#include "format/fields.hpp"
#include "packed_nodes.hpp"

namespace zui::gltf::detail {
namespace {

constexpr std::string_view credits_key = "credits";
/// In asset.extras.zui: the notices that were added to the file's own.
constexpr std::string_view gathered_key = "gathered";

std::span<const Json> credits_in(const Json& node) {
  const Json* credits = find_extra(node, credits_key);
  return credits ? credits->items() : std::span<const Json>();
}

std::string notice_in(const Json& holder) {
  const Json* notice = holder.find("copyright");
  return notice && notice->as<std::string>() ? *notice->as<std::string>() : "";
}

/// Where `notice` stands in `text` as whole lines.
std::size_t find_lines(const std::string& text, const std::string& notice) {
  return ('\n' + text + '\n').rfind('\n' + notice + '\n');
}

/// What the nodes of one file inherit from the nearest node above them, or themselves, with
/// credits.
class InheritedCredits {
 public:
  explicit InheritedCredits(const Source& source) : source_(source) {
    if (const Json* asset = source.json.find("asset")) {
      Json credit;
      if (const std::string notice = notice_in(*asset); !notice.empty())
        credit["copyright"] = notice;
      if (const Json* extras = optional_member(*asset, "extras")) credit["extras"] = *extras;
      if (!credit.members().empty()) own_.push_back(std::move(credit));
    }
    for (const std::size_t node : source.credited) {
      const Json json = loaded_node(source, node);
      lists_[node].assign(credits_in(json).begin(), credits_in(json).end());
    }
    if (!lists_.empty()) holders_.assign(source.parents.size(), unknown);
  }

  /// The credit of the file as a whole, if it has one.
  const Json::Array& own() const { return own_; }

  const Json::Array& of(std::size_t start) {
    if (start >= holders_.size()) return none_;
    std::size_t node = start;
    while (node != no_node && holders_[node] == unknown && !lists_.contains(node)) {
      node = source_.parents[node];
    }
    const std::size_t holder = node == no_node || lists_.contains(node) ? node : holders_[node];
    for (; start != node; start = source_.parents[start]) holders_[start] = holder;
    return holder == no_node ? none_ : lists_[holder];
  }

 private:
  static constexpr std::size_t unknown = no_node - 1;

  const Source& source_;
  Json::Array own_;
  Json::Array none_;
  std::unordered_map<std::size_t, Json::Array> lists_;
  std::vector<std::size_t> holders_;
};

class CreditWriter {
 public:
  CreditWriter(Draft& draft, const Scene& scene, AssetWriter& assets)
      : draft_(draft), scene_(scene), assets_(assets), nodes_(draft.json.items("nodes")) {}

  void write() {
    for (const EntityId entity : scene_.entities()) {
      const Lineage own = lineage_of(entity);
      const Lineage above = lineage_of(scene_.parent(entity));
      const bool same_file = own.import == above.import;
      if (own.import && !same_file) {
        give(entity, heritage_of(own.import).own());
        assets_.importer_of(*own.import).describe(holder_for(entity));
      }
      if (!same_file || own.credits != above.credits) give(entity, *own.credits);
    }
  }

 private:
  struct Lineage {
    const Import* import;
    const Json::Array* credits;
  };

  InheritedCredits& heritage_of(const Import* import) {
    return heritages_.try_emplace(import, import ? *import->source : draft_.source).first->second;
  }

  Lineage lineage_of(EntityId entity) {
    const auto* origin = scene_.get<OriginComponent>(entity);
    const Import* import = import_of(origin);
    const NodeNumber copied = scene_.copied_from(entity);
    const NodeNumber node = import                       ? origin->node
                            : copied != NodeNumber::None ? copied
                                                         : scene_.node(entity);
    return {import, &heritage_of(import).of(static_cast<std::size_t>(node))};
  }

  Json& json_of(EntityId entity) {
    const std::size_t number = number_of(scene_, entity);
    if (nodes_[number].as<Json::Deferred>()) nodes_[number] = deferred_node(draft_, scene_, number);
    return nodes_[number];
  }

  Json& holder_for(EntityId entity) {
    const EntityId parent = scene_.parent(entity);
    return json_of(scene_.get<PieceComponent>(parent) ? parent : entity);
  }

  void give(EntityId entity, const Json::Array& credits) {
    for (const Json& credit : credits) {
      if (std::ranges::count(credits_in(json_of(entity)), credit) > 0) continue;
      Json& holder = holder_for(entity);
      Json::Array list(credits_in(holder).begin(), credits_in(holder).end());
      if (std::ranges::count(list, credit) > 0) continue;
      list.push_back(credit);
      set_extra(holder, credits_key, Json(std::move(list)));
    }
  }

  Draft& draft_;
  const Scene& scene_;
  AssetWriter& assets_;
  std::span<Json> nodes_;
  std::unordered_map<const Import*, InheritedCredits> heritages_;
};

/// The notices of the nodes that stay, each once.
std::vector<std::string> notices_in_use(const Draft& draft) {
  std::vector<std::string> notices;
  std::set<std::string> seen{""};
  const std::span<const Json> nodes = draft.json.items("nodes");
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (draft.deleted_nodes[node]) continue;
    for (const Json& credit : credits_in(nodes[node])) {
      if (seen.insert(notice_in(credit)).second) notices.push_back(notice_in(credit));
    }
  }
  return notices;
}

std::set<std::string> notices_on_opening(const Source& source) {
  std::set<std::string> notices;
  for (const std::size_t node : source.credited) {
    const Json json = loaded_node(source, node);
    for (const Json& credit : credits_in(json)) notices.insert(notice_in(credit));
  }
  notices.erase("");
  return notices;
}

}  // namespace

void gather_notices(Draft& draft) {
  const std::vector<std::string> notices = notices_in_use(draft);
  if (std::set(notices.begin(), notices.end()) == notices_on_opening(draft.source)) return;
  Json& asset = draft.json["asset"];
  std::string text = notice_in(asset);
  const Json* earlier = find_extra(asset, gathered_key);
  for (const Json& item : earlier ? earlier->items() : std::span<const Json>()) {
    const auto* notice = item.as<std::string>();
    const std::size_t at = notice ? find_lines(text, *notice) : std::string::npos;
    if (at != std::string::npos) text.erase(at == 0 ? 0 : at - 1, notice->size() + 1);
  }
  Json::Array gathered;
  for (const std::string& notice : notices) {
    if (find_lines(text, notice) != std::string::npos) continue;
    text.append(text.empty() ? "" : "\n").append(notice);
    gathered.emplace_back(notice);
  }
  asset["copyright"] = text;
  if (text.empty()) asset.erase("copyright");
  set_extra(asset, gathered_key, gathered.empty() ? std::nullopt : std::optional<Json>(gathered));
}

void write_credits(Draft& draft, const Scene& scene, AssetWriter& assets) {
  if (draft.source.credited.empty() && !assets.has_imports()) return;
  CreditWriter(draft, scene, assets).write();
}

}  // namespace zui::gltf::detail
