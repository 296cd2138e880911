#!/usr/bin/env python3
"""Writes the library as one header and one source file: bundle.py VERSION FOLDER.

A name that several files declare for themselves gets the name of its file before it. Functions that
are not public become static, so that the compiler drops those that a build does not use.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from declarations import declarations_of, tokens_of

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
PUBLIC = SOURCE / "include"
LAYERS = ("base", "document", "model", "state", "loader", "utility", "planner", "world", "host")
INCLUDE = re.compile(r'^# *include (?:"([^"]+)"|<(deem/[^>]+)>).*\n', re.MULTILINE)
FEATURE_MACRO = re.compile(r"^#define _[A-Z_]*(SOURCE|BITS)\b.*\n", re.MULTILINE)
# It must come before the pragmas of the preamble, which reset what it asks about.
STRICT_FLOATS = SOURCE / "base/strict_floats.h"
CONDITIONS = {"files_posix.c": "!defined(_WIN32)", "files_win32.c": "defined(_WIN32)"}


def included_path(match: re.Match[str]) -> Path:
    return SOURCE / match[1] if match[1] else PUBLIC / match[2]


def is_pasted_anew(path: Path) -> bool:
    """The vector code is compiled for each instruction set, and <windows.h> must come late."""
    return path.name.startswith("wide") or path.name == "threads_system.h"


def pasted(path: Path, seen: set[Path], pastes_all: bool = False) -> str:
    def replace(match: re.Match[str]) -> str:
        header = included_path(match)
        if not pastes_all and not is_pasted_anew(header):
            return match[0]
        return "" if header in seen else pasted(header, seen, pastes_all)

    seen.add(path)
    return INCLUDE.sub(replace, path.read_text(encoding="utf-8"))


class File:
    def __init__(self, path: Path) -> None:
        text = FEATURE_MACRO.sub("", pasted(path, set()))
        self.path = path
        self.is_header = path.suffix == ".h"
        self.includes = [file_at(included_path(m)) for m in INCLUDE.finditer(text) if m[1]]
        self.tokens = tokens_of(INCLUDE.sub("", text))
        self.words = {token.text for token in self.tokens}
        self.declared = declarations_of(self.tokens)
        self.names = self.declared.types | self.declared.statics
        self.names |= self.declared.macros if self.is_header else set()
        self.prefixes: dict[str, str] = {}  # of those names that need one
        # Each header once, after those that it includes, and this file last.
        self.scope: list[File] = [*dict.fromkeys(f for i in self.includes for f in i.scope), self]

    def prefix_for(self, name: str) -> str:
        prefix = re.sub(r"\W", "_", self.path.relative_to(SOURCE).as_posix().removesuffix(".c"))
        return f"{prefix.upper() if name.isupper() else prefix}_"

    def pasted_starts(self) -> set[str]:
        """Such as the `read_` of `read_##name`."""
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        return {a.text for a, b in pairs if b.text == "##" and a.text.endswith("_")}


@cache
def file_at(path: Path) -> File:
    return File(path)


def needed_sources(public: set[str]) -> list[File]:
    """Those that the public functions lead to, which leaves out what only the tools use."""
    paths = [path for layer in LAYERS for path in sorted((SOURCE / layer).rglob("*.c"))]
    files = [file_at(path) for path in paths]
    needed: set[File] = set()
    words = public | {"KERNELS"}  # the macro by which each set of kernels is defined
    starts: tuple[str, ...] = ()

    def is_used(file: File) -> bool:
        return any(name in words or name.startswith(starts) for name in file.declared.defined)

    while found := [file for file in files if file not in needed and is_used(file)]:
        needed.update(found)
        words.update(word for file in found for f in file.scope for word in used_words(f))
        starts += tuple(start for file in found for start in file.pasted_starts())
    return [file for file in files if file in needed]


@cache
def used_words(file: File) -> set[str]:
    """A header's prototype is no use of a function."""
    unused = {name for name, _ in file.declared.functions} if file.is_header else set()
    counts = [token.text for token in file.tokens if token.text in unused]
    return file.words - {name for name in unused if counts.count(name) == 1}


def owners_by_name(files: list[File]) -> dict[str, list[list[File]]]:
    """For each name, the things that it stands for, each as the files that declare it."""
    owners: dict[str, list[list[File]]] = defaultdict(list)
    together = {file: {f for o in files if file in o.scope for f in o.scope} for file in files}
    for file in files:
        for name in sorted(file.names):
            same = [group for group in owners[name] if together[file] & set(group)]
            owners[name] = [group for group in owners[name] if group not in same]
            owners[name].append([*(f for group in same for f in group), file])
    return owners


def choose_prefixes(files: list[File]) -> None:
    for name, groups in owners_by_name(files).items():
        groups.sort(key=lambda group: not group[0].is_header)
        is_macro = any(name in group[0].declared.macros for group in groups)
        for index, group in enumerate(groups):
            first = group[0]
            # Any system's headers may declare a single word, and a macro reaches every later file.
            is_common = name.isalpha() and name.islower()
            reaches_others = is_macro and any(
                name in file.words and not set(group) & set(file.scope) for file in files
            )
            if index or is_common or (reaches_others and name in first.declared.macros):
                for file in group:
                    file.prefixes[name] = first.prefix_for(name)
    for file in files:
        for start in file.pasted_starts():
            alike = {name for name in file.names if name.startswith(start)}
            if not file.is_header and not start.isupper() and not start.startswith("deem_"):
                alike |= {w for w in file.words if w.startswith(start) and not is_seen(file, w)}
                file.prefixes.update({name: file.prefix_for(start) for name in alike})


def is_seen(file: File, name: str) -> bool:
    return any(name in f.words for f in file.scope if f is not file)


def written(file: File, private: set[str]) -> str:
    prefixes = {name: prefix for f in file.scope for name, prefix in f.prefixes.items()}
    heads = {id(token) for name, token in file.declared.functions if name in private}
    text = "".join(
        token.lead
        + ("DEEM_PRIVATE " if id(token) in heads else "")
        + ("" if token.is_member else prefixes.get(token.text, ""))
        + token.text
        for token in file.tokens
    )
    if "#pragma GCC target" in text:
        text = f"DEEM_PUSH_TARGET\n{text}DEEM_POP_TARGET\n"
    if not file.is_header:
        text += "".join(f"#undef {name}\n" for name in sorted(file.declared.macros))
    if file.path.name in CONDITIONS:
        text = f"#if {CONDITIONS[file.path.name]}\n{text}#endif\n"
    return f"\n/* ---- {file.path.relative_to(SOURCE).as_posix()} ---- */\n\n{text}"


def source_text(header: str) -> Iterable[str]:
    public = set(re.findall(r"DEEM_API [^;(]*\b(deem_\w+)\(", header))
    sources = needed_sources(public)
    sources.sort(key=lambda file: any("<windows.h>" in word for word in file.words))
    headers = list(dict.fromkeys(f for file in sources for f in file.scope if f.is_header))
    headers.remove(file_at(STRICT_FLOATS))
    choose_prefixes(headers + sources)
    private = {name for file in sources for name in file.declared.defined} - public
    return (written(file, private) for file in headers + sources)


def main(version: str, folder: Path) -> None:
    licence = (SOURCE.parent / "LICENSE").read_text(encoding="utf-8")
    title = f"/* deem {version}, written by `./dev bundle`.\n\n{licence}*/\n\n"
    header = pasted(PUBLIC / "deem/deem.h", set(), pastes_all=True)
    cpp_header = (PUBLIC / "deem/deem.hpp").read_text(encoding="utf-8")
    preamble = (HERE / "preamble.c.in").read_text(encoding="utf-8").replace("@VERSION@", version)
    preamble = preamble.replace("@STRICT_FLOATS@\n", pasted(STRICT_FLOATS, set()))
    texts = {
        "deem.h": title + header,
        "deem.c": title + preamble + "".join(source_text(header)),
        "deem.hpp": title + cpp_header.replace("#include <deem/deem.h>", '#include "deem.h"'),
        "CMakeLists.txt": (HERE / "CMakeLists.txt").read_text(encoding="utf-8"),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        path = folder / name
        if not path.exists() or path.read_bytes() != text.encode():
            path.write_bytes(text.encode())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
