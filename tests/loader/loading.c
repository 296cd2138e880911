#include "loader/loading.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/utf8.h"

static deem_status open_sources(const deem_registry *registry, uint32_t flags,
                                const deem_source *sources, uint32_t count, Load *load) {
    deem_load_desc desc = {sizeof desc, flags, .sources = sources, .source_count = count};
    return deem_load_open(registry, &desc, load);
}

deem_status open_text(const deem_registry *registry, uint32_t flags, const char *yaml, Load *load) {
    return open_sources(registry, flags, &(deem_source){"test.yaml", yaml, strlen(yaml)}, 1, load);
}

const char *messages_of(const Load *load) {
    static char messages[3000];
    deem_diagnostics_format(load->diagnostics, messages, sizeof messages);
    return messages;
}

/* Copies the text without its marks, and returns the place that they marked. */
static Place unmark(const char *marked, char *plain) {
    Place place = {0};
    uint32_t line = 1;
    uint32_t column = 1;
    while (*marked) {
        bool opens = !strncmp(marked, "⟦", strlen("⟦"));
        if (opens || !strncmp(marked, "⟧", strlen("⟧"))) {
            place = (Place){0, line, opens ? column : place.column, column - place.column};
            marked += strlen("⟦");
            continue;
        }
        line += *marked == '\n';
        column = *marked == '\n' ? 1 : column + !utf8_continues(*marked);
        *plain++ = *marked++;
    }
    *plain = '\0';
    return place;
}

void assert_mistake(const deem_registry *registry, uint32_t flags, const char *prelude,
                    Mistaken mistaken) {
    char yaml[1024];
    Place place = unmark(mistaken.yaml, yaml);
    const deem_source sources[] = {{"a.yaml", prelude, strlen(prelude)},
                                   {"b.yaml", yaml, strlen(yaml)}};
    Load load;
    deem_status status = open_sources(registry, flags, sources, COUNT_OF(sources), &load);
    const char *messages = messages_of(&load);
    ck_assert_msg(status == DEEM_ERROR_DEFINITIONS, "it loads: %s", mistaken.yaml);
    ck_assert_msg(load.diagnostics->findings.count == 1, "not one message:\n%s", messages);
    const Diagnostic *found = load.diagnostics->findings.items[0];
    place.file = 1;
    ck_assert_msg(!memcmp(&found->at.place, &place, sizeof place), "not at %s\n%s", mistaken.yaml,
                  messages);
    ck_assert_msg(found->rule == deem_rule_named(mistaken.rule), "not %s:\n%s", mistaken.rule,
                  messages);
    ck_assert_msg(*found->help && strstr(found->help, mistaken.help), "no help of %s:\n%s",
                  mistaken.help, messages);
    deem_load_close(&load);
}

char *read_text(const char *path) {
    enum { LONGEST = 1 << 16 };
    char whole[4096];
    (void)snprintf(whole, sizeof whole, "%s/%s", SOURCE_ROOT, path);
    FILE *file = fopen(whole, "rb");
    char *text = calloc(LONGEST, 1);
    if (!file || !text) abort();
    ck_assert_uint_lt(fread(text, 1, LONGEST - 1, file), LONGEST - 1);
    ck_assert_int_eq(fclose(file), 0);
    return text;
}

static uint32_t index_of(const Model *model, NameKind kind, const char *name) {
    uint32_t index = model_find(model, kind, deem_name_of(name));
    ck_assert_msg(index != NO_INDEX, "nothing is named %s", name);
    return index;
}

const Variable *variable_named(const Model *model, const char *name) {
    return &model->variables.items[index_of(model, NAME_VARIABLE, name)];
}

const Option *action_named(const Model *model, const char *name) {
    return &model->options.items[index_of(model, NAME_ACTION, name)];
}

const AgentType *agent_named(const Model *model, const char *name) {
    return &model->agents.items[index_of(model, NAME_AGENT, name)];
}
