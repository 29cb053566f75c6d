"""nimsweep-analyze as a process among others."""

import subprocess
import sys
from pathlib import Path

import nimsweep

COMMAND = Path(sys.executable).with_name("nimsweep-analyze")


def test_the_package_and_the_program_share_a_version(printed):
    assert nimsweep.__version__ in printed("--version").split()


def test_an_export_can_be_piped_in(printed, figure):
    command = [COMMAND, "stabilization", "/dev/stdin", "--format", "csv"]
    done = subprocess.run(
        command, input=printed("export", figure("1a")), capture_output=True, text=True, check=True
    )
    assert "\n0.9,0.8,60," in done.stdout
    assert done.stderr == ""


def test_a_reader_that_stops_early_causes_no_complaint(figure):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([COMMAND, "advantage", figure("3a")], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_a_message_is_one_line_of_plain_text(analyze):
    outcome = analyze("stabilization", "a\x1b[2J\nb")
    assert outcome == (2, "", "nimsweep-analyze: a\\x1b[2J\\nb: No such file or directory\n")


def test_no_command_is_bad_input(analyze):
    assert analyze().is_refusal("--help")
