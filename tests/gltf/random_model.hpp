#pragma once

#include <random>

#include "posing.hpp"

namespace zui::test {

/// The same numbers from a seed with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) / std::mt19937::max();
  }
  glm::dvec3 vector(double low, double high) {
    return {between(low, high), between(low, high), between(low, high)};
  }
  glm::dquat rotation() {
    const double degrees = between(-180, 180);
    return turn(degrees, one_in(3) ? glm::dvec3(0, 1, 0) : vector(-1, 1));
  }
  /// One, even or uneven, and sometimes mirrored.
  glm::dvec3 scale() {
    glm::dvec3 scale = one_in(2)   ? glm::dvec3(1)
                       : one_in(2) ? glm::dvec3(between(0.5, 2))
                                   : vector(0.5, 2);
    if (one_in(8)) scale[static_cast<int>(below(3))] *= -1;
    return scale;
  }
  Trs transform() { return {vector(-4, 4), one_in(3) ? Trs().rotation : rotation(), scale()}; }
  bool is_new(float number) { return seen_.insert(number).second; }

 private:
  std::mt19937 engine_;
  std::set<float> seen_;
};

/// A tree of props and rigs, with three clips and a second scene. Whatever is one node's alone has
/// a marker of that node in it.
class RandomModel {
 public:
  RandomModel(Dice& dice, const std::string& prefix) : dice_(dice), prefix_(prefix) {
    for (int i = 0; i < 7; ++i) {
      const int node = add_node(any_parent());
      if (!dice_.one_in(3)) model_.triangle(node, mark(node));
    }
    for (int i = 0; i < 2; ++i) add_rig();
    for (int node = 0; node < static_cast<int>(markers_.size()); ++node) {
      if (model_.at(node).contains("skin") || !dice_.one_in(3)) continue;
      for (const char* clip : {"walk", "run", "idle"}) {
        for (const char* path : {"translation", "rotation", "scale"}) {
          if (dice_.one_in(3)) add_channel(prefix + clip, node, path);
        }
      }
    }
    if (dice_.one_in(2)) add_scene();
  }

  std::string write(const Folder& folder) { return model_.write(folder, prefix_ + ".glb"); }
  /// By node.
  const std::vector<std::vector<std::string>>& markers() const { return markers_; }

 private:
  int any_parent() {
    if (markers_.empty() || dice_.one_in(2)) return -1;
    return static_cast<int>(dice_.below(markers_.size()));
  }

  int add_node(int parent) {
    const std::string name = prefix_ + std::to_string(markers_.size()) + "-name";
    const int node = model_.node(name, parent, dice_.transform());
    model_.at(node)["extras"] = {{"note", "<" + name + ">"}};
    markers_.push_back({'"' + name, "<" + name + ">"});
    roots_.push_back(parent < 0 ? node : roots_[static_cast<std::size_t>(parent)]);
    return node;
  }

  /// A number a little over 2, which no other marker is.
  float mark(int node) {
    const auto number = static_cast<float>(dice_.between(2.01, 2.1));
    if (!dice_.is_new(number)) return mark(node);
    markers_[static_cast<std::size_t>(node)].push_back(bytes_of(std::vector{number}));
    return number;
  }

  /// Its meshes are beside it, inside it, or roots of their own.
  void add_rig() {
    const int armature = dice_.one_in(2) ? add_node(any_parent()) : any_parent();
    std::vector<int> joints{add_node(armature)};
    while (joints.size() < 3) joints.push_back(add_node(joints[dice_.below(joints.size())]));
    for (std::size_t meshes = 1 + dice_.below(2); meshes-- > 0;) {
      const int mesh = add_node(std::array{armature, armature, -1, joints[2]}[dice_.below(4)]);
      model_.triangle(mesh, mark(mesh));
      const std::vector<int> own(joints.begin(), joints.end() - static_cast<int>(meshes));
      std::vector<glm::mat4> binds(own.size());
      for (glm::mat4& bind : binds) bind = to_matrix(dice_.transform());
      model_.skin(mesh, own, binds);
      skins_.emplace_back(mesh, joints[0]);
    }
  }

  void add_channel(const std::string& clip, int node, const std::string& path) {
    const std::string mode = std::array{"STEP", "LINEAR", "CUBICSPLINE"}[dice_.below(3)];
    std::vector<float> values;
    for (int i = 0; i < (mode == "CUBICSPLINE" ? 9 : 3); ++i) {
      const double size = mode == "CUBICSPLINE" && i % 3 != 1 ? 0.2 : 1;
      const glm::dquat q = dice_.rotation();
      const glm::dvec3 v = path == "rotation" ? glm::dvec3(q.x, q.y, q.z)
                           : path == "scale"  ? dice_.vector(0.5, 2)
                                              : dice_.vector(-4, 4);
      for (int axis = 0; axis < 3; ++axis) values.push_back(static_cast<float>(v[axis] * size));
      if (path == "rotation") values.push_back(static_cast<float>(q.w * size));
    }
    model_.channel(clip, node, path, {0, 1, mark(node)}, values, mode, dice_.one_in(8));
  }

  void add_scene() {
    std::set<int> shared;
    for (const int root : roots_) {
      if (dice_.one_in(5)) shared.insert(root);
    }
    for (std::size_t round = 0; round < skins_.size(); ++round) {
      for (const auto& [mesh, joint] : skins_) {
        if (shared.contains(roots_[static_cast<std::size_t>(mesh)])) {
          shared.insert(roots_[static_cast<std::size_t>(joint)]);
        }
      }
    }
    if (!shared.empty()) model_.json["scenes"].push_back({{"name", "Night"}, {"nodes", shared}});
  }

  Dice& dice_;
  std::string prefix_;
  ModelWriter model_;
  std::vector<std::vector<std::string>> markers_;
  /// By node.
  std::vector<int> roots_;
  /// A mesh and its top joint.
  std::vector<std::pair<int, int>> skins_;
};

}  // namespace zui::test
