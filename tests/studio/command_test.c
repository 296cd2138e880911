#define _POSIX_C_SOURCE 200809L

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "studio/visit.h"

/* Starts a program whose first line is a studio's address, asks it for `path`, and ends it. */
static const char *visit_program(const char *command, const char *path) {
    FILE *output = popen(text_of("echo $$; exec %s", command), "r");
    char process[32];
    char address[128];
    ck_assert(output && fgets(process, sizeof process, output));
    ck_assert(fgets(address, sizeof address, output));
    address[strcspn(address, "\n")] = '\0';
    put_file("address", address);
    ck_assert_ptr_eq(strstr(address, "http://127.0.0.1:"), address);

    Client client;
    Reply reply;
    ck_assert(client_open(&client, address) && client_ask(&client, path));
    while (!client_receive(&client, &reply) && !client.is_closed) continue;
    ck_assert(!client.is_closed && reply.status == 200);
    const char *body = text_of("%s", reply.body);
    client_close(&client);
    kill((pid_t)strtol(process, NULL, 10), SIGINT);
    ck_assert_int_eq(pclose(output), 0);
    return body;
}

STUDIO_TEST(the_command_prints_its_address_first_and_ends_on_ctrl_c) {
    const char *frame = visit_program(
        "deem studio defs/shooter --port 0 --no-open --scenario ambush", "/api/frame");
    ASSERT_JSON(frame, "roster.labels.1", "\"scout\"");
}

STUDIO_TEST(the_example_in_its_help_works) {
    const char *example = output_of(0, "deem studio --help | tail -n 1 | tr -d '\\n'");
    ASSERT_JSON(visit_program(text_of("%s --no-open", example), "/api/project"), "mode",
                "\"sandbox\"");
}

STUDIO_TEST(the_browser_is_given_a_ticket_and_never_the_token) {
    put_file("bin/xdg-open", "#!/bin/sh\nprintf %s \"$*\" >opening && mv opening opened\n");
    output_of(0, "chmod +x bin/xdg-open && ln -s xdg-open bin/open");
    visit_program("env PATH=\"$PWD/bin:$PATH\" deem studio defs/shooter", "/api/project");
    output_of(0, "until [ -f opened ]; do sleep 0.05; done");
    const char *address = file_text("address");
    const char *opened = file_text("opened");
    const char *start = text_of("%.*s?ticket=", (int)strcspn(address, "?"), address);
    ck_assert_ptr_eq(strstr(opened, start), opened);
    ck_assert_uint_eq(strlen(opened), strlen(start) + TOKEN_LENGTH);
    ASSERT_LACKS(opened, strchr(address, '=') + 1);
}

STUDIO_TEST(the_command_opens_a_broken_project) {
    put_file("broken.yaml", "agnets: {}\n");
    ASSERT_HAS(visit_program("deem studio broken.yaml --no-open 2>log", "/api/project"), "agnets");
    ASSERT_HAS(file_text("log"), "the project has errors");
}

STUDIO_TEST(the_command_opens_what_a_run_recorded) {
    output_of(0, "deem run defs/shooter --scenario field --seconds 5 --trace run.trace");
    ASSERT_HAS(
        visit_program("deem studio defs/shooter --trace run.trace --no-open", "/api/timeline"),
        "shoot(near)");
}

STUDIO_TEST(the_command_explains_what_it_cannot_open) {
    open_sandbox("defs/shooter");
    const char *const cases[][2] = {
        {"nowhere", "cannot read `nowhere`: it does not exist"},
        {"defs/shooter --scenario feild", "did you mean `field`?"},
        {"defs/shooter --trace defs/shooter/world.yaml", "--trace defs/shooter/world.yaml: "},
        {"defs/shooter --port 70000", "--port"},
        {text_of("defs/shooter --port %u", studio->http.guard.port), "cannot listen on port"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = shell("deem studio --no-open %s", cases[i][0]);
        ck_assert_int_eq(outcome.code, 2);
        ck_assert_str_eq(outcome.out, "");
        ASSERT_HAS(outcome.err, cases[i][1]);
    }
}

#ifdef HAS_PLAY
/* This goes through the shared libraries, as a game does. */
STUDIO_TEST(the_example_game_serves_its_world) {
    const char *frame =
        visit_program("env SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software '" BUILD_ROOT
                      "/examples/play/play' --studio",
                      "/api/frame");
    ASSERT_HAS(json_at(frame, "roster.kinds"), "player");
}
#endif
