"""The `tribunal` command."""

import asyncio
import sqlite3
import sys
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from bot.host import process
from bot.host.doctor import examine
from bot.settings import HostSettings
from bot.store import files
from rules.errors import Refusal
from rules.text import decoded


class Plainly(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, OSError, sqlite3.Error) as error:
            raise click.ClickException(str(error)) from None


def _require_practice_table() -> None:
    if not find_spec("simcord"):
        raise Refusal('The practice table needs the demo extra. In a clone, run: pipx install --force ".[demo]"')


@click.group(cls=Plainly, invoke_without_command=True)
@click.version_option(package_name="tribunal-bot")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Tribunal referees tabletop games on Discord. Alone, it runs if there is a token, or else opens the demo."""
    if ctx.invoked_subcommand:
        return
    if HostSettings.load().token:
        ctx.invoke(run)
    else:
        click.echo(f"{process.NO_TOKEN}\nUntil then, here is the practice table.")
        ctx.invoke(demo)


@main.command()
def run() -> None:
    """Run the bot on Discord."""
    process.run(HostSettings.load())


@main.command()
@click.option("--game", default="drokk", show_default=True, help="The game whose scene is set.")
def demo(game: str) -> None:
    """Open the practice table in a browser. It needs no account, and keeps nothing."""
    _require_practice_table()
    from bot.practice.table import open_table

    def ready(url: str) -> None:
        click.echo(f"The practice table is at {url}\nPress Ctrl-C to stop.")
        if sys.stdout.isatty():
            webbrowser.open(url)

    asyncio.run(open_table(game.lower(), ready))


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def play(file: Path) -> None:
    """Play a written evening through the bot, and print its cards."""
    _require_practice_table()
    from bot.practice.stage import ScriptError
    from bot.practice.table import play_evening

    try:
        asyncio.run(play_evening(decoded(file.read_bytes()), click.echo))
    except ScriptError as error:
        raise Refusal(f"{file}, {error}") from None


@main.command()
def doctor() -> None:
    """Check the settings, the database and its backups, and the token and permissions."""
    verdicts = []
    for verdict, finding in examine(HostSettings.load()):
        verdicts.append(verdict)
        click.echo(f"{verdict:8}{finding}")
    if "problem" in verdicts:
        sys.exit(1)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to a new file. The bot may be running."""
    files.backup(HostSettings.load().db, file)
    click.echo(f"Backed up to {file}")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the database's place, keeping the old one. Stop the bot first."""
    kept = files.restore(file, HostSettings.load().db)
    click.echo(f"Restored {file}." + (f" The database that it replaced is now {kept}" if kept else ""))
