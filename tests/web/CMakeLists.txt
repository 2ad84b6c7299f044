# The gestures need no browser. The tests that do are in browser/, and .ci/web.sh runs them.
zui_test(touch SOURCES touch_test.cpp ../../app/platform/web/touch.cpp LINK zui::testing INCLUDE app)
