/* The numbers that a search may change, and where they are written. */
#include "base/number.h"
#include "document/json/json_pieces.h"
#include "host/testing/test_world.h"
#include "host/testing/trial.h"
#include "host/text/decision_text.h"
#include "host/text/origin.h"
#include "questions/tuner.h"

enum { MOST_DIALS = 200 };

static bool read_number(const Tree *tree, double *number) {
    return tree && tree->kind == TREE_SCALAR && tree->length &&
           deem_number_parse(tree->text, tree->length, number) == tree->length && isfinite(*number);
}

bool deem_dial_is_plain(const Dial *dial) {
    return read_number(dial->address.tree, &(double){0});
}

const char *deem_dial_text(Arena *arena, double value) {
    return deem_arena_format(arena, "%s",
                             fabs(value) < 0x1p53 && value == floor(value)
                                 ? deem_double_text(value + 0).text
                                 : deem_float_text((float)value).text);
}

static const char *dial_of_profile(Arena *arena, const Load *load, const char *name, Dial *dial) {
    const char *dot = strchr(name, '.');
    const char *profile = deem_arena_text(arena, name, (size_t)(dot - name));
    Address address = deem_address_in_profile(arena, &load->project, profile,
                                              deem_arena_format(arena, "%s", dot + 1));
    if (!address.tree)
        return deem_arena_format(arena, "`%s` does not set `%s` itself", profile, dot + 1);
    *dial = (Dial){deem_arena_format(arena, "%s", name), address, address.tree->place};
    return read_number(address.tree, &dial->from)
               ? NULL
               : deem_arena_format(arena, "`%s` is not written as a number", name);
}

const char *deem_dial_of_constant(Arena *arena, const Load *load, const char *name, Dial *dial) {
    if (strchr(name, '.')) return dial_of_profile(arena, load, name, dial);
    EACH (const Constant, constant, load->model->constants) {
        if (strcmp(constant->label.text, name) != 0) continue;
        const Node *node = model_node(load->model, constant->value);
        Address address = deem_address_of_definition(arena, &load->project, "constants", name);
        if (!address.tree || (node->type != DEEM_INT && node->type != DEEM_FLOAT)) break;
        *dial = (Dial){deem_arena_format(arena, "%s", name), address, address.tree->place};
        if (!read_number(address.tree, &dial->from))
            dial->from = node->type == DEEM_INT ? node->constant.i : (double)node->constant.f;
        return NULL;
    }
    return deem_arena_format(arena, "`%s` is not a number", name);
}

/* The dials of one expression are in the order of its text. */
static const char *expression_with(Arena *arena, Dials dials, const char **texts,
                                   const Tree *tree) {
    Writer text = deem_growing_writer(arena);
    size_t done = 0;
    for (uint32_t i = 0; i < dials.count; i++) {
        const Dial *dial = &dials.items[i];
        if (dial->address.tree != tree || !texts[i]) continue;
        deem_write_bytes(&text, tree->text + done, dial->start - done);
        deem_write(&text, texts[i]);
        done = dial->start + dial->length;
    }
    deem_write(&text, tree->text + done);
    return text.buffer;
}

static const char *json_of(Arena *arena, Dials dials, const char **texts, uint32_t index) {
    const Dial *dial = &dials.items[index];
    if (!dial->length) return texts[index];
    return deem_quoted(arena, expression_with(arena, dials, texts, dial->address.tree));
}

const char *deem_edit_dials(Arena *arena, Variant *variant, Dials dials, const char **texts) {
    for (uint32_t i = 0; i < dials.count; i++) {
        const Dial *dial = &dials.items[i];
        const char *refusal = !texts[i]
                                  ? NULL
                                  : deem_variant_edit(arena, variant, &dial->address, REWRITE_SET,
                                                      json_of(arena, dials, texts, i));
        if (refusal)
            return deem_arena_format(arena, "`%s` cannot be changed: %s", dial->name, refusal);
    }
    return NULL;
}

static const char **texts_of(Arena *arena, Dials changes) {
    const char **texts = ARENA_RAW(arena, const char *, changes.count);
    for (uint32_t i = 0; i < changes.count; i++)
        texts[i] = deem_dial_text(arena, changes.items[i].to);
    return texts;
}

const char *deem_dial_expression(Arena *arena, Dials changes, const Dial *dial) {
    if (!dial->length) return NULL;
    return expression_with(arena, changes, texts_of(arena, changes), dial->address.tree);
}

const char *deem_write_changes(Arena *arena, const SourceFile *file, Dials changes,
                               FileBytes *bytes) {
    const char **texts = texts_of(arena, changes);
    for (uint32_t i = 0; i < changes.count; i++) {
        const Address *address = &changes.items[i].address;
        if (address->file->index != file->index) continue;
        Rewrite rewrite = {REWRITE_SET, address->path, json_of(arena, changes, texts, i), true};
        const char *refusal = deem_rewrite(arena, file->path, *bytes, &rewrite, bytes);
        if (refusal) return refusal;
    }
    return NULL;
}

typedef struct Finder {
    Tuner *tuner;
    Arena *arena;
    const Load *load;
    const AgentType *type;
    bool takes_aliases;
    Map followed; /* named expressions and constants */
} Finder;

/* Such as `actions.shoot.priority`. */
static const char *name_of_path(Arena *arena, TreePath path) {
    Texts parts = {0};
    EACH (const PathStep, step, path)
        ARENA_PUSH(arena, parts,
                   step->key ? step->key : deem_arena_format(arena, "%u", (unsigned)step->index));
    return deem_join(arena, parts, ".");
}

static void note_unvaried(const Finder *finder, const char *name, const char *reason) {
    const char *text = deem_arena_format(finder->arena, "`%s`, as %s", name, reason);
    EACH (const char *, other, finder->tuner->unvaried) {
        if (!strcmp(*other, text)) return;
    }
    ARENA_PUSH(finder->arena, finder->tuner->unvaried, text);
}

static bool is_weight(TreePath path) {
    const char *last = path.items[path.count - 1].key;
    const char *holder = path.count > 1 ? path.items[path.count - 2].key : NULL;
    return (last && !strcmp(last, "priority")) ||
           (holder && (!strcmp(holder, "bookends") || !strcmp(holder, "priorities")));
}

/* An alias has its anchor's place, but a priority that is one can be written out alone. */
static bool is_yardstick(const Finder *finder, const Dial *dial) {
    const Address *address = &dial->address;
    const Test *test = deem_test_that_reads(finder->tuner, address->tree);
    if (!test || (address->tree->aliased && is_weight(address->path))) return false;
    note_unvaried(finder, dial->name,
                  deem_arena_format(finder->arena, "the test `%s` reads it", test->label.text));
    return true;
}

static void add_dial(const Finder *finder, Dial dial) {
    Dials *dials = &finder->tuner->dials;
    EACH (const Dial, other, *dials) {
        if (!strcmp(other->name, dial.name)) return;
    }
    const TuneRequest *request = finder->tuner->request;
    if (dials->count == MOST_DIALS ||
        (request->may_change && !request->may_change(request->user, &dial.address)) ||
        is_yardstick(finder, &dial))
        return;
    /* One that cannot be written does not hold up the others. */
    ArenaMark mark = arena_mark(finder->arena);
    Variant trial = deem_variant_of(finder->arena, &finder->load->project, NULL);
    const bool is_refused =
        deem_variant_edit(finder->arena, &trial, &dial.address, REWRITE_SET, "0.125");
    arena_rewind(finder->arena, mark);
    if (is_refused) {
        note_unvaried(finder, dial.name, "it cannot be rewritten where it stands");
    } else {
        ARENA_PUSH(finder->arena, *dials, dial);
    }
}

/* A priority stays above 0, as 0 would take the option away. */
static Dial with_range(Dial dial, double width) {
    const double size = MAX(fabs(dial.from), 0.1);
    dial.range = width ? width : 2 * size;
    dial.low = width            ? dial.from - 20 * width
               : dial.from >= 0 ? MIN(size / 100, dial.from)
                                : -100 * size;
    dial.high = width ? dial.from + 20 * width : MAX(100 * size, 10);
    return dial;
}

static bool takes_only_plain_numbers(const Finder *finder) {
    return finder->tuner->request->may_change != NULL;
}

static void add_value(Finder *finder, Address address, Place place, double width);

static bool is_first_met(Finder *finder, const char *name) {
    if (map_get(&finder->followed, deem_name_of(name)) != NO_INDEX) return false;
    deem_map_put(finder->arena, &finder->followed, deem_name_of(name), 0);
    return true;
}

/* One that is worked out from others stays so, and what it is made from is varied. */
static void add_constant_value(Finder *finder, const char *name, Address address, double width) {
    Dial dial = {name, address, address.tree->place};
    if (read_number(address.tree, &dial.from)) {
        add_dial(finder, with_range(dial, width));
    } else {
        add_value(finder, address, dial.place, width);
    }
}

/* With each value that a profile gives it. */
static void add_constant(Finder *finder, const char *name, double width) {
    Arena *arena = finder->arena;
    Dial dial;
    if (deem_dial_of_constant(arena, finder->load, name, &dial) || !is_first_met(finder, name))
        return;
    add_constant_value(finder, name, dial.address, width);
    EACH (const Profile, profile, finder->load->model->profiles) {
        const char *owner = profile->label.text;
        const Address own = deem_address_in_profile(arena, &finder->load->project, owner, name);
        if (own.tree)
            add_constant_value(finder, deem_arena_format(arena, "%s.%s", owner, name), own, width);
    }
}

static void add_named_expression(Finder *finder, const char *name) {
    Address address =
        deem_address_of_definition(finder->arena, &finder->load->project, "expressions", name);
    if (!address.tree || !is_first_met(finder, name)) return;
    if (address.tree->kind == TREE_MAPPING)
        address = deem_address_within(finder->arena, address, (PathStep){"is"});
    if (address.tree) add_value(finder, address, address.tree->place, 0);
}

/* Of the number, the string or the name that a text starts with; else 1. */
static size_t token_length(const char *text, size_t left) {
    double number;
    if (*text >= '0' && *text <= '9') return MAX(deem_number_parse(text, left, &number), 1);
    if (*text != '"' && *text != '\'') return MAX(strcspn(text, " \t\n+-*/%(),<>=!\"'"), 1);
    size_t length = 1;
    while (length < left && text[length] != *text) length += text[length] == '\\' ? 2 : 1;
    return MIN(length + 1, left);
}

/* Its own numbers, and those behind its names. Several are told apart as `priority#2`. */
static void add_within_expression(Finder *finder, Dial whole, double width) {
    const Tree *tree = whole.address.tree;
    Dials numbers = {0};
    for (uint32_t at = 0, length; at < tree->length; at += length) {
        const char *text = tree->text + at;
        length = (uint32_t)token_length(text, tree->length - at);
        Dial dial = whole;
        if (*text < '0' || *text > '9') {
            const char *name = deem_arena_text(finder->arena, text, length);
            add_constant(finder, name, length == tree->length ? width : 0);
            add_named_expression(finder, name);
        } else if (deem_number_parse(text, length, &dial.from) && isfinite(dial.from)) {
            dial.start = at;
            dial.length = length;
            ARENA_PUSH(finder->arena, numbers, with_range(dial, 0));
        }
    }
    for (uint32_t i = 0; i < numbers.count && !takes_only_plain_numbers(finder); i++) {
        if (numbers.count > 1)
            numbers.items[i].name =
                deem_arena_format(finder->arena, "%s#%u", whole.name, (unsigned)i + 1);
        add_dial(finder, numbers.items[i]);
    }
}

/* Each priority or bookend within `outer` that is an alias of the anchor. */
static void add_aliases(const Finder *finder, Address outer, const Dial *anchor) {
    for (uint32_t i = 0; i < tree_part_count(outer.tree); i++) {
        const Tree *part = tree_part(outer.tree, i);
        const Tree *key = outer.tree->kind == TREE_LIST ? NULL : &outer.tree->mapping.items[i].key;
        const bool is_it = part->kind == TREE_SCALAR && (part->aliased || outer.tree->aliased) &&
                           !memcmp(&part->place, &anchor->place, sizeof(Place));
        if (part->kind == TREE_SCALAR && !is_it) continue;
        Dial alias = *anchor;
        alias.address = (Address){outer.file, .tree = part};
        EACH (const PathStep, step, outer.path)
            ARENA_PUSH(finder->arena, alias.address.path, *step);
        ARENA_PUSH(finder->arena, alias.address.path, (PathStep){key ? key->text : NULL, i});
        if (!is_it) add_aliases(finder, alias.address, anchor);
        if (!is_it || !is_weight(alias.address.path)) continue;
        alias.name = name_of_path(finder->arena, alias.address.path);
        alias.place = key && !key->aliased ? key->place : outer.tree->place;
        add_dial(finder, alias);
    }
}

/* `width` is that of its bookends, or 0 for a priority. An alias says that two numbers belong
 * together, so at first only its anchor is varied. */
static void add_value(Finder *finder, Address address, Place place, double width) {
    if (address.tree && address.tree->aliased)
        address = deem_address_at(finder->arena, &finder->load->project, address.tree->place);
    Dial dial = {NULL, address, address.tree ? address.tree->place : place, 1};
    if (!address.file || (address.tree && address.tree->kind != TREE_SCALAR)) return;
    dial.name = name_of_path(finder->arena, address.path);
    if (address.tree && !read_number(address.tree, &dial.from)) {
        add_within_expression(finder, dial, width);
        return;
    }
    dial = with_range(dial, width);
    add_dial(finder, dial);
    if (address.tree && finder->takes_aliases &&
        memchr(address.file->text, '&', address.file->length))
        add_aliases(finder, (Address){address.file, .tree = address.file->root}, &dial);
}

static void add_priority(Finder *finder, const Option *option) {
    Arena *arena = finder->arena;
    const Project *project = &finder->load->project;
    Address address = deem_address_at(arena, project, option->priority.place);
    Origin origin;
    Setting setting = {TUNE_PRIORITY, finder->type->label.text, option->label.text,
                       option->is_goal};
    if (!address.file && !deem_origin_find(arena, finder->load, &setting, &origin))
        address = (Address){origin.file, origin.path, origin.value};
    add_value(finder, address, option->label.place, 0);
    for (uint32_t i = 0; i < finder->load->model->profiles.count; i++) {
        address = deem_address_of_definition(arena, project, "profiles",
                                             finder->load->model->profiles.items[i].label.text);
        address = deem_address_within(arena, address, (PathStep){"priorities"});
        address = deem_address_within(arena, address, (PathStep){option->label.text});
        if (address.tree) add_value(finder, address, option->label.place, 0);
    }
}

static void add_option(Finder *finder, const Option *option) {
    add_priority(finder, option);
    EACH (const uint32_t, index, option->considerations) {
        const Consideration *consideration = &finder->load->model->considerations.items[*index];
        if (!consideration->has_bookends) continue;
        Address both =
            deem_address_at(finder->arena, &finder->load->project, consideration->bookends_place);
        for (uint32_t end = 0; both.file && end < 2; end++) {
            add_value(finder, deem_address_within(finder->arena, both, (PathStep){NULL, end}),
                      consideration->bookends_place,
                      (double)consideration->high - consideration->low);
        }
    }
}

/* What an option is, holds or may plan with. */
static bool leads_to(const AgentType *type, const Ability *ability, const char *name) {
    const deem_name wanted = deem_name_of(name);
    const uint32_t step = deem_ability_find(type, wanted, false);
    return ability->option->label.name == wanted || deem_group_holds(type, ability, wanted) ||
           (needs_search(ability->option) && step != NO_INDEX &&
            type->abilities.items[step].is_step);
}

static bool is_in_test(const Finder *finder, const Ability *ability, const Test *test,
                       const Choices *choices) {
    const Expectations *expect = &test->expect;
    const Mentions lists[] = {expect->scores, expect->did, expect->never, expect->failed};
    bool is_so = false, names_any = is_expected(expect->picks.place);
    if (names_any) {
        is_so |= leads_to(finder->type, ability, expect->picks.name);
        EACH (const Choice, choice, choices->all)
            is_so |= choice->option.is_picked && choice->ability == ability;
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        names_any |= lists[i].count > 0;
        EACH (const Mention, mention, lists[i])
            is_so |= leads_to(finder->type, ability, mention->name);
    }
    return is_so || (test->runs && !names_any);
}

static void add_of_type(Finder *finder, const AgentType *type, const Test *test,
                        const Choices *choices) {
    finder->type = type;
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        const Ability *ability = &type->abilities.items[i];
        if (deem_is_scored(type, i) && (!choices || is_in_test(finder, ability, test, choices)))
            add_option(finder, ability->option);
    }
}

void deem_find_dials(Tuner *tuner, const Attempt *attempt, bool takes_all) {
    const TuneRequest *request = tuner->request;
    Finder finder = {tuner, tuner->arena, request->load};
    finder.takes_aliases = takes_all && !takes_only_plain_numbers(&finder);
    Model *model = request->load->model;
    for (uint32_t i = 0; i < tuner->tests.count; i++) {
        if (attempt->misses[i] <= 0) continue;
        Test test = model->tests.items[tuner->tests.items[i]];
        if (request->prepare) request->prepare(request->user, &test);
        Trial *trial = deem_test_begin_part(tuner->arena, model, &test, 0, 1);
        while (deem_test_advance(trial, UINT32_MAX)) continue;
        Choices choices = {0};
        bool has_agent =
            trial->inspector.world && deem_inspector_decide(&trial->inspector, &choices);
        EACH (const AgentType, type, model->agents) {
            if (!has_agent || type == choices.type || (takes_all && test.runs))
                add_of_type(&finder, type, &test, takes_all ? NULL : &choices);
        }
        deem_test_end(trial);
    }
}
