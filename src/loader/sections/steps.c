/* The steps of an action's `do`. */
#include "loader/sections/definitions.h"
#include "model/visit.h"

static void add_step(Loader *loader, const Context *context, Items items, Step parent);

/* The one key that says what the step is, or NO_INDEX. */
static uint32_t choose_key(Loader *loader, const Fields *fields) {
    uint32_t chosen = NO_INDEX;
    for (uint32_t key = FIRST_STEP_KEY; key < fields->table->count; key++) {
        if (!is_readable(fields->values[key])) continue;
        if (chosen == NO_INDEX) {
            chosen = key;
            continue;
        }
        bool is_later = fields->keys[key]->span.start > fields->keys[chosen]->span.start;
        const Tree *surplus = fields->keys[is_later ? key : chosen];
        Diagnostic *found = REPORT(loader, RULE_CONFLICTING_KEYS, surplus->place,
                                   "a step does one thing, and `%s` is a second", surplus->text);
        HELP(loader, found, "make it an item of its own in the list, after `- `");
        if (!is_later) chosen = key;
    }
    return chosen;
}

static void report_empty_step(Loader *loader, const Fields *fields) {
    for (uint32_t key = FIRST_STEP_KEY; key < fields->table->count; key++) {
        if (fields->values[key]) return;
    }
    HELP(loader, deem_report_missing(loader, fields, "something to do"),
         "write one such as `wait: 1`, or remove it");
}

/* A step as it is written: `tree` is the value of its one key. */
typedef struct WrittenStep {
    Loader *loader;
    const Context *context;
    const Fields *fields;
    uint32_t key;
    const Tree *tree;
    /* For a reader to set. */
    Items children;
    Context inner; /* of the children */
} WrittenStep;

static void read_amount(WrittenStep *in, Step *step) {
    step->amount = deem_compile_field(in->loader, in->context, in->fields, in->key);
}

static void read_subject(WrittenStep *in, Step *step) {
    step->subject = deem_compile_field(in->loader, in->context, in->fields, in->key);
}

static void read_move(WrittenStep *in, Step *step) {
    Fields fields;
    deem_fields_read(in->loader, &deem_move_keys, in->tree, step->place, &fields);
    step->subject = deem_compile_field(in->loader, in->context, &fields, MOVE_TO);
    step->amount = deem_compile_field(in->loader, in->context, &fields, MOVE_WITHIN);
    step->speed = deem_compile_field(in->loader, in->context, &fields, MOVE_SPEED);
    step->follows = field_value(in->loader, &fields, MOVE_FOLLOW);
}

static void read_wander(WrittenStep *in, Step *step) {
    Fields fields;
    deem_fields_read(in->loader, &deem_wander_keys, in->tree, step->place, &fields);
    step->amount = deem_compile_field(in->loader, in->context, &fields, WANDER_RADIUS);
    step->subject = deem_compile_field(in->loader, in->context, &fields, WANDER_AROUND);
}

static void read_effects(WrittenStep *in, Step *step) {
    step->effects = deem_compile_effects(in->loader, in->context, in->tree);
}

static void read_conditions(WrittenStep *in, Step *step) {
    step->conditions = deem_compile_conditions(in->loader, in->context, in->tree);
}

static void read_spawns(WrittenStep *in, Step *step) {
    deem_spawns_declare(in->loader, in->context, in->tree, true);
    step->spawns = deem_spawns_read(in->loader, in->context, &deem_spawn_step_keys, in->tree);
}

static void read_signal(WrittenStep *in, Step *step) {
    deem_compile_signal(in->loader, in->context, in->tree, step);
}

static void read_roles(WrittenStep *in, Step *step) {
    deem_roles_read(in->loader, in->context, in->tree, step);
}

static void read_call(WrittenStep *in, Step *step) {
    deem_compile_handler(in->loader, in->context, in->tree, step);
}

static void read_children(WrittenStep *in, Step *step) {
    (void)step;
    in->children = deem_some_items(in->loader, in->fields, in->key);
}

/* A mapping with none of the table's keys is a lone step. */
static Fields read_wrapper(WrittenStep *in, const KeyTable *table, uint32_t body) {
    bool is_lone_step = in->tree->kind == TREE_MAPPING && in->tree->mapping.count;
    for (uint32_t key = body; key < table->count; key++)
        is_lone_step &= !deem_tree_find(in->tree, table->keys[key].name);
    Fields fields = {table, in->fields->keys[in->key]->place};
    if (is_lone_step || in->tree->kind != TREE_MAPPING) {
        in->children = deem_some_items(in->loader, in->fields, in->key);
    } else {
        deem_fields_read(in->loader, table, in->tree, fields.place, &fields);
        in->children = deem_some_items(in->loader, &fields, body);
    }
    return fields;
}

static void read_lock(WrittenStep *in, Step *step) {
    Fields fields = read_wrapper(in, &deem_lock_keys, LOCK_DO);
    if (fields.values[LOCK_YIELDS_TO])
        step->yields_to = (int64_t)field_value(in->loader, &fields, LOCK_YIELDS_TO);
}

static void read_repeat(WrittenStep *in, Step *step) {
    Loader *loader = in->loader;
    Fields fields = read_wrapper(in, &deem_repeat_keys, REPEAT_DO);
    if (fields.values[REPEAT_FOR])
        deem_refuse_key(loader, &fields, REPEAT_WHILE, "does not go with `for`");
    if (fields.values[REPEAT_FOR] || fields.values[REPEAT_WHILE])
        deem_refuse_key(loader, &fields, REPEAT_TIMES, "does not go with `while` or `for`");
    step->amount = deem_compile_field(loader, in->context, &fields, REPEAT_TIMES);
    if (deem_some_items(loader, &fields, REPEAT_WHILE).count)
        step->conditions =
            deem_compile_conditions(loader, in->context, fields.values[REPEAT_WHILE]);
    if (!fields.values[REPEAT_FOR]) return;
    Parameter member = deem_compile_for(loader, in->context, fields.values[REPEAT_FOR], step);
    in->inner.is_incomplete |= !member.type;
    if (member.type) in->inner.option = deem_with_parameter(loader, in->context->option, member);
}

static void read_run(WrittenStep *in, Step *step) {
    deem_compile_run(in->loader, in->context, in->tree, step);
}

static void read_become(WrittenStep *in, Step *step) {
    step->callee = deem_reference(in->loader, SYMBOL_AGENT, in->tree);
}

#define read_nothing NULL
#define STEP_READER(name, id, read, ...) [id] = read_##read,
static void (*const readers[])(WrittenStep *, Step *) = {STEP_KINDS(STEP_READER)};

static Step new_step(StepKind kind, Place place) {
    return (Step){kind,           .signal = {"", 0, ""}, .handler = NO_INDEX,
                  .place = place, .callee = NO_INDEX,    .yields_to = NEVER_YIELDS};
}

static void read_step(Loader *loader, const Context *context, const Tree *item) {
    Fields fields;
    deem_fields_read(loader, &deem_step_keys, item, item->place, &fields);
    uint32_t key = choose_key(loader, &fields);
    if (key == NO_INDEX) {
        report_empty_step(loader, &fields);
        return;
    }
    Step step = new_step((StepKind)(key - FIRST_STEP_KEY), fields.keys[key]->place);
    WrittenStep written = {loader, context, &fields, key, fields.values[key], .inner = *context};
    step.parameter_count = context->option->parameters.count;
    readers[step.kind](&written, &step);
    add_step(loader, &written.inner, written.children, step);
}

static void add_step(Loader *loader, const Context *context, Items items, Step parent) {
    uint32_t index = loader->steps.count;
    ARENA_PUSH(loader->arena, loader->steps, parent);
    EACH (const Tree, item, items) read_step(loader, context, item);
    loader->steps.items[index].end = loader->steps.count;
}

Steps deem_steps_read(Loader *loader, const Context *context, const Tree *tree) {
    Context drawing = *context;
    drawing.may_draw = true;
    Items items = deem_items(loader, tree);
    loader->steps.count = 0;
    if (items.count) add_step(loader, &drawing, items, new_step(STEP_SEQUENCE, tree->place));
    Steps steps;
    ARENA_KEEP(loader->kept, steps, loader->steps);
    return steps;
}

typedef struct DrawFinder {
    const Loader *loader;
    bool draws;
} DrawFinder;

static void note_draw(void *context, Expr expr) {
    DrawFinder *finder = context;
    finder->draws |= (loader_node(finder->loader, expr).traits & TRAIT_RANDOM) != 0;
}

/* Marks a step that a lookahead follows, and those within it. */
static void mark_rehearsed(const Loader *loader, Step *steps, uint32_t index) {
    Step *step = &steps[index];
    switch (step->kind) {
    case STEP_RUN:
    case STEP_CHECK:
    case STEP_SET:
    case STEP_SEQUENCE:
    case STEP_LOCKED:
    case STEP_FIRST_OF:
    case STEP_REPEAT:
    case STEP_OPTIONS: break;
    default: return;
    }
    DrawFinder finder = {loader};
    deem_visit_step(step, note_draw, &finder);
    step->is_rehearsed = !finder.draws && !is_endless_repeat(step);
    for (uint32_t child = index + 1; step->is_rehearsed && child < step->end;
         child = steps[child].end)
        mark_rehearsed(loader, steps, child);
}

void deem_assemble_steps(Loader *loader, Option *option) {
    const Steps written = option->written_steps, exit = option->written_exit;
    const bool has_last = option->request || is_group(option);
    const uint32_t end =
        written.count || has_last || exit.count ? MAX(written.count, 1) + has_last : 0;
    /* With nothing to add they are used where they are, which leaves them fit to be added to. */
    const bool is_as_written = written.count && written.count == end + exit.count;
    Step *steps = is_as_written ? (Step *)written.items
                                : ARENA_RAW(loader->kept, Step, (size_t)end + exit.count);
    option->steps = (Steps){steps, end + exit.count};
    option->exit_step = exit.count ? end : 0;
    if (!end) return;
    const Place place = option->request    ? option->request->place
                        : is_group(option) ? option->options.items->place
                                           : option->label.place;
    if (!written.count) steps[0] = new_step(STEP_SEQUENCE, place);
    for (uint32_t i = 0; !is_as_written && i < written.count; i++) steps[i] = written.items[i];
    if (has_last) steps[end - 1] = new_step(option->request ? STEP_REQUEST : STEP_OPTIONS, place);
    steps[0].end = steps[end - 1].end = end;
    for (uint32_t i = 0; i < exit.count; i++) {
        steps[end + i] = exit.items[i];
        steps[end + i].end += end;
    }
    mark_rehearsed(loader, steps, 0);
    if (is_group(option)) steps[end - 1].is_rehearsed = option->is_once;
}
