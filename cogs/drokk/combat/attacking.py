"""What shots and blows share: who attacks whom, the roll, the reply, and the one card that tells it all."""

from collections.abc import Callable, Sequence

from bot.actions.contexts import Action
from bot.cards import GMS, Card, Line
from cogs.drokk.cards import add_about, add_hit, add_roll, scene_of
from cogs.drokk.combat.tracker import NEXT, enlist
from rules.drokk import attacks, blows, gunfire, initiative, weapons
from rules.drokk.blows import Blow
from rules.drokk.character import Character, can_act, require_able, require_living
from rules.drokk.gunfire import Shot
from rules.drokk.harm import Hit
from rules.errors import Refusal
from rules.names import who
from rules.wording import counted

HIT, MISS = "hit", "miss"


def choose_target(action: Action[Character], attacker: Character) -> list[Character]:
    """For the tracker's Attack button. The other side comes first."""
    others = [each for each in action.campaign.known if each.in_play and each.id != attacker.id and not each.hidden]
    if not others:
        raise Refusal("There is nobody to attack. A GM adds NPCs with /npc add.")
    others.sort(key=lambda actor: (actor.is_object, actor.seat == attacker.seat))
    return action.ask.pick("target", Card(f"Who does {attacker.name} attack?"), others)


def _shot_name(shot: Shot, cover: Character | None) -> tuple[str, str]:
    """What a card calls it, and anything that it should say of its Dam."""
    notes = [f"{shot.mode} +{weapons.MODES[shot.mode]}"] * (shot.mode != "single")
    notes += [f"to the {shot.part}"] * bool(shot.part)
    notes += ["armour −1"] * (shot.fire == "ap") + ["placeholder Dam"] * shot.gun.is_made_up(shot.fire)
    if shot.armour is not None:
        notes.append("the GM’s armour rank")
    elif cover and not cover.hidden:
        notes.append(f"inside {cover.name}")
    return weapons.FIRES[shot.fire].capitalize(), ", ".join(notes)


class Exchange:
    def __init__(self, action: Action[Character], modifier: int = 0, difficulty: str = "") -> None:
        self.action, self.scene, self.card = action, scene_of(action), Card("")
        self.modifier, self.difficulty = modifier, difficulty
        self.mob = False
        # The attack being made, so that each has questions of its own.
        self.count = 0

    def run(
        self, named: Sequence[Character], verbs: tuple[str, str], one: Callable[[Character, Character], str]
    ) -> None:
        """`one` makes an attack and gives its verdict. Each member of a mob rolls separately."""
        action, card = self.action, self.card
        attackers = action.characters
        attackers = [each for each in attackers if can_act(each)] or attackers
        require_able(attackers[0], bodily=True)
        named = named or choose_target(action, attackers[0])
        targets = [each for each in named if not each.condition.dead] or list(named)
        require_living(targets[0])
        if both := [each for each in targets if each.id in {attacker.id for attacker in attackers}]:
            raise Refusal(f"{both[0].name} would be attacking themselves. Choose another target, or say who acts.")
        if len(attackers) == 1 and len(targets) > attacks.most_targets(attackers[0]):
            raise Refusal(
                f"Each target takes an action, and {attackers[0].name} has not declared that many. "
                "Name fewer, or use /combat declare with actions."
            )
        self.mob = len(attackers) > 1 or len(targets) > 1
        action.change.reveal(*attackers)
        verdicts = []
        for self.count, attacker in enumerate(attackers * (len(targets) if len(attackers) == 1 else 1)):
            standing = [each for each in map(action.campaign.fresh, targets) if not each.condition.dead]
            attacker, victim = (
                action.campaign.fresh(attacker),
                action.campaign.fresh(targets[self.count % len(targets)]),
            )
            if len(attackers) > 1 and victim.condition.dead and standing:
                victim = standing[0]
            if not victim.condition.dead and can_act(attacker) and not attacker.condition.astral:
                verdicts.append(one(attacker, victim))
                self._use_action(attacker, counts=len(attackers) > 1 or attacker.condition.stance == "return")
        self._note_turn(attackers)
        enlist(action, card, attackers)
        hits = verdicts.count(HIT)
        verdict = f"{counted(hits, 'hit')} of {len(verdicts)}" if self.mob else verdicts[0]
        card.title = f"{who(attackers)} {verbs[len(attackers) > 1]} {who(targets)}: {verdict}"
        card.tone = "good" if hits else "bad"
        card.offer(action.again(target=named))
        if action.campaign.fight:
            card.offer(NEXT)
        action.publish(card)

    def _note_turn(self, attackers: list[Character]) -> None:
        ongoing, up = self.action.campaign.fight, self.action.campaign.up
        if ongoing and up and not {each.id for each in attackers}.intersection(initiative.tied(ongoing)):
            self.card.lines.insert(0, Line(f"Out of turn: it is {up.name}’s."))

    def _use_action(self, actor: Character, *, counts: bool) -> None:
        ongoing = self.action.campaign.fight
        if ongoing and (counts or actor.condition.held is not None) and actor.id in ongoing.members:
            self.action.change.save(initiative.after_acting(self.action.campaign.fresh(actor), counts=counts))

    def question(self, title: str) -> Card:
        """A prompt that shows what has been rolled so far."""
        return Card(title, lines=self.card.lines[-6:])

    def roll(self, attacker: Character, target: Character, means: Shot | Blow, *, answerable: bool = True) -> str:
        action = self.action
        attack = attacks.attack(
            attacker, target, means, self.scene, self.modifier, self.difficulty, answerable=answerable
        )
        roll = attack.check.roll(action.dice)
        before = f"{attacker.name} at {target.name}, {HIT if roll.success else MISS}. "
        bouncing = isinstance(means, Shot) and means.fire == "r"
        add_roll(action, self.card, roll, attacker, attack.defender, before=before if self.mob or bouncing else "")
        if target.hidden:
            self.card.lines[-1] = Line(self.card.lines[-1].text, GMS)
        if attack.reply:
            self.card.add(f"{target.name} returns the attack: one roll, and the winner hits (ruling).")
            self._reply(target, attacker, attack.reply, lands=not roll.success)
        return HIT if roll.success else f"{target.name} hits back" if attack.reply else MISS

    def _reply(self, defender: Character, attacker: Character, reply: Shot | Blow, *, lands: bool) -> None:
        self._use_action(defender, counts=True)
        if isinstance(reply, Shot):
            self.spend(self.action.campaign.fresh(defender), reply)
        if not lands:
            return
        attacker = self.action.campaign.fresh(attacker)
        if isinstance(reply, Shot):
            self.shoot(defender, attacker, reply, named=True)
        else:
            force = blows.pulled(attacker, reply, blows.usual_force(defender, attacker, reply, self.scene), self.scene)
            self.land(defender, blows.land(attacker, reply, force, self.scene), "Blow", secret=True, named=True)

    def spend(self, shooter: Character, shot: Shot) -> None:
        if (after := weapons.spend(shooter, shot.gun, shot.mode, self.scene)) is not shooter:
            self.action.change.save(after)
            left = counted(after.condition.stock[shot.gun.name], "round")
            self.card.add(f"{shooter.name}’s {shot.gun.name}: {left} left", self.action.campaign.ranks_of(shooter))

    def shoot(
        self,
        shooter: Character | None,
        target: Character,
        shot: Shot,
        *,
        named: bool = False,
        damage: int | None = None,
    ) -> None:
        target = self.action.campaign.fresh(target)
        name, note = _shot_name(shot, gunfire.cover(target, self.scene))
        hit = gunfire.land(target, shot, self.scene, damage)
        self.land(shooter, hit, name, note=note, named=named)
        if shot.fire == "in" and hit.after.timers != target.timers and not hit.after.condition.dead:
            _, second, third = shot.gun.flame
            add_about(self.action, self.card, target, f"It burns for {second}, then {third}, until /combat extinguish.")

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
            self.action.change.save(initiative.struck(self.action.campaign.fight, attacker, hit.before, hit.after))
