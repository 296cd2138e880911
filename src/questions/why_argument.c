/* Why a parameter cannot take a value, in words. */
#include "host/text/blame_text.h"
#include "questions/why.h"
#include "state/domain.h"
#include "world/sense/percepts.h"

static bool holds_entity(const Probe *probe, uint32_t sensor, Slot entity) {
    EACH (const Percept, percept, view_sense(probe->view, probe->agent, sensor)->held) {
        if (percept->entity == entity) return true;
    }
    return false;
}

static const char *missed_reason(const Probe *probe, uint32_t index, Slot entity) {
    const View *view = probe->view;
    Sensor room;
    const Sensor *sensor = sensor_for(view, probe->agent, index, &room);
    const char *name = sensor->label.text;
    const float distance =
        vec3_length(vec3_subtract(position_of(view, entity), position_of(view, probe->agent)));
    bool has_tag = !sensor->tags.count;
    EACH (const uint32_t, tag, sensor->tags) has_tag |= view_has_tag(view, entity, *tag);
    if (!sensor->is_manual && !has_tag)
        return deem_arena_format(probe->arena, "it has none of the tags that `%s` notices", name);
    if (!sensor->is_manual && sensor->radius > 0 && distance > sensor->radius)
        return deem_arena_format(probe->arena, "it is %s away, and `%s` reaches %s",
                                 deem_number_brief(probe->arena, distance), name,
                                 deem_number_brief(probe->arena, sensor->radius));
    return deem_arena_format(probe->arena, "`%s` does not hold it", name);
}

/* Null if a sensor of the parameter holds it, or the parameter needs none. */
static const char *unsensed_reason(const Probe *probe, const Parameter *parameter, Slot entity) {
    if (!domain_is_sensed(parameter)) return NULL;
    const char *hidden = NULL, *missed = "no sensor holds it";
    EACH (const uint32_t, index, probe->type->sensors) {
        if (!parameter->is_sensed && *index != parameter->sensor) continue;
        if (holds_entity(probe, *index, entity)) return NULL;
        if (!hidden)
            hidden = deem_hidden_text(probe->inspector, probe->agent, *index, entity, (Indexes){0});
        if (!parameter->is_sensed) missed = missed_reason(probe, *index, entity);
    }
    return hidden ? hidden : missed;
}

const char *deem_unoffered_reason(const Probe *probe, const Parameter *parameter, Value value) {
    if (parameter->type != DEEM_ENTITY || !value.u) return "it is not in the domain";
    if (value.u == probe->agent) return "it is the agent itself";
    EACH (const uint32_t, tag, parameter->tags) {
        if (!view_has_tag(probe->view, value.u, *tag))
            return deem_arena_format(probe->arena, "it lacks the tag `%s`",
                                     probe->view->model->tags.items[*tag].label.text);
    }
    const char *unsensed = unsensed_reason(probe, parameter, value.u);
    if (unsensed) return unsensed;
    if (parameter->claims && parameter->nearest) return "it is claimed, or others are nearer";
    return parameter->claims    ? "it is claimed, or not in the domain"
           : parameter->nearest ? "others are nearer, or it is not in the domain"
                                : "it is not in the domain";
}
