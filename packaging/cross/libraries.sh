#!/usr/bin/env bash
# libraries.sh windows|web [--headers]
# Builds the libraries that ZUI needs on that system, from Debian's sources, into
# ~/.cache/zui-libraries/SYSTEM/prefix, where SYSTEM.cmake finds them. It returns at once if they
# are up to date. With --headers it builds nothing: that is enough to compile ZUI, but not to link.
# macOS has only that.
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/zui-libraries
system=${1:-}
sources=(zlib libpng1.6 freetype harfbuzz icu)
case $system:${2:-} in
  windows: | windows:--headers) sources+=(glfw3 libjpeg-turbo libwebp meshoptimizer draco imgui) ;;
  web: | web:--headers | macos:--headers) ;;
  *)
    echo "Usage: $0 windows|web [--headers], or $0 macos --headers" >&2
    exit 2
    ;;
esac

folder=$cache/$system
recipe=$(cat "$here"/libraries/* | sha256sum)
is_built() { grep -qsxF "$recipe" "$folder/built"; }
is_built && exit 0
mkdir -p "$folder"
exec 9>"$folder/lock"
flock 9 # Checkouts share the folder.
is_built && exit 0

rm -f "$folder/built"
flock "$cache/lock" "$here/fetch.sh" "$cache/sources" "${sources[@]}"
# A copy, so that one build tree serves every checkout.
cp -r "$here" -T "$folder/recipe"
cmake -S "$folder/recipe/libraries" -B "$folder/build" -G Ninja --log-level=WARNING \
  --toolchain "$folder/recipe/$system.cmake" "-DSOURCES=$cache/sources" \
  "-DCMAKE_INSTALL_PREFIX=$folder/prefix" </dev/null >&2
[[ ${2:-} != --headers ]] || exit 0

echo "Building ${sources[*]} for $system, once, into $folder/prefix" >&2
ninja -C "$folder/build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" </dev/null >&2
echo "$recipe" >"$folder/built"
