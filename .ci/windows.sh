# ./dev build windows, and the release stage that tests it. ./dev reads this file, and lends it its
# functions and lists.
mingw=x86_64-w64-mingw32
# libstdc++ and what it loads. The other libraries are linked in.
mingw_libraries=(libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll)

prepare_windows() {
  install_packages "${editor_packages[@]}" "${cross_packages[@]}" \
    "g++-mingw-w64-x86-64-posix=$mingw-g++-posix"
}

build_windows() {
  local build=$root/build-windows werror=OFF library
  [[ $preset != ci ]] || werror=ON
  prepare_windows
  "$root/packaging/cross/libraries.sh" windows
  cmake -S "$root" -B "$build" -G Ninja --toolchain "$root/packaging/cross/windows.cmake" \
    --log-level=WARNING "-DZUI_WERROR=$werror" -DCMAKE_{EXE,SHARED}_LINKER_FLAGS=-s </dev/null >&2
  compile_matching '^(bin/|zui-installed$)'
  for library in "${mingw_libraries[@]}"; do
    "$mingw-strip" -o "$build/bin/$library" "$("$mingw-g++-posix" "-print-file-name=$library")"
  done
  write_windows_notices >"$build/bin/NOTICES.txt"
  zip_windows_tools
}

# ZUI's own, then Debian's account of each library, then the licences that those only name.
write_windows_notices() {
  local file
  cat "$build/NOTICES.txt"
  for file in "${XDG_CACHE_HOME:-$HOME/.cache}"/zui-libraries/windows/prefix/share/licences/*.txt \
    /usr/share/doc/{gcc-mingw-w64-base,mingw-w64-common}/copyright \
    /usr/share/common-licenses/{Apache-2.0,GPL-3}; do
    [[ $file != */Catch2.txt ]] || continue
    printf '\n\n======== %s ========\n\n' "$(basename "${file%/copyright}" .txt)"
    cat "$file"
  done
}

# The tools are the programs that an install has.
zip_windows_tools() {
  local staging=$build/staging
  rm -rf "$staging" "$build/zui-tools.zip"
  cmake --install "$build" --prefix "$staging" >/dev/null
  mv "$staging/bin" "$staging/zui-tools"
  cp "$build"/bin/{*.dll,NOTICES.txt} "$staging/zui-tools"
  (cd "$staging" && cmake -E tar cf "$build/zui-tools.zip" --format=zip zui-tools)
  rm -rf "$staging"
  say "the programs are in $build/bin, and the tools alone in $build/zui-tools.zip"
}

check_windows() {
  local build=$root/build-windows bytes program
  install_packages "${test_run_packages[@]}" wine=wine wine64=wineserver \
    'libgl1-mesa-dri=@*mesa*' 'libgl1=<GL/gl.h>' 'libglx-mesa0=@*mesa*'
  build_windows
  bytes=$(cat "$build"/bin/{zui-hello.exe,*.dll} | wc -c)
  say "zui-hello.exe and its DLLs take $bytes bytes"
  ((bytes < 15000000)) || { say "that is not under 15 MB" && false; }

  # Each tool of the zip draws, with no DLLs but the zip's own.
  (cd "$work" && cmake -E tar xf "$build/zui-tools.zip")
  for program in "$work"/zui-tools/*.exe; do
    tests/windows/under_wine.sh "$work" env -u WINEPATH wine "$program" --headless --no-config \
      --screenshot "$work/${program##*/}.png"
  done
  compile
  tests/windows/under_wine.sh "$work" ctest --test-dir "$build" --output-on-failure --no-tests=error
}
