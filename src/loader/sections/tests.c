/* A designer's tests, and what they expect. */
#include "loader/sections/definitions.h"

static const AgentType *known_type(const Loader *loader, uint32_t index) {
    if (index == NO_INDEX || definition_at(loader, SYMBOL_AGENT, index)->is_broken) return NULL;
    return &loader->model->agents.items[index];
}

static void report_unknown_agent(Loader *loader, const Context *context, Name name) {
    if (context->is_incomplete || may_be_hidden(loader, SYMBOL_AGENT, name)) return;
    Diagnostic *found = REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
                               "unknown agent `%.*s`", NAME_TEXT(name));
    fold_uses(found, name, SYMBOL_AGENT);
    Suggestion suggestion = deem_suggestion(loader, found, name);
    deem_suggest_spawned(&suggestion, context);
    deem_suggest_section(&suggestion, SYMBOL_AGENT);
    deem_help_unknown(&suggestion, SYMBOL_AGENT);
}

/* An entity of `entities`, told as a spawned one is. */
static Spawned as_spawned(const Loader *loader, uint32_t entity) {
    const Definition *definition = definition_at(loader, SYMBOL_ENTITY, entity);
    return deem_spawned_as(loader, definition->value, entity, definition->label.place);
}

static void report_no_brain(Loader *loader, const Spawned *spawned, Name name) {
    Diagnostic *found = REPORT(
        loader, RULE_TYPE_MISMATCH, deem_name_place(loader, name), "`%.*s` %s", NAME_TEXT(name),
        spawned->is_agent ? "is not there until later" : "is an entity without a brain");
    RELATE(loader, found, spawned->place, "it is made here");
    HELP(loader, found, "name an agent that is there from the start");
}

static void read_agent(Loader *loader, const Tree *tree, Subject *subject, Test *test) {
    if (!deem_expect_scalar(loader, tree, "a name")) return;
    Name name = name_in(tree);
    uint32_t type = deem_lookup(loader, SYMBOL_AGENT, name);
    uint32_t entity = deem_lookup(loader, SYMBOL_ENTITY, name);
    const Spawned *cast = deem_spawned_find(loader, &subject->context, name);
    Spawned spawned = cast ? *cast : (Spawned){.name = NO_INDEX};
    if (entity != NO_INDEX) spawned = as_spawned(loader, entity);
    if (type != NO_INDEX && (!spawned.is_agent || spawned.is_later)) {
        deem_note(loader, SYMBOL_AGENT, ROLE_REFERENCE, 0, name);
        test->agent_type = type;
        subject->type = known_type(loader, type);
    } else if (spawned.name != NO_INDEX) {
        deem_note(loader, cast ? SYMBOL_SPAWNED : SYMBOL_ENTITY, ROLE_REFERENCE, spawned.owner,
                  name);
        test->agent_name = spawned.name;
        subject->type = known_type(loader, spawned.agent);
        bool can_think = spawned.is_agent && !spawned.is_later;
        if (!can_think && !test->runs && !test->save && !subject->context.is_incomplete) {
            report_no_brain(loader, &spawned, name);
        }
    } else if (test->save) {
        /* The game may have named it. */
        test->agent_name = deem_entity_name(loader, name);
    } else {
        report_unknown_agent(loader, &subject->context, name);
    }
}

static void read_methods(Loader *loader, const Context *context, const Tree *tree, Test *test) {
    Entries entries = deem_entries(loader, tree, "methods, each with a colon and its result");
    MethodOverride *overrides = ARENA_RAW(loader->kept, MethodOverride, entries.count);
    test->methods.items = overrides;
    EACH (const TreeEntry, entry, entries) {
        uint32_t method = deem_reference(loader, SYMBOL_METHOD, &entry->key);
        if (method == NO_INDEX) continue;
        Want want = want_of(loader->methods[method].returns, loader->methods[method].enumeration);
        overrides[test->methods.count++] =
            (MethodOverride){method, deem_compile_fixed(loader, context, &entry->value, want)};
    }
}

/* One of the project's `entities`, or one that the test or its scenario spawns. */
static uint32_t read_entity_name(Loader *loader, const Context *context, const Tree *tree) {
    const Spawned *spawned = deem_spawned_find(loader, context, name_in(tree));
    if (!spawned) return deem_reference(loader, SYMBOL_ENTITY, tree);
    deem_note(loader, SYMBOL_SPAWNED, ROLE_REFERENCE, spawned->owner, name_in(tree));
    return spawned->name;
}

static void read_entities(Loader *loader, Context context, const Tree *tree, Test *test) {
    Entries entries = deem_entries(loader, tree, "entities, each with a colon and its state");
    EntityState *states = ARENA_RAW(loader->kept, EntityState, entries.count);
    test->entities.items = states;
    context.has_self = true;
    EACH (const TreeEntry, entry, entries) {
        uint32_t entity = read_entity_name(loader, &context, &entry->key);
        Effects state = deem_state_read(loader, &context, &entry->value, (Effects){0});
        if (entity != NO_INDEX) states[test->entities.count++] = (EntityState){entity, state};
    }
}

static Mentions read_mentions(Loader *loader, const Subject *subject, const Tree *tree,
                              unsigned allowed) {
    Items items = deem_items(loader, tree);
    Mention *mentions = ARENA_RAW(loader->kept, Mention, items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        mentions[i] = deem_mention_read(loader, subject, &items.items[i], allowed);
    }
    return (Mentions){mentions, items.count};
}

static Mentions read_actions(Loader *loader, const Subject *subject, const Tree *tree) {
    return read_mentions(loader, subject, tree, MENTION_ACTION);
}

static Mentions read_signals(Loader *loader, const Subject *subject, const Tree *tree) {
    Items items = deem_items(loader, tree);
    Mention *mentions = ARENA_RAW(loader->kept, Mention, items.count);
    for (uint32_t i = 0; i < items.count; i++)
        mentions[i] = deem_signal_mention_read(loader, subject, &items.items[i]);
    return (Mentions){mentions, items.count};
}

static void read_past(Loader *loader, const Subject *subject, Fields *fields, Test *test) {
    /* They only bear on a decision: nobody waits for the requests, and no time passes. */
    for (uint32_t key = TEST_ASKED; test->runs && key <= TEST_CLAIMED; key++)
        deem_refuse_key(loader, fields, key, "does not go with `run`");
    const unsigned any = MENTION_ACTION | MENTION_GOAL;
    test->asked = read_mentions(loader, subject, fields->values[TEST_ASKED], any);
    test->cooling_down = read_mentions(loader, subject, fields->values[TEST_COOLING_DOWN], any);
    test->claimed = deem_entity_list_read(loader, &subject->context, fields->values[TEST_CLAIMED]);
    test->stimuli = deem_stimuli_read(loader, &subject->context, fields->values[TEST_SENSE]);
    test->running = deem_mention_read(loader, subject, fields->values[TEST_RUNNING], any);
}

static Mentions read_scores(Loader *loader, const Subject *subject, const Fields *fields) {
    Entries entries = deem_entries(loader, fields->values[EXPECT_SCORES],
                                   "options, each with a colon and its score");
    Mention *mentions = ARENA_RAW(loader->kept, Mention, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        const TreeEntry *entry = &entries.items[i];
        double score = 0;
        deem_scalar_read(loader, field_key(fields, EXPECT_SCORES), &entry->value, &score);
        mentions[i] =
            deem_mention_read(loader, subject, &entry->key, MENTION_ACTION | MENTION_GOAL);
        mentions[i].score = (float)score;
    }
    return (Mentions){mentions, entries.count};
}

/* A test that could not check what it expects would pass, whatever happened. */
static void refuse_unchecked(Loader *loader, const Fields *test, Fields *fields) {
    bool plans = test->values[TEST_GOAL] != NULL;
    bool runs = test->values[TEST_RUN] != NULL;
    bool expects_any = false;
    for (uint32_t key = EXPECT_PICKS; key <= EXPECT_SHARE; key++) {
        expects_any |= fields->values[key] != NULL;
        if (key >= EXPECT_STATUS && key <= EXPECT_PLAN && !plans) {
            deem_refuse_key(loader, fields, key, "is only for a test with `goal`");
        } else if (key >= EXPECT_HOLDS && !runs) {
            deem_refuse_key(loader, fields, key, "is only for a test with `run`");
        }
    }
    if (expects_any || !test->values[TEST_EXPECT] || (plans && fields->values[EXPECT_CHANCE]))
        return;
    HELP(loader, deem_report_missing(loader, fields, "something to check"),
         "add a key such as `picks`, `plan` or `holds`");
}

static Place place_if_given(const Fields *fields, uint32_t key) {
    return fields->values[key] ? fields->values[key]->place : (Place){0};
}

static ShareRange read_range(Loader *loader, const Key *key, const Tree *tree) {
    Items ends;
    if (!deem_expect_items(loader, tree, 2, RULE_TYPE_MISMATCH, "[low, high]", &ends))
        return (ShareRange){0};
    ShareRange range = {0, 1, tree->place};
    bool has_low = deem_scalar_read(loader, key, &ends.items[0], &range.low);
    if (deem_scalar_read(loader, key, &ends.items[1], &range.high) && has_low &&
        range.low > range.high) {
        HELP(loader, REPORT(loader, RULE_OUT_OF_RANGE, tree->place, "no share lies in this range"),
             "write the lower one first");
    }
    return range;
}

static void read_shares(Loader *loader, const Subject *subject, const Fields *fields,
                        Expectations *expect) {
    Entries entries = deem_entries(loader, fields->values[EXPECT_SHARE],
                                   "actions, each with a colon and `[low, high]`");
    TimeShare *shares = ARENA_RAW(loader->kept, TimeShare, entries.count);
    expect->shares.items = shares;
    EACH (const TreeEntry, entry, entries) {
        TimeShare *share = &shares[expect->shares.count++];
        share->action = deem_mention_read(loader, subject, &entry->key, MENTION_ACTION);
        share->range = read_range(loader, field_key(fields, EXPECT_SHARE), &entry->value);
    }
    expect->chance =
        read_range(loader, field_key(fields, EXPECT_CHANCE), fields->values[EXPECT_CHANCE]);
}

static Expectations read_expectations(Loader *loader, const Subject *subject, const Fields *test) {
    Fields fields;
    const Tree *tree = test->values[TEST_EXPECT];
    deem_fields_read(loader, &deem_expect_keys, tree, place_if_given(test, TEST_EXPECT), &fields);
    if (!test->is_incomplete) refuse_unchecked(loader, test, &fields);
    Expectations expect = {deem_mention_read(loader, subject, fields.values[EXPECT_PICKS],
                                             MENTION_ACTION | MENTION_GOAL | MENTION_NONE)};
    expect.scores = read_scores(loader, subject, &fields);
    expect.status = (deem_plan_outcome)field_value(loader, &fields, EXPECT_STATUS);
    expect.cost = field_value(loader, &fields, EXPECT_COST);
    expect.steps = (uint32_t)field_value(loader, &fields, EXPECT_STEPS);
    expect.plan = read_actions(loader, subject, fields.values[EXPECT_PLAN]);
    expect.status_place = place_if_given(&fields, EXPECT_STATUS);
    expect.cost_place = place_if_given(&fields, EXPECT_COST);
    expect.steps_place = place_if_given(&fields, EXPECT_STEPS);
    expect.plan_place = place_if_given(&fields, EXPECT_PLAN);
    expect.holds = deem_compile_conditions(loader, &subject->context, fields.values[EXPECT_HOLDS]);
    expect.always =
        deem_compile_conditions(loader, &subject->context, fields.values[EXPECT_ALWAYS]);
    expect.did = read_actions(loader, subject, fields.values[EXPECT_DID]);
    expect.failed = read_actions(loader, subject, fields.values[EXPECT_FAILED]);
    expect.never = read_actions(loader, subject, fields.values[EXPECT_NEVER]);
    expect.emits = read_signals(loader, subject, fields.values[EXPECT_EMITS]);
    expect.eventually =
        deem_compile_conditions(loader, &subject->context, fields.values[EXPECT_EVENTUALLY]);
    read_shares(loader, subject, &fields, &expect);
    return expect;
}

/* Reads the scenario, the spawns and the events, and returns a context that has their names. */
static Context read_cast(Loader *loader, const Fields *fields, uint32_t index, Test *test) {
    const Tree *scenario = fields->values[TEST_SCENARIO];
    const Tree *spawn = fields->values[TEST_SPAWN];
    Context context = {.is_incomplete = scenario || fields->is_incomplete};
    context.sees_all_casts = fields->values[TEST_LOAD] != NULL;
    test->scenario = deem_reference(loader, SYMBOL_SCENARIO, scenario);
    if (test->scenario != NO_INDEX) {
        context.casts[context.cast_count++] = test->scenario;
        context.is_incomplete = definition_at(loader, SYMBOL_SCENARIO, test->scenario)->is_broken;
    }
    context.casts[context.cast_count++] = definition_count(loader, SYMBOL_SCENARIO) + index;
    context.is_incomplete |= !deem_spawns_declare(loader, &context, spawn, false);
    Items events = deem_items(loader, fields->values[TEST_EVENTS]);
    context.is_incomplete |= !deem_events_declare(loader, &context, events);
    test->spawns = deem_spawns_read(loader, &context, &deem_spawn_keys, spawn);
    test->events = deem_events_read(loader, &context, events, (ScenarioEvents){0});
    return context;
}

static const char *read_save(Loader *loader, const Tree *tree) {
    if (!deem_expect_scalar(loader, tree, "the path of a saved world")) return NULL;
    const Project *project = loader->project;
    const char *path = deem_path_inside(loader->kept, project->root,
                                        project->files.items[tree->place.file].path, tree->text);
    if (path) return path;
    HELP(loader,
         REPORT(loader, RULE_MISPLACED, tree->place, "`%s` lies outside the project's folder",
                tree->text),
         "keep the save among the definitions, and write the way to it from this file");
    return "";
}

static bool asks_the_agent(const Fields *fields) {
    const Tree *expect = fields->values[TEST_EXPECT];
    return !fields->values[TEST_RUN] || fields->values[TEST_GOAL] ||
           (expect && (deem_tree_find(expect, "picks") || deem_tree_find(expect, "scores")));
}

static Test read_test(Loader *loader, uint32_t index) {
    const Definition *definition = definition_at(loader, SYMBOL_TEST, index);
    Fields fields;
    definition_fields(loader, &deem_test_keys, definition, &fields);
    Test test = {definition->label, .agent_name = NO_INDEX, .agent_type = NO_INDEX};
    test.has_seed = deem_seed_read(loader, &fields, TEST_SEED, &test.seed);
    test.profile = deem_profile_read(loader, fields.values[TEST_PROFILE], 0);
    test.says_profile = fields.values[TEST_PROFILE] != NULL;
    test.level = deem_level_read(loader, fields.values[TEST_LEVEL], 0);
    test.runs = fields.values[TEST_RUN] != NULL;
    test.seconds = field_value(loader, &fields, TEST_RUN);
    test.more_seeds = (uint32_t)field_value(loader, &fields, TEST_SEEDS) - 1;
    test.save = read_save(loader, fields.values[TEST_LOAD]);
    Subject subject = {read_cast(loader, &fields, index, &test)};
    const Tree *agent = fields.values[TEST_AGENT];
    if (!agent && asks_the_agent(&fields)) {
        HELP(loader, deem_report_missing(loader, &fields, "`agent`"),
             "name a spawned agent, or a type to spawn at the origin");
    }
    if (agent) read_agent(loader, agent, &subject, &test);
    Context *context = &subject.context;
    context->has_self = agent || asks_the_agent(&fields) || fields.is_incomplete;
    test.state = deem_state_read(loader, context, fields.values[TEST_STATE], (Effects){0});
    read_entities(loader, *context, fields.values[TEST_ENTITIES], &test);
    read_past(loader, &subject, &fields, &test);
    read_methods(loader, context, fields.values[TEST_METHODS], &test);
    test.goal = deem_mention_read(loader, &subject, fields.values[TEST_GOAL], MENTION_GOAL);
    test.expect = read_expectations(loader, &subject, &fields);
    return test;
}

void deem_load_tests(Loader *loader) {
    uint32_t count = definition_count(loader, SYMBOL_TEST);
    Test *tests = ARENA_RAW(loader->kept, Test, count);
    for (uint32_t i = 0; i < count; i++) tests[i] = read_test(loader, i);
    loader->model->tests.items = tests;
    loader->model->tests.count = count;
}
