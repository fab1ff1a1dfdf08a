"""/gunfight fire."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec.structs import replace

from bot.actions.contexts import Action
from bot.actions.options import GmOnly
from bot.cards import Button, Card, call
from bot.cog import Cog
from cogs.brp.cards import TONES, add_roll
from cogs.brp.check import Difficulty, Skill
from cogs.brp.fight import countdown
from cogs.brp.fight.cards import add_hits, add_luck, add_rounds
from cogs.brp.fight.countdown import GUNFIGHT
from cogs.brp.fight.options import BurstMode, FireMode, Gun, Rounds
from cogs.brp.game import BRP
from cogs.options import Entered, Modifier, Overrule, SomeName, SomeNames, Who
from rules import names
from rules.brp import area, gunfire, intent, rolls, weapons
from rules.brp.character import Burst, Character, Fire, Intent, chance_at
from rules.brp.gunfire import Reach, Scene
from rules.brp.house import HouseRules
from rules.brp.rolls import Chance
from rules.brp.weapons import Weapon
from rules.errors import Refusal
from rules.records import changed
from rules.wording import counted

_AREA = GmOnly("say who ducks, at what cost, or who has no cover")


def scene_of(action: Action[Character]) -> Scene:
    return Scene(action.campaign.house(HouseRules), action.campaign.now, action.dice)


@dataclass(frozen=True)
class Firing:
    action: Action[Character]
    # With the intent for this one shot.
    shooter: Character
    gun: Weapon
    card: Card

    def others(self, *besides: Character) -> list[Character]:
        """Who might be shot at, the other side first."""
        left_out = {self.shooter.id, *(actor.id for actor in besides)}
        able = [actor for actor in self.action.campaign.known if actor.in_play and actor.id not in left_out]
        return sorted(able, key=lambda actor: actor.seat == self.shooter.seat)

    def named(self, typed: str, *besides: Character) -> list[Character]:
        """A list such as `all` may take in the dead and the shooter, who are passed over."""
        if names.fold(typed) in ("", "nobody", "none"):
            return []
        able = {actor.id for actor in self.others(*besides)}
        return [self.action.campaign.fresh(actor) for actor in self.action.campaign.find_all(typed) if actor.id in able]

    def picked(self, key: str, question: str, *besides: Character, least: int = 1, most: int = 1) -> list[Character]:
        return self.action.ask.pick(key, Card(question), self.others(*besides), least=least, most=most)


def _ready(
    action: Action[Character], weapon: str, fire: Fire | None, burst: Burst | None, rounds: int, overrule: bool
) -> Firing:
    """Another gun or mode is a new statement of intent. Another burst is for this shot alone."""
    shooter = action.character
    countdown.require_free(shooter)
    gun, plan = weapons.gun_for(shooter, weapon, action.campaign.shelf), shooter.condition.intent
    weapons.require_loaded(shooter, gun)
    mode = fire or plan.fire
    if mode == "none":
        raise Refusal(f"{shooter.name} is holding their fire. Add fire:controlled, fire:snap or fire:area.")
    if gun != weapons.in_hand(shooter, action.campaign.shelf) or mode != plan.fire:
        plan = Intent(gun.name, mode, burst or "single", rounds, plan.moves, aids=plan.aids, overruled=overrule)
        shooter = countdown.declare(action, shooter, plan, gun)
    elif burst or rounds or overrule:
        rounds = rounds or (0 if burst == "single" else plan.rounds)
        plan = replace(plan, burst=burst or plan.burst, rounds=rounds, overruled=overrule)
    intent.check(shooter, plan, gun)
    card = Card("")
    countdown.use_shot(action, shooter, card)
    return Firing(action, changed(shooter, intent=plan), gun, card)


def _shelter(target: Character) -> str:
    """What may make them harder to hit. The article leaves how much to the GM."""
    cover = target.condition.cover
    return "moving" if target.condition.intent.moves else f"in {cover} cover" * (cover != "none")


def _judged(action: Action[Character], skill: Chance, target: Character) -> Chance:
    """Someone who fires by clicking has had no chance to give a difficulty."""
    card = Card(f"{target.name} is {_shelter(target)}. How hard does the GM make the shot?")
    choices = {"normal": "No harder", "hard": "Hard ÷2", "very hard": "Very hard ÷4"}
    return rolls.with_difficulty(skill, action.ask.choose("difficulty", card, choices))


def _aimed(firing: Firing, skill: Chance, target: str, beside: str, *, judged: bool) -> Character:
    action, shooter, gun, card = firing.action, firing.shooter, firing.gun, firing.card
    burst = shooter.condition.intent.burst
    spreads = burst == "wide" or bool(gun.splash)
    if beside and not target and len(found := action.campaign.find_all(beside)) == 1:
        target, beside = found[0].name, ""
    if beside and not spreads:
        raise Refusal("Only area fire, a wide burst or a splash reaches several. Name one, in the target option.")
    chosen = [action.campaign.find(target)] if target else firing.picked("target", f"Who does {shooter.name} shoot?")
    if not chosen:
        raise Refusal("There is nobody to shoot at. A GM adds NPCs with /npc add.")
    if (victim := chosen[0]).id == shooter.id or not victim.in_play:
        raise Refusal(f"{victim.name} is {'the one firing' if victim.in_play else 'dead'}. Choose another target.")
    near = firing.named(beside, victim)
    if spreads and not target and not beside:
        near = firing.picked("beside", f"Who is beside {victim.name}, or in line?", victim, least=0, most=25)
    if _shelter(victim) and not target and not judged:
        skill, judged = _judged(action, skill, victim), True

    shot = gunfire.shoot(shooter, gun, skill, victim, near, scene_of(action))
    verdict = {"success": "hit", "failure": "miss"}.get(shot.roll.grade, shot.roll.grade)
    verb = "shoots" if burst == "single" else f"fires a {burst} burst at"
    card.title, card.tone = f"{shooter.name} {verb} {victim.name}: {verdict}", TONES[shot.roll.grade]
    add_roll(card, shot.roll, action.campaign.ranks_of(shooter))
    if burst == "narrow" and shot.roll.success:
        card.add(f"1d{shot.spent.fired}: {counted(len(shot.target.hits), 'hit')}")
    add_hits(action.campaign, card, victim, shot.target.hits)
    for bystander in shot.bystanders:
        add_luck(action.campaign, card, bystander)
    if burst == "wide":
        card.add(f"{counted(shot.missed, 'round')} hit nobody." * bool(shot.missed))
    if spreads and target and not beside:
        card.add("Nobody was named as close by. The targets option takes them.")
    if _shelter(victim) and not judged:
        card.add(f"{victim.name} is {_shelter(victim)}. That counts only if it is given as a difficulty.")
    add_rounds(action.campaign, card, shooter, gun, shot.spent)
    countdown.keep(action, shot.target.character, *(bystander.character for bystander in shot.bystanders))
    return shot.shooter


def _chooses_to_duck(firing: Firing, actor: Character, ranks: int) -> bool:
    if not actor.owner:
        return False
    card = Card(f"{actor.name} keeps their nerve under area fire. Duck anyway?")
    card.add(f"Ducking costs {ranks} DEX ranks. Staying up means Luck rolls against being hit.")
    return (
        firing.action.ask.choose(f"duck {actor.id}", card, {"duck": "Duck", "stay": "Stay up"}, who=actor.owner)
        == "duck"
    )


def _area(firing: Firing, typed: str, ducking: str, exposed: str, ranks: int, modifier: int) -> Character:
    action, shooter, card, scene = firing.action, firing.shooter, firing.card, scene_of(firing.action)
    in_the_open, choosers = firing.named(exposed), firing.named(ducking)
    chosen = firing.named(typed) if typed else firing.picked("targets", "Who is in the area?", most=25)
    if not (targets := list({actor.id: actor for actor in (*chosen, *choosers, *in_the_open)}.values())):
        raise Refusal("There is nobody alive in that area. Name them in the targets option.")
    barrage, no_cover = area.open_fire(shooter, firing.gun), {actor.id for actor in in_the_open}
    card.add(f"Fired on the move, so POW resists {barrage.weight}." * barrage.moving)
    for at, actor in enumerate(targets):
        if actor.condition.pinned:
            card.add(f"{actor.name}: pinned already")
            continue
        targets[at], roll = area.suppress(actor, barrage, modifier, scene, exposed=actor.id in no_cover)
        add_roll(
            card, roll, action.campaign.ranks_of(actor), f"{actor.name}: ", ": stands" if roll.success else ": pinned"
        )
    for at, actor in enumerate(targets):
        unasked = not ducking and actor.id not in no_cover
        if area.may_duck(actor) and (actor in choosers or (unasked and _chooses_to_duck(firing, actor, ranks))):
            targets[at] = area.duck(actor, area.cover_in_reach(actor.id in no_cover), ranks)
            card.add(f"{actor.name} ducks by choice, and loses {ranks} DEX ranks")
    victims = area.rake(targets, barrage, scene, no_cover)
    for victim in victims:
        add_luck(action.campaign, card, victim)
    pinned, hit = sum(actor.condition.pinned for actor in targets), sum(bool(victim.hits) for victim in victims)
    card.title = f"{shooter.name} fires {counted(barrage.spent.fired, 'round')} at the area: {pinned} pinned, {hit} hit"
    card.tone = "good" if pinned or hit else "bad"
    add_rounds(action.campaign, card, shooter, firing.gun, barrage.spent)
    countdown.keep(action, *(victim.character for victim in victims))
    return barrage.shooter


class Gunfire(Cog):
    game = BRP

    @GUNFIGHT.command("Fire a shot, a burst or at an area, and pass the turn")
    async def fire(
        self,
        action: Action[Character],
        target: Annotated[SomeName, "Who it is aimed at"] = "",
        targets: Annotated[SomeNames, "Who is in the area, or close to the target of a wide burst or acid"] = "",
        weapon: Gun = "",
        fire: FireMode | None = None,
        burst: BurstMode | None = None,
        rounds: Rounds = 0,
        range: Annotated[Reach, "Long is a step harder"] = "normal",
        difficulty: Annotated[Difficulty, "For cover, a moving target and the like"] = "",
        skill: Annotated[Skill, "If not the gun’s own: a skill, or a bare percentage"] = "",
        ducking: Annotated[
            SomeNames, "For area fire: who ducks by choice, or nobody. Players are then not asked", _AREA
        ] = "",
        exposed: Annotated[SomeNames, "For area fire: who has no hard cover within reach", _AREA] = "",
        ranks: Annotated[Literal[5, 10], "For area fire: the DEX ranks that ducking by choice costs", _AREA] = 5,
        character: Who = None,
        modifier: Annotated[Modifier, "The GM’s plus or minus: to the shot, or to resisting area fire"] = 0,
        overrule: Overrule = False,
        dice: Entered = "",
    ) -> None:
        firing = _ready(action, weapon, fire, burst, rounds, overrule)
        shooter, gun, card = firing.shooter, firing.gun, firing.card
        if shooter.condition.intent.fire == "area":
            if skill or difficulty or range == "long":
                raise Refusal("Area fire has no skill roll. Leave out skill, difficulty and range.")
            shooter = _area(firing, ", ".join(filter(None, (target, targets))), ducking, exposed, ranks, modifier)
        elif ducking or exposed:
            raise Refusal("Only area fire makes people duck. Add fire:area, or leave out ducking and exposed.")
        else:
            chance = chance_at(shooter, skill) if skill else weapons.skill_with(shooter, gun)
            chance = gunfire.at_range(rolls.with_difficulty(chance, difficulty), range)
            shooter = _aimed(firing, chance.plus("GM", modifier), target, targets, judged=bool(difficulty or modifier))
        in_a_fight = countdown.fight_of(action.campaign, shooter)
        standing = changed(shooter, intent=action.campaign.fresh(shooter).condition.intent)
        action.change.save(standing if in_a_fight else intent.rested(shooter))
        action.change.reveal(shooter)
        if not weapons.loaded(shooter, gun) and not in_a_fight:
            reload = call("gunfight reload", weapon=gun.name, character=shooter)
            card.offer(Button("Reload", reload, action.campaign.ranks_of(shooter)))
        elif not in_a_fight and all(
            actor.in_play for actor in action.campaign.present(key for _, key in action.change.before)
        ):
            card.offer(action.again())
        action.show(card)
