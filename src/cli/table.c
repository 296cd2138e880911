#include "cli/table.h"

#include "base/utf8.h"

enum { GAP = 2, NARROWEST_WRAP = 40 };

void deem_table_add(Table *table, Row row) {
    ARENA_PUSH(table->console->arena, table->rows, row);
}

/* The bytes of `text` to put on a line that has room for `room` characters. */
static size_t line_length(const char *text, uint32_t room) {
    size_t after_comma = 0;
    size_t after_word = 0;
    uint32_t used = 0;
    int depth = 0;
    size_t word = 0;
    size_t at = 0;
    for (; text[at] && (used <= room || !after_word); at++) {
        used += !utf8_continues(text[at]);
        depth += (text[at] == '[' || text[at] == '(') - (text[at] == ']' || text[at] == ')');
        if (text[at] != ' ' || !at) continue;
        /* A flag stays with its value. */
        bool ends_flag = !strncmp(text + word, "--", 2);
        word = at + 1;
        if (ends_flag) continue;
        after_word = at;
        if (text[at - 1] == ',' && !depth && used > room / 2) after_comma = at;
    }
    if (!text[at] && (used <= room || !after_word)) return at;
    return after_comma ? after_comma : after_word;
}

static void print_wrapped(const Console *console, const Field *field, uint32_t start) {
    uint32_t room = start + NARROWEST_WRAP < LINE_WIDTH ? LINE_WIDTH - start : NARROWEST_WRAP;
    for (const char *text = field->text;;) {
        size_t length = line_length(text, room);
        deem_say(console, field->ink, "%.*s", (int)length, text);
        if (!text[length]) return;
        text += length + 1;
        deem_say(console, INK_PLAIN, "\n%*s", (int)start, "");
    }
}

static void print_row(const Table *table, const Row *row, const uint32_t *widths) {
    uint32_t written = 0;
    uint32_t start = 0;
    for (uint32_t i = 0; table->alignment[i]; start += widths[i++] + GAP) {
        const Field *field = &row->fields[i];
        if (!field->text || !*field->text) continue;
        uint32_t width = deem_text_width(field->text);
        uint32_t left = table->alignment[i] == 'r' ? start + widths[i] - width : start;
        deem_say(table->console, INK_PLAIN, "%*s", (int)(left - written), "");
        if (table->alignment[i + 1]) {
            deem_say(table->console, field->ink, "%s", field->text);
        } else {
            print_wrapped(table->console, field, left);
        }
        written = left + width;
    }
    deem_say_raw(table->console, "\n");
}

void deem_table_print(const Table *table) {
    uint32_t widths[MOST_COLUMNS] = {0};
    EACH (const Row, row, table->rows) {
        for (uint32_t i = 0; table->alignment[i]; i++) {
            uint32_t width = row->fields[i].text ? deem_text_width(row->fields[i].text) : 0;
            widths[i] = MAX(widths[i], width);
        }
    }
    EACH (const Row, row, table->rows) print_row(table, row, widths);
}
