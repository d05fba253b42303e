"""What the editor says about how to run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from anon_lsp.errors import UserError
from anon_lsp.session.session import Session
from anon_lsp.settings import check_overrides

SECTION = "anon-lsp"


@dataclass
class EditorOptions:
    session: Session
    only_when_asked: bool = False
    shows_cards: bool = False
    learn_hint: str = "Run `anon-lsp learn FOLDER` on a folder of your earlier writing."
    initial: dict[str, object] = field(default_factory=dict)  # settings that stand until the editor overrides them

    def take_initial(self, given: object) -> list[str]:
        """Like `take_changed`, it keeps what is good and returns a complaint for each of the rest."""
        self.initial, complaints = self._sort(given)
        self.session.overrides = self.initial
        return complaints

    def take_changed(self, given: object) -> list[str]:
        if isinstance(given, Mapping) and SECTION not in given:
            given = {key: value for key, value in given.items() if not isinstance(value, Mapping)}
        if not given:  # it was about other servers, or only says that something has changed
            return []
        changed, complaints = self._sort(given)
        self.session.overrides = self.initial | changed
        return complaints

    def _sort(self, given: object) -> tuple[dict[str, object], list[str]]:
        if isinstance(given, Mapping):
            given = given.get(SECTION, given)
        if not isinstance(given, Mapping):  # Lua and Lisp send an empty table as []
            return {}, ["The editor's settings must be an object of names and values."] if given else []
        settings, complaints = {}, []
        for key, value in given.items():
            match key, value:
                case "onlyWhenAsked", bool():
                    self.only_when_asked = value
                case "showsCards", bool():
                    self.shows_cards = value
                case "learnHint", str():
                    self.learn_hint = value
                case _:
                    try:
                        check_overrides({key: value})
                        settings[key] = value
                    except UserError as error:
                        complaints.append(str(error))
        return settings, complaints
