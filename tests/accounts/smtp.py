"""A little mail server on the loopback address."""

import re
import threading
from email import message_from_bytes, policy
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

from tests.servers import wait_until


class Conversation(StreamRequestHandler):
    def handle(self):
        self.server.callers += 1
        self.server.awake.wait()
        if self.server.down:
            return
        self.say(220)
        for line in self.rfile:
            if line.upper().startswith(b"QUIT"):
                self.say(221)
                return
            if line.upper().startswith(b"DATA"):
                self.say(354)
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(message_from_bytes(text, policy=policy.default))
                if self.server.cuts_off:
                    return
            self.say(550 if b"unknown@" in line else 250)

    def say(self, code):
        self.wfile.write(b"%d .\r\n" % code)


class MailServer(ThreadingTCPServer):
    daemon_threads = True
    down = False
    cuts_off = False  # Takes a mail, but hangs up before it says so.

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        self.port = self.server_address[1]
        self.inbox, self.callers, self.awake = [], 0, threading.Event()
        self.awake.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.awake.set()
        self.shutdown()
        self.server_close()

    def take(self):
        wait_until(lambda: self.inbox, "a mail")
        return self.inbox.pop(0)

    def drained(self):
        """The inbox, once nothing of this process is under way."""
        wait_until(lambda: all(thread.name != "yacht-mail" for thread in threading.enumerate()))
        return self.inbox


def links(mail):
    return re.findall(r"http\S+", mail.get_content())


def path_in(mail, number=0):
    return urlsplit(links(mail)[number]).path
