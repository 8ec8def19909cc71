"""Frames a second while a battle of 120 units is played out, beside those of an idle page.

Starts its own server and browser. Run it as `scripts/bench animation`.
"""

import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))
from benchmarks.table import big_scenario
from tests.web.harness import Server
from tests.web.screen import screen

SECONDS = 20
# Each frame's length in milliseconds, and whether units were moving or fighting in it.
FRAMES = """(seconds) => new Promise((resolve) => {
  const frames = [];
  let first, last;
  requestAnimationFrame(function count(now) {
    const theatre = document.querySelector("fs-theatre");
    const doing = theatre.hidden ? "idle" : theatre.matches(".quiet") ? "moving" : "fighting";
    if (last) frames.push([doing, now - last]);
    [first, last] = [first ?? now, now];
    now - first < 1000 * seconds ? requestAnimationFrame(count) : resolve(frames);
  });
})"""


def measure(server: Server, scenario: str, width: int, height: int) -> None:
    game = server.new_game(scenario, bots={"all": "tactical"})
    master = server.seat(game, "gm")
    master.post("commands", {"command": {"do": "pause", "paused": True, "step": 0}})
    with screen(server.link(game, ""), width, height, animated=True) as page:
        page.wait_for_selector(".token")
        frames = page.evaluate(FRAMES, 1)
        master.command("pause", paused=False)
        frames += page.evaluate(FRAMES, SECONDS)
    rates = {}
    for doing in ("idle", "moving", "fighting"):
        lengths = sorted(length for what, length in frames if what == doing)
        rates[doing], slow = 1000 / statistics.mean(lengths), lengths[len(lengths) * 95 // 100]
        print(
            f"{width}x{height}, {doing}: {rates[doing]:.0f} a second, "
            f"{rates[doing] / rates['idle']:.2f} of idle; 95% of frames within {slow:.0f} ms"
        )


def main() -> None:
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            scenario = server.add_scenario("big", big_scenario())
            for size in ((1400, 800), (390, 844)):
                measure(server, scenario, *size)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
