/* A studio in a scratch copy of the shipped projects, and a visitor to it. */
#ifndef DEEM_TESTS_STUDIO_VISIT_H
#define DEEM_TESTS_STUDIO_VISIT_H

#include "cli/shell.h"
#include "studio/client.h"
#include "studio/studio.h"

extern Studio *studio;

/* The game's, if the studio is attached to one. It is destroyed after the test. */
extern deem_world *game_world;

void open_sandbox(const char *path);
void open_studio(deem_studio_desc desc, StudioSetup setup);
void close_studio(void);
void end_visit(void);

#define STUDIO_TEST_LOOP(name, repeats) \
    static void name##_visit(int _i);   \
    SHELL_TEST_LOOP(name, repeats) {    \
        name##_visit(_i);               \
        end_visit();                    \
    }                                   \
    static void name##_visit(int _i __attribute__((unused)))

#define STUDIO_TEST(name) STUDIO_TEST_LOOP(name, 1)

/* Lets the studio work once. */
void pump(void);

/* These texts last for the test. */
const char *text_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* Sends any bytes on a new connection. The status is 0 if it is closed without a reply. */
Reply exchange(const char *bytes, size_t length);

/* The headers that admit a request, each with its line end. */
const char *admission(void);

Reply request_of(const char *method, const char *path, const char *headers, const char *body);

/* These give the body of a reply that must have this status. In a POST, ' stands for ". */
const char *get(int status, const char *format, ...) PRINTF_LIKE(2, 3);
const char *post(int status, const char *path, const char *format, ...) PRINTF_LIKE(3, 4);

const char *id_named(const char *label);
const char *mind_of(const char *label);
void step_by(int ticks);

/* The project, once `part` is in it and nothing is being checked. */
const char *project_with(const char *part);

#endif
