/* YAML that is right, and the tree that it gives. */
#include "document/reading.h"

static const Reads intact[] = {
    {"cond: <= 5", "{cond: <= 5}"},
    {"- fatigue <= 20\n- not ready\n- money += 5\n- x %= 2\n- on[a] == b\n- state == \"Good\"",
     "[fatigue <= 20|not ready|money += 5|x %= 2|on[a] == b|state == \"Good\"]"},
    {"cost: 1 + distance(at, place)", "{cost: 1 + distance(at, place)}"},
    {"keys: [[0,1],[1,0]]", "{keys: [[0|1]|[1|0]]}"},
    {"on: no\nyes: 007\n1.50: 1e3\nn: ~", "{on: no|yes: 007|1.50: 1e3|n: ~}"},
    {"a: 'it''s'\nb: \"\\u00e9\\t\"", "{a: it's|b: é\t}"},
    {"a: one\n  two\nb: >-\n  x\n  y\nc: |\n  x\n  y\n", "{a: one two|b: x y|c: x\ny\n}"},
    {"a: \"x\ny\"\nb: 'x\n  y: z'", "{a: x y|b: x y: z}"},
    {"a: x -\n  y", "{a: x - y}"},
    {"a: !!str 5\nb: !!map {c: !!float 1}", "{a: 5|b: {c: 1}}"},
    {"größe: 日本 😀", "{größe: 日本 😀}"},
    {"a: ['f(a, b)', \"!x\", '>5', \"a ? b : c\"]", "{a: [f(a, b)|!x|>5|a ? b : c]}"},
    {"$schema: https://example.org/a.json#b", "{$schema: https://example.org/a.json#b}"},
    {"at: 12:30\nb: x:y", "{at: 12:30|b: x:y}"},
    {"a: 1 # one\nb: x # 2\nc: 'C:\\new'", "{a: 1|b: x|c: C:\\new}"},
    {"doc: the guard’s “post”\u00a0here", "{doc: the guard’s “post”\u00a0here}"},
    {"a guard’s “post” holds: 1", "{a guard’s “post” holds: 1}"},
    {"a: [1, 2,]\nb: {c: 1,}", "{a: [1|2]|b: {c: 1}}"},
    {"a: {\"b\":1}", "{a: {b: 1}}"},
    {"a: [x,\n  y]", "{a: [x|y]}"},

    /* Tabs that hide no meaning, though libyaml refuses most of them. */
    {"a:\t1\nb:\n  -\tx\n\t\n\t# note\nc: 2\t# two", "{a: 1|b: [x]|c: 2}"},
    {"a: |\n  x\ty\n  -\tz\n", "{a: x\ty\n-\tz\n}"},
    {"a: [\n\t1,\n\t2\n]", "{a: [1|2]}"},
    {"a: {\n\tb: x,\n\tc: y\n}", "{a: {b: x|c: y}}"},

    /* Files with nothing in them, and several documents. */
    {"", "{}"},
    {"\n# nothing yet\n", "{}"},
    {"---\n", "{}"},
    {"%YAML 1.2\n---\na: 1\n...\n", "{a: 1}"},
    {"---\na: 1\n---\n", "{a: 1}"},
    {"deem: 1\ns: {a: 1}\n---\ndeem: 1\ns: {b: 2}\nt:\n---\nt: {c: 3}",
     "{deem: 1|s: {a: 1|b: 2}|t: {c: 3}}"},

    /* Aliases and merges. */
    {"a: &x [1, 2]\nb: *x", "{a: [1|2]|b: [1|2]}"},
    {"a: &x 1\nb: &x 2\nc: *x", "{a: 1|b: 2|c: 2}"},
    {"a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}", "{a: {p: 1|q: 2}|b: {p: 1|q: 3}}"},
    {"a: &x {p: 1}\nb: &y {p: 2, q: 2}\nc: {<<: [*x, *y]}",
     "{a: {p: 1}|b: {p: 2|q: 2}|c: {p: 1|q: 2}}"},
    {"a: {'<<': 1}", "{a: {<<: 1}}"},
};

TEST_LOOP(text_reads_as_it_is_written, COUNT_OF(intact)) {
    assert_reads(read_yaml(intact[_i].text), intact[_i].outline);
}

static void assert_place(Place place, uint32_t line, uint32_t column, uint32_t length) {
    ck_assert_msg(place.line == line && place.column == column && place.length == length,
                  "%u:%u+%u is not %u:%u+%u", place.line, place.column, place.length, line, column,
                  length);
}

static const Tree *value_of(const Tree *tree, const char *key) {
    const TreeEntry *entry = deem_tree_find(tree, key);
    ck_assert_ptr_nonnull(entry);
    return &entry->value;
}

TEST(places_count_code_points_without_bom_anchor_or_tag) {
    const Tree *root = root_of(read_yaml("\xef\xbb\xbf"
                                         "é😀: [ü, 'x']\r\n"
                                         "b: &name !!str text\r\n"
                                         "c:\r\n"
                                         "d: &m # note\r\n"
                                         "  e: 1\r\n"));
    assert_place(root->mapping.items[0].key.place, 1, 1, 2);
    assert_place(value_of(root, "é😀")->place, 1, 5, 8);
    assert_place(value_of(root, "é😀")->list.items[1].place, 1, 9, 3);
    assert_place(value_of(root, "b")->place, 2, 16, 4);
    assert_place(value_of(root, "c")->place, 3, 2, 1);
    assert_place(value_of(root, "d")->place, 5, 3, 4);
}

TEST(styles_tell_null_from_text) {
    const Tree *root = root_of(read_yaml("a:\nb: ~\nc: Null\nd: 'null'\ne: ''\nf: !!str ~"));
    ck_assert(tree_is_missing(value_of(root, "a")));
    for (uint32_t i = 0; i < root->mapping.count; i++) {
        ck_assert_int_eq(deem_tree_is_null(&root->mapping.items[i].value), i < 3);
    }
}

TEST(an_alias_keeps_the_place_where_it_was_written) {
    const Tree *root = root_of(read_yaml("a: &x {p: 1}\nb: *x\nc: {<<: *x, q: 2}"));
    ck_assert(!value_of(root, "a")->aliased && value_of(root, "b")->aliased);
    assert_place(value_of(root, "b")->place, 1, 7, 6);
    ck_assert(value_of(value_of(root, "c"), "p")->aliased);
    ck_assert(!value_of(value_of(root, "c"), "q")->aliased);
}

static const struct {
    const char *path, *text;
    uint32_t line, column;
} inner[] = {
    {"a.yaml", "a: é + word", 1, 8},
    {"a.yaml", "a: 'x == ''y'' or word'", 1, 19},
    {"a.yaml", "a: \"\\\"\\u00e9\\x41\\U0001F600\\\" word\"", 1, 30},
    {"a.yaml", "a: one +\n    two +\n\n    word", 4, 5},
    {"a.yaml", "a: one +\r\n    word\r\n", 2, 5},
    {"a.yaml", "a: \"one \\\n   word\"", 2, 4},
    {"a.yaml", "a: \"\\L\\L\\t\\t word\"", 1, 14},
    {"a.yaml", "a: \"\\L word\\t\"", 1, 8},
    {"a.yaml", "a: >- # word\n  one\n  two word\n", 3, 7},
    {"a.yaml", "a: |\n  one\n    word\n", 3, 5},
    {"a.yaml", "a: &x !!str word", 1, 13},
    {"a.json", "{\"a\": \"\\ud83d\\ude00\\n\\/ word\"}", 1, 25},
};

TEST_LOOP(a_word_inside_a_scalar_is_found_through_escapes_and_folds, COUNT_OF(inner)) {
    Reading *reading = read_bytes(inner[_i].path, inner[_i].text, strlen(inner[_i].text));
    const Tree *scalar = value_of(root_of(reading), "a");
    uint32_t start = (uint32_t)(strstr(scalar->text, "word") - scalar->text);
    assert_place(project_inner_place(&reading->project, scalar, start, 4), inner[_i].line,
                 inner[_i].column, 4);
}
