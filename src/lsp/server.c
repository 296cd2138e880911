/* The life of a connection, and the way from a message to its answer. */
#include "lsp/lsp.h"

#include "base/os/threads.h"
#include "lsp/pipe.h"
#include "lsp/request.h"
#include "lsp/uri.h"

/* A large project is linted as a whole once messages pause, as the next would only cut it short. */
enum { PAUSE_MILLISECONDS = 20, MILLISECONDS_BETWEEN_LOOKS = 1000 };

#define SECONDS_BETWEEN_PEEKS 5e-5

enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_NO_METHOD = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REFUSED = -32803
};

typedef enum Phase { PHASE_NEW, PHASE_SERVING, PHASE_SHUT_DOWN } Phase;

typedef struct Server {
    jmp_buf escape;
    Arena kept, scratch;
    Channel channel;
    Workspace workspace;
    Phase phase;
    Talents talents;
    PathList folders;
    Message *message;
    bool has_news;    /* something may have changed since the findings were last published */
    bool has_edits;   /* that have not been looked at */
    bool is_called;   /* a message has come in during the work on whole projects */
    double next_peek; /* for one */
} Server;

static const char capabilities[] =
    "{\"positionEncoding\":\"utf-16\","
    "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"
    "\"completionProvider\":{\"triggerCharacters\":[\".\",\"(\"]},"
    "\"signatureHelpProvider\":{\"triggerCharacters\":[\"(\",\",\"]},"
    "\"hoverProvider\":true,\"definitionProvider\":true,\"referencesProvider\":true,"
    "\"documentHighlightProvider\":true,\"documentSymbolProvider\":true,"
    "\"workspaceSymbolProvider\":true,\"renameProvider\":{\"prepareProvider\":true},"
    "\"codeActionProvider\":{\"codeActionKinds\":[\"quickfix\",\"source.fixAll\"]},"
    "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}";

typedef enum Needs { NEEDS_NOTHING, NEEDS_DOCUMENT, NEEDS_POSITION } Needs;

typedef struct Question {
    const char *method;
    Needs needs;
    bool suits_draft;
    const char *(*answer)(Request *request);
} Question;

static const Question questions[] = {
    {"textDocument/completion", NEEDS_POSITION, true, deem_answer_completion},
    {"textDocument/signatureHelp", NEEDS_POSITION, true, deem_answer_signature},
    {"textDocument/hover", NEEDS_POSITION, true, deem_answer_hover},
    {"textDocument/definition", NEEDS_POSITION, false, deem_answer_definition},
    {"textDocument/references", NEEDS_POSITION, false, deem_answer_references},
    {"textDocument/documentHighlight", NEEDS_POSITION, true, deem_answer_highlights},
    {"textDocument/prepareRename", NEEDS_POSITION, false, deem_answer_rename_range},
    {"textDocument/rename", NEEDS_POSITION, false, deem_answer_rename},
    {"textDocument/documentSymbol", NEEDS_DOCUMENT, true, deem_answer_outline},
    {"textDocument/codeAction", NEEDS_DOCUMENT, true, deem_answer_fixes},
    {"workspace/symbol", NEEDS_NOTHING, false, deem_answer_search},
};

static void reply(Server *server, const char *id, const char *key, const char *value) {
    deem_channel_send(&server->channel,
                      OBJECT(&server->scratch, {"jsonrpc", "\"2.0\""}, {"id", id ? id : "null"},
                             {key, value ? value : "null"}));
}

static void refuse(Server *server, const char *id, int code, const char *reason) {
    Arena *arena = &server->scratch;
    reply(server, id, "error",
          OBJECT(arena, {"code", deem_numeral(arena, code)},
                 {"message", deem_quoted(arena, reason)}));
}

static void add_folder(Server *server, const char *uri) {
    const char *path = deem_uri_to_path(&server->kept, uri);
    if (path) ARENA_PUSH(&server->kept, server->folders, path);
}

static void add_folders(Server *server, const Message *folder) {
    for (; folder; folder = deem_message_next(folder)) {
        add_folder(server, deem_message_text(folder, "uri"));
    }
}

static const char *folder_around(const Server *server, const char *path) {
    const char *nearest = NULL;
    EACH (const char *, folder, server->folders) {
        if (!deem_path_below(*folder, path)) continue;
        if (!nearest || strlen(*folder) > strlen(nearest)) nearest = *folder;
    }
    return nearest;
}

static const char *initialize(Server *server, const Message *params) {
    server->phase = PHASE_SERVING;
    add_folder(server, deem_message_text(params, "rootUri"));
    add_folders(server, deem_message_first(params, "workspaceFolders"));
    const Message *talents = deem_message_at(params, "capabilities.textDocument");
    server->talents.has_symbol_tree =
        deem_message_is_true(talents, "documentSymbol.hierarchicalDocumentSymbolSupport");
    server->talents.has_all_symbol_icons =
        deem_message_at(talents, "documentSymbol.symbolKind.valueSet") != NULL;
    server->talents.has_all_completion_icons =
        deem_message_at(talents, "completion.completionItemKind.valueSet") != NULL;
    for (const Message *format = deem_message_first(talents, "hover.contentFormat"); format;
         format = deem_message_next(format)) {
        const char *name = deem_message_text(format, "");
        server->talents.has_markdown |= name && !strcmp(name, "markdown");
    }
    Arena *arena = &server->scratch;
    return OBJECT(arena, {"capabilities", capabilities},
                  {"serverInfo", OBJECT(arena, {"name", "\"deem\""},
                                        {"version", deem_quoted(arena, DEEM_VERSION_TEXT)})});
}

static Document *document_of(Server *server, const char *uri) {
    EACH (Document, document, server->workspace.documents) {
        if (!strcmp(document->uri, uri)) return document;
    }
    const char *path = deem_uri_to_path(&server->scratch, uri);
    return path ? deem_document_at(&server->workspace, path) : NULL;
}

static void set_document(Server *server, Document document, const Message *params) {
    deem_message_index(params, "textDocument.version", &document.version);
    deem_document_set(&server->workspace, document, folder_around(server, document.path));
}

static void open_document(Server *server, const char *uri, const Message *params) {
    Arena *arena = &server->scratch;
    const char *text = deem_message_text(params, "textDocument.text");
    const char *language = deem_message_text(params, "textDocument.languageId");
    const char *path = deem_uri_to_path(arena, uri);
    if (!strncmp(uri, "untitled:", 9)) {
        bool is_json = language && !strncmp(language, "json", 4);
        path = deem_arena_format(arena, "%s.%s", uri, is_json ? "json" : "yaml");
    }
    if (!path || !text) return;
    FileBytes bytes = {deem_arena_text(arena, text, strlen(text)), strlen(text)};
    set_document(server, (Document){.uri = uri, .path = path, .text = bytes}, params);
}

static FileBytes changed(Arena *arena, FileBytes old, const Message *change) {
    const char *text = deem_message_text(change, "text");
    Span span = {0, (uint32_t)old.length};
    Point start;
    Point end;
    if (deem_point_read(change, "range.start", &start) &&
        deem_point_read(change, "range.end", &end)) {
        Ruler ruler = deem_ruler(arena, old.data, (uint32_t)old.length, 0);
        span.start = deem_ruler_offset(&ruler, start);
        span.end = deem_ruler_offset(&ruler, point_is_before(end, start) ? start : end);
    }
    size_t size = old.length + strlen(text) + 1;
    Writer writer = deem_writer(ARENA_RAW(arena, char, size), size);
    deem_write_bytes(&writer, old.data, span.start);
    deem_write(&writer, text);
    deem_write(&writer, old.data + span.end);
    return (FileBytes){writer.buffer, writer.length};
}

/* A rename comes back as thousands of changes, so only the text before and after one is held. */
static void change_document(Server *server, Document document, const Message *params) {
    Arena turns[] = {arena_like(&server->scratch), arena_like(&server->scratch)};
    uint32_t turn = 0;
    for (const Message *change = deem_message_first(params, "contentChanges"); change;
         change = deem_message_next(change)) {
        if (!deem_message_text(change, "text")) continue;
        Arena *arena = &turns[turn++ % 2];
        arena_reset(arena);
        document.text = changed(arena, document.text, change);
    }
    set_document(server, document, params);
    deem_arena_free(&turns[0]);
    deem_arena_free(&turns[1]);
}

static void take_note(Server *server, const char *method, const Message *params) {
    const char *uri = deem_message_text(params, "textDocument.uri");
    Document *document = uri ? document_of(server, uri) : NULL;
    server->has_news = true;
    server->has_edits |= uri != NULL;
    if (uri && !strcmp(method, "textDocument/didOpen")) {
        open_document(server, uri, params);
    } else if (document && !strcmp(method, "textDocument/didChange")) {
        change_document(server, *document, params);
    } else if (document && !strcmp(method, "textDocument/didClose")) {
        deem_document_close(&server->workspace, document);
    } else if (!strcmp(method, "workspace/didChangeWorkspaceFolders")) {
        add_folders(server, deem_message_first(params, "event.added"));
    }
}

static Request new_request(Server *server, const Message *params) {
    return (Request){&server->scratch, &server->workspace, server->talents, params};
}

/* Brings every project up to date, and the editor's findings with them. */
static void catch_up(Server *server) {
    Workspace *workspace = &server->workspace;
    Request request = new_request(server, NULL);
    server->has_news = true;
    if (!deem_workspace_look(workspace)) return;
    for (uint32_t i = workspace->analyses.count; i--;) {
        request.analysis = workspace->analyses.items[i];
        if (!deem_analysis_is_idle(workspace, request.analysis)) continue;
        deem_publish_nothing(&request, &server->channel);
        deem_analysis_close(workspace, i);
    }
    EACH (Analysis *, each, workspace->analyses) {
        Analysis *analysis = request.analysis = *each;
        request.load = &analysis->load;
        if (!deem_analysis_refresh(workspace, analysis)) return;
        if (analysis->is_untold && !deem_publish(&request, &server->channel)) return;
        analysis->is_untold = false;
    }
    server->has_news = workspace->litter.first != NULL;
}

/* Once true it stays so, and what is freed on the way out is left for later. */
static bool is_called(void *user) {
    Server *server = user;
    if (server->is_called) return true;
    double now = deem_clock();
    if (now < server->next_peek) return false;
    server->next_peek = now + SECONDS_BETWEEN_PEEKS;
    server->is_called = deem_channel_wait(&server->channel, 0);
    server->workspace.litter.is_gathering |= server->is_called;
    return server->is_called;
}

static void catch_up_until_called(Server *server) {
    Workspace *workspace = &server->workspace;
    server->is_called = false;
    workspace->interruption = (Interruption){is_called, server};
    catch_up(server);
    if (!server->is_called)
        server->has_news = !deem_litter_sweep(&workspace->litter, workspace->interruption);
    workspace->interruption = (Interruption){0};
}

/* False if the project has no draft that is up to date. */
static bool tell_of_draft(Server *server, Analysis *analysis) {
    bool is_new = analysis->is_draft_due;
    if (!deem_analysis_draft(&server->workspace, analysis)) return false;
    Request request = new_request(server, NULL);
    request.analysis = analysis;
    request.load = &analysis->draft;
    if (is_new) deem_publish_draft(&request, &server->channel);
    return true;
}

static void tell_of_edits(Server *server) {
    bool are_drafted = true;
    server->has_edits = false;
    EACH (Analysis *, analysis, server->workspace.analyses) {
        if ((*analysis)->is_stale) are_drafted &= tell_of_draft(server, *analysis);
    }
    if (!are_drafted) catch_up_until_called(server);
}

/* What can answer about an open file of a large project without loading all of it; else null. */
static const Load *load_at_hand(Server *server, Document *document) {
    Analysis *analysis = document ? deem_analysis_of(&server->workspace, document->path) : NULL;
    if (!analysis || !analysis->catalog) return NULL;
    if (!analysis->is_stale) return &analysis->load;
    analysis->is_draft_due |= !document->is_changed;
    document->is_changed = true;
    return tell_of_draft(server, analysis) ? &analysis->draft : NULL;
}

/* False if the document is in no project that could be read. */
static bool find_file(Server *server, const char *uri, Request *request) {
    const Document *document = document_of(server, uri);
    const char *path = document ? document->path : deem_uri_to_path(request->arena, uri);
    if (!path) return false;
    request->analysis = deem_analysis_of(&server->workspace, path);
    if (!request->analysis) request->analysis = deem_analysis_of_sheet(&server->workspace, path);
    if (!request->analysis) return false;
    if (!request->load) request->load = &request->analysis->load;
    uint32_t file = deem_analysis_file(request->analysis, path);
    if (file != NO_INDEX) request->file = request_file(request, file);
    return request->file != NULL;
}

static const char *answer_with(Server *server, const Question *question, Request *request,
                               Point point) {
    if (question->needs >= NEEDS_DOCUMENT) {
        if (!find_file(server, deem_message_text(request->params, "textDocument.uri"), request))
            return NULL;
        Ruler *ruler = deem_analysis_ruler(request->workspace, request->analysis, request->load,
                                           request->file->index);
        request->offset = deem_ruler_offset(ruler, point);
    }
    return question->answer(request);
}

static void ask(Server *server, const char *id, const Question *question, const Message *params) {
    Request request = new_request(server, params);
    const char *uri = deem_message_text(params, "textDocument.uri");
    Point point = {0};
    if ((question->needs >= NEEDS_DOCUMENT && !uri) ||
        (question->needs == NEEDS_POSITION && !deem_point_read(params, "position", &point))) {
        refuse(server, id, ERROR_INVALID_PARAMS, "the document or the position is missing");
        return;
    }
    server->has_news = true;
    request.load = question->suits_draft ? load_at_hand(server, document_of(server, uri)) : NULL;
    const char *answer = request.load ? answer_with(server, question, &request, point) : NULL;
    if (!request.load || (request.needs_whole && is_of_draft(&request))) {
        catch_up(server);
        request = new_request(server, params);
        answer = answer_with(server, question, &request, point);
    }
    if (request.refusal) {
        refuse(server, id, ERROR_REFUSED, request.refusal);
    } else {
        reply(server, id, "result", answer);
    }
}

static void respond(Server *server, const char *id, const char *method, const Message *params) {
    bool is_first = !strcmp(method, "initialize");
    if (server->phase == PHASE_NEW && !is_first) {
        refuse(server, id, ERROR_NOT_INITIALIZED, "`initialize` must come first");
    } else if (server->phase == PHASE_NEW) {
        reply(server, id, "result", initialize(server, params));
    } else if (server->phase == PHASE_SHUT_DOWN || is_first) {
        refuse(server, id, ERROR_INVALID_REQUEST, "it is too late for this request");
    } else if (!strcmp(method, "shutdown")) {
        catch_up(server);
        server->phase = PHASE_SHUT_DOWN;
        reply(server, id, "result", NULL);
    } else {
        for (size_t i = 0; i < COUNT_OF(questions); i++) {
            if (strcmp(questions[i].method, method) != 0) continue;
            ask(server, id, &questions[i], params);
            return;
        }
        refuse(server, id, ERROR_NO_METHOD, "deem does not offer this");
    }
}

/* False for `exit`. */
static bool handle(Server *server, const Message *message) {
    const char *id = deem_message_id(&server->scratch, message);
    const char *method = deem_message_text(message, "method");
    const Message *params = deem_message_at(message, "params");
    if (!message) {
        refuse(server, NULL, ERROR_PARSE, "the message is not JSON, or is too large");
    } else if (!method) {
        refuse(server, id, ERROR_INVALID_REQUEST, "the message has no method");
    } else if (!strcmp(method, "exit")) {
        return false;
    } else if (id) {
        respond(server, id, method, params);
    } else if (server->phase == PHASE_SERVING) {
        take_note(server, method, params);
    }
    return true;
}

static bool handle_bytes(Server *server, FileBytes bytes) {
    server->message = deem_message_parse(bytes);
    bool goes_on = handle(server, server->message);
    deem_message_free(server->message);
    server->message = NULL;
    return goes_on;
}

/* False if a message is waiting. */
static bool use_pause(Server *server) {
    int patience = server->has_news ? PAUSE_MILLISECONDS : MILLISECONDS_BETWEEN_LOOKS;
    if (deem_channel_wait(&server->channel, server->has_edits ? 0 : patience)) return false;
    if (server->has_edits) {
        tell_of_edits(server);
    } else {
        catch_up_until_called(server);
    }
    return true;
}

static Ending serve(Server *server) {
    for (; !server->channel.is_broken; deem_arena_free(&server->scratch)) {
        if (server->phase == PHASE_SERVING && use_pause(server)) continue;
        FileBytes bytes;
        Receipt receipt = deem_channel_receive(&server->channel, &server->scratch, &bytes);
        if (receipt == RECEIPT_GARBLED) break;
        if (receipt == RECEIPT_END) return ENDING_ORDERLY;
        if (handle_bytes(server, bytes)) continue;
        return server->phase == PHASE_SHUT_DOWN ? ENDING_ORDERLY : ENDING_ABRUPT;
    }
    return ENDING_GARBLED;
}

static NEVER_INLINE Ending serve_within_memory(Server *server) {
    if (ARENA_FAILED(server->escape)) return ENDING_NO_MEMORY;
    return serve(server);
}

LanguageServer *deem_lsp_open(const deem_registry *registry,
                              void (*deliver)(void *user, const char *message), void *user) {
    Server *server = deem_allocate(&(Allocator){0}, sizeof *server);
    if (!server) return NULL;
    server->kept = server->scratch = (Arena){.escape = &server->escape};
    server->workspace = (Workspace){&server->scratch, registry, DEEM_LOAD_ALLOW_UNBOUND};
    server->channel.deliver = deliver;
    server->channel.user = user;
    return server;
}

void deem_lsp_close(LanguageServer *server) {
    if (!server) return;
    deem_message_free(server->message);
    deem_workspace_close(&server->workspace);
    deem_arena_free(&server->scratch);
    deem_arena_free(&server->kept);
    deem_free(&(Allocator){0}, server, sizeof *server);
}

static NEVER_INLINE void handle_text(Server *server, char *message) {
    handle_bytes(server, (FileBytes){message, strlen(message)});
}

bool deem_lsp_receive(LanguageServer *server, char *message) {
    if (ARENA_FAILED(server->escape)) return false;
    handle_text(server, message);
    deem_arena_free(&server->scratch);
    return true;
}

bool deem_lsp_publish(LanguageServer *server) {
    if (ARENA_FAILED(server->escape)) return false;
    if (server->phase == PHASE_SERVING) catch_up_until_called(server);
    deem_arena_free(&server->scratch);
    return true;
}

Ending deem_lsp_serve(const deem_registry *registry, bool is_the_game) {
    Server *server = deem_lsp_open(registry, NULL, NULL);
    if (!server) return ENDING_NO_MEMORY;
    if (is_the_game) server->workspace.load_flags = 0;
    deem_pipe_open();
    Ending ending = serve_within_memory(server);
    deem_lsp_close(server);
    return ending;
}
