#!/usr/bin/env bash
# under_wine.sh FOLDER COMMAND...
# Runs a command beside a private X server and a Wine prefix, which it keeps in FOLDER. There `wine`
# finds the DLLs of build-windows/bin, and Vulkan's validation layer is on.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
mkdir -p "$1"
folder=$(readlink -f "$1")
shift

export WINEPREFIX=$folder/prefix WINEPATH=Z:$root/build-windows/bin WINEDEBUG=-all
# Without the debugger, a crash ends a test and opens no dialog.
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d'
# Wine's XInput has a thread that can outlive the library, which GLFW unloads as it ends.
WINEDLLOVERRIDES+=';xinput1_1,xinput1_2,xinput1_3,xinput1_4,xinput9_1_0=d'
export LC_ALL=C.UTF-8 XMODIFIERS=@im=none
# Wine has no layers of its own. It hides VK_ variables from programs, but for those after WINE.
export {,WINE}VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
export ZUI_SCREEN=$folder/Xvfb_screen0
unset WAYLAND_DISPLAY

exec 3< <(exec Xvfb -displayfd 1 -nolisten tcp -noreset -fbdir "$folder" -screen 0 1920x1200x24)
server=$!
trap 'wineserver -k || true; kill $server' EXIT
read -r number <&3
export DISPLAY=:$number
# It ends with the server.
openbox --sm-disable &>"$folder/openbox.log" &
mkdir -p "$WINEPREFIX"
# Wine's own processes start now, or they would hold the first test's output open.
{ wineserver -p && wine wineboot; } &>"$folder/wine.log"
# Wine 8 drops Linux's bitmap fonts from this list at every second start, but keeps an installed one.
wine reg add 'HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts' /v Emoji /f \
  /d 'Z:\usr\share\fonts\truetype\noto\NotoColorEmoji.ttf' &>>"$folder/wine.log"
"$@"
