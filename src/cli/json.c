#include "cli/json.h"

#include <assert.h>

#include "base/number.h"
#include "base/utf8.h"

static void write_character(FILE *file, uint32_t point) {
    char bytes[4];
    if (point == '"' || point == '\\' || point == '\n') {
        (void)fprintf(file, "\\%c", point == '\n' ? 'n' : (char)point);
    } else if (point < ' ' || (point >= 0x7f && point < 0xa0) || point == 0x2028 ||
               point == 0x2029) {
        /* Some readers of lines end one at these. */
        (void)fprintf(file, "\\u%04x", (unsigned)point);
    } else {
        (void)fwrite(bytes, 1, utf8_write(bytes, point), file);
    }
}

static void write_string(const Console *console, const char *text) {
    deem_say_raw(console, "\"");
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t point;
        uint32_t size = utf8_read(text, (size_t)(end - text), &point);
        write_character(console->file, size ? point : REPLACEMENT_CHARACTER);
        text += MAX(size, 1);
    }
    deem_say_raw(console, "\"");
}

static void write_member(Json *json, const char *key, const char *token) {
    if (json->needs_comma) deem_say_raw(json->console, ", ");
    json->needs_comma = true;
    if (key) {
        write_string(json->console, key);
        deem_say_raw(json->console, ": ");
    }
    deem_say_raw(json->console, token);
}

static void begin(Json *json, const char *key, const char *opener, char closer) {
    assert(json->depth < JSON_DEPTH_LIMIT);
    write_member(json, key, opener);
    json->closers[json->depth++] = closer;
    json->needs_comma = false;
}

void deem_json_object(Json *json, const char *key) {
    begin(json, key, "{", '}');
}

void deem_json_array(Json *json, const char *key) {
    begin(json, key, "[", ']');
}

void deem_json_end(Json *json) {
    deem_say_raw(json->console, (char[]){json->closers[--json->depth], '\0'});
    json->needs_comma = json->depth != 0;
    if (!json->depth) deem_say_raw(json->console, "\n");
}

void deem_json_text(Json *json, const char *key, const char *text) {
    write_member(json, key, text ? "" : "null");
    if (text) write_string(json->console, text);
}

void deem_json_bool(Json *json, const char *key, bool value) {
    write_member(json, key, value ? "true" : "false");
}

void deem_json_int(Json *json, const char *key, int64_t value) {
    char text[24];
    (void)snprintf(text, sizeof text, "%lld", (long long)value);
    write_member(json, key, text);
}

static void write_number(Json *json, const char *key, NumberText number, bool is_finite) {
    if (is_finite) {
        write_member(json, key, number.text);
    } else {
        deem_json_text(json, key, number.text);
    }
}

void deem_json_float(Json *json, const char *key, float value) {
    write_number(json, key, deem_float_text(value), isfinite(value));
}

void deem_json_double(Json *json, const char *key, double value) {
    write_number(json, key, deem_double_text(value), isfinite(value));
}

void deem_json_rounded(Json *json, const char *key, double value) {
    deem_json_double(json, key, round(value * 1e6) / 1e6);
}

void deem_json_texts(Json *json, const char *key, Texts texts) {
    deem_json_array(json, key);
    EACH (const char *, text, texts) deem_json_text(json, NULL, *text);
    deem_json_end(json);
}

void deem_json_steps(Json *json, const char *key, RouteSteps steps) {
    deem_json_array(json, key);
    EACH (const RouteStep, step, steps) {
        deem_json_object(json, NULL);
        deem_json_text(json, "action", step->phrase.name);
        deem_json_texts(json, "args", step->phrase.args);
        deem_json_float(json, "cost", step->cost);
        deem_json_end(json);
    }
    deem_json_end(json);
}
