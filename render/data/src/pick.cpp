#include <cstddef>
#include <utility>

#include <zui/render_data/pick.hpp>

namespace zui {

PickFrameTable::PickFrameTable(ChunkedArray<MeshInstance> instances)
    : instances_(std::move(instances)) {}

InstanceOwner PickFrameTable::owner_of(PickToken token) const {
  const auto number = static_cast<std::size_t>(token);
  if (number == 0 || number > instances_.size()) return InstanceOwner::None;
  return instances_[number - 1].owner;
}

}  // namespace zui
