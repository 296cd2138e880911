#include "document/quoting.h"

#include "document/characters.h"

/* YAML refuses these, or some readers end a line at them. */
static bool is_unprintable(uint32_t point) {
    return point < ' ' || (point >= 0x7f && point < 0xa0) || point == 0x2028 || point == 0x2029 ||
           point == 0xfeff || point == 0xfffe || point == 0xffff;
}

void deem_write_json_string(Writer *writer, const char *text) {
    deem_write(writer, "\"");
    /* After `C:`, the readers would take `\n` for a slip in a Windows path. */
    const char *after_drive = is_ascii_letter(*text) && text[1] == ':' ? text + 2 : NULL;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t point;
        uint32_t size = utf8_read(text, (size_t)(end - text), &point);
        if (!size) {
            deem_write(writer, "\xef\xbf\xbd");
        } else if (point == '"' || point == '\\' || (point == '\n' && text != after_drive)) {
            deem_write_format(writer, "\\%c", point == '\n' ? 'n' : (char)point);
        } else if (is_unprintable(point)) {
            deem_write_format(writer, "\\u%04x", (unsigned)point);
        } else {
            deem_write_bytes(writer, text, size);
        }
        text += MAX(size, 1);
    }
    deem_write(writer, "\"");
}

static bool has_character(const char *text, bool (*is_such)(uint32_t point)) {
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t point;
        uint32_t size = utf8_read(text, (size_t)(end - text), &point);
        if (!size || is_such(point)) return true;
        text += size;
    }
    return false;
}

/* The readers take the last three for the work of a word processor. */
static bool needs_quotes(uint32_t point) {
    return is_unprintable(point) || point == ':' || point == '#' || point == '?' ||
           is_odd_space(point) || is_curly_quote(point) || (point >= 0x2013 && point <= 0x2022);
}

/* Whether every YAML reader takes it for this text without quotes, and not for a bool or number. */
static bool is_plain(const char *text, bool in_flow) {
    static const char *const typed[] = {"true", "false", "yes", "no", "on", "off", "null"};
    size_t length = strlen(text);
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        if (spells(text, length, typed[i])) return false;
    }
    /* A date or a number such as 1_000 has no space; arithmetic such as `2 * x` has. */
    bool starts_well = is_ascii_digit(*text) ? strchr(text, ' ') != NULL
                                             : is_word_byte(*text) || is_one_of(*text, "($");
    return starts_well && text[length - 1] != ' ' && !has_character(text, needs_quotes) &&
           !(in_flow && strpbrk(text, ",[]{}"));
}

void deem_write_yaml_string(Writer *writer, const char *text, bool in_flow) {
    if (is_plain(text, in_flow)) {
        deem_write(writer, text);
    } else if (has_character(text, is_unprintable)) {
        deem_write_json_string(writer, text);
    } else {
        deem_write(writer, "'");
        for (; *text; text++) {
            deem_write_bytes(writer, *text == '\'' ? "''" : text, *text == '\'' ? 2 : 1);
        }
        deem_write(writer, "'");
    }
}
