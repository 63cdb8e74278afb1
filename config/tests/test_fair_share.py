import asyncio

from django.urls import reverse

from config.server.fair_share import FairShare


def test_a_request_waits_for_two_of_another_game_however_many_came_before_it():
    share, served = FairShare(2), []

    async def ask(page, slug):
        async with share.turn(reverse(page, args=[slug])):
            served.append(slug)
            await asyncio.sleep(0)

    async def rush():
        crowd = [ask(page, "crowd") for page in ("play:books", "play:results") * 20]
        await asyncio.gather(*crowd, ask("play:decide", "next-door"))

    asyncio.run(rush())
    assert served.index("next-door") == 2 and len(served) == 41
