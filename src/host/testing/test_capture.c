/* Writes all that can be said of a moment as a test, and then takes away whatever makes no
 * difference. That is tried on the compiled test, so the project is loaded only a few times. */
#include "host/testing/test_capture.h"

#include "base/attempt.h"
#include "document/characters.h"
#include "host/testing/capture_replay.h"
#include "host/testing/test.h"
#include "host/testing/test_world.h"
#include "world/core/api.h"

enum { MOST_DECIMALS = 4 };

static void load_with(Job *job, FileBytes after) {
    const Project *project = &job->request->load->project;
    deem_source *sources = ARENA_RAW(job->arena, deem_source, project->files.count);
    EACH (const SourceFile, file, project->files) {
        sources[file->index] = file == job->moment->file
                                   ? (deem_source){file->path, after.data, after.length}
                                   : (deem_source){file->path, file->saved, file->saved_length};
    }
    deem_load_desc desc = {.size = sizeof desc,
                           .flags = DEEM_LOAD_ALLOW_UNBOUND,
                           .sources = sources,
                           .source_count = project->files.count};
    deem_load_close(&job->load);
    deem_status status = deem_load_open(job->request->registry, &desc, &job->load);
    if (status == DEEM_ERROR_MEMORY) deem_arena_fail(job->arena);
    job->test = NULL;
    if (status != DEEM_OK) return;
    Model *model = job->inspector.model = job->load.model;
    EACH (const Test, test, model->tests) {
        if (!strcmp(test->label.text, job->moment->name)) job->test = test;
    }
    /* The game's functions know nothing of a test's world, so they must not be called for it. */
    for (uint32_t i = 0; i < model->methods.count; i++) {
        Method *method = (Method *)&model->methods.items[i];
        method->call = NULL;
        method->call_batch = NULL;
    }
}

static const char *first_error(const Job *job) {
    EACH (Diagnostic *const, finding, job->load.diagnostics->findings) {
        if ((*finding)->severity == DEEM_SEVERITY_ERROR) return (*finding)->message;
    }
    return "the test is not in it";
}

/* Writes the scene into the file, and loads the project with that. */
static bool write_test(Job *job, int decimals) {
    TestCapture *moment = job->moment;
    PathStep steps[] = {{"tests"}, {moment->name}};
    Rewrite rewrite = {
        REWRITE_SET, {steps, COUNT_OF(steps)}, deem_scene_json(&job->scene, decimals)};
    const char *refusal =
        deem_rewrite(job->arena, moment->file->path, moment->before, &rewrite, &moment->after);
    if (!refusal) load_with(job, moment->after);
    job->error = NULL;
    if (!refusal && job->test) return true;
    job->error = deem_arena_format(job->arena, "The test cannot be added to `%s`: %s.",
                                   moment->file->path, refusal ? refusal : first_error(job));
    return false;
}

/* Where a method tells targets apart, the one that wrongly wins is left out. */
static bool drop_usurper(Job *job, const Choices *rehearsed) {
    Scene *scene = &job->scene;
    const Choice *pick = scene->choices.pick;
    if (!scene->varying_methods.count || !rehearsed->pick) return false;
    EACH (Actor, actor, scene->actors) {
        bool wins = false, is_picked = actor->slot == scene->agent;
        EACH (const char *const, arg, rehearsed->pick->call.args)
            wins |= !strcmp(*arg, actor->name);
        for (uint32_t i = 0; pick && i < pick->option.arg_count; i++) {
            is_picked |= (Slot)pick->option.args[i].entity == actor->slot;
        }
        if (!wins || is_picked || actor->is_fixed || !actor->is_kept) continue;
        actor->is_kept = false;
        const char *note = deem_arena_format(
            job->arena, "`%s` is left out, as it would win with the test's answers.", actor->name);
        ARENA_PUSH(job->arena, job->moment->notes, note);
        return true;
    }
    return false;
}

static void add_notes(Job *job, Texts notes) {
    EACH (const char *const, note, notes) ARENA_PUSH(job->arena, job->moment->notes, *note);
}

static bool has_test(const Model *model, const char *name) {
    EACH (const Test, test, model->tests) {
        if (!strcmp(test->label.text, name)) return true;
    }
    return false;
}

static bool name_test(Job *job, const Choice *pick) {
    const Scene *scene = &job->scene;
    const Model *model = job->request->load->model;
    const char *name = job->request->name;
    if (job->wanted) pick = job->wanted;
    if (name && *name) {
        job->moment->name = name;
        if (!has_test(model, name)) return true;
        job->error = deem_arena_format(job->arena, "There is a test called `%s` already.", name);
        return false;
    }
    name = job->moment->name =
        deem_arena_format(job->arena, "%s picks %s", scene->choices.type->label.text,
                          pick ? pick->option.text : "nothing");
    for (unsigned number = 2; has_test(model, job->moment->name); number++) {
        job->moment->name = deem_arena_format(job->arena, "%s %u", name, number);
    }
    return true;
}

/* The live pick rests on the agent's past, so the test expects that of an agent without one. */
static void expect_instead(Job *job, const Choices *rehearsed) {
    const char *pick = deem_arena_format(job->arena, "%s", pick_text(rehearsed));
    Texts reasons = job->moment->notes;
    job->moment->notes = (Texts){0};
    const char *note = deem_arena_format(
        job->arena, "The test expects `%s`, which a new agent would pick here, and not `%s`.", pick,
        job->scene.expected);
    if (!job->wanted) ARENA_PUSH(job->arena, job->moment->notes, note);
    add_notes(job, reasons);
    job->scene.expected = pick;
    name_test(job, rehearsed->pick);
}

static void expect_plan(Job *job) {
    Scene *scene = &job->scene;
    scene->plan = deem_rehearse_plan(job);
    Texts followed = {0};
    EACH (const deem_option, step, scene->steps_left)
        ARENA_PUSH(job->arena, followed, deem_scene_mention(scene, step));
    const char *note = NULL;
    if (!scene->plan.count) {
        note = "The test expects no plan, as a short search finds none here.";
    } else if (followed.count && !are_same_steps(job->arena, followed, scene->plan) &&
               scene->choices.pick && scene->choices.pick->option.is_running) {
        note = deem_arena_format(
            job->arena,
            "The test expects the plan that is found now; the agent still follows `%s`.",
            deem_join(job->arena, followed, ", "));
    }
    if (note) ARENA_PUSH(job->arena, job->moment->notes, note);
}

/* Requests and claims stand, and of the kinds before them only those that the pick rests on. */
static Choices rehearse_with_least_past(Job *job) {
    Scene *scene = &job->scene;
    const unsigned least = 1u << PAST_ASKED | 1u << PAST_CLAIMED;
    for (scene->past_kinds = least; scene->past_kinds < 1u << PAST_KINDS; scene->past_kinds++) {
        Choices choices = deem_rehearse_for_pick(job);
        if (!strcmp(pick_text(&choices), scene->expected)) return choices;
    }
    scene->past_kinds = least;
    return deem_rehearse_for_pick(job);
}

/* Numbers that are tuned for a wish must overcome inertia too, so it keeps all the past it can. */
static Choices rehearse_with_past(Job *job) {
    if (job->wanted) {
        job->scene.past_kinds = (1u << PAST_KINDS) - 1;
        Choices choices = deem_rehearse_for_pick(job);
        if (!strcmp(pick_text(&choices), job->scene.expected)) return choices;
    }
    return rehearse_with_least_past(job);
}

/* So that the test keeps all that its score rests on. */
static void mark_wanted(Job *job, const Choices *rehearsed) {
    const char *text = deem_scene_mention(&job->scene, &job->wanted->option);
    EACH (const Choice, choice, rehearsed->all) {
        if (strcmp(choice->call.text, text) != 0) continue;
        const char *detail = deem_arena_format(job->arena, "%s", choice->option.detail);
        ARENA_PUSH(job->arena, job->marks,
                   (Mark){text, detail, choice->option.score, choice->option.dropped});
        return;
    }
}

static void reproduce(Job *job) {
    Scene *scene = &job->scene;
    Choices choices = rehearse_with_past(job);
    add_notes(job, deem_scene_history(scene));
    bool is_alike = deem_rehearsal_scores_alike(job, &choices);
    while (strcmp(pick_text(&choices), job->scene.expected) != 0 && drop_usurper(job, &choices)) {
        choices = deem_rehearse_for_pick(job);
    }

    if (!is_alike) {
        ARENA_PUSH(job->arena, job->moment->notes, "Some options score otherwise in the test.");
        if (!scene->varying_methods.count) add_notes(job, deem_scene_gaps(scene));
    }
    if (strcmp(pick_text(&choices), scene->expected) != 0) expect_instead(job, &choices);
    if (draws(job)) {
        ARENA_PUSH(job->arena, job->moment->notes,
                   "The agent picks at random, so the test holds for its seed only.");
    }
    job->marks = deem_rehearsal_marks(job->arena, &choices);
    if (job->wanted) mark_wanted(job, &choices);
    if (!job->wanted && choices.pick && deem_choice_is_goal(&choices, choices.pick))
        expect_plan(job);
}

typedef ARRAY(bool *) Switches;

/* Turns off as many as it can, in halves, so that a few among hundreds are soon found. */
static void turn_off(Job *job, bool **switches, uint32_t count) {
    if (!count) return;
    for (uint32_t i = 0; i < count; i++) *switches[i] = false;
    if (deem_rehearsal_is_faithful(job, NULL)) return;
    for (uint32_t i = 0; i < count; i++) *switches[i] = true;
    if (count == 1) return;
    turn_off(job, switches, count / 2);
    turn_off(job, switches + count / 2, count - count / 2);
}

static bool is_wanted(const Job *job, Slot slot) {
    for (uint32_t i = 0; job->wanted && i < job->wanted->option.arg_count; i++) {
        const deem_value *argument = &job->wanted->option.args[i];
        if (argument->type == DEEM_ENTITY && (Slot)argument->entity == slot) return true;
    }
    return false;
}

/* Returns how many actors and facts there were to try. */
static uint32_t trim(Job *job) {
    Scene *scene = &job->scene;
    Switches actors = {0}, facts = {0};
    EACH (Actor, actor, scene->actors) {
        if (actor->is_kept && !actor->is_fixed && actor->slot != scene->agent &&
            !is_wanted(job, actor->slot)) {
            ARENA_PUSH(job->arena, actors, &actor->is_kept);
        }
    }
    turn_off(job, actors.items, actors.count);
    EACH (Fact, fact, scene->facts) {
        if (!fact->is_needed && deem_fact_stands(scene, fact))
            ARENA_PUSH(job->arena, facts, &fact->is_kept);
    }
    EACH (Pending, pending, scene->pending) {
        if (deem_pending_stands(scene, pending)) ARENA_PUSH(job->arena, facts, &pending->is_kept);
    }
    turn_off(job, facts.items, facts.count);
    return actors.count + facts.count;
}

static bool write_shortest(Job *job) {
    deem_rehearse_for_pick(job);
    for (int decimals = 1; decimals <= MOST_DECIMALS + 1; decimals++) {
        const int places = decimals > MOST_DECIMALS ? EXACT_DECIMALS : decimals;
        if (!write_test(job, places)) return false;
        if (deem_rehearsal_is_faithful(job, job->test) &&
            !deem_test_run(job->arena, job->load.model, job->test).count) {
            if (!job->wanted) return true;
            job->scene.expected = deem_scene_mention(&job->scene, &job->wanted->option);
            job->scene.plan = (Texts){0};
            return write_test(job, places);
        }
    }
    job->error = "No test can reproduce this moment: the one that was written does not pass.";
    return false;
}

static void excerpt_entry(Job *job) {
    TestCapture *moment = job->moment;
    const SourceFile *file = &job->load.project.files.items[moment->file->index];
    const TreeEntry *entry =
        deem_tree_find(&deem_tree_find(file->root, "tests")->value, moment->name);
    const char *start = file->text + entry->key.span.start,
               *end = file->text + entry->value.span.end;
    size_t margin = 0;
    while (start - margin > file->text && is_blank(*(start - margin - 1))) margin++;
    Writer writer = deem_growing_writer(job->arena);
    for (const char *at = start; at < end; at += *at == '\n' ? margin + 1 : 1) {
        if (*at != '\r') deem_write_bytes(&writer, at, 1);
    }
    moment->text = writer.buffer;
    moment->place = entry->key.place;
}

static const SourceFile *home_of(const Load *load, const AgentType *type) {
    uint32_t index = model_find(load->model, NAME_AGENT, type->label.name);
    if (index == NO_INDEX) return NULL;
    uint32_t home = load->model->agents.items[index].label.place.file;
    const SourceFile *files = load->project.files.items;
    if (deem_tree_find(files[home].root, "tests")) return &files[home];
    EACH (const SourceFile, file, load->project.files) {
        if (deem_tree_find(file->root, "tests")) return file;
    }
    return &files[home];
}

static void observe(void *scene) {
    deem_scene_observe(scene);
}

static bool look_at_agent(Job *job) {
    Scene *scene = &job->scene;
    ApiCall api_call;
    if (!deem_inspector_decide(&scene->live, &scene->choices) ||
        !deem_inspector_check(&scene->live,
                              deem_enter(scene->live.world, FROM_GAME_ONLY, &api_call))) {
        job->error = deem_arena_format(job->arena, "There is no moment: %s.", scene->live.error);
        return false;
    }
    scene->choices.pick = deem_innermost_pick(&scene->choices);
    bool had_memory = deem_attempt(job->arena, observe, scene);
    deem_leave(scene->live.world, &api_call, DEEM_OK);
    if (!had_memory) deem_arena_fail(job->arena);
    return true;
}

static bool find_wanted(Job *job) {
    const Mention *mention = job->request->wanted;
    if (!mention) return true;
    EACH (const Choice, choice, job->scene.choices.all) {
        if (deem_mention_fits(mention, &choice->call) &&
            (!job->wanted || choice->option.score > job->wanted->option.score))
            job->wanted = choice;
    }
    if (!job->wanted)
        job->error = deem_arena_format(job->arena, "`%s` is not among its options.", mention->text);
    return job->wanted;
}

static bool write_whole(Job *job, bool has_own_names) {
    deem_scene_name(&job->scene, has_own_names);
    const Choice *pick = job->scene.choices.pick;
    job->scene.expected = pick ? deem_scene_mention(&job->scene, &pick->option) : "none";
    return write_test(job, EXACT_DECIMALS);
}

static void capture(void *context) {
    Job *job = context;
    const CaptureRequest *request = job->request;
    TestCapture *moment = job->moment;
    if (!look_at_agent(job) || !find_wanted(job) || !name_test(job, job->scene.choices.pick))
        return;
    moment->file = request->file ? request->file : home_of(request->load, job->scene.choices.type);
    if (!moment->file) {
        job->error = "The project's files no longer have the agent's type.";
        return;
    }
    moment->before = deem_source_bytes(job->arena, moment->file);
    if (!write_whole(job, true) && !write_whole(job, false)) return;
    reproduce(job);
    /* What is left may have mattered only because of what has gone since. */
    for (uint32_t before = UINT32_MAX, tried; (tried = trim(job)) < before;) before = tried;
    if (write_shortest(job)) excerpt_entry(job);
}

const char *deem_test_capture(Arena *arena, const CaptureRequest *request, TestCapture *moment) {
    *moment = (TestCapture){0};
    Job job = {arena, request, moment, .inspector = {arena}};
    job.scene.live =
        (Inspector){arena, request->world->state.model, request->world, .agent = request->agent};
    bool had_memory = deem_attempt(arena, capture, &job);
    deem_decision_destroy(job.scene.live.decision);
    deem_test_world_close(&job.inspector);
    deem_load_close(&job.load);
    if (!had_memory) deem_arena_fail(arena);
    if (job.error) *moment = (TestCapture){0};
    return job.error;
}
