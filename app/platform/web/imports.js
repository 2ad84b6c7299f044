// The functions that page.hpp declares. `zuiPage` is made in page.js.

addToLibrary({
  zui_page_open__deps: ['$GL', '$FS', '$UTF8ToString', '$stringToNewUTF8', 'malloc', 'free'],
  zui_page_open: () => {
    GL.makeContextCurrent(GL.registerContext(zuiPage.gl, { majorVersion: 2 }));
    // GL_RENDERER would be "WebKit WebGL", which hides whether the device draws in software.
    const debug = zuiPage.gl.getExtension('WEBGL_debug_renderer_info');
    const device = debug && zuiPage.gl.getParameter(debug.UNMASKED_RENDERER_WEBGL);
    if (device) GL.stringCache[zuiPage.gl.RENDERER] = stringToNewUTF8(device);
    zuiPage.open();
  },
  zui_page_run: (loop) => zuiPage.run(),
  zui_page_wake: () => zuiPage.wake(),
  zui_page_set_title: (text, size) => zuiPage.setTitle(zuiPage.readText(text, size)),
  zui_page_set_cursor__deps: ['$UTF8ToString'],
  zui_page_set_cursor: (name) => {
    zuiPage.canvas.style.cursor = UTF8ToString(name);
  },
  zui_page_set_endless_drag: (endless) => zuiPage.setEndlessDrag(Boolean(endless)),
  zui_page_set_typing: (typing, secret, x, y, height) => {
    zuiPage.typing = typing ? { secret, x, y, height } : null;
  },
  zui_page_set_clipboard: (text, size) => zuiPage.setClipboard(zuiPage.readText(text, size)),
  zui_page_paste: () => { zuiPage.paste(); },
  zui_page_fetch_font: (character, emoji) => zuiPage.fetchFont(character, Boolean(emoji)),
});
