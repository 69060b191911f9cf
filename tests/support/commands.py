from discord import app_commands


def leaf_commands(bot):
    """Every command that can be run, by its full name."""
    everything = bot.tree.walk_commands()
    return {
        each.qualified_name: each for each in everything if isinstance(each, app_commands.Command)
    }
