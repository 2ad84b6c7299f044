#pragma once

/// Marks what the shared library zui::render offers. Only Windows has to be told.
#ifndef _WIN32
#define ZUI_RENDER_API
#elif defined(ZUI_RENDER_EXPORTS)
#define ZUI_RENDER_API __declspec(dllexport)
#else
#define ZUI_RENDER_API __declspec(dllimport)
#endif
