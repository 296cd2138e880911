#include "host/phrase.h"

#include "base/number.h"
#include "loader/list_item.h"
#include "model/call.h"
#include "model/spell.h"

static Writer writer_for(Arena *arena, size_t length) {
    return deem_writer(ARENA_RAW(arena, char, length + 1), length + 1);
}

const char *deem_join(Arena *arena, Texts texts, const char *separator) {
    size_t length = 0;
    EACH (const char *, text, texts) length += strlen(*text) + strlen(separator);
    Writer writer = writer_for(arena, length);
    for (uint32_t i = 0; i < texts.count; i++) {
        if (i) deem_write(&writer, separator);
        deem_write(&writer, texts.items[i]);
    }
    return writer.buffer;
}

Texts deem_label_texts(Arena *arena, const void *items, uint32_t count, size_t item_size) {
    Texts texts = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Label *label = (const void *)((const char *)items + i * item_size);
        ARENA_PUSH(arena, texts, label->text);
    }
    return texts;
}

const char *deem_key_word(const Key *key, uint32_t value) {
    const Word *word = key->words;
    while (word->text && word->value != value) word++;
    return word->text ? word->text : "";
}

const char *deem_value_text(const Stage *stage, const deem_value *value) {
    Writer measure = deem_writer(NULL, 0);
    deem_spell_value(&measure, stage_view(stage), value);
    Writer writer = writer_for(stage->arena, measure.length);
    deem_spell_value(&writer, stage_view(stage), value);
    return writer.buffer;
}

const char *deem_key_default(Arena *arena, const Key *key) {
    if (key->flags & KEY_REQUIRED) return "required";
    if (!(key->flags & KEY_HAS_DEFAULT)) return key->otherwise ? key->otherwise : "";
    if (key->form == FORM_BOOL) return key->fallback ? "`true`" : "`false`";
    return deem_arena_format(arena, "`%s`",
                             key->form == FORM_WORD ? deem_key_word(key, (uint32_t)key->fallback)
                                                    : deem_double_text(key->fallback).text);
}

const char *deem_entity_text(const Stage *stage, deem_entity entity) {
    return deem_value_text(stage, &(deem_value){.type = DEEM_ENTITY, .entity = entity});
}

const char *deem_number_brief(Arena *arena, double number) {
    double size = fabs(number);
    /* A number that is not 0 never looks like it. */
    if (!(size >= 1e-3 && size < 1e12)) {
        return deem_arena_format(arena, "%s", deem_float_text((float)number).text);
    }
    NumberText fixed = deem_fixed_text(number, size < 1 ? 4 : 2);
    size_t length = strlen(fixed.text);
    while (fixed.text[length - 1] == '0') length--;
    return deem_arena_text(arena, fixed.text, length - (fixed.text[length - 1] == '.'));
}

const char *deem_value_brief(const Stage *stage, const deem_value *value) {
    Arena *arena = stage->arena;
    switch (value->type) {
    case DEEM_FLOAT: return deem_number_brief(arena, value->number);
    case DEEM_STRING: return deem_arena_format(arena, "\"%s\"", value->text);
    case DEEM_VEC3: {
        const char *parts[3];
        for (int i = 0; i < 3; i++) {
            parts[i] = deem_number_brief(arena, round(value->vector[i] * 100.0) / 100);
        }
        return deem_arena_format(arena, "[%s, %s, %s]", parts[0], parts[1], parts[2]);
    }
    default: return deem_value_text(stage, value);
    }
}

const char *deem_variable_text(const Stage *stage, deem_entity owner, const char *variable) {
    if (owner == DEEM_NONE || owner == stage->agent) return variable;
    return deem_arena_format(stage->arena, "%s.%s", deem_entity_text(stage, owner), variable);
}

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

static bool parse_vec3(Arena *arena, const char *text, float vector[3]) {
    const char *end = text + strlen(text);
    if (is_wrapped(text, "[", ']') || is_wrapped(text, "vec3(", ')')) {
        text = strpbrk(text, "[(") + 1;
        end--;
    }
    Texts parts = split_list(arena, text, end);
    return parts.count == 3 && parse_float(parts.items[0], &vector[0]) &&
           parse_float(parts.items[1], &vector[1]) && parse_float(parts.items[2], &vector[2]);
}

static bool parse_entity(const Stage *stage, const char *text, deem_entity *entity) {
    const View *view = stage_view(stage);
    *entity = strcmp(text, "self") ? deem_world_find(stage->world, deem_name_of(text)) //
                                   : stage->agent;
    if (*entity || !strchr(text, '#')) return *entity || !strcmp(text, "none");
    EACH (const Slot, slot, view->entities) {
        *entity = handle_of(view, living(view, *slot));
        if (!strcmp(deem_entity_text(stage, *entity), text)) return true;
    }
    return false;
}

static bool parse_enum(Stage *stage, const char *text, uint32_t enumeration, deem_value *value) {
    uint32_t position = deem_enum_find(stage->model, enumeration, deem_name_of(text));
    if (position != NO_INDEX) {
        *value = deem_value_export(stage_view(stage), DEEM_ENUM, enumeration, word_value(position));
        return true;
    }
    Texts names = {0};
    EACH (const Label, label, stage->model->enumerations.items[enumeration].values) {
        ARENA_PUSH(stage->arena, names, label->text);
    }
    return deem_stage_fail(stage, "`%s` is not one of %s", text,
                           deem_join(stage->arena, names, ", "));
}

bool deem_value_parse(Stage *stage, const char *text, deem_type type, uint32_t enumeration,
                      deem_value *value) {
    *value = (deem_value){.type = type};
    switch (type) {
    case DEEM_BOOL:
        return parse_bool(text, &value->integer) ||
               deem_stage_fail(stage, "`%s` is not true or false", text);
    case DEEM_INT:
        return parse_int(text, &value->integer) ||
               deem_stage_fail(stage, "`%s` is not a whole number of 32 bits", text);
    case DEEM_FLOAT:
        return parse_float(text, &value->number) ||
               deem_stage_fail(stage, "`%s` is not a number such as 0.5", text);
    case DEEM_VEC3:
        return parse_vec3(stage->arena, text, value->vector) ||
               deem_stage_fail(stage, "`%s` is not three numbers such as 1,0,2.5", text);
    case DEEM_ENTITY:
        return parse_entity(stage, text, &value->entity) ||
               deem_stage_fail(stage, "no entity in this world is called `%s`", text);
    case DEEM_ENUM: return parse_enum(stage, text, enumeration, value);
    default:
        value->text = is_wrapped(text, "\"", '"')
                          ? deem_arena_text(stage->arena, text + 1, strlen(text) - 2)
                          : text;
        return true;
    }
}

Phrase deem_phrase_of(Arena *arena, const char *name, Texts args) {
    if (!args.count) return (Phrase){.name = name, .text = name};
    return (Phrase){name, args,
                    deem_arena_format(arena, "%s(%s)", name, deem_join(arena, args, ", "))};
}

Phrase deem_phrase(const Stage *stage, const char *name, const deem_value *args, uint32_t count) {
    Texts texts = {0};
    for (uint32_t i = 0; i < count; i++) {
        ARENA_PUSH(stage->arena, texts, deem_value_text(stage, &args[i]));
    }
    return deem_phrase_of(stage->arena, name, texts);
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

bool deem_mention_fits(const Mention *mention, const Phrase *phrase) {
    if (strcmp(mention->name, phrase->name) != 0) return false;
    if (!mention->has_arguments) return true;
    if (mention->arguments.count != phrase->args.count) return false;
    for (uint32_t i = 0; i < phrase->args.count; i++) {
        if (strcmp(mention->arguments.items[i], phrase->args.items[i]) != 0) return false;
    }
    return true;
}
