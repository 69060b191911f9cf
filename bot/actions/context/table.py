"""The table that an action happens at: its game, its records, and who is acting there."""

from typing import TypeVar

from bot.actions.context.caller import Caller
from bot.actions.context.choosing import Choosing
from bot.actions.context.delving import DelveView, bears_on, delve_view
from bot.actions.context.reports import Cast, Report
from bot.actions.context.rights import Right, Rights
from rules import limits
from rules.events import Event, Fixed
from rules.ids import CharacterId
from rules.refusal import Refusal, Remedy
from rules.rulesets.file import DEFAULT_ID
from rules.rulesets.house import Rules
from rules.text.matching import find, without_label
from storage.engine.threads import Connection
from storage.records import spaces
from storage.records.campaigns import Campaign, Campaigns
from storage.records.characters import Character, Characters
from storage.records.delves import Delves
from storage.records.foes import Foes
from storage.records.health_steps import HealthSteps
from storage.records.journal import Audience, Journal, Stamp
from storage.records.pile import Pile
from storage.records.portraits import Portraits
from storage.records.preparations import Preparations
from storage.records.rulesets import Rulesets
from storage.records.scope import Scope
from storage.records.seats import Seats
from storage.records.sessions import Sessions
from storage.records.settings import StoredSettings
from storage.records.trackers import TableTrackers

E = TypeVar("E", bound=Event)

# A character by name, or by a button's id. None means the one that the caller plays.
Who = str | CharacterId | None

_MOST_CANDIDATES = 200


class Table:
    def __init__(
        self, connection: Connection, caller: Caller, right: Right, *, writing: bool = False
    ) -> None:
        self.connection, self.caller, self._right = connection, caller, right
        self.settings = StoredSettings(connection, caller.space.id)
        self.rulesets = Rulesets(connection, caller.space.id)
        self.campaigns = Campaigns(connection, caller.space.id)
        self.campaign = self.campaigns.at(caller.channel_id) or self._parents_campaign(writing)
        in_force = self.settings.in_force(
            caller.channel_id, caller.parent_id, self.campaign.terms if self.campaign else None
        )
        self.game = self.rulesets.get(in_force.ruleset or DEFAULT_ID)
        self._house = in_force.house

        campaign_id = self.campaign.id if self.campaign else None
        self.scope = spaces.scope_of(
            connection, caller.space.id, caller.channel_id, self.game.id, campaign_id
        )
        self.seats = Seats(self.scope)
        self.rights = Rights(caller, in_force, self.campaign, self.campaigns, self.seats)
        self.rights.require(right)
        if writing and self.scope.table_id == spaces.NO_TABLE:
            place = (caller.space, caller.channel_id, self.game.id)
            self.scope.table_id = spaces.add_table(connection, *place)
        self.characters = Characters(self.scope)
        self.foes = Foes(self.scope)
        self.health = HealthSteps(self.scope)
        self.journal = Journal(self.scope)
        self._rolled_dice = False
        self._choosing = Choosing(caller, self.scope)

    @property
    def rules(self) -> Rules:
        return Rules(self.game, self._house, self.trackers.all())

    @property
    def trackers(self) -> TableTrackers:
        return TableTrackers(self.scope)

    @property
    def delves(self) -> Delves:
        return Delves(self.scope)

    def delve_view(self, after: Event | None = None) -> DelveView | None:
        delve = self.delves.here()
        if delve is None or (after and not bears_on(delve, after)):
            return None
        return delve_view(self.game, delve, self.characters, self.foes, self.caller.space)

    @property
    def portraits(self) -> Portraits:
        return Portraits(self.scope)

    @property
    def pile(self) -> Pile:
        return Pile(self.scope)

    @property
    def sessions(self) -> Sessions:
        return Sessions(self.scope)

    @property
    def preparations(self) -> Preparations:
        return Preparations(self.scope, self.caller.channel_id)

    def scope_at(self, channel_id: int) -> Scope:
        return spaces.scope_beside(self.scope, channel_id)

    def die(self, sides: int) -> int:
        self._rolled_dice = True
        return self.caller.die(sides)

    def look_up(self, who: Who) -> Character:
        """Anyone's character, to look at or to hand something to."""
        if who is None:
            if character := self.played():
                return character
            raise Refusal(
                f"You have no {self.game.name} character yet. Make one with /char create.",
                remedy=Remedy.NEW_CHARACTER,
            )
        if character := self.characters.get(self._id_named(who) if isinstance(who, str) else who):
            return character
        raise Refusal(
            "That is gone: the character was deleted, or belongs to a game that is not played "
            "here now. See who is here with /char list."
        )

    def subject(self, who: Who) -> Character:
        """The character that the action is done to, if the caller's right reaches it."""
        character = self.look_up(who)
        self.rights.require_over(self._right, character)
        return character

    def actor(self, who: Who = None) -> Character:
        """As `subject`, but on a delve the caller acts with their member of it."""
        view, user_id = None if who else self.delve_view(), self.caller.user_id
        if view is None:
            return self.subject(who)
        member = view.living_member_of(user_id) if view.own_foes else view.member_of(user_id)
        return member if member and not member.sheet.dead else self.subject(who)

    def played(self) -> Character | None:
        return self._choosing.played(own=not self.rights.is_gm)

    def cast_for(self, *events: Event) -> Cast:
        ids = (each for event in events for each in event.characters)
        return Cast(self.game, self.characters.names(ids))

    def record(
        self,
        event: E,
        character: Character | None = None,
        *,
        note: str = "",
        once: str | None = None,
        audience: Audience = "table",
        note_by: int | None = None,
    ) -> Report[E]:
        """Write the action's one journal entry. `character` is whom the event is about.

        If the note is in the words of `note_by`, erasing that person erases it too.
        """
        caller = self.caller
        for_owner = character.owner_id if character else note_by
        if for_owner == caller.user_id:
            for_owner = None
        stamp = Stamp(
            *(caller.interaction_id, caller.now, caller.user_id, for_owner),
            *(audience, self._rolled_dice, once, note or None),
        )
        entry_id = caller.recorded = self.journal.append(stamp, event)
        self.health.write(entry_id, event.roll_id if isinstance(event, Fixed) else entry_id)
        if character and len(event.characters) == 1:
            cast = Cast(self.game, {character.id: character.name})
        else:
            cast = self.cast_for(event)
        gm_id = caller.user_id if character and for_owner else None
        return Report(
            entry_id, event, cast, note, character, gm_id, audience, delve=self.delve_view(event)
        )

    def record_play(
        self,
        event: E,
        character: Character,
        *,
        note: str = "",
        once: str | None = None,
        audience: Audience = "table",
    ) -> Report[E]:
        """Record a character's own deed, which seats it."""
        report = self.record(event, character, note=note, once=once, audience=audience)
        is_own = character.owner_id == self.caller.user_id
        self.seats.sit(character.id, self.caller.now, brought=is_own)
        if is_own and self.campaign and character.home is None:
            self.characters.move_home(character.id)
        self._choosing.note(event, character, report.entry_id)
        return report

    def record_seated(self, event: E, character: Character, *, note: str = "") -> Report[E]:
        """Record something done to a character here."""
        self.seats.sit(character.id)
        return self.record(event, character, note=note)

    def _parents_campaign(self, writing: bool) -> Campaign | None:
        """A public thread joins by itself, if it is first used after its channel was claimed."""
        caller = self.caller
        campaign = self.campaigns.at(caller.parent_id or 0) if caller.in_public_thread else None
        if (
            campaign is None
            or spaces.is_used(self.connection, caller.space.id, caller.channel_id)
            or len(self.campaigns.channels(campaign.id)) >= limits.CAMPAIGN_TABLES
        ):
            return None
        if writing:
            self.campaigns.claim(campaign.id, caller.channel_id)
        return campaign

    def _id_named(self, name: str) -> CharacterId:
        for text in (without_label(name), ""):
            if candidates := self.characters.search(text, self.caller.user_id, _MOST_CANDIDATES):
                return find(name, candidates, "character").id
        raise Refusal(
            f"There are no {self.game.name} characters here yet. Make one with /char create.",
            remedy=Remedy.NEW_CHARACTER,
        )
