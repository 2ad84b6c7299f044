#!/usr/bin/env bash
# Runs the editor under Weston, where a surface has no size of its own, and judges it by
# the compositor's screenshots.
#
#   tests/release/wayland.sh BUILD_DIR [GLFW_DIR]
source "$(dirname "$0")/compositor.sh"
editor=$build/bin/zui-editor

# Takes the backend, the shell and the scale. The screen is 800 x 600 logical pixels.
start_weston() {
  stop $program $compositor
  rm -f "$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY"
  weston --backend="$1-backend.so" --use-pixman --shell="$2-shell.so" --scale="$3" \
    --width=800 --height=600 --socket="$WAYLAND_DISPLAY" --config="$work/weston.ini" --debug \
    --idle-time=0 >"$work/weston.log" 2>&1 &
  compositor=$!
  eventually "Weston" test -S "$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY"
}

start_editor() {
  LD_LIBRARY_PATH=$glfw "$editor" --no-config --validate "$@" 2>"$work/editor.log" &
  program=$!
}

# Leaves what the compositor shows in screen.ppm.
shoot() {
  running || fail "the editor has ended"
  rm -f wayland-screenshot*.png
  timeout 20 weston-screenshooter 2>/dev/null && pngtopnm wayland-screenshot*.png >screen.ppm
}

# Leaves the window's content in window.ppm, and minus its place in $left and $top. The editor's
# own background runs all round it.
shoot_window() {
  shoot || return 1
  ppmcolormask -color=rgb:12/13/16 screen.ppm >mask.pbm
  local width height
  read -r left _ top _ width height _ < <(pnmcrop -white -reportsize mask.pbm 2>/dev/null) &&
    pamcut $((-left)) $((-top)) "$width" "$height" screen.ppm >window.ppm 2>/dev/null
}

# Takes a size, a scale and perhaps a script, and has the editor draw that with no window.
expect_picture() {
  "$editor" --no-config --headless --size "$1" --scale "$2" --screenshot expected.png \
    --script - <<<"${3:-}"
  pngtopnm expected.png >expected.ppm
}

window_is_expected() { shoot_window && cmp -s window.ppm expected.ppm; }

# Whether all of the window shows, and takes most of the screen. Leaves its size in $fitted.
window_fits() {
  shoot_window || return 1
  local size
  size=$(pamfile -size window.ppm)
  ((${size% *} > 1500 && ${size#* } > 1100)) || return 1
  fitted=$((${size% *} / 2))x$((${size#* } / 2))
  expect_picture "$fitted" 2
  cmp -s window.ppm expected.ppm
}

quiet() { ! grep -qv ": drawing in software, " editor.log || fail "the editor complained"; }

exits_cleanly() {
  eventually "the editor to end" ended
  wait "$program" || fail "the editor ended with status $?"
  quiet
}

printf '[shell]\npanel-position=none\nbackground-color=0xffff00ff\nstartup-animation=none\n' >weston.ini
export XDG_RUNTIME_DIR=$work WAYLAND_DISPLAY=zui

for scale in 1 2; do
  expect_picture 700x500 $scale
  start_weston headless desktop $scale
  start_editor --size 700x500
  eventually "the headless picture, pixel for pixel, at scale $scale" window_is_expected
  quiet
done
echo "wayland: the size asked for, and the exact picture at scales 1 and 2"

start_weston headless desktop 2
start_editor
eventually "a window that fits the screen" window_fits
quiet
stop $compositor
eventually "the editor to end with its compositor" ended
status=0
wait $program || status=$?
((status <= 1)) || fail "without its compositor, the editor ended with status $status"
echo "wayland: the default size fits the screen, and the editor ends with its compositor"

expect_picture 651x451 2
start_weston headless desktop 2
mkfifo script
start_editor --size 700x500 --script script
exec 3>script
echo "resize 651 451" >&3
eventually "the size that the script set" window_is_expected
exec 3>&-
exits_cleanly
echo "wayland: resized by a script, with a clean exit"

start_xvfb 1600x1200
x11 start_weston x11 kiosk 2
x11 xdotool mousemove 1599 1199
start_editor --size 700x500
eventually "the window to fill the screen" window_fits
expect_picture "$fitted" 2 $'move 120 147\nclick\nkey e\nmove 900 900'
x11 xdotool mousemove $((240 - left)) $((294 - top)) click 1 key e mousemove 1599 1199
eventually "a click and a key to arrive" window_is_expected
x11 xdotool key ctrl+q
exits_cleanly
echo "wayland: resized by the compositor, driven by pointer and keys, and quit by one"
