// A page cannot read the system's fonts. Its site has some in fonts/, with an index of their
// characters, and each is fetched when one of those is first shown.

function zuiFontFetcher(page) {
  let index;
  const fetched = new Set();
  const shownAsEmoji = new Set();

  async function get(name) {
    const response = await fetch(locateFile(`fonts/${encodeURIComponent(name)}`));
    if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
    return response;
  }

  async function fetchFont(character, emoji) {
    index ??= get('index.json').then((response) => response.json());
    const able = (await index).filter(({ ranges }) =>
      ranges.some(([first, last]) => first <= character && character <= last));
    const font = able.find(({ color }) => color === emoji) ?? able[0];
    // While an emoji's font is on its way, the program asks for a plain one too.
    if (!font || shownAsEmoji.has(character)) return;
    if (emoji) shownAsEmoji.add(character);
    if (fetched.has(font)) return;
    fetched.add(font);
    const bytes = new Uint8Array(await (await get(font.file)).arrayBuffer());
    if (page.running) page.withBytes(bytes, _zui_add_font);
  }

  return (character, emoji) => {
    fetchFont(character, emoji).catch((error) => console.warn('A font cannot be loaded:', error));
  };
}
