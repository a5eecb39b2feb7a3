// Foundation needs libcurl already, but not its headers. Loading it here keeps them out of the build, and keeps the
// library out of every run that asks no service. The numbers are those of libcurl's stable ABI.
#include "CurlShim.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_NO_SIGNAL = 99,
    OPTION_TIMEOUT_MS = 155,
    OPTION_BODY_CONTEXT = 10001,
    OPTION_URL = 10002,
    OPTION_ERROR_BUFFER = 10010,
    OPTION_POST_FIELDS = 10015,
    OPTION_USER_AGENT = 10018,
    OPTION_HEADERS = 10023,
    OPTION_HEADER_CONTEXT = 10029,
    OPTION_COOKIE_FILE = 10031,
    OPTION_ACCEPT_ENCODING = 10102,
    OPTION_BODY_FUNCTION = 20011,
    OPTION_HEADER_FUNCTION = 20079,
    INFO_STATUS = 0x200002,
    INFO_TOTAL_TIME = 0x300003,
    INFO_PRETRANSFER_TIME = 0x300006,
    GLOBAL_DEFAULT = 3,
    CODE_TIMED_OUT = 28,
    ERROR_SIZE = 256,
};

static struct {
    bool is_loaded;
    int (*global_init)(long);
    void *(*easy_init)(void);
    void (*easy_cleanup)(void *);
    int (*easy_setopt)(void *, int, ...);
    int (*easy_getinfo)(void *, int, ...);
    int (*easy_perform)(void *);
    void (*easy_reset)(void *);
    const char *(*easy_strerror)(int);
    void *(*slist_append)(void *, const char *);
    void (*slist_free_all)(void *);
} curl;

struct IMEConnection {
    void *handle;
    IMEReplySink sink;
    void *context;
    char error[ERROR_SIZE];
};

static void load(void) {
    const char *names[] = {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"};
    void *library = NULL;
    for (size_t i = 0; !library && i < sizeof names / sizeof *names; i++) library = dlopen(names[i], RTLD_NOW);
#define FIND(name) (*(void **)&curl.name = dlsym(library, "curl_" #name))
    curl.is_loaded = library && FIND(global_init) && FIND(easy_init) && FIND(easy_cleanup) && FIND(easy_setopt) &&
                     FIND(easy_getinfo) && FIND(easy_perform) && FIND(easy_reset) && FIND(easy_strerror) &&
                     FIND(slist_append) && FIND(slist_free_all) && curl.global_init(GLOBAL_DEFAULT) == 0;
}

IMEConnection *ime_http_open(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    IMEConnection *connection = curl.is_loaded ? calloc(1, sizeof *connection) : NULL;
    if (connection && (connection->handle = curl.easy_init())) return connection;
    free(connection);
    return NULL;
}

void ime_http_close(IMEConnection *connection) {
    curl.easy_cleanup(connection->handle);
    free(connection);
}

static size_t take_header(const uint8_t *bytes, size_t size, size_t count, IMEConnection *connection) {
    return connection->sink(connection->context, true, bytes, size * count) ? size * count : 0;
}

static size_t take_body(const uint8_t *bytes, size_t size, size_t count, IMEConnection *connection) {
    return connection->sink(connection->context, false, bytes, size * count) ? size * count : 0;
}

static void *header_list(const char *lines) {
    // Without this, libcurl waits up to a second for the server's permission before it sends a large body.
    void *list = curl.slist_append(NULL, "Expect:");
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        char *line = strndup(lines, (size_t)(end - lines));
        if (line) list = curl.slist_append(list, line);
        free(line);
    }
    return list;
}

IMETransfer ime_http_send(IMEConnection *connection, const char *url, const char *headers, const char *body,
                          long timeout_ms, IMEReplySink sink, void *context) {
    void *handle = connection->handle;
    void *list = header_list(headers);
    connection->sink = sink;
    connection->context = context;
    connection->error[0] = 0;
    // This keeps the open connection and the cookies.
    curl.easy_reset(handle);
    curl.easy_setopt(handle, OPTION_URL, url);
    curl.easy_setopt(handle, OPTION_HEADERS, list);
    if (body) curl.easy_setopt(handle, OPTION_POST_FIELDS, body);
    curl.easy_setopt(handle, OPTION_USER_AGENT, "imesim");
    curl.easy_setopt(handle, OPTION_ACCEPT_ENCODING, "");
    curl.easy_setopt(handle, OPTION_COOKIE_FILE, "");
    curl.easy_setopt(handle, OPTION_NO_SIGNAL, 1L);
    curl.easy_setopt(handle, OPTION_TIMEOUT_MS, timeout_ms);
    curl.easy_setopt(handle, OPTION_ERROR_BUFFER, connection->error);
    curl.easy_setopt(handle, OPTION_HEADER_FUNCTION, take_header);
    curl.easy_setopt(handle, OPTION_HEADER_CONTEXT, connection);
    curl.easy_setopt(handle, OPTION_BODY_FUNCTION, take_body);
    curl.easy_setopt(handle, OPTION_BODY_CONTEXT, connection);

    int code = curl.easy_perform(handle);
    IMETransfer transfer = {
        .end = code == 0 ? IMETransferFinished : code == CODE_TIMED_OUT ? IMETransferTimedOut : IMETransferFailed,
        .failure = connection->error[0] ? connection->error : curl.easy_strerror(code),
    };
    double total = 0, set_up = 0;
    curl.easy_getinfo(handle, INFO_STATUS, &transfer.status);
    curl.easy_getinfo(handle, INFO_TOTAL_TIME, &total);
    curl.easy_getinfo(handle, INFO_PRETRANSFER_TIME, &set_up);
    transfer.seconds = total > set_up ? total - set_up : 0;
    curl.slist_free_all(list);
    return transfer;
}
