"""copy_fonts.py FOLDER FONT...

Copies fallback fonts into FOLDER, with an index.json from which a page learns which one to fetch
for a character. Where several have it, the first is used.
"""

import json
import shutil
import struct
import sys
from collections.abc import Iterator
from pathlib import Path


def read_tables(font: bytes) -> dict[bytes, int]:
    """Where each table starts, in the first face if there are several."""
    start = struct.unpack_from(">I", font, 12)[0] if font.startswith(b"ttcf") else 0
    count = struct.unpack_from(">H", font, start + 4)[0]
    records = struct.iter_unpack(">4s4xI4x", font[start + 12:start + 12 + 16 * count])
    return {tag: offset for tag, offset in records}


def read_ranges(font: bytes, cmap: int) -> Iterator[tuple[int, int]]:
    """The first and last character of each segment of the widest Unicode subtable."""
    subtables: dict[int, int] = {}
    for n in range(struct.unpack_from(">H", font, cmap + 2)[0]):
        platform, encoding, offset = struct.unpack_from(">HHI", font, cmap + 4 + 8 * n)
        if platform == 0 or (platform, encoding) in ((3, 1), (3, 10)):
            subtables[struct.unpack_from(">H", font, cmap + offset)[0]] = cmap + offset
    if 12 in subtables:
        at = subtables[12]
        for n in range(struct.unpack_from(">I", font, at + 12)[0]):
            first, last = struct.unpack_from(">II", font, at + 16 + 12 * n)
            yield first, last
    else:
        at = subtables[4]
        count = struct.unpack_from(">H", font, at + 6)[0] // 2
        lasts = struct.unpack_from(f">{count}H", font, at + 14)
        firsts = struct.unpack_from(f">{count}H", font, at + 16 + 2 * count)
        # The last segment only ends the table.
        yield from zip(firsts[:-1], lasts[:-1])


def describe(path: Path) -> dict[str, object]:
    font = path.read_bytes()
    try:
        tables = read_tables(font)
        ranges: list[list[int]] = []
        for first, last in read_ranges(font, tables[b"cmap"]):
            if ranges and ranges[-1][1] + 1 == first:
                ranges[-1][1] = last
            else:
                ranges.append([first, last])
    except (KeyError, struct.error):
        sys.exit(f"{path} is not a TrueType or OpenType font with a Unicode character map")
    color = any(tag in tables for tag in (b"CBDT", b"COLR", b"sbix"))
    return {"file": path.name, "color": color, "ranges": ranges}


def main() -> None:
    folder, *fonts = map(Path, sys.argv[1:])
    index = [describe(font) for font in fonts]
    folder.mkdir(parents=True, exist_ok=True)
    for font in fonts:
        shutil.copyfile(font, folder / font.name)
    (folder / "index.json").write_text(json.dumps(index, separators=(",", ":")))


if __name__ == "__main__":
    main()
