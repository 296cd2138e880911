#include "lint/linting.h"

#include "support/project.h"

static void lint_sources(const deem_source *sources, uint32_t count, Load *load) {
    deem_load_desc desc = {sizeof desc, DEEM_LOAD_ALLOW_UNBOUND, NULL, sources, count};
    deem_registry *registry = registry_with_levels();
    deem_load_open(registry, &desc, load);
    deem_registry_destroy(registry);
    ASSERT_OK(deem_lint(load));
}

void lint_text(const char *path, const char *text, Load *load) {
    lint_sources(&(deem_source){path, text, strlen(text)}, 1, load);
}

const char *rules_of(const Load *load) {
    static char rules[1000];
    Writer writer = deem_writer(rules, sizeof rules);
    EACH (Diagnostic *const, finding, load->diagnostics->findings) {
        deem_write_format(&writer, "%s%s", writer.length ? " " : "",
                          deem_rule_info((*finding)->rule)->name);
    }
    return rules;
}

const char *rendered(const Load *load) {
    static char text[2500];
    deem_diagnostics_format(load->diagnostics, text, sizeof text);
    return text;
}

void assert_linted(const char *prelude, Linted linted) {
    const char *path = *linted.yaml == '{' ? "b.json" : "b.yaml";
    if (!*prelude) prelude = "{}";
    const deem_source sources[] = {{"a.yaml", prelude, strlen(prelude)},
                                   {path, linted.yaml, strlen(linted.yaml)}};
    Load load;
    lint_sources(sources, COUNT_OF(sources), &load);
    ck_assert_msg(!strcmp(rules_of(&load), linted.rules), "expected `%s` of\n%s\n%s", linted.rules,
                  linted.yaml, rendered(&load));
    ck_assert_msg(!linted.says || strstr(rendered(&load), linted.says), "expected `%s` in\n%s",
                  linted.says, rendered(&load));
    deem_load_close(&load);
}
