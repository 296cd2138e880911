#include "lsp/offers.h"

#include "document/characters.h"
#include "loader/sections/roles.h"
#include "lsp/about.h"

enum { MOST_VALUES = 1000 };

/* Of a kind with more names than the first, other files give only so many as the second. */
enum { MOST_NAMES = 200, MOST_SIFTED = 50 };

/* A bare word in JSON gets its quotes. */
static const char *inserted_text(const Offers *offers, const char *name) {
    const Spot *spot = &offers->spot;
    bool needs_quotes = offers->request->file->is_json && !spot->is_quoted;
    bool needs_colon = offers->are_keys && !spot->has_colon && !spot->is_quoted;
    if (!offers->are_keys && (!strcmp(name, "true") || !strcmp(name, "false"))) return name;
    return deem_arena_format(offers->request->arena, needs_quotes ? "\"%s\"%s" : "%s%s", name,
                             needs_colon ? ": " : "");
}

void deem_offer(Offers *offers, Offer offer) {
    const Request *request = offers->request;
    Arena *arena = request->arena;
    deem_name handle = deem_name_of(offer.name);
    if (!handle || map_get(&offers->seen, handle) != NO_INDEX) return;
    deem_map_put(arena, &offers->seen, handle, 0);
    if (!offers->range)
        offers->range = deem_range_json(request, request->file->index, offers->spot.word);
    const char *edit = OBJECT(arena, {"range", offers->range},
                              {"newText", deem_quoted(arena, inserted_text(offers, offer.name))});
    if (!request->talents.has_all_completion_icons) offer.icon = MIN(offer.icon, ICON_REFERENCE);
    const char *item = OBJECT(
        arena, {"label", deem_quoted(arena, offer.name)}, {"kind", deem_numeral(arena, offer.icon)},
        {"detail", deem_quoted(arena, offer.detail)},
        {"documentation", offer.help && *offer.help ? deem_quoted(arena, offer.help) : NULL},
        {"sortText",
         deem_quoted(arena, deem_arena_format(arena, "%07u", (unsigned)offers->items.count))},
        {"textEdit", edit});
    ARENA_PUSH(arena, offers->items, item);
}

void deem_offer_words(Offers *offers, const char *words) {
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] != 0)) {
        deem_offer(offers,
                   (Offer){deem_arena_text(offers->request->arena, words, length), ICON_KEYWORD});
    }
}

static Icon icon_of(SymbolKind kind) {
    if (kind == SYMBOL_CONSTANT) return ICON_CONSTANT;
    if (kind == SYMBOL_VARIABLE) return ICON_VARIABLE;
    if (kind == SYMBOL_COLUMN) return ICON_COLUMN;
    if (kind == SYMBOL_TABLE) return ICON_TABLE;
    if (kind == SYMBOL_EXPRESSION) return ICON_FUNCTION;
    return kind == SYMBOL_METHOD || kind == SYMBOL_HANDLER ? ICON_METHOD : ICON_REFERENCE;
}

/* `owner` is null for any. */
static void offer_symbols(Offers *offers, SymbolKind kind, const uint32_t *owner) {
    EACH (const Symbol, symbol, offers->load->symbols) {
        if (symbol->kind != kind || symbol->role != ROLE_DEFINITION) continue;
        if (owner && symbol->owner != *owner) continue;
        deem_offer(offers, (Offer){symbol->text, icon_of(kind), deem_symbol_noun(kind)});
    }
}

static bool is_being_written(const Offers *offers, Place place) {
    const SourceFile *file = offers->request->file;
    Place word = deem_source_place(file, offers->spot.word);
    return place.file == word.file && place.line == word.line && place.column == word.column;
}

static void offer_label_of(Offers *offers, const Model *model, SymbolKind kind,
                           const Label *label) {
    deem_offer(offers,
               (Offer){label->text, icon_of(kind),
                       deem_summary(offers->request->arena, model, kind, label), label->doc});
}

void deem_offer_label(Offers *offers, SymbolKind kind, const Label *label) {
    offer_label_of(offers, offers->load->model, kind, label);
}

/* If the names come from a draft, the load that has those of all other files; else null. */
static const Load *rest_of_project(const Offers *offers) {
    const Analysis *analysis = offers->request->analysis;
    return offers->load == &analysis->draft ? &analysis->load : NULL;
}

static bool is_drafted(const Offers *offers, Place place) {
    return place.line && is_in_focus(&offers->load->project, place.file);
}

typedef enum Demand { DEMAND_ANY, DEMAND_CALLABLE, DEMAND_ON_REQUEST } Demand;

/* Lets the names of one kind pass, or if they are many, some that contain what has been typed. */
typedef struct Sieve {
    Offers *offers;
    SymbolKind kind;
    Demand demand;
    const char *typed; /* null lets all pass */
    uint32_t room;
} Sieve;

static bool contains(const char *text, const char *part) {
    for (;; text++) {
        size_t same = 0;
        while (part[same] && (text[same] | 0x20) == (part[same] | 0x20) && text[same]) same++;
        if (!part[same] || !*text) return !part[same];
    }
}

static bool passes(Sieve *sieve, const char *name, uint32_t file) {
    if (!sieve->typed) return true;
    bool is_own = file == sieve->offers->request->file->index;
    if ((!sieve->room && !is_own) || !contains(name, sieve->typed) ||
        map_get(&sieve->offers->seen, deem_name_of(name)) != NO_INDEX)
        return false;
    sieve->room -= !is_own;
    return true;
}

/* A tag exists by being mentioned, and so does one that is only being typed. */
static bool is_half_written_tag(const Offers *offers, const Label *tag) {
    if (tag->place.file != offers->request->file->index || !is_being_written(offers, tag->place))
        return false;
    EACH (const Symbol, symbol, offers->load->symbols) {
        if (symbol->kind == SYMBOL_TAG && symbol->name == tag->name &&
            !is_being_written(offers, symbol->place))
            return false;
    }
    return true;
}

static void sift_shelf(Sieve *sieve, const Load *load) {
    Offers *offers = sieve->offers;
    bool is_rest = load != offers->load;
    Shelf shelf = deem_shelf(load->model, sieve->kind);
    for (uint32_t i = 0; i < shelf.count && (sieve->room || !is_rest); i++) {
        const Label *label = shelf_label(shelf, i);
        if (!label->name || (is_rest && is_drafted(offers, label->place))) continue;
        if (sieve->kind == SYMBOL_TAG && !is_rest && is_half_written_tag(offers, label)) continue;
        if (sieve->demand &&
            ((const Option *)label)->is_on_request != (sieve->demand == DEMAND_ON_REQUEST))
            continue;
        if (passes(sieve, label->text, label->place.file))
            offer_label_of(offers, load->model, sieve->kind, label);
    }
}

static void sift_name(Sieve *sieve, const char *name, uint32_t file) {
    if (passes(sieve, name, file))
        deem_offer(sieve->offers,
                   (Offer){name, icon_of(sieve->kind), deem_symbol_noun(sieve->kind)});
}

/* A model has no labels for entities, nor for considerations that have errors. */
static void sift_unlabelled(Sieve *sieve) {
    const Offers *offers = sieve->offers;
    const Catalog *catalog = offers->request->analysis->catalog;
    if (!catalog || rest_of_project(offers)) {
        EACH (const Symbol, symbol, offers->load->symbols) {
            if (symbol->kind == sieve->kind && symbol->role == ROLE_DEFINITION)
                sift_name(sieve, symbol->text, symbol->place.file);
        }
    }
    if (!catalog) return;
    EACH (const CatalogName, name, catalog->names[sieve->kind]) {
        if (!is_in_focus(&offers->load->project, name->file))
            sift_name(sieve, name->text, name->file);
    }
}

static void sift(Offers *offers, SymbolKind kind, Demand demand) {
    const Request *request = offers->request;
    const Catalog *catalog = request->analysis->catalog;
    const Load *rest = rest_of_project(offers);
    uint32_t count = kind == SYMBOL_TAG
                         ? deem_shelf((rest ? rest : offers->load)->model, kind).count
                     : catalog ? catalog->names[kind].count
                               : 0;
    Sieve sieve = {offers, kind, demand, .room = MOST_SIFTED};
    if (count > MOST_NAMES) {
        uint32_t start = offers->spot.word.start;
        sieve.typed = deem_arena_text(request->arena, request->file->text + start,
                                      MAX(request->offset, start) - start);
        offers->is_incomplete = true;
    }
    sift_shelf(&sieve, offers->load);
    if (rest) sift_shelf(&sieve, rest);
    if (kind == SYMBOL_ENTITY || kind == SYMBOL_CONSIDERATION) sift_unlabelled(&sieve);
}

void deem_offer_names(Offers *offers, SymbolKind kind) {
    if (kind < SECTION_COUNT || kind == SYMBOL_TAG) {
        sift(offers, kind, DEMAND_ANY);
    } else {
        offers->request->needs_whole = true;
        offer_symbols(offers, kind, NULL);
    }
    for (const CurvePreset *preset = deem_curve_presets; preset->name; preset++) {
        if (kind != SYMBOL_CURVE) break;
        deem_offer(offers, (Offer){preset->name, ICON_CONSTANT, "preset", preset->help});
    }
}

static void offer_mentioned(Offers *offers, SymbolKind kind) {
    const char *noun = deem_symbol_noun(kind);
    EACH (const Symbol, symbol, offers->load->symbols) {
        if (symbol->kind == kind && !is_being_written(offers, symbol->place))
            deem_offer(offers, (Offer){symbol->text, ICON_REFERENCE, noun});
    }
    if (!rest_of_project(offers)) return;
    EACH (const Symbol, symbol, offers->request->analysis->catalog->mentions) {
        if (symbol->kind == kind && !is_drafted(offers, symbol->place))
            deem_offer(offers, (Offer){symbol->text, ICON_REFERENCE, noun});
    }
}

/* One that is only heard is as likely to be wanted as one that is emitted. */
void deem_offer_signals(Offers *offers) {
    offer_mentioned(offers, SYMBOL_SIGNAL);
}

void deem_offer_channels(Offers *offers) {
    deem_offer(offers, (Offer){"main", ICON_REFERENCE, deem_symbol_noun(SYMBOL_CHANNEL),
                               MAIN_CHANNEL_HELP});
    offer_mentioned(offers, SYMBOL_CHANNEL);
}

void deem_offer_callable(Offers *offers) {
    sift(offers, SYMBOL_ACTION, DEMAND_CALLABLE);
    sift(offers, SYMBOL_GOAL, DEMAND_CALLABLE);
}

void deem_offer_on_request(Offers *offers, SymbolKind kind) {
    sift(offers, kind, DEMAND_ON_REQUEST);
}

/* Of a long table, only those that contain what has been typed. */
void deem_offer_enum_values(Offers *offers, uint32_t enumeration) {
    const Request *request = offers->request;
    const Model *model = offers->load->model;
    if (enumeration >= model->enumerations.count) return;
    const DataTable *table = deem_table_of_rows(model, DEEM_ENUM, enumeration);
    const char *detail = table ? deem_arena_format(request->arena, "row of `%s`", table->label.text)
                               : deem_symbol_noun(SYMBOL_ENUM_VALUE);
    Labels values = model->enumerations.items[enumeration].values;
    bool is_long = values.count > MOST_VALUES;
    offers->is_incomplete |= is_long;
    uint32_t start = offers->spot.word.start;
    const char *typed = deem_arena_text(request->arena, request->file->text + start,
                                        is_long ? request->offset - start : 0);
    for (uint32_t i = table ? 1 : 0, room = MOST_VALUES; i < values.count && room; i++) {
        if (!strstr(values.items[i].text, typed)) continue;
        deem_offer(offers, (Offer){values.items[i].text, ICON_ENUM_VALUE, detail});
        room--;
    }
}

void deem_offer_columns(Offers *offers, const DataTable *table) {
    for (uint32_t i = 0; table && i < table->column_count; i++) {
        const TableColumn *column = &offers->load->model->columns.items[table->columns_from + i];
        deem_offer_label(offers, SYMBOL_COLUMN, &column->declared.label);
    }
}

void deem_offer_entities(Offers *offers) {
    deem_offer_spawned(offers);
    deem_offer_names(offers, SYMBOL_ENTITY);
}

void deem_offer_values(Offers *offers, Typed typed) {
    if (typed.type == DEEM_ENUM) deem_offer_enum_values(offers, typed.enumeration);
    if (typed.type == DEEM_BOOL) deem_offer_words(offers, "true false");
    if (typed.type == DEEM_ENTITY) deem_offer_entities(offers);
    bool is_row = deem_table_of_rows(offers->load->model, typed.type, typed.enumeration);
    if ((is_row || typed.type == DEEM_ENTITY) && !offers->are_keys)
        deem_offer_words(offers, "none");
}

static void offer_parameters_of(Offers *offers, const Option *option) {
    EACH (const Parameter, parameter, option->parameters) {
        const char *detail =
            deem_arena_format(offers->request->arena, "%s of `%s`",
                              deem_symbol_noun(SYMBOL_PARAMETER), option->label.text);
        deem_offer(offers,
                   (Offer){parameter->label.text, ICON_VARIABLE, detail, parameter->label.doc});
    }
}

/* A consideration that is being typed does not compile, and so no option lists it. The symbols
 * still tell where it is used, and the nearest option above that is its user. */
static void offer_parameters_of_users(Offers *offers, const char *consideration) {
    const Model *model = offers->load->model;
    deem_name name = deem_name_of(consideration);
    EACH (const Symbol, use, offers->load->symbols) {
        if (use->kind != SYMBOL_CONSIDERATION || use->role != ROLE_REFERENCE) continue;
        if (use->name != name) continue;
        const Option *user = NULL;
        EACH (const Option, option, model->options) {
            Place place = option->label.place;
            if (place.file != use->place.file || place.line > use->place.line) continue;
            if (!user || place.line > user->label.place.line) user = option;
        }
        if (user) offer_parameters_of(offers, user);
    }
}

void deem_offer_parameters(Offers *offers) {
    const Spot *spot = &offers->spot;
    const Option *option = deem_spot_option(&offers->scope);
    if (spot->is_in_role) {
        Label member = deem_member_parameter((Place){0}).label;
        deem_offer(offers, (Offer){member.text, ICON_VARIABLE, deem_symbol_noun(SYMBOL_PARAMETER),
                                   member.doc});
    }
    if (option) offer_parameters_of(offers, option);
    if (spot->section == SYMBOL_CONSIDERATION && offers->load->model) {
        offer_parameters_of_users(offers, spot->definition);
    }
    if (spot->section == SYMBOL_CONSIDERATION || spot->section == SYMBOL_SENSOR) {
        deem_offer(offers, (Offer){"target", ICON_VARIABLE, deem_symbol_noun(SYMBOL_PARAMETER)});
    }
}

void deem_offer_spawned(Offers *offers) {
    const Model *model = offers->load->model;
    const Spot *spot = &offers->spot;
    const void *found = deem_find(model, spot->section, spot->definition);
    if (found && spot->section == SYMBOL_SCENARIO) {
        uint32_t owner = (uint32_t)((const Scenario *)found - model->scenarios.items);
        offer_symbols(offers, SYMBOL_SPAWNED, &owner);
    } else if (found && spot->section == SYMBOL_TEST) {
        const Test *test = found;
        uint32_t owner = model->scenarios.count + (uint32_t)(test - model->tests.items);
        offer_symbols(offers, SYMBOL_SPAWNED, &owner);
        offer_symbols(offers, SYMBOL_SPAWNED, &test->scenario);
    }
}
