/* Makes up projects with crowds of similar agents among scenery. Most keep to themselves, so that
 * their turns can be shared out, and a few meddle with the others in every way. */
#ifndef DEEM_TESTS_CROWD_PROJECTS_H
#define DEEM_TESTS_CROWD_PROJECTS_H

#include "support/author.h"

/* Its scenario `main` has some 300 agents and 1,300 props for each unit of `scale`. */
void write_crowd_project(Author *author, int scale, bool has_claims);

#endif
