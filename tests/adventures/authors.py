"""An author who works through the editor's pages."""

from textwrap import dedent

from django.test import Client

from haven.adventures.models import Draft
from haven.adventures.services import drafts
from tests.adventures.helpers import add_adventure
from tests.factories import UserFactory
from tests.pages import Visitor, select

THREE = "# Three\n\n## 1\nOne. Turn to 2.\n\n## 2\nTwo. Turn to 3.\n\n## 3\nThree.\n@end win\n"


class Writer(Visitor):
    def __init__(self, text=THREE, draft=None):
        super().__init__(Client(), UserFactory())
        if draft:
            draft.adventure.coauthors.create(user=self.user)
        else:
            draft = drafts.draft_of(add_adventure(self.user, THREE))
            Draft.objects.filter(pk=draft.pk).update(text=dedent(text))
        self.pk, self.url = draft.pk, f"/adventures/{draft.pk}/"

    @property
    def draft(self):
        return Draft.objects.get(pk=self.pk)

    def open(self, query="section=1"):
        return Tab(self, f"{self.url}edit/?{query}")

    def act(self, page, action, **fields):
        return self.post(f"{self.url}{page}", action=action, **fields)


class Tab:
    """An open editor, which saves as its script does."""

    def __init__(self, writer, url):
        self.writer, self.url = writer, url
        self.show(writer.get(url))

    def show(self, page):
        self.page, hidden = page, select(page, "#writing [type=hidden]")
        self.fields = {each.attrs["name"]: each.attrs.sget("value") for each in hidden}
        self.text = select(page, "textarea")[0].text()

    def save(self, text, *, is_reply_lost=False):
        fields = self.fields | {"text": text.replace("\n", "\r\n")}
        reply = self.writer.client.post(self.url, fields, headers={"Accept": "application/json"})
        if reply.status_code == 200 and not is_reply_lost:
            self.fields |= {"seen": reply.json()["seen"], "submission": f"{fields['submission']}+"}
            self.text = text
        return reply.status_code

    def submit(self, text):
        self.show(self.writer.post(self.url, self.fields | {"text": text}))
        return self.page
