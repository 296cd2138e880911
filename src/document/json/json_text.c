#include "document/json/json_text.h"

#include "base/number.h"

typedef enum Expected { EXPECT_VALUE, EXPECT_KEY, EXPECT_COLON, EXPECT_COMMA } Expected;

typedef struct Scan {
    Reader *reader;
    JsonTokens *tokens;
    const char *text;
    uint32_t at;
    Expected expected;
    uint32_t comma;               /* the last one, if nothing has followed it; else NO_INDEX */
    uint32_t open[NESTING_LIMIT]; /* where each bracket is */
    uint32_t depth;
} Scan;

static bool fail(Scan *scan, Span span, Mistake mistake) {
    deem_find_leftover(scan->reader, &span, &mistake);
    deem_reader_report(scan->reader, span, mistake);
    return false;
}

static bool fail_at(Scan *scan, uint32_t at, const char *message, const char *help) {
    return fail(scan, character_at(scan->reader, at), (Mistake){RULE_SYNTAX, message, help});
}

static void take_token(Scan *scan, uint32_t end, Expected next) {
    ARENA_PUSH(&scan->reader->scratch, *scan->tokens, (Span){scan->at, end});
    scan->at = end;
    scan->expected = next;
    scan->comma = NO_INDEX;
}

static char innermost(const Scan *scan) {
    return (char)(scan->depth ? scan->text[scan->open[scan->depth - 1]] : 0);
}

static bool pass_layout(Scan *scan) {
    for (;;) {
        while (scan->text[scan->at] && is_white(scan->text[scan->at])) scan->at++;
        const char *here = scan->text + scan->at;
        size_t length = 0;
        if (here[0] == '#' || (here[0] == '/' && here[1] == '/')) {
            length = strcspn(here, "\n");
        } else if (here[0] == '/' && here[1] == '*') {
            for (length = 2; here[length] != '*' || here[length + 1] != '/'; length++) {
                if (here[length]) continue;
                return fail_at(scan, scan->at, "this comment is never closed", "end it with `*/`");
            }
            length += 2;
        } else {
            return true;
        }
        scan->at += (uint32_t)length;
    }
}

static uint32_t escaped_unit(const char *escape) {
    return deem_escaped_number(escape, 'u', 4);
}

/* 0 if it is not valid. */
static uint32_t escape_size(const char *escape) {
    if (is_one_of(escape[1], "\"\\/bfnrt")) return 2;
    uint32_t unit = escaped_unit(escape);
    if (unit >> 10 == 0x36) return escaped_unit(escape + 6) >> 10 == 0x37 ? 12 : 0;
    return unit && unit != NO_INDEX && unit >> 10 != 0x37 ? 6 : 0;
}

static bool take_string(Scan *scan, Expected next) {
    const char *text = scan->text;
    uint32_t at = scan->at + 1;
    while (text[at] != '"') {
        if (is_line_end(text[at])) {
            return fail(scan, character_at(scan->reader, scan->at), deem_mistake_open_quote());
        }
        uint32_t size = text[at] == '\\' ? escape_size(text + at) : 1;
        if (!size) {
            return fail(scan, (Span){at, character_at(scan->reader, at + 1).end},
                        escaped_unit(text + at) ? deem_mistake_escape(scan->reader, text + at)
                                                : deem_mistake_nul());
        }
        at += size;
    }
    take_token(scan, at + 1, next);
    return true;
}

TreeStyle deem_json_word_style(const char *text, size_t length) {
    if (spells(text, length, "true") || spells(text, length, "false")) return STYLE_JSON_BOOL;
    if (spells(text, length, "null")) return STYLE_JSON_NULL;
    if (!length) return STYLE_PLAIN;
    /* Python and Unity write the slopes of a step so. */
    size_t sign = text[0] == '-';
    if (spells(text + sign, length - sign, "infinity")) return STYLE_JSON_NUMBER;
    size_t digits = sign;
    while (digits < length && is_ascii_digit(text[digits])) digits++;
    double value;
    bool is_number =
        (digits == length && digits > sign) || deem_number_parse(text, length, &value) == length;
    return is_number ? STYLE_JSON_NUMBER : STYLE_PLAIN;
}

static uint32_t word_end(const char *text, uint32_t at) {
    while ((is_word_byte(text[at]) || is_one_of(text[at], ".+-")) &&
           !is_odd_space(utf8_first(text + at))) {
        at += utf8_size(text[at]);
    }
    return at;
}

static bool take_value(Scan *scan) {
    char first = scan->text[scan->at];
    if (first == '"') return take_string(scan, EXPECT_COMMA);
    if (first == '[' || first == '{') {
        if (scan->depth == NESTING_LIMIT) {
            return fail(scan, character_at(scan->reader, scan->at), deem_mistake_too_deep());
        }
        scan->open[scan->depth++] = scan->at;
        take_token(scan, scan->at + 1, first == '[' ? EXPECT_VALUE : EXPECT_KEY);
        return true;
    }
    Span word = {scan->at, word_end(scan->text, scan->at)};
    if (word.end == word.start) {
        return fail_at(scan, scan->at, "a value is missing here",
                       "write one, or remove the comma or the key before it");
    }
    if (deem_json_word_style(scan->text + word.start, word.end - word.start) == STYLE_PLAIN) {
        if (!scan->depth && (first == '-' || scan->text[word.end] == ':')) {
            return fail(scan, word,
                        (Mistake){RULE_SYNTAX, "this looks like YAML, but the file is read as JSON",
                                  "end the file's name in `.yaml`"});
        }
        return fail(scan, word,
                    (Mistake){RULE_SYNTAX, "this is not a number, `true`, `false` or `null`",
                              "in JSON, names and expressions go in double quotes"});
    }
    take_token(scan, word.end, EXPECT_COMMA);
    return true;
}

static bool take_key(Scan *scan) {
    const char *here = scan->text + scan->at;
    if (*here == '"') return take_string(scan, EXPECT_COLON);
    if (is_ascii_digit(*here) && scan->comma == scan->at - 1 && is_ascii_digit(here[-2])) {
        return fail_at(scan, scan->comma, "a decimal comma splits this number",
                       "write a point, as in `0.5`");
    }
    if (*here == ',') return fail_at(scan, scan->at, "there is a comma too many", "remove it");
    return fail_at(scan, scan->at, "a key in double quotes should stand here",
                   "write `\"key\": value`");
}

static bool take_closing(Scan *scan) {
    char opener = innermost(scan);
    if (!opener) return fail_at(scan, scan->at, "this bracket closes nothing", "remove it");
    if (scan->text[scan->at] != (opener == '[' ? ']' : '}')) {
        return fail(scan, character_at(scan->reader, scan->open[scan->depth - 1]),
                    deem_mistake_open_bracket(scan->reader, opener));
    }
    scan->depth--;
    take_token(scan, scan->at + 1, EXPECT_COMMA);
    return true;
}

static bool take_separator(Scan *scan) {
    char c = scan->text[scan->at];
    if (scan->expected == EXPECT_COLON) {
        if (c != ':') return fail_at(scan, scan->at, "a colon should follow the key", "add `:`");
        scan->expected = EXPECT_VALUE;
    } else if (!scan->depth) {
        return fail_at(scan, scan->at, "more follows the end of the JSON",
                       "put everything inside one `{` and `}`, and check for a `}` too many");
    } else if (c == ',') {
        scan->comma = scan->at;
        scan->expected = innermost(scan) == '[' ? EXPECT_VALUE : EXPECT_KEY;
    } else {
        return fail_at(scan, scan->at, "a comma is missing before this",
                       "add one after the value before it; inside text, write `\\\"` for a quote");
    }
    scan->at++;
    return true;
}

static bool take_next(Scan *scan) {
    uint32_t point = utf8_first(scan->text + scan->at);
    Span here = character_at(scan->reader, scan->at);
    if (is_odd_space(point)) return fail(scan, here, deem_mistake_odd_space(scan->reader, point));
    if (is_curly_quote(point)) return fail(scan, here, deem_mistake_curly_quote());
    if (point == '\'') {
        return fail_at(scan, scan->at, "JSON has no single quotes", "use double quotes");
    }
    bool needs_value = scan->expected == EXPECT_VALUE && innermost(scan) == '{';
    if ((point == ']' || point == '}') && scan->expected != EXPECT_COLON && !needs_value) {
        return take_closing(scan);
    }
    if (scan->expected == EXPECT_VALUE) return take_value(scan);
    return scan->expected == EXPECT_KEY ? take_key(scan) : take_separator(scan);
}

bool deem_json_scan(Reader *reader, JsonTokens *tokens) {
    const SourceFile *file = reader->file;
    *tokens = (JsonTokens){0};
    Scan scan = {reader, tokens, file->text, .comma = NO_INDEX};
    for (;;) {
        if (!pass_layout(&scan)) return false;
        if (scan.at == file->length) break;
        if (!take_next(&scan)) return false;
    }
    if (!scan.depth) return true;
    return fail(&scan, character_at(reader, scan.open[scan.depth - 1]),
                deem_mistake_open_bracket(reader, innermost(&scan)));
}
