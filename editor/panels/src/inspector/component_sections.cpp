#include <algorithm>
#include <memory>
#include <numbers>
#include <utility>
#include <vector>

#include <zui/editor_panels/gesture.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "inspector/linear_color.hpp"
#include "inspector/sections.hpp"

namespace zui::detail {
namespace {

constexpr double degrees_per_radian = 180 / std::numbers::pi;

/// Several operations as one, which fails as a whole.
class Sequence final : public Operation {
 public:
  void add(std::unique_ptr<Operation> part) { parts_.push_back(std::move(part)); }

  Result<> apply(Scene& scene) override {
    for (std::size_t done = 0; done < parts_.size(); ++done) {
      if (Result<> applied = parts_[done]->apply(scene); !applied) {
        revert_first(scene, done);
        return applied;
      }
    }
    return {};
  }
  void revert(Scene& scene) override { revert_first(scene, parts_.size()); }
  std::size_t bytes() const override {
    std::size_t bytes = sizeof(*this);
    for (const auto& part : parts_) bytes += part->bytes();
    return bytes;
  }
  bool changed() const override {
    return std::ranges::any_of(parts_, [](const auto& part) { return part->changed(); });
  }

 private:
  void revert_first(Scene& scene, std::size_t count) {
    while (count-- > 0) parts_[count]->revert(scene);
  }

  std::vector<std::unique_ptr<Operation>> parts_;
};

/// The fields of the component `T`, on every selected entity that has one. A field writes only its
/// own member, so the entities keep their other differences.
template <class T>
class ComponentFields {
 public:
  using Member = double& (*)(T&);

  /// `noun` names the undo steps.
  ComponentFields(Ui& ui, EditorSession& session, std::string_view noun)
      : ui_(ui), session_(session), noun_(noun), selected_(state<Selected>(ui)) {
    const Scene& scene = session.scene();
    const Revision revision = scene.revisions().components;
    if (std::exchange(selected_.revision, revision) == revision) return;
    selected_.values.clear();
    for (const EntityId entity : session.selection().entities()) {
      if (const T* value = scene.get<T>(entity)) selected_.values.emplace_back(entity, *value);
    }
  }

  const T& active() const { return selected_.values.back().second; }

  /// A member in radians is shown in degrees, as `options.unit` says.
  void number(std::string_view name, Member member, NumberOptions options) {
    const double factor = options.unit == Unit::Degrees ? degrees_per_radian : 1;
    const auto shown = [&](T component) {
      const double value = member(component) * factor;
      // The way through radians leaves rounding, which is not worth showing.
      return factor == 1 ? value : std::round(value * 1e10) / 1e10;
    };
    NumberChange change;
    options.change = &change;
    double value = shown(active());
    options.mixed = std::ranges::any_of(
        selected_.values, [&](const auto& other) { return shown(other.second) != value; });
    box(ui_, {.key = name, .width = grow()}, [&] {
      follow(number_field(ui_, name, value, options), [&](T& component) {
        const double to = change.applied_to(shown(component));
        if (shown(component) != to) member(component) = to / factor;
      });
    });
  }

  void color(std::string_view name, glm::dvec3 T::* member) {
    Color value = from_linear(active().*member);
    const bool mixed = std::ranges::any_of(selected_.values, [&](const auto& other) {
      return other.second.*member != active().*member;
    });
    box(ui_, {.key = name, .width = grow()}, [&] {
      follow(color_field(ui_, name, value, {.mixed = mixed}),
             [&](T& component) { component.*member = to_linear(value, component.*member); });
    });
  }

  /// A drop-down of `names`, which are in the order of the enumerators. `adapt` makes the rest of a
  /// component fit the new choice.
  template <class Enum>
  void choice(std::string_view name, Enum T::* member, std::span<const std::string_view> names,
              void (*adapt)(T&) = nullptr) {
    const Enum current = active().*member;
    const bool mixed = std::ranges::any_of(
        selected_.values, [&](const auto& other) { return other.second.*member != current; });
    const auto items = [&] {
      for (std::size_t at = 0; at < names.size(); ++at) {
        const auto option = static_cast<Enum>(at);
        if (!menu_item(ui_, names[at], {.checked = !mixed && option == current})) continue;
        session_.apply(label(), changed(selected_.values, [&](T& component) {
                         component.*member = option;
                         if (adapt) adapt(component);
                       }));
      }
    };
    const std::string_view value = mixed ? "Mixed" : names[static_cast<std::size_t>(current)];
    property(ui_, name, [&] { menu(ui_, name, {.value = value}, items); });
  }

 private:
  using Values = std::vector<std::pair<EntityId, T>>;

  struct Selected {
    std::optional<Revision> revision{};
    Values values{};
  };

  struct Edit {
    Gesture<OperationTransaction> gesture{};
    Values before{};
  };

  static std::unique_ptr<Operation> changed(const Values& values, FunctionRef<void(T&)> change) {
    auto all = std::make_unique<Sequence>();
    for (auto [entity, component] : values) {
      change(component);
      all->add(set_component({entity}, component));
    }
    return all;
  }

  void follow(const Response& response, FunctionRef<void(T&)> write) {
    auto& edit = state<Edit>(ui_);
    const auto begin = [&] {
      edit.before = selected_.values;
      return session_.begin(label());
    };
    edit.gesture.follow(session_, response, begin, [&](OperationTransaction& transaction) {
      return transaction.preview(changed(edit.before, write));
    });
  }

  std::string label() const {
    const Values& values = selected_.values;
    if (values.size() == 1) return "Edit " + session_.scene().display_name(values.back().first);
    return "Edit " + std::to_string(values.size()) + " " + std::string(noun_) + "s";
  }

  Ui& ui_;
  EditorSession& session_;
  std::string_view noun_;
  Selected& selected_;
};

template <auto Member, class T>
double& member_of(T& component) {
  return component.*Member;
}

NumberOptions angle_between(double least_radians, double most_radians) {
  return {.min = least_radians * degrees_per_radian,
          .max = most_radians * degrees_per_radian,
          .decimals = 1,
          .unit = Unit::Degrees};
}

void light_fields(Ui& ui, EditorSession& session) {
  using Light = LightComponent;
  constexpr std::array<std::string_view, 3> kinds{"Directional", "Point", "Spot"};
  ComponentFields<Light> fields(ui, session, "light");
  const Light light = fields.active();
  fields.choice("Kind", &Light::kind, kinds);
  fields.color("Colour", &Light::color);
  fields.number("Intensity", member_of<&Light::intensity>, {.min = 0, .step = 0.05, .decimals = 2});
  if (light.kind == LightKind::Directional) return;
  fields.number("Range", member_of<&Light::range>, {.min = 0, .step = 0.1, .unit = Unit::Metres});
  if (light.kind != LightKind::Spot) return;
  fields.number("Inner cone", member_of<&Light::inner_cone_radians>,
                angle_between(0, light.outer_cone_radians));
  fields.number("Outer cone", member_of<&Light::outer_cone_radians>,
                angle_between(light.inner_cone_radians, std::numbers::pi / 2));
}

// Only a perspective camera may see without end, and only an orthographic one from a depth of zero.
void fit_depths(CameraComponent& camera) {
  if (camera.projection == Projection::Orthographic) {
    if (camera.far_depth == 0) camera.far_depth = camera.near_depth + 1000;
  } else if (camera.near_depth == 0) {
    camera.near_depth = std::min(CameraComponent{}.near_depth, camera.far_depth / 2);
  }
}

void camera_fields(Ui& ui, EditorSession& session) {
  using Lens = CameraComponent;
  constexpr std::array<std::string_view, 2> projections{"Perspective", "Orthographic"};
  constexpr NumberOptions length{.min = 0.001, .unit = Unit::Metres};
  ComponentFields<Lens> fields(ui, session, "camera");
  const bool perspective = fields.active().projection == Projection::Perspective;
  fields.choice("Projection", &Lens::projection, projections, fit_depths);
  if (perspective) {
    fields.number("View angle", member_of<&Lens::fov_radians>,
                  {.min = 1, .max = 179, .decimals = 1, .unit = Unit::Degrees});
  } else {
    fields.number("Half width", member_of<&Lens::half_width>, length);
    fields.number("Half height", member_of<&Lens::half_height>, length);
  }
  fields.number("Near", member_of<&Lens::near_depth>,
                {.min = perspective ? length.min : NumberValue(0), .unit = Unit::Metres});
  fields.number("Far", member_of<&Lens::far_depth>, {.min = 0, .step = 1, .unit = Unit::Metres});
}

}  // namespace

void light_section(Ui& ui, EditorSession& session) {
  if (!session.scene().get<LightComponent>(session.selection().active())) return;
  panel_section(ui, "Light", {}, [&] { light_fields(ui, session); });
}

void camera_section(Ui& ui, EditorSession& session) {
  if (!session.scene().get<CameraComponent>(session.selection().active())) return;
  panel_section(ui, "Lens", {}, [&] { camera_fields(ui, session); });
}

}  // namespace zui::detail
