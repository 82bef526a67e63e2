"""Plays a hand of poker through the Python SDK in each of some ways, and prints a list of what it saw.

Usage: python play.py WAYS, with WAYS as for connect.mjs.
"""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters


async def play(era, target, *args):
    if not target.startswith("http"):
        target = StdioServerParameters(command=target, args=list(args), env=dict(os.environ))
    async with Client(target, mode="auto" if era == "modern" else "legacy") as client:
        assert (client.protocol_version >= "2026-07-28") == (era == "modern"), client.protocol_version

        async def call(name, **arguments):
            result = await client.call_tool(name, {"mac_addr": "python", **arguments})
            return {"isError": result.is_error, **json.loads(result.content[0].text)}

        tools = [{"name": tool.name} for tool in (await client.list_tools()).tools]
        prompt = await client.get_prompt("play_game", {"game_id": "texas_holdem"})
        refusal = await call("join_game", game_id="chess")
        answer = await call("join_game", game_id="texas_holdem", opponent="bot:random")
        while answer["status"] == "your_turn":
            move = json.dumps(answer["legal"]["moves"][-1])
            answer = await call("submit_action", room_id=answer["room_id"], move_number=answer["move_number"], action_data=move, wait=True)
        return {"tools": tools, "role": prompt.messages[0].role, "refusal": refusal, "answer": answer}


print(json.dumps([asyncio.run(play(*way)) for way in json.loads(sys.argv[1])]))
