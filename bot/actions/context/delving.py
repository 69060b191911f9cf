"""A delve as a card shows it, after any action that bears on it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.delves.delve import Delve
from rules.events import DelveEvent, Event, FoeEvent, LootRolled, Redid, Undid
from rules.refusal import Refusal
from rules.rulesets.schema import Ruleset
from storage.records.characters import Character, Characters
from storage.records.foes import Foes, StoredFoe
from storage.records.spaces import Space

# Starts the `once` of a roll that loot, the alarm or an item depended on.
DECIDED_A_HAZARD = "hazard:"


class DelveView(NamedTuple):
    game: Ruleset
    delve: Delve
    party: Sequence[Character]
    standing: Sequence[StoredFoe]
    boss_felled: bool
    is_private: bool  # in a DM, where nobody else can join

    @property
    def living(self) -> list[Character]:
        return [each for each in self.party if not each.sheet.dead]

    @property
    def own_foes(self) -> list[StoredFoe]:
        """A GM may have spawned others, which are not the delve's to remove."""
        return [each for each in self.standing if each.id in self.delve.foes]

    @property
    def fighting(self) -> bool:
        return bool(self.own_foes and self.living)

    def member_of(self, person_id: int) -> Character | None:
        """A living one, if they have one."""
        return next((it for it in (*self.living, *self.party) if it.owner_id == person_id), None)

    def living_member_of(self, person_id: int) -> Character | None:
        """Refuses one whose member has died, since a new character alone would not help them."""
        member = self.member_of(person_id)
        if member and member.sheet.dead:
            way_back = "To go on with another character, use /delve and tap Join."
            too_late = "It is too late to join again."
            raise Refusal(
                f"{member.name} has died on this delve. "
                f"{too_late if self.delve.at_the_boss else way_back}"
            )
        return member


def delve_view(
    game: Ruleset, delve: Delve, characters: Characters, foes: Foes, space: Space
) -> DelveView:
    party, standing = list(filter(None, map(characters.get, delve.members))), foes.standing()
    last_foes = map(foes.state, delve.foes) if delve.at_the_boss and not standing else [None]
    felled = all(foe and not foe.health for foe in last_foes)
    return DelveView(game, delve, party, standing, felled, space.kind == "dm")


def bears_on(delve: Delve, event: Event) -> bool:
    if event.characters:
        return not set(event.characters).isdisjoint(delve.members)
    return isinstance(event, DelveEvent | FoeEvent | LootRolled | Undid | Redid)
