"""The public headers keep their conventions, and the generated bindings follow them."""

import re
import unittest

import generate
from headers import FOLDER, Struct, Type, UnbindableError, read_header, read_headers

HEADERS = read_headers()
FUNCTIONS = [function for header in HEADERS for function in header.functions]
STRUCTS = [struct for header in HEADERS for struct in header.structs]

# Items of arrays never change. What a callback is given is the library's, which may lengthen it.
UNSIZED = {"deem_value", "deem_source", "deem_call", "deem_batch", "deem_move", "deem_span"}


def width_of(type: Type) -> int:
    """On a machine with pointers of 64 bits."""
    wide = {"double", "size_t", "int64_t", "uint64_t"}
    wide |= {name for header in HEADERS for name, base in header.aliases.items() if base in wide}
    return 8 if type.pointers or type.base in wide else 4


def padding_at_the_end(struct: Struct) -> int:
    end = 0
    for each in struct.fields:
        width = width_of(each.type)
        end += -end % width + width * max(each.type.length, 1)
    return -end % max(width_of(each.type) for each in struct.fields)


class Conventions(unittest.TestCase):
    def test_every_exported_function_is_read(self) -> None:
        text = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.h"))
        self.assertEqual(len(FUNCTIONS), len(re.findall(r"^DEEM_API\b", text, flags=re.M)))

    def test_every_function_and_struct_has_a_comment(self) -> None:
        self.assertEqual([each.name for each in FUNCTIONS if not each.comment], [])
        self.assertEqual([each.name for each in STRUCTS if not each.comment], [])

    def test_structs_begin_with_their_size(self) -> None:
        self.assertEqual({struct.name for struct in STRUCTS if struct.fields[0].name != "size"}, UNSIZED)

    def test_no_struct_that_the_game_fills_ends_in_padding(self) -> None:
        """A later field would lie within the old size, and be read from whatever was there."""
        filled = [struct for struct in STRUCTS if struct.name.endswith("_desc")]
        self.assertEqual([struct.name for struct in filled if padding_at_the_end(struct)], [])

    def test_the_csharp_layer_is_current(self) -> None:
        committed = {path.name: path.read_text(encoding="utf-8") for path in generate.FOLDER.glob("*.cs")}
        self.assertTrue(committed == generate.generate(), "run: python3 -B src/bindings/generate.py")


class Reading(unittest.TestCase):
    def test_a_comment_belongs_only_to_the_declaration_right_below_it(self) -> None:
        text = (
            "/* One; {\n * two. */\nDEEM_API void a(void);\nDEEM_API void b(void);\n/* Loose. */\n\nDEEM_API int c();"
        )
        self.assertEqual([each.comment for each in read_header("x.h", text).functions], ["One; { two.", "", ""])

    def test_padding_is_found(self) -> None:
        (struct,) = read_header("x.h", "typedef struct s { uint32_t size; void *p; float v[3]; } s;").structs
        self.assertEqual(padding_at_the_end(struct), 4)

    def test_what_cannot_be_bound_is_refused(self) -> None:
        for text in [
            "typedef struct s { uint32_t bits : 3; } s;",
            "typedef union u { float f; } u;",
            "DEEM_API void f(const char *format, ...);",
            "enum { A, B };",
            "extern int32_t count;",
        ]:
            with self.subTest(text), self.assertRaisesRegex(UnbindableError, "x.h: cannot bind"):
                read_header("x.h", text)
