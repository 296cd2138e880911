"""The check passes what old programs survive, and fails the rest."""
import tempfile
import unittest
from pathlib import Path

from tests.abi import record
from tests.install.outside import run

HEADER = """
#define DEEM_NONE 0
enum { DEEM_OK, DEEM_BUSY };
typedef struct deem_world deem_world;
typedef struct deem_value { int type; float number; } deem_value;
typedef int deem_log_fn(const char *text);
typedef int deem_plugin_fn(deem_world *);
typedef struct deem_desc { int size; int seed; int threads; float rate; deem_log_fn *log; } deem_desc;
"""
SOURCE = """
struct deem_world { int secret; };
int deem_create(const deem_desc *desc) { return 0; }
int deem_set(deem_world *world, const deem_value *value) { return 0; }
"""
GROWTH = {"*log;": "*log; double more;"}

ALLOWED = {
    "a new function": {"int deem_set": "void deem_more(void) {} int deem_set"},
    "a new struct": {"enum {": "struct deem_more { int size; }; enum {"},
    "a new constant": {"DEEM_BUSY": "DEEM_BUSY, DEEM_MORE"},
    "a sized struct that grows": GROWTH,
    "a private struct that changes": {"int secret": "double other, secret"},
    "a renamed parameter": {"*world": "*place"},
}
BREAKING = {
    "a function that is gone": {"int deem_set": "static int deem_set"},
    "a new parameter": {"*desc)": "*desc, int more)"},
    "another result": {"int deem_set": "float deem_set"},
    "a field put first": {"int seed": "int more[2]; int seed"},
    "a field that is gone": {"deem_log_fn *log;": ""},
    "swapped fields": {"int seed; int threads": "int threads; int seed"},
    "a struct without a size that grows": {"float number;": "float number; int more;"},
    "a changed field in a struct that grows": {**GROWTH, "float rate": "int rate"},
    "a changed callback in a struct that grows": {**GROWTH, "*text": "*text, int more"},
    "a changed entry point": {"(deem_world *)": "(void)"},
    "a shifted constant": {"DEEM_OK,": "DEEM_OK, DEEM_MORE,"},
    "a constant that is gone": {", DEEM_BUSY": ""},
    "a changed macro": {"DEEM_NONE 0": "DEEM_NONE 1"},
}


class Record(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="deem-")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        self.include = self.root / "include"
        self.include.mkdir()
        record.write(self.build({}), self.include, self.root)

    def build(self, edits: dict[str, str]) -> list[Path]:
        header, source = HEADER, SOURCE
        for old, new in edits.items():
            self.assertIn(old, header + source)
            header, source = header.replace(old, new), source.replace(old, new)
        (self.include / "sample.h").write_text(header)
        (self.root / "sample.c").write_text('#include "include/sample.h"' + source)
        run("cc", "-g", "-shared", "-fPIC", "sample.c", "-o", "libsample.so", cwd=self.root)
        return [self.root / "libsample.so"]

    def test_additions_pass(self) -> None:
        for name, edits in ALLOWED.items():
            with self.subTest(name):
                self.assertEqual(record.breaks(self.build(edits), self.include, self.root), [])

    def test_breaks_fail(self) -> None:
        for name, edits in BREAKING.items():
            with self.subTest(name):
                self.assertNotEqual(record.breaks(self.build(edits), self.include, self.root), [])

    def test_the_record_holds_no_path_and_nothing_private(self) -> None:
        text = (self.root / "libsample.abi").read_text()
        self.assertIn("threads", text)
        self.assertNotIn("secret", text)
        self.assertNotIn(self.root.name, text)
