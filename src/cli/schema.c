/* Draft 7 is the newest that every editor reads. The schema takes all that the loader takes; names,
 * expressions and keys that exclude each other are left to the linter. */
#include "cli/schema.h"

#include <assert.h>

#include "cli/output.h"
#include "document/json/json_pieces.h"
#include "document/rewrite/emit.h"
#include "loader/keys/key_tables.h"

/* YAML readers make a bool of the name `no`, and null of the enum value `null`. */
#define NAME "{\"type\":[\"string\",\"boolean\",\"null\"]}"
#define SCALAR "{\"type\":[\"string\",\"number\",\"boolean\",\"null\"]}"
#define REFERENCE(name) "{\"$ref\":\"#/definitions/" name "\"}"

/* An agent's override of an option needs none of the keys that the option itself does. */
typedef struct Part {
    const KeyTable *table;
    bool is_override;
} Part;

typedef struct Schema {
    Arena *arena;
    ARRAY(Part) parts; /* all that have been referred to */
} Schema;

static const char *any_of(Arena *arena, Texts choices) {
    if (choices.count == 1) return choices.items[0];
    return OBJECT(arena, {"anyOf", deem_array(arena, choices)});
}

static const char *either(Arena *arena, const char *first, const char *second) {
    return OBJECT(arena, {"anyOf", LIST(arena, first, second)});
}

static const char *list_of(Arena *arena, const char *item, uint32_t count) {
    const char *size = count ? deem_numeral(arena, count) : NULL;
    return OBJECT(arena, {"type", "\"array\""}, {"items", item}, {"minItems", size},
                  {"maxItems", size});
}

/* With `up: z`, which may stand in another file, the third may be left out. */
static const char *coordinates(Arena *arena, const char *item) {
    return OBJECT(arena, {"type", "\"array\""}, {"items", item}, {"minItems", "2"},
                  {"maxItems", "3"});
}

/* The linter's key may stand in any mapping. */
static const char *map_of(Arena *arena, const char *value) {
    return OBJECT(arena, {"type", "[\"object\",\"null\"]"},
                  {"properties", OBJECT(arena, {deem_ignore_key.name, REFERENCE("ignore")})},
                  {"additionalProperties", value});
}

static const char *required_keys(Arena *arena, const KeyTable *table) {
    Texts names = {0};
    for (uint32_t i = 0; i < table->count; i++) {
        const Key *key = &table->keys[i];
        if (key->flags & KEY_REQUIRED) ARENA_PUSH(arena, names, deem_quoted(arena, key->name));
    }
    return names.count ? deem_array(arena, names) : NULL;
}

static const char *part_name(Arena *arena, Part part) {
    return deem_arena_format(arena, "%s%s", part.table->name, part.is_override ? "_override" : "");
}

static const char *refer_to(Schema *schema, Part part) {
    part.is_override &= required_keys(schema->arena, part.table) != NULL;
    bool is_known = false;
    EACH (const Part, known, schema->parts) {
        is_known |= known->table == part.table && known->is_override == part.is_override;
    }
    if (!is_known) ARENA_PUSH(schema->arena, schema->parts, part);
    Arena *arena = schema->arena;
    const char *path = deem_arena_format(arena, "#/definitions/%s", part_name(arena, part));
    return OBJECT(arena, {"$ref", deem_quoted(arena, path)});
}

static const char *described_word(Arena *arena, const char *text, const char *help) {
    return OBJECT(arena, {"const", deem_quoted(arena, text)},
                  {"description", deem_quoted(arena, help)});
}

static const char *words_schema(Arena *arena, const Key *key) {
    Texts words = {0};
    for (const Word *word = key->words; word->text; word++) {
        ARENA_PUSH(arena, words, described_word(arena, word->text, word->help));
        if (!strcmp(word->text, "off")) ARENA_PUSH(arena, words, "{\"const\":false}");
    }
    if (key->flags & (KEY_OPEN_WORDS | KEY_OR_TABLE)) ARENA_PUSH(arena, words, NAME);
    /* Even one word stands in a list, as the key has a description of its own. */
    return OBJECT(arena, {"anyOf", deem_array(arena, words)});
}

static const char *name_schema(Arena *arena, SymbolKind kind) {
    Texts names = {0};
    for (const CurvePreset *preset = deem_curve_presets; preset->name; preset++) {
        if (kind != SYMBOL_CURVE) break;
        ARENA_PUSH(arena, names, described_word(arena, preset->name, preset->help));
    }
    ARENA_PUSH(arena, names, "{\"type\":[\"string\",\"boolean\"]}");
    return any_of(arena, names);
}

/* Text stands for a constant or an expression. Bounds bind only numbers. */
static const char *number_schema(Arena *arena, const Key *key) {
    bool is_whole = key->form == FORM_INT || key->type == DEEM_INT;
    const char *types = LIST(arena, is_whole ? "\"integer\"" : "\"number\"", "\"string\"",
                             key->form == FORM_EXPRESSION ? "\"boolean\"" : NULL);
    return OBJECT(
        arena, {"type", types},
        {key->bounds == BOUNDS_ABOVE ? "exclusiveMinimum" : "minimum",
         key->bounds ? deem_numeral(arena, key->low) : NULL},
        {"maximum", key->bounds == BOUNDS_BETWEEN ? deem_numeral(arena, key->high) : NULL});
}

/* Such as `members`, for which tags alone may stand, and whose mapping chooses entities. */
static const char *entities_schema(Arena *arena, const KeyTable *table, const char *mapping) {
    Texts keys = {0};
    ARENA_PUSH(arena, keys, deem_quoted(arena, deem_ignore_key.name));
    for (uint32_t i = 0; i < table->count; i++) {
        if (i == KEY_DOC || key_chooses_entities(i))
            ARENA_PUSH(arena, keys, deem_quoted(arena, table->keys[i].name));
    }
    const char *tag = name_schema(arena, SYMBOL_TAG);
    return either(arena,
                  OBJECT(arena, {"allOf", LIST(arena, mapping)},
                         {"propertyNames", OBJECT(arena, {"enum", deem_array(arena, keys)})}),
                  either(arena, tag, list_of(arena, tag, 0)));
}

/* A row is its name alone, or its name with the values of its columns. */
static const char *rows_schema(Arena *arena) {
    const char *item = either(arena, NAME, map_of(arena, REFERENCE("values")));
    return either(arena, item, list_of(arena, item, 0));
}

static const char *mapping_schema(Schema *schema, const Key *key) {
    Arena *arena = schema->arena;
    const bool is_override = key->arity == ARITY_ENTRIES;
    const char *mapping = refer_to(schema, (Part){key->table, is_override});
    if (key->symbol == SYMBOL_TAG) return entities_schema(arena, key->table, mapping);
    Texts forms = {0};
    ARENA_PUSH(arena, forms, mapping);
    if (deem_other_keys(key))
        ARENA_PUSH(arena, forms, refer_to(schema, (Part){deem_other_keys(key), is_override}));
    if (key->flags & KEY_OR_TYPE)
        ARENA_PUSH(arena, forms, words_schema(arena, &(Key){.words = deem_parameter_types}));
    if (key->flags & KEY_OR_TABLE) ARENA_PUSH(arena, forms, "{\"type\":[\"string\",\"boolean\"]}");
    if (key->flags & KEY_OR_NAME) ARENA_PUSH(arena, forms, name_schema(arena, key->symbol));
    return any_of(arena, forms);
}

static const char *item_schema(Schema *schema, const Key *key) {
    static const char *const text = "{\"type\":\"string\"}";
    static const char *const text_or_bool = "{\"type\":[\"string\",\"boolean\"]}";
    Arena *arena = schema->arena;
    switch (key->form) {
    case FORM_ANY: return "{}";
    case FORM_INT:
    case FORM_NUMBER:
        if (!(key->flags & KEY_OR_WORD)) return number_schema(arena, key);
        return either(arena, words_schema(arena, key), number_schema(arena, key));
    case FORM_TEXT:
    case FORM_PATTERN: return SCALAR;
    case FORM_WORD: return words_schema(arena, key);
    case FORM_NEW_NAME: return key->symbol == SYMBOL_ENUM_VALUE ? NAME : text_or_bool;
    case FORM_EXPRESSION:
        if (!key->type) return REFERENCE("value");
        return key->type == DEEM_INT || key->type == DEEM_FLOAT ? number_schema(arena, key)
                                                                : text_or_bool;
    case FORM_PLACE: return either(arena, text, REFERENCE("vec3"));
    case FORM_LOOP:
    case FORM_EFFECT: return text;
    case FORM_SET: return text_or_bool;
    case FORM_ROWS: return rows_schema(arena);
    case FORM_VALUE: return REFERENCE("value");
    case FORM_STATE: return REFERENCE("state");
    case FORM_MAPPING: return mapping_schema(schema, key);
    default: return text_or_bool;
    }
}

static const char *value_schema(Schema *schema, const Key *key) {
    Arena *arena = schema->arena;
    const char *item = item_schema(schema, key);
    if (key->form == FORM_STATE) return key->arity == ARITY_MAP ? map_of(arena, item) : item;
    if (key->form == FORM_ROWS) return item;
    if (key->arity == ARITY_ENTRIES) item = either(arena, NAME, map_of(arena, item));
    if (key->flags & KEY_OF_PAIRS) item = list_of(arena, item, 2);
    if (key->flags & KEY_ORDERED)
        return either(arena, map_of(arena, item), list_of(arena, map_of(arena, item), 0));
    switch (key->arity) {
    case ARITY_ONE: return item;
    case ARITY_PAIR: return list_of(arena, item, 2);
    case ARITY_TRIPLE: return coordinates(arena, item);
    case ARITY_MAP: return map_of(arena, item);
    default: return either(arena, list_of(arena, item, 0), item);
    }
}

static const char *default_of(Arena *arena, const Key *key) {
    if (!(key->flags & KEY_HAS_DEFAULT)) return NULL;
    if (key->form == FORM_BOOL) return key->fallback ? "true" : "false";
    return key->form == FORM_WORD ? deem_quoted(arena, deem_key_word(key, (uint32_t)key->fallback))
                                  : deem_numeral(arena, key->fallback);
}

/* Adds to a schema's members. Beside `$ref`, they would not count. */
static const char *described(Arena *arena, const char *inner, const char *help,
                             const char *fallback) {
    const char *head =
        OBJECT(arena, {"description", deem_quoted(arena, help)}, {"default", fallback});
    if (!strncmp(inner, "{\"$ref", 6)) inner = OBJECT(arena, {"allOf", LIST(arena, inner)});
    return deem_objects_joined(arena, head, inner);
}

static const char *properties_of(Schema *schema, const KeyTable *table) {
    Arena *arena = schema->arena;
    Members members = {0};
    for (const Key *key = table->keys; key < table->keys + table->count; key++) {
        const char *help =
            key->otherwise ? deem_arena_format(arena, "%s Default: %s.", key->help, key->otherwise)
                           : key->help;
        const char *value =
            described(arena, value_schema(schema, key), help, default_of(arena, key));
        ARENA_PUSH(arena, members, (Member){key->name, value});
    }
    ARENA_PUSH(arena, members, (Member){deem_ignore_key.name, REFERENCE("ignore")});
    return deem_object(arena, members.items, members.count);
}

static const char *choice_of(Arena *arena, const KeyTable *table) {
    Texts choices = {0};
    for (uint32_t i = KEY_DOC + 1; i < table->count; i++) {
        const char *name = deem_quoted(arena, table->keys[i].name);
        ARENA_PUSH(arena, choices, OBJECT(arena, {"required", LIST(arena, name)}));
    }
    return deem_array(arena, choices);
}

static const char *tuple_schema(Arena *arena, const KeyTable *table) {
    const char *number = number_schema(arena, &table->keys[KEY_DOC + 1]);
    return either(arena, list_of(arena, number, 2), list_of(arena, number, 4));
}

static const char *part_schema(Schema *schema, Part part) {
    Arena *arena = schema->arena;
    const KeyTable *table = part.table;
    const char *required = part.is_override ? NULL : required_keys(arena, table);
    const char *mapping = OBJECT(
        arena, {"type", required || table->is_choice ? "\"object\"" : "[\"object\",\"null\"]"},
        {"properties", properties_of(schema, table)}, {"required", required},
        {"oneOf", table->is_choice ? choice_of(arena, table) : NULL},
        {"additionalProperties", "false"});
    Texts forms = {0};
    ARENA_PUSH(arena, forms, mapping);
    if (table->is_tuple) ARENA_PUSH(arena, forms, tuple_schema(arena, table));
    for (const Key *key = table->keys; key < table->keys + table->count; key++) {
        if (!(key->flags & KEY_SHORT)) continue;
        /* A mapping is never the short form, so a lone item of a list cannot be. */
        ARENA_PUSH(arena, forms,
                   key->form == FORM_MAPPING ? list_of(arena, item_schema(schema, key), 0)
                                             : value_schema(schema, key));
    }
    return described(arena, any_of(arena, forms),
                     deem_arena_format(arena, "The keys of %s.", table->phrase), NULL);
}

static const char *definitions_of(Schema *schema) {
    Arena *arena = schema->arena;
    const char *layer = either(arena, NAME, REFERENCE("values"));
    const char *held = either(arena, REFERENCE("value"), map_of(arena, REFERENCE("value")));
    const Member shared[] = {
        {"ignore",
         described(arena, value_schema(schema, &deem_ignore_key), deem_ignore_key.help, NULL)},
        {"vec3", described(arena, coordinates(arena, "{\"type\":[\"number\",\"string\"]}"),
                           "x, y and z. With `up: z`, z may be left out.", NULL)},
        {"value", described(arena, either(arena, SCALAR, REFERENCE("vec3")),
                            "Read as the type that its place expects.", NULL)},
        {"values",
         described(arena, map_of(arena, held),
                   "Values by variable or column; one with `per` has them by key.", NULL)},
        {"state", described(arena, either(arena, layer, list_of(arena, layer, 0)),
                            "A state's name, values by variable, or a list of these.", NULL)},
    };
    Members members = {0};
    for (uint32_t i = 0; i < schema->parts.count; i++) {
        Part part = schema->parts.items[i];
        ARENA_PUSH(arena, members, (Member){part_name(arena, part), part_schema(schema, part)});
    }
    for (size_t i = 0; i < COUNT_OF(shared); i++) ARENA_PUSH(arena, members, shared[i]);
    return deem_object(arena, members.items, members.count);
}

const char *deem_schema_text(Session *session) {
    Arena *arena = &session->arena;
    Schema schema = {arena};
    const char *properties = properties_of(&schema, &deem_file_keys);
    const char *compact =
        OBJECT(arena, {"$schema", "\"http://json-schema.org/draft-07/schema#\""},
               {"title", "\"deem definitions\""},
               {"description", "\"One file of a deem project. Sections merge across files.\""},
               {"type", "[\"object\",\"null\"]"}, {"properties", properties},
               {"additionalProperties", "false"}, {"definitions", definitions_of(&schema)});

    deem_source source = {"schema.json", compact, strlen(compact)};
    deem_load_desc desc = {.size = sizeof desc, .sources = &source, .source_count = 1};
    Project project;
    deem_status status = deem_session_parse(session, &desc, &project);
    assert(status == DEEM_OK);
    (void)status;
    Writer writer = deem_growing_writer(arena);
    deem_emit_json(&writer, project.files.items[0].root);
    return writer.buffer;
}

ExitCode deem_command_schema(Session *session) {
    return deem_deliver(session, deem_schema_text(session));
}
