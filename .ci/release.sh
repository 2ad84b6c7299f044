# The stages of ./dev check-release. ./dev reads this file, and lends it its functions and lists.
# To add a stage, name it here and write stage_NAME. It runs in the checkout's root, has an empty
# folder $work to itself, and fails with its first failing command.
release_stages=(package old fetch soak instructions wayland orca windows web macos libcxx asan fuzz tsan)

# Builds the .deb and unpacks it below $work, and uses it from there.
stage_package() {
  install_packages "${editor_packages[@]}" "${package_packages[@]}" \
    desktop-file-utils=desktop-file-validate
  configure_as_before
  compile zui-installed
  cpack --config "$build/CPackConfig.cmake" -B "$work"
  dpkg-deb --extract "$work"/zui_*.deb "$work/root"

  local prefix=$work/root/usr program
  desktop-file-validate "$prefix/share/applications/zui-editor.desktop"
  for program in "$prefix"/bin/*; do
    [[ $(ldd "$program") == *"libzui_render.so."*" => $prefix/"* ]] ||
      { say "$program does not load the packaged zui::render" && false; }
    "$program" --help >/dev/null
  done
  for program in zui-editor zui-gallery; do
    (cd "$work" && "$prefix/bin/$program" --headless --no-config --screenshot "$program.png")
  done
  check_project tests/release/outside "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_CXX_STANDARD=17
}

# Builds and runs the examples and the manual's samples of 0.1.0 against this version, installed.
stage_old() {
  install_packages "${editor_packages[@]}" "${test_build_packages[@]}" python3=python3 git=git
  configure_as_before
  compile zui-installed
  cmake --install "$build" --prefix "$work/prefix" >/dev/null
  git archive --prefix=tree/ f0e8e00 README.md cmake docs examples tests/docs | tar -x -C "$work"
  cp tests/release/old/CMakeLists.txt "$work/tree"
  check_project "$work/tree" "-DCMAKE_PREFIX_PATH=$work/prefix"
}

# Fetches the last commit into a host whose settings differ from ours, and builds it with Clang.
# It leaves out the optional libraries, which every other build has.
stage_fetch() {
  install_packages "${editor_packages[@]}" "${clang_packages[@]}" git=git
  git diff --quiet HEAD || say "changes that are not committed play no part in this stage"
  check_project tests/release/outside "-DGIT_URL=file://$root" "-DGIT_TAG=$(git rev-parse HEAD)" \
    -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_STANDARD=23 -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_CXX_VISIBILITY_PRESET=hidden -DZUI_WERROR=ON \
    -DZUI_WITH_{ATK,DBUS,DRACO,MESHOPT,WEBP}=OFF
}

stage_soak() {
  install_packages "${editor_packages[@]}" "${test_build_packages[@]}"
  configure_as_before ON
  compile test-scale
  ctest --test-dir "$build" -C Soak -L release --output-on-failure --no-tests=error
}

# Counts the instructions in a frame of each workload in the table, and leaves a new table in $work.
stage_instructions() {
  local table=tests/bench/instructions.txt frames=22 name before now grown=()
  install_for_benchmarks valgrind=valgrind
  configure_as_before ON
  compile zui-bench
  grep '^#' "$table" >"$work/instructions.txt"
  while read -r name before; do
    valgrind -q --tool=callgrind '--toggle-collect=*counted_step*' \
      "--callgrind-out-file=$work/$name.callgrind" \
      "$build/bin/zui-bench" --frames "$frames" "$name" </dev/null >/dev/null
    now=$(($(grep '^totals:' "$work/$name.callgrind" | cut -d' ' -f2) / frames))
    ((now > 0)) || { say "Callgrind counted nothing for $name" && false; }
    echo "$name $now" >>"$work/instructions.txt"
    say "$name: $now instructions a frame, against ${before:=0}"
    ((now * 10 <= before * 11)) || grown+=("$name")
  done < <(grep '^[a-z]' "$table")
  ((${#grown[@]} > 0)) || return 0
  say "these grew by over a tenth: ${grown[*]}"
  say "if that is intended, copy $work/instructions.txt over $table"
  false
}

stage_wayland() {
  install_packages "${editor_packages[@]}" "${test_build_packages[@]}" weston=weston \
    netpbm=pngtopnm xvfb=Xvfb xdotool=xdotool sway=sway wtype=wtype wl-clipboard=wl-paste \
    x11-xkb-utils=setxkbmap
  configure_as_before ON
  compile zui-editor desktop-probe native-probe
  tests/release/wayland.sh "$build"
  tests/release/sway.sh "$build"
  install_packages "${test_run_packages[@]}"
  ZUI_PROBE=$build/tests/bin/native-probe ZUI_GLFW=$build/glfw-wayland/lib \
    /usr/bin/python3 -B tests/native/ibus_wayland_test.py
}

stage_orca() {
  install_packages "${editor_packages[@]}" "${test_run_packages[@]}" orca=orca procps=pgrep
  configure_as_before
  compile zui-editor zui-gallery
  python3 -B tests/accessibility/orca_test.py "$build/bin"
}

stage_windows() {
  source .ci/windows.sh
  check_windows
}

stage_web() {
  source .ci/web.sh
  check_web
}

# The toolkit, compiled for macOS.
stage_macos() {
  configure_with_zig macos macos "-DZUI_COMPONENTS=testing;gizmo_ui"
  build=$work compile_matching '\.c(pp|xx)\.o$' -k 0
}

# All else, compiled for Windows with the same Clang and libc++.
stage_libcxx() {
  source .ci/windows.sh
  prepare_windows
  configure_with_zig windows-libcxx windows -DZUI_BUILD_TESTS=OFF
  build=$work compile_matching \
    '^(app|editor|examples|gizmo/viewport|os|render|testing/gpu|tools).*\.c(pp|xx)\.obj$' -k 0
}

stage_asan() { check_preset asan; }
stage_tsan() { check_preset tsan; }

# Runs each fuzzer from its corpus. What one finds is left in $work, to be added to that corpus.
stage_fuzz() {
  local corpus name
  prepare_preset asan
  for corpus in tests/fuzz/corpus/*; do
    name=${corpus##*/}
    cmake --build --preset asan -j "$jobs" --target "fuzz-$name"
    mkdir "$work/$name"
    "build-asan/tests/bin/fuzz-$name" "$work/$name" "$corpus" -dict=tests/fuzz/words.dict \
      "-max_total_time=${ZUI_FUZZ_SECONDS:-30}" -timeout=25 -verbosity=0 -print_final_stats=1 \
      "-artifact_prefix=$work/$name-"
  done
}

# Configures build/ with the warnings that it had, and with the tests as they were unless told.
configure_as_before() {
  local tests=OFF
  if cache_has "ZUI_WERROR:BOOL=ON"; then preset=ci; fi
  if cache_has "ZUI_BUILD_TESTS:BOOL=ON"; then tests=ON; fi
  configure "${1:-$tests}"
}

# Builds and tests the project in a folder. Further arguments are for CMake.
check_project() {
  local launcher=()
  if have ccache; then launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  cmake -S "$1" -B "$work/outside" -G Ninja "${launcher[@]}" "${@:2}"
  ninja -C "$work/outside" -j "$jobs" -k 0
  ctest --test-dir "$work/outside" --output-on-failure --no-tests=error
}

# Takes a toolchain file's name, the system whose libraries' headers it uses, and arguments for CMake.
configure_with_zig() {
  install_packages "${editor_packages[@]}" "${cross_packages[@]}"
  install_from_conda "${XDG_CACHE_HOME:-$HOME/.cache}/zui-zig" zig 0.15.2
  packaging/cross/libraries.sh "$2" --headers
  # Unoptimised, and without ccache, since Zig has a cache of its own.
  cmake -S . -B "$work" -G Ninja --toolchain "packaging/cross/$1.cmake" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=None -DZUI_WERROR=ON -DZUI_INSTALL=OFF -DZUI_CCACHE=OFF "${@:3}"
}

prepare_preset() {
  install_packages "${editor_packages[@]}" "${test_build_packages[@]}" "${test_run_packages[@]}" \
    "${clang_packages[@]}" libclang-rt-19-dev=clang++-19 llvm-19=llvm-symbolizer-19
  cmake --preset "$1" --log-level=WARNING
}

check_preset() {
  prepare_preset "$1"
  cmake --build --preset "$1" -j "$jobs"
  ctest --preset "$1"
}

# Runs these stages, or all of them. One that fails does not stop the rest.
check_release() {
  local stage status work failed=()
  (($# > 0)) || set -- "${release_stages[@]}"
  for stage; do
    declare -F "stage_$stage" >/dev/null ||
      wrong_usage "unknown stage '$stage'; the stages are: ${release_stages[*]}"
  done
  cd "$root"
  for stage; do
    say "checking $stage"
    work=$root/build-release/$stage
    rm -rf "$work"
    mkdir -p "$work"
    # Within a condition, such as before ||, Bash would ignore `set -e` throughout the stage.
    set +e
    (
      set -e
      "stage_$stage"
    )
    status=$?
    set -e
    ((status == 0)) || failed+=("$stage")
  done
  if ((${#failed[@]} > 0)); then
    say "failed: ${failed[*]}"
    exit 1
  fi
  say "passed: $*"
}
