/* Explains a rehearsal that found no way: each of its first dead ends, and what led there. */
#include <stdarg.h>
#include <stdio.h>

#include "state/format.h"
#include "world/plan/rehearser.h"

enum { MOST_DEAD_ENDS = 12, MOST_ACTIONS_TOLD = 4, LONGEST_LINE = 1024 };

static void write_call(Writer *writer, const Rehearser *rehearser, uint32_t ability,
                       const Value *arguments) {
    const Option *option = option_at(rehearser->type, ability);
    deem_value args[MAX_PARAMETERS];
    if (arguments) deem_export_arguments(rehearser->view, option, arguments, args);
    deem_write(writer, "`");
    deem_format_call(writer, rehearser->view, option->label.text, args,
                     arguments ? option->parameters.count : 0);
    deem_write(writer, "`");
}

static void write_way(Writer *writer, const Rehearser *rehearser) {
    const uint32_t count = rehearser->actions.count, first = count - MIN(count, MOST_ACTIONS_TOLD);
    for (uint32_t i = first; i < count; i++) {
        const PlannedStep *action = &rehearser->actions.items[i];
        deem_write(writer, i > first ? ", " : first ? "after ..., " : "after ");
        write_call(writer, rehearser, action->ability, action->arguments);
    }
    if (count) deem_write(writer, ": ");
}

static void add_line(Rehearser *rehearser, uint32_t depth, const char *text, Place place) {
    ARENA_PUSH(rehearser->kept, rehearser->why,
               (WhyLine){depth, deem_arena_text(rehearser->kept, text, strlen(text)), place});
}

static bool has_room(const Rehearser *rehearser) {
    return rehearser->request->explains && rehearser->dead_ends < MOST_DEAD_ENDS;
}

bool deem_dead_end(Rehearser *rehearser, Place place, const char *format, ...) {
    if (has_room(rehearser)) {
        char text[LONGEST_LINE], reason[LONGEST_LINE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(reason, sizeof reason, format, arguments);
        va_end(arguments);
        Writer writer = deem_writer(text, sizeof text);
        write_way(&writer, rehearser);
        deem_write(&writer, reason);
        add_line(rehearser, 1, text, place);
    }
    rehearser->dead_ends++;
    return false;
}

bool deem_dead_end_at(Rehearser *rehearser, uint32_t ability, const Value *arguments, Place place,
                      const char *verdict, const char *subject) {
    char call[LONGEST_LINE / 2];
    Writer writer = deem_writer(call, sizeof call);
    if (has_room(rehearser)) write_call(&writer, rehearser, ability, arguments);
    return subject ? deem_dead_end(rehearser, place, "%s %s `%s`", call, verdict, subject)
                   : deem_dead_end(rehearser, place, "%s %s", call, verdict);
}

static Place place_of_drop(const Option *option, const Account *account) {
    const Conditions lists[] = {option->requires, option->whiles};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const Formula, condition, lists[i]) {
            if (condition->text == account->detail) return condition->place;
        }
    }
    return option->label.place;
}

void deem_note_dropped(Rehearser *rehearser, const Scorer *scorer) {
    static const char *const verdicts[] = {
        [DEEM_DROP_COOLDOWN] = "is cooling down",
        [DEEM_DROP_RETRY] = "failed a moment ago and is waiting to retry",
        [DEEM_DROP_REQUIRES] = "needs",
        [DEEM_DROP_MET] = "is met already",
        [DEEM_DROP_ZERO] = "scores 0 by",
        [DEEM_DROP_NO_ARGUMENTS] = "has no value for a parameter",
        [DEEM_DROP_TOO_MANY] = "has too many combinations of arguments",
        [DEEM_DROP_SET_ASIDE] = "is set aside"};
    for (uint32_t i = 0; i < scorer->accounts.count; i++) {
        const Entry *entry = &scorer->entries.items[i];
        const Account *account = &scorer->accounts.items[i];
        if (account->dropped == DEEM_DROP_NO_OPTIONS) {
            deem_note_dropped(rehearser, entry->inner);
        } else if (account->dropped && account->dropped < COUNT_OF(verdicts) &&
                   verdicts[account->dropped]) {
            deem_dead_end_at(rehearser, entry->ability, entry->arguments,
                             place_of_drop(option_at(rehearser->type, entry->ability), account),
                             verdicts[account->dropped], account->detail);
        }
    }
}

void deem_note_no_plan(Rehearser *rehearser, uint32_t goal, const Value *arguments) {
    const bool is_told = has_room(rehearser);
    deem_dead_end_at(rehearser, goal, arguments, option_at(rehearser->type, goal)->label.place,
                     "has no plan", NULL);
    if (!is_told) return;
    WhyLines lines;
    if (deem_planner_explain(rehearser->request->planner, &lines) != DEEM_OK)
        deem_arena_fail(rehearser->kept);
    EACH (const WhyLine, line, lines) add_line(rehearser, line->depth + 2, line->text, line->place);
}
