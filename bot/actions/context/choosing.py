"""Whom the caller plays at a table, and which deeds change that."""

from bot.actions.context.caller import Caller
from rules.events import Adopted, Created, Delved, Event, Rolled, Seated
from rules.ids import CharacterId, EntryId
from storage.records.characters import Character
from storage.records.scope import Scope
from storage.records.seats import Seats
from storage.records.spaces import scope_beside


class Choosing:
    def __init__(self, caller: Caller, scope: Scope) -> None:
        self._caller, self._scope, self._seats = caller, scope, Seats(scope)
        self._chosen_here = False
        self._borrowed: CharacterId | None = None  # their choice from another table

    def played(self, *, own: bool) -> Character | None:
        """The caller's choice here, or else in the parent channel, or else anywhere."""
        if character := self._here(own=own):
            self._chosen_here = True
            return character
        character = self._in_parent(own=own) or self._seats.chosen_anywhere(self._caller.user_id)
        self._borrowed = character.id if character else None
        return character

    def note(self, event: Event, character: Character, entry_id: EntryId) -> None:
        if self._becomes_choice(event, character):
            self._seats.choose(self._caller.user_id, character.id, entry_id)

    def _becomes_choice(self, event: Event, character: Character) -> bool:
        """Naming a character for one action changes no choice. The first one played is a choice."""
        if character.sheet.dead or (character.sheet.ally and not isinstance(event, Seated)):
            return False
        if isinstance(event, (Created, Seated, Adopted, Delved)) or character.id == self._borrowed:
            return True
        is_own_roll = isinstance(event, Rolled) and character.owner_id == self._caller.user_id
        return is_own_roll and not (
            self._chosen_here or self._here(own=False) or self._in_parent(own=False)
        )

    def _here(self, *, own: bool) -> Character | None:
        return self._seats.chosen(self._caller.user_id, self._scope.table_id, own=own)

    def _in_parent(self, *, own: bool) -> Character | None:
        if (parent_id := self._caller.parent_id) is None:
            return None
        parent = scope_beside(self._scope, parent_id)
        return self._seats.chosen(self._caller.user_id, parent.table_id, own=own)
