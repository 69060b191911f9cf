"""/attack, the Attack buttons and the Attack with… form."""

from discord import app_commands
from discord.ext import commands

from bot.actions import attacks
from bot.actions.attacks import AttackOptions
from bot.cogs import options
from bot.cogs.base import with_edge
from bot.exchange.game_client import Interaction
from bot.exchange.interactions import card_id
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import fights
from bot.ui.controls import AttackAnyway, AttackAs, AttackFoe, AttackForm, AttackWith
from bot.ui.forms.rolls import AttackAnswers
from bot.ui.kit.form import read_answers
from bot.ui.kit.sizes import MOST_OPTIONS
from rules.play.checks import Edge


class Attack(commands.Cog):
    @app_commands.command()
    @with_edge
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
        character: options.Actor | None = None,
        edge: Edge | None = None,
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
        chosen = AttackOptions(
            target, ability, items, modifier, safe, difficulty, note, character, edge
        )
        bare = chosen == AttackOptions()
        action = attacks.attack_or_ask(chosen) if bare else attacks.attack(chosen)
        await reply(interaction, action, fights.attack)

    @control
    async def tap(self, interaction: Interaction, at: AttackFoe) -> None:
        chosen = AttackOptions(at.foe, card_id=card_id(interaction), tap="first")
        await reply(interaction, attacks.attack_or_ask(chosen), fights.attack)

    @control
    async def tap_anyway(self, interaction: Interaction, at: AttackAnyway) -> None:
        chosen = AttackOptions(at.foe, character=at.who, card_id=at.card, tap="confirmed")
        await reply(interaction, attacks.attack(chosen), fights.attack)

    @control
    async def open_form_as(self, interaction: Interaction, at: AttackAs) -> None:
        await reply(interaction, attacks.ask(AttackOptions(character=at.who)), fights.attack)

    @control
    async def open_form(self, interaction: Interaction, at: AttackWith) -> None:
        await reply(
            interaction, attacks.ask(AttackOptions(card_id=card_id(interaction))), fights.attack
        )

    @control
    async def submit(self, interaction: Interaction, at: AttackForm) -> None:
        answers = read_answers(interaction, AttackAnswers)
        chosen = AttackOptions(
            target=answers.target or at.foe,
            ability=answers.ability,
            modifier=answers.modifier_value,
            safe="safe" in answers.stakes,
            edge=answers.edge,
            character=at.who,
            card_id=at.card,
        )
        await reply(
            interaction,
            attacks.attack_as_ticked(chosen, answers.items, MOST_OPTIONS),
            fights.attack,
        )
