"""For games in which dice are set aside between throws: the players choose where those go."""

from pydantic import BaseModel, Field

from rules.interface.game import GameT
from rules.interface.layout import ASIDE, Layout, Where, Zone
from rules.interface.setup import Setup
from rules.phrases import term


class AsideOptions(BaseModel):
    aside: Where = Field(
        default="in-view",
        title=term("Dice set aside are"),
        json_schema_extra={
            "labels": [
                term("left in view"),
                term("put in a marked area"),
                term("taken out of view"),
            ]
        },
    )


class AsideSetup(Setup[GameT], AsideOptions):
    def suggested_zones(self) -> dict[str, Zone]:
        own = {ASIDE.name: Zone(0, 0, 1, 0.25)} if self.aside == "zone" else {}
        return super().suggested_zones() | own

    def layout(self) -> Layout:
        zones = {name: zone for name, zone in self.all_zones().items() if name == ASIDE.name}
        return Layout(zones, kept_away=self.aside == "out-of-view")
