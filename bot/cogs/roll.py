"""/roll and /odds."""

from collections import deque
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.actions import dice as plain_dice
from bot.actions import odds, rolls, saved_rolls
from bot.actions.rolls import RollOptions
from bot.cogs import options
from bot.cogs.base import anywhere, with_edge
from bot.exchange.delivery import Delivery, deliver
from bot.exchange.game_client import Interaction
from bot.exchange.interactions import card_id, tapped_card
from bot.exchange.replies import reply
from bot.exchange.routing import control
from bot.ui.cards import rolls as cards
from bot.ui.cards.dice import dice_card, forgotten, read_card, saved_card
from bot.ui.cards.odds import odds_card, party_odds_card
from bot.ui.cards.parts import told
from bot.ui.controls import Again, RevealRoll, RollAbility, RollForm, RollWith
from bot.ui.forms.rolls import RollAnswers, roll_form
from bot.ui.kit.form import read_answers
from rules.ids import CardId
from rules.play.checks import Edge
from rules.refusal import Refusal


class Roll(commands.Cog):
    def __init__(self) -> None:
        # Against a double tap. Nothing about a private roll goes into the database.
        self._revealed = deque[CardId](maxlen=1000)

    @app_commands.command()
    @anywhere
    @with_edge
    async def roll(
        self,
        interaction: Interaction,
        dice: options.Dice | None = None,
        ability: options.Ability | None = None,
        difficulty: options.Difficulty | None = None,
        items: options.CountedItems | None = None,
        modifier: options.Modifier = 0,
        dangerous: bool = False,
        note: options.Note | None = None,
        private: bool = False,
        character: options.Actor | None = None,
        edge: Edge | None = None,
        save: options.Name | None = None,
        forget: options.SavedRoll | None = None,
    ) -> None:
        """Roll 2d6, any other dice, or an action for your character.

        Args:
            dice: Any dice, such as 2d6+1, d20 or 4d6kh3
            ability: Make it an action roll: 2d6 plus this ability or class
            difficulty: The score to reach: a number, or a name such as easy
            items: Carried items that help, +1 each, separated by commas
            modifier: Any other bonus or penalty
            dangerous: Failing costs health; needs an ability and a difficulty
            note: What the roll is for
            private: Show the result only to you
            character: Roll for another of your characters, or anyone's as GM
            save: Keep these dice under a name, to roll anywhere
            forget: Drop one of your saved rolls
        """
        is_action = bool(ability or items or dangerous or character)
        plain = plain_dice.roll(dice, difficulty, modifier, note, edge)
        chosen = RollOptions(
            ability, dice, difficulty, items, modifier, dangerous, note, character, edge
        )
        if forget:
            others = chosen != RollOptions(None) or bool(save)
            await reply(interaction, saved_rolls.forget(forget, with_options=others), forgotten)
        elif save:
            show = partial(saved_card, private=private)
            await reply(
                interaction, saved_rolls.roll_and_save(None if is_action else plain, save), show
            )
        elif not is_action:
            await reply(interaction, plain, partial(dice_card, private=private))
        elif private:
            await reply(interaction, rolls.roll_privately(chosen), cards.private_roll)
        else:
            await reply(interaction, rolls.roll(chosen), told)

    @app_commands.command()
    @with_edge
    async def odds(
        self,
        interaction: Interaction,
        ability: options.Ability | None = None,
        difficulty: options.Difficulty | None = None,
        target: options.Foe | None = None,
        items: options.AttackItems | None = None,
        modifier: options.Modifier = 0,
        character: options.AnyCharacter | None = None,
        party: bool = False,
        edge: Edge | None = None,
    ) -> None:
        """See your exact chances, in private.

        Args:
            ability: The ability or class to roll with; all of them if left out
            difficulty: The score to reach: a number, or a name such as easy
            target: A standing foe, for the chance of beating it alone
            items: Carried items that help, +1 each, separated by commas
            modifier: Any other bonus or penalty
            character: Whose chances; yours if left out
            party: The risk that anyone dies in this fight, as it stands
        """
        asked = (ability, difficulty, target, items, modifier, character, edge)
        if party:
            await reply(interaction, odds.party_odds(with_options=any(asked)), party_odds_card)
        else:
            await reply(interaction, odds.odds(*asked), odds_card)

    @control
    async def again(self, interaction: Interaction, at: Again) -> None:
        card = tapped_card(interaction)
        show = partial(dice_card, private=card.private, roller_id=interaction.user.id)
        await reply(interaction, plain_dice.again(*read_card([card.text])), show)

    @control
    async def reveal(self, interaction: Interaction, at: RevealRoll) -> None:
        if (tapped := card_id(interaction)) in self._revealed:
            raise Refusal("That roll has been revealed already.")
        self._revealed.append(tapped)
        card = cards.revealed_roll(tapped_card(interaction), interaction.user.id)
        if await deliver(interaction, card) is not Delivery.SENT:
            self._revealed.remove(tapped)

    @control
    async def roll_from_sheet(self, interaction: Interaction, at: RollAbility) -> None:
        await reply(interaction, rolls.roll_from_sheet(at.who, at.ability), told)

    @control
    async def open_form(self, interaction: Interaction, at: RollWith) -> None:
        await reply(interaction, rolls.prepare(at.who), roll_form)

    @control
    async def submit(self, interaction: Interaction, at: RollForm) -> None:
        form = read_answers(interaction, RollAnswers)
        chosen = RollOptions(
            ability=form.ability,
            difficulty=form.difficulty,
            items=form.items,
            modifier=form.modifier_value,
            dangerous="dangerous" in form.stakes,
            character=at.who,
            edge=form.edge,
        )
        await reply(interaction, rolls.roll(chosen), told)
