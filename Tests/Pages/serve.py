"""Serves this folder on loopback while a command runs, with a search by WebSocket and one by EventSource.

serve.py COMMAND...    `{}` in the command, and $SITE, stand for the address.
"""

import base64
import functools
import hashlib
import http.server
import json
import os
import subprocess
import sys
import threading
import urllib.parse
from pathlib import Path

NAMES = ["あおい", "あかさか", "あさひ", "かさい", "かさま"]


def find(text):
    return json.dumps([name for name in NAMES if text and text in name], ensure_ascii=False).encode()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        url = urllib.parse.urlparse(self.path)
        if url.path == "/socket":
            self.talk()
        elif url.path == "/stream":
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
            self.wfile.write(b"event: rows\ndata: " + find(urllib.parse.unquote(url.query)) + b"\n\n")
        else:
            super().do_GET()

    def talk(self):
        """RFC 6455, for text frames of under 64 KB. Every answer here is under 126 bytes."""
        key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        digest = base64.b64encode(hashlib.sha1(key.encode()).digest())
        self.wfile.write(b"HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\n")
        self.wfile.write(b"Sec-WebSocket-Accept: " + digest + b"\r\n\r\n")
        while self.rfile.read(1) == b"\x81":
            length = self.rfile.read(1)[0] & 127
            if length == 126:
                length = int.from_bytes(self.rfile.read(2), "big")
            mask = self.rfile.read(4) * (length // 4 + 1)
            message = json.loads(bytes(a ^ b for a, b in zip(self.rfile.read(length), mask, strict=False)))
            if "q" in message:
                rows = find(message["q"])
                self.wfile.write(bytes([0x81, len(rows)]) + rows)

    def log_message(self, *_):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=Path(__file__).parent))
server.handle_error = lambda *_: None
threading.Thread(target=server.serve_forever, daemon=True).start()
address = f"http://127.0.0.1:{server.server_port}"
command = [word.replace("{}", address) for word in sys.argv[1:]]
sys.exit(subprocess.call(command, env={**os.environ, "SITE": address}, timeout=900))
