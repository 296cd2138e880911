/* What the page can do to a running world. */
#include "host/text/variable_text.h"
#include "studio/wire.h"

#define SLOWEST (1.0 / 16)
#define FASTEST 64.0

static bool refuse_as_inspector(const Studio *studio, Request *request) {
    return deem_reject(request, HTTP_REFUSED, "%s", studio->inspector.error);
}

static bool play(Studio *studio, Request *request) {
    (void)request;
    pace_play(&studio->pace);
    return true;
}

static bool pause_world(Studio *studio, Request *request) {
    (void)request;
    pace_pause(&studio->pace);
    return true;
}

static bool step(Studio *studio, Request *request) {
    if (!deem_require_world(studio, request)) return false;
    pace_pause(&studio->pace);
    if (studio->mode == MODE_SANDBOX) {
        return deem_sandbox_tick(studio) || refuse_as_inspector(studio, request);
    }
    studio->pace.steps++;
    return true;
}

static bool set_speed(Studio *studio, Request *request) {
    double speed = 0;
    if (!deem_request_has(request, "speed") || !deem_request_numbers(request, "speed", &speed, 1)) {
        return false;
    }
    if (speed < SLOWEST || speed > FASTEST) {
        return deem_reject(request, HTTP_REFUSED, "the speed must be from 1/16 to 64");
    }
    studio->pace.speed = speed;
    return true;
}

static bool restart(Studio *studio, Request *request) {
    if (studio->mode != MODE_SANDBOX) {
        return deem_reject(request, HTTP_CONFLICT, "only the game can restart its world");
    }
    Sandbox sandbox = studio->sandbox;
    const char *scenario = NULL;
    if (!deem_request_text(request, "scenario", &scenario) ||
        !deem_request_whole(request, "seed", &sandbox.seed)) {
        return false;
    }
    const Model *model = deem_studio_model(studio);
    if (scenario &&
        (!model || model_find(model, NAME_SCENARIO, deem_name_of(scenario)) == NO_INDEX)) {
        return deem_reject(request, HTTP_NOT_FOUND, "the project has no scenario `%s`", scenario);
    }
    if (deem_request_field(request, "scenario")) {
        sandbox.has_scenario = true;
        sandbox.scenario = deem_name_of(scenario);
    }
    const Tree *seed = deem_request_field(request, "seed");
    if (seed) sandbox.has_seed = seed->style != STYLE_JSON_NULL;
    studio->sandbox = sandbox;
    deem_sandbox_restart(studio);
    return true;
}

static bool write_variable(Studio *studio, Request *request, deem_entity owner, deem_name name,
                           const deem_value *value) {
    Inspector *inspector = &studio->inspector;
    if (!deem_inspector_check(inspector, deem_world_set(inspector->world, owner, name, value))) {
        return refuse_as_inspector(studio, request);
    }
    deem_sandbox_look(studio);
    return true;
}

static bool move(Studio *studio, Request *request) {
    deem_entity entity = DEEM_NONE;
    double to[2] = {0};
    if (!deem_request_has(request, "id") || !deem_request_entity(request, &entity) ||
        !deem_request_has(request, "to") || !deem_request_numbers(request, "to", to, 2) ||
        !deem_require_entity(studio, request, entity)) {
        return false;
    }
    deem_name name = deem_name_of("position");
    deem_value position = {0};
    deem_world_get(studio->inspector.world, entity, name, &position);
    position.vector[0] = (float)to[0];
    position.vector[studio_is_z_up(studio) ? 1 : 2] = (float)to[1];
    return write_variable(studio, request, entity, name, &position);
}

static bool set_variable(Studio *studio, Request *request) {
    Inspector *inspector = &studio->inspector;
    const char *name = "";
    const char *text = "";
    const char *key = NULL;
    if (!deem_request_entity(request, &inspector->agent) ||
        !deem_request_text(request, "key", &key) || !deem_request_has(request, "variable") ||
        !deem_request_text(request, "variable", &name) || !deem_request_has(request, "value") ||
        !deem_request_text(request, "value", &text) ||
        !deem_require_owner(studio, request, inspector->agent)) {
        return false;
    }
    uint32_t index = model_find(inspector->model, NAME_VARIABLE, deem_name_of(name));
    if (index == NO_INDEX) {
        return deem_reject(request, HTTP_NOT_FOUND, "the project has no variable `%s`", name);
    }
    const Variable *variable = &inspector->model->variables.items[index];
    if (!inspector->agent && !variable->is_shared) {
        return deem_reject(request, HTTP_MALFORMED, "`%s` is not shared, so it needs an `id`",
                           name);
    }
    deem_value held;
    if (!deem_variable_set(inspector, variable, inspector->agent, key, text, &held)) {
        return refuse_as_inspector(studio, request);
    }
    deem_sandbox_look(studio);
    return true;
}

static bool set_profile(Studio *studio, Request *request) {
    Inspector *inspector = &studio->inspector;
    deem_entity owner = DEEM_NONE;
    const char *name = NULL;
    if (!deem_request_entity(request, &owner) || !deem_request_text(request, "profile", &name) ||
        !deem_require_owner(studio, request, owner)) {
        return false;
    }
    if (!deem_inspector_check(
            inspector, deem_world_set_profile(inspector->world, owner, deem_name_of(name)))) {
        return refuse_as_inspector(studio, request);
    }
    if (!owner) studio->sandbox.profile = deem_name_of(name);
    deem_sandbox_look(studio);
    return true;
}

bool deem_serve_world(Studio *studio, Request *request) {
    static const Verb verbs[] = {{"play", play},
                                 {"pause", pause_world},
                                 {"step", step},
                                 {"speed", set_speed},
                                 {"restart", restart},
                                 {"move", move},
                                 {"set", set_variable},
                                 {"profile", set_profile},
                                 {"break", deem_set_breakpoint},
                                 {"measure", deem_restart_timing}};
    return (studio->mode != MODE_TRACE || deem_require_world(studio, request)) &&
           deem_serve_verb(studio, request, verbs, COUNT_OF(verbs));
}
