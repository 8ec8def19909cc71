from fullsteam import api
from fullsteam.cli.flags import Json
from fullsteam.cli.output import columns, say, say_json


def scenarios(json: Json = False) -> None:
    """List the scenarios that are ready to play."""
    titles = api.scenarios()
    if json:
        say_json([{"id": name, "title": title} for name, title in titles.items()])
    else:
        say("\n".join(columns(list(titles.items()))))
