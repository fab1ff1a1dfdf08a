"""What shots and blows share: who attacks whom, the roll, the reply, and the one card that tells it all."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from bot.actions.contexts import Action
from bot.cards import Card, Line
from cogs.drokk.cards import add_about, add_hit, add_roll, in_view, scene_of
from cogs.drokk.combat.actions import allow_attacks, use_action
from cogs.drokk.combat.tracker import NEXT, enlist
from cogs.general.fights import whose_turn
from rules.drokk import attacks, blows, gunfire, initiative, weapons
from rules.drokk.blows import Blow
from rules.drokk.character import Character, can_act, require_able, require_living
from rules.drokk.gunfire import Shot
from rules.drokk.harm import Hit
from rules.drokk.weapons import Weapon
from rules.errors import Refusal
from rules.names import who
from rules.wording import counted


class Result(Enum):
    HIT = auto()
    MISS = auto()
    WRONG_TARGET = auto()
    HIT_BACK = auto()

    def words(self, target: Character) -> str:
        if self is Result.HIT_BACK:
            return f"{target.name} hits back"
        return {Result.HIT: "hit", Result.MISS: "miss", Result.WRONG_TARGET: "wrong target"}[self]


def choose_target(action: Action[Character], attacker: Character) -> list[Character]:
    """For the tracker's Attack button. The other side comes first."""
    others = [each for each in action.campaign.actors if each.in_play and each.id != attacker.id and not each.hidden]
    if not others:
        raise Refusal("There is nobody to attack. A GM adds NPCs with /npc add.")
    others.sort(key=lambda actor: (actor.is_object, actor.seat == attacker.seat))
    return action.ask.pick("target", Card(f"Who does {attacker.name} attack?"), others)


def _shot_name(shot: Shot, cover: Character | None) -> tuple[str, str]:
    """What a card calls it, and anything that it should say of its Dam."""
    notes = []
    if shot.mode != "single":
        notes.append(f"{shot.mode} +{weapons.MODES[shot.mode]}")
    if shot.part:
        notes.append(f"to the {shot.part}")
    if shot.fire == "ap":
        notes.append("armour −1")
    if shot.gun.is_made_up(shot.fire):
        notes.append("placeholder Dam")
    if shot.armour is not None:
        notes.append("the GM’s armour rank")
    elif cover and not cover.hidden:
        notes.append(f"inside {cover.name}")
    return weapons.FIRES[shot.fire].capitalize(), ", ".join(notes)


class Exchange:
    def __init__(self, action: Action[Character], modifier: int = 0, difficulty: str = "") -> None:
        self.action, self.campaign = action, action.campaign
        self.scene, self.card = scene_of(action), Card("")
        self.modifier, self.difficulty = modifier, difficulty
        self.mob = False
        # The attack being made, so that each has questions of its own.
        self.count = 0
        self._noted: set[tuple[int, str]] = set()

    def run(
        self, named: Sequence[Character], verbs: tuple[str, str], one: Callable[[Character, Character], Result]
    ) -> None:
        """`one` makes an attack and gives its verdict. Each member of a mob rolls separately."""
        action, campaign, card = self.action, self.campaign, self.card
        attackers = action.characters
        attackers = [each for each in attackers if can_act(each)] or attackers
        require_able(attackers[0], bodily=True)
        named = named or choose_target(action, attackers[0])
        targets = [each for each in named if not each.condition.dead] or list(named)
        require_living(targets[0])
        if both := [each for each in targets if each.id in {attacker.id for attacker in attackers}]:
            raise Refusal(f"{both[0].name} would be attacking themselves. Choose another target, or say who acts.")
        if len(attackers) == 1 and len(targets) > initiative.most_attacks(attackers[0]):
            raise Refusal(
                f"Each target takes an action, and {attackers[0].name} has not declared that many. "
                "Name fewer, or use /combat declare with actions."
            )
        self.mob = len(attackers) > 1 or len(in_view(targets)) > 1
        action.change.reveal(*attackers)
        attackers = [campaign.fresh(each) for each in attackers]
        enlist(action, card, attackers)
        allow_attacks(action, card, attackers, len(targets) if len(attackers) == 1 else 1)
        results = []
        for self.count in range(len(targets) if len(attackers) == 1 else len(attackers)):
            attacker = campaign.fresh(attackers[self.count % len(attackers)])
            victim = campaign.fresh(targets[self.count % len(targets)])
            if len(attackers) > 1 and victim.condition.dead:
                victim = next((each for each in map(campaign.fresh, targets) if not each.condition.dead), victim)
            if not victim.condition.dead and can_act(attacker) and not attacker.condition.astral:
                results.append((victim, one(attacker, victim)))
                use_action(action, attacker)
        self._note_turn(attackers)
        told = [(victim, result) for victim, result in results if not victim.hidden] or results
        hits = sum(result is Result.HIT for _, result in told)
        victim, result = told[0]
        verdict = f"{counted(hits, 'hit')} of {len(told)}" if self.mob else result.words(victim)
        card.title = f"{who(attackers)} {verbs[len(attackers) > 1]} {who(targets)}: {verdict}"
        card.tone = "good" if hits else "bad"
        card.offer(action.again(target=named))
        if campaign.fight:
            card.offer(NEXT)
        action.publish(card)

    def _note_turn(self, attackers: list[Character]) -> None:
        ongoing, up = self.campaign.fight, self.campaign.up
        if ongoing and up and not {each.id for each in attackers}.intersection(initiative.tied(ongoing)):
            self.card.lines.insert(0, Line(f"Out of turn: it is {whose_turn(up)}."))

    def note_weapon(self, wielder: Character, weapon: Weapon) -> None:
        """Says when it is not on their sheet: to the table, for a player's character. Once will do for a mob."""
        key = wielder.id if wielder.seat else 0, weapon.name
        if weapon is weapons.UNARMED or weapon in weapons.carried(wielder, self.scene) or key in self._noted:
            return
        self._noted.add(key)
        self.card.add(f"The {weapon.name} is not on {wielder.name}’s sheet.", self.campaign.ranks_of(wielder))

    def question(self, title: str) -> Card:
        """A prompt that shows what has been rolled so far."""
        return Card(title, lines=self.card.lines[-6:])

    def roll(self, attacker: Character, target: Character, means: Shot | Blow, *, answerable: bool = True) -> Result:
        attack = attacks.attack(
            attacker, target, means, self.scene, self.modifier, self.difficulty, answerable=answerable
        )
        roll = attack.check.roll(self.action.dice)
        result, before = Result.HIT if roll.success else Result.MISS, ""
        if self.mob or target.hidden or (isinstance(means, Shot) and means.fire == "r"):
            before = f"{attacker.name} at {target.name}, {result.words(target)}. "
        skill = attacks.skill_for(attacker, means)
        add_roll(self.campaign, self.card, roll, attacker, attack.defender or target, what=skill, before=before)
        if not attack.reply:
            return result
        self.card.add(f"{target.name} returns the attack: one roll, and the winner hits (ruling).")
        self._reply(target, attacker, attack.reply, lands=not roll.success)
        return Result.HIT if roll.success else Result.HIT_BACK

    def _reply(self, defender: Character, attacker: Character, reply: Shot | Blow, *, lands: bool) -> None:
        use_action(self.action, defender)
        if isinstance(reply, Shot):
            self.spend(self.campaign.fresh(defender), reply)
            self.note_weapon(defender, reply.gun)
        if not lands:
            return
        attacker = self.campaign.fresh(attacker)
        if isinstance(reply, Shot):
            self.shoot(defender, attacker, reply, named=True)
        else:
            force = blows.pulled(attacker, reply, blows.usual_force(defender, attacker, reply, self.scene), self.scene)
            self.land(defender, blows.land(attacker, reply, force, self.scene), "Blow", secret=True, named=True)

    def spend(self, shooter: Character, shot: Shot) -> None:
        if (after := weapons.spend(shooter, shot.gun, shot.mode, self.scene)) is not shooter:
            self.action.change.save(after)
            left = counted(after.condition.stock[shot.gun.name], "round")
            self.card.add(f"{shooter.name}’s {shot.gun.name}: {left} left", self.campaign.ranks_of(shooter))

    def shoot(
        self,
        shooter: Character | None,
        target: Character,
        shot: Shot,
        *,
        named: bool = False,
        damage: int | None = None,
    ) -> None:
        target = self.campaign.fresh(target)
        name, note = _shot_name(shot, gunfire.cover(target, self.scene))
        hit = gunfire.land(target, shot, self.scene, damage)
        self.land(shooter, hit, name, note=note, named=named)
        if shot.fire == "in" and hit.after.timers != target.timers and not hit.after.condition.dead:
            _, second, third = shot.gun.flame
            add_about(
                self.campaign, self.card, target, f"It burns for {second}, then {third}, until /combat extinguish."
            )

    def land(
        self,
        attacker: Character | None,
        hit: Hit,
        what: str,
        *,
        note: str = "",
        secret: bool = False,
        named: bool = False,
    ) -> None:
        add_hit(self.action, self.card, hit, what, note=note, secret=attacker if secret else None, named=named)
        if attacker:
            self.action.change.save(initiative.struck(self.campaign.fight, attacker, hit.before, hit.after))
