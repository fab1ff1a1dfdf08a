"""/library: a server's own content, over the starter content."""

import asyncio
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.actions.prompts import Errand
from bot.cards import Card
from bot.cog import Cog, Family
from bot.request import Interaction
from bot.transfer import library
from cogs.general.campaign import has_gm_role
from cogs.options import File, GameKey, NewName, StatLine, Suggest, shelves
from rules import limits, names
from rules.errors import Refusal
from rules.library import Entry, starter
from rules.wording import counted, listed

LIBRARY = Family("library", "Weapons, vehicles, outlines, NPCs and project templates")

KINDS = ("npc", "weapon", "vehicle", "outline", "project")
Kind = Annotated[Literal["npc", "weapon", "vehicle", "outline", "project"], "What kind of entry"]


async def _entry_names(interaction: Interaction) -> Iterable[str]:
    kinds = [interaction.namespace.kind] if interaction.namespace.kind else KINDS
    return [entry.name for shelf in await shelves(interaction) for kind in kinds for entry in shelf.visible(kind)]


EntryName = Annotated[str, "Which entry", Suggest(_entry_names)]


def _usual(errand: Errand) -> str:
    return errand.game.key if isinstance(errand, Turn) else ""


def _own(errand: Errand) -> list[Entry]:
    return [entry for entry in errand.server.library if entry.owner == errand.user]


def _origin(entry: Entry, user: int) -> str:
    if entry.owner is None:
        return "starter, placeholder" if entry.placeholder else "starter"
    return "shared" if entry.owner != user else "yours, shared" if entry.shared else "yours"


def _pick(errand: Errand, pool: Iterable[Entry], name: str, kind: str | None, game: str, what: str) -> Entry:
    pool = [entry for entry in pool if kind in (None, entry.kind) and game in ("", entry.game)]
    known = names.find_word(
        name, {names.fold(entry.name): entry.name for entry in pool}.values(), what, "See /library list."
    )
    found = [entry for entry in pool if names.fold(entry.name) == names.fold(known)]
    found = [entry for entry in found if entry.game == _usual(errand)] or found
    if len(found) > 1:
        meanings = listed((f"kind:{entry.kind} game:{entry.game}" for entry in found), "or")
        raise Refusal(f"More than one entry is called {known}. Add {meanings}.")
    return found[0]


def _shelve(interaction: Interaction, errand: Errand, entries: list[Entry]) -> list[Entry]:
    """Returns those replaced. A shared entry stays shared only for someone who may still share."""
    olds = [
        next(
            (old for old in errand.server.library.named(new.game, new.kind, new.name) if old.owner == errand.user), None
        )
        for new in entries
    ]
    if len(_own(errand)) + olds.count(None) > limits.LIBRARY:
        raise Refusal(f"A library holds {limits.LIBRARY:,} entries for each user. Make room with /library remove.")
    may_share = has_gm_role(interaction, errand.server.gm_role)
    kept = [replace(new, shared=bool(old and old.shared and may_share)) for old, new in zip(olds, entries, strict=True)]
    errand.store.servers.shelve(errand.write, errand.guild, kept)
    return [old for old, new in zip(olds, entries, strict=True) if old and old.stats != new.stats]


class Libraries(Cog):
    def _visible(self, errand: Errand) -> list[Entry]:
        return [entry for game in self.bot.games for kind in KINDS for entry in errand.shelf_for(game).visible(kind)]

    @LIBRARY.command("List the entries that you can see")
    async def list(self, interaction: Interaction, kind: Kind | None = None, game: GameKey = "") -> None:
        async with self.bot.serve(interaction) as errand:
            entries = [entry for entry in self._visible(errand) if kind in (None, entry.kind)]
            here = [entry for entry in entries if entry.game == (game or _usual(errand))]
            groups: dict[str, dict[str, str]] = {}
            for entry in here if here or game else entries:
                group = groups.setdefault(f"{self.bot.games[entry.game].title}: {entry.kind}", {})
                origin = _origin(entry, errand.user)
                group[origin] = f"{group[origin]}, {entry.name}" if origin in group else entry.name
            card = Card("Library")
            for heading, origins in groups.items():
                card.add(heading, strong=True)
                for origin, members in origins.items():
                    card.add(f"{members} ({origin})")
            errand.tell(card.add("See one with /library show, or add your own with /library add."))

    @LIBRARY.command("Show an entry’s stat line")
    async def show(
        self, interaction: Interaction, name: EntryName, kind: Kind | None = None, game: GameKey = ""
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            entry = _pick(errand, self._visible(errand), name, kind, game, "entry")
            card = Card(entry.name).add(
                f"{self.bot.games[entry.game].title} {entry.kind} ({_origin(entry, errand.user)})"
            )
            card.add(entry.stats)
            if entry.placeholder:
                card.add(f"Placeholder: {entry.placeholder}.")
                card.add(f"Replace it with /library add kind:{entry.kind} name:{entry.name} stats:…")
            errand.tell(card)

    @LIBRARY.command("Add an entry of your own, or replace a placeholder")
    async def add(
        self,
        interaction: Interaction,
        kind: Kind,
        name: Annotated[NewName, Suggest(_entry_names)],
        stats: StatLine,
        game: GameKey = "",
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            rules = library.game_for(self.bot.games, kind, game, _usual(errand))
            entry = library.make_entry(rules, kind, name, stats, errand.user)
            card = Card(f"In your library: {entry.name}", "good").add(entry.stats)
            for old in _shelve(interaction, errand, [entry]):
                card.add(f"It was: {old.stats}")
            if starter(rules.key).named(rules.key, kind, name):
                card.add("It stands in for the starter entry.")
            errand.tell(card.add("It serves the campaigns where you are a GM. /library share offers it to the server."))

    @LIBRARY.command("Remove one of your entries")
    async def remove(
        self, interaction: Interaction, name: EntryName, kind: Kind | None = None, game: GameKey = ""
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            entry = _pick(errand, _own(errand), name, kind, game, "entry of yours")
            errand.store.servers.unshelve(errand.write, errand.guild, entry)
            errand.tell(Card(f"Removed from your library: {entry.name}").add(f"It was: {entry.stats}"))

    @LIBRARY.command("Manage Server or the GM role: offer an entry of yours to the whole server")
    async def share(
        self,
        interaction: Interaction,
        name: Annotated[EntryName, "Which entry, or all"],
        kind: Kind | None = None,
        game: GameKey = "",
        stop: Annotated[bool, "Stop sharing it instead"] = False,
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            if not stop and not has_gm_role(interaction, errand.server.gm_role):
                raise Refusal(
                    "Sharing takes Manage Server or the GM role. Your entries still serve your own campaigns."
                )
            pool = _own(errand)
            if stop:
                moderator = errand.request.manages_server
                pool = [entry for entry in (errand.server.library if moderator else pool) if entry.shared]
            entries = [entry for entry in pool if kind in (None, entry.kind) and game in ("", entry.game)]
            if names.fold(name) != "all" or not entries:
                entries = [_pick(errand, pool, name, kind, game, "shared entry" if stop else "entry of yours")]
            namesakes = (
                other for entry in entries for other in errand.server.library.named(entry.game, entry.kind, entry.name)
            )
            rivals = [other for other in namesakes if other.shared and other.owner != errand.user and not stop]
            if rivals:
                warning = Card(f"Share yours instead of the server’s {listed(rival.name for rival in rivals)}?")
                errand.confirm("replace", warning.add("Their owners keep them."), "Replace")
            changes = [replace(rival, shared=False) for rival in rivals] + [
                replace(entry, shared=not stop) for entry in entries
            ]
            errand.store.servers.shelve(errand.write, errand.guild, changes)
            errand.tell(Card(f"{'No longer shared' if stop else 'Shared'}: {listed(entry.name for entry in entries)}"))

    @LIBRARY.command("Add entries from a CSV or JSON file")
    async def import_(
        self,
        interaction: Interaction,
        file: File,
        kind: Annotated[Kind, "For rows that do not say"] | None = None,
        game: Annotated[GameKey, "For rows that do not say"] = "",
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            entries = await asyncio.to_thread(
                library.read, file, self.bot.games, errand.user, kind=kind or "", game=game, usual=_usual(errand)
            )
            if replaced := _shelve(interaction, errand, entries):
                warning = Card(f"Replace {counted(len(replaced), 'entry', 'entries')} of yours?")
                errand.confirm("replace", warning.add(listed(entry.name for entry in replaced)), "Replace")
            card = Card(f"Imported: {counted(len(entries), 'entry', 'entries')}", "good")
            errand.tell(card.add(listed((entry.name for entry in entries), most=30)))

    @LIBRARY.command("Download your entries, in a form that imports again")
    async def export(
        self,
        interaction: Interaction,
        kind: Kind | None = None,
        format: Annotated[Literal["csv", "json"], "CSV opens in a spreadsheet"] = "csv",
        everything: Annotated[bool, "Add the starter and shared entries"] = False,
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            entries = [
                entry for entry in (self._visible(errand) if everything else _own(errand)) if kind in (None, entry.kind)
            ]
            if not entries:
                raise Refusal("You have no such entries. For the starter content to edit, add everything:True.")
            file = await asyncio.to_thread(library.write, entries, format == "json")
            errand.tell(Card(f"Exported: {counted(len(entries), 'entry', 'entries')}"), file)
