"""Call each of vidx's tools with the MCP SDK for Python."""

import asyncio
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main(query: str) -> None:
    server = StdioServerParameters(command="vidx", args=["mcp", "--json"], env=dict(os.environ))
    async with stdio_client(server) as (read, write), ClientSession(read, write) as session:
        await session.initialize()
        print(*sorted(tool.name for tool in (await session.list_tools()).tools))
        hit = (await session.call_tool("search", {"query": query})).structured_content["results"][0]
        print(hit["path"], hit["symbol"])
        cited = {"target": hit["id"]}
        calls = {
            "grep": {"pattern": query, "context": 1},
            "references": cited,
            "show": cited,
            "similar": cited,
            "outline": {"path": hit["path"]},
            "status": {},
        }
        for name, arguments in calls.items():
            result = await session.call_tool(name, arguments)
            print(name, "failed" if result.is_error else "answered")


asyncio.run(main(sys.argv[1]))
