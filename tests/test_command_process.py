"""The command as a process: pipes, signals, locales and terminals."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from command import output_of, run, start

import wordclass
from wordclass.cli import COMMANDS

posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals or terminals")

PATIENCE = 30  # seconds; only a fault waits that long
PARAGRAPHS = b"The quick brown fox jumps over the lazy dog.\n\n" * 30_000


def next_line(process):
    watchdog = threading.Timer(PATIENCE, process.kill)
    watchdog.start()
    line = process.stdout.readline().decode()
    watchdog.cancel()
    return line


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def big_file(tmp_path):
    (tmp_path / "big.txt").write_bytes(PARAGRAPHS)
    return tmp_path / "big.txt"


def test_version():
    assert output_of("--version") == f"wordclass {wordclass.__version__}\n"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_examples(command):
    assert f"examples:\n  wordclass {command}" in output_of(*command.split(), "--help")


def test_an_unknown_command_is_bad_usage():
    assert run("tagg").status == 2


@pytest.mark.parametrize(
    ("options", "question"),
    [
        ("--from text", "Birds sing\n\n"),
        ("--from text", "Birds sing\r\n\r\n"),
        ("--from lines", "Birds sing\n"),
        ("--from conllu", "1\tBirds" + "\t_" * 8 + "\n\n"),
        ("--from jsonl --column a", '{"a": "Birds sing"}\n'),
    ],
)
def test_another_program_can_keep_one_process_open(options, question):
    with start("tag", "--threads", 2, *options.split(), bufsize=0) as process:
        for _ in range(4):
            process.stdin.write(question.encode())
            assert "Birds" in next_line(process)
        assert process.communicate(timeout=PATIENCE) == (b"", b"")
    assert process.returncode == 0


@pytest.mark.parametrize("threads", [1, 2])
def test_a_bad_sentence_is_reported_while_the_input_is_still_open(threads):
    with start("tag", "--threads", threads, "--from", "conllu", bufsize=0) as process:
        for _ in range(3):
            process.stdin.write(b"1\tBirds" + b"\t_" * 8 + b"\n\n")
            assert "Birds" in next_line(process)
        process.stdin.write(b"1\tbroken\n\n")

        assert process.wait(PATIENCE) == 1
        assert b"line 7" in process.stderr.read()


def test_an_output_that_the_shell_made_in_the_input_folder_is_skipped(tmp_path):
    (tmp_path / "a.txt").write_text("Hi")
    with (tmp_path / "all.txt").open("wb") as redirected:
        process = start("tag", "-i", tmp_path, stdout=redirected)
        process.communicate(timeout=PATIENCE)

    assert (process.returncode, (tmp_path / "all.txt").read_text()) == (0, "Hi/UH\n")


def test_a_reader_that_leaves_ends_the_command_quietly(big_file):
    with start("tag", "-i", big_file, "--threads", 2) as process:
        process.stdout.read(600_000)
        process.stdout.close()

        assert process.wait(PATIENCE) == 0
        assert process.stderr.read() == b""


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_leaves_the_old_output(name, tmp_path):
    number, output = getattr(signal, name), tmp_path / "out.txt"
    output.write_text("old")
    with start("tag", "-o", output, "--threads", 2) as process:
        process.stdin.write(PARAGRAPHS)
        process.stdin.flush()
        wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
        process.send_signal(number)

        assert process.wait(PATIENCE) == (-number if name == "SIGKILL" else 128 + number)
        assert process.stderr.read() == b""
    assert output.read_text() == "old"
    assert name == "SIGKILL" or list(tmp_path.iterdir()) == [output]


@posix
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_works_while_nobody_reads_the_output(threads, big_file):
    with start("tag", "-i", big_file, "--threads", threads) as process:
        process.stdout.read(600_000)
        process.send_signal(signal.SIGINT)

        assert process.wait(PATIENCE) == 130
        assert process.stderr.read() == b""


@posix
def test_a_full_disk_leaves_the_old_output(big_file, tmp_path):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700_000, 700_000))

    output = tmp_path / "out.txt"
    output.write_text("old")
    process = start("tag", "-i", big_file, "-o", output, preexec_fn=limit_file_size)

    message = process.communicate(timeout=PATIENCE)[1].decode()

    assert (process.returncode, message.count("\n")) == (1, 1)
    assert f"cannot write {output}" in message
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [big_file, output]


def test_output_that_is_appended_to_the_input_is_refused(big_file):
    with big_file.open("ab") as appended:
        process = start("tag", "-i", big_file, stdout=appended)
        process.communicate(timeout=PATIENCE)

    assert process.returncode == 2
    assert big_file.read_bytes() == PARAGRAPHS


def test_output_is_utf_8_under_any_locale_and_tagging_stays_light():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    process = start("tag", env={**locale, "PYTHONPROFILEIMPORTTIME": "1"})

    out, imports = process.communicate("Café\n\n北京".encode(), PATIENCE)

    assert [line.split("/")[0] for line in out.decode().splitlines()] == ["Café", "北京"]
    modules = {line.split("|")[-1].strip() for line in imports.decode().splitlines()}
    assert "wordclass.tagger" in modules
    assert not modules & {"numpy", "rich", "pyarrow", "jinja2"}


@posix
@pytest.mark.parametrize("on_terminal", [True, False])
def test_progress_shows_rate_and_time_left_on_a_terminal_only(on_terminal):
    script = (
        "import time; from wordclass.cli import progress; progress.SECONDS_BEFORE_SHOWING = 0\n"
        "with progress.ProgressBar(in_bytes=True) as bar:\n"
        "    for done in range(4): bar('[b]tagging', done * 10**6, 10**7); time.sleep(0.01)"
    )
    reader, writer = os.openpty() if on_terminal else os.pipe()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    subprocess.run([sys.executable, "-c", script], stderr=writer, env=environment, check=True)
    os.write(writer, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(reader, 1 << 16)
    os.close(reader)
    os.close(writer)

    if on_terminal:
        assert all(part in shown for part in [b"[b]tagging", b"3.0/10.0 MB", b"B/s", b"0:00:"])
    else:
        assert shown == b"end"
