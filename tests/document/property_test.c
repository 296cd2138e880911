/* Seeded tests of what holds for every input. */
#include "base/random.h"
#include "document/soundness.h"

#define PICK(random, list) (list)[random_below(random, COUNT_OF(list))]

typedef struct Spellings {
    Random random;
    Writer yaml, json, outline;
} Spellings;

static void write_each(Spellings *to, const char *yaml, const char *json, const char *outline) {
    deem_write(&to->yaml, yaml);
    deem_write(&to->json, json);
    deem_write(&to->outline, outline);
}

static void write_random_tree(Spellings *to, int depth) {
    static const char *const scalars[][3] = {
        {"-0.50", "-0.50", "-0.50"},
        {"no", "\"no\"", "no"},
        {"true", "true", "true"},
        {"f(a, b) >= 1", "\"f(a, b) >= 1\"", "f(a, b) >= 1"},
        {"é😀", "\"\\u00e9\\ud83d\\ude00\"", "é😀"},
        {"'\"a\": #\\'", "\"\\\"a\\\": #\\\\\"", "\"a\": #\\"},
        {"[]", "[ ]", "[]"},
        {"{a: [1,2]}", "{\"a\":[1,2]}", "{a: [1|2]}"},
    };
    if (depth && random_below(&to->random, 5) < (uint32_t)depth) {
        const char *const *scalar = PICK(&to->random, scalars);
        write_each(to, scalar[0], scalar[1], scalar[2]);
        return;
    }
    bool is_list = depth && random_below(&to->random, 2);
    write_each(to, "", is_list ? "[" : "{", is_list ? "[" : "{");
    for (uint32_t i = 0, count = 1 + random_below(&to->random, 4); i < count; i++) {
        if (i) write_each(to, "", ",\n", "|");
        deem_write_format(&to->yaml, "\n%*s", depth * 2, "");
        if (is_list) {
            deem_write(&to->yaml, "- ");
        } else {
            deem_write_format(&to->yaml, "ü%u: ", i);
            deem_write_format(&to->json, "\"ü%u\": ", i);
            deem_write_format(&to->outline, "ü%u: ", i);
        }
        write_random_tree(to, depth + 1);
    }
    write_each(to, "", is_list ? "]" : "}", is_list ? "]" : "}");
}

static Spellings random_spellings(int seed) {
    static char texts[3][1 << 16];
    Spellings spellings = {random_stream(7, (uint64_t)seed), deem_writer(texts[0], sizeof texts[0]),
                           deem_writer(texts[1], sizeof texts[1]),
                           deem_writer(texts[2], sizeof texts[2])};
    write_random_tree(&spellings, 0);
    return spellings;
}

TEST_LOOP(yaml_and_json_spell_the_same_tree, 50) {
    Spellings spellings = random_spellings(_i);
    Reading *reading = read_yaml(spellings.yaml.buffer);
    assert_reads(reading, spellings.outline.buffer);
    ck_assert(is_placed_rightly(reading->project.files.items, root_of(reading)));
    reading = read_json(spellings.json.buffer);
    assert_reads(reading, spellings.outline.buffer);
    ck_assert(is_placed_rightly(reading->project.files.items, root_of(reading)));
}

/* Replaces a few bytes somewhere, or cuts the end off. */
static void damage(Random *random, char *text, size_t *length) {
    static const char *const pieces[] = {
        "",       "\n",  "\r", "\t",     " ",       ":",       ": ",      "- ",     "? ",
        ",",      "[",   "]",  "{",      "}",       "\"",      "'",       "\\",     "\\u",
        "#",      " #1", "!",  "!!str ", "&a ",     "*a",      "<<: ",    "|",      ">",
        ">5",     "%",   "@",  "/*",     "//",      "\n---\n", "\n...\n", "\u00a0", "\u200b",
        "\ufeff", "“",   "– ", "\xe9",   "\xf0\x9f"};
    size_t at = random_below(random, (uint32_t)*length + 1);
    size_t removed = random_below(random, 8) ? random_below(random, 3) : *length;
    removed = MIN(removed, *length - at);
    const char *piece = PICK(random, pieces);
    size_t added = strlen(piece);
    memmove(text + at + added, text + at + removed, *length - at - removed);
    for (size_t i = 0; i < added; i++) text[at + i] = piece[i];
    *length += added - removed;
}

TEST_LOOP(damaged_text_gives_a_sound_tree_or_a_placed_error, 40) {
    for (int round = 0; round < 100; round++) {
        Spellings spellings = random_spellings(_i * 100 + round);
        bool is_json = round % 4 == 0;
        Writer *text = is_json ? &spellings.json : &spellings.yaml;
        if (!is_json) text->length = MIN(text->length, 300);
        for (int i = 0; i <= round % 7; i++) damage(&spellings.random, text->buffer, &text->length);
        const char *fault =
            fault_of(read_bytes(is_json ? "a.json" : "a.yaml", text->buffer, text->length));
        ck_assert_msg(!fault, "%s in:\n%.*s", fault, (int)MIN(text->length, 1500), text->buffer);
    }
}
