#include <random>

#include <zui/render_data/frame.hpp>

#include "support/catch.hpp"

namespace zui {
namespace {

using Numbers = ChunkedArray<int>;
using Kind = TextureUpdate::Kind;

std::vector<int> contents(const Numbers& numbers) {
  std::vector<int> items(numbers.size());
  for (std::size_t index = 0; index < items.size(); ++index) items[index] = numbers[index];
  return items;
}

TEST_CASE("published versions never change, and the reported runs turn any one into another") {
  std::mt19937 random(11);
  Numbers::Writer writer;
  std::vector<int> model;
  std::vector<std::pair<Numbers, std::vector<int>>> versions(1);
  for (int round = 0; round < 12; ++round) {
    for (std::size_t added = round % 3 == 2 ? 0 : random() % 9000; added > 0; --added) {
      model.push_back(round);
      writer.push_back(round);
    }
    for (int edit = 0; edit < 3; ++edit) {
      const std::size_t index = random() % model.size();
      writer.edit(index) = model[index] = -round;
    }
    versions.emplace_back(writer.publish(), model);
  }
  for (const auto& [numbers, expected] : versions) {
    CHECK((contents(numbers) == expected));
    const auto& [older, older_contents] = versions[random() % versions.size()];
    std::vector<int> patched = older_contents;
    patched.resize(expected.size(), 999);
    const std::vector<int>& wanted = expected;
    numbers.for_each_change(older, [&](std::size_t first, std::size_t count) {
      for (std::size_t index = first; index < first + count; ++index)
        patched.at(index) = wanted[index];
    });
    CHECK((patched == expected));
  }
}

TEST_CASE("one edit among many elements is reported as one chunk") {
  Numbers::Writer writer;
  for (int number = 0; number < 100'000; ++number) writer.push_back(number);
  const Numbers before = writer.publish();
  CHECK(writer.publish().same_as(before));

  writer.edit(70'000) = 0;
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  writer.publish().for_each_change(
      before, [&](std::size_t first, std::size_t count) { runs.emplace_back(first, count); });
  CHECK(runs == decltype(runs){{69'888, 128}});
  CHECK_FALSE(writer.publish().same_as(before));
}

TEST_CASE("a frame takes over a skipped one's requests and the updates that still matter") {
  const TextureId a{10};
  const TextureId b{11};
  const TextureId c{12};
  Frame skipped{.ui = {.size = {1, 1}},
                .texture_updates = {{a, Kind::Replace},
                                    {b, Kind::Patch},
                                    {a, Kind::Patch},
                                    {c, Kind::Replace}},
                .picks = {{.id = RequestId{1}}},
                .screenshots = {RequestId{2}}};
  Frame frame{.ui = {.size = {2, 2}},
              .texture_updates = {{a, Kind::Free}, {c, Kind::Patch}},
              .picks = {{.id = RequestId{3}}}};
  frame.absorb(std::move(skipped));

  std::vector<std::pair<TextureId, Kind>> updates;
  updates.reserve(frame.texture_updates.size());
  for (const auto& update : frame.texture_updates)
    updates.emplace_back(update.texture, update.kind);
  CHECK(updates ==
        decltype(updates){{b, Kind::Patch}, {c, Kind::Replace}, {a, Kind::Free}, {c, Kind::Patch}});
  REQUIRE(frame.picks.size() == 2);
  CHECK(frame.picks[0].id == RequestId{1});
  CHECK(frame.screenshots == std::vector{RequestId{2}});
  CHECK(frame.ui.size == PixelVec{2, 2});
}

TEST_CASE("a pick table answers for its own frame") {
  ChunkedArray<MeshInstance>::Writer writer;
  writer.push_back({.owner = InstanceOwner{42}});
  const PickFrameTable table(writer.publish());
  writer.edit(0).owner = InstanceOwner{43};
  CHECK(table.owner_of(PickToken{1}) == InstanceOwner{42});
  CHECK(table.owner_of(PickToken::Nothing) == InstanceOwner::None);
  CHECK(table.owner_of(PickToken{2}) == InstanceOwner::None);
}

}  // namespace
}  // namespace zui
