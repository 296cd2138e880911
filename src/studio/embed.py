#!/usr/bin/env python3
"""Writes the files of the studio's page as C: embed.py FOLDER OUTPUT DEPFILE."""

import sys
from pathlib import Path

CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
BYTES_A_LINE = 32


def array(name: str, data: bytes) -> str:
    """Numbers and not a string, which some compilers cut short. A 0 follows the data."""
    lines = (data[at : at + BYTES_A_LINE] for at in range(0, len(data), BYTES_A_LINE))
    numbers = "".join("".join(f"{byte}," for byte in line) + "\n" for line in lines)
    return f"static const unsigned char {name}[] = {{\n{numbers}0}};\n"


def source(folder: Path, files: list[Path]) -> str:
    arrays = []
    rows = []
    for index, file in enumerate(files):
        name = f"file_{index}"
        path = file.relative_to(folder).as_posix()
        arrays.append(array(name, file.read_bytes()))
        rows.append(f'{{"/{path}", "{CONTENT_TYPES[file.suffix]}", {name}, sizeof {name} - 1}},\n')
    table = f"const PageFile deem_page_files[] = {{\n{''.join(rows)}{{0}}}};\n"
    return '#include "studio/page_files.h"\n' + "".join(arrays) + table


def main() -> None:
    folder, output, depfile = map(Path, sys.argv[1:])
    paths = sorted(
        path
        for path in folder.rglob("*")
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    files = [path for path in paths if path.suffix in CONTENT_TYPES]
    output.write_text(source(folder, files), encoding="utf-8")
    # A folder changes when a file is added to it.
    inputs = [folder, *(path for path in paths if path.is_dir()), *files]
    names = [path.as_posix().replace(" ", "\\ ") for path in [output, *inputs]]
    depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
