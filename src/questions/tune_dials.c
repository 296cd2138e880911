/* The numbers that a search may change, and where they are written. */
#include "base/number.h"
#include "document/characters.h"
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

const char *deem_dial_text(Arena *arena, double value) {
    return deem_arena_format(arena, "%s",
                             fabs(value) < 0x1p53 && value == floor(value)
                                 ? deem_double_text(value + 0).text
                                 : deem_float_text((float)value).text);
}

static const char *dial_of_profile(Arena *arena, const Load *load, const char *name, Dial *dial) {
    const char *dot = strchr(name, '.');
    const char *profile = deem_arena_text(arena, name, (size_t)(dot - name));
    Address address = deem_address_of_definition(arena, &load->project, "profiles", profile);
    address = deem_address_within(arena, address, (PathStep){"constants"});
    address =
        deem_address_within(arena, address, (PathStep){deem_arena_format(arena, "%s", dot + 1)});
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

const char *deem_write_changes(Arena *arena, const SourceFile *file, Dials changes,
                               FileBytes *bytes) {
    EACH (const Dial, dial, changes) {
        if (dial->address.file->index != file->index) continue;
        Rewrite rewrite = {REWRITE_SET, dial->address.path, deem_dial_text(arena, dial->to), true};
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

static void add_dial(const Finder *finder, Dial dial) {
    Dials *dials = &finder->tuner->dials;
    EACH (const Dial, other, *dials) {
        if (!strcmp(other->name, dial.name)) return;
    }
    const TuneRequest *request = finder->tuner->request;
    if (dials->count == MOST_DIALS ||
        (request->may_change && !request->may_change(request->user, &dial.address)))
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

/* With each value that a profile gives it. */
static void add_constant(const Finder *finder, const char *name, double width) {
    Dial dial;
    if (deem_dial_of_constant(finder->arena, finder->load, name, &dial)) return;
    add_dial(finder, with_range(dial, width));
    EACH (const Profile, profile, finder->load->model->profiles) {
        const char *own = deem_arena_format(finder->arena, "%s.%s", profile->label.text, name);
        if (!dial_of_profile(finder->arena, finder->load, own, &dial))
            add_dial(finder, with_range(dial, width));
    }
}

/* Tells whether it has numbers of its own too. */
static bool add_constants_in(const Finder *finder, const Tree *tree, double width) {
    const char *text = tree->text;
    bool has_numbers = false;
    for (size_t length; *text; text += MAX(length, 1)) {
        length = strcspn(text, " +-*/%(),<>=!");
        has_numbers |= *text >= '0' && *text <= '9';
        add_constant(finder, deem_arena_text(finder->arena, text, length),
                     length == tree->length ? width : 0);
    }
    return has_numbers;
}

/* `width` is that of its bookends, or 0 for a priority. */
static void add_value(const Finder *finder, Address address, Place place, double width) {
    Dial dial = {NULL, address, address.tree ? address.tree->place : place, 1};
    if (!address.file || (address.tree && address.tree->kind != TREE_SCALAR)) return;
    dial.name = name_of_path(finder->arena, address.path);
    if (!address.tree || read_number(address.tree, &dial.from)) {
        add_dial(finder, with_range(dial, width));
    } else if (add_constants_in(finder, address.tree, width)) {
        note_unvaried(finder, dial.name,
                      "its numbers are inside an expression; make them constants");
    }
}

static void note_alias(const Finder *finder, const Option *option) {
    Address address =
        deem_address_of_definition(finder->arena, &finder->load->project,
                                   option->is_goal ? "goals" : "actions", option->label.text);
    const bool is_all_alias = address.tree && address.tree->aliased;
    address = deem_address_within(finder->arena, address, (PathStep){"priority"});
    if (address.tree && (is_all_alias || address.tree->aliased))
        note_unvaried(finder, name_of_path(finder->arena, address.path),
                      "it is an alias, which follows its anchor; write the number out");
}

static void add_priority(const Finder *finder, const Option *option) {
    Arena *arena = finder->arena;
    const Project *project = &finder->load->project;
    Address address = deem_address_at(arena, project, option->priority.place);
    Origin origin;
    Setting setting = {TUNE_PRIORITY, finder->type->label.text, option->label.text,
                       option->is_goal};
    if (!address.file && !deem_origin_find(arena, finder->load, &setting, &origin))
        address = (Address){origin.file, origin.path, origin.value};
    note_alias(finder, option);
    add_value(finder, address, option->label.place, 0);
    for (uint32_t i = 0; i < finder->load->model->profiles.count; i++) {
        address = deem_address_of_definition(arena, project, "profiles",
                                             finder->load->model->profiles.items[i].label.text);
        address = deem_address_within(arena, address, (PathStep){"priorities"});
        address = deem_address_within(arena, address, (PathStep){option->label.text});
        if (address.tree) add_value(finder, address, option->label.place, 0);
    }
}

static void add_option(const Finder *finder, const Option *option) {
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

static bool is_in_test(const Finder *finder, const Ability *ability, const Test *test,
                       const Choices *choices) {
    const Label *label = &ability->option->label;
    bool is_so = test->runs && !is_expected(test->expect.picks.place) && !test->expect.scores.count;
    if (is_expected(test->expect.picks.place)) {
        const deem_name wanted = deem_name_of(test->expect.picks.name);
        is_so |= label->name == wanted || deem_group_holds(finder->type, ability, wanted);
        EACH (const Choice, choice, choices->all)
            is_so |= choice->option.is_picked && choice->ability == ability;
    }
    EACH (const Mention, score, test->expect.scores) is_so |= !strcmp(score->name, label->text);
    return is_so;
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
                add_of_type(&finder, type, &test, takes_all || !has_agent ? NULL : &choices);
        }
        deem_test_end(trial);
    }
}
