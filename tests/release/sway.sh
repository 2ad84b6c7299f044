#!/usr/bin/env bash
# Runs tests/desktop/probe.cpp under sway, which has workspaces, several outputs and a clipboard.
#
#   tests/release/sway.sh BUILD_DIR [GLFW_DIR]
source "$(dirname "$0")/compositor.sh"

ask() { swaymsg -q -- "$@" || fail "sway refused: $*"; }
answers() { SWAYSOCK=$(compgen -G "$XDG_RUNTIME_DIR/sway-ipc.*") && swaymsg -q -t get_version; }
mapped() { swaymsg -t get_tree | grep '"name": "Probe"' >/dev/null; }
said() { grep -qxF "$1" probe.log; }
said_last() { [[ $(tail -n 1 probe.log) == "$1" ]]; }

# Takes variables for wlroots.
start_sway() {
  stop $helper $compositor
  rm -rf "$XDG_RUNTIME_DIR" && mkdir -m 700 "$XDG_RUNTIME_DIR"
  local user=()
  # It does not run as root.
  if [[ $(id -u) == 0 ]]; then
    chown nobody "$XDG_RUNTIME_DIR"
    user=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
  fi
  env -u WAYLAND_DISPLAY -u SWAYSOCK WLR_RENDERER=pixman "$@" "${user[@]}" \
    sway --config "$work/sway.conf" >sway.log 2>&1 &
  compositor=$!
  eventually "sway" answers
}

start_probe() {
  LD_LIBRARY_PATH=$glfw "$build/tests/bin/desktop-probe" "$@" >probe.log 2>errors.log &
  program=$!
  eventually "the window" mapped
}

close_probe() {
  ask '[title=Probe] kill'
  eventually "the program to end" ended
  wait "$program" || fail "the program ended with status $?"
}

# Reads libwayland's trace, and prints each commit of a buffer as "WIDTH HEIGHT SCALE".
commits() {
  awk -F '[^[:alnum:]_]+' '/ -> / {
    for (at = 1; at < NF && $at !~ /^wl_/; ++at) {}
    id = $(at + 1); request = $(at + 2)
    if (request == "create_buffer") size[$(at + 6)] = $(at + 8) " " $(at + 9)
    if ($at != "wl_surface") next
    if (request == "set_buffer_scale") scale[id] = $(at + 3)
    if (request == "attach") shown[id] = size[$(at + 4)]
    if (request == "commit" && shown[id]) print shown[id], (id in scale ? scale[id] : 1)
  }' errors.log
}
committed_last() { [[ $(commits | tail -n 1) == "$1" ]]; }

chmod 755 .
cat >sway.conf <<'EOF'
xwayland disable
default_floating_border none
for_window [title=Probe] floating enable
output HEADLESS-1 mode 800x600 position 0 0 scale 1
output HEADLESS-2 mode 1600x1200 position 800 0 scale 2
EOF
export XDG_RUNTIME_DIR=$work/run WAYLAND_DISPLAY=wayland-1 SWAYSOCK

start_sway WLR_BACKENDS=headless WLR_HEADLESS_OUTPUTS=2
# The seat has a keyboard only while one of these runs.
wtype -s 600000 -k shift_l &
helper=$!
ask focus output HEADLESS-1

for renderer in vulkan gl; do
  rm -rf config
  start_probe busy --size 400x300 --renderer $renderer
  wtype -M ctrl -k minus -m ctrl
  eventually "a smaller interface" grep -q ' at 0.9$' probe.log
  ask '[title=Probe] move container to workspace hidden'
  # Time for it to be waiting for the display, if it ever does.
  sleep 1
  close_probe
  grep -qr '0\.9' config || fail "the settings were not saved"
done
echo "sway: a window on another workspace closes, and saves its settings"

for renderer in vulkan gl; do
  ask focus output HEADLESS-1
  WAYLAND_DEBUG=client start_probe busy --size 401x301 --no-config --renderer $renderer
  for ((trip = 0; trip < 8; ++trip)); do
    ask '[title=Probe] move container to output HEADLESS-2'
    eventually "a picture at scale 2" committed_last "802 602 2"
    ask '[title=Probe] move container to output HEADLESS-1'
    eventually "a picture at scale 1" committed_last "401 301 1"
  done
  close_probe
  wrong=$(commits | awk '$1 % $3 || $2 % $3' | sort | uniq -c)
  [[ -z $wrong ]] || fail "with $renderer, these buffers are no multiple of their scale: $wrong"
done
echo "sway: an odd-sized window changes outputs while it draws, and every buffer fits its scale"

ask focus output HEADLESS-1
start_probe --size 400x300 --no-config
wtype -k F2
pasted() { [[ $(wl-paste --no-newline 2>/dev/null | wc -c) == 1048576 ]]; }
eventually "the copy" pasted
[[ $(wl-paste 2>/dev/null | head -c 1) == x ]] || fail "the clipboard could not be read"
eventually "the copy, after a reader gave up" pasted
close_probe
echo "sway: the program outlives a reader of its clipboard that gives up"

start_probe --size 400x300 --no-config
wl-copy --foreground late &
owner=$!
helper+=" $owner"
offered() { [[ $(wl-paste --no-newline 2>/dev/null) == late ]]; }
eventually "the other program's copy" offered
kill -STOP $owner
# As many as a held key makes. To wait for each would outlast the test.
# wtype puts V in the place of a digit, so these are Shift+Insert.
pastes=()
for ((count = 0; count < 40; ++count)); do pastes+=(-k Insert); done
wtype -k Tab -M shift "${pastes[@]}" -m shift a
eventually "the key after a paste that gave up" said "text a"
grep -q "Nothing was pasted: the program that holds the text does not answer" errors.log ||
  fail "the paste gave up without a message"
kill -CONT $owner
pastes_again() { wtype -M shift -k Insert -m shift && grep -q '^text alate' probe.log; }
eventually "a paste, once the owner goes on" pastes_again
close_probe
echo "sway: a paste from a stopped owner gives up with a message, and works once it goes on"

start_xvfb 1024x768
start_sway WLR_BACKENDS=x11 DISPLAY=":$(<display)"
start_probe --size 400x300 --no-config
clicked() {
  x11 xdotool mousemove 511 450 mousemove 512 450 click 1 sleep 0.2
  said_last released
}
eventually "a click" clicked
x11 xdotool mousedown 1
eventually "a press" said_last "press at 200 216"
x11 xdotool mousemove 522 450
eventually "a drag" said "dragged 10 0"
# To a locked pointer, sway passes on each of these positions as a move from where it is locked.
went_far() {
  x11 xdotool mousemove 822 450 mousemove 823 450
  grep -qE '^dragged [3-9][0-9]{3} 0$' probe.log
}
eventually "a drag of 3,000 pixels" went_far
x11 xdotool mouseup 1
eventually "the release" said_last released

# Takes a layout, its variant and options, what is expected, and X11's key codes to hold in turn.
press() {
  # This backend takes the modifiers from the X server.
  x11 setxkbmap -layout "$1" -variant "$2" -option '' -option "$3"
  ask input '*' xkb_variant '""' && ask input '*' xkb_layout "$1"
  ask input '*' xkb_variant "\"$2\"" && ask input '*' xkb_options "\"$3\""
  local code up=()
  for code in "${@:5}"; do
    x11 xdotool keydown "$code"
    up=(keyup "$code" "${up[@]}")
  done
  x11 xdotool "${up[@]}"
  eventually "'$4' on $1 $2 $3" said_last "$4"
}
press us '' caps:backspace "key Backspace" 66
press de neo '' "key Up" 108 26
press de '' '' "command Ctrl+/" 37 50 16
close_probe
echo "sway: a drag goes on past the output's edge, and keys follow the layout"
