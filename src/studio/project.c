/* The project as a whole: what it names, what is wrong with it, and how its tests fare. */
#include "studio/wire.h"

enum { FINDINGS_SHOWN = 1000 };

static const char *wire_presets(Arena *arena) {
    Texts presets = {0};
    for (const CurvePreset *preset = deem_curve_presets; preset->name; preset++) {
        Curve curve = deem_curve_from_preset(arena, preset);
        const char *samples = deem_wire_samples(arena, &(Consideration){.curve = &curve});
        ARENA_PUSH(arena, presets,
                   OBJECT(arena, {"name", deem_quoted(arena, preset->name)},
                          {"help", deem_quoted(arena, preset->help)}, {"samples", samples}));
    }
    return deem_array(arena, presets);
}

static const char *wire_finding(Studio *studio, const Diagnostic *finding) {
    Arena *arena = &studio->scratch;
    const Excerpt *at = &finding->at;
    return OBJECT(arena, PLACE_MEMBERS(studio, at->path, at->place.line, at->place.column),
                  {"rule", deem_quoted(arena, deem_rule_info(finding->rule)->name)},
                  {"severity", deem_quoted(arena, deem_severity_word(finding->severity))},
                  {"message", deem_quoted(arena, finding->message)},
                  {"help", deem_quoted(arena, finding->help)},
                  {"excerpt", deem_quoted(arena, at->text ? at->text : "")});
}

/* The gravest first, so that a flood of notes hides no error. */
static const char *wire_findings(Studio *studio) {
    Arena *arena = &studio->scratch;
    const deem_diagnostics *diagnostics = studio->desk.saved.diagnostics;
    Texts findings = {0};
    EACH (const char *, path, studio->desk.outside) {
        Diagnostic finding = {.rule = RULE_UNREADABLE,
                              .severity = DEEM_SEVERITY_WARNING,
                              .at = {.path = *path},
                              .message =
                                  "the studio does not follow this link, as it leads away from "
                                  "the project's definition files",
                              .help = "put what it leads to in its place"};
        ARENA_PUSH(arena, findings, wire_finding(studio, &finding));
    }
    for (deem_severity severity = DEEM_SEVERITY_ERROR; diagnostics && severity; severity--) {
        EACH (Diagnostic *, finding, diagnostics->findings) {
            /* A lint that ran out of memory leaves its findings without a path. */
            if ((*finding)->severity != severity || !(*finding)->at.path ||
                findings.count >= FINDINGS_SHOWN)
                continue;
            ARENA_PUSH(arena, findings, wire_finding(studio, *finding));
        }
    }
    return deem_array(arena, findings);
}

static const char *wire_tests(Studio *studio) {
    Arena *arena = &studio->scratch;
    const Checks *checks = &studio->checks;
    Texts tests = {0};
    EACH (const Verdict, verdict, checks->verdicts) {
        Place place = verdict->place;
        /* Until the files are checked again, a result may be of those before. */
        const char *result = checks->is_due ? NULL : verdict->message;
        const char *message = result             ? result
                              : checks->obstacle ? checks->obstacle
                                                 : verdict->obstacle;
        const char *path = deem_place_path(checks->model, place);
        ARENA_PUSH(arena, tests,
                   OBJECT(arena, PLACE_MEMBERS(studio, path, place.line, place.column),
                          {"name", deem_quoted(arena, verdict->test->label.text)},
                          {"ok", result ? wire_bool(!*result) : "null"},
                          {"message", deem_quoted(arena, message ? message : "")}));
    }
    return deem_array(arena, tests);
}

/* Type by type, so that the options of one stand together. */
static Texts option_names(Arena *arena, const Model *model) {
    Texts names = {0};
    Map listed = {0};
    EACH (const AgentType, type, model->agents) {
        EACH (const Ability, ability, type->abilities) {
            const Label *label = &ability->option->label;
            if (map_get(&listed, label->name) != NO_INDEX) continue;
            deem_map_put(arena, &listed, label->name, 0);
            ARENA_PUSH(arena, names, label->text);
        }
    }
    return names;
}

bool deem_serve_project(Studio *studio, Request *request) {
    static const char *const modes[] = {
        [MODE_GAME] = "game", [MODE_SANDBOX] = "sandbox", [MODE_TRACE] = "trace"};
    static const Model empty;
    Arena *arena = request->arena;
    const Desk *desk = &studio->desk;
    const Model *model = deem_studio_model(studio);
    if (!model) model = &empty;
    const char *name = desk->root ? deem_desk_name(desk, desk->real_root) : "game";
    return deem_reply_json(
        request, OBJECT(arena, {"name", deem_quoted(arena, name)},
                        {"version", deem_quoted(arena, deem_version())},
                        {"mode", deem_quoted(arena, modes[studio->mode])},
                        {"editable", wire_bool(desk->root && !desk->saved.project.is_packed)},
                        {"up", model->is_z_up ? "\"z\"" : "\"y\""},
                        {"revision", deem_numeral(arena, studio->revision)},
                        {"types", deem_wire_texts(arena, NAMES_IN(arena, model->agents))},
                        {"scenarios", deem_wire_texts(arena, NAMES_IN(arena, model->scenarios))},
                        {"profiles", deem_wire_texts(arena, NAMES_IN(arena, model->profiles))},
                        {"maps", deem_wire_texts(arena, NAMES_IN(arena, model->maps))},
                        {"tables", deem_wire_texts(arena, NAMES_IN(arena, model->tables))},
                        {"options", deem_wire_texts(arena, option_names(arena, model))},
                        {"trace", studio->opened ? deem_wire_opened_trace(studio) : "null"},
                        {"presets", wire_presets(arena)}, {"findings", wire_findings(studio)},
                        {"tests", wire_tests(studio)},
                        {"checking", wire_bool(is_checking(&studio->checks))}));
}
