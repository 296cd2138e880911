/* Prints a trace: as a story, one record in full, or as JSON. */
#include "cli/trace.h"

#include "base/number.h"
#include "cli/ranking.h"
#include "cli/table.h"

typedef struct Printer {
    Session *session;
    Arena *arena;
    const Console *out;
    uint32_t name_width;
} Printer;

static const char *text_of(const TraceValue *object, const char *key) {
    return deem_trace_member(object, key)->text;
}

static double number_of(const TraceValue *object, const char *key) {
    return deem_trace_member(object, key)->number;
}

typedef const char *Speller(Arena *arena, const TraceValue *value);

static Texts spell_each(Arena *arena, const TraceValue *list, Speller *spell) {
    Texts items = {0};
    EACH (const TraceValue, item, list->parts) ARENA_PUSH(arena, items, spell(arena, item));
    return items;
}

static const char *list_text(Arena *arena, const TraceValue *list, Speller *spell) {
    return deem_join(arena, spell_each(arena, list, spell), ", ");
}

static const char *value_text(Arena *arena, const TraceValue *value) {
    switch (value->kind) {
    case TRACE_NULL: return "none";
    case TRACE_TEXT: return value->text;
    case TRACE_FLOAT:
    case TRACE_DOUBLE: return deem_number_brief(arena, value->number);
    case TRACE_LIST: return deem_arena_format(arena, "[%s]", list_text(arena, value, value_text));
    default: {
        Writer writer = deem_growing_writer(arena);
        deem_json_trace_value(&writer, value);
        return writer.buffer;
    }
    }
}

static const char *call_text(Arena *arena, const TraceValue *call) {
    Texts args = spell_each(arena, deem_trace_member(call, "args"), value_text);
    return deem_call_text_of(arena, text_of(call, "name"), args).text;
}

static const char *member_text(Arena *arena, const TraceValue *member) {
    return deem_arena_format(arena, "%s %s", member->key, value_text(arena, member));
}

/* A keyed variable is an object, of the keys that differ from its default. */
static const char *variables_text(Arena *arena, const TraceValue *variables) {
    Texts texts = {0};
    EACH (const TraceValue, variable, variables->parts) {
        if (variable->kind != TRACE_OBJECT) {
            ARENA_PUSH(arena, texts, member_text(arena, variable));
            continue;
        }
        EACH (const TraceValue, held, variable->parts) {
            ARENA_PUSH(arena, texts,
                       deem_arena_format(arena, "%s(%s) %s", variable->key, held->key,
                                         value_text(arena, held)));
        }
    }
    return deem_join(arena, texts, ", ");
}

static const char *readout_text(Arena *arena, const TraceValue *readout) {
    return deem_arena_format(arena, "%s is %s", text_of(readout, "name"),
                             value_text(arena, deem_trace_member(readout, "value")));
}

static const char *percept_text(Arena *arena, const TraceValue *percept) {
    double age = number_of(percept, "age");
    return deem_arena_format(
        arena, "%s at %s%s", text_of(percept, "entity"),
        value_text(arena, deem_trace_member(percept, "position")),
        age ? deem_arena_format(arena, " %s s ago", deem_number_brief(arena, age)) : "");
}

static const char *request_text(Arena *arena, const TraceValue *request) {
    const char *role = text_of(request, "role");
    return deem_arena_format(arena, "%s of %s by %s%s%s: %s", call_text(arena, request),
                             text_of(request, "to"), text_of(request, "from"), *role ? " as " : "",
                             role, text_of(request, "status"));
}

/* Decisions and events hold a lesson's action and factor under different keys. */
static const char *factor_text(Arena *arena, const TraceValue *lesson, const char *action_key,
                               const char *factor_key) {
    const char *target = text_of(lesson, "target");
    return deem_arena_format(arena, "%s%s%s costs × %s", text_of(lesson, action_key),
                             *target ? " with " : "", target,
                             deem_number_brief(arena, number_of(lesson, factor_key)));
}

static const char *lesson_text(Arena *arena, const TraceValue *lesson) {
    return factor_text(arena, lesson, "action", "factor");
}

static uint32_t depth_of(const TraceValue *row) {
    return (uint32_t)fmin(fmax(number_of(row, "depth"), 0), MAX_CALL_DEPTH);
}

static const char *channels_text(Arena *arena, const TraceValue *option) {
    const TraceValue *channels = deem_trace_member(option, "channels");
    return channels->kind == TRACE_LIST
               ? deem_channels_text(arena, spell_each(arena, channels, value_text))
               : "";
}

static Choice choice_of(Arena *arena, const TraceValue *option, uint32_t index,
                        bool marks_running) {
    const TraceValue *readings = deem_trace_member(option, "considerations");
    deem_consideration *considerations =
        ARENA_NEW(arena, deem_consideration, readings->parts.count);
    for (uint32_t i = 0; i < readings->parts.count; i++) {
        const TraceValue *reading = &readings->parts.items[i];
        considerations[i] =
            (deem_consideration){.text = text_of(reading, "name"),
                                 .input = (float)number_of(reading, "input"),
                                 .normalized = (float)number_of(reading, "normalized"),
                                 .score = (float)number_of(reading, "score")};
    }
    double tier = number_of(option, "tier");
    return (Choice){
        .index = index,
        .option = {.is_goal = !strcmp(text_of(option, "kind"), "goal"),
                   .name = deem_name_of(text_of(option, "name")),
                   .tier = fabs(tier) <= INT32_MAX ? (int32_t)tier : 0,
                   .score = (float)number_of(option, "score"),
                   .priority = (float)number_of(option, "priority"),
                   .dropped = *text_of(option, "dropped") != '\0',
                   .depth = depth_of(option),
                   .is_picked = number_of(option, "picked") != 0},
        .call = {.text = deem_arena_format(
                     arena, "%s%s", call_text(arena, option),
                     marks_running && number_of(option, "running") ? " (running)" : "")},
        .why = text_of(option, "why"),
        .readouts = spell_each(arena, deem_trace_member(option, "readings"), readout_text),
        .considerations = {considerations, readings->parts.count},
        .channels = channels_text(arena, option),
    };
}

static Choices choices_of(Arena *arena, const TraceValue *decision, bool marks_running) {
    const TraceValue *options = deem_trace_member(decision, "options");
    const TraceValue *pick = deem_trace_item(options, deem_trace_member(decision, "pick"));
    Choices choices = {0};
    EACH (const TraceValue, option, options->parts) {
        Choice choice = choice_of(arena, option, choices.all.count, marks_running);
        /* Older traces have no `picked`. */
        choice.option.is_picked |= option == pick;
        deem_choices_add(arena, &choices, choice);
    }
    if (pick->kind != TRACE_NULL) choices.pick = &choices.all.items[pick - options->parts.items];
    return choices;
}

static const TraceValue *runner_up(const TraceValue *options, const TraceValue *pick) {
    const TraceValue *best = NULL;
    EACH (const TraceValue, option, options->parts) {
        if (option == pick || *text_of(option, "dropped") || number_of(option, "depth") ||
            number_of(option, "picked"))
            continue;
        double lead = best ? number_of(option, "tier") - number_of(best, "tier") : 1;
        if (!lead) lead = number_of(option, "score") - number_of(best, "score");
        if (lead > 0) best = option;
    }
    return best;
}

static void tell_decision(const Printer *printer, const TraceValue *decision) {
    const TraceValue *choice = deem_trace_member(decision, "choice");
    const TraceValue *options = deem_trace_member(decision, "options");
    const TraceValue *pick = deem_trace_item(options, deem_trace_member(decision, "pick"));
    if (choice->kind == TRACE_NULL) {
        deem_say(printer->out, INK_WARNING, "picks nothing");
    } else {
        Choices choices = choices_of(printer->arena, decision, false);
        Texts paths = deem_pick_paths(printer->arena, &choices);
        deem_say(printer->out, INK_BOLD, "%s %s", number_of(decision, "turn") ? "picks" : "keeps",
                 choices.pick ? deem_join(printer->arena, paths, " and ")
                              : call_text(printer->arena, choice));
        if (paths.count <= 1)
            deem_say(printer->out, INK_PLAIN, " at %s",
                     deem_fixed_text(number_of(pick, "score"), 3).text);
    }
    const TraceValue *second = runner_up(options, pick);
    if (second) {
        deem_say(printer->out, INK_DIM, ", over %s at %s", call_text(printer->arena, second),
                 deem_fixed_text(number_of(second, "score"), 3).text);
    }
    const char *waits = text_of(decision, "waits");
    if (*waits) deem_say(printer->out, INK_WARNING, ", but must wait: %s", waits);
    if (number_of(decision, "differs")) {
        deem_say(printer->out, INK_BAD, " (a method changed its answer, so these scores are off)");
    }
}

static void tell_lesson(const Printer *printer, const TraceValue *event) {
    const char *detail = text_of(event, "detail");
    deem_say(printer->out, INK_PLAIN, "learn %s: %s%s%s",
             factor_text(printer->arena, event, "name", "cost"), text_of(event, "reason"),
             *detail ? ", " : "", detail);
}

static void tell_event(const Printer *printer, const TraceValue *event) {
    if (!strcmp(text_of(event, "event"), "learn")) {
        tell_lesson(printer, event);
        return;
    }
    const Console *out = printer->out;
    const char *call = call_text(printer->arena, event);
    const char *reason = text_of(event, "reason"), *detail = text_of(event, "detail");
    const TraceValue *steps = deem_trace_member(event, "steps");
    deem_say(out, INK_PLAIN, "%s%s%s", text_of(event, "event"), *call ? " " : "", call);
    if (*text_of(event, "action")) deem_say(out, INK_DIM, " from %s", text_of(event, "action"));
    if (*text_of(event, "parent")) deem_say(out, INK_DIM, " in %s", text_of(event, "parent"));
    if (*text_of(event, "target") && !strstr(call, text_of(event, "target"))) {
        deem_say(out, INK_PLAIN, ", target %s", text_of(event, "target"));
    }
    if (*reason) deem_say(out, INK_PLAIN, ": %s", reason);
    if (*detail) deem_say(out, INK_PLAIN, ": %s", detail);
    if (!steps->parts.count && number_of(event, "cost")) {
        deem_say(out, INK_PLAIN, ": %s",
                 value_text(printer->arena, deem_trace_member(event, "cost")));
    }
    if (steps->parts.count) {
        deem_say(out, INK_GOAL, ": %s", list_text(printer->arena, steps, call_text));
        deem_say(out, INK_DIM, " (cost %s)",
                 deem_number_brief(printer->arena, number_of(event, "cost")));
    }
}

/* For kinds that need no words of their own, and those of later releases. */
static void tell_plainly(const Printer *printer, const TraceValue *record) {
    enum { LEADING_MEMBERS = 3 };
    deem_say(printer->out, INK_WARNING, "%s", text_of(record, "record"));
    const char *separator = ": ";
    for (uint32_t i = LEADING_MEMBERS; i < record->parts.count; i++) {
        const TraceValue *member = &record->parts.items[i];
        if (member->kind == TRACE_LIST && !member->parts.count) continue;
        deem_say(printer->out, INK_PLAIN, "%s%s", separator, member_text(printer->arena, member));
        separator = ", ";
    }
}

static void tell(Printer *printer, const TraceRecord *record, const TraceValue *value) {
    const char *name = text_of(value, "agent");
    uint32_t width = deem_text_width(name);
    printer->name_width = MAX(printer->name_width, MIN(width, LINE_WIDTH));
    deem_say(printer->out, INK_DIM, "%6llu %7s  ", (unsigned long long)record->serial,
             deem_fixed_text(record->time, 2).text);
    deem_say(printer->out, INK_NAME, "%s%*s  ", name,
             (int)(printer->name_width - MIN(width, printer->name_width)), "");
    switch (record->kind) {
    case RECORD_DECISION: tell_decision(printer, value); break;
    case RECORD_EVENT: tell_event(printer, value); break;
    case RECORD_NO_START:
        deem_say(printer->out, INK_WARNING, "cannot start %s: %s", call_text(printer->arena, value),
                 text_of(value, "detail"));
        break;
    case RECORD_UNWATCHED: deem_say(printer->out, INK_DIM, "is not recorded from here on"); break;
    case RECORD_MAP:
        deem_say(printer->out, INK_DIM, "map of %u entities",
                 (unsigned)deem_trace_member(value, "entities")->parts.count);
        break;
    default: tell_plainly(printer, value); break;
    }
    deem_say_raw(printer->out, "\n");
}

static void add_row(Table *table, const char *title, const char *text) {
    if (*text) TABLE_ADD(table, {title, INK_DIM}, {text});
}

static void add_stack(Table *table, const TraceValue *stack) {
    Arena *arena = table->console->arena;
    EACH (const TraceValue, row, stack->parts) {
        const char *channels = channels_text(arena, row);
        add_row(table, row == stack->parts.items ? "running" : "",
                deem_arena_format(arena, "%*s%s%s%s%s", 2 * (int)depth_of(row), "",
                                  call_text(arena, row), *channels ? " " : "", channels,
                                  number_of(row, "leaving") ? ", leaving" : ""));
    }
}

static void show_decision(const Printer *printer, const TraceValue *decision) {
    Arena *arena = printer->arena;
    Choices choices = choices_of(arena, decision, true);
    deem_print_ranking(printer->session, &choices);

    Table table = {printer->out, "ll"};
    const TraceValue *plan = deem_trace_member(decision, "plan");
    TABLE_ADD(&table, {0});
    add_row(&table, "was doing", call_text(arena, deem_trace_member(decision, "action")));
    add_stack(&table, deem_trace_member(decision, "stack"));
    add_row(&table, "for the goal", call_text(arena, deem_trace_member(plan, "goal")));
    add_row(&table, "by the plan", list_text(arena, deem_trace_member(plan, "steps"), call_text));
    add_row(&table, "variables", variables_text(arena, deem_trace_member(decision, "variables")));
    add_row(&table, "shared", variables_text(arena, deem_trace_member(decision, "shared")));
    add_row(&table, "asked",
            list_text(arena, deem_trace_member(decision, "requests"), request_text));
    add_row(&table, "learned",
            list_text(arena, deem_trace_member(decision, "lessons"), lesson_text));
    EACH (const TraceValue, sense, deem_trace_member(decision, "senses")->parts) {
        const char *held = list_text(arena, deem_trace_member(sense, "held"), percept_text);
        add_row(&table, deem_arena_format(arena, "sensor %s", text_of(sense, "name")),
                *held ? held : "nothing");
    }
    deem_table_print(&table);
}

static void show_details(const Printer *printer, const TraceRecord *record,
                         const TraceValue *value) {
    enum { DEEPEST_WHY = 32 };
    if (record->kind == RECORD_DECISION) show_decision(printer, value);
    EACH (const TraceValue, line, deem_trace_member(value, "why")->parts) {
        double depth = number_of(line, "depth");
        deem_say(printer->out, INK_PLAIN, "%*s%s\n",
                 2 + 2 * (depth > 0 && depth < DEEPEST_WHY ? (int)depth : 0), "",
                 text_of(line, "text"));
    }
    Table table = {printer->out, "lll"};
    EACH (const TraceValue, entity, deem_trace_member(value, "entities")->parts) {
        TABLE_ADD(&table, {text_of(entity, "label"), INK_NAME},
                  {value_text(printer->arena, deem_trace_member(entity, "position"))},
                  {text_of(entity, "action")});
    }
    deem_table_print(&table);
}

static void print(Printer *printer, const TraceRecord *record, const TraceValue *value,
                  bool is_alone) {
    if (printer->session->arguments.format == FORMAT_JSON) {
        Writer writer = deem_growing_writer(printer->arena);
        deem_json_trace_value(&writer, value);
        deem_write(&writer, "\n");
        deem_say_raw(printer->out, writer.buffer);
        return;
    }
    tell(printer, record, value);
    if (is_alone) show_details(printer, record, value);
}

/* An event does not tell its agent's type, so the followed agents are found first. */
static Map find_followed(const Printer *printer, const Trace *trace, Texts followed, Arena *kept) {
    Map labels = {0};
    EACH (const char *, text, followed) deem_map_put(kept, &labels, deem_name_of(*text), 0);
    TraceCursor cursor = deem_trace_seek(trace, 0);
    Map met = {0};
    for (TraceRecord record; deem_trace_next(&cursor, &record);) {
        if (record.kind == RECORD_RESTORE) met = (Map){0};
        if (record.kind != RECORD_DECISION || map_get(&met, record.agent) != NO_INDEX) continue;
        deem_map_put(kept, &met, record.agent, 0);
        ArenaMark mark = arena_mark(printer->arena);
        TraceValue decision = deem_trace_read(printer->arena, &record);
        EACH (const char *, text, followed) {
            if (strcmp(*text, text_of(&decision, "type")) != 0) continue;
            deem_map_put(kept, &labels, deem_name_of(text_of(&decision, "agent")), 0);
        }
        arena_rewind(printer->arena, mark);
    }
    return labels;
}

static void print_all(Printer *printer, const Trace *trace) {
    Session *session = printer->session;
    Texts followed = session_flag(session, FLAG_FOLLOW)->texts;
    bool prints_all =
        session_flag(session, FLAG_ALL)->is_given || session->arguments.format == FORMAT_JSON;
    Arena kept = {.escape = printer->arena->escape};
    Map labels = followed.count ? find_followed(printer, trace, followed, &kept) : (Map){0};
    bool has_met_agent = false;
    TraceCursor cursor = deem_trace_seek(trace, 0);
    for (TraceRecord record; !ferror(stdout) && deem_trace_next(&cursor, &record);) {
        bool is_routine =
            record.kind == RECORD_MAP || (record.kind == RECORD_DECISION && !record.is_turn);
        if (is_routine && !prints_all) continue;
        ArenaMark mark = arena_mark(printer->arena);
        TraceValue value = deem_trace_read(printer->arena, &record);
        bool is_followed = map_get(&labels, deem_name_of(text_of(&value, "agent"))) != NO_INDEX;
        if (!followed.count || !record.agent || is_followed) print(printer, &record, &value, false);
        has_met_agent |= is_followed;
        arena_rewind(printer->arena, mark);
    }
    deem_arena_free(&kept);
    if (followed.count && !has_met_agent) {
        deem_caution(session, "the trace tells nothing of %s",
                     deem_join(printer->arena, followed, " or "));
    }
}

static bool print_one(Printer *printer, const Trace *trace, uint64_t serial) {
    TraceCursor cursor = deem_trace_seek(trace, serial);
    TraceRecord record;
    if (!deem_trace_next(&cursor, &record)) {
        deem_complain(printer->session, "--record %llu: the trace has %llu, numbered from 0",
                      (unsigned long long)serial, (unsigned long long)trace->end_serial);
        return false;
    }
    TraceValue value = deem_trace_read(printer->arena, &record);
    print(printer, &record, &value, true);
    return true;
}

bool deem_print_trace(Session *session, const Trace *trace) {
    Printer printer = {session, &session->arena, &session->out};
    const FlagValue *only = session_flag(session, FLAG_RECORD);
    if (only->is_given) return print_one(&printer, trace, only->whole);
    print_all(&printer, trace);
    return true;
}

void deem_caution_if_cut(Session *session, const char *path, const Trace *trace) {
    if (!trace->is_cut) return;
    (void)fflush(session->out.file);
    deem_caution(session, "`%s` is cut short, or still being written: it has %llu whole record%s",
                 path, (unsigned long long)trace->end_serial, plural(trace->end_serial));
}

ExitCode deem_command_trace(Session *session) {
    const char *path = session->arguments.operands.items[0];
    Trace trace;
    const char *error = deem_trace_open_file(&session->arena, path, &trace);
    if (error) {
        deem_complain(session, "cannot read `%s`: %s", path, error);
        return EXIT_USAGE;
    }
    if (!deem_print_trace(session, &trace)) return EXIT_USAGE;
    deem_caution_if_cut(session, path, &trace);
    return EXIT_OK;
}
