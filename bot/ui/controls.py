"""The address of every button, menu and form.

Posted cards hold these, so a verb and the order of its ids never change.
"""

from typing import Self

from msgspec.structs import astuple

from bot.ui.kit.address import Address, FormAddress
from rules import limits
from rules.ids import CardId, CharacterId, EntryId, FoeId, NameId
from rules.play.risk import Danger
from rules.rulesets.schema import Gain


class Again(Address, frozen=True, tag="again"):
    pass


class RollAbility(Address, frozen=True, tag="roll"):
    who: CharacterId
    ability: NameId


class Answer(Address, frozen=True, tag="answer"):
    call: EntryId


class AnswerWith(Address, frozen=True, tag="answer-with"):
    call: EntryId


class AnswerForm(FormAddress, frozen=True, tag="answer-form"):
    call: EntryId
    who: CharacterId

    @property
    def opener(self) -> Address:
        return AnswerWith(self.call)


class ShowResults(Address, frozen=True, tag="results"):
    call: EntryId


class RevealCall(Address, frozen=True, tag="reveal-call"):
    call: EntryId


class RevealRoll(Address, frozen=True, tag="reveal-roll"):
    pass


class Claim(Address, frozen=True, tag="claim"):
    pass


class AddRandomTable(Address, frozen=True, tag="add-random"):
    pass


class RandomTableForm(FormAddress, frozen=True, tag="random-form"):
    @property
    def opener(self) -> Address:
        return AddRandomTable()


class AttackFoe(Address, frozen=True, tag="attack"):
    foe: FoeId


class AttackWith(Address, frozen=True, tag="attack-with"):
    pass


class AttackAs(Address, frozen=True, tag="attack-as"):
    who: CharacterId


class AttackAnyway(Address, frozen=True, tag="attack-anyway"):
    who: CharacterId
    foe: FoeId
    card: CardId


class AttackForm(FormAddress, frozen=True, tag="attack-form"):
    who: CharacterId
    foe: FoeId
    card: CardId  # 0 if a command opened it

    @property
    def opener(self) -> Address:
        return AttackAs(self.who)


class Fix(Address, frozen=True, tag="fix"):
    roll: EntryId


class FixForm(FormAddress, frozen=True, tag="fix-form"):
    roll: EntryId

    @property
    def opener(self) -> Address:
        return Fix(self.roll)


class Create(Address, frozen=True, tag="create"):
    ally: int | None = None


class CreateForm(FormAddress, frozen=True, tag="create-form"):
    ally: int | None = None

    @property
    def opener(self) -> Address:
        return Create(self.ally)


class CreateNext(Address, frozen=True, tag="create-next"):
    name: NameId


class CreateNextForm(FormAddress, frozen=True, tag="create-next-form"):
    name: NameId

    @property
    def opener(self) -> Address:
        return CreateNext(self.name)


class TakeOffer(Address, frozen=True, tag="take-offer"):
    offer: EntryId


class CountTracker(Address, frozen=True, tag="count"):
    tracker: NameId
    up: int
    who: CharacterId | None = None  # None: the table's


class RollWith(Address, frozen=True, tag="roll-with"):
    who: CharacterId


class RollForm(FormAddress, frozen=True, tag="roll-form"):
    who: CharacterId

    @property
    def opener(self) -> Address:
        return RollWith(self.who)


class SheetPage(Address, frozen=True, tag="sheet"):
    who: CharacterId
    page: int


class RosterPage(Address, frozen=True, tag="roster"):
    page: int


class Delete(Address, frozen=True, tag="delete"):
    who: CharacterId


class LevelUp(Address, frozen=True, tag="level-up"):
    who: CharacterId | None = None


class LevelChoice(Address, frozen=True, tag="level-choice"):
    who: CharacterId
    from_level: int
    ability: NameId
    gain: int  # a place in GAINS


GAINS: tuple[Gain | None, ...] = (None, "health", "inventory")


class LootFallen(Address, frozen=True, tag="loot"):
    foe: FoeId


class Take(Address, frozen=True, tag="take"):
    item: NameId


class TakeMenu(Address, frozen=True, tag="take-menu"):
    first: int


class StartDelve(Address, frozen=True, tag="delve"):
    rooms: int = limits.USUAL_ROOMS
    danger: Danger = "fair"


class JoinDelve(Address, frozen=True, tag="delve-join"):
    began_by: int


class TakeWay(Address, frozen=True, tag="delve-way"):
    mark: int
    side: int


class Meet(Address, frozen=True, tag="delve-meet"):
    mark: int
    means: int


class MeetWith(Address, frozen=True, tag="delve-meet-with"):
    mark: int


class MeetForm(FormAddress, frozen=True, tag="delve-meet-form"):
    mark: int

    @property
    def opener(self) -> Address:
        return MeetWith(self.mark)


class RestInDelve(Address, frozen=True, tag="delve-rest"):
    mark: int


class Flee(Address, frozen=True, tag="delve-flee"):
    mark: int


class LeaveDelve(Address, frozen=True, tag="delve-leave"):
    mark: int


class RestAfterDelve(Address, frozen=True, tag="rest"):
    ending: EntryId


class EndSession(Address, frozen=True, tag="end-session"):
    pass


class EndSessionForm(FormAddress, frozen=True, tag="end-session-form"):
    session: int

    @property
    def opener(self) -> Address:
        return EndSession()


class Undo(Address, frozen=True, tag="undo"):
    entry: EntryId


class Redo(Address, frozen=True, tag="redo"):
    undo: EntryId


class HelpPage(Address, frozen=True, tag="help"):
    topic: int


class Reopen(Address, frozen=True, tag="reopen"):
    """A refused form's opener, by its own verb and id."""

    opener_verb: str
    opener_id: int | None = None

    @classmethod
    def of(cls, form: FormAddress) -> Self:
        return cls(form.opener.verb(), *astuple(form.opener)[:1])

    @property
    def opener(self) -> str:
        return str(self).partition(":")[2]


class Keep(Address, frozen=True, tag="keep"):
    """The other button of every question."""


class EraseMe(Address, frozen=True, tag="erase-me"):
    pass


class EraseServer(Address, frozen=True, tag="erase-server"):
    pass


class RemoveRuleset(Address, frozen=True, tag="remove-ruleset"):
    ruleset: NameId
    seal: int


class ReplaceRuleset(Address, frozen=True, tag="replace-ruleset"):
    seal: int


class ResetRuleset(Address, frozen=True, tag="reset-ruleset"):
    everywhere: bool


class ClearGmRole(Address, frozen=True, tag="clear-gm-role"):
    pass
