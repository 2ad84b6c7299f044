// The Common Item Dialog. It has a loop of its own, and so a thread of its own.

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <thread>

#include "os/windows.hpp"
#include "platform/desktop.hpp"

// After windows.h, whose macros that one limits.
#include <shobjidl.h>
#include <wrl/client.h>

namespace zui::detail {
namespace {

using Microsoft::WRL::ComPtr;
using Answer = NativeFileDialog::Answer;

constexpr UINT tick_ms = 50;

void describe(IFileDialog& dialog, const FileRequest& request) {
  const bool folder = request.mode == FileDialogMode::Folder;
  FILEOPENDIALOGOPTIONS options = 0;
  dialog.GetOptions(&options);
  options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
  if (folder) options |= FOS_PICKFOLDERS;
  if (request.multiple) options |= FOS_ALLOWMULTISELECT;
  dialog.SetOptions(options);
  dialog.SetTitle(os::to_wide(request.title).c_str());
  if (!request.name.empty()) dialog.SetFileName(os::to_wide(request.name).c_str());

  std::wstring start = os::to_wide(request.folder);
  std::ranges::replace(start, L'/', L'\\');
  ComPtr<IShellItem> item;
  if (SUCCEEDED(
          SHCreateItemFromParsingName(start.c_str(), nullptr, IID_PPV_ARGS(item.GetAddressOf())))) {
    dialog.SetFolder(item.Get());
  }

  if (folder || request.extensions.empty()) return;
  const std::wstring name = os::to_wide(request.filter_name);
  std::wstring patterns;
  for (const std::string& extension : request.extensions) {
    patterns += (patterns.empty() ? L"*" : L";*") + os::to_wide(extension);
  }
  const std::array<COMDLG_FILTERSPEC, 2> filters{
      {{name.c_str(), patterns.c_str()}, {L"All files", L"*.*"}}};
  dialog.SetFileTypes(static_cast<UINT>(filters.size()), filters.data());
  if (request.mode != FileDialogMode::Save) return;
  dialog.SetDefaultExtension(os::to_wide(request.extensions.front().substr(1)).c_str());
}

Answer chosen_in(IFileDialog& dialog) {
  std::vector<ComPtr<IShellItem>> items;
  ComPtr<IFileOpenDialog> opener;
  ComPtr<IShellItemArray> all;
  DWORD count = 0;
  if (SUCCEEDED(dialog.QueryInterface(IID_PPV_ARGS(opener.GetAddressOf()))) &&
      SUCCEEDED(opener->GetResults(all.GetAddressOf())) && SUCCEEDED(all->GetCount(&count))) {
    for (DWORD at = 0; at < count; ++at) all->GetItemAt(at, items.emplace_back().GetAddressOf());
  } else {
    dialog.GetResult(items.emplace_back().GetAddressOf());
  }
  std::vector<std::string> paths;
  for (const ComPtr<IShellItem>& item : items) {
    wchar_t* path = nullptr;
    if (!item || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &path))) {
      return fail("the dialog named no file");
    }
    paths.push_back(os::to_utf8(path));
    CoTaskMemFree(path);
  }
  return paths;
}

/// Only the dialog's own thread may close it, so a timer there looks at the flag.
class Closer {
 public:
  Closer(IFileDialog& dialog, const std::atomic<bool>& unwanted)
      : dialog_(&dialog), unwanted_(&unwanted) {
    SetTimer(window_, reinterpret_cast<UINT_PTR>(this), tick_ms, tick);
  }
  Closer(const Closer&) = delete;
  Closer& operator=(const Closer&) = delete;
  ~Closer() { DestroyWindow(window_); }

 private:
  static void CALLBACK tick(HWND /*window*/, UINT /*message*/, UINT_PTR id, DWORD /*time*/) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a timer carries nothing but its ID
    const auto& self = *reinterpret_cast<const Closer*>(id);
    if (*self.unwanted_) self.dialog_->Close(HRESULT_FROM_WIN32(ERROR_CANCELLED));
  }

  IFileDialog* dialog_;
  const std::atomic<bool>* unwanted_;
  HWND window_ =
      CreateWindowExW(0, L"STATIC", L"", 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr, nullptr, nullptr);
};

Answer ask_user(const FileRequest& request, HWND owner, const std::atomic<bool>& unwanted) {
  const bool saving = request.mode == FileDialogMode::Save;
  ComPtr<IFileDialog> dialog;
  if (FAILED(CoCreateInstance(saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                              CLSCTX_INPROC_SERVER, IID_PPV_ARGS(dialog.GetAddressOf())))) {
    return fail("Windows has no file dialog");
  }
  describe(*dialog.Get(), request);
  const Closer closer(*dialog.Get(), unwanted);
  const HRESULT shown = dialog->Show(owner);
  if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return {};
  return SUCCEEDED(shown) ? chosen_in(*dialog.Get()) : fail("Windows could not show its dialog");
}

class CommonItemDialog final : public NativeFileDialog {
 public:
  CommonItemDialog(const FileRequest& request, HWND owner, const std::function<void()>& wake) {
    std::promise<Answer> promise;
    answer_ = promise.get_future();
    // It is never joined: as it ends, it waits for this thread to answer its messages.
    std::thread([request, owner, wake, unwanted = unwanted_, given = std::move(promise)]() mutable {
      const HRESULT started =
          CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
      given.set_value(ask_user(request, owner, *unwanted));
      wake();
      if (SUCCEEDED(started)) CoUninitialize();
    }).detach();
  }
  ~CommonItemDialog() override { *unwanted_ = true; }

  std::optional<Answer> answer() override {
    if (answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return answer_.get();
  }

 private:
  std::shared_ptr<std::atomic<bool>> unwanted_ = std::make_shared<std::atomic<bool>>(false);
  std::shared_future<Answer> answer_;
};

}  // namespace

std::unique_ptr<NativeFileDialog> open_native_file_dialog(const FileRequest& request,
                                                          std::uintptr_t parent,
                                                          const std::function<void()>& wake) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it came from a handle
  return std::make_unique<CommonItemDialog>(request, reinterpret_cast<HWND>(parent), wake);
}

}  // namespace zui::detail
