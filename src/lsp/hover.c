/* What is shown for a name, a key, a word or a function under the pointer. */
#include "base/utf8.h"
#include "document/characters.h"
#include "host/text/plot.h"
#include "loader/core/fields.h"
#include "lsp/about.h"
#include "lsp/request.h"
#include "lsp/scope.h"
#include "lsp/table_text.h"

enum { PLOT_WIDTH = 28, PLOT_HEIGHT = 6, MOST_LINES = 14, LONGEST_LINE = 120 };

typedef struct Card {
    const Request *request;
    const Model *model;
    Writer text;
} Card;

static bool is_before(Place a, Place b) {
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

static void add_paragraph(Card *card, const char *text) {
    if (text && *text)
        deem_write_format(&card->text, "%s%s", card->text.length ? "\n\n" : "", text);
}

static void add_block(Card *card, const char *language, const char *lines) {
    if (!*lines) return;
    add_paragraph(card, card->request->talents.has_markdown
                            ? deem_arena_format(card->text.arena, "````%s\n%s````", language, lines)
                            : deem_arena_text(card->text.arena, lines, strlen(lines) - 1));
}

static void add_plot(Card *card, const Consideration *plotted) {
    if (!plotted || !plotted->curve) return;
    Writer plot = deem_growing_writer(card->text.arena);
    deem_plot_text(&plot, plotted, PLOT_WIDTH, PLOT_HEIGHT);
    add_block(card, "text", plot.buffer);
}

/* The definition as it is written, less the indentation of its name, and cut short. */
static void add_source(Card *card, const Symbol *definition) {
    const SourceFile *file = request_file(card->request, definition->place.file);
    const TreeEntry *section =
        deem_tree_find(file->root, deem_file_keys.keys[definition->kind].name);
    const TreeEntry *entry = section ? deem_tree_find(&section->value, definition->text) : NULL;
    if (!entry || entry->value.aliased || entry->value.span.end <= entry->key.span.end) return;
    Writer lines = deem_growing_writer(card->text.arena);
    const char *at = file->text + entry->key.span.start;
    const char *end = file->text + entry->value.span.end;
    while (is_white(end[-1])) end--;
    for (uint32_t count = 0; at < end && count < MOST_LINES; count++) {
        size_t length = MIN(strcspn(at, "\r\n"), (size_t)(end - at));
        size_t shown = MIN(length, LONGEST_LINE);
        while (shown < length && utf8_continues(at[shown])) shown--;
        deem_write_format(&lines, "%.*s%s\n", (int)shown, at, shown < length ? "…" : "");
        at += length;
        at += strspn(at, "\r\n");
        at += MIN(strspn(at, " \t"), entry->key.place.column - 1);
    }
    if (at < end) deem_write(&lines, "  …\n");
    add_block(card, file->is_json ? "json" : "yaml", lines.buffer);
}

static void add_preset(Card *card, const char *name) {
    for (const CurvePreset *preset = deem_curve_presets; preset->name; preset++) {
        if (strcmp(preset->name, name) != 0) continue;
        Curve curve = deem_curve_from_preset(card->text.arena, preset);
        add_paragraph(card, deem_arena_format(card->text.arena, "A preset: %s.", preset->help));
        add_plot(card, &(Consideration){.curve = &curve});
    }
}

static void add_enumeration(Card *card, uint32_t enumeration) {
    if (!card->model || enumeration >= card->model->enumerations.count) return;
    Texts values = {0};
    EACH (const Label, value, card->model->enumerations.items[enumeration].values) {
        ARENA_PUSH(card->text.arena, values, value->text);
    }
    add_paragraph(card, deem_arena_format(card->text.arena, "From lowest to highest: `%s`.",
                                          deem_join(card->text.arena, values, "`, `")));
}

static void add_parameter(Card *card, const Symbol *symbol) {
    Parameter parameter;
    if (!deem_parameter_of(card->model, symbol, &parameter)) return;
    const Option *option = &card->model->options.items[symbol->owner];
    add_paragraph(
        card,
        deem_arena_format(card->text.arena, "Of `%s`, with the type %s.", option->label.text,
                          deem_declared_type(card->model, parameter.type, parameter.enumeration)));
    if (parameter.domain == DOMAIN_GIVEN)
        add_paragraph(card, "It has no domain, so it must always be given.");
    add_paragraph(card, parameter.label.doc);
}

static void add_channel(Card *card, const Symbol *symbol) {
    const Model *model = card->model;
    const Label *channel = deem_find(model, SYMBOL_CHANNEL, symbol->text);
    if (!channel) return;
    if (channel == model->channels.items) {
        add_paragraph(card, MAIN_CHANNEL_HELP);
        return;
    }
    Texts holders = {0};
    EACH (const Option, option, model->options) {
        if (option->channels >> (channel - model->channels.items) & 1)
            ARENA_PUSH(card->text.arena, holders, option->label.text);
    }
    if (!holders.count) return;
    add_paragraph(card, deem_arena_format(card->text.arena, "Held by `%s`.",
                                          deem_join(card->text.arena, holders, "`, `")));
}

static void add_map(Card *card, const InfluenceMap *map) {
    if (!map || !cell_count(&map->shape)) return;
    add_paragraph(card, deem_arena_format(card->text.arena, "%u by %u cells.",
                                          (unsigned)map->shape.columns, (unsigned)map->shape.rows));
}

/* Only profiles write constants and options. The nearest one above a write is its writer. */
static void add_level(Card *card, const GameLevel *level) {
    if (!level) return;
    uint32_t doors = 0;
    EACH (const Wall, wall, level->walls) doors += wall->whiles.count > 0;
    add_paragraph(card,
                  deem_arena_format(card->text.arena, "%u wall%s, %u with a `while`.",
                                    level->walls.count, level->walls.count == 1 ? "" : "s", doors));
}

static void add_profiles(Card *card, const Symbol *changed) {
    Texts names = {0};
    EACH (const Symbol, write, card->request->load->symbols) {
        if (!card->model || write->role != ROLE_WRITE || !same_symbol(write, changed)) continue;
        const Label *writer = NULL;
        EACH (const Profile, profile, card->model->profiles) {
            Place place = profile->label.place;
            if (place.file == write->place.file && is_before(place, write->place))
                writer = &profile->label;
        }
        if (writer) ARENA_PUSH(card->text.arena, names, writer->text);
    }
    if (!names.count) return;
    add_paragraph(card, deem_arena_format(card->text.arena, "Profiles that change %s: `%s`.",
                                          changed->kind == SYMBOL_CONSTANT ? "it" : "its priority",
                                          deem_join(card->text.arena, names, "`, `")));
}

static void add_table(Card *card, const DataTable *table) {
    Arena *arena = card->text.arena;
    uint32_t count = row_count(card->model, table->enumeration);
    add_paragraph(card,
                  deem_arena_format(arena, "%u row%s.", (unsigned)count, count == 1 ? "" : "s"));
    add_block(card, "yaml", deem_columns_text(arena, card->model, table));
}

static void describe_part_of_table(Card *card, const DataTable *table, const Symbol *symbol) {
    Arena *arena = card->text.arena;
    bool is_row = symbol->kind == SYMBOL_ENUM_VALUE;
    const Variable *column = is_row ? NULL : deem_column_named(card->model, table, symbol->text);
    const char *noun = column ? deem_summary(arena, card->model, SYMBOL_COLUMN, &column->label)
                       : strcmp(symbol->text, "none") ? "row"
                                                      : "no row";
    add_paragraph(
        card, deem_arena_format(arena, "`%s`: %s of `%s`", symbol->text, noun, table->label.text));
    if (column) add_paragraph(card, column->label.doc);
    if (is_row) add_block(card, "yaml", deem_row_text(arena, card->model, table, symbol->name));
}

static void describe_local(Card *card, const Spot *spot, const char *word) {
    Arena *arena = card->text.arena;
    LocalNames locals = deem_local_names(&(Scope){arena, card->model, spot});
    EACH (const LocalName, local, locals) {
        if (strcmp(local->name, word) != 0) continue;
        const char *type =
            deem_declared_type(card->model, local->typed.type, local->typed.enumeration);
        add_paragraph(card, deem_arena_format(arena, "`%s`: %s, with the type %s", word,
                                              local->detail, type));
        return;
    }
}

static void describe_symbol(Card *card, const Symbol *symbol) {
    Arena *arena = card->text.arena;
    const DataTable *owner = deem_table_of_symbol(card->model, symbol);
    if (owner) {
        describe_part_of_table(card, owner, symbol);
        return;
    }
    const void *found = deem_find(card->model, symbol->kind, symbol->text);
    const Label *label = found;
    add_paragraph(card, deem_arena_format(arena, "`%s`: %s", symbol->text,
                                          deem_summary(arena, card->model, symbol->kind, label)));
    if (label) add_paragraph(card, label->doc);
    if (symbol->kind == SYMBOL_CONSIDERATION) add_plot(card, found);
    if (symbol->kind == SYMBOL_ENUM_VALUE) add_enumeration(card, symbol->owner);
    if (symbol->kind == SYMBOL_PARAMETER) add_parameter(card, symbol);
    if (symbol->kind == SYMBOL_CHANNEL) add_channel(card, symbol);
    if (symbol->kind == SYMBOL_MAP) add_map(card, found);
    if (symbol->kind == SYMBOL_LEVEL) add_level(card, found);
    if (symbol->kind != SYMBOL_VARIABLE) add_profiles(card, symbol);
    if (symbol->kind == SYMBOL_CURVE && !found) add_preset(card, symbol->text);
    if (symbol->kind == SYMBOL_CURVE && found) {
        add_plot(card, &(Consideration){.curve = ((const NamedCurve *)found)->curve});
    }
    if (symbol->kind == SYMBOL_TABLE && found) {
        add_table(card, found);
        return;
    }
    const Symbol *definition = deem_symbol_definition(&card->request->load->symbols, symbol);
    if (definition && definition != symbol && symbol->kind < SECTION_COUNT) {
        add_source(card, definition);
    }
}

/* The consideration whose `curve` has the key that stands here. Its value begins at the next word.
 */
static const Consideration *consideration_at(const Card *card, Span key) {
    const SourceFile *file = card->request->file;
    uint32_t next = key.end + (uint32_t)strspn(file->text + key.end, "\"': \t\r\n");
    Place from = deem_source_place(file, key);
    Place to = deem_source_place(file, (Span){next, next});
    EACH (const Consideration, entry, card->model->considerations) {
        Place place = entry->curve_place;
        if (place.file == from.file && is_before(from, place) && !is_before(to, place))
            return entry;
    }
    return NULL;
}

static void describe_key(Card *card, const Spot *spot, const char *word) {
    const KeyTable *table = spot->table;
    if (spot->other_table && deem_key_position(table, word) == NO_INDEX) table = spot->other_table;
    uint32_t index = deem_key_position(table, word);
    if (index == NO_INDEX) return;
    Arena *arena = card->text.arena;
    const Key *key = &table->keys[index];
    add_paragraph(card, deem_arena_format(arena, "`%s`: key of %s", word, table->phrase));
    add_paragraph(card, key->help);
    const char *fallback = deem_key_default(arena, key);
    if (*fallback) {
        add_paragraph(card, key->flags & KEY_REQUIRED
                                ? "Required."
                                : deem_arena_format(arena, "Default: %s.", fallback));
    }
    if (key->words && key->words->text) deem_write(&card->text, "\n");
    for (const Word *choice = key->words; choice && choice->text; choice++) {
        deem_write_format(&card->text, "\n- `%s`: %s", choice->text, choice->help);
    }
    if (card->model && key == &deem_consideration_keys.keys[CONSIDERATION_CURVE]) {
        add_plot(card, consideration_at(card, spot->word));
    }
}

static void describe_value(Card *card, const Spot *spot, const char *word) {
    Arena *arena = card->text.arena;
    const Word *words = spot->takes_type ? deem_parameter_types : spot->value_of->words;
    for (const Word *choice = words; choice && choice->text; choice++) {
        if (strcmp(choice->text, word) != 0) continue;
        add_paragraph(card, deem_arena_format(arena, "`%s`: %s", word, choice->help));
    }
    if (spot->value_of->form == FORM_TEXT || spot->value_of->form == FORM_PATTERN) return;
    if (*spot->before && deem_keyword_help(word) &&
        !deem_open_call(arena, spot->before).is_in_string)
        add_paragraph(card, deem_arena_format(arena, "`%s`: %s", word, deem_keyword_help(word)));
    const char *after = card->request->file->text + spot->word.end;
    const Function *function = deem_builtin_named(word);
    if (!function || after[strspn(after, " ")] != '(') return;
    add_paragraph(card, deem_arena_format(arena, "`%s`: built-in function", function->usage));
    add_paragraph(card, function->help);
}

const char *deem_answer_hover(Request *request) {
    Arena *arena = request->arena;
    Card card = {request, request->load->model, deem_growing_writer(arena)};
    Spot spot = deem_spot_at(arena, request->file, request->offset);
    Span span = spot.word;
    const char *word =
        deem_arena_text(arena, request->file->text + span.start, span.end - span.start);
    const Symbol *symbol = deem_request_symbol(request);
    if (spot.is_key && spot.table) describe_key(&card, &spot, word);
    if (!card.text.length && (!symbol || symbol->kind == SYMBOL_LOCAL))
        describe_local(&card, &spot, word);
    if (symbol && !card.text.length) {
        request->needs_whole = symbol->kind == SYMBOL_CHANNEL;
        span = request_span(request, symbol->place);
        describe_symbol(&card, symbol);
    }
    if (spot.value_of && !card.text.length) describe_value(&card, &spot, word);
    if (!card.text.length) return NULL;
    const char *kind = request->talents.has_markdown ? "\"markdown\"" : "\"plaintext\"";
    return OBJECT(arena,
                  {"contents",
                   OBJECT(arena, {"kind", kind}, {"value", deem_quoted(arena, card.text.buffer)})},
                  {"range", deem_range_json(request, request->file->index, span)});
}
