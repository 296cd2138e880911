/* Reads values, actions and goals as people type them. */
#include "base/number.h"
#include "host/text/value_text.h"
#include "loader/syntax/list_item.h"
#include "state/call.h"

static const char *trimmed(Arena *arena, const char *start, const char *end) {
    while (start < end && is_blank(*start)) start++;
    while (start < end && is_blank(end[-1])) end--;
    return deem_arena_text(arena, start, (size_t)(end - start));
}

static Texts split_list(Arena *arena, const char *start, const char *end) {
    Texts items = {0};
    if (!*trimmed(arena, start, end)) return items;
    while (start <= end) {
        const char *comma = start + list_item_length(start, (size_t)(end - start));
        ARENA_PUSH(arena, items, trimmed(arena, start, comma));
        start = comma + 1;
    }
    return items;
}

static bool is_wrapped(const char *text, const char *opening, char closing) {
    size_t length = strlen(text);
    return length > strlen(opening) && !strncmp(text, opening, strlen(opening)) &&
           text[length - 1] == closing;
}

static bool parse_number(const char *text, double *number) {
    return *text && deem_number_parse(text, strlen(text), number) == strlen(text);
}

static bool parse_float(const char *text, float *result) {
    double number = 0;
    if (!strcmp(text + (*text == '-'), "inf")) {
        number = *text == '-' ? -INFINITY : INFINITY;
    } else if (!strcmp(text, "nan")) {
        number = NAN;
    } else if (!parse_number(text, &number) || fabs(number) > 0x1.fffffep127) {
        return false;
    }
    *result = (float)number;
    return true;
}

static bool parse_int(const char *text, int32_t *result) {
    double number = 0;
    if (!parse_number(text, &number) || number != floor(number)) return false;
    if (number < INT32_MIN || number > INT32_MAX) return false;
    *result = (int32_t)number;
    return true;
}

static bool parse_bool(const char *text, int32_t *result) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        *result = (int32_t)(i % 2);
        if (spells(text, strlen(text), words[i])) return true;
    }
    return false;
}

static bool parse_vec3(const Inspector *inspector, const char *text, float vector[3]) {
    const char *end = text + strlen(text);
    if (is_wrapped(text, "[", ']') || is_wrapped(text, "vec3(", ')')) {
        text = strpbrk(text, "[(") + 1;
        end--;
    }
    Texts parts = split_list(inspector->arena, text, end);
    if (parts.count == 2 && inspector->model->is_z_up) ARENA_PUSH(inspector->arena, parts, "0");
    return parts.count == 3 && parse_float(parts.items[0], &vector[0]) &&
           parse_float(parts.items[1], &vector[1]) && parse_float(parts.items[2], &vector[2]);
}

deem_entity deem_entity_labelled(const Inspector *inspector, const char *label) {
    deem_entity named = deem_world_find(inspector->world, deem_name_of(label));
    const char *mark = strrchr(label, '#');
    double birth;
    if (named || !mark || !parse_number(mark + 1, &birth)) return named;
    const View *view = inspector_view(inspector);
    EACH (const Slot, slot, view->entities) {
        if ((double)view->births[*slot] != birth || !living(view, *slot)) continue;
        deem_entity entity = handle_of(view, *slot);
        if (!strcmp(deem_entity_text(inspector, entity), label)) return entity;
    }
    return DEEM_NONE;
}

static bool parse_entity(const Inspector *inspector, const char *text, deem_entity *entity) {
    *entity = strcmp(text, "self") ? deem_entity_labelled(inspector, text) : inspector->agent;
    return *entity || !strcmp(text, "none");
}

static bool parse_enum(Inspector *inspector, const char *text, uint32_t enumeration,
                       deem_value *value) {
    uint32_t position = deem_enum_find(inspector->model, enumeration, deem_name_of(text));
    if (position != NO_INDEX) {
        *value = deem_value_export(inspector_view(inspector), DEEM_ENUM, enumeration,
                                   word_value(position));
        return true;
    }
    const char *table = deem_table_name(inspector->model, DEEM_ENUM, enumeration);
    if (table) return deem_inspector_fail(inspector, "`%s` is not a row of `%s`", text, table);
    Texts names = {0};
    EACH (const Label, label, inspector->model->enumerations.items[enumeration].values) {
        ARENA_PUSH(inspector->arena, names, label->text);
    }
    return deem_inspector_fail(inspector, "`%s` is not one of %s", text,
                               deem_join(inspector->arena, names, ", "));
}

bool deem_value_parse(Inspector *inspector, const char *text, deem_type type, uint32_t enumeration,
                      deem_value *value) {
    *value = (deem_value){.type = type};
    if (type != DEEM_STRING) text = trimmed(inspector->arena, text, text + strlen(text));
    switch (type) {
    case DEEM_BOOL:
        return parse_bool(text, &value->integer) ||
               deem_inspector_fail(inspector, "`%s` is not true or false", text);
    case DEEM_INT:
        return parse_int(text, &value->integer) ||
               deem_inspector_fail(inspector, "`%s` is not a whole number of 32 bits", text);
    case DEEM_FLOAT:
        return parse_float(text, &value->number) ||
               deem_inspector_fail(inspector, "`%s` is not a number such as 0.5", text);
    case DEEM_VEC3:
        return parse_vec3(inspector, text, value->vector) ||
               deem_inspector_fail(inspector, "`%s` is not three numbers such as 1,0,2.5", text);
    case DEEM_ENTITY:
        return parse_entity(inspector, text, &value->entity) ||
               deem_inspector_fail(inspector, "no entity in this world is called `%s`", text);
    case DEEM_ENUM: return parse_enum(inspector, text, enumeration, value);
    default:
        value->text = is_wrapped(text, "\"", '"')
                          ? deem_arena_text(inspector->arena, text + 1, strlen(text) - 2)
                          : text;
        return true;
    }
}

/* The world would clamp it, and the results would then be for a value that nobody asked for. */
static bool check_range(Inspector *inspector, const Variable *variable, const deem_value *value) {
    if (value->type != DEEM_INT && value->type != DEEM_FLOAT) return true;
    bool is_int = value->type == DEEM_INT;
    bool is_low = is_int ? value->integer < variable->min : value->number < (float)variable->min;
    bool is_high = is_int ? value->integer > variable->max : value->number > (float)variable->max;
    if (!is_low && !is_high) return true;
    return deem_inspector_fail(
        inspector, "the %s of `%s` is %s", is_low ? "min" : "max", variable->label.text,
        deem_number_brief(inspector->arena, is_low ? variable->min : variable->max));
}

bool deem_setting_parse(Inspector *inspector, const char *text, const Variable *variable,
                        deem_value *value) {
    return deem_value_parse(inspector, text, variable->type, variable->enumeration, value) &&
           check_range(inspector, variable, value);
}

bool deem_mention_parse(Arena *arena, const char *text, Mention *mention) {
    const char *opening = text + strcspn(text, "(");
    *mention = (Mention){.text = text, .name = trimmed(arena, text, opening)};
    if (!*opening) return true;
    if (!is_wrapped(opening, "(", ')')) return false;
    Texts arguments = split_list(arena, opening + 1, text + strlen(text) - 1);
    mention->has_arguments = true;
    mention->arguments.items = arguments.items;
    mention->arguments.count = arguments.count;
    return true;
}
