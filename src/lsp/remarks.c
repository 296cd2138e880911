#include "lsp/remarks.h"

#include "base/hash.h"
#include "base/order.h"

static bool is_in_file(const Request *request, Place place) {
    return place.line && place.file < request->load->project.files.count;
}

Remark deem_remark_of(const Request *request, const Diagnostic *finding) {
    Arena *arena = request->arena;
    Place place = finding->at.place;
    Remark remark = {finding->rule, finding->severity, NO_INDEX, .finding = finding};
    if (is_in_file(request, place)) {
        remark.file = place.file;
        remark.span = request_span(request, place);
    }
    remark.message = deem_arena_format(arena, "%s%s%s", finding->message,
                                       *finding->help ? "\nhelp: " : "", finding->help);
    EACH (const Related, related, finding->related) {
        Place at = related->at.place;
        if (!is_in_file(request, at)) continue;
        ARENA_PUSH(arena, remark.asides,
                   (Aside){at.file == remark.file ? NULL : deem_location_json(request, at),
                           request_span(request, at), deem_quoted(arena, related->note)});
    }
    return remark;
}

const char *deem_remark_json(const Request *request, const Remark *remark) {
    static const char *const severities[] = {
        [DEEM_SEVERITY_ERROR] = "1", [DEEM_SEVERITY_WARNING] = "2", [DEEM_SEVERITY_NOTE] = "3"};
    Arena *arena = request->arena;
    Texts notes = {0};
    EACH (const Aside, aside, remark->asides) {
        const char *location = aside->location
                                   ? aside->location
                                   : deem_span_location_json(request, remark->file, aside->span);
        ARENA_PUSH(arena, notes, OBJECT(arena, {"location", location}, {"message", aside->note}));
    }
    return OBJECT(arena, {"range", deem_range_json(request, remark->file, remark->span)},
                  {"severity", severities[remark->severity]},
                  {"code", deem_quoted(arena, deem_rule_info(remark->rule)->name)},
                  {"source", "\"deem\""}, {"message", deem_quoted(arena, remark->message)},
                  {"tags", remark->rule == RULE_UNUSED ? "[1]" : NULL},
                  {"relatedInformation", notes.count ? deem_array(arena, notes) : NULL});
}

/* What a rule goes by. One that is not listed is taken to need the whole project. */
typedef enum Sight { SIGHT_TEXT, SIGHT_DEFINITION, SIGHT_PROJECT } Sight;

static Sight sight_of(Rule rule) {
    switch (rule) {
    case RULE_ENCODING:
    case RULE_MISSING_COLUMN:
    case RULE_KEY_ORDER:
    case RULE_EMPTY_FILE:
    case RULE_NAMING:
    case RULE_BAD_SUPPRESSION: return SIGHT_TEXT;
    case RULE_CONTRADICTION:
    case RULE_ALWAYS_TRUE:
    case RULE_FUTILE_EFFECT:
    case RULE_FLAT_CURVE:
    case RULE_CURVE_OVERSHOOT:
    case RULE_MISSING_BOOKENDS:
    case RULE_ILL_FITTING_BOOKENDS:
    case RULE_COARSE_GRID:
    case RULE_RISING_FALLOFF:
    case RULE_TOO_MANY_ARGUMENTS:
    case RULE_STORED_TIME:
    case RULE_SHADOWED_NAME:
    case RULE_ROUNDED_VALUE:
    case RULE_SHARED_IN_STATE: return SIGHT_DEFINITION;
    default: return rule_is_optional(rule) ? SIGHT_PROJECT : SIGHT_TEXT;
    }
}

/* The findings are in the order of their paths. */
static uint32_t first_finding_in(const deem_diagnostics *list, const char *path) {
    uint32_t low = 0;
    for (uint32_t high = list->findings.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(list->findings.items[middle]->at.path, path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void renew(const Request *request, uint32_t index, Remarks *remarks) {
    const Analysis *analysis = request->analysis;
    if (!analysis->has_loaded || remarks->round == analysis->round) return;
    const SourceFile *file = &analysis->load.project.files.items[index];
    const deem_diagnostics *list = analysis->load.diagnostics;
    Request whole = *request;
    whole.load = &analysis->load;
    whole.arena = &remarks->arena;
    arena_reset(&remarks->arena);
    *remarks = (Remarks){remarks->arena, analysis->round};
    for (uint32_t i = first_finding_in(list, file->path);
         i < list->findings.count && list->findings.items[i]->at.place.file == index; i++) {
        if (sight_of(list->findings.items[i]->rule) == SIGHT_TEXT) continue;
        Remark remark = deem_remark_of(&whole, list->findings.items[i]);
        remark.finding = NULL;
        ARENA_PUSH(whole.arena, remarks->list, remark);
    }
    if (remarks->list.count)
        remarks->text =
            (FileBytes){deem_arena_text(whole.arena, file->text, file->length), file->length};
}

/* Two texts are the same before `start`, and from their `end` on. */
typedef struct Difference {
    uint32_t start, old_end, new_end;
} Difference;

static Difference difference(FileBytes old, const SourceFile *file) {
    Difference found = {0, (uint32_t)old.length, file->length};
    while (found.start < MIN(found.old_end, found.new_end) &&
           old.data[found.start] == file->text[found.start])
        found.start++;
    while (found.start < MIN(found.old_end, found.new_end) &&
           old.data[found.old_end - 1] == file->text[found.new_end - 1]) {
        found.old_end--;
        found.new_end--;
    }
    return found;
}

/* False if an end of it lay in what has changed. */
static bool move(Difference change, Span *span) {
    bool is_after = span->start >= change.old_end;
    if (!is_after && span->end <= change.start) return true;
    if (!is_after && (span->start > change.start || span->end < change.old_end)) return false;
    if (is_after) span->start += change.new_end - change.old_end;
    span->end += change.new_end - change.old_end;
    return true;
}

static RemarkList carried_remarks(const Request *request, const SourceFile *file) {
    Remarks *remarks = &deem_document_at(request->workspace, file->path)->remarks;
    renew(request, file->index, remarks);
    Difference change = difference(remarks->text, file);
    RemarkList carried = {0};
    EACH (const Remark, old, remarks->list) {
        Remark remark = {old->rule, old->severity, file->index, old->span, old->message};
        if (!move(change, &remark.span)) continue;
        EACH (const Aside, each, old->asides) {
            Aside aside = *each;
            if (aside.location || move(change, &aside.span))
                ARENA_PUSH(request->arena, remark.asides, aside);
        }
        ARENA_PUSH(request->arena, carried, remark);
    }
    return carried;
}

/* The definitions in the changed files, and the names that the draft refers to. */
typedef struct Roster {
    Map defined, used;
    Map by_place; /* the definitions, as symbols */
} Roster;

static uint64_t place_key(Place place) {
    return hash_add(place.file, (uint64_t)place.line << 32 | place.column);
}

static Roster roster_of(const Request *request) {
    Roster roster = {0};
    const Symbols *symbols = &request->load->symbols;
    for (uint32_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = &symbols->items[i];
        uint64_t key = hash_add(symbol->name, symbol->kind);
        if (symbol->role != ROLE_DEFINITION) {
            if (symbol->kind == SYMBOL_ACTION || symbol->kind == SYMBOL_GOAL)
                deem_map_put(request->arena, &roster.used, key, i);
        } else if (is_in_focus(&request->load->project, symbol->place.file)) {
            deem_map_put(request->arena, &roster.defined, key, i);
            deem_map_put(request->arena, &roster.by_place, place_key(symbol->place), i);
        }
    }
    return roster;
}

static bool has_lost_used_name(const Request *request, const Roster *roster, uint32_t file) {
    const Catalog *catalog = request->analysis->catalog;
    for (uint32_t i = catalog->first_entries[file]; i < catalog->first_entries[file + 1]; i++) {
        const CatalogEntry *entry = &catalog->entries.items[i];
        uint64_t key = hash_add(deem_name_of(entry->written->key.text), entry->kind);
        if (entry->user_count && map_get(&roster->defined, key) == NO_INDEX &&
            !is_in_focus(&request->load->project, catalog->entries.items[*entry->users].file))
            return true;
    }
    return false;
}

/* A project with errors is not analysed. */
static bool expects_errors(const Request *request, const Roster *roster) {
    const Project *project = &request->load->project;
    if (is_broken_elsewhere(request->analysis->catalog, project)) return true;
    EACH (Diagnostic *const, finding, request->load->diagnostics->findings) {
        if (is_load_error(*finding) && is_in_focus(project, (*finding)->at.place.file)) return true;
    }
    EACH (const uint32_t, file, project->focus) {
        if (has_lost_used_name(request, roster, *file)) return true;
    }
    return false;
}

/* Whether what a draft finds unused is so in the rest of the project too. */
static bool is_unused_elsewhere(const Request *request, const Roster *roster, Place place) {
    uint32_t index = map_get(&roster->by_place, place_key(place));
    if (index == NO_INDEX) return false;
    const Symbol *symbol = &request->load->symbols.items[index];
    if (symbol->kind >= SECTION_COUNT) return symbol->kind == SYMBOL_LOCAL;
    const CatalogEntry *entry =
        deem_catalog_find(request->analysis->catalog, symbol->kind, symbol->name);
    return (!entry || !entry->user_count) &&
           map_get(&roster->used, hash_add(symbol->name, symbol->kind)) == NO_INDEX;
}

static uint64_t remark_key(const Remark *remark) {
    return hash_add(deem_name_of(remark->message), remark->span.start);
}

static RemarkList in_order(Arena *arena, RemarkList remarks) {
    Ranked *order = ARENA_RAW(arena, Ranked, remarks.count);
    for (uint32_t i = 0; i < remarks.count; i++)
        order[i] = (Ranked){(uint64_t)remarks.items[i].span.start << 32 | i, i};
    deem_sort_ranked(order, remarks.count);
    RemarkList sorted = {0};
    for (uint32_t i = 0; i < remarks.count; i++)
        ARENA_PUSH(arena, sorted, remarks.items[order[i].item]);
    return sorted;
}

RemarkList deem_draft_remarks(const Request *request, const SourceFile *file) {
    Arena *arena = request->arena;
    Roster roster = roster_of(request);
    RemarkList carried = carried_remarks(request, file);
    bool is_analysed = !expects_errors(request, &roster);
    Map earlier = {0};
    EACH (const Remark, remark, carried) deem_map_put(arena, &earlier, remark_key(remark), 0);
    RemarkList remarks = {0};
    EACH (Diagnostic *const, each, request->load->diagnostics->findings) {
        const Diagnostic *finding = *each;
        Sight sight = sight_of(finding->rule);
        bool is_unused = finding->rule == RULE_UNUSED;
        if (finding->at.place.file != file->index || (sight != SIGHT_TEXT && !is_analysed) ||
            (sight == SIGHT_PROJECT && !is_unused))
            continue;
        Remark remark = deem_remark_of(request, finding);
        if (!is_unused || map_get(&earlier, remark_key(&remark)) != NO_INDEX ||
            is_unused_elsewhere(request, &roster, finding->at.place))
            ARENA_PUSH(arena, remarks, remark);
    }
    EACH (const Remark, remark, carried) {
        bool is_judged = request->analysis->has_drafted &&
                         (remark->rule == RULE_UNUSED || sight_of(remark->rule) != SIGHT_PROJECT);
        if (is_analysed && !is_judged) ARENA_PUSH(arena, remarks, *remark);
    }
    return in_order(arena, remarks);
}
