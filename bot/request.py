"""The name by which cogs written for 1.0 know an action. See `Cog.bot`."""

from bot.actions.contexts import Action

Interaction = Action
