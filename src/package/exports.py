#!/usr/bin/env python3
"""Lists what a library exports, as a module-definition file: exports.py LIBRARY [OUTPUT DEPFILE]."""

import re
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "include" / "deem"
OTHER_LIBRARIES = {"navigation.h": "deem-navigation", "studio.h": "deem-studio"}


def main() -> None:
    library, *files = sys.argv[1:]
    headers = [path for path in sorted(FOLDER.glob("*.h")) if OTHER_LIBRARIES.get(path.name, "deem") == library]
    if not headers:
        sys.exit(f"exports.py: there is no library `{library}`")
    code = "".join(header.read_text(encoding="utf-8") for header in headers)
    text = "\n".join(["EXPORTS", *re.findall(r"^DEEM_API [^(;]*?(\w+)\(", code, re.MULTILINE), ""])
    if not files:
        sys.stdout.write(text)
        return
    output, depfile = map(Path, files)
    output.write_text(text, encoding="utf-8")
    # A folder changes when a file is added to it.
    names = [path.as_posix().replace(" ", "\\ ") for path in [output, FOLDER, *headers]]
    depfile.write_text(f"{names[0]}: {' '.join(names[1:])}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
