#include "studio/editing/overlay.h"

#include "document/rewrite/emit.h"
#include "studio/editing/likeness.h"

/* How many places with the same lines a hint is tried at. */
enum { HINT_TRIES = 8 };

static const char *line_of(Arena *arena, const Tree *value, bool is_json) {
    if (!value) return NULL;
    Writer writer = deem_growing_writer(arena);
    deem_emit_line(&writer, value, is_json, false);
    return writer.buffer;
}

const char *deem_value_json(Arena *arena, const Tree *value) {
    return value ? line_of(arena, value, true) : "null";
}

const Tree *deem_json_value(Arena *arena, const char *json) {
    const Tree *value = deem_parse_value(arena, json);
    return value && value->style != STYLE_JSON_NULL ? value : NULL;
}

Overlay deem_overlay_of(Desk *desk) {
    return (Overlay){desk, deem_settings_of(desk->scratch, &desk->saved)};
}

static const char *siblings_json(Arena *arena, const NamedSetting *named) {
    return named->siblings.list.count ? deem_value_json(arena, &named->siblings) : NULL;
}

Tweak deem_tweak_of(const Overlay *overlay, const NamedSetting *named) {
    Arena *arena = overlay->desk->scratch;
    const Origin *origin = &named->origin;
    const char *value = deem_value_json(arena, origin->value);
    return (Tweak){
        named->id,     deem_setting_label(arena, origin), value,       value, origin->file->path,
        named->family, siblings_json(arena, named),       named->place};
}

/* Where a tweak belongs in the saved files. */
typedef struct Target {
    const NamedSetting *named; /* null for a test, and if it is gone */
    bool is_guess;
} Target;

static Target target_of(const Overlay *overlay, const Tweak *tweak) {
    Arena *arena = overlay->desk->scratch;
    if (tweak->is_test) return (Target){0};
    Successor successor = {NO_INDEX};
    EACH (const NamedSetting, named, overlay->settings) {
        if (strcmp(named->family, tweak->family) != 0) continue;
        if (!strcmp(named->id, named->family) || !tweak->siblings) return (Target){named};
        if (successor.place == NO_INDEX) {
            const Tree *old = deem_json_value(arena, tweak->siblings);
            successor = named->origin.tunable == TUNE_WALL
                            ? deem_successor_of_wall(old, &named->siblings, tweak->place)
                            : deem_successor_of(arena, old, &named->siblings, tweak->place);
        }
        if (successor.place == NO_INDEX) break;
        if (successor.place == named->place) return (Target){named, successor.is_guess};
    }
    return (Target){0};
}

/* The setting that goes with a consideration's curve or bookends, as a tweak that leaves it as the
 * designer had it. */
typedef struct Partner {
    const NamedSetting *named; /* null if there is none */
    Tweak tweak;
    bool is_given; /* it is one of the tweaks */
} Partner;

static Partner partner_of(const Overlay *overlay, Tweaks tweaks, const Tweak *tweak,
                          const NamedSetting *named) {
    Arena *arena = overlay->desk->scratch;
    if (!named || !tweak->siblings) return (Partner){0};
    const NamedSetting *other =
        deem_setting_named(overlay->settings, deem_partner_id(arena, named->id));
    if (!other) return (Partner){0};
    EACH (const Tweak, given, tweaks) {
        if (!strcmp(given->family, other->family) && target_of(overlay, given).named == other) {
            return (Partner){other, *given, true};
        }
    }
    const Tree *old = tree_part(deem_json_value(arena, tweak->siblings), tweak->place);
    const TreeEntry *entry = deem_tree_find(old, strrchr(other->id, '/') + 1);
    Partner partner = {other, deem_tweak_of(overlay, other)};
    partner.tweak.base = partner.tweak.mine = deem_value_json(arena, entry ? &entry->value : NULL);
    return partner;
}

static Versions versions_of(Arena *arena, const Tweak *tweak, const Origin *origin) {
    return (Versions){deem_json_value(arena, tweak->base), deem_json_value(arena, tweak->mine),
                      origin->value};
}

static Rescaling rescaling_of(Arena *arena, const Tweak *tweak, const NamedSetting *named,
                              const Partner *partner) {
    if (!named || !partner->named) return RESCALING_NONE;
    Versions own = versions_of(arena, tweak, &named->origin);
    Versions other = versions_of(arena, &partner->tweak, &partner->named->origin);
    return named->origin.tunable == TUNE_BOOKENDS ? deem_rescaling_of(arena, other, own)
                                                  : deem_rescaling_of(arena, own, other);
}

static Origin test_origin(const Desk *desk, const Tweak *tweak) {
    Origin origin = {0};
    EACH (const SourceFile, file, desk->saved.project.files) {
        const TreeEntry *tests = deem_tree_find(file->root, "tests");
        const TreeEntry *test = tests ? deem_tree_find(&tests->value, tweak->id) : NULL;
        if (test || (!origin.file && !strcmp(file->path, tweak->path))) {
            origin = (Origin){file, .value = test ? &test->value : NULL};
        }
    }
    ARENA_PUSH(desk->scratch, origin.path, (PathStep){"tests"});
    ARENA_PUSH(desk->scratch, origin.path, (PathStep){tweak->id});
    return origin;
}

/* Merges the tweak with the saved value. The origin has no file if the setting is gone. */
static Origin rebase(const Overlay *overlay, Tweak *tweak, const NamedSetting *named,
                     Merge *merge) {
    Arena *arena = merge->arena;
    Origin origin = tweak->is_test ? test_origin(overlay->desk, tweak)
                    : named        ? named->origin
                                   : (Origin){0};
    if (!origin.file) return origin;
    Versions merged = deem_merge(merge, versions_of(arena, tweak, &origin));
    if (named) *tweak = deem_tweak_of(overlay, named);
    tweak->base = deem_value_json(arena, merged.base);
    tweak->mine = deem_value_json(arena, merged.mine);
    tweak->path = origin.file->path;
    return origin;
}

/* The conflict that decides a tweak: its own, or its partner's. Null if there is none. */
static const Conflict *conflict_about(Conflicts conflicts, uint32_t tweak,
                                      const NamedSetting *named) {
    const Conflict *own = NULL;
    EACH (const Conflict, conflict, conflicts) {
        if (named && conflict->partner && !strcmp(conflict->partner, named->id)) return conflict;
        if (conflict->tweak == tweak) own = conflict;
    }
    return own;
}

Tweaks deem_overlay_decide(const Overlay *overlay, Tweaks tweaks, Conflicts chosen, Side side,
                           const char *part) {
    Arena *arena = overlay->desk->scratch;
    Tweaks left = {0};
    for (uint32_t i = 0; i < tweaks.count; i++) {
        const Tweak *given = &tweaks.items[i];
        const NamedSetting *named = target_of(overlay, given).named;
        const Conflict *conflict = conflict_about(chosen, i, named);
        Tweak tweak = *given;
        Origin origin = {0};
        if (conflict) origin = rebase(overlay, &tweak, named, &(Merge){arena, side, part});
        if (conflict && conflict->obstacle) {
            if (!origin.file || side != SIDE_MINE) continue;
            tweak.base = deem_value_json(arena, origin.value);
            tweak.mine = given->mine;
            /* A rescale of theirs is taken back whole. */
            Partner partner = partner_of(overlay, tweaks, given, named);
            if (!partner.is_given && rescaling_of(arena, given, named, &partner)) {
                partner.tweak.base = deem_value_json(arena, partner.named->origin.value);
                ARENA_PUSH(arena, left, partner.tweak);
            }
        }
        ARENA_PUSH(arena, left, tweak);
    }
    return left;
}

static bool begins_line(FileBytes bytes, size_t at) {
    return !at || bytes.data[at - 1] == '\n';
}

Stroke deem_stroke_of(Tweak tweak, FileBytes before, FileBytes after) {
    size_t shorter = MIN(before.length, after.length), head = 0, tail = 0;
    while (head < shorter && before.data[head] == after.data[head]) head++;
    while (!begins_line(after, head)) head--;
    while (head + tail < shorter &&
           before.data[before.length - 1 - tail] == after.data[after.length - 1 - tail]) {
        tail++;
    }
    while (tail && !(begins_line(after, after.length - tail) &&
                     begins_line(before, before.length - tail))) {
        tail--;
    }
    /* Lines that were only added or removed are found again by the line above them. */
    if (head && head + tail == shorter) {
        do head--;
        while (!begins_line(after, head));
    }
    return (Stroke){tweak,
                    {before.data + head, before.length - head - tail},
                    {after.data + head, after.length - head - tail}};
}

/* A rewrite cannot bring back the comments and the spelling that an undone save had removed. */
static FileBytes hinted(Arena *arena, const FileChange *change, const Stroke *hint,
                        FileBytes rewritten) {
    const Tree *wanted = deem_parse_file(arena, change->path, rewritten);
    FileBytes text = change->after, old = hint->old_lines, lines = hint->new_lines;
    for (size_t at = 0, tries = 0; at + old.length <= text.length && tries < HINT_TRIES; at++) {
        if (!begins_line(text, at) || memcmp(text.data + at, old.data, old.length) != 0) continue;
        tries++;
        FileBytes spliced = {.length = text.length - old.length + lines.length};
        spliced.data = ARENA_NEW(arena, char, spliced.length + 1);
        memcpy(spliced.data, text.data, at);
        memcpy(spliced.data + at, lines.data, lines.length);
        memcpy(spliced.data + at + lines.length, text.data + at + old.length,
               text.length - at - old.length);
        const Tree *got = deem_parse_file(arena, change->path, spliced);
        if (got && wanted && deem_same_tree(got, wanted)) return spliced;
    }
    return rewritten;
}

static FileChange *change_of(Overlay *overlay, const SourceFile *file) {
    EACH (FileChange, change, overlay->changes) {
        if (!strcmp(change->path, file->path)) return change;
    }
    Arena *scratch = overlay->desk->scratch;
    FileBytes bytes = deem_source_bytes(scratch, file);
    ARENA_PUSH(scratch, overlay->changes, (FileChange){file->path, bytes, bytes});
    return &overlay->changes.items[overlay->changes.count - 1];
}

/* Gives the first error, or null. */
static const char *try_loading(const Overlay *overlay) {
    Desk *desk = overlay->desk;
    deem_load_close(&desk->trial);
    if (!overlay->strokes.count || !deem_desk_load(desk, true, overlay->changes, &desk->trial)) {
        return NULL;
    }
    const char *error = "the project would not load";
    for (uint32_t i = desk->trial.diagnostics->findings.count; i--;) {
        const Diagnostic *finding = desk->trial.diagnostics->findings.items[i];
        if (finding->severity == DEEM_SEVERITY_ERROR) error = finding->message;
    }
    error = deem_arena_text(desk->scratch, error, strlen(error));
    deem_load_close(&desk->trial);
    return error;
}

/* Gives null, or why the files were left as they were. */
static const char *write_tweak(Overlay *overlay, const Tweak *tweak, const Origin *origin,
                               bool must_load) {
    Arena *arena = overlay->desk->scratch;
    FileChange *change = change_of(overlay, origin->file);
    FileBytes before = change->after, after;
    Rewrite rewrite = {REWRITE_SET, origin->path, tweak->mine, .reaches_aliases = true};
    const char *error = deem_rewrite(arena, change->path, before, &rewrite, &after);
    if (error || is_same_bytes(before, after)) return error;
    EACH (const Stroke, hint, overlay->hints) {
        if (!strcmp(hint->tweak.family, tweak->family)) after = hinted(arena, change, hint, after);
    }
    change->after = after;
    ARENA_PUSH(arena, overlay->strokes, deem_stroke_of(*tweak, before, after));
    error = must_load ? try_loading(overlay) : NULL;
    if (error) {
        change->after = before;
        overlay->strokes.count--;
    }
    return error;
}

/* Why a tweak cannot even be tried, or null. */
static const char *obstacle_of(Arena *arena, const Origin *origin, Target target,
                               Rescaling rescaling) {
    if (!origin->file) return "the files do not define it any more";
    if (target.is_guess && origin->tunable == TUNE_WALL) {
        return deem_arena_format(arena,
                                 "the walls have changed too much to tell which it was; keeping "
                                 "it puts it in place of number %u",
                                 (unsigned)target.named->place + 1);
    }
    if (target.is_guess) {
        return deem_arena_format(
            arena,
            "the considerations have changed too much to tell which it was for; keeping it "
            "puts it on number %u, whose input is `%s`",
            (unsigned)target.named->place + 1,
            deem_input_of(tree_part(&target.named->siblings, target.named->place)));
    }
    if (rescaling != RESCALING_CLASHES) return NULL;
    return "adding or removing bookends has rescaled the keys, so the curve and its bookends are "
           "chosen together";
}

/* One that cannot be laid stays as it was made, under the id that the page now knows it by. */
static Tweak set_aside(const Overlay *overlay, Tweak given, const Tweak *rebased, bool is_gone) {
    given.id = rebased->id;
    given.path = rebased->path;
    /* Another inline consideration may have its number by now, or get it. */
    if (is_gone && strcmp(given.id, given.family) != 0 && *given.id != '/') {
        given.id =
            deem_arena_format(overlay->desk->scratch, "/%u/%s", (unsigned)given.place, given.id);
    }
    return given;
}

static void lay_one(Overlay *overlay, Tweaks tweaks, const Tweak *given, bool must_load) {
    Arena *arena = overlay->desk->scratch;
    Target target = target_of(overlay, given);
    Partner partner = partner_of(overlay, tweaks, given, target.named);
    Rescaling rescaling = rescaling_of(arena, given, target.named, &partner);
    Tweak tweak = *given;
    Merge merge = {arena};
    Origin origin = rebase(overlay, &tweak, target.named, &merge);
    uint32_t strokes = overlay->strokes.count;
    const char *obstacle = obstacle_of(arena, &origin, target, rescaling);
    if (!obstacle) obstacle = write_tweak(overlay, &tweak, &origin, must_load);
    if (!obstacle && overlay->strokes.count == strokes) return;
    if (obstacle) {
        merge.clashes.count = 0;
        ARENA_PUSH(arena, merge.clashes,
                   (Clash){"", deem_json_value(arena, given->mine), origin.value});
        tweak = set_aside(overlay, *given, &tweak, !origin.file);
    }
    bool is_tied = obstacle && partner.named && (rescaling || target.is_guess);
    EACH (const Clash, clash, merge.clashes) {
        ARENA_PUSH(arena, overlay->conflicts,
                   (Conflict){overlay->tweaks.count, tweak.id, tweak.label, tweak.path, clash->part,
                              line_of(arena, clash->mine, false),
                              line_of(arena, clash->theirs, false), obstacle,
                              is_tied ? partner.named->id : NULL, !origin.file});
    }
    ARENA_PUSH(arena, overlay->tweaks, tweak);
}

/* A tweak changes no id, so the trial has each stroke's setting under the same one. */
static void note_new_siblings(Overlay *overlay, uint32_t first) {
    Desk *desk = overlay->desk;
    if (!desk->trial.model) return;
    Settings settings = deem_settings_of(desk->scratch, &desk->trial);
    for (uint32_t i = first; i < overlay->strokes.count; i++) {
        Stroke *stroke = &overlay->strokes.items[i];
        const NamedSetting *named = deem_setting_named(settings, stroke->tweak.id);
        stroke->new_siblings = named ? siblings_json(desk->scratch, named) : stroke->tweak.siblings;
    }
}

void deem_overlay_lay(Overlay *overlay, Tweaks tweaks) {
    Overlay start = *overlay;
    start.changes = (FileChanges){0};
    EACH (const FileChange, change, overlay->changes) {
        ARENA_PUSH(overlay->desk->scratch, start.changes, *change);
    }
    EACH (const Tweak, tweak, tweaks) lay_one(overlay, tweaks, tweak, false);
    if (try_loading(overlay)) {
        /* Loading after each one finds those that are to blame. */
        *overlay = start;
        EACH (const Tweak, tweak, tweaks) lay_one(overlay, tweaks, tweak, true);
        try_loading(overlay);
    }
    note_new_siblings(overlay, start.strokes.count);
}
