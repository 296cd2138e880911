/* What may be typed at a spot. */
#include "lsp/about.h"
#include "lsp/offers.h"

static void pass_over_siblings(Offers *offers) {
    EACH (const char *, sibling, offers->spot.siblings) {
        deem_map_put(offers->request->arena, &offers->seen, deem_name_of(*sibling), 0);
    }
}

static void offer_keys(Offers *offers, const KeyTable *table) {
    pass_over_siblings(offers);
    /* `doc` stands first in a table, but is wanted last. */
    for (uint32_t i = table != &deem_file_keys, left = table->count; left; left--, i++) {
        const Key *key = &table->keys[i % table->count];
        deem_offer(offers, (Offer){key->name, ICON_KEY,
                                   key->flags & KEY_REQUIRED ? "required" : NULL, key->help});
    }
}

/* A group's entry has the keys of what it names. A lone step has no key of its wrapper beside it.
 */
static void offer_all_keys(Offers *offers) {
    const Spot *spot = &offers->spot;
    if (spot->other_table == &deem_goal_keys) {
        const Option *option = deem_spot_option(&offers->scope);
        offer_keys(offers, option && option->is_goal ? spot->other_table : spot->table);
        return;
    }
    offer_keys(offers, spot->table);
    if (spot->other_table && !spot->siblings.count) offer_keys(offers, spot->other_table);
}

static void offer_mention(Offers *offers, const Key *key) {
    OpenCall call = deem_open_call(offers->request->arena, offers->spot.before);
    const Option *option = deem_find(offers->load->model, SYMBOL_ACTION, call.name);
    if (!option) option = deem_find(offers->load->model, SYMBOL_GOAL, call.name);
    if (option && call.argument < option->parameters.count) {
        const Parameter *parameter = &option->parameters.items[call.argument];
        deem_offer_values(offers, (Typed){parameter->type, parameter->enumeration});
    }
    if (call.name) return;
    bool is_goal = key == &deem_test_keys.keys[TEST_GOAL];
    bool is_choice = key == &deem_expect_keys.keys[EXPECT_PICKS] || key->key_form == FORM_MENTION;
    if (!is_goal) deem_offer_names(offers, SYMBOL_ACTION);
    if (is_goal) deem_offer_on_request(offers, SYMBOL_ACTION);
    if (is_goal || is_choice) deem_offer_names(offers, SYMBOL_GOAL);
    if (is_choice && !offers->are_keys) deem_offer_words(offers, "none");
}

static void offer_call(Offers *offers, const Key *key) {
    OpenCall call = deem_open_call(offers->request->arena, offers->spot.before);
    const Option *order = is_order(key) ? deem_order_named(offers->load->model, call.name) : NULL;
    if (order && call.argument + names_asker(order) < order->parameters.count) {
        const Parameter *parameter = &order->parameters.items[call.argument + names_asker(order)];
        if (parameter->type == DEEM_ENUM) deem_offer_enum_values(offers, parameter->enumeration);
    }
    if (strchr(offers->spot.before, '(')) {
        deem_offer_expression(offers, FORM_EXPRESSION);
    } else if (key->symbol == SYMBOL_SIGNAL) {
        deem_offer_signals(offers);
    } else if (is_run(key)) {
        deem_offer_callable(offers);
    } else if (is_order(key)) {
        deem_offer_on_request(offers, SYMBOL_GOAL);
        deem_offer_on_request(offers, SYMBOL_ACTION);
    } else {
        deem_offer_names(offers, key->symbol);
    }
}

static void offer_references(Offers *offers, const Key *key) {
    if (key == &deem_request_keys.keys[REQUEST_ACTION]) {
        deem_offer_on_request(offers, SYMBOL_ACTION);
        return;
    }
    if (key->symbol == SYMBOL_PARAMETER) {
        deem_offer_parameters(offers);
        return;
    }
    if (key == &deem_test_keys.keys[TEST_AGENT]) deem_offer_spawned(offers);
    deem_offer_names(offers, key->symbol);
    if (key->symbol == SYMBOL_PROFILE) deem_offer_words(offers, "none");
    if (key != &deem_agent_keys.keys[AGENT_WITHOUT]) return;
    deem_offer_names(offers, SYMBOL_GOAL);
    deem_offer_names(offers, SYMBOL_SENSOR);
}

/* Errors cannot be turned off. */
static void offer_rules(Offers *offers) {
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const RuleInfo *info = deem_rule_info(rule);
        if (info->severity == DEEM_SEVERITY_ERROR) continue;
        deem_offer(offers, (Offer){info->name, ICON_KEYWORD, NULL, info->summary});
    }
}

/* One with `per` takes a mapping, and its values stand inside. */
static void offer_held_value(Offers *offers, const Key *key) {
    const Variable *declared = deem_spot_declared(&offers->scope);
    bool is_whole = key == &deem_variable_values || key == &deem_column_values;
    if (declared && declared->key_type && is_whole) return;
    if (*offers->spot.before) {
        deem_offer_expression(offers, FORM_EXPRESSION);
        return;
    }
    deem_offer_values(offers, deem_typed_like(declared));
    deem_offer_names(offers, SYMBOL_CONSTANT);
}

static void offer_choices(Offers *offers, const Word *words) {
    for (const Word *word = words; word && word->text; word++)
        deem_offer(offers, (Offer){word->text, ICON_ENUM_VALUE, NULL, word->help});
}

static void offer_value(Offers *offers, const Key *key) {
    if (key == &deem_ignore_key) offer_rules(offers);
    if (key->symbol == SYMBOL_SIGNAL && key->form != FORM_CALL) {
        deem_offer_signals(offers);
        return;
    }
    offer_choices(offers, key->words);
    switch (key->form) {
    case FORM_BOOL: deem_offer_words(offers, "true false"); break;
    case FORM_VALUE: offer_held_value(offers, key); break;
    case FORM_INT:
    case FORM_NUMBER: deem_offer_names(offers, SYMBOL_CONSTANT); break;
    case FORM_NAME: offer_references(offers, key); break;
    case FORM_NEW_NAME:
        if (key->symbol == SYMBOL_TAG) deem_offer_names(offers, SYMBOL_TAG);
        if (key->symbol == SYMBOL_CHANNEL) deem_offer_channels(offers);
        break;
    case FORM_STATE: deem_offer_names(offers, SYMBOL_STATE); break;
    case FORM_MENTION: offer_mention(offers, key); break;
    case FORM_MAPPING:
        if (key->flags & KEY_OR_NAME) deem_offer_names(offers, key->symbol);
        break;
    case FORM_CALL: offer_call(offers, key); break;
    case FORM_EXPRESSION:
    case FORM_PLACE:
    case FORM_SET:
    case FORM_LOOP:
    case FORM_EFFECT: deem_offer_expression(offers, key->form); break;
    default: break;
    }
}

static void offer_map_keys(Offers *offers, const Key *key) {
    offers->are_keys = key->arity != ARITY_ENTRIES;
    if (key == &deem_lint_keys.keys[LINT_RULES]) {
        offer_rules(offers);
    } else if (key == &deem_column_values) {
        pass_over_siblings(offers);
        deem_offer_columns(offers,
                           deem_find(offers->load->model, SYMBOL_TABLE, offers->spot.definition));
    } else if (key == &deem_keyed_values) {
        deem_offer_values(offers, deem_key_of(deem_spot_declared(&offers->scope)));
    } else if (key->key_form == FORM_MENTION) {
        offers->are_keys = !strchr(offers->spot.before, '(');
        offer_mention(offers, key);
    } else if (key == &deem_action_keys.keys[ACTION_OPTIONS]) {
        deem_offer_callable(offers);
    } else if (key->key_form == FORM_NAME || key->arity == ARITY_ENTRIES) {
        deem_offer_names(offers, key->symbol);
        if (key == &deem_profile_keys.keys[PROFILE_PRIORITIES])
            deem_offer_names(offers, SYMBOL_GOAL);
    }
}

const char *deem_answer_completion(Request *request) {
    Offers offers = {request, deem_spot_at(request->arena, request->file, request->offset),
                     request_names(request)};
    const Spot *spot = &offers.spot;
    offers.scope = (Scope){request->arena, offers.load->model, spot};
    if (request->file->is_sheet) deem_offer_in_sheet(&offers);
    if (spot->value_of) offer_value(&offers, spot->value_of);
    if (spot->takes_type) offer_choices(&offers, deem_parameter_types);
    if (spot->takes_table) deem_offer_names(&offers, SYMBOL_TABLE);
    if (spot->named_by) offer_map_keys(&offers, spot->named_by);
    offers.are_keys = true;
    if (spot->table && !*spot->before) offer_all_keys(&offers);
    return OBJECT(request->arena, {"isIncomplete", offers.is_incomplete ? "true" : "false"},
                  {"items", deem_array(request->arena, offers.items)});
}
