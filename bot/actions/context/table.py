"""The table that an action happens at: its game, its records, and who may do what there."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.actions.context.caller import Caller
from rules.events import Event, characters_in
from rules.refusal import Refusal, Remedy
from rules.rulesets.file import DEFAULT_ID
from rules.rulesets.schema import Ruleset
from rules.text.matching import find, without_label
from storage.engine.database import Connection
from storage.records import spaces
from storage.records.characters import Character, Characters
from storage.records.foes import Foes
from storage.records.journal import Journal, Stamp
from storage.records.pile import Pile
from storage.records.rulesets import Rulesets
from storage.records.scope import Scope
from storage.records.settings import ServerSettings

E_co = TypeVar("E_co", bound=Event, covariant=True)
E = TypeVar("E", bound=Event)

_MOST_CANDIDATES = 200


@dataclass(frozen=True)
class Report(Generic[E_co]):
    """What an action did, with all that it takes to tell it."""

    entry_id: int
    event: E_co
    game: Ruleset
    names: dict[int, str]
    character: Character | None
    gm_id: int | None  # set when a GM acted for someone else's character


class Table:
    def __init__(self, connection: Connection, caller: Caller, *, writing: bool) -> None:
        if caller.server_id is None:
            raise Refusal("That needs a table, so use it in a server. Here you can /roll dice.")
        self.caller = caller
        self.connection = connection
        self.server_id = caller.server_id
        self.settings = ServerSettings(connection, caller.server_id)
        self.rulesets = Rulesets(connection, caller.server_id)

        in_force = self.settings.in_force(caller.channel_id, caller.parent_id)
        self.game = self.rulesets.get(in_force.ruleset or DEFAULT_ID)
        self.house = in_force.house
        self.is_gm = caller.is_admin or in_force.gm_role in caller.role_ids

        place = (caller.server_id, caller.channel_id, self.game.id)
        table_id = spaces.table_id(connection, *place)
        if writing and table_id == spaces.NO_TABLE:
            table_id = spaces.add_table(connection, caller.application_id, *place)
        self.scope = Scope(connection, caller.server_id, self.game.id, table_id)
        self.characters = Characters(self.scope)
        self.foes = Foes(self.scope)
        self.pile = Pile(self.scope)
        self.journal = Journal(self.scope)
        self._rolled_dice = False

    def die(self, sides: int) -> int:
        self._rolled_dice = True
        return self.caller.die(sides)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal(
                "Only a GM can do that. Ask yours, or ask an admin to name a GM role "
                "with /setup gm-role."
            )

    def require_admin(self) -> None:
        if not self.caller.is_admin:
            raise Refusal("Only an admin can do that. Ask someone who has Manage Server.")

    def look_up(self, who: str | int | None) -> Character:
        """Anyone's character, by name or by a button's id. None means the caller's."""
        if who is None:
            return self._callers_character()
        if isinstance(who, str):
            who = self._id_named(who)
        if character := self.characters.get(who):
            return character
        raise Refusal(
            "That character was deleted, or belongs to a game that is not played here now. "
            "See who is here with /char list."
        )

    def playable(self, who: str | int | None) -> Character:
        """A character that the caller may change."""
        character = self.look_up(who)
        if character.owner_id != self.caller.user_id and not self.is_gm:
            raise Refusal(
                f"{character.name} is someone else's. Only their player or a GM can do that; "
                "see your own with /char show."
            )
        return character

    def record(
        self, event: E, character: Character | None = None, *, once: str | None = None
    ) -> Report[E]:
        """Write the action's one journal entry. `character` is whom the event is about."""
        caller = self.caller
        for_owner = character.owner_id if character else None
        if for_owner == caller.user_id:
            for_owner = None
        stamp = Stamp(
            caller.interaction_id, caller.now, caller.user_id, for_owner, self._rolled_dice
        )
        entry_id = self.journal.append(stamp, event, once)
        names = {character.id: character.name} if character else {}
        if others := set(characters_in(event)) - names.keys():
            names |= self.characters.names(others)
        gm_id = None if for_owner is None else caller.user_id
        return Report(entry_id, event, self.game, names, character, gm_id)

    def record_play(self, event: E, character: Character, *, once: str | None = None) -> Report[E]:
        """Record a character's own deed, which seats it and makes it its player's choice here."""
        report = self.record(event, character, once=once)
        own_and_alive = character.owner_id == self.caller.user_id and not character.sheet.dead
        chosen = report.entry_id if own_and_alive else None
        self.characters.seat(character.id, chosen, self.caller.now)
        return report

    def record_seated(self, event: E, character: Character) -> Report[E]:
        """Record something done to a character here, which only seats it."""
        self.characters.seat(character.id, None, None)
        return self.record(event, character)

    def _callers_character(self) -> Character:
        if character := self.characters.played_by(self.caller.user_id, self.caller.parent_id):
            return character
        raise Refusal(
            f"You have no {self.game.name} character yet. Make one with /char create.",
            remedy=Remedy.NEW_CHARACTER,
        )

    def _id_named(self, name: str) -> int:
        for text in (without_label(name), ""):
            if candidates := self.characters.search(text, self.caller.user_id, _MOST_CANDIDATES):
                return find(name, candidates, "character").id
        raise Refusal(
            f"There are no {self.game.name} characters here yet. Make one with /char create.",
            remedy=Remedy.NEW_CHARACTER,
        )
