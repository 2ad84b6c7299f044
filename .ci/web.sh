# `./dev build web` and the release stage `web`. ./dev reads this file, and lends it its functions.

# The fonts that a site fetches when it needs them, and what cuts the gallery's share out of them.
web_packages=(
  fonts-noto-color-emoji=@NotoColorEmoji.ttf fonts-noto-core=@NotoSansThai-Regular.ttf
  fonts-wqy-microhei=@wqy-microhei.ttc libharfbuzz-bin=hb-subset python3=python3
)

# Further packages to install may be given.
prepare_web() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/zui-emscripten
  install_packages "${editor_packages[@]}" "${cross_packages[@]}" "${web_packages[@]}" "$@"
  install_from_conda "$folder/emscripten" emscripten 4.0.9
  install_from_conda "$folder/binaryen" binaryen 121
  export PATH=$folder/emscripten/bin:$PATH
}

# Takes a project's folder, the build folder, and arguments for CMake.
configure_web() {
  cmake -S "$1" -B "$2" -G Ninja --toolchain "$root/packaging/cross/web.cmake" --log-level=WARNING \
    "${@:3}" </dev/null >&2
}

build_web() {
  prepare_web "$@"
  "$root/packaging/cross/libraries.sh" web
  configure_web "$root" "$root/build-web" -DZUI_BUILD_TESTS=ON
  ninja -C "$root/build-web" -j "$jobs" zui-gallery zui-hello zui-trace </dev/null >&2
  say "the site is in $root/build-web/site; to try it: python3 -m http.server -d build-web/site"
}

check_web() {
  local version=1.64.1 limit=3000000 size
  local playwright=${XDG_CACHE_HOME:-$HOME/.cache}/zui-playwright-$version
  build_web chromium=chromium
  size=$(cat build-web/site/zui-gallery.{wasm,js} | gzip | wc -c)
  say "the gallery's module and script are $size bytes with gzip"
  ((size < limit)) || { say "that is over the limit of $limit" && false; }

  ninja -C build-web -j "$jobs" web-tests
  ctest --test-dir build-web --output-on-failure --no-tests=error
  # ZUI as a subproject, unoptimised and with Emscripten's assertions.
  configure_web tests/web/host build-web/host -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  ninja -C build-web/host -j "$jobs" my-tool

  [[ -d $playwright/node_modules/playwright-core ]] ||
    npm install --prefix "$playwright" --ignore-scripts --no-audit --no-fund "playwright-core@$version"
  NODE_PATH=$playwright/node_modules ZUI_CHROMIUM=${ZUI_CHROMIUM:-$(command -v chromium)} \
    ZUI_SITES=$root/build-web ZUI_PICTURES=$work \
    node --test --test-concurrency=1 --test-reporter=spec tests/web/browser/*_test.js
  say "the screenshots are in $work"
}
