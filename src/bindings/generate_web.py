"""Writes the raw layer of the npm package, and what its modules export, from the C headers."""

import json
import os.path
import re
import sys
from pathlib import Path

from headers import FOLDER, Enum, Function, Header, Struct, Type, UnbindableError, read_header, read_headers

GLUE = Path(__file__).resolve().parent / "web" / "glue"
BANNER = "// Written by src/bindings/generate_web.py from the C headers. Do not edit."

# These are about files, which a page lacks.
LEFT_OUT = {"trace.h", "watch.h"}
ONLY_WITH_STUDIO = {"studio.h", "workbench.h"}
ONLY_WITH_TOOLS = {"navigation.h", "pack.h"} | ONLY_WITH_STUDIO
OF_THE_C_LIBRARY = {"malloc": "size: number", "realloc": "block: number, size: number", "free": "block: number"}

# How a field is read and written: see Heap in the package.
KINDS = {
    "float": "f32",
    "double": "f64",
    "size_t": "u32",
    "int32_t": "i32",
    "uint32_t": "u32",
    "uint64_t": "u64",
}
SIZES = {"f64": 8, "u64": 8, "vec3": 12}
TYPES = {"u64": "bigint", "text": "string", "vec3": "[number, number, number]", "void": "void"}
LETTERS = {"f32": "f", "f64": "d", "u64": "j", "void": "v"}


def enum_lines(enum: Enum) -> list[str]:
    """Its constants, and unless they are flags the word for each."""
    lines = [f"export const {each.name} = {each.value};" for each in enum.constants]
    if not enum.name:
        return lines
    shared = os.path.commonprefix([each.name for each in enum.constants])
    start = shared.rindex("_") + 1
    words = {each.value: each.name[start:].removeprefix("ERROR_").lower() for each in enum.constants}
    union = " | ".join(json.dumps(word) for word in words.values())
    return [*lines, f"/** @type {{Record<number, {union}>}} */", f"export const {enum.name} = {json.dumps(words)};"]


class RawWriter:
    def __init__(self, headers: list[Header]) -> None:
        self.kinds = KINDS | {"void": "void"}
        for header in headers:
            self.kinds |= {name: KINDS[base] for name, base in header.aliases.items()}
            self.kinds |= {enum.name: KINDS[enum.base] for enum in header.enums}
        self.structs = {struct.name: struct for header in headers for struct in header.structs}

    def kind(self, type: Type) -> str:
        if (type.base, type.pointers, type.length) == ("float", 0, 3):
            return "vec3"
        if type.pointers and not type.length:
            return "text" if (type.base, type.pointers) == ("char", 1) else "u32"
        if type.length or type.base not in self.kinds.keys() | self.structs.keys():
            raise UnbindableError(f"JavaScript has no form for {type}")
        return self.kinds.get(type.base, "struct")

    def passed(self, type: Type) -> str:
        kind = self.kind(type)
        if kind == "struct":
            raise UnbindableError(f"JavaScript cannot pass a whole {type.base}")
        return "u32" if kind in ("text", "vec3") else kind

    def lay_out(self, struct: Struct) -> tuple[dict[str, int], int, int]:
        """Gives the offsets, the size and the alignment."""
        offsets, end, widest = {}, 0, 4
        for field in struct.fields:
            size = SIZES.get(self.kind(field.type), 4)
            alignment = 8 if size == 8 else 4
            if self.kind(field.type) == "struct":
                _, size, alignment = self.lay_out(self.structs[field.type.base])
            offsets[field.name] = end + -end % alignment
            end, widest = offsets[field.name] + size, max(widest, alignment)
        return offsets, end + -end % widest, widest

    def struct_lines(self, struct: Struct) -> list[str]:
        offsets, size, _ = self.lay_out(struct)
        kinds = {field.name: self.kind(field.type) for field in struct.fields}
        fields = ", ".join(f"{name}: {TYPES.get(kind, 'number')}" for name, kind in kinds.items())
        return [
            f'/** @type {{import("./heap.js").Struct<{{{fields}}}>}} */',
            f"export const {struct.name} = {json.dumps({'size': size, 'at': offsets, 'kinds': kinds})};",
        ]

    def signature(self, function: Function) -> str:
        parameters = [f"{each.name}: {TYPES.get(self.passed(each.type), 'number')}" for each in function.parameters]
        return f"({', '.join(parameters)}) => {TYPES.get(self.passed(function.returns), 'number')}"

    def callback_lines(self, function: Function) -> list[str]:
        types = [function.returns, *(each.type for each in function.parameters)]
        letters = "".join(LETTERS.get(self.passed(each), "i") for each in types)
        return [
            f'/** @type {{import("./heap.js").Callback<{self.signature(function)}>}} */',
            f'export const {function.name} = {{"signature": "{letters}"}};',
        ]

    def module_text(self, headers: list[Header]) -> str:
        lines, api = [BANNER], []
        for header in headers:
            lines += [line for enum in header.enums for line in enum_lines(enum)]
            lines += [line for struct in header.structs for line in self.struct_lines(struct)]
            lines += [line for callback in header.callbacks for line in self.callback_lines(callback)]
            api += [f" * {function.name}: {self.signature(function)}," for function in header.functions]
        api += [f" * {name}: ({parameters}) => number," for name, parameters in OF_THE_C_LIBRARY.items()]
        return "\n".join([*lines, "/** @typedef {{", *api, " * }} Api */", ""])

    def assertions(self, headers: list[Header]) -> str:
        """C that compiles only if the compiler lays the structs out as this file does."""
        lines = [BANNER, *(f'#include "{path}"' for path in paths_of(headers))]
        for struct in (struct for header in headers for struct in header.structs):
            offsets, size, _ = self.lay_out(struct)
            facts = [f"offsetof({struct.name}, {name}) == {at}" for name, at in offsets.items()]
            lines += [f'_Static_assert({fact}, "");' for fact in [f"sizeof({struct.name}) == {size}", *facts]]
        return "\n".join([*lines, ""])


def paths_of(headers: list[Header]) -> list[Path]:
    return [(GLUE if (GLUE / header.name).exists() else FOLDER) / header.name for header in headers]


def exports(headers: list[Header]) -> str:
    names = [function.name for header in headers for function in header.functions]
    names = [name for name in names if not re.fullmatch(r"deem_world_\w+_file", name)]
    return "".join(f"_{name}\n" for name in [*names, *OF_THE_C_LIBRARY])


def generate() -> dict[str, str]:
    """Gives the text of each file by its name."""
    public = [header for header in read_headers() if header.name not in LEFT_OUT]
    glue = [read_header(path.name, path.read_text(encoding="utf-8")) for path in sorted(GLUE.glob("*.h"))]
    runtime = [header for header in public if header.name not in ONLY_WITH_TOOLS]
    runtime += [header for header in glue if header.name == "runtime.h"]
    writer = RawWriter(public + glue)
    return {
        "raw.js": writer.module_text(public + glue),
        "layouts.c": writer.assertions(public + glue),
        "deem.exports": exports([header for header in public + glue if header.name not in ONLY_WITH_STUDIO]),
        "deem-studio.exports": exports(public + glue),
        "deem-runtime.exports": exports(runtime),
    }


def main() -> None:
    try:
        files = generate()
    except UnbindableError as error:
        sys.exit(f"generate_web.py: {error}")
    for name, text in files.items():
        path = Path(sys.argv[1]) / name
        # What is left alone is not linked again.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_bytes(text.encode())


if __name__ == "__main__":
    main()
