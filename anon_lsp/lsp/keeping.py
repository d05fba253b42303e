"""The commands on what is kept about the writer: the profile, and the private lists."""

from collections.abc import Awaitable, Callable
from functools import partial

from anon_lsp import settings
from anon_lsp.errors import UserError
from anon_lsp.lsp import names
from anon_lsp.lsp.arguments import path_in, text_in
from anon_lsp.lsp.drafts import Drafts
from anon_lsp.lsp.editor import Editor
from anon_lsp.lsp.engine import Engine
from anon_lsp.lsp.worker import ASKED_FOR
from anon_lsp.session.published import list_as_published
from anon_lsp.session.stored import LISTS, forget_all, listed, senders_to_choose_from
from anon_lsp.text.parser import Progress


class Keeping:
    def __init__(self, editor: Editor, engine: Engine, drafts: Drafts) -> None:
        self._editor, self._engine, self._session, self._drafts = editor, engine, engine.session, drafts
        self.by_name: dict[str, Callable[..., Awaitable[object]]] = {
            names.LEARN: self.learn,
            names.UNDO_LEARN: self.undo_learn,
            names.FORGET: self.forget,
            names.STORED: self.stored,
            names.IGNORE_WORD: self.ignore_word,
            names.ALLOW: self.allow,
            names.PUBLISHED: self.published,
            names.UNLIST: self.unlist,
        }

    async def learn(self, *arguments: object) -> object:
        """Takes paths, and last, if wanted, `{"others": path, "keepOthers": false, "me": [address]}`."""
        *given, extra = arguments if arguments and isinstance(arguments[-1], dict) else (*arguments, {})
        if not isinstance(extra, dict) or extra.keys() - {"others", "keepOthers", "me"}:
            raise UserError('The only options are "others", "keepOthers" and "me".')
        paths = [path_in(path, self._session.root) for path in given]
        others = path_in(extra["others"], self._session.root) if extra.get("others") else None
        drafts = [draft.path for draft in self._drafts.checked if draft.path and draft.path.is_file()]
        keep_others = extra.get("keepOthers") is not False
        work = partial(self._session.learn, paths, others, extra.get("me", []), drafts, keep_others=keep_others)
        try:
            revision = await self._editor.compute(ASKED_FOR, work, "Learning how you write", quiet_for=0)
        except UserError as error:
            if not (addresses := senders_to_choose_from(error)) or not self._editor.can("window.show_message"):
                raise
            if address := await self._editor.choose("Which of these senders are you?", addresses):
                return await self.learn(*given, extra | {"me": [address]})
            raise UserError("Nothing was learned, since no sender was chosen.") from None
        self._drafts.reload_changed()
        self._editor.tell("\n".join(revision.lines))
        return {"lines": revision.lines, "replaced": revision.replaced}

    async def undo_learn(self) -> None:
        await self._editor.compute(ASKED_FOR, lambda _: self._session.bring_back_profile())
        self._drafts.reload_changed()
        self._editor.tell("The previous profile is back. Do the same again to change back.")

    async def forget(self) -> object:
        def work(_: Progress) -> list[str]:
            return [str(path) for path in forget_all()]

        deleted = await self._editor.compute(ASKED_FOR, work)
        self._drafts.reload_changed()
        self._engine.start_loading()  # or the profile would stay in memory until the next draft
        lines = [f"Deleted {path}" for path in deleted] or ["Nothing was stored."]
        for path in self._session.files_elsewhere():
            lines.append(f"{path} lies outside anon-lsp's own folders: delete it yourself.")
        self._editor.tell("\n".join(lines))
        return {"deleted": deleted}

    async def stored(self) -> object:
        await self._engine.loaded()
        overview = self._session.overview()
        profile = overview and {
            "writer": overview.writer,
            "lineup": overview.lineup,
            "others": overview.others,
            "path": overview.path and str(overview.path),
            "learned": overview.learned and overview.learned.isoformat(),
            "hasPrevious": overview.has_previous,
        }
        return {"profile": profile, "lists": [entry._asdict() for entry in listed()]}

    async def ignore_word(self, word: object) -> None:
        settings.ignore_word(text_in(word))
        self._drafts.reload_changed()

    async def allow(self, text: object) -> None:
        settings.allow(text_in(text))
        self._drafts.reload_changed()

    async def published(self, path: object) -> None:
        posts = path_in(path, self._session.root)
        await self._editor.compute(ASKED_FOR, lambda _: list_as_published(posts), "Reading the posts")
        self._drafts.reload_changed()
        self._editor.tell("Every draft is now judged together with those posts.")

    async def unlist(self, key: object, entry: object) -> None:
        if text_in(key) not in LISTS:
            raise UserError(f"The lists are {', '.join(LISTS)}.")
        settings.change_list(text_in(key), text_in(entry), remove=True)
        self._drafts.reload_changed()
