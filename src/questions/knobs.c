#include "questions/knobs.h"

#include <float.h>

#include "document/nearest.h"
#include "host/text/variable_text.h"
#include "state/call.h"
#include "world/entity/entities.h"

enum { MOST_CHOICES = 64, MOST_LINES = 3, LINES_AMONG_WALLS = 4 };

/* Beyond this, a float no longer holds every whole number. */
#define FARTHEST 1e7

static const Variable *variable_of(const Probe *probe, const Input *input) {
    return &probe->view->model->variables.items[input->variable];
}

static void list_carried(const Probe *probe, Slot parent, Input *input) {
    EACH (const Slot, slot, probe->view->entities) {
        if (!living(probe->view, *slot) || parent_of(probe->view, *slot) != parent) continue;
        ARENA_PUSH(probe->arena, input->carried, (Placed){*slot, position_of(probe->view, *slot)});
        list_carried(probe, *slot, input);
    }
}

Input deem_input_of_variable(const Probe *probe, uint32_t variable, Slot owner, uint32_t key) {
    const Inspector *inspector = probe->inspector;
    const Variable *declared = &probe->view->model->variables.items[variable];
    deem_value exported = deem_key_value(inspector, declared, owner, key).key;
    const char *name =
        deem_variable_text(inspector, handle_of(probe->view, owner),
                           deem_key_text(inspector, declared->label.text, &exported));
    Value now = decode_stored(declared, view_stored_at(probe->view, declared, owner, key));
    Input input = {variable, NO_INDEX, owner, key, declared->type, declared->enumeration,
                   name,     now};
    if (variable == VARIABLE_POSITION) list_carried(probe, owner, &input);
    return input;
}

Input deem_input_of_method(const Probe *probe, uint32_t method, Value now) {
    const Method *declared = &probe->view->model->methods.items[method];
    return (Input){NO_INDEX,
                   method,
                   .type = declared->returns,
                   declared->enumeration,
                   declared->label.text,
                   now,
                   probe->view->overrides[method]};
}

static bool fail_at_name(const Probe *probe, const char *name) {
    const Model *model = probe->view->model;
    Nearest nearest = deem_nearest_start(name, strlen(name));
    EACH (const Variable, variable, model->variables)
        deem_nearest_offer(&nearest, variable->label.text);
    EACH (const Method, method, model->methods) deem_nearest_offer(&nearest, method->label.text);
    EACH (const Constant, constant, model->constants) {
        if (strcmp(constant->label.text, name) != 0) continue;
        return deem_inspector_fail(
            probe->inspector, "`%s` is a constant, which is fixed when the project loads", name);
    }
    return deem_inspector_fail(probe->inspector, "the project has no variable `%s`%s%s", name,
                               nearest.best ? "; " : "",
                               nearest.best ? deem_nearest_help(probe->arena, &nearest) : "");
}

static bool read_word(const Probe *probe, const char *text, deem_type type, uint32_t enumeration,
                      uint32_t *word) {
    Input like = {NO_INDEX, .type = type, enumeration};
    Value value;
    if (!deem_input_parse(probe, &like, text, &value)) return false;
    *word = value.u;
    return value.u || deem_inspector_fail(probe->inspector, "`none` holds no values");
}

bool deem_input_read(const Probe *probe, const char *name, Input *input) {
    const Model *model = probe->view->model;
    Mention mention;
    if (!deem_mention_parse(probe->arena, name, &mention) || mention.arguments.count > 1)
        return deem_inspector_fail(probe->inspector, "write one key in round brackets");
    const char *dot = strchr(mention.name, '.');
    const char *own = dot ? dot + 1 : mention.name;
    Slot owner = probe->agent;
    if (dot &&
        !read_word(probe, deem_arena_text(probe->arena, mention.name, (size_t)(dot - mention.name)),
                   DEEM_ENTITY, 0, &owner))
        return false;
    uint32_t index = model_find(model, NAME_VARIABLE, deem_name_of(own));
    if (index == NO_INDEX) {
        index = model_find(model, NAME_METHOD, deem_name_of(own));
        if (index == NO_INDEX) return fail_at_name(probe, own);
        Override given = probe->view->overrides[index];
        *input = deem_input_of_method(
            probe, index, given.is_set ? given.value : model->methods.items[index].fallback);
        return true;
    }
    const Variable *variable = &model->variables.items[index];
    if ((mention.arguments.count > 0) != (variable->key_type != 0)) {
        return deem_inspector_fail(probe->inspector, "`%s` %s", own,
                                   variable->key_type
                                       ? "has a value for each key, so name one in brackets"
                                       : "has no keys");
    }
    uint32_t key = 0;
    if (variable->key_type && !read_word(probe, mention.arguments.items[0], variable->key_type,
                                         variable->key_enumeration, &key))
        return false;
    *input = deem_input_of_variable(probe, index, variable->is_shared ? 0 : owner, key);
    return true;
}

bool deem_input_parse(const Probe *probe, const Input *input, const char *text, Value *value) {
    Inspector *inspector = probe->inspector;
    deem_value given;
    bool is_read = input->variable == NO_INDEX
                       ? deem_probe_parse(probe, text, input->type, input->enumeration, &given)
                       : deem_setting_parse(inspector, text, variable_of(probe, input), &given);
    return is_read &&
           deem_inspector_check(inspector, deem_value_import(probe->view, input->type,
                                                             input->enumeration, &given, value));
}

deem_value deem_input_export(const Probe *probe, const Input *input, Value value) {
    return deem_value_export(probe->view, input->type, input->enumeration, value);
}

static Knob number_knob(const Probe *probe, Input *input) {
    const bool is_int = input->type == DEEM_INT;
    Knob knob = {input,     KNOB_NUMBER, is_int ? input->original.i : (double)input->original.f,
                 -INFINITY, INFINITY,    is_int};
    if (input->variable == NO_INDEX) return knob;
    const Variable *variable = variable_of(probe, input);
    knob.low = variable->min;
    knob.high = variable->max;
    if (!variable->step) return knob;
    knob.step = variable->step;
    knob.now = round(knob.now / knob.step) * knob.step;
    return knob;
}

typedef ARRAY(Value) Values;

static bool can_hold(const Probe *probe, const Input *input, Value value) {
    if (input->variable == NO_INDEX) return true;
    if (input->variable == VARIABLE_PARENT && deem_is_ancestor(probe->view, input->owner, value.u))
        return false;
    Value stored = word_value(0);
    return deem_assign(variable_of(probe, input), ASSIGN_SET, value, input->type,
                       probe->view->strings, &stored);
}

static void offer(const Probe *probe, const Input *input, Values *choices, Value value) {
    EACH (const Value, other, *choices) {
        if (same_value(*other, value)) return;
    }
    if (choices->count < MOST_CHOICES && can_hold(probe, input, value))
        ARENA_PUSH(probe->arena, *choices, value);
}

/* Turned about the axis that is up. */
static Vec3 turned(const Probe *probe, Vec3 way, float turns) {
    const bool is_z_up = probe->view->model->is_z_up;
    const float sine = deem_sine_of_turns(turns), cosine = deem_sine_of_turns(turns + 0.25f);
    const float depth = ground_depth(way, is_z_up);
    return point_at(way.x * cosine - depth * sine, way.x * sine + depth * cosine,
                    height_of(way, is_z_up), is_z_up);
}

/* Headings that put what lies along `way` just inside each cone, and just outside. */
static void offer_cone_edges(const Probe *probe, const Input *input, Values *choices, Vec3 way) {
    static const float degrees_past[] = {-2, 2, -0.02f, 0.02f};
    EACH (const uint32_t, index, probe->type->sensors) {
        const Sensor *sensor = &probe->view->model->sensors.items[*index];
        const float fov =
            (float)setting_for(probe->view, probe->agent, sensor->varied.fov, sensor->fov);
        for (size_t i = 0; fov < 360 && i < COUNT_OF(degrees_past); i++) {
            const Vec3 heading = turned(probe, way, (fov / 2 + degrees_past[i]) / 360);
            offer(probe, input, choices, vec3_value(rounded_point(heading, i < 2 ? 100 : 1e4f)));
        }
    }
}

static Knob choice_knob(const Probe *probe, Input *input, Slots others) {
    const View *view = probe->view;
    Values choices = {0};
    ARENA_PUSH(probe->arena, choices, input->original);
    if (input->type == DEEM_STRING) {
        for (uint32_t i = 0; i < view->model->strings.count; i++)
            offer(probe, input, &choices, word_value(i));
    } else if (input->type == DEEM_ENTITY) {
        offer(probe, input, &choices, word_value(0));
        EACH (const Slot, slot, others) offer(probe, input, &choices, word_value(*slot));
        EACH (const Slot, slot, probe->opening_entities) {
            if (*slot != input->owner)
                offer(probe, input, &choices, word_value(living(view, *slot)));
        }
        offer(probe, input, &choices, word_value(input->owner));
    } else {
        offer(probe, input, &choices,
              vec3_value(rounded_point(vec3_scale(input->original.v, -1), 100)));
        for (uint32_t i = 0; i < MIN(others.count, 2 * MOST_LINES); i++) {
            Vec3 way =
                vec3_subtract(position_of(view, others.items[i]), position_of(view, input->owner));
            if (!(vec3_length(way) > 0)) continue;
            offer(probe, input, &choices, vec3_value(rounded_point(vec3_normalize(way), 100)));
            if (input->aims_cones) offer_cone_edges(probe, input, &choices, vec3_normalize(way));
        }
    }
    return (Knob){input, KNOB_CHOICE, 0, 0, choices.count - 1, 1, choices.items};
}

static void add_line(const Probe *probe, Input *input, Vec3 way, double passes_at, Knobs *knobs) {
    Knob line = {input,
                 KNOB_LINE,
                 0,
                 -INFINITY,
                 INFINITY,
                 .origin = input->original.v,
                 vec3_normalize(way),
                 passes_at};
    EACH (const Knob, other, *knobs) {
        if (other->input == input && fabsf(vec3_dot(other->direction, line.direction)) > 0.9999f)
            return;
    }
    ARENA_PUSH(probe->arena, *knobs, line);
}

/* A wall is got round by a step aside, so lines fan out over the ground from the first one. */
static void add_fan(const Probe *probe, Input *input, uint32_t first, Knobs *knobs) {
    const bool is_z_up = probe->view->model->is_z_up;
    const Knob ahead = knobs->items[first];
    const Vec3 way =
        point_at(ahead.direction.x, ground_depth(ahead.direction, is_z_up), 0, is_z_up);
    for (uint32_t i = 1; vec3_length(way) > 0 && i < LINES_AMONG_WALLS; i++)
        add_line(probe, input, turned(probe, way, 0.5f * (float)i / LINES_AMONG_WALLS), 0, knobs);
    for (uint32_t i = first; i < knobs->count; i++) knobs->items[i].reach = ahead.passes_at;
}

/* The shortest way to be nearer to something, or further from it, is along the line to it. */
static void add_lines(const Probe *probe, Input *input, Slots others, Knobs *knobs) {
    const uint32_t first = knobs->count;
    const bool is_anothers = input->variable == VARIABLE_POSITION && input->owner != probe->agent;
    if (is_anothers) others = (Slots){(Slot *)&probe->agent, 1};
    EACH (const Slot, slot, others) {
        Vec3 way = vec3_subtract(position_of(probe->view, *slot), input->original.v);
        float length = vec3_length(way);
        if (length > 0 && length < FARTHEST && knobs->count - first < MOST_LINES)
            add_line(probe, input, way, length, knobs);
    }
    if (knobs->count > first && input->is_among_walls) add_fan(probe, input, first, knobs);
    if (knobs->count > first && !input->is_taken_apart) return;
    add_line(probe, input, (Vec3){1, 0, 0}, 0, knobs);
    add_line(probe, input, (Vec3){0, 0, 1}, 0, knobs);
    add_line(probe, input, (Vec3){0, 1, 0}, 0, knobs);
}

void deem_add_knobs(const Probe *probe, Input *input, Slots others, Knobs *knobs) {
    Knob knob;
    if (input->type == DEEM_INT || input->type == DEEM_FLOAT) {
        knob = number_knob(probe, input);
    } else if (input->type == DEEM_BOOL || input->type == DEEM_ENUM) {
        const Model *model = probe->view->model;
        uint32_t last = input->type == DEEM_BOOL ? 1 : row_count(model, input->enumeration);
        knob = (Knob){input, KNOB_CHOICE, input->original.u, 0, last, 1};
    } else if (input->type == DEEM_VEC3 && input->variable != VARIABLE_FORWARD) {
        add_lines(probe, input, others, knobs);
        return;
    } else {
        knob = choice_knob(probe, input, others);
    }
    if (isfinite(knob.now)) ARENA_PUSH(probe->arena, *knobs, knob);
}

double deem_knob_snap(const Knob *knob, double at) {
    const double farthest = knob->step ? INT32_MAX * knob->step : FLT_MAX;
    const double low = MAX(knob->low, -farthest), high = MIN(knob->high, farthest);
    if (!knob->step) return (float)MAX(MIN(at, high), low);
    double steps = round(at / knob->step);
    steps = MIN(steps, floor(high / knob->step + 1e-6));
    return MAX(steps, ceil(low / knob->step - 1e-6)) * knob->step + 0;
}

double deem_knob_grain(const Knob *knob, double at) {
    if (knob->step) return knob->step * 1.001;
    double finest = knob->kind == KNOB_LINE ? 1e-4 : 1e-6 * MIN(knob->high - knob->low, 1);
    return MAX(fabs(at) * 2 * FLT_EPSILON, finest);
}

double deem_knob_change(const Knob *knob, double at) {
    if (knob->kind == KNOB_CHOICE) return at != knob->now;
    double range = knob->high - knob->low;
    return fabs(at - knob->now) / (range > 0 && range < INFINITY ? range : 1);
}

Value deem_knob_value(const Knob *knob, double at) {
    if (knob->kind == KNOB_LINE)
        return vec3_value(vec3_add(knob->origin, vec3_scale(knob->direction, (float)at)));
    if (knob->choices) return knob->choices[(uint32_t)at];
    return knob->input->type == DEEM_FLOAT ? float_value((float)at) : int_value((int32_t)at);
}

/* Each move starts from where all began, as offsets would wear away by rounding on a far trip. */
static void bring_carried_home(World *world, const Input *input) {
    deem_store(world, VARIABLE_POSITION, input->owner, input->original);
    EACH (const Placed, carried, input->carried)
        deem_store(world, VARIABLE_POSITION, carried->slot, vec3_value(carried->position));
}

void deem_knob_turn(Probe *probe, const Knob *knob, double at) {
    const Input *input = knob->input;
    World *world = probe->inspector->world;
    if (input->variable == NO_INDEX && input->method == NO_INDEX) {
        deem_probe_set_clock(probe, isnan(at) ? knob->now : at);
        return;
    }
    Value value = isnan(at) ? input->original : deem_knob_value(knob, at);
    if (input->variable == NO_INDEX) {
        probe->view->overrides[input->method] =
            isnan(at) ? input->original_override : (Override){true, value};
        probe->must_look |= probe->is_method_sensed[input->method];
        outdate_all_loops(probe->view);
        return;
    }
    const Variable *variable = variable_of(probe, input);
    const Value before = view_stored_at(probe->view, variable, input->owner, input->key);
    Value stored = before;
    if (!deem_assign(variable, ASSIGN_SET, value, input->type, probe->view->strings, &stored) ||
        same_value(stored, before))
        return;
    if (input->variable == VARIABLE_PARENT && deem_is_ancestor(probe->view, input->owner, stored.u))
        return;
    probe->must_look |= probe->is_variable_sensed[input->variable];
    if (input->carried.count) bring_carried_home(world, input);
    if (input->carried.count && isnan(at)) return;
    if (!variable->key_type) {
        deem_store(world, input->variable, input->owner, stored);
    } else if (!deem_store_key(world, (Write){input->variable, input->owner, stored, input->key})) {
        deem_arena_fail(probe->arena);
    }
}
