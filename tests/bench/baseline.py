"""The least that any bot could do: answer each right guess with one message."""

import os

import discord

RIGHT = "Right guess"


def main():
    intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
    client = discord.Client(intents=intents, max_messages=None)

    @client.event
    async def on_message(message):
        if message.content == RIGHT:
            await message.channel.send("The next card")

    client.run(os.environ["DISCORD_TOKEN"])
