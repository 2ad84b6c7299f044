# What wayland.sh and sway.sh share. Each reads this first, with its own arguments:
#
#   BUILD_DIR [GLFW_DIR]
#
# GLFW_DIR holds a libglfw.so.3 with Wayland support. Without it, Debian's libglfw3-wayland is
# unpacked into BUILD_DIR, since it cannot be installed beside the X11 build.
#
# It leaves the script in an empty folder $work, with no session. At the end it stops the processes
# whose IDs are in $program, $helper, $compositor and $xvfb.
set -euo pipefail

name=$(basename "$0" .sh)
build=$(realpath "${1:?usage: $name.sh BUILD_DIR [GLFW_DIR]}")
glfw=$(realpath -m "${2:-$build/glfw-wayland/lib}")
work=$(mktemp -d)
program='' helper='' compositor='' xvfb=''

fail() {
  echo "$name: $*" >&2
  tail -n 5 "$work"/*.log >&2
  exit 1
}

# A program that hangs would ignore a gentler signal.
stop() {
  for pid in "$@"; do
    kill -KILL "$pid" 2>/dev/null || true
    wait "$pid" 2>/dev/null || true
  done
}
trap 'stop $program $helper $compositor; [[ -z $xvfb ]] || kill $xvfb; rm -rf "$work"' EXIT

# Takes what is awaited, then a command that must succeed within a minute.
eventually() {
  local what=$1 deadline=$((SECONDS + 60))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $what"
    sleep 0.1
  done
}

running() { kill -0 "$program" 2>/dev/null; }
ended() { ! running; }

# Takes the screen's size. A headless backend has no pointer or real layout, so for those the
# compositor's output is a window in Xvfb.
start_xvfb() {
  Xvfb -displayfd 4 -nolisten tcp -screen 0 "$1x24" 4>display 2>xvfb.log &
  xvfb=$!
  eventually "Xvfb" test -s display
}
x11() { DISPLAY=:$(<display) "$@"; }

unpack_glfw() {
  apt-get download -qq libglfw3-wayland 2>apt.log || fail "no libglfw3-wayland"
  dpkg -x libglfw3-wayland*.deb glfw
  mkdir -p "$glfw"
  cp -a glfw/usr/lib/*/libglfw.so* "$glfw"
}

cd "$work"
[[ -e $glfw/libglfw.so.3 || $# -gt 1 ]] || unpack_glfw
[[ -e $glfw/libglfw.so.3 ]] || fail "there is no libglfw.so.3 in $glfw"
export XDG_CONFIG_HOME=$work/config XDG_SESSION_TYPE=wayland DBUS_SESSION_BUS_ADDRESS=disabled:
unset DISPLAY IBUS_ADDRESS IBUS_ADDRESS_FILE
