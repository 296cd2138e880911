#include "host/text/value_text.h"

#include "base/number.h"
#include "state/format.h"

static Writer writer_for(Arena *arena, size_t length) {
    return deem_writer(ARENA_RAW(arena, char, length + 1), length + 1);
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

const char *deem_value_text(const Inspector *inspector, const deem_value *value) {
    Writer measure = deem_writer(NULL, 0);
    deem_format_value(&measure, inspector_view(inspector), value);
    Writer writer = writer_for(inspector->arena, measure.length);
    deem_format_value(&writer, inspector_view(inspector), value);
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

const char *deem_table_name(const Model *model, deem_type type, uint32_t enumeration) {
    if (!is_row_type(model, type, enumeration)) return NULL;
    return model->tables.items[model->enumerations.items[enumeration].table].label.text;
}

const char *deem_entity_text(const Inspector *inspector, deem_entity entity) {
    return deem_value_text(inspector, &(deem_value){.type = DEEM_ENTITY, .entity = entity});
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

const char *deem_value_brief(const Inspector *inspector, const deem_value *value) {
    Arena *arena = inspector->arena;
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
    default: return deem_value_text(inspector, value);
    }
}

const char *deem_variable_text(const Inspector *inspector, deem_entity owner,
                               const char *variable) {
    if (owner == DEEM_NONE || owner == inspector->agent) return variable;
    return deem_arena_format(inspector->arena, "%s.%s", deem_entity_text(inspector, owner),
                             variable);
}

CallText deem_call_text_of(Arena *arena, const char *name, Texts args) {
    if (!args.count) return (CallText){.name = name, .text = name};
    return (CallText){name, args,
                      deem_arena_format(arena, "%s(%s)", name, deem_join(arena, args, ", "))};
}

CallText deem_call_text(const Inspector *inspector, const char *name, const deem_value *args,
                        uint32_t count) {
    Texts texts = {0};
    for (uint32_t i = 0; i < count; i++) {
        ARENA_PUSH(inspector->arena, texts, deem_value_text(inspector, &args[i]));
    }
    return deem_call_text_of(inspector->arena, name, texts);
}

bool deem_mention_fits(const Mention *mention, const CallText *call) {
    if (strcmp(mention->name, call->name) != 0) return false;
    if (!mention->has_arguments) return true;
    if (mention->arguments.count != call->args.count) return false;
    for (uint32_t i = 0; i < call->args.count; i++) {
        if (mention->wildcards >> i & 1) continue;
        if (strcmp(mention->arguments.items[i], call->args.items[i]) != 0) return false;
    }
    return true;
}
