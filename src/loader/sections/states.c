/* States, which are compiled to the effects that set them. */
#include "loader/sections/definitions.h"

typedef ARRAY(Effect) EffectList;

/* A scenario's state has no entity to give values to. */
static bool check_has_owner(Loader *loader, const Context *context, uint32_t index, Place place) {
    const Variable *variable = &loader->model->variables.items[index];
    if (context->has_self || variable->is_shared || !variable->type) return true;
    Diagnostic *found =
        REPORT(loader, RULE_MISPLACED, place,
               "`%s` is not shared, and no entity is here to hold it", variable->label.text);
    HELP(loader, found, "set it in the `state` of a spawn, or %s",
         index == loader->model->own_profile ? "write `world_profile`" : "make it `shared`");
    return false;
}

Expr deem_state_key_read(Loader *loader, const Context *context, const Variable *variable,
                         const Tree *key) {
    Expr expr = deem_compile_value(loader, context, key, want_for_key(variable));
    Node node = loader_node(loader, expr);
    if (!expr || node.op != OP_CONSTANT || node.constant.u) return expr;
    Diagnostic *found =
        REPORT(loader, RULE_OUT_OF_RANGE, key->place, "the key `none` cannot be given a value");
    HELP(loader, found, "it always reads as the `default` of `%s`", variable->label.text);
    return NO_EXPR;
}

/* `effect` has what is written, and as its text how that is spelled. */
static void add_value(Loader *loader, const Context *context, Effect effect, const TreeEntry *entry,
                      EffectList *effects) {
    const Variable *variable = &loader->model->variables.items[effect.variable];
    const Tree *tree = &entry->value;
    effect.value = deem_compile_value(loader, context, tree, want_for(variable));
    if (!deem_check_fits(loader, variable, effect.value, tree)) return;
    const char *written = tree->kind == TREE_SCALAR ? tree->text : "[...]";
    size_t size = strlen(effect.text) + sizeof " = " + strlen(written);
    Writer text = deem_writer(ARENA_RAW(loader->kept, char, size), size);
    deem_write(&text, effect.text);
    deem_write(&text, " = ");
    deem_write(&text, written);
    effect.text = text.buffer;
    effect.place = entry->key.place;
    ARENA_PUSH(&loader->scratch, *effects, effect);
}

/* Takes `entity.` off the front of a key. False after reporting that it is no entity. */
static bool read_owner(Loader *loader, const Context *context, Name *name, Expr *owner) {
    const Tree *key = name->scalar;
    const char *dot = strchr(key->text, '.');
    if (!dot || dot == key->text || !dot[1] || !context->cast_count) return true;
    uint32_t length = (uint32_t)(dot - key->text);
    *owner = deem_compile_part(loader, context, name_within(key, 0, length), (Want){DEEM_ENTITY});
    *name = name_within(key, length + 1, key->length - length - 1);
    return *owner != NO_EXPR;
}

static void read_entry(Loader *loader, const Context *context, const TreeEntry *entry,
                       EffectList *effects) {
    Name name = name_in(&entry->key);
    Expr owner = NO_EXPR;
    if (!read_owner(loader, context, &name, &owner)) return;
    uint32_t index = deem_lookup(loader, SYMBOL_VARIABLE, name);
    if (index == NO_INDEX) {
        if (!name_is(name, "doc") && !is_for_linter(entry))
            deem_resolve(loader, SYMBOL_VARIABLE, name);
        return;
    }
    deem_note(loader, SYMBOL_VARIABLE, ROLE_WRITE, 0, name);
    if (!owner && !check_has_owner(loader, context, index, entry->key.place)) return;
    const Variable *variable = &loader->model->variables.items[index];
    if (variable->is_shared) owner = NO_EXPR;
    if (!variable->key_type) {
        add_value(loader, context, (Effect){index, .owner = owner, .text = entry->key.text}, entry,
                  effects);
        return;
    }
    Entries keys = deem_entries(loader, &entry->value, "a mapping such as `{key: value}`");
    EACH (const TreeEntry, key, keys) {
        Effect effect = {index, .text = deem_arena_format(&loader->scratch, "%s(%s)",
                                                          entry->key.text, key->key.text)};
        effect.owner = owner;
        effect.key = deem_state_key_read(loader, context, variable, &key->key);
        if (effect.key) add_value(loader, context, effect, key, effects);
    }
}

static bool check_may_draw(Loader *loader, const Context *context, const Effect *effect,
                           const Tree *use) {
    if (context->may_draw || !(loader_node(loader, effect->value).traits & TRAIT_RANDOM))
        return true;
    Diagnostic *found =
        REPORT(loader, RULE_MISPLACED, use->place,
               "`%s` uses `random`, which works only in steps and spawns", use->text);
    RELATE(loader, found, effect->place, "it is used here");
    HELP(loader, found, "give this state to a spawn");
    return false;
}

static Effects named_state(Loader *loader, const Context *context, const Tree *tree) {
    uint32_t index = deem_reference(loader, SYMBOL_STATE, tree);
    if (index == NO_INDEX || !deem_await(loader, SYMBOL_STATE, index, name_in(tree))) {
        return (Effects){0};
    }
    Effects effects = loader->states[index].effects;
    if (context->has_self && context->may_draw) return effects;
    deem_spend(loader, effects.count, tree->place);
    EACH (const Effect, effect, effects) {
        if (!check_has_owner(loader, context, effect->variable, tree->place) ||
            !check_may_draw(loader, context, effect, tree)) {
            return (Effects){0};
        }
    }
    return effects;
}

static void append(Loader *loader, EffectList *list, Effects effects, Place place) {
    deem_spend(loader, (uint64_t)effects.count * sizeof(Effect) / 4, place);
    ARENA_RESERVE(&loader->scratch, *list, (size_t)list->count + effects.count);
    EACH (const Effect, effect, effects) list->items[list->count++] = *effect;
}

static bool reads_another(const Loader *loader, Expr expr, const Map *written, uint32_t own) {
    Node node = loader_node(loader, expr);
    if (!(node.traits & TRAIT_READS_WORLD)) return false;
    bool is_so = subject_of_operation(node.op) == SUBJECT_VARIABLE && node.subject != own &&
                 map_get(written, node.subject) != NO_INDEX;
    for (uint32_t i = 0; i < operand_count(&node) && !is_so; i++)
        is_so = reads_another(loader, node.operands[i], written, own);
    return is_so;
}

/* Whether one of the values from `first` on reads what another sets. */
static bool do_interact(Loader *loader, EffectList list, uint32_t first) {
    Map written = {0};
    for (uint32_t i = first; i < list.count; i++)
        deem_map_put(loader->arena, &written, list.items[i].variable, 0);
    for (uint32_t i = first; i < list.count; i++) {
        if (reads_another(loader, list.items[i].value, &written, list.items[i].variable))
            return true;
    }
    return false;
}

Effects deem_state_read(Loader *loader, const Context *context, const Tree *tree,
                        Effects inherited) {
    if (!is_readable(tree)) return inherited;
    if (tree->kind == TREE_SCALAR && !inherited.count) return named_state(loader, context, tree);
    ArenaMark mark = arena_mark(&loader->scratch);
    EffectList list = {0};
    append(loader, &list, inherited, tree->place);
    Items items = deem_items(loader, tree);
    EACH (const Tree, item, items) {
        if (item->kind != TREE_MAPPING) {
            append(loader, &list, named_state(loader, context, item), item->place);
            continue;
        }
        Entries entries = deem_entries(loader, item, "");
        uint32_t first = list.count;
        EACH (const TreeEntry, entry, entries) read_entry(loader, context, entry, &list);
        if (item->style == STYLE_JSON && loader->ordered_objects &&
            do_interact(loader, list, first))
            deem_note_ordered(loader, item);
    }
    Effects effects;
    ARENA_KEEP(loader->kept, effects, list);
    arena_rewind(&loader->scratch, mark);
    return effects;
}

static void read_named_state(Loader *loader, uint32_t index) {
    const Definition *definition = definition_at(loader, SYMBOL_STATE, index);
    const Tree *tree = deem_tree_is_null(definition->value) ? NULL : definition->value;
    Context context = {.has_self = true, .may_draw = true};
    Effects effects = deem_state_read(loader, &context, tree, (Effects){0});
    loader->states[index] = (NamedState){definition->label, effects};
}

void deem_load_states(Loader *loader) {
    Model *model = loader->model;
    model->states.count = definition_count(loader, SYMBOL_STATE);
    model->states.items = loader->states = ARENA_NEW(loader->kept, NamedState, model->states.count);
    deem_read_in_order(loader, SYMBOL_STATE, read_named_state);
}
