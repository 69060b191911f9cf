"""The form for a GM's random table."""

from bot.actions.preparations import TableDraft
from bot.ui.controls import RandomTableForm
from bot.ui.kit.form import Answers, Form, Question, type_in, write_in
from rules import limits


class RandomTableAnswers(Answers, frozen=True):
    name: str = ""
    entries: str = ""


def random_table_form(draft: TableDraft) -> Form:
    hint = "1-3 Rats is three times as likely. [2d6] coins rolls the dice."
    return Form(
        "Random table",
        RandomTableForm(),
        RandomTableAnswers,
        type_in(Question("name", "Name"), draft.name, limits.NAME_LENGTH, required=True),
        write_in(Question("entries", "Entries, one on each line", hint), "\n".join(draft.lines)),
    )
