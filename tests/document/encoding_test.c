/* One text, saved as different editors and systems save it. */
#include "base/utf8.h"
#include "document/reading.h"

typedef struct Saving {
    Encoding encoding;
    const char *start, *line_end, *end;
} Saving;

static const Saving savings[] = {
    {ENCODING_UTF8, "", "\n", ""},
    {ENCODING_UTF8, "", "\r\n", ""},
    {ENCODING_UTF8, "", "\r", ""},
    {ENCODING_UTF8, "", "\r\r\n", ""},
    {ENCODING_UTF8, "", " \t\n", "\n\n\t \n"},
    {ENCODING_UTF8, "", "\r\n", "\x1a"},
    {ENCODING_UTF8_BOM, "\ufeff", "\r\n", ""},
    {ENCODING_UTF8_BOM, "\ufeff\ufeff", "\n", ""},
    {ENCODING_UTF16_LITTLE, "\ufeff", "\r\n", ""},
    {ENCODING_UTF16_LITTLE, "", "\r\n", ""},
    {ENCODING_UTF16_BIG, "\ufeff", "\n", ""},
    {ENCODING_UTF16_BIG, "", "\n", ""},
};

static void write_unit(Writer *writer, uint32_t unit, Encoding encoding) {
    bool is_big = encoding == ENCODING_UTF16_BIG;
    const char bytes[] = {(char)(is_big ? unit >> 8 : unit), (char)(is_big ? unit : unit >> 8)};
    deem_write_bytes(writer, bytes, 2);
}

static void write_encoded(Writer *writer, const char *text, Encoding encoding) {
    if (encoding == ENCODING_UTF8 || encoding == ENCODING_UTF8_BOM) {
        deem_write(writer, text);
        return;
    }
    for (; *text; text += utf8_size(*text)) {
        uint32_t point = utf8_first(text);
        if (point > 0xffff) write_unit(writer, 0xd7c0 + (point >> 10), encoding);
        write_unit(writer, point > 0xffff ? 0xdc00 | (point & 0x3ff) : point, encoding);
    }
}

static void assert_saved_reads(const char *path, const char *const lines[3], Saving saving) {
    char bytes[400];
    Writer writer = deem_writer(bytes, sizeof bytes);
    write_encoded(&writer, saving.start, saving.encoding);
    for (int i = 0; i < 3; i++) {
        write_encoded(&writer, lines[i], saving.encoding);
        write_encoded(&writer, saving.line_end, saving.encoding);
    }
    write_encoded(&writer, saving.end, saving.encoding);
    Reading *reading = read_bytes(path, bytes, writer.length);
    assert_reads(reading, "{größe: {😀: 1|b: x}}");
    ck_assert_int_eq(reading->project.files.items[0].encoding, saving.encoding);
    Place place = root_of(reading)->mapping.items[0].value.mapping.items[1].key.place;
    ck_assert_uint_eq(place.line, 3);
    ck_assert_uint_eq(place.column, 3);
}

TEST_LOOP(every_way_of_saving_gives_one_tree_with_the_same_places, COUNT_OF(savings)) {
    assert_saved_reads("a.yaml", (const char *[]){"größe:", "  😀: 1", "  b: x"}, savings[_i]);
    assert_saved_reads("a.json",
                       (const char *[]){"{\"größe\": {", "  \"😀\": 1,", "  \"b\": \"x\"}}"},
                       savings[_i]);
}

TEST(windows_1252_is_read_with_a_warning) {
    Reading *reading = read_yaml("a: 1\ngr\xf6\xdf"
                                 "e: 5 \x80");
    assert_finds(reading, "2:3 encoding", "Windows-1252");
    ck_assert_uint_eq(diagnostics_errors(reading->diagnostics), 0);
    ck_assert_str_eq(outline_of(reading), "{a: 1|größe: 5 €}");
}

TEST(a_byte_pasted_into_utf8_spoils_nothing_else) {
    Reading *reading = read_yaml("größe: caf\xe9");
    assert_finds(reading, "1:11 encoding", "not UTF-8");
    ck_assert_str_eq(outline_of(reading), "{größe: café}");
}

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *bytes;
    size_t length;
    const char *place, *words;
} unreadable[] = {
    {BYTES("a: 1\nb: \0\0\0\0"), "2:4 syntax", "NUL"},
    {BYTES("\0\0\0\0\0\0\0\0"), "1:1 syntax", "NUL"},
    {BYTES("\xff\xfe\0\0a\0\0\0"), "1:1 encoding", "UTF-32"},
    {BYTES("\xff\xfex\0:\0 \0y"), "1:4 encoding", "cut or damaged"},
    {BYTES("\xff\xfex\0:\0 \0\x3d\xd8y\0"), "1:4 encoding", "cut or damaged"},
    {BYTES("PK\3\4\0\0"), "1:3 syntax", "control character"},
};

TEST_LOOP(what_is_not_text_is_an_error, COUNT_OF(unreadable)) {
    Reading *reading = read_bytes("a.yaml", unreadable[_i].bytes, unreadable[_i].length);
    assert_finds(reading, unreadable[_i].place, unreadable[_i].words);
    ck_assert_uint_eq(diagnostics_errors(reading->diagnostics), 1);
    ck_assert(reading->project.incomplete);
}
