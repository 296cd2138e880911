#include "state/view.h"

#include "base/hash.h"

uint64_t deem_lasting_key(const View *view, deem_type type, uint32_t enumeration, Value value) {
    switch (type) {
    case DEEM_ENTITY: return view->births[value.u];
    case DEEM_STRING: return deem_name_of(string_text(view->strings, value.u));
    case DEEM_ENUM: return view->model->enumerations.items[enumeration].values.items[value.u].name;
    default: return arguments_key(&value, 1);
    }
}

uint64_t deem_cooldown_key(const View *view, const Option *option, const Value *arguments) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        if (!(option->cooldown_per >> i & 1)) continue;
        key = hash_add(key, deem_lasting_key(view, parameter->type, parameter->enumeration,
                                             arguments[i])) |
              1;
    }
    return key;
}

deem_drop deem_find_cooldown(const View *view, Slot agent, uint32_t ability, const Value *arguments,
                             unsigned ignored) {
    const Ability *own = &type_of(view, agent)->abilities.items[ability];
    EACH (const Cooldown, cooldown, memory_of(view, agent)->cooldowns) {
        if (cooldown->ability != own->first || !cooldown_holds(cooldown, view->time) ||
            (ignored >> cooldown->reason & 1))
            continue;
        bool is_cooldown = cooldown->reason == DEEM_DROP_COOLDOWN;
        if (is_cooldown && !cooldown->arguments) return DEEM_DROP_COOLDOWN;
        if (!arguments) continue;
        uint64_t key = is_cooldown ? deem_cooldown_key(view, own->option, arguments)
                                   : arguments_key(arguments, own->option->parameters.count);
        if (cooldown->arguments == key) return cooldown->reason;
    }
    return DEEM_DROP_NONE;
}
