"""One bot, in each place where it can sit."""

import json
import multiprocessing
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from common import EXAMPLES

import gridlock

HUNTER = EXAMPLES / "hunter.py"
# It uses its seed, prints, and steps the match that it is given.
CHATTY = """
import gridlock

def bot(match, player):
    print("thinking")
    orders = match.decide(player, "greedy" if match.turns_played % 3 else "random")
    match.step({player: orders})
    return orders

if __name__ == "__main__":
    gridlock.main(bot)
"""


@pytest.fixture
def chatty(folder):
    (folder / "chatty.py").write_text(CHATTY)
    scope = {"__name__": "chatty"}
    exec(CHATTY, scope)  # noqa: S102
    return scope["bot"]


def command(script):
    return shlex.join([sys.executable, str(script)])


@contextmanager
def listening(program, *args):
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([program, *args, "--listen=127.0.0.1:0"], **output) as host:
        try:
            address = next(line for line in host.stdout if "listening on" in line).split()[-1]
            # A host that cannot print would stop.
            threading.Thread(target=host.stdout.read).start()
            yield address
        finally:
            host.kill()


def turns(record):
    return [line["hash"] for line in map(json.loads, record.read_text().splitlines()) if "hash" in line]


@pytest.mark.parametrize("name", ["arcana", "siege", "caravan", "reactor-walls", "zombie-arsenal"])
def test_a_bot_plays_as_a_program_just_as_it_does_here(run, folder, chatty, name):
    player, *others = gridlock.load(name).players
    seats = [f"--seat={player}=mine", *(f"--seat={other}=greedy" for other in others)]
    run("run", name, f"--program=mine={command('chatty.py')}", *seats, "--seed=4", "--record=theirs.jsonl")
    gridlock.play(name, {player: chatty} | dict.fromkeys(others, "greedy"), seed=4).save("ours.jsonl")
    assert (folder / "ours.jsonl").read_text() == (folder / "theirs.jsonl").read_text()


@pytest.mark.parametrize("name", ["skirmish", "reactor"])
def test_a_bot_plays_online_just_as_it_does_here(program, folder, chatty, name):
    player, other = gridlock.load(name).players
    with listening(program, "serve", name, f"--seat={other}=greedy", "--seed=4") as address:
        gridlock.join(chatty, address, player).save("online.jsonl")
    gridlock.play(name, {player: chatty, other: "greedy"}, seed=4).save("here.jsonl")
    assert turns(folder / "online.jsonl") == turns(folder / "here.jsonl")


def test_the_example_beats_random_in_an_arena(run):
    options = ["--bot=mine", "--bot=random", "--games=4", "--seed=1", "--json"]
    report = json.loads(run("arena", "skirmish", "hill", f"--program=mine={command(HUNTER)}", *options))
    assert not report["forfeits"]
    assert report["bots"][0]["bot"] == "mine" and report["bots"][0]["wins"] >= 7


def test_the_example_takes_a_seat_by_a_rooms_link(program, run):
    with listening(program, "server") as address:
        link = run("room", "skirmish", "--server", address, "--seat=Blue=random").strip()
        taken = subprocess.run([sys.executable, HUNTER, link, "Blue"], capture_output=True, text=True, check=False)
        assert taken.returncode == 1 and taken.stderr.startswith("error: the host refuses")
        assert (
            subprocess.check_output([sys.executable, HUNTER, link, "Red"], text=True, timeout=120) == "Winners: Red\n"
        )


def test_a_bots_own_fault_reaches_the_caller_and_the_seat_can_be_taken_again(program, chatty):
    with listening(program, "serve", "reactor", "--seat=Red=random") as address:
        with pytest.raises(ZeroDivisionError):
            gridlock.join(lambda match, player: 1 / 0, address, "Yellow")
        with pytest.raises(gridlock.OrderError, match="off the"):
            gridlock.join(lambda match, player: (99, 0), address, "Yellow")
        assert gridlock.join(chatty, address, "Yellow").outcome


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_fork_of_a_process_that_has_joined_is_told_to_spawn(program, chatty):
    def join_again():
        with pytest.raises(RuntimeError, match="spawn"):
            gridlock.join(chatty, address, "Yellow")

    with listening(program, "serve", "reactor", "--seat=Red=random") as address:
        gridlock.join(chatty, address, "Yellow")
        child = multiprocessing.get_context("fork").Process(target=join_again, daemon=True)
        child.start()
        child.join(30)
    assert child.exitcode == 0


def test_ctrl_c_ends_the_wait_for_an_opponent(program, chatty):
    with listening(program, "serve", "skirmish") as address:
        script = [sys.executable, "chatty.py", address, "Red"]
        restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(script, stderr=subprocess.PIPE, text=True, preexec_fn=restore) as bot:  # noqa: PLW1509
            assert bot.stderr.readline() == "thinking\n"
            bot.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in bot.communicate(timeout=30)[1]


def test_a_bot_starts_without_the_libraries_of_the_environments():
    code = "import gridlock, sys; print(*{'numpy', 'gymnasium', 'pettingzoo', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "\n"
