// Input methods through IMM32. The window draws the composition, and Windows the candidates.

#include <algorithm>
#include <iterator>
#include <utility>

#include "os/windows.hpp"
#include "platform/glfw/input_method.hpp"

// After windows.h, whose macros that one limits.
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <imm.h>

namespace zui::detail {
namespace {

/// A window's input context, which it has only while its input method is on.
class ImmContext {
 public:
  explicit ImmContext(HWND window) : window_(window), context_(ImmGetContext(window)) {}
  ImmContext(const ImmContext&) = delete;
  ImmContext& operator=(const ImmContext&) = delete;
  ~ImmContext() {
    if (context_ != nullptr) ImmReleaseContext(window_, context_);
  }

  HIMC get() const { return context_; }

  template <class Text>
  Text read(DWORD part) const {
    const auto bytes =
        static_cast<DWORD>(std::max(ImmGetCompositionStringW(context_, part, nullptr, 0), LONG{0}));
    Text text(bytes / sizeof(typename Text::value_type), {});
    if (!text.empty()) ImmGetCompositionStringW(context_, part, text.data(), bytes);
    return text;
  }

  /// The caret is at the clause that is being converted, so that its candidates show there.
  CompositionEvent composition(bool has_caret) const {
    const auto text = read<std::wstring>(GCS_COMPSTR);
    std::size_t caret =
        read<std::string>(GCS_COMPATTR)
            .find_first_of(std::string{ATTR_TARGET_CONVERTED, ATTR_TARGET_NOTCONVERTED});
    if (caret == std::string::npos && has_caret) {
      caret =
          static_cast<std::size_t>(ImmGetCompositionStringW(context_, GCS_CURSORPOS, nullptr, 0));
    }
    return {os::to_utf8(text), os::to_utf8(text.substr(0, caret)).size()};
  }

 private:
  HWND window_;
  HIMC context_;
};

class ImmInput final : public InputMethod {
 public:
  ImmInput(HWND window, Source source) : InputMethod(std::move(source)), window_(window) {
    SetPropW(window_, property, this);
    former_ = replace_procedure(procedure);
    ImmAssociateContextEx(window_, nullptr, 0);
  }
  ~ImmInput() override {
    replace_procedure(former_);
    RemovePropW(window_, property);
  }

  void follow(const Typing& typing) override {
    // The focus has moved on by itself, and the text must not follow it.
    if (!typing.composing && !composition_.empty() && ready_.empty()) cancel();
    // Outside a field, keys are shortcuts, and the input method must not take them.
    const bool switched = std::exchange(enabled_, typing.wanted) != typing.wanted;
    if (switched) ImmAssociateContextEx(window_, nullptr, enabled_ ? IACE_DEFAULT : 0);
    if (!enabled_ || !typing.caret) return;
    if (std::exchange(caret_, *typing.caret) != *typing.caret || switched) place_candidates();
  }

  std::vector<Event> take_events(bool closing) override {
    if (closing) commit();
    catch_up();
    return std::exchange(ready_, {});
  }

 private:
  static constexpr const wchar_t* property = L"ZUI input method";

  WNDPROC replace_procedure(WNDPROC with) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Windows keeps it as an integer
    return reinterpret_cast<WNDPROC>(
        SetWindowLongPtrW(window_, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(with)));
  }

  static LRESULT CALLBACK procedure(HWND window, UINT message, WPARAM word, LPARAM flags) {
    auto& self = *static_cast<ImmInput*>(GetPropW(window, property));
    // Passed on, the first two would open a window for the composition and type its result again.
    switch (message) {
      case WM_IME_STARTCOMPOSITION: self.place_candidates(); return 0;
      case WM_IME_COMPOSITION: self.on_composition(flags); return 0;
      case WM_IME_ENDCOMPOSITION: self.show({}); break;
      case WM_IME_SETCONTEXT: flags &= ~static_cast<LPARAM>(ISC_SHOWUICOMPOSITIONWINDOW); break;
      case WM_LBUTTONDOWN:
      case WM_RBUTTONDOWN:
      case WM_MBUTTONDOWN:
      case WM_KILLFOCUS: self.commit(); break;
      default: break;
    }
    return CallWindowProcW(self.former_, window, message, word, flags);
  }

  void catch_up() { std::ranges::move(take_source(), std::back_inserter(ready_)); }

  void show(CompositionEvent composition) {
    catch_up();
    composition_ = composition.text;
    ready_.push_back({.what = std::move(composition)});
  }

  void type(std::string text) {
    // Without this, the text would count as that of the last key that the UI saw.
    show({});
    if (!text.empty()) ready_.push_back({.what = TextEvent{std::move(text)}});
  }

  void on_composition(LPARAM changed) {
    if (cancelling_) return;
    const ImmContext context(window_);
    if ((changed & GCS_RESULTSTR) != 0) {
      type(os::to_utf8(context.read<std::wstring>(GCS_RESULTSTR)));
      if ((changed & GCS_COMPSTR) == 0) return;
    }
    show(changed != 0 ? context.composition((changed & GCS_CURSORPOS) != 0) : CompositionEvent{});
  }

  // Asked to commit it, an input method might do so only after the focus has moved.
  void commit() {
    if (composition_.empty()) return;
    type(composition_);
    cancel();
  }

  void cancel() {
    composition_.clear();
    cancelling_ = true;
    ImmNotifyIME(ImmContext(window_).get(), NI_COMPOSITIONSTR, CPS_CANCEL, 0);
    cancelling_ = false;
  }

  // Input methods differ in which of the two they go by.
  void place_candidates() const {
    const ImmContext context(window_);
    if (context.get() == nullptr) return;
    const PixelRect at = caret_.as<std::int32_t>();
    const RECT line{at.x, at.y, at.right(), at.bottom()};
    COMPOSITIONFORM composition{CFS_POINT, {at.x, at.y}, line};
    ImmSetCompositionWindow(context.get(), &composition);
    CANDIDATEFORM candidates{0, CFS_EXCLUDE, {at.x, at.bottom()}, line};
    ImmSetCandidateWindow(context.get(), &candidates);
  }

  HWND window_;
  WNDPROC former_ = nullptr;
  std::vector<Event> ready_;
  /// As the UI will have it once it has handled `ready_`.
  std::string composition_;
  Rect caret_;
  bool enabled_ = false;
  bool cancelling_ = false;
};

}  // namespace

bool init_glfw() { return glfwInit() == GLFW_TRUE; }

std::unique_ptr<InputMethod> open_input_method(GLFWwindow* window, const WindowState& /*state*/,
                                               InputMethod::Source source) {
  return std::make_unique<ImmInput>(glfwGetWin32Window(window), std::move(source));
}

std::uintptr_t native_handle_of(GLFWwindow* window) {
  return reinterpret_cast<std::uintptr_t>(glfwGetWin32Window(window));
}

}  // namespace zui::detail
