/* The help that goes with a name that was not found. */
#include "document/characters.h"
#include "loader/core/names.h"
#include "loader/keys/keys.h"

enum { MOST_NAMES_COMPARED = 2000000, LONGEST_LISTING = 1024 };

Suggestion deem_suggestion(Loader *loader, Diagnostic *finding, Name written) {
    return (Suggestion){loader, finding, written, deem_nearest_start(written.text, written.length)};
}

bool deem_suggestion_is_wanted(const Suggestion *suggestion) {
    const Loader *loader = suggestion->loader;
    return suggestion->finding && loader->names_compared < MOST_NAMES_COMPARED;
}

static void list_candidate(Suggestion *suggestion, const char *candidate) {
    suggestion->loader->names_compared++;
    if (suggestion->count < MOST_LISTED) suggestion->listed[suggestion->count] = candidate;
    suggestion->count++;
}

void deem_suggest(Suggestion *suggestion, const char *candidate) {
    deem_nearest_offer(&suggestion->nearest, candidate);
    list_candidate(suggestion, candidate);
}

/* The definitions from `*next` on that stand before a file, but not those that a catalog has. */
static void suggest_before(Suggestion *suggestion, SymbolKind kind, uint32_t file, uint32_t *next) {
    const Loader *loader = suggestion->loader;
    for (; *next < definition_count(loader, kind); ++*next) {
        const Definition *definition = definition_at(loader, kind, *next);
        uint32_t own = definition->label.place.file;
        if (definition->value && own >= file) return;
        if (!definition->value || !loader->extract || is_in_focus(loader->project, own))
            deem_suggest(suggestion, definition->label.text);
    }
}

/* An extract suggests what the whole project would, and in the same order. */
void deem_suggest_section(Suggestion *suggestion, SymbolKind kind) {
    const Loader *loader = suggestion->loader;
    if (!deem_suggestion_is_wanted(suggestion)) return;
    meter_pause(loader->meter, loader->arena);
    uint32_t next = 0;
    if (loader->extract) {
        EACH (const CatalogName, name, loader->extract->catalog->names[kind]) {
            if (is_in_focus(loader->project, name->file)) continue;
            suggest_before(suggestion, kind, name->file, &next);
            if (deem_nearest_may_take(&suggestion->nearest, name->sketch))
                deem_nearest_offer(&suggestion->nearest, name->text);
            list_candidate(suggestion, name->text);
        }
    }
    suggest_before(suggestion, kind, NO_INDEX, &next);
}

static bool is_one_word(const char *text) {
    while (is_word_byte(*text)) text++;
    return !*text;
}

void deem_fix_with(Loader *loader, Diagnostic *finding, const char *text) {
    if (!finding) return;
    Place place = finding->at.place;
    /* Anything else might split a cell, or become a formula in a spreadsheet. */
    if (loader->project->files.items[place.file].is_sheet && !is_one_word(text)) return;
    Span span = deem_source_span(&loader->project->files.items[place.file], place);
    /* Spaces around the text only keep it apart from its neighbours. */
    const char *written = loader->project->files.items[place.file].text;
    size_t length = strlen(text);
    bool has_words = text[strspn(text, " ")];
    if (has_words && text[length - 1] == ' ' && is_white(written[span.end])) length--;
    text = deem_arena_text(loader->arena, text, length);
    if (has_words && *text == ' ' && span.start && is_white(written[span.start - 1])) text++;
    deem_report_fix(loader->diagnostics, finding, span, text);
}

static Place place_of_definition(const Loader *loader, const char *text) {
    Name name = {.handle = deem_name_of(text)};
    for (SymbolKind kind = 0; kind < SYMBOL_TEST; kind++) {
        uint32_t index = deem_lookup(loader, kind, name);
        if (index != NO_INDEX) return definition_at(loader, kind, index)->label.place;
        const CatalogEntry *entry =
            loader->extract ? deem_catalog_find(loader->extract->catalog, kind, name.handle) : NULL;
        if (entry && !is_in_focus(loader->project, entry->file)) return entry->written->key.place;
    }
    return (Place){0};
}

bool deem_help_nearest(const Suggestion *suggestion) {
    const Nearest *nearest = &suggestion->nearest;
    if (!nearest->best) return false;
    Loader *loader = suggestion->loader;
    Diagnostic *finding = suggestion->finding;
    if (!finding) return true;
    finding->suspect = place_of_definition(loader, nearest->best);
    HELP(loader, finding, "%s", deem_nearest_help(loader->arena, nearest));
    if (nearest->looks_alike && finding->suspect.line) {
        RELATE(loader, finding, finding->suspect, "defined here");
    }
    if (nearest_is_certain(nearest) && deem_suggestion_is_wanted(suggestion))
        deem_fix_with(loader, finding, nearest->best);
    return true;
}

bool deem_help_other_kind(const Suggestion *suggestion) {
    Loader *loader = suggestion->loader;
    for (SymbolKind kind = 0; kind < SYMBOL_TEST; kind++) {
        uint32_t index = deem_lookup(loader, kind, suggestion->written);
        if (index == NO_INDEX) continue;
        const Label *label = &definition_at(loader, kind, index)->label;
        const char *noun = deem_symbol_noun(kind);
        HELP(loader, suggestion->finding, "`%s` is %s %s, which cannot stand here", label->text,
             deem_article(noun), noun);
        if (label->place.line) RELATE(loader, suggestion->finding, label->place, "defined here");
        return true;
    }
    return false;
}

bool deem_help_listing(const Suggestion *suggestion, const char *lead) {
    if (!suggestion->count || suggestion->count > MOST_LISTED) return false;
    const char *synonym = deem_synonym_of(&suggestion->nearest.written);
    for (uint32_t i = 0; synonym && i < suggestion->count; i++) {
        if (strcmp(suggestion->listed[i], synonym) != 0) continue;
        HELP(suggestion->loader, suggestion->finding, "did you mean `%s`?", synonym);
        return true;
    }
    char listing[LONGEST_LISTING];
    Writer writer = deem_writer(listing, sizeof listing);
    for (uint32_t i = 0; i < suggestion->count; i++) {
        if (i) deem_write(&writer, i + 1 < suggestion->count ? ", " : " or ");
        deem_write_format(&writer, "`%s`", suggestion->listed[i]);
    }
    HELP(suggestion->loader, suggestion->finding, "%s %s", lead, listing);
    return true;
}

/* Such as `walk, run` without its brackets, or `[walk run]` without its comma. */
static bool help_list(const Suggestion *suggestion, SymbolKind kind) {
    Name written = suggestion->written;
    uint32_t count = 0;
    for (uint32_t start = 0, end = 0; end <= written.length; end++) {
        if (end < written.length && !is_one_of(written.text[end], " ,;")) continue;
        Name word = {.handle = name_of(written.text + start, end - start)};
        if (end > start && deem_lookup(suggestion->loader, kind, word) == NO_INDEX) return false;
        count += end > start;
        start = end + 1;
    }
    if (count < 2 || (suggestion->nearest.best && !suggestion->nearest.distance)) return false;
    HELP(suggestion->loader, suggestion->finding,
         "this reads as one name: a list takes brackets and commas, as in `[a, b]`");
    return true;
}

void deem_help_unknown(const Suggestion *suggestion, SymbolKind kind) {
    if (help_list(suggestion, kind) || deem_help_nearest(suggestion) ||
        deem_help_other_kind(suggestion))
        return;
    char lead[64];
    Writer writer = deem_writer(lead, sizeof lead);
    deem_write_format(&writer, "define it under `%s`", deem_file_keys.keys[kind].name);
    HELP(suggestion->loader, suggestion->finding, "%s", lead);
    deem_write(&writer, ", or write");
    deem_help_listing(suggestion, lead);
}
