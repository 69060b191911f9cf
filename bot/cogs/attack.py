"""/attack, the Attack buttons and the Attack with… form."""

from discord import app_commands
from discord.ext import commands

from bot.actions import attacks
from bot.actions.attacks import AttackOptions
from bot.cogs import options
from bot.cogs.base import control
from bot.exchange.interactions import Interaction, card_id
from bot.exchange.replies import reply
from bot.ui.cards import fights
from bot.ui.kit.controls import Verb
from bot.ui.kit.form import Answers


class Attack(commands.Cog):
    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: options.Foe | None = None,
        ability: options.Ability | None = None,
        items: options.AttackItems | None = None,
        modifier: options.Modifier = 0,
        safe: bool = False,
        difficulty: options.Difficulty | None = None,
        note: options.Note | None = None,
        character: options.Character | None = None,
    ) -> None:
        """Attack a foe. A hit hurts it, and a miss hurts you.

        Args:
            target: The foe; leave it out when only one stands
            ability: The ability or class to attack with; remembered for next time
            items: Items that help, separated by commas, or auto or none; remembered
            modifier: Any other bonus or penalty, this once
            safe: You are out of danger, so a miss costs nothing
            difficulty: The health of a foe that the GM keeps on paper
            note: How you attack
            character: Attack with another of your characters, or anyone's as GM
        """
        chosen = AttackOptions(target, ability, items, modifier, safe, difficulty, note, character)
        bare = chosen == AttackOptions()
        action = attacks.attack_or_ask(chosen) if bare else attacks.attack(chosen)
        await reply(interaction, action, fights.attack)

    @control(Verb.ATTACK)
    async def tap(self, interaction: Interaction, foe_id: int) -> None:
        chosen = AttackOptions(foe_id, card_id=card_id(interaction))
        await reply(interaction, attacks.attack_or_ask(chosen), fights.attack)

    @control(Verb.ATTACK_WITH)
    async def open_form(self, interaction: Interaction) -> None:
        chosen = AttackOptions(card_id=card_id(interaction))
        await reply(interaction, attacks.ask(chosen), fights.attack)

    @control(Verb.ATTACK_FORM)
    async def submit(self, interaction: Interaction, who: int, foe_id: int, card: int) -> None:
        answers = Answers(interaction)
        chosen = AttackOptions(
            target=int(answers.one("target") or foe_id),
            ability=answers.one("ability"),
            modifier=answers.modifier(),
            safe=answers.ticked("safe"),
            character=who,
            card_id=card,
        )
        action = attacks.attack_as_ticked(chosen, answers.many("items"))
        await reply(interaction, action, fights.attack)
