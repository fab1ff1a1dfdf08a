"""What discord.py's cache knows of channels, in the path's own terms."""

from collections.abc import Callable

import discord
from msgspec.structs import replace

from bot.model.request import Location

_NEEDED = {"view_channel": "View Channel", "send_messages": "Send Messages", "embed_links": "Embed Links"}
_IN_THREADS = _NEEDED | {"send_messages_in_threads": "Send Messages in Threads"}
del _IN_THREADS["send_messages"]
_IN_VOICE = _NEEDED | {"connect": "Connect"}
_VOICE = (discord.VoiceChannel, discord.StageChannel)
MEMBERSHIP = "a place in this private thread (mention me here)"


def lacking(held: discord.Permissions, channel: object, *, in_a_thread: bool = False) -> list[str]:
    """Of what it takes to post a card there."""
    needed = _NEEDED
    if in_a_thread or isinstance(channel, discord.Thread):
        needed = _IN_THREADS
    elif type(channel) in _VOICE:
        needed = _IN_VOICE
    return [label for name, label in needed.items() if not getattr(held, name)]


def location_of(interaction: discord.Interaction) -> Location:
    channel, guild, held = interaction.channel, interaction.guild_id or 0, interaction.app_permissions
    missing = lacking(held, channel)
    if isinstance(channel, discord.Thread):
        # Discord tells a bot of the private threads that it is in, and of no others.
        if channel.is_private() and not (held.manage_threads or channel.guild.get_thread(channel.id)):
            missing.append(MEMBERSHIP)
        place = Location(guild, channel.id, channel.parent_id, channel.is_private(), channel.is_nsfw())
    else:
        place = Location(guild, interaction.channel_id or 0, age_restricted=bool(getattr(channel, "nsfw", False)))
    return replace(place, lacking=tuple(missing), may_attach=held.attach_files)


class CachedChannels:
    def __init__(self, get_channel: Callable[[int], object]) -> None:
        self._get = get_channel

    def lacking(self, channel: int) -> list[str]:
        found = self._get(channel)
        if not isinstance(found, discord.abc.GuildChannel):
            return list(_NEEDED.values())
        return lacking(found.permissions_for(found.guild.me), found)

    def is_age_restricted(self, channel: int) -> bool:
        return bool(getattr(self._get(channel), "nsfw", False))

    def is_seen_by_all_in(self, channel: int, other: int) -> bool:
        ours, theirs = self._get(channel), self._get(other)
        if not isinstance(ours, discord.abc.GuildChannel) or not isinstance(theirs, discord.abc.GuildChannel):
            return False
        (let_in, kept_out), (let_in_there, kept_out_there) = _sight_lines(ours), _sight_lines(theirs)
        open_to_all = not kept_out and (ours.guild.default_role.permissions.view_channel or ours.guild.id in let_in)
        return open_to_all or (kept_out <= kept_out_there and let_in_there <= let_in)


def _sight_lines(channel: discord.abc.GuildChannel) -> tuple[set[int], set[int]]:
    """The roles and members that a channel lets in, and those that it keeps out."""
    views = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    return {key for key, sees in views.items() if sees}, {key for key, sees in views.items() if sees is False}
