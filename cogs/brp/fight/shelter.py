"""/gunfight cover, nerve and reload."""

from typing import Annotated

from bot.actions.contexts import Action
from bot.actions.options import Between, GmOnly
from bot.cards import Button, Card, call
from bot.cog import Cog
from cogs.brp.cards import add_roll
from cogs.brp.check import living
from cogs.brp.fight import countdown
from cogs.brp.fight.countdown import GUNFIGHT
from cogs.brp.fight.fire import scene_of
from cogs.brp.fight.options import Gun
from cogs.brp.game import BRP
from cogs.options import Entered, Modifier, Targets, WhoAll
from rules import fight
from rules.brp import area, weapons
from rules.brp.character import Character, Cover, require_alive
from rules.brp.intent import STATEMENTS
from rules.errors import Refusal
from rules.wording import listed

_DIVE_BUTTONS = 10
_QUICK = GmOnly(f"let ducking cost under {area.DUCKING} ranks", lambda ranks: ranks < area.DUCKING)


class Shelter(Cog):
    game = BRP

    @GUNFIGHT.command("Duck behind cover, which costs DEX ranks, or leave it")
    async def cover(
        self,
        action: Action[Character],
        kind: Annotated[Cover, "Only hard cover stops area fire. None leaves cover"] = "hard",
        ranks: Annotated[int, "DEX ranks lost: 5, or 10 for a long dive. A GM may give 0", Between(0, 10), _QUICK] = 5,
        targets: Targets[Character] = (),
        character: WhoAll = None,
    ) -> None:
        if not (actors := [actor for actor in living(action, targets) if actor.condition.cover != kind]):
            state = "out of cover" if kind == "none" else f"in {kind} cover"
            raise Refusal(f"They are {state} already. Choose another kind.")
        who = listed((actor.name for actor in actors), most=6)
        card = Card(f"{'Out of' if kind == 'none' else f'Into {kind}'} cover: {who}")
        for actor in actors:
            if not action.caller.is_gm:
                countdown.require_free(actor)
            had = fight.pending(action.campaign.fight, actor.id) if action.campaign.fight else []
            countdown.keep(action, area.duck(actor, kind, 0 if kind == "none" else ranks))
            if action.campaign.fight and had != (has := fight.pending(action.campaign.fight, actor.id)):
                old, new = (", ".join(str(slot.rank) for slot in slots) or "none" for slots in (had, has))
                card.add(f"{actor.name}: DEX ranks {old} → {new}", action.campaign.ranks_of(actor))
        action.show(card)

    @GUNFIGHT.command("Roll Luck on coming under fire, or react by instinct")
    async def nerve(
        self,
        action: Action[Character],
        targets: Annotated[Targets[Character], "Who is under fire. For a GM, everyone in the gunfight by default"] = (),
        character: WhoAll = None,
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        present = (
            action.campaign.present(action.campaign.fight.members) if action.campaign.fight else action.campaign.actors
        )
        everyone = [actor for actor in present if actor.in_play and not actor.hidden]
        actors = (
            everyone if action.caller.is_gm and everyone and not (targets or character) else living(action, targets)
        )
        card, steady = Card(""), 0
        for actor in actors:
            after, roll = area.keep_nerve(actor, modifier, scene_of(action))
            instinct = "dives for cover" if after != actor else "reacts by instinct"
            if actor.is_npc and after == actor:
                instinct = "stays in cover"
            add_roll(
                card,
                roll,
                action.campaign.ranks_of(actor),
                f"{actor.name}: ",
                f": {'steady' if roll.success else instinct}",
            )
            countdown.keep(action, after)
            steady += roll.success
            if not roll.success and after.condition.cover == "none" and len(card.buttons) < _DIVE_BUTTONS:
                card.offer(Button(f"{actor.name} dives", call("gunfight cover", character=actor)))
        alone = f"{actors[0].name} under fire: {'steady' if steady else 'shaken'}"
        card.title = alone if len(actors) == 1 else f"Under fire: {steady} of {len(actors)} steady"
        action.show(card)

    @GUNFIGHT.command("Fill a magazine. During the countdown it takes a shot’s place")
    async def reload(self, action: Action[Character], weapon: Gun = "", character: WhoAll = None) -> None:
        require_alive(actor := action.character)
        gun = weapons.gun_for(actor, weapon, action.campaign.shelf)
        if (rounds := weapons.loaded(actor, gun)) == gun.magazine:
            raise Refusal(f"{actor.name}’s {gun.name} is full. To load another gun, name it in the weapon option.")
        card, ongoing = Card(f"{actor.name} reloads the {gun.name}"), countdown.fight_of(action.campaign, actor)
        # Before the countdown, a GM's reload is free.
        if ongoing and not (action.caller.is_gm and ongoing.current == STATEMENTS):
            countdown.use_shot(action, actor, card)
            card.add("Ruling: it takes the place of a shot.", detail=True)
        action.change.save(weapons.with_rounds(actor, gun, gun.magazine))
        action.show(card.add(f"{gun.name}: rounds {rounds} → {gun.magazine}", action.campaign.ranks_of(actor)))
