#ifndef IMESIM_CURL_SHIM_H
#define IMESIM_CURL_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct IMEConnection IMEConnection;

/// Takes one header line, or a piece of the body. Returning false ends the transfer.
typedef bool (*IMEReplySink)(void *context, bool is_header, const uint8_t *bytes, size_t length);

typedef enum __attribute__((enum_extensibility(closed))) {
    IMETransferFinished,
    IMETransferTimedOut,
    IMETransferFailed,
} IMETransferEnd;

typedef struct {
    IMETransferEnd end;
    long status;
    /// From the request's first byte to the reply's last, so without looking up the host, connecting or TLS.
    double seconds;
    /// Why it failed. Valid until the connection is next used.
    const char *failure;
} IMETransfer;

/// Null if libcurl is not installed.
IMEConnection *ime_http_open(void);
void ime_http_close(IMEConnection *connection);

/// Blocks until the reply has ended. `headers` are lines that each end in a line feed. A null `body` makes it a GET.
IMETransfer ime_http_send(IMEConnection *connection, const char *url, const char *headers, const char *body,
                          long timeout_ms, IMEReplySink sink, void *context);

#endif
