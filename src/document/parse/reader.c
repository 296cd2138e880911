#include "document/parse/reader.h"

#include <stdlib.h>

PRINTF_LIKE(5, 6)
static Diagnostic *report(Reader *reader, deem_severity severity, Span span, Rule rule,
                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = deem_vreport(reader->diagnostics, rule, severity,
                                       deem_source_place(reader->file, span), format, arguments);
    va_end(arguments);
    return finding;
}

static Diagnostic *report_as(Reader *reader, deem_severity severity, Span span, Mistake mistake) {
    Diagnostic *finding = report(reader, severity, span, mistake.rule, "%s", mistake.message);
    deem_report_help(reader->diagnostics, finding, "%s", mistake.help);
    if (mistake.fix) {
        deem_report_fix(reader->diagnostics, finding, character_at(reader, span.start),
                        mistake.fix);
    }
    return finding;
}

Diagnostic *deem_reader_report(Reader *reader, Span span, Mistake mistake) {
    if (mistake.rule == RULE_LIMIT) reader->past_limit = true;
    return report_as(reader, DEEM_SEVERITY_ERROR, span, mistake);
}

Diagnostic *deem_reader_warn(Reader *reader, Span span, Mistake mistake) {
    return report_as(reader, DEEM_SEVERITY_WARNING, span, mistake);
}

bool deem_find_leftover(const Reader *reader, Span *span, Mistake *mistake) {
    static const struct {
        const char *marker, *message, *help;
    } leftovers[] = {
        {"<<<<<<<", "a merge conflict is not resolved",
         "keep one version, and remove the lines of `<`, `=` and `>`"},
        {"```", "a Markdown fence was copied with the text", "remove the lines of backticks"},
    };
    const char *text = reader->file->text;
    for (uint32_t at = 0; at < reader->file->length; at += (uint32_t)strcspn(text + at, "\n") + 1) {
        for (size_t i = 0; i < COUNT_OF(leftovers); i++) {
            uint32_t length = (uint32_t)strlen(leftovers[i].marker);
            if (strncmp(text + at, leftovers[i].marker, length) != 0) continue;
            *span = (Span){at, at + length};
            *mistake = (Mistake){RULE_SYNTAX, leftovers[i].message, leftovers[i].help};
            return true;
        }
    }
    return false;
}

Mistake deem_mistake_curly_quote(void) {
    return (Mistake){RULE_SYNTAX, "curly quotes do not quote text",
                     "a word processor may have put them in: type straight quotes (\") instead"};
}

Mistake deem_mistake_backslash(const Reader *reader) {
    return (Mistake){RULE_SYNTAX, "inside double quotes, a backslash starts an escape",
                     reader->file->is_json
                         ? "write `\\\\` for each backslash"
                         : "put the text in single quotes, or write `\\\\` for each backslash"};
}

uint32_t deem_escaped_number(const char *escape, char letter, uint32_t digits) {
    char number[9] = {0};
    if (escape[0] != '\\' || escape[1] != letter) return NO_INDEX;
    for (uint32_t i = 0; i < digits; i++) {
        if (!is_one_of(escape[2 + i], "0123456789abcdefABCDEF")) return NO_INDEX;
        number[i] = escape[2 + i];
    }
    return (uint32_t)strtoul(number, NULL, 16);
}

static Mistake surrogate(Reader *reader, const char *escape, uint32_t unit) {
    Arena *arena = &reader->scratch;
    uint32_t low = deem_escaped_number(escape + 6, 'u', 4);
    if (unit >> 10 != 0x36 || low >> 10 != 0x37) {
        return (Mistake){
            RULE_SYNTAX, deem_arena_format(arena, "`%.6s` is half of a surrogate pair", escape),
            "the text may have been cut inside a character: type the character, or remove this"};
    }
    unsigned point = 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
    return (Mistake){RULE_SYNTAX, "YAML takes no surrogate pair",
                     deem_arena_format(arena, "write `\\U%08X`, or the character itself", point)};
}

Mistake deem_mistake_escape(Reader *reader, const char *escape) {
    Arena *arena = &reader->scratch;
    uint32_t unit = deem_escaped_number(escape, 'u', 4);
    if (unit >> 11 == 0x1b) return surrogate(reader, escape, unit);
    if (escape[1] == '\'') {
        return (Mistake){RULE_SYNTAX, "inside double quotes, `'` takes no backslash",
                         "remove the backslash"};
    }
    if (escape[1] == 'u' && (is_ascii_digit(escape[2]) || escape[2] == '{')) {
        return (Mistake){RULE_SYNTAX, "the escape `\\u` takes exactly four hexadecimal digits",
                         "type the character itself, or write `\\\\` if a backslash was meant"};
    }
    if (deem_escaped_number(escape, 'U', 8) != NO_INDEX ||
        deem_escaped_number(escape, 'x', 2) != NO_INDEX) {
        return (Mistake){RULE_SYNTAX,
                         reader->file->is_json
                             ? deem_arena_format(arena, "JSON has no escape `%.2s`", escape)
                             : deem_arena_format(arena, "`%.10s` is no character", escape),
                         "type the character itself, or write `\\\\` if a backslash was meant"};
    }
    if (is_line_end(escape[1]) && reader->file->is_json) {
        return (Mistake){RULE_SYNTAX, "in JSON, text cannot go on in the next line",
                         "remove the backslash and keep the text on one line; `\\n` breaks a line"};
    }
    return deem_mistake_backslash(reader);
}

Mistake deem_mistake_nul(void) {
    return (Mistake){RULE_SYNTAX, "text cannot hold a NUL character",
                     "remove the escape, or write `\\\\` if a backslash was meant"};
}

Mistake deem_mistake_too_many_aliases(void) {
    return (Mistake){RULE_LIMIT, "aliases go past the limit of 1,000,000 nodes",
                     "share definitions by their names instead"};
}

Mistake deem_mistake_too_deep(void) {
    return (Mistake){RULE_LIMIT, "nesting goes past the limit of 64 levels",
                     "flatten it, or look for brackets that are never closed"};
}

Mistake deem_mistake_open_quote(void) {
    return (Mistake){RULE_SYNTAX, "this quote is never closed",
                     "add the same kind of quote where the text ends"};
}

Mistake deem_mistake_open_bracket(Reader *reader, char bracket) {
    return (Mistake){
        RULE_SYNTAX, deem_arena_format(&reader->scratch, "this `%c` is never closed", bracket),
        bracket == '[' ? "add `]` where the list ends, and commas between its items"
                       : "add `}` where the mapping ends, and commas between its keys"};
}

Mistake deem_mistake_odd_space(Reader *reader, uint32_t point) {
    bool is_invisible = is_zero_width_space(point);
    const char *name =
        point == 0xa0 || point == 0x202f ? "a non-breaking space" : "a special space";
    return (Mistake){RULE_SYNTAX,
                     deem_arena_format(&reader->scratch, "%s (U+%04X) is not an ordinary space",
                                       is_invisible ? "an invisible character" : name,
                                       (unsigned)point),
                     is_invisible ? "it comes with pasted text: delete it"
                                  : "it comes with pasted text: type an ordinary space instead"};
}

Tree deem_reader_lacks(Reader *reader, const char *language) {
    const Mistake mistake = {
        RULE_NOT_BUILT_IN,
        deem_arena_format(&reader->scratch, "this build of deem cannot read %s", language),
        deem_arena_format(&reader->scratch,
                          "load a file from `deem pack`, or compile deem with DEEM_WITH_%s",
                          language)};
    deem_reader_report(reader, (Span){0, 0}, mistake);
    reader->past_limit = true;
    return (Tree){0};
}
