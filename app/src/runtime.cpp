#include "runtime.hpp"

#include <algorithm>

#include <zui/app/system_fonts.hpp>
#include <zui/ui/widgets/scene_message.hpp>

#include "command_line.hpp"
#include "os/end_signals.hpp"

namespace zui::detail {

Runtime::Runtime(CommandLine command_line, AppOptions app_options, std::unique_ptr<Platform> system)
    : line(std::move(command_line)),
      options(std::move(app_options)),
      platform(std::move(system)),
      renderer(std::make_unique<Renderer>(line, wake_function())),
      context({.theme = options.theme,
               .clipboard = clipboard,
               .system_fonts = system_fonts(),
               .inspector_key = options.inspector_key}) {}

Result<> Runtime::open() {
  return renderer->graphics
      .open(*platform, {.title = options.title,
                        .program = line.program,
                        .size = line.size.value_or(options.size.as<double>()),
                        .min_size = options.min_size.as<double>(),
                        .fit_screen = !line.size,
                        .scale = line.scale})
      .and_then([this](Window* opened) {
        window = opened;
        waker->attach(platform.get());
        return testing::Display{window_size(), scale()}.check();
      })
      .and_then([this] {
        if (interactive() && !line.size && platform->several_windows()) {
          const Result<> restored = window_memory.restore(settings.folder(), *window);
          if (!restored) warn(restored.error().message + "; using the default");
        }
        window->show();
        return line.record.empty() ? Result<>() : start_recording();
      });
}

Result<> Runtime::start_recording() {
  return os::open_file(line.record, os::Access::Write).map([this](os::File&& file) {
    record_file_ = std::move(file);
    recorder_.emplace(
        [this](std::string_view text) { write(record_file_.get(), text, line.record); });
    record_windows({.scale = scale()}, window_size());
  });
}

void Runtime::record_windows(const FrameInput& input, Vec2d size) {
  std::vector<testing::SimulatedWindow> windows{
      {.display = {size, input.scale}, .position = input.position}};
  for (const WindowInput& other : input.windows) {
    windows.push_back({.id = other.id,
                       .display = {other.size.as<double>() * (1.0 / other.scale), other.scale},
                       .position = other.position});
  }
  recorder_->record(windows, now_);
}

void Runtime::store() {
  script_location.clear();
  settings.save();
  if (const Result<> stored = window_memory.store(); !stored) report(stored.error().message);
  report_settings();
  if (recorder_) recorder_->finish(now_);
  recorder_.reset();
}

void Runtime::close() {
  others.close_all();
  report_rendering();
  renderer->graphics.close();
  report_rendering();
  waker->attach(nullptr);
  if (window != nullptr) platform->close_window(*std::exchange(window, nullptr));
  platform.reset();
}

void Runtime::push_event(Event event) {
  now_ = event.time;
  if (recorder_) recorder_->hold(event);
  context.push_event(std::move(event));
}

void Runtime::run_body(Ui& ui) {
  if (interactive()) desktop_.update(ui, settings, *platform);
  const auto all = [&] { settings.run(ui, [&] { (*body)(ui); }); };
  const std::string message = renderer->graphics.scene_message();
  if (message.empty()) return all();
  if (replace_scene_views(ui, message, all)) report_once(message);
}

const FrameOutput& Runtime::run_frame(const FrameInput& input, Vec2d size) {
  now_ = input.now;
  last_input_ = input;
  last_size_ = size;
  const FrameOutput& output = context.run_frame(input, [this](Ui& ui) {
    run_body(ui);
    if (settings.preferences().ui_scale != ui_scale) waker->wake();
    report_settings();
    if (!notices_.empty()) toasts(ui, notices_);
  });
  last_output_ = &output;
  input_waiting_ = output.input_waiting;
  renderer->keep(output.frame);
  others.follow(output);
  if (recorder_) recorder_->release(output);
  if (recorder_) record_windows(input, size);
  for (const Diagnostic& diagnostic : output.diagnostics) report_once(to_string(diagnostic));
  return output;
}

void Runtime::end_edits() {
  last_input_.now = now_;
  while (input_waiting_ && !quitting) run_frame(last_input_, last_size_);
  if (!failed && context.end_edits()) run_frame(last_input_, last_size_);
}

Result<bool> Runtime::deliver_picks() {
  Result<bool> any = deliver_picks(*renderer);
  if (!any) return any;
  const auto deliver = [&](OtherWindow& other) {
    return deliver_picks(*other.renderer).map([&](bool some) { *any = *any || some; });
  };
  return others.for_each(deliver).map([&] { return *any; });
}

Result<> Runtime::finish_drawing() {
  return renderer->finish().and_then([this] {
    return others.for_each([](OtherWindow& other) { return other.renderer->finish(); });
  });
}

Result<bool> Runtime::deliver_picks(Renderer& from) {
  return from.take_picks().map([this](std::vector<PickResult>&& picks) {
    for (PickResult& pick : picks) context.push_pick_result(std::move(pick));
    return !picks.empty();
  });
}

void Runtime::flush_recording() {
  if (recorder_) recorder_->flush();
}

float Runtime::scale_of(const Window& shown) const {
  return std::clamp(shown.state().scale * ui_scale, testing::Display::min_scale,
                    testing::Display::max_scale);
}

Vec2d Runtime::window_size() const {
  return window->state().size * (static_cast<double>(window->state().scale) / scale());
}

bool Runtime::interrupted() { return os::EndSignals::caught(); }

std::function<void()> Runtime::wake_function() const {
  return [shared = waker] { shared->wake(); };
}

void Runtime::write(std::FILE* file, std::string_view text, std::string_view name) {
  if (std::ferror(file) != 0) return;
  const Result<> written = os::write_line(file, text, name);
  if (written || interrupted()) return;
  if (!interactive()) return quit(written.error());
  // A person's unsaved work matters more than the recording.
  report(written.error().message);
  exit_status = exit_failure;
}

void Runtime::report(std::string_view message) const {
  const std::string text = line.program + ": " + script_location + std::string(message) + '\n';
  os::write_text(stderr, text);
}

void Runtime::report_once(const std::string& message) {
  constexpr std::size_t max_reports = 1000;
  if (reported_.size() == max_reports || !reported_.insert(message).second) return;
  report(message);
  if (reported_.size() == max_reports) report("further diagnostics are not shown");
}

void Runtime::warn(std::string message) {
  report(message);
  notices_.add(std::move(message), {.kind = ToastKind::Warning});
}

void Runtime::report_settings() {
  for (std::string& message : settings.take_messages()) warn(std::move(message));
  if (std::string error = clipboard ? clipboard->take_error() : ""; !error.empty()) {
    warn(std::move(error));
  }
}

void Runtime::report_rendering() {
  // It is about the machine, whichever line of a script first needed the device.
  if (const std::string notice = renderer->graphics.take_software_notice(); !notice.empty()) {
    os::write_text(stderr, line.program + ": " + notice + '\n');
  }
  report_rendering(*renderer);
  for (const OtherWindow& other : others) report_rendering(*other.renderer);
}

void Runtime::report_rendering(Renderer& of) {
  for (const std::string& warning : of.graphics.take_warnings()) report_once(warning);
  for (const std::string& message : of.graphics.take_validation_messages()) {
    report_once("validation: " + message);
    exit_status = exit_failure;
  }
}

void Runtime::quit(const Error& error) {
  report(error.message);
  if (interactive() && !failed) os::show_if_unseen(options.title, error.message);
  quitting = failed = true;
  exit_status = exit_failure;
}

}  // namespace zui::detail
