/* Entering and leaving the library, and telling the game of trouble. */
#include <stdio.h>

#include "model/visit.h"
#include "state/call.h"
#include "state/format.h"
#include "world/core/api.h"
#include "world/core/events.h"

deem_status deem_enter(World *world, Access access, ApiCall *api_call) {
    deem_status status = check_access(world, access);
    if (status != DEEM_OK) return status;
    *api_call = (ApiCall){world->is_busy, world->is_in_handler, world->failure,
                          deem_float_mode_enter(), world->refusals};
    world->is_busy = true;
    world->is_in_handler = false;
    world->failure = DEEM_OK;
    return DEEM_OK;
}

deem_status deem_leave(World *world, const ApiCall *api_call, deem_status status) {
    if (status == DEEM_OK) deem_check_refusals(world);
    if (world->state.recycler) world->state.recycler->has_refused = false;
    if (status == DEEM_OK) status = world->failure;
    if (world->refusals == api_call->refusals) deem_plain_status(world, status);
    world->is_busy = api_call->was_busy;
    world->is_in_handler = api_call->was_in_handler;
    world->failure = api_call->earlier_failure;
    deem_float_mode_leave(api_call->game_mode);
    return status;
}

deem_status deem_refuse(World *world, deem_status status, const char *format, ...) {
    char text[2 * sizeof world->error];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Writer writer = deem_writer(world->error, sizeof world->error);
    deem_write(&writer, text);
    world->refusals++;
    atomic_swap(&world->plain_failure, DEEM_OK);
    return status;
}

deem_status deem_plain_status(const World *world, deem_status status) {
    if (world && status != DEEM_OK) atomic_swap((Atomic *)&world->plain_failure, status);
    return status;
}

bool deem_check_memory(World *world, bool has_memory) {
    if (!has_memory) {
        world->failure = deem_refuse(world, DEEM_ERROR_MEMORY, "the allocator refused memory");
    }
    return has_memory;
}

bool deem_check_refusals(World *world) {
    Recycler *recycler = world->state.recycler;
    if (atomic_get(&world->space.lacks_memory) && atomic_swap(&world->space.lacks_memory, 0))
        return deem_check_memory(world, false);
    if (!recycler || !recycler->has_refused) return true;
    recycler->has_refused = false;
    return deem_check_memory(world, false);
}

static uint64_t warning_key(Place place) {
    return hash_add(hash_add(place.file, place.line), place.column);
}

static bool is_new_warning(const World *world, uint64_t key) {
    EACH (const uint64_t, known, world->warned) {
        if (*known == key) return false;
    }
    return true;
}

void deem_log_once(World *world, uint64_t key, const char *message) {
    if (world->is_shadow) {
        deem_post_warning(world, key, message);
    } else if (is_new_warning(world, key) && ARRAY_PUSH(&world->allocator, world->warned, key)) {
        world->log.write(world->log.user, DEEM_SEVERITY_WARNING, message);
    }
}

void deem_warn(World *world, Place place, Slot agent, const char *format, ...) {
    if (!world->log.write || !is_new_warning(world, warning_key(place))) return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const View *view = &world->state.view;
    char message[sizeof text];
    Writer writer = deem_writer(message, sizeof message);
    if (place.line) {
        deem_write_format(&writer, "%s:%u:%u: ", view->model->files.items[place.file], place.line,
                          place.column);
    }
    deem_write(&writer, text);
    if (agent) {
        deem_write(&writer, " (first for ");
        deem_format_entity(&writer, view, handle_of(view, agent));
        deem_write(&writer, ")");
    }
    deem_log_once(world, warning_key(place), message);
}

typedef struct Absence {
    const View *view;
    const char *name;
} Absence;

static void note_absence(void *context, Expr expr) {
    Absence *absence = context;
    const Model *model = absence->view->model;
    const Node *node = model_node(model, expr);
    if (node->op == OP_NAMED_ENTITY && !absence->view->named[node->subject])
        absence->name = model->entity_names.items[node->subject].text;
}

static const char *misfit_text(const Model *model, const Effect *effect) {
    const Variable *variable = &model->variables.items[effect->variable];
    if (variable->pattern) return "the text does not match the variable's `pattern`";
    if (effect->variable == VARIABLE_PARENT) return "an entity would carry itself";
    return "it divides by 0 or gives a number that is not finite";
}

/* Nothing is evaluated again, as that could draw a random number or call the game. */
void deem_warn_of_refusal(World *world, const Effect *effect, Slot subject) {
    const Model *model = world->state.model;
    Absence absence = {&world->state.view};
    Op owner = effect->owner ? model_node(model, effect->owner)->op : OP_SELF;
    if (effect->owner) deem_visit_nodes(model, effect->owner, 0, note_absence, &absence);
    if (absence.name) {
        deem_warn(world, effect->place, subject,
                  "`%s` is refused, and left out: `%s` is not in the world at that time",
                  effect->text, absence.name);
        return;
    }
    bool has_owner = owner == OP_SELF || owner == OP_NAMED_ENTITY;
    deem_warn(world, effect->place, subject, "`%s` is refused, and left out: %s%s", effect->text,
              has_owner ? "" : "its entity is `none`, or ", misfit_text(model, effect));
}

void deem_warn_of_evaluation(World *world, Scope *scope, Place place) {
    if (scope->warnings & WARN_NOT_HELD) {
        deem_warn(world, place, scope->self,
                  "`last_position` gives the origin, as the sensor does not hold that entity: "
                  "check its `age` first");
    } else if (scope->warnings & WARN_PATTERN_LIMIT) {
        deem_warn(world, place, scope->self,
                  "the text is refused, as " PATTERN_LIMIT_TEXT ": " PATTERN_LIMIT_HELP);
    } else if (scope->warnings & WARN_TARGET_GONE) {
        deem_warn(world, place, scope->self,
                  "a method gives its default here, as the entity that it is asked about is gone");
    }
    scope->warnings = 0;
}

deem_status deem_find_entity(World *world, deem_entity entity, Slot *slot) {
    *slot = slot_of(&world->state.view, entity);
    return *slot ? DEEM_OK
                 : deem_refuse(world, DEEM_ERROR_STALE, "the entity is not in this world");
}

deem_status deem_find_agent(World *world, deem_entity entity, Slot *slot) {
    deem_status status = deem_find_entity(world, entity, slot);
    if (status != DEEM_OK || agent_of(world, *slot)) return status;
    char label[96];
    deem_world_label(world, entity, label, sizeof label);
    return deem_refuse(world, DEEM_ERROR_NOT_AGENT, "`%s` is not an agent", label);
}

const char *deem_world_error(const deem_world *world) {
    if (!world) return "";
    deem_status plain = (deem_status)atomic_get(&world->plain_failure);
    return plain == DEEM_OK ? world->error : deem_status_text(plain);
}

const deem_model *deem_world_model(const deem_world *world) {
    return world ? world->state.model : NULL;
}

size_t deem_world_label(const deem_world *world, deem_entity entity, char *buffer,
                        size_t capacity) {
    Writer writer = deem_writer(buffer, capacity);
    if (world) deem_format_entity(&writer, &world->state.view, entity);
    return writer.length;
}

deem_status deem_import_arguments(World *world, const Option *option, const deem_value *args,
                                  uint32_t count, Value *arguments) {
    if (count != option->parameters.count || (count && !args)) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "`%s` takes %u arguments",
                           option->label.text, option->parameters.count);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        deem_status status = deem_value_import(&world->state.view, parameter->type,
                                               parameter->enumeration, &args[i], &arguments[i]);
        if (status != DEEM_OK) {
            return deem_refuse(world, status, "`%s` of `%s`: %s", parameter->label.text,
                               option->label.text, deem_status_text(status));
        }
    }
    return DEEM_OK;
}
