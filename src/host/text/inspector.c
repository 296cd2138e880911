#include "host/text/inspector.h"

#include "host/text/value_text.h"
#include "world/core/world.h"

bool deem_inspector_check(Inspector *inspector, deem_status status) {
    if (status == DEEM_OK) return true;
    const char *details = deem_world_error(inspector->world);
    return deem_inspector_fail(inspector, "%s", *details ? details : deem_status_text(status));
}

bool deem_inspector_fail(Inspector *inspector, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    inspector->error = deem_arena_vformat(inspector->arena, format, arguments);
    va_end(arguments);
    return false;
}

const AgentType *deem_inspector_agent_type(Inspector *inspector) {
    const View *view = inspector_view(inspector);
    Slot slot = slot_of(view, inspector->agent);
    if (slot && type_index_of(view, slot) != NO_INDEX) return type_of(view, slot);
    if (slot) {
        deem_inspector_fail(inspector, "`%s` is not an agent",
                            deem_entity_text(inspector, inspector->agent));
    } else {
        deem_inspector_fail(inspector, "the agent is not in the world");
    }
    return NULL;
}

const Event *deem_inspector_event(const Inspector *inspector, uint32_t index) {
    const EventLog *log = &inspector->world->events;
    return index < log->early.count ? &log->early.items[index]
                                    : &log->late.items[index - log->early.count];
}

const char *deem_type_at_event(const Inspector *inspector, const Event *event) {
    const View *view = inspector_view(inspector);
    return event->type ? event->type->text
                       : string_text(view->strings, view->type_names[(Slot)event->details.entity]);
}

bool deem_is_fallback(const Model *model, deem_name type_name, deem_name action) {
    uint32_t index = model_find(model, NAME_AGENT, type_name);
    if (index == NO_INDEX) return false;
    const AgentType *type = &model->agents.items[index];
    if (type->default_ability == NO_INDEX) return false;
    const Ability *ability = &type->abilities.items[type->default_ability];
    return ability->option->label.name == action && !ability->competes && !ability->is_step;
}

Channels deem_channels_held(const Model *model, deem_name type, deem_name option) {
    uint32_t index = model_find(model, NAME_AGENT, type);
    if (index == NO_INDEX) return MAIN_CHANNEL;
    const AgentType *agent = &model->agents.items[index];
    index = deem_ability_find(agent, option, false);
    if (index == NO_INDEX) index = deem_ability_find(agent, option, true);
    return index == NO_INDEX ? MAIN_CHANNEL : agent->abilities.items[index].option->channels;
}
