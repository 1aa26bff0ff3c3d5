"""Runs `greenfly sweep` or `life run` on a Dask cluster.

The program on this machine reads the flags and writes the files. It cuts the job into
pieces, and this driver carries them, unread, to the same program on the workers.
src/machine/cluster.rs describes the frames.
"""

from __future__ import annotations

import argparse
import contextlib
import importlib.util
import logging
import os
import platform
import queue
import re
import shutil
import signal
import struct
import subprocess
import sys
import sysconfig
import threading
import warnings
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from distributed import Client, Future

COMMANDS = {"sweep": ["greenfly", "sweep"], "life": ["life", "run"]}
ROLE = "GREENFLY_CLUSTER_ROLE"
CHUNKS = "GREENFLY_CLUSTER_CHUNKS"
MARK = b"\x1e"
HEAD = "<QQ"
FAILURE = 2**64 - 1
KEYBOARD_SIGNALS = [signal.SIGINT] if sys.platform == "win32" else [signal.SIGINT, signal.SIGQUIT]
# For a program that is killed. Dask itself gives a lost worker's pieces to another.
RETRIES = 2
# A function travels as bytecode, which crashes another version of Python. So a task is this text,
# which unpacks the function only on the right version, and otherwise answers with the version.
TASK = """(
    __import__("pickle").loads(function)(*arguments)
    if (theirs := __import__("platform").python_version()).split(".")[:2] == ours.split(".")[:2]
    else theirs
)"""
EXAMPLES = """examples:
  %(prog)s sweep --runs 100000 --vary size=20x20,40x40 --output gardens
  %(prog)s --scheduler tcp://head:8786 life in.txt out.txt 5000 --chunks 4096x4096"""


def frame(number: int, body: bytes) -> bytes:
    return MARK + struct.pack(HEAD, number, len(body)) + body


def version_of(program: str) -> str:
    path = shutil.which(program)
    if path is None:
        return f"no {program} on its PATH"
    asked = subprocess.run([path, "--version"], capture_output=True, check=False)
    return asked.stdout.decode(errors="replace").strip()


def refusal(worker: str, theirs: str, ours: str) -> RuntimeError:
    return RuntimeError(
        f"{worker} has {theirs!r}, and this machine has {ours!r}; "
        "put the same version on every worker's PATH"
    )


def check_python(machine: str, theirs: str) -> None:
    ours, other = (".".join(text.split(".")[:2]) for text in (platform.python_version(), theirs))
    if other != ours:
        raise RuntimeError(
            f"{machine} has Python {other}, and this driver has Python {ours}; "
            "run the driver, the scheduler and the workers with the same version"
        )


def work(program: str, version: str, shared: bytes, piece: bytes) -> bytes:
    """Runs on a worker, which may have joined since the job began."""
    if (theirs := version_of(program)) != version:
        raise refusal("a worker", theirs, version)
    pipe = subprocess.PIPE
    environment = {**os.environ, ROLE: "worker"}
    with subprocess.Popen(
        [program], stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
    ) as child:
        assert child.stdin and child.stdout and child.stderr
        # Its input stays open: the program gives up when that closes.
        child.stdin.write(frame(0, shared) + frame(1, piece))
        child.stdin.flush()
        answer, message = child.stdout.read(), child.stderr.read().decode(errors="replace")
        if child.wait() != 0:
            cause = message.strip().removeprefix("error: ") or f"status {child.returncode}"
            raise RuntimeError(f"{program} failed on a worker: {cause}")
    return answer


@contextlib.contextmanager
def connect(scheduler: str) -> Iterator[Client]:
    # Imported only now, so that --help and wrong flags answer at once.
    import dask.system
    import distributed.versions

    # What matters reaches the user as the program's error.
    logging.disable(logging.CRITICAL)
    warnings.filterwarnings("ignore", category=distributed.versions.VersionMismatchWarning)
    with contextlib.ExitStack() as stack:
        if scheduler in ("threads", "processes"):
            cores = dask.system.CPU_COUNT
            apart = scheduler == "processes"
            # Workers inherit this, and so leave Ctrl-C and Ctrl-\ to the program.
            handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in KEYBOARD_SIGNALS}
            cluster = distributed.LocalCluster(
                n_workers=cores if apart else 1,
                threads_per_worker=1 if apart else cores,
                processes=apart,
                protocol="tcp://",
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
                silence_logs=logging.CRITICAL,
            )
            for stop, handler in handlers.items():
                signal.signal(stop, handler)
            yield stack.enter_context(distributed.Client(stack.enter_context(cluster)))
        else:
            yield stack.enter_context(distributed.Client(scheduler, timeout=10))


class Leader:
    """The program that runs on this machine."""

    def __init__(self, command: list[str], chunks: str) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, ROLE: "leader", CHUNKS: chunks},
        )
        assert self.process.stdin and self.process.stdout
        self.input: IO[bytes] = self.process.stdin
        self.output: IO[bytes] = self.process.stdout
        self.lock = threading.Lock()

    def frames(self) -> Iterator[tuple[int, bytes]]:
        """Passes on whatever else it prints."""
        while first := self.output.read(1):
            if first == MARK:
                number, length = struct.unpack(HEAD, self.output.read(struct.calcsize(HEAD)))
                yield number, self.output.read(length)
            else:
                line = first if first == b"\n" else first + self.output.readline()
                with contextlib.suppress(BrokenPipeError):
                    os.write(sys.stdout.fileno(), line)

    def answer(self, number: int, body: bytes) -> None:
        with self.lock, contextlib.suppress(OSError, ValueError):
            self.input.write(frame(number, body))
            self.input.flush()

    def give_up(self, cause: BaseException) -> None:
        """The program reports the first cause, and keeps what is done."""
        is_lost = type(cause).__name__.endswith(("CancelledError", "CommClosedError"))
        text = "the scheduler has gone" if is_lost else str(cause) or type(cause).__name__
        self.answer(FAILURE, text.encode(errors="replace"))

    def ends_within(self, seconds: float) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode is not None


def wait_for_a_worker(client: Client, leader: Leader) -> None:
    if not client.nthreads():
        # The progress bar may be on this line.
        start = "\r\x1b[K" if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else ""
        print(f"{start}Waiting for a worker to join; Ctrl-C gives up.", file=sys.stderr)
    while not client.nthreads() and not leader.ends_within(0.2):
        pass


def watch_workers(client: Client, leader: Leader) -> None:
    # A lost scheduler is reported through the pieces.
    with contextlib.suppress(Exception):
        while not leader.ends_within(3):
            wait_for_a_worker(client, leader)


def check_versions(client: Client, program: str, version: str) -> None:
    # Python comes first, because Dask can tell its version without running any of our code.
    found = client.get_versions()
    assert isinstance(found, dict)
    check_python("the scheduler", found["scheduler"]["host"]["python"])
    for worker, versions in found["workers"].items():
        check_python(f"the worker {worker}", versions["host"]["python"])
    for worker, theirs in client.run(version_of, program, on_error="ignore").items():
        if theirs != version:
            raise refusal(f"the worker {worker}", theirs, version)


def carry(leader: Leader, program: str, scheduler: str) -> None:
    frames = leader.frames()
    # Wrong flags end the program before this, so they start no cluster.
    if (first := next(frames, None)) is None:
        return
    import cloudpickle

    # The wheel installs this file as a module, which the workers need not have.
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    version = version_of(program)
    names = {"function": cloudpickle.dumps(work), "ours": platform.python_version()}
    with connect(scheduler) as client:
        wait_for_a_worker(client, leader)
        check_versions(client, program, version)
        leader.answer(0, str(sum(client.nthreads().values())).encode())
        threading.Thread(target=watch_workers, args=(client, leader), daemon=True).start()
        # Unlike scattered data, a task's result is made again when its worker is lost.
        shared = client.submit(bytes, first[1])
        waiting: dict[Future[bytes | str], int] = {}
        done: queue.SimpleQueue[Future[bytes | str]] = queue.SimpleQueue()

        def deliver() -> None:
            while future := done.get():
                try:
                    if isinstance(answer := future.result(), str):
                        check_python("a worker", answer)
                    else:
                        leader.answer(waiting.pop(future), answer)
                except BaseException as error:  # noqa: BLE001 - nothing else would see it
                    leader.give_up(error)

        # Not in Dask's callback thread: once the client closes, a fetch there blocks the exit.
        threading.Thread(target=deliver, daemon=True).start()
        for number, piece in frames:
            task_names = {**names, "arguments": [program, version, shared, piece]}
            # Earlier pieces first: the program takes the answers in order.
            future = client.submit(
                eval, TASK, task_names, pure=False, retries=RETRIES, priority=-number
            )
            waiting[future] = number
            future.add_done_callback(done.put)


def scheduler_name(text: str) -> str:
    if re.fullmatch(r"threads|processes|(tcp|tls)://\S+:\d+", text) is None:
        raise argparse.ArgumentTypeError("must be threads, processes or tcp://HOST:PORT")
    return text


def parse(words: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Also returns the words that are the program's own."""
    parser = argparse.ArgumentParser(
        usage="%(prog)s [--scheduler SCHEDULER] {sweep,life} ...",
        description="Runs `greenfly sweep` or `life run`, on Dask. Their own flags "
        "follow the job's name; there, --threads limits the pieces that are out at once.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        # After the job's name, --help goes to the program as well.
        add_help=not set(words) & set(COMMANDS),
    )
    parser.add_argument(
        "--scheduler",
        type=scheduler_name,
        default="processes",
        help="tcp://HOST:PORT; or threads or processes (the default), for a cluster on loopback",
    )
    parser.add_argument("--chunks", metavar="WxH", help="for life [default: 4096x4096]")
    parser.add_argument("job", choices=COMMANDS)
    options, rest = parser.parse_known_args(words)
    if options.chunks is not None and options.job != "life":
        parser.error("--chunks goes only with life")
    if {"-h", "--help"} & set(rest):
        print(parser.format_help(), flush=True)
    return options, rest


def main() -> int:
    options, rest = parse(sys.argv[1:])
    program = COMMANDS[options.job][0]
    if shutil.which(program) is None:
        # The wheel's programs are here, even if its environment has not been activated.
        os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    if shutil.which(program) is None:
        sys.exit(f"error: {program} is not on the PATH; cargo install puts it there")
    if importlib.util.find_spec("distributed") is None:
        sys.exit("error: Dask is missing; run: pip install 'dask[distributed]'")
    chunks = "4096x4096" if options.chunks is None else options.chunks
    leader = Leader([*COMMANDS[options.job], *rest], chunks)
    # The program finishes its files and exits, and the driver follows.
    for stop in (*KEYBOARD_SIGNALS, signal.SIGTERM):
        signal.signal(stop, lambda number, _: leader.process.send_signal(number))
    try:
        carry(leader, program, options.scheduler)
    except Exception as error:  # noqa: BLE001 - Dask raises many kinds
        leader.give_up(error)
        for _ in leader.frames():
            pass
    status = leader.process.wait()
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main())
