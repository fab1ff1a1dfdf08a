"""A character in play: their stats, and what has happened to them."""

import re
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules import names
from rules.brp.rolls import Chance
from rules.brp.stats import CHARACTERISTICS, MOST, MOST_SKILLS, VOCABULARY, Characteristic, Score, Stats
from rules.errors import Refusal, quoted
from rules.records import Actor, Name, Value

# Ruling: a characteristic that the sheet leaves out.
AVERAGE = 10
MOST_MAGAZINES = 40
# What a bare percentage is called.
UNNAMED_SKILL = "Skill"

Fire = Literal["controlled", "snap", "area", "none"]
Burst = Literal["single", "narrow", "wide"]
Cover = Literal["hard", "soft", "none"]
Aid = Literal["stance", "bracing", "sights"]


class Fall(StrEnum):
    DEAD = "dead"


class Intent(Value, frozen=True):
    """A statement of intent, for one round."""

    weapon: Name | None = None
    fire: Fire = "controlled"
    burst: Burst = "single"
    # In a burst or in area fire. 0 is the weapon's usual number.
    rounds: Annotated[int, Meta(ge=0, le=30)] = 0
    # In quarters of their Move.
    moves: Annotated[int, Meta(ge=0, le=2)] = 0
    # In DEX ranks.
    aim: Score = 0
    aids: Annotated[tuple[Aid, ...], Meta(max_length=3)] = ()
    # The GM has allowed it, whatever the rules say.
    overruled: bool = False


class Condition(Value, frozen=True):
    # Kept as a loss, so that editing the sheet does not heal.
    wounds: Score = 0
    dead: bool = False
    # Rounds left, in each gun that is not full.
    loaded: Annotated[dict[Name, Annotated[int, Meta(ge=0, le=9_999)]], Meta(max_length=MOST_MAGAZINES)] = {}
    cover: Cover = "none"
    # The guns on the sheet when they last took one in hand, which shows whether it has changed since.
    carried: Annotated[tuple[Name, ...], Meta(max_length=MOST_SKILLS)] | None = None
    # The rest lasts for one round.
    intent: Intent = Intent()
    declared: bool = False
    pinned: bool = False
    # They have made a move, and not taken cover since.
    moving: bool = False
    ranks_lost: Annotated[int, Meta(ge=0, le=9_999)] = 0
    shots: Score = 0


class Character(Actor, frozen=True, kw_only=True, tag="brp.character"):
    stats: Stats
    condition: Condition = Condition()

    @property
    def in_play(self) -> bool:
        return self.hit_points > 0

    @property
    def fallen(self) -> Fall | None:
        return None if self.in_play else Fall.DEAD

    def characteristic(self, name: Characteristic) -> int:
        return self.stats.characteristics.get(name, AVERAGE)

    @property
    def healthy(self) -> int:
        return self.stats.hit_points or max((self.characteristic("CON") + self.characteristic("SIZ") + 1) // 2, 1)

    @property
    def hit_points(self) -> int:
        return 0 if self.condition.dead else max(self.healthy - self.condition.wounds, 0)

    def skill(self, name: str) -> int | None:
        key = names.fold(name)
        return next((score for skill, score in self.stats.skills.items() if names.fold(skill) == key), None)

    @property
    def luck(self) -> Chance:
        """A stat block that prints its own Luck is believed."""
        return Chance("Luck", self.skill("Luck") or 5 * self.characteristic("POW"))


def require_alive(character: Character) -> None:
    if not character.in_play:
        raise Refusal(f"{character.name} is dead. A GM can change that with /gm set stats:alive.")


def read_characteristic(typed: str) -> Characteristic | None:
    spelled = VOCABULARY.name_for(typed)
    return next((name for name in CHARACTERISTICS if name == spelled), None)


def chance_at(character: Character | None, typed: str) -> Chance:
    """Reads a skill, Luck, a characteristic (times 5, or `DEX x3`), a bare number, or `Climb 40`."""
    text = names.plain(typed[:200]).strip()
    if character and (score := character.skill(text)):
        return Chance(names.find_word(text, character.stats.skills, "skill"), score)
    times = re.fullmatch(r"(.+?)\s*[x×*]\s*(\d{1,2})", text, re.IGNORECASE)
    characteristic = read_characteristic(times[1] if times else text)
    if not characteristic and (bare := re.fullmatch(r"(?:(.*[^\s\d+-])\s+)?(\d{1,3})\s*%?", text)):
        if read_characteristic(bare[1] or ""):
            raise Refusal(f"Is {quoted(text)} a score or a percentage? Type {bare[1]} x5, or the percentage alone.")
        return Chance(names.clean_name(bare[1] or UNNAMED_SKILL), int(bare[2]))
    if not character:
        raise Refusal(f"Whose {quoted(text)}? Name a character, or give a bare percentage from 0 to {MOST}.")
    if characteristic:
        factor = int(times[2]) if times else 5
        return Chance(f"{characteristic} × {factor}", factor * character.characteristic(characteristic))
    way_out = f"Add it with /sheet set, or give its percentage too, such as {text[:40] or 'Climb'} 25."
    if not character.stats.skills and names.fold(text) != "luck":
        raise Refusal(f"{character.name} has no skill called {quoted(text)}. {way_out}")
    name = names.find_word(text, {"Luck": 0} | character.stats.skills, "skill", way_out)
    return character.luck if name == "Luck" else Chance(name, character.stats.skills[name])


def score_in(character: Character | None, typed: str, missing: str) -> tuple[str, int]:
    """One side of a resistance roll: a characteristic, or a bare number."""
    text = names.plain(typed[:200]).strip()
    if re.fullmatch(r"[0-9]{1,3}", text):
        return str(int(text)), int(text)
    if not (name := read_characteristic(text)):
        raise Refusal(f"{quoted(text)} is not a characteristic. Choose {', '.join(CHARACTERISTICS)}, or give a number.")
    if not character:
        raise Refusal(f"Whose {name}? {missing}, or give a bare number such as 12.")
    return f"{name} {character.characteristic(name)}", character.characteristic(name)
