"""Writes the raw layer of the C# binding from the public headers. Run it after changing one."""

import html
import os.path
import re
import sys
import textwrap
from pathlib import Path

from headers import Enum, Function, Header, Struct, Type, UnbindableError, read_headers

FOLDER = Path(__file__).resolve().parent / "csharp" / "Runtime" / "Generated"
BANNER = "// Written by src/bindings/generate.py from the C headers. Do not edit."
WIDTH = 100

SCALARS = {
    "void": "void",
    "char": "byte",
    "float": "float",
    "double": "double",
    "size_t": "UIntPtr",
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
}
KEYWORDS = {"base", "checked", "event", "fixed", "in", "is", "lock", "object", "out", "params", "ref", "string"}
RENAMED = {"deem_type": "DataType", "deem_drop": "DropReason"}
LIBRARIES = {"navigation.h": "Library.Navigation", "studio.h": "Library.Studio"}


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def identifier(name: str) -> str:
    return "@" + name if name in KEYWORDS else name


def prefix_of(enum: Enum) -> str:
    if not enum.name:
        return "_".join(enum.constants[0].name.split("_")[:2]) + "_"
    shared = os.path.commonprefix([constant.name for constant in enum.constants])
    return shared[: shared.rindex("_") + 1]


def name_of(enum: Enum) -> str:
    name = enum.name or prefix_of(enum).lower() + "flags"
    return RENAMED.get(name, pascal(name.removeprefix("deem_")))


def indented(lines: list[str]) -> list[str]:
    return ["    " + line if line else "" for line in lines]


def block(head: str, lines: list[str]) -> list[str]:
    return [head, "{", *indented(lines), "}"]


def spaced(groups: list[list[str]]) -> list[str]:
    return [line for group in groups for line in ["", *group]][1:]


def summary(comment: str, c_name: str) -> list[str]:
    text = re.sub(r"`([^`]*)`", r"<c>\1</c>", html.escape(f"`{c_name}`: {comment}".rstrip(": "), quote=False))
    return ["/// " + line for line in textwrap.wrap(f"<summary>{text}</summary>", WIDTH - 12)]


def enum_lines(enum: Enum) -> list[str]:
    members = [] if enum.name else [["/// <summary>No flag.</summary>", "None = 0,"]]
    for constant in enum.constants:
        name = pascal(constant.name.removeprefix(prefix_of(enum)).removeprefix("ERROR_") or "error")
        members.append([*summary(constant.comment, constant.name), f"{name} = {constant.value},"])
    head = summary(enum.comment, enum.name or prefix_of(enum) + "*") + ([] if enum.name else ["[Flags]"])
    return head + block(f"public enum {name_of(enum)} : {SCALARS[enum.base]}", spaced(members))


class RawWriter:
    def __init__(self, headers: list[Header]) -> None:
        self.values = dict(SCALARS)
        self.opaque: set[str] = set()
        for header in headers:
            self.values |= {name: SCALARS[base] for name, base in header.aliases.items()}
            self.values |= {enum.name: name_of(enum) for enum in header.enums}
            self.values |= {struct.name: struct.name for struct in header.structs}
            self.opaque |= {*header.handles, *(callback.name for callback in header.callbacks)}

    def spell(self, type: Type, is_parameter: bool = False) -> str:
        if (type.base, type.pointers, type.length) == ("float", 0, 3):
            return "Vec3*" if is_parameter else "Vec3"
        if type.base in self.opaque and type.pointers and not type.length:
            return "IntPtr" + "*" * (type.pointers - 1)
        if type.base not in self.values or type.length:
            raise UnbindableError(f"C# has no form for {type}")
        return self.values[type.base] + "*" * type.pointers

    def signature(self, lead: str, function: Function, depth: int) -> list[str]:
        head = f"{lead} {self.spell(function.returns)} {function.name}("
        parameters = [f"{self.spell(each.type, True)} {identifier(each.name)}" for each in function.parameters]
        tail = ", ".join(parameters) + ");"
        return [head + tail] if 4 * depth + len(head + tail) <= WIDTH else [head, "    " + tail]

    def struct_lines(self, struct: Struct) -> list[str]:
        fields = [f"public {self.spell(each.type)} {identifier(each.name)};" for each in struct.fields]
        return ["[StructLayout(LayoutKind.Sequential)]", *block(f"unsafe struct {struct.name}", fields)]

    def header_lines(self, header: Header) -> list[list[str]]:
        library = LIBRARIES.get(header.name, "Library.Core")
        imported = f"[DllImport({library}, CallingConvention = CallingConvention.Cdecl)]"
        functions = [[imported, *self.signature("public static extern", each, 2)] for each in header.functions]
        called = "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
        return [
            *(self.struct_lines(struct) for struct in header.structs),
            *([called, *self.signature("unsafe delegate", each, 1)] for each in header.callbacks),
            *([block("static unsafe partial class Api", spaced(functions))] if functions else []),
        ]


def file_text(header: Header, writer: RawWriter) -> str:
    groups = [[BANNER, "using System;", "using System.Runtime.InteropServices;"]]
    if header.enums:
        groups.append(block("namespace Deem", spaced([enum_lines(enum) for enum in header.enums])))
    groups.append(block("namespace Deem.Native", spaced(writer.header_lines(header))))
    return "\n".join(spaced(groups)) + "\n"


def generate() -> dict[str, str]:
    """Gives the text of each file by its name."""
    headers = read_headers()
    writer = RawWriter(headers)
    return {
        pascal(header.name.removesuffix(".h")) + ".g.cs": file_text(header, writer)
        for header in headers
        if header.functions
    }


def main() -> None:
    try:
        files = generate()
    except UnbindableError as error:
        sys.exit(f"generate.py: {error}")
    for path in FOLDER.glob("*.cs"):
        path.unlink()
    for name, text in files.items():
        (FOLDER / name).write_bytes(text.encode())


if __name__ == "__main__":
    main()
