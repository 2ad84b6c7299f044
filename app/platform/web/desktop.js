// The function that desktop.cpp declares.

addToLibrary({
  zui_page_watch_color_scheme: () => {
    const query = matchMedia('(prefers-color-scheme: dark)');
    zuiPage.on(query, 'change', () => _zui_color_scheme(query.matches));
    _zui_color_scheme(query.matches);
  },
});
