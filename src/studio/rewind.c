/* A sandbox is replayed from the keyframe before a moment, so any of its ticks can be had again. A
 * game is not, so there the keyframe itself stands for the moment. */
#include "base/attempt.h"
#include "host/testing/test_world.h"
#include "questions/knobs.h"
#include "questions/variant.h"
#include "studio/studio.h"
#include "world/core/api.h"

enum { MOST_BYTES = 32 << 20 };

#define SANDBOX_SPACING 2.0
#define GAME_SPACING 0.25

/* Keyframes take at most one part in this many of a game's time. */
#define KEYFRAME_SHARE 400

static size_t overrides_size(const Keyframe *frame) {
    return frame->model->methods.count * sizeof(Override);
}

static void free_frame(const Studio *studio, Keyframe *frame) {
    if (!frame->model) return;
    deem_free(&studio->scratch.allocator, frame->overrides, overrides_size(frame) + frame->length);
    deem_model_release(frame->model);
    *frame = (Keyframe){0};
}

static void drop_frame(Studio *studio, uint32_t index) {
    Rewind *rewind = &studio->rewind;
    rewind->bytes -= rewind->frames[index].length;
    free_frame(studio, &rewind->frames[index]);
    memmove(rewind->frames + index, rewind->frames + index + 1,
            (--rewind->count - index) * sizeof(Keyframe));
}

void deem_rewind_clear(Studio *studio) {
    while (studio->rewind.count) drop_frame(studio, studio->rewind.count - 1);
    free_frame(studio, &studio->rewind.spare);
}

typedef struct Saving {
    const Studio *studio;
    deem_world *world;
    Keyframe *frame;
} Saving;

static deem_status keep_bytes(void *user, const void *bytes, size_t length) {
    const Saving *saving = user;
    const View *view = deem_world_view(saving->world);
    Keyframe frame = {view->time, saving->world->state.model, .length = length};
    frame.overrides =
        deem_allocate(&saving->studio->scratch.allocator, overrides_size(&frame) + length);
    if (!frame.overrides) return DEEM_ERROR_MEMORY;
    for (uint32_t i = 0; i < frame.model->methods.count; i++)
        frame.overrides[i] = view->overrides[i];
    memcpy(frame.overrides + frame.model->methods.count, bytes, length);
    deem_model_retain(frame.model);
    *saving->frame = frame;
    return DEEM_OK;
}

static bool take_frame(const Studio *studio, deem_world *world, Keyframe *frame) {
    *frame = (Keyframe){0};
    return deem_world_save(world, keep_bytes, &(Saving){studio, world, frame}) == DEEM_OK;
}

static deem_status restore_frame(deem_world *world, const Keyframe *frame) {
    deem_status status =
        deem_world_restore(world, frame->overrides + frame->model->methods.count, frame->length);
    for (uint32_t i = 0;
         !status && frame->model == world->state.model && i < frame->model->methods.count; i++) {
        /* A string is known by a number that a restore does not keep. */
        if (frame->model->methods.items[i].returns != DEEM_STRING)
            world->state.view.overrides[i] = frame->overrides[i];
    }
    return status;
}

void deem_rewind_note(Studio *studio) {
    Rewind *rewind = &studio->rewind;
    deem_world *world = studio->inspector.world;
    if (!world) return;
    if (rewind->run != studio->run) deem_rewind_clear(studio);
    rewind->run = studio->run;
    const bool is_game = studio->mode == MODE_GAME;
    const Keyframe *last = rewind->count ? &rewind->frames[rewind->count - 1] : NULL;
    if (last && deem_world_time(world) < last->time + (is_game ? GAME_SPACING : SANDBOX_SPACING) &&
        (is_game || (!rewind->is_due && last->model == world->state.model)))
        return;
    const double began = deem_clock();
    Keyframe frame;
    if ((is_game && began < rewind->resting_until) || !take_frame(studio, world, &frame)) return;
    rewind->resting_until = began + (deem_clock() - began) * KEYFRAME_SHARE;
    rewind->is_due = false;
    while (rewind->count == KEYFRAMES ||
           (rewind->count && rewind->bytes + frame.length > MOST_BYTES))
        drop_frame(studio, 0);
    rewind->frames[rewind->count++] = frame;
    rewind->bytes += frame.length;
}

Model *deem_model_apart(Studio *studio, const Load *load) {
    if (studio->mode != MODE_GAME) return deem_model_retain(load->model);
    Variant variant = deem_variant_of(&studio->scratch, &load->project, NULL);
    Load apart;
    Model *model =
        deem_variant_load(&variant, &apart) == DEEM_OK ? deem_model_retain(apart.model) : NULL;
    deem_load_close(&apart);
    return model;
}

typedef struct Asking {
    Studio *studio;
    Inspector *copy;
} Asking;

static void copy_answers(void *context) {
    const Asking *asking = context;
    Inspector *live = &asking->studio->inspector;
    Probe probe;
    Survey survey = {0};
    deem_probe_attach(&probe, live, slot_of(inspector_view(live), live->agent));
    deem_survey(&probe, &survey);
    EACH (Input *const, input, survey.inputs) {
        if ((*input)->method == NO_INDEX) continue;
        const deem_value answer = deem_input_export(&probe, *input, (*input)->original);
        deem_world_override(asking->copy->world, deem_name_of((*input)->name), &answer);
    }
}

/* In the copy, each method gives what the game now says for the option that leads. */
static void ask_the_game(Studio *studio, Inspector *copy) {
    Inspector *live = &studio->inspector;
    ApiCall api_call;
    if (!deem_inspector_agent_type(live) ||
        deem_enter(live->world, FROM_GAME_ONLY, &api_call) != DEEM_OK)
        return;
    bool had_memory = deem_attempt(&studio->scratch, copy_answers, &(Asking){studio, copy});
    deem_leave(live->world, &api_call, DEEM_OK);
    if (!had_memory) deem_arena_fail(&studio->scratch);
}

static bool open_from(Studio *studio, const Keyframe *frame, double time, Inspector *copy) {
    const bool is_game = studio->mode == MODE_GAME;
    if (!deem_inspector_check(
            copy, deem_world_create(is_game ? copy->model : frame->model, NULL, &copy->world)))
        return false;
    copy->world->log = (Log){0};
    if (!deem_inspector_check(copy, restore_frame(copy->world, frame))) return false;
    if (is_game) ask_the_game(studio, copy);
    while (!is_game && isfinite(time) &&
           deem_world_time(copy->world) + DEFAULT_TICK_SECONDS <= time + TIME_TOLERANCE) {
        if (!deem_inspector_check(copy, deem_world_tick(copy->world, DEFAULT_TICK_SECONDS)))
            return false;
    }
    return copy->world->state.model == copy->model ||
           deem_inspector_check(copy, deem_world_reload(copy->world, copy->model));
}

bool deem_copy_open(Studio *studio, double time, Inspector *copy) {
    deem_world *world = studio->inspector.world;
    const Load *load = deem_desk_current(&studio->desk);
    *copy = (Inspector){&studio->scratch, .agent = studio->inspector.agent};
    copy->model = studio->mode != MODE_GAME ? deem_model_retain(world->state.model)
                  : load                    ? deem_model_apart(studio, load)
                                            : NULL;
    if (!copy->model)
        return deem_inspector_fail(copy, "beside a game, this needs the project's files, with its "
                                         "methods and handlers declared");
    if (time >= deem_world_time(world)) {
        free_frame(studio, &studio->rewind.spare);
        return take_frame(studio, world, &studio->rewind.spare)
                   ? open_from(studio, &studio->rewind.spare, INFINITY, copy)
                   : deem_inspector_fail(copy, "the world cannot be copied");
    }
    const Rewind *rewind = &studio->rewind;
    uint32_t count = rewind->run == studio->run ? rewind->count : 0;
    while (count && rewind->frames[count - 1].time > time + TIME_TOLERANCE) count--;
    return count ? open_from(studio, &rewind->frames[count - 1], time, copy)
                 : deem_inspector_fail(copy, "the world of that moment is not kept");
}

void deem_copy_close(Inspector *copy) {
    deem_test_world_close(copy);
    deem_model_release(copy->model);
    copy->model = NULL;
}

bool deem_rewind_to(Studio *studio, const Inspector *copy) {
    Keyframe *frame = &studio->rewind.spare;
    free_frame(studio, frame);
    if (!take_frame(studio, copy->world, frame))
        return deem_inspector_check(&studio->inspector, DEEM_ERROR_MEMORY);
    deem_recording_stop(studio);
    deem_status status = restore_frame(studio->inspector.world, frame);
    deem_recording_start(studio);
    return deem_inspector_check(&studio->inspector, status);
}
