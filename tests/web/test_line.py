"""A phone whose line goes dead says so, and comes back."""

import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress

import pytest
from playwright.sync_api import expect

from tests.web.clicking import press_and_wait


class Relay:
    """Passes connections on to a port of loopback, and can swallow them with no word to either end."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.ends, self.dead = [], set()
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def drop_sockets(self):
        self.dead |= {end for end, first in self.ends if b"/socket" in first}

    def close(self):
        for end in [self.listener, *(end for end, _ in self.ends)]:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                far, first = socket.create_connection(("127.0.0.1", port)), bytearray()
                for source, sink in ((near, far), (far, near)):
                    self.ends.append((source, first))
                    threading.Thread(
                        target=self._pump, args=[source, sink, first], daemon=True
                    ).start()

    def _pump(self, source, sink, first):
        with suppress(OSError):
            while data := source.recv(65536):
                if not first:
                    first += data
                if source not in self.dead:
                    sink.sendall(data)
            if source not in self.dead:
                sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def relay(server):
    with closing(Relay(server.port)) as made:
        yield made


def phone_cut_off(server, screens, relay):
    """Red's phone, which has silently missed a turn."""
    game = server.new_game(bots={"blue": None})
    link = server.link(game, "red").replace(f":{server.port}/", f":{relay.port}/")
    phone = screens.open(link, phone=True)
    expect(phone.locator(".dial")).to_be_visible()
    relay.drop_sockets()
    server.seat(game, "red").command("skip").raise_for_status()
    assert "Turn 1" in phone.locator(".turn").inner_text()
    return phone


def test_a_silently_dropped_socket_is_noticed_and_dialled_again(server, screens, relay):
    phone = phone_cut_off(server, screens, relay)
    phone.locator(".offline").evaluate(
        "(sign) => new MutationObserver(() => (window.warned ||= !sign.hidden))"
        ".observe(sign, { attributes: true })"
    )
    expect(phone.locator(".turn")).to_contain_text("Turn 2", timeout=15_000)
    assert phone.evaluate("window.warned")
    expect(phone.locator(".offline")).to_be_hidden()
    press_and_wait(phone, ".confirm")


def test_a_page_that_wakes_dials_at_once(server, screens, relay):
    phone = phone_cut_off(server, screens, relay)
    with phone.expect_websocket(timeout=2000):
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".turn")).to_contain_text("Turn 2")


def test_a_quiet_line_is_kept(server, screens):
    phone = screens.open(server.link(server.new_game(), "red"), phone=True)
    expect(phone.locator(".dial")).to_be_visible()
    dialled = []
    phone.on("websocket", lambda socket: dialled.append(socket.url))
    phone.wait_for_timeout(9000)
    assert dialled == []


@pytest.mark.skipif(sys.platform != "linux", reason="Needs network namespaces.")
def test_a_phone_joins_from_another_address_and_comes_back_from_a_third(chromium, tmp_path):
    apart = ["unshare", "--map-root-user", "--net"]
    try:
        subprocess.run(
            [*apart, "ip", "link", "add", "type", "veth"], check=True, capture_output=True
        )
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This user may not make a network of its own.")
    visit = [sys.executable, "-m", "tests.web.roaming", str(tmp_path)]
    ran = subprocess.run([*apart, *visit], capture_output=True, text=True, timeout=300, check=False)
    assert ran.returncode == 0, ran.stderr
