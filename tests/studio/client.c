#define _POSIX_C_SOURCE 200809L

#include "studio/client.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_AT_A_TIME = 1 << 16 };

static const Allocator heap;

bool client_open(Client *client, const char *address) {
    *client =
        (Client){socket(AF_INET, SOCK_STREAM, 0),
                 (unsigned)strtoul(strrchr(address, ':') + 1, NULL, 10), strchr(address, '=') + 1};
    struct sockaddr_in peer = {.sin_family = AF_INET, .sin_port = htons((uint16_t)client->port)};
    peer.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return client->socket >= 0 &&
           connect(client->socket, (struct sockaddr *)&peer, sizeof peer) == 0 &&
           fcntl(client->socket, F_SETFL, O_NONBLOCK) == 0;
}

void client_close(Client *client) {
    close(client->socket);
    ARRAY_FREE(&heap, client->received);
}

size_t client_send(Client *client, const char *bytes, size_t length) {
    ssize_t sent = send(client->socket, bytes, length, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN) return length;
    return (size_t)MAX(sent, 0);
}

bool client_ask(Client *client, const char *path) {
    char text[512];
    size_t length = (size_t)snprintf(
        text, sizeof text, "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nCookie: deem_%u=%s\r\n\r\n",
        path, client->port, client->port, client->token);
    return length < sizeof text && client_send(client, text, length) == length;
}

static void take_in(Client *client) {
    if (client->taken) client->received.count = client->taken = 0;
    while (ARRAY_RESERVE(&heap, client->received, client->received.count + READ_AT_A_TIME + 1)) {
        ssize_t got = recv(client->socket, client->received.items + client->received.count,
                           READ_AT_A_TIME, 0);
        client->received.count += (uint32_t)MAX(got, 0);
        client->received.items[client->received.count] = '\0';
        client->is_closed |= got == 0 || (got < 0 && errno != EAGAIN);
        if (got <= 0) return;
    }
    abort();
}

bool client_receive(Client *client, Reply *reply) {
    static const char length_header[] = "Content-Length: ";
    take_in(client);
    char *head = client->received.items;
    char *gap = strstr(head, "\r\n\r\n");
    const char *length = strstr(head, length_header);
    if (!gap || !length) return false;
    *reply = (Reply){(int)strtol(head + strlen("HTTP/1.1"), NULL, 10), head, gap + 4,
                     strtoul(length + strlen(length_header), NULL, 10)};
    size_t whole = (size_t)(reply->body - head) + reply->length;
    if (client->received.count < whole) return false;
    *gap = '\0';
    client->taken = whole;
    return true;
}
