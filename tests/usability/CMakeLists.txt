# The audit and the monkey, on the programs that we ship.
if(TARGET zui_editor_shell AND TARGET zui_gallery)
  zui_test(usability
    SOURCES editor_test.cpp gallery_test.cpp
    LINK zui_editor_shell zui_gallery zui_test_desktop)
  # Its files parse many of the same headers.
  set_target_properties(test-usability PROPERTIES UNITY_BUILD ON)
endif()
