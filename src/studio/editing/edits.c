/* What the page can do to the files. */
#include "base/attempt.h"
#include "host/testing/test_capture.h"
#include "studio/editing/tweaks.h"
#include "studio/wire.h"

static bool require_files(const Studio *studio, Request *request) {
    if (studio->desk.saved.project.is_packed)
        return deem_reject(request, HTTP_CONFLICT, PACKED_IS_READ_ONLY);
    return studio->desk.root ||
           deem_reject(request, HTTP_CONFLICT, "the game has not said where its definitions are");
}

static bool require_sound(const Studio *studio, Request *request) {
    return studio->desk.is_sound ||
           deem_reject(request, HTTP_CONFLICT, "the files on disk have errors; mend those first");
}

static bool require_saved(const Studio *studio, Request *request) {
    return !has_unsaved(&studio->desk) ||
           deem_reject(request, HTTP_CONFLICT, "save or discard the unsaved changes first");
}

/* Has the world run what the desk now holds, unless the desk gave an error. */
static bool adopt_unless(Studio *studio, Request *request, const char *error) {
    if (error) return deem_reject(request, HTTP_REFUSED, "%s", error);
    deem_studio_adopt(studio);
    return true;
}

static bool change_setting(Studio *studio, Request *request, const Tree *value) {
    SettingChange change = {"", value, deem_request_field(request, "from")};
    if (!deem_request_has(request, "setting") ||
        !deem_request_text(request, "setting", &change.id) ||
        !deem_request_text(request, "gesture", &change.gesture) ||
        !require_sound(studio, request)) {
        return false;
    }
    if (change.from && deem_tree_is_null(change.from)) change.from = NULL;
    /* A whole new value ends a conflict, but a change to one part must not decide the others. */
    if (change.from && deem_desk_conflict(&studio->desk, change.id)) {
        return deem_reject(request, HTTP_CONFLICT,
                           "choose between your value and the file's before changing it again");
    }
    return adopt_unless(studio, request, deem_desk_tweak(&studio->desk, &change));
}

static bool set(Studio *studio, Request *request) {
    return deem_request_has(request, "value") &&
           change_setting(studio, request, deem_request_field(request, "value"));
}

static bool clear(Studio *studio, Request *request) {
    return change_setting(studio, request, NULL);
}

static bool unset(Studio *studio, Request *request) {
    const char *id = "";
    if (!deem_request_has(request, "setting") || !deem_request_text(request, "setting", &id) ||
        !require_sound(studio, request)) {
        return false;
    }
    deem_desk_untweak(&studio->desk, id);
    return adopt_unless(studio, request, NULL);
}

static bool decide(Studio *studio, Request *request, Side side) {
    const char *id = NULL, *part = NULL;
    return deem_request_text(request, "setting", &id) &&
           deem_request_text(request, "part", &part) && require_sound(studio, request) &&
           adopt_unless(studio, request, deem_desk_decide(&studio->desk, side, id, part));
}

static bool keep(Studio *studio, Request *request) {
    return decide(studio, request, SIDE_MINE);
}

static bool yield(Studio *studio, Request *request) {
    return decide(studio, request, SIDE_THEIRS);
}

static bool back(Studio *studio, Request *request) {
    return require_sound(studio, request) &&
           adopt_unless(studio, request, deem_desk_travel(&studio->desk, false));
}

static bool forward(Studio *studio, Request *request) {
    return require_sound(studio, request) &&
           adopt_unless(studio, request, deem_desk_travel(&studio->desk, true));
}

static bool discard(Studio *studio, Request *request) {
    (void)request;
    deem_desk_discard(&studio->desk);
    deem_studio_adopt(studio);
    return true;
}

/* A refusal is a sign of news on disk too. */
static bool read_back(Studio *studio, bool is_written) {
    deem_studio_read(studio);
    studio->revision++;
    return is_written;
}

/* Answers with `json`, an object, to which it adds what the files have lost by that save. */
static bool reply_to_save(const Studio *studio, Request *request, const char *json,
                          const Save *save) {
    Arena *arena = request->arena;
    Texts notices = {0};
    for (uint32_t i = 0; i < save->changes.count; i++) {
        if (!save->losses[i]) continue;
        ARENA_PUSH(arena, notices,
                   deem_arena_format(arena, "`%s` is written, but %s",
                                     deem_desk_name(&studio->desk, save->changes.items[i].path),
                                     save->losses[i]));
    }
    return deem_reply_json(request, deem_arena_format(arena, "%.*s,\"notices\":%s}",
                                                      (int)(strrchr(json, '}') - json), json,
                                                      deem_wire_texts(arena, notices)));
}

static bool write_save(Studio *studio, Request *request, const Save *save) {
    bool is_written = deem_history_save(&studio->history, &studio->desk, save, request);
    if (is_written) {
        deem_drafts_note_save(&studio->desk.drafts);
        deem_load_close(&studio->desk.tweaked);
    }
    return read_back(studio, is_written);
}

/* This and the next two read first, as the watcher may not have noticed another editor's save. */
static bool save(Studio *studio, Request *request) {
    Desk *desk = &studio->desk;
    deem_studio_read(studio);
    if (!has_unsaved(desk)) return true;
    if (!require_sound(studio, request)) return false;
    Overlay overlay = deem_overlay_of(desk);
    deem_overlay_lay(&overlay, current_draft(&desk->drafts)->tweaks);
    if (overlay.conflicts.count) {
        return deem_reject(request, HTTP_CONFLICT, CHANGED_ON_DISK,
                           deem_desk_name(desk, overlay.conflicts.items->path));
    }
    Texts labels = {0};
    EACH (const Tweak, tweak, overlay.tweaks) ARENA_PUSH(request->arena, labels, tweak->label);
    return write_save(studio, request,
                      &(Save){.label = deem_join(request->arena, labels, " and "),
                              .changes = overlay.changes,
                              .strokes = overlay.strokes});
}

static bool undo(Studio *studio, Request *request) {
    deem_studio_read(studio);
    return require_saved(studio, request) &&
           read_back(studio, deem_history_undo(&studio->history, &studio->desk, request));
}

static bool redo(Studio *studio, Request *request) {
    deem_studio_read(studio);
    return require_saved(studio, request) &&
           read_back(studio, deem_history_redo(&studio->history, &studio->desk, request));
}

bool deem_serve_edit(Studio *studio, Request *request) {
    static const Verb verbs[] = {{"set", set},   {"clear", clear},     {"unset", unset},
                                 {"keep", keep}, {"yield", yield},     {"discard", discard},
                                 {"back", back}, {"forward", forward}, {"save", save},
                                 {"undo", undo}, {"redo", redo}};
    const History *history = &studio->history;
    uint32_t saves = studio->desk.drafts.saves;
    if (!require_files(studio, request) ||
        !deem_serve_verb(studio, request, verbs, COUNT_OF(verbs))) {
        return false;
    }
    if (saves == studio->desk.drafts.saves) return true;
    bool is_undone = saves > studio->desk.drafts.saves;
    return reply_to_save(studio, request, request->content,
                         &history->saves[history->done - !is_undone]);
}

static bool save_test(Studio *studio, Request *request, const TestCapture *moment) {
    Arena *arena = request->arena;
    FileChange change = {moment->file->path, moment->before, moment->after};
    const Tree *root = deem_parse_file(arena, change.path, change.after);
    const TreeEntry *test = deem_tree_find(&deem_tree_find(root, "tests")->value, moment->name);
    Tweak tweak = {moment->name,   deem_arena_format(arena, "the test `%s`", moment->name),
                   "null",         deem_value_json(arena, &test->value),
                   change.path,    moment->name,
                   .is_test = true};
    Stroke stroke = deem_stroke_of(tweak, change.before, change.after);
    return write_save(
        studio, request,
        &(Save){.label = tweak.label, .changes = {&change, 1}, .strokes = {&stroke, 1}});
}

typedef struct Capturing {
    Studio *studio;
    CaptureRequest wanted;
    double time;
    Inspector copy;
    TestCapture moment;
    const char *error;
} Capturing;

/* The present is read from the world itself, where the game answers for its methods. */
static void capture(void *context) {
    Capturing *capturing = context;
    Inspector *copy = &capturing->copy;
    if (isfinite(capturing->time)) {
        if (!deem_copy_open(capturing->studio, capturing->time, copy) ||
            !deem_inspector_check(copy, deem_world_look(copy->world))) {
            capturing->error = copy->error;
            return;
        }
        capturing->wanted.world = copy->world;
    }
    capturing->error =
        deem_test_capture(&capturing->studio->scratch, &capturing->wanted, &capturing->moment);
}

static bool read_capture(Request *request, Capturing *capturing) {
    Studio *studio = capturing->studio;
    CaptureRequest *wanted = &capturing->wanted;
    const char *picks = NULL;
    if (!deem_request_has(request, "id") || !deem_request_entity(request, &wanted->agent) ||
        !deem_request_text(request, "name", &wanted->name) ||
        !deem_request_text(request, "picks", &picks) ||
        !deem_request_numbers(request, "time", &capturing->time, 1) ||
        !(isfinite(capturing->time) ? deem_require_world(studio, request)
                                    : deem_require_entity(studio, request, wanted->agent)))
        return false;
    studio->inspector.agent = wanted->agent;
    if (!picks) return true;
    Mention *mention = ARENA_RAW(request->arena, Mention, 1);
    wanted->wanted = mention;
    return deem_mention_parse(request->arena, picks, mention) ||
           deem_reject(request, HTTP_MALFORMED, "`picks` lacks a `)`");
}

bool deem_serve_test(Studio *studio, Request *request) {
    Arena *arena = request->arena;
    Desk *desk = &studio->desk;
    Capturing capturing = {
        studio,
        {studio->inspector.world, .load = &desk->saved, .registry = desk->registry},
        INFINITY};
    if (!read_capture(request, &capturing) || !require_files(studio, request) ||
        !require_sound(studio, request) || !require_saved(studio, request)) {
        return false;
    }
    bool had_memory = deem_attempt(arena, capture, &capturing);
    deem_copy_close(&capturing.copy);
    if (!had_memory) deem_arena_fail(arena);
    if (capturing.error) return deem_reject(request, HTTP_REFUSED, "%s", capturing.error);
    const TestCapture moment = capturing.moment;

    /* Written first, as reading back frees what the moment points into. */
    const char *path = moment.file->path;
    const char *json =
        OBJECT(arena, PLACE_MEMBERS(studio, path, moment.place.line, moment.place.column),
               {"name", deem_quoted(arena, moment.name)}, {"text", deem_quoted(arena, moment.text)},
               {"notes", deem_wire_texts(arena, moment.notes)});
    const History *history = &studio->history;
    return save_test(studio, request, &moment) &&
           reply_to_save(studio, request, json, &history->saves[history->done - 1]);
}
