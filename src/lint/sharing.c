/* Named considerations that reach several agent types. */
#include "lint/linter.h"

enum { MOST_USERS_SHOWN = 3 };

typedef struct Shared {
    const Label *label;
    const AgentType *last, *users[MOST_USERS_SHOWN];
    const Ability *abilities[MOST_USERS_SHOWN];
    uint32_t count;
} Shared;

typedef struct Sharing {
    ARRAY(Shared) shared;
    Map by_name;
} Sharing;

static void note_user(Linter *linter, Sharing *sharing, const Label *label, const AgentType *type,
                      const Ability *ability) {
    uint32_t index = map_get(&sharing->by_name, label->name);
    if (index == NO_INDEX) {
        index = sharing->shared.count;
        deem_map_put(&linter->arena, &sharing->by_name, label->name, index);
        ARENA_PUSH(&linter->arena, sharing->shared, (Shared){label});
    }
    Shared *shared = &sharing->shared.items[index];
    if (shared->last == type) return;
    shared->last = type;
    if (shared->count < MOST_USERS_SHOWN) {
        shared->users[shared->count] = type;
        shared->abilities[shared->count] = ability;
    }
    shared->count++;
}

static void report_shared(Linter *linter, const Shared *shared) {
    Diagnostic *found =
        deem_lint_report(linter, RULE_SHARED_CONSIDERATION, shared->label->place,
                         "%u agent types share `%s`, so tuning it for one changes the others",
                         (unsigned)shared->count, shared->label->text);
    for (uint32_t i = 0; i < MIN(shared->count, MOST_USERS_SHOWN); i++) {
        RELATE(linter, found, shared->abilities[i]->place, "`%s` has it through `%s`",
               shared->users[i]->label.text, shared->abilities[i]->option->label.text);
    }
    HELP(linter, found,
         "if they should differ, override the option's `considerations` for one of them");
}

void deem_lint_sharing(Linter *linter) {
    const Model *model = linter->model;
    Sharing sharing = {0};
    EACH (const AgentType, type, model->agents) {
        EACH (const Ability, ability, type->abilities) {
            Indexes considerations = ability->option->considerations;
            if (!ability->competes || ability->is_offered ||
                deem_is_inherited(linter, type, ability))
                continue;
            budget_spend(&linter->budget, considerations.count);
            EACH (const uint32_t, index, considerations) {
                const Label *label = &model->considerations.items[*index].label;
                if (label->name) note_user(linter, &sharing, label, type, ability);
            }
        }
    }
    EACH (const Shared, shared, sharing.shared) {
        if (shared->count > 1) report_shared(linter, shared);
    }
}
