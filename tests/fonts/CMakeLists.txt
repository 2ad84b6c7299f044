find_package(ICU REQUIRED COMPONENTS uc)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(HarfBuzz REQUIRED IMPORTED_TARGET harfbuzz)

zui_test(fonts
  SOURCES ../support/allocations.cpp engine_test.cpp formats_test.cpp layout_test.cpp support.cpp
    tables_test.cpp unicode_test.cpp
  LINK zui::fonts ICU::uc PkgConfig::HarfBuzz Threads::Threads
  INCLUDE fonts/src)
target_compile_definitions(test-fonts PRIVATE ZUI_FONT_REGULAR="${ZUI_FONT_REGULAR}")
