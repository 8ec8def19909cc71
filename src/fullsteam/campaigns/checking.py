"""Adds campaigns, and the plans that they begin from, to the files that can be checked."""

from fullsteam.campaigns import book as books
from fullsteam.campaigns.book import Book
from fullsteam.campaigns.campaign import Campaign
from fullsteam.campaigns.casting import parade
from fullsteam.campaigns.plans import is_plan, read_plan
from fullsteam.engine.wording import fill
from fullsteam.files.document import Document
from fullsteam.play.checking import Check, Understood


class CheckOfAnyFile(Check):
    def read(self) -> Understood:
        if self.path.suffix.lower() != books.SUFFIX:
            return super().read()
        self.refuse_flags()
        return self._campaign(books.read(self.path))

    def read_toml(self, document: Document) -> Understood:
        if not is_plan(document):
            return super().read_toml(document)
        self.refuse_flags()
        return self._campaign(read_plan(document, seed=0))

    def _campaign(self, book: Book) -> Understood:
        campaign = Campaign(self.path, book)  # Not opened, since that may write to it.
        camp = campaign.camps[-1]
        parade(book, camp.party)
        content = {
            "ruleset": book.ruleset,
            "title": book.title,
            "party": camp.party,
            "purse": camp.purse,
            "planned": [game.title for game in book.games],
            "started": [leg.title for leg in book.legs],
        }
        summary = fill(
            "the {rules.title} campaign {title}: a party of {party:unit/units}, with "
            "{planned:game/games} planned and {started} started",
            {"rules": campaign.rules, "title": book.title, "party": len(camp.party)}
            | {"planned": len(book.games), "started": len(book.legs)},
        )
        return Understood("campaign", summary, content)
