"""`python redirected.py PORT SCRIPT ARGS…` runs a script with discord.py pointed at the loopback fake.

The script starts only after the redirect, in the same process, so nothing can reach the real Discord.
"""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    assert discord.http.Route("GET", "/users/@me").url.startswith("http://127.0.0.1:")
    sys.argv = sys.argv[2:]
    runpy.run_path(sys.argv[0], run_name="__main__")
