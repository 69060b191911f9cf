"""The events of a delve, in words."""

from bot.actions.context.reports import Cast
from bot.ui.kit.markdown import bold, lines, plain, prose
from bot.ui.narration.phrases import everyone, finds_told, several, who
from rules.events import Delved, DelveEnded, DelveEvent, Fled, RoomEntered


def tell_delve(event: DelveEvent, cast: Cast) -> str:
    match event:
        case Delved():
            name = who(event.character, cast) + (", a newcomer," if event.is_new else "")
            if event.began:
                return f"🕯️ {name} lights a candle at the top of a long stair. The dead are below."
            return f"🕯️ {name} joins the delve."
        case RoomEntered():
            foes = f"☠️ {several([bold(name) for name in event.foes])}" if event.foes else ""
            found = f"💰 {finds_told(event.finds, cast.game)}" if event.finds else ""
            return lines(prose(event.text), foes, found)
        case Fled():
            price = f", and drops {plain(event.dropped)}" if event.dropped else ""
            noise = "🔔 The alarm rises."
            return f"🏃 {who(event.character, cast)} leads the flight{price}. {noise}"
        case DelveEnded():
            return _ending(event, cast)


def _ending(event: DelveEnded, cast: Cast) -> str:
    if not event.party:
        return "🪦 **The candle goes out.** Nobody comes back up the stair."
    party = everyone(event.party, cast)
    if not event.won:
        return f"🌒 **The delve is given up.** Back in the open air: {party}."
    hoard = f"💰 The hoard: {finds_told(event.finds, cast.game)}." if event.finds else ""
    return lines(f"🌅 **The delve is won!** Out into the dawn: {party}.", hoard)
