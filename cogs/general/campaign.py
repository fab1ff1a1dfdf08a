"""/campaign: starting, running and ending one."""

import time
from collections.abc import Iterable
from typing import Annotated, Any

import discord
from msgspec.structs import replace

from bot.actions import locate
from bot.actions.changes import Turn
from bot.actions.prompts import MENU
from bot.actions.view import Table, table_of
from bot.cards import Card, channel_mention, role_mention, user_mention
from bot.cog import Cog, Family
from bot.model.campaign import Campaign, Setting, Settings, State, choices, new_key
from bot.request import Interaction, place_of, request_of
from cogs.general.server import lacking
from cogs.options import GameKey, NewName, Suggest, UserId, at_table
from rules import names
from rules.durations import duration
from rules.errors import Refusal
from rules.wording import counted, listed

CAMPAIGN = Family("campaign", "This channel’s campaign")


def settings_at(table: Table[Any]) -> list[Setting]:
    return choices(Settings, table.game.house_rules)


def _find_setting(table: Table[Any], typed: str) -> Setting:
    return names.find(typed.strip().replace(" ", "_").replace("-", "_"), settings_at(table), "setting")


async def _ended(interaction: Interaction) -> list[Table[Any]]:
    bot, place = interaction.client, place_of(interaction)
    keys = await bot.store.campaigns.archived(place.guild, place.channel)
    states = [await bot.store.campaigns.states.get(key) for key in keys]
    return [await table_of(bot, state, interaction.user.id) for state in states if state]


async def _ended_names(interaction: Interaction) -> Iterable[str]:
    return [table.campaign.name for table in await _ended(interaction)]


async def _find_ended(interaction: Interaction, name: str) -> State:
    """Of several with one name, the latest."""
    tables = await _ended(interaction)
    if not tables:
        raise Refusal("No campaign has ended in this channel. Start one with /campaign start.")
    latest = {names.fold(table.campaign.name): table for table in reversed(tables)}.values()
    return (
        names.find_by(name, latest, lambda table: table.campaign.name, "ended campaign") if name else tables[0]
    ).state


Ended = Annotated[str, "Which ended campaign", Suggest(_ended_names)]


def has_gm_role(interaction: Interaction, role: int | None) -> bool:
    member = interaction.user
    held = role and (role == interaction.guild_id or (isinstance(member, discord.Member) and member.get_role(role)))
    return bool(held) or interaction.permissions.manage_guild


async def require_own_channel(interaction: Interaction) -> None:
    """A campaign in the dice channel would catch everyone's commands there."""
    server = await interaction.client.store.servers.by_id.get(interaction.guild_id or 0)
    if server.dice_channel == interaction.channel_id and not interaction.permissions.manage_guild:
        raise Refusal("This is the server’s dice channel. Play in another channel, or in a thread.")


def _with_missing_permissions(interaction: Interaction, card: Card) -> Card:
    """Commands work without them, so nothing else would say why no tracker appears."""
    missing = lacking(interaction.app_permissions, thread=isinstance(interaction.channel, discord.Thread))
    return card.add(f"I cannot post trackers here until I am granted {listed(missing)}." * bool(missing))


async def _require_free_channel(interaction: Interaction) -> None:
    await require_own_channel(interaction)
    if await interaction.client.store.campaigns.running.get(interaction.channel_id or 0):
        raise Refusal(
            "This channel already has a campaign. End it with /campaign end, or use another channel or a thread."
        )


async def require_gm_role(interaction: Interaction) -> None:
    role = (await interaction.client.store.servers.by_id.get(interaction.guild_id or 0)).gm_role
    if role and not has_gm_role(interaction, role):
        raise Refusal(f"On this server, starting a campaign takes the role {role_mention(role)}. Ask a moderator.")


def _require_charge(turn: Turn[Any], to: str) -> None:
    if not turn.request.manages_server:
        turn.require_gm(to)


class Campaigns(Cog):
    @CAMPAIGN.command("Start a campaign in this channel, as its GM")
    async def start(self, interaction: Interaction, game: GameKey, name: NewName = "") -> None:
        await require_gm_role(interaction)
        await _require_free_channel(interaction)
        async with self.bot.act(interaction, state=State(new_key(), game, place_of(interaction))) as turn:
            turn.store.campaigns.create(turn.write, turn.state)
            turn.save(Campaign(names.clean_name(name or turn.game.title), gms=(turn.user,)))
            turn.final = True
            card = Card(f"Campaign started: {turn.campaign.name}", "good")
            card.add(f"{turn.request.user_name} is the GM of this game of {turn.game.title}.")
            card.add(f"Players: /sheet create name:… stats:{turn.game.example}")
            card.add("A name alone will do. Anyone can ask /help what to do next.")
            if turn.server.dice_channel and not locate.copies(self.bot, turn):
                card.add("Not everyone can see this channel, so its rolls are not copied to the dice channel.")
            turn.show(_with_missing_permissions(interaction, card))

    @CAMPAIGN.command("Show the campaign and who is in it")
    async def status(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction) as turn:
            card = Card(turn.campaign.name).add(f"{turn.game.title}, in {channel_mention(turn.state.home.channel)}")
            gms = listed(map(user_mention, turn.campaign.gms), most=25)
            card.add(f"GM: {gms or 'none. Someone with Manage Server can name one with /campaign gm.'}")
            card.add(f"Game clock: {duration(turn.now)}")
            for seat in turn.seats:
                player = user_mention(seat.owner) if seat.owner else "unclaimed: /campaign join"
                card.lines.append(turn.status(seat, after=f" ({player}{', approved' * seat.approved})"))
            card.add(f"{counted(sum(not actor.seat for actor in turn.known), 'NPC')}: /npc list")
            turn.tell(_with_missing_permissions(interaction, card))

    @CAMPAIGN.command("Show the settings and house rules")
    async def settings(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction) as turn:
            card = Card(f"Settings for {turn.campaign.name}")
            for setting in settings_at(turn):
                card.add(f"{setting.name}: {self._value(turn, setting)}", strong=True)
                card.add(f"{setting.meaning[0].upper()}{setting.meaning[1:]} ({listed(setting.values, 'or')})")
            turn.tell(card.add("A GM changes them with /campaign set."))

    def _value(self, turn: Turn[Any], setting: Setting) -> str:
        if setting.name == "mirror" and turn.server.dice_channel:
            return "on" if locate.copies(self.bot, turn) else "off"
        return turn.campaign.settings.get(setting.name, setting.default)

    @CAMPAIGN.command("GM: change a setting or a house rule")
    async def set(
        self,
        interaction: Interaction,
        setting: Annotated[str, "Which setting", at_table(lambda table, _: [each.name for each in settings_at(table)])],
        value: Annotated[
            str, "Its new value", at_table(lambda table, typed: _find_setting(table, typed.setting or "").values)
        ],
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("change its settings")
            found = _find_setting(turn, setting)
            old, new = self._value(turn, found), names.find_word(value, found.values, f"{found.name} value")
            if (found.name, new) == ("mirror", "on") and turn.state.home.private_thread:
                raise Refusal(
                    "A private thread is never copied to the dice channel. Play in a channel or a public thread."
                )
            turn.save(replace(turn.campaign, settings=turn.campaign.settings | {found.name: new}))
            turn.show(Card("Setting changed").add(f"{found.name} {old} → {new}"))

    @CAMPAIGN.command("GM or Manage Server: add or remove a GM")
    async def gm(
        self, interaction: Interaction, user: UserId, remove: Annotated[bool, "Take the post away instead"] = False
    ) -> None:
        async with self.bot.act(interaction) as turn:
            _require_charge(turn, "name its GMs")
            gms = turn.campaign.gms
            if (user in gms) != remove:
                raise Refusal(
                    f"{user_mention(user)} is {'not' if remove else 'already'} a GM here. See /campaign status."
                )
            if remove and len(gms) == 1:
                raise Refusal("That is the only GM. Name another first.")
            turn.save(replace(turn.campaign, gms=tuple(gm for gm in gms if gm != user) if remove else (*gms, user)))
            turn.require_open()
            change = "is no longer a GM" if remove else "is now a GM"
            turn.show(Card("GMs changed").add(f"{user_mention(user)} {change}, by {turn.request.user_name}."))

    @CAMPAIGN.command("Choose the campaign that your commands in the dice channel act on")
    async def choose(self, interaction: Interaction) -> None:
        async with self.bot.serve(interaction) as errand:
            tables = await locate.copying_tables(self.bot, errand.guild, errand.user)
            if not tables:
                raise Refusal("You are in no campaign that copies to a dice channel. See /server status.")
            options = {str(table.state.id): table.campaign.name for table in tables[:MENU]}
            key = errand.choose("campaign", Card("Which campaign, in the dice channel?"), options)
            errand.store.campaigns.choose(errand.write, errand.guild, errand.user, int(key))
            errand.tell(Card(f"In the dice channel you now play {options[key]}"))

    @CAMPAIGN.command("GM: end the campaign, keeping it to resume later")
    async def end(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction) as turn:
            _require_charge(turn, "end it")
            turn.store.campaigns.archive(turn.write, turn.state, int(time.time()))
            turn.logged = turn.final = turn.redraw = True
            turn.show(
                Card(f"Campaign ended: {turn.campaign.name}").add("It is all kept. /campaign resume brings it back.")
            )

    @CAMPAIGN.command("GM: bring back a campaign that ended in this channel")
    async def resume(self, interaction: Interaction, name: Ended = "") -> None:
        await _require_free_channel(interaction)
        async with self.bot.act(interaction, state=await _find_ended(interaction, name)) as turn:
            _require_charge(turn, "resume it")
            turn.store.campaigns.archive(turn.write, turn.state, None)
            turn.logged = turn.final = turn.redraw = True
            turn.show(Card(f"Campaign resumed: {turn.campaign.name}", "good"))

    @CAMPAIGN.command("GM: delete the campaign and its log for good")
    async def delete(self, interaction: Interaction, name: Ended = "") -> None:
        if (click := request_of(interaction).click) and click.campaign:
            # The campaign that the question named, whatever has started or ended here since.
            state = await self.bot.store.campaigns.states.get(click.campaign)
        elif name or not await locate.table_at(self.bot, place_of(interaction), interaction.user.id):
            state = await _find_ended(interaction, name)
        else:
            state = None
        async with self.bot.act(interaction, state=state) as turn:
            _require_charge(turn, "delete it")
            warning = Card(f"Delete {turn.campaign.name} for good?")
            warning.add("Its NPCs and its log go, and undo cannot bring them back. Players keep their sheets.")
            turn.confirm("delete", warning.add("To keep a copy, use /campaign export first."), "Delete")
            # Read now, so that they can still be taken down once their rows are gone.
            await turn.store.posts.boards.get(turn.state.id)
            turn.store.campaigns.delete(turn.write, turn.state)
            turn.redraw = True
            turn.show(Card(f"Campaign deleted: {turn.campaign.name}"))
