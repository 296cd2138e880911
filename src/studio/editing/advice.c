/* Questions about the files: what the unsaved edits change, and which numbers pass the tests. The
 * world stands still meanwhile, so each has a time limit. */
#include "base/attempt.h"
#include "base/os/threads.h"
#include "questions/crew.h"
#include "questions/diff.h"
#include "questions/tune.h"
#include "studio/wire.h"

#define DIFF_SECONDS 1.5
#define TUNE_SECONDS 8.0
#define SHARE_BESIDE_A_GAME 0.25
#define DIFF_EFFORT 0.3

typedef struct Advice {
    Studio *studio;
    Request *request;
    double deadline;
    Model *models[SIDES];
    Load unbound;
    Settings settings;
    bool is_given;
} Advice;

static bool advise(Studio *studio, Request *request, double seconds, void (*work)(void *advice)) {
    if (!studio->desk.root || !studio->desk.is_sound)
        return deem_reject(request, HTTP_CONFLICT,
                           "this needs the project's files, without errors");
    Advice advice = {studio, request,
                     deem_clock() +
                         seconds * (studio->mode == MODE_GAME ? SHARE_BESIDE_A_GAME : 1)};
    bool had_memory = deem_attempt(&studio->scratch, work, &advice);
    for (int side = 0; side < SIDES; side++) deem_model_release(advice.models[side]);
    deem_load_close(&advice.unbound);
    if (!had_memory) deem_arena_fail(&studio->scratch);
    /* The sandbox need not make up for the time. */
    studio->polled_at = deem_clock();
    return advice.is_given;
}

static void refuse_beside_game(const Advice *advice) {
    deem_reject(advice->request, HTTP_CONFLICT,
                "beside a game, this needs its methods and handlers declared in the project");
}

static bool diff_goes_on(void *advice, const char *doing) {
    (void)doing;
    return deem_clock() < ((const Advice *)advice)->deadline;
}

static const char *wire_conduct(Arena *arena, const Difference *difference, int side) {
    const Conduct *conduct = &difference->conducts[side];
    if (!difference->moment.goal) return deem_quoted(arena, conduct->picks);
    return deem_quoted(arena, !conduct->has_plan     ? "no plan"
                              : conduct->steps.count ? deem_join(arena, conduct->steps, ", ")
                                                     : "no steps");
}

static const char *wire_diff(Arena *arena, const Diff *diff) {
    Texts differences = {0}, shares = {0};
    EACH (const Difference, difference, diff->differences) {
        const Moment *moment = &difference->moment;
        ARENA_PUSH(arena, differences,
                   OBJECT(arena, {"type", deem_quoted(arena, difference->type)},
                          {"agent", deem_quoted(arena, moment->agent)},
                          {"scenario", deem_wire_text(arena, moment->scenario)},
                          {"at", deem_wire_double(arena, moment->at)},
                          {"set", deem_wire_texts(arena, moment->set)},
                          {"method", deem_wire_texts(arena, moment->methods)},
                          {"goal", deem_wire_text(arena, moment->goal)},
                          {"old", wire_conduct(arena, difference, OLD)},
                          {"new", wire_conduct(arena, difference, NEW)}));
    }
    EACH (const MovedShare, share, diff->shares) {
        ARENA_PUSH(arena, shares,
                   OBJECT(arena, {"scenario", deem_wire_text(arena, share->scenario)},
                          {"type", deem_quoted(arena, share->type)},
                          {"name", deem_quoted(arena, share->option)},
                          {"old", deem_wire_double(arena, share->shares[OLD])},
                          {"new", deem_wire_double(arena, share->shares[NEW])}));
    }
    return OBJECT(arena, {"differences", deem_array(arena, differences)},
                  {"shares", deem_array(arena, shares)},
                  {"remarks", deem_wire_texts(arena, diff->remarks)},
                  {"is_whole", wire_bool(!diff->is_cut_short)});
}

static void compare(void *context) {
    Advice *advice = context;
    Studio *studio = advice->studio;
    Request *request = advice->request;
    Diff diff = {0};
    if (has_unsaved(&studio->desk)) {
        advice->models[OLD] = deem_model_apart(studio, &studio->desk.saved);
        advice->models[NEW] = deem_model_apart(studio, deem_desk_current(&studio->desk));
        if (!advice->models[OLD] || !advice->models[NEW]) {
            refuse_beside_game(advice);
            return;
        }
        DiffRequest wanted = {{advice->models[OLD], advice->models[NEW]},
                              .seconds = NAN,
                              DIFF_EFFORT,
                              diff_goes_on,
                              advice};
        /* With no agent type, there is nothing to tell. */
        deem_diff(request->arena, &wanted, &diff);
    }
    advice->is_given = deem_reply_json(request, wire_diff(request->arena, &diff));
}

bool deem_serve_diff(Studio *studio, Request *request) {
    return advise(studio, request, DIFF_SECONDS, compare);
}

static bool tune_goes_on(void *advice, bool is_main, uint64_t tries, uint32_t failing) {
    (void)is_main, (void)tries, (void)failing;
    return diff_goes_on(advice, NULL);
}

/* The priority or the bookends that a number is, or is in. */
static const NamedSetting *setting_of(const Advice *advice, const Address *address) {
    EACH (const NamedSetting, named, advice->settings) {
        const TreePath path = named->origin.path;
        bool is_it = named->origin.file->index == address->file->index &&
                     path.count + (named->origin.tunable == TUNE_BOOKENDS) == address->path.count;
        for (uint32_t i = 0; is_it && i < path.count; i++) {
            const PathStep a = path.items[i], b = address->path.items[i];
            is_it = a.key && b.key ? !strcmp(a.key, b.key) : a.key == b.key && a.index == b.index;
        }
        if (is_it) return named;
    }
    return NULL;
}

static bool may_change(void *advice, const Address *address) {
    return setting_of(advice, address) != NULL;
}

/* Both ends of a pair of bookends make one edit. Null for the second of them. */
static const char *wire_edit(const Advice *advice, Dials changes, const Dial *dial) {
    Arena *arena = advice->request->arena;
    const NamedSetting *named = setting_of(advice, &dial->address);
    const char *value = deem_dial_text(arena, dial->to);
    if (named->origin.tunable == TUNE_BOOKENDS) {
        const char *ends[] = {deem_value_json(arena, tree_part(named->origin.value, 0)),
                              deem_value_json(arena, tree_part(named->origin.value, 1))};
        EACH (const Dial, other, changes) {
            if (setting_of(advice, &other->address) != named) continue;
            if (other < dial) return NULL;
            ends[other->address.path.items[other->address.path.count - 1].index] =
                deem_dial_text(arena, other->to);
        }
        value = LIST(arena, ends[0], ends[1]);
    }
    return OBJECT(arena, {"setting", deem_quoted(arena, named->id)},
                  {"label", deem_quoted(arena, deem_setting_label(arena, &named->origin))},
                  {"from", deem_value_json(arena, named->origin.value)}, {"value", value});
}

static void tune(void *context) {
    Advice *advice = context;
    Studio *studio = advice->studio;
    Request *request = advice->request;
    Arena *arena = request->arena;
    const Load *current = deem_desk_current(&studio->desk);
    const deem_registry *registry = studio->mode == MODE_GAME ? NULL : studio->desk.registry;
    TuneRequest wanted = {deem_variant_of(arena, &current->project, registry), &advice->unbound,
                          .may_change = may_change, .goes_on = tune_goes_on, .user = advice};
    EACH (const char *, text, studio->desk.constants)
        deem_variant_set_constant(arena, &wanted.variant, *text, &(bool){0});
    /* A plugin's functions may not be fit for threads, and a game's cores are its own. */
    wanted.threads = studio->mode == MODE_GAME ||
                             (registry && (registry->methods.count || registry->handlers.count))
                         ? 1
                         : deem_core_count();
    if (deem_variant_load(&wanted.variant, &advice->unbound) != DEEM_OK) {
        refuse_beside_game(advice);
        return;
    }
    advice->unbound.model->log = (Log){0};
    advice->settings = deem_settings_of(arena, current);
    Tuning tuning;
    const char *obstacle = deem_tune(arena, &wanted, &tuning);
    if (obstacle) {
        deem_reject(request, HTTP_REFUSED, "%s", obstacle);
        return;
    }
    Texts edits = {0};
    EACH (const Dial, dial, tuning.changes) {
        const char *edit = wire_edit(advice, tuning.changes, dial);
        if (edit) ARENA_PUSH(arena, edits, edit);
    }
    advice->is_given =
        deem_reply_json(request, OBJECT(arena, {"passed", deem_wire_double(arena, tuning.passed)},
                                        {"failing", deem_wire_texts(arena, tuning.failing)},
                                        {"not_run", deem_wire_texts(arena, tuning.not_run)},
                                        {"conflict", deem_wire_texts(arena, tuning.conflict)},
                                        {"edits", deem_array(arena, edits)},
                                        {"is_whole", wire_bool(!tuning.is_cut_short)}));
}

bool deem_serve_tune(Studio *studio, Request *request) {
    return advise(studio, request, TUNE_SECONDS, tune);
}
