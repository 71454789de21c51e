"""A stand-in for Discord on loopback, the real bot as a process beside it, and scripted players.

    async with StandIn().serving() as discord, BotProcess(discord, folder).running():
        await TimesUpTable(discord).play()

Times are `time.monotonic()` seconds, taken at the stand-in's end of the round trip.
"""
