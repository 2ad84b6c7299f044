// Chooses between the desktop's file dialog and ZUI's own, and gives both the same rules.

#include <algorithm>
#include <utility>

#include <zui/base/text.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/core.hpp"
#include "widgets/files/own_file_dialog.hpp"

namespace zui {
namespace detail {

FileDialogHost& file_dialog_host(Ui& ui) {
  Core& self = core(ui);
  StateBase& found = self.states.find_or_create(self.tree.ref(&self.tree.nodes.front()),
                                                state_type<FileDialogHost>);
  return static_cast<StateOf<FileDialogHost>&>(found).value;
}

namespace {

using Paths = std::vector<std::string>;

FileRequest request_for(std::string_view title, const FileDialogOptions& options, bool multiple) {
  FileRequest request{.title = std::string(title),
                      .mode = multiple ? FileDialogMode::Open : options.mode,
                      .multiple = multiple,
                      .folder = path_from(os::working_folder(), options.start),
                      .extensions = split_extensions(options.extensions)};
  for (const std::string& extension : request.extensions) {
    request.filter_name.append(request.filter_name.empty() ? "*" : ", *").append(extension);
  }
  if (kind_of(request.folder) == PathKind::Folder) return request;
  if (request.mode == FileDialogMode::Save) request.name = os::file_name_of(request.folder);
  request.folder = path_from(request.folder, "..");
  return request;
}

Result<std::string> native_path(const std::string& answer) {
  if (lower_case(answer.substr(0, 6)) == "file:/") return resolve_typed("/", answer);
  const std::string path = os::with_slashes(answer);
  if (os::root_length(path) > 0) return os::normal_path(path);
  return fail(answer + " is not a file on this computer.");
}

/// Nothing until the user says whether to replace the file.
std::optional<bool> ask_to_replace(Ui& ui, const std::string& path) {
  bool asking = true;
  bool replace = false;
  modal(ui, "Replace the file?", asking, {.width = 400}, [&] {
    label(ui, path + " already exists. Replacing it loses what it holds.",
          {.width = grow(), .overflow = Overflow::Wrap});
    row(ui, {.width = grow(), .align_x = Align::End, .gap = dialog_gap}, [&] {
      if (button(ui, "Keep it", {.width = dialog_button_width})) asking = false;
      replace = button(ui, "Replace", {.width = dialog_button_width, .kind = ButtonKind::Primary})
                    .clicked;
    });
  });
  return asking && !replace ? std::nullopt : std::optional(replace);
}

void remember_folder(Paths& recent, const std::string& folder) {
  std::erase(recent, folder);
  recent.insert(recent.begin(), folder);
  recent.resize(std::min(recent.size(), FileDialogHost::max_recent_folders));
}

/// One file dialog, from when it opens until it closes.
class FileDialog {
 public:
  /// Nothing while the user is choosing, and no paths if they cancelled.
  std::optional<Paths> run(Ui& ui, FileDialogHost& host, bool is_open) {
    // A modal may run its body once more after it has closed.
    if (is_open && !own_ && !native_ && !to_replace_) open(ui, host);
    if (native_) take_answer(ui, host);
    if (own_) {
      if (own_->show(ui, host.recent_folders)) outcome_.emplace();
      FileChooser& chooser = own_->chooser;
      if (!chooser.chosen.empty()) outcome_ = std::exchange(chooser.chosen, {});
      if (chooser.to_replace) to_replace_ = std::exchange(chooser.to_replace, std::nullopt);
    } else {
      show_placeholder(ui);
    }
    if (const auto replace = to_replace_ ? ask_to_replace(ui, *to_replace_) : std::nullopt) {
      if (*replace) outcome_ = Paths{*to_replace_};
      to_replace_.reset();
      ui.request_pass();
    }
    return std::exchange(outcome_, std::nullopt);
  }

  std::optional<FileRequest> request;

 private:
  void open(Ui& ui, FileDialogHost& host) {
    if (host.open_native && host.fallback.expired()) {
      FileRequest asked = *request;
      while (kind_of(asked.folder) != PathKind::Folder && !os::is_root(asked.folder)) {
        asked.folder = path_from(asked.folder, "..");
      }
      native_ = host.open_native(asked);
    }
    if (!native_) use_own(ui, host);
  }

  void use_own(Ui& ui, FileDialogHost& host) {
    own_ = std::make_shared<OwnFileDialog>(*request);
    if (!host.open_native) return;
    host.fallback = own_;
    // The modal may be about to focus its first control, which would outdo the field's autofocus.
    own_->focus_passes = 2;
    ui.request_pass();
  }

  void take_answer(Ui& ui, FileDialogHost& host) {
    // A retained region would not look for the answer.
    core(ui).forbid_replay();
    const std::optional<NativeFileDialog::Answer> answer = native_->answer();
    if (!answer) return;
    native_.reset();
    if (!*answer) return use_own(ui, host);
    if (const Result<> accepted = accept(**answer); !accepted) {
      use_own(ui, host);
      own_->chooser.error = accepted.error().message;
    }
  }

  Result<> accept(const Paths& answers) {
    Paths paths;
    for (const std::string& answer : answers) {
      Result<std::string> path = native_path(answer);
      if (!path) return fail(path.error());
      if (request->mode == FileDialogMode::Save) return accept_for_saving(*path);
      const bool folder = request->mode == FileDialogMode::Folder;
      if (kind_of(*path) != (folder ? PathKind::Folder : PathKind::File)) {
        return fail((folder ? "There is no folder " : "There is no file ") + *path + '.');
      }
      paths.push_back(std::move(*path));
    }
    outcome_ = std::move(paths);
    return {};
  }

  // The desktop has asked about replacing the name that was typed, but not that with an extension.
  Result<> accept_for_saving(const std::string& typed) {
    const std::string path = with_extension(typed, request->extensions);
    request->folder = path_from(path, "..");
    request->name = os::file_name_of(path);
    return would_replace(path).map([&](bool replaces) {
      if (replaces && path != typed) {
        to_replace_ = path;
      } else {
        outcome_ = Paths{path};
      }
    });
  }

  /// It keeps input from the rest of the window, and is a way out if the desktop's dialog is lost.
  void show_placeholder(Ui& ui) {
    label(ui, "Choose in the other window.", {.color = ui.theme().muted_text});
    row(ui, {.width = grow(), .align_x = Align::End}, [&] {
      if (button(ui, "Cancel", {.width = dialog_button_width})) outcome_.emplace();
    });
  }

  std::unique_ptr<NativeFileDialog> native_;
  std::shared_ptr<OwnFileDialog> own_;
  std::optional<std::string> to_replace_;
  std::optional<Paths> outcome_;
};

Paths choose(Ui& ui, std::string_view title, bool& open, const FileDialogOptions& options,
             bool multiple, CallSite site) {
  Paths chosen;
  const auto body = [&] {
    state<PrivateEdits>(ui);
    auto& dialog = state<FileDialog>(ui);
    if (!dialog.request) dialog.request = request_for(title, options, multiple);
    FileDialogHost& host = file_dialog_host(ui);
    std::optional<Paths> outcome = dialog.run(ui, host, open);
    if (!outcome) return;
    open = false;
    chosen = std::move(*outcome);
    if (chosen.empty()) return;
    const bool folder = dialog.request->mode == FileDialogMode::Folder;
    remember_folder(host.recent_folders, path_from(chosen.front(), folder ? "." : ".."));
  };
  const bool native =
      open && file_dialog_host(ui).open_native && file_dialog_host(ui).fallback.expired();
  modal(ui, title, open, native ? ModalOptions{} : ModalOptions{.width = 640, .height = 464}, body,
        site);
  return chosen;
}

}  // namespace
}  // namespace detail

std::optional<std::string> file_dialog(Ui& ui, std::string_view title, bool& open,
                                       const FileDialogOptions& options, CallSite site) {
  std::vector<std::string> chosen = detail::choose(ui, title, open, options, false, site);
  return chosen.empty() ? std::nullopt : std::optional(std::move(chosen.front()));
}

std::vector<std::string> multi_file_dialog(Ui& ui, std::string_view title, bool& open,
                                           const FileDialogOptions& options, CallSite site) {
  if (open && options.mode != FileDialogMode::Open) {
    ui.diagnose("multi_file_dialog() only opens files: use file_dialog() for other modes", site);
  }
  return detail::choose(ui, title, open, options, true, site);
}

}  // namespace zui
