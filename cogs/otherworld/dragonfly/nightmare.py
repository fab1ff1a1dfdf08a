"""/dragonfly nightmare and /dragonfly rescue."""

from typing import Annotated

from discord.app_commands import Range
from msgspec.structs import replace

from bot.cards import GMS, Button, Card, call
from bot.cog import Cog, button_only
from bot.request import Interaction
from cogs.options import Who
from cogs.otherworld import sheets
from cogs.otherworld.dragonfly.options import DRAGONFLY
from cogs.otherworld.dream import Acting, move, off_mission
from cogs.otherworld.game import OTHERWORLD
from rules.errors import Refusal
from rules.names import clean_note
from rules.otherworld.character import MOST_ENERGY, Character
from rules.otherworld.energy import RESCUED_WITH, require_dragonfly, rescue
from rules.otherworld.missions import Mission


def _whose(turn: Acting, typed: str, purpose: str) -> Character:
    """A GM who names nobody means whoever is trapped."""
    trapped = [seat for seat in turn.seats if seat.trapped]
    if typed or not turn.is_gm or not trapped:
        actor = turn.character
    else:
        actor = trapped[0] if len(trapped) == 1 else turn.pick("whose", Card(purpose), trapped)[0]
    require_dragonfly(actor)
    return actor


def _write(turn: Acting, actor: Character, text: str) -> Character:
    if actor.owner not in (turn.user, None):
        raise Refusal(f"{actor.name}’s nightmare is their player’s to write. Ask them for /dragonfly nightmare.")
    text = text or turn.form("nightmare", actor.name, [sheets.nightmare_box(actor.stats)])[0]
    stats = replace(actor.stats, nightmare=clean_note(text))
    turn.save(actor := replace(actor, stats=stats, approved=actor.approved and stats == actor.stats))
    return actor


def _card(turn: Acting, actor: Character) -> Card:
    card = Card(f"{actor.name}’s nightmare", "dire" if actor.trapped else "plain")
    card.add(actor.stats.nightmare or "Not written yet.", actor.owner or GMS)
    if actor.trapped:
        card.add(f"{actor.name} is trapped in it, and can roll there but not act with the party.", strong=True)
        card.offer(Button("Rescue", call("dragonfly rescue", character=actor.name), to=GMS))
    if actor.owner == turn.user:
        card.offer(Button("Rewrite", call("dragonfly nightmare write", character=actor.name), once=False))
    return card.add("Only its player and the GMs can read it.")


class Nightmares(Cog):
    game = OTHERWORLD

    @DRAGONFLY.command("Read or write your recurring nightmare, in private")
    async def nightmare(
        self,
        interaction: Interaction,
        text: Annotated[str, "The nightmare. Only you and the GMs can read it"] = "",
        character: Annotated[Who, "Whose, if not your own"] = "",
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            if character:
                other = turn.find(character)
                turn.require_control(
                    other, f"Only {other.name}’s player and the GMs can read that. Leave character out for your own."
                )
            actor = _whose(turn, character or (turn.character.name if text else ""), "Whose nightmare?")
            if text or (actor.owner == turn.user and not actor.stats.nightmare):
                actor = _write(turn, actor, text)
            turn.tell(_card(turn, actor))

    @button_only("dragonfly nightmare write")
    async def write(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            require_dragonfly(turn.character)
            turn.tell(_card(turn, _write(turn, turn.character, "")))

    @DRAGONFLY.command("GM: free a Dragonfly from their nightmare")
    async def rescue(
        self,
        interaction: Interaction,
        character: Annotated[Who, "Who, if more than one is trapped"] = "",
        energy: Annotated[int, "The Energy that they return with. 1 if left out", Range[int, 1, MOST_ENERGY]] = 0,
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("free someone from a nightmare")
            if not character and not any(seat.trapped for seat in turn.seats):
                raise Refusal("Nobody is in their nightmare. To change someone’s Energy, use /gm set.")
            actor = _whose(turn, character, "Free whom?")
            turn.save(rescue(actor, energy or RESCUED_WITH))
            if (mission := turn.get(Mission)) and not off_mission(turn, actor):
                move(turn, [actor], mission.scene.place)
            card = Card(
                f"{actor.name} is freed from their nightmare", "good", pings=[actor.owner] if actor.owner else []
            )
            turn.report(card)
            turn.show(card.add("" if energy else f"{RESCUED_WITH} Energy is a placeholder: the book gives no number."))
