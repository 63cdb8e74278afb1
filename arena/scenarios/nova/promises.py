from arena.scenarios.contract import Json, Promise, Scorer


def promises(parameters: Json, score: Scorer, full: bool) -> list[Promise]:
    raise NotImplementedError
