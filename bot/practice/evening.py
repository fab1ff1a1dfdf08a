"""Written evenings. docs/formats.md describes them."""

import re
from collections.abc import Callable

import simcord

from bot.practice.stage import ScriptError, Shown, Stage
from rules.durations import read_duration
from rules.errors import Refusal

_ACTION = re.compile(r"(\w+)(?:\s+in\s+#?([\w-]+))?\s*:\s*(.+)")
_WAIT = re.compile(r"wait +([^:]+)", re.IGNORECASE)
_CHECK = re.compile(r"(shows|hides|refused|board shows|board hides|rolls|restart)\b:?\s*(.*)", re.IGNORECASE)


async def play(stage: Stage, script: str, echo: Callable[[str], object] = lambda _: None) -> None:
    """Raises `ScriptError`, naming the line, at the first that fails. A refusal fails unless it is expected."""
    lines = [(number, line.strip()) for number, line in enumerate(script.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith("#")]
    shown, channel = Shown(), "table"
    for at, (number, line) in enumerate(lines):
        try:
            if check := _CHECK.fullmatch(line):
                await _check(stage, check[1].lower(), check[2], shown, channel)
            elif wait := _WAIT.fullmatch(line):
                shown = await stage.wait(read_duration(wait[1]), channel)
                echo(f"{line}\n{printed(shown)}")
            elif action := _ACTION.fullmatch(line):
                channel = action[2] or "table"
                echo(line)
                shown = await stage.do(action[1].lower(), action[3], channel)
                echo(printed(shown))
                stage.files |= {file.filename: await file.read() for file in shown.files}
                if stage.rolls:
                    raise ScriptError(f"the bot did not roll {' '.join(map(str, stage.rolls))}")
                following = "".join(text for _, text in lines[at + 1 : at + 2])
                if shown.refused and not following.lower().startswith("refused"):
                    raise ScriptError(f"it was refused:\n{shown.text}")
            else:
                raise ScriptError("this is neither `name: action` nor a check")
        except (ScriptError, Refusal, simcord.SetupError, simcord.BackendError) as error:
            raise ScriptError(f"line {number}, {line}: {error}") from None


async def _check(stage: Stage, kind: str, words: str, shown: Shown, channel: str) -> None:
    if kind == "restart":
        await stage.restart()
    elif kind == "rolls":
        if not all(face.isdecimal() for face in words.split()):
            raise ScriptError("give the faces as numbers")
        stage.rolls.extend(map(int, words.split()))
    elif kind == "refused" and not shown.refused:
        raise ScriptError(f"it was not refused:\n{shown.text}")
    else:
        text = "\n".join(map(printed, stage.boards(channel) if kind.startswith("board") else [shown]))
        if (" ".join(words.split()) in Shown(" ".join(text.split()))) == kind.endswith("hides"):
            raise ScriptError(f"the card reads:\n{text}")


def printed(shown: Shown) -> str:
    extras = [
        " ".join(f"[{label}]" for label in shown.buttons),
        *(f"Attached: {file.filename}" for file in shown.files),
    ]
    lines = [*shown.text.splitlines(), *filter(None, extras)]
    if shown.ephemeral:
        lines.append("(only they see this)")
    return "".join(f"    {line}\n" for line in lines)
