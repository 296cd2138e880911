/* Everything that a request learns of the world goes through here, and is kept in order.
 *
 * A task is a pure function of those answers. So a task that was made for an earlier request is
 * still right if its questions get the same answers, and a saved search can be begun again from the
 * answers alone. */
#ifndef DEEM_PLANNER_GROUND_FACTS_H
#define DEEM_PLANNER_GROUND_FACTS_H

#include "planner/planner.h"
#include "state/blame.h"
#include "state/call.h"
#include "state/domain.h"

/* As an owner: whichever agent plans. */
#define OWN_SLOT NO_INDEX

typedef enum Ask {
    ASK_AGENT,
    ASK_ARGUMENT,     /* the goal's, number `subject` */
    ASK_COOLDOWNS,    /* whether any of the agent's step actions is barred */
    ASK_STORED,       /* variable `subject` of `owner`, for `key` if it has keys */
    ASK_VALUE,        /* of expression `subject` */
    ASK_ABOUT,        /* the tag or sense that expression `subject` tests, for `owner`; see `key` */
    ASK_METHOD,       /* that expression `subject` calls, with `owner` its target */
    ASK_COOLING_DOWN, /* whether ability `subject` is */
    ASK_INFLUENCE,    /* of map `subject`, at the one argument */
    /* The operation `subject`, between two arguments. So many door words follow them as `key` says.
     * The answer's second word is what it counts for. */
    ASK_SPACE
} Ask;

typedef struct Question {
    Ask kind;
    uint32_t subject;
    Slot owner;
    uint32_t key; /* also the entity that an expression is about, if that is not the agent */
} Question;

typedef struct Answer {
    Value value;
    bool has_faulted;
} Answer;

/* A question that a wall may be to blame for the answer to. */
typedef struct Denial {
    Question question;
    const Value *arguments;
    uint32_t members[MAX_LOOP_DEPTH];
} Denial;

typedef struct Facts {
    const View *view;
    const PlanRequest *request;
    Arena *arena; /* lasts as long as the request */
    ARRAY(uint32_t) words;
    uint32_t next;         /* while this is short of the end, answers are read back */
    uint32_t restored;     /* how many of the words came from a snapshot */
    uint64_t nodes;        /* that its questions about space count for */
    ARRAY(Denial) denials; /* the first few */
    Map call_index;
    ARRAY(Value) call_results;
    uint32_t members[MAX_LOOP_DEPTH]; /* of the loops that are being taken apart */
} Facts;

/* `arguments` are those that the expression, method or ability takes, if any. */
Answer deem_facts_ask(Facts *facts, Question question, const Value *arguments);

/* `arguments` are those before the parameter, if it depends on them. */
Candidates deem_facts_domain(Facts *facts, const Parameter *parameter, const Value *arguments);

/* The members of a set that pass `filter`, if any, as those of a loop of that depth. */
Indexes deem_facts_members(Facts *facts, Expr set, Expr filter, uint32_t depth,
                           const Value *arguments);

/* The members that a set has for one value of what it is of: see set_owner. */
Indexes deem_facts_set_of(Facts *facts, Expr set, Slot owner);

/* Reads each point once a request, so that a map stands still for a search. */
Value deem_facts_influence(Facts *facts, uint32_t map, Value point);

enum { MOST_SPACE_OPERANDS = 2 + MAX_DOORS / DOORS_A_WORD + 1 };

/* An OP_VISIBLE or an OP_PATH_LENGTH, of its two ends and its door words. Each is asked once a
 * request. */
Value deem_facts_space(Facts *facts, Op op, const Value *operands, uint32_t count);

/* `type` is the agent's when the question was asked. */
Blame deem_blame_denial(const Facts *facts, const AgentType *type, const Denial *denial);

/* Calls a method at most once a request for each target and set of arguments. */
Value deem_call_once(Facts *facts, uint32_t method, Slot agent, Slot target,
                     const Value *arguments);

/* A first word that tells of a fault or of three words to follow. Any other is a whole answer. */
#define LONG_ANSWER 0xfffffff1u

/* The same as asking ASK_STORED, as every request does for each field. */
static inline Value facts_stored(Facts *facts, Question question) {
    const Variable *read = &facts->view->model->variables.items[question.subject];
    Slot owner = question.owner == OWN_SLOT ? facts->request->agent : question.owner;
    if (facts->next == facts->words.count && facts->next < facts->words.room &&
        read->type != DEEM_VEC3 && !facts->request->draft) {
        Value stored = view_stored_at(facts->view, read, owner, question.key);
        if (stored.u != LONG_ANSWER) {
            facts->words.items[facts->next++] = stored.u;
            facts->words.count++;
            return stored;
        }
    }
    return deem_facts_ask(facts, question, NULL).value;
}

#endif
